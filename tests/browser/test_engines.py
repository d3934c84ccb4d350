"""The whole path, and small windows, in each of the three browser engines."""

import json

import pytest

from tests.support import engines
from tests.support.participant import WEAK, Participant

WINDOWS = [(844, 340), (683, 325), (360, 640)]
LONG_HINT = "Weigh the word that you feel like choosing before you make your final choice. " * 6
# The parts of which a corner is outside the window, covered by another part, or scrolled away.
OUT_OF_VIEW = """%s.filter(selector => {
    const part = document.querySelector(selector), box = part.getBoundingClientRect();
    const corners = [[box.left + 4, box.top + 4], [box.right - 4, box.bottom - 4]];
    return corners.some(corner => !part.contains(document.elementFromPoint(...corner)))
        || (selector == "#hint" && part.scrollHeight > part.clientHeight);
})"""


@pytest.fixture(scope="module", params=["chromium", "firefox", "webkit"])
def engine(request):
    with getattr(engines, request.param)() as engine:
        yield engine


def sees(engine, text):
    engine.wait(f"document.readyState == 'complete' && document.body.innerText.includes({json.dumps(text)})")


def press(engine, selector):
    engine.wait(f"""getComputedStyle(document.querySelector("{selector}:enabled") ?? document.head)
        .visibility == "visible" && document.querySelector("{selector}:enabled") """)
    engine.click(selector)


def weak_side(engine):
    cue, left = engine.run("['#cue', '#choices button'].map(one => document.querySelector(one).textContent)")
    return 0 if left == WEAK[cue] else 1


def test_the_whole_path(lab, engine):
    lab.keep_only("strong_hint")
    lab.set(trials=2, measure_intent=True, completion_code="C0DE", countries=[], first_languages=[])
    engine.go(f"{lab.serve().url}/?participant=a1")
    engine.click("[value=yes]")
    press(engine, "#begin"), press(engine, "#reveal")
    side = weak_side(engine)
    press(engine, f"#intents button:nth-child({2 - side})")
    press(engine, f"#choices button:nth-child({1 + side})")
    sees(engine, "Correct")
    press(engine, "#continue")
    engine.wait("/^[12]?\\d s left/.test(document.getElementById('timer').textContent)")
    engine.reload()
    press(engine, "#begin")
    sees(engine, "Question 2 of 2")
    assert int(engine.run("document.getElementById('timer').textContent").split()[0]) < 30
    wrong = ["ArrowRight", "ArrowLeft"][weak_side(engine)]
    for key, then in ("Space", "feel like"), (wrong, "Now make"), (wrong, "Incorrect"), ("Space", "strategy"):
        engine.key(key)
        sees(engine, then)

    engine.type("textarea", "against my gut")
    engine.click(".action button")
    sees(engine, "About you")
    engine.type("#q-age", "5")
    engine.key("Enter")
    engine.click("[value=female]"), engine.click(".action button")
    sees(engine, "You entered 5")
    engine.click("header a")
    sees(engine, "Stop the study?")
    engine.click("#back")
    engine.wait("document.querySelector('#q-age')?.value == '5' && !document.querySelector('.error')")
    sees(engine, "About you")
    engine.type("#q-age", "5"), engine.click(".action button")
    sees(engine, "C0DE")

    export = lab.export()
    expected = {"exclusion": "", "strategy_text": "against my gut", "age": "55", "gender": "female"}
    assert export.participants[0].items() >= (expected | {"flag_clock": "0", "flag_untyped": "0"}).items()
    assert [(row["correct"], row["intent"] == row["choice"]) for row in export.trials] == [
        ("1", False),
        ("0", True),
    ]
    assert all(0 < float(row["reveal_ms"]) < float(row["rt_ms"]) for row in export.trials)


@pytest.mark.long
def test_cue_timer_feedback_and_a_long_hint_are_in_view_in_small_windows(lab, engine):
    lab.keep_only("no_hint")
    hint = f"hint = {json.dumps(LONG_HINT)}"
    lab.edit(
        'name = "no_hint"', f'name = "a"\n{hint}\n[[conditions]]\nname = "b"\n{hint}\nmeasure_intent = true'
    )
    url, client = lab.serve_in_thread(), lab.client()

    def out_of_view(*parts):
        return engine.run(OUT_OF_VIEW % json.dumps(["#cue", "#timer", "header a", *parts]))

    for person in Participant(client, "a1"), Participant(client, "b2"):  # one in each condition
        groups = ["#intents", "#choices"] if "feel like choosing?" in person.read() else ["#choices"]
        for window in WINDOWS:
            engine.open_sized(url + person.page, *window)
            press(engine, "#begin"), sees(engine, "s left")
            assert engine.run("[innerWidth, innerHeight]") == list(window)
            press(engine, "#reveal")
            for group in groups:
                press(engine, f"{group} button")
            sees(engine, "orrect")
            assert not out_of_view(*groups, "#feedback", "#continue", "#hint"), window
            engine.key("Space"), engine.wait("document.activeElement.id == 'reveal'")
            assert not out_of_view("#reveal"), window
