import pandas as pd
import pytest
from click.testing import CliRunner

from analysis import analyse, load
from analysis.commands import main
from analysis.dataset.questions import privacy
from analysis.deposit.archive import write_deposit
from stimuli.errors import InputError
from tests.analysis.asked import QUESTIONS, SECRET, asked, asked_folder
from tests.analysis.findings.plan.plans import plan_text
from tests.analysis.simulated import write


def test_private_answers_stay_out_and_an_exclusion_on_one_still_holds(tmp_path):
    people, trials, study = asked()
    data = write(tmp_path / "data", people.assign(extra=1, politics=""), trials.drop(columns="cue"), study)
    rules = 'moderators = ["reflection"]\n[exclude]\nfailed = ["check"]\nanswers = { ill = "yes" }\n'
    (data / "plan.toml").write_text(plan_text(("regret:no_hint-strong_hint", "positive", 0.5), top=rules))
    # The declaration outranks a codebook that calls the answer public.
    (data / "codebook.csv").write_text("file,column,values,meaning,private\nparticipants.csv,ill,,,0\n")
    deposit = write_deposit(data, tmp_path / "out")

    assert deposit.left_out == ["ill", "remark", "extra"]
    assert not any(SECRET in file.read_text("utf-8") for file in (tmp_path / "out").rglob("*.*"))
    public = pd.read_csv(tmp_path / "out/data/participants.csv", dtype=str, keep_default_na=False)
    assert public.loc[:3, "exclusion"].tolist() == ["failed:check", "", "private_answer", ""]
    assert public.loc[2, ["gender", "seen", "reflection", "restorable"]].tolist() == ["", "", "", "1"]
    assert public.loc[3, ["gender", "seen", "reflection"]].tolist() == ["female", "no", "2"]
    materials = (tmp_path / "out/materials/d1/questions.md").read_text("utf-8")
    assert (
        "Text of ill?" in materials and "The right answer is “47”. Counts toward the score refl" in materials
    )
    assert "- 2\n- 3 = always\n\nAsked before the quiz, and optional. Counts, reversed, toward" in materials

    before, after = analyse(load(data)).as_json(), deposit.findings.as_json()
    assert before["tests"]["moderation:reflection"]["p"]
    assert {key for key in before if before[key] != after[key]} == {"inputs"}


@pytest.mark.parametrize(
    ("marked", "private"),
    [
        ("check", "check check_correct check_attempts check_passed"),
        ("bat_correct", "bat bat_correct reflection"),
        ("bat reflection", "bat bat_correct reflection"),
        ("reflection", "bat bat_correct lily lily_correct reflection"),
    ],
)
def test_a_column_that_is_kept_back_cannot_be_worked_out_from_others(marked, private):
    found = privacy(asked()[2], dict.fromkeys(marked.split(), True))
    assert {column for column in found if found[column]} == {"ill", "remark", *private.split()}


RULE = {"kind": "plan", "consented": 0, "text": '[exclude]\nanswers = { ill = "yes" }'}
NO_RULE, EXPORT = RULE | {"text": "alpha = 0.01"}, {"kind": "export", "consented": 9}


def with_history(folder, history):
    people, trials, study = asked()
    write(folder, people, trials.drop(columns="cue"), study | {"history": history})
    (folder / "plan.toml").write_text(RULE["text"])
    return folder


@pytest.mark.parametrize(
    ("history", "cause"),
    [
        ([EXPORT, RULE], "exported before"),
        ([RULE, NO_RULE, EXPORT, RULE], "exported before"),
        ([RULE, EXPORT, {"kind": "privacy", "label": "ill"}, EXPORT], "exported before"),
        ([NO_RULE], "has no such rule"),
    ],
)
def test_no_archive_shows_a_private_answer_that_an_export_could_tie_to_a_person(tmp_path, history, cause):
    with pytest.raises(InputError, match=f"{cause}.*--only-copy"):
        write_deposit(with_history(tmp_path / "data", history), tmp_path / "out")
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize(
    ("history", "options"),
    [
        ([EXPORT | {"consented": 0}, RULE, EXPORT], []),
        ([RULE, {"kind": "privacy", "label": "ill"}, EXPORT, {"kind": "privacy", "label": "bat"}], []),
        ([EXPORT, RULE], ["--only-copy"]),
    ],
)
def test_it_is_written_if_no_shared_file_can_describe_those_people(tmp_path, history, options):
    data = with_history(tmp_path / "data", history)
    result = CliRunner().invoke(main, ["deposit", str(data), "--out", str(tmp_path / "out"), *options])
    assert "Excluded on a private answer: 1." in result.output


def test_a_score_with_a_private_item_stays_out_and_the_archive_says_what_it_cannot_repeat(tmp_path):
    questions = [each | {"private": True} if each["name"] == "bat" else each for each in QUESTIONS]
    data = asked_folder(tmp_path / "data", 'moderators = ["reflection", "worry"]', questions)
    trials = pd.read_csv(data / "trials.csv")
    trials.drop(columns="cue").to_csv(data / "trials.csv", index=False)
    deposit = write_deposit(data, tmp_path / "out")
    assert {"bat", "bat_correct", "reflection"} < set(deposit.left_out)
    assert "score_slope:reflection" not in deposit.findings.results
    public, private = (each.results["score_slope:worry"] for each in (deposit.findings, deposit.everyone))
    assert public.p == private.p and public.p_holm == min(1, 2 * public.p)
    assert "except those of a private moderator" in (tmp_path / "out/README.md").read_text("utf-8")


def test_a_preview_is_only_counted(tmp_path):
    people, trials, study = asked()
    people = people.assign(exclusion=["preview", *[""] * 15])
    write_deposit(write(tmp_path / "data", people, trials.drop(columns="cue"), study), tmp_path / "out")
    public = pd.read_csv(tmp_path / "out/data/participants.csv").iloc[0].dropna()
    assert set(public.index) == {"participant", "condition", "exclusion", "design", "restorable"}
    assert public["participant"] not in set(pd.read_csv(tmp_path / "out/data/trials.csv")["participant"])
