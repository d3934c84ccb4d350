"""Expected values come from R 4.2, on the table `d` of the study below.

m <- subset(d, !is.na(chose_weak)); g is each participant's condition
acc <- \\(from, to) with(subset(m, trial %in% from:to), tapply(correct, participant, mean))
"""

import shutil

import pandas as pd
import pytest
from pytest import approx

import analysis
from analysis.stats.result import NotComputable
from stimuli.errors import InputError
from tests.analysis.simulated import block, findings_of, simulate_blocks, study, unmixed, write
from tests.analysis.stats.test_against_r import numbers

PLAN = '[[hypotheses]]\nname = "H1"\ntest = "{}"\ndirection = "negative"\nsmallest_d = 0.5\n'


def blocks(limit):
    turn = block("turn", 12, reward={"strong": 0.8, "weak": 0.2})
    return [block("learn", 14), turn, block("haste", 7, deadline="hard", time_limit_s=limit)]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    levels = {"a": [1, 0, 0.5], "b": [1, -1, 0], "c": [0, 0, 0]}
    data = simulate_blocks({"a": blocks(4), "b": blocks(3), "c": blocks(3)}, levels, n=(8, 12, 10), seed=3)
    return write(tmp_path_factory.mktemp("blocks"), *data)


@pytest.fixture(scope="module")
def findings(folder):
    return analysis.analyse(analysis.load(folder))


@pytest.mark.parametrize(
    ("id", "expected"),
    [
        # x <- acc(27, 33); t.test(x[g == "a"], x[g == "b"]). One person in b made no choice.
        ("accuracy:a-b@haste", (1.95153153, 16.09682577, 0.06861793)),
        # t.test(x[g == "b"], mu = .5)
        ("chance:b@haste", (-0.7679924, 10, 0.4602423)),
        # oneway.test(x ~ g)
        ("mean_accuracy_by_condition@haste", (2.0276824, 2, 16.9492758, 0.1623558)),
        # x <- with(d, tapply(regret, participant, sum)); t.test(x[g == "a"], x[g == "b"], var.equal = TRUE)
        ("regret:a-b", (-2.47305765, 18, 0.02359083)),
        ("regret:a-b@turn", (-2.16080617, 18, 0.04443686)),
        # The same test on the means of rt_ms in subset(m, block == "haste" & !interrupted).
        ("rt:a-b@haste", (0.05941187, 17, 0.95331689)),
        # x <- the means of timed_out in subset(d, block == "haste"); t.test(x[g == "a"], x[g == "b"])
        ("timeouts:a-b@haste", (-4.89504637, 17.2090756, 0.0001320025)),
        # t.test((acc(31, 33) - acc(27, 29))[g == "a"])
        ("gain:a@haste", (2.488718, 7, 0.04167471)),
        # x <- acc(15, 24) - acc(5, 14); t.test(x[g == "b"])
        ("change:b@turn", (-7.807101, 11, 8.232209e-06)),
        # t.test(x[g == "a"], x[g == "b"])
        ("change_difference:a-b@turn", (2.33410565, 13.84795464, 0.03518891)),
        # oneway.test(x ~ g)
        ("change_by_condition@turn", (15.88902, 2, 15.42605, 1.793049e-04)),
        # t.test((acc(27, 33) - acc(20, 26))[g == "b"])
        ("change:b@haste", (2.10787812, 10, 0.06126042)),
        # glm(correct ~ I((trial - 30) / 10), binomial, subset(m, block == "haste" & condition == "b")),
        # with sandwich::vcovCL(fit, ~participant, type = "HC1")
        ("learning:b@haste", (-1.4836925, 10, 0.16870982)),
        # WRS2 1.1-7's bwtrim takes the first group's size for all, so this calls what it calls. w lists each
        # condition's accuracies, people by blocks. V <- as.matrix(bdiag(lapply(w, \(x) cov(x) / nrow(x))))
        # D <- diff(diag(3)); C <- D %x% D
        # WRS2:::johansp(C, c(sapply(w, colMeans)), V, sapply(w, nrow), 3, 3)
        ("mean_accuracy_by_block_by_condition", (13.474376, 4, 16.413691, 4.7594118e-05)),
        # The same with C <- t(rep(1, 3)) %x% D
        ("mean_accuracy_by_block", (25.784114, 2, 19.66714, 3.1877344e-06)),
    ],
)
def test_each_test_equals_rs(findings, id, expected):
    assert numbers(findings.tests[id]) == expected


