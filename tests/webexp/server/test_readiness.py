import os
import shutil
import sqlite3
from contextlib import closing

import pytest

from tests.support.participant import Participant
from tests.support.questions import CHECK, PEN, PLANS, SEEN, ask
from tests.webexp.study.test_design import RELEASED
from webexp.server.readiness import review


@pytest.mark.parametrize(
    ("settings", "cause"),
    [({"id_parameter": ""}, "no list can name them"), ({"declined_code": "N0"}, "no effect")],
)
def test_serve_and_rehearse_refuse_what_check_refuses(lab, tmp_path, settings, cause):
    lab.set(**settings)
    assert cause in lab.run("check", fails=True).stdout
    assert cause in lab.run("rehearse", "--out", tmp_path / "data", "--participants", 1, fails=True).stderr
    assert cause in lab.run("serve", fails=True).stderr
    assert not (lab.folder / "study.db").exists() and not (tmp_path / "data").exists()


def test_a_study_that_check_refuses_can_still_be_paid_exported_and_backed_up(lab, tmp_path):
    lab.set(trials=2, currency="JPY", bonus=0.25, declined_code="N0")
    Participant(lab.client(), "a1").finish()
    lab.edit("{{ max_bonus }}", "{{ bonus * trials }}", "consent.md")
    lab.run("check", fails=True)
    assert lab.bonuses() == {"a1": "0.50"}
    lab.mark_paid("a1,0.50")
    assert lab.export().column("bonus") == ["0.50"]
    lab.run("backup", "--out", tmp_path / "backup.db")


def test_a_draft_stands_in_for_the_folder_and_each_file_has_its_say(lab, tmp_path):
    draft = tmp_path / "draft"
    draft.mkdir()
    (draft / "debrief.md").write_text("Thanks from {{ researcher }}.", "utf-8")
    study = review(lab.folder, draft=draft).require()
    assert (study.folder, study.design.texts["debrief"]) == (lab.folder, "Thanks from The study team.")

    (draft / "consent.md").write_text("Hello\n{{ nobody }}", "utf-8")
    (draft / "triplets.csv").write_text("cue,strong,weak\nbell,,horn\n", "utf-8")
    found = review(lab.folder, draft=draft)
    assert [(one.file, one.line) for one in found.problems] == [("triplets.csv", None), ("consent.md", 2)]
    assert found.study is None and str(draft) not in "".join(map(str, found.findings))


def test_the_currency_is_fixed_once_someone_has_consented(any_lab):
    Participant(any_lab.client(), "a1")
    any_lab.set(currency="GBP")
    (problem,) = review(any_lab.folder, database=any_lab.database()).problems
    assert problem.setting == ("pay", "currency") and "promised USD" in problem.text
    assert problem.text in any_lab.run("check", fails=True).stdout


@pytest.mark.parametrize(
    ("variable", "offers_volumes"), [("RENDER", True), ("FLY_APP_NAME", True), ("K_SERVICE", False)]
)
def test_sqlite_needs_a_disk_that_lasts(lab, monkeypatch, variable, offers_volumes):
    monkeypatch.setenv(variable, "1")
    mounts = {"/"}
    monkeypatch.setattr(os.path, "ismount", lambda path: str(path) in mounts)
    assert "would lose data" in lab.run("check", fails=True).stdout
    mounts.add(str(lab.folder.resolve()))
    lab.run("check", fails=not offers_volumes)


def test_a_released_study_is_ready_and_checking_does_not_migrate_it(tmp_path):
    folder = shutil.copytree(RELEASED / "study", tmp_path / "study")
    with closing(sqlite3.connect(folder / "study.db")) as database:
        database.executescript((RELEASED / "database.sql").read_text("utf-8"))
        assert review(folder).problems == []
        assert database.execute("SELECT * FROM alembic_version").fetchall() == [("0001",)]


