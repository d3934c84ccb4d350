"""The manual's settings, phrases and plans are valid in the file that their title names."""

import tomllib

import pytest
import tomlkit

import analysis
from analysis.findings.plan.fit import plan_for
from tests.docs.pages import PAGES, examples


def on_each(file):
    found = [(page, one.text) for page in PAGES for one in examples(page) if one.file == file]
    assert found
    return pytest.mark.parametrize("text", [pytest.param(text, id=page.name) for page, text in found])


@on_each("study.toml")
def test_settings_pass_the_check(text, lab):
    path = lab.folder / "study.toml"
    settings = tomllib.loads(path.read_text("utf-8"))
    for name, value in tomllib.loads(text).items():
        settings[name] = settings[name] | value if isinstance(value, dict) else value
    path.write_text(tomlkit.dumps(settings), "utf-8")
    lab.run("check")


@on_each("phrases.toml")
def test_phrases_pass_the_check(text, lab):
    (lab.folder / "phrases.toml").write_text(text, "utf-8")
    lab.run("check")


@on_each("plan.toml")
def test_plans_fit_the_manuals_study(text, rehearsal, tmp_path):
    (tmp_path / "plan.toml").write_text(text, "utf-8")
    assert plan_for(analysis.load(rehearsal), tmp_path / "plan.toml")


def test_every_example_names_its_file():
    nameless = {
        page.name for page in PAGES for one in examples(page) if one.language == "toml" and not one.file
    }
    assert nameless <= {"running.md"}  # whose recruiters test_coverage.py checks
