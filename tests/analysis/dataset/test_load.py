import json

import pandas as pd
import pytest

from analysis.dataset.load import load
from stimuli.errors import InputError
from tests.analysis.simulated import design, study

PEOPLE = """participant,condition,exclusion,age,strategy,design
007,no_hint,,30,counter_intent,d1
NA,weak_hint,,41,,d1
p3,weak_hint,incomplete,,,d1
"""
TRIALS = """participant,trial,cue,choice,correct,rt_ms,reveal_ms,intent,intent_rt_ms,interrupted
007,1,dart,board,0,1812.5,600.5,board,900.5,0
007,2,cow,pasture,1,950.25,400.5,milk,700.5,0
NA,1,cow,milk,0,2100.5,800.5,,,1
NA,2,dart,throw,1,1300.5,500.5,,,0
p3,1,dart,throw,1,999.5,300.5,,,0
"""
STUDY = study(design(trials=2))


def folder(path, people=PEOPLE, trials=TRIALS, described=None, encoding="utf-8"):
    path.mkdir(exist_ok=True)
    (path / "participants.csv").write_text(people, encoding=encoding)
    (path / "trials.csv").write_text(trials, encoding=encoding)
    if described:
        (path / "study.json").write_text(json.dumps(described))
    return path


def test_without_a_timed_out_column_the_designs_limit_decides(tmp_path):
    dataset = load(folder(tmp_path, trials=TRIALS.replace("1812.5", "30000.5"), described=STUDY))
    assert dataset.trials["timed_out"].tolist() == [True, False, False, False, False]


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


def test_a_mistyped_condition_does_not_become_a_new_one(tmp_path):
    with pytest.raises(InputError, match="'weak_hnit', which looks like a typing error"):
        load(folder(tmp_path, PEOPLE.replace("NA,weak_hint", "NA,weak_hnit")))


def test_other_conditions_sort_by_their_numbers(tmp_path):
    people = PEOPLE.replace("no_hint", "arm 10").replace("weak_hint", "arm 2")
    assert load(folder(tmp_path, people)).conditions == ["arm 2", "arm 10"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("{", "Invalid JSON"),
        ('{"designs": [{"id": "d", "trials": "many"}]}', "trials"),
        ('{"format": 2}', "newer"),
    ],
)
def test_a_broken_study_file_is_refused(tmp_path, text, message):
    (folder(tmp_path) / "study.json").write_text(text)
    with pytest.raises(InputError, match=f"study.json.*{message}"):
        load(tmp_path)


def test_one_design_alone(tmp_path):
    folder(
        tmp_path,
        PEOPLE.replace("41,,d1", "41,,d2"),
        described=study(design(trials=2), design("d2", trials=2)),
    )
    assert load(tmp_path, design="d2").trials["participant"].tolist() == ["NA", "NA"]
    with pytest.raises(InputError, match="Choose one of d1, d2"):
        load(tmp_path, design="d3")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_study_file_loads_as_an_editor_saved_it(tmp_path, encoding):
    (folder(tmp_path) / "study.json").write_text('{"title": "Études – Größe"}', encoding=encoding)
    assert load(tmp_path).study["title"] == "Études – Größe"


def through_r(text):
    """As write.csv(read.csv(file, na.strings = "")) leaves a table."""
    return "\n".join(",".join(cell or "NA" for cell in line.split(",")) for line in text.splitlines())


@pytest.mark.parametrize("word", ["NA", "null", "NaN", "None", "N/A"])
@pytest.mark.parametrize("replaced", ["cow", "milk", "board"])
@pytest.mark.parametrize("save", [str, through_r])
def test_words_are_always_words(tmp_path, word, replaced, save):
    expected = load(folder(tmp_path / "plain")).trials.replace(replaced, word.lower())
    listed = json.loads(json.dumps(STUDY).replace(f'"{replaced}"', f'"{word}"'))
    for described in (None, listed):
        found = load(folder(tmp_path / "odd", PEOPLE, save(TRIALS.replace(replaced, word)), described))
        pd.testing.assert_frame_equal(found.trials, expected)


def test_words_that_r_found_empty_stay_empty(tmp_path):
    trials = "participant,trial,cue,choice,correct,rt_ms\n"
    trials += "".join(f"{who},{trial},NA,NA,1,900\n" for who in ("007", "NA") for trial in (1, 2))
    assert load(folder(tmp_path, trials=trials)).trials[["cue", "choice"]].isna().all(axis=None)


def test_participants_are_the_same_after_r(tmp_path):
    people = """participant,condition,exclusion,age,gender,country,strategy_text,flag_clock,design
007,no_hint,,30,,NA,,1,d1
NA,weak_hint,,41,woman,US,n/a,0,d1
p3,weak_hint,returned,,,,,,d1
p4,,preview,,,,,,
"""
    plain = load(folder(tmp_path / "plain", people))
    saved = load(folder(tmp_path / "saved", through_r(people)))
    pd.testing.assert_frame_equal(saved.participants, plain.participants)
    assert saved.participants["strategy_text"].tolist() == ["", "n/a", "", ""]
    assert saved.participants["country"].tolist() == ["NA", "US", "", ""]
    assert saved.flags == ["flag_clock"]


@pytest.mark.parametrize("others", [["", "NA"], ["my gut", "random"]])
def test_an_na_that_someone_typed_stays_text(tmp_path, others):
    texts = ["strategy_text", "NA", *others]
    people = "\n".join(f"{line},{text}" for line, text in zip(PEOPLE.splitlines(), texts, strict=True))
    assert load(folder(tmp_path, people)).participants["strategy_text"].tolist() == texts[1:]


def test_a_condition_may_be_named_na(tmp_path):
    assert load(folder(tmp_path, PEOPLE.replace("no_hint", "NA"))).conditions == ["weak_hint", "NA"]


@pytest.mark.parametrize("save", [str, through_r])
@pytest.mark.parametrize(
    ("row", "kept"),
    [("p3,2,,,,,,,,", 1), ("p3,,,,,,,,,", 1), ("p3,2,cow,,,,,,,", 1), ("p3,2,cow,milk,0,,,,,", 2)],
)
def test_an_excluded_person_may_have_blank_cells(tmp_path, save, row, kept):
    trials = load(folder(tmp_path, trials=save(TRIALS + row), described=STUDY)).trials
    assert (trials["participant"] == "p3").sum() == kept
    with pytest.raises(InputError, match=r"row 7, participant p3: .* is empty"):
        load(folder(tmp_path, PEOPLE.replace("incomplete", ""), save(TRIALS + row)))


def test_a_limit_is_never_called_inf(tmp_path):
    with pytest.raises(InputError, match="Give a number of 0 or more"):
        load(folder(tmp_path, trials=TRIALS.replace("950.25", "-1")))


def test_any_label_excludes_but_no_word_for_no(tmp_path):
    labelled = load(folder(tmp_path, PEOPLE.replace("incomplete", "Failed check-2")))
    assert labelled.participants["exclusion"].tolist() == ["", "", "failed_check_2"]
    with pytest.raises(InputError, match="'FAUX' is ambiguous"):
        load(folder(tmp_path, PEOPLE.replace("incomplete", "FAUX")))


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
