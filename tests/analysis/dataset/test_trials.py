import json

import pandas as pd
import pytest

from analysis.dataset.load import load
from stimuli.errors import InputError
from tests.analysis.dataset.folders import PEOPLE, STUDY, TRIALS, folder, through_r


def test_without_a_timed_out_column_the_designs_limit_decides(tmp_path):
    dataset = load(folder(tmp_path, trials=TRIALS.replace("1812.5", "30000.5"), described=STUDY))
    assert dataset.trials["timed_out"].tolist() == [True, False, False, False, False]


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
