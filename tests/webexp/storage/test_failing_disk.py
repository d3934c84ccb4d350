import json
import subprocess
from contextlib import suppress

import pytest

from tests.support.lab import Export, Lab
from tests.support.participant import Participant


@pytest.fixture
def disk(tmp_path):
    """A small file system of its own."""
    (place := tmp_path / "disk").mkdir()
    with suppress(OSError):
        if not subprocess.run(
            ["mount", "-t", "tmpfs", "-o", "size=6m", "tmpfs", place], check=False
        ).returncode:
            yield place
            subprocess.run(["umount", "--lazy", place], check=True)
            return
    pytest.skip("mounting a file system needs root on Linux")


def fill(disk):
    with suppress(OSError), (disk / "filler").open("wb", buffering=0) as file:
        while True:
            file.write(bytes(4096))


@pytest.mark.parametrize("cause", ["disk is full", "read-only"])
def test_the_cause_is_named_and_the_data_can_still_be_taken_out(disk, tmp_path, cause):
    with Lab(disk / "study") as lab:
        Participant(lab.client(), "a1").answer(3)
        lab.close()
        if cause == "read-only":
            subprocess.run(["mount", "-o", "remount,ro", disk], check=True)
        else:
            fill(disk)
        for command in (["bonuses"], ["erase", "a1"]):
            message = lab.run(*command, fails=True).stderr
            assert cause in message and "restore" not in message
        lab.run("export", "--out", tmp_path / "data")
        lab.run("backup", "--out", tmp_path / "backup.db")
        assert len(Export(tmp_path / "data").trials) == 3
        subprocess.run(["mount", "-o", "remount,rw,size=12m", disk], check=True)
        lab.lose_database()
        lab.run("restore", tmp_path / "backup.db")
        assert lab.bonuses() == {"a1": "0.03"}


def test_health_follows_the_disk(disk):
    with Lab(disk / "study") as lab:
        client = lab.client()
        Participant(client, "a1").answer(3)
        fill(disk)
        assert client.get("/health").status_code == 503
        assert "disk is full" in lab.run("erase", "a1", fails=True).stderr
        (disk / "filler").unlink()
        assert client.get("/health").status_code == 200


def test_half_a_line_in_the_ledgers_copy_mends_itself(lab, tmp_path):
    client = lab.client()
    person = Participant(client, "a1").answer(3)
    lab.mark_paid(lab.run("bonuses").stdout)
    copy = lab.folder / "ledger.jsonl"
    copy.write_bytes(copy.read_bytes()[:-40])
    person.submit("stop", answers="keep")
    lab.run("backup", "--out", tmp_path / "backup.db")
    kinds = [json.loads(line)["kind"] for line in copy.read_text().splitlines()[1:]]
    assert kinds[-3:] == ["listing", "payment", "withdrawal"] and not lab.bonuses()
