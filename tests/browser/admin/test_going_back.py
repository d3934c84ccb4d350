"""Back, a refused form and a failing server, where the browser has a part in what happens."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.experimenter import Experimenter
from tests.support.participant import Participant

pytestmark = pytest.mark.long


@pytest.fixture
def me(lab, open_page):
    Participant(lab.client(), "a1").answer()
    me = Experimenter(open_page())
    me.log_in(f"{lab.serve_in_thread()}/admin", lab.password)
    return me


def test_back_to_a_refused_form_shows_its_page(me):
    me.go("Data")
    me.fill(Password="wrong")
    me.press("Make a backup")
    me.sees("That is not the password")
    me.go("Pay")
    me.page.go_back()
    me.sees("Rehearse and register")


def test_back_does_not_fill_a_correction_in_again(me):
    me.go("People", "a1")
    me.page.get_by_text("Correct their bonus").click()
    me.fill(Amount="0.60", Why="Power cut")
    me.press("Correct")
    me.go("People")
    me.page.go_back(), me.page.go_back()
    expect(me.field("Amount")).to_have_value("")


def test_a_form_that_was_not_saved_is_not_left_unasked_and_outlasts_the_session(me, lab, open_page):
    asked = []
    me.page.on("dialog", lambda dialog: (asked.append(dialog.type), dialog.accept()))
    me.go("Set up", "Settings")
    me.fill(Base_pay="much")
    me.press("Save")
    me.go("Set up", "Settings")
    assert asked == ["beforeunload"]
    me.fill(Base_pay="1.75")
    other = Experimenter(open_page())
    other.page.goto(me.page.url)
    other.press("Log out")
    me.press("Save")
    me.audit("kept", "This page keeps what you typed")
    other.log_in(me.page.url, lab.password)
    me.press("Save again")
    me.go("Settings")
    expect(me.field("Base pay")).to_have_value("1.75")
    assert asked == ["beforeunload"]


def test_the_figures_outlast_a_refresh_that_fails(me):
    me.page.route(
        re.compile("/admin/?$"), lambda route: route.fulfill(status=503, body="<p id=notices>"), times=1
    )
    me.lets_it_refresh()
    me.sees("may be out of date")
    me.lets_it_refresh()
    expect(me.page.locator("#stale")).to_be_empty()
    me.sees("Active now: 1")
