import shutil
import subprocess
from pathlib import Path

import pandas as pd
import pytest

from analysis.strategies.coding import code_strategies
from analysis.strategies.sheet.writer import write_sheet
from stimuli.errors import InputError
from stimuli.tables import read_table
from tests.analysis.strategies.sheet.sheets import TEXTS, enter, people, rows_of


@pytest.mark.parametrize(
    ("column", "entry", "message"),
    [
        ("coder_2", "countr", "participant p6: in column coder_2, 'countr' is not a strategy code"),
        ("participant", "p99", "participant p99: the data have no such participant"),
        ("participant", "", "the participant ID is empty"),
        ("strategy_text", "What someone in another study wrote", "participant p6: the text is not the one"),
        ("review", "intent", "participant p6: 'intent' stands under review"),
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


def test_a_chance_match_of_confidence_in_an_older_sheet_is_no_overtyping(sheet, run):
    enter(sheet, "suggested", {"007": "other"})
    enter(sheet, "confidence", dict.fromkeys(TEXTS.keys() - {"007"}, "0.412"))
    assert run(sheet).exit_code == 0


@pytest.mark.parametrize("name", ["codes.xlsx", "codes.csv"])
def test_a_sheet_from_the_last_release_opens_whole(tmp_path, name):
    data = shutil.copytree(Path(__file__).parent / "released" / "0.1.0", tmp_path / "data")
    sheet, before = data / name, rows_of(data / name)
    participants = pd.DataFrame(read_table(data / "participants.csv", ["participant"]).columns)
    coding = code_strategies(participants, sheet).table
    assert coding["person"].dropna().to_dict() == {"007": "intent", "p3": "other", "p7": "other"}
    assert coding.loc["p4", "source"] == "disagreement"

    write_sheet(data, sheet)
    for column in ("strategy_text", "coder_1", "coder_2", "resolved", "notes"):
        assert {who: row[column] for who, row in rows_of(sheet).items()} == {
            who: row[column] for who, row in before.items()
        }
