import pytest
from playwright.sync_api import expect

from tests.support.browser import Visitor

PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
TEXT = '🙂 שלום, "quoted"\n<b>and</b> NA'


@pytest.mark.parametrize(
    ("condition", "hint", "how"),
    [
        pytest.param("no_hint", None, "click", marks=pytest.mark.long),
        ("weak_hint", "always right or never", "tap"),
        pytest.param("strong_hint", "likely never", "click", marks=pytest.mark.long),
    ],
)
def test_the_export_holds_exactly_what_was_clicked(lab, link, open_page, condition, hint, how):
    lab.keep_only(condition)
    page, address, requested = open_page(**PHONE if how == "tap" else {}), link(), []
    page.on("request", lambda request: requested.append(request.url))
    visitor = Visitor(page, how).begin(address)
    clicked = [(*visitor.trial(right=number % 3 > 0), number % 3 > 0) for number in range(49)]
    visitor.press("Reveal")
    expect(page.locator(".hint")).to_be_hidden()
    clicked.append((*visitor.pick(right=True), True))
    visitor.sees(hint or "Correct")
    assert page.locator(".hint").count() == bool(hint)
    visitor.press("Continue")
    visitor.describe_strategy(TEXT)
    visitor.give_demographics()
    visitor.sees("33 of 50")
    visitor.sees("$0.33")

    export = lab.export()
    stored = [
        (row["cue"], row["choice"], row["weak_first"] == "1", row["correct"] == "1") for row in export.trials
    ]
    assert stored == clicked
    assert all(0 < float(row["reveal_ms"]) < float(row["rt_ms"]) for row in export.trials)
    assert {row["interrupted"] + row["timed_out"] for row in export.trials} == {"00"}
    expected = {"condition": condition, "exclusion": "", "strategy_text": TEXT, "age": "34", "country": "US"}
    assert export.participants[0].items() >= (expected | {"flag_automated": "1", "flag_pasted": "0"}).items()
    assert not page.context.cookies()
    assert all(url.startswith(address.partition("?")[0]) for url in requested)


def test_the_keyboard_is_enough_and_intent_survives_a_reload(lab, link, open_page):
    lab.set(trials=2, measure_intent=True)
    page = open_page()
    visitor = Visitor(page)
    page.goto(link())

    def key(name, then):
        page.keyboard.press(name)
        visitor.sees(then)

    def tab_to(name):
        while name not in page.evaluate(
            "document.activeElement.matches('button') ? document.activeElement.innerText : ''"
        ):
            page.keyboard.press("Tab")

    tab_to("I agree")
    key("Enter", "Mark the word you feel like choosing")
    tab_to("Begin")
    page.keyboard.press("Enter"), visitor.is_at(1)
    key("Space", "Which do you feel like choosing?")
    first = page.locator("#choices button").all_text_contents()
    key("ArrowLeft", "Now make your final choice")
    key("ArrowRight", "orrect")
    page.keyboard.press("Space"), visitor.is_at(2)
    key("Enter", "Which do you feel like choosing?")
    second = page.locator("#choices button").all_text_contents()
    with page.expect_response("**/intents"):
        key("ArrowRight", "Now make your final choice")
    page.reload()
    tab_to("Continue the quiz")
    page.keyboard.press("Enter"), visitor.is_at(2)
    key("Space", "Now make your final choice")
    expect(page.locator("#intents .chosen")).to_have_text(second[1])
    tab_to(second[1])
    key("Enter", "orrect")
    key("Enter", "Your strategy")

    trials = lab.export().trials
    assert [(row["intent"], row["choice"]) for row in trials] == [tuple(first), (second[1], second[1])]
    assert float(trials[0]["reveal_ms"]) < float(trials[0]["intent_rt_ms"]) < float(trials[0]["rt_ms"])


def test_stopping_in_mid_quiz_gives_the_debrief_and_erases(lab, link, open_page):
    visitor = Visitor(open_page()).begin(link())
    visitor.trial()
    visitor.page.get_by_role("link", name="Stop the study").click()
    visitor.press("Stop, and erase my answers")
    visitor.sees("What this study was about")
    assert not lab.export().trials and lab.bonuses() == {"a1": "0.01"}
