import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import load_workbook
from openpyxl.comments import Comment

from analysis.strategies.coding import code_strategies
from analysis.strategies.sheet.writer import write_sheet
from stimuli.tables import write_table
from tests.analysis.strategies.sheet.sheets import TEXTS, enter, people, rows_of


def test_the_sheet_omits_condition_and_score_and_lists_the_doubtful_first(tmp_path, run):
    texts = TEXTS | {"p7": "the one my aunt would frown at, unless not"}
    run(tmp_path / "codes.csv", people(texts, condition="strong_hint", score=41, strategy="other"))
    found = pd.read_csv(tmp_path / "codes.csv", dtype=str, keep_default_na=False)
    assert " ".join(found) == "participant strategy_text suggested confidence review coder_1 coder_2 resolved"
    assert sorted(found["participant"]) == sorted(texts)
    assert found["review"].iloc[0] == "1"
    assert found["review"].is_monotonic_decreasing
    assert found.iloc[-1].tolist() == ["p5", "", "", "", "0", "", "", ""]
    assert not found["strategy_text"].str.startswith("=").any()


def test_running_again_keeps_entries_and_adds_newcomers(sheet, run):
    enter(sheet, "coder_1", {"007": "Counter-Intent", "p5": "other"})
    enter(sheet, "coder_2", {"007": "intent"})
    enter(sheet, "Ask Kim?", {"NA": "=unsure", "7": "007"})
    result = run(sheet, people(TEXTS | {"p7": "no strategy"}))
    rows = rows_of(sheet)
    assert (rows["007"]["coder_1"], rows["007"]["coder_2"]) == ("counter_intent", "intent")
    assert (rows["NA"]["ask_kim"], rows["7"]["ask_kim"], rows["p5"]["coder_1"]) == ("=unsure", "007", "other")
    assert rows["p7"]["suggested"] == "guessing"
    assert {name: rows[name]["strategy_text"] for name in TEXTS} == TEXTS
    assert "disagree on 007" in result.output
    header = load_workbook(sheet).active["I1"].value if sheet.suffix == ".xlsx" else sheet.read_text("utf-8")
    assert "Ask Kim?" in header


def test_an_erased_person_leaves_the_sheet_and_the_command_says_so(sheet, run):
    enter(sheet, "coder_1", {"007": "intent", "7": "other"})
    enter(sheet, "notes", {"007": "says gut"})
    result = run(sheet, people(TEXTS | {"007": ""}, exclusion=["erased", "", "", "", "", ""]))
    assert "erased: 007" in result.output
    assert "gut" not in str(rows_of(sheet))
    assert rows_of(sheet)["7"]["coder_1"] == "other"


def test_a_text_emptied_in_the_data_is_emptied_in_the_sheet(sheet, run):
    enter(sheet, "coder_1", {"p6": "other"})
    run(sheet, people(TEXTS | {"p6": ""}))
    assert (rows_of(sheet)["p6"]["strategy_text"], rows_of(sheet)["p6"]["coder_1"]) == ("", "other")


@pytest.mark.parametrize(
    ("edit", "message"),
    [
        (lambda book: book.active.cell(3, 11, "a note"), "cell K3"),
        (lambda book: book.create_sheet("Rules").append(["a note"]), "Rules"),
        (lambda book: setattr(book.active["B2"], "comment", Comment("a note", "")), "comment on cell B2"),
    ],
)
def test_notes_outside_the_table_stop_a_rewrite_but_not_the_report(tmp_path, run, edit, message):
    sheet = tmp_path / "codes.xlsx"
    run(sheet)
    book = load_workbook(sheet)
    edit(book)
    book.save(sheet)
    result = run(sheet)
    assert (result.exit_code, message in result.output) == (1, True)
    assert code_strategies(people(), sheet).table.loc["007", "strategy"] == "intent"


def test_the_data_cannot_be_overwritten(tmp_path, run):
    assert run(tmp_path / "participants.csv").exit_code == 1
    assert list(rows_of(tmp_path / "participants.csv")["7"]) == ["participant", "strategy_text"]


def test_data_without_people_give_an_empty_sheet(tmp_path, run):
    for name in ("codes.csv", "codes.csv", "codes.xlsx", "codes.xlsx"):
        assert run(tmp_path / name, people({})).exit_code == 0
        assert rows_of(tmp_path / name) == {}


