"""An analysis plan in words: its tests, and the study's deviations from it."""

from analysis.findings.comparisons import PAIRED
from analysis.findings.plan.deviations import Deviation
from analysis.report import apa
from analysis.report.blocks import see
from analysis.report.text import counted, label, listing, the_conditions
from analysis.report.wording import names
from analysis.stats.means import welch
from stimuli.plan.file import Hypothesis, Plan
from stimuli.plan.ids import TestId

SETTINGS = {
    "registration": "registration",
    "alpha": "α",
    "per_group": "sample size",
    "exclude": "exclusion rules",
    "hypotheses": "hypotheses",
}


def alpha(value: float) -> str:
    return f"α = {f'{value:.5f}'.rstrip('0').ljust(4, '0')[1:]}"


def prediction(hypothesis: Hypothesis, id: TestId) -> str:
    """Such as "regret is higher in the a than in the b condition"."""
    direction, measure = hypothesis.direction, names.measure(id) + names.when(id)
    if len(id.groups) == 2:
        a, b = map(label, id.groups)
        if direction == "either":
            return f"{measure} differs between the {a} and {b} conditions"
        return (
            f"{measure} is {'higher' if direction == 'positive' else 'lower'} in the {a} than in the {b} "
            "condition"
        )
    measure, reference = _against(id)
    relation = {"positive": "is above", "negative": "is below", "either": "differs from"}[direction]
    return f"{measure} {relation} {reference}{_where(id)}"


def question(id: TestId) -> str:
    if len(id.groups) == 2:
        return f"Does {names.measure(id)}{names.when(id)} differ between {the_conditions(id.groups)}?"
    return "Does {} differ from {}{}?".format(*_against(id), _where(id))


def test(hypothesis: Hypothesis, id: TestId) -> str:
    kind = (
        "one-sample" if len(id.groups) < 2 else "Welch’s" if PAIRED.get(id.family) is welch else "Student’s"
    )
    return f"{'one' if hypothesis.sides == 1 else 'two'}-sided {kind} {apa.STATISTICS['t']} test"


def deviation(plan: Plan, each: Deviation) -> str:
    people = counted(each.people, "participant")
    settings = listing(SETTINGS.get(name, name) for name in each.settings) if each.settings else ""
    on = f" on {each.at[:10]}" if each.at else ""
    look = " and the data had been exported or reported on" * each.after_look
    were = "was" if each.people == 1 else "were"
    match each.kind:
        case "sample_size":
            sizes = listing(f"{count:,} ({label(name)})" for name, count in each.counts.items())
            return (
                f"The plan called for {plan.per_group:,} participants in each condition, but the analysis "
                f"has {sizes}."
            )
        case "excluded_by_hand":
            # A typed reason may say who someone is, so it stays out of the paper.
            return f"Outside the plan’s rules, {people} {were} excluded by hand{see('flow')}."
        case "rows_missing":
            return f"The data lack at least {people} who consented, by the study’s record."
        case "plan_undated":
            return "The data hold no dated copy of the plan, and so do not show that it came before them."
        case "plan_differs":
            return (
                "The plan used here is not one that was stored with the "
                f"study{settings and f': it differs in its {settings}'}."
            )
        case "plan_late":
            return f"The plan was first stored{on}, when {people} had already consented{look}."
        case "plan_changed":
            what = f"The plan’s {settings} changed" if settings else "The plan changed"
            return f"{what}{on}, when {people} had already consented{look}."
        case "recruited_after_look":
            return (
                f"After the data were first exported or reported on{on and f' ({on[4:]})'}, {people} joined "
                "the study."
            )
        case "excluded_after_look":
            return f"After the data were first exported or reported on, {people} {were} excluded by hand."
        case "previews_after_look":
            return (
                f"After the data were first exported or reported on, {counted(each.people, 'run')} {were} "
                "marked as the experimenter’s own, and left out of all counts."
            )


def _against(id: TestId) -> tuple[str, str]:
    """The measure of a one-sample test, and what it is compared with."""
    if id.family == "chance":
        return f"accuracy{names.when(id)}", "chance"
    return names.measure(id) + names.when(id), "half" if id.family == "strong_intent" else "zero"


def _where(id: TestId) -> str:
    return f" in {the_conditions(id.groups)}" if id.groups else ""
