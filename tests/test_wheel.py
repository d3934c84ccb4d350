"""The product as users install it: outside the checkout."""

import json
import os
import subprocess
import sys
import sysconfig
from pathlib import Path

from tests.support.lab import CONTACT, read_csv
from tests.support.participant import Participant
from tests.support.server import Server

ROOT = Path(__file__).parents[1]


def test_every_step_works_from_the_wheel(tmp_path):
    def run(*command, cwd=tmp_path):
        return subprocess.check_output(command, cwd=cwd, env=os.environ | {"DATABASE_URL": ""}, text=True)

    run(sys.executable, "-m", "hatchling", "build", "--target", "wheel", "--directory", tmp_path, cwd=ROOT)
    run(sys.executable, "-m", "venv", "--without-pip", "venv")
    python, webexp, analysis = (tmp_path / "venv" / "bin" / name for name in ("python", "webexp", "analysis"))
    run(sys.executable, "-m", "pip", "--python", python, "install", "--no-deps", *tmp_path.glob("*.whl"))
    # Lends it our libraries. The editable install does not come along, since its own .pth file is not read.
    (packages,) = tmp_path.glob("venv/lib/*/site-packages")
    (packages / "libraries.pth").write_text(sysconfig.get_path("purelib"))
    assert run(python, "-c", "import webexp; print(webexp.__file__)").startswith(str(packages))

    run(webexp, "init", "study", *CONTACT)
    with Server(tmp_path / "study", program=[webexp]) as server, server.client() as client:
        assert "50 of 50" in Participant(client, "a1").finish().read()
        assert client.get("/static/quiz.js").is_success
        run(webexp, "export", "study", "--out", "real")
    assert len(read_csv(tmp_path / "real" / "trials.csv")) == 50

    run(webexp, "rehearse", "study", "--participants", "18", "--out", "data")
    run(analysis, "report", "data", "--out", "report")
    results = json.loads((tmp_path / "report" / "results.json").read_text())
    analysed = sum(not row["exclusion"] for row in read_csv(tmp_path / "data" / "participants.csv"))
    assert results["tests"]["regret_by_condition"]["df"] == [2, analysed - 3]
    assert "simulated" in (tmp_path / "report" / "report.html").read_text("utf-8").lower()
    assert "rdt" in run(analysis, "bandit", "greedy-casino", "--agent", "rdt", "--runs", "2", "--json")
