import pytest
from click.testing import CliRunner

from analysis.commands import main
from tests.support.lab import Lab
from tests.support.questions import CHECK, PEN, PLANS, SEEN, ask

TEST = '[[hypotheses]]\nname = "H"\ndirection = "either"\nsmallest_d = 0.5\ntest = '


@pytest.fixture(scope="module")
def check(tmp_path_factory):
    place = tmp_path_factory.mktemp("rules")
    with Lab(place / "study") as lab:
        ask(lab, CHECK, SEEN, PLANS, PEN | {"score": "wit"})
        lab.run("rehearse", "--participants", 1, "--out", place / "data")

    def check(plan):
        (place / "plan.toml").write_text(plan, "utf-8")
        return CliRunner().invoke(
            main, ["power", f"--plan={place / 'plan.toml'}", f"--study={place / 'data'}"]
        )

    return check


@pytest.mark.parametrize(
    ("rule", "whom", "warns"),
    [
        ('failed = ["understood"]', "did not get understood (“What do you choose?”) right by their", False),
        ('answers.understood = "A colour"', "answered “A colour” to understood", False),
        ('answers.understood = "a word"', "answered “a word” to understood", True),
        ('answers.seen = ["yes", "no"]', "answered “yes” or “no” to seen", False),
        ("above.understood_attempts = 1", "is above 1 on understood_attempts", False),
        ("above.understood_correct = 0", "is above 0 on understood_correct", True),
        ("below.wit = 1", "is below 1 on the score wit", False),
        ("answers.wit = 1", "has 1 on the score wit", True),
        ("above.care = 0", "is above 0 on the score care", False),
    ],
)
def test_each_rule_is_said_back_with_a_warning_if_it_catches_right_answers(check, rule, whom, warns):
    result = check(f"[exclude]\n{rule}")
    assert result.exit_code == 0 and f"- whoever {whom}" in result.output
    assert ("Warning: " in result.output) == warns


@pytest.mark.parametrize(
    ("plan", "cause"),
    [
        ('exclude.failed = ["seen"]', "no question with a right answer called 'seen'"),
        ('moderators = ["seen"]', "no score, scale or number called 'seen'"),
        (f'{TEST}"chance:no_hint@test"', "is not a test of this study"),
    ],
)
def test_a_plan_that_the_report_would_refuse_is_refused(check, plan, cause):
    result = check(plan)
    assert result.exit_code and cause in result.output


@pytest.mark.parametrize("rule", ["", 'exclude.failed = ["understood"]'])
def test_it_says_that_the_number_to_recruit_ignores_the_plans_exclusions(check, rule):
    said = check(f'{rule}\n{TEST}"accuracy:no_hint-weak_hint"').output
    assert ("do not allow for the plan's own exclusions" in said) == bool(rule)


def test_all_of_the_studys_conditions_are_recruited_for(check):
    assert "over 3 conditions" in check(f'{TEST}"accuracy:no_hint-weak_hint"').output
