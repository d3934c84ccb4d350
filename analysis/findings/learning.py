"""Whether accuracy changed over the trials, with and without those who were lost."""

import pandas as pd

from analysis.findings.basis import based
from analysis.findings.measures import Sample
from analysis.stats.learning import fit_curve, levels_differ, slopes_differ, trend
from analysis.stats.result import NotComputable, Tests, attempt, holm
from stimuli.plan.ids import TestId


def learning(sample: Sample) -> Tests:
    """A curve cannot span a change of rules, so a study with several blocks gets these for each instead."""
    if sample.blocks:
        return {}
    analysed = _learning(sample.trials, sample.conditions, "")
    return analysed | _learning(sample.randomised_trials, sample.conditions, "randomised_")


def _learning(trials: pd.DataFrame, conditions: list[str], prefix: str) -> Tests:
    middle = (1 + trials["trial"].max()) / 2
    curves, unfitted, trends = {}, {}, Tests()
    for name in conditions:
        id = TestId(f"{prefix}learning", name)
        try:
            curve = fit_curve(trials[trials["answered"] & (trials["condition"] == name)], middle)
            trends[id] = based(trend(curve), "logistic", {name: curve.n})
            curves[name] = curve
        except NotComputable as reason:
            trends[id], unfitted[name] = reason.with_traceback(None), str(reason)
    sizes = {name: curve.n for name, curve in curves.items()}
    return holm(trends) | {
        TestId(f"{prefix}{name}_by_condition"): based(
            attempt(test, list(curves.values())), "logistic", sizes, unfitted
        )
        for name, test in (("accuracy", levels_differ), ("learning", slopes_differ))
    }
