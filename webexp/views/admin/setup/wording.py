"""Settings, files and values, in the words of the pages that edit them."""

from contextlib import suppress
from typing import Any

from flask import g, url_for

from stimuli.errors import InputError
from stimuli.support.toml import Location
from webexp.editing import settings_text
from webexp.editing.changes import Change
from webexp.editing.draft import Draft
from webexp.study.blocks import Block, Reward, Rules
from webexp.study.file_names import PHRASES_FILE, PLAN_FILE, SETTINGS_FILE
from webexp.study.findings import Finding
from webexp.views.admin.replies import counted, folder
from webexp.views.admin.setup.labels import about
from webexp.views.admin.setup.toml_form import field_id

TEXTS = {"consent": "Consent text", "instructions": "Instructions", "debrief": "Debrief"}
LISTS = ("blocks", "conditions", "questions")
_TITLES = {f"{name}.md": title for name, title in TEXTS.items()} | {
    SETTINGS_FILE: "Settings, blocks, conditions and questions",
    PLAN_FILE: "Analysis plan",
    PHRASES_FILE: "Buttons and messages",
}


def title_of(file: str) -> str:
    return _TITLES.get(file, f"Word list {file}")


def subject_of(finding: Finding) -> str:
    place = finding.setting
    if finding.file != SETTINGS_FILE:
        return title_of(finding.file or "")
    if (name := _entry_at(place)) is None:
        return about(place).label if place else "Settings"
    subject, rest = f"{str(place[0])[:-1].capitalize()} {name}", place[2:]
    if rest[:1] == ("blocks",) and rest[1:]:
        subject, rest = f"{subject} in the block {rest[1]}", rest[2:]
    label = _lowered(about(place).label) if rest else ""
    return subject if label in ("", "question") else f"{subject}, {label}"


def page_of(finding: Finding) -> str | None:
    """Where it can be fixed."""
    file, place = finding.file, finding.setting
    if file is None:
        return None
    if file == SETTINGS_FILE and (name := _entry_at(place)) is not None:
        return url_for("admin.setup.entries.edit", kind=place[0], name=name, _anchor=field_id(place[2:]))
    if file == SETTINGS_FILE and place and place[0] in LISTS:
        return url_for("admin.setup.entries.page", kind=place[0])
    if file in (SETTINGS_FILE, PHRASES_FILE):
        page = "settings" if file == SETTINGS_FILE else "phrases"
        return url_for(f"admin.setup.{page}.page", _anchor=field_id(place))
    if (name := file.removesuffix(".md")) in TEXTS:
        return url_for("admin.setup.texts.page", name=name)
    return (
        url_for("admin.setup.plan.page")
        if file == PLAN_FILE
        else url_for("admin.setup.words.page", name=file)
    )


def _entry_at(place: Location) -> str | None:
    if "document" not in g:
        g.document = {}
        with suppress(InputError):
            g.document = settings_text.read(Draft(folder()))
    is_in_one = len(place) > 1 and place[0] in LISTS
    return settings_text.value_at(g.document, (*place[:2], "name")) if is_in_one else None


def heading_of(change: Change) -> str:
    match change.place:
        case ("text", name):
            label = TEXTS.get(name, name)
        case ("phrase", section):
            label = f"Buttons and messages: {section.replace('_', ' ')}"
        case ("words",):
            label = "Cues whose words differ"
        case _:
            label = about(change.place).label
    return f"{label} {change.scope}".strip()


def shown(value: Any, place: Location = ()) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, Reward):
        first, second = (
            ("marked word", "other word") if value.by_mark else ("strong associate", "weak associate")
        )
        return f"{first} {100 * value.chances[0]:.4g}%, {second} {100 * value.chances[1]:.4g}%"
    if isinstance(value, dict):
        return "\n".join(
            f"{about((*place, key)).label}: {shown(one, (*place, key))}" for key, one in value.items()
        )
    if isinstance(value, list | tuple):
        more = f" and {len(value) - 60:,} more" if len(value) > 60 else ""
        return ", ".join(map(str, value[:60])) + more or "nothing"
    if value in (None, ""):
        return "nothing"
    return about(place).choices.get(value, str(value)) if place else str(value)


def summary_of(kind: str, entry: dict[str, Any]) -> str:
    """What a list of blocks, conditions or questions says of one."""
    if kind == "questions":
        when = str(entry.get("when", "after")).capitalize()
        private = ", private" * bool(entry.get("private", entry.get("kind") == "text"))
        return f"{when} the quiz, {entry.get('kind')}{private}: {entry.get('text')}"
    own = [_lowered(about((kind, rule)).label) for rule in entry if rule in Rules.model_fields]
    own += [f"rules in {block}" for block in entry.get("blocks", {})]
    size = f"{counted(entry['trials'], 'trial')}. " if "trials" in entry else ""
    return size + (f"Sets: {', '.join(own)}." if own else "No rules of its own.")


def rules_of(block: Block) -> str:
    """In one line, apart from its texts."""
    parts = (
        f"{counted(block.trials, 'trial')} from {block.word_list}",
        f"rewards: {shown(block.reward)}",
        f"{block.time_limit_s} s{', then the trial ends' * block.is_hard}",
        "no feedback" * (not block.feedback),
        "intent is measured" * block.measure_intent,
    )
    return " · ".join(filter(None, parts))


def _lowered(label: str) -> str:
    return label[0].lower() + label[1:]
