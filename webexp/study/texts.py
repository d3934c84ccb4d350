"""Fills the settings into a study's texts, so that the two cannot disagree."""

from collections.abc import Mapping
from functools import cache

from webexp.study.blocks import Block
from webexp.study.braces import Mistake, fill
from webexp.study.phrases.phrasebook import Phrasebook
from webexp.study.settings import Settings
from webexp.study.text_values import procedure_of, rewards_of, values_of


def fill_text(file: str, source: str, settings: Settings, say: Phrasebook) -> dict[str, str]:
    """The design's texts that one file gives."""
    name = file.removesuffix(".md")
    texts = (
        _instructions(source, settings, say)
        if name == "instructions"
        else {name: fill(source, values_of(settings, say))}
    )
    if not all(texts.values()):
        raise Mistake("this is empty. Write the text that participants should read")
    return texts


def instructions_for(texts: Mapping[str, str], condition: str, block: Block) -> str:
    return texts.get(_own_key(condition, block)) or texts[_usual_key(block.measure_intent)]


def _instructions(source: str, settings: Settings, say: Phrasebook) -> dict[str, str]:
    """Those of the first block, with and without marking, and those of any block that reads otherwise."""
    of_study = values_of(settings, say)
    filled = cache(lambda **own: fill(source, of_study | own))
    readers = {one.name: settings.blocks_of(one) for one in settings.conditions}
    first = next(iter(readers.values()))
    texts = {
        _usual_key(marks): filled(
            **rewards_of(first) | procedure_of(first[:1], say) | {"measure_intent": marks}
        )
        for marks in (False, True)
    }
    for condition, blocks in readers.items():
        rewards = rewards_of(blocks)
        for block in blocks:
            text = filled(**rewards | procedure_of([block], say))
            if text != instructions_for(texts, condition, block):
                texts[_own_key(condition, block)] = text
    return texts


def _usual_key(marks: bool) -> str:
    return "instructions_with_intent" if marks else "instructions"


def _own_key(condition: str, block: Block) -> str:
    return f"instructions_for_{condition}-{block.name}"
