import os
import pty
import re
import subprocess
import sys
import tomllib

import pytest
from click.testing import CliRunner
from werkzeug.security import check_password_hash

from stimuli.errors import InputError
from tests.support.lab import CONTACT
from tests.support.participant import Participant
from webexp.commands import main
from webexp.server.readiness import review
from webexp.study.creation import from_template
from webexp.study.folder import load_study


def test_init_writes_the_published_design(lab):
    design = load_study(lab.folder).design
    assert [condition.name for condition in design.conditions] == ["no_hint", "weak_hint", "strong_hint"]
    assert (design.trials, len(design.triplets), design.time_limit_s) == (50, 50, 30)
    assert not any(condition.measure_intent for condition in design.conditions)
    assert lab.password not in "".join(path.read_text("utf-8") for path in lab.folder.iterdir())


def test_init_never_overwrites(lab):
    lab.edit("Questions", "Our own heading", "consent.md")
    (lab.folder / "study.toml").unlink()
    assert "already exists" in lab.run("init", *CONTACT, fails=True).stderr
    assert "Our own heading" in (lab.folder / "consent.md").read_text("utf-8")
    assert not (lab.folder / "study.toml").exists()


@pytest.mark.parametrize(
    ("options", "cause"),
    [(CONTACT[:4], "--institution"), ((*CONTACT, "--email", "lab"), "not an email address")],
)
def test_init_writes_nothing_from_bad_options(tmp_path, options, cause):
    result = CliRunner().invoke(main, ["init", str(tmp_path / "new"), *options])
    assert result.exit_code and cause in result.stderr
    assert not list(tmp_path.iterdir())


def test_init_asks_at_a_terminal_and_keeps_names_as_text(tmp_path):
    ours, theirs = pty.openpty()
    os.write(ours, 'The "A" *lab* <b> {{ x }} \\ é\n'.encode())
    command = [sys.executable, "-m", "webexp", "init", tmp_path, *CONTACT[2:]]
    subprocess.run(command, stdin=theirs, capture_output=True, check=True)
    assert load_study(tmp_path).settings.researcher.name == 'The "A" *lab* <b> {{ x }} \\ é'


def test_a_new_study_has_a_plan_and_does_not_ask_about_politics(lab):
    assert tomllib.loads((lab.folder / "plan.toml").read_text("utf-8"))["hypotheses"]
    assert load_study(lab.folder).design.demographics == ("age", "gender", "country", "first_language")


def test_init_does_not_adopt_the_data_left_in_a_folder(tmp_path):
    (tmp_path / "ledger.jsonl").touch()
    assert "ledger.jsonl already exists" in CliRunner().invoke(main, ["init", str(tmp_path), *CONTACT]).stderr


def init_from(old, *options):
    new = old.folder.with_name("new")
    return new, CliRunner().invoke(main, ["init", str(new), "--from", str(old.folder), *options])


def test_a_study_made_from_another_has_its_design_and_nothing_of_its_run(lab):
    lab.set(trials=2, completion_code="OLD-CODE", exit_url="https://panel.example/old?p={id}")
    lab.edit("[pay]", "# Agreed with the department\n[pay]")
    lab.edit("Please do not", "Your code is OLD-CODE. Please do not", "debrief.md")
    lab.edit("alpha = 0.05", "alpha = 0.01", "plan.toml")
    Participant(lab.client(), "a1").finish()
    new, result = init_from(lab)

    assert {path.name for path in new.iterdir()} == {
        *("study.toml", "plan.toml", "triplets.csv", "consent.md", "instructions.md", "debrief.md"),
        "folder.path",
    }
    assert (new / "folder.path").read_text() == str(new.resolve())
    before, after = load_study(lab.folder), load_study(new)
    assert after.design == before.design
    assert after.settings.identity.id != before.settings.identity.id
    assert (after.settings.recruitment.completion_code, after.settings.recruitment.exit_url) == ("", "")
    assert "# Agreed with the department" in (new / "study.toml").read_text("utf-8")
    assert "alpha = 0.01" in (new / "plan.toml").read_text("utf-8")
    for remark in (
        "recruitment.completion_code",
        "recruitment.exit_url",
        "debrief.md still holds 'OLD-CODE'",
    ):
        assert remark in result.stdout

    stored, password = (
        after.settings.identity.first_password_hash,
        re.search(r"password: (\S+)", result.stdout)[1],
    )
    assert check_password_hash(stored, password) and not check_password_hash(stored, lab.password)
    assert CliRunner().invoke(main, ["check", str(new)]).exit_code == 0


def test_options_outrank_the_old_study_and_a_word_list_from_elsewhere_is_copied_in(lab):
    (lab.folder / "triplets.csv").rename(lab.folder.parent / "shared.csv")
    lab.set(word_list="../shared.csv", completion_code="OLD")
    new, _ = init_from(lab, "--completion-code", "NEW", "--email", "other@example.org")
    settings = load_study(new).settings
    assert (settings.quiz.word_list, settings.recruitment.completion_code) == ("shared.csv", "NEW")
    assert (settings.researcher.email, settings.researcher.name) == ("other@example.org", "The study team")


def test_nothing_is_made_from_a_study_that_lacks_a_file(lab):
    (lab.folder / "debrief.md").unlink()
    new, result = init_from(lab)
    assert "debrief.md does not exist" in result.stderr and not new.exists()


def test_every_word_list_comes_along_under_a_name_of_its_own(lab):
    words = (lab.folder / "triplets.csv").read_text("utf-8").splitlines(keepends=True)
    for place, rows in (("early", words[1:31]), ("late", words[31:])):
        (lab.folder / place).mkdir()
        (lab.folder / place / "triplets.csv").write_text("".join([words[0], *rows]), "utf-8")
    lab.design(
        '[[blocks]]\nname = "a"\ntrials = 30\nword_list = "early/triplets.csv"\n'
        '[[blocks]]\nname = "b"\ntrials = 20\n'
        '[[conditions]]\nname = "one"\nblocks.b.word_list = "late/triplets.csv"\n'
    )
    lab.run("phrases", "--language", "de")
    new, _ = init_from(lab)
    before, after = load_study(lab.folder).design, load_study(new).design
    assert [*map(after.words_of, after.every_block)] == [*map(before.words_of, before.every_block)]
    assert after.say.language == "de" and not (new / "early").exists()


def test_a_template_and_another_study_exclude_each_other(lab):
    new, result = init_from(lab, "--template", "casino")
    assert "leave out --template or --from" in result.stderr and not new.exists()


def test_a_study_that_takes_up_a_template_keeps_what_is_its_own(lab):
    lab.set(
        title="Ours", currency="JPY", base=200, bonus=2, cap=500, completion_code="C0DE", countries=["JP"]
    )
    before = load_study(lab.folder).settings
    for name, content in from_template("casino", (lab.folder / "study.toml").read_text("utf-8")).items():
        (lab.folder / name).write_bytes(content)
    after = review(lab.folder).require().settings
    for name in ("title", "identity", "researcher", "eligibility"):
        assert getattr(after, name) == getattr(before, name)
    assert (after.pay.base, after.pay.minutes, after.recruitment.cap) == (200, 10, 500)
    assert [block.name for block in after.blocks] == ["casino"]


@pytest.mark.parametrize(("template", "toml"), [("../plan", ""), ("casino", "[pay"), ("casino", "pay = 3")])
def test_a_template_needs_its_name_and_readable_settings(template, toml):
    with pytest.raises(InputError):
        from_template(template, toml)
