"""A study with 20,000 participants stored, beside an empty one."""

import asyncio
import time
from concurrent.futures import ThreadPoolExecutor
from statistics import median

from tests.benchmarks.crowd import export
from tests.benchmarks.dashboard import STORED
from tests.benchmarks.load import OurParticipant, memory_mb, new_lab
from tests.benchmarks.releases import NOW
from tests.benchmarks.stock import stocked
from tests.support.dashboard import logged_in


async def costs(*servers):
    people = [OurParticipant(server.port) for server in servers]
    for number in range(300):
        for person in people:
            await person.arrive(f"w{number}")
            for trial in range(1, 6):
                await person.answer(trial)
    for label in ("consent", "answer"):
        empty, full = (1000 * median(person.times[label]) for person in people)
        print(f"{label:10} {empty:.2f} ms empty, {full:.2f} ms full: {full / empty:.2f} times")
    for person in people:
        person.close()


def main():
    with new_lab() as empty, stocked(STORED) as full, NOW.serving(full.folder) as server:
        empty.set(recruiter="prolific", completion_code="C0DE")
        asyncio.run(costs(empty.serve(), server))
        empty.close()
        with server.client() as admin, ThreadPoolExecutor(1) as pool:
            logged_in(full, admin)
            print(f"server at rest: {memory_mb(server):.0f} MB")
            began, download, peak = time.perf_counter(), pool.submit(export, admin), memory_mb(server)
            while not download.done():
                peak = max(peak, memory_mb(server))
                time.sleep(0.1)
            download.result()
            print(f"export: {time.perf_counter() - began:.2f} s, peak {peak:.0f} MB")
