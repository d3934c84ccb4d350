import json
import re
import shutil

import pandas as pd
import pytest
from click.testing import CliRunner

from analysis.commands import main
from analysis.dataset.load import load
from analysis.deposit import privacy
from analysis.deposit.archive import write_deposit
from analysis.deposit.data import write_data
from analysis.findings.analyse import analyse
from stimuli.errors import InputError
from stimuli.support.output import refuse_an_archive
from stimuli.tables import write_table
from tests.analysis.deposit.studies import PLAN, SECRETS, private_study


@pytest.fixture(scope="module")
def folders(tmp_path_factory):
    data, out = private_study(tmp_path_factory.mktemp("data")), tmp_path_factory.mktemp("archive")
    result = CliRunner().invoke(main, ["deposit", str(data), "--out", str(out)])
    assert result.exit_code == 0, result.output
    assert "private: age, politics, strategy_text, started_at, notes, true_strong" in result.output
    assert "barred_by_hand, by_hand, duplicate." in result.output
    assert "no person checked. If people have coded the texts" in result.output
    return data, out


def table(path):
    return pd.read_csv(path, dtype=str, keep_default_na=False)


def everything(folder):
    return "".join(file.read_text("utf-8") for file in folder.rglob("*") if file.is_file())


def public_data(data, out):
    write_data(analyse(load(data)), data, out)
    return table(out / "participants.csv")


def declare(data, **private):
    rows = [("participants.csv", name, "text", f"About {name}.", value) for name, value in private.items()]
    write_table(data / "codebook.csv", ("file", "column", "values", "meaning", "private"), rows)


def test_nothing_private_is_in_any_file(folders):
    data, out = folders
    assert [secret for secret in SECRETS if secret not in everything(data)] == []
    assert [secret for secret in SECRETS if secret in everything(out)] == []


def test_it_has_the_final_codes_exclusions_and_bands(folders):
    people = table(folders[1] / "data/participants.csv")[:8]
    assert people["exclusion"].tolist() == [
        "duplicate",
        "by_hand",
        "barred_by_hand",
        "age",
        "flag_fast",
        "",
        "",
        "",
    ]
    assert "".join(people["restorable"]) == "11001000"
    assert people["age_band"][3:].tolist() == ["", "18-24", "25-34", "55-64", "65+"]
    coded = people.drop([2, 3])
    assert set(coded["strategy"]) == {"counter_intent"} and set(coded["strategy_source"]) == {"program"}


def test_nothing_is_published_of_a_minor_or_of_someone_who_took_back_their_consent(folders):
    people, trials = (table(folders[1] / f"data/{name}.csv") for name in ("participants", "trials"))
    assert set(people["participant"]) - set(trials["participant"]) == {"p002", "p003"}
    filled = people.columns[people.loc[[2, 3]].any()]
    assert set(filled) == {"participant", "condition", "exclusion", "design", "restorable"}


def test_its_data_give_the_results_of_the_private_data(folders):
    data, out = folders
    private, public = (
        json.loads(json.dumps(analyse(load(data)).as_json())),
        json.loads((out / "results.json").read_text()),
    )
    for key in ("n", "tests", "hypotheses", "replication", "intent", "caveats"):
        assert public[key] == private[key], key
    assert [each["kind"] for each in public["deviations"]] == [each["kind"] for each in private["deviations"]]
    assert public["tests"]["mixed:no_hint-weak_hint"]["p"]


def test_it_describes_itself(folders):
    out = folders[1]
    codebook = table(out / "data/codebook.csv")
    for file in ("participants.csv", "trials.csv"):
        assert codebook.loc[codebook["file"] == file, "column"].tolist() == list(table(out / "data" / file))
    assert codebook["meaning"].all()
    assert (out / "data/plan.toml").read_text() == PLAN
    assert "Hint *number* 2." in (out / "materials/d1/hints.md").read_text()
    assert len(table(out / "materials/d1/triplets.csv")) == 50
    assert re.search(r"^glmm==\d", (out / "requirements.txt").read_text(), re.MULTILINE)
    assert "`deviations`" in (out / "README.md").read_text()
    listed = re.findall(r"^\| `(.*?)`", (out / "README.md").read_text(), re.MULTILINE)
    assert {name.split("/")[0] for name in listed} == {file.name for file in out.iterdir()} - {"README.md"}


def test_the_codebook_declares_what_is_private(tmp_path):
    data = private_study(tmp_path / "data")
    declare(data, gender=1, notes=0, age=0)
    columns = set(public_data(data, tmp_path / "out"))
    assert "notes" in columns and not columns & {"gender", "age", "politics", "strategy_text"}
    assert "About notes." in (tmp_path / "out/codebook.csv").read_text()


