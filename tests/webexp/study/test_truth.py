"""`check` refuses what we wrote once it is untrue, and our present texts stay true by themselves."""

import shutil
from itertools import product
from pathlib import Path

import pytest

from tests.support.participant import Participant
from webexp.server.readiness import review
from webexp.study.file_names import TEXT_FILES
from webexp.study.folder import load_study

RELEASED = Path(__file__).parents[1] / "released/0.1.0/study"
REVERSED = "reward = { strong = 1, weak = 0 }"
BY_CHANCE = "reward = { strong = 0.2, weak = 0.8 }"
BY_MARK = "reward = { intent = 0, other = 1 }\nmeasure_intent = true"
HARD, BLIND = 'deadline = "hard"', "feedback = false"


def blocks(second, first=""):
    return f'[[blocks]]\nname = "a"\ntrials = 30\n{first}\n[[blocks]]\nname = "b"\ntrials = 20\n{second}\n'


def plain(extra=""):
    return f'[[conditions]]\nname = "plain"\n{extra}\n'


def with_old_texts(lab):
    for name in TEXT_FILES:
        shutil.copy(RELEASED / name, lab.folder)


def places(lab):
    return sorted({(one.file, one.line) for one in review(lab.folder, live=False).problems})


@pytest.mark.parametrize(
    ("rule", "untrue"),
    [
        (REVERSED, [("debrief.md", 5)]),
        (BY_CHANCE, [("consent.md", 13), ("debrief.md", 5), ("instructions.md", 6), ("instructions.md", 10)]),
        (BY_MARK, [("debrief.md", 5), ("instructions.md", 3), ("instructions.md", 8)]),
        (HARD, [("consent.md", 12), ("instructions.md", 3), ("instructions.md", 10)]),
        (BLIND, [("instructions.md", 3), ("instructions.md", 10)]),
        ("time_limit_s = 2.5", [("instructions.md", 3)]),
        ('text = "Halfway."', []),
    ],
)
def test_the_texts_of_the_first_release_are_refused_at_their_lines(lab, rule, untrue):
    lab.design(blocks(rule) + plain())
    with_old_texts(lab)
    assert places(lab) == untrue


def test_a_consent_text_that_leaves_out_the_terms_is_noted_and_ours_is_not(lab):
    ours = (lab.folder / "consent.md").read_text("utf-8")
    lab.design(blocks(f"{HARD}\n{BLIND}\n{BY_CHANCE}") + plain())
    assert "its limit, that results can go unshown, that rewards are partly luck" in lab.run("check").stdout
    (lab.folder / "consent.md").write_text(ours, "utf-8")
    assert "may not tell" not in lab.run("check").stdout


def test_whatever_the_first_release_could_run_still_passes(lab):
    with_old_texts(lab)
    lab.set(time_limit_s=1, bonus=0)
    assert places(lab) == []
    lab.keep_only("no_hint")
    lab.add('[[conditions]]\nname = "asked"\nmeasure_intent = true\nhint = "The rule has changed."\n')
    assert places(lab) == []


def test_a_hint_is_refused_where_it_is_written_with_the_cause_and_the_cure(lab):
    lab.add(blocks(REVERSED))
    lines = (lab.folder / "study.toml").read_text("utf-8").splitlines()
    problems = review(lab.folder).problems
    assert [one.setting for one in problems] == [("conditions", index, "hint") for index in (1, 2, 2)]
    assert all(lines[one.line - 1].startswith("hint = ") for one in problems)
    assert [one.text for one in problems[1:]] == [
        "“One rule holds for the whole quiz.” is untrue, as the rewards change between blocks. "
        "Reword or remove it",
        "“The answer you feel like choosing first is likely never right.” is untrue, "
        "as the first impulse can be rewarded in the block b. Reword or remove it",
    ]


@pytest.mark.parametrize(("rule", "is_true"), [(REVERSED, True), (HARD, False)])
def test_the_rule_has_changed_only_if_it_has(lab, rule, is_true):
    lab.design(blocks(rule) + plain('blocks.b.hint = "The rule has changed."'))
    assert (places(lab) == []) == is_true


