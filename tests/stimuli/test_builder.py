from collections import Counter
from itertools import permutations, product
from statistics import fmean

import pytest

from stimuli.audit import audit
from stimuli.builder import build
from stimuli.errors import InputError
from stimuli.norms import Norms
from stimuli.word_list import Triplet
from tests.stimuli.made_up_norms import random_associates

CAT = {"cat": {"dog": 0.34, "fur": 0.04}}


@pytest.mark.parametrize("seed", range(8))
def test_every_list_follows_the_guidelines(seed):
    associates = random_associates(seed)
    triplets = build(Norms(associates), 30, seed)
    assert len({word for item in triplets for word in item.words}) == 90
    for item in triplets:
        assert item.strong_strength == associates[item.cue][item.strong] == max(associates[item.cue].values())
        assert item.weak_strength == associates[item.cue][item.weak]
    for one, other in permutations(triplets, 2):
        assert all(associates[a].get(b, 0) < 0.1 for a, b in product(one.words, other.words))
    assert fmean(item.strong_strength for item in triplets) == pytest.approx(0.34, abs=0.015)
    assert fmean(item.weak_strength for item in triplets) == pytest.approx(0.04, abs=0.01)
    letters = Counter(item.cue[0] for item in triplets)
    assert len(letters) >= 24
    assert max(letters.values()) == 2
    assert audit(triplets, Norms(associates)) == {}


def test_the_seed_alone_decides_the_list():
    associates = random_associates(0)
    backwards = {cue: dict(reversed(associates[cue].items())) for cue in reversed(associates)}
    assert (
        build(Norms(associates), 20, 1) == build(Norms(backwards), 20, 1) != build(Norms(associates), 20, 2)
    )
    assert set(build(Norms(associates), 10, 1)) < set(build(Norms(associates), 20, 1))


@pytest.mark.parametrize(
    "other",
    [
        {"wolf": {"dogs": 0.34, "moon": 0.04}},
        {"wolf": {"howl": 0.34, "cats": 0.2, "moon": 0.04}},
        {"wolf": {"howl": 0.34, "moon": 0.04}, "fur": {"wolf": 0.1}},
    ],
    ids=["a plural", "evokes the first item", "is evoked by it"],
)
def test_items_that_overlap_are_never_both_chosen(other):
    for seed in range(4):
        with pytest.raises(InputError, match="can supply 1 triplets with this seed, not 2"):
            build(Norms(CAT | other), 2, seed)


@pytest.mark.parametrize(
    "associates",
    [
        {"dog": 0.34, "mouse": 0.34, "fur": 0.04},
        {"dog": 0.6, "fur": 0.04},
        {"dog": 0.34, "fur": 0.15},
        {"alley cat": 0.36, "dog": 0.34, "fur": 0.04},
        {"dog": 0.34, "cats": 0.04},
    ],
    ids=["a tie", "too strong", "no weak word", "the strongest is a phrase", "the cue's plural"],
)
def test_cues_that_make_no_item(associates):
    with pytest.raises(InputError, match="can supply 0"):
        build(Norms({"cat": associates}), 1, 1)


def test_an_avoided_word_gives_way_in_any_form():
    norms = Norms({"cat": {"dog": 0.34, "purring": 0.04, "whiskers": 0.08}})
    assert build(norms, 1, 1, avoid={"purr"}) == [Triplet("cat", "dog", "whiskers", 0.34, 0.08)]


def test_a_cue_that_evokes_an_offensive_word_is_left_out():
    with pytest.raises(InputError, match="can supply 0"):
        build(Norms({"cat": CAT["cat"] | {"rude": 0.2}}), 1, 1, offensive={"rude"})


@pytest.mark.parametrize("poor", ["wrong", "wonder", "circumnavigation"])
def test_a_word_that_could_mislead_is_a_last_resort(poor):
    norms = Norms({"roam": {"wander": 0.34, poor: 0.04, "travel": 0.05}})
    assert {build(norms, 1, seed)[0].weak for seed in range(10)} == {"travel"}
