import difflib
import shutil
import tomllib
from importlib.resources import files
from pathlib import Path

import pytest

from tests.support.dashboard import logged_in
from tests.support.participant import Participant
from webexp.study import templates
from webexp.study.blocks import BlockSettings
from webexp.study.phrases.catalogue import PHRASES
from webexp.study.questions.declaration import Question
from webexp.study.section import Section
from webexp.study.settings import Condition, Settings

LABELS = files("webexp.views.admin.setup") / "labels.toml"
SETTINGS, CONSENT, WORDS, PUBLISH = (
    f"/admin/setup/{page}" for page in ("settings", "texts/consent", "words", "publish")
)
DISCARD = "Discard Settings, blocks, conditions and questions"


@pytest.fixture
def page(lab):
    return logged_in(lab, address="/admin/setup")


def toml(lab):
    return (lab.folder / "study.toml").read_text("utf-8")


def publish(page):
    page = page.open(PUBLISH).press("Publish")
    assert "Published." in page
    return page


def test_every_setting_but_the_identity_has_a_field_with_a_label_of_ours(page):
    def places(model, prefix=""):
        for name, field in model.model_fields.items():
            if field.annotation is type(None):
                continue
            is_section = isinstance(field.annotation, type) and issubclass(field.annotation, Section)
            yield from places(field.annotation, f"{prefix}{name}-") if is_section else [prefix + name]

    labelled = {key for group in tomllib.loads(LABELS.read_text("utf-8")).values() for key in group}
    forms = {
        "settings": Settings,
        "blocks/edit": BlockSettings,
        "conditions/edit": Condition,
        "questions/edit": Question,
    }
    for address, model in forms.items():
        ids = [
            one.removeprefix("set-") for one in page.open(f"/admin/setup/{address}").tree.xpath("//form//@id")
        ]
        wanted = {one for one in places(model) if not one.startswith("identity")} - {
            "blocks",
            "conditions",
            "questions",
        }
        assert wanted <= set(ids) and not any("identity" in one for one in ids)
        assert {one.split("-")[-1] for one in wanted} <= labelled


def test_publishing_changes_only_those_lines_and_only_for_newcomers(lab, page):
    before, inside = toml(lab), Participant(page.client, "a1").answer()
    edits = {"pay-base": "1.50", "quiz-trials": "3", "recruitment-completion_code": 'C"0DE'}
    page.open(SETTINGS).press("Save", edits | {"identity-id": "x"})
    assert toml(lab) == before and "$1.20" in lab.client().get("/?participant=b2").text
    everyone, newcomers = page.open(PUBLISH).text.split("Changes for newcomers")
    assert 'Completion code nothing C"0DE' in everyone and "$1.53 a person" in everyone
    assert "Base pay 1.20 1.50" in newcomers and "1 person has taken an earlier version" in newcomers
    assert "Everything is published" in publish(page)
    added = [line[2:] for line in difflib.ndiff(before.split("\n"), toml(lab).split("\n")) if line[0] == "+"]
    assert added == ['completion_code = "C\\"0DE"', "base = 1.50", "trials = 3"]
    assert len(toml(lab).split("\n")) == len(before.split("\n"))
    assert (Participant(page.client, "b2").start()["total"], inside.start()["total"]) == (3, 50)


def test_publishing_warns_when_the_link_of_those_inside_would_stop_working(page):
    Participant(page.client, "a1").answer()
    page.open(SETTINGS).press("Save", {"recruitment-completion_code": "C0DE"})
    assert "link changes" not in page.open(PUBLISH)
    page.open(SETTINGS).press("Save", {"recruitment-recruiter": "prolific"})
    assert "The study link changes" in page.open(PUBLISH)


def test_saving_an_untouched_form_changes_nothing_also_in_an_old_study(lab):
    old = Path(__file__).parents[2] / "released/0.1.0/study"
    identity = toml(lab).partition("[identity]")[2]
    text = (old / "study.toml").read_text("utf-8").partition("[identity]")[0] + "[identity]" + identity
    (lab.folder / "study.toml").write_bytes(text.replace("\n", "\r\n").encode("utf-8-sig"))
    shutil.copy(old / "consent.md", lab.folder)
    page = logged_in(lab, address=SETTINGS).press("Save")
    page.open(CONSENT).press("Save and preview")
    assert "Everything is published" in page.open("/admin/setup")


