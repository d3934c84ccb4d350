"""Real servers, many people at once, and things going wrong."""

import os
import random
import signal
import socket
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from itertools import count, cycle
from threading import Barrier, Event

import httpx
import pytest

from tests.support.dashboard import logged_in
from tests.support.participant import Participant
from tests.support.postgres import Postgres
from tests.support.server import wait_until
from webexp.storage.locks import is_served


class Patient(httpx.HTTPTransport):
    """Retries as the page does, and notes the failures that it rode out."""

    def __init__(self):
        # A pool that closes spare connections can close one that another thread has just taken.
        super().__init__(verify=False, limits=httpx.Limits(max_connections=100))
        self.failures = []

    def handle_request(self, request):
        for _ in range(1200):
            try:
                response = super().handle_request(request)
                response.read()
                if response.status_code != 503:
                    return response
                self.failures.append(response.status_code)
            except httpx.TransportError as error:
                self.failures.append(error)
            time.sleep(0.05)
        raise TimeoutError


class Crowd:
    """People who answer until told to stop. Each answer has its own rt_ms, by which it can be found."""

    def __init__(self, *servers):
        self.transport = Patient()
        self.urls = cycle(server.url for server in servers)
        self.acknowledged, self.numbers, self.enough = [], count(1000), Event()

    @contextmanager
    def answering(self, size, pause=0.0):
        with ThreadPoolExecutor(size) as pool, self.transport:
            people = [pool.submit(self._take_part, pause) for _ in range(size)]
            try:
                self.wait_for_answers()
                yield self
                self.wait_for_answers()
            finally:
                self.enough.set()
                for person in people:
                    person.result()

    def wait_for_answers(self):
        goal, deadline = len(self.acknowledged) + 20, time.monotonic() + 60
        while len(self.acknowledged) < goal:
            assert time.monotonic() < deadline
            time.sleep(0.01)

    def _take_part(self, pause):
        client, person = httpx.Client(transport=self.transport, timeout=60, base_url=next(self.urls)), None
        while not self.enough.wait(pause):
            client.base_url = next(self.urls)
            if not (person and person.prompt):
                person = Participant(client, f"w{next(self.numbers)}")
            number = next(self.numbers)
            message = person.message(right=number % 2 == 0, rt_ms=number)
            person.answer(**message)
            self.acknowledged.append((message["trial"], message["choice"], number))

    def check_against(self, export):
        stored = [(int(row["trial"]), row["choice"], float(row["rt_ms"])) for row in export.trials]
        assert sorted(stored) == sorted(self.acknowledged)
        assert_consistent(export)


def assert_consistent(export):
    rows = Counter(row["participant"] for row in export.trials)
    assert rows == Counter({row["participant"]: int(row["trials_answered"]) for row in export.participants})


def at_once(jobs):
    barrier = Barrier(len(jobs))

    def run(job):
        barrier.wait()
        return job()

    with ThreadPoolExecutor(len(jobs)) as pool:
        return list(pool.map(run, jobs))


def test_sixty_people_who_consent_at_once_on_two_servers_are_balanced(any_lab):
    servers = at_once([lambda: any_lab.serve("--workers", "2")] * 2)
    clients = [any_lab.enter_context(server.client()) for server in servers]
    people = at_once([lambda n=n: Participant(clients[n % 2], f"w{n % 60}") for n in range(66)])
    assert len({person.page for person in people[:60]}) == 60
    assert Counter(any_lab.export().column("condition")) == {
        "no_hint": 20,
        "weak_hint": 20,
        "strong_hint": 20,
    }

    messages = [people[0].message(right) for right in (True, False)]
    url = f"{people[0].page}/answers"
    replies = at_once([lambda n=n: clients[n % 2].post(url, json=messages[n // 10]) for n in range(20)])
    assert Counter(reply.status_code for reply in replies) == {200: 10, 409: 10}
    with Crowd(*servers).answering(8) as crowd:
        crowd.acknowledged.append((1, messages[replies[0].status_code == 409]["choice"], 1500.5))
    crowd.check_against(any_lab.export())


@pytest.mark.parametrize("kills", [4, pytest.param(20, marks=pytest.mark.long)])
def test_kills_lose_no_answer_and_double_none(any_lab, kills):
    server, chance = any_lab.serve("--workers", "2"), random.Random(9)
    with Crowd(server).answering(8) as crowd:
        for _ in range(kills):
            crowd.wait_for_answers()
            time.sleep(chance.uniform(0, 0.05))
            server.kill()
            server.start()
    assert len(crowd.transport.failures) >= kills
    crowd.check_against(any_lab.export())


def test_a_restart_of_postgresql_costs_only_a_wait_even_if_workers_start_meanwhile(lab, postgres):
    with Postgres(postgres.programs) as own:
        lab.database_url = own.new_database()
        server = lab.serve()
        with Crowd(server).answering(8) as crowd, server.client() as client:
            own.crash()
            assert client.get("/health").status_code == 503
            for worker in server.workers():
                os.kill(worker, signal.SIGKILL)
            with server.client() as newcomer:
                assert "Reconnecting" in newcomer.get("/?participant=WORKER12345").text
                assert "cannot reach its data" in newcomer.get("/admin/login").text
            own.start()
        with server.client() as client:
            assert "Log out" in logged_in(lab, client)
        crowd.check_against(lab.export())
        assert "WORKER12345" not in server.log and "Traceback" not in server.log


@pytest.mark.long
def test_an_export_and_a_backup_disturb_nobody_and_are_consistent(any_lab, tmp_path):
    server = any_lab.serve()
    with Crowd(server).answering(50, pause=0.1) as crowd:
        during = any_lab.export()
        any_lab.run("backup", "--out", tmp_path / "backup.db")
    assert crowd.transport.failures == [], server.log
    crowd.check_against(any_lab.export())
    server.kill()
    wait_until(lambda: not is_served(any_lab.folder))
    any_lab.database_url = f"sqlite:///{tmp_path / 'restored.db'}"
    any_lab.run("restore", tmp_path / "backup.db")
    for copy in during, any_lab.export():
        assert copy.trials
        assert_consistent(copy)


def test_slow_and_broken_connections_starve_nobody_and_reach_no_log(lab):
    lab.set(trials=3)
    server = lab.serve()
    with ExitStack() as stack, server.client() as client:
        person = Participant(client, "a1")
        openings = (
            "",
            "GET /?participant=WORKER12345 HT",
            f"POST {person.page}/answers HTTP/1.1\r\nHost: x\r\nContent-Length: 99\r\n\r\n{{",
            "GET /?participant=WORKER12345 nonsense\r\n\r\n",
            f"POST {person.page}/answers HTTP/1.1\r\nHost: x\r\nTransfer-Encoding: chunked\r\n\r\nzz\r\n",
        )
        connections = [
            stack.enter_context(socket.create_connection(("127.0.0.1", server.port))) for _ in range(250)
        ]
        for connection, opening in zip(connections, cycle(openings)):
            connection.sendall(opening.encode())
        assert "Thank you" in person.finish().read()
        assert [connection.recv(12) for connection in connections[3:5]] == [b"HTTP/1.1 400"] * 2
    assert server.log == ""


def test_a_port_in_use_is_explained(lab):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "Try another --port" in lab.run("serve", "--port", taken.getsockname()[1], fails=True).stderr
