from collections import Counter
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats

from tests.support.lab import Export
from tests.support.questions import CHECK, PEN, PLANS, REMARKS, RUSHES, SEEN, SLEEP, ask
from webexp.participation.sheet import Sheet
from webexp.rehearsal.answers import Respondent
from webexp.study.folder import load_study
from webexp.study.phrases.phrasebook import ENGLISH, Phrasebook
from webexp.study.questions.declaration import Question


def test_every_question_is_answered_and_scores_vary(lab, tmp_path):
    lab.set(trials=1)
    ask(lab, CHECK, SEEN, PLANS, RUSHES, SLEEP, PEN | {"score": "puzzles"}, REMARKS)
    lab.run("rehearse", "--participants", 60, "--out", tmp_path / "data")
    people = [one for one in Export(tmp_path / "data").participants if one["plans"] and one["rushes"]]
    assert len(people) > 50
    for name in ("understood_attempts", "seen", "care", "sleep", "puzzles", "remarks"):
        assert len({one[name] for one in people} - {""}) > 1, name
    plans, rushes = ([int(one[name]) for one in people] for name in ("plans", "rushes"))
    assert stats.pearsonr(plans, rushes).statistic < -0.3


@pytest.mark.parametrize("say", [ENGLISH, Phrasebook("de")], ids=["en", "de"])
def test_the_real_form_takes_any_simulated_number(lab, say):
    design = load_study(lab.folder).design.model_copy(update={"language": say.language})
    limits = st.none() | st.integers(-(10**9), 10**9) | st.sampled_from([0.001, -0.125, 1.25, 1234.567])

    @settings(max_examples=60, derandomize=True, deadline=None)
    @given(limits, st.none() | st.sampled_from([1, 1.5, 10**6]), st.booleans(), st.floats(0, 0.999))
    def check(least, width, whole, aptitude):
        most = width and (least or 0) + width
        question = Question(**SLEEP | {"min": least, "max": most, "whole": whole, "required": True})
        form = Respondent(design, Random(0), aptitude).form([question])
        assert not Sheet([question], say, form).errors

    check()


def test_a_rehearsal_can_go_on_until_every_condition_has_its_share_of_the_target(lab, tmp_path):
    lab.set(trials=2, target=30)
    said = lab.run("rehearse", "--to-target", "--out", tmp_path / "data").output
    people = Export(tmp_path / "data").participants
    usable = Counter(one["condition"] for one in people if not one["exclusion"])
    assert len(usable) == 3 and min(usable.values()) == 10
    assert len(people) > 30 and f"Wrote {len(people)} simulated" in said
