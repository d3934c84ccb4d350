"""Applies the published exclusions to a batch, and writes the data folder."""

import json
import re
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from analysis.dataset import published
from analysis.mturk import demographics
from analysis.mturk.quiz import ORDER, RESULTS, TIMES, Record, Trial, read_quiz
from analysis.mturk.workers import WORKER, Redactor, first_attempts
from stimuli.errors import InputError
from stimuli.support.output import staged_folder
from stimuli.tables import SUFFIXES, Table, read_table, write_table

CONDITION = "Answer.condition"
COUNTRY = "Answer.country"
LANGUAGE = "Answer.language1"
AGE = "Answer.age"
ADULT_AGE = 18
MAX_AGE = 120

STUDY = {
    "format": 1,
    "source": "mturk",
    "simulated": False,
    "conditions": published.CONDITIONS,
    "designs": [],
}
_GENDERS = {"f": "female", "woman": "female", "m": "male", "man": "male"}


class Participant(NamedTuple):
    participant: str
    condition: str
    exclusion: str
    age: int | None
    gender: str
    country: str
    first_language: str
    politics: str
    strategy_text: str


@dataclass(frozen=True)
class Imported:
    participants: list[Participant]
    repeat_rows: list[int]  # later attempts, which are not in the output

    @property
    def exclusions(self) -> dict[str, Counter[str]]:
        """For each reason, how many people gave each answer that led to it."""
        found: dict[str, Counter[str]] = {}
        for person in self.participants:
            if person.exclusion:
                found.setdefault(person.exclusion, Counter())[str(getattr(person, person.exclusion, ""))] += 1
        return found


def import_batch(batch: Path | str, out: Path | str) -> Imported:
    """Write participants.csv, trials.csv and study.json to `out`. A damaged batch raises InputError."""
    table = read_table(Path(batch), (WORKER, CONDITION, ORDER, RESULTS, TIMES, COUNTRY, LANGUAGE))
    if not table.rows:
        raise InputError(f"{batch} has no assignments. Download it again when workers have submitted some.")
    records = {
        row: Record(zip(table.columns, cells, strict=True))
        for row, *cells in zip(table.rows, *table.columns.values(), strict=True)
    }
    redact = Redactor(records.values())
    rows = first_attempts(table, records)
    quizzes: dict[Participant, list[Trial]] = {}
    for number, row in enumerate(rows, 1):
        try:
            trials, complete = read_quiz(records[row], table.number)
            quizzes[_participant(f"p{number:03}", records[row], complete, table, redact)] = trials
        except ValueError as error:
            raise InputError(f"{batch}, row {row}: {error}.") from error
    _write(Path(out), quizzes)
    return Imported(list(quizzes), sorted(set(records) - set(rows)))


def _participant(name: str, record: Record, complete: bool, table: Table, redact: Redactor) -> Participant:
    def answer(header: str) -> str:
        return "" if demographics.is_unanswered(record.cell(header)) else redact(record.cell(header))

    age = _age(answer(AGE), table)
    country, language = demographics.country(answer(COUNTRY)), demographics.language(answer(LANGUAGE))
    # Everyone confirmed their eligibility at consent, so only an answer that contradicts it excludes them.
    reasons = {
        "incomplete": not complete,
        "age": age is not None and age < ADULT_AGE,
        "country": country not in ("", "US"),
        "first_language": language not in ("", "English"),
    }
    gender = answer("Answer.gender").lower()
    return Participant(
        name,
        _condition(record.cell(CONDITION), table) if complete or record.cell(CONDITION) else "",
        next((reason for reason, applies in reasons.items() if applies), ""),
        age,
        _GENDERS.get(gender, gender),
        country,
        language,
        answer("Answer.politics").lower(),
        redact(record.cell("Answer.comments")),
    )


def _condition(text: str, table: Table) -> str:
    try:
        return published.CONDITIONS[(0, 1, 2).index(table.number(text))]
    except ValueError:
        raise ValueError(
            f"{CONDITION} is {text!r}. It must be 0, 1 or 2, for no, weak or strong hint"
        ) from None


def _age(text: str, table: Table) -> int | None:
    if not text:
        return None
    with suppress(ValueError):
        age = table.number(re.sub(r"\s*(y|yo|yrs?|years?)( old)?\.?$", "", text.lower()))
        if 0 <= age <= MAX_AGE:
            return int(age)
    raise ValueError(f"{AGE} is {text!r}. In a text editor, put the age in years there, or empty the cell")


def _write(out: Path, quizzes: dict[Participant, list[Trial]]) -> None:
    with staged_folder(out) as scratch:
        write_table(scratch / "participants.csv", Participant._fields, quizzes)
        write_table(
            scratch / "trials.csv",
            ("participant", *Trial._fields),
            ((person.participant, *trial) for person, trials in quizzes.items() for trial in trials),
        )
        (scratch / "study.json").write_text(json.dumps(STUDY, indent=2) + "\n", encoding="utf-8")
        _protect(out, scratch)


def _protect(out: Path, scratch: Path) -> None:
    """Refuse to replace other data, or an earlier import that someone has since coded or corrected."""
    new = {file.stem: file.read_bytes() for file in scratch.iterdir()}
    for file in sorted(out.glob("*")):
        is_data = file.stem.lower() in new and file.suffix.lower() in (*SUFFIXES, ".json")
        if is_data and file.read_bytes() != new[file.stem.lower()]:
            raise InputError(
                f"{file} holds other data, which would be lost. Name a new folder for the output."
            )