def test_a_decimal_comma_is_taken(lab):
    page = logged_in(lab, address=SETTINGS).press("Save", **{"pay-bonus": "0,25"})
    assert page.open(SETTINGS).value("pay-bonus") == "0.25"


MISTAKES = [
    ("researcher-email", "lab", "researcher-email", "not an email address"),
    ("quiz-word_list", "../x.csv", "quiz-word_list", "valid choice"),
    ("quiz-time_limit_s", "1,500", "quiz-time_limit_s", "like 1.20"),
    ("quiz-reward-weak", "0", "quiz-reward-by", "equal"),
    ("quiz-reward-by", "mark", "quiz-reward-by", "both chances"),
    ("quiz-trials", "51", "quiz-trials", "50"),
    ("quiz-trials", "9" * 5000, "quiz-trials", "whole number"),
    ("pay-base", "1e999999", "pay-base", "like 1.20"),
    ("eligibility-countries", "US, England", "eligibility-countries", "England"),
    ("recruitment-recruiter", "prolific", "recruitment-completion_code", "Prolific"),
]


def test_a_mistake_shows_at_its_field_and_is_never_published(lab, page):
    page.open(SETTINGS).press("Save", title="Sound")
    before, ready = toml(lab), page.open(PUBLISH)
    for field, typed, place, words in MISTAKES:
        ready.press(DISCARD)
        form = page.open(SETTINGS).press("Save", {field: typed}, title="Typed")
        assert words in form.error_at(place) and form.value("title") == "Typed"
        assert not page.open(PUBLISH).tree.xpath("//button[. = 'Publish']")
        assert "Published." not in ready.press("Publish") and toml(lab) == before


def test_two_tabs_keep_each_others_settings(lab, page):
    first, second, third = (page.open(SETTINGS) for _ in range(3))
    first.press("Save", title="First")
    second.press("Save", {"pay-minutes": "7"})
    third = third.press("Save", title="Third")
    assert "“First”" in third.error_at("title")
    third.press("Save")
    publish(page)
    assert 'title = "Third"' in toml(lab) and "minutes = 7" in toml(lab)


def test_an_edit_in_the_folder_is_never_overwritten(lab, page):
    page.open(SETTINGS).press("Save", title="Here")
    ready = page.open(PUBLISH)
    lab.set(minutes=7)
    refused = ready.press("Publish")
    assert "also edited in the study folder" in refused and "Here" not in toml(lab)
    assert "Minutes 8 7" in refused.press(DISCARD)
    lab.set(countries=5)
    assert "eligibility.countries" in page.open(SETTINGS) and "Needs fixing" in page.open("/admin/setup")


def test_only_what_was_read_is_published_and_only_once(lab, page):
    page.open(SETTINGS).press("Save", title="Read")
    read = page.open(PUBLISH)
    page.open(SETTINGS).press("Save", title="Unread")
    again = read.press("Publish")
    assert "edited again" in again and "Unread" not in toml(lab)
    assert "Published." in again.press("Publish") and "published already" in again.press("Publish")


def test_a_text_is_previewed_as_text_and_a_second_tab_is_warned(lab, page):
    first, second = page.open(CONSENT), page.open(CONSENT)
    saved = first.press("Save and preview", text="You get **{{ base_pay }}**.\r\n\r\n<script>x</script>")
    assert saved.tree.xpath("//*[@class='sheet']//strong/text()") == ["$1.20"]
    assert not saved.tree.xpath("//main//script")
    second = second.press("Save and preview", text="Mine")
    assert "changed elsewhere" in second.error_at("text") and second.value("text").strip() == "Mine"
    assert "You get **" in second


