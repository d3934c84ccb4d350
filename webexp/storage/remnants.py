"""Whom the unused parts of a SQLite file still mention.

`secure_delete` blanks a row where it lies, but SQLite can leave an older copy behind when it rearranges a
page: between the page's list of cells and the cells themselves (sqlite.org/fileformat2.html, section 1.6).
New cells overwrite such a copy from its end, so its pseudonym goes last. The list can grow over its start,
but never as far as a run's pseudonym, which stands behind a long header. Of a trial, the end can be left.

This runs as a process of its own, since closing the file in ours would drop SQLite's locks on it.
"""

import re
import struct
import subprocess
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path

# By a page's first byte. Other pages hold no cells, and are blanked when they are freed.
HEADER_BYTES = {2: 12, 5: 12, 10: 8, 13: 8}
# What may be left of a pseudonym, unless it follows the header of an index's entry, which holds nothing else.
DIGITS = re.compile(rb"(?<![0-9a-f])(?<!\x03\x27[\x01-\x09]p)[0-9a-f]{6,14}")


def mentioned(file: Path, people: Iterable[str]) -> set[str]:
    found = subprocess.check_output([sys.executable, "-I", "-S", __file__, file], text=True)
    return {person for person in people if person[-6:] in found}


def _gaps(path: Path) -> Iterator[bytes]:
    with path.open("rb", buffering=2**20) as file:
        size = int.from_bytes(file.read(18)[16:])
        size = 2**16 if size == 1 else size
        file.seek(size)  # the first page has only the schema
        while page := file.read(size):
            if header := HEADER_BYTES.get(page[0]):
                cells, content = struct.unpack_from(">HH", page, 3)
                yield page[header + 2 * cells : content or size].strip(b"\0")


if __name__ == "__main__":
    print(b"\n".join({one for gap in _gaps(Path(sys.argv[1])) for one in DIGITS.findall(gap)}).decode())
