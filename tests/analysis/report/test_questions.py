import pandas as pd
import pytest

from analysis import analyse, load
from analysis.dataset.questions import declared
from analysis.findings.plan.fit import plan_for
from analysis.report import stage1
from analysis.report.text import plain
from analysis.report.wording.scores import caution
from tests.analysis.asked import QUESTIONS, SECRET, asked, asked_folder, question
from tests.analysis.findings.plan.plans import plan_text
from tests.analysis.report.reading import lines, read, text_of
from tests.analysis.simulated import block, simulate_blocks, study, unmixed, write

PLAN = plan_text(
    ("regret:no_hint-strong_hint", "positive", 0.5),
    top='per_group = 8\nmoderators = ["reflection", "worry"]\n'
    '[exclude]\nfailed = ["check"]\nanswers = { seen = "yes" }\n',
)
RULES = "anyone without the right answer to check in 2 attempts or with an answer of “yes” on seen."


@pytest.fixture(scope="module")
def dataset(tmp_path_factory):
    return load(asked_folder(tmp_path_factory.mktemp("data"), PLAN))


@pytest.fixture(scope="module")
def text(dataset):
    return text_of(unmixed(analyse(dataset)))


def test_scores_and_answers_are_described_by_condition_and_no_text_is_printed(text):
    # Reflection is 2, 1, 0 and so on in turn: in R, mean(c(1, 2, 0, 1, 1, 2)) and mean(c(0, 1, 1, 2)).
    assert "Reflection | 1.17 (0.75) | 1.00 (0.76) | 1.07 (0.73)" in text
    assert "Reflection (0 to 2) is the number of right answers to 2 questions, asked after the quiz." in text
    assert "Worry (1 to 3) is the sum of 1 rating (1 reversed), asked before the quiz." in text
    assert "Right at the first attempt | 6 (100%) | 7 (88%) | 13 (93%)" in text
    assert "no | 6 (100%) | 7 (100%) | 13 (100%)" in text
    assert "Wrote an answer | 6 | 8 | 14" in text
    assert SECRET not in text


def test_the_plans_exclusions_are_told_in_the_flow_and_undone_in_the_sensitivity_analysis(text):
    assert f"It excludes {RULES}" in text
    assert "2 were excluded by the plan’s rules" in text
    assert "Excluded by the plan: failed check | 1 | 0 | 1" in text
    assert "Put back: answer on seen (1) and failed check (1)." in text
    assert "by hand" not in text


def test_the_flow_tells_the_plan_the_hand_and_the_program_apart(tmp_path):
    people, trials, described = asked([question("consent_to_use", "choice", options=["Yes", "no"])])
    people = people.rename(columns={"seen": "consent_to_use"})
    people.loc[[2, 3], "exclusion"] = ["no consent", "retake"]
    described["history"] = [{"kind": "exclusion", "participant": "p00002", "label": "no consent"}]
    (tmp_path / "plan.toml").write_text('[exclude.answers]\nconsent_to_use = "yes"')
    text = read(tmp_path, people, trials, described)
    assert "(1 as not eligible, 1 for lack of consent, and 1 by hand)" in text
    assert "by the plan: no consent | 1 | 0 | 1\nExcluded by hand: no consent | 1 | 0 | 1" in text


def test_a_rule_that_met_people_in_unlike_forms_says_so(tmp_path):
    people, trials, described = asked()
    (later,) = described["designs"]
    described["designs"] = [
        later | {"id": "none", "questions": []},
        later | {"id": "short", "questions": later["questions"][:4]},
        later,
    ]
    people["design"] = ["none"] * 3 + ["short"] * 2 + [later["id"]] * 11
    (tmp_path / "plan.toml").write_text("exclude.below.reflection = 1")
    text = read(tmp_path, people, trials, described)
    assert "reflection was also applied to 2 participants who had an earlier form" in text
    assert "reflection could not apply to 3 participants" in text


