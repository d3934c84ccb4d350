"""Refits the coder after a change to its examples, lexicon or features.

python -m analysis.strategies.training
"""

from collections import Counter
from collections.abc import Sequence
from itertools import chain

import numpy as np
import pandas as pd
from scipy.optimize import minimize

from analysis.strategies.clauses import LEXICON_WORDS, read_clauses
from analysis.strategies.coder import WEIGHTS, Coder, load_examples
from analysis.strategies.codes import STRATEGIES
from analysis.strategies.features import MEANING, clause_features, text_features
from analysis.strategies.model import COLUMNS, Design, Model, Reading
from analysis.strategies.spelling import Speller, english, split_words
from analysis.strategies.word_vectors import word_vectors

_RIDGE = 0.2
_MEANING_SCALE = 1.5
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
    return Coder(speller, _fit(readings, codes, vectors))


def vectors_for(examples: pd.DataFrame) -> pd.DataFrame:
    """Vectors of the examples' words and of common English ones."""
    common = [word for word, _ in Counter(english().word_frequency.dictionary).most_common(_COMMON_WORDS)]
    words = chain.from_iterable(map(split_words, [*common, *examples["strategy_text"]]))
    return word_vectors(filter(str.isalpha, words))


def _fit(readings: Sequence[Reading], codes: Sequence[str], vectors: pd.DataFrame) -> Model:
    """Penalised maximum likelihood, on the features that occur more than once.

    A word's MEANING weights are a linear function of its vector, so words outside the examples get some too.
    """
    counts = Counter(name for each in readings for name in chain(text_features(each), *clause_features(each)))
    free = sorted(name for name, count in counts.items() if count > 1 and not name.startswith(MEANING))
    names = pd.Index([*free, *(f"{MEANING}: {word}" for word in vectors.index)], name="feature")
    design = Design.of(readings, {name: column for column, name in enumerate(names)})
    truth = np.array(codes)[:, None] == np.array(STRATEGIES)
    basis = _MEANING_SCALE * vectors.to_numpy()

    def through(matrix: np.ndarray, rows: np.ndarray) -> np.ndarray:
        return np.vstack([rows[: len(free)], matrix @ rows[len(free) :]])

    def loss(flat: np.ndarray) -> tuple[float, np.ndarray]:
        value, gradient = design.loss(through(basis, flat.reshape(-1, len(COLUMNS))), truth)
        return value + _RIDGE * (flat**2).sum() / 2, through(basis.T, gradient).ravel() + _RIDGE * flat

    start = np.zeros((len(free) + basis.shape[1]) * len(COLUMNS))
    best = minimize(loss, start, jac=True, method="L-BFGS-B", tol=1e-7).x
    return Model(pd.DataFrame(through(basis, best.reshape(-1, len(COLUMNS))), names, COLUMNS))


if __name__ == "__main__":
    examples = load_examples()
    weights = train(examples, vectors_for(examples)).model.weights
    # Adding zero turns -0.0 into 0.0.
    (weights.round(2) + 0).to_csv(WEIGHTS, float_format="%g", lineterminator="\n")
