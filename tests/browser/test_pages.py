"""How the pages look: accessible, steady and light."""

import gzip
from itertools import pairwise

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.support.browser import Visitor

WCAG = {"runOnly": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]}
SCREENS = [{"width": 360, "height": 640}, {"width": 1280, "height": 720}]
on_each_screen = pytest.mark.parametrize("screen", SCREENS, ids=["phone", "desktop"])


@pytest.mark.parametrize(
    "screen", [SCREENS[0], pytest.param(SCREENS[1], marks=pytest.mark.long)], ids=["phone", "desktop"]
)
def test_every_page_meets_wcag_and_fits_the_screen(lab, open_page, screen):
    lab.keep_only("strong_hint")
    lab.set(trials=2, measure_intent=True, recruiter="prolific", completion_code="C0DE", cap=2)
    url, page = lab.serve_in_thread(), open_page(viewport=screen)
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


@on_each_screen
@pytest.mark.parametrize("measure_intent", [False, True])
@pytest.mark.long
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
    Visitor(fresh).is_at(1)
    assert len(responses) <= 5
    assert sum(len(gzip.compress(response.body())) for response in responses) <= 11_000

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


def test_in_a_short_window_space_never_scrolls_the_focus_shows_and_the_banner_hides_nothing(
    lab, link, open_page
):
    lab.keep_only("weak_hint")
    page = open_page(viewport={"width": 683, "height": 320})
    visitor = Visitor(page).begin(link())
    top = page.locator("#cue").bounding_box()["y"]
    page.keyboard.press("Space")
    expect(page.locator("#choices")).to_be_focused()
    expect(page.locator("#choices")).not_to_have_css("outline-style", "none")
    page.keyboard.press("Space")
    page.context.set_offline(True)
    page.keyboard.press("ArrowLeft")
    visitor.sees("Reconnecting")
    for width in 683, 320:
        page.set_viewport_size({"width": width, "height": 320})
        banner = page.locator("#connection").bounding_box()
        assert banner["x"] + banner["width"] <= page.get_by_text("Stop the study").bounding_box()["x"]
        assert banner["y"] + banner["height"] <= page.locator("#timer").bounding_box()["y"]
    page.set_viewport_size({"width": 683, "height": 320})
    page.context.set_offline(False)
    expect(page.locator("#hint")).to_be_in_viewport(ratio=1)
    assert page.locator("#cue").bounding_box()["y"] == top


def test_a_phone_shows_the_code_at_once_and_text_runs_its_own_way(lab, link, open_page):
    lab.keep_only("no_hint")
    lab.edit('name = "no_hint"', 'name = "no_hint"\nhint = "כלל אחד תקף לכל החידון."')
    lab.set(trials=1, completion_code="C0DE")
    page = open_page(viewport=SCREENS[0])
    visitor = Visitor(page).begin(link())
    expect(page.locator("#hint p")).to_have_css("direction", "rtl")
    expect(page.locator("#cue")).to_have_attribute("dir", "auto")
    visitor.trial()
    visitor.field("How did you decide").fill("שלום!")
    expect(page.get_by_label("How did you decide")).to_have_css("direction", "rtl")
    visitor.press("Continue"), visitor.give_demographics()
    expect(page.get_by_text("C0DE")).to_be_in_viewport(ratio=1)