@settings(max_examples=25, derandomize=True, deadline=None)
@given(st.lists(st.text(max_size=40), min_size=1, max_size=5), st.sampled_from([".csv", ".xlsx"]))
def test_a_second_run_changes_nothing(tmp_path_factory, texts, suffix):
    folder = tmp_path_factory.mktemp("data")
    rows = [(f"p{number}", text) for number, text in enumerate(texts)]
    write_table(folder / "participants.csv", ["participant", "strategy_text"], rows)
    sheet = (folder / "codes").with_suffix(suffix)
    write_sheet(folder, sheet)
    first = rows_of(sheet)
    write_sheet(folder, sheet)
    assert list(rows_of(sheet).items()) == list(first.items())
    given_texts = {name: row["strategy_text"] for name, row in rows_of(folder / "participants.csv").items()}
    assert {name: row["strategy_text"] for name, row in first.items()} == given_texts


def visible(path):
    page = load_workbook(path).active
    return " ".join(cell.value for cell in page[1] if not page.column_dimensions[cell.column_letter].hidden)


def test_a_workbook_is_blind_and_a_rerun_reveals_nothing(tmp_path, run):
    sheet = tmp_path / "codes.xlsx"
    assert "shows the suggestions" not in run(sheet).output
    assert visible(sheet) == "participant strategy_text review coder_1 coder_2 resolved"
    book = load_workbook(sheet)
    book.active.column_dimensions["C"].hidden = False
    book.active.column_dimensions.group("E", "F", hidden=True)  # as Excel stores neighbours
    book.save(sheet)
    run(sheet)
    assert visible(sheet) == "participant strategy_text coder_2 resolved"


def test_a_text_file_says_that_it_is_not_blind_until_it_is(tmp_path, run):
    sheet = tmp_path / "codes.csv"
    assert "shows the suggestions" in run(sheet).output
    pd.read_csv(sheet, dtype=str, keep_default_na=False).drop(columns="suggested").to_csv(sheet, index=False)
    assert "shows the suggestions" not in run(sheet).output
    assert " ".join(rows_of(sheet)["7"]) == "participant strategy_text review coder_1 coder_2 resolved"


def test_the_drop_down_rejects_other_values(tmp_path, run):
    run(tmp_path / "codes.xlsx")
    (rule,) = load_workbook(tmp_path / "codes.xlsx").active.data_validations.dataValidation
    assert (rule.showErrorMessage, rule.errorStyle) == (True, "stop")
    assert all(cell in rule.cells for cell in ("F2", "G4", "H7"))


@pytest.mark.parametrize(("reason", "text"), [("returned", ""), ("No consent", TEXTS["007"])])
def test_a_withheld_text_does_not_live_on_in_a_note(sheet, run, reason, text):
    enter(sheet, "coder_1", {"007": "intent"})
    enter(sheet, "notes", {"007": "says gut", "p5": "wrote nothing"})
    exclusion = [reason, "", "", "", "incomplete", ""]
    assert "withhold it: 007." in run(sheet, people(TEXTS | {"007": text}, exclusion=exclusion)).output
    rows = rows_of(sheet)
    assert "gut" not in str(rows)
    assert (rows["007"]["coder_1"], rows["p5"]["notes"]) == ("intent", "wrote nothing")


@pytest.mark.parametrize(
    "content",
    [
        "```csv\nparticipant,strategy_text\np1,my gut\np2,\n```\n",
        "| participant | strategy_text |\n|:---|---|\n| p1 | my gut |\n| p2 | |\n",
        '"","participant","strategy_text"\n"1","p1","my gut"\n"2","p2",NA\n',
    ],
    ids=["fence", "Markdown", "R"],
)
def test_what_other_programs_add_is_neither_a_person_nor_a_text(tmp_path, content):
    (tmp_path / "participants.csv").write_text(content)
    write_sheet(tmp_path, tmp_path / "codes.csv")
    found = {who: row["suggested"] for who, row in rows_of(tmp_path / "codes.csv").items()}
    assert found == {"p1": "intent", "p2": ""}


def test_a_row_of_totals_is_no_participant(tmp_path, run):
    result = run(tmp_path / "codes.csv", people({"p1": "", "Total": ""}, condition=["no_hint", ""]))
    assert "row 3, participant Total: this row has no condition" in result.output
