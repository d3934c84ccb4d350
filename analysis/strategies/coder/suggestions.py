"""Suggests a code for each strategy text. Nothing here touches the network."""

from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path

import pandas as pd

from analysis.dataset.codes import STRATEGIES
from analysis.strategies.coder.clauses import LEXICON_WORDS, read_clauses
from analysis.strategies.coder.doubt import Doubt
from analysis.strategies.coder.model import Model
from analysis.strategies.coder.spelling import Speller, split_words
from analysis.strategies.coder.weights import load_weights

EXAMPLES = Path(__file__).with_name("examples.csv")
REVIEW_BELOW = 0.88
_BATCH = 200  # texts whose features are in memory at once


class Coder:
    def __init__(self, examples: pd.DataFrame, model: Model) -> None:
        """`model` was fitted to `examples`."""
        self.model = model
        self._speller = Speller(examples["strategy_text"], LEXICON_WORDS)
        words = map(split_words, examples["strategy_text"])
        self._doubt = Doubt(zip(words, examples["strategy"], strict=True))

    def judge(self, texts: Sequence[str]) -> Iterator[tuple[str, float]]:
        """Each text's likeliest code, and the confidence in it."""
        readings = [read_clauses(self._speller.words(text)) for text in texts]
        for reading, chances in zip(readings, self.model.probabilities(readings), strict=True):
            code = STRATEGIES[chances.argmax()]
            yield code, chances.max() * self._doubt.trust(reading, code)


def suggest(texts: Sequence[str], coder: Coder | None = None) -> pd.DataFrame:
    """One row per text: `suggested`, `confidence` and `review`. An empty text has no suggestion."""
    distinct = [text for text in dict.fromkeys(texts) if text.strip()]
    batches = (distinct[start : start + _BATCH] for start in range(0, len(distinct), _BATCH))
    rows = [row for batch in batches for row in (coder or _shipped()).judge(batch)]
    table = pd.DataFrame(rows, distinct, ["suggested", "confidence"])
    table = table.astype({"suggested": "str", "confidence": "float"}).reindex(list(texts))
    confidence = table["confidence"].round(3).clip(upper=0.999)
    return table.assign(confidence=confidence, review=confidence < REVIEW_BELOW).reset_index(drop=True)


def load_examples() -> pd.DataFrame:
    """The model-labelled texts that the coder learns from, in batches of one style each."""
    return pd.read_csv(EXAMPLES, dtype=str, keep_default_na=False)


@cache
def _shipped() -> Coder:
    weights, _ = load_weights()
    return Coder(load_examples(), Model(weights))
