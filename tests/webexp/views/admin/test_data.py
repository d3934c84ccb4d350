import io
import os
import sqlite3
import time
import zipfile

import pytest
from openpyxl import load_workbook

from tests.support.dashboard import logged_in
from tests.support.participant import Participant
from tests.support.questions import CHECK, ask
from webexp.jobs import runner

SECRET = "my grandmother taught me"


@pytest.fixture
def page(lab):
    lab.set(trials=2)
    client = lab.client()
    Participant(client, "a1").finish(SECRET)
    Participant(client, "b2").finish()
    return logged_in(lab, client, "/admin/data")


@pytest.fixture
def command(monkeypatch):
    """Makes a line of Python stand in for every command."""
    return lambda code: monkeypatch.setattr(runner, "_arguments", lambda *_: ["-c", code])


def left(lab):
    return [path.name for path in (lab.folder / ".downloads").glob("[!.]*/*")]


def test_an_export_is_the_commands_and_is_private(lab, page):
    done = page.press("Export: Public data").when_done()
    archive = zipfile.ZipFile(io.BytesIO(done.download("public-data.zip")))
    assert (
        archive.read("participants.csv") == (lab.export("--public").folder / "participants.csv").read_bytes()
    )
    assert sorted(left(lab)) == ["job.json", "public-data.zip"]
    assert lab.run("history").stdout.count("export") == 2
    assert (lab.folder / ".downloads").stat().st_mode & 0o077 == 0
    for name in ("public/job.json", "public/..", "../study.toml"):
        assert "text/html" in page.open(f"/admin/data/files/{name}").response.headers["Content-Type"]


def test_no_file_outlives_an_erasure(lab, page):
    done = page.press("Export: Data, as an Excel workbook").when_done()
    sheets = load_workbook(io.BytesIO(done.download("data.xlsx")))
    assert any(SECRET in row for sheet in sheets for row in sheet.values)
    lab.run("erase", "a1")
    assert left(lab) == [] and "no longer here" in done.follow("data.xlsx")


def test_no_file_outlives_a_refusal_or_a_new_rule_on_a_question(lab, page):
    done = page.press("Export: Public data").when_done()
    lab.run("exclude", "a1", "--reason", "bot")
    assert zipfile.is_zipfile(io.BytesIO(done.download("public-data.zip")))
    lab.run("exclude", "a1", "--reason", "withdrew")
    assert "no longer here" in done.follow("public-data.zip")
    # The job that first meets a new plan must not throw itself away.
    (lab.folder / "plan.toml").write_text('exclude.answers.consent = "no"')
    done = page.press("Export: Public data").when_done()
    assert zipfile.is_zipfile(io.BytesIO(done.download("public-data.zip")))
    (lab.folder / "plan.toml").write_text('exclude.answers.consent = ["no", "never"]')
    lab.run("close")
    assert "no longer here" in done.follow("public-data.zip")


def test_a_backup_asks_for_the_password_and_so_does_its_download(lab, page, tmp_path):
    assert page.press("Make a backup", password="wrong").error_at("password") and left(lab) == []
    done = page.press("Make a backup", password=lab.password).when_done()
    (tmp_path / "backup.db").write_bytes(done.download("backup.db"))
    people = sqlite3.connect(tmp_path / "backup.db").execute("SELECT recruiter_id FROM participants")
    assert sorted(people) == [("a1",), ("b2",)]
    assert "needs the password again" in logged_in(lab, address="/admin/data").follow("backup.db")


def test_a_report_waits_until_the_study_is_closed_and_is_recorded(lab, page, command):
    command("")
    assert "Close the study first" in page.press("Make the report")
    lab.run("close")
    page.press("Make the report").when_done()
    assert [entry["kind"] for entry in lab.export().study["history"]][-3:] == ["close", "export", "report"]


@pytest.mark.long
def test_the_report_can_cover_an_earlier_design(lab, page):
    assert "Whom the report covers" not in page
    lab.set(trials=3)
    Participant(lab.client(), "c3").finish()
    lab.run("close")
    page, first = page.open("/admin/data"), lab.export().study["designs"][0]["id"]
    assert f"Design {first}: 2 participants" in page
    report = page.press("Make the report", design=first).when_done().download("report.html")
    assert f"Only those who took design {first} are reported" in report.decode()
    assert "Nobody took that design" in page.press("Make the report", design="--plan=/x")


def test_one_job_runs_at_a_time_at_low_priority_and_an_erasure_ends_it(lab, page, command):
    command(
        "import os, time; time.sleep(0.3); "
        "print(f'{os.getpid()} at {os.nice(0)}...', flush=True); time.sleep(60)"
    )
    running = page.press("Export: Public data")
    while " at 19…" not in running:
        assert " s so far" in running
        running = running.open("/admin/data")
    pid = int(running.text.partition(" at 19…")[0].split()[-1])
    assert "Another job is running" in logged_in(lab, address="/admin/data").press(
        "Export: Data, as CSV files"
    )
    Participant(page.client, "c3").answer()
    lab.run("erase", "a1")
    with pytest.raises(ProcessLookupError):
        for _ in range(300):
            os.kill(pid, 0)
            time.sleep(0.1)
    assert left(lab) == []


def test_a_failed_job_says_why_and_leaves_nothing(lab, page, command):
    command("open('data.zip', 'w'); raise SystemExit('Error: <b> is full.')")
    assert "could not be made. <b> is full." in page.press("Export: Data, as CSV files").when_done()
    assert left(lab) == ["job.json"]


@pytest.mark.long
def test_a_plan_is_published_only_once_analysis_accepts_it(lab, page):
    plan = page.open("/admin/setup/plan")
    text = plan.value("text").replace("per_group = 55", "per_group = 150")
    wrong = plan.press("Save and check", text=text.replace('= "positive"', '= "upward"')).when_done()
    assert "direction" in wrong.tree.get_element_by_id("check").text_content()
    assert "not passed its check" in page.open("/admin/setup/publish")
    assert "passes its check" in wrong.press("Save and check", text=text).when_done()
    page.open("/admin/setup/publish").press("Publish")
    assert "per_group = 150" in (lab.export().folder / "plan.toml").read_text("utf-8")


def test_a_plan_is_checked_against_the_draft_and_again_when_that_changes(lab, page):
    def edit_question(**fields):
        page.open("/admin/setup/questions").follow("understood").press("Save", fields)
        return page.open("/admin/setup/publish")

    ask(lab, CHECK)
    edit_question(text="What is chosen?")
    plan = page.open("/admin/setup/plan")
    typo = plan.press("Save and check", text='exclude.failed = ["understod"]')
    assert "no question or score called 'understod'" in typo and "passes its check" not in typo
    checked = typo.press("Save and check", text='exclude.answers.understood = "A word"').when_done()
    assert "whoever answered “A word” to understood (“What is chosen?”)" in checked
    publish = page.open("/admin/setup/publish")
    assert "leaves out people who answered RIGHT" in publish.tree.xpath("string(//*[@role='alert'])")
    assert "Published." in publish.press("Publish")
    assert "not passed its check" in edit_question(text="What is picked?")
    assert "no question or score called 'understood'" in edit_question(name="check")


def test_what_keeps_the_ids_is_said_without_a_command_also_to_a_stale_form(lab, page):
    lab.run("bonuses")
    lab.run("bonuses", "--paid", "1")
    form = page.open("/admin/data/remove-ids")
    lab.run("correct", "a1", "--amount", "0.10", "--reason", "Power cut")
    refused = form.press("Remove the IDs for good", password=lab.password)
    assert "still owed a bonus: 1" in refused and "webexp" not in refused
