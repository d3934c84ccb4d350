"""Refits the coder after a change to its examples, lexicon or features.

python -m analysis.strategies.training
"""

import hashlib
import json
from collections import Counter
from collections.abc import Callable, Sequence
from itertools import chain

import numpy as np
import pandas as pd

from analysis.dataset.codes import STRATEGIES
from analysis.strategies.coder.clauses import LEXICON, LEXICON_WORDS, read_clauses
from analysis.strategies.coder.features import MEANINGS, clause_features, text_features
from analysis.strategies.coder.model import COLUMNS, Matrices, Model, Reading
from analysis.strategies.coder.spelling import Speller, english, split_words
from analysis.strategies.coder.suggestions import Coder, load_examples
from analysis.strategies.coder.weights import save_weights
from analysis.strategies.coder.word_vectors import word_vectors

_RIDGE = 0.07
_DROPOUT = 0.6
_RATE, _STEPS = 0.15, 200
_NEGLIGIBLE = 0.11  # smaller weights would only lengthen the file
_MODESTY = 0.8  # a light penalty finds the best codes, but leaves the model too sure of them
_MEANING_SCALE = 2
_RARE = 3  # uses of a phrase in the examples
_COMMON_WORDS = 20_000


def train(examples: pd.DataFrame, vectors: pd.DataFrame) -> Coder:
    """The lexicon was written with the examples in view, so it covers them better than it will new texts.

    To teach the model that, it also sees each example as if the lexicon lacked its rare phrases.
    """
    speller = Speller(examples["strategy_text"], LEXICON_WORDS)
    texts = [speller.words(text) for text in examples["strategy_text"]]
    readings, codes = [read_clauses(words) for words in texts], examples["strategy"].tolist()
    uses = Counter(phrase for reading in readings for clause in reading for phrase in clause.phrases)
    rare = {phrase for phrase, count in uses.items() if count <= _RARE}
    for index, words in enumerate(texts):
        if (handicapped := read_clauses(words, rare)) != readings[index]:
            readings.append(handicapped)
            codes.append(codes[index])
    return Coder(examples, _fit(readings, codes, vectors))


def digest(examples: pd.DataFrame) -> str:
    """Of what a fit rests on: the lexicon, and each example with its code and its features."""
    speller = Speller(examples["strategy_text"], LEXICON_WORDS)
    found = hashlib.sha256(json.dumps(LEXICON).encode())
    for text, code in zip(examples["strategy_text"], examples["strategy"], strict=True):
        reading = read_clauses(speller.words(text))
        rows = [text_features(reading), *clause_features(reading)]
        # In whole thousandths, since platforms differ in a power's last digit.
        rounded = [{name: round(1000 * value) for name, value in row.items()} for row in rows]
        found.update(json.dumps([text, code, rounded]).encode())
    return found.hexdigest()


def vectors_for(examples: pd.DataFrame) -> pd.DataFrame:
    """Vectors of the examples' words and of common English ones."""
    common = [word for word, _ in Counter(english().word_frequency.dictionary).most_common(_COMMON_WORDS)]
    words = chain.from_iterable(map(split_words, [*common, *examples["strategy_text"]]))
    return word_vectors(filter(str.isalpha, words))


def _fit(readings: Sequence[Reading], codes: Sequence[str], vectors: pd.DataFrame) -> Model:
    """Penalised maximum likelihood, on the features that occur more than once.

    Each step sees a different part of the features (dropout), so that no code hangs on one keyword.
    A word's MEANINGS weights are a linear function of its vector, so words outside the examples get some too.
    """
    counts = Counter(name for each in readings for name in chain(text_features(each), *clause_features(each)))
    free = sorted(name for name, count in counts.items() if count > 1 and not name.startswith(MEANINGS))
    tied = [f"{kind}: {word}" for kind in MEANINGS for word in vectors.index]
    matrices = Matrices.of(readings, {name: column for column, name in enumerate(free + tied)})
    truth = np.array(codes)[:, None] == np.array(STRATEGIES)
    basis = _MEANING_SCALE * vectors.to_numpy()
    draw = np.random.default_rng(0)

    def through(matrix: np.ndarray, rows: np.ndarray) -> np.ndarray:
        blocks = np.vsplit(rows[len(free) :], len(MEANINGS))
        return np.vstack([rows[: len(free)], *(matrix @ block for block in blocks)])

    def gradient(point: np.ndarray) -> np.ndarray:
        by_feature = matrices.thinned(_DROPOUT, draw).gradient(through(basis, point), truth)
        return through(basis.T, by_feature) + _RIDGE * point

    best = _descend(gradient, np.zeros((len(free) + len(MEANINGS) * basis.shape[1], len(COLUMNS))))
    weights = pd.DataFrame(through(basis, best), pd.Index(free + tied, name="feature"), COLUMNS)
    weights[list(STRATEGIES)] *= _MODESTY
    return Model(weights[weights.abs().max(axis=1) >= _NEGLIGIBLE].round(2))


def _descend(gradient: Callable[[np.ndarray], np.ndarray], point: np.ndarray) -> np.ndarray:
    """Adam with a falling rate, since SciPy's optimisers need a gradient that is free of noise."""
    mean, square = np.zeros_like(point), np.zeros_like(point)
    for step, rate in enumerate(np.linspace(_RATE, 0, _STEPS, endpoint=False), 1):
        slope = gradient(point)
        mean = 0.8 * mean + 0.2 * slope
        square = 0.95 * square + 0.05 * slope**2
        # The added 1 keeps the steps of rare features small.
        point = point - rate * mean / (np.sqrt(square / (1 - 0.95**step)) + 1)
    return point


if __name__ == "__main__":
    examples = load_examples()
    save_weights(train(examples, vectors_for(examples)).model.weights, digest(examples))
