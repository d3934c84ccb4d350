"""A load generator light enough to share two cores with the server."""

import asyncio
import json
import re
import subprocess
import time
from collections import defaultdict
from contextlib import contextmanager
from pathlib import Path
from statistics import quantiles
from tempfile import TemporaryDirectory

from tests.support.lab import Lab


class Browser:
    """One keep-alive connection. Any status of 400 or more is an error."""

    def __init__(self, port, times=None):
        self.port, self.writer = port, None
        self.times = defaultdict(list) if times is None else times

    async def request(self, label, method, path, body=""):
        kind = "x-www-form-urlencoded" if isinstance(body, str) else "json"
        content = (body if isinstance(body, str) else json.dumps(body)).encode()
        began = time.perf_counter()
        if self.writer is None:
            self.reader, self.writer = await asyncio.open_connection("127.0.0.1", self.port)
        self.writer.write(
            f"{method} {path} HTTP/1.1\r\nHost: 127.0.0.1\r\nUser-Agent: bench\r\n"
            f"Content-Type: application/{kind}\r\nContent-Length: {len(content)}\r\n\r\n".encode()
            + content
        )
        head = (await self.reader.readuntil(b"\r\n\r\n")).decode()
        reply = await self.reader.readexactly(int(re.search(r"Content-Length: (\d+)", head)[1]))
        self.times[label].append(time.perf_counter() - began)
        assert int(head[9:12]) < 400, head
        if "Connection: close" in head:
            self.close()
        return head, reply

    def close(self):
        if self.writer:
            self.writer.close()
        self.writer = None


class OurParticipant(Browser):
    async def arrive(self, name):
        await self.request("page", "GET", f"/?{query(name)}")
        head, _ = await self.request("consent", "POST", f"/consent?{query(name)}", "agree=yes")
        self.page = re.search(r"Location: (\S+)", head)[1]
        await self.request("page", "GET", self.page)
        self.prompt = json.loads((await self.request("page", "POST", f"{self.page}/start", {}))[1])

    async def answer(self, trial):
        message = {"trial": trial, "choice": self.prompt["choices"][0], "rt_ms": 2345.67, "reveal_ms": 987.65}
        self.prompt = json.loads((await self.request("answer", "POST", f"{self.page}/answers", message))[1])[
            "next"
        ]

    async def leave(self):
        await self.request("page", "GET", self.page)
        await self.request("page", "POST", f"{self.page}/strategy", "strategy_text=I+guessed")
        await self.request("page", "GET", self.page)
        await self.request(
            "page", "POST", f"{self.page}/demographics", "age=30&country=US&first_language=English"
        )
        await self.request("page", "GET", self.page)
        self.close()


def query(name):
    """It suits a study with Prolific and one without."""
    return f"participant={name}&PROLIFIC_PID={name}"


def p99_ms(seconds):
    return 1000 * quantiles(seconds, n=100)[-1]


def memory_mb(server):
    """Of the server's whole process group, with shared pages counted once (Linux's PSS)."""
    pids = subprocess.check_output(["pgrep", "-g", str(server.process.pid)], text=True).split()
    total = 0
    for pid in pids:
        try:
            total += int(re.search(r"Pss: +(\d+)", Path(f"/proc/{pid}/smaps_rollup").read_text())[1])
        except (OSError, TypeError):
            continue  # it has just ended
    return total / 1024


@contextmanager
def new_lab(database_url=None):
    with TemporaryDirectory() as scratch, Lab(Path(scratch) / "study", database_url) as lab:
        yield lab
