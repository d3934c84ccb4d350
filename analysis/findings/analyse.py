"""The whole analysis of one dataset."""

from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any

import pandas as pd

from analysis.dataset.dataset import Dataset
from analysis.dataset.load import checksum
from analysis.dataset.study import require_known_consent
from analysis.findings.agents import Match, match_agents
from analysis.findings.battery import Tested
from analysis.findings.caveat import Caveat
from analysis.findings.caveats import find_caveats
from analysis.findings.intent.accounts import Accounts, compare_accounts
from analysis.findings.items import item_difficulty
from analysis.findings.mixed import mixed_model, mixed_tests
from analysis.findings.moderators import moderator_tests
from analysis.findings.plan.deviations import Deviation, deviations
from analysis.findings.plan.exclusions import apply_exclusions
from analysis.findings.plan.fit import in_planned_order, plan_for, with_fitting_plan
from analysis.findings.plan.hypotheses import Judged, judge_hypotheses
from analysis.findings.plan.sensitivity import Sensitivity, without_exclusions
from analysis.findings.questions import Answer, isolable, reactive, unprompted
from analysis.findings.replication import Replication, replicate
from analysis.findings.robustness import design_changes
from analysis.findings.verdicts import Rejudged, caveats_on_verdicts, rejudged
from analysis.stats.mixed import MixedModel
from analysis.stats.result import NotComputable, Result, Tests, as_json, in_block
from analysis.stats.verdicts import Judgement
from analysis.strategies.coding import code_strategies
from stimuli.plan.file import Plan
from stimuli.plan.ids import TestId

BY_BLOCK = ("regret", "accuracy", "chose_weak", "timeouts", "gain", "rt")


