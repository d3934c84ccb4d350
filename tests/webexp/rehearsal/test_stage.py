import pytest

from tests.support.lab import Export

DESIGN = """
[[blocks]]
name = "luck"
trials = 4
reward = { strong = 0.3, weak = 0.6 }
[[blocks]]
name = "haste"
trials = 4
deadline = "hard"
[[conditions]]
name = "calm"
hint = "A hint"
[[conditions]]
name = "hurried"
measure_intent = true
blocks.haste.time_limit_s = 1.5
"""


@pytest.fixture
def rehearse(lab, tmp_path):
    lab.set(refill=True)
    lab.design(DESIGN)

    def run(name, *options):
        lab.run("rehearse", "--participants", 7, "--out", tmp_path / name, *options)
        return Export(tmp_path / name)

    return run


def test_a_seed_fixes_the_answers_the_luck_the_assignment_and_the_order(rehearse):
    first, again, other = (rehearse(name, "--seed", seed) for name, seed in (("a", 7), ("b", 7), ("c", 8)))
    for person in first.participants + again.participants:
        del person["started_at"]
    assert (first.participants, first.trials) == (again.participants, again.trials)
    assert [row["cue"] for row in first.trials] != [row["cue"] for row in other.trials]


def test_haste_costs_choices_unless_the_effect_is_zero(rehearse):
    assert "" in {row["choice"] for row in rehearse("a").trials}
    assert "" not in {row["choice"] for row in rehearse("b", "--effect", 0).trials}


def test_simulated_people_take_the_time_that_they_claim_and_answer_only_what_is_asked(rehearse):
    export = rehearse("data")
    assert set(export.column("flag_clock")) == {"0"} and set(export.column("politics")) == {""}
    finishers = [person for person in export.participants if person["step"] == "finished"]
    assert finishers
    for person in finishers:
        claimed = sum(
            float(row["rt_ms"]) for row in export.trials if row["participant"] == person["participant"]
        )
        assert float(person["duration_s"]) > claimed / 1000


@pytest.mark.parametrize("effect", ["nan", "inf", "big"])
def test_an_effect_is_a_number(lab, tmp_path, effect):
    assert (
        "--effect" in lab.run("rehearse", "--out", tmp_path / "data", "--effect", effect, fails=True).stderr
    )
