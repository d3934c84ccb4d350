import re
from dataclasses import dataclass
from pathlib import Path
from textwrap import dedent

ROOT = Path(__file__).parents[2]
PAGES = {path: path.read_text("utf-8") for path in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]}

_FENCE = re.compile(r'^ *```(\w*)(?: title="(.+?)")?\n(.*?)^ *```', re.DOTALL | re.MULTILINE)


@dataclass
class Example:
    language: str
    file: str
    text: str


def examples(page):
    return [Example(language, file, dedent(text)) for language, file, text in _FENCE.findall(PAGES[page])]


def inline_code(page):
    return [" ".join(code.split()) for code in re.findall("`([^`]+)`", _FENCE.sub("", PAGES[page]))]


def quotations(page):
    """The unbroken stretches of its block quotes, without their italics."""
    quotes = re.findall(r"(?:^> .*\n)+", PAGES[page], re.MULTILINE)
    return [" ".join(re.sub(r"(?m)^> |\*", "", part).split()) for one in quotes for part in one.split("…")]
