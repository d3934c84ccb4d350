from stimuli.audit import audit, describe
from stimuli.norms import Norms
from stimuli.word_list import Triplet

NORMS = Norms(
    {
        "cat": {"dog": 0.344, "fur": 0.04},
        "dog": {"cat": 0.5},
        "wolf": {"howl": 0.36, "cat": 0.2, "dogs": 0.06, "moon": 0.02},
    }
)


def disagreements(*fields):
    return audit([Triplet(*fields)], NORMS).get("Disagreements with the norms")


def test_rounded_or_absent_strengths_and_capitals_are_no_fault():
    assert disagreements("Cat", "DOG", "fur", 0.34, 0.04) is disagreements("cat", "dog", "fur") is None


def test_a_strength_copied_in_the_wrong_direction():
    assert disagreements("cat", "dog", "fur", 0.5, 0.04) == [
        "cat: 'dog' is listed at .500, but has .344; .500 is the strength from 'dog' to 'cat'"
    ]


def test_a_strong_word_that_is_not_the_strongest():
    assert disagreements("cat", "fur", "dog") == [
        "cat: the strongest associate is 'dog' (.344), not 'fur' (.040)",
        "cat: 'dog' (.344) is no weaker than 'fur' (.040)",
    ]


def test_words_that_the_norms_lack():
    assert disagreements("emu", "bird", "egg") == ["emu: not a cue in the norms"]
    assert disagreements("cat", "dog", "hat") == ["cat: 'hat' is not among its associates"]


def test_overlap_between_items():
    assert audit([Triplet("cat", "dog", "fur"), Triplet("wolf", "howl", "dogs")], NORMS, {"howling"}) == {
        "Repeated words": ["'dog' or 'dogs' appears 2 times: cat, wolf"],
        "Words to avoid": ["wolf: 'howl'"],
        "Associations of .100 or more between items": ["'wolf' (item wolf) evokes 'cat' (item cat): .200"],
    }


def test_the_description_gives_means_from_the_norms():
    text = describe([Triplet("cat", "dog", "fur"), Triplet("wolf", "howl", "moon")], NORMS)
    assert "strong .352 (SD .011), weak .030 (SD .014), gap .322 (SD .025)" in text
