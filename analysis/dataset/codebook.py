"""codebook.csv: which columns must stay out of anything public."""

from pathlib import Path

from analysis.dataset.cells import Cells
from stimuli.errors import InputError
from stimuli.tables import column_name, read_table


def read_privacy(path: Path) -> dict[str, bool]:
    """Whether each column is private. Empty if the codebook does not say, or is in a layout of its own."""
    try:
        cells = Cells(read_table(path, ["column", "private"]))
    except InputError:
        return {}
    return cells.flags("private").groupby(cells.text("column").map(column_name)).any().to_dict()
