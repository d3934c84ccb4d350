import pandas as pd
import pytest

from analysis.dataset.codes import parse_code
from analysis.strategies.coding import code_strategies

GUT = "I went with my gut."


@pytest.mark.parametrize(
    ("text", "given", "in_sheet", "strategy", "source"),
    [
        (GUT, None, ",,", "intent", "program"),
        (GUT, "other", ",,", "other", "person"),
        (GUT, None, "guessing,,", "guessing", "person"),
        (GUT, None, "NA,guessing,NA", "guessing", "person"),
        (GUT, "other", "guessing,guessing,", "guessing", "person"),
        (GUT, None, "guessing,intent,", None, "disagreement"),
        (GUT, "other", "guessing,intent,", None, "disagreement"),
        (GUT, None, "guessing,intent,other", "other", "person"),
        ("", None, ",,", None, "empty"),
        (None, None, "other,,", "other", "person"),
    ],
)
def test_whose_code_counts(tmp_path, text, given, in_sheet, strategy, source):
    (tmp_path / "codes.csv").write_text(f"participant,coder_1,coder_2,resolved\np1,{in_sheet}\n")
    people = pd.DataFrame({"participant": ["p1"], "strategy_text": [text], "strategy": [given]})
    row = code_strategies(people, tmp_path / "codes.csv").table.fillna("").loc["p1"]
    assert (row["strategy"], row["source"]) == (strategy or "", source)
    assert row["person"] == (strategy if source == "person" else "")


def test_people_missing_from_the_sheet_get_the_suggestion(tmp_path):
    (tmp_path / "codes.csv").write_text("participant,coder_1\np2,other\n")
    people = pd.DataFrame({"participant": ["p1", "p2"], "strategy_text": GUT})
    assert code_strategies(people, tmp_path / "codes.csv").table["strategy"].tolist() == ["intent", "other"]


def test_a_deposit_says_whose_codes_it_holds():
    people = pd.DataFrame(
        {
            "participant": ["p1", "p2", "p3", "p4", "p5"],
            "strategy": ["intent", "other", "guessing", None, None],
            "strategy_source": ["person", "program", "program", "disagreement", "empty"],
            "strategy_doubtful": [False, True, False, False, False],
        }
    )
    table = code_strategies(people).table
    assert table["source"].tolist() == people["strategy_source"].tolist()
    assert table["review"].tolist() == people["strategy_doubtful"].tolist()
    assert table["strategy"].dropna().tolist() == ["intent", "other", "guessing"]
    assert table["person"].dropna().tolist() == ["intent"]


def test_data_without_texts_or_codes_stay_uncoded():
    table = code_strategies(pd.DataFrame({"participant": ["p1"]})).table
    assert table["source"].tolist() == ["empty"]
    assert not table["review"].any()


@pytest.mark.parametrize(
    "typed", ["Counter-Intent", " counter intent ", "COUNTERINTENT", "counter–intent", "ｃounter＿intent"]
)
def test_codes_as_people_type_them(typed):
    assert parse_code(typed) == "counter_intent"


@pytest.mark.parametrize("typed", ["?", "intent?", "intent/other", "1"])
def test_anything_else_is_not_a_code(typed):
    with pytest.raises(ValueError, match="not a strategy code"):
        parse_code(typed)
