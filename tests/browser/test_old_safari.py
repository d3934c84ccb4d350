"""Safari 15 is simulated: Chromium, without what the pages could use and that browser lacks."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.browser import Visitor

WITHOUT = """
    delete HTMLFormElement.prototype.requestSubmit;
    delete SubmitEvent.prototype.submitter;
    delete Array.prototype.at;
    delete Object.hasOwn;
    delete window.structuredClone;
"""
UNKNOWN_CSS = r"""content: "[^"]*" / "";|(?<!-)user-select: \w+;|[^}]*:has\([^}]*}"""


@pytest.mark.long
def test_one_press_is_enough_signs_show_and_cues_cannot_be_selected(lab, link, open_page):
    lab.set(trials=2)
    page, address = open_page(), link()
    page.add_init_script(WITHOUT)
    page.route(
        "**/study.css", lambda route: route.fulfill(body=re.sub(UNKNOWN_CSS, "", route.fetch().text()))
    )
    visitor = Visitor(page)
    page.goto(address)
    visitor.press("No, thank you"), visitor.sees("chose not to take part")
    visitor.begin(address).trial(right=False)
    visitor.press("Reveal"), visitor.pick(right=True), visitor.sees("Correct")
    signs = "marks => marks.map(mark => getComputedStyle(mark, '::before').content)"
    assert page.locator("#history span").evaluate_all(signs) == ['"✕"', '"✓"']
    expect(page.locator("#cue")).to_have_css("user-select", "none")
    visitor.press("Continue"), visitor.describe_strategy()
    visitor.give_demographics(age="x"), visitor.sees("whole years")
    visitor.give_demographics(), visitor.sees("Thank you for taking part")
