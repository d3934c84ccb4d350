"""The pages after the quiz keep what was entered, and say what they did not keep."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import Visitor
from tests.support.participant import Participant


@pytest.fixture
def at_strategy(lab, open_page):
    """Opens the page of someone who has done the quiz."""
    lab.set(trials=1, countries=[], first_languages=[])
    url, client = lab.serve_in_thread(), lab.client()

    def at_strategy(name="a1", **options):
        page = open_page(**options)
        page.goto(url + Participant(client, name).answer_all().page)
        return Visitor(page)

    return at_strategy


@pytest.mark.long
def test_enter_sends_nothing_and_a_form_with_an_error_survives_the_stop_page(lab, at_strategy):
    visitor = at_strategy()
    page, age = visitor.page, visitor.field("Age in years")
    visitor.describe_strategy()
    age.fill("34"), age.press("Enter")
    visitor.give_demographics(age="thirty")
    expect(page.locator("[aria-invalid]")).to_be_focused()
    visitor.follow("Stop the study"), visitor.follow("No, go back")
    expect(age).to_have_value("thirty")
    expect(page.get_by_label("Female")).to_be_checked()
    expect(page.get_by_label("Country you live in")).to_have_value("US")

    visitor.give_demographics(age="17")
    visitor.press("Yes, I am 17 years old")
    visitor.sees("erased, because this study is for adults only")
    assert page.evaluate("sessionStorage.length") == 0
    assert not lab.export().trials


@pytest.mark.long
def test_how_the_strategy_arrived_is_flagged_also_after_a_reload(lab, at_strategy):
    ways = {
        "typed letter by letter": lambda box, text: box.press_sequentially(text),
        "put in by a program": lambda box, text: box.fill(text),
        "pasted from elsewhere": lambda box, text: (
            box.page.evaluate("text => navigator.clipboard.writeText(text)", text),
            box.press("ControlOrMeta+V"),
        ),
    }
    for number, (text, enter) in enumerate(ways.items()):
        visitor = at_strategy(f"w{number}", permissions=["clipboard-read", "clipboard-write"])
        box = visitor.page.get_by_label("How did you decide")
        enter(box, text)
        visitor.page.reload()
        expect(box).to_have_value(text)
        visitor.press("Continue"), visitor.sees("About you")
    flags = {
        row["strategy_text"]: row["flag_untyped"] + row["flag_pasted"] for row in lab.export().participants
    }
    assert flags == dict(zip(ways, ["00", "10", "01"], strict=True))


def test_a_second_tab_is_told_that_its_mark_and_its_strategy_came_too_late(lab, link, open_page):
    lab.set(trials=1, measure_intent=True)
    first, second = Visitor(open_page()).begin(link()), Visitor(open_page())
    second.page.goto(first.page.url)
    second.press("Continue the quiz")
    first.press("Reveal"), second.press("Reveal")
    with first.page.expect_response("**/intents"):
        marked = first.pick(True, "#intents")[1]
    second.pick(False, "#intents")
    second.sees("Your mark from another tab counts")
    expect(second.page.locator("#intents .chosen")).to_have_text(marked)

    for visitor in first, second:
        visitor.pick(True), visitor.press("Continue"), visitor.sees("Your strategy")
    first.describe_strategy("first"), first.sees("About you")
    second.describe_strategy("second"), second.sees("Only what was sent before then counts")
    assert lab.export().column("strategy_text") == ["first"]