def test_a_plan_that_the_report_could_not_use_is_pointed_out_in_time(lab):
    def about_the_plan():
        return [(one.level, one.text) for one in review(lab.folder).findings if one.file == "plan.toml"]

    assert about_the_plan() == []
    lab.edit('"strong_hint"', '"told"')
    assert [(level, "no condition strong_hint" in text) for level, text in about_the_plan()] == [
        ("note", True)
    ]
    (lab.folder / "plan.toml").write_text('[exclude]\nflags = ["flag_clock", "flag_slow"]')
    assert [text.partition(",")[0] for _, text in about_the_plan()] == [
        "there is no flag 'flag_slow'. Choose from flag_fast"
    ]
    (lab.folder / "plan.toml").write_text("alpha = 0,05")
    assert "not valid TOML" in about_the_plan()[0][1]
    (lab.folder / "plan.toml").write_text("#" * 100_001)
    assert about_the_plan()[0][0] == "problem"


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("chance:a@two", "chance:a@three", "has no block three"),
        ("chance:a@two", "change:a@one", "a change needs an earlier block"),
        ("chance:a@two", "countered:a-b", "need marked intents"),
        ("chance:a@two", "rt:b-a", 'write "rt:a-b"'),
        ("chance:a@two", "regrett:a-b", "is not a test of this study"),
        ("chance:a@two", "regret:a-b@two", 'on accuracy, with "accuracy:a-b@two"'),
        ("chance:a@two", "timeouts:a-b", "neither condition has a hard deadline"),
        ("positive", "upward", "negative"),
        ("smallest_d = 0.5", "", "smallest_d"),
        ("[[", "per_grup = 5\n[[", "per_group"),
    ],
)
def test_check_names_what_the_analysis_would_refuse_in_a_plan(lab, old, new, words):
    lab.design("""
        [[blocks]]
        name = "one"
        trials = 2
        [[blocks]]
        name = "two"
        trials = 2
        [[conditions]]
        name = "a"
        [[conditions]]
        name = "b"
        blocks.two.reward = { strong = 1, weak = 0 }
    """)
    plan = '[[hypotheses]]\nname = "H"\ntest = "chance:a@two"\ndirection = "positive"\nsmallest_d = 0.5'
    (lab.folder / "plan.toml").write_text(plan)
    assert "plan.toml" not in lab.run("check").output
    lab.edit(old, new, "plan.toml")
    assert words in " ".join(lab.run("check").output.split())


@pytest.mark.parametrize(
    ("rule", "level", "words"),
    [
        ('exclude.failed = ["understod"]', "problem", "called 'understod'. Choose from understood, seen"),
        ('exclude.answers.understod = "A word"', "problem", "called 'understod'"),
        ("exclude.below.crae = 2", "problem", "called 'crae'"),
        ('moderators = ["seen"]', "problem", "seen is no score, scale or number"),
        ('moderators = ["understood_attempts"]', "problem", "is no score, scale or number"),
        ("exclude.below.seen = 2", "problem", "seen is no score, scale or number"),
        ('exclude.answers.plans = "Never"', "problem", "plans holds the points 1 to 5"),
        ('moderators = ["wit"]', "problem", "called 'wit'"),
        ('exclude.answers.seen = ["yes", "maybe"]', "problem", "no option 'maybe'. Choose from 'yes', 'no'"),
        ('exclude.answers.understood = "a  word"', "note", "gave the RIGHT answer to understood"),
        ("exclude.answers.pen = 0.17", "note", "gave the RIGHT answer to pen"),
    ],
)
def test_a_plans_rules_on_questions_are_held_to_the_study(lab, rule, level, words):
    ask(lab, CHECK, SEEN, PLANS, PEN)
    (lab.folder / "plan.toml").write_text(f"exclude.above.understood_attempts = 2\n{rule}")
    (found,) = (one for one in review(lab.folder).findings if one.file == "plan.toml")
    assert found.level == level and words in found.text