@pytest.mark.parametrize(
    ("file", "cause"), [("codebook.csv", "2 columns are named 'private'"), ("codebook.txt", "Keep the one")]
)
def test_a_damaged_or_second_codebook_does_not_make_a_private_column_public(tmp_path, file, cause):
    data = private_study(tmp_path / "data")
    declare(data, gender=0)
    (data / file).write_text("file,column,values,meaning,private,private\nx,gender,,,0,1\n")
    with pytest.raises(InputError, match=f"says what is private.*{cause}"):
        public_data(data, tmp_path / "out")


@pytest.mark.parametrize("ids", ["5f3a9c0d1e2b4a6c8d0e{:04}", "A2XQ7K9TRWL{:03}", "someone{:03}@example.org"])
def test_data_from_elsewhere_lose_recruiters_ids_and_typed_answers(tmp_path, ids):
    data = private_study(tmp_path / "data", ids=ids)
    study = json.loads((data / "study.json").read_text())
    del study["study_id"]
    (data / "study.json").write_text(json.dumps(study))
    people = public_data(data, tmp_path / "out")
    assert ids[:6] not in everything(tmp_path / "out") and "gender" not in people
    assert load(tmp_path / "out").history[-1]["participant"] == people["participant"][0] == "p01"


def test_a_label_that_webexp_stored_stays_whole(tmp_path):
    data, label = private_study(tmp_path / "data"), "Took the pilot twice (same browser)"
    for file in ("participants.csv", "study.json"):
        (data / file).write_text((data / file).read_text().replace("duplicate", label))
    assert public_data(data, tmp_path / "out")["exclusion"][0] == load(data).participants["exclusion"][0]
    assert "same_browser" in (tmp_path / "out/participants.csv").read_text()


@pytest.mark.parametrize("label", ["saw_it_on_her_screen", "mail_jo@example.org", "5f3a9c0d1e2b4a6c8d0e1234"])
def test_only_a_short_label_is_public(label):
    assert not re.fullmatch(privacy.SHORT_LABEL, label)
    assert re.fullmatch(privacy.SHORT_LABEL, "failed_check_2")


@pytest.mark.parametrize(
    ("column", "words"),
    [
        ("strategy", "other results for .*strategy"),
        ("flag_fast", "no flag"),
    ],
)
def test_it_refuses_if_the_public_data_give_another_result(tmp_path, column, words):
    data = private_study(tmp_path / "data", sizes=(7, 2, 2))
    declare(data, **{column: 1})
    with pytest.raises(InputError, match=f"(?s)Nothing was written.*({words})"):
        write_deposit(data, tmp_path / "out")
    assert not (tmp_path / "out").exists()


def test_nothing_private_is_written_into_an_archive(folders, lab):
    private, archive = folders[:2]
    for verb, name in (("report", "."), ("report", "data/report"), ("code", "codes.csv")):
        done = CliRunner().invoke(main, [verb, str(private), "--out", str(archive / name)])
        assert "is an archive to share" in done.stderr
    for verb in ("export", "backup"):
        assert "is an archive to share" in lab.run(verb, "--out", archive / "more", fails=True).stderr
    refuse_an_archive(archive / "report", archive / "data")


def test_it_replaces_only_an_archive_that_nobody_changed(folders, tmp_path):
    data, out = (
        private_study(tmp_path / "data", sizes=(7, 2, 2)),
        shutil.copytree(folders[1], tmp_path / "out"),
    )
    with pytest.raises(InputError, match="did not write"):
        write_deposit(data, data)
    (data / "plan.toml").unlink()
    write_deposit(data, out)
    assert not (out / "data/plan.toml").exists()
    (out / "README.md").write_text("My own words.")
    with pytest.raises(InputError, match=r"README\.md"):
        write_deposit(data, out)


def test_a_coding_sheets_codes_and_disputes_are_final(tmp_path):
    data, sheet = private_study(tmp_path / "data"), tmp_path / "codes.csv"
    assert CliRunner().invoke(main, ["code", str(data), "--out", str(sheet)]).exit_code == 0
    codes = table(sheet).set_index("participant")
    codes.loc[["p005", "p006"], ["coder_1", "coder_2"]] = [["other", "other"], ["intent", "guessing"]]
    codes.to_csv(sheet)
    write_data(analyse(load(data), sheet), data, tmp_path / "out")
    found = analyse(load(tmp_path / "out")).coding.loc[["p005", "p006", "p007"]].fillna("")
    assert found["strategy"].tolist() == ["other", "", "counter_intent"]
    assert found["source"].tolist() == ["person", "disagreement", "program"]
