"""Each page of the dashboard with 20,000 participants stored, before, during and after paying them."""

import time
from statistics import median

from sqlalchemy import select

from tests.benchmarks.load import new_lab
from tests.benchmarks.stock import stock
from tests.support.dashboard import logged_in
from webexp.storage.schema import participants

STORED = 20_000
PAGES = ("", "setup", "setup/settings", "people", "people?state=usable&page=150", "review", "pay", "data")


def measure(client, moment, person):
    print(moment)
    for page in (*PAGES, "data/remove-ids", f"people/{person}"):
        replies = (client.get(f"/admin/{page}").raise_for_status() for _ in range(5))
        print(f"  /admin/{page:32} {median(reply.elapsed.total_seconds() for reply in replies):.3f} s")


def timed(label, action):
    began, page = time.perf_counter(), action()
    print(f"{label}: {time.perf_counter() - began:.2f} s")
    return page


def main():
    with new_lab() as lab:
        lab.set(recruiter="prolific", completion_code="C0DE")
        stock(lab, STORED)
        with lab.database().snapshot() as connection:
            people = connection.execute(select(participants.c.id, participants.c.recruiter_id)).all()
        export = "Participant id,Status\n" + "".join(f"{name},AWAITING REVIEW\n" for _, name in people)
        with lab.serve().client() as client:
            review, person = logged_in(lab, client, "/admin/review"), people[0].id
            measure(client, "Nothing decided", person)
            timed("Comparing", lambda: review.press("Compare", files={"table": ("export.csv", export)}))
            pay = timed("Opening a batch", lambda: review.open("/admin/pay").press("Open a batch"))
            timed("Marking a part", lambda: pay.press("Mark as paid"))
            measure(client, "Reviewed, with a batch open", person)
            timed("Marking the rest", lambda: pay.press("Mark all as paid"))
            measure(client, "All paid", person)
