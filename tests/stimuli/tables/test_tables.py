import csv
import subprocess
import sys
import zipfile
from datetime import datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import Workbook, load_workbook

from stimuli.errors import InputError
from stimuli.support.text import read_text
from stimuli.tables import find_table, read_table, write_table

CLEAN = "id,note\n007,café\nNA,null\n"
COLUMNS = {"id": ["007", "NA"], "note": ["café", "null"]}


@pytest.fixture
def saved(tmp_path):
    def save(text, encoding="utf-8", name="table.csv"):
        (tmp_path / name).write_bytes(text.encode(encoding))
        return tmp_path / name

    return save


def workbook(path, **sheets):
    book = Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        page = book.create_sheet(title)
        for row in rows:
            page.append(row)
    book.save(path)
    return path


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("separator", ",;\t|")
def test_separators_and_encodings(saved, separator, encoding):
    assert read_table(saved(CLEAN.replace(",", separator), encoding), ["id"]).columns == COLUMNS


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("# C\np0,→\np1,coding: latin-1\n", "utf-8"),
        ("a\n¯\\_(ツ)_/¯ ???!!!\n", "utf-8"),
        ("a,b\nà,\x00\n", "utf-8-sig"),
        ("# C\np0,½\np1,°\np2,!!!!\n", "cp1252"),
        ("שלום 😀", "utf-16"),
        ("", "utf-8"),
    ],
)
def test_short_and_untidy_text_is_not_garbled(saved, text, encoding):
    assert read_text(saved(text, encoding)) == text


@pytest.mark.parametrize(
    "text",
    [
        "sep=;\r\nid;note\r\n007;café\r\nNA;null\r\n",
        '"Pilot" data; 3 May, 2024\n\n' + CLEAN,
        "Pilot, wave 1, all, rows\nid;note\n007;café\nNA;null",
        ' ID , Note \r 007 , "café"\rNA\xa0,null\r',
        "id,note,,\n\n007,café,,\n , ,,\nNA,null\n,,,\n",
        "id,note\n007,café,\nNA,null,\n",
        '"","id","note"\n"1","007","café"\n"2","NA","null"\n',
        "id,note\n007,café\nid,note\nNA,null\n",
    ],
)
def test_tables_as_people_save_them(saved, text):
    assert read_table(saved(text), ["id"]).columns == COLUMNS


def test_a_required_name_may_be_spaced_differently(saved):
    table = read_table(saved("Worker ID,StrategyText\na,b"), ["WorkerId", "strategy_text"])
    assert table.columns == {"workerid": ["a"], "strategy_text": ["b"]}


def test_rows_are_numbered_as_a_spreadsheet_shows_them(saved):
    table = read_table(saved('Title\n\nid,note\na,"one\ntwo, ""three"""\n\nb\n'), ["id"])
    assert table.rows == [4, 6]
    assert table.columns["note"] == ['one\ntwo, "three"', ""]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "is empty"),
        ("Title\nname,note\na,b\n", "no column named 'id'.*row 2: name, note"),
        ("id,Note,note \n", "row 1: 2 columns are named 'note'"),
        ("id,rt\na,1\nb,1,5\n", "row 3 has 3 cells, but the header has 2"),
        ('id,note\na,fine\nb,"never closed\nc,lost\n', "row 3: a cell opens with a quote"),
        ('id,note\na,"never closed\nb,"closed"\n', "row 2: a cell opens with a quote"),
        ("id" + ",x" * 1000, "limit of 1,000 columns"),
    ],
)
def test_a_broken_table_is_refused_with_its_place(saved, text, message):
    with pytest.raises(InputError, match=rf"table\.csv.*{message}"):
        read_table(saved(text), ["id"])


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("a;b\n1234,5;", 1234.5),
        ("a;b\n1.234,5;", 1234.5),
        ("a;b\n1 234,5;", 1234.5),
        ("a;b\n1'234.5;", 1234.5),
        ("a;b\n0,386;", 0.386),
        ("a;b\n−1,5E+03;", -1500),
        ("a;b\n1,234;7,5", 1.234),
        ("a;b\n1.234;7,5", 1234),
        ("a\tb\n1.234\t7.5", 1.234),
        ("a,b\n1.234,", 1.234),
        ('a,b\n"1,234",7.5', 1234),
        ('a,b\n"1,234","7,5"', 1.234),
        ('a,b\n"1,234,567.5",', 1234567.5),
    ],
)
def test_numbers_follow_the_files_decimal_mark(saved, text, value):
    table = read_table(saved(text), ["a"])
    assert table.number(table.columns["a"][0]) == value


@pytest.mark.parametrize("text", ["a;b\n1.234;7", "a;b;c\n1,234;7.5;7,5", 'a,b\n"1,234",7'])
def test_an_ambiguous_number_is_not_guessed(saved, text):
    table = read_table(saved(text), ["a"])
    with pytest.raises(ValueError, match="could mean 1234 or a fraction"):
        table.number(table.columns["a"][0])


@pytest.mark.parametrize("text", ["", "nan", "inf", "1e999", "1_000", "1.2.3", "1,23,4", "12 ms"])
def test_only_finite_numbers_are_numbers(saved, text):
    with pytest.raises(ValueError, match="number"):
        read_table(saved(CLEAN), ["id"]).number(text)


