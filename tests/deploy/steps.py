"""What in_fresh_debian.sh does inside the root. No systemd runs there, so this starts what the units name."""

import os
import re
import sqlite3
import ssl
import subprocess
import sys
import tarfile
import time
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import httpx

PASSWORD = "four words nobody guesses"
BACKUPS = Path("/home/study/backups")
CADDY_ROOT = Path("/root/.local/share/caddy/pki/authorities/local/root.crt")


def start(unit):
    settings = dict(re.findall(r"^(\w+)=(.*)", Path("/etc/systemd/system", unit).read_text(), re.MULTILINE))
    return subprocess.Popen(
        settings["ExecStart"].split(), user=settings["User"], group=settings["User"], cwd="/"
    )


@contextmanager
def site():
    study = start("webexp.service")
    caddy = subprocess.Popen(["caddy", "run", "--config", "/etc/caddy/Caddyfile"], stderr=subprocess.DEVNULL)
    for _ in range(600):
        with suppress(OSError, httpx.HTTPError):
            client = httpx.Client(
                base_url="https://localhost", verify=ssl.create_default_context(cafile=CADDY_ROOT), timeout=60
            )
            client.get("/health").raise_for_status()
            break
        time.sleep(0.2)
    yield client
    for process in (caddy, study):
        process.terminate()
        assert process.wait() == 0


def submit(client, page, **fields):
    token = re.search(r'name="csrf_token"[^>]* value="(.+?)"', client.get(page).text)[1]
    return client.post(page, data={"csrf_token": token, **fields})


def people_in(path):
    with closing(sqlite3.connect(f"file:{path}?immutable=1", uri=True)) as database:
        return [name for (name,) in database.execute("SELECT recruiter_id FROM participants")]


def first_use():
    address = Path("/root/printed").read_text().split()[-1]
    with site() as client:
        assert "closed to new participants" in client.get("/?participant=a1").text
        reply = submit(client, address, password=PASSWORD, again=PASSWORD)
        assert reply.status_code == 303 and "Secure" in reply.headers["Set-Cookie"]
        assert client.get(reply.headers["Location"]).status_code == 200
        assert client.get(address).status_code == 303, "the address works once"
        subprocess.run(["webexp", "open", "/home/study/study"], user="study", group="study", check=True)
        page = client.post("/consent?participant=a1", data={"agree": "yes"}).headers["Location"]
        Path("/root/page").write_text(page)
    assert people_in("/home/study/study/study.db") == ["a1"]
    with Path("/home/study/study/debrief.md").open("a") as debrief:
        debrief.write("Our own last line.")


def after_the_upgrade():
    assert "welcome" not in Path("/root/printed-again").read_text()
    assert len(list(Path("/opt/intent-study-releases").iterdir())) == 1
    assert Path("/home/study/study/debrief.md").read_text().endswith("Our own last line.")
    (backup,) = BACKUPS.glob("*.db")
    assert people_in(backup) == ["a1"]
    with site() as client:
        assert submit(client, "/admin/login", password=PASSWORD).status_code == 303
        assert "How the quiz works" in client.get(Path("/root/page").read_text()).text
        assert client.get("/?participant=a2").status_code == 200, "the study stays open"


def backups_expire():
    for name, days in (("study-old.db", 30.1), ("study-recent.db", 29.9), ("our-own.db", 99)):
        (BACKUPS / name).touch()
        os.utime(BACKUPS / name, (time.time() - days * 86400,) * 2)
    assert start("webexp-backup.service").wait() == 0
    assert sorted(path.name for path in BACKUPS.glob("*[a-z].db")) == ["our-own.db", "study-recent.db"]
    database, folder = max(BACKUPS.glob("study-2*.db")), max(BACKUPS.glob("*.tar.gz"))
    assert people_in(database) == ["a1"] and not (database.stat().st_mode | folder.stat().st_mode) & 0o077
    with tarfile.open(folder) as archive:
        names = set(archive.getnames())
    assert {"study/study.toml", "study/ledger.jsonl"} <= names and "study/study.db" not in names


if __name__ == "__main__":
    globals()[sys.argv[1]]()
