import json
from itertools import combinations

import numpy as np
import pytest
from click.testing import CliRunner
from scipy import stats
from statsmodels.stats.power import TTestIndPower

from analysis.commands import main
from analysis.power import pilot_effects, plan_study, published_effects
from analysis.power.curves import HolmCurves
from stimuli.errors import InputError
from stimuli.tables import write_table
from tests.analysis.findings.plan.plans import plan_text


def run(*arguments):
    return CliRunner().invoke(main, ["power", *map(str, arguments)])


def pilot(folder, regrets, excluded=0, designs=("",)):
    """Each condition's regrets over ten trials, and some dropouts."""
    people = [(name, regret) for name, values in regrets.items() for regret in values]
    rows = [(f"p{n}", name, "", designs[n % len(designs)]) for n, (name, _) in enumerate(people)]
    rows += [(f"x{n}", people[0][0], "incomplete", "") for n in range(excluded)]
    rows.append(("me", people[0][0], "preview", ""))
    write_table(folder / "participants.csv", ["participant", "condition", "exclusion", "design"], rows)
    trials = [
        (f"p{n}", t, int(t > regret), 900) for n, (_, regret) in enumerate(people) for t in range(1, 11)
    ]
    write_table(folder / "trials.csv", ["participant", "trial", "correct", "rt_ms"], trials)
    return folder


def test_the_published_effects_give_the_sizes_that_r_does():
    result = json.loads(run("--json").output)
    # ceiling(power.t.test(delta = t * sqrt(2 / 55), power = .8)$n) for t = 1.78, 4.38 and 2.44
    assert result["per_group"] == {
        "regret:no_hint-weak_hint": 138,
        "regret:no_hint-strong_hint": 24,
        "regret:weak_hint-strong_hint": 74,
    }
    assert result["source_power"]["regret:no_hint-weak_hint"] == pytest.approx(0.42, abs=0.005)
    # 165 of 180 were analysed, so 138 take 150.5 recruits in each of three conditions.
    assert result["recruit"]["regret:no_hint-weak_hint"] == 453


@pytest.mark.parametrize(("power", "alpha"), [(0.9, 0.05), (0.95, 0.005)])
def test_sizes_agree_with_statsmodels_and_holm_lies_below_bonferroni(power, alpha):
    for comparison in plan_study(published_effects(), power, alpha).comparisons:
        alone, bonferroni = (
            np.ceil(TTestIndPower().solve_power(comparison.d.value, alpha=level, power=power))
            for level in (alpha, alpha / 3)
        )
        assert alone == comparison.alone.per_group <= comparison.holm.per_group <= bonferroni


@pytest.mark.parametrize(("means", "n"), [((0, 0.35, 0.8), 40), ((0, 1.2, -0.6, 0.3), 12)])
def test_holm_power_matches_whole_simulated_studies(means, n):
    pairs = list(combinations(range(len(means)), 2))
    groups = np.random.default_rng(1).normal(np.array(means)[:, None, None], size=(len(means), 20_000, n))
    p = np.array([stats.ttest_ind(groups[a], groups[b], axis=1).pvalue for a, b in pairs])
    order = p.argsort(axis=0)
    adjusted = np.maximum.accumulate(np.sort(p, axis=0) * np.arange(len(pairs), 0, -1)[:, None], axis=0)
    found = np.take_along_axis(adjusted, order.argsort(axis=0), axis=0) < 0.05
    curves = HolmCurves(np.array([means[a] - means[b] for a, b in pairs]), pairs, 0.05)
    assert [curves.power(index, n) for index in range(len(pairs))] == pytest.approx(
        found.mean(axis=1), abs=0.012
    )


def test_a_pilots_effect_and_losses(tmp_path):
    # The means differ by 1 and both standard deviations are 1: power.t.test(delta = 1, power = .8)$n is 16.7.
    (comparison,) = plan_study(
        pilot_effects(pilot(tmp_path, {"a": [3, 4, 5], "b": [4, 5, 6]}, 2))
    ).comparisons
    assert (comparison.id, comparison.d.value) == ("regret:a-b", pytest.approx(-1))
    assert comparison.alone.per_group == comparison.holm.per_group == 17
    assert comparison.alone.recruit == 2 * 23  # a quarter were lost; the preview does not count


def test_no_effect_has_no_size(tmp_path):
    folder = pilot(tmp_path, {"a": [3, 4, 5], "b": [3, 4, 5]})
    assert json.loads(run("--pilot", folder, "--json").output)["per_group"] == {"regret:a-b": None}
    assert "too many" in run("--pilot", folder).output


