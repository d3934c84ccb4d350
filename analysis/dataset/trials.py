"""Reads and checks the trials table."""

import pandas as pd

from analysis.dataset.cells import EMPTY, Cells
from analysis.dataset.study import Study
from stimuli.errors import InputError

REQUIRED = ("participant", "trial", "correct", "rt_ms")
MAX_TRIALS = 10_000
DAY_MS = 86_400_000
SECONDS_AT_MOST = 30  # nobody typically answers within this many milliseconds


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
    _check_times(cells, trials)
    if "timed_out" not in cells:
        trials["timed_out"] = _is_late(trials, participants, study)
    if not study and trials["rt_ms"].median() < SECONDS_AT_MOST:
        raise InputError(f"{cells.table.path}: rt_ms seems to be in seconds. Multiply it by 1,000.")
    trials = trials.sort_values(["participant", "trial"])
    _check_complete(cells, trials, participants, study)
    _check_words(cells, trials, participants, study)
    _check_intents(cells, trials, participants)
    return trials.reset_index(drop=True)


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
    return None if text in EMPTY else text.lower()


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


def _check_times(cells: Cells, trials: pd.DataFrame) -> None:
    timed = trials[is_timed(trials)]
    cure = "Correct it, or mark the trial as interrupted"
    cells.refuse(timed["rt_ms"].isna(), f"rt_ms is empty. {cure}")
    cells.refuse(timed["rt_ms"] > DAY_MS, f"rt_ms is {{rt_ms}}, which is more than a day. {cure}")
    for name in ("reveal_ms", "intent_rt_ms"):
        cells.refuse(
            timed[name] > timed["rt_ms"], f"{name} is {{{name}}}, after the choice at {{rt_ms}}. {cure}"
        )
    cells.refuse(
        trials["intent_rt_ms"].notna() & trials["intent"].isna(),
        "intent_rt_ms is given without an intent. Restore the intent or empty its time",
    )


def _check_complete(cells: Cells, trials: pd.DataFrame, participants: pd.DataFrame, study: Study) -> None:
    """Nobody's trials have a gap, and whoever is analysed answered all the trials of their design."""
    cure = "Restore what is missing, or give the participant an exclusion"
    analysed = participants[participants["exclusion"] == ""].set_index("participant")
    due = trials.groupby("participant").cumcount() + 1
    if (gaps := (trials["trial"] != due) & trials["participant"].isin(analysed.index)).any():
        raise cells.error(gaps.idxmax(), f"trial {due[gaps.idxmax()]} is missing before this one. {cure}")

    answered = trials["participant"].value_counts().reindex(analysed.index, fill_value=0)
    if (answered == 0).any():
        raise InputError(f"{cells.table.path} has no trials for participant {answered.idxmin()}. {cure}.")
    usual = answered.groupby(analysed["design"]).transform(lambda counts: counts.mode().max())
    stated = {design["id"]: design.get("trials") for design in study.get("designs", [])}
    expected = analysed["design"].map(stated).astype("float").fillna(usual)
    if (wrong := answered != expected).any():
        who = wrong.idxmax()
        last = trials.index[trials["participant"] == who][-1]
        cure = cure if answered[who] < expected[who] else "Delete the extra rows"
        raise cells.error(
            last, f"the trials end at {answered[who]}, but the quiz has {expected[who]:.0f}. {cure}"
        )


def _check_words(cells: Cells, trials: pd.DataFrame, participants: pd.DataFrame, study: Study) -> None:
    """Where study.json has the word list, the score and the intent must fit the cue's two choices."""
    design_of = trials["participant"].map(participants.set_index("participant")["design"])
    for design in study.get("designs", []):
        shown = trials.loc[design_of == design["id"], ["cue", "choice", "intent", "correct"]]
        strong, weak = (
            shown["cue"].map({item["cue"].lower(): item[role].lower() for item in design.get("triplets", [])})
            for role in ("strong", "weak")
        )
        cells.refuse(
            weak.notna() & shown["intent"].notna() & (shown["intent"] != strong) & (shown["intent"] != weak),
            "the intent {intent!r} was not a choice for the cue {cue!r}. Restore it from the export",
        )
        cells.refuse(
            shown["choice"] == strong.where(shown["correct"] == 1, weak),
            "correct is {correct}, which contradicts the choice {choice!r}. Restore it from the export",
        )


def _check_intents(cells: Cells, trials: pd.DataFrame, participants: pd.DataFrame) -> None:
    """Even without a word list, a cue has only two words. A mistyped one would pass for countering."""
    marked = trials.dropna(subset=["cue", "choice", "intent"])
    design = marked["participant"].map(participants.set_index("participant")["design"])
    roles = {"choice": marked["correct"] == 0, "intent": intent_was_strong(marked)}
    words = pd.concat(
        pd.DataFrame({"design": design, "cue": marked["cue"], "strong": strong, "word": marked[column]})
        for column, strong in roles.items()
    )
    role = ["design", "cue", "strong"]
    words["uses"] = words.groupby([*role, "word"]).transform("size")
    rivals = words.groupby(role)
    cells.refuse(
        (rivals["word"].transform("nunique") > 1) & (words["uses"] == rivals["uses"].transform("min")),
        "the intent {intent!r}, the choice {choice!r} and the score do not fit the other trials of the cue "
        "{cue!r}. Restore them from the export",
    )
