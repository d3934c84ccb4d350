"""What a plan says about the study's own questions: whom it leaves out, and whether its names exist."""

from collections.abc import Collection
from dataclasses import dataclass

import pandas as pd

from analysis.dataset.dataset import Dataset
from analysis.dataset.questions import Asked, declared, every_option, privacy
from stimuli.plan.file import Answer, Plan
from stimuli.support.consent import NO_CONSENT, folded, is_about_consent
from stimuli.support.toml import Location

# The exclusion that names no question.
PRIVATE = "private_answer"

# A limit, or the answers that exclude.
Value = float | list[Answer] | None


@dataclass(frozen=True)
class Rule:
    """One entry under [exclude], on a column of `asked`."""

    key: str  # failed, answers, below or above
    asked: Asked
    column: str
    value: Value
    private: bool

    @property
    def label(self) -> str:
        """The exclusion of those whom it catches, which is published, and so names nothing private."""
        if is_about_consent(self.asked.name):
            return NO_CONSENT
        if self.private:
            return PRIVATE
        return f"{'failed' if self.key == 'failed' else 'answer'}:{self.asked.name}"

    def catches(self, people: pd.DataFrame) -> pd.Series:
        """Nobody is caught on a missing value. An archive may hold the exclusion without its ground."""
        given = people.reindex(columns=[self.column])[self.column]
        numbers = pd.to_numeric(given, errors="coerce")
        if self.key == "failed":
            # A design that gave one attempt has no column for the last.
            first = people.reindex(columns=[f"{self.asked.name}_correct"]).iloc[:, 0]
            caught = numbers.fillna(first) == 0
        elif not isinstance(self.value, list):
            caught = numbers < self.value if self.key == "below" else numbers > self.value
        elif self.asked.is_numeric:
            caught = numbers.isin(self.value)
        else:
            caught = given.map(folded, na_action="ignore").isin(list(map(folded, self.value)))
        return caught | (people["exclusion"] == self.label)


def answer_rules(plan: Plan | None, dataset: Dataset) -> list[Rule]:
    """For a plan that `plan_for` gave."""
    if not plan:
        return []
    owners, secret = _owners(dataset), privacy(dataset.study, dataset.private)

    def rule(key: str, name: str, value: Value) -> Rule:
        asked = owners[name]
        column = asked.columns[-1] if key == "failed" else name
        private = secret[column] or column not in dataset.participants
        return Rule(key, asked, column, value, private)

    return [rule(*entry) for entry in _entries(plan, dataset)]


def unfit_names(plan: Plan, dataset: Dataset) -> dict[Location, str]:
    owners, questions = _owners(dataset), declared(dataset.study)
    numeric = [name for name, asked in owners.items() if asked.is_numeric or name != asked.name]
    choices = {
        "failed": ("question with a right answer", [name for name in questions if owners[name].has_answer]),
        "answers": ("question or score", list(questions)),
        **dict.fromkeys(("below", "above"), ("score, scale or number", numeric)),
    }
    problems: dict[Location, str] = {}
    for key, name, value in _entries(plan, dataset):
        problem = _unknown(name, *choices[key])
        if not problem and isinstance(value, list):
            problem = _impossible(owners[name], value, every_option(dataset.study, name))
        if problem := problem or _withheld(owners[name].columns[-1] if key == "failed" else name, dataset):
            problems["exclude", key, *[name] * (key != "failed")] = problem
    for name in plan.moderators:
        if problem := _unknown(name, "score, scale or number", [n for n in numeric if n in questions]):
            problems["moderators",] = problem
    return problems


def _entries(plan: Plan, dataset: Dataset) -> list[tuple[str, str, Value]]:
    """A rule on consent may name the question as others had it: beside a known one, or in a rehearsal."""
    known = _owners(dataset).keys()
    tables = plan.exclude.model_dump(include={"answers", "below", "above"})
    entries = [
        *(("failed", name, None) for name in plan.exclude.failed),
        *((key, name, value) for key, table in tables.items() for name, value in table.items()),
    ]
    on_consent = {name for _, name, _ in entries if is_about_consent(name)}
    is_gone = dataset.simulated and not any(map(is_about_consent, known))
    elsewhere = on_consent - known if on_consent & known or is_gone else set()
    return [entry for entry in entries if entry[1] not in elsewhere]


def _owners(dataset: Dataset) -> dict[str, Asked]:
    return {column: asked for asked in declared(dataset.study).values() for column in asked.columns}


def _unknown(name: str, kind: str, choices: Collection[str]) -> str:
    cure = f"choose from {', '.join(choices)}" if choices else "it has none, so remove the name"
    return "" if name in choices else f"this study has no {kind} called {name!r}; {cure}"


def _impossible(asked: Asked, values: list[Answer], options: list[str]) -> str:
    """A mistyped answer would catch nobody, and say nothing."""
    if asked.kind == "choice" and is_about_consent(asked.name):  # it may also name those that others had
        values = [value for value in values if folded(value) in map(folded, options)] or values
    for value in values:
        if asked.is_numeric and isinstance(value, str):
            return f"{asked.name} holds numbers, so write a number without quotes in place of {value!r}"
        if asked.kind == "scale" and value not in range(1, len(asked.options) + 1):
            return f"{asked.name} has the points 1 to {len(asked.options)}, and not {folded(value)}"
        if asked.kind == "choice" and folded(value) not in map(folded, options):
            return f"{asked.name} has no option {value!r}; choose from {', '.join(map(repr, options))}"
    return ""


def _withheld(column: str, dataset: Dataset) -> str:
    is_archive = "restorable" in dataset.participants
    if column in dataset.participants or is_archive:
        return ""
    return (
        f"these data lack the column {column}, as a public export does if it is private; analyse the full "
        "export, and share it with `analysis deposit`"
    )
