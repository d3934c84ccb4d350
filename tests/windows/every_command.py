"""A whole study through the installed programs. On Windows: `python -m tests.windows.every_command`."""

import csv
import io
import json
import re
import shutil
import sqlite3
import subprocess
import sys
import sysconfig
import tempfile
import zipfile
from contextlib import chdir, closing, contextmanager
from pathlib import Path

import click
import httpx

import analysis.commands
import webexp.commands
from tests.stimuli.made_up_norms import write_usf
from tests.support.dashboard import visit
from tests.support.participant import Participant

# A space and letters that the default encoding lacks, as in many a user's name.
STUDY = "moje badanie ęł"
IDS = [f"{number:024x}" for number in range(0xA1, 0xA7)]
# Wine has no console to send a Ctrl-C through, so the server raises that signal in itself when told to.
STOPPABLE = """
import os, signal, threading, time
from webexp.commands import main

def watch():
    while not os.path.exists("stop"):
        time.sleep(0.2)
    signal.raise_signal(signal.SIGINT)

threading.Thread(target=watch, daemon=True).start()
main()
"""
used = set()


def run(line, *more):
    name, command, *words = (STUDY if word == "DIR" else word for word in line.split())
    print(name, command, flush=True)
    used.add((name, command))
    program = shutil.which(name, path=sysconfig.get_path("scripts"))
    done = subprocess.run([program, command, *words, *more], capture_output=True, input=b"")
    assert done.returncode == 0 and b"Traceback" not in done.stderr, (done.stdout + done.stderr).decode(
        "latin-1"
    )
    return done.stdout.decode("utf-8")


def edit(file, old, new):
    path = Path(STUDY, file)
    path.write_text(path.read_text("utf-8").replace(old, new, 1), "utf-8")


def rows(path):
    return list(csv.DictReader(io.StringIO(Path(path).read_text("utf-8-sig"))))


@contextmanager
def served():
    command = [sys.executable, "-P", "-c", STOPPABLE, "serve", STUDY, "--port", "0"]
    used.add(("webexp", "serve"))
    print("webexp serve", flush=True)
    with subprocess.Popen(command, stdout=subprocess.PIPE) as server:
        try:
            address = re.search(r"http://[\d.:]+", server.stdout.readline().decode())[0]
            with httpx.Client(base_url=address, timeout=120, trust_env=False) as client:
                assert client.get("/health").headers["Server"] == "waitress"
                yield client
                Path("stop").touch()
                assert server.wait(60) == 0
        finally:
            server.kill()


def prepare():
    contact = "--researcher Ręka --email lab@example.org --institution University"
    printed = run(f"webexp init DIR {contact} --recruiter prolific --completion-code C0DE")
    assert f'webexp check "{STUDY}"' in printed
    edit("study.toml", "trials = 50", "trials = 10")
    assert "The study is ready" in run("webexp check DIR")
    run("webexp ethics DIR --out pack.html")
    assert "Ręka" in Path("pack.html").read_text("utf-8")
    run("webexp rehearse DIR --participants 30 --seed 7 --out rehearsal")
    assert len(rows("rehearsal/participants.csv")) == 30
    run("webexp init second --from DIR")
    run("webexp phrases second --language de")
    write_usf(Path("norms"), [("cat", "dog", ".340"), ("cat", "fur", ".040")])
    run("webexp stimuli build norms --count 1 --out list.csv")
    run("webexp stimuli check list.csv norms")
    return re.search(r"password: (\S+)", run("webexp password DIR"))[1]


def collect(password):
    with served() as client:
        assert "javascript" in client.get("/static/quiz.js").headers["Content-Type"]
        for name in IDS:
            Participant(client, name, "PROLIFIC_PID").finish("Wybrałam przeciwne słowo")
        use_the_dashboard(client, password)
        run("webexp close DIR")
        assert client.get(f"/?PROLIFIC_PID={'b' * 24}").status_code == 403
        run("webexp open DIR")
        run(f"webexp erase DIR {IDS[0]} --yes")
        run("webexp backup DIR --out monday.db")
    shutil.copy(Path(STUDY, "study.db"), "alone.db")
    with closing(sqlite3.connect("alone.db")) as copy:
        assert copy.execute("SELECT count(*) FROM trials").fetchone() == (50,)


