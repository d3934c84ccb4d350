"""What goes wrong in the field."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import Visitor, stopped_clock
from tests.support.participant import WEAK


def marks(lab, column):
    return "".join(row[column] for row in lab.export().trials)


@pytest.mark.long
def test_a_reload_the_back_button_and_another_browser_resume_the_same_trial(lab, link, open_page):
    address = link()
    visitor = Visitor(open_page()).begin(address)
    clicked = [visitor.trial()]
    other = Visitor(open_page(locale="de-DE"))
    mishaps = (
        (visitor, visitor.page.reload),
        (visitor, lambda: (visitor.page.go_back(), visitor.page.go_forward())),
        (other, lambda: other.page.goto(address)),
    )
    for number, (after, mishap) in enumerate(mishaps, start=2):
        visitor.is_at(number)
        cue = visitor.page.locator("#cue").text_content()
        mishap()
        after.press("Continue the quiz")
        clicked.append(after.trial())
        assert clicked[-1][0] == cue
    clicked.append(other.trial())
    assert [row["choice"] for row in lab.export().trials] == [word for _, word, _ in clicked]
    assert marks(lab, "interrupted") == "01110"
    assert lab.bonuses() == {"a1": "0.05"}


def test_back_does_not_offer_a_class_a_second_consent(lab, link, open_page):
    lab.set(id_parameter="", bonus=0)
    visitor = Visitor(open_page()).begin(link())
    visitor.page.go_back()
    assert visitor.page.url == "about:blank"


@pytest.mark.long
def test_a_half_typed_strategy_survives_the_stop_page_and_a_reload(lab, link, open_page):
    lab.set(trials=1)
    page = open_page()
    visitor = Visitor(page).begin(link())
    visitor.trial()
    visitor.field("How did you decide").press_sequentially("so far")
    visitor.follow("Stop the study"), visitor.follow("No, go back")
    expect(visitor.field("How did you decide")).to_have_value("so far")
    page.reload()
    expect(page.get_by_label("How did you decide")).to_have_value("so far")


def test_a_late_answer_gets_feedback_and_its_deadline_ends_with_it(lab, link, open_page):
    lab.set(time_limit_s=8)
    visitor = Visitor(open_page())
    wait = stopped_clock(visitor.page)
    visitor.begin(link()), wait(8001)
    visitor.sees("Late, but please answer")
    visitor.press("Reveal")
    visitor.pick(right=True)
    visitor.sees("Correct, but too late for the bonus")
    visitor.press("Continue")
    visitor.sees("s left")
    visitor.trial()
    assert (marks(lab, "correct"), marks(lab, "timed_out")) == ("11", "10")
    assert lab.bonuses() == {"a1": "0.01"}


def test_a_hidden_page_interrupts_only_its_own_trial(lab, link, open_page):
    visitor = Visitor(open_page()).begin(link())
    # Headless pages are never really hidden.
    visitor.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    visitor.trial(), visitor.trial()
    assert marks(lab, "interrupted") == "10"
    assert lab.export().column("flag_tab_switch") == ["1"]


@pytest.mark.long
def test_five_drops_and_a_lost_reply_leave_fifty_rows(lab, link, open_page):
    page = open_page()
    visitor, clicked = Visitor(page).begin(link()), []

    def lose_the_reply(route):
        route.fetch()
        route.abort()

    for number in range(50):
        if number == 25:
            page.route("**/answers", lose_the_reply, times=1)
        if number % 10:
            clicked.append(visitor.trial())
            continue
        visitor.press("Reveal")
        page.context.set_offline(True)
        clicked.append(visitor.pick(right=True))
        visitor.sees("Reconnecting")
        page.context.set_offline(False)
        visitor.press("Continue")
    visitor.sees("Your strategy")
    rows = [(int(row["trial"]), row["choice"]) for row in lab.export().trials]
    assert rows == [(number, word) for number, (_, word, _) in enumerate(clicked, start=1)]
    assert lab.bonuses() == {"a1": "0.50"}


def test_the_page_waits_out_a_refused_write_and_a_restart(lab, open_page):
    lab.set(trials=1, completion_code="C0DE")
    server = lab.serve()
    visitor = Visitor(open_page()).begin(f"{server.url}/?participant=a1")
    visitor.press("Reveal")
    with lab.database().transaction():  # holds SQLite's write lock
        visitor.pick(right=True)
        visitor.sees("Reconnecting")
    visitor.press("Continue")
    visitor.describe_strategy()
    visitor.sees("About you")
    server.kill()
    visitor.give_demographics()
    visitor.sees("Reconnecting")
    assert "C0DE" not in visitor.page.content()
    server.start()
    visitor.sees("C0DE")
    export = lab.export()
    assert export.column("age") == ["34"] and float(export.trials[0]["rt_ms"]) < 5000  # not the 5 s wait


@pytest.mark.long
def test_a_stale_tab_catches_up_and_two_people_in_one_browser_stay_apart(lab, link, open_page):
    address = link()
    first = Visitor(open_page()).begin(address)
    stale, neighbour = Visitor(open_page()), Visitor(open_page()).begin(address.replace("a1", "b2"))
    stale.page.goto(address)
    stale.press("Continue the quiz")
    first.trial(), neighbour.trial(right=False), first.trial()
    stale.press("Reveal")
    stale.pick(right=False)
    stale.sees("Already answered in another tab")
    stale.press("Continue")
    stale.is_at(3)
    stale.trial()
    assert sorted(marks(lab, "correct")) == ["0", "1", "1", "1"]
    assert lab.bonuses() == {"a1": "0.03"}


@pytest.mark.long
def test_the_quiz_works_in_a_frame_without_storage(lab, link, open_page, tmp_path):
    lab.set(trials=1)
    page = open_page()
    page.add_init_script(
        """for (const name of ["localStorage", "sessionStorage", "indexedDB"])
             Object.defineProperty(window, name, {get() { throw new Error("blocked"); }});"""
    )
    (tmp_path / "panel.html").write_text(f'<iframe src="{link()}" width="800" height="700"></iframe>')
    page.goto((tmp_path / "panel.html").as_uri())
    frame = page.frame_locator("iframe")
    visitor = Visitor(frame).begin()
    visitor.trial()
    assert marks(lab, "correct") == "1"
    visitor.field("How did you decide").fill("so far")
    visitor.follow("Stop the study"), visitor.follow("No, go back")
    expect(frame.get_by_label("How did you decide")).to_have_value("so far")


def test_without_javascript_the_page_says_so_before_consent(link, open_page):
    page = open_page(java_script_enabled=False)
    page.goto(link())
    Visitor(page).sees("needs JavaScript")


@pytest.mark.long
def test_a_translated_page_is_scored_the_same(lab, link, open_page):
    page = open_page()
    visitor = Visitor(page).begin(link())
    expect(page.locator("html")).to_have_attribute("translate", "no")
    visitor.press("Reveal")
    weak, words = WEAK[page.locator("#cue").text_content()], page.locator("#choices button")
    index = words.all_text_contents().index(weak)
    words.evaluate_all("buttons => buttons.forEach(button => button.textContent = 'Wort')")
    words.nth(index).click()
    expect(page.locator("#feedback")).to_have_text("Correct")
    assert marks(lab, "choice") == weak


def test_one_input_gives_one_action(lab, link, open_page):
    page = open_page()
    visitor = Visitor(page, "dblclick").begin(link())
    expect(page.locator("#choices")).to_be_hidden()
    visitor.trial()
    visitor.is_at(2)
    # Wherever the second half of a double click lands, it presses nothing.
    box = page.locator("#reveal").bounding_box()
    page.mouse.move(box["x"] + 20, box["y"] + 20)
    page.mouse.down(click_count=2), page.mouse.up(click_count=2)
    page.keyboard.press("ArrowLeft")
    expect(page.locator("#choices")).to_be_hidden()

    page.keyboard.press("Enter")
    page.keyboard.down("ArrowLeft")
    visitor.sees("orrect")
    for _ in range(10):  # both keys are now held down
        page.keyboard.down("Enter"), page.keyboard.down("ArrowLeft")
        visitor.is_at(3)
    expect(page.locator("#choices")).to_be_hidden()
    page.keyboard.up("Enter"), page.keyboard.press("Enter"), page.keyboard.down("ArrowLeft")
    expect(page.locator("#choices button:enabled").filter(visible=True)).to_have_count(2)
    assert marks(lab, "trial") == "12"
    assert len(lab.export().participants) == 1
