from dataclasses import replace

from analysis.findings.plan.exclusions import apply_exclusions
from analysis.findings.plan.sensitivity import without_exclusions
from stimuli.plan.file import parse_plan
from tests.analysis.findings.plan.plans import plan_text
from tests.analysis.findings.scored import loaded, scoring
from tests.analysis.simulated import simulate, study

RULES = '[exclude]\nflags = ["flag_automated"]\nmax_late_trials = 2\n'


def test_the_rules_catch_only_those_who_are_still_in(tmp_path):
    people, trials = simulate(n=2)
    people = people.assign(flag_automated=[1, 1, 0, 0, 1, 0], flag_fast=1, exclusion=["country", *[""] * 5])
    late = trials["participant"].map(dict(zip(people["participant"], [0, 0, 3, 2, 9, 0], strict=True)))
    dataset = loaded(tmp_path, people, trials.assign(timed_out=(trials["trial"] <= late).astype(int))).dataset
    found = apply_exclusions(dataset, parse_plan(RULES, "")).participants["exclusion"].tolist()
    assert found == ["country", "flag_automated", "late_trials", "", "flag_automated", ""]
    assert apply_exclusions(dataset, None).participants.equals(dataset.participants)


def test_a_verdict_that_rests_on_an_exclusion_goes_without_it(tmp_path):
    people, trials = scoring([20, 21, 22, 20, 48, 49, 30, 31, 32, 30, 31, 32], [6, 6])
    sample = loaded(tmp_path, people.assign(flag_automated=[0, 0, 0, 0, 1, 1, *[0] * 6]), trials)
    plan = parse_plan(plan_text(("regret:no_hint-weak_hint", "positive", 0.3), top=RULES), "")
    sample = replace(sample, dataset=apply_exclusions(sample.dataset, plan))
    assert sample.tests["regret:no_hint-weak_hint"].significant
    found = without_exclusions(sample, plan).as_json()
    assert found["restored"] == {"flag_automated": 2}
    assert found["hypotheses"]["H1"]["verdict"] == "undecided"
    assert found["replication"]["regret:no_hint-weak_hint"]["verdict"] == "undecided"


def test_nobody_comes_back_without_consent_or_a_whole_quiz(tmp_path):
    barred = ["withdrawn", "returned", "erased", "incomplete", "age", "preview", "withdrew", "Under age"]
    back = ["country", "first_language", "rejected", "page_froze"]
    people, trials = simulate(n=6)
    people["exclusion"] = [*barred, *[f"label{number}" for number in range(4)], *back, "", ""]
    young, stopped, short, gap = people["participant"][len(barred) : len(barred) + 4]
    people["age"] = 30 - 13 * (people["participant"] == young)
    people["step"] = ["strategy" if who == stopped else "finished" for who in people["participant"]]
    trials = trials[trials["trial"] != trials["participant"].map({short: 50, gap: 7})]
    for described in (None, study()):
        sample = loaded(tmp_path, people, trials, described)
        assert without_exclusions(sample, None).restored == dict.fromkeys(back, 1)


def test_no_check_on_attrition_uses_answers_without_consent(tmp_path):
    without = ["Asked to be removed", "opted out", "no consent", "deletion request", "underage", "country"]
    people, trials = simulate({"no_hint": 0}, n=14)
    people["exclusion"] = [*without, "withdrawn", "country", "removed for speeding", *[""] * 5]
    people["age"] = 30 - 13 * (people.index == 5)
    sample = loaded(tmp_path, people, trials)
    sample = replace(sample, dataset=apply_exclusions(sample.dataset, None))
    assert sample.tests["randomised_learning:no_hint"].n == 14 - len(without)
    assert without_exclusions(sample, None).restored == {"country": 1, "removed_for_speeding": 1}
