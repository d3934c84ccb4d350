"""A study's own questions, over HTTP."""

import html
import re

import pytest

from tests.support.participant import ELIGIBLE, Participant
from tests.support.questions import CHECK, PEN, PLANS, REMARKS, RUSHES, SEEN, SLEEP, ask

UNSAVED = "Only what was sent before then counts"


def arrive(lab, *questions):
    lab.set(trials=1, completion_code="C0DE")
    ask(lab, *questions)
    return Participant(lab.client(), "a1")


def after_the_quiz(lab, *questions):
    person = arrive(lab, *questions).answer()
    person.submit("strategy", strategy_text="")
    return person


def fields(page):
    return list(dict.fromkeys(re.findall(r'<(?:input|select|textarea)[^>]* name="(\w+)"', page)))


def sent(person, route, **answers):
    """The page that follows."""
    response = person.submit(route, **answers)
    assert response.status_code == 303, response.text
    return person.client.get(response.headers["Location"]).text


def stored(lab, *names):
    (row,) = lab.export().participants
    return [row[name] for name in names]


def test_the_pages_come_in_order_and_none_can_be_skipped(lab):
    person = arrive(lab, SLEEP, SEEN | {"when": "before"}, REMARKS)
    assert fields(person.read()) == ["seen"] and "How the quiz works" in person.read()
    early = person.send("start")
    assert (early.status_code, early.json()) == (409, None)
    person.submit("questions", sleep="1")
    assert "Begin the quiz" in sent(person, "questions", seen="no")
    person.answer()
    assert fields(sent(person, "strategy", strategy_text="")) == ["sleep", "remarks"]
    assert "C0DE" not in sent(person, "demographics", **ELIGIBLE)
    assert stored(lab, "step", "seen", "sleep") == ["questions", "no", ""]
    assert fields(sent(person, "questions", sleep="7,5"))[0] == "age"
    assert "C0DE" in sent(person, "demographics", **ELIGIBLE)
    assert stored(lab, "exclusion", "seen", "sleep", "remarks") == ["", "no", "7.5", ""]


def test_a_refused_page_comes_back_as_it_was_filled_in_and_stores_nothing(lab):
    person = after_the_quiz(lab, SEEN, PLANS | {"required": True}, RUSHES, SLEEP, PEN, REMARKS)
    good = {
        "seen": "yes",
        "plans": "2",
        "rushes": "declined",
        "sleep": "0",
        "pen": '"<b>',
        "remarks": "\n</textarea>",
    }
    slips = {
        "seen": ["maybe"],
        "plans": ["", "declined", "0", "6", "2.5"],
        "sleep": ["-1", "25", "eight", "7-8", "2 days", "inf", "1" * 5000],
        "pen": ["x" * 201],
        "remarks": ["x" * 5001],
    }
    for name, slip in [(key, one) for key in slips for one in slips[key]]:
        response = person.submit("questions", **good | {name: slip})
        assert response.status_code == 400
        assert re.findall(r'class="error" id="q-(\w+)-error', response.text) == [name], slip
    page = person.submit("questions", **good | {"sleep": "lots"}).text
    assert re.findall(r'checked value="(\w*)"', page) == ["yes", "2", "declined"]
    assert (
        'value="lots"' in page and 'value="&#34;&lt;b&gt;"' in page and html.escape(good["remarks"]) in page
    )
    assert stored(lab, "step", "seen") == ["questions", ""]


def test_a_page_sent_twice_counts_once_and_another_tab_is_told(lab):
    person = arrive(lab, SEEN | {"when": "before"}, SLEEP)
    assert [UNSAVED in sent(person, "questions", seen=seen) for seen in ("no", "no", "yes")] == [0, 0, 1]
    person.answer().submit("strategy")
    for late in ("questions", {"seen": "no"}), ("questions?page=before-1", {}):
        assert fields(sent(person, late[0], **late[1])) == ["sleep"]
    assert [UNSAVED in sent(person, "questions", sleep=hours) for hours in ("8", "8", "9", "x")] == [
        0,
        0,
        1,
        1,
    ]
    reopened = Participant(person.client, "a1", page=person.client.get(person.link).headers["Location"])
    assert UNSAVED in sent(reopened, "questions", sleep="8")  # or a guesser would learn what was stored
    assert stored(lab, "seen", "sleep") == ["no", "8"]


@pytest.mark.parametrize(
    ("tries", "passed"),
    [(["A word"], "1"), (["A colour", "A word"], "1"), (["A colour", "A colour", "A number"], "0")],
)
def test_a_missed_check_shows_the_instructions_again_and_never_bars_the_way(lab, tries, passed):
    person = arrive(lab, SEEN | {"when": "before"}, CHECK | {"score": "grasp"})
    for number, answer in enumerate(tries, 1):
        page = person.read()
        assert "For example, you might see" in page and ("not quite right" in page) == (number > 1)
        assert fields(page) == ["seen"] * (number == 1) + ["understood"]
        route = re.search(r'action=".*/(questions.*?)"', page)[1]
        for _ in range(2):
            assert UNSAVED not in sent(person, route, understood=answer, seen="yes" if number == 1 else "no")
    assert "C0DE" in person.finish().read() and lab.bonuses() == {"a1": "0.01"}
    first = str(int(len(tries) == 1))
    names = [f"understood{ending}" for ending in ("", "_correct", "_attempts", "_passed")]
    assert stored(lab, *names, "grasp", "seen") == [tries[0], first, str(len(tries)), passed, first, "yes"]


def test_a_program_that_sends_a_wrong_answer_twice_uses_one_attempt(lab):
    person = arrive(lab, CHECK)
    for answer in ("A colour", "A colour", "A word", "A word"):
        assert UNSAVED not in sent(person, "questions", understood=answer)
    assert stored(lab, "understood_attempts") == ["2"]


def test_no_page_depends_on_the_key(lab):
    def pages(option, number, word):
        keyed = (CHECK, option), (SLEEP, number), (PEN, word)
        ask(lab, *(question | {"when": "before", "answer": key} for question, key in keyed))
        person = Participant(lab.client(), word)
        seen = [person.read(), person.submit("questions", sleep="x").text]
        seen.append(sent(person, "questions", understood="A number", sleep="1", pen="1"))
        assert all("What do you choose?" in page for page in seen)
        return [page.replace(person.page, "") for page in seen]

    lab.keep_only("no_hint")
    assert pages("A word", 7, "seventeen") == pages("A colour", 13, "other")


def test_someone_who_will_not_answer_a_required_question_can_stop_and_is_paid(lab):
    person = after_the_quiz(lab, SEEN | {"required": True})
    assert person.submit("questions").status_code == 400 and "Stop the study" in person.read()
    assert "C0DE" in sent(person, "stop", answers="keep") and lab.bonuses() == {"a1": "0.01"}


def test_numbers_are_read_in_the_studys_language(lab):
    (lab.folder / "phrases.toml").write_text('language = "de"')
    rent = {"name": "rent", "kind": "number", "text": "Miete?"}
    person = after_the_quiz(lab, rent, SLEEP, SLEEP | {"name": "days", "answer": 7})
    sent(person, "questions", rent="1.250 €", sleep="7,125", days="7 Tage")
    assert stored(lab, "rent", "sleep", "days", "days_correct") == ["1250", "7.125", "7", "1"]
