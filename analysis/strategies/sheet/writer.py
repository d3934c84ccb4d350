"""Writes the coding sheet for a data folder, keeping what people have entered in an earlier one."""

from dataclasses import dataclass
from pathlib import Path

import pandas as pd

from analysis.dataset.cells import Cells
from analysis.dataset.folder import data_folder, find_file, is_archive
from analysis.dataset.participants import participant_ids
from analysis.dataset.study import Study, read_study, require_known_consent
from analysis.strategies.scope import has_other_rule, is_foreign, suggest_in_scope, took
from analysis.strategies.sheet.layout import Layout, read_layout, refuse_losses
from analysis.strategies.sheet.reader import (
    CODE_COLUMNS,
    COLUMNS,
    SUGGESTION_COLUMNS,
    Entries,
    disagreements,
    read_sheet,
)
from analysis.strategies.sheet.style import style_workbook
from analysis.strategies.sheet.uncounted import uncounted_codes
from stimuli.errors import InputError
from stimuli.support.consent import says_refused
from stimuli.support.output import staged_file
from stimuli.tables import SUFFIXES, find_table, read_table, write_table


@dataclass(frozen=True)
class Progress:
    """How far the coding has come, and what became of the earlier sheet."""

    texts: int
    coded: int
    to_review: int
    foreign: int  # texts in a language that the program does not read
    other_rule: int  # further texts, on a quiz with another rule
    blind: bool
    disputed: list[str]
    removed: list[str]  # erased participants
    cleared: list[str]  # those whose text has left the data, and so the sheet, with any notes
    uncounted: list[str]  # messages


def write_sheet(data: Path, out: Path) -> Progress:
    """Write or refresh the sheet `out` from a data folder, or from its participants table alone."""
    if out.suffix.lower() not in SUFFIXES:
        raise InputError(f"{out}: give the sheet a name that ends in .xlsx or .csv.")
    people, study = _read_people(data)
    require_known_consent(study)
    exclusion, designs = people["exclusion"], people["design"]
    texts = people["strategy_text"].mask(exclusion.map(says_refused).astype(bool), "")
    suggestions = suggest_in_scope(texts, designs, study)
    entries, layout = _earlier(out, suggestions)

    # A coder's note may quote a text, so the notes go when the text does.
    erased = texts.index[exclusion == "erased"]
    withheld = texts.index[(texts == "") & (exclusion != "")].difference(erased)
    cleared = withheld.intersection(entries.texts.index[entries.texts != ""])
    sheet = suggestions.drop(index=erased).join(entries.codes).join(entries.added.drop(index=cleared))
    sheet = sheet.rename_axis("participant").reset_index().astype({"review": int})
    order = ["review", "confidence", "strategy_text", "participant"]
    sheet = sheet.sort_values(order, ascending=[name != "review" for name in order])

    is_workbook = out.suffix.lower() == ".xlsx"
    # A text file cannot hide a column, so there the suggestions stay out once someone has deleted them.
    deleted = [] if is_workbook or "suggested" in layout.headings else SUGGESTION_COLUMNS
    columns = [name for name in (*COLUMNS, *entries.added) if name not in deleted]
    headings = [name if name in COLUMNS else layout.headings[name] for name in columns]
    cells = sheet[columns].astype(object).where(lambda table: table.notna(), None)
    with staged_file(out) as scratch:
        write_table(scratch, headings, cells.to_numpy().tolist())
        if is_workbook:
            style_workbook(scratch, columns, hidden={*SUGGESTION_COLUMNS, *layout.hidden})

    coded = sheet[CODE_COLUMNS].notna().any(axis=1)
    foreign, other_rule = (took(kind, designs[texts != ""], study) for kind in (is_foreign, has_other_rule))
    return Progress(
        texts=(sheet["strategy_text"] != "").sum(),
        coded=coded.sum(),
        to_review=(sheet["review"].astype(bool) & ~coded).sum(),
        foreign=foreign.sum(),
        other_rule=(other_rule & ~foreign).sum(),
        blind=is_workbook or bool(deleted),
        disputed=sorted(sheet.loc[disagreements(sheet), "participant"]),
        removed=sorted(erased.intersection(entries.codes.index)),
        cleared=sorted(cleared),
        uncounted=uncounted_codes(entries, layout),
    )


def _read_people(data: Path) -> tuple[pd.DataFrame, Study | None]:
    """Everyone's text, exclusion and design, by participant, and the study.json that lies beside them."""
    if data.is_dir() or is_archive(data):
        with data_folder(data) as folder:
            return _read_people(find_table(folder, "participants"))
    cells = Cells(read_table(data, ["participant", "strategy_text"]))
    participants = pd.Index(participant_ids(cells))
    texts, exclusion = cells.answers("strategy_text"), cells.answers("exclusion").str.casefold()
    if "condition" in cells:
        nobody = cells.text("condition") + exclusion + texts == ""
        cells.refuse(nobody, "this row has no condition and no text. If it is a total or a note, delete it")
    people = pd.DataFrame({"strategy_text": texts, "exclusion": exclusion, "design": cells.answers("design")})
    study_file = find_file(data.parent, "study.json")
    return people.set_axis(participants), read_study(study_file) if study_file else None


def _earlier(out: Path, suggestions: pd.DataFrame) -> tuple[Entries, Layout]:
    if not (out.is_file() and out.stat().st_size):
        nothing = Entries(pd.DataFrame(columns=CODE_COLUMNS), pd.DataFrame(), pd.Series())
        return nothing, Layout({name: name for name in COLUMNS}, {})
    entries, layout = read_sheet(out, suggestions), read_layout(out)
    refuse_losses(out, layout)
    return entries, layout
