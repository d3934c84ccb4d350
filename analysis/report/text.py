"""Styled text as plain strings, so that sentences can be built with f-strings.

Styles are switched by Unicode noncharacters, which are reserved for a program's own use. Nothing that
people type, such as `*` or `<b>`, has any meaning here.
"""

import re
from collections.abc import Iterable, Iterator, Sequence

ITALIC, BOLD, SUBSCRIPT, LINK = STYLES = ("\ufdd0", "\ufdd1", "\ufdd2", "\ufdd3")
_TEST = "\ufdd4"
_TESTS = re.compile(f"{_TEST}(.*?){_TEST}", re.DOTALL)
_HYPHENATED = {"counter_intent": "counter-intent", "non_binary": "non-binary"}
# Word refuses a document that holds any of these.
_CONTROLS = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def italic(text: str) -> str:
    return f"{ITALIC}{text}{ITALIC}"


def bold(text: str) -> str:
    return f"{BOLD}{text}{BOLD}"


def subscript(text: str) -> str:
    return f"{SUBSCRIPT}{text}{SUBSCRIPT}"


def link(text: str) -> str:
    """Points to the table, figure or reference whose `anchor` is that of these words."""
    return f"{LINK}{text}{LINK}"


def anchor(text: str) -> str:
    return "_".join(re.findall("[a-z0-9]+", text.lower()))


def from_tests(*ids: str) -> str:
    """An unseen mark of the tests that a sentence or a cell reports, by which their caveats find it."""
    return "".join(f"{_TEST}{id}{_TEST}" for id in ids)


def tests_in(text: str) -> list[str]:
    return _TESTS.findall(text)


def unmarked(text: str) -> str:
    return _TESTS.sub("", text)


def runs(text: str) -> Iterator[tuple[str, frozenset[str]]]:
    """Each stretch of the text with the styles that are on."""
    styles: frozenset[str] = frozenset()
    for part in re.split(f"([{''.join(STYLES)}])", _CONTROLS.sub(" ", unmarked(text))):
        if part in STYLES:
            styles ^= {part}
        elif part:
            yield part, styles


def plain(text: str) -> str:
    return "".join(part for part, _ in runs(text))


def label(name: str) -> str:
    """A condition or a code, as it reads inside a sentence."""
    return _HYPHENATED.get(name) or name.replace("_", " ").strip() or name


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def title(name: str) -> str:
    """A condition or a code, as it heads a row or a legend entry."""
    return capital(label(name))


def listing(items: Iterable[str], word: str = "and") -> str:
    *rest, last = items
    return f"{', '.join(rest)}{',' if len(rest) > 1 else ''} {word} {last}" if rest else last


def brief_listing(items: Sequence[str], most: int = 4) -> str:
    return listing(items if len(items) <= most + 1 else [*items[:most], f"{len(items) - most:,} more"])


def the_conditions(names: Sequence[str]) -> str:
    return f"the {listing(map(label, names))} condition{'s' if len(names) > 1 else ''}"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def were(count: int) -> str:
    return {0: "none were", 1: "1 was"}.get(count, f"{count:,} were")


def sentences(*parts: str) -> str:
    return " ".join(filter(None, parts))
