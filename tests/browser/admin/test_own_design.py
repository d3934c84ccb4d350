"""A design of one's own, made in the browser alone."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import Visitor
from tests.support.experimenter import Experimenter


@pytest.mark.long
def test_a_template_is_changed_published_and_previewed(lab, open_page):
    page = open_page()
    me = Experimenter(page)
    me.log_in(f"{lab.serve_in_thread()}/admin/setup", lab.password)

    me.go("start from a template")
    page.get_by_label("reversal").check()
    me.audit("templates", "It replaces")
    me.press("Replace my design")
    me.go("Blocks", "learn")
    me.fill(Trials="1")
    me.choose(What_is_rewarded="A word")
    expect(page.get_by_label("Chance for the marked word")).to_be_hidden()
    me.fill(Chance_for_the_strong_associate="0", Chance_for_the_weak_associate="2")
    me.press("Save")
    expect(page.get_by_label("Chance for the weak associate")).to_have_attribute("aria-invalid", "true")
    me.fill(Chance_for_the_weak_associate="1")
    me.press("Save")
    me.audit("blocks", "What each condition gets")
    me.go("Set up", "Conditions", "told")
    me.audit("condition", "Only in the block reversal")

    me.go("Set up", "Questions", "Add a question")
    me.fill(Name="ball", Question="How many cents is the ball?", Options="left\nover")
    me.choose(Kind="A number", When="Before the quiz, after the instructions")
    expect(page.get_by_label("Options")).to_be_hidden()
    me.fill(Right_answer="5")
    me.audit("question", "Lowest number")
    me.press("Save")
    me.go("Set up", "Buttons and messages")
    page.locator("summary", has_text="Correct").click()
    me.fill(Incorrect="Not this time")
    me.audit("phrases", "download the catalogue")
    me.press("Save")
    me.go("Check and publish")
    me.sees("How many cents is the ball?")
    me.press("Publish")

    me.press("told")
    visitor = Visitor(page)
    visitor.press("I agree to take part")
    visitor.field("How many cents is the ball?").fill("5")
    visitor.press("Continue"), visitor.press("Begin the quiz")
    visitor.press("Reveal"), visitor.pick(right=False), visitor.sees("Not this time")
    visitor.press("Continue"), visitor.sees("The rule has changed.")
