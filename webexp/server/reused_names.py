"""Notices a question or a score that has changed under its name, since both versions will share a column."""

from collections.abc import Iterator
from difflib import get_close_matches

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
    is_asked = any(is_about_consent(one.name) for one in design.questions)
    for index, one in enumerate(design.questions):
        alike = {
            old.name
            for old in earlier
            if get_close_matches(folded(one.text), [folded(old.text)], cutoff=0.75)
        }
        if alike and not is_asked:
            cause = f"people were asked this as {min(alike)!r}. Keep the word consent in its name"
            yield problem(("questions", index, "name"), f"{cause}, or a refusal would no longer count")
        if any(old.name == one.name and _is_ambiguous(old, one) for old in earlier):
            cause = f"people were asked {one.name!r} in other words, so one answer could mean two things"
            cure = f"Call this one {one.name + '_2'!r}, and give each a rule in the plan"
            yield problem(("questions", index, "text"), f"{cause}. {cure}")
    if earlier and not is_asked:
        gone = min(old.name for old in earlier)
        yield note(
            ("questions",),
            f"{gone!r} is gone. Newcomers can refuse only in a question with consent in its name",
        )


def _is_ambiguous(old: Question, new: Question) -> bool:
    if old.kind == new.kind == "choice":
        return folded(old.text) != folded(new.text) and any(map(new.could_give, old.options))
    return [*map(folded, (old.kind, old.text, *old.options))] != [
        *map(folded, (new.kind, new.text, *new.options))
    ]


def _meanings(design: Design) -> dict[str, list[object]]:
    items = {one.name: [one] for one in design.questions} | scores(design.questions)
    return {name: [one.model_dump(include=_MEANING) for one in parts] for name, parts in items.items()}
