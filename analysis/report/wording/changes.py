"""What changed from one design to the next."""

from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from analysis.dataset.blocks import described_blocks
from analysis.dataset.dataset import Dataset
from analysis.dataset.study import Design
from analysis.report.text import capital, counted, label, listing

SETTINGS = {
    "trials": "number of trials",
    "time_limit_s": "time limit in seconds",
    "refill": "refilling of slots",
    "ethics": "ethics details",
    "triplets": "word list",
    "consent_version": "consent text",
    "pay.base": "base pay",
    "pay.bonus": "bonus",
    "pay.currency": "currency",
    "pay.minutes": "stated duration",
}
BY_CONDITION = {
    "hint": "hint",
    "measure_intent": "asking for intent",
    "reward": "rewards",
    "feedback": "feedback",
    "deadline": "kind of deadline",
    "text": "text before a block",
}


def covered(dataset: Dataset) -> str:
    """Whom the report is limited to, or whom it leaves out. Empty if it covers everyone."""
    if dataset.asked_for:
        return f"Only those who took {_designs([each['id'] for each in dataset.designs])} are reported here."
    return other_tasks(dataset)


def other_tasks(dataset: Dataset) -> str:
    if dataset.asked_for or not dataset.other_tasks or dataset.other_designs is None:
        return ""
    people = dataset.other_designs
    count = (people["design"].isin(dataset.other_tasks) & (people["exclusion"] != "preview")).sum()
    return (
        f"The results leave out {counted(count, 'participant')} who took another task in this study "
        f"({_designs(dataset.other_tasks)}), with other blocks, rewards, feedback or hard deadlines."
    )


def later_plan(dataset: Dataset) -> str:
    if not dataset.plan_is_earlier:
        return ""
    instead = "an earlier version of it" if dataset.plan_text else "no plan, as the study had none"
    return (
        "The study has moved on to a design that nobody has taken yet, and its present plan is not for "
        f"these data. The analysis follows {instead}."
    )


def resaved(dataset: Dataset) -> str:
    if not (names := dataset.resaved):
        return ""
    return (
        f"Since the export, {listing(names)} {'have' if len(names) > 1 else 'has'} been saved again or "
        "edited, and the study’s record does not cover such edits."
    )


def how_to_analyse(dataset: Dataset) -> str:
    each = " (and likewise for each design)" * (len(dataset.other_tasks) > 1)
    return (
        f"To analyse them, run “analysis report” with “--design {dataset.other_tasks[0]}”{each}, or choose "
        "the design on the dashboard."
    )


def _designs(ids: Sequence[str]) -> str:
    return f"design{'s' * (len(ids) > 1)} {listing(ids)}"


def changed_settings(designs: Sequence[Design]) -> list[str]:
    return list(dict.fromkeys(name for pair in pairwise(designs) for name, _, _ in _changes(*pair)))


def describe_changes(before: Design, after: Design) -> str:
    return capital("; ".join(_describe(*change) for change in _changes(before, after))) or "Not recorded"


def _changes(before: Design, after: Design) -> Iterator[tuple[str, object, object]]:
    if len(before) == 1 or len(after) == 1:  # study.json does not describe one of them
        return
    old, new = _settings(before), _settings(after)
    for name in dict.fromkeys([*old, *new]):
        # A condition that came or went is told once, and not for each of its settings.
        if old.get(name) != new.get(name) and not (
            name.endswith(" condition") and (name in old) != (name in new)
        ):
            yield name, old.get(name), new.get(name)


def _settings(design: Design) -> dict[str, object]:
    """Every setting under a readable name, including any that a later version adds."""
    flat = {key: value for key, value in design.items() if key not in ("id", "pay", "texts", "conditions")}
    flat |= {f"pay.{key}": value for key, value in design.get("pay", {}).items()}
    flat |= {f"{key} text": [value] for key, value in design.get("texts", {}).items()}
    flat |= {"consent_version": [flat.get("consent_version"), flat.pop("consent text", None)]}
    flat["conditions"] = [condition["name"] for condition in design.get("conditions", [])]
    for condition in design.get("conditions", []):
        blocks = described_blocks(design, condition["name"])
        for key, name in BY_CONDITION.items():
            flat[f"{name} in the {condition['name']} condition"] = [
                value for value, _ in groupby(getattr(block, key) for block in blocks)
            ]
        flat["blocks"] = [(block.name, block.trials) for block in blocks if len(blocks) > 1]
        # The design's own limit is the longest.
        flat[f"shorter time limit in the {condition['name']} condition"] = [
            (block.name, block.time_limit_s)
            for block in blocks
            if block.time_limit_s != design.get("time_limit_s")
        ] or None
    return {SETTINGS.get(key) or label(key): value for key, value in flat.items()}


def _describe(name: str, old: object, new: object) -> str:
    if name == SETTINGS["triplets"] and isinstance(old, list) and isinstance(new, list):
        return f"{name} ({counted(sum(item not in old for item in new), 'item')} new or changed)"
    if type(old) in (int, float) and type(new) in (int, float):
        form = ".2f" if name == SETTINGS["pay.base"] else "g"
        return f"{name} ({old:{form}} to {new:{form}})"
    return name
