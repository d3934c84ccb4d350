"""Turns a live page into one that can be printed among others: no script, no link, nothing hidden."""

import re
from collections.abc import Iterator
from copy import deepcopy
from dataclasses import replace
from importlib.resources import files

from lxml import html
from lxml.html import HtmlElement

from stimuli.word_list import Triplet
from webexp.participation.participant import Run
from webexp.views.participant.context import script_phrases
from webexp.views.participant.score import Score

_HISTORY_SHOWN = 50
_MARKS = {True: "right", False: "wrong", None: "done"}
_UNSEEN = "//script | //*[@hidden] | //input[@type='hidden'] | //*[contains(@class, 'needs-script')]"
_LIVE = ("href", "action", "formaction", "name", "target", "autofocus", "data-run", "tabindex", "role")
_REFERENCES = re.compile(r' (id|for|aria-labelledby|aria-describedby)="')
_ID_SELECTOR = re.compile(r"#([a-z][\w-]*)(?=[^;{}]*\{)")


def of_page(page: str, *, unfolded: bool = False) -> str:
    document = html.document_fromstring(page)
    for fold in document.iter("details") if unfolded else ():
        fold.set("open", "")
    return _still(document)


def of_a_trial(page: str, run: Run) -> Iterator[tuple[str, str]]:
    """Puts the quiz's page through the states that quiz.js puts it through in the run's next trial."""
    document, design, block = html.document_fromstring(page), run.design, run.block
    triplet, phrases = design.words_of(block)[0], script_phrases(run)
    part = {element.get("id"): element for element in document.xpath("//*[@id]")}

    def show(*names: str) -> None:
        for name in filter(part.__contains__, names):
            part[name].classes.discard("veiled")

    def offer(name: str, chosen: str | None = None) -> None:
        show(name)
        for button, word in zip(part[name].iter("button"), (triplet.strong, triplet.weak), strict=True):
            button.text = word
            button.set("class", "word chosen" if word == chosen else "word")

    def draw_history(*latest: bool | None) -> None:
        marks = [_MARKS[result] for result in (*run.shown(run.row.results), *latest)][-_HISTORY_SHOWN:]
        marks += [""] * (min(design.trials, _HISTORY_SHOWN) - len(marks))
        part["history"][:] = [html.Element("span", {"class": mark}) for mark in marks]

    part["intro"].drop_tree()
    del part["quiz"].attrib["hidden"]
    part["number"].text = phrases["number"].format(number=run.answered + 1, total=design.trials)
    part["timer"].text = phrases["time_left"].format(seconds=design.say.number(block.time_limit_s))
    part["cue"].text = triplet.cue
    draw_history()
    show("reveal")
    yield "the cue", _still(document)
    part["reveal"].classes.add("veiled")
    if "intents" in part:
        offer("intents")
        yield "marking the intent", _still(document)
        offer("intents", triplet.strong)
    offer("choices")
    yield "the choice", _still(document)
    show("continue", "hint")
    for state, word, result in _endings(run, triplet):
        offer("choices", word)
        phrase = {True: "yes", False: "no", None: "recorded"}[result] if word else "too_slow"
        part["feedback"].text = phrases[phrase]
        part["feedback"].set("class", _MARKS[result] if word else "slow")
        part["timer"].text = part["timer"].text if word else ""
        draw_history(result)
        yield state, _still(document)


def _endings(run: Run, triplet: Triplet) -> Iterator[tuple[str, str | None, bool | None]]:
    """Each way that a trial can end: its name, the word chosen, and the result that is shown."""
    block, trial = run.block, replace(run.trial(run.answered + 1), triplet=triplet)
    worse, better = sorted(trial.choices, key=lambda word: trial.outcome(word, triplet.strong).correct)
    is_luck = Score(run).section == "wins"
    if block.feedback:
        yield "after a win" if is_luck else "after a right answer", better, True
        yield "after no win" if is_luck else "after a wrong answer", worse, False
    else:
        yield "after an answer", better, None
    if block.is_hard:
        yield "when the time has run out", None, False if block.feedback else None


def _still(document: HtmlElement) -> str:
    body = deepcopy(document).body
    for element in body.xpath(f"{_UNSEEN} | //*[contains(@class, 'veiled')] | //option[position() > 1]"):
        element.drop_tree()
    for element in body.iter("*"):
        for name in (*_LIVE, "aria-label"):
            element.attrib.pop(name, None)
        if element.get("id"):
            element.set("data-part", element.get("id"))
        if element.tag in ("form", "main"):
            element.tag = "div"
    # What was dropped leaves blank lines, which must not make two screens differ.
    return re.sub(r">\s*\n\s*", ">\n", "".join(html.tostring(child, encoding="unicode") for child in body))


def numbered(still: str, number: int) -> str:
    """With IDs of its own, since many screens share one document."""
    return re.sub(r"<[^>]*>", lambda tag: _REFERENCES.sub(rf"\g<0>screen-{number}-", tag[0]), still)


def style() -> str:
    """The participants' style sheets. The unused #_ lets each rule keep the weight of an ID."""
    static = files("webexp") / "static"
    sheet = "".join((static / name).read_text("utf-8") for name in ("study.css", "questions.css"))
    return _ID_SELECTOR.sub(r':is([data-part="\1"], #_)', re.sub(r"(?s)/\*.*?\*/", "", sheet))
