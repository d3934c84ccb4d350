import os
import signal
import sqlite3
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from urllib.parse import urlencode

import pytest

from tests.support.dashboard import logged_in, visit
from tests.support.lab import Lab
from tests.support.participant import Participant


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    with Lab(tmp_path_factory.mktemp("served") / "study") as lab:
        yield lab, lab.serve()


def test_answers_go_on_while_the_dashboard_is_stuck_and_a_dead_one_is_replaced(served):
    _, server = served
    with server.client() as client:
        assert "Log in" in visit(client)
        dashboard = int(subprocess.check_output(["pgrep", "-o", "-P", str(server.process.pid)]))
        os.kill(dashboard, signal.SIGSTOP)
        with ThreadPoolExecutor(1) as pool:
            waiting = pool.submit(client.get, "/admin/login")
            Participant(client, "a1").answer(3)
            assert not waiting.done()
            os.kill(dashboard, signal.SIGKILL)
            assert waiting.result().status_code == 200


def test_the_dashboard_hears_whether_https_was_used(served):
    for scheme in ("http", "https"):
        with served[1].client() as client:
            cookie = client.get("/admin/login", headers={"X-Forwarded-Proto": scheme}).headers["Set-Cookie"]
        assert ("Secure" in cookie) == (scheme == "https")


def test_a_form_may_come_in_chunks_and_one_too_large_is_explained(served):
    lab, server = served
    with server.client() as client:
        token = visit(client).tree.xpath("//input[@name='csrf_token']/@value")[0]
        form = urlencode({"csrf_token": token, "password": lab.password}).encode()
        kind = {"Content-Type": "application/x-www-form-urlencoded"}
        assert (
            client.post("/admin/login", content=iter([form[:9], form[9:]]), headers=kind).status_code == 303
        )
    with server.client() as client:
        logged_in(lab, client)
        assert "larger than the limit" in client.post("/admin/logout", data={"a": "a" * 10**7}).text


def test_reads_go_on_while_a_database_viewer_holds_the_lock(served):
    lab, server = served
    with server.client() as client, closing(sqlite3.connect(lab.folder / "study.db")) as viewer:
        viewer.execute("BEGIN IMMEDIATE")
        with ThreadPoolExecutor(1) as pool:
            writing = pool.submit(client.get, "/health")
            for _ in range(20):
                assert client.get("/?participant=b2").status_code == 200
            viewer.rollback()
            assert writing.result().status_code == 200
