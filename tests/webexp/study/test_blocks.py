import re
from cProfile import Profile
from pstats import Stats

import pytest

from webexp.server.readiness import review
from webexp.study.folder import load_study

DESIGN = """
[[blocks]]
name = "learn"
trials = 30

[[blocks]]
name = "reversal"
trials = 20
time_limit_s = 5
hint = "Think."
reward = { strong = 1, weak = 0 }

[[conditions]]
name = "calm"

[[conditions]]
name = "hurried"
time_limit_s = 1.5
hint = ""
blocks.learn.time_limit_s = 2.0
"""


def test_the_most_specific_setting_wins_and_the_export_tells_each_block(lab):
    lab.design(DESIGN)
    lab.app()
    calm, hurried = (one["blocks"] for one in lab.export().study["designs"][0]["conditions"])
    assert [(one["time_limit_s"], one["hint"]) for one in calm] == [(30, ""), (5, "Think.")]
    assert [(one["time_limit_s"], one["hint"]) for one in hurried] == [(2, ""), (1.5, "")]
    assert [one["reward"] for one in hurried] == [{"strong": 0, "weak": 1}, {"strong": 1, "weak": 0}]


def test_writing_out_the_defaults_makes_no_new_design(lab):
    before = load_study(lab.folder).design.id
    lab.set(time_limit_s=30.0)
    lab.add('[[blocks]]\nname = "quiz"\ntrials = 50\nreward = { weak = 1, strong = 0 }\ndeadline = "Soft"')
    assert load_study(lab.folder).design.id == before


@pytest.mark.parametrize(
    ("old", "new", "cure"),
    [
        ("trials = 20", "trials = 21", "up to 30 of its cues go to learn. Lower the trials or add words"),
        ("blocks.learn.time_limit_s = 2.0", "blocks.lern.time_limit_s = 2", "Write 'learn' if you meant"),
        ("blocks.learn.time_limit_s = 2.0", "[conditions.blocks.last]", "Use one of: learn, reversal"),
        ("blocks.learn.time_limit_s = 2.0", "blocks.learn.trials = 2", "the same in every condition"),
        ("time_limit_s = 30", "trials = 49", "the blocks add up to 50 trials"),
        ("reward = { strong = 1, weak = 0 }", "reward = { strong = 0.5, weak = 0.5 }", "Make them differ"),
        ("reward = { strong = 1, weak = 0 }", "reward = { strong = 1, other = 0 }", "give one pair"),
        ("reward = { strong = 1, weak = 0 }", "reward = { strong = 15, weak = 0 }", "a chance from 0 to 1"),
        ("reward = { strong = 1, weak = 0 }", "reward = { intent = 0, other = 1 }", "Turn measure_intent on"),
        ("time_limit_s = 5", 'word_list = "second.csv"', "Add that word list"),
        ("time_limit_s = 5", 'deadline = "firm"', "'soft' or 'hard'"),
        ("time_limit_s = 5", 'time_limit_s = "1,5"', "write a number"),
        ('name = "reversal"', 'name = "The end"', "lower-case letters"),
    ],
)
def test_a_bad_setting_gets_its_line_and_the_cure(lab, old, new, cure):
    lab.design(DESIGN)
    line = (lab.folder / "study.toml").read_text("utf-8").splitlines().index(old) + 1
    lab.edit(old, new)
    assert re.search(f"line {line},.*{re.escape(cure)}", lab.run("check", fails=True).output)


@pytest.mark.parametrize(("count", "cure"), [(1, "[[blocks]]"), (2, "[[heading]]")])
def test_a_heading_in_single_brackets_gets_double_ones_as_its_cure(lab, count, cure):
    lab.add('[blocks]\nname = "a"\ntrials = 5\n' * count)
    assert cure in lab.run("check", fails=True).output


def test_checking_a_study_takes_work_in_proportion_to_its_conditions(lab):
    def calls_after_adding(numbers):
        lab.add("".join(f'[[conditions]]\nname = "c{n}"\nhint = "Hint {n}"\n' for n in numbers))
        assert not review(lab.folder).problems
        with Profile() as profile:
            review(lab.folder)
        return Stats(profile).total_calls

    lab.keep_only(None)
    lab.add("".join(f'[[blocks]]\nname = "b{n}"\ntrials = 2\n' for n in range(20)))
    ten, twenty, thirty = (calls_after_adding(range(first, first + 10)) for first in (0, 10, 20))
    assert thirty - twenty < 1.1 * (twenty - ten)
