"""Notices a question or a score that has changed under its name, since both versions will share a column."""

from collections.abc import Iterator

from sqlalchemy import Connection

from stimuli.support.consent import folded, is_about_consent
from webexp.storage.designs import taken_designs
from webexp.study.design import Design
from webexp.study.findings import Finding, note, problem
from webexp.study.questions.declaration import Question, scores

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
        *_on_consent(design, taken),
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


def _on_consent(design: Design, taken: list[Design]) -> Iterator[Finding]:
    """A plan's rule finds refusals by the question's name and the answer, so both must keep their meaning."""
    earlier = {one for each in taken for one in each.questions if is_about_consent(one.name)}
    for index, one in enumerate(design.questions):
        alike = {old.name for old in earlier if folded(old.text) == folded(one.text)}
        if alike and not is_about_consent(one.name):
            cause = f"people were asked this as {min(alike)!r}. Keep the word consent in its name"
            yield problem(("questions", index, "name"), f"{cause}, or a refusal would no longer count")
        elif one.name not in alike and any(old.name == one.name and _overlap(old, one) for old in earlier):
            cause = f"people were asked {one.name!r} in other words, so one answer could mean two things"
            cure = f"Call this one {one.name + '_2'!r}, and give each a rule in the plan"
            yield problem(("questions", index, "text"), f"{cause}. {cure}")


def _overlap(old: Question, new: Question) -> bool:
    return old.kind != "choice" or any(map(new.could_give, old.options))


def _meanings(design: Design) -> dict[str, list[object]]:
    items = {one.name: [one] for one in design.questions} | scores(design.questions)
    return {name: [one.model_dump(include=_MEANING) for one in parts] for name, parts in items.items()}
