"""Expected values come from lme4 1.1.31, where `d` holds the simulated trials and t <- (trial - middle) / 10:

m <- glmer(FORMULA, d, binomial, glmerControl("bobyqa", tolPwrss = 1e-11))
b <- w %*% fixef(m); c(b, b / sqrt(w %*% vcov(m) %*% w))    # for the weights w of a - b, a - c and b - c
"""

import json
from itertools import combinations

import glmm
import pytest
from pytest import approx

from analysis.findings.mixed import mixed_model, mixed_tests
from analysis.stats import mixed
from analysis.stats.mixed import fit_mixed
from analysis.stats.result import NotComputable
from tests.analysis.simulated import findings_of, simulate
from tests.benchmarks.mixed import CONDITIONS, simulate_items

EFFECTS = (0, 0.3, 0.8)
SMALL = simulate_items(3, 12, 20, spread=0)


def differences(model):
    results = [model.difference(*pair) for pair in combinations(CONDITIONS, 2)]
    return approx([number for each in results for number in (each.estimate.value, each.statistic)], abs=1e-4)


def test_it_equals_lme4_on_equal_groups():
    model = fit_mixed(simulate_items(4, 12, 50, 0.5, EFFECTS), CONDITIONS, 25.5)
    assert differences(model) == [-0.549931, -1.913701, -1.041043, -3.582902, -0.491112, -1.688039]
    assert model.difference("a", "b").p == approx(0.0556584, abs=1e-5)
    # VarCorr(m); isSingular(m)
    spreads = [0.616834, 0.200802, 0.315722, 0.286607, -0.505581]
    assert [*model.spreads.values(), model.correlation] == approx(spreads, abs=1e-4)
    assert model.singular == () and model.remarks == []


def test_it_equals_lme4_on_unequal_groups_and_quizzes():
    trials = simulate_items(2, (8, 14, 22), 20, 0.6, EFFECTS).query("participant % 3 > 0 or trial <= 12")
    model = fit_mixed(trials, CONDITIONS, 10.5)
    assert differences(model) == [0.433197, 1.294308, -0.420776, -1.337984, -0.853973, -3.185321]
    assert model.singular == ("correlation",)


def test_a_singular_fit_is_kept_and_names_its_terms():
    model = fit_mixed(SMALL, CONDITIONS, 10.5)
    assert differences(model) == [0.721031, 2.185129, 0.015318, 0.046448, -0.705713, -2.142546]
    assert model.difference("a", "b").singular == ("cue", "cue_by_condition", "correlation")
    assert json.loads(json.dumps(model.as_json(), allow_nan=False))["people"] == dict.fromkeys("abc", 12)


def test_a_condition_at_the_ceiling_is_left_out_and_says_so():
    people, trials = simulate({"a:1": 0, "b": 30, "c": 0}, n=6, trials=10)
    sample = findings_of(people, trials)
    ceiling, fitted, _ = mixed_tests(mixed_model(sample), sample).values()
    assert str(ceiling).startswith("in the b group, the answers are all alike")
    assert (fitted.basis.sizes, fitted.family_size) == ({"a:1": 6, "c": 6}, 1)


@pytest.mark.parametrize(
    ("trials", "reason"),
    [
        (SMALL.assign(cue=None), "do not give the cue"),
        (SMALL.assign(cue=SMALL["cue"] % 3), "fewer than 5 cues"),
        (SMALL.query("participant < 14"), "fewer than two conditions"),
        (SMALL[:0], "fewer than two conditions"),
        (simulate_items(0, 3, mixed.MAX_CELLS // 3 + 1), "which is the limit"),
    ],
)
def test_what_it_cannot_fit(trials, reason):
    with pytest.raises(NotComputable, match=reason):
        fit_mixed(trials, CONDITIONS, 10.5)


def test_a_fit_that_fails_gives_no_number(monkeypatch):
    fit = glmm.fit

    def stopped_early(*arguments):
        found = fit(*arguments)
        found.diagnostics["converged"] = False
        return found

    monkeypatch.setattr(glmm, "fit", stopped_early)
    sample = findings_of(*simulate(n=4, trials=10))
    assert set(map(str, mixed_tests(mixed_model(sample), sample).values())) == {
        "the mixed model did not converge"
    }
