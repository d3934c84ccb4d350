"""Fills the settings into a study's texts, so that the two cannot disagree."""

import re
from pathlib import Path

from jinja2 import StrictUndefined, TemplateError, TemplateSyntaxError, nodes
from jinja2.meta import find_undeclared_variables
from jinja2.sandbox import SandboxedEnvironment

from stimuli.errors import InputError
from stimuli.support.text import read_text
from webexp.study.money import cents, display
from webexp.study.settings import Settings

FILES = ("consent.md", "instructions.md", "debrief.md")

_jinja = SandboxedEnvironment(
    undefined=StrictUndefined,
    # A name such as "Lab *7*" stays text.
    finalize=lambda value: re.sub(r"([\\`*_\[\]<>~])", r"\\\1", str(value)),
)


def fill_texts(folder: Path, settings: Settings) -> dict[str, str]:
    values = _values(settings)
    texts = {Path(name).stem: _fill(folder / name, values) for name in FILES}
    texts["instructions_with_intent"] = _fill(folder / "instructions.md", values | {"measure_intent": True})
    return texts


def _values(settings: Settings) -> dict[str, object]:
    pay, quiz = settings.pay, settings.quiz
    amounts = {"base_pay": pay.base, "bonus": pay.bonus, "max_bonus": pay.bonus * quiz.trials}
    return {
        **{name: display(cents(amount), pay.currency) if amount else "" for name, amount in amounts.items()},
        **{f"ethics_{name}": value for name, value in settings.ethics},
        "title": settings.title,
        "researcher": settings.researcher.name,
        "email": settings.researcher.email,
        "institution": settings.researcher.institution,
        "minutes": pay.minutes,
        "trials": quiz.trials,
        "time_limit": quiz.time_limit_s,
        "measure_intent": False,
    }


def _fill(path: Path, values: dict[str, object]) -> str:
    try:
        tree = _jinja.parse(read_text(path))
        unknown = find_undeclared_variables(tree) - values.keys()
        for name in tree.find_all(nodes.Name):
            if name.name in unknown:
                raise InputError(
                    f"{path}, line {name.lineno}: there is no value called {name.name!r}. "
                    f"Use one of: {', '.join(sorted(values))}."
                )
        text = _jinja.from_string(tree).render(values).strip()
    except TemplateError as error:
        place = f", line {error.lineno}" if isinstance(error, TemplateSyntaxError) else ""
        raise InputError(f"{path}{place}: {error.message} Check the braces there.") from error
    if not text:
        raise InputError(f"{path} is empty. Write the text that participants should read.")
    return text
