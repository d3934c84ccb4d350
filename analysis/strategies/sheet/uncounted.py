"""Finds codes that people entered where they do not count."""

import re

from analysis.strategies.sheet.layout import Layout
from analysis.strategies.sheet.reader import Entries, is_code

_NOTES = re.compile("note|comment|remark")


def uncounted_codes(entries: Entries, layout: Layout) -> list[str]:
    """A message for each place, with its cure."""
    count = "but only coder_1, coder_2 and resolved count. Move the codes there, or"
    found = [
        f"the column {name} holds codes, {count} rename the column {name}_notes to leave them out."
        for name, cells in entries.added.items()
        if not _NOTES.search(name) and any(map(is_code, set(cells)))
    ]
    found += [
        f"cell {place} holds a code under no heading, {count} head its column notes to leave them out."
        for place, text in layout.unheaded.items()
        if is_code(text)
    ][:1]
    participants = set(entries.codes.index)
    found += [
        f"the worksheet {title} holds codes, {count} move the worksheet to another file."
        for title, rows in layout.other_pages.items()
        if any(participants.intersection(row) and any(map(is_code, row)) for row in rows)
    ]
    return found
