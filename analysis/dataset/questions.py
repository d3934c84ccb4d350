"""The study's own questions and scores, as study.json declares them, and their columns."""

from dataclasses import dataclass, replace
from itertools import chain
from typing import Any

import pandas as pd

from analysis.dataset.study import Study

Declaration = dict[str, Any]

# A change in one of these changes what an answer means.
MEANING = ("kind", "text", "when", "options", "reversed", "answer", "attempts")


@dataclass(frozen=True)
class Asked:
    """A question or a score, as the last design that has it declares it."""

    name: str
    kind: str  # choice, scale, number, text or score
    items: tuple[Declaration, ...]  # the question itself, or those that add up to the score
    designs: frozenset[str]  # those in which it means the same

    @property
    def is_numeric(self) -> bool:
        return self.kind in ("scale", "number", "score")

    @property
    def follows_quiz(self) -> bool:
        return any(item.get("when", "after") == "after" for item in self.items)

    @property
    def options(self) -> list[str]:
        return [] if self.kind == "score" else self.items[0].get("options", [])

    @property
    def has_answer(self) -> bool:
        return self.kind != "score" and "answer" in self.items[0]

    @property
    def is_check(self) -> bool:
        """Whether a wrong answer gets another attempt."""
        return self.has_answer and self.items[0].get("attempts", 1) > 1

    @property
    def columns(self) -> list[str]:
        derived = ["correct"] * self.has_answer + ["attempts", "passed"] * self.is_check
        return [self.name, *(f"{self.name}_{suffix}" for suffix in derived)]

    def values(self, people: pd.DataFrame, column: str = "") -> pd.Series:
        """One of its columns, missing where it was skipped, asked otherwise, or left out of the data."""
        column = column or self.name
        given = people.reindex(columns=[column])[column].where(people["design"].isin(self.designs))
        if self.is_numeric or column != self.name:
            return pd.to_numeric(given, errors="coerce").astype("float")
        return given.astype("str").replace("", None)


def declared(study: Study | None) -> dict[str, Asked]:
    """By name."""
    found = {}
    for name, versions in _versions(study).items():
        last = versions[-1]
        alike = frozenset().union(*(each.designs for each in versions if _meaning(each) == _meaning(last)))
        found[name] = replace(last, designs=alike)
    return found


def asked_in(study: Study | None, name: str) -> set[str]:
    """The designs that have it in any form."""
    return {design for each in _versions(study).get(name, []) for design in each.designs}


def every_option(study: Study | None, name: str) -> list[str]:
    """In any design."""
    return list(dict.fromkeys(option for each in _versions(study).get(name, []) for option in each.options))


def privacy(study: Study | None, codebook: dict[str, bool] | None = None) -> dict[str, bool]:
    """Whether each column is private, in any design or by the `codebook`, or would give away one that is."""
    versions = _versions(study)
    items = [item for own in versions.values() for each in own for item in each.items]
    secret = {item["name"] for item in items if item.get("private", item["kind"] == "text")}
    marked = {column for column, private in (codebook or {}).items() if private}
    # Questions come before scores, which need no more than one private item.
    for each in sorted(chain(*versions.values()), key=lambda each: each.kind == "score"):
        names = {item["name"] for item in each.items}
        if marked.intersection(each.columns) and not names & secret:
            secret |= names
    return {
        column: any(item["name"] in secret for each in own for item in each.items)
        for own in versions.values()
        for version in own
        for column in version.columns
    }


def numeric_columns(study: Study | None) -> set[str]:
    """Those that hold numbers in every design."""
    every = [each for own in _versions(study).values() for each in own]
    worded = {each.name for each in every if not each.is_numeric}
    return {column for each in every for column in each.columns} - worded


def _versions(study: Study | None) -> dict[str, list[Asked]]:
    versions: dict[str, list[Asked]] = {}
    for design in (study or {}).get("designs", []):
        questions = design.get("questions", [])
        parts = {each["name"]: (each["kind"], [each]) for each in questions}
        for each in questions:
            if each.get("score"):
                parts.setdefault(each["score"], ("score", []))[1].append(each)
        for name, (kind, items) in parts.items():
            versions.setdefault(name, []).append(Asked(name, kind, tuple(items), frozenset([design["id"]])))
    return versions


def _meaning(asked: Asked) -> list[list[object]]:
    return [[item.get(key) for key in MEANING] for item in asked.items]
