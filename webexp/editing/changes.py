"""How a study's files differ from what is live, and whom each difference reaches."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from difflib import SequenceMatcher
from typing import Any

from webexp.study.blocks import Block, Rules
from webexp.study.design import Design
from webexp.study.folder import Study
from webexp.study.phrases.catalogue import PHRASES, forms_of
from webexp.study.section import Section
from webexp.study.settings import Recruitment
from webexp.study.texts import instructions_for

_TOLD_APART = (
    "recruiter",
    "refill",
    "trials",
    "time_limit_s",
    "example",
    "triplets",
    "word_lists",
    "texts",
    "phrases",
)
_ONLY_LIST = "the study’s one list"


@dataclass(frozen=True)
class Change:
    place: tuple[str, ...]
    old: Any
    new: Any
    # Which blocks, conditions, question or list it is about, unless it is about all.
    scope: str = ""

    @property
    def reaches(self) -> str:
        """Whoever has begun keeps their design, but a corrected completion code must reach them."""
        return {"recruitment": "everyone", "plan": "report"}.get(self.place[0], "newcomers")


def changes(live: Design, recruitment: Mapping[str, Any], study: Study) -> list[Change]:
    before = _described(live, Recruitment.model_construct(**recruitment))
    return [
        *_differences((), before, _described(study.design, study.settings.recruitment)),
        *(change for rule in Rules.model_fields for change in _rule(rule, live, study.design)),
        *_questions(live, study.design),
        *_texts(live, study.design),
        *_words(live, study.design),
        *_phrases(live, study.design),
    ]


def _described(design: Design, recruitment: Recruitment) -> dict[str, Any]:
    """Laid out as `study.toml` is."""
    blocks = design.blocks_of(design.conditions[0].name)
    return {name: getattr(design, name) for name in Design.model_fields if name not in _TOLD_APART} | {
        "quiz": {"trials": design.trials, "example": design.example},
        "recruitment": recruitment,
        "blocks": [f"{one.name} ({one.trials})" if blocks[1:] else one.name for one in blocks],
        "conditions": [one.name for one in design.conditions],
        "questions": [one.name for one in design.questions],
    }


def _differences(place: tuple[str, ...], old: Any, new: Any) -> Iterator[Change]:
    if isinstance(new, dict | Section):
        for key, value in dict(new).items():
            yield from _differences((*place, key), dict(old or {}).get(key), value)
    elif old != new and (old or new):
        yield Change(place, old, new)


def _rule(rule: str, old: Design, new: Design) -> Iterator[Change]:
    """As people get it, wherever it is written. What several blocks or conditions share stands once."""
    reach: dict[tuple[Any, Any, tuple[str, ...]], list[str]] = {}
    for condition in new.conditions:
        differing: dict[tuple[Any, Any], list[str]] = {}
        for block in new.blocks_of(condition.name):
            earlier = _counterpart(old, condition.name, block.name)
            was, now = getattr(earlier, rule), getattr(block, rule)
            # A study's only list has no name, so a second one names the first without changing it.
            if was != now and not (rule == "word_list" and old.words_of(earlier) == new.words_of(block)):
                differing.setdefault((was, now), []).append(block.name)
        for values, blocks in differing.items():
            is_everywhere = len(blocks) == len(new.blocks_of(condition.name))
            reach.setdefault((*values, () if is_everywhere else tuple(blocks)), []).append(condition.name)
    for (was, now, names), conditions in reach.items():
        where = f"in the block{'s' * (len(names) > 1)} {', '.join(names)} " * bool(names)
        whom = f"for {', '.join(conditions)}" * (len(conditions) < len(new.conditions))
        if rule == "word_list":
            was, now = (_ONLY_LIST if one == "" else one for one in (was, now))
        yield Change(("quiz", rule), was, now, where + whom)


def _counterpart(old: Design, condition: str, block: str) -> Block:
    """What is new is compared with the first there was, but a new condition has had no texts."""
    is_known = any(one.name == condition for one in old.conditions)
    blocks = old.blocks_of(condition if is_known else old.conditions[0].name)
    found = next((one for one in blocks if one.name == block), blocks[0])
    return found if is_known else found.model_copy(update={"hint": "", "text": ""})


def _questions(old: Design, new: Design) -> Iterator[Change]:
    before = {one.name: one for one in old.questions}
    for question in new.questions:
        if earlier := before.get(question.name):
            for key, now in question:
                if now != (was := getattr(earlier, key)):
                    yield Change(("questions", key), was, now, f"of {question.name}")
        else:
            told = question.model_dump(exclude_defaults=True, exclude={"name"}) | {"when": question.when}
            yield Change(("questions", "text"), None, told | {"private": question.private}, question.name)
    for name in sorted(before.keys() - {one.name for one in new.questions}):
        yield Change(("questions", "text"), before[name].text, None, name)


def _phrases(old: Design, new: Design) -> Iterator[Change]:
    for key in dict.fromkeys([*new.phrases, *old.phrases]):
        was, now = (" / ".join(forms_of((PHRASES | one.phrases).get(key, "")).values()) for one in (old, new))
        if was != now:
            yield Change(("phrase", key.partition(".")[0]), was, now)


def paragraphs(place: tuple[str, ...], old: str, new: str) -> Iterator[Change]:
    before, after = old.strip().split("\n\n"), new.strip().split("\n\n")
    for tag, i, j, k, m in SequenceMatcher(None, before, after).get_opcodes():
        if tag != "equal":
            yield Change(place, "\n\n".join(before[i:j]), "\n\n".join(after[k:m]))


def _texts(old: Design, new: Design) -> Iterable[Change]:
    """The instructions have a version for each kind of block, and those share most paragraphs."""
    pairs = [(name, old.texts[name], new.texts[name]) for name in ("consent", "debrief")]
    for condition in new.conditions:
        for block in new.blocks_of(condition.name):
            was = instructions_for(old.texts, condition.name, _counterpart(old, condition.name, block.name))
            pairs.append(("instructions", was, instructions_for(new.texts, condition.name, block)))
    return dict.fromkeys(
        change for name, was, now in dict.fromkeys(pairs) for change in paragraphs(("text", name), was, now)
    )


def _words(old: Design, new: Design) -> Iterator[Change]:
    for name in new.word_lists or [""]:
        before = (
            {old.triplets[at] for at in old.word_lists[name]} if name in old.word_lists else set(old.triplets)
        )
        after = {new.triplets[at] for at in new.word_lists[name]} if name else set(new.triplets)
        is_added = name not in old.word_lists and name and before.isdisjoint(after)
        if before != after:
            was, now = (sorted(triplet.cue for triplet in only) for only in (before - after, after - before))
            yield Change(("words",), [] if is_added else was, now, name and f"in {name}")
