"""A study folder, with the things that an experimenter does to it."""

import csv
import json
import re
import tempfile
from contextlib import ExitStack
from pathlib import Path
from textwrap import dedent
from threading import Thread

import httpx
from click.testing import CliRunner
from werkzeug.serving import make_server

from tests.support.server import Server
from webexp.app import create_app
from webexp.commands import main
from webexp.decisions import batches
from webexp.storage import opening
from webexp.storage.location import locate
from webexp.study.folder import load_study

CONTACT = (
    "--researcher",
    "The study team",
    "--email",
    "lab@example.org",
    "--institution",
    "Example University",
)
TABLE_FILES = (
    "SELECT current_setting('data_directory') || '/' || pg_relation_filepath(oid) FROM pg_class "
    "WHERE relnamespace = 'public'::regnamespace OR relname = 'pg_statistic'"
)


def read_csv(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


class Export:
    def __init__(self, folder):
        self.folder = folder
        self.participants = read_csv(folder / "participants.csv")
        self.trials = read_csv(folder / "trials.csv")
        self.study = json.loads((folder / "study.json").read_bytes())
        self.text = "".join(path.read_text("utf-8") for path in folder.iterdir())

    def column(self, name):
        return sorted(person[name] for person in self.participants)


class Lab(ExitStack):
    def __init__(self, folder, database_url=None):
        super().__init__()
        self.folder, self.database_url = folder, database_url
        self.password = re.search(r"Admin password: (\S+)", self.run("init", *CONTACT).stdout)[1]

    def run(self, command, *arguments, fails=False):
        words = [command, *map(str, (self.folder, *arguments))]
        result = CliRunner().invoke(main, words, env=self._environment, catch_exceptions=False)
        assert bool(result.exit_code) == fails, result.output
        return result

    def edit(self, old, new, file="study.toml"):
        text = (self.folder / file).read_text("utf-8")
        assert old in text
        (self.folder / file).write_text(text.replace(old, new, 1), "utf-8")

    def set(self, **settings):
        text = (self.folder / "study.toml").read_text("utf-8")
        for name, value in settings.items():
            self.edit(
                re.search(rf"^(# )?{name} = .*", text, re.MULTILINE)[0], f"{name} = {json.dumps(value)}"
            )

    def add(self, toml):
        """Appends tables to the settings. Blocks replace the quiz's number of trials."""
        text = (self.folder / "study.toml").read_text("utf-8")
        if "[[blocks]]" in toml:
            text = re.sub(r"^trials = .*\n", "", text, count=1, flags=re.MULTILINE)
        (self.folder / "study.toml").write_text(f"{text}\n{dedent(toml)}\n", "utf-8")

    def design(self, toml):
        """Puts these blocks and conditions in place of ours, and texts that claim nothing."""
        self.keep_only(None)
        for name in ("consent", "instructions", "debrief"):
            (self.folder / f"{name}.md").write_text(f"The {name}.", "utf-8")
        self.add(toml)

    def keep_only(self, condition):
        text = (self.folder / "study.toml").read_text("utf-8")
        for table in re.findall(r"^\[\[conditions\]\]\n.*?\n\n", text, re.MULTILINE | re.DOTALL):
            if f'"{condition}"' not in table:
                self.edit(table, "")

    def database(self):
        with CliRunner().isolation(env=self._environment):
            return self.enter_context(locate(self.folder))

    def app(self):
        """The application in this process, started as `serve` starts it."""
        study = load_study(self.folder)
        with opening.open_database(self.folder, self.database()) as database:
            database.write(opening.publish, study)
            opening.remember(self.folder, database)
        return create_app(self.folder, database)

    def client(self):
        transport = httpx.WSGITransport(self.app())
        return self.enter_context(httpx.Client(transport=transport, base_url="http://study.test"))

    def serve(self, *options):
        return self.enter_context(Server(self.folder, *options, database_url=self.database_url))

    def serve_in_thread(self):
        """Returns its address. For tests of pages, since `serve` takes seconds to start."""
        server = make_server("127.0.0.1", 0, self.app(), threaded=True)
        Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        self.callback(server.shutdown)
        return f"http://127.0.0.1:{server.port}"

    def export(self, *options):
        out = Path(tempfile.mkdtemp(dir=self.folder.parent))
        self.run("export", "--out", out, *options)
        return Export(out)

    def bonuses(self):
        """What a new list would hold. It opens no batch."""
        with opening.open_database(self.folder, self.database()) as database:
            lines = database.read(batches.debts).listable
        return {line.recruiter_id: f"{line.cents / 100:.2f}" for line in lines}

    def mark_paid(self, content, fails=False):
        path = self.folder.parent / "paid.txt"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return self.run("bonuses", "--mark-paid", path, fails=fails)

    def undo(self, done, fails=False):
        """Follows the advice in a command's output."""
        return self.run("undo", re.search(r"webexp undo \S+ (\w+)", done.output)[1], fails=fails)

    def stored_bytes(self):
        """All that lies in the study's folder and, on PostgreSQL, in its tables' files."""
        files = [path for path in self.folder.rglob("*") if path.is_file()]
        if self.database_url and self.database_url.startswith("postgres"):
            with self.database() as database, database.transaction() as connection:
                connection.exec_driver_sql("CHECKPOINT")
                files += map(Path, connection.exec_driver_sql(TABLE_FILES).scalars())
        return b"".join(path.read_bytes() for path in files)

    def lose_database(self, with_ledger=False):
        """Leaves an empty one in its place."""
        self.close()
        if with_ledger:
            (self.folder / "ledger.jsonl").unlink()
        for path in self.folder.glob("study.db*"):
            path.unlink()
        if self.database_url:
            with self.database() as database, database.transaction() as connection:
                connection.exec_driver_sql("DROP SCHEMA public CASCADE; CREATE SCHEMA public")

    def log_in(self, client):
        """Returns a function that posts an admin form."""

        def post(path, page="/admin", **fields):
            token = re.search(r'name="csrf_token" value="(.+?)"', client.get(page).text)[1]
            return client.post(path, data={"csrf_token": token, **fields})

        assert post("/admin/login", "/admin/login", password=self.password).status_code == 303
        return post

    @property
    def _environment(self):
        return {"DATABASE_URL": self.database_url}
