"""Blocks, conditions and questions on the dashboard."""

import tomllib

import pytest

from tests.support.dashboard import logged_in
from tests.support.participant import Participant
from tests.support.questions import SEEN, ask

HYPOTHESIS = '[[hypotheses]]\nname = "H{}"\ntest = "{}"\ndirection = "either"\nsmallest_d = 0.5\n'
DESIGN = """
[[blocks]]
name = "learn"
trials = 3

# Why it is short.
[[blocks]]
name = "test"
trials = 2
feedback = false  # on purpose
reward = { strong = 0.2, weak = 0.80 }

[[conditions]]
name = "calm"
hint = '''
  Two
lines. '''
blocks.test.hint = ""

[[conditions]]
name = "hurried"
deadline = "Hard"
time_limit_s = 1.5
[conditions.blocks.test]
text = "Faster"

[[questions]]
name = "sure"
kind = "scale"
text = "Sure?"
options = ["no, never", "", "yes"]
score = "trust"
reversed = true

[[questions]]
name = "ball"
kind = "text"
text = "The ball?"
answer = [5, 0.05, "five"]
private = false
"""


class Editor:
    def __init__(self, lab):
        self.lab, self.page = lab, logged_in(lab, address="/admin/setup")

    def list(self, kind):
        return self.page.open(f"/admin/setup/{kind}")

    def edit(self, kind, name):
        return self.list(kind).follow(name)

    def add(self, kind, /, **fields):
        return self.list(kind).follow(f"Add a {kind[:-1]}").press("Save", fields)

    @property
    def text(self):
        return (self.lab.folder / ".draft/study.toml").read_text("utf-8")

    def __getitem__(self, table):
        return tomllib.loads(self.text)[table]


@pytest.fixture
def editor(lab):
    lab.design(DESIGN)
    return Editor(lab)


def test_saving_any_page_changes_only_what_was_typed(lab, editor):
    expected = (lab.folder / "study.toml").read_text("utf-8")
    for kind in ("blocks", "conditions", "questions"):
        for name in (entry["name"] for entry in tomllib.loads(DESIGN)[kind]):
            editor.edit(kind, name).press("Save")
    assert "Everything is published" in editor.list("settings").press("Save")
    editor.list("settings").press("Save", title="New")
    editor.edit("conditions", "hurried").press("Save", time_limit_s="0.75")
    editor.edit("questions", "ball").press("Save", text="A ball?")
    for old, new in (
        ('"Word association quiz"', '"New"'),
        ("_s = 1.5\n", "_s = 0.75\n"),
        ("The ball", "A ball"),
    ):
        expected = expected.replace(old, new)
    assert editor.text == expected


def test_a_second_block_spells_out_the_first_and_takes_over_the_trials(lab):
    editor = Editor(lab)
    assert "Keep at least one block" in editor.edit("blocks", "quiz").press("Remove this block")
    editor.add("blocks", name="test", trials="20", feedback="no")
    editor.edit("blocks", "quiz").press("Save", trials="30")
    assert editor["blocks"] == [
        {"name": "quiz", "trials": 30},
        {"name": "test", "trials": 20, "feedback": False},
    ]
    assert "trials" not in editor["quiz"] and not editor.list("settings").tree.xpath(
        "//*[@name='quiz-trials']"
    )
    changes = editor.list("publish").text.partition("Changes for newcomers")[2]
    assert "Blocks quiz quiz (30), test (20) Feedback in the block test yes no" in changes


def test_overrides_follow_their_block_when_it_moves_is_renamed_or_goes(editor):
    blocks = editor.list("blocks")
    blocks.press("Up: test"), blocks.press("Up: test")
    editor.edit("blocks", "test").press("Save", name="probe")
    assert [block["name"] for block in editor["blocks"]] == ["probe", "learn"]
    assert '# Why it is short.\n[[blocks]]\nname = "probe"' in editor.text
    assert [one["blocks"] for one in editor["conditions"]] == [
        {"probe": {"hint": ""}},
        {"probe": {"text": "Faster"}},
    ]
    assert "no block called “test”" in blocks.press("Up: test")
    editor.edit("blocks", "probe").press("Remove this block")
    assert not any("blocks" in one for one in editor["conditions"]) and "# on purpose" in editor.text


