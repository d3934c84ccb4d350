import json
import zipfile

import pandas as pd
import pytest
from click.testing import CliRunner

from analysis.commands import main
from analysis.dataset import folder
from analysis.dataset.load import load
from stimuli.errors import InputError
from tests.analysis.simulated import simulate, study, write

TINY = {
    "participants.csv": "participant,condition\np1,a\n",
    "trials.csv": "participant,trial,correct,rt_ms\n",
}


@pytest.fixture(scope="module")
def data(tmp_path_factory):
    people, trials = simulate({"no_hint": 0, "weak_hint": 0.5, "strong_hint": 1}, n=4)
    data = write(tmp_path_factory.mktemp("data"), people.assign(strategy_text="my gut"), trials, study())
    (data / "plan.toml").write_text("alpha = 0.01")
    return data


def files_of(data, prefix=""):
    return {prefix + file.name: file.read_bytes() for file in data.iterdir()}


def zipped(path, files, compression=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(path, "w", compression) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return path


@pytest.mark.parametrize("prefix", ["", "./", "data/", "My study/données/", "data\\", "../"])
def test_an_archive_reads_as_its_folder(tmp_path, data, prefix):
    clutter = {"__MACOSX/data/._participants.csv": b"\0\5", "data/.DS_Store": b"", "old/trials.csv": "x"}
    found, expected = load(zipped(tmp_path / "Data (1).ZIP", files_of(data, prefix) | clutter)), load(data)
    pd.testing.assert_frame_equal(found.trials, expected.trials)
    assert (found.checksums, found.study) == (expected.checksums, expected.study)
    assert found.plan_text == "alpha = 0.01"


def test_commands_take_an_archive(tmp_path, data):
    archive, sheet = str(zipped(tmp_path / "data.zip", files_of(data))), str(tmp_path / "codes.csv")
    run = CliRunner().invoke
    assert "12 texts" in run(main, ["code", archive, "--out", sheet]).output
    assert json.loads(run(main, ["power", "--pilot", archive, "--json"]).stdout)["exclusion_rate"] == 0


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"notes.txt": ""}, "holds no participants.csv"),
        ({"a/participants.csv": "", "b/participants.csv": ""}, "several data folders, such as a and b"),
        ({"participants.csv": ""}, "data.zip has no trials.csv"),
        (TINY, r"data.zip.trials.csv has no trials for participant p1"),
        (TINY | {"trials.csv": "0" * 1_000_001}, "more than the limit of 1 MB"),
    ],
)
def test_a_refusal_names_the_archive(tmp_path, monkeypatch, files, message):
    monkeypatch.setattr(folder, "MAX_UNPACKED_MB", 1)
    with pytest.raises(InputError, match=message):
        load(zipped(tmp_path / "data.zip", files))


def test_an_archive_that_cannot_be_unpacked(tmp_path, data):
    path = tmp_path / "data.zip"
    whole = zipped(path, files_of(data)).read_bytes()
    for damaged in (b"", whole[:-50], whole[:100] + bytes(50) + whole[150:]):
        path.write_bytes(damaged)
        with pytest.raises(InputError, match="damaged"):
            load(path)
    with pytest.raises(InputError, match="unusual compression"):
        load(zipped(path, TINY, zipfile.ZIP_LZMA))
