"""The logistic mixed model with crossed participants and cues, so that a result holds for other items too."""

import warnings
from dataclasses import dataclass
from typing import Any

import glmm
import numpy as np
import pandas as pd
from scipy.stats import norm

from analysis.stats.learning import MIN_CLUSTERS, STEP, require_overlap
from analysis.stats.result import ALPHA, Estimate, NotComputable, Result

FORMULA = "correct ~ condition * t + (1 + t | participant) + (1 | cue) + (1 | cue:condition)"
MIN_CUES = 5
ZERO = 1e-3
MAX_LOG_ODDS = 100
# The time of a fit grows with the answers, and faster than that with the cues in all conditions.
MAX_ANSWERS = 250_000
MAX_CELLS = 1_000


@dataclass(frozen=True)
class MixedModel:
    """A converged fit. Effects are in log odds, and slopes per STEP trials."""

    people: dict[str, int]  # in each condition that was fitted
    left_out: dict[str, str]  # the other conditions, each with the reason
    cues: int
    answers: int
    # Standard deviations: participant, participant_slope, cue and cue_by_condition.
    spreads: dict[str, float]
    correlation: float | None  # of a participant's level and slope; None if either has no spread
    singular: tuple[str, ...]  # the terms that were fitted at a boundary: those above, or correlation
    remarks: list[str]  # whatever else the library warned of, in its words
    levels: pd.Series  # each condition against the first, in mid-quiz
    covariance: pd.DataFrame

    def difference(self, a: str, b: str) -> Result:
        """Wald's test of A minus B."""
        for name in (a, b):
            if name in self.left_out:
                raise NotComputable(f"in the {name} group, {self.left_out[name]}")
        weights = (self.levels.index == a).astype(float) - (self.levels.index == b)
        value = float(weights @ self.levels)
        error = float(np.sqrt(weights @ self.covariance @ weights))
        limits = norm.interval(1 - ALPHA, value, error)
        estimate = Estimate("log_odds", value, *map(float, limits))
        p = float(2 * norm.sf(abs(value / error)))
        if np.abs(limits).max() > MAX_LOG_ODDS:
            raise NotComputable("the answers of one group are too nearly alike for an estimate")
        odds = Estimate("odds_ratio", *np.exp([value, *limits]).tolist())
        n = self.people[a] + self.people[b]
        return Result("z", value / error, (), p, n, odds, estimate, singular=self.singular)

    def as_json(self) -> dict[str, Any]:
        about = {key: value for key, value in vars(self).items() if key not in ("levels", "covariance")}
        return {"formula": FORMULA, **about}


def fit_mixed(trials: pd.DataFrame, conditions: list[str], middle: float) -> MixedModel:
    """Fits FORMULA, where `t` is the distance from the trial `middle`. No simpler model takes its place."""
    if trials["cue"].isna().any():
        raise NotComputable("the data do not give the cue of every trial")
    left_out = {
        name: reason for name in conditions if (reason := _unfit(trials[trials["condition"] == name]))
    }
    fitted = [name for name in conditions if name not in left_out]
    if len(fitted) < 2:
        raise NotComputable(f"fewer than two conditions have {MIN_CLUSTERS} participants with varied answers")
    trials = trials[trials["condition"].isin(fitted)]
    _check_size(trials)
    fit = _fit(trials, fitted, middle)

    # Treatment coding: the intercept is followed by each later condition's difference from the first.
    against_first = np.eye(len(fitted), len(fit.beta))
    against_first[0] = 0
    with np.errstate(invalid="ignore", divide="ignore"):  # a spread of zero has no correlation
        (person, correlations), (cue, _), (cell, _) = (fit.stddev_corr(group) for group in range(3))
    names = ("participant", "participant_slope", "cue", "cue_by_condition")
    spreads = dict(zip(names, map(float, (*person, *cue, *cell)), strict=True))
    correlation = float(correlations[0][1]) if min(person) >= ZERO else None
    room = spreads | {"correlation": 1 - abs(correlation or 0)}
    return MixedModel(
        people={name: trials.loc[trials["condition"] == name, "participant"].nunique() for name in fitted},
        left_out=left_out,
        cues=trials["cue"].nunique(),
        answers=len(trials),
        spreads=spreads,
        correlation=correlation,
        singular=tuple(name for name in room if room[name] < ZERO) if fit.singular else (),
        remarks=[each["message"] for each in fit.warnings if each["kind"] != "singular"],
        levels=pd.Series(against_first @ fit.beta, fitted),
        covariance=pd.DataFrame(against_first @ fit.vcov @ against_first.T, fitted, fitted),
    )


def _unfit(trials: pd.DataFrame) -> str | None:
    if trials["participant"].nunique() < MIN_CLUSTERS:
        return f"fewer than {MIN_CLUSTERS} participants have data"
    try:
        require_overlap(trials)
    except NotComputable as reason:
        return str(reason)
    return None


def _check_size(trials: pd.DataFrame) -> None:
    if trials["cue"].nunique() < MIN_CUES:
        raise NotComputable(f"there are fewer than {MIN_CUES} cues")
    if len(trials) > MAX_ANSWERS:
        raise NotComputable(f"there are more than {MAX_ANSWERS:,} answers, which is the limit")
    if trials.groupby(["cue", "condition"]).ngroups > MAX_CELLS:
        raise NotComputable(
            f"there are more than {MAX_CELLS:,} pairs of cue and condition, which is the limit"
        )


def _fit(trials: pd.DataFrame, conditions: list[str], middle: float) -> glmm.Fit:
    # Numbers stand in for names, which could hold the formula's colon.
    data = {
        "correct": trials["correct"].to_numpy(float),
        "condition": pd.Categorical(pd.Index(conditions).get_indexer(trials["condition"])),
        "t": (trials["trial"].to_numpy(float) - middle) / STEP,
        **{name: pd.Categorical(trials[name].factorize(sort=True)[0]) for name in ("participant", "cue")},
    }
    with warnings.catch_warnings(action="ignore", category=glmm.DiagnosticWarning):
        fit = glmm.fit(data, FORMULA, "binomial")
    if not fit.converged:
        raise NotComputable("the mixed model did not converge")
    if not (np.isfinite(fit.vcov).all() and fit.se.all()):
        raise NotComputable("the mixed model gave no standard errors")
    return fit
