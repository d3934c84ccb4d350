"""What the marks in a figure stand for, given the sizes of its groups."""

import pandas as pd

from analysis.dataset.dataset import Dataset
from analysis.report.figures.style import FEW


def dots(sizes: pd.Series) -> str:
    return _means("Each dot is a participant, beside the mean", sizes)


def curves(sizes: pd.Series) -> str:
    return _means("Each dot is a participant’s total, and the marked lines are means", sizes, "thin lines")


def points(sizes: pd.Series) -> str:
    return _means("The joined points are means over participants", sizes, "dots")


def boundaries(dataset: Dataset) -> str:
    return "A dashed vertical line marks the start of a new block." * bool(dataset.boundaries)


def original(dataset: Dataset, figure: str) -> str:
    return f"Compare Figure {figure} of the dissertation." * dataset.as_published


def _means(opening: str, sizes: pd.Series, instead: str = "") -> str:
    few = sizes[sizes > 0] < FEW
    if few.all():
        return f"{opening}.{instead and f' The {instead} are single participants.'}"
    exception = f" A group of fewer than {FEW} has none{instead and f', and its members are {instead}'}."
    return f"{opening}, with 95% confidence intervals.{exception if few.any() else ''}"
