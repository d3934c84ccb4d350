"""Turns a live page into one that can be printed among others: no script, no link, nothing hidden."""

import re
from collections.abc import Iterator
from copy import deepcopy
from importlib.resources import files

from lxml import html
from lxml.html import HtmlElement

from webexp.study.design import Design

_UNSEEN = "//script | //*[@hidden] | //input[@type='hidden'] | //*[contains(@class, 'needs-script')]"
_LIVE = ("href", "action", "formaction", "name", "target", "autofocus", "data-run", "tabindex", "role")
_REFERENCES = re.compile(r' (id|for|aria-labelledby|aria-describedby)="')
_ID_SELECTOR = re.compile(r"#([a-z][\w-]*)(?=[^;{}]*\{)")


def of_page(page: str) -> str:
    return _still(html.document_fromstring(page))


def of_a_trial(page: str, design: Design) -> Iterator[tuple[str, str]]:
    """Puts the quiz's page through the states that quiz.js puts it through."""
    document, triplet = html.document_fromstring(page), design.triplets[0]
    part = {element.get("id"): element for element in document.xpath("//*[@id]")}

    def show(*names: str) -> None:
        for name in filter(part.__contains__, names):
            part[name].classes.discard("veiled")

    def offer(name: str, chosen: str | None = None) -> None:
        show(name)
        for button, word in zip(part[name].iter("button"), (triplet.strong, triplet.weak), strict=True):
            button.text = word
            button.set("class", "word chosen" if word == chosen else "word")

    part["intro"].drop_tree()
    del part["quiz"].attrib["hidden"]
    part["number"].text, part["timer"].text = (
        f"Question 1 of {design.trials}",
        f"{design.time_limit_s} s left",
    )
    part["cue"].text = triplet.cue
    part["history"].extend(html.Element("span") for _ in range(min(design.trials, 50)))
    show("reveal")
    yield "A question: the cue", _still(document)
    part["reveal"].classes.add("veiled")
    if "intents" in part:
        offer("intents")
        yield "A question: marking the intent", _still(document)
        offer("intents", triplet.strong)
    offer("choices")
    yield "A question: the choice", _still(document)
    show("continue", "hint")
    for word, feedback, style in ((triplet.weak, "Correct", "right"), (triplet.strong, "Incorrect", "wrong")):
        offer("choices", word)
        part["feedback"].text = feedback
        for name in (part["feedback"], part["history"][0]):
            name.set("class", style)
        yield f"A question: after a {style} answer", _still(document)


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
    """The participants' style sheet. The unused #_ lets each rule keep the weight of an ID."""
    sheet = files("webexp").joinpath("static", "study.css").read_text("utf-8")
    return _ID_SELECTOR.sub(r':is([data-part="\1"], #_)', re.sub(r"(?s)/\*.*?\*/", "", sheet))
