"""32 participants answer 50 trials with no pause; medians of interleaved rounds."""

import asyncio
import time
from collections import defaultdict
from contextlib import ExitStack
from statistics import median

from tests.benchmarks import peers
from tests.benchmarks.load import OurParticipant, new_lab, p99_ms
from tests.benchmarks.releases import FIRST
from tests.benchmarks.stock import stocked
from tests.support import programs
from tests.support.postgres import Postgres

PEOPLE, TRIALS, ROUNDS = 32, 50, 5


async def one_round(kind, port, number):
    times = defaultdict(list)
    people = [kind(port, times) for _ in range(PEOPLE)]
    await asyncio.gather(*(person.arrive(f"r{number}w{index}") for index, person in enumerate(people)))

    async def answer_all(person):
        for trial in range(1, TRIALS + 1):
            await person.answer(trial)
        person.close()

    began = time.perf_counter()
    await asyncio.gather(*map(answer_all, people))
    return PEOPLE * TRIALS / (time.perf_counter() - began), p99_ms(times["answer"])


def compare(servers):
    rounds = defaultdict(list)
    for number in range(ROUNDS + 1):
        for name, (kind, port) in servers.items():
            rounds[name].append(asyncio.run(one_round(kind, port, number)))
    ours = median(rate for rate, _ in rounds[next(iter(servers))][1:])
    for name, results in rounds.items():
        rates, tails = zip(*results[1:], strict=True)  # the first round warms up
        print(
            f"{name:20} {median(rates):6.0f} answers/s ({min(rates):.0f} to {max(rates):.0f}), "
            f"{median(rates) / ours:.2f} of the first row, p99 {median(tails):4.0f} ms"
        )
    print("All load is over loopback, and psiTurk resends all earlier trials with each save.")


def main():
    with ExitStack() as stack:
        start = stack.enter_context
        postgres = start(Postgres(programs.require(programs.postgresql)))
        first = start(FIRST.serving(start(stocked(0, FIRST)).folder))
        compare(
            {
                "webexp, SQLite": (OurParticipant, start(new_lab()).serve().port),
                "webexp, PostgreSQL": (OurParticipant, start(new_lab(postgres.new_database())).serve().port),
                "0.1.0, SQLite": (OurParticipant, first.port),
                "baseline": (peers.BaselineParticipant, start(peers.baseline())),
                "psiTurk 3.3.1": (peers.PsiturkParticipant, start(peers.psiturk())),
            }
        )
