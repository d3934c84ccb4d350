"""Suggests a code for each strategy text."""

import re
from collections.abc import Sequence

import pandas as pd

_KEYWORDS = {
    "counter_intent": "opposite|against|least|less|weaker",
    "intent": "gut|instinct|first|most|stronger",
    "guessing": "guess|random|luck|no strategy",
}


def suggest(texts: Sequence[str]) -> pd.DataFrame:
    """One row per text: `suggested`, `confidence` and `review`. An empty text has no suggestion."""
    codes = [
        next((code for code, words in _KEYWORDS.items() if re.search(words, text.lower())), "other")
        if text.strip()
        else None
        for text in texts
    ]
    suggested = pd.Series(codes, dtype="str")
    known = suggested.notna()
    return pd.DataFrame({"suggested": suggested, "confidence": (known * 0.5).where(known), "review": known})
