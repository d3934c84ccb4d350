import pytest
from openpyxl import load_workbook

from analysis.strategies.coding import code_strategies
from stimuli.errors import InputError
from tests.analysis.strategies.sheet.sheets import enter, people, rows_of


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("participant,coder_1\np6,other\np6,intent", "row 3, participant p6: row 2 is the same participant"),
        ("participant,coder_1\n7,other\n7,intent", "row 3, participant 7: .* retyped one of 007, 7"),
        ("participant,coder_1,Kim\np6,other,Intent", "the column kim holds codes"),
        ("participant,coder_1,coder_2,coder_3\np6,other,,intent", "the column coder_3 holds codes"),
        ("participant,coder_1,coder_2,final\np6,,,intent", "the column final holds codes"),
        ("participant,coder_1,coder_2,Kim\np6,,,intent\np5,,,?", "the column kim holds codes"),
        ("participant,coder_1,,notes\np6,,intent,", "cell C2 holds a code under no heading"),
        ("participant,code\np6,other", "no column named 'coder_1'"),
    ],
)
def test_codes_are_never_dropped_silently(tmp_path, content, message):
    (tmp_path / "codes.csv").write_text(content)
    with pytest.raises(InputError, match=message):
        code_strategies(people(), tmp_path / "codes.csv")


def test_a_rerun_keeps_such_codes_and_says_that_they_do_not_count(sheet, run):
    enter(sheet, "Final", {"p6": "intent"})
    assert "the column final holds codes" in run(sheet).output
    assert rows_of(sheet)["p6"]["final"] == "intent"


def test_a_column_of_notes_may_hold_a_code(sheet):
    enter(sheet, "final_notes", {"007": "other"})
    assert code_strategies(people(), sheet).table.loc["007", "strategy"] == "intent"


def test_codes_on_another_worksheet_stop_the_report_but_a_legend_does_not(tmp_path, run):
    sheet = tmp_path / "codes.xlsx"
    run(sheet)
    book = load_workbook(sheet)
    book.create_sheet("Legend").append(["guessing", "no strategy"])
    book.create_sheet("Kim").append(["p6", "guessing"])
    book.save(sheet)
    with pytest.raises(InputError, match="the worksheet Kim holds codes"):
        code_strategies(people(), sheet)
