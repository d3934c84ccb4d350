import os
import shutil
import signal
import socket
import sqlite3
import sys
from contextlib import closing

import pytest

from tests.support.participant import Participant
from tests.support.server import Server

WITHOUT_GUNICORN = "import sys; sys.modules['gunicorn'] = None; from webexp.commands import main; main()"


@pytest.mark.parametrize(
    ("program", "name", "stop"),
    [
        (("-m", "webexp"), "gunicorn", lambda pid: os.kill(pid, signal.SIGTERM)),
        (("-m", "webexp"), "gunicorn", lambda pid: os.killpg(pid, signal.SIGINT)),
        (("-c", WITHOUT_GUNICORN), "waitress", lambda pid: os.kill(pid, signal.SIGTERM)),
    ],
    ids=["terminated", "Ctrl-C", "waitress"],
)
@pytest.mark.long
def test_the_database_file_alone_is_whole_after_a_clean_stop(lab, tmp_path, program, name, stop):
    lab.set(trials=3)
    with (
        Server(lab.folder, program=(sys.executable, *program)) as server,
        server.client() as client,
        # While anything else has the file open, closing a connection does not empty the log.
        closing(sqlite3.connect(lab.folder / "study.db")) as onlooker,
        socket.create_connection(("127.0.0.1", server.port)) as unfinished,
    ):
        onlooker.execute("SELECT * FROM study").fetchall()
        unfinished.sendall(b"POST /consent HTTP/1.1\r\n")
        assert client.get("/health").headers["Server"] == name
        Participant(client, "a1").finish()
        stop(server.process.pid)
        server.process.communicate(timeout=60)
        assert (server.process.returncode, server.log) == (0, "")
        shutil.copy(lab.folder / "study.db", tmp_path / "alone.db")
    with closing(sqlite3.connect(tmp_path / "alone.db")) as copy:
        assert copy.execute("SELECT recruiter_id, earned_cents FROM participants").fetchall() == [("a1", 3)]
