"""Turns a Mechanical Turk batch file of the original quiz into a data folder."""

from analysis.mturk.folder import Imported, import_batch

__all__ = ["Imported", "import_batch"]
