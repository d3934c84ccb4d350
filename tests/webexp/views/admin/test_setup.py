import difflib
import shutil
from pathlib import Path

import pytest

from tests.support.dashboard import logged_in
from tests.support.participant import Participant
from webexp.study.section import Section
from webexp.study.settings import Settings
from webexp.views.admin.setup.settings_form import FIELDS

SETTINGS, CONSENT, WORDS, PUBLISH = (
    f"/admin/setup/{page}" for page in ("settings", "texts/consent", "words", "publish")
)


@pytest.fixture
def page(lab):
    return logged_in(lab, address="/admin/setup")


def toml(lab):
    return (lab.folder / "study.toml").read_text("utf-8")


def publish(page):
    page = page.open(PUBLISH).press("Publish")
    assert "Published." in page
    return page


def test_every_setting_has_a_field_but_the_identity_and_the_path():
    def places(model, prefix=""):
        for name, field in model.model_fields.items():
            is_section = isinstance(field.annotation, type) and issubclass(field.annotation, Section)
            yield from places(field.annotation, f"{prefix}{name}-") if is_section else [prefix + name]

    left_out = {"conditions", "quiz-word_list", "identity-id", "identity-first_password_hash"}
    assert set(places(Settings)) - left_out == set(FIELDS)


def test_publishing_changes_only_those_lines_and_only_for_newcomers(lab, page):
    before, inside = toml(lab), Participant(page.client, "a1").answer()
    edits = {"pay-base": "1.50", "quiz-trials": "3", "recruitment-completion_code": 'C"0DE'}
    page.open(SETTINGS).press("Save", edits | {"identity-id": "x", "quiz-word_list": "../x.csv"})
    assert toml(lab) == before and "$1.20" in lab.client().get("/?participant=b2").text
    everyone, newcomers = page.open(PUBLISH).text.split("Changes for newcomers")
    assert 'Completion code nothing C"0DE' in everyone and "$1.53 a person" in everyone
    assert "Base pay 1.20 1.50" in newcomers and "1 person has taken an earlier version" in newcomers
    assert "Everything is published" in publish(page)
    added = [line[2:] for line in difflib.ndiff(before.split("\n"), toml(lab).split("\n")) if line[0] == "+"]
    assert added == ['completion_code = "C\\"0DE"', "base = 1.50", "trials = 3"]
    assert len(toml(lab).split("\n")) == len(before.split("\n"))
    assert (Participant(page.client, "b2").start()["total"], inside.start()["total"]) == (3, 50)


def test_saving_an_untouched_form_changes_nothing_also_in_an_old_study(lab):
    old = Path(__file__).parents[2] / "released/0.1.0/study"
    identity = toml(lab).partition("[identity]")[2]
    text = (old / "study.toml").read_text("utf-8").partition("[identity]")[0] + "[identity]" + identity
    (lab.folder / "study.toml").write_bytes(text.replace("\n", "\r\n").encode("utf-8-sig"))
    shutil.copy(old / "consent.md", lab.folder)
    page = logged_in(lab, address=SETTINGS).press("Save")
    page.open(CONSENT).press("Save and preview")
    assert "Everything is published" in page.open("/admin/setup")


def test_conditions_come_and_go_and_the_comments_stay(lab, page):
    comments = [line for line in toml(lab).splitlines() if line.startswith("#")]
    fields = {
        "conditions-2-remove": "y",
        "conditions-3-called": "other",
        "conditions-3-hint": "One.\r\n\r\nTwo.",
    }
    page.open(SETTINGS).press("Save", fields | {"conditions-3-measure_intent": "True"})
    assert [one.text for one in publish(page).tree.xpath("//button[@name='condition']")] == [
        "no_hint",
        "weak_hint",
        "other",
    ]
    assert [line for line in toml(lab).splitlines() if line.startswith("#")] == comments
    assert 'name = "other"\nhint = "One.\\n\\nTwo."\nmeasure_intent = true\n\n#' in toml(lab)
    none_left = {f"conditions-{index}-remove": "y" for index in range(3)}
    assert "Keep at least one" in page.open(SETTINGS).press("Save", none_left)


MISTAKES = [
    ("researcher-email", "lab", "researcher-email", "not an email address"),
    ("conditions-1-called", "Weak hint", "conditions-1-called", "lower-case"),
    ("quiz-trials", "51", "quiz-trials", "50"),
    ("quiz-trials", "9" * 5000, "quiz-trials", "integer"),
    ("pay-base", "1e999999", "pay-base", "like 1.20"),
    ("eligibility-countries", "US, England", "eligibility-countries", "England"),
    ("recruitment-recruiter", "prolific", "recruitment-completion_code", "Prolific"),
]


def test_a_mistake_shows_at_its_field_and_is_never_published(lab, page):
    page.open(SETTINGS).press("Save", title="Sound")
    before, ready = toml(lab), page.open(PUBLISH)
    for field, typed, place, words in MISTAKES:
        ready.press("Discard Settings")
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
    assert "Minutes 8 7" in refused.press("Discard Settings")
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
    assert form.tree.xpath("//fieldset[@disabled]") and "was not done" in form.press("Save", title="New")
    assert not (lab.folder / ".draft").exists()
    monkeypatch.setenv("SINGLE_HOST", "1")
    assert "New" in publish(form.open(SETTINGS).press("Save", title="New"))


def test_a_text_is_not_called_saved_and_sound_while_the_settings_keep_it_from_being_checked(page):
    page.open(SETTINGS).press("Save", {"eligibility-countries": "UK"})
    saved = page.open(CONSENT).press("Save and preview", text="{{ nothing }}")
    assert "not fully checked" in saved and "'UK' is not a two-letter" in saved
