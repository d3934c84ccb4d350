"""Participants with awkward IDs and texts, and a coder who types into their sheet."""

import pandas as pd

from stimuli.tables import read_table, write_table

TEXTS = {
    "007": "I went with my gut.",
    "7": "I always chose the less obvious word.",
    "NA": '=1+1; "random", I guess\nreally',
    "1e5": "1/2",
    "p5": "",
    "p6": "Café words, the longer one 🙂",
}


def rows_of(path):
    columns = read_table(path, ["participant"]).columns
    return {cells[0]: dict(zip(columns, cells, strict=True)) for cells in zip(*columns.values(), strict=True)}


def people(texts=TEXTS, **columns):
    return pd.DataFrame({"participant": list(texts), "strategy_text": list(texts.values()), **columns})


def enter(sheet, column, entries):
    rows = [row | {column: entries.get(name, row.get(column, ""))} for name, row in rows_of(sheet).items()]
    write_table(sheet, list(rows[0]), [list(row.values()) for row in rows])
