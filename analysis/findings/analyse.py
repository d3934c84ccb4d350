"""The whole analysis of one dataset."""

from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any

import pandas as pd

from analysis.dataset.load import Dataset, checksum
from analysis.findings.battery import run_tests
from analysis.findings.measures import Sample, item_difficulty
from analysis.stats.result import Outcome, TestId, Tests, as_json
from analysis.strategies.coding import code_strategies


@dataclass(frozen=True)
class Findings(Sample):
    """The analysed sample with its tests."""

    @cached_property
    def tests(self) -> Tests:
        return run_tests(self)

    def test(self, family: str, *groups: str) -> Outcome:
        return self.tests[TestId(family, *groups)]

    def family(self, name: str) -> Tests:
        """The tests on conditions whose ids share this name."""
        return {id: test for id, test in self.tests.items() if (id.family, id.by) == (name, "condition")}

    @cached_property
    def items(self) -> pd.DataFrame:
        return item_difficulty(self.trials)

    @property
    def table(self) -> pd.DataFrame:
        """Every test, one row per id."""
        rows = [as_json(outcome) for outcome in self.tests.values()]
        return pd.json_normalize(rows, sep="_").set_axis(pd.Index(self.tests, name="id"))

    @property
    def measures(self) -> pd.DataFrame:
        """What the analysis found for each participant, without their demographics and their text."""
        given = self.dataset.participants.columns.drop(["condition", "strategy"])
        table = self.people.drop(columns=given, errors="ignore")
        return table.join(self.intent.people.drop(columns="condition")) if self.intent else table

    def as_json(self) -> dict[str, Any]:
        dataset = self.dataset
        return {
            "n": {"analysed": len(self.people), "excluded": len(dataset.participants) - len(self.people)},
            "randomised": len(dataset.randomised),
            "simulated": dataset.simulated,
            "conditions": self.conditions,
            "designs": [design["id"] for design in dataset.designs],
            "tests": {id: as_json(outcome) for id, outcome in self.tests.items()},
            **({"intent": self.intent.as_json()} if self.intent else {}),
            "inputs": dataset.checksums,
        }


def analyse(dataset: Dataset, codes: Path | str | None = None) -> Findings:
    """Code the strategies and run the tests. `codes` is a coding sheet that people have filled in."""
    sheet = Path(codes) if codes else None
    # A sheet lists the people of every design.
    coding = code_strategies(pd.concat([dataset.participants, dataset.other_designs]), sheet)
    if sheet:
        dataset = replace(dataset, checksums=dataset.checksums | {sheet.name: checksum(sheet)})
    return Findings(dataset, coding.table.iloc[: len(dataset.participants)])