def test_a_hint_typed_for_a_block_that_was_renamed_meanwhile_is_kept_and_marked(editor):
    stale = editor.edit("conditions", "calm")
    editor.edit("blocks", "learn").press("Save", name="study")
    saved = stale.press("Save", {"blocks-learn-hint": "Typed"})
    assert "no block called 'learn'" in saved and saved.value("blocks-learn-hint").strip() == "Typed"
    assert "Saved." in saved.press("Save", {"blocks-learn-hint": "", "blocks-study-hint": "Typed"})
    assert editor["conditions"][0]["blocks"] == {"test": {"hint": ""}, "study": {"hint": "Typed"}}


def test_forms_that_were_open_while_a_block_was_added_still_save(lab):
    editor = Editor(lab)
    condition, settings = editor.edit("conditions", "no_hint"), editor.list("settings")
    editor.add("blocks", name="test", trials="1")
    condition.press("Save", hint="Typed"), settings.press("Save", title="Typed")
    assert editor["title"] == editor["conditions"][0]["hint"] == "Typed"


def test_the_form_of_an_entry_that_has_gone_comes_back_and_can_be_saved_as_a_new_one(editor):
    stale, questions = editor.edit("questions", "ball"), editor.list("questions")
    copy = questions.open(questions.tree.xpath("//a[@aria-label='Copy: ball']/@href")[0])
    stale.press("Remove this question")
    refused = stale.press("Save", text="Typed")
    assert "“ball” was renamed or removed" in refused and len(editor["questions"]) == 1
    refused.press("Save"), copy.press("Save", name="bat")
    ball = tomllib.loads(DESIGN)["questions"][1]
    assert editor["questions"][1:] == [ball | {"text": "Typed"}, ball | {"name": "bat"}]


def test_a_condition_overrides_one_block_and_the_changes_say_whom_it_reaches(editor):
    reward = {
        "blocks-test-reward-by": "mark",
        "blocks-test-reward-intent": ".15",
        "blocks-test-reward-other": "0.45",
    }
    wrong = editor.edit("conditions", "calm").press(
        "Save", reward | {"blocks-test-hint": "", "blocks-learn-hint": "-"}
    )
    assert "marks nothing" in wrong.error_at("blocks-test-reward-by")
    assert "marked word 15%, other word 45%" in wrong.press("Save", measure_intent="yes")
    assert editor["conditions"][0]["blocks"] == {
        "learn": {"hint": ""},
        "test": {"reward": {"intent": 0.15, "other": 0.45}},
    }
    changes = editor.list("publish")
    assert "in the block test for calm strong associate 20%, weak associate 80% marked word 15%" in changes
    assert (
        "Measure intent for calm no yes" in changes
        and "Hint in the block learn for calm Two lines. nothing" in changes
    )


def test_a_mistake_stands_at_its_field_and_the_typing_stays(editor):
    for kind, fields, place, words in [
        ("blocks", {"name": "learn", "trials": "1"}, "name", "Another block"),
        ("blocks", {"name": "more"}, "trials", "Fill this in"),
        ("blocks", {"name": "more", "trials": "1.5"}, "trials", "whole number"),
        ("questions", {"name": "score", "text": "A", "kind": "number"}, "name", "uses the name"),
        (
            "questions",
            {"name": "pick", "text": "A", "options": "a\r\nb", "answer": "c"},
            "answer",
            "among the options",
        ),
        ("conditions", {"name": "Über/ <b>?"}, "name", "lower-case"),
    ]:
        form = editor.add(kind, **fields)
        assert words in form.error_at(place) and form.value("name") == fields["name"]
    assert "Condition Über/ <b>?, name" in editor.list("publish")
    assert editor.page.open("/admin/setup").text.count("Needs fixing") == 1


