"""Someone who types a page's commands in order, with the files at hand that the manual takes for granted."""

import csv
import re
import shlex
import shutil
from pathlib import Path

from click.testing import CliRunner

import analysis.commands
import webexp.commands
from tests.analysis.mturk.test_mturk import ROW
from tests.stimuli.made_up_norms import random_associates, write_usf
from tests.support.lab import CONTACT, Lab
from tests.support.participant import Participant
from tests.support.server import Server

PROGRAMS = {"webexp": webexp.commands.main, "analysis": analysis.commands.main}
IDS = [f"{number:024x}" for number in range(0xA0, 0xA3)]


class Reader:
    def __init__(self, rehearsal, stack):
        self.rehearsal, self.stack = rehearsal, stack
        self.makers = {
            "study": self._study,
            "data": self._data,
            "usf": _norms,
            "Batch_results.csv": _batch,
            "prolific_export.csv": _submissions,
        }

    def types(self, line):
        line, _, target = line.partition(" > ")
        program, *words = shlex.split(line, comments=True)
        for previous, word in zip([None, *words], words, strict=False):
            if previous not in ("init", "--out"):
                self.provide(word.split("/")[0])
        words = [IDS[0] if word == "ID" else self._last_code() if word == "CODE" else word for word in words]
        if words[0] == "init" and not {"--from", "--researcher"} & set(words):
            words += CONTACT  # which it would ask for at a terminal
        if words[0] == "serve":
            with Server(*words[1:]) as server, server.client() as client:
                assert client.get("/admin", follow_redirects=True).is_success
            return
        result = CliRunner().invoke(
            PROGRAMS[program], words, env={"DATABASE_URL": None}, catch_exceptions=False
        )
        assert result.exit_code == 0, f"{line}\n{result.output}"
        if target:
            Path(target.split()[0]).write_text(result.stdout, "utf-8")

    def runs(self, python):
        for name in re.findall('"(.+?)"', python):
            self.provide(name.split("/")[0])
        exec(re.sub("^%.*", "", python, flags=re.MULTILINE), {})

    def provide(self, name):
        if name in self.makers and not Path(name).exists():
            self.makers[name](Path(name))

    def _study(self, path):
        lab = self.stack.enter_context(Lab(path.absolute()))
        lab.set(trials=8, recruiter="prolific", completion_code="C0DE")
        client = lab.client()
        for name in IDS:
            Participant(client, name, "PROLIFIC_PID").finish()
        lab.run("exclude", IDS[1], "--reason", "a slip")

    def _data(self, path):
        shutil.copytree(self.rehearsal, path)

    def _last_code(self):
        history = CliRunner().invoke(PROGRAMS["webexp"], ["history", "study"], env={"DATABASE_URL": None})
        return re.search(r"\b[0-9a-f]{6,16}\b(?=.*a slip)", history.stdout)[0]


def _norms(path):
    path.mkdir()
    pairs = [(cue, *pair) for cue, words in random_associates(1, 1500).items() for pair in words.items()]
    write_usf(path / "Cue_Target_Pairs.A-Z", pairs)


def _batch(path):
    with path.open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows([ROW, *((ROW | {"WorkerId": f"A1MADEUP{n}X"}).values() for n in range(3))])


def _submissions(path):
    rows = "".join(f"s{name},{name},AWAITING REVIEW,C0DE\n" for name in IDS)
    path.write_text(f"Submission id,Participant id,Status,Completion code\n{rows}", "utf-8")
