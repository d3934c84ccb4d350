"""Whether participants will read what the experimenter meant them to."""

import re
from collections.abc import Iterator

from stimuli.support.toml import Location
from webexp.study.braces import markdown_fault
from webexp.study.file_names import CONSENT_FILE
from webexp.study.findings import Finding, note, problem
from webexp.study.folder import Study
from webexp.study.phrases.phrasebook import ENGLISH

MAX_SETTING_LENGTH = 5000

_BRACES = re.compile(r"\{[{%#]|[%#}]\}|\{\s*[a-z_]+\s*\}")
_NOT_SHOWN = re.compile(r"</?[a-zA-Z][a-zA-Z0-9]*(?:\s[^<>]{0,200})?/?>|<!--|!\[[^\[\]]*\]\(")


def written_settings(study: Study) -> Iterator[Finding]:
    settings = study.settings
    written: dict[Location, str] = {
        ("title",): settings.title,
        **{("ethics", name): text for name, text in settings.ethics},
        **{at: text for at, text in settings.written_rules.items() if at[-1] in ("hint", "text")},
    }
    for setting, text in written.items():
        if len(text) > MAX_SETTING_LENGTH:
            yield problem(setting, f"this is over the limit of {MAX_SETTING_LENGTH:,} characters; shorten it")
        elif fault := markdown_fault(text):
            yield problem(setting, fault)
        elif _BRACES.search(text):
            yield problem(
                setting,
                "nothing is filled in here, so participants would see the braces. Write the words themselves",
            )
        elif found := _NOT_SHOWN.search(text):
            yield note(setting, _stays_text(found[0]))


def contact(study: Study) -> Iterator[Finding]:
    # Only a note, so that a new server can start, and its owner fill this in on the dashboard.
    if study.settings.researcher.email.endswith(".invalid"):
        yield note(("researcher", "email"), "this is a placeholder. Fill in your details before you open")


def markup(study: Study) -> Iterator[Finding]:
    for name in ("consent", "instructions", "debrief"):
        if found := _NOT_SHOWN.search(re.sub(r"\\.", "", study.design.texts[name])):
            yield Finding("note", _stays_text(found[0]), f"{name}.md")


def ethics(study: Study) -> Iterator[Finding]:
    details, texts = study.settings.ethics, study.design.texts
    shown = _letters(" ".join(texts.values()))
    for name, value in details:
        if _letters(value) not in shown:
            # The report names the board and the protocol, so those are never without effect.
            yield (note if name in ("board", "protocol") else problem)(
                ("ethics", name), f"no text shows this. Write {{{{ ethics_{name} }}}} in the consent text"
            )
    wanted = {"board": "ethics board", "retention": "storage period", "legal_basis": "legal basis"}
    for name, words in wanted.items():
        if not getattr(details, name):
            yield note(("ethics", name), f"fill this in, so that the consent text names the {words}")


def what_is_asked(study: Study) -> Iterator[Finding]:
    design = study.design
    consent = design.texts["consent"].casefold()
    asked = [design.say(f"asked.{name}") for name in design.demographics]
    if unnamed := [
        one for one in asked if not re.search(rf"(?<![a-z]){re.escape(one.casefold())}(?![a-z])", consent)
    ]:
        yield Finding(
            "note",
            f"people are asked for their {ENGLISH.join(unnamed)}, which this text does not say in "
            "those words. {{ demographics }} lists what is asked",
            CONSENT_FILE,
        )
    is_measured = any(one.measure_intent for one in design.conditions)
    if is_measured and design.texts["instructions"] == design.texts["instructions_with_intent"]:
        cure = "Explain it between {% if measure_intent %} and {% endif %}"
        yield Finding("note", f"some people will be asked to mark their intent. {cure}", "instructions.md")


def _stays_text(markup: str) -> str:
    return f"participants will see {markup!r} as it is typed, because HTML and images are not shown"


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, text.casefold()))


CHECKS = (written_settings, contact, markup, ethics, what_is_asked)
