"""The rates were set from Table 4.1 and the mean regrets. These tests use what they were not set from."""

import tomllib
from random import Random

import numpy as np
import pandas as pd
import pytest
from scipy import stats

from stimuli.word_list import Triplet
from webexp.participation.schedule import Trial
from webexp.rehearsal.circumstances import circumstances
from webexp.rehearsal.people import Person
from webexp.study import templates
from webexp.study.design import Design
from webexp.study.phrases.phrasebook import ENGLISH
from webexp.study.settings import Settings

ITEM = Triplet("cue", "strong", "weak")
NOBODY = {
    "researcher": {"name": "A", "email": "a@example.org", "institution": "B"},
    "identity": {"id": "1", "first_password_hash": "1"},
}
COLUMNS = ("person", "block", "trial", "strategy", "correct", "rt_ms", "late")


def design_of(template, extra=""):
    settings = tomllib.loads(templates.contents(template)["study.toml"] + extra) | NOBODY
    return Design.of(Settings(**settings), {"triplets.csv": [ITEM]}, {}, ENGLISH)


def simulate(design, condition, seeds, effect=1):
    """One row for each trial."""
    rows, stretches = [], circumstances(design, effect)[condition]
    for seed in seeds:
        person = Person(Random(seed), design.trials)
        for block, now in zip(design.blocks_of(condition), stretches, strict=True):
            person.enter(now)
            for number in range(block.trials):
                move = person.move(ITEM)
                late = move.rt_ms > 1000 * block.time_limit_s
                choice = None if late and block.is_hard else move.choice
                outcome = Trial(number, block, ITEM, True, f"{seed}{block.name}").outcome(choice, move.intent)
                person.learn(move, outcome.rewarded if choice and block.feedback else None)
                correct = outcome.correct if choice else np.nan
                rows.append((seed, block.name, number, person.strategy, float(correct), move.rt_ms, late))
    return pd.DataFrame(rows, columns=COLUMNS)


def accuracy(trials, where="trial >= 0"):
    return trials.query(where).correct.mean()


def likely_t(first, second, sizes):
    """The range of t in 95% of studies of that size, if these two samples were the populations."""
    d = (first.mean() - second.mean()) / np.sqrt((first.var() + second.var()) / 2)
    return stats.nct.interval(0.95, sum(sizes) - 2, d * np.sqrt(np.prod(sizes) / sum(sizes)))


def test_the_published_t_values_could_have_come_from_these_people():
    design = design_of("replication")
    groups = [
        simulate(design, one.name, range(n * 300, n * 300 + 300))
        .groupby("person")
        .agg({"correct": "sum", "rt_ms": "median", "strategy": "first"})
        for n, one in enumerate(design.conditions)
    ]
    people = pd.concat(groups)
    follows, counters = (people[people.strategy == one] for one in ("intent", "counter_intent"))
    # Section 4.2 of Forney (2018). Each depends on the spread between people, as well as on the means.
    for published, first, second, sizes in (
        (4.38, groups[2].correct, groups[0].correct, (55, 55)),
        (7.47, counters.correct, follows.correct, (65, 38)),
        (3.06, counters.rt_ms, follows.rt_ms, (65, 38)),
    ):
        low, high = likely_t(first, second, sizes)
        assert low < published < high


@pytest.mark.parametrize("template", templates.NAMES)
def test_with_no_effect_a_person_does_the_same_in_any_condition(template):
    own = '[[conditions]]\nname = "own"\nhint = "A hint"\nmeasure_intent = true\ntime_limit_s = 1.5\n'
    design = design_of(template, own)
    first, *others = (simulate(design, one.name, range(10), effect=0) for one in design.conditions)
    assert all(first.equals(other) for other in others)


def test_with_no_effect_even_another_rule_leaves_accuracy_the_same():
    design = design_of("reversal", '[[conditions]]\nname = "same"\nreward = { strong = 0, weak = 1 }\n')

    def gap(effect):
        same, untold = (simulate(design, one, range(150), effect) for one in ("same", "untold"))
        return accuracy(same, "block == 'reversal' and trial < 5") - accuracy(
            untold, "block == 'reversal' and trial < 5"
        )

    assert gap(0) == pytest.approx(0, abs=0.06) and gap(1) > 0.1


def test_the_effect_scales_the_difference():
    design = design_of("replication")

    def difference(effect):
        hinted, plain = (simulate(design, one, range(150), effect) for one in ("strong_hint", "no_hint"))
        return accuracy(hinted) - accuracy(plain)

    whole = difference(1)
    assert [difference(effect) / whole for effect in (-1, 0.5, 2)] == pytest.approx([-1, 0.5, 2], rel=0.2)


def test_people_keep_what_they_learnt_without_feedback_and_learn_nothing_from_it():
    taught = simulate(design_of("transfer"), "strong_hint", range(100))
    assert accuracy(taught, "block == 'test' and trial >= 10") > 0.55
    blind = '[[conditions]]\nname = "blind"\nfeedback = false\nreward = { strong = %d, weak = %d }\n'
    weak, strong = (
        simulate(design_of("transfer", blind % pays), "blind", range(10)) for pays in ((0, 1), (1, 0))
    )
    assert (weak.correct + strong.correct == 1).all()


def test_people_reverse_with_the_rule_and_sooner_if_they_are_told():
    untold, told = (simulate(design_of("reversal"), one, range(100)) for one in ("untold", "told"))
    early, late = "block == 'reversal' and trial < 5", "block == 'reversal' and trial >= 15"
    assert accuracy(untold, early) < 0.5 < accuracy(told, early)
    assert accuracy(untold, late) > 0.55


def test_haste_brings_back_the_impulse_and_some_timeouts():
    calm, hurried = (
        simulate(design_of("time-pressure"), one, range(100)).query("block == 'test'")
        for one in ("unhurried", "hurried")
    )
    assert accuracy(hurried) < accuracy(calm) - 0.1
    assert calm.late.mean() < 0.01 and 0.05 < hurried.late.mean() < 0.3


def test_people_learn_to_switch_in_the_casino():
    trials = simulate(design_of("casino"), "no_hint", range(100))
    assert accuracy(trials, "trial >= 40") > accuracy(trials, "trial < 10") + 0.05
