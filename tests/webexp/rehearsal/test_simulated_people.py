from random import Random
from statistics import mean

import pytest

from stimuli.word_list import Triplet
from webexp.rehearsal.people import Person
from webexp.study.settings import Condition

ITEM = Triplet("cue", "strong", "weak")


# Final regret from Figure 4.5 of Forney (2018), and the counter-intent share from Table 4.1.
@pytest.mark.parametrize(
    ("name", "regret", "countering"),
    [("no_hint", 25.5, 18 / 55), ("weak_hint", 23.3, 17 / 55), ("strong_hint", 20.0, 30 / 55)],
)
def test_simulated_people_behave_at_about_the_published_rates(name, regret, countering):
    people = [Person(Random(seed), Condition(name=name), 50) for seed in range(500)]
    regrets = [
        sum(person.move(trial, ITEM).choice == "strong" for trial in range(1, 51)) for person in people
    ]
    assert mean(regrets) == pytest.approx(regret, abs=1)
    assert mean(person.strategy == "counter_intent" for person in people) == pytest.approx(
        countering, abs=0.06
    )
