"""Each template in headless Chromium: the quiz's weight, and its times against an independent reference.

The reference onset is the cue's presentation time from Element Timing. The reference response is the
timestamp that we give to a DevTools mouse event. Machines drift, so the studies take turns by trial.
"""

import gzip
import json
import random
import time
from contextlib import ExitStack
from itertools import count, zip_longest
from pathlib import Path
from statistics import mean, median, stdev
from tempfile import TemporaryDirectory

import httpx

from tests.benchmarks.load import new_lab
from tests.benchmarks.releases import FIRST
from tests.support.browser import Visitor, chromium
from tests.support.lab import CONTACT
from tests.support.participant import Participant
from webexp.participation import enrolment
from webexp.study import templates
from webexp.study.folder import load_study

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
        window.blocking = setTimeout(block, 20 + Math.random() * 80);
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


def timing_errors(browser, address, busy):
    """Of each trial of one run. Between trials, the page rests."""
    page = browser.new_page()
    visitor, devtools = Visitor(page), page.context.new_cdp_session(page)
    page.goto(address)
    while page.locator("#intro").count():
        page.evaluate(OBSERVE)
        origin, has_intent = page.evaluate("performance.timeOrigin"), page.locator("#intents").count()
        last = json.loads(page.locator("#quiz").get_attribute("data-stretch") or "{}").get("lastTrial", 50)
        for index in count():
            if busy:
                page.evaluate(BLOCK)
            if index:
                click(page, devtools, "#continue")
            else:
                visitor.loaded.locator("#begin").click()
            time.sleep(0.1)
            click(page, devtools, "#reveal")
            if has_intent:
                click(page, devtools, "#intents button")
            with page.expect_request("**/answers") as sent:
                response = click(page, devtools, "#choices button")
            answer, onset = sent.value.post_data_json, origin + page.evaluate(f"onsets[{index}]")
            page.evaluate("clearTimeout(window.blocking)")
            if answer["choice"]:
                yield answer["rt_ms"] - (1000 * response - onset)
            if answer["trial"] == last:
                break
        click(page, devtools, "#continue")
        visitor.loaded.locator("#intro, textarea").wait_for()
    page.close()


def weight(browser, address):
    """With nothing cached, up to the first cue: the bytes when gzipped, and the requests."""
    page, responses = browser.new_page(), []
    page.on("response", lambda response: responses.append(response))
    page.goto(address)
    page.locator("#begin").click()
    page.locator("#reveal").wait_for()
    size = sum(len(gzip.compress(response.body())) for response in responses)
    page.close()
    return size, len(responses)


def weights(browser, lab, url):
    """At the start of each block in each condition."""
    design = load_study(lab.folder).design
    with httpx.Client(base_url=url) as client:
        for condition in design.conditions:
            person = Participant(client, "", page=new_run(lab, condition.name))
            for block in design.blocks_of(condition.name):
                yield weight(browser, url + person.page)
                for _ in range(block.trials):
                    prompt = person.start()
                    if block.measure_intent:
                        person.send("intents", trial=prompt["trial"], intent=prompt["choices"][0], rt_ms=700)
                    person.answer(rt_ms=900)


def new_run(lab, condition):
    """A preview, since that can choose its condition."""
    return f"/p/{lab.database().write(enrolment.preview, condition).token}"


def first_release(browser, stack):
    """Its heaviest page, and a function that gives the address of a new run."""
    scratch = stack.enter_context(TemporaryDirectory())
    FIRST.measure("webexp init study --researcher Us --email lab@example.org --institution Here", scratch)
    server = stack.enter_context(FIRST.serving(Path(scratch, "study")))
    client = stack.enter_context(server.client())
    addresses = (server.url + Participant(client, number).page for number in count())
    return max(weight(browser, next(addresses)) for _condition in range(3)), lambda: next(addresses)


def template(browser, stack, name):
    """The same for one of ours."""
    lab = stack.enter_context(new_lab())
    lab.folder = lab.folder.with_name(name)
    lab.run("init", "--template", name, *CONTACT)
    url = lab.serve().url
    # The last condition has the most on its page, and the shortest limit.
    condition = load_study(lab.folder).design.conditions[-1].name
    return max(weights(browser, lab, url)), lambda: url + new_run(lab, condition)


def main():
    with chromium() as browser, ExitStack() as stack:
        studies = {FIRST.name: first_release(browser, stack)}
        studies |= {name: template(browser, stack, name) for name in templates.NAMES}
        for name, ((size, requests), _) in studies.items():
            print(f"{name}: up to the first cue, {size / 1000:.1f} kB gzipped in {requests} requests")
        for busy in (False, True):
            print("blocked for 50 ms at a time" if busy else "idle")
            runs = [timing_errors(browser, new_address(), busy) for _, new_address in studies.values()]
            for name, turns in zip(studies, zip(*zip_longest(*runs), strict=True), strict=True):
                errors = [error for error in turns if error is not None]
                print(
                    f"  {name:14} error {mean(errors):+.2f} ms, SD {stdev(errors):.2f}, "
                    f"median {median(errors):+.2f}, n = {len(errors)}",
                    flush=True,
                )
