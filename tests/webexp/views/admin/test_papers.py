"""The jobs that end in a document give it, under the name that the page offers."""

import io
import zipfile
from contextlib import chdir
from importlib import import_module

import pytest
from click.testing import CliRunner
from docx import Document
from openpyxl import load_workbook

from tests.support.dashboard import logged_in
from tests.support.participant import Participant
from tests.support.questions import SEEN, ask
from webexp.jobs import runner


def run_here(job, _environment, arguments):
    """The job's own command line, with few simulated people, and without the seconds that a start takes."""
    with chdir(job.place / runner.WORK):
        if arguments[0] == "-m":
            return zipfile.main(arguments[2:]) or ""
        words = [word for word in arguments[2:] if word != "--to-target"]
        words += ["--participants", "12"] * (arguments[2] == "rehearse")
        result = CliRunner().invoke(import_module(arguments[1].split()[1]).main, words)
    if result.exit_code:
        raise runner.InputError(f"{result.output} {result.exception!r}")
    return result.output


@pytest.mark.parametrize("run", [run_here, pytest.param(runner._run, marks=pytest.mark.long)])
def test_the_pack_the_preregistration_the_sheet_and_the_archive(lab, monkeypatch, run):
    monkeypatch.setattr(runner, "_run", run)
    lab.set(trials=4)
    client = lab.client()
    for number in range(6):
        Participant(client, f"worker{number}").answer(number % 4).answer_all(right=False).finish(
            f"My way {number}"
        )
    lab.run("close")
    page = logged_in(lab, client, "/admin/data")

    def made(button, file, **upload):
        done = page.press(button, **upload).when_done()
        assert "could not be made" not in done
        return io.BytesIO(done.download(file))

    assert b"I agree to take part" in made("Make: Ethics pack", "ethics.html").read()
    document = Document(made("Make: Preregistration", "stage1.docx"))
    assert any(
        "hint lowers regret" in cell.text
        for table in document.tables
        for row in table.rows
        for cell in row.cells
    )
    sheet = made("Make the coding sheet", "codes.xlsx")
    assert any("My way 5" in row for table in load_workbook(sheet) for row in table.values)
    archive = zipfile.ZipFile(
        made("Make the public archive", "archive.zip", files={"codes": ("mine.xlsx", sheet.getvalue())})
    )
    assert "archive/rerun.R" in archive.namelist()
    assert archive.read("archive/data/trials.csv").count(b"\n") == 1 + 6 * 4
    assert not any(
        b"worker5" in (content := archive.read(name)) or b"My way" in content for name in archive.namelist()
    )


def test_late_privacy_withdraws_the_files_and_an_archive_can_be_vouched_for(lab, monkeypatch):
    monkeypatch.setattr(runner, "_run", run_here)
    lab.set(trials=2)
    ask(lab, SEEN | {"when": "before"})
    client = lab.client()
    for number in range(7):
        person = Participant(client, f"worker{number}")
        person.submit("questions", seen="no" if number else "yes")
        person.finish()
    page = logged_in(lab, client, "/admin/data").press("Export: Public data").when_done()
    ask(lab, SEEN | {"when": "before", "private": True})
    (lab.folder / "plan.toml").write_text('[exclude]\nanswers = { seen = "yes" }\n')
    lab.run("close")
    assert "no longer here" in page.follow("public-data.zip")
    refused = page.open("/admin/data").press("Make the public archive").when_done()
    assert "Nothing was written" in refused
    done = refused.press("Make the public archive", only_copy="y").when_done()
    assert done.download("archive.zip") and "do not also share a public export" in done
