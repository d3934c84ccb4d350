"""Whether a sentence of ours is still true under the rules that the experimenter has set."""

import re
from collections.abc import Iterator
from difflib import SequenceMatcher
from functools import cache

from stimuli.support.toml import Location
from webexp.study.file_names import SETTINGS_FILE
from webexp.study.findings import Finding
from webexp.study.folder import Study
from webexp.study.phrases.phrasebook import ENGLISH
from webexp.study.preflight.claims import CLAIMS, Claim, Scene, scenes
from webexp.study.settings import Condition
from webexp.study.text_values import values_of
from webexp.study.texts import instructions_for

QUOTED_LENGTH = 160

_WORD = re.compile(r"[^\W_]+")
_SENTENCE_END = re.compile(r"(?<=[.!?])[*_]{0,3}\s|\n[ \t]*\n|\n(?=[ \t]*[-#] )")
# A sentence that limits itself is the experimenter's own account of the blocks.
_LIMITED = re.compile(
    r"\b(?:(?:first|second|third|last|final|earlier|later|some|one) "
    r"(?:\d+|part|block|half|version|group|round)s?"
    r"|(?:part|block|round) (?:\d+|one|two)|at first|at the start|initially|until|unless|except)\b"
)


def untrue_sentences(study: Study) -> Iterator[Finding]:
    if not any(condition.blocks for condition in study.design.conditions):
        return  # the published rules, for which our texts were written
    claims_in, refused = cache(_claims_in), set()
    conditions = study.settings.conditions
    runs = scenes([study.settings.blocks_of(one) for one in conditions])
    for condition, run in zip(conditions, runs, strict=True):
        for scene, file, setting, text in _read_in(study, condition, run):
            for claim, sentence in claims_in(text):
                if (file, setting, claim) not in refused and not claim.holds(scene):
                    refused.add((file, setting, claim))
                    cause = f"“{sentence[:QUOTED_LENGTH]}” is untrue, as {claim.fact}"
                    cause += _where(claim, scene, condition, run, runs)
                    line = None if setting else _line_of(sentence, study.sources[file])
                    yield Finding("problem", f"{cause}. {_cure(claim, setting)}", file, setting, line)


def unsaid_terms(study: Study) -> Iterator[Finding]:
    """Taking out what was untrue can leave people agreeing to less than they will meet."""
    design, source = study.design, study.sources["consent.md"]
    values = values_of(study.settings, design.say)
    terms = {
        "hard_deadline": "that a trial can end at its limit",
        "no_feedback": "that results can go unshown",
        "by_chance": "that rewards are partly luck",
    }
    # A name that only takes a sentence away says nothing.
    unsaid = [
        words for name, words in terms.items() if values[name] and not re.search(rf"if {name}\b", source)
    ]
    if values["bonus"] and str(values["bonus"]) not in design.texts["consent"]:
        unsaid.append("what the bonus is")
    if unsaid:
        cure = "Say so, unless your own words do. The consent text of a new study follows any rules"
        yield Finding("note", f"this text may not tell people {ENGLISH.join(unsaid)}. {cure}", "consent.md")


def _read_in(
    study: Study, condition: Condition, run: list[Scene]
) -> Iterator[tuple[Scene, str, Location, str]]:
    """Each text that speaks of each block, with its file and setting."""
    texts = study.design.texts
    for scene in run:
        yield scene, "consent.md", (), texts["consent"]
        yield scene, "instructions.md", (), instructions_for(texts, condition.name, scene.block)
        yield scene, "debrief.md", (), texts["debrief"]
        for rule in ("hint", "text"):
            if text := getattr(scene.block, rule):
                yield scene, SETTINGS_FILE, study.settings.origin(condition, scene.block.name, rule), text


def _claims_in(text: str) -> list[tuple[Claim, str]]:
    sentences = {
        " ".join(one.replace("*", "").split()): " ".join(_plain(one)) for one in _SENTENCE_END.split(text)
    }
    return [
        (claim, sentence)
        for sentence, words in sentences.items()
        if not _LIMITED.search(words)
        for claim in CLAIMS
        if claim.wording.search(words)
    ]


def _plain(text: str) -> list[str]:
    return _WORD.findall(re.sub(r"n['’]t\b", " not", re.sub(r"won['’]t", "will not", text.casefold())))


def _where(
    claim: Claim, scene: Scene, condition: Condition, run: list[Scene], runs: list[list[Scene]]
) -> str:
    """Names the block and the condition, if it is true in others."""
    is_true_in = [list(map(claim.holds, one)) for one in runs]
    block = f" in the block {scene.block.name}" * any(map(claim.holds, run))
    return block + f" for {condition.name}" * any(one != is_true_in[0] for one in is_true_in)


def _cure(claim: Claim, setting: Location) -> str:
    if setting or not claim.only_if:
        return "Reword or remove it"
    return f"Reword it, or put it between {{% if {claim.only_if} %}} and {{% endif %}}"


def _line_of(sentence: str, source: str) -> int:
    """Where the longest stretch of it stands, since braces may have filled in the rest."""
    written = [(word, number) for number, line in enumerate(source.splitlines(), 1) for word in _plain(line)]
    matcher = SequenceMatcher(
        None, [word for word, _ in written], _plain(sentence)[:QUOTED_LENGTH], autojunk=False
    )
    return written[matcher.find_longest_match().a][1]


CHECKS = (untrue_sentences, unsaid_terms)
