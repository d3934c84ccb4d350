"""Reads the trials table, cell by cell."""

import pandas as pd

from analysis.dataset.blocks import Schedules, find_schedules
from analysis.dataset.cells import Cells
from analysis.dataset.outcomes import check_outcomes, rules_of, with_outcomes
from analysis.dataset.participants import one_spelling
from analysis.dataset.study import Study
from stimuli.tables.cells import R_GAP, is_missing, parse_flag

REQUIRED = ("participant", "trial", "correct", "rt_ms")
MAX_TRIALS = 10_000


def read_trials(cells: Cells, participants: pd.DataFrame, study: Study) -> tuple[pd.DataFrame, Schedules]:
    """The trials and their blocks. Absent words and times are missing, and absent flags false.

    An excluded person's row without a trial number or a score is no answer, and is left out.
    """
    cells.refuse_misnamed("timed_out", r"timed?_?out")
    cells.refuse_misnamed("block", r"blocks|block_?name")
    cells.refuse_misnamed("chose_weak", r"cho+se_?weak|weak_?cho(sen|ice)")
    cells.refuse_misnamed("interrupted", r"inter+upt.*")
    trials = pd.DataFrame(
        {
            "participant": _participant(cells, participants["participant"]),
            "trial": cells.numbers("trial", 1, MAX_TRIALS),
            "block": _block(cells, study),
            **{name: cells.parsed(name, _score, "float") for name in ("correct", "chose_weak", "rewarded")},
            "regret": cells.numbers("regret", 0, 1),
            **{name: cells.parsed(name, _word, "str") for name in ("cue", "choice", "intent")},
            **{name: cells.numbers(name, 0) for name in ("rt_ms", "reveal_ms", "intent_rt_ms")},
            **{name: cells.flags(name) for name in ("timed_out", "interrupted", "weak_first")},
        }
    )
    for name in ("trial", "correct"):
        cells.refuse(
            trials[name].isna() & is_analysed(trials, participants),
            f"in column {name}, the cell is empty. Fill it in, or give the participant an exclusion",
        )
        trials = trials.dropna(subset=name)
    cells.refuse(trials["trial"] % 1 != 0, "the trial {trial!r} is not a whole number. Count trials from 1")
    trials = trials.astype({"trial": "int", "correct": "int"})
    cells.refuse(trials.duplicated(["participant", "trial"]), "trial {trial} is listed twice. Keep one row")
    # A trial without a choice has neither the word nor chose_weak, in a table that gives chose_weak.
    blank = trials["chose_weak"].isna() & cells.text("choice")[trials.index].isin(("", R_GAP))
    none = blank & trials["chose_weak"].notna().any()
    missed, analysed = (
        none & (trials["timed_out"] | ("timed_out" not in cells)),
        is_analysed(trials, participants),
    )
    cells.refuse(
        none & ~missed & analysed,
        "the trial has no choice, but did not time out. Fill in chose_weak, or set timed_out to 1",
    )
    trials["answered"] = ~missed
    schedules = find_schedules(trials, participants, study)
    rules = rules_of(trials, participants, schedules)
    if "timed_out" not in cells:
        trials["timed_out"] = missed | (trials["rt_ms"] > rules["limit_ms"])
    trials["choice"] = trials["choice"].mask(missed | (blank & rules["hard"] & trials["timed_out"]))
    trials = _without_r_gaps(cells, trials, study)
    check_outcomes(cells, trials, rules, analysed)
    return with_outcomes(trials, rules).sort_values(["participant", "trial"]), schedules


def is_analysed(trials: pd.DataFrame, participants: pd.DataFrame) -> pd.Series:
    return trials["participant"].isin(participants.loc[participants["exclusion"] == "", "participant"])


def is_timed(trials: pd.DataFrame) -> pd.Series:
    """The trials whose times are analysed."""
    return ~(trials["timed_out"] | trials["interrupted"])


def intent_was_strong(trials: pd.DataFrame) -> pd.Series:
    """Whoever left their intent for the weak word, or kept it and chose the strong one, intended that."""
    return (trials["intent"] != trials["choice"]) == (trials["chose_weak"] == 1)


def _block(cells: Cells, study: Study) -> pd.Series:
    conditions = [each for design in study.get("designs", []) for each in design.get("conditions", [])]
    known = list(dict.fromkeys(block["name"] for each in conditions for block in each.get("blocks", [])))
    names = one_spelling(cells.text("block"), known)
    return names.mask(names.isin([name for name in names.unique() if name not in known and is_missing(name)]))


def _score(text: str) -> float | None:
    return None if is_missing(text) else float(parse_flag(text))


def _word(text: str) -> str | None:
    return text.lower() or None


def _without_r_gaps(cells: Cells, trials: pd.DataFrame, study: Study) -> pd.DataFrame:
    """NA is a word like any other. It is taken for R's empty cell only where it cannot be one."""
    word = _word(R_GAP)
    items = [item for design in study.get("designs", []) for item in design.get("triplets", [])]
    unlisted = bool(items) and all(str(each).lower() != word for item in items for each in item.values())
    for column in ("cue", "choice", "intent"):
        is_na = cells.text(column)[trials.index] == R_GAP
        if not is_na.any():
            continue
        by_person = is_na.groupby(trials["participant"])
        # Nobody meets one word on every trial.
        gap = unlisted | (by_person.transform("all") & (by_person.transform("size") > 1))
        if column == "intent":
            timed = trials["intent_rt_ms"].notna()
            offered = trials["cue"].isin(trials.loc[trials["choice"] == word, "cue"])
            gap |= ~(timed if timed.any() else offered)
        trials = trials.assign(**{column: trials[column].mask(is_na & gap)})
    return trials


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
