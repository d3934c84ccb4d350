"""Each page of the dashboard with 20,000 participants stored, before, during and after paying them."""

import sqlite3
import time
from collections import namedtuple
from contextlib import closing
from statistics import median

from tests.benchmarks.releases import FIRST, NOW
from tests.benchmarks.stock import stocked
from tests.support.dashboard import logged_in

STORED = 20_000
PAGES = (
    *("", "people", "people?state=usable&page=150", "review", "pay", "data", "setup", "setup/settings"),
    *("setup/blocks", "setup/conditions/edit", "setup/questions/edit", "setup/phrases", "setup/publish"),
)

Person = namedtuple("Person", "id token recruiter_id earned_cents")


def stored_people(study):
    with closing(sqlite3.connect(study.folder / "study.db")) as database:
        return list(
            map(Person._make, database.execute(f"SELECT {', '.join(Person._fields)} FROM participants"))
        )


def prolific_export(people):
    """One in twenty has returned the study."""
    lines = (
        f"{one.recruiter_id},{'AWAITING REVIEW' if n % 20 else 'RETURNED'}\n" for n, one in enumerate(people)
    )
    return "Participant id,Status\n" + "".join(lines)


def page_seconds(client, page, repeats):
    replies = (client.get(f"/admin/{page}").raise_for_status() for _ in range(repeats))
    return median(reply.elapsed.total_seconds() for reply in replies)


def read_pages(client, person, repeats):
    pages = (*PAGES, "data/remove-ids", f"people/{person}")
    return {page: page_seconds(client, page, repeats) for page in pages}


def measure(client, moment, person):
    print(moment)
    for page, seconds in read_pages(client, person, 5).items():
        print(f"  /admin/{page:32} {seconds:.3f} s")


def timed(label, action):
    began, page = time.perf_counter(), action()
    print(f"{label}: {time.perf_counter() - began:.2f} s")
    return page


def main():
    with stocked(STORED, FIRST) as study, FIRST.serving(study.folder) as server, server.client() as client:
        logged_in(study, client)
        print(f"The one page of {FIRST.name}: {page_seconds(client, '', 5):.3f} s")
    with stocked(STORED) as study, NOW.serving(study.folder) as server, server.client() as client:
        people = stored_people(study)
        review, person = logged_in(study, client, "/admin/review"), people[0].id
        export = {"table": ("export.csv", prolific_export(people))}
        measure(client, "Nothing decided", person)
        timed("Comparing", lambda: review.press("Compare", files=export))
        pay = timed("Opening a batch", lambda: review.open("/admin/pay").press("Open a batch"))
        timed("Marking a part", lambda: pay.press("Mark as paid"))
        measure(client, "Reviewed, with a batch open", person)
        timed("Marking the rest", lambda: pay.press("Mark all as paid"))
        measure(client, "All paid", person)
