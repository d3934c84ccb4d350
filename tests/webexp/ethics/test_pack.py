import re

import pytest
from lxml import html

from tests.support.questions import CHECK, RUSHES, SLEEP, ask
from tests.support.translation import english_in, translate, translated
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


def test_the_pack_says_what_an_exclusion_on_a_private_answer_gives_away(lab, pack):
    ask(lab, SLEEP | {"private": True}, RUSHES)
    for name, is_told in (("rushes", False), ("sleep", True)):
        (lab.folder / "plan.toml").write_text(f"[exclude]\nbelow = {{ {name} = 3 }}\n")
        assert (f"excludes people on private data ({name})" in words(pack().body)) == is_told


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


BLOCKS = """
[[blocks]]
name = "learn"
trials = 2
[[blocks]]
name = "luck"
trials = 2
text = "Take a breath."
reward = { intent = 0.15, other = 0.45 }
measure_intent = true
[[conditions]]
name = "calm"
blocks.luck.feedback = false
[[conditions]]
name = "hurried"
blocks.luck = { time_limit_s = 1.5, deadline = "hard", hint = "Be [quick](https://example.org)." }
"""


def rows(document, heading):
    (table,) = document.xpath(f"//table[thead/tr/th[1] = '{heading}']")
    return [" | ".join(map(words, row)) for row in table.xpath(".//tr[td]")]


def test_each_block_stands_with_its_rules_and_screens(lab, pack):
    lab.design(BLOCKS)
    document = pack()
    chances = "The marked word 15% of the time, and the other word 45% of the time"
    assert rows(document, "Block and condition") == [
        "learn, 2 questions every condition | Always and only the weaker word"
        " | 30 s. A late answer is taken | Yes | No",
        f"luck, 2 questions calm | {chances} | 30 s. A late answer is taken | No | Yes",
        "Text before it | Take a breath.",
        f"luck, 2 questions hurried | {chances} | 1.5 s. The question then ends | Yes | Yes",
        "Text before it | Take a breath.",
        "Hint | Be quick.",
    ]
    assert "Take a breath." in screens(document, "Before the block luck")["calm"]
    assert "Answer saved" in screens(document, "A question in luck: after an answer")["calm"]
    won, missed = (
        screens(document, f"A question in luck: {state}")
        for state in ("after a win", "when the time has run out")
    )
    assert list(won) == list(missed) == ["hurried"] and "Too slow" in missed["hurried"]
    assert re.search("Question 3 of 4 ?1.5 s left.*You win.*Be quick", won["hurried"])
    assert "Luck plays a part" in words(document.body) and "rewards change" in words(document.body)
    assert not document.xpath("//a[starts-with(@href, 'http')]")


def test_each_question_stands_with_its_screen_and_its_columns(lab, pack):
    lab.keep_only("no_hint")
    ask(lab, CHECK, RUSHES | {"private": True}, SLEEP | {"required": True, "min": 0.001, "max": 0.002})
    document = pack()
    assert rows(document, "Question")[:2] == [
        "What do you choose? understood | Before the quiz | A word / A colour / A number Right: A word "
        "Up to 3 attempts, with the instructions again | Yes | Yes",
        "I rush into things. rushes | After the quiz | Never / Rarely / Sometimes / Often / Always "
        "Counts toward care, reversed | No | No",
    ]
    assert "not quite right" in screens(document, "After missing a comprehension check")["every condition"]
    assert "I rush into things." in screens(document, "Questions after the quiz")["every condition"]
    assert "adults only" in screens(document, "After confirming that age")[None]
    exported = {row.split(" | ")[0]: row.split(" | ")[-1] for row in rows(document, "For each participant")}
    assert [exported[name] for name in ("understood_passed", "care", "sleep")] == ["Yes", "No", "Yes"]


def test_a_translated_study_is_shown_in_its_language(lab, pack):
    translate(lab, '[[conditions]]\nname = "one"\n', end=lambda key: "")
    lab.set(id_parameter="", bonus=0)
    document = pack()
    windows = document.find_class("window")
    assert {(one.get("lang"), one.get("dir")) for one in windows} == {("he", "rtl")}
    assert english_in(re.sub(r"p[0-9a-f]{12}", "", " ".join(map(words, windows)))) == []
    assert "read the study in Hebrew" in words(document.body)
    assert f"Reveal | {translated('Reveal')}" in rows(document, "The program’s English")
