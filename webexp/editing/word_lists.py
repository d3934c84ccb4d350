"""The word lists that a draft has to choose from."""

import re
from unicodedata import normalize

from stimuli.errors import InputError
from webexp.editing import settings_text
from webexp.editing.draft import Draft
from webexp.study.file_names import WORDS_FILE

# Tells a list that nothing uses yet from the folder's other tables.
PREFIX = "words-"
MAX_LISTS = 20


def names(draft: Draft) -> list[str]:
    """That of the quiz comes first."""
    document = settings_text.read(draft)
    overrides = [rules for one in document["conditions"] for rules in one.get("blocks", {}).values()]
    levels = [{"word_list": WORDS_FILE} | document.get("quiz", {}), *document.get("blocks", [])]
    used = [one["word_list"] for one in (*levels, *document["conditions"], *overrides) if "word_list" in one]
    files = sorted({*draft.edited, *(path.name for path in draft.folder.iterdir())})
    return list(
        dict.fromkeys([*used, *(one for one in files if one == WORDS_FILE or one.startswith(PREFIX))])
    )


def new_name(draft: Draft, typed: str) -> str:
    words = re.findall(r"[a-z0-9]+", normalize("NFKD", typed).encode("ascii", "ignore").decode().lower())
    name, taken = f"{PREFIX}{'-'.join(words)[:40]}.csv", names(draft)
    if not words:
        raise InputError("Give it a name with letters from a to z, such as transfer.")
    if name in taken:
        raise InputError(f"There is a list called {name} already. Choose another name, or replace that list.")
    if len(taken) >= MAX_LISTS:
        raise InputError(f"The limit is {MAX_LISTS} lists. Replace one of them instead.")
    return name
