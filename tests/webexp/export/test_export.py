import json
import shutil

import pytest
from openpyxl import load_workbook

from tests.support.lab import Export, read_csv
from tests.support.participant import WEAK, Participant

PROLIFIC_ID = "5f3a9c1e2b7d4a6f8e0c1d2b"


def test_the_codebook_describes_exactly_the_exported_columns(lab):
    Participant(lab.client(), "a1").answer()
    for options in ((), ("--public",)):
        export = lab.export(*options)
        described = [(row["file"], row["column"]) for row in read_csv(export.folder / "codebook.csv")]
        tables = {"participants.csv": export.participants, "trials.csv": export.trials}
        assert described == [(file, name) for file, rows in tables.items() for name in rows[0]]


def test_no_export_holds_an_id_or_a_secret(any_lab):
    any_lab.set(trials=1, completion_code="C0DE")
    client = any_lab.client()
    person = Participant(client, "Worker-77").finish(f"I am worker-77, my friend is {PROLIFIC_ID}")
    export = any_lab.export()
    assert export.column("strategy_text") == ["I am [ID], my friend is [ID]"]
    assert not [
        secret for secret in ("Worker-77", "C0DE", "scrypt", person.page[3:]) if secret in export.text
    ]


def test_the_public_export_drops_what_could_identify_someone(lab):
    lab.set(trials=1)
    client = lab.client()
    for age in (18, 24, 25, 34, 64, 65, 90):
        Participant(client, f"w{age}").finish("private words", age=str(age))
    export = lab.export("--public")
    assert export.column("age_band") == ["18-24", "18-24", "25-34", "25-34", "55-64", "65+", "65+"]
    assert not {"age", "politics", "strategy_text", "started_at"} & export.participants[0].keys()
    assert "private words" not in export.text and "independent" not in export.text


def test_an_export_overwrites_neither_codes_nor_other_data(lab, tmp_path):
    lab.set(trials=1)
    Participant(lab.client(), "a1").finish("some words")
    out = lab.export().folder
    lab.run("export", "--out", out)
    assert "other data" in lab.run("rehearse", "--out", out, fails=True).stderr
    table = out / "participants.csv"
    table.write_bytes(table.read_bytes().replace(b"some words,", b"some words,other"))
    assert "strategy codes" in lab.run("export", "--out", out, fails=True).stderr
    assert Export(out).column("strategy") == ["other"]


def test_private_and_public_files_never_mix(lab, tmp_path):
    def contents():
        return {path: path.read_bytes() for path in tmp_path.rglob("*") if path.suffix in (".csv", ".zip")}

    private, public = lab.export().folder, lab.export("--public").folder
    (tmp_path / "mine").mkdir()
    (tmp_path / "mine" / "trials.csv").write_text("my own")
    (tmp_path / "thesis.zip").write_text("my own")
    before = contents()
    for out in (private, lab.folder):
        lab.run("export", "--out", out, "--public", fails=True)
    (lab.folder / "plan.toml").unlink()
    for out in (lab.folder, public, tmp_path / "mine", tmp_path / "thesis.zip"):
        lab.run("export", "--out", out, fails=True)
    assert contents() == before


def test_an_archive_holds_the_same_files(lab, tmp_path):
    Participant(lab.client(), "a1").answer(2)
    lab.run("export", "--out", tmp_path / "data.v1.zip")
    shutil.unpack_archive(tmp_path / "data.v1.zip", tmp_path / "unpacked")
    assert Export(tmp_path / "unpacked").trials == lab.export().trials


def test_a_rehearsal_follows_the_settings_and_leaves_the_study_alone(lab, tmp_path):
    lab.set(trials=10, recruiter="prolific", cap=2)
    lab.edit('name = "no_hint"', 'name = "no_hint"\nmeasure_intent = true')
    lab.database_url = f"sqlite:///{tmp_path / 'real.db'}"
    before = sorted(tmp_path.rglob("*"))
    lab.run("rehearse", "--participants", 30, "--out", tmp_path / "data")
    export = Export(tmp_path / "data")
    assert export.study["simulated"] and len(export.participants) == 30
    asked = {row["participant"] for row in export.participants if row["condition"] == "no_hint"}
    assert all(bool(trial["intent"]) == (trial["participant"] in asked) for trial in export.trials)
    assert all(trial["correct"] == str(int(trial["choice"] == WEAK[trial["cue"]])) for trial in export.trials)
    shutil.rmtree(tmp_path / "data")
    assert sorted(tmp_path.rglob("*")) == before


@pytest.mark.parametrize(
    ("file", "old", "new"),
    [
        ("participants.csv", ",incomplete,", ",inattentive,"),
        ("participants.csv", "participant,", "participant,notes,"),
        ("trials.csv", "1500.5", ""),
        ("study.json", "Word association", "My"),
        ("plan.toml", "0.05", "0.01"),
    ],
)
def test_an_export_never_replaces_a_file_that_was_edited(lab, file, old, new):
    (lab.folder / "plan.toml").write_text("alpha = 0.05")
    Participant(lab.client(), "a1").answer()
    out = lab.export().folder
    (out / file).write_text(edited := (out / file).read_text("utf-8").replace(old, new, 1), "utf-8")
    assert f"{file} has changed" in lab.run("export", "--out", out, fails=True).stderr
    assert (out / file).read_text("utf-8") == edited


def test_what_a_killed_export_left_is_not_shared(lab, tmp_path):
    (left := tmp_path / "share" / ".staging-abc").mkdir(parents=True)
    (left / "participants.csv").write_text("private")
    lab.run("export", "--public", "--out", left.parent)
    assert not left.exists()
    (left.parent / ".notes").write_text("private")
    assert ".notes" in lab.run("export", "--public", "--out", left.parent, fails=True).stderr


def test_the_history_tells_what_was_decided_after_how_many_had_come(lab):
    (lab.folder / "plan.toml").write_text("per_group = 1")
    client = lab.client()
    Participant(client, "a1").answer()
    lab.export()
    Participant(client, "b2").answer()
    (lab.folder / "plan.toml").write_text("per_group = 2")
    lab.run("exclude", "a1", "--reason", "bot")
    private, public = lab.export(), lab.export("--public")
    told = [(event["kind"], event["consented"]) for event in private.study["history"]]
    assert told == [("plan", 0), ("export", 1), ("plan", 2), ("exclusion", 2)]
    assert all("at" in event for event in private.study["history"]) and '"at"' not in json.dumps(public.study)
    assert (public.folder / "plan.toml").read_text() == "per_group = 2"


def test_a_workbook_holds_the_same_tables_with_text_as_text(lab, tmp_path):
    lab.set(trials=2)
    Participant(lab.client(), "a1").finish("=1+1")
    lab.run("export", "--out", tmp_path / "data.xlsx")
    book = load_workbook(tmp_path / "data.xlsx")
    assert book.sheetnames == ["participants", "trials", "codebook"] and book["trials"].max_row == 3
    person = dict(zip(*book["participants"].values, strict=True))
    assert (person["strategy_text"], person["age"]) == ("'=1+1", 34)


def test_the_history_shows_a_real_run_that_was_marked_as_a_preview(lab):
    Participant(lab.client(), "a1").answer()
    marking = lab.run("mark-preview", "a1")
    (event,) = (one for one in lab.export().study["history"] if one["kind"] == "preview")
    assert [event["participant"]] == lab.export().column("participant") and "undone" not in event
    lab.undo(marking)
    assert [one["undone"] for one in lab.export().study["history"] if one["kind"] == "preview"] == [True]
