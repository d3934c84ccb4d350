"""Walks through a scratch copy of the study, and keeps every screen on the way."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from webexp.decisions import door
from webexp.ethics import stills
from webexp.ethics.scratch import Scratch, scratch_copy
from webexp.ethics.walker import Walker, recruiter_id
from webexp.participation.steps import Page
from webexp.study.folder import Study
from webexp.study.recruiters import recruiter_for
from webexp.views.participant.stretch import stretch_of

Pages = Iterator[tuple[str, str]]

# The pack leaves the lab, and the real code is worth money.
STAND_IN_CODE = "EXAMPLE"
STAND_IN_PSEUDONYM = "p0123456789ab"
NEWCOMER = "f" * 24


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
        walkers = (Walker(scratch, number) for number in range(len(names)))
        pages = {one.run.condition.name: dict(_way_through(scratch, one)) for one in walkers}
        ways_out = [Screen(title, html) for title, html in _ways_out(scratch, len(names))]
    way_through = []
    for title in _in_order(pages[name] for name in names):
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


def _in_order(runs: Iterable[Iterable[str]]) -> list[str]:
    """The titles of all runs' screens, each after the one that it follows."""
    merged: list[str] = []
    for titles in runs:
        place = 0
        for title in titles:
            if title not in merged:
                merged.insert(place, title)
            place = merged.index(title) + 1
    return merged


def _way_through(scratch: Scratch, walker: Walker) -> Pages:
    yield "Consent", stills.of_page(scratch.get("/", params=scratch.link(NEWCOMER)).text)
    if walker.run.questions:
        yield "Instructions, and questions before the quiz", stills.of_page(walker.read())
        walker.answer_questions(right=False)
    if walker.run.questions:
        yield "After missing a comprehension check", stills.of_page(walker.read())
        walker.answer_questions()
    while not walker.run.did_every_trial:
        yield from _stretch(walker)
    yield "Strategy", stills.of_page(walker.read())
    walker.post("strategy", {"strategy_text": "I guessed."})
    if walker.run.page == Page.AFTER:
        yield "Questions after the quiz", stills.of_page(walker.read())
        walker.answer_questions()
    yield "About the participant", stills.of_page(walker.read())
    walker.post("demographics", walker.form())
    yield "Finish and debrief", stills.of_page(walker.read().replace(walker.run.row.id, STAND_IN_PSEUDONYM))


def _stretch(walker: Walker) -> Pages:
    run, page = walker.run, walker.read()
    stretch = stretch_of(run)
    block, before = stretch.block, stretch.before
    opening = "Ready for the quiz" if run.row.answers else "Instructions"
    is_new = any(stretch.news())  # and so the folded instructions may be new too
    yield f"Before the block {block.name}" if before else opening, stills.of_page(page, unfolded=is_new)
    if not before or is_new or block.hint != before.hint:
        where = f" in {block.name}" * bool(before)
        yield from ((f"A question{where}: {state}", still) for state, still in stills.of_a_trial(page, run))
    walker.answer_up_to(stretch.trials[-1])


def _ways_out(scratch: Scratch, enrolled: int) -> Pages:
    def screen(path: str, data: dict[str, str] | None = None, link: str | None = None) -> str:
        query = scratch.link(link) if link else None
        method = "POST" if data else "GET"
        response = scratch.client.request(method, path, params=query, data=data, follow_redirects=True)
        return stills.of_page(response.text)

    yield "After declining", screen("/consent", {"agree": "no"}, link=NEWCOMER)
    leaver, minor = Walker(scratch, enrolled), Walker(scratch, enrolled + 1)
    page = leaver.path
    leaver.answer_questions()
    leaver.answer_up_to(min(3, stretch_of(leaver.run).trials[-1] - 1))
    yield "Coming back in mid-quiz", screen(page)
    yield "Asking to stop", screen(f"{page}/stop")
    yield "After stopping, with the answers kept", screen(f"{page}/stop", {"answers": "keep"})
    yield "After erasing", screen(f"{page}/stop", {"answers": "erase"})

    minor.go_to_the_demographics()
    page, answers = minor.path, minor.form() | {"age": "17"}
    yield "Giving an age under 18", screen(f"{page}/demographics", answers)
    yield "After confirming that age", screen(f"{page}/demographics", answers | {"confirmed_age": "17"})

    if recruiter_for(scratch.study.settings.recruitment).id_parameter:
        yield "Coming a second time", screen("/", link=recruiter_id(0))
        yield "Arriving without an ID", screen("/")
    scratch.database.write(door.close)
    yield "Arriving when the study is closed or full", screen("/", link=NEWCOMER)
