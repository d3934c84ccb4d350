import re

import pytest
from lxml import html

from webexp.ethics.variables import variables
from webexp.storage import schema


@pytest.fixture
def pack(lab, tmp_path):
    lab.set(trials=4)

    def write():
        lab.run("ethics", "--out", tmp_path / "pack.html")
        return html.document_fromstring((tmp_path / "pack.html").read_text("utf-8"))

    return write


def words(element):
    return " ".join(element.text_content().split())


def screens(document, title):
    """Each version of a screen, by who sees it."""
    found = (one for one in document.find_class("screen") if words(one.find(".//b")).endswith(f". {title}"))
    return {one.findtext("figcaption/span"): words(one.find("div")) for one in found}


def test_each_condition_has_its_own_screens_and_the_rest_stand_once(lab, pack):
    lab.edit('name = "weak_hint"', 'name = "weak_hint"\nmeasure_intent = true')
    lab.edit("Please do not share", "Our own debrief. Please do not share", "debrief.md")
    document = pack()
    instructions, feedback = (
        screens(document, "Instructions"),
        screens(document, "A question: after a wrong answer"),
    )
    for versions in (instructions, feedback):
        assert "Hint" not in versions["no_hint"]
        assert "either always right or never right" in versions["weak_hint"]
        assert "likely never right" in versions["strong_hint"]
    assert list(screens(document, "A question: marking the intent")) == ["weak_hint"]
    assert list(screens(document, "A question: the choice")) == ["no_hint and strong_hint", "weak_hint"]
    assert list(screens(document, "A question: the cue")) == ["every condition"]
    assert "I agree to take part" in screens(document, "Consent")["every condition"]
    assert "Our own debrief" in screens(document, "Finish and debrief")["every condition"]
    for title, text in {
        "After stopping, with the answers kept": "Our own debrief",
        "After erasing": "have been erased",
        "Coming back in mid-quiz": "question 4 of 4",
        "After confirming that age": "adults only",
        "Coming a second time": "already taken part",
        "Arriving when the study is closed or full": "closed to new participants",
    }.items():
        assert text in screens(document, title)[None]
    assert not (lab.folder / "study.db").exists()


def test_the_pack_follows_the_settings(lab, pack):
    before = words(pack().body)
    assert "Not stated" in before and "$9.00 an hour" in before and "up to $0.04" in before
    assert not re.search("(?i)politic|intent_rt_ms", before)

    lab.set(retention="seven years", legal_basis="public task", board="Board Q", contact="q@example.org")
    lab.set(demographics=["age", "politics"], countries=[], first_languages=[], measure_intent=True)
    lab.set(base=0, bonus=0, id_parameter="", trials=1)
    after = words(pack().body)
    for text in (
        "The storage period is: seven years",
        "public task",
        "Political leaning",
        "intent_rt_ms",
        "no money",
    ):
        assert text in after
    assert not re.search(r"Not stated|(?i:gender)|\$|recruiter_id", after)


def test_the_pack_stands_alone_and_gives_nothing_away(lab, pack):
    lab.set(
        title="<script>x</script>", completion_code="S3CRET", exit_url="https://panel.example/?key=K3Y&p={id}"
    )
    document = pack()
    source = html.tostring(document, encoding="unicode")
    assert document.findtext(".//h1") == "<script>x</script>"
    assert not document.xpath(
        "//script | //link | //form | //*[@src] | //*[@href][not(starts-with(@href, '#'))]"
    )
    assert not re.search(r"S3CRET|K3Y|scrypt:|/p/|url\(", source)
    ids = document.xpath("//@id")
    assert len(ids) == len(set(ids))


def test_every_stored_column_is_accounted_for_once():
    about_nobody = {"study", "designs", "admin_sessions"}
    stored = [
        (t.name, c.name) for t in schema.metadata.tables.values() for c in t.c if t.name not in about_nobody
    ]
    assert sorted((one.table, column) for one in variables() for column in one.columns) == sorted(stored)
    for one in variables():
        if one.table == "participants":
            assert {column in schema.BLANK for column in one.columns} == {one.is_erasable}, one


def test_the_pack_replaces_no_other_kind_of_file(lab):
    assert ".html" in lab.run("ethics", "--out", lab.folder / "consent.md", fails=True).stderr