def test_without_study_json_the_conditions_pair_as_the_plan_has_them(folder, tmp_path):
    data = shutil.copytree(folder, tmp_path / "data", ignore=shutil.ignore_patterns("study.json"))
    (data / "plan.toml").write_text(PLAN.format("regret:b-a@turn"))
    found = analysis.analyse(analysis.load(data))
    assert found.conditions == ["b", "a", "c"]
    assert found.hypotheses["H1"].judgement.test.statistic == approx(2.16080617)


def test_the_mixed_model_is_fitted_for_each_block(findings):
    # glmer(FORMULA, transform(subset(m, block == "turn"), t = (trial - 20.5) / 10), binomial)
    test = findings.tests["mixed:a-b@turn"]
    assert (test.estimate.value, test.statistic) == approx((1.04354, 2.15259), abs=2e-3)
    assert "mixed:a-b" not in findings.tests and "learning:a" not in findings.tests


def test_nothing_is_compared_with_the_dissertation():
    reversed_rule = [block("quiz", 10, reward={"strong": 1, "weak": 0})]
    hinted = [reversed_rule[0] | {"hint": "Think."}]
    people, trials, described = simulate_blocks({"no_hint": reversed_rule, "strong_hint": hinted}, n=4)
    found = findings_of(people, trials, study=described)
    assert not (found.replication or found.questions or found.families("published_slope"))


def test_conditions_whose_rewards_differ_are_compared_on_accuracy():
    lean = [block("quiz", 10, reward={"strong": 0.4, "weak": 0.6})]
    people, trials, described = simulate_blocks({"a": [block("quiz", 10)], "b": lean, "c": lean}, n=5)
    for known in (described, None):
        found = findings_of(people, trials, study=known)
        assert list(found.family("regret")) == ["regret:b-c"] and len(found.family("accuracy")) == 3
        assert isinstance(found.tests["regret_by_condition"], NotComputable)


def test_a_block_is_analysed_on_those_who_had_it(tmp_path):
    short = [block("learn", 6), block("test", 6)]
    first = simulate_blocks(dict.fromkeys("ab", short), n=4)
    longer = [*short, block("more", 6)]
    second = simulate_blocks(dict.fromkeys("ab", longer), n=5, seed=1, id="d2", prefix="q")
    people, trials = (pd.concat([first[i], second[i]]) for i in (0, 1))
    described = study(*first[2]["designs"], *second[2]["designs"], format=2)
    pooled = analysis.load(write(tmp_path, people, trials, described), design=["d1", "d2"])
    tests = unmixed(analysis.analyse(pooled)).tests
    ids = ("accuracy:a-b@test", "accuracy:a-b@more", "change:a@more", "mean_accuracy_by_block")
    assert [tests[id].n for id in ids] == [18, 10, 5, 18]
    assert tests["mean_accuracy_by_block"].df[0] == 1


def test_a_plan_can_name_a_block(folder, tmp_path):
    dataset, plan = analysis.load(folder), tmp_path / "plan.toml"
    plan.write_text(PLAN.format("change:b@turn"))
    judgement = analysis.analyse(dataset, plan=plan).hypotheses["H1"].judgement
    assert (judgement.verdict, judgement.p) == ("found", approx(8.232209e-06 / 2))
    for id in ("change:b@learn", "chance:b@trun"):
        plan.write_text(PLAN.format(id))
        with pytest.raises(InputError, match="add @ and one of learn, turn, haste"):
            analysis.analyse(dataset, plan=plan)