@pytest.mark.parametrize(
    ("sentence", "is_refused"),
    [
        ("The less common\nword was always\r\n  the correct one.", True),
        ("In fact, the **rarer** word was _always_ right!", True),
        ("THE LESS COMMON OF THE TWO WAS ALWAYS CORRECT, not the obvious one", True),
        ("One and the same rule holds throughout.", True),
        ("Your mark isn’t scored.", True),
        ("The less common word was not always the correct one.", False),
        ("The less common word wasn't always correct.", False),
        ("In the first part, the less common word was always the correct one.", False),
        ("The less common word was always correct until the rule changed.", False),
        ("One rule did not hold for the whole quiz.", False),
        ("No single rule holds for the whole quiz.", False),
        ("{# The less common word was always the correct one. #}Thank you.", False),
    ],
)
def test_a_light_edit_is_still_ours_and_a_correction_is_not(lab, sentence, is_refused):
    lab.design(blocks(BY_MARK) + plain())
    (lab.folder / "debrief.md").write_bytes(f"Thanks.\n\n{sentence}".encode())
    assert [file for file, _ in places(lab)] == ["debrief.md"] * is_refused


def test_the_starting_texts_are_true_under_any_rules(lab):
    lab.keep_only(None)
    path = lab.folder / "study.toml"
    start, rules = path.read_text("utf-8"), ("", REVERSED, BY_CHANCE, BY_MARK, HARD, BLIND)
    for first, second in product(("", BY_MARK, BLIND), rules):
        own = '[[conditions]]\nname = "own"\ntime_limit_s = 2.5\n' + second
        path.write_text(start + blocks(second, first) + plain() + own, "utf-8")
        assert places(lab) == [], (first, second)


def test_instructions_give_the_readers_own_limit_and_nothing_of_what_is_to_come(lab):
    lab.keep_only(None)
    lab.add(blocks(f"{REVERSED}\n{HARD}\ntime_limit_s = 4") + plain("blocks.a.time_limit_s = 2.5"))
    lab.add('[[conditions]]\nname = "calm"\n')
    client = lab.client()
    pages = [client.get(Participant(client, name).page).text for name in ("a1", "b2")]
    assert sorted("within 2.5 seconds" in page for page in pages) == [False, True]
    assert sorted("within 30 seconds" in page for page in pages) == [False, True]
    assert not any("4 seconds" in page or "ends without" in page for page in pages)
    texts = load_study(lab.folder).design.texts
    assert "2.5–30 seconds" in texts["consent"] and "may end when its time runs out" in texts["consent"]
    assert "rule" not in texts["consent"] and "rule could change" in texts["debrief"]


def test_a_reversal_changes_no_word_before_the_debrief(lab):
    lab.keep_only("no_hint")
    before = load_study(lab.folder).design.texts
    lab.add(blocks(REVERSED))
    after = load_study(lab.folder).design.texts
    assert [name for name in after if after[name] != before.get(name)] == ["debrief"]


def test_luck_is_in_the_consent_text_and_the_cost(lab):
    lab.keep_only(None)
    lab.set(bonus=0.1)
    lab.add(
        blocks(BY_CHANCE) + plain() + '[[conditions]]\nname = "poor"\nreward = { strong = 0, weak = 0.5 }\n'
    )
    # At best 30 + 20 × 0.8 or 50 × 0.5 wins; by guessing 15 + 10 or 12.5.
    consent = load_study(lab.folder).design.texts["consent"]
    assert "up to $5.00" in consent and "earn $2.50–$4.60 on average" in consent
    output = lab.run("check").stdout
    assert "$1.25–$2.50 for guessing" in output and "at most $6.20 a person" in output


def test_one_second_is_singular_and_a_choice_without_a_mark_is_not_called_final(lab):
    lab.set(time_limit_s=1)
    assert "within 1 second earns" in load_study(lab.folder).design.texts["consent"]
    page = Participant(lab.client(), "a1").read()
    assert "within 1 second" in page and "1 seconds" not in page
    assert "Choose a word." in page and "Now make your final choice" not in page
