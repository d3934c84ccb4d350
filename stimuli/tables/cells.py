"""What one cell of a table means: a name, a number, a flag, a gap, or text that must not run as a formula."""

import math
import re
from collections.abc import Callable

# R writes NA in every empty cell, whatever the column holds.
R_GAP = "NA"
BLANK = ("", R_GAP)
_MISSING = {"", "na", "n/a", "nan", "#n/a"}
_SPREADSHEET_ERROR = re.compile(r"#[A-Z/0]+[!?]|#N/A")

_FORMULA = re.compile(r"(?!['\s]*-[0-9]+(?:\.[0-9]+)?\s*\Z)['\s]*[-=+@－＝＋＠]")

# "1.234" and "1,234" are each a little over one in some countries, and over a thousand in others.
_AMBIGUOUS = re.compile(r"[-+]?[1-9][0-9]{0,2}[.,][0-9]{3}")
_PLAIN = re.compile(r"[-+]?(?:[0-9]+(?:[.,][0-9]*)?|[.,][0-9]+)(?:[eE][-+]?[0-9]+)?")
_GROUPED = re.compile(
    r"[-+]?[1-9][0-9]{0,2}(?P<group>[.,'’\s])[0-9]{3}(?:(?P=group)[0-9]{3})*(?:(?!(?P=group))[.,][0-9]+)?"
)
_FRACTION = re.compile(r"[-+]?(?:[0-9]*|[1-9][0-9]{0,2}[.,'’\s][0-9]{3})([.,])[0-9]+")
_TO_ASCII = str.maketrans("−－．，０１２３４５６７８９", "--.,0123456789")

# Spreadsheets write truth values in the language of their menus.
_TRUE = "1 true t yes y wahr vrai verdadero verdadeiro vero waar sant sand prawda"
_FALSE = "0 false f no n falsch faux falso onwaar falskt falsk usant fałsz"
_FLAGS = dict.fromkeys(_TRUE.split(), True) | dict.fromkeys(_FALSE.split(), False)


def column_name(header: str) -> str:
    """A header in lower case, with an underscore for each run of spaces and punctuation."""
    return "_".join(re.findall(r"[^\W_]+", header.casefold()))


def guard(text: str) -> str:
    """Put an apostrophe before text that a spreadsheet would run.

    Text that only looks guarded gets one too, so that `unguard` can tell the two apart.
    """
    return "'" + text if _FORMULA.match(text) else text


def unguard(text: str) -> str:
    return text[1:] if text.startswith("'") and _FORMULA.match(text) else text


def is_missing(text: str) -> bool:
    """How people and programs spell a missing value. Never ask this of a word: "nan" is one."""
    return text.casefold() in _MISSING


def means_nothing(text: str) -> bool:
    """A missing value or a way to say no, which therefore cannot serve as a label."""
    return is_missing(text) or text.casefold() in {*_FALSE.split(), "0.0", "0,0", "none", "null", "-", "_"}


def is_spreadsheet_error(text: str) -> bool:
    return bool(_SPREADSHEET_ERROR.fullmatch(text))


def parse_flag(text: str) -> bool:
    """A yes or no, however a spreadsheet, R or pandas spelt it."""
    flag = _FLAGS.get(re.sub(r"(?<=^[01])[.,]0+$", "", text.strip().lower()))
    if flag is None:
        raise ValueError(f"{text!r} is neither 1 nor 0 (TRUE and FALSE also work)")
    return flag


def decimal_mark(text: str) -> str | None:
    """The decimal mark of a number that can be read in only one way."""
    match = _FRACTION.fullmatch(text)
    return match[1] if match and not _AMBIGUOUS.fullmatch(text) else None


def parse_number(text: str, is_decimal: Callable[[str], bool | None]) -> float:
    """A finite number. `is_decimal` is asked about a mark that could also be grouping thousands."""
    digits = text.strip().translate(_TO_ASCII)
    if _AMBIGUOUS.fullmatch(digits):
        decimal = is_decimal(digits[-4])
        whole = digits[:-4] + digits[-3:]
        if decimal is None:
            raise ValueError(
                f"{text!r} could mean {whole} or a fraction, and the file's other numbers do not settle it; "
                f"write {whole} or {digits}0"
            )
        digits = digits if decimal else whole
    elif not _PLAIN.fullmatch(digits):
        grouped = _GROUPED.fullmatch(digits)
        if not grouped:
            raise ValueError(f"{text!r} is not a number")
        digits = digits.replace(grouped["group"], "")
    value = float(digits.replace(",", "."))
    if not math.isfinite(value):
        raise ValueError(f"{text!r} is too large a number")
    return value
