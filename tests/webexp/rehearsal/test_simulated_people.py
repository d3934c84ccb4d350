"""The rates were set from Table 4.1 and the mean regrets. These tests use what they were not set from."""

from random import Random

import numpy as np
import pytest
from scipy import stats

from stimuli.word_list import Triplet
from webexp.rehearsal.people import Person
from webexp.study.design import Treatment

ITEM = Triplet("cue", "strong", "weak")
NO_HINT, WEAK_HINT = Treatment(name="no_hint"), Treatment(name="weak_hint", hint="A hint")
STRONG_HINT = Treatment(name="strong_hint", hint="A hint")


def simulate(condition, seeds, effect=1):
    """Each person's regret, median time and strategy."""
    people = [Person(Random(seed), condition, 50, effect) for seed in seeds]
    moves = [[person.move(trial, ITEM) for trial in range(1, 51)] for person in people]
    return (
        np.array([sum(move.choice == "strong" for move in own) for own in moves]),
        np.array([np.median([move.rt_ms for move in own]) for own in moves]),
        np.array([person.strategy for person in people]),
    )


def likely_t(first, second, sizes):
    """The range of t in 95% of studies of that size, if these two samples were the populations."""
    d = (first.mean() - second.mean()) / np.sqrt((first.var() + second.var()) / 2)
    return stats.nct.interval(0.95, sum(sizes) - 2, d * np.sqrt(np.prod(sizes) / sum(sizes)))


def test_the_published_t_values_could_have_come_from_these_people():
    groups = [
        simulate(one, range(n * 400, n * 400 + 400))
        for n, one in enumerate((NO_HINT, WEAK_HINT, STRONG_HINT))
    ]
    regret, time, strategy = map(np.concatenate, zip(*groups, strict=True))
    follows, counters = strategy == "intent", strategy == "counter_intent"
    # Section 4.2 of Forney (2018). Each depends on the spread between people, as well as on the means.
    for published, first, second, sizes in (
        (4.38, groups[0][0], groups[2][0], (55, 55)),
        (7.47, regret[follows], regret[counters], (38, 65)),
        (3.06, time[counters], time[follows], (65, 38)),
    ):
        low, high = likely_t(first, second, sizes)
        assert low < published < high


@pytest.mark.parametrize(
    "other", [WEAK_HINT, STRONG_HINT, Treatment(name="own", hint="A hint", measure_intent=True)]
)
def test_with_no_effect_a_person_does_the_same_in_any_condition(other):
    for ours, theirs in zip(simulate(NO_HINT, range(40), 0), simulate(other, range(40), 0), strict=True):
        assert (ours == theirs).all()


def test_the_effect_scales_the_difference():
    def difference(effect):
        return (
            simulate(NO_HINT, range(250), effect)[0] - simulate(STRONG_HINT, range(250), effect)[0]
        ).mean()

    whole = difference(1)
    assert [difference(effect) / whole for effect in (-1, 0.5, 2)] == pytest.approx([-1, 0.5, 2], rel=0.15)
