"""2,000 participants arrive within a minute and answer every 4 s, with the dashboard and exports running."""

import asyncio
import random
import time
from collections import defaultdict

from tests.benchmarks.load import OurParticipant, memory_mb, new_lab, p99_ms
from tests.support.dashboard import visit

PEOPLE, ARRIVAL_S, PACE_S, TRIALS = 2000, 60, 4, 50


async def take_part(port, times, number):
    chance, person = random.Random(number), OurParticipant(port, times)
    await asyncio.sleep(chance.uniform(0, ARRIVAL_S))
    await person.arrive(f"w{number}")
    for trial in range(1, TRIALS + 1):
        await asyncio.sleep(PACE_S * chance.uniform(0.5, 1.5))
        await person.answer(trial)
    await person.leave()


def export(admin):
    return (
        visit(admin, "/admin/data")
        .press("Export: Data, as CSV files")
        .when_done(pause=1)
        .download("data.zip")
    )


async def watch(fetch, pause, seconds):
    while True:
        began = time.perf_counter()
        await asyncio.to_thread(fetch)
        seconds.append(time.perf_counter() - began)
        await asyncio.sleep(pause)


async def crowd(server, admin):
    times, dashboards, exports, memory = defaultdict(list), [], [], []
    watchers = [
        asyncio.create_task(watch(lambda: admin.get("/admin").raise_for_status(), 2, dashboards)),
        asyncio.create_task(watch(lambda: export(admin), 15, exports)),
    ]
    people = asyncio.gather(
        *(take_part(server.port, times, number) for number in range(PEOPLE)), return_exceptions=True
    )
    while not people.done():
        await asyncio.wait([people], timeout=1)
        memory.append(await asyncio.to_thread(memory_mb, server))
    errors = sum(result is not None for result in people.result()) + sum(
        watcher.done() for watcher in watchers
    )
    everything = [seconds for kind in times.values() for seconds in kind]
    print(
        f"{errors} errors in {len(everything):,} requests; "
        f"p99 {p99_ms(everything):.0f} ms, worst {1000 * max(everything):.0f} ms"
    )
    print(", ".join(f"{kind} p99 {p99_ms(seconds):.0f} ms" for kind, seconds in times.items()))
    print(f"{len(dashboards)} dashboards, {len(exports)} exports; peak memory {max(memory):.0f} MB")


def main():
    with new_lab() as lab:
        server = lab.serve()
        with server.client() as admin:
            lab.log_in(admin)
            asyncio.run(crowd(server, admin))
        print(f"{len(lab.export().trials):,} of {PEOPLE * TRIALS:,} answers stored")
