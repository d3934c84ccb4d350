"""What is measured on each item."""

import pandas as pd

from analysis.dataset.trials import is_timed
from analysis.stats.intervals import proportion


def item_difficulty(choices: pd.DataFrame) -> pd.DataFrame:
    """One row per cue, from that whose weak word was chosen least. `low` and `high` bound that share.

    The associates are the words that people chose.
    """
    cue, weak = choices["cue"], choices["chose_weak"] == 1
    items = pd.DataFrame({"strong": "", "weak": "", "n": cue.value_counts()}).rename_axis("cue")
    for role, chosen in (("strong", ~weak), ("weak", weak)):
        words = choices.loc[chosen, ["cue", "choice"]].dropna().drop_duplicates().sort_values("choice")
        items[role] = words.groupby("cue")["choice"].agg(" / ".join).reindex(items.index, fill_value="")
    counts = weak.groupby(cue).sum()
    shares = [proportion(int(counts[name]), n) for name, n in items["n"].items()]
    return (
        items.assign(
            accuracy=choices["correct"].groupby(cue).mean(),
            chose_weak=[share.value for share in shares],
            low=[share.low for share in shares],
            high=[share.high for share in shares],
            median_rt=choices["rt_ms"].where(is_timed(choices)).groupby(cue).median(),
        )
        .reset_index()
        .sort_values(["chose_weak", "cue"], ignore_index=True)
    )
