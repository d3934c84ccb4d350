"""Reads the trials table, cell by cell."""

import pandas as pd

from analysis.dataset.cells import Cells
from analysis.dataset.study import Study
from stimuli.tables.cells import BLANK

REQUIRED = ("participant", "trial", "correct", "rt_ms")
MAX_TRIALS = 10_000


def read_trials(cells: Cells, participants: pd.DataFrame, study: Study) -> pd.DataFrame:
    """Every column is present in the result: absent words and times are missing, absent flags false."""
    cells.refuse_misnamed("timed_out", r"timed?_?out")
    cells.refuse_misnamed("interrupted", r"inter+upt.*")
    trials = pd.DataFrame(
        {
            "participant": _participant(cells, participants["participant"]),
            "trial": cells.numbers("trial", 1, MAX_TRIALS),
            "correct": cells.flags("correct", required=True).astype("int"),
            **{name: cells.parsed(name, _word, "str") for name in ("cue", "choice", "intent")},
            **{name: cells.numbers(name, 0, float("inf")) for name in ("rt_ms", "reveal_ms", "intent_rt_ms")},
            **{name: cells.flags(name) for name in ("timed_out", "interrupted", "weak_first")},
        }
    )
    cells.refuse(trials["trial"] % 1 != 0, "the trial {trial!r} is not a whole number. Count trials from 1")
    trials["trial"] = trials["trial"].astype("int")
    cells.refuse(trials.duplicated(["participant", "trial"]), "trial {trial} is listed twice. Keep one row")
    if "timed_out" not in cells:
        trials["timed_out"] = _is_late(trials, participants, study)
    return trials.sort_values(["participant", "trial"])


def is_timed(trials: pd.DataFrame) -> pd.Series:
    """The trials whose times are analysed."""
    return ~(trials["timed_out"] | trials["interrupted"])


def intent_was_strong(trials: pd.DataFrame) -> pd.Series:
    """Only the weak word is correct, so leaving the intent is right exactly when it was the strong word."""
    return (trials["intent"] != trials["choice"]) == (trials["correct"] == 1)


def _is_late(trials: pd.DataFrame, participants: pd.DataFrame, study: Study) -> pd.Series:
    limits = {design["id"]: design.get("time_limit_s") for design in study.get("designs", [])}
    limit_of = participants.set_index("participant")["design"].map(limits).astype("float")
    return trials["rt_ms"] > 1000 * trials["participant"].map(limit_of)


def _word(text: str) -> str | None:
    return None if text in BLANK else text.lower()


def _participant(cells: Cells, known: pd.Series) -> pd.Series:
    folded = known.str.casefold()
    single = ~folded.duplicated(keep=False)
    ids = dict(zip(folded[single], known[single], strict=True)) | dict(zip(known, known, strict=True))
    found = cells.parsed("participant", lambda text: ids.get(text, ids.get(text.casefold())), "str")
    cells.refuse(
        found.isna(),
        "this trial belongs to nobody in the participants table. Correct the ID or add the person",
    )
    return found
