"""Expected values come from R 4.2 and BayesFactor 0.9.12, where `a` and `b` are two groups' regrets:

r <- t.test(a, b, var.equal = TRUE); e <- sqrt(1 / (1 / length(a) + 1 / length(b)))
c(r$statistic / e, r$p.value, pt(r$statistic, r$parameter, d33 * e), extractBF(ttestBF(a, b))$bf)
"""

import json

import pytest
from pytest import approx

from analysis.findings.replication import replicate
from tests.analysis.findings.scored import loaded, with_regrets
from tests.analysis.simulated import design, findings_of, study


def effects(means, sizes=55):
    return list(replicate(findings_of(*with_regrets(means, sizes))).values())


@pytest.mark.parametrize(
    ("sizes", "expected"),
    [
        (55, [(0, 1, 0.06150321, 0.20209165), *[(0.70064905, 3.7308475e-4, 0.98033556, 68.662782)] * 2]),
        (
            (23, 61, 140),
            [
                (-0.06811054, 0.78143838, 0.06955563, 0.25924538),
                (0.61239978, 0.00720613, 0.91843122, 5.7073275),
                (0.67888042, 1.5865617e-5, 0.99273023, 1094.8071),
            ],
        ),
    ],
)
def test_it_equals_r(sizes, expected):
    found = [effect.as_json() for effect in effects((26, 26, 23), sizes)]
    for effect, numbers in zip(found, expected, strict=True):
        assert [effect[key] for key in ("d", "p", "p_smaller", "bf10")] == approx(numbers, rel=1e-5)
        assert effect["d33"] == approx(0.29410058)
    # The printed t, times sqrt(2 / 55)
    assert [effect["original_d"] for effect in found] == approx([0.33943, 0.83523, 0.46529], abs=1e-5)
    assert [effect["originally_significant"] for effect in found] == [False, True, True]


@pytest.mark.parametrize(
    ("means", "size", "verdicts"),
    [
        ((26, 26, 23), 55, ["undecided", "found", "found"]),
        ((26, 26, 26), 250, ["absent"] * 3),
        ((23, 23, 26), 55, ["undecided", "reversed", "reversed"]),
        # Unadjusted, the bound is rejected at p = .03 with 80 in each group.
        ((26, 26, 26), 80, ["undecided"] * 3),
        # d = 0.23, which a one-sided test would find at p = .04.
        ((26, 25), 110, ["undecided"]),
    ],
)
def test_verdicts(means, size, verdicts):
    assert [effect.judgement.verdict for effect in effects(means, size)] == verdicts


def test_a_group_of_one_leaves_its_effects_undecided():
    first, second, _ = effects((26, 20, 20), (30, 30, 1))
    assert (first.judgement.verdict, first.judgement.family_size) == ("found", 1)
    found = json.loads(json.dumps(second.as_json(), allow_nan=False))
    assert (found["verdict"], found["d"], found["bf10"], found["p_smaller"]) == (
        "undecided",
        None,
        None,
        None,
    )
    assert "fewer than two" in found["not_computable"]


def test_a_published_name_on_another_kind_of_condition_replicates_nothing(tmp_path):
    changed = design()
    changed["conditions"][1]["hint"] = ""
    sample = loaded(tmp_path, *with_regrets((26, 26, 23), 5), study(changed))
    assert list(replicate(sample)) == ["regret:no_hint-strong_hint"]


def test_conditions_that_never_ran_together_get_no_verdict(tmp_path):
    people, trials = with_regrets((30, 20), 20)
    designs = design("no_hint", ["no_hint"]), design("weak_hint", ["other", "weak_hint"])
    del designs[1]["conditions"][0]
    sample = loaded(tmp_path, people.assign(design=people["condition"]), trials, study(*designs))
    (effect,) = replicate(sample).values()
    assert effect.judgement.verdict == "undecided" and "at random" in str(effect.judgement.test)
