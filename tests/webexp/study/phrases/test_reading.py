import re

import pytest

from stimuli.support.toml import TomlError
from tests.support.lab import CONTACT
from tests.support.participant import Participant
from webexp.server.readiness import review
from webexp.study.folder import load_study
from webexp.study.phrases.catalogue import PHRASES, SOURCE
from webexp.study.phrases.reading import read_phrases


@pytest.fixture
def read(tmp_path):
    def read(text, encoding="utf-8"):
        (tmp_path / "phrases.toml").write_text(text, encoding)
        return read_phrases(tmp_path / "phrases.toml")

    return read


@pytest.mark.parametrize(
    ("text", "line", "cure"),
    [
        ('language = "German"', 1, 'For German, write "de"'),
        ('language = "Deutsch"', 1, 'Write one such as "de"'),
        ('language = "../en"', 1, 'Write one such as "de"'),
        ("language = 7", 1, 'Write one such as "de"'),
        ('langauge = "de"', 1, "write 'language'"),
        ('[quiz]\nlanguage = "de"', 2, "above the first [heading]"),
        ('[quizz]\nhint = "a"', 1, "write 'quiz'"),
        ('[quiz]\nhint = "a"\nreveel = "b"', 3, "write 'reveal'"),
        ('[quiz]\nagree = "a"', 2, "move it under [consent]"),
        ('[countries]\nus = "a"', 2, "write 'US'"),
        ('[quiz]\nnumber = "{Nummer} von {total}"', 2, "{Nummer} cannot be filled in here. Write {number}"),
        ('[quiz]\nhint = "{hint.__class__}"', 2, "Remove it"),
        ('[quiz]\nnumber = "Frage {number}"', 2, "add {total}"),
        ('[quiz]\nnumber = "{number} von {total"', 2, "a brace has no partner"),
        ('[erasing]\noffer = "Löschen?"', 2, "put [square brackets]"),
        ('[erasing]\noffer = "[Löschen]]?"', 2, "put [square brackets]"),
        ('[quiz]\nhint = " "', 2, "this is empty"),
        ("[quiz]\nhint = 3", 2, "in quotes"),
        ('[quiz]\nhint = "a\\u0000"', 2, "cannot be shown"),
        (f'[quiz]\nhint = "{"a" * 2001}"', 2, "limit of 2,000"),
        ("[quiz]\nhint = „Tipp“", 2, "straight quotes"),
        ('[quiz]\nhint.other = "a"', 2, "has no forms"),
        ('[last_page]\nmissed.one = "{count}"', 2, "missed.other"),
        ('[last_page]\nmissed.other = "{count}"\nmissed.viele = "{count}"', 3, "no such form"),
        ('language = "ru"\n[last_page]\nmissed.other = "{count}"\nmissed.one = "один"', 4, "add {count}"),
    ],
    ids=lambda value: str(value)[-25:],
)
def test_a_mistake_gets_its_line_and_cure(read, text, line, cure):
    with pytest.raises(TomlError) as refusal:
        read(text)
    (problem,) = refusal.value.problems
    assert problem.line == line and cure in problem.cause


def test_a_mistake_in_any_phrase_of_the_copy_gets_its_own_line(read, monkeypatch):
    monkeypatch.setattr("webexp.study.phrases.reading.MAX_PROBLEMS", None)
    spoilt = re.sub(r'^(?!#|language)(.* = ")', r"\1{oops}", SOURCE, flags=re.MULTILINE)
    with pytest.raises(TomlError) as refusal:
        read(spoilt)
    lines = [number for number, line in enumerate(spoilt.splitlines(), 1) if "{oops}" in line]
    assert len(lines) >= len(PHRASES) and [problem.line for problem in refusal.value.problems] == lines


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_file_is_read_as_editors_save_it(read, encoding):
    text = 'language = "DE_at"\n[last_page]\nmissed.one = "Für eine"\nmissed.other = """\nFür\n  {count}"""'
    say = read(text, encoding)
    assert [say.language, *(say("last_page.missed", count=n) for n in (1, 2))] == [
        "de-AT",
        "Für eine",
        "Für 2",
    ]


def test_the_copy_changes_nothing_until_it_is_edited_and_whoever_has_begun_keeps_theirs(lab):
    first, early = load_study(lab.folder).design, Participant(lab.client(), "a1")
    lab.run("phrases")
    assert load_study(lab.folder).design.id == first.id
    lab.edit('"Begin the quiz"', '"Go!"', "phrases.toml")
    assert "already exists" in lab.run("phrases", fails=True).output
    early.client = lab.client()
    assert "Go!" in Participant(early.client, "b2").read() and "Begin the quiz" in early.read()
    assert load_study(lab.folder).design.consent_version == first.consent_version
    lab.edit('"I agree to take part"', '"Yes"', "phrases.toml")
    assert load_study(lab.folder).design.consent_version != first.consent_version


def test_check_notes_what_is_left_and_a_new_study_takes_the_phrases_along(lab):
    lab.run("phrases", "--language", "pl")
    lab.edit('"Research study"', '"Badanie"', "phrases.toml")
    lab.edit("The time ran out on {count} question.", "{count} pytanie", "phrases.toml")
    lab.edit("The time ran out on {count} questions.", "{count} pytania", "phrases.toml")
    notes = lab.run("check").output
    assert (
        f"{len(PHRASES) - 2} of {len(PHRASES)} phrases are still in English: every_page.stop_link," in notes
    )
    assert "last_page.missed: Polish also has .few (as for 2) and .many (as for 5)" in notes

    old, lab.folder = lab.folder, lab.folder.with_name("next")
    lab.run("init", "--from", old, *CONTACT)
    assert load_study(lab.folder).design.say("every_page.study") == "Badanie"
    lab.edit('{number} of {total}"', '{numer} z {total}"', "phrases.toml")
    assert "phrases.toml, line " in lab.run("check", fails=True).output
    (lab.folder / "phrases.toml").rename(lab.folder / "phrases.toml.txt")
    assert "phrases.toml.txt: this is not read" in lab.run("check").output


def test_whatever_still_calls_a_renamed_button_by_its_old_name_is_noted(lab):
    (lab.folder / "phrases.toml").write_text('[quiz]\nreveal = "Show words"')
    noted = {(one.file, one.setting) for one in review(lab.folder).findings if "“Show words”" in one.text}
    assert noted == {("instructions.md", ()), ("phrases.toml", ("instructions", "keys"))}
