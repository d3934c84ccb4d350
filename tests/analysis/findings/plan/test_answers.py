from dataclasses import replace

import pytest

from analysis import analyse, load
from analysis.findings.plan.exclusions import apply_exclusions, lacks_consent
from analysis.findings.plan.fit import plan_for
from stimuli.errors import InputError
from stimuli.plan.file import parse_plan
from tests.analysis.asked import asked, asked_folder, question
from tests.analysis.simulated import write


@pytest.fixture(scope="module")
def dataset(tmp_path_factory):
    return load(asked_folder(tmp_path_factory.mktemp("data")))


def excluded(dataset, rule):
    reasons = apply_exclusions(dataset, parse_plan(f"[exclude]\n{rule}", "")).participants["exclusion"]
    return reasons[reasons != ""].to_dict()


@pytest.mark.parametrize(
    ("rule", "caught"),
    [
        ('failed = ["check"]', {0: "failed:check"}),
        ('failed = ["bat"]', dict.fromkeys(range(0, 16, 2), "failed:bat")),
        ("above = { check_attempts = 1 }", {0: "answer:check", 9: "answer:check"}),
        ('answers = { seen = " yes" }', {1: "answer:seen"}),
        ('answers = { ill = ["yes"] }', {2: "private_answer"}),
        ("answers = { calm = [3] }", {3: "answer:calm"}),
        ("below = { worry = 2 }", {3: "answer:worry"}),
    ],
)
def test_a_rule_catches_those_whom_it_names(dataset, rule, caught):
    assert excluded(dataset, rule) == caught


@pytest.mark.parametrize(
    ("plan", "message"),
    [
        (
            '[exclude]\nfailed = ["seen"]',
            "line 2.*no question with a right answer called 'seen'.*check, bat, lily",
        ),
        (
            '[exclude]\n\nanswers = { sen = "yes" }',
            "line 3.*no question or score called 'sen'; choose from check",
        ),
        ('[exclude.answers]\nseen = ["yep"]', "line 2.*no option 'yep'; choose from 'Yes', 'no'"),
        ("[exclude.answers]\nseen = true", r'write the answers as in \["yes"'),
        ("[exclude.answers]\ncalm = [4]", "the points 1 to 3, and not 4"),
        ('[exclude.answers]\ncalm = ["always"]', "write a number without quotes"),
        ("[exclude.below]\nseen = 1", "no score, scale or number called 'seen'"),
        ('moderators = ["crt"]', "line 1.*called 'crt'; choose from bat, lily, calm, reflection, worry"),
    ],
)
def test_a_name_or_answer_that_the_study_lacks_is_refused(dataset, tmp_path, plan, message):
    (tmp_path / "plan.toml").write_text(plan)
    with pytest.raises(InputError, match=message):
        plan_for(dataset, tmp_path / "plan.toml")


def test_a_public_export_cannot_silently_ignore_a_rule_on_a_private_answer(tmp_path):
    people, trials, study = asked()
    write(tmp_path, people.drop(columns="ill"), trials, study)
    (tmp_path / "plan.toml").write_text('[exclude]\nanswers = { ill = "yes" }')
    with pytest.raises(InputError, match=r"lack the column ill.*full export"):
        analyse(load(tmp_path))


@pytest.mark.parametrize(("name", "barred"), [("consent_again", True), ("first_age_read", False)])
def test_only_a_question_on_consent_withholds_someones_answers(tmp_path, name, barred):
    people, trials, study = asked([question(name, "choice", options=["Yes", "no"])])
    dataset = load(write(tmp_path, people.rename(columns={"seen": name}), trials, study))
    dataset = apply_exclusions(dataset, parse_plan(f'[exclude.answers]\n{name} = "yes"', ""))
    assert lacks_consent(dataset).sum() == barred


def test_an_empty_list_lifts_a_rule_on_consent_and_is_otherwise_a_mistake():
    assert parse_plan("exclude.answers.consent = []", "").exclude.answers == {}
    with pytest.raises(InputError):
        parse_plan("exclude.answers.seen = []", "")


@pytest.mark.parametrize("other", ["", "country", "incomplete", "bot"])
def test_a_refusal_outranks_any_other_exclusion(tmp_path, other):
    people, trials, study = asked([question("consent", "choice", options=["yes", "no"])])
    people = people.assign(
        consent=["no", *["yes"] * 15], exclusion=[other, *[""] * 15], flag_fast=[1, *[0] * 15]
    )
    plan = parse_plan('[exclude]\nflags = ["flag_fast"]\nanswers = { consent = "no" }', "")
    dataset = apply_exclusions(load(write(tmp_path, people, trials, study)), plan)
    assert dataset.participants["exclusion"][0] == "no_consent"
    assert dataset.participants["participant"][0] not in set(dataset.trials["participant"])


@pytest.mark.parametrize("kind", ["number", "choice"])
@pytest.mark.parametrize(("saved", "planned"), [("3", "3.0"), ("3.0", "3")])
def test_a_number_matches_with_or_without_its_decimals(tmp_path, kind, saved, planned):
    people, trials, study = asked([question("cups", kind, options=["3", "30"] * (kind == "choice"))])
    dataset = load(write(tmp_path, people.assign(cups=[saved, "", *["30"] * 14]), trials, study))
    assert excluded(dataset, f"answers = {{ cups = [{planned}] }}") == {0: "answer:cups"}


@pytest.mark.parametrize(
    ("saved", "option"), [("5", "05"), ("10,00 %", "10%"), ("TRUE", "true"), ("3/4", "3/4")]
)
def test_an_option_that_a_spreadsheet_rewrote_is_restored(tmp_path, saved, option):
    people, trials, study = asked([question("freq", "choice", options=["3/4", "10%", "10", "05", "true"])])
    dataset = load(write(tmp_path, people.assign(freq=[saved, *["10"] * 15]), trials, study))
    assert excluded(dataset, f'answers = {{ freq = "{option}" }}') == {0: "answer:freq"}


@pytest.mark.parametrize(("column", "saved"), [("seen", "03/04/27"), ("calm", "4"), ("calm", "1.5")])
def test_an_answer_that_is_no_option_is_refused_by_its_row(tmp_path, column, saved):
    people, trials, study = asked()
    with pytest.raises(InputError, match=f"row 2, .*column {column}, '{saved}' is none of the options"):
        load(write(tmp_path, people.assign(**{column: saved}), trials, study))


@pytest.mark.filterwarnings("error")
def test_a_rule_on_an_answer_that_an_archive_lacks_catches_nobody_else(dataset):
    without = replace(dataset, participants=dataset.participants.drop(columns="ill"))
    assert excluded(without, 'answers = { ill = "yes" }') == {}


def test_a_score_that_is_no_number_is_refused_by_its_row(tmp_path):
    people, trials, study = asked()
    with pytest.raises(InputError, match="row 2, participant p00000: in column worry"):
        load(write(tmp_path, people.assign(worry="high"), trials, study))
