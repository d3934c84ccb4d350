import pandas as pd
import pytest

from analysis.dataset.load import load
from stimuli.errors import InputError
from tests.analysis.dataset.folders import PEOPLE, folder, through_r


def test_a_mistyped_condition_does_not_become_a_new_one(tmp_path):
    with pytest.raises(InputError, match="'weak_hnit', which looks like a typing error"):
        load(folder(tmp_path, PEOPLE.replace("NA,weak_hint", "NA,weak_hnit")))


def test_other_conditions_sort_by_their_numbers(tmp_path):
    people = PEOPLE.replace("no_hint", "arm 10").replace("weak_hint", "arm 2")
    assert load(folder(tmp_path, people)).conditions == ["arm 2", "arm 10"]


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


def test_any_label_excludes_but_no_word_for_no(tmp_path):
    labelled = load(folder(tmp_path, PEOPLE.replace("incomplete", "Failed check-2")))
    assert labelled.participants["exclusion"].tolist() == ["", "", "failed_check_2"]
    with pytest.raises(InputError, match="'FAUX' is ambiguous"):
        load(folder(tmp_path, PEOPLE.replace("incomplete", "FAUX")))
