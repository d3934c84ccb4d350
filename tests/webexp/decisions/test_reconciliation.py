import pytest

from tests.support.participant import Participant
from webexp.participation.participant import change, find_person

NAMES = (
    "fine",
    "slow",
    "codeless",
    "returner",
    "keeper",
    "rejected",
    "halfway",
    "flagged",
    "absent",
    "stranger",
)
IDS = {name: f"{number:024x}" for number, name in enumerate(NAMES, 0xABCDEF)}
SUBMITTED = {
    "fine": ("AWAITING REVIEW", "C0DE"),
    "slow": ("TIMED-OUT", ""),
    "codeless": ("AWAITING REVIEW", "NOCODE"),
    "returner": ("RETURNED", ""),
    "keeper": ("RETURNED", ""),
    "rejected": ("REJECTED", "C0DE"),
    "halfway": ("AWAITING REVIEW", "C0DE"),
    "flagged": ("AWAITING REVIEW", "C0DE"),
    "stranger": ("AWAITING REVIEW", "C0DE"),
}


def reconcile(lab, rows, fails=False):
    lines = [
        f"s{IDS[name][1:]},{IDS[name].upper()},{status},{code},33" for name, (status, code) in rows.items()
    ]
    path = lab.folder.parent / "prolific.csv"
    path.write_text("\n".join(["Submission id,Participant id,Status,Completion code,Age", *lines]))
    return lab.run("reconcile", path, fails=fails)


@pytest.fixture
def study(any_lab):
    any_lab.set(trials=2, recruiter="prolific", completion_code="C0DE")
    client = any_lab.client()
    for name in NAMES[:-1]:
        person = Participant(client, IDS[name], "PROLIFIC_PID")
        person.answer(
            1 if name in ("keeper", "halfway") else 2, rt_ms=500, reveal_ms=9, automated=name == "flagged"
        )
        if name in ("keeper", "halfway"):
            person.submit("stop", answers="keep")
        else:
            person.finish(f"words of {name}")
    return any_lab


def test_it_lists_who_to_approve_and_every_mismatch(study):
    _, approve, *problems, _ = reconcile(study, SUBMITTED).stdout.split("\n\n")

    def named(text):
        return {name for name, one in IDS.items() if one in text.lower()}

    assert named(approve) == {"fine", "slow", "codeless", "flagged"}
    expected = {
        "timed out": {"slow"},
        "no code": {"codeless"},
        "has not submitted": {"absent"},
        "returned or was rejected": {"returner", "rejected"},
        "did not answer every": {"halfway"},
        "unknown here": {"stranger"},
        "quality flag": {"flagged"},
    }
    assert {words: named(text) for text in problems for words in expected if words in text} == expected


def test_whoever_returned_is_in_no_export_and_is_erased_with_the_ids(study):
    study.mark_paid(f"{IDS['fine']},0.02")
    assert "webexp reconcile" in study.run("remove-ids", "--yes", fails=True).stderr
    reconciled = reconcile(study, SUBMITTED)
    # An older download, read afterwards.
    reconcile(study, {"fine": ("ACTIVE", ""), "returner": ("AWAITING REVIEW", "C0DE")})
    export = study.export()
    answered = sorted(
        (row["exclusion"], row["trials_answered"]) for row in export.participants if row["exclusion"]
    )
    assert answered == [("rejected", "2"), ("returned", "0"), ("returned", "1"), ("withdrawn", "1")]
    assert "words of returner" not in export.text and len(export.trials) == 14
    assert study.bonuses()[IDS["returner"]] == "0.02"
    paid = study.mark_paid(study.run("bonuses").stdout)
    assert b"words of returner" in study.stored_bytes()
    study.run("remove-ids")
    assert b"words of returner" not in study.stored_bytes()
    assert study.export().trials == export.trials
    for done in (reconciled, paid):
        assert "IDs have been removed" in study.undo(done, fails=True).stderr


def test_the_wrong_file_is_refused_or_undone(study):
    assert "another study" in reconcile(study, {"stranger": ("RETURNED", "")}, fails=True).stderr
    before = study.export().participants
    study.undo(reconcile(study, SUBMITTED))
    assert study.export().participants == before


def test_a_status_only_moves_forward_and_a_reversal_is_named(lab):
    lab.set(trials=1, recruiter="prolific", completion_code="C0DE")
    Participant(lab.client(), IDS["fine"], "PROLIFIC_PID").finish()
    for status, exclusion in (
        ("REJECTED", "rejected"),
        ("APPROVED", ""),
        ("REJECTED", ""),
        ("TIMED-OUT", ""),
    ):
        reconcile(lab, {"fine": (status, "C0DE")})
        assert lab.export().column("exclusion") == [exclusion]
    assert "approved, now returned" in reconcile(lab, {"fine": ("RETURNED", "")}).stdout


def test_the_counts_are_the_files_and_two_runs_are_one_person(lab):
    lab.set(trials=1, recruiter="prolific", completion_code="C0DE")
    client = lab.client()
    for name in ("fine", "slow", "halfway"):
        Participant(client, IDS[name], "PROLIFIC_PID").answer(name != "halfway")
    reconcile(lab, {"slow": ("APPROVED", "C0DE")})
    # As after a lost database.
    second_run = lab.database().read(find_person, IDS["halfway"]).row.id
    lab.database().write(change, second_run, id_key=IDS["fine"], recruiter_id=IDS["fine"])
    told = reconcile(lab, dict.fromkeys(("fine", "slow"), SUBMITTED["fine"]))
    assert "2 awaiting review" in told.output and "did not answer" not in told.output
    assert told.output.count(IDS["fine"]) == 1
