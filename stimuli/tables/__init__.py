"""The one reader and writer for tables that people open and save in spreadsheets."""

from stimuli.tables.cells import column_name, parse_flag
from stimuli.tables.finder import SUFFIXES, UNREAD_SUFFIXES, find_table
from stimuli.tables.reader import Table, read_table
from stimuli.tables.writer import write_table

__all__ = [
    "SUFFIXES",
    "UNREAD_SUFFIXES",
    "Table",
    "column_name",
    "find_table",
    "parse_flag",
    "read_table",
    "write_table",
]
