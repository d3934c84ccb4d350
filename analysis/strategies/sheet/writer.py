"""Writes the coding sheet for a data folder, keeping what people have entered in an earlier one."""

from dataclasses import dataclass
from pathlib import Path

import pandas as pd

from analysis.dataset.cells import Cells
from analysis.dataset.folder import data_folder, is_archive
from analysis.dataset.participants import participant_ids
from analysis.strategies.coder.suggestions import suggest_for
from analysis.strategies.sheet.layout import read_headings, style_workbook
from analysis.strategies.sheet.reader import CODE_COLUMNS, COLUMNS, disagreements, read_sheet
from stimuli.errors import InputError
from stimuli.support.output import staged_file
from stimuli.tables import SUFFIXES, find_table, read_table, write_table


@dataclass(frozen=True)
class Progress:
    """How far the coding has come. `removed` are erased participants who were in the earlier sheet."""

    texts: int
    coded: int
    to_review: int
    disputed: list[str]
    removed: list[str]


def write_sheet(data: Path, out: Path) -> Progress:
    """Write or refresh the sheet `out` from a data folder, or from its participants table alone."""
    if out.suffix.lower() not in SUFFIXES:
        raise InputError(f"{out}: give the sheet a name that ends in .xlsx or .csv.")
    if data.is_file() and not is_archive(data):
        texts, erased = _read_texts(data)
    else:
        with data_folder(data) as folder:
            texts, erased = _read_texts(find_table(folder, "participants"))
    suggestions = suggest_for(texts)
    entered, headings = pd.DataFrame(columns=CODE_COLUMNS), {}
    if out.is_file() and out.stat().st_size:
        entered, headings = read_sheet(out, suggestions), read_headings(out)

    # An erased person's whole row goes, since a coder's note may quote them.
    sheet = suggestions.drop(index=erased).join(entered).rename_axis("participant").reset_index()
    sheet = sheet.sort_values(["confidence", "strategy_text", "participant"]).astype({"review": int})
    added = [name for name in entered if name not in COLUMNS]
    cells = sheet[COLUMNS + added].astype(object).where(lambda table: table.notna(), None)
    with staged_file(out) as scratch:
        write_table(scratch, COLUMNS + [headings[name] for name in added], cells.to_numpy().tolist())
        if out.suffix.lower() == ".xlsx":
            style_workbook(scratch)

    coded = sheet[CODE_COLUMNS].notna().any(axis=1)
    return Progress(
        texts=(sheet["strategy_text"] != "").sum(),
        coded=coded.sum(),
        to_review=(sheet["review"].astype(bool) & ~coded).sum(),
        disputed=sorted(sheet.loc[disagreements(sheet), "participant"]),
        removed=sorted(erased.intersection(entered.index)),
    )


def _read_texts(path: Path) -> tuple[pd.Series, pd.Index]:
    """Everyone's text by participant, and who has been erased."""
    cells = Cells(read_table(path, ["participant", "strategy_text"]))
    participants = participant_ids(cells)
    erased = cells.text("exclusion").str.casefold() == "erased"
    texts = cells.answers("strategy_text").mask(erased, "")
    return texts.set_axis(pd.Index(participants)), pd.Index(participants[erased])
