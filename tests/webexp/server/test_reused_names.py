from tests.support.participant import Participant
from tests.support.questions import PLANS, RUSHES, SEEN, SLEEP, ask
from webexp.server.readiness import review


def test_a_changed_question_or_score_is_noted_once_someone_has_had_the_old_one(lab):
    def noted():
        return {one.setting[1:] for one in review(lab.folder).findings if "another version" in one.text}

    ask(lab, SEEN, PLANS, SLEEP)
    client = lab.client()
    ask(lab, SEEN | {"options": ["often", "never"]}, PLANS, RUSHES, SLEEP | {"required": True})
    assert noted() == set()
    Participant(client, "a1")
    assert noted() == {(0, "name"), (1, "score")}


def test_a_question_that_was_private_is_said_to_stay_so(lab):
    ask(lab, SEEN, SLEEP | {"private": True})
    Participant(lab.client(), "a1")
    ask(lab, SEEN, SLEEP)
    noted = [one.setting for one in review(lab.folder).findings if "was private" in one.text]
    assert noted == [("questions", 1, "private")]
