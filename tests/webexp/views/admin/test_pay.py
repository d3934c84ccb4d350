import pytest

from tests.support.dashboard import logged_in
from tests.support.participant import Participant
from webexp.decisions import batches
from webexp.views.admin.shell import PAGES

A, B, C, D = (letter * 24 for letter in "abcd")


@pytest.fixture
def page(lab):
    lab.set(trials=2, recruiter="prolific", completion_code="C0DE")
    client = lab.client()
    for name in (A, B, C):
        Participant(client, name, "PROLIFIC_PID").finish()
    return logged_in(lab, client, "/admin/pay")


def addresses():
    return [f"/admin/{name}".replace("watch", "") for name in PAGES]


def test_no_get_opens_a_batch_and_an_open_one_shows_on_every_page(lab, page):
    assert "Owed: $0.06 to 3 people" in page
    for address in [*addresses(), "/admin/bonuses.txt", "/admin/pay/open"]:
        assert "Batch 1" not in page.open(address)
    assert "Batch" not in lab.run("bonuses", "--look").output
    page.press("Open a batch")
    for address in addresses():
        assert page.open(address).tree.xpath("//*[@class='notice waiting'][contains(., 'Batch 1')]"), address
    assert "was open already" in page.press("Open a batch")
    assert (
        page.client.get("/admin/bonuses.txt").text
        == lab.run("bonuses").stdout
        == f"{A},0.02\n{B},0.02\n{C},0.02\n"
    )


def test_a_batch_is_paid_in_parts_and_a_second_tab_marks_nothing_more(lab, page, monkeypatch):
    monkeypatch.setattr(batches, "PART_LINES", 2)
    first = page.press("Open a batch")
    assert "Part 1 of 2" in first and first.value("lines").split() == [f"{A},0.02", f"{B},0.02"]
    first.press("Mark as paid")
    second = first.press("Mark as paid")
    assert "recorded already" in second and "Part 2 of 2" in second
    assert second.value("lines").split() == [f"{C},0.02"]
    assert "Owed: $0.02 to 1 person" in second.press("Cancel the batch")
    assert "Recorded as paid" not in second.press("Mark as paid")
    assert lab.bonuses() == {C: "0.02"}


def test_a_mark_can_be_undone(page):
    paid = page.press("Open a batch").press("Mark all as paid")
    assert "Nobody is owed" in paid and "Payment of $0.06 in batch 1 3 people" in paid
    assert "Batch 1 is open: $0.06" in paid.press("Undo")


def test_an_id_that_cannot_be_prolifics_is_settled_apart(page):
    person = Participant(page.client, "tester", "PROLIFIC_PID").answer()
    apart = page.open("/admin/pay").press("Open a batch")
    assert "Cannot be listed: $0.01 to 1 person" in apart
    assert "Cannot be listed" not in apart.press("I have paid tester")
    assert "was not done" in apart.press("I have paid tester")
    person.answer()
    assert "Recorded as paid: $0.01" in page.open("/admin/pay").press("I have paid tester")


def test_the_review_lists_whom_to_approve_and_the_ids_wait_for_it(lab, page):
    page.press("Open a batch").press("Mark as paid")
    assert "Not yet compared" in page.open("/admin/data/remove-ids")
    review = page.open("/admin/review")
    wrong = review.press("Compare", files={"table": ("list.csv", b"cue,strong\na,b\n")})
    assert wrong.error_at("table").startswith("list.csv has no column")
    rows = {A: "AWAITING REVIEW,C0DE", B: "TIMED-OUT,", C: "RETURNED,", D: "AWAITING REVIEW,C0DE"}
    export = "Participant id,Status,Completion code\n" + "".join(
        f"{id},{rest}\n" for id, rest in rows.items()
    )
    files = {"table": ("prolific.csv", export.encode())}
    undone = review.press("Compare", files=files).press("Undo this export’s statuses")
    assert "Not compared yet: 3" in undone and "To approve" not in undone
    review = undone.press("Compare", files=files).open("/admin/review")
    assert review.value("approve").split() == [A, B]
    assert f"so approve them {B} timed out" in review and f"unknown here {D}" in review
    assert lab.export().column("exclusion") == ["", "", "returned"]
    lab.run("erase", A)
    assert "Choose the export again" in page.open("/admin/review")
    review.press("Compare", files=files)

    removal = page.open("/admin/data/remove-ids")
    assert "1 submission still awaits your review" in removal
    assert removal.press("Remove the IDs for good", password="wrong").error_at("password")
    assert "Removed 3 recruiter IDs" in removal.press("Remove the IDs for good", password=lab.password)
    assert "removed already" in removal.press("Remove the IDs for good", password=lab.password)
    assert not [path for path in lab.folder.rglob("*") if path.is_file() and A.encode() in path.read_bytes()]
