"""Every page in a made-up language: no English is left, every phrase is used, and none becomes markup."""

import json
import re

from lxml import html
from sqlalchemy.exc import OperationalError
from werkzeug.exceptions import BadRequest

from tests.support.participant import ELIGIBLE, Participant
from tests.support.questions import ask
from tests.support.translation import english_in, tag, translate
from webexp.participation import enrolment
from webexp.participation.participant import change, find_run
from webexp.storage import ledger
from webexp.study.phrases.catalogue import PHRASES

DESIGN = """
    [[blocks]]
    name = "first"
    trials = 1
    hint = "רמז"
    [[blocks]]
    name = "second"
    trials = 1
    text = "חלק"
    deadline = "hard"
    feedback = false
    measure_intent = true
    [[blocks]]
    name = "third"
    trials = 1
    [[conditions]]
    name = "certain"
    [[conditions]]
    name = "varied"
    blocks.second.time_limit_s = 1.5
    [[conditions]]
    name = "lucky"
    blocks.second.reward = { strong = 0.2, weak = 0.8 }
    [[conditions]]
    name = "both"
    blocks.second.reward = { strong = 0.2, weak = 0.8 }
    blocks.second.time_limit_s = 1.5
"""
CHECK = {"when": "before", "kind": "choice", "options": ["כן", "לא"], "answer": "כן", "attempts": 2}
AFTER = {
    "free": {"kind": "number"},
    "least": {"kind": "number", "min": 0},
    "most": {"kind": "number", "max": 9, "whole": True},
    "between": {"kind": "number", "min": 0, "max": 9},
    "round": {"kind": "number", "whole": True},
    "puzzle": {"kind": "text", "answer": "כן"},
    "remarks": {"kind": "text"},
    "agrees": {"kind": "scale", "options": ["כן", "אולי", "לא"]},
}
SAID_ALOUD = ("aria-label", "title", "alt", "placeholder", "data-saving", "data-reconnecting")


class Reader:
    """Keeps what each page that it is sent says."""

    def __init__(self, lab):
        self.lab, self.texts = lab, []

    def client(self):
        client = self.lab.client()
        client.event_hooks["response"] = [self.read]
        return client

    def read(self, response):
        if "text/html" not in response.headers["Content-Type"] or response.is_redirect:
            return
        page = html.document_fromstring(response.read())
        assert (page.get("lang"), page.get("dir")) == ("he", "rtl")
        for script in page.xpath("//@data-phrases"):
            self.texts += json.loads(script).values()
        # Not ours: a link's parameter, and the few languages that have no Hebrew name.
        for element in page.xpath("//code | //select[@name='first_language']/option[@value != '']"):
            element.text = element.text if "#" in element.text else ""
        self.texts += [page.text_content(), *page.xpath("|".join(f"//@{name}" for name in SAID_ALOUD))]


def answer(person, choice, rt_ms=900):
    prompt = person.start()
    word = choice and next(word for word in prompt["choices"] if word.startswith(choice))
    person.read()
    person.send("answers", trial=prompt["trial"], choice=word, rt_ms=rt_ms).raise_for_status()
    person.read()


def take_quiz(person):
    for reply in "לא", "כן":
        person.read(), person.submit("questions", check=reply)
    person.read()
    answer(person, "חלש", rt_ms=40_000), answer(person, None), answer(person, "חלש")
    return person


def finish(person, **demographics):
    person.submit("strategy", strategy_text="א" * 5001), person.submit("strategy")
    person.read(), person.submit("questions")
    person.submit("questions", **dict.fromkeys(AFTER, "1")), person.read()
    person.submit("demographics"), person.submit("demographics", **ELIGIBLE | {"age": "17"})
    assert person.submit("demographics", **ELIGIBLE | demographics).is_redirect
    person.read(), person.client.get(person.link), person.client.get(f"{person.page}/stop")


def ways_through(reader):
    client = reader.client()
    client.get("/?participant=0")
    for number in range(4):
        finish(take_quiz(Participant(client, f"{number}")))
    finish(take_quiz(Participant(client, "4")), age="17", confirmed_age="17")
    preview = reader.lab.database().write(enrolment.preview, "certain")
    person = take_quiz(Participant(client, "", page=f"/p/{preview.token}"))
    person.submit("stop", answers="erase"), person.read()


def ways_out(reader, parameter, name):
    client = reader.client()
    client.get("/"), client.get("/", params={parameter: name})
    for form in {"agree": "no"}, {"agree": "yes", "design": "old"}:
        client.post("/consent", params={parameter: name}, data=form)
    first = take_quiz(Participant(client, name, parameter))
    client.get(f"{first.page}/stop?declined"), client.get(f"{first.page}?unsaved")
    again = Participant(client, name, page=client.get(first.link).headers["Location"])
    client.get(f"{again.page}/stop"), again.submit("stop", answers="keep"), again.read()
    again.submit("stop", answers="erase"), first.read()

    early = Participant(client, name[::-1], parameter)
    early.submit("questions", check="כן"), answer(early, "חלש"), client.get(f"{early.page}/stop")
    early.submit("stop", answers="keep"), early.read()
    early = Participant(client, name.replace("1", "3"), parameter)
    early.submit("stop", answers="keep"), early.read()


def mishaps(reader, monkeypatch):
    def fail_with(error):
        def fail(*_arguments, **_options):
            raise error

        monkeypatch.setattr("webexp.views.participant.context.find_run", fail)

    client = reader.client()
    person, idle = take_quiz(Participant(client, "")), Participant(client, "")
    person.submit("stop", answers="keep"), person.read()
    run = reader.lab.database().read(find_run, idle.page.removeprefix("/p/"))
    reader.lab.database().write(change, run.row.id, ended_at=1), idle.read()
    reader.lab.run("close"), client.get("/")
    client.get("/nowhere"), client.get("/p/nobody"), idle.submit("strategy", strategy_text="1" * 300_000)
    for error in BadRequest(), RuntimeError(), OperationalError("", "", OSError()):
        fail_with(error), idle.read()
    reader.lab.database().write(ledger.record, ledger.Kind.ID_REMOVAL), client.get("/")


def test_no_english_is_left(lab, monkeypatch):
    translate(lab, DESIGN)
    lab.set(demographics=list(ELIGIBLE), countries=["US", "GB"])
    questions = {"check": CHECK} | AFTER
    ask(lab, *({"name": name, "text": "שאלה", "required": True} | one for name, one in questions.items()))
    reader = Reader(lab)
    ways_through(reader)
    lab.set(countries=[], exit_url="https://example.org/done", completion_code="7")
    ways_out(reader, "participant", "12")
    lab.set(recruiter="prolific", exit_url="", bonus=0)
    ways_out(reader, "PROLIFIC_PID", "12" * 12)
    lab.set(recruiter="link", id_parameter="", completion_code="")
    mishaps(reader, monkeypatch)

    text = re.sub("p[0-9a-f]{12}", "", "\n".join(reader.texts))  # a pseudonym
    assert english_in(text) == []
    assert " ".join(key for key in PHRASES if tag(key) not in text) == ""
