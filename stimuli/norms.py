"""Free association norms: the University of South Florida's, and the Small World of Words."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from stimuli.errors import InputError
from stimuli.tables import SUFFIXES, Table, read_table
from stimuli.word_list import parse_strength, tidy_word

RESPONSE_COLUMNS = ("target", "response")
STRENGTH_COLUMNS = ("fsg", "r1_strength", "r123_strength", "strength")
DISTRIBUTED_NAMES = ("cue_target_pairs", "strength.")
USF_MISSING = ("¥", "•")  # one byte, as Windows and as a Mac show it


@dataclass(frozen=True)
class Norms:
    """Words are held in lower case. A strength is the share of people who answered a cue with a word."""

    associates: dict[str, dict[str, float]] = field(default_factory=dict)
    spellings: dict[str, str] = field(default_factory=dict)

    def of(self, cue: str) -> dict[str, float]:
        return self.associates.get(cue, {})

    def strength(self, cue: str, word: str) -> float:
        return self.of(cue).get(word, 0.0)

    def spell(self, word: str) -> str:
        return self.spellings.get(word, word)


def load_norms(paths: Iterable[Path]) -> Norms:
    """Read the files of one set of norms, or the folders that hold them."""
    norms = Norms()
    sources: dict[str, Path] = {}
    for path in norms_files(paths):
        part = _read(path)
        for cue, associates in part.associates.items():
            if norms.associates.setdefault(cue, associates) != associates:
                raise InputError(
                    f"{sources[cue]} and {path} give different strengths for the cue {cue!r}. "
                    "Name the files of one set of norms only."
                )
            sources[cue] = path
        norms.spellings.update(part.spellings)
    return norms


def norms_files(paths: Iterable[Path]) -> list[Path]:
    return [file for path in paths for file in _files(path)]


def _files(path: Path) -> list[Path]:
    if not path.is_dir():
        return [path]
    files = sorted(file for file in path.iterdir() if file.is_file() and file.name[0] not in "~.")
    distributed = [
        file for file in files if file.name.lower().startswith(DISTRIBUTED_NAMES) and file.suffix != ".zip"
    ]
    found = distributed or [file for file in files if file.suffix.lower() in SUFFIXES]
    if not found:
        raise InputError(f"{path} holds no norms. Name the folder with the unpacked files, or the files.")
    return found


def _read(path: Path) -> Norms:
    # Small World of Words files are written without quoting, so a response may hold a lone quote.
    table = read_table(path, ["cue"], keep={"cue", *RESPONSE_COLUMNS, *STRENGTH_COLUMNS}, stray_quotes=True)
    responses, strengths = _column(table, RESPONSE_COLUMNS), _column(table, STRENGTH_COLUMNS)
    norms = Norms()

    @cache
    def word(text: str) -> str:
        spelling = tidy_word(text)
        key = spelling.lower()
        # Capitals throughout say nothing about spelling. Otherwise the first spelling stands.
        norms.spellings.setdefault(key, key if spelling.isupper() else spelling)
        return key

    @cache
    def strength(text: str) -> float | None:
        return None if text in USF_MISSING else parse_strength(table, strengths, text)

    columns = (table.columns[name] for name in ("cue", responses, strengths))
    for row, cue, response, text in zip(table.rows, *columns, strict=True):
        try:
            value = strength(text)
        except ValueError as error:
            raise InputError(f"{path}, row {row}: {error}.") from error
        # The HTML around the USF table has no response. A pair may recur, in another letter case.
        if cue and response and value:
            associates = norms.associates.setdefault(word(cue), {})
            associates[word(response)] = max(value, associates.get(word(response), 0))
    if not norms.associates:
        raise InputError(f"{path} has no pairs of words with a strength. Download the norms again.")
    return norms


def _column(table: Table, names: tuple[str, ...]) -> str:
    for name in names:
        if name in table.columns:
            return name
    raise InputError(
        f"{table.path} does not look like norms. They have the columns CUE, TARGET and FSG (USF), "
        "or cue, response and R1.Strength (Small World of Words)."
    )
