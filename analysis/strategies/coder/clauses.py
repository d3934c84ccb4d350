"""Reads a strategy text clause by clause, and works out what each clause claims."""

import re
import tomllib
from collections.abc import Container, Sequence
from dataclasses import dataclass
from importlib.resources import files

LEXICON = tomllib.loads((files("analysis.strategies.coder") / "lexicon.toml").read_text("utf-8"))
LEXICON_WORDS = frozenset(re.findall("[a-z]+", str(LEXICON)))
_SKIP = r"(?: (?!(?:not|never|less|least|wrong|(?:did|do|does|was|were|is|would|had|could)nt)\b)\w+){0,3}?"
_TAGGED = "|".join(f"(?P<{tag}>{'|'.join(phrases)})" for tag, phrases in LEXICON.items()).replace("~", _SKIP)
_PHRASE = re.compile(rf"(?<!\S)(?:{_TAGGED}|\S+)(?!\S)")

_BOUNDARY = re.compile(
    r"""
    \ ?\|\ ?
    | (?<!anything)(?<!nothing)\ (?=(?:but|except)\b)
    | (?<!not)(?<!\bor)(?<!\band)\ (?=so\b)
    | (?<!even)\ (?=(?:although|though|even\ though|after)\b)
    | \ (?=(?:because|since|until|instead\ of|rather\ than|as\ opposed\ to|before|therefore)\b)
    | (?<!\bat)\ (?=once\ (?:i|id|my|the|it)\b)
    | (?<!was)(?<!is)(?<!its)(?<!thats)(?<!were)(?<!but)(?<!and)(?<!ly)(?<!if)(?<!ways)
      \ (?=(?:not|never)\ (?:the|my)\b)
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
    r" (?=i (?:just |simply |always )?"
    r"(?:picked|chose|went|took|clicked|trusted|stuck|followed|selected|guessed)\b)"
)
_FROM_TO = re.compile(r"\b((?:switched|changed|moved|went) from(?: \w+){1,8}?) to\b")

_POLES = {"impulse", "own", "strong", "weak"}
_SIDE = {1: "intent", -1: "counter"}


@dataclass(frozen=True)
class Clause:
    """`terms` are the clause's words, with the lexicon's `phrases` replaced by their tags in capitals.

    `claim` is intent or counter (after "it" or "bare" where that is only inferred from an earlier clause),
    rule, position, guess, planless, denied, or empty.
    """

    words: list[str]
    phrases: list[str]
    terms: list[str]
    tags: list[str]
    claim: str


def read_clauses(words: Sequence[str], ignored: Container[str] = ()) -> list[Clause]:
    """Always at least one clause. `ignored` phrases are read as if the lexicon lacked them."""
    clauses = []
    topic = 1  # what "it" and "the other one" refer to: 1 the strong word, -1 the weak word, 0 neither
    text = _FROM_TO.sub(r"\1 | switched to", _RUN_ON.sub(" | ", " ".join(words)))
    for part in [part for part in _BOUNDARY.split(text) if part] or ["?"]:
        phrases, tags = [], []
        terms: list[str] = []
        for match in _PHRASE.finditer(part):
            if not match.lastgroup or match[0] in ignored:
                terms += match[0].split()
                continue
            phrases.append(match[0])
            terms.append(match.lastgroup.upper())
            if match.lastgroup != "filler":
                tags.append(match.lastgroup)
        claim, topic = _claim(tags, topic)
        clauses.append(Clause(part.split(), phrases, terms, tags, claim))
    return clauses


def _claim(tags: list[str], topic: int) -> tuple[str, int]:
    """What a clause says was chosen, and the topic after it."""
    poles = [index for index, tag in enumerate(tags) if tag in _POLES]
    if "rule" in tags:
        return _unless_denied("rule", tags), 0
    if "position" in tags and "impulse" not in tags:
        return _unless_denied("position", tags), 0
    # "Guessed which was closer" is no guess.
    if "guess" in tags[poles[-1] if poles else 0 :]:
        return _unless_denied("guess", tags), topic
    if poles:
        return _side(tags, poles[-1])
    if "planless" in tags:
        return "planless", topic
    if not topic:
        return ("it" if {"switch", "against"} & set(tags) else ""), topic
    if "switch" in tags or "against" in tags:
        turned = _turned(tags, "negation", "against", "switch", "rejected") or tags[-2:] == [
            "against",
            "switch",
        ]
        return f"it {_SIDE[-topic if turned else topic]}", topic
    if "choice" in tags:
        return f"bare {_SIDE[-topic if _turned(tags, 'negation') else topic]}", topic
    return "", topic


def _unless_denied(claim: str, tags: list[str]) -> str:
    return "denied" if _turned(tags[: tags.index(claim)], "negation", "rejected") else claim


def _side(tags: list[str], last_pole: int) -> tuple[str, int]:
    """Each of "not", "against" and "less" turns the claim: "didn't ignore my gut" is for the impulse."""
    word = -1 if ("weak" in tags) != ("less" in tags) else 1
    turned = (
        _turned(tags[:last_pole], "against", "negation", "rejected")
        or _turned(tags[last_pole:], "against", "negation")  # "the one my gut didn't want"
        or "switch" in tags
    )
    return _SIDE[-word if turned else word], word


def _turned(tags: list[str], *turns: str) -> bool:
    return sum(tag in turns for tag in tags) % 2 == 1
