"""Reading a simulated table of 6 columns, as a workbook and as CSV, beside 0.1.0."""

from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from openpyxl import Workbook

from stimuli.tables import write_table
from tests.benchmarks.releases import FIRST, NOW

HEADER = ["participant", "trial", "cue", "choice", "correct", "rt_ms"]
READ = """
import sys, time
from pathlib import Path
from stimuli.tables import read_table

began = time.process_time()
rows = len(read_table(Path(sys.argv[1]), ["trial"]).rows)
seconds = time.process_time() - began
peak_mb = int(Path("/proc/self/status").read_text().split("VmHWM:")[1].split()[0]) / 1024
print(rows / seconds, peak_mb)
"""


def save(folder, count):
    chance, book = Random(0), Workbook(write_only=True)
    rows = [
        [
            f"p{n // 50:012x}",
            n % 50,
            f"cue{n % 50}",
            f"word{n % 100}",
            n % 2,
            round(chance.uniform(0, 9e3), 1),
        ]
        for n in range(count)
    ]
    write_table(folder / "t.csv", HEADER, rows)
    sheet = book.create_sheet()
    for row in (HEADER, *rows):
        sheet.append(row)
    book.save(folder / "t.xlsx")


def main():
    with TemporaryDirectory() as folder:
        for count in (9_000, 90_000):
            save(Path(folder), count)
            for name in ("t.xlsx", "t.csv"):
                (now, megabytes), (first, _) = (
                    map(float, release.python(READ, name, folder=folder).split()) for release in (NOW, FIRST)
                )
                print(
                    f"{count:6,} rows of {name:6} {now:8,.0f} a second in {megabytes:3.0f} MB, "
                    f"against {first:8,.0f} in {FIRST.name}: {now / first:.1f} times"
                )
