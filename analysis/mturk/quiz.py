"""Unpacks the trials that the original quiz packed into a few cells of each row."""

import re
from collections.abc import Callable
from typing import NamedTuple

from analysis.dataset.published import TIME_LIMIT_S
from stimuli.tables import column_name

ORDER = "Answer.question-order"
RESULTS = "Answer.question-results"
TIMES = "Answer.question-resTimes"
BONUSES = "Answer.question-bonuses"
TALLY = "Answer.question-results-tally"

_DOWNLOAD_AGAIN = "Download the batch file again, and import it without saving it from a spreadsheet"


class Trial(NamedTuple):
    trial: int
    cue: str
    choice: str
    correct: int
    rt_ms: float
    timed_out: int


class Record(dict[str, str]):
    """One row of the batch, by MTurk's own column names."""

    def cell(self, header: str) -> str:
        text = self.get(column_name(header), "")
        return "" if text == "{}" else text  # MTurk's mark for an empty answer


def read_quiz(record: Record, number: Callable[[str], float]) -> tuple[list[Trial], bool]:
    """The answered trials, and whether they are all that were set. ValueError names a damaged column."""
    results, bonuses = _digits(record, RESULTS), _digits(record, BONUSES)
    items = [_item(text) for text in record.cell(ORDER).split(",") if text.strip()]
    seconds = [_seconds(text, number) for text in record.cell(TIMES).split(";") if text.strip()]
    if len(results) != len(seconds) or len(results) > len(items):
        raise ValueError(
            f"{RESULTS} has {len(results)} answers, {TIMES} has {len(seconds)} times and {ORDER} has "
            f"{len(items)} items. A spreadsheet may have dropped leading zeros. {_DOWNLOAD_AGAIN}"
        )
    complete = 0 < len(results) == len(items)
    # The quiz can take its tally before the last answer.
    tallies = results.count("1"), results[:-1].count("1")
    if complete and record.cell(TALLY).isdecimal() and int(record.cell(TALLY)) not in tallies:
        raise ValueError(
            f"{RESULTS} has {tallies[0]} correct answers, but {TALLY} is {record.cell(TALLY)}. "
            f"A spreadsheet may have rounded the digits. {_DOWNLOAD_AGAIN}"
        )
    paid = bonuses if len(bonuses) == len(results) else results
    trials = []
    for index, ((cue, strong, weak), time) in enumerate(zip(items, seconds, strict=False)):
        correct = results[index] == "1"
        # The countdown ran on a clock of its own, so an unpaid correct answer was late whatever its time.
        late = time > TIME_LIMIT_S or (correct and paid[index] == "0")
        trials.append(
            Trial(index + 1, cue, weak if correct else strong, int(correct), round(time * 1000, 1), int(late))
        )
    return trials, complete


def _digits(record: Record, header: str) -> str:
    text = record.cell(header).removeprefix("'")
    if not re.fullmatch("[01]*", text):
        raise ValueError(
            f"{header} is {text[:60]!r}, not one 0 or 1 for each trial. Excel rewrites these digits as a "
            f"number, which destroys them. {_DOWNLOAD_AGAIN}"
        )
    return text


def _item(text: str) -> list[str]:
    words = text.strip().split("_")
    if len(words) != 3 or not all(words):
        raise ValueError(f"{ORDER} has {text[:60]!r} in place of cue_strong_weak. {_DOWNLOAD_AGAIN}")
    return words


def _seconds(text: str, number: Callable[[str], float]) -> float:
    try:
        seconds = number(text)
    except ValueError as error:
        raise ValueError(f"in {TIMES}, {error}. {_DOWNLOAD_AGAIN}") from error
    if seconds < 0:
        raise ValueError(f"{TIMES} has the negative time {text}. {_DOWNLOAD_AGAIN}")
    return seconds
