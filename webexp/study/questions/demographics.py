"""The five ready-made questions that `demographics` can name."""

from collections.abc import Collection
from typing import Any

from webexp.study.phrases.phrasebook import Phrasebook
from webexp.study.questions.declaration import Question

GENDERS = ("female", "male", "non_binary", "other")
POLITICS = ("liberal", "moderate", "conservative", "independent", "other")


class Demographic(Question):
    """What is stored is the same in every language, so its options have labels."""

    labels: dict[str, str]
    # For the codebook.
    values: str
    meaning: str

    @property
    def choices(self) -> dict[str, str]:
        return self.labels


def demographics(say: Phrasebook, required: Collection[str] = ()) -> tuple[Demographic, ...]:
    def declare(name: str, values: str, meaning: str, labels: dict[str, str], **keys: Any) -> Demographic:
        return Demographic(
            **keys,
            name=name,
            kind="choice" if labels else "number",
            required=name in required,
            text=say(f"about_you.{name}"),
            options=tuple(labels),
            labels=labels,
            values=values,
            meaning=meaning,
        )

    genders = {one: say(f"gender.{one}") for one in GENDERS}
    leanings = {one: say(f"politics.{one}") for one in POLITICS}
    # An age outside this range is taken for a typo.
    years = {"whole": True, "min": 5, "max": 120}
    return (
        declare("age", "years", "Empty if not reached or erased.", {}, private=True, **years),
        declare("gender", ", ".join(GENDERS), "Empty if declined.", genders),
        declare("country", "ISO 3166 code", "Country of residence. NA is Namibia.", say.countries),
        declare("first_language", "text", "The language's English name.", say.languages),
        declare(
            "politics", ", ".join(POLITICS), "Political leaning. Empty if declined.", leanings, private=True
        ),
    )
