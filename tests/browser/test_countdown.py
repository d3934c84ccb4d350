"""Time in the quiz: what goes on through a reload, and what never counts against someone."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import Visitor


def test_the_countdown_goes_on_after_a_reload_and_in_another_browser(lab, link, open_page):
    lab.set(time_limit_s=2)
    address, page = link(), open_page()
    visitor = Visitor(page).begin(address)
    page.reload()
    page.wait_for_timeout(2000)
    visitor.press("Continue the quiz")
    expect(page.locator("#timer")).not_to_be_empty()
    assert page.locator("#timer").text_content() == "Late, but please answer"
    visitor.press("Reveal"), visitor.pick(right=True)
    visitor.sees("Correct, but too late for the bonus")
    with page.expect_response("**/shown"):  # the time runs out, and this tab stays open
        visitor.press("Continue")

    other = Visitor(open_page(locale="de-DE"))
    other.page.goto(address)
    other.press("Continue the quiz")
    other.press("Reveal"), other.pick(right=True)
    other.sees("Correct, but too late for the bonus")
    assert [row["timed_out"] for row in lab.export().trials] == ["1", "1"]
    assert not lab.bonuses()


def test_a_usual_trial_is_one_request_and_no_countdown_starts_before_its_cue(link, open_page):
    page, posts = open_page(), []
    page.on(
        "request", lambda request: "/p/" in request.url and request.method == "POST" and posts.append(request)
    )
    visitor = Visitor(page).begin(link())
    visitor.trial()
    visitor.press("Reveal"), visitor.pick(right=True), visitor.sees("Correct")
    page.reload()
    with page.expect_response("**/start") as started:
        visitor.press("Continue the quiz")
    assert "spent_ms" not in started.value.json()
    assert [post.url.rpartition("/")[2] for post in posts] == ["start", "answers", "answers", "start"]
    assert posts[0].post_data_json == {"shown": False}


@pytest.mark.long
def test_a_reload_while_offline_asks_first_and_loses_nothing(lab, link, open_page):
    lab.set(measure_intent=True)
    page, asked = open_page(), []
    page.on("dialog", lambda dialog: (asked.append(dialog.type), dialog.accept()))
    visitor = Visitor(page).begin(link())
    visitor.press("Reveal")
    page.context.set_offline(True)
    marked, chosen = visitor.pick(False, "#intents")[1], visitor.pick(True)[1]
    visitor.sees("Reconnecting")
    with pytest.raises(Exception, match="ERR_INTERNET_DISCONNECTED"):
        page.reload()
    page.wait_for_url("chrome-error://**")
    page.context.set_offline(False)
    page.reload()
    visitor.sees("You are at question 2 of")
    assert asked == ["beforeunload"]
    assert [(row["intent"], row["choice"]) for row in lab.export().trials] == [(marked, chosen)]
    assert lab.bonuses() == {"a1": "0.01"}


def test_input_counts_and_is_marked_when_its_time_stamp_is_wrong(lab, link, open_page):
    page = open_page()
    visitor = Visitor(page).begin(link())
    visitor.trial()
    for stamp in "0", "performance.now() - 5000", "Date.now()":
        page.evaluate(f"void Object.defineProperty(Event.prototype, 'timeStamp', {{get: () => {stamp}}})")
        visitor.press("Reveal")
        page.keyboard.press("ArrowLeft")
        expect(page.locator("#feedback")).to_contain_text("orrect")
        visitor.press("Continue")
    export = lab.export()
    assert [row["interrupted"] + row["timed_out"] for row in export.trials][1:] == ["10"] * 3
    assert all(1 < float(row["reveal_ms"]) < float(row["rt_ms"]) for row in export.trials)
    assert export.column("flag_clock") == ["0"]
