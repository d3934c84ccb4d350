"""The quiz page in headless Chromium: its weight, and its reaction times against an independent reference.

The reference onset is the cue's presentation time from Element Timing. The reference response is the
timestamp that we give to a DevTools mouse event.
"""

import gzip
import random
import time
from statistics import mean, stdev

from tests.benchmarks.load import new_lab
from tests.support.browser import Visitor, chromium

# Element Timing reports an element only once, so each cue is put into a new one.
OBSERVE = """() => {
    window.onsets = [];
    new PerformanceObserver(list => onsets.push(...list.getEntries().map(entry => entry.presentationTime)))
        .observe({type: "element"});
    const cue = document.getElementById("cue");
    Object.defineProperty(cue, "textContent", {set(word) {
        const block = document.createElement("div");
        block.setAttribute("elementtiming", "cue");
        block.append(word);
        cue.replaceChildren(block);
    }});
}"""
BLOCK = """() => {
    const block = () => {
        for (const end = performance.now() + 50; performance.now() < end; );
        setTimeout(block, 20 + Math.random() * 80);
    };
    block();
}"""


def click(page, devtools, selector):
    """Returns the event's time on the wall clock."""
    target = page.locator(selector).first
    target.wait_for()
    box = target.bounding_box()
    place = {"x": box["x"] + 20, "y": box["y"] + 20}
    # As a hand does: move, rest, press, release.
    for kind in ("mouseMoved", "mousePressed", "mouseReleased"):
        time.sleep(random.uniform(0.04, 0.08))
        moment = time.time()
        button = {} if kind == "mouseMoved" else {"button": "left", "clickCount": 1}
        devtools.send("Input.dispatchMouseEvent", {"type": kind, "timestamp": moment, **place, **button})
    return moment


def timing_errors(browser, link, busy):
    page = browser.new_page()
    visitor, devtools = Visitor(page), page.context.new_cdp_session(page)
    page.goto(link)
    visitor.press("I agree to take part")
    visitor.sees("How the quiz works")
    page.evaluate(OBSERVE)
    if busy:
        page.evaluate(BLOCK)
    origin, errors = page.evaluate("performance.timeOrigin"), []
    visitor.press("Begin the quiz")
    for trial in range(50):
        time.sleep(0.1)
        click(page, devtools, "#reveal")
        with page.expect_request("**/answers") as sent:
            response = click(page, devtools, "#choices button")
        onset = origin + page.evaluate(f"onsets[{trial}]")
        errors.append(sent.value.post_data_json["rt_ms"] - (1000 * response - onset))
        click(page, devtools, "#continue")
    visitor.sees("Your strategy")
    page.close()
    return errors


def weight(browser, link):
    page, responses = browser.new_page(), []
    page.goto(link)
    Visitor(page).press("I agree to take part")
    page.wait_for_url("**/p/*")
    fresh = browser.new_page()
    fresh.on("response", lambda response: responses.append(response))
    fresh.goto(page.url)
    Visitor(fresh).press("Begin the quiz")
    Visitor(fresh).sees("Question 1 of")
    size = sum(len(gzip.compress(response.body())) for response in responses)
    print(f"up to the first cue: {size / 1000:.1f} kB gzipped, {len(responses)} requests")
    page.close(), fresh.close()


def main():
    with new_lab() as lab, chromium() as browser:
        link = f"{lab.serve().url}/?participant="
        weight(browser, link + "weight")
        for busy in (False, True):
            errors = timing_errors(browser, f"{link}{busy}", busy)
            print(
                f"{'50 ms blocks' if busy else 'idle':13} error {mean(errors):+.2f} ms, "
                f"SD {stdev(errors):.2f}, n = {len(errors)}"
            )
