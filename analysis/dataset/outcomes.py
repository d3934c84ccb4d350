"""What each trial's block implies: whether the weak word was chosen, the reward, and the regret."""

import numpy as np
import pandas as pd

from analysis.dataset.blocks import Block, Schedules
from analysis.dataset.cells import Cells

TOLERANCE = 0.0051  # a spreadsheet may have rounded regret to two places
RESTORE = "Restore it from the export"


def rules_of(trials: pd.DataFrame, participants: pd.DataFrame, schedules: Schedules) -> pd.DataFrame:
    """For each trial, the settings of the block that its number falls in."""
    # A preview may have no schedule, and then none of its trials is asked about.
    people = participants.set_index("participant").loc[trials["participant"].unique()]
    run = {key: number for number, key in enumerate(schedules)}
    runs = pd.Series(
        [run[key] for key in zip(people["design"], people["condition"], strict=True)], people.index
    )
    # One sorted axis holds all schedules, each after the longest possible run of the one before.
    span = 1 + max(
        [trials["trial"].to_numpy().max(initial=0), *(each[-1].first for each in schedules.values())]
    )
    blocks = [block for schedule in schedules.values() for block in schedule]
    firsts = [run[key] * span + block.first for key, schedule in schedules.items() for block in schedule]
    places = trials["participant"].map(runs).to_numpy(int) * span + trials["trial"].to_numpy()
    table = pd.DataFrame(map(_rule, blocks or [Block("", 1, 0)]))
    return table.take(np.searchsorted(firsts, places, "right") - 1).set_axis(trials.index)


def with_outcomes(trials: pd.DataFrame, rules: pd.DataFrame) -> pd.DataFrame:
    """Fills in whatever the table leaves out. A reward by chance that it does not give stays missing."""
    trials = trials.assign(answered=trials["answered"] & ~(rules["hard"] & trials["timed_out"]))
    implied = _implied(trials, rules)
    # Where the rule is not described, a wrong answer's cost is the table's to tell.
    implied["regret"] = implied["regret"].fillna(trials["regret"]).fillna(1 - trials["correct"])
    return trials.assign(
        block=rules["block"],
        chose_weak=trials["chose_weak"].fillna(implied["chose_weak"]),
        rewarded=trials["rewarded"].fillna(implied["rewarded"]),
        regret=implied["regret"],
    )


def check_outcomes(cells: Cells, trials: pd.DataFrame, rules: pd.DataFrame, analysed: pd.Series) -> None:
    """Refuses a row that its block's rule could not have given. Only `analysed` rows must be complete."""
    if (wrong := trials["block"].notna() & (trials["block"] != rules["block"])).any():
        cells.refuse(
            wrong,
            f"the block is {{block!r}}, but trial {{trial}} belongs to "
            f"{_literal(rules.at[wrong[wrong].index.min(), 'block'])}. Correct it. People who took the "
            "blocks in another order need a design of their own",
        )
    cells.refuse(
        ~trials["answered"] & ~rules["hard"],
        f"there is no choice, but this block has no hard deadline. {RESTORE}",
    )
    missed = ~trials["answered"] | (rules["hard"] & trials["timed_out"])
    cells.refuse(
        missed & (trials["choice"].notna() | trials["chose_weak"].notna() | (trials["correct"] == 1)),
        f"the trial timed out at a hard deadline, so it has no choice and is not correct. {RESTORE}",
    )
    implied = _implied(trials.assign(answered=~missed), rules)
    for column in ("chose_weak", "rewarded", "regret"):
        cells.refuse(
            (trials[column] - implied[column]).abs() > TOLERANCE,
            f"{column} is {{{column}}}, which contradicts correct ({{correct}}) under this block's rewards. "
            + RESTORE,
        )
    marked = (
        rules["by_mark"]
        & rules["cost"].notna()
        & ~missed
        & trials["intent"].notna()
        & trials["choice"].notna()
    )
    cells.refuse(
        marked & (((trials["intent"] != trials["choice"]) == rules["contrary_wins"]) != trials["correct"]),
        "correct is {correct}, which contradicts the intent {intent!r} and the choice {choice!r} under "
        f"this block's rewards. {RESTORE}",
    )
    cells.refuse(
        analysed & ~missed & trials["chose_weak"].isna() & implied["chose_weak"].isna(),
        "chose_weak is missing, and this block's rewards do not tell it. Give 1 for the weak word, else 0",
    )
    cells.refuse(
        ~missed & trials["regret"].notna() & ((trials["regret"] == 0) != trials["correct"]),
        "regret is {regret} and correct is {correct}, but regret is 0 exactly when the choice is correct. "
        + RESTORE,
    )


def _rule(block: Block) -> dict[str, object]:
    reward = block.reward
    return {
        "block": block.name,
        "hard": block.hard,
        "limit_ms": 1000 * (block.time_limit_s or np.nan),
        "by_word": bool(reward and not reward.by_mark),
        "by_mark": block.by_mark,
        "contrary_wins": bool(reward and reward.contrary > reward.obvious),
        "best": reward.best if reward else np.nan,
        "cost": reward.cost if reward else np.nan,
    }


def _implied(trials: pd.DataFrame, rules: pd.DataFrame) -> pd.DataFrame:
    """Missing wherever the rule leaves it open."""
    right, answered = trials["correct"] == 1, trials["answered"]
    regret = (rules["cost"] * ~right).where(answered, rules["best"])
    chance = (rules["best"] - regret).round(9).where(answered, 0)
    return pd.DataFrame(
        {
            "chose_weak": (right == rules["contrary_wins"])
            .astype("float")
            .where(answered & rules["by_word"]),
            "rewarded": chance.where(chance.isin([0, 1])),
            "regret": regret,
        }
    )


def _literal(name: str) -> str:
    return repr(name).replace("{", "{{").replace("}", "}}")
