"""`webexp serve`, as a process that a test can kill."""

import os
import re
import signal
import subprocess
import sys
import tempfile
import time

import httpx


def wait_until(has_happened):
    deadline = time.monotonic() + 120
    while not has_happened():
        assert time.monotonic() < deadline
        time.sleep(0.01)


class Server:
    def __init__(self, folder, *options, database_url=None, program=(sys.executable, "-m", "webexp")):
        self.command = [*program, "serve", str(folder), *options]
        self.environment = os.environ | {"DATABASE_URL": database_url or ""}
        self.port = 0
        self.errors = tempfile.TemporaryFile("w+")  # noqa: SIM115

    def __enter__(self):
        return self.start()

    def __exit__(self, *exception):
        self.kill()
        self.errors.close()

    def start(self):
        """A restart keeps the port."""
        self.process = subprocess.Popen(
            [*self.command, "--port", str(self.port)],
            env=self.environment,
            stdout=subprocess.PIPE,
            stderr=self.errors,
            text=True,
            start_new_session=True,
        )
        address = re.search(r"http://[\d.]+:(\d+)", self.process.stdout.readline())
        assert address, self.log
        self.url, self.port = address[0], int(address[1])
        httpx.get(f"{self.url}/health", timeout=60, verify=False, trust_env=False).raise_for_status()
        return self

    def kill(self):
        if self.process.returncode is None:
            os.killpg(self.process.pid, signal.SIGKILL)
            self.process.communicate()

    def workers(self):
        """Their process IDs."""
        return list(map(int, subprocess.check_output(["pgrep", "-P", str(self.process.pid)]).split()))

    def client(self):
        # Plain HTTP: loading certificates would only cost time.
        return httpx.Client(base_url=self.url, timeout=60, verify=False, trust_env=False)

    @property
    def log(self):
        self.errors.seek(0)
        return self.errors.read()
