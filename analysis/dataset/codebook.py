"""codebook.csv: which columns must stay out of anything public."""

from pathlib import Path

from analysis.dataset.cells import Cells
from stimuli.errors import InputError
from stimuli.tables import column_name, read_table
from stimuli.tables.cells import BLANK


def read_privacy(path: Path) -> dict[str, bool]:
    """Whether a column is private, where the codebook says so. One in a layout of its own says nothing."""
    try:
        cells = Cells(read_table(path, ["column", "private"]))
    except InputError:
        return {}
    stated = ~cells.text("private").isin(BLANK)
    return cells.flags("private")[stated].groupby(cells.text("column").map(column_name)).any().to_dict()
