"""Refuses trials that contradict each other, the participants or study.json."""

from collections import Counter

import pandas as pd

from analysis.dataset.cells import Cells
from analysis.dataset.outcomes import RESTORE
from analysis.dataset.study import Design, Study
from analysis.dataset.trials import intent_was_strong, is_analysed, is_timed
from stimuli.errors import InputError

DAY_MS = 86_400_000
SECONDS_AT_MOST = 30  # nobody typically answers within this many milliseconds


def check_trials(cells: Cells, trials: pd.DataFrame, participants: pd.DataFrame, study: Study) -> None:
    _check_times(cells, trials[is_analysed(trials, participants)], study)
    _check_complete(cells, trials, participants, study)
    _check_words(cells, trials, participants, study)
    _check_intents(cells, trials, participants, study)


def _check_times(cells: Cells, trials: pd.DataFrame, study: Study) -> None:
    # Lateness that was worked out from a time is no excuse for that time.
    timed = trials[is_timed(trials) if "timed_out" in cells else ~trials["interrupted"]]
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
    if not study and trials["rt_ms"].median() < SECONDS_AT_MOST:
        raise InputError(f"{cells.table.path}: rt_ms seems to be in seconds. Multiply it by 1,000.")


def _check_complete(cells: Cells, trials: pd.DataFrame, participants: pd.DataFrame, study: Study) -> None:
    """Nobody's trials have a gap, and whoever is analysed answered all the trials of their design."""
    cure = "Restore what is missing, or give the participant an exclusion"
    analysed = participants[participants["exclusion"] == ""].set_index("participant")
    due = trials.groupby("participant").cumcount() + 1
    if (gaps := (trials["trial"] != due) & is_analysed(trials, participants)).any():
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
    column = "chose_weak" if "chose_weak" in cells else "correct"
    for design in study.get("designs", []):
        shown = trials.loc[design_of == design["id"], ["cue", "choice", "intent", "chose_weak"]]
        shown = shown[~shown["cue"].isin(_shared_cues(design))]
        strong, weak = (
            shown["cue"].map({item["cue"].lower(): item[role].lower() for item in design.get("triplets", [])})
            for role in ("strong", "weak")
        )
        cells.refuse(
            weak.notna() & shown["intent"].notna() & (shown["intent"] != strong) & (shown["intent"] != weak),
            "the intent {intent!r} was not a choice for the cue {cue!r}. Restore it from the export",
        )
        cells.refuse(
            shown["choice"] == strong.where(shown["chose_weak"] == 1, weak),
            f"{column} is {{{column}}}, which contradicts the choice {{choice!r}}. {RESTORE}",
        )


def _shared_cues(design: Design) -> set[str]:
    """Those to which the word lists of different conditions give different associates."""
    items = {(item["cue"].lower(), item["strong"], item["weak"]) for item in design.get("triplets", [])}
    return {cue for cue, count in Counter(cue for cue, _, _ in items).items() if count > 1}


def _check_intents(cells: Cells, trials: pd.DataFrame, participants: pd.DataFrame, study: Study) -> None:
    """Even without a word list, a cue has only two words. A mistyped one would pass for countering."""
    marked = trials.dropna(subset=["cue", "choice", "intent"])
    marked = marked[~marked["cue"].isin(set().union(*map(_shared_cues, study.get("designs", []))))]
    design = marked["participant"].map(participants.set_index("participant")["design"])
    roles = {"choice": marked["chose_weak"] == 0, "intent": intent_was_strong(marked)}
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