def test_a_long_text_outlasts_the_session(lab, page):
    form, text = page.open(CONSENT), '"同意"\r\n' * 3000 + "."
    page.press("Log out")
    assert "Save again" not in form.press("Save and preview", text=text, csrf_token="from another site")
    kept = form.press("Save and preview", text=text)
    kept.follow("Log in in a new tab").press("Log in", password=lab.password)
    assert "Saved." in kept.press("Save again")
    assert (lab.folder / ".draft/consent.md").read_text("utf-8") == text.replace("\r", "") + "\n"


def test_typing_outlasts_a_mistake_made_in_the_folder(lab, page):
    form = page.open(SETTINGS)
    lab.set(minutes="seven")
    kept = form.press("Save", title="Typed")
    assert "pay.minutes" in kept
    lab.set(minutes=7)
    publish(kept.press("Save again"))
    assert 'title = "Typed"' in toml(lab) and "minutes = 7" in toml(lab)


def test_a_text_reaches_nothing_else(page):
    for text in ('{% include "study.toml" %}', "{{ 9 ** 9 ** 9 }}", "{{ title.__class__ }}", "x" * 20_001):
        form = page.open(CONSENT).press("Save and preview", text=text)
        assert form.error_at("text") and "first_password_hash" not in form


def test_the_word_list_goes_down_and_up(lab, page):
    words = page.open(WORDS)
    assert words.download("download the list") == (lab.folder / "triplets.csv").read_bytes()
    wrong = words.press("Upload", files={"table": ("mine.csv", b"cue,strong,weak\na,b,b\n")})
    assert wrong.error_at("table").startswith("mine.csv, row 2")
    assert "limit of 1 MB" in words.press("Upload", files={"table": ("a.csv", b"x" * 1_100_000)})
    saved_by_excel = "Cue;Strong;Weak\r\nKäse;Maus;Löcher\r\n".encode("cp1252")
    words.press("Upload", files={"table": ("../study.toml", saved_by_excel)})
    page.open(SETTINGS).press("Save", {"quiz-trials": "1"})
    publish(page)
    assert Participant(page.client, "a1").start()["cue"] == "Käse"


def test_with_postgresql_the_pages_are_read_only_unless_there_is_one_host(lab, postgres, monkeypatch):
    lab.database_url = postgres.new_database()
    form = logged_in(lab, address=SETTINGS)
    assert form.tree.xpath("//fieldset[@disabled]") and "was not saved" in form.press("Save", title="New")
    assert not (lab.folder / ".draft").exists()
    monkeypatch.setenv("SINGLE_HOST", "1")
    assert "New" in publish(form.open(SETTINGS).press("Save", title="New"))


def test_a_text_is_not_called_saved_and_sound_while_the_settings_keep_it_from_being_checked(page):
    page.open(SETTINGS).press("Save", {"eligibility-countries": "UK"})
    saved = page.open(CONSENT).press("Save and preview", text="{{ nothing }}")
    assert "not fully checked" in saved and "'UK' is not a two-letter" in saved


def test_a_further_list_serves_a_block_and_shows_among_the_changes(lab, page):
    (lab.folder / "prolific.csv").write_text("Participant id\nsecret\n", "utf-8")
    form, table = (
        page.open(WORDS).follow("Add a further list"),
        {"table": ("a.csv", b"cue,strong,weak\nxa,xb,xc\n")},
    )
    assert "Nobody gets these words yet" in form.press("Upload", called="../Nëw one", files=table)
    assert "already" in form.press("Upload", called="new-one", files=table).error_at("called")
    assert "no such word list" in page.open(f"{WORDS}/download?name=prolific.csv")
    block = page.open("/admin/setup/blocks/edit").press(
        "Save", name="new", trials="2", word_list="words-new-one.csv"
    )
    assert "words-new-one.csv has 1" in block.error_at("trials")
    block.press("Save", trials="1")
    changes = page.open(PUBLISH)
    assert "Word list in the block new the study’s one list words-new-one.csv" in changes
    assert "differ in words-new-one.csv nothing xa" in changes and "in triplets.csv" not in changes
    publish(page)
    assert (lab.folder / "words-new-one.csv").exists()