@pytest.mark.parametrize(
    ("regrets", "message"),
    [
        ({"a": [1, 2]}, "fewer than two conditions"),
        ({"a": [1, 2], "b": [3]}, "the b group has fewer than two"),
        ({"a": [1, 1], "b": [3, 3]}, "do not vary"),
    ],
)
def test_a_pilot_that_shows_no_effect_size_is_refused(tmp_path, regrets, message):
    with pytest.raises(InputError, match=message):
        pilot_effects(pilot(tmp_path, regrets))


def test_designs_are_not_pooled(tmp_path):
    folder = pilot(tmp_path, {"a": [3, 9, 4, 0, 5, 2], "b": [4, 0, 5, 7, 6, 1]}, designs=("d1", "d2"))
    assert "--design: d1, d2" in run("--pilot", folder).output
    assert pilot_effects(folder, "d1").d["a", "b"].value == pytest.approx(-1)


@pytest.mark.parametrize("option", ["--power=80", "--power=nan", "--alpha=0", "--exclusion-rate=1"])
def test_impossible_options_are_refused(option):
    result = run(option)
    assert (result.exit_code, "proportion" in result.output) == (1, True)


def test_the_curve_is_drawn_whatever_the_conditions_are_called(tmp_path):
    folder = pilot(tmp_path, {r"$\bad{$": [3, 4, 5], "_b": [4, 5, 6]})
    assert run("--pilot", folder, "--curve", tmp_path / "curve.png").exit_code == 0
    assert (tmp_path / "curve.png").read_bytes().startswith(b"\x89PNG")
    assert ".png, .pdf or .svg" in run("--pilot", folder, "--curve", tmp_path / "curve.doc").output


def test_a_chosen_effect():
    result = json.loads(run("--d", "0.3", "--json").output)
    assert set(result) > set(json.loads(run("--json").output))
    # power.t.test(delta = .3, power = .8), and with sig.level = .05 / 3; then
    # n <- 2:999; min(n[2 * pt(qt(.05, 2 * n - 2, .3 * sqrt(n / 2)), 2 * n - 2) - 1 >= .8])
    for key, size in (("per_group", 176), ("per_group_holm", 235), ("per_group_rule_out", 191)):
        assert list(result[key].values()) == [size] * 3
    assert result["d"]["regret:no_hint-weak_hint"] == {"value": 0.3, "low": None, "high": None}


def test_a_plans_hypotheses(tmp_path):
    hypotheses = ("regret:calm-hurried", "positive", 0.3), ("chance:calm", "either", 0.5)
    (file := tmp_path / "plan.toml").write_text(plan_text(*hypotheses, top="per_group = 140"))
    result = json.loads(run("--plan", file, "--exclusion-rate", 0, "--json").output)
    # power.t.test(delta = .3, power = .8, alternative = "one.sided") and
    # power.t.test(delta = .5, power = .8, type = "one.sample"); then both with sig.level = .025
    assert result["per_group"] == {"regret:calm-hurried": 139, "chance:calm": 34}
    assert list(result["per_group_holm"].values()) == [176, 41]
    assert result["recruit"]["regret:calm-hurried"] == 2 * 139
    # pt(qt(.05, 278, .3 * sqrt(70)), 278)
    assert result["source_power_rule_out"]["regret:calm-hurried"] == 0.8061
    assert "per_group of 140 is too small" in run("--plan", file, "--curve", tmp_path / "curve.svg").output


@pytest.mark.parametrize(
    "test",
    ["regret:intent-counter_intent", "published_slope:a-b", "regret:a", "regret:a-a", "chance", "rt_x"],
)
def test_a_plan_with_an_unfit_test_is_not_sized(tmp_path, test):
    (file := tmp_path / "plan.toml").write_text(plan_text((test, "either", 0.3)))
    result = run("--plan", file)
    assert (result.exit_code, "choose from regret:A-B" in result.output) == (1, True)


@pytest.mark.parametrize(
    ("options", "words"),
    [
        (["--d=0"], "above 0"),
        (["--d=nan"], "above 0"),
        (["--plan", "plan.toml", "--d=0.3"], "Change them there"),
        (["--plan", "plan.toml", "--alpha=0.05"], "Change them there"),
    ],
)
def test_a_chosen_effect_that_makes_no_sense_is_refused(options, words):
    result = run(*options)
    assert result.exit_code and words in result.output
