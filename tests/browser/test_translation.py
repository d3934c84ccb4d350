"""What the scripts say, in a made-up language that runs from right to left."""

from playwright.sync_api import expect

from tests.support.browser import Visitor, stopped_clock
from tests.support.translation import english_in, tag, translate

DESIGN = """
    [[blocks]]
    name = "soft"
    trials = 3
    measure_intent = true
    [[blocks]]
    name = "hard"
    trials = 2
    deadline = "hard"
    feedback = false
    [[conditions]]
    name = "all"
    time_limit_s = 2.5
"""
ALL_TEXT = """() => document.title + document.body.innerText
    + [...document.querySelectorAll("[aria-label]")].map(one => one.getAttribute("aria-label"))"""


def test_no_state_of_the_quiz_is_in_english_and_left_stays_left(lab, open_page):
    translate(lab, DESIGN)
    page, held = open_page(), []
    wait, loaded = stopped_clock(page), Visitor(page).loaded

    def press(*selectors):
        for selector in selectors:
            loaded.locator(selector).first.click()

    def says(key):
        page.wait_for_function(f"tag => ({ALL_TEXT})().includes(tag)", arg=tag(key))
        assert english_in(page.evaluate(ALL_TEXT)) == []

    def word(index):
        return page.locator("#choices button").nth(index).text_content()

    def elsewhere(route, **message):
        page.request.post(f"{page.url}/{route}", data={"rt_ms": 900, **message})

    page.goto(f"{lab.serve_in_thread()}/?participant=1")
    press("[value=yes]", "#begin", "#reveal"), says("quiz.number"), says("quiz.time_left"), says("quiz.mark")
    elsewhere("intents", trial=1, intent=word(1))
    press("#intents button"), says("quiz.marked_elsewhere")
    left = min(page.locator("#choices button").all(), key=lambda one: one.bounding_box()["x"]).text_content()
    page.route("**/answers", lambda route: held.append(route))
    with page.expect_request("**/answers") as sent:
        page.keyboard.press("ArrowLeft")
    assert sent.value.post_data_json["choice"] == left == word(0)
    wait(1500), says("every_page.saving")
    while not held:
        page.wait_for_timeout(10)
    held[0].abort(), says("every_page.reconnecting")
    page.unroute("**/answers"), wait(1000)
    says("correct.yes" if left.startswith("חלש") else "correct.no"), says("correct.so_far")

    press("#continue", "#reveal", "#intents button"), wait(2501), says("quiz.time_over")
    press("#choices button:has-text('חלש')"), says("correct.late_for_bonus")
    press("#continue", "#reveal")
    elsewhere("intents", trial=3, intent=word(1)), elsewhere("answers", trial=3, choice=word(1))
    press("#intents button", "#choices button"), says("quiz.answered_elsewhere")

    press("#continue", "#begin", "#reveal", "#choices button"), says("quiz.recorded"), says("quiz.answered")
    press("#continue", "#reveal"), wait(2500), says("quiz.too_slow")
    expect(page.locator("#number")).to_have_css("direction", "rtl")
