from analysis.strategies.coder.spelling import Speller


def test_typos_are_mended_but_english_is_left_alone():
    speller = Speller(["my first strategy didn't remain"])
    assert speller.words("FRIST stratagy, didnt regain") == ["first", "strategy", "|", "didnt", "regain"]
