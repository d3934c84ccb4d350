"""Reads a strategy text clause by clause, and works out what each clause claims."""

import re
import tomllib
from collections.abc import Sequence
from dataclasses import dataclass
from importlib.resources import files

_LEXICON = tomllib.loads((files("analysis.strategies") / "lexicon.toml").read_text("utf-8"))
_SKIP = r"(?: (?!(?:not|never|less|least|wrong|(?:did|do|does|was|would|had|could)nt)\b)\w+){0,3}?"
_TAGGED = "|".join(f"(?P<{tag}>{'|'.join(phrases)})" for tag, phrases in _LEXICON.items()).replace("~", _SKIP)
_PHRASE = re.compile(rf"(?<!\S)(?:{_TAGGED}|\S+)(?!\S)")

_BOUNDARY = re.compile(
    r"""
    \ ?\|\ ?
    | (?<!anything)(?<!nothing)\ (?=but\b)
    | (?<!not)(?<!\bor)(?<!\band)\ (?=so\b)
    | (?<!even)\ (?=(?:although|though|even\ though|after)\b)
    | \ (?=(?:because|since|until|except|instead\ of|rather\ than|as\ opposed\ to|before|therefore)\b)
    | \ (?=and\ (?!forth|down|miss|second|effect|then\ and))
    | (?<!rather)(?<!other)\ (?=(?:than|over)\ (?:the|my|a)\b)
    | \ (?=not\ (?:the\ )?(?:first|second)(?:$|\ \|))
    | (?<!and)(?<!but)(?<!from)(?<!so)\ (?=then\b)
    """,
    re.VERBOSE,
)
# A second main verb, where someone left out the comma: "no trick I just picked the obvious one".
_RUN_ON = re.compile(
    r"(?<!\bone)(?<!word)(?<!what)(?<!that)(?<!ever)(?<!hich)(?<!swer)(?<!hing)(?<!\bso)(?<!and)(?<!but)(?<!then)"
    r" (?=i (?:just |simply |always )?(?:picked|chose|went|took|clicked|trusted|stuck|followed|selected)\b)"
)
_FROM_TO = re.compile(r"\b((?:switched|changed|moved|went) from(?: \w+){1,8}?) to\b")

_POLES = {"impulse": 1, "own": 1, "strong": 1, "weak": -1}
_SIDE = {1: "intent", -1: "counter"}


@dataclass(frozen=True)
class Clause:
    """`terms` are the clause's words, with each phrase of the lexicon replaced by its tag in capitals."""

    words: list[str]
    terms: list[str]
    tags: list[str]
    claim: str


def read_clauses(words: Sequence[str]) -> list[Clause]:
    clauses = []
    topic = (
        1  # the word last spoken of, which "it" and "the other one" refer to: 1 strong, -1 weak, 0 neither
    )
    text = _FROM_TO.sub(r"\1 | switched to", _RUN_ON.sub(" | ", " ".join(words)))
    for part in _BOUNDARY.split(text):
        matches = list(_PHRASE.finditer(part))
        terms = [match.lastgroup.upper() if match.lastgroup else match[0] for match in matches]
        tags = [match.lastgroup for match in matches if match.lastgroup not in (None, "filler")]
        claim, topic = _claim(tags, topic)
        if matches:
            clauses.append(Clause(part.split(), terms, tags, claim))
    return clauses or [Clause(["?"], ["?"], [], "")]  # only punctuation or emoji


def _claim(tags: list[str], topic: int) -> tuple[str, int]:
    """What a clause says was chosen, and the topic after it."""
    for kind in ("rule", "position"):
        if kind in tags:
            return ("denied" if _turned(tags[: tags.index(kind)], ("negation", "rejected")) else kind), 0
    poles = [index for index, tag in enumerate(tags) if tag in _POLES]
    if "guess" in tags and not {"impulse", "weak"} & set(tags):
        return (
            "denied" if _turned(tags[: tags.index("guess")], ("negation", "rejected")) else "guess"
        ), topic
    if poles:
        return _side(tags, poles)
    if "planless" in tags:
        return "planless", topic
    if "switch" in tags or "against" in tags:
        turned = _turned(tags, ("negation", "against", "switch", "rejected")) or tags[-2:] == [
            "against",
            "switch",
        ]
        side = -topic if turned else topic
        return (f"it {_SIDE[side]}" if side else "it"), topic
    if "choice" in tags and topic:
        return f"bare {_SIDE[-topic if _turned(tags, ('negation', 'less')) else topic]}", topic
    return "", topic


def _side(tags: list[str], poles: list[int]) -> tuple[str, int]:
    """Each of "not", "against" and "less" turns the claim: "didn't ignore my gut" is for the impulse."""
    word = -1 if "weak" in tags else 1
    if "less" in tags:
        word = -word
    before, after = tags[: poles[-1]], tags[poles[-1] :]
    turned = _turned(before, ("against", "negation", "rejected"))
    # "The one my gut didn't want", "whatever I thought I did the opposite"
    if not turned and ({"against", "switch"} & set(after) or "negation" in after):
        turned = _turned(after, ("against", "negation")) or "switch" in after
    if not turned and "switch" in before:
        turned = True
    return _SIDE[-word if turned else word], word


def _turned(tags: list[str], turns: tuple[str, ...]) -> bool:
    return sum(tag in turns for tag in tags) % 2 == 1
