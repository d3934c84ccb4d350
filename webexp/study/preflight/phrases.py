"""What would leave a translated or reworded study partly in the old words."""

import re
from collections.abc import Iterator

from webexp.study.file_names import PHRASES_FILE
from webexp.study.findings import Finding
from webexp.study.folder import Study
from webexp.study.phrases.catalogue import PHRASES, forms_of
from webexp.study.phrases.language import plural_forms
from webexp.study.phrases.phrasebook import ENGLISH

MOST_NAMED = 12
# Those that our texts and phrases call by name.
BUTTONS = ("quiz.reveal", "every_page.continue", "every_page.stop_link")


def misnamed(study: Study) -> Iterator[Finding]:
    """Editors add .txt, and browsers a number."""
    if not (study.folder / PHRASES_FILE).exists() and not study.design.phrases:
        for path in study.folder.glob("[Pp]hrases*.toml*"):
            yield Finding("note", f"this is not read. To use it, rename it to {PHRASES_FILE}", path.name)


def left_in_english(study: Study) -> Iterator[Finding]:
    say = study.design.say
    if say.locale.language == "en":
        if len(say.changes) > len(PHRASES) / 2:
            text = "most phrases are changed. If they are not in English, write their language's code here"
            yield Finding("note", text, PHRASES_FILE, ("language",))
        return
    counts = [counts[0] for counts in plural_forms(say.language).values()]
    left = [
        key
        for key, english in PHRASES.items()
        if any(say.unfilled(key, count) in forms_of(english).values() for count in counts)
    ]
    if left:
        named = ", ".join(left[:MOST_NAMED]) + (", …" if len(left) > MOST_NAMED else "")
        text = (
            f"{len(left)} of {len(PHRASES)} phrases are still in English: {named}. "
            f"Translate those that differ in {say.locale.english_name}"
        )
        yield Finding("note", text, PHRASES_FILE)


def missing_forms(study: Study) -> Iterator[Finding]:
    say = study.design.say
    for key, phrase in say.changes.items():
        forms = plural_forms(say.language) if isinstance(phrase, dict) else {}
        lacking = [f".{form} (as for {counts[0]})" for form, counts in forms.items() if form not in phrase]
        if lacking:
            text = f"{say.locale.english_name} also has {ENGLISH.join(lacking)}. Add a line for each"
            yield Finding("note", text, PHRASES_FILE, tuple(key.split(".")))


def renamed_buttons(study: Study) -> Iterator[Finding]:
    say = study.design.say
    for button in BUTTONS:
        old, new = ENGLISH(button), say(button)
        if old in new:
            continue
        mentions = re.compile(rf"\b{re.escape(old)}\b").search
        text = f"this says “{old}”, but that now reads “{new}”. Change it here too"
        yield from (Finding("note", text, file) for file, source in study.sources.items() if mentions(source))
        for key, phrase in (PHRASES | say.changes).items():
            if any(mentions(form) and form != old for form in forms_of(phrase).values()):
                yield Finding("note", text, PHRASES_FILE, tuple(key.split(".")))


CHECKS = (misnamed, left_in_english, missing_forms, renamed_buttons)
