"""The servers that we compare with, on loopback."""

import os
import shutil
import signal
import socket
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.benchmarks.load import Browser
from tests.support.postgres import free_port

PSITURK = Path(sys.prefix) / "psiturk"


class BaselineParticipant(Browser):
    async def arrive(self, name):
        self.name = name

    async def answer(self, trial):
        await self.request(
            "answer", "POST", f"/{self.name}", {"trial": trial, "choice": "word", "rt_ms": 2345.67}
        )


class PsiturkParticipant(Browser):
    """psiturk.js saves by sending everything that it has recorded so far."""

    async def arrive(self, name):
        await self.request("page", "GET", f"/exp?hitId=h&assignmentId={name}&workerId={name}&mode=debug")
        self.uid, self.rows = f"{name}:{name}", []

    async def answer(self, trial):
        row = {"cue": "word", "choice": "word", "rt_ms": 2345.67}
        self.rows.append(
            {"uniqueid": self.uid, "current_trial": trial, "dateTime": 1_800_000_000_000, "trialdata": row}
        )
        await self.request("answer", "PUT", f"/sync/{self.uid}", {"currenttrial": trial, "data": self.rows})


@contextmanager
def baseline():
    port = free_port()
    options = ["--bind", f"127.0.0.1:{port}", "--pythonpath", Path(__file__).parent, "--no-control-socket"]
    options += ["--worker-class", "gevent", "--keep-alive", "30"]  # as ours
    with (
        TemporaryDirectory() as folder,
        _running([sys.executable, "-m", "gunicorn", *options, "baseline:app"], folder, port),
    ):
        yield port


@contextmanager
def psiturk():
    """Its example experiment with default settings. The dashboard, which calls outside, is off."""
    if not (PSITURK / "bin" / "psiturk").exists():
        subprocess.run([sys.executable, "-m", "venv", PSITURK], check=True)
        subprocess.run(
            [PSITURK / "bin" / "pip", "install", "-q", "psiturk==3.3.1", "cryptography<39"], check=True
        )
    port, python = free_port(), PSITURK / "bin" / "python"
    with TemporaryDirectory() as folder:
        shutil.copytree(next(PSITURK.glob("lib/*/site-packages/psiturk/example")), folder, dirs_exist_ok=True)
        Path(folder, "config.txt").write_text(f"[Server Parameters]\nhost = 127.0.0.1\nport = {port}\n")
        # Once beforehand, or its workers race to create the tables.
        subprocess.run(
            [python, "-c", "import psiturk.experiment"], cwd=folder, check=True, capture_output=True
        )
        with _running([python, "-m", "psiturk.experiment_server"], folder, port):
            yield port


@contextmanager
def _running(command, folder, port):
    environment = {name: value for name, value in os.environ.items() if name not in ("DATABASE_URL", "PORT")}
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(command, cwd=folder, env=environment, start_new_session=True, **quiet) as process:
        try:
            for _ in range(300):
                with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
                    break
                time.sleep(0.1)
            yield
        finally:
            os.killpg(process.pid, signal.SIGKILL)
