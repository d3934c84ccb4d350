import html
import re

import pytest

from stimuli.tables import read_table
from tests.support.participant import ELIGIBLE, Participant


@pytest.fixture
def person(lab):
    lab.set(trials=2, completion_code="C0DE")
    return Participant(lab.client(), "a1").answer_all()


def test_free_text_is_stored_whole_and_stays_text(any_lab):
    texts = ['🙂 שלום, "quoted"\nsecond line; <b>bold</b>', "=1+1", "NA", "@SUM(A1)", "😀" * 5000]
    any_lab.set(trials=1)
    client = any_lab.client()
    for number, text in enumerate(texts):
        Participant(client, f"w{number}").finish(text.replace("\n", "\r\n"))
    export = any_lab.export()
    assert not [text for text in export.column("strategy_text") if text[0] in "=@"]
    assert sorted(read_table(export.folder / "participants.csv", []).columns["strategy_text"]) == sorted(
        texts
    )


def test_a_text_over_the_limit_comes_back_to_be_shortened(person):
    text = "</textarea><b>" + "x" * 5000
    response = person.submit("strategy", strategy_text=text)
    assert response.status_code == 400 and "5,000 characters" in response.text
    assert html.escape(text) in response.text
    too_large = person.submit("strategy", strategy_text="x" * 300_000)
    assert too_large.status_code == 413 and "256 kB" in too_large.text
    assert "Thank you" in person.finish().read()


def test_a_form_error_keeps_what_was_typed(person):
    person.submit("strategy", strategy_text="")
    response = person.submit("demographics", **ELIGIBLE | {"age": '3"4', "first_language": ""})
    assert response.status_code == 400 and response.text.count('class="error"') == 2
    for kept in ('value="3&#34;4"', 'checked [^>]*value="female"', 'selected value="US"'):
        assert re.search(kept, response.text)
    assert "C0DE" not in response.text + person.read()


@pytest.mark.parametrize(
    ("answers", "exclusion"),
    [
        ({"gender": "declined", "politics": ""}, ""),
        ({"country": "NA"}, "country"),
        ({"first_language": "Spanish"}, "first_language"),
        ({"age": "17", "confirmed_age": "17"}, "age"),
    ],
)
def test_everyone_who_finishes_is_paid(lab, person, answers, exclusion):
    assert "C0DE" in person.finish(**answers).read()
    assert lab.export().column("exclusion") == [exclusion]
    assert lab.bonuses() == {"a1": "0.02"}


def test_what_does_not_decide_eligibility_can_be_declined(lab):
    lab.set(trials=1, countries=[], first_languages=[])
    Participant(lab.client(), "a1").finish(
        country="declined", first_language="", gender="", politics="declined"
    )
    (row,) = lab.export().participants
    assert [row[name] for name in ("exclusion", "country", "first_language", "gender", "politics")] == [
        ""
    ] * 5


def test_steps_cannot_be_skipped_or_changed(lab):
    lab.set(trials=2, completion_code="C0DE")
    person = Participant(lab.client(), "a1").answer()
    person.submit("strategy", strategy_text="too early")
    person.submit("demographics", **ELIGIBLE)
    assert "C0DE" not in person.read()
    person.finish("first", age="40").finish("second", age="12")
    (row,) = lab.export().participants
    assert (row["strategy_text"], row["age"], row["exclusion"]) == ("first", "40", "")


def test_a_minors_age_erases_nothing_until_it_is_confirmed(lab, person):
    person.submit("strategy", strategy_text="mine")
    for slip in {"age": "5"}, {"age": "5", "confirmed_age": "17"}:
        response = person.submit("demographics", **ELIGIBLE | slip)
        assert response.status_code == 400 and "Yes, I am 5 years old" in response.text
    person.finish("mine", age="55", confirmed_age="5")
    export = lab.export()
    assert (export.column("age"), export.column("exclusion"), len(export.trials)) == (["55"], [""], 2)


def test_only_the_designs_questions_are_asked_and_stored(lab):
    lab.set(trials=1, demographics=["age", "politics"], countries=[], first_languages=[])
    person = Participant(lab.client(), "a1").answer()
    person.submit("strategy")
    assert set(re.findall(r'<(?:input|select)[^>]* name="(\w+)"', person.read())) == {"age", "politics"}
    person.finish("", politics=" Liberal", country="nowhere")
    (row,) = lab.export().participants
    assert (row["politics"], row["gender"], row["country"]) == ("liberal", "", "")


def test_a_form_that_is_not_saved_says_so_and_a_repeat_does_not(person):
    def is_told(sender, route, **fields):
        page = sender.client.get(sender.submit(route, **fields).headers["Location"])
        return "Only what was sent before then counts" in page.text

    reopened = Participant(person.client, "a1", page=person.client.get(person.link).headers["Location"])
    assert [is_told(person, "strategy", strategy_text=text) for text in "aab"] == [False, False, True]
    ages = [is_told(person, "demographics", **ELIGIBLE | {"age": age}) for age in ("34", "34", "35")]
    assert ages == [False, False, True]
    assert is_told(reopened, "demographics", **ELIGIBLE)  # or a guesser would learn what was stored