def use_the_dashboard(client, password):
    print("the dashboard", flush=True)
    page = visit(client).press("Log in", password=password)
    for address in (
        "",
        "/setup",
        "/setup/settings",
        "/setup/words",
        "/setup/plan",
        "/people",
        "/review",
        "/pay",
    ):
        assert page.open(f"/admin{address}").status == 200, address
    page.open("/admin/setup/texts/debrief").press("Save and preview", text="Dziękujemy, {{ researcher }}")
    assert "Published." in page.open("/admin/setup/publish").press("Publish")
    assert Path(STUDY, "debrief.md").read_text("utf-8").startswith("Dziękujemy")
    for button, file in (("Export: Data, as CSV files", "data.zip"), ("Make the coding sheet", "codes.xlsx")):
        done = page.open("/admin/data").press(button).when_done()
        assert zipfile.is_zipfile(io.BytesIO(done.download(file))), done


def pay_and_export():
    run("webexp restore DIR monday.db")
    run(f"webexp mark-preview DIR {IDS[1]} --yes")
    run(f"webexp exclude DIR {IDS[2]} --reason inattentive --yes")
    code = re.search(r"^(\w+)  \d{4}-.*inattentive", run("webexp history DIR"), re.MULTILINE)[1]
    run(f"webexp undo DIR {code} --yes")
    run(f"webexp correct DIR {IDS[3]} --amount 0.05 --reason outage --yes")
    lines = [
        "Submission id,Participant id,Status,Completion code",
        *(f"s{one},{one},APPROVED,C0DE" for one in IDS[2:]),
    ]
    Path("prolific.csv").write_text("\n".join(lines))
    run("webexp reconcile DIR prolific.csv")
    bonuses = run("webexp bonuses DIR")
    assert f"{IDS[3]},0.15" in bonuses.splitlines()
    Path("batch.txt").write_text(bonuses, "utf-16", newline="")  # as PowerShell's > saves it
    run("webexp bonuses DIR --mark-paid batch.txt")
    assert run("webexp bonuses DIR") == ""
    run("webexp export DIR --out data")
    run("webexp export DIR --out data")
    assert "Wybrałam przeciwne słowo" in {row["strategy_text"] for row in rows("data/participants.csv")}
    run("webexp export DIR --out public --public")
    run("webexp remove-ids DIR --yes")


def analyse():
    run("analysis code rehearsal --out codes.xlsx")
    run("analysis report rehearsal --codes codes.xlsx --out report")
    assert json.loads(Path("report/results.json").read_bytes())["tests"]
    assert zipfile.is_zipfile("report/report.docx")
    run("analysis preregister rehearsal/plan.toml --study rehearsal --out stage-1")
    run("analysis deposit rehearsal --out archive")
    run("analysis power")
    batch = {
        "WorkerId": "A1MADEUP00001X",
        "Answer.condition": "2",
        "Answer.age": "30",
        "Answer.country": "United States",
        "Answer.language1": "English",
        "Answer.question-order": "dart_board_throw,cow_milk_pasture,",
        "Answer.question-resTimes": ";1.10;2.30",
        "Answer.question-results": "01",
    }
    with Path("batch.csv").open("w", newline="") as file:
        csv.writer(file).writerows([batch, batch.values()])
    run("analysis import-mturk batch.csv --out mturk")
    run("analysis counterfactuals greedy-casino")
    run("analysis incentives quiz")
    run("analysis bandit greedy-casino --trials 20 --runs 5 --out bandit")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        collect(prepare())
        pay_and_export()
        analyse()
    for name, group in (("webexp", webexp.commands.main), ("analysis", analysis.commands.main)):
        untried = {(name, command) for command in group.list_commands(click.Context(group))} - used
        assert not untried, untried
    print("Every command passed.")
