"""How a study's files differ from what is live, and whom each difference reaches."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from difflib import SequenceMatcher
from typing import Any

from webexp.study.design import Design
from webexp.study.folder import Study
from webexp.study.section import Section
from webexp.study.settings import Recruitment


@dataclass(frozen=True)
class Change:
    place: tuple[str, ...]
    old: Any
    new: Any

    @property
    def reaches(self) -> str:
        """Whoever has begun keeps their design, but a corrected completion code must reach them."""
        return {"recruitment": "everyone", "plan": "report"}.get(self.place[0], "newcomers")


def changes(live: Design, recruitment: Mapping[str, Any], study: Study) -> list[Change]:
    before = _described(live, Recruitment.model_construct(**recruitment))
    return [
        *_differences((), before, _described(study.design, study.settings.recruitment)),
        *_texts(live, study.design),
        *_words(live, study.design),
    ]


def _described(design: Design, recruitment: Recruitment) -> dict[str, Any]:
    """Laid out as `study.toml` is."""
    values = {
        name: getattr(design, name)
        for name in Design.model_fields
        if name not in ("recruiter", "refill", "triplets", "texts")
    }
    quiz = {name: values.pop(name) for name in ("trials", "time_limit_s", "example")}
    return values | {
        "quiz": quiz,
        "recruitment": recruitment,
        "conditions": [one.name for one in design.conditions],
        "condition": {one.name: one.model_dump(exclude={"name"}) for one in design.conditions},
    }


def _differences(place: tuple[str, ...], old: Any, new: Any) -> Iterator[Change]:
    if isinstance(new, dict | Section):
        for key, value in dict(new).items():
            yield from _differences((*place, key), dict(old or {}).get(key), value)
    elif old != new and (old or new):
        yield Change(place, old, new)


def paragraphs(place: tuple[str, ...], old: str, new: str) -> Iterator[Change]:
    before, after = old.strip().split("\n\n"), new.strip().split("\n\n")
    for tag, i, j, k, m in SequenceMatcher(None, before, after).get_opcodes():
        if tag != "equal":
            yield Change(place, "\n\n".join(before[i:j]), "\n\n".join(after[k:m]))


def _texts(old: Design, new: Design) -> Iterable[Change]:
    # The instructions come in two versions, which share most paragraphs.
    unused = () if any(one.measure_intent for one in new.conditions) else ("instructions_with_intent",)
    return dict.fromkeys(
        change
        for name, text in new.texts.items()
        if name not in unused
        for change in paragraphs(("text", name.partition("_")[0]), old.texts.get(name, ""), text)
    )


def _words(old: Design, new: Design) -> Iterator[Change]:
    before, after = set(old.triplets), set(new.triplets)
    if before != after:
        cues = (sorted(triplet.cue for triplet in only) for only in (before - after, after - before))
        yield Change(("words",), *cues)
