"""Settings, files and values, in the words of the pages that edit them."""

from flask import url_for

from webexp.study.file_names import PLAN_FILE, SETTINGS_FILE
from webexp.study.findings import Finding
from webexp.views.admin.setup.settings_form import FIELDS
from webexp.views.admin.setup.texts import TITLES


def label_of(place: tuple[str | int, ...]) -> str:
    match place:
        case ("text", str(name)):
            return TITLES.get(name, name)
        case ("condition", name, key):
            return f"{'Hint' if key == 'hint' else 'Measure intent'} of {name}"
        case ("conditions", int(index), *_):
            return f"Condition {index + 1}"
        case ("words",):
            return "Cues whose words differ"
    name = "-".join(part for part in place if isinstance(part, str))
    return FIELDS[name].args[0] if name in FIELDS else name.replace("-", " ").capitalize()


def title_of(file: str) -> str:
    """Of the page that edits it."""
    titles = {f"{name}.md": title for name, title in TITLES.items()}
    return (titles | {SETTINGS_FILE: "Settings", PLAN_FILE: "Analysis plan"}).get(file, "Word list")


def page_of(finding: Finding) -> str | None:
    """Where it can be fixed."""
    if finding.file is None:
        return None
    if finding.file == SETTINGS_FILE:
        return url_for("admin.setup.settings.page", _anchor="-".join(map(str, finding.setting)) or None)
    if (name := finding.file.removesuffix(".md")) in TITLES:
        return url_for("admin.setup.texts.page", name=name)
    return url_for("admin.setup.plan.page" if finding.file == PLAN_FILE else "admin.setup.words.page")


def shown(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, list | tuple):
        more = f" and {len(value) - 60:,} more" if len(value) > 60 else ""
        return ", ".join(value[:60]) + more or "nothing"
    return "nothing" if value in (None, "") else str(value)


def sentence(text: str) -> str:
    return text[:1].upper() + text[1:].removesuffix(".") + "."
