"""A logistic model in which each clause votes for a code, and some clauses are heeded more than others.

A feature has one weight for each code, and one for how much heed its clause deserves. That last weight is
how the model learns that "at first I guessed" counts for less than "then I went with my gut".
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
from scipy.sparse import csr_array
from scipy.special import softmax

from analysis.dataset.codes import STRATEGIES
from analysis.strategies.coder.clauses import Clause
from analysis.strategies.coder.features import Features, clause_features, text_features

COLUMNS = [*STRATEGIES, "heed"]

Reading = Sequence[Clause]


class Model:
    def __init__(self, weights: pd.DataFrame) -> None:
        self.weights = weights
        self._columns = {name: column for column, name in enumerate(weights.index)}

    def probabilities(self, readings: Sequence[Reading]) -> np.ndarray:
        """A row for each text, and a column for each of STRATEGIES."""
        scores, _, _ = Matrices.of(readings, self._columns).scores(self.weights[COLUMNS].to_numpy())
        return softmax(scores, axis=1)


@dataclass(frozen=True)
class Matrices:
    """The features of some texts, as matrices."""

    texts: csr_array  # texts × features
    clauses: csr_array  # clauses × features
    owner: np.ndarray  # each clause's text
    starts: np.ndarray  # each text's first clause

    @classmethod
    def of(cls, readings: Sequence[Reading], columns: dict[str, int]) -> "Matrices":
        sizes = np.array([len(each) for each in readings])
        return cls(
            _matrix([text_features(each) for each in readings], columns),
            _matrix([row for each in readings for row in clause_features(each)], columns),
            np.repeat(np.arange(len(sizes)), sizes),
            sizes.cumsum() - sizes,
        )

    def scores(self, weights: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """Each text's scores; each clause's share of the heed; and its votes, less its text's mean vote."""
        votes, heed = np.hsplit(self.clauses @ weights, [-1])
        share = np.exp(heed)
        share /= np.add.reduceat(share, self.starts)[self.owner]
        mean = np.add.reduceat(share * votes, self.starts)
        return mean + self.texts @ weights[:, :-1], share, votes - mean[self.owner]

    def thinned(self, dropped: float, draw: np.random.Generator) -> "Matrices":
        """A copy without a random share of its entries. The rest grow to make up for them."""
        texts, clauses = self.texts.copy(), self.clauses.copy()
        for matrix in (texts, clauses):
            matrix.data *= (draw.random(matrix.nnz) >= dropped) / (1 - dropped)
        return replace(self, texts=texts, clauses=clauses)

    def gradient(self, weights: np.ndarray, truth: np.ndarray) -> np.ndarray:
        """Of the negative log-likelihood."""
        scores, share, dissent = self.scores(weights)
        error = softmax(scores, axis=1) - truth
        by_vote = share * error[self.owner]
        gradient = self.clauses.T @ np.column_stack([by_vote, (by_vote * dissent).sum(axis=1)])
        gradient[:, :-1] += self.texts.T @ error
        return gradient


def _matrix(rows: list[Features], columns: dict[str, int]) -> csr_array:
    values, indices, ends = [], [], [0]
    for row in rows:
        for name, value in row.items():
            if (column := columns.get(name)) is not None:
                values.append(value)
                indices.append(column)
        ends.append(len(values))
    return csr_array((values, indices, ends), shape=(len(rows), len(columns)))