@dataclass(frozen=True)
class Findings(Tested):
    """The analysed sample with its tests, and what they show. Each part is computed when first used."""

    plan: Plan | None = None

    @cached_property
    def mixed_model(self) -> MixedModel | NotComputable:
        return mixed_model(self)

    @cached_property
    def block_models(self) -> dict[str, MixedModel | NotComputable]:
        return {name: mixed_model(part) for name, part in self.blocks.items()}

    @cached_property
    def tests(self) -> Tests:
        tests = super().tests | mixed_tests(self.mixed_model, self)
        for name, model in self.block_models.items():
            tests |= in_block(mixed_tests(model, self.blocks[name]), name)
        tests |= {each.id: each.test for each in self.accounts.values()}
        tests |= moderator_tests(self, self.plan.moderators if self.plan else [])
        # A plan may name a test that this design does not get unasked, and the caveats must reach it too.
        planned = ((each.id, each.judgement.test) for each in self.hypotheses.values())
        return tests | {id: test for id, test in planned if id not in tests and isinstance(test, Result)}

    @cached_property
    def accounts(self) -> dict[str, Accounts]:
        return compare_accounts(self.intent)

    @cached_property
    def agents(self) -> list[Match]:
        return match_agents(self)

    @cached_property
    def hypotheses(self) -> dict[str, Judged]:
        return judge_hypotheses(self, self.plan)

    @cached_property
    def replication(self) -> dict[TestId, Replication]:
        return replicate(self)

    @cached_property
    def without_exclusions(self) -> Sensitivity:
        return without_exclusions(self, self.plan)

    @cached_property
    def deviations(self) -> list[Deviation]:
        return deviations(self, self.plan) if self.plan else []

    @cached_property
    def rejudged(self) -> list[Rejudged]:
        return rejudged(self.hypotheses, self.replication, self.without_exclusions)

    @cached_property
    def caveats(self) -> list[Caveat]:
        return [*caveats_on_verdicts(self.hypotheses, self.rejudged, self.deviations), *find_caveats(self)]

    @cached_property
    def undercut(self) -> set[TestId]:
        """The tests on which no answer may rest."""
        return {id for caveat in self.caveats if caveat.decisive for id in caveat.tests}

    def in_doubt(self, id: TestId, judgement: Judgement) -> bool:
        """A verdict has its own level and family, so not every caveat on its test bears on it."""
        kinds = {each.kind for each in self.caveats if each.decisive and id in each.tests}
        kinds -= {"welch", "timeouts"}  # these are asked about the verdict itself
        if judgement.verdict != "absent" and design_changes(self).get(id) == "appears":
            kinds -= {"designs"}  # an effect that grows clearer is no doubt
        return judgement.verdict != "undecided" and bool(
            judgement.welch_disagrees or judgement.recounted or kinds
        )

    @cached_property
    def questions(self) -> dict[str, Answer]:
        """The dissertation's, which presuppose its design."""
        if not self.dataset.as_published:
            return {}
        return {
            "isolable": isolable(self, self.undercut, self.replication),
            "reactive": reactive(self, self.undercut),
            "unprompted": unprompted(self, self.caveats),
        }

    @cached_property
    def items(self) -> pd.DataFrame:
        return item_difficulty(self.choices)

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
        further = ["chose_weak", "timeouts", "gain"] * self.dataset.as_published
        table = self.people.drop(columns=[*given, *further], errors="ignore")
        for name, part in self.blocks.items():
            measures = [*BY_BLOCK, *["change"] * (name in self.dataset.later_blocks)]
            table = table.join(part.people[measures].add_suffix(f"@{name}"))
        return table.join(self.intent.people.drop(columns="condition")) if self.intent else table

    def as_json(self) -> dict[str, Any]:
        dataset = self.dataset
        return {
            "n": {"analysed": len(self.people), "excluded": len(dataset.participants) - len(self.people)},
            "randomised": len(dataset.randomised),
            "simulated": dataset.simulated,
            "conditions": self.conditions,
            "designs": [design["id"] for design in dataset.designs],
            **({"other_tasks": dataset.other_tasks} if dataset.other_tasks else {}),
            "tests": {id: as_json(outcome) for id, outcome in self.tests.items()},
            **({"intent": self.intent.as_json()} if self.intent else {}),
            **(
                {"accounts": {key: it.as_json() for key, it in self.accounts.items()}}
                if self.accounts
                else {}
            ),
            "agents": [match.as_json() for match in self.agents],
            "hypotheses": {name: judged.as_json() for name, judged in self.hypotheses.items()},
            "replication": {id: effect.as_json() for id, effect in self.replication.items()},
            "without_exclusions": self.without_exclusions.as_json(),
            "deviations": [deviation.as_json() for deviation in self.deviations],
            "mixed_model": _model_as_json(self.mixed_model),
            **({"blocks": {name: self._block_as_json(name) for name in self.blocks}} if self.blocks else {}),
            "questions": {name: answer.as_json() for name, answer in self.questions.items()},
            "caveats": [caveat.as_json() for caveat in self.caveats],
            "inputs": dataset.checksums,
        }

    def _block_as_json(self, name: str) -> dict[str, Any]:
        means = self.blocks[name].compared.groupby("condition")[list(BY_BLOCK)].mean()
        return {
            "means": {condition: row.dropna().to_dict() for condition, row in means.iterrows()},
            "mixed_model": _model_as_json(self.block_models[name]),
        }


def _model_as_json(model: MixedModel | NotComputable) -> dict[str, Any]:
    return model.as_json() if isinstance(model, MixedModel) else {"not_computable": str(model)}


def analyse(dataset: Dataset, codes: Path | str | None = None, plan: Path | str | None = None) -> Findings:
    """`codes` is a coding sheet that people have filled in. `plan` replaces the folder's plan.toml."""
    require_known_consent(dataset.study)
    dataset = in_planned_order(dataset, plan)
    dataset = dataset if plan else with_fitting_plan(dataset)
    obeyed = plan_for(dataset, plan)
    # A sheet lists the people of every design.
    coding = code_strategies(pd.concat([dataset.participants, dataset.other_designs]), codes, dataset.study)
    given = {Path(file).name: checksum(Path(file)) for file in (codes, plan) if file}
    dataset = replace(apply_exclusions(dataset, obeyed), checksums=dataset.checksums | given)
    table = coding.table.iloc[: len(dataset.participants)]
    if not all(block.reward for block in dataset.every_block):
        # The coder learnt from the published rule, and no study.json told it of this one.
        table = table.assign(review=table["review"] | (table["source"] == "program"))
    return Findings(dataset, table, obeyed)
