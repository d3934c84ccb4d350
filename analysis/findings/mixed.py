"""The conditions compared over items as well as people."""

from analysis.findings.basis import based
from analysis.findings.measures import Sample
from analysis.stats.mixed import MixedModel, fit_mixed
from analysis.stats.result import NotComputable, Outcome, Tests, attempt, holm
from stimuli.plan.ids import TestId


def mixed_model(sample: Sample) -> MixedModel | NotComputable:
    if sample.blocks:
        return NotComputable("it is fitted for each block instead")
    try:
        return fit_mixed(sample.choices, sample.conditions, (1 + sample.trials["trial"].max()) / 2)
    except NotComputable as reason:
        return reason.with_traceback(None)


def mixed_tests(model: MixedModel | NotComputable, sample: Sample) -> Tests:
    """One Holm family. Without a model, each pair gets the reason."""
    if sample.blocks:
        return {}

    def test(a: str, b: str) -> Outcome:
        if isinstance(model, NotComputable):
            return model
        return based(
            attempt(model.difference, a, b), "mixed", {name: model.people.get(name, 0) for name in (a, b)}
        )

    return holm({TestId("mixed", *pair): test(*pair) for pair in sample.pairs})