def test_a_template_becomes_a_draft_that_keeps_whose_study_it_is(lab, page):
    page.open(SETTINGS).press("Save", {"ethics-board": "Our board", "recruitment-completion_code": "C0DE"})
    before = tomllib.loads(toml(publish(page) and lab))
    choice = page.follow("start from a template")
    assert "no template" in choice.press("Replace my design", template="../x")
    choice.press("Replace my design", template="casino")
    assert "Everything is published" in page.open(PUBLISH).press("Discard them all")
    choice.press("Replace my design", template="reversal")
    assert tomllib.loads(toml(lab)) == before
    assert "Hint in the block reversal for told nothing The rule has changed." in page.open(PUBLISH)
    publish(page)
    after = tomllib.loads(toml(lab))
    assert [block["name"] for block in after["blocks"]] == ["learn", "reversal"]
    assert all(after[table] == before[table] for table in ("identity", "researcher", "ethics"))
    assert after["recruitment"]["completion_code"] == "C0DE" and "reversal" in (
        lab.export().folder / "plan.toml"
    ).read_text("utf-8")


def test_phrases_are_edited_one_by_one_or_as_a_file(lab, page):
    form = page.follow("Buttons and messages")
    assert "Everything is published" in form.press("Save")
    wrong = form.press("Save", {"quiz-number": "Frage {Nummer}", "consent-agree": "Ja"}, language="de")
    assert "{Nummer} cannot be filled in" in wrong.error_at("quiz-number")
    wrong.press("Save", {"quiz-number": ""})
    assert "consent I agree to take part Ja" in page.open(PUBLISH) and "Language en de" in page.open(PUBLISH)
    catalogue = form.download("download the catalogue").decode()
    assert 'agree = "Ja"' in catalogue and "# Keep these short" in catalogue

    upload = form.follow("upload the translation")
    refused = upload.press("Upload", files={"catalogue": ("de.toml", b"[consent]\nagre = 'x'")})
    assert refused.error_at("catalogue").startswith("de.toml, line 2")
    by_notepad = catalogue.replace('"Ja"', '"Gewiß"').replace("\n", "\r\n").encode("utf-16")
    assert (
        upload.press("Upload", files={"catalogue": ("de.txt", by_notepad)}).value("consent-agree").strip()
        == "Gewiß"
    )
    publish(page)
    assert "Gewiß" in lab.client().get("/?participant=a1").text


def test_a_phrase_with_a_count_takes_a_line_for_each_form(page):
    key = next(key for key, phrase in PHRASES.items() if isinstance(phrase, dict))
    name, other = key.replace(".", "-"), PHRASES[key]["other"]
    form = page.follow("Buttons and messages")
    assert "Begin each line" in form.press("Save", {name: f"other: {other}\r\nsome: x"}).error_at(name)
    assert "same form" in form.press("Save", {name: f"other: {other}\r\nother: x"}).error_at(name)
    form.press("Save", {name: f"few: F {other}\r\n\r\nother: O {other}"})
    section, phrase = key.split(".")
    saved = tomllib.loads(form.download("download the catalogue").decode())
    assert saved[section][phrase] == {"few": f"F {other}", "other": f"O {other}"}


@pytest.mark.long
@pytest.mark.parametrize("name", templates.NAMES)
def test_each_template_is_published_previewed_planned_and_registered(page, name):
    page.follow("start from a template").press("Replace my design", template=name)
    page.open(SETTINGS).press("Save", title="Ours")
    published = publish(page)
    for condition in published.tree.xpath("//button[@name='condition']/@value"):
        consent = published.press(condition)
        person = Participant(page.client, "", page=consent.press("I agree to take part").address)
        for _ in range(person.start()["total"]):
            person.send(
                "intents", trial=person.prompt["trial"], intent=person.prompt["choices"][0], rt_ms=700
            )
            person.answer(rt_ms=800)
        assert "This was a preview" in person.finish().read()
    plan = page.open("/admin/setup/plan")
    assert "passes its check" in plan.press("Save and check", text=plan.value("text") + "# Mine").when_done()
    assert "stage1.docx" in page.open("/admin/data").press("Make: Preregistration").when_done()
