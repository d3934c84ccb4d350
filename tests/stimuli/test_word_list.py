from statistics import fmean

import pytest

from stimuli.errors import InputError
from stimuli.word_list import PUBLISHED, Triplet, load_word_list, save_word_list

HEADER = "cue,strong,strong_strength,weak,weak_strength\n"


def load(tmp_path, text):
    (tmp_path / "list.csv").write_text(text, encoding="utf-8")
    return load_word_list(tmp_path / "list.csv")


def test_the_published_list_has_the_published_means():
    triplets = load_word_list(PUBLISHED)
    assert len(triplets) == 50
    assert round(fmean(item.strong_strength for item in triplets), 2) == 0.34
    assert round(fmean(item.weak_strength for item in triplets), 2) == 0.04


@pytest.mark.parametrize(
    "text",
    [
        HEADER + "café,cup,0.35,ice cream,0.04",
        "My list\n\nWeak;Weak Strength;Cue;Strong;Strong Strength\nice  cream;0,04;café;cup;0,35\n;;;;",
        HEADER + "cafe\u0301,\u200bcup\x00,35%,ice\xa0cream,4 %",
    ],
)
def test_lists_as_people_save_them(tmp_path, text):
    assert load(tmp_path, text) == [Triplet("café", "cup", "ice cream", 0.35, 0.04)]


def test_strengths_are_optional_and_any_word_is_a_word(tmp_path):
    assert load(tmp_path, "cue,strong,weak\nnull,None,NA") == [Triplet("null", "None", "NA")]


def test_words_that_differ_in_a_sharp_s_are_different(tmp_path):
    (tmp_path / "words.csv").write_text("cue,strong,weak\nMaße,Buße,Busse\nMasse,Menge,Teig\n", "utf-8")
    assert [one.cue for one in load_word_list(tmp_path / "words.csv")] == ["Maße", "Masse"]


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("cat,,0.3,fur,0.04", "'strong' is empty"),
        ("Dart,game,0.3,fur,0.04", "the cue 'Dart' is also in row 2"),
        ("cat,dog,0.3,Dog,0.04", "not three different words"),
        ("cat,dog,0.3,cat,0.04", "not three different words"),
        ("cat,dog,0.04,fur,0.3", "not weaker"),
        ("cat,dog,34,fur,4", "from 0 to 1"),
        ("cat,dog,high,fur,0.04", "strong_strength 'high' is not a number"),
        ("cat,#REF!,0.3,fur,0.04", "spreadsheet error"),
        ("cat,dog,0.3," + "r" * 61, "longer than 60"),
    ],
)
def test_a_bad_item_is_refused_with_its_row(tmp_path, row, message):
    with pytest.raises(InputError, match=rf"list\.csv, row 3: .*{message}"):
        load(tmp_path, f"{HEADER}dart,board,0.358,throw,0.081\n{row}")


def test_an_empty_list_is_refused(tmp_path):
    with pytest.raises(InputError, match="has no items"):
        load(tmp_path, HEADER)


@pytest.mark.parametrize("name", ["list.csv", "list.xlsx"])
def test_a_saved_list_loads_again(tmp_path, name):
    save_word_list(tmp_path / name, load_word_list(PUBLISHED))
    assert load_word_list(tmp_path / name) == load_word_list(PUBLISHED)
