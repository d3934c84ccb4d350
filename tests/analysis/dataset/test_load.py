import pandas as pd
import pytest

from analysis.dataset.load import load
from stimuli.errors import InputError
from tests.analysis.dataset.folders import PEOPLE, STUDY, TRIALS, folder
from tests.analysis.simulated import design, study


@pytest.mark.parametrize(
    ("tables", "cause"),
    [
        ({"people": PEOPLE.replace("exclusion", "Excluded")}, "'excluded' but no 'exclusion'"),
        ({"trials": TRIALS.replace("interrupted", "Timeout")}, "'timeout' but no 'timed_out'"),
        ({"trials": "participant,trial,correct,rt_ms\n007,1,0,1.81\nNA,1,0,2.1\n"}, "in seconds"),
    ],
)
def test_what_would_be_misread_silently_is_refused(tmp_path, tables, cause):
    with pytest.raises(InputError, match=cause):
        load(folder(tmp_path, **tables))


def test_reads_typed_tables(tmp_path):
    dataset = load(folder(tmp_path, described=STUDY))
    assert dataset.participants["participant"].tolist() == ["007", "NA", "p3"]
    assert dataset.conditions == ["no_hint", "weak_hint", "strong_hint"]
    assert dataset.trials["rt_ms"].tolist() == [1812.5, 950.25, 2100.5, 1300.5, 999.5]
    assert dataset.trials["intent"].dropna().tolist() == ["board", "milk"]
    assert dataset.trials["interrupted"].tolist() == [False, False, True, False, False]
    assert not dataset.trials["timed_out"].any()


def backwards(text):
    header, *rows = text.splitlines()
    return "\n".join([header, *reversed(rows)])


SAVED_AS = {
    "German Excel": lambda text: text.replace(",", ";").replace(".", ",").replace(";1\n", ";WAHR\n"),
    "tabs under a title": lambda text: "My study\n\n" + text.replace(",", "\t"),
    "retyped": lambda text: (
        text.replace("counter_intent", " Counter-Intent")
        .replace("NA,weak_hint", "NA,Weak Hint")
        .replace("incomplete", "Incomplete")
        .replace("pasture,1", "Pasture,TRUE")
        .replace("p3,1", "P3,1.0")
    ),
    "R": lambda text: text.replace(",,", ",NA,").replace(",,", ",NA,"),
    "another order": backwards,
}


@pytest.mark.parametrize("save", SAVED_AS.values(), ids=SAVED_AS)
def test_files_as_people_save_them(tmp_path, save):
    clean = load(folder(tmp_path / "clean"))
    saved = load(folder(tmp_path / "saved", save(PEOPLE), save(TRIALS), encoding="utf-16"))
    pd.testing.assert_frame_equal(saved.participants, clean.participants)
    pd.testing.assert_frame_equal(saved.trials, clean.trials)
    assert saved.conditions == clean.conditions == ["no_hint", "weak_hint"]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("p3,weak", "007,weak", "participants.csv, row 4, participant 007: this participant is listed twice"),
        ("p3,weak", ",weak", "participants.csv, row 4: the participant ID is empty"),
        ("007,no_hint", "007,", "row 2, participant 007: the condition is empty"),
        ("007,no_hint", "007,control", "row 2, participant 007: the condition 'control' is not among"),
        ("hint,,30", "hint,FALSE,30", "row 2, participant 007: in column exclusion, 'FALSE' is ambiguous"),
        (",30,", ",-3,", "row 2, participant 007: in column age, -3 is impossible"),
        ("counter_intent", "contrarian", "row 2, participant 007: in column strategy, 'contrarian'"),
        ("41,,d1", "41,,d9", "row 3, participant NA: the design 'd9' is not in study.json"),
        ("p3,1", "p4,1", "trials.csv, row 6, participant p4: this trial belongs to nobody"),
        ("007,2", "007,1", "trials.csv, row 3, participant 007: trial 1 is listed twice"),
        ("007,2", "007,3", "trials.csv, row 3, participant 007: trial 2 is missing"),
        ("007,2", "007,1.5", "row 3, participant 007: the trial '1.5' is not a whole number"),
        ("incomplete", "", "trials.csv, row 6, participant p3: the trials end at 1, but the quiz has 2"),
        ("p3,weak", "p5,no_hint,,,,d1\np3,weak", "trials.csv has no trials for participant p5"),
        ("pasture,1", "pasture,2", "row 3, participant 007: in column correct"),
        ("pasture,1", "pasture,", "row 3, participant 007: in column correct"),
        ("pasture,1", "pasture,0", "row 3, participant 007: correct is 0, which contradicts"),
        ("950.25", "-950", "row 3, participant 007: in column rt_ms, -950 is impossible"),
        ("950.25", "", "row 3, participant 007: rt_ms is empty"),
        ("950.25", "1e12", "row 3, participant 007: rt_ms is 1e12, which is more than a day"),
        ("400.5", "4000", "row 3, participant 007: reveal_ms is 4000, after the choice"),
        ("700.5", "7000", "row 3, participant 007: intent_rt_ms is 7000, after the choice"),
        ("milk,700.5", "moo,700.5", "row 3, participant 007: the intent 'moo' was not a choice"),
        ("milk,700.5", ",700.5", "row 3, participant 007: intent_rt_ms is given without an intent"),
    ],
)
def test_bad_data_is_refused_with_its_place(tmp_path, old, new, message):
    with pytest.raises(InputError) as refusal:
        load(folder(tmp_path, PEOPLE.replace(old, new), TRIALS.replace(old, new), STUDY))
    assert message in str(refusal.value)


def test_without_study_json_the_others_show_the_length_of_the_quiz(tmp_path):
    with pytest.raises(InputError, match="participant p3: the trials end at 1, but the quiz has 2"):
        load(folder(tmp_path, PEOPLE.replace("incomplete", "")))


def test_one_design_alone(tmp_path):
    folder(
        tmp_path,
        PEOPLE.replace("41,,d1", "41,,d2"),
        described=study(design(trials=2), design("d2", trials=2)),
    )
    assert load(tmp_path, design="d2").trials["participant"].tolist() == ["NA", "NA"]
    with pytest.raises(InputError, match="Choose one of d1, d2"):
        load(tmp_path, design="d3")


def test_the_history_the_plan_and_private_columns_are_optional(tmp_path):
    (folder(tmp_path, described=STUDY) / "codebook.csv").write_text("variable,label\nage,Age\n")
    bare = load(tmp_path)
    assert (bare.history, bare.plan_text, bare.private) == (None, None, {})

    history = [{"kind": "exclusion", "consented": 3, "participant": "007", "label": "bot", "undone": True}]
    folder(tmp_path, described=STUDY | {"history": history})
    (tmp_path / "plan.toml").write_text("alpha = 0.01")
    (tmp_path / "codebook.csv").write_text("file,column,private\na,age,1\na,design,0\nb,age,0\nb,own,\n")
    full = load(tmp_path)
    assert (full.history, full.plan_text) == (history, "alpha = 0.01")
    assert "plan.toml" in full.checksums
    assert full.private == {"age": True, "design": False}
