import pytest

from tests.webexp.decisions.world import World


@pytest.mark.parametrize("seed", [0, pytest.param(1, marks=pytest.mark.long)])
def test_no_sequence_pays_twice_loses_work_or_brings_back_what_was_erased(any_lab, seed):
    World(any_lab, seed + 10 * bool(any_lab.database_url)).play(steps=70)
