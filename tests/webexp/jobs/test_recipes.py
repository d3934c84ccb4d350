from importlib import import_module

import click
import pytest

from webexp.jobs.recipes import RECIPES


@pytest.mark.parametrize("name", RECIPES)
def test_each_line_is_one_that_its_command_accepts(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for folder in ("DIR", "data"):
        (tmp_path / folder).mkdir()
    for file in ("codes.xlsx", "plan.toml"):
        (tmp_path / file).touch()
    for step in RECIPES[name].commands:
        program, verb, *words = step.line.split()
        main = import_module(f"{program}.commands").main
        parsed = main.get_command(click.Context(main), verb).make_context(verb, list(words))
        assert {word for word in words if not word.startswith("--")} <= set(map(str, parsed.params.values()))
        assert set(step.options) <= {name for option in parsed.command.params for name in option.opts}
