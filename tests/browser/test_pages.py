"""How the pages look: accessible, steady and light."""

import gzip
from itertools import pairwise

import pytest
from axe_playwright_python.sync_playwright import Axe

from tests.support.browser import Visitor

WCAG = {"runOnly": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]}
SCREENS = [{"width": 360, "height": 640}, {"width": 1280, "height": 720}]
on_each_screen = pytest.mark.parametrize("screen", SCREENS, ids=["phone", "desktop"])


@on_each_screen
def test_every_page_meets_wcag_and_fits_the_screen(lab, open_page, screen):
    lab.keep_only("strong_hint")
    lab.set(trials=2, measure_intent=True, recruiter="prolific", completion_code="C0DE", cap=2)
    url, page = lab.serve().url, open_page(viewport=screen)
    visitor = Visitor(page)

    def audit(text, path=None):
        if path:
            page.goto(url + path)
        visitor.sees(text)
        results = Axe().run(page, options=WCAG)
        assert not results.violations_count, results.generate_report()
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), text

    audit("cannot find", "/nowhere")
    audit("no usable participant ID", "/")
    audit("By agreeing", "/?PROLIFIC_PID=a1")
    visitor.press("No, thank you")
    audit("chose not to")
    page.goto(f"{url}/?PROLIFIC_PID=a1")
    visitor.press("I agree to take part")
    audit("How the quiz works")
    visitor.press("Begin the quiz")
    for right in (False, True):
        audit("Reveal")
        visitor.press("Reveal")
        audit("feel like choosing?")
        visitor.pick(False, "#intents"), visitor.pick(right)
        audit("orrect")
        visitor.press("Continue")
    audit("Your strategy")
    visitor.describe_strategy()
    visitor.give_demographics(age="x")
    audit("whole years")
    visitor.give_demographics()
    audit("C0DE")
    audit("already taken part", "/?PROLIFIC_PID=a1")
    visitor.begin(f"{url}/?PROLIFIC_PID=b2").page.reload()
    audit("Welcome back")
    page.get_by_role("link", name="Stop the study").click()
    audit("Stop the study?")
    visitor.press("Stop, and keep my answers")
    audit("You have stopped")
    audit("closed to new", "/?PROLIFIC_PID=c3")
    audit("Password", "/admin")
    page.get_by_label("Password").fill(lab.password)
    visitor.press("Log in")
    audit("Where people drop out")
    page.get_by_label("Recruiter ID").fill("a1")
    visitor.press("Look up")
    audit("Still owed")


@on_each_screen
@pytest.mark.parametrize("measure_intent", [False, True])
def test_nothing_moves_and_no_button_appears_where_another_was(lab, link, open_page, screen, measure_intent):
    lab.keep_only("weak_hint")
    lab.set(measure_intent=measure_intent)
    page = open_page(viewport=screen)
    visitor = Visitor(page).begin(link())

    def boxes(selector="#quiz button, #cue"):
        return page.locator(selector).evaluate_all(
            "all => all.map(one => one.getBoundingClientRect().toJSON())"
        )

    before = boxes()
    visitor.press("Reveal")
    assert boxes() == before
    if measure_intent:
        visitor.pick(False, "#intents")
    visitor.pick(True)
    visitor.sees("Correct")
    assert boxes() == before
    rows = sorted({(box["top"], box["bottom"]) for box in boxes("#quiz button")})
    assert len(rows) == 3 + measure_intent
    assert all(above[1] < below[0] for above, below in pairwise(rows))
    assert rows[-1][1] <= screen["height"]


def test_the_quiz_page_is_light_and_the_next_cue_needs_no_network(link, open_page):
    page = open_page()
    visitor = Visitor(page).begin(link())
    fresh, responses = open_page(locale="en-GB"), []
    fresh.on("response", lambda response: responses.append(response))
    fresh.goto(page.url)
    Visitor(fresh).press("Continue the quiz")
    Visitor(fresh).sees("Question 1 of")
    assert len(responses) <= 5
    assert sum(len(gzip.compress(response.body())) for response in responses) <= 15_000

    visitor.press("Reveal")
    visitor.pick(True)
    visitor.sees("Correct")
    page.context.set_offline(True)
    one_frame_later = """async () => {
        const next = document.getElementById("continue");
        next.dispatchEvent(new MouseEvent("click", {bubbles: true}));
        await new Promise(resolve => setTimeout(resolve));
        await new Promise(requestAnimationFrame);
        return document.getElementById("number").textContent;
    }"""
    assert page.evaluate(one_frame_later) == "Question 2 of 50"
