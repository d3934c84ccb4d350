"""Every command in the manual is run, in the order in which its page gives them."""

import re
from contextlib import ExitStack
from pathlib import Path

import click
import docx
import pytest

from tests.docs.pages import PAGES, ROOT, examples, inline_code, quotations
from tests.docs.reader import PROGRAMS, Reader

# They set up a machine, which `make test` must not do.
SETTING_UP = {
    "sudo deploy/install.sh": "make test-server",
    "pipx install": "tests/test_wheel.py",
    "pip install": "tests/test_wheel.py",
    "py -m": "make test-windows",
    "docker compose": "nothing, as docs/validation.md says",
    "python -m analysis.strategies.training": "tests/analysis/strategies/test_training.py",
}
on_each_page = pytest.mark.parametrize("page", PAGES, ids=lambda path: path.name)


def assert_is_a_target(command):
    target, *options = command.partition("#")[0].split()[1:]
    assert re.search(f"^{target}:", (ROOT / "Makefile").read_text("utf-8"), re.MULTILINE), command
    for name in re.findall(r"\w+", " ".join(options).partition("ONLY=")[2]):
        assert (ROOT / f"tests/benchmarks/{name}.py").exists(), command


def paper():
    return " ".join(" ".join(one.text for one in docx.Document("report/report.docx").paragraphs).split())


@on_each_page
def test_the_examples_run_and_give_what_is_quoted(page, rehearsal, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with ExitStack() as stack:
        reader = Reader(rehearsal, stack)
        for example in examples(page):
            if example.file:
                reader.provide(Path(example.file).parts[0])
                Path(example.file).write_text(example.text, "utf-8")
        for example in examples(page):
            if example.language == "python":
                reader.runs(example.text)
            for line in example.text.splitlines():
                if example.language not in ("sh", "powershell"):
                    assert not re.match(r"(webexp|analysis|make) [a-z]", line), "mark the block as sh"
                elif line.startswith("make "):
                    assert_is_a_target(line)
                elif not line.startswith(("#", *SETTING_UP)):
                    reader.types(line)
    assert [words for words in quotations(page) if words not in paper()] == []


def test_the_example_report_has_quotations():
    assert "Late and interrupted trials (12 of 7,400) are left out." in quotations(
        ROOT / "docs/example-report.md"
    )


@on_each_page
def test_commands_in_running_text_exist_with_their_options(page):
    for code in inline_code(page):
        program, *words = code.split()
        if program == "make" and words:
            assert_is_a_target(code)
        if code.startswith("python -m "):
            assert (ROOT / f"{words[1].replace('.', '/')}.py").exists(), code
        command = PROGRAMS.get(program)
        while isinstance(command, click.Group) and words and not words[0].startswith("-"):
            command = command.get_command(click.Context(command), words.pop(0))
            assert command, code
        if command:
            known = {name for one in command.get_params(click.Context(command)) for name in one.opts}
            assert {word for word in words if word.startswith("--")} <= known, code
