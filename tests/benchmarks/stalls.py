"""The slowest answer during each action and command, with 20,000 people stored and 100 answers a second."""

import asyncio
import itertools
import multiprocessing
import secrets
import sqlite3
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager

from tests.benchmarks.dashboard import STORED, prolific_export, read_pages, stored_people
from tests.benchmarks.load import OurParticipant, query
from tests.benchmarks.releases import FIRST, NOW
from tests.benchmarks.stock import stocked
from tests.support.dashboard import logged_in

PEOPLE, PAUSE_S, ERASURES = 10, 0.1, 5


def keep_answering(port, slowest):
    async def take_part():
        for trial in itertools.cycle(range(1, 51)):
            if trial == 1:
                person = OurParticipant(port)
                await person.arrive(secrets.token_hex(12))
            await asyncio.sleep(PAUSE_S)
            began = time.perf_counter()
            try:
                await person.answer(trial)
            except AssertionError as refusal:
                # After 5 s, a write is turned away. The page sends it again, and all of that is its wait.
                assert " 503 " in str(refusal)
                await person.answer(trial)
            slowest.value = max(slowest.value, time.perf_counter() - began)

    async def everyone():
        await asyncio.gather(*(take_part() for _ in range(PEOPLE)))

    asyncio.run(everyone())


@contextmanager
def watched(server):
    """Gives a function that runs an action, and prints what it did to the answers."""
    slowest = multiprocessing.Value("d")
    load = multiprocessing.Process(target=keep_answering, args=(server.port, slowest))

    def during(label, action, *arguments, **options):
        slowest.value, began = 0, time.perf_counter()
        result = action(*arguments, **options)
        seconds = time.perf_counter() - began
        time.sleep(0.4)
        assert load.is_alive() and slowest.value, "an answer failed"
        print(f"  {1000 * slowest.value:5.0f} ms during {seconds:5.2f} s of {label}", flush=True)
        return result

    load.start()
    try:
        while load.is_alive() and not slowest.value:
            time.sleep(0.1)
        during("nothing else", time.sleep, 2)
        yield during
    finally:
        load.kill()


def erase_own_answers(during, client, people):
    for token in (person.token for person in people[-ERASURES:]):
        reply = during("a participant's erasure", client.post, f"/p/{token}/stop", data={"answers": "erase"})
        assert reply.status_code == 303


def use_dashboard(during, study, client, people):
    page = during("logging in", logged_in, study, client, "/admin/review")
    export = {"table": ("export.csv", prolific_export(people))}
    during("reading Prolific's export", page.press, "Compare", files=export)
    pay = during("opening a batch", page.open("/admin/pay").press, "Open a batch")
    during("every page", read_pages, client, people[0].id, 1)
    paid = during("marking all as paid", pay.press, "Mark all as paid")
    during("undoing that", paid.press, paid.tree.xpath("//button[@name='decision']/@aria-label")[0])
    during("cancelling the batch", pay.press, "Cancel the batch")
    listing = page.open("/admin/people?state=usable&page=2")
    boxes = listing.tree.xpath("//table//input[@type='checkbox']")
    ticked = {boxes[0].name: [box.get("value") for box in boxes]}
    during(f"excluding {len(boxes)} people", listing.press, "Exclude", ticked, reason="bot")
    with (study.folder / "debrief.md").open("a") as text:
        text.write("\nThank you again.\n")
    during("publishing", lambda: page.open("/admin/setup/publish").press("Publish"))


def run_commands(during, release, study, people):
    def run(line):
        during(f"`{line}`", release.measure, f"webexp {line}", study.folder.parent)

    run("bonuses study")
    if release == FIRST:
        paid = (f"{person.recruiter_id},{person.earned_cents / 100:.2f}\n" for person in people)
        (study.folder.parent / "paid.txt").write_text("".join(paid))
    run("bonuses study " + ("--mark-paid paid.txt" if release == FIRST else "--paid 2"))
    run(f"erase study {people[0].id}")
    run("backup study --out backup.db")
    run("export study --out data")


def read_past_a_viewer(study, client):
    with closing(sqlite3.connect(study.folder / "study.db")) as viewer, ThreadPoolExecutor(1) as pool:
        viewer.execute("BEGIN IMMEDIATE")
        pool.submit(client.post, f"/consent?{query('a' * 24)}", data={"agree": "yes"})
        time.sleep(0.2)
        reply = client.get(f"/?{query('b' * 24)}").raise_for_status()
        viewer.rollback()
    print(f"  {1000 * reply.elapsed.total_seconds():5.0f} ms for a page, while a viewer holds the write lock")


def main(releases=(NOW, FIRST)):
    for release in releases:
        print(release.name)
        with stocked(STORED, release) as study, release.serving(study.folder) as server:
            people = stored_people(study)
            with server.client() as client:
                with watched(server) as during:
                    if release == NOW:
                        use_dashboard(during, study, client, people)
                    run_commands(during, release, study, people)
                    erase_own_answers(during, client, people)
                read_past_a_viewer(study, client)
