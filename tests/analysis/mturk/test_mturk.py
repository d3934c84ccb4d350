import csv

import pytest
from click.testing import CliRunner

from analysis.commands import main
from analysis.dataset.load import load
from analysis.mturk import demographics, import_batch
from stimuli.errors import InputError

RESULTS, TIMES = "Answer.question-results", "Answer.question-resTimes"
ROW = {
    "WorkerId": "A1MADEUP00001X",
    "AcceptTime": "Mon Jul 10 08:20:10 PDT 2017",
    "Answer.age": "30",
    "Answer.comments": "went with my gut",
    "Answer.condition": "2",
    "Answer.country": "United States",
    "Answer.gender": "Female",
    "Answer.language1": "English",
    "Answer.politics": "default",
    "Answer.question-bonuses": "011",
    "Answer.question-order": "dart_board_throw,cow_milk_pasture,fur_coat_warm,",
    TIMES: ";1.10;2.30;4.00",
    RESULTS: "011",
    "Answer.question-results-tally": "2",
}


@pytest.fixture
def batch(tmp_path):
    def write(*changes, **dialect):
        with (tmp_path / "batch.csv").open("w", newline="", encoding="utf-8") as file:
            writer = csv.writer(file, **dialect)
            writer.writerow([*ROW, "Approve", "Reject"])
            for n, change in enumerate(changes, 1):
                writer.writerow((ROW | {"WorkerId": f"A1MADEUP{n:05}X"} | change).values())
        return tmp_path / "batch.csv"

    return write


@pytest.fixture
def out(tmp_path):
    return tmp_path / "data"


def lines(path):
    return path.read_text("utf-8-sig").splitlines()[1:]


@pytest.mark.parametrize("delimiter", ",;\t")
def test_a_row_becomes_a_participant_and_their_trials(batch, out, delimiter):
    import_batch(batch({}, delimiter=delimiter), out)
    assert lines(out / "participants.csv") == ["p001,strong_hint,,30,female,US,English,,went with my gut"]
    assert lines(out / "trials.csv") == [
        "p001,1,dart,board,0,1100.0,0",
        "p001,2,cow,pasture,1,2300.0,0",
        "p001,3,fur,warm,1,4000.0,0",
    ]
    data = load(out)
    assert data.conditions == ["no_hint", "weak_hint", "strong_hint"]
    assert data.trials["intent"].isna().all()


def test_late_answers_are_marked(batch, out):
    import_batch(batch({TIMES: ";31.00;29.80;2.00", "Answer.question-bonuses": "001"}), out)
    assert load(out).trials["timed_out"].tolist() == [True, True, False]


def test_the_published_exclusions(batch, out):
    cases = [
        ({"Answer.country": "u.s.", "Answer.language1": "english ", "Answer.age": "18 years old"}, ""),
        ({"Answer.country": "default", "Answer.language1": "{}", "Answer.age": ""}, ""),
        ({"Answer.question-results-tally": "1"}, ""),
        ({"Answer.country": "India", "Answer.language1": "Tamil"}, "country"),
        ({"Answer.language1": "spanish"}, "first_language"),
        ({"Answer.age": "17"}, "age"),
        ({RESULTS: "01", TIMES: ";1.00;2.00"}, "incomplete"),
        (dict.fromkeys([name for name in ROW if name.startswith("Answer")], ""), "incomplete"),
    ]
    import_batch(batch(*(change for change, _ in cases)), out)
    assert load(out).participants["exclusion"].tolist() == [reason for _, reason in cases]


def test_typed_countries():
    american = "USA|u.s.|U.S.A|the United States of America|america|Untied States|Ohio, USA|Texas|usa (NY)"
    assert {demographics.country(text) for text in american.split("|")} == {"US"}
    others = {"india": "IN", "UK": "GB", "Georgia": "GE", "South America": "South America", "Indonesia": "ID"}
    assert {text: demographics.country(text) for text in others} == others
    assert "US" not in map(demographics.country, ["United Arab Emirates", "not US", "Mexico", "Indian"])


def test_typed_languages():
    english = (
        "english |ENGLISH.|Englsih|eng|American English|English (US)|Spanish and English|en-US|Ｅｎｇｌｉｓｈ"
    )
    assert {demographics.language(text) for text in english.split("|")} == {"English"}
    assert demographics.language("SPANISH") == "Spanish"
    assert "English" not in map(demographics.language, ["non-English", "American Sign Language", "Polish"])


def test_only_a_workers_earliest_attempt_is_kept(batch, out):
    # By the clock on the wall, and as text, the second row looks like the later one.
    later = {"WorkerId": "AREPEAT", "AcceptTime": "Sun Nov 05 01:10:00 PST 2017"}
    earlier = {"WorkerId": "arepeat", "AcceptTime": "Sun Nov 05 01:50:00 PDT 2017", "Answer.condition": "0"}
    assert import_batch(batch(later, earlier), out).repeat_rows == [2]
    assert load(out).participants["condition"].tolist() == ["no_hint"]


def test_attempts_of_unknown_order_are_refused(batch, out):
    with pytest.raises(InputError, match="rows 2 and 3 are by one worker"):
        import_batch(batch(ROW, ROW | {"AcceptTime": "7/10/17"}), out)


def test_no_worker_id_reaches_the_output(batch, out):
    signed = {"Answer.comments": "=gut, ID:a1madeup00001x; myfriendA1MADEUP00002X or A9MADEUP12345Z"}
    path = batch(signed, {"Answer.country": "A1MADEUP00002X"})
    result = CliRunner().invoke(main, ["import-mturk", str(path), "--out", str(out)])
    assert "1 to analyse, 1 excluded" in result.output
    assert (
        "madeup" not in "".join([result.output, *(file.read_text("utf-8") for file in out.iterdir())]).lower()
    )
    assert load(out).participants["strategy_text"][0].startswith("=gut, ID:[ID removed]; myfriend[")


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({RESULTS: "1.01E+49"}, r"Answer.question-results is '1.01E\+49'.*Excel"),
        ({"Answer.question-bonuses": "1,01E+49"}, "Answer.question-bonuses is"),
        ({RESULTS: "11"}, "Answer.question-results has 2 answers.*leading zeros"),
        ({RESULTS: "000"}, "Answer.question-results has 0 correct answers.*rounded"),
        ({TIMES: ";1.0;soon;2.0"}, "resTimes, 'soon' is not a number"),
        ({TIMES: ";1.0;-1;2.0"}, "negative time"),
        ({"Answer.question-order": "dart_board,"}, "in place of cue_strong_weak"),
        ({"Answer.condition": "1.7"}, "Answer.condition is '1.7'"),
        ({"Answer.age": "1985"}, "Answer.age is '1985'"),
        ({"WorkerId": ""}, "WorkerId is empty"),
        (dict.fromkeys(ROW, "") | {"WorkerId": "Total"}, "no assignment"),
    ],
)
def test_a_damaged_batch_is_refused_and_nothing_is_written(batch, out, change, message):
    with pytest.raises(InputError, match=rf"batch\.csv, row 3.*{message}"):
        import_batch(batch({}, change), out)
    assert not out.exists()


def test_importing_again_never_loses_someones_edits(batch, out):
    import_batch(batch({}), out)
    import_batch(batch({}), out)
    (out / "participants.csv").write_text("corrected")
    with pytest.raises(InputError, match="would be lost"):
        import_batch(batch({}), out)
    assert (out / "participants.csv").read_text() == "corrected"