def test_a_question_is_copied_changes_its_kind_and_is_removed(editor):
    questions = editor.list("questions")
    copy = questions.open(questions.tree.xpath("//a[@aria-label='Copy: sure']/@href")[0])
    copy.press("Save", name="calm", text="Calm?", reversed=None)
    assert editor["questions"][2] == {
        "name": "calm",
        "text": "Calm?",
        "kind": "scale",
        "options": ["no, never", "2", "yes"],
        "score": "trust",
    }
    editor.edit("questions", "sure").press("Save", kind="number", answer="0.50", min="-1", score="")
    assert editor["questions"][0] == {
        "name": "sure",
        "kind": "number",
        "text": "Sure?",
        "answer": 0.5,
        "min": -1,
    }
    editor.edit("questions", "ball").press("Save", kind="choice", options="5\n0.05\nfive")
    assert editor["questions"][1]["answer"] == ["5", "0.05", "five"]
    editor.edit("questions", "ball").press("Remove this question")
    changes = editor.list("publish")
    assert "Questions sure, ball sure, calm" in changes and "Kind of sure A scale A number" in changes
    assert "Question: Calm?" in changes and "Published." in changes.press("Publish")


def test_renaming_a_block_that_the_plan_tests_holds_publishing_back(lab):
    lab.design(DESIGN)
    (lab.folder / "plan.toml").write_text(HYPOTHESIS.format(7, "chance:calm@test"))
    editor = Editor(lab)
    editor.edit("questions", "ball").press("Remove this question")
    publish = editor.page.open("/admin/setup/publish")
    assert "Question ball The ball? nothing" in publish and "not passed its check" not in publish
    editor.edit("blocks", "test").press("Save", name="rush")
    refused = publish.press("Publish")
    assert (
        "cannot test H7" in refused and "has no block test" in refused and "not passed its check" in refused
    )


def test_a_plan_that_compares_regret_under_unlike_rewards_is_noted(lab):
    lab.design(DESIGN.replace('text = "Faster"', "reward = { strong = 1, weak = 0 }"))
    tests = ("regret:calm-hurried@learn", "regret:calm-hurried@test", "slope:calm-hurried")
    hypotheses = (HYPOTHESIS.format(n, test) for n, test in enumerate(tests))
    (lab.folder / "plan.toml").write_text("".join(hypotheses))
    page = Editor(lab).list("plan")
    assert [f"cannot test H{n}: the conditions’ rewards differ" in page for n in range(3)] == [
        False,
        True,
        True,
    ]


def test_a_question_stays_private_though_it_leaves_in_the_same_draft(lab):
    lab.set(trials=1)
    ask(lab, SEEN | {"when": "before"})
    Participant(lab.client(), "a").submit("questions", seen="no")
    editor = Editor(lab)
    editor.edit("questions", "seen").press("Save", private="yes")
    editor.edit("questions", "seen").press("Remove this question")
    assert "Published." in editor.list("publish").press("Publish")
    assert "seen" not in lab.export("--public").participants[0]
    editor.list("questions").press("Undo: Made the answers to seen private")
    assert lab.export("--public").participants[0]["seen"] == "no"


@pytest.mark.parametrize("text", [SEEN["text"], "Other words?"])
def test_the_answers_under_an_earlier_name_can_be_made_private(lab, text):
    ask(lab, SEEN | {"when": "before"})
    Participant(lab.client(), "a").submit("questions", seen="no")
    editor = Editor(lab)
    editor.edit("questions", "seen").press("Save", name="met", text=text)
    editor.edit("questions", "met").press("Save", private="yes")
    questions = editor.list("questions")
    assert "choice, private:" in questions and ("No longer asked" in questions) == (text != SEEN["text"])
    if text != SEEN["text"]:
        assert "No longer asked" not in questions.press("Make private: seen")
    assert "seen" not in lab.export("--public").participants[0]
