"""The whole analysis of one dataset."""

from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any

import pandas as pd

from analysis.dataset.load import Dataset, checksum
from analysis.findings.battery import Tested
from analysis.findings.caveats import Caveat, find_caveats
from analysis.findings.measures import item_difficulty
from analysis.findings.questions import Answer, answer_questions
from analysis.stats.result import as_json
from analysis.strategies.coding import code_strategies


@dataclass(frozen=True)
class Findings(Tested):
    """The analysed sample with its tests, and what they show."""

    @cached_property
    def caveats(self) -> list[Caveat]:
        return find_caveats(self)

    @cached_property
    def questions(self) -> dict[str, Answer]:
        return answer_questions(self, self.caveats)

    @cached_property
    def items(self) -> pd.DataFrame:
        return item_difficulty(self.trials)

    @property
    def table(self) -> pd.DataFrame:
        """Every test, one row per id."""
        rows = [as_json(outcome) for outcome in self.tests.values()]
        for row in rows:
            row.pop("basis", None)  # it would make a column of each group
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
            "questions": {name: answer.as_json() for name, answer in self.questions.items()},
            "caveats": [caveat.as_json() for caveat in self.caveats],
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
