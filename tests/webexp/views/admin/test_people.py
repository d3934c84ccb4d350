import pytest

from tests.support.dashboard import logged_in
from tests.support.participant import Participant
from webexp.monitoring import people


@pytest.fixture
def page(any_lab):
    any_lab.set(trials=3)
    client = any_lab.client()
    Participant(client, "Anna1").finish()
    Participant(client, "bert2").answer_all(automated=True).finish()
    Participant(client, "bert3").finish(country="GB")
    Participant(client, "dora_4").answer()
    return logged_in(any_lab, client, "/admin/people")


def names(page):
    return page.tree.xpath("//tbody//a/text()")


def ticks(page, *names):
    return [page.link(name).rpartition("/")[2] for name in names]


def test_the_list_is_filtered_paged_and_searched_with_no_id_in_an_address(page, monkeypatch):
    monkeypatch.setattr(people, "PAGE", 3)
    first = page.open("/admin/people")
    assert (names(first), names(first.follow("Older"))) == (["dora_4", "bert3", "bert2"], ["Anna1"])
    for query, expected in {
        "state=usable": ["bert2", "Anna1"],
        "state=excluded": ["bert3"],
        "state=active": ["dora_4"],
        "state=usable&flag=flag_automated": ["bert2"],
        f"page={'9' * 30}&state=%00&flag=%00&only=%00": ["Anna1"],
    }.items():
        assert names(page.open(f"/admin/people?{query}")) == expected
    for typed, expected in {"BERT": ["bert3", "bert2"], "anna1, dora_4 x": ["dora_4", "Anna1"]}.items():
        found = page.press("Look up", id=typed)
        assert names(found) == expected and "only=p" in found.address
    person = page.press("Look up", id=" anna1. ")
    assert "3 of 3" in person and "quiz 3 3 3 0" in person and "anna" not in person.address.lower()
    assert all("Nobody who" in page.press("Look up", id=typed) for typed in ("%", "\0", "<b>", "t_"))
    assert page.open("/admin/people/anna1").status == 404


def test_many_are_excluded_blind_and_once_and_it_can_be_undone(any_lab, page):
    assert "hint" not in page.response.text and "correct" not in page and "$" not in page
    chosen = ticks(page, "Anna1", "bert2")
    assert "Tick the people" in page.press("Exclude", reason="bot")
    refused = page.press("Exclude", person=chosen, reason="returned")
    assert "meaning of its own" in refused.error_at("reason")
    done = refused.press("Exclude", reason="bot")
    assert any_lab.export().column("exclusion") == ["bot", "bot", "country", "incomplete"]
    assert "since this page was opened" in refused.press("Exclude", reason="bot")
    assert "Undone, for 1 person: Excluded as “bot”." in done.follow("Anna1").press("Undo")
    assert any_lab.export().column("exclusion") == ["", "bot", "country", "incomplete"]
    done.press("Undo")
    assert "undone already" in done.press("Undo")
    assert any_lab.export().column("exclusion") == ["", "", "country", "incomplete"]


def test_a_correction_counts_once_and_an_outsized_one_is_questioned(page):
    person = page.follow("Anna1")
    assert "not an amount" in person.press("Correct", amount="much", why="x").error_at("amount")
    doubt = person.press("Correct", amount="60", why="Power cut")
    assert "more than" in doubt.error_at("amount") and "Still owed $0.03" in doubt
    assert "Still owed $60.03" in (done := doubt.press("Correct", confirmed="y"))
    assert "Still owed $0.03" in done.press("Undo")
    person.press("Correct", amount="0,60", why="Power cut")
    assert "Still owed $0.63" in (once := person.press("Correct", amount="0,60", why="Power cut"))
    assert "their corrections come to $1.20" in once.press("Correct", amount="0,60", why="Power cut")


def test_a_persons_page_says_if_the_base_pay_is_not_earned_and_names_their_other_run(page):
    first = page.follow("dora_4")
    assert "$1.20, not earned" in first and "same ID" not in first
    assert "$1.20, earned" in page.follow("Anna1")
    first.press("Mark as a preview")
    Participant(page.client, "dora_4").answer()
    second = page.open("/admin/people").follow("dora_4")
    assert f"With the same ID {first.address.rpartition('/')[2]}" in second


def test_a_request_for_erasure_waits_and_erasing_asks_for_the_password(any_lab, page):
    reopened = page.client.get("/?participant=dora_4").headers["Location"]
    page.client.post(f"{reopened}/stop", data={"answers": "erase"})
    waiting = page.open("/admin/data").follow("See who asks")
    person = waiting.open(waiting.tree.xpath("//section//a/@href")[0])
    assert "Declining lets them go on" in person
    assert "1 of 3" in person.press("Erase for good", password="wrong")
    erased = person.press("Erase for good", password=any_lab.password)
    assert "Granted" in erased and "Decline" not in erased
    assert "Trials erased" in erased and "Still owed $0.01" in erased
    assert "waiting" not in page.open("/admin") and len(any_lab.export().trials) == 9


def test_a_persons_page_shows_flags_but_no_condition_beside_the_score_until_the_study_closes(any_lab, page):
    person = page.follow("bert2")
    assert "Automated browser" in person and "quiz 3 3 3 0" in person and "_hint" not in person.response.text
    marked = person.press("Mark as a preview")
    assert "_hint" not in marked.response.text and "stays owed" not in marked
    any_lab.run("close")
    assert "_hint" in page.follow("bert2")


def test_a_request_for_erasure_is_not_called_an_erasure_until_it_is_granted(any_lab, page):
    reopened = page.client.get("/?participant=dora_4").headers["Location"]
    page.client.post(f"{reopened}/stop", data={"answers": "erase"})
    assert "Dropped out: asked for erasure" in page.open("/admin/people")
    person = page.follow("dora_4")
    assert "no: asked for erasure" in person
    assert "no: erased" in person.press("Erase for good", password=any_lab.password)
