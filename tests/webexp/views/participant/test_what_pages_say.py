"""Each way out of the study says what is paid, and what became of the answers."""

import re
import subprocess
import sys

import pytest

from tests.support.participant import Participant
from webexp.participation import enrolment
from webexp.storage import database


def words(html):
    return " ".join(re.sub("<.*?>", "", html).split())


@pytest.fixture
def client(lab):
    lab.set(trials=3, completion_code="C0DE")
    return lab.client()


def decline(client, name):
    return client.post("/consent", params={"participant": name}, data={"agree": "no"}, follow_redirects=True)


def test_each_ending_says_what_is_paid_and_why(client):
    finished = words(Participant(client, "a1").answer(rt_ms=31_000).finish().read())
    assert "3 of 3" in finished and "you have earned the base pay of $1.20" in finished
    assert (
        "a bonus of $0.02. It is $0.01 for each correct answer given within 30 seconds. "
        "1 of your correct answers came later." in finished
    )
    stopper = Participant(client, "b2").answer(right=False)
    stopper.submit("stop", answers="keep")
    assert "$1.20 is for completing the quiz, so it is not paid" in words(stopper.read())
    assert "You have earned no bonus" in stopper.read() and "came later" not in stopper.read()
    assert "The pay is for taking part, so there is none" in decline(client, "c3").text


def test_an_unpaid_study_never_mentions_pay(lab):
    lab.set(trials=1, base=0, bonus=0)
    client = lab.client()
    person = Participant(client, "a1")
    pages = [client.get(f"{person.page}/stop").text, decline(client, "b2").text, person.finish().read()]
    assert not re.search(r"\$|bonus|\bpa(y|id)\b", words("".join([*pages, client.get(person.link).text])))


def test_the_link_of_an_ended_run_gives_the_debrief_and_the_same_words_to_all(client):
    people = [Participant(client, name).answer(right=name == "a1") for name in ("a1", "b2")]
    people[0].submit("stop", answers="keep"), people[1].submit("stop", answers="erase")
    kept, erased = (client.get(person.link).text for person in people)
    assert kept == erased == decline(client, "a1").text
    for text in "You keep any bonus", "your answers are kept", "What this study was about":
        assert text in kept


def test_declining_in_a_leftover_tab_offers_to_keep_or_erase(lab, client):
    person = Participant(client, "a1").answer()
    page = decline(client, "a1").text
    assert "already agreed" in page and "not been recorded" not in page and person.page not in page
    assert re.findall('name="answers" value="(.*?)"', page) == ["keep", "erase"]
    assert person.answer().prompt["trial"] == 3


def test_a_reopened_link_asks_for_erasure_and_the_first_tab_erases(lab, client):
    first = Participant(client, "a1").answer()
    client.head(first.link)
    again = Participant(client, "a1", page=client.get(first.link).headers["Location"])
    assert "the researcher is asked to erase them" in client.get(f"{again.page}/stop").text
    assert "Erasing cannot be undone" in client.get(f"{first.page}/stop").text

    again.submit("stop", answers="erase")
    for page in again.read(), first.read():
        assert "passed to the researcher" in page and "answers are saved" not in page
    assert not lab.export().trials
    assert f"{first.page}/stop" in first.read() and "/stop" not in again.read()
    first.submit("stop", answers="erase")
    for person in first, again:
        assert "have been erased" in client.get(f"{person.page}/stop", follow_redirects=True).text


def test_a_preview_begins_at_consent_and_every_page_is_labelled(lab, client):
    run = lab.database().write(enrolment.preview, "weak_hint")
    person = Participant(client, "", page=f"/p/{run.token}")
    pages = [client.get(f"{person.page}/consent").text, person.submit("consent", agree="no").text]
    assert "By agreeing" in pages[0] and f'action="{person.page}/consent"' in pages[0]
    assert person.submit("consent", agree="yes").headers["Location"] == person.page
    pages += [person.read(), client.get(f"{person.page}/stop").text, person.answer_all().read()]
    person.submit("strategy")
    pages += [person.read(), person.submit("demographics", age="x").text, person.finish().read()]
    assert all("<strong>Preview</strong>" in page and 'href="/admin/setup"' in page for page in pages)

    real = Participant(client, "a1")
    assert "Preview" not in real.read() and client.get(f"{real.page}/consent").status_code == 404


def test_health_fails_on_a_full_disk(client, monkeypatch):
    assert client.get("/health").status_code == 200
    monkeypatch.setattr(database, "MIN_FREE_BYTES", 2**80)
    assert client.get("/health").status_code == 503


def test_the_error_pages_load_without_gunicorn():
    program = "import sys; sys.modules['gunicorn'] = None; import webexp.views.errors"
    assert subprocess.run([sys.executable, "-c", program], check=False).returncode == 0
