"""Whom the unused parts of a SQLite file still mention.

`secure_delete` blanks a row where it lies, but SQLite can leave an older copy behind when it rearranges a
page: between the page's list of cells and the cells themselves (sqlite.org/fileformat2.html, section 1.6).
Later cells fill that gap from its far end, so the start of a copy, which has the pseudonym, goes last.

This runs as a process of its own, since closing the file in ours would drop SQLite's locks on it.
"""

import re
import struct
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

# By a page's first byte. Other pages hold no cells, and are blanked when they are freed.
HEADER_BYTES = {2: 12, 5: 12, 10: 8, 13: 8}
# Unless it follows the header of an index's entry, which holds nothing else.
PSEUDONYM = re.compile(rb"p(?<!\x03\x27[\x01-\x09]p)[0-9a-f]{12}")


def mentioned(file: Path) -> set[str]:
    return set(subprocess.check_output([sys.executable, "-I", "-S", __file__, file], text=True).split())


def _gaps(path: Path) -> Iterator[bytes]:
    with path.open("rb", buffering=2**20) as file:
        size = int.from_bytes(file.read(18)[16:])
        size = 2**16 if size == 1 else size
        file.seek(size)  # the first page has only the schema
        while page := file.read(size):
            if header := HEADER_BYTES.get(page[0]):
                cells, content = struct.unpack_from(">HH", page, 3)
                yield page[header + 2 * cells : content or size]


if __name__ == "__main__":
    print(b"\n".join({name for gap in _gaps(Path(sys.argv[1])) for name in PSEUDONYM.findall(gap)}).decode())
