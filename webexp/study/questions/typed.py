"""Reads numbers and short answers as people type them."""

import re
from decimal import Decimal
from unicodedata import category, normalize

# Up to here a float holds every digit.
MAX_DIGITS = 15

_NUMBER = re.compile(r"(?:(?<!\w)-)?(?:(?<!\w)[.,])?\d+(?:[.,]\d+|[ '’]\d{3}(?!\d))*")
_GROUPED = r"-?[1-9]\d{0,2}(?:[%s '’]\d{3})+(?:[%s]\d+)?"


def number_in(text: str, decimal_mark: str = ".") -> int | float | None:
    """The one number in a text such as "$1,250" or "0,5 hours". `decimal_mark` settles only 1,250's kind."""
    if any(category(sign) == "No" for sign in text):  # 10³ is not 103
        return None
    plain = "".join("$" if category(sign) == "Sc" else sign for sign in normalize("NFKC", text))
    found = _NUMBER.findall(plain.replace("−", "-").replace("-$", "-").replace("٫", decimal_mark))
    if len(found) != 1:
        return None
    digits, group_mark = found[0], "," if decimal_mark == "." else "."
    if re.fullmatch(_GROUPED % (group_mark, decimal_mark), digits):
        digits = re.sub(f"[{group_mark} '’]", "", digits)
    digits = digits.replace(",", ".")
    if not re.fullmatch(r"-?\d*\.?\d+", digits) or sum(map(str.isdigit, digits)) > MAX_DIGITS:
        return None
    number = float(digits)
    return int(number) if number.is_integer() else number


def as_typed(answer: object, decimal_mark: str = ".") -> str:
    """What reads back as this answer."""
    if not isinstance(answer, float):
        return str(answer)
    return f"{Decimal(repr(answer)).normalize():f}".replace(".", decimal_mark)


def has_words(text: str) -> bool:
    return any(map(str.isalpha, text))


def matches(text: str, key: str | float) -> bool:
    """A number may come with its unit. Words must be all that was typed: "no idea" is not "no"."""
    number = key if not isinstance(key, str) else None if has_words(key) else number_in(key)
    if number is None:
        return _essence(text) == _essence(str(key))
    return number in (number_in(text, "."), number_in(text, ","))


def _essence(text: str) -> list[str]:
    folded = normalize("NFKC", text).casefold()
    parts = re.findall(r"\d*[.,]?\d+|\S", folded)
    return [part for part in parts if category(part[-1])[0] != "P"] or parts
