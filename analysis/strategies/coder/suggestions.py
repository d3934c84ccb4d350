"""Suggests a code for each strategy text. Nothing here touches the network."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
import pandas as pd

from analysis.dataset.codes import STRATEGIES
from analysis.strategies.coder.clauses import LEXICON_WORDS, read_clauses
from analysis.strategies.coder.model import Model
from analysis.strategies.coder.spelling import Speller
from analysis.strategies.coder.weights import load_weights

EXAMPLES = Path(__file__).with_name("examples.csv")
REVIEW_BELOW = 0.88
_BATCH = 200  # texts whose features are in memory at once


@dataclass(frozen=True)
class Coder:
    speller: Speller
    model: Model

    def probabilities(self, texts: Sequence[str]) -> np.ndarray:
        return self.model.probabilities([read_clauses(self.speller.words(text)) for text in texts])


def suggest(texts: Sequence[str], coder: Coder | None = None) -> pd.DataFrame:
    """One row per text: `suggested`, `confidence` and `review`. An empty text has no suggestion."""
    distinct = [text for text in dict.fromkeys(texts) if text.strip()]
    chances = np.empty((len(distinct), len(STRATEGIES)))
    for start in range(0, len(distinct), _BATCH):
        batch = slice(start, start + _BATCH)
        chances[batch] = (coder or _shipped()).probabilities(distinct[batch])
    codes = pd.array(np.take(STRATEGIES, chances.argmax(axis=1)), dtype="str")
    confidence = chances.max(axis=1).round(3).clip(max=0.999)
    table = pd.DataFrame({"suggested": codes, "confidence": confidence}, index=distinct)
    table = table.reindex(list(texts)).reset_index(drop=True)
    return table.assign(review=table["confidence"] < REVIEW_BELOW)


def suggest_for(texts: pd.Series) -> pd.DataFrame:
    """Each participant's text beside the program's suggestion."""
    texts = texts.fillna("")
    return suggest(texts.tolist()).set_axis(texts.index).assign(strategy_text=texts)


def load_examples() -> pd.DataFrame:
    """The model-labelled texts that the coder learns from, in batches of one style each."""
    return pd.read_csv(EXAMPLES, dtype=str, keep_default_na=False)


@cache
def _shipped() -> Coder:
    weights, _ = load_weights()
    return Coder(Speller(load_examples()["strategy_text"], LEXICON_WORDS), Model(weights))
