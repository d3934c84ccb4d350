import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from stimuli.errors import InputError
from stimuli.support.output import staged_file, staged_folder

WRITER = """
import click, pathlib, signal, sys
from stimuli.support.console import Commands
from stimuli.support.output import staged_folder

class Writer(Commands):
    def get_command(self, ctx, name):
        return write

@click.command()
def write():
    with staged_folder(pathlib.Path("out")) as folder:
        (folder / "private.csv").write_text("private")
        print(flush=True)
        sys.stdin.read()

signal.signal(signal.SIGHUP, signal.SIG_DFL)  # under nohup it would be ignored
Writer("", {})(["write"])
"""


def files(folder):
    return {str(path.relative_to(folder)): path.read_text() for path in folder.rglob("*") if path.is_file()}


@pytest.mark.parametrize("how", [signal.SIGHUP, signal.SIGTERM, signal.SIGKILL])
def test_a_killed_command_leaves_nothing_behind(tmp_path, monkeypatch, how):
    for name in ("out", "temporary"):
        (tmp_path / name).mkdir()
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path / "temporary"))
    environment = os.environ | {"TMPDIR": str(tmp_path / "temporary")}
    pipes = dict.fromkeys(("stdin", "stdout"), subprocess.PIPE)
    with subprocess.Popen([sys.executable, "-c", WRITER], cwd=tmp_path, env=environment, **pipes) as writer:
        writer.stdout.readline()
        with staged_folder(tmp_path / "out"):
            assert "private" in files(tmp_path).values()  # another's work is left alone
        writer.send_signal(how)
        writer.wait()
    assert not list((tmp_path / "out").iterdir())
    if how == signal.SIGKILL:
        with staged_folder(tmp_path / "out"):
            pass
    assert not files(tmp_path)


def test_a_file_that_is_open_in_word_leaves_every_file_as_it_was(tmp_path, monkeypatch):
    for name in ("a.png", "report.docx"):
        (tmp_path / name).write_text("old")
    replace = Path.replace

    def like_windows(source, target):
        if target.name == "report.docx":
            raise PermissionError(13, "Access is denied")
        return replace(source, target)

    monkeypatch.setattr(Path, "replace", like_windows)
    with pytest.raises(InputError, match="close it in Word"), staged_folder(tmp_path) as folder:
        for name in ("a.png", "b.png", "report.docx"):
            (folder / name).write_text("new")
    assert files(tmp_path) == {"a.png": "old", "report.docx": "old"}


def test_only_the_named_file_is_delivered(tmp_path):
    with staged_file(tmp_path / "backup.db") as file:
        file.write_text("whole")
        file.with_name("backup.db-wal").write_text("left over")
    assert files(tmp_path) == {"backup.db": "whole"}
