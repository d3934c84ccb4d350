import shutil
import subprocess

import pandas as pd
import pytest
from click.testing import CliRunner
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import load_workbook
from openpyxl.comments import Comment

from analysis.commands import main
from analysis.strategies.coding import code_strategies
from analysis.strategies.sheet.writer import write_sheet
from stimuli.errors import InputError
from stimuli.tables import read_table, write_table

TEXTS = {
    "007": "I went with my gut.",
    "7": "I always chose the less obvious word.",
    "NA": '=1+1; "random", I guess\nreally',
    "1e5": "1/2",
    "p5": "",
    "p6": "Café words, the longer one 🙂",
}


def rows_of(path):
    columns = read_table(path, ["participant"]).columns
    return {cells[0]: dict(zip(columns, cells, strict=True)) for cells in zip(*columns.values(), strict=True)}


def people(texts=TEXTS, **columns):
    return pd.DataFrame({"participant": list(texts), "strategy_text": list(texts.values()), **columns})


def enter(sheet, column, entries):
    rows = [row | {column: entries.get(name, row.get(column, ""))} for name, row in rows_of(sheet).items()]
    write_table(sheet, list(rows[0]), [list(row.values()) for row in rows])


@pytest.fixture
def run(tmp_path):
    def run(sheet, table=None):
        (people() if table is None else table).to_csv(tmp_path / "participants.csv", index=False)
        return CliRunner().invoke(main, ["code", str(tmp_path), "--out", str(sheet)])

    return run


@pytest.fixture(params=["codes.csv", "codes.xlsx"])
def sheet(request, tmp_path, run):
    assert run(tmp_path / request.param).exit_code == 0
    return tmp_path / request.param


def test_the_sheet_is_blind_and_lists_the_doubtful_first(tmp_path, run):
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
    ("column", "entry", "message"),
    [
        ("coder_2", "countr", "participant p6: in column coder_2, 'countr' is not a strategy code"),
        ("participant", "p99", "participant p99: the data have no such participant"),
        ("participant", "", "the participant ID is empty"),
        ("strategy_text", "What someone in another study wrote", "participant p6: the text is not the one"),
        ("suggested", "intent", "participant p6: the suggestion has been changed"),
    ],
)
def test_a_bad_sheet_is_refused_and_left_alone(sheet, run, column, entry, message):
    row = list(rows_of(sheet)).index("p6") + 2
    enter(sheet, column, {"p6": entry})
    before = sheet.read_bytes()
    result = run(sheet)
    assert result.exit_code == 1
    assert f"{sheet}, row {row}" in result.output
    assert message in result.output
    assert sheet.read_bytes() == before
    with pytest.raises(InputError, match=message):
        code_strategies(people(), sheet)


def test_suggestions_from_another_version_are_replaced(sheet, run):
    enter(sheet, "suggested", {"007": "other"})
    enter(sheet, "confidence", {"007": "0.412"})
    run(sheet)
    assert rows_of(sheet)["007"]["suggested"] == "intent"


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("participant,coder_1\np6,other\np6,intent", "row 3, participant p6: row 2 is the same participant"),
        ("participant,coder_1\n7,other\n7,intent", "row 3, participant 7: .* retyped one of 007, 7"),
        ("participant,coder_1,Kim\np6,other,Intent", "the column kim holds codes"),
        ("participant,coder_1,coder_2,coder_3\np6,other,,intent", "the column coder_3 holds codes"),
        ("participant,code\np6,other", "no column named 'coder_1'"),
    ],
)
def test_codes_are_never_dropped_silently(tmp_path, content, message):
    (tmp_path / "codes.csv").write_text(content)
    with pytest.raises(InputError, match=message):
        code_strategies(people(), tmp_path / "codes.csv")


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


def test_a_sheet_as_german_excel_saves_it(tmp_path):
    (tmp_path / "codes.csv").write_bytes(
        "Participant;Strategy Text;Confidence;Coder1;Coder2\r\n"
        "7;I went with my gut.;0,999;Guessing;\r\n"
        "7;I always chose the less obvious word.;999;OTHER;\r\n"
        "1,00E+05;01. Feb;0,5;counter intent;\r\n"
        "p6;Café words, the longer one ??;0,9;; intent \r\n;;;;\r\n".encode("cp1252")
    )
    person = code_strategies(people(), tmp_path / "codes.csv").table["person"].dropna()
    assert person.to_dict() == {"007": "guessing", "7": "other", "1e5": "counter_intent", "p6": "intent"}


@pytest.mark.skipif(not shutil.which("soffice"), reason="needs LibreOffice")
def test_codes_survive_libreoffice(tmp_path, run):
    codes = {"007": "other", "7": "guessing", "NA": "intent", "1e5": "counter_intent"}
    run(tmp_path / "codes.csv")
    enter(tmp_path / "codes.csv", "coder_1", codes)
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    convert = ["soffice", profile, "--headless", "--infilter=CSV:44,34,76", "--convert-to", "xlsx"]
    subprocess.run([*convert, "codes.csv"], cwd=tmp_path, check=True, capture_output=True)
    assert code_strategies(people(), tmp_path / "codes.xlsx").table["person"].dropna().to_dict() == codes
    assert run(tmp_path / "codes.xlsx").exit_code == 0
    assert {name: row["strategy_text"] for name, row in rows_of(tmp_path / "codes.xlsx").items()} == TEXTS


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
