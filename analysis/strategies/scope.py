"""Keeps the coder to what it learnt from: English accounts of a quiz in which the weak word wins."""

from collections.abc import Callable

import pandas as pd

from analysis.dataset.blocks import described_blocks
from analysis.dataset.study import Design, Study, language
from analysis.strategies.coder.suggestions import suggest


def suggest_in_scope(texts: pd.Series, designs: pd.Series, study: Study | None) -> pd.DataFrame:
    """Another language gets no suggestion, and under another rule every suggestion is to be reviewed."""
    texts = texts.fillna("")
    foreign, other_rule = (took(kind, designs, study) for kind in (is_foreign, has_other_rule))
    found = suggest(texts.mask(foreign, "").tolist()).set_axis(texts.index)
    unsure = (foreign | other_rule) & (texts.str.strip() != "")
    return found.assign(strategy_text=texts, review=found["review"] | unsure)


def is_foreign(design: Design) -> bool:
    return language(design) != "en"


def has_other_rule(design: Design) -> bool:
    conditions = design.get("conditions", [])
    blocks = (block for each in conditions for block in described_blocks(design, each["name"]))
    return not all(block.reward and block.reward.favours_weak for block in blocks)


def took(kind: Callable[[Design], bool], designs: pd.Series, study: Study | None) -> pd.Series:
    """Whether each participant's design is of this kind. One who names none may have taken any."""
    described = {design["id"]: kind(design) for design in (study or {}).get("designs", [])}
    unnamed = any(described.values())
    return designs.map(lambda id: described.get(id, unnamed)).astype("bool")
