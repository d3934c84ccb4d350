import httpx
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.test_pages import SCREENS, WCAG
from tests.support.browser import Visitor
from tests.support.participant import Participant
from tests.support.questions import CHECK, PEN, PLANS, REMARKS, SEEN, SLEEP, ask

MONTH = {"name": "hint", "kind": "choice", "text": "Which month?", "options": list(range(1, 13))}


def test_questions_are_accessible_and_keep_what_was_entered(lab, open_page):
    lab.set(trials=1)
    ask(lab, CHECK, SEEN | {"options": ["yes", 'a "<b>" ' + "x" * 80]}, PLANS, SLEEP, PEN, REMARKS, MONTH)
    url, page = lab.serve_in_thread(), open_page(viewport=SCREENS[0])
    visitor = Visitor(page)

    def audit():
        results = Axe().run(page, options=WCAG)
        assert not results.violations_count, results.generate_report()
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")

    with httpx.Client(base_url=url, trust_env=False) as client:
        person = Participant(client, "a1")
        page.goto(url + person.page)
        visitor.field("A colour").check(), visitor.press("Continue")
        expect(visitor.loaded.get_by_text("not quite right")).to_be_in_viewport()
        expect(visitor.field("A colour")).not_to_be_checked()
        audit()
        visitor.field("A word").check(), visitor.press("Continue"), visitor.sees("Ready for the quiz?")
        person.answer().submit("strategy")

    page.goto(url + person.page)
    visitor.field("xxx").check(), visitor.field("Often").check(), visitor.field("month").select_option("11")
    visitor.field("sleep").fill("plenty"), visitor.field("price").fill("$.17")
    visitor.field("Anything else?").fill("Two\nlines")
    page.reload()
    visitor.press("Continue"), visitor.sees("Enter one number")
    expect(visitor.field("sleep")).to_be_focused()
    audit()
    page.set_viewport_size(SCREENS[1])
    audit()
    visitor.field("sleep").fill("7,5"), visitor.press("Continue"), visitor.sees("About you")
    (row,) = lab.export().participants
    names = ("understood_attempts", "plans", "hint", "sleep", "pen_correct", "remarks")
    assert [row[name] for name in names] == ["2", "4", "11", "7.5", "1", "Two\nlines"]
    assert row["seen"] == 'a "<b>" ' + "x" * 80
