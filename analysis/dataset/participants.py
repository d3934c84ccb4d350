"""Reads and checks the participants table."""

import re
from collections import Counter
from collections.abc import Sequence
from difflib import get_close_matches
from math import inf

import pandas as pd

from analysis.dataset import published
from analysis.dataset.cells import Cells
from analysis.dataset.codes import parse_code
from analysis.dataset.questions import Declaration, numeric_columns
from analysis.dataset.study import Study
from stimuli.errors import InputError
from stimuli.plan.choices import in_report_order
from stimuli.tables.cells import BLANK, R_GAP, means_nothing

REQUIRED = ("participant", "condition")
MAX_CONDITIONS = 30
FLAG = "flag_"


def read_participants(cells: Cells, study: Study) -> tuple[pd.DataFrame, list[str]]:
    """Everyone, and the conditions in order. Columns that the analysis does not know stay text."""
    people = pd.DataFrame({column: cells.answers(column) for column in (*cells.table.columns, "design")})
    people["participant"] = participant_ids(cells)
    cells.refuse_misnamed("exclusion", r"(is_)?exclu[ds].*")
    people["exclusion"] = cells.parsed("exclusion", _exclusion, "str")
    people["strategy"] = cells.parsed(
        "strategy", lambda text: None if text in BLANK else parse_code(text), "str"
    )
    _restore_names(cells, people)
    if "age" in cells:
        people["age"] = cells.numbers("age", 0, 150)
    for column in sorted(numeric_columns(study).intersection(people)):
        people[column] = cells.numbers(column, -inf)
    for column in people.filter(regex=f"^{FLAG}|^strategy_doubtful$"):
        people[column] = cells.flags(column)

    listed = study.get("conditions", [])
    people["condition"] = one_spelling(people["condition"], listed or published.CONDITIONS)
    conditions = _conditions(cells, people, listed)

    if designs := [design["id"] for design in study.get("designs", [])]:
        if "design" not in cells and len(designs) > 1:
            raise InputError(
                f"{cells.table.path} has no design column, but study.json lists {len(designs)} "
                "designs. Restore the column from the export."
            )
        people["design"] = one_spelling(people["design"], designs) if "design" in cells else designs[0]
        cells.refuse(
            ~people["design"].isin(designs) & (people["exclusion"] == ""),
            "the design {design!r} is not in study.json. Use the files of one export",
        )
    for design in study.get("designs", []):
        for question in design.get("questions", []):
            if question["name"] in people and question.get("options"):
                _restore_options(cells, people, people["design"] == design["id"], question)
    return people, conditions


def participant_ids(cells: Cells) -> pd.Series:
    ids = cells.text("participant")
    cells.refuse(ids == "", "the participant ID is empty. Fill it in or delete the row")
    cells.refuse(ids.duplicated(), "this participant is listed twice. Keep one row")
    return ids


def _restore_names(cells: Cells, people: pd.DataFrame) -> None:
    """NA is not always R's gap. It may name a condition, and it is Namibia's code."""
    analysed = people["exclusion"] == ""
    if (cells.text("condition")[analysed] == R_GAP).any():
        people["condition"] = cells.text("condition")
    if "country" in cells:
        same_page = people.filter(["age", "age_band", "first_language"])
        answered = analysed if same_page.empty else (same_page != "").any(axis=1)
        people["country"] = cells.text("country").where(answered, people["country"])


def _restore_options(cells: Cells, people: pd.DataFrame, asked: pd.Series, question: Declaration) -> None:
    """A spreadsheet saves 05 as 5, which can be undone, and 3/4 as a date, which no rule would catch."""
    name, options = question["name"], question["options"]
    given = people.loc[asked & (cells.answers(name) != ""), name].dropna()
    if question["kind"] == "scale":
        options = list(range(1, len(options) + 1))
    meant = {}
    for answer in given.unique():
        alike = [each for each in options if _as_value(each) == _as_value(answer)]
        if answer not in options and len(alike) != 1:
            position = given.index[given == answer][0]
            raise cells.error(
                position,
                f"in column {name}, {cells.text(name)[position]!r} is none of the options "
                f"({', '.join(map(str, options))}). A spreadsheet may have taken it for a date or a number: "
                "use the export as it was written, or open the column as text",
            )
        meant[answer] = answer if answer in options else alike[0]
    people.loc[given.index, name] = given.map(meant)


def _as_value(answer: object) -> object:
    text = "".join(str(answer).casefold().split())
    number = re.fullmatch(r"([-+]?\d*[.,]?\d+)(%?)", text)
    return (float(number[1].replace(",", ".")), number[2]) if number else text


def _key(name: str) -> str:
    return re.sub(r"[\s_-]+", "_", name.casefold())


def _exclusion(text: str) -> str:
    reason = _key(text)
    if reason in ("", "na"):
        return ""
    if means_nothing(reason):
        raise ValueError(
            f"{text!r} is ambiguous. Leave the cell empty to analyse someone, or give the reason"
        )
    return reason


def one_spelling(names: pd.Series, known: Sequence[str]) -> pd.Series:
    """Merge names that differ only in case or punctuation into the known spelling, or the commonest."""
    counts = Counter(names)
    spelling = {_key(name): name for name in (*sorted(counts, key=lambda name: (counts[name], name)), *known)}
    return names.map({name: name if name in known else spelling[_key(name)] for name in counts}).astype("str")


def _conditions(cells: Cells, people: pd.DataFrame, listed: list[str]) -> list[str]:
    names = people["condition"]
    cells.refuse((names == "") & (people["exclusion"] == ""), "the condition is empty. Fill it in")
    randomised = (names != "") & (people["exclusion"] != "preview")
    if listed:
        cells.refuse(
            randomised & ~names.isin(listed),
            "the condition {condition!r} is not among those in study.json. Correct the spelling",
        )
    counts = names[randomised].value_counts()
    conditions = list(dict.fromkeys(listed)) or sorted(counts.index, key=_natural_order)
    if len(conditions) > MAX_CONDITIONS:
        raise InputError(
            f"{cells.table.path} has {len(conditions)} conditions, and the limit is "
            f"{MAX_CONDITIONS}. Check that the condition column holds conditions."
        )
    if not listed:
        usual = [name for name in published.CONDITIONS if name in conditions]
        others = [name for name in conditions if name not in usual]
        typos = [name for name in others if counts[name] == 1 and get_close_matches(name, usual, cutoff=0.8)]
        cells.refuse(
            names.isin(typos),
            "nobody else has the condition {condition!r}, which looks like a typing error. "
            "Correct it, or list the conditions in study.json",
        )
    return in_report_order(conditions)


def _natural_order(name: str) -> list[str]:
    return [part.zfill(9) if part.isdigit() else part for part in re.split(r"(\d+)", name.casefold())]
