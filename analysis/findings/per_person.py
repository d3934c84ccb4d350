"""What is measured on each participant."""

import pandas as pd

from analysis.dataset.trials import is_timed

WINDOW = 10  # the trials on each side of a boundary


def person_measures(trials: pd.DataFrame) -> pd.DataFrame:
    """Indexed by participant. Times are in milliseconds, over trials neither late nor interrupted.

    Regret counts every trial. Accuracy is over the choices made, and so leaves out timeouts.
    """
    who, right = trials["participant"], _right(trials)
    rt = trials["rt_ms"].where(is_timed(trials))
    centred = trials["trial"] - trials["trial"].groupby(who).transform("mean")
    by_person = pd.DataFrame(
        {
            "regret": trials["regret"],
            "wrong": 1 - right,
            "rt": rt,
            "decision_rt": rt - trials["reveal_ms"],
            "chose_weak": trials["chose_weak"],
            "timeouts": ~trials["answered"],
            "early": right.where(centred < 0),
            "late": right.where(centred > 0),
            "moment": centred * trials["regret"].groupby(who).cumsum(),
        }
    ).groupby(who)
    n, mean = by_person.size(), by_person.mean()
    return pd.DataFrame(
        {
            "trials": n,
            "regret": by_person["regret"].sum().round(9),
            "accuracy": 1 - mean["wrong"],
            # The least-squares slope of cumulative regret on the trial numbers 1 to n.
            "slope": by_person["moment"].sum() / (n * (n**2 - 1) / 12),
            "rt": mean["rt"],
            "median_rt": by_person["rt"].median(),
            "decision_rt": mean["decision_rt"],
            "chose_weak": mean["chose_weak"],
            "timeouts": mean["timeouts"],
            "gain": mean["late"] - mean["early"],
        }
    )


def around_boundary(trials: pd.DataFrame, block: str) -> pd.DataFrame:
    """Each participant's accuracy just `before` this block and just `after` its start, and the `change`.

    Both sides have `window` trials: WINDOW, or as many as the shorter of the two blocks.
    """
    who, right = trials["participant"], _right(trials)
    offset = trials["trial"] - trials["trial"].where(trials["block"] == block).groupby(who).transform("min")
    length = trials.groupby(["participant", "block"])["trial"].transform("size")
    before, after = (length.where(offset == at).groupby(who).transform("max") for at in (-1, 0))
    window = before.clip(upper=after.clip(upper=WINDOW))
    sides = {"before": (offset < 0) & (offset >= -window), "after": (offset >= 0) & (offset < window)}
    table = pd.DataFrame({"window": window, **{name: right.where(side) for name, side in sides.items()}})
    return table.groupby(who).mean().eval("change = after - before")


def _right(trials: pd.DataFrame) -> pd.Series:
    return trials["correct"].where(trials["answered"])
