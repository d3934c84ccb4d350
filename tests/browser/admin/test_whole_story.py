"""A whole study from the one-time address, with no further command."""

import time
from random import Random

from docx import Document
from playwright.sync_api import expect
from sqlalchemy import update

from tests.support.browser import Visitor
from tests.support.experimenter import Experimenter
from tests.support.participant import Participant
from webexp.storage.schema import participants

PASSWORD = "walnut harbour seven lamps"


def recruit(lab, client):
    """Forty simulated people, of whom two leave early and one is a program."""
    chance, ids = Random(1), [f"{Random(number).getrandbits(96):024x}" for number in range(40)]
    owed, database = {}, lab.database()
    for number, name in enumerate(ids):
        person, right = Participant(client, name, "PROLIFIC_PID"), chance.randint(1, 6)
        person.answer(right, automated=number == 2)
        owed[name] = f"0.0{right}"
        if number == 0:
            person.submit("stop", answers="keep")
        elif number > 1:
            person.answer_all(right=False).finish()
        # As if they had come over half an hour, and taken their time.
        started = time.time() - 2400 + chance.triangular(0, 1800, 200)
        ended = started + chance.uniform(330, 560) if number != 1 else None
        with database.transaction() as connection:
            theirs = update(participants).filter_by(recruiter_id=name)
            connection.execute(theirs.values(started_at=started, ended_at=ended, overclaimed_ms=0))
    return ids, owed


def test_a_study_runs_from_the_one_time_address_to_the_word_report(lab, open_page, tmp_path):
    lab.run("close")
    server = lab.serve()
    page = open_page(permissions=["clipboard-read", "clipboard-write"])
    me = Experimenter(page)

    page.goto(lab.run("password", "--link", server.url).stdout.strip())
    me.audit("welcome", "Choose a password")
    me.fill(New_password=PASSWORD, The_same_again=PASSWORD)
    me.press("Set the password")

    me.go("Settings")
    page.get_by_label("Recruiter", exact=True).select_option("Prolific")
    me.fill(Trials="7", Target_sample="36", Base_pay="1.50")
    me.press("Save")
    me.audit("settings", "cannot be published until")
    me.fill(Completion_code="C0DE1234")
    me.press("Save")
    me.go("Consent text")
    me.fill(Text=page.get_by_label("Text", exact=True).input_value() + "\n\nThank you for reading this.")
    me.press("Save and preview")
    expect(page.get_by_label("Preview")).to_contain_text("Thank you for reading this.")
    me.audit("text", "Saved.")
    me.go("Set up", "Word lists")
    me.audit("words", "Weak associate")
    me.go("Set up", "Analysis plan")
    me.audit("plan", "Save and check")
    me.go("Set up", "Check and publish")
    me.audit("publish", "Changes for newcomers")
    me.press("Publish")
    me.audit("setup", "Published.")

    me.press("strong_hint")
    me.sees("Thank you for reading this.")
    Visitor(page).begin().trial()
    me.leave_by(page.locator("a[href^='/admin']").first)
    me.go("Set up")
    assert me.copy("Copy the link").startswith(server.url + "/?PROLIFIC_PID={{%PROLIFIC_PID%}}")
    me.press("Open the study")

    me.go("Watch")
    me.sees("of 36 finished")
    with server.client() as client:
        ids, owed = recruit(lab, client)
    me.lets_it_refresh()
    me.audit("watch", "You have reached your target")
    me.press("Close the study")

    statuses = ["RETURNED,", "TIMED-OUT,", *["AWAITING REVIEW,C0DE1234"] * 36, "TIMED-OUT,", "RETURNED,"]
    rows = "".join(f"s{name},{name},{status}\n" for name, status in zip(ids, statuses, strict=True))
    (export := tmp_path / "prolific.csv").write_text(
        f"Submission id,Participant id,Status,Completion code\n{rows}"
    )
    me.go("Review")
    page.get_by_label("Prolific’s export").set_input_files(export)
    me.press("Compare")
    me.audit("review", "To approve: 37 people")
    assert sorted(me.copy("Copy the IDs").split()) == sorted(ids[2:39])

    me.go("People")
    page.get_by_label("Flag", exact=True).select_option("Automated browser")
    me.press("Filter")
    me.sees("Show everyone")
    page.get_by_label("Tick everyone").check()
    me.fill(Reason="automated")
    me.press("Exclude")
    me.audit("people", "Excluded 1 person")
    me.go(ids[2])
    for summary in page.locator("summary").all():
        summary.click()
    me.audit("person", "Excluded as “automated”")

    me.go("Pay")
    me.press("Open a batch")
    me.audit("pay", "Batch 1 is open:")
    assert dict(line.split(",") for line in me.copy("Copy the list").split()) == owed
    me.press("Mark as paid")
    page.go_back()
    page.reload()
    me.sees("Nobody is owed a bonus")

    me.go("Data")
    me.press("Make the report")
    me.audit("running", "You can leave this page")
    me.lets_it_refresh(times=600)
    expect(page.get_by_role("progressbar")).to_have_count(0, timeout=600_000)
    me.audit("data", "supplement.docx")
    with page.expect_download() as download:
        me.follow("report.docx")
    # Of 38 finishers, one returned the study and one was excluded.
    text = " ".join(paragraph.text for paragraph in Document(str(download.value.path())).paragraphs)
    assert "Of 40 participants" in text and "1 was excluded by hand, which left 36" in text
    me.go("See what that means")
    me.audit("remove-ids", "still taking part: 1")
    page.goto(server.url + "/admin/nowhere")
    me.audit("nowhere", "no such page")
    me.press("Log out")
    me.audit("login", "You are logged out")
    assert not any(name in server.log for name in ids)
