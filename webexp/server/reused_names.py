"""Notices a question or a score that has changed under its name, since both versions will share a column."""

from sqlalchemy import Connection

from webexp.storage.designs import taken_designs
from webexp.study.design import Design
from webexp.study.findings import Finding, note
from webexp.study.questions.declaration import scores

_MEANING = {"name", "kind", "text", "options", "answer", "reversed"}


def findings(connection: Connection, design: Design) -> list[Finding]:
    if not design.questions:
        return []
    now, taken = _meanings(design), taken_designs(connection, with_previews=False)
    changed = {
        name
        for earlier in taken
        for name, meaning in _meanings(earlier).items()
        if now.get(name, meaning) != meaning
    }
    # Backwards, so that a score's note stands at its first item.
    places = {
        name: ("questions", index, key)
        for index, one in reversed(list(enumerate(design.questions)))
        for key, name in (("name", one.name), ("score", one.score))
    }
    cure = "Both will share one column, so give it a new name if its meaning has changed"
    promised = {one.name for earlier in taken for one in earlier.questions if one.private}
    still_private = "this was private when people answered it, so public data leave it out for everyone"
    return [
        *(
            note(places[name], f"people were given another version of {name!r}. {cure}")
            for name in sorted(changed)
        ),
        *(
            note(
                ("questions", index, "private"),
                f"{still_private}. To publish new answers, give it a new name",
            )
            for index, one in enumerate(design.questions)
            if one.name in promised and not one.private
        ),
    ]


def _meanings(design: Design) -> dict[str, list[object]]:
    items = {one.name: [one] for one in design.questions} | scores(design.questions)
    return {name: [one.model_dump(include=_MEANING) for one in parts] for name, parts in items.items()}
