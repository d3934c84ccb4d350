"""Walks through a scratch copy of the study, and keeps every screen on the way."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from random import Random

from webexp.decisions import door
from webexp.ethics import stills
from webexp.participation.participant import Run, find_run
from webexp.rehearsal.answers import demographics
from webexp.rehearsal.scratch import Scratch, scratch_copy
from webexp.study.folder import Study
from webexp.study.recruiters import recruiter_for

Pages = Iterator[tuple[str, str]]

# The pack leaves the lab, and the real code is worth money.
STAND_IN_CODE = "EXAMPLE"
STAND_IN_PSEUDONYM = "p0123456789ab"


@dataclass(frozen=True)
class Screen:
    """`conditions` is empty if everyone sees it."""

    title: str
    html: str
    conditions: tuple[str, ...] = ()


def capture(study: Study) -> tuple[list[Screen], list[Screen]]:
    """The way through the study, and the ways out of it."""
    names = [condition.name for condition in study.design.conditions]
    with scratch_copy(_without_its_code(study)) as scratch:
        # Assignment is in blocks, so this is one run in each condition.
        runs = (_enrol(scratch, number) for number in range(len(names)))
        pages = {run.condition.name: dict(_way_through(scratch, run)) for run in runs}
        ways_out = [Screen(title, html) for title, html in _ways_out(scratch, len(names))]
    way_through = []
    for title in max(pages.values(), key=len):
        viewers = defaultdict(list)
        for name in names:
            viewers[pages[name].get(title)].append(name)
        way_through += [
            Screen(title, html, () if who == names else tuple(who)) for html, who in viewers.items() if html
        ]
    return way_through, ways_out


def _without_its_code(study: Study) -> Study:
    recruitment = study.settings.recruitment
    if recruitment.completion_code or recruiter_for(recruitment).needs_code:
        recruitment = recruitment.model_copy(update={"completion_code": STAND_IN_CODE})
    return replace(study, settings=study.settings.model_copy(update={"recruitment": recruitment}))


def _recruiter_id(number: int) -> str:
    return f"{number:024x}"


def _enrol(scratch: Scratch, number: int) -> Run:
    link = scratch.link(_recruiter_id(number))
    page = scratch.post("/consent", params=link, data={"agree": "yes"}).headers["Location"]
    with scratch.database.snapshot() as connection:
        return find_run(connection, page.rpartition("/")[2], lock=False)


def _answer(scratch: Scratch, run: Run, count: int) -> None:
    """Two of every three are right."""
    page, triplets = f"/p/{run.row.token}", {one.cue: one for one in run.design.triplets}
    prompt = scratch.post(f"{page}/start", json={}).json()
    for trial in range(1, count + 1):
        triplet = triplets[prompt["cue"]]
        if run.condition.measure_intent:
            scratch.post(f"{page}/intents", json={"trial": trial, "intent": triplet.strong, "rt_ms": 600})
        choice = triplet.weak if trial % 3 else triplet.strong
        answer = {"trial": trial, "choice": choice, "rt_ms": 900, "reveal_ms": 300}
        prompt = scratch.post(f"{page}/answers", json=answer).json()["next"]


def _demographics(run: Run) -> dict[str, str]:
    return demographics(run.design.eligibility, Random(0))


def _way_through(scratch: Scratch, run: Run) -> Pages:
    page = f"/p/{run.row.token}"
    yield "Consent", stills.of_page(scratch.get("/", params=scratch.link("f" * 24)).text)
    quiz = scratch.get(page).text
    yield "Instructions", stills.of_page(quiz)
    yield from stills.of_a_trial(quiz, run.design)
    _answer(scratch, run, run.design.trials)
    yield "Strategy", stills.of_page(scratch.get(page).text)
    scratch.post(f"{page}/strategy", data={"strategy_text": "I guessed."})
    yield "About the participant", stills.of_page(scratch.get(page).text)
    scratch.post(f"{page}/demographics", data=_demographics(run))
    yield "Finish and debrief", stills.of_page(scratch.get(page).text.replace(run.row.id, STAND_IN_PSEUDONYM))


def _ways_out(scratch: Scratch, enrolled: int) -> Pages:
    def screen(path: str, data: dict[str, str] | None = None, link: str | None = None) -> str:
        query = scratch.link(link) if link else None
        method = "POST" if data else "GET"
        response = scratch.client.request(method, path, params=query, data=data, follow_redirects=True)
        return stills.of_page(response.text)

    yield "After declining", screen("/consent", {"agree": "no"}, link="f" * 24)
    leaver, minor = _enrol(scratch, enrolled), _enrol(scratch, enrolled + 1)
    page = f"/p/{leaver.row.token}"
    _answer(scratch, leaver, min(3, leaver.design.trials - 1))
    yield "Coming back in mid-quiz", screen(page)
    yield "Asking to stop", screen(f"{page}/stop")
    yield "After stopping, with the answers kept", screen(f"{page}/stop", {"answers": "keep"})
    yield "After erasing", screen(f"{page}/stop", {"answers": "erase"})

    page, answers = f"/p/{minor.row.token}", _demographics(minor) | {"age": "17"}
    _answer(scratch, minor, minor.design.trials)
    scratch.post(f"{page}/strategy", data={"strategy_text": ""})
    yield "Giving an age under 18", screen(f"{page}/demographics", answers)
    yield "After confirming that age", screen(f"{page}/demographics", answers | {"confirmed_age": "17"})

    if recruiter_for(scratch.study.settings.recruitment).id_parameter:
        yield "Coming a second time", screen("/", link=_recruiter_id(0))
        yield "Arriving without an ID", screen("/")
    scratch.database.write(door.close)
    yield "Arriving when the study is closed or full", screen("/", link="f" * 24)