def test_a_refusal_under_an_earlier_plan_is_no_exclusion_by_hand(tmp_path):
    people, trials, described = asked([question("consent", "choice", options=["yes", "no"])])
    people = people.assign(consent=["no", *["yes"] * 15], exclusion=["no_consent", *[""] * 15])
    history = [{"kind": "plan", "text": 'exclude.answers.consent = "no"'}]
    text = read(tmp_path, people, trials, described | {"history": history})
    assert "1 was excluded for lack of consent" in text and "by hand" not in text
    assert "no answers that may be used from 1 lost participant" in text


def test_a_plan_that_followed_a_pilot_came_only_before_its_own_task(tmp_path):
    people, trials, described = simulate_blocks(
        {"a": [block("x", 4), block("y", 4)]}, n=2, id="d2", prefix="q"
    )
    pilot = simulate_blocks({"a": [block("x", 4)]}, n=2)
    history = [{"kind": "plan", "consented": 2, "text": "alpha = 0.01"}]
    (tmp_path / "plan.toml").write_text(history[0]["text"])
    both = study(*pilot[2]["designs"], *described["designs"], history=history)
    text = read(tmp_path, pd.concat([pilot[0], people]), pd.concat([pilot[1], trials]), both)
    assert "It was stored before the first participant in this task consented." in text


def test_stage_1_announces_the_comparison_of_the_two_accounts(tmp_path):
    quiz = block("quiz", 4, measure_intent=True)
    blocks = {"no_hint": [quiz], "strong_hint": [quiz | {"hint": "Think."}]}
    (tmp_path / "plan.toml").write_text(plan_text(("strong_intent", "positive", 0.5), top="per_group = 9"))
    dataset = load(write(tmp_path, *simulate_blocks(blocks, n=1)))
    text = " ".join(line for each in stage1.compose(plan_for(dataset), dataset) for line in lines(each))
    for said in (
        "act on their own intent, or on which word",
        "Regret is a participant’s",
        "the test pools all",
    ):
        assert said in text
    assert "those of design d1" in text and "cues will be drawn at random from 50." in text


def test_a_moderator_is_said_to_follow_the_manipulation(text):
    assert "reflection comes after the quiz, and so after the manipulation" in text
    assert "worry comes after" not in text  # it is asked before any hint is shown


def test_a_question_before_the_quiz_follows_instructions_that_differ(tmp_path):
    people, trials, study = asked()
    study["designs"][0]["conditions"][0]["measure_intent"] = True
    dataset = load(write(tmp_path, people, trials, study))
    said = caution([declared(study)["worry"]], dataset)
    assert "comes after instructions that differ between conditions" in said


def test_the_stage_1_document_has_the_same_rules_and_moderators(dataset):
    text = plain(
        "\n".join(line for block in stage1.compose(plan_for(dataset), dataset) for line in lines(block))
    )
    assert f"We will also exclude {RULES}" in text
    assert "If the exclusions below leave fewer, we will recruit more" in text
    assert "A wrong answer to check will bring the instructions back" in text
    assert "check | Text of check?\n• left\n• right | Asked before the quiz" in text
    assert "The right answer is “left”, in up to 2 attempts." in text
    assert "how accuracy goes with reflection and worry, and whether that differs between conditions" in text


def test_a_small_groups_private_answers_and_answers_to_another_wording_are_not_shown(tmp_path):
    people, trials, described = asked()
    latest = described["designs"][0]
    earlier = latest | {"id": "d0", "questions": [each | {"text": "Otherwise?"} for each in QUESTIONS]}
    people["design"] = pd.Series(["d0"] * 5).reindex(people.index, fill_value="d1")
    text = read(tmp_path, people, trials, study(earlier, latest))
    assert "Text of ill?\nyes | — | — | 0 (0%)" in text
    assert "Text of seen?\nYes | 0 (0%) | 0 (0%) | 0 (0%)\nno | 3 (100%) | 7 (100%) | 10 (100%)" in text
    assert "only those count who were asked in the latest form" in text
