import re
import tomllib

import click
import pytest

import analysis.commands
import webexp.commands
from tests.docs.pages import PAGES, ROOT
from webexp.study.section import Section
from webexp.study.settings import Recruitment


@pytest.mark.parametrize(
    ("name", "group"), [("webexp", webexp.commands.main), ("analysis", analysis.commands.main)]
)
def test_every_command_is_documented(name, group):
    commands = [f"{name} {command}" for command in group.list_commands(click.Context(group))]
    assert commands and [command for command in commands if command not in "".join(PAGES.values())] == []


def test_every_setting_is_documented():
    text = "".join(PAGES[ROOT / f"docs/{name}.md"] for name in ("settings", "designs", "questions"))
    sections = [one for one in Section.__subclasses__() if one.__name__ not in ("Design", "Example")]
    assert [name for section in sections for name in section.model_fields if f"`{name}`" not in text] == []


def test_the_recruiter_examples_are_valid_settings():
    examples = re.findall(r"```toml\n(.*?)```", PAGES[ROOT / "docs/running.md"], re.DOTALL)
    parameters = [Recruitment(**tomllib.loads(example)).id_parameter for example in examples]
    assert parameters == ["participantId", "code", ""]


@pytest.mark.parametrize("page", PAGES, ids=lambda path: path.name)
def test_links_lead_somewhere_and_the_readme_lists_every_page(page):
    assert page.name == "README.md" or f"(docs/{page.name})" in PAGES[ROOT / "README.md"]
    for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", PAGES[page]):
        target = (page.parent / file).resolve() if file else page
        assert target.exists(), file
        if anchor:
            headings = re.findall(r"^#+ (.*)", PAGES[target], re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", text).lower().replace(" ", "-") for text in headings]