def test_workbook_cells_become_text(tmp_path):
    rows = [["Title"], [], [None, "id", "value"], [None, "007", 1.234], [None, 8.0, True, "a note"]]
    table = read_table(workbook(tmp_path / "t.xlsx", Notes=[["read me"]], Data=rows), ["id"])
    assert table.columns == {"id": ["007", "8"], "value": ["1.234", "TRUE"]}
    assert (table.rows, table.number("1.234")) == ([4, 5], 1.234)


def test_dates_errors_and_notes_beside_a_workbooks_table(tmp_path):
    values = [datetime(2020, 1, 2), datetime(2020, 1, 2, 3, 4, 5), "#N/A", "#DIV/0!", -0.0, 10**15]
    rows = [["id"], [None, None, "only a note"], *([value] for value in values)]
    assert read_table(workbook(tmp_path / "t.xlsx", Empty=[], Data=rows), ["id"]).columns["id"] == [
        *("2020-01-02 00:00:00", "2020-01-02 03:04:05", "#N/A", "#DIV/0!", "0", "1000000000000000")
    ]


def test_a_far_cell_is_refused_only_if_it_holds_something(tmp_path):
    book = load_workbook(path := workbook(tmp_path / "t.xlsx", Data=[["id"], ["a"]]))
    book["Data"]["XFD1048576"].number_format = "0.00"
    book.save(path)
    assert read_table(path, ["id"]).columns == {"id": ["a"]}
    book["Data"]["XFD1048576"] = "stray"
    book.save(path)
    with pytest.raises(InputError, match="spans 1,048,576 rows and 16,384 columns"):
        read_table(path, ["id"])


def test_of_several_fitting_sheets_the_one_named_like_the_file_is_read(tmp_path):
    sheets = {"Old": [["id"], ["a"]], "Trials": [["id"], ["b"]]}
    assert read_table(workbook(tmp_path / "trials.xlsx", **sheets), ["id"]).columns == {"id": ["b"]}
    with pytest.raises(InputError, match="sheets 'Old', 'Trials' could each be"):
        read_table(workbook(tmp_path / "other.xlsx", **sheets), ["id"])


@pytest.mark.parametrize(
    ("content", "message"), [(b"\xd0\xcf\x11\xe0\xa1\xb1", r"old \.xls"), (b"PK\x03\x04cut short", "damaged")]
)
def test_unreadable_workbooks(tmp_path, content, message):
    (tmp_path / "t.xlsx").write_bytes(content)
    with pytest.raises(InputError, match=message):
        read_table(tmp_path / "t.xlsx", ["id"])


def test_size_limits(tmp_path, monkeypatch):
    with (tmp_path / "huge.csv").open("wb") as file:
        file.truncate(200_000_001)
    with pytest.raises(InputError, match="limit of 200 MB"):
        read_table(tmp_path / "huge.csv", ["id"])
    monkeypatch.setattr("stimuli.tables.workbooks.MAX_UNPACKED_MB", 1)
    with zipfile.ZipFile(tmp_path / "packed.xlsx", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("sheet.xml", " " * 1_000_001)
    with pytest.raises(InputError, match="unpacks to more than"):
        read_table(tmp_path / "packed.xlsx", ["id"])


def test_find_table(tmp_path):
    for name in "Trials.XLSX", "~$Trials.xlsx", "trials.bak", "people.csv", "people.tsv", "old.xls":
        (tmp_path / name).touch()
    assert find_table(tmp_path, "trials").name == "Trials.XLSX"
    for stem, message in (
        ("people", "people.csv and people.tsv"),
        ("old", "Save it as"),
        ("x", "has no x.csv"),
    ):
        with pytest.raises(InputError, match=message):
            find_table(tmp_path, stem)


def test_written_csv_has_a_bom_and_no_formulas(tmp_path):
    write_table(tmp_path / "t.csv", ["a", "b", "c", "d"], [["=1+1", -1.5, None, "@me"]])
    assert (tmp_path / "t.csv").read_bytes() == b"\xef\xbb\xbfa,b,c,d\r\n'=1+1,-1.5,,'@me\r\n"


def test_a_written_workbook_keeps_text_as_text(tmp_path):
    write_table(tmp_path / "t.xlsx", ["a", "b", "c", "d"], [["=1+1", "#N/A", "007", -1.5]])
    assert [cell.data_type for cell in load_workbook(tmp_path / "t.xlsx").active[2]] == ["s", "s", "s", "n"]


@pytest.mark.parametrize("suffix", [".csv", ".tsv", ".xlsx"])
@settings(derandomize=True, max_examples=30, deadline=None, database=None)
@given(st.lists(st.text() | st.text("'=-+@\",;\t\r\n\x00 1é") | st.just("_x000D_"), min_size=5, max_size=20))
def test_any_text_comes_back(tmp_path_factory, suffix, texts):
    path = tmp_path_factory.getbasetemp() / f"round_trip{suffix}"
    write_table(path, ["n", "text"], enumerate(texts))
    assert read_table(path, ["text"]).columns["text"] == [text.strip() for text in texts]


def test_a_long_table_keeps_its_order(tmp_path):
    with (tmp_path / "t.csv").open("w", newline="") as file:
        csv.writer(file).writerows([["n", "other"], *([n, "x"] for n in range(1234))])
    table = read_table(tmp_path / "t.csv", ["n"], keep={"n"})
    assert table.columns == {"n": [str(n) for n in range(1234)]}


def test_csv_needs_no_openpyxl(saved):
    script = (
        "import sys, pathlib, stimuli.tables as t; t.read_table(pathlib.Path(sys.argv[1]), ['id']); "
        "sys.exit('openpyxl' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", script, saved(CLEAN)]).returncode == 0
