"""The four strategy codes."""

import re
from unicodedata import normalize

STRATEGIES = ("guessing", "counter_intent", "intent", "other")

_BY_LETTERS = {code.replace("_", ""): code for code in STRATEGIES}


def parse_code(text: str) -> str | None:
    """The code that someone typed, in any letter case or hyphenation. None for an empty cell."""
    if not text.strip():
        return None
    try:
        return _BY_LETTERS[re.sub(r"[-–_.\s]", "", normalize("NFKC", text)).casefold()]
    except KeyError:
        raise ValueError(f"{text!r} is not a strategy code. Use one of {', '.join(STRATEGIES)}") from None
