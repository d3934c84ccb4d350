from dataclasses import replace

import pytest

from analysis.dataset.load import load
from analysis.findings.plan.fit import plan_for
from analysis.findings.plan.hypotheses import judge_hypotheses
from stimuli.errors import InputError
from tests.analysis.findings.plan.plans import STARTING_PLAN, plan_text
from tests.analysis.findings.scored import loaded
from tests.analysis.simulated import design, simulate, study, write


@pytest.fixture(scope="module")
def dataset(tmp_path_factory):
    people, trials = simulate(n=2)
    return load(write(tmp_path_factory.mktemp("data"), people.assign(flag_fast=0, flag_pasted=1), trials))


def refusal(dataset, text):
    with pytest.raises(InputError) as error:
        plan_for(replace(dataset, plan_text=text))
    return str(error.value)


@pytest.mark.parametrize(
    "test",
    [
        "published_slope:no_hint-weak_hint",
        "regret:intent-counter_intent",
        "regret_by_condition",
        "learning:no_hint",
        "mixed:no_hint-weak_hint",
        "countered:no_hint-weak_hint",
        "regret:no_hint-stronghint",
        "",
    ],
)
def test_a_test_that_cannot_carry_a_hypothesis_is_refused_with_the_choices(dataset, test):
    message = refusal(dataset, plan_text(("chance:no_hint", "either", 1), (test, "positive", 0.3)))
    assert "line 10, hypotheses.2.test" in message and repr(test) in message
    assert "choose from regret:no_hint-weak_hint, " in message and message.endswith("gain:strong_hint.")


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("flags = []", 'flags = ["flag_bot"]', "no flag 'flag_bot'; choose from flag_fast, flag_pasted"),
        ("flags = []", 'flags = "flag_fast"', "should be a list"),
        (':no_hint-strong_hint"', ':strong_hint-no_hint"', 'write "regret:no_hint-strong_hint", and turn'),
        ('= "positive"', '= "greater"', "'positive', 'negative' or 'either'"),
        ("smallest_d = 0.5", "smallest_d = -0.3", "greater than 0"),
        ("smallest_d = 0.5", "smallest_d = nan", "write a number"),
        ("smallest_d = 0.5", "", "smallest_d: this is missing"),
        ("alpha = 0.05", "alpha = 5", "less than 0.5"),
        ("per_group = 55", "pergroup = 140", "write 'per_group'"),
        ("per_group = 55", "per_group = true", "whole number"),
        ('registration = ""', 'registration = "none"', "no web address or DOI"),
        ("[exclude]", plan_text(("chance:no_hint", "either", 1)) + "[exclude]", "also called 'H1'"),
    ],
)
def test_mistakes_name_their_cure(dataset, old, new, words):
    assert words in refusal(dataset, STARTING_PLAN.replace(old, new))


@pytest.mark.parametrize(
    "address", ["https://osf.io/abcde", "aspredicted.org/ab.pdf", "10.17605/OSF.IO/ABCDE"]
)
def test_a_named_plan_outranks_the_folders(dataset, tmp_path, address):
    (file := tmp_path / "mine.toml").write_text(f'registration = "{address}"\r\n', "utf-8-sig")
    assert plan_for(replace(dataset, plan_text="not a plan"), file).registration == address
    assert plan_for(dataset) is None


def test_a_file_without_settings_is_no_plan(dataset, tmp_path):
    (file := tmp_path / "plan.toml").write_text("# alpha = 0.05")
    assert plan_for(replace(dataset, plan_text=file.read_text())) is None
    with pytest.raises(InputError, match="holds no setting"):
        plan_for(dataset, file)


def test_the_starting_plan_does_not_stop_the_report_of_other_conditions(tmp_path):
    (tmp_path / "plan.toml").write_text(STARTING_PLAN)
    sample = loaded(tmp_path, *simulate({"calm": 0, "half-hurried": 0}, n=3))
    judgement = judge_hypotheses(sample, plan_for(sample.dataset))["H1"].judgement
    assert (judgement.verdict, str(judgement.test)) == ("undecided", "the data have no no_hint condition")
    with pytest.raises(InputError, match="choose from regret:calm-half-hurried"):
        plan_for(sample.dataset, tmp_path / "plan.toml")


def test_one_design_is_analysed_under_the_plan_of_the_whole_study(tmp_path):
    people, trials = simulate({"a": 0, "b": 0, "c": 0}, n=4)
    people["design"] = ["old"] * 8 + ["new"] * 4
    write(tmp_path, people, trials, study(design("old", "ab"), design("new", "abc")))
    (tmp_path / "plan.toml").write_text(plan_text(("regret:a-c", "positive", 0.3)))
    assert plan_for(load(tmp_path, "old")).hypotheses[0].test == "regret:a-c"
