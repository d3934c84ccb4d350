"""Blocks in the browser. Where time matters, the page's clock stands still until a test moves it."""

import time

import pytest
from playwright.sync_api import expect

from tests.support.browser import Visitor, stopped_clock

ONE_CONDITION = '[[conditions]]\nname = "all"\n'
HARD = ONE_CONDITION + 'time_limit_s = 1.5\ndeadline = "hard"\n'


def blocks(*settings):
    tables = (f'[[blocks]]\nname = "b{n}"\n{one}\n' for n, one in enumerate(settings))
    return "".join(tables) + ONE_CONDITION


def answer(visitor, right, feedback):
    visitor.press("Reveal"), visitor.pick(right)
    expect(visitor.page.locator("#feedback")).to_have_text(feedback)
    visitor.press("Continue")


def stored(lab, *columns):
    return [tuple(row[name] for name in columns) for row in lab.export().trials]


def test_each_block_brings_its_own_text_hint_and_rules_and_can_be_resumed(lab, link, open_page):
    lab.design(
        blocks(
            'trials = 1\nhint = "First hint"',
            'trials = 2\nhint = "Second hint"\ntext = "A *new* part"\n'
            "measure_intent = true\ntime_limit_s = 40",
            "trials = 1\nfeedback = false",
        )
    )
    page = open_page()
    visitor = Visitor(page).begin(link())
    assert "Second hint" not in page.content() and "new</em>" not in page.content()
    visitor.trial()
    for _ in range(2):
        for text in "A new part", "Second hint", "You now have 40 seconds", "you now mark the word":
            visitor.sees(text)
        assert "countdown has gone on" not in page.content()
        page.reload()
    visitor.press("Continue the quiz")
    for trial in 2, 3:
        visitor.is_at(trial), visitor.press("Reveal")
        visitor.pick(False, "#intents"), visitor.pick(True), visitor.sees("Second hint")
        page.reload()
        visitor.sees("Welcome back" if trial == 2 else "no longer told how each answer")
        visitor.press("Continue the quiz")
    visitor.press("Reveal"), visitor.pick(False), visitor.sees("Answer saved")
    assert page.locator("#history span").evaluate_all("all => all.map(one => one.className)") == [
        *["right"] * 3,
        "done",
    ]
    expect(page.locator("#hint, #intents")).to_have_count(0)
    visitor.press("Continue"), visitor.describe_strategy(), visitor.give_demographics()
    visitor.sees("3 of 4"), visitor.sees("$0.03. It is $0.01 for each correct answer given in time.")
    assert stored(lab, "block", "interrupted") == [("b0", "0"), ("b1", "0"), ("b1", "1"), ("b2", "0")]


def test_nothing_marks_a_reversal_that_is_not_announced(lab, link, open_page):
    lab.design(blocks("trials = 1", "trials = 1\nreward = { strong = 1, weak = 0 }", "trials = 1"))
    page, loads = open_page(), []
    visitor = Visitor(page).begin(link())
    page.on("load", loads.append)
    answer(visitor, True, "Correct"), answer(visitor, True, "Incorrect")
    visitor.is_at(3)
    assert not loads
    page.reload()
    visitor.sees("Welcome back"), visitor.press("Continue the quiz")
    answer(visitor, True, "Correct")
    assert stored(lab, "interrupted") == [("0",), ("0",), ("1",)]


@pytest.mark.long
def test_a_tab_that_is_left_behind_is_shown_the_next_part(lab, link, open_page):
    lab.design(blocks("trials = 1", 'trials = 1\ntext = "A new part"'))
    first, at_cue, at_intro = Visitor(open_page()).begin(link()), Visitor(open_page()), Visitor(open_page())
    at_cue.page.goto(first.page.url), at_intro.page.goto(first.page.url)
    at_cue.press("Continue the quiz"), at_cue.is_at(1)
    first.trial()
    answer(at_cue, False, "Already answered in another tab")
    at_intro.press("Continue the quiz")
    for tab in first, at_cue, at_intro:
        tab.sees("A new part")


def test_a_hard_deadline_ends_the_trial_wherever_it_stands(lab, link, open_page):
    lab.set(trials=5, measure_intent=True)
    lab.design(HARD)
    page = open_page()
    wait, visitor = stopped_clock(page), Visitor(page)
    visitor.begin(link())

    def runs_out(ms):
        wait(ms - 1)
        assert page.locator("#timer").text_content() == "0.1 s left"
        wait(1)
        expect(page.locator("#feedback")).to_have_text("Too slow")
        page.keyboard.press("ArrowLeft"), page.keyboard.press("Space")  # just too late
        wait(600), visitor.press("Continue")

    assert page.locator("#timer").text_content() == "1.5 s left"
    runs_out(1500)
    visitor.is_at(2), wait(500), visitor.press("Reveal")
    assert page.locator("#timer").text_content() == "1.0 s left"
    runs_out(1000)
    visitor.is_at(3), wait(500), visitor.press("Reveal")
    marked = visitor.pick(False, "#intents")[1]
    runs_out(1000)
    visitor.is_at(4), wait(500), visitor.press("Reveal"), visitor.pick(False, "#intents")
    wait(999)
    chosen = visitor.pick(True)[1]
    visitor.sees("Correct"), wait(5000), visitor.press("Continue")
    # A hidden tab's timers come late, so the press's own time has to decide.
    visitor.is_at(5), visitor.press("Reveal"), visitor.pick(False, "#intents")
    wait(1501, timers=False), visitor.pick(True), visitor.sees("Too slow")
    wait(600), visitor.press("Continue"), visitor.describe_strategy(), visitor.give_demographics()
    visitor.sees("You answered 1 of 5 questions correctly. The time ran out on 4 questions.")
    visitor.sees("You earned a bonus of $0.01. It is $0.01 for each correct answer given within 1.5 seconds.")

    rows = lab.export().trials
    assert [(row["choice"], float(row["rt_ms"])) for row in rows] == [
        *[("", 1500)] * 3,
        (chosen, 1499),
        ("", 1500),
    ]
    assert [row["intent"] for row in rows[:3]] == ["", "", marked]


def test_a_dropped_network_neither_costs_nor_gives_time_under_a_hard_deadline(lab, link, open_page):
    lab.design(HARD)
    page = open_page()
    page.on("dialog", lambda dialog: dialog.accept())
    wait, visitor = stopped_clock(page), Visitor(page)
    visitor.begin(link())
    for trial in 1, 2:
        page.route("**/answers", lambda route: route.abort())
        wait(400), visitor.press("Reveal")
        if trial == 1:
            visitor.pick(True)
        else:
            wait(1100), visitor.sees("Too slow")
        visitor.sees("Reconnecting")
        page.unroute("**/answers")
        wait(60_000, timers=False), page.reload()
        visitor.sees(f"You are at question {trial + 1}"), visitor.press("Continue the quiz")
        visitor.is_at(trial + 1)
    assert stored(lab, "timed_out", "correct") == [("0", "1"), ("1", "0")]
    assert lab.bonuses() == {"a1": "0.01"}


@pytest.fixture
def server_time(monkeypatch):
    """The time at the quiz's routes, in a list."""
    now = [time.time()]
    monkeypatch.setattr("webexp.participation.trials.time", type("Clock", (), {"time": lambda: now[0]}))
    return now


def test_a_hard_deadline_goes_on_through_a_reload_and_in_a_second_tab(lab, link, open_page, server_time):
    lab.design(HARD)
    page = open_page()
    wait, visitor = stopped_clock(page), Visitor(page)
    visitor.begin(link())

    def come_back(after_s):
        with page.expect_response("**/shown"):
            page.evaluate("dispatchEvent(new Event('pagehide'))")
        server_time[0] += after_s
        page.reload(), visitor.press("Continue the quiz")

    come_back(1)
    expect(page.locator("#timer")).to_have_text("0.5 s left")
    wait(500), visitor.sees("Too slow"), wait(600), visitor.press("Continue"), visitor.is_at(2)
    come_back(9)
    visitor.sees("Too slow"), wait(600), visitor.press("Continue"), visitor.is_at(3)

    other = Visitor(open_page())
    stopped_clock(other.page), other.page.goto(page.url), other.press("Continue the quiz")
    answer(other, True, "Correct")
    wait(1500), visitor.sees("Too slow"), wait(600), visitor.sees("Already answered in another tab")
    assert stored(lab, "timed_out", "interrupted") == [("1", "1"), ("1", "1"), ("0", "1")]


def test_a_soft_limit_in_fractions_and_a_reward_by_chance(lab, link, open_page):
    reward = "reward = { strong = 1, weak = 0 }"
    lab.design(blocks(f"trials = 3\n{reward}", "trials = 1\nreward = { strong = 0, weak = 0.5 }"))
    lab.set(time_limit_s=7.5)
    page = open_page()
    wait, visitor = stopped_clock(page), Visitor(page)
    visitor.begin(link())
    for ms, shown in (0, "7.5 s left"), (500, "7 s left"), (6999, "1 s left"), (2, "Late, but please answer"):
        wait(ms)
        assert page.locator("#timer").text_content() == shown
    answer(visitor, False, "You win, but too late for the bonus")
    for trial, right, feedback in (2, False, "You win"), (3, True, "No win"), (4, False, "No win"):
        visitor.is_at(trial), answer(visitor, right, feedback)
    visitor.describe_strategy(), visitor.give_demographics()
    visitor.sees("You won on 2 of 4 questions.")
    visitor.sees("$0.01 for each win where you answered within 7.5 seconds. 1 of your wins came later.")
    assert "orrect" not in page.locator("main").inner_text()
