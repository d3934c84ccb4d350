"""The conditions, the words and the questions."""

from collections.abc import Iterator

from webexp.study.findings import Finding, note, problem
from webexp.study.folder import Study
from webexp.study.settings import DEMOGRAPHICS

# As many as a report can compare.
MAX_CONDITIONS = 30
WORDS_SHOWN = 100


def conditions(study: Study) -> Iterator[Finding]:
    found = study.design.conditions
    if len(found) > MAX_CONDITIONS:
        cure = f"the report compares at most {MAX_CONDITIONS}. Remove some"
        yield problem(("conditions",), f"there are {len(found)} conditions, and {cure}")
        return
    yield Finding("ok", f"Conditions: {', '.join(one.name for one in found)}.")
    if study.settings.quiz.measure_intent and not any(one.measure_intent for one in found):
        yield problem(
            ("quiz", "measure_intent"),
            "this has no effect, as every condition turns it off. Turn it off here, or change a condition",
        )
    first: dict[object, str] = {}
    for index, one in enumerate(found):
        if (twin := first.setdefault((one.hint, one.measure_intent), one.name)) != one.name:
            yield note(("conditions", index, "name"), f"{one.name} and {twin} get exactly the same study")


def word_list(study: Study) -> Iterator[Finding]:
    quiz, triplets = study.settings.quiz, study.design.triplets
    # A file in a rare encoding reads without error, as other letters. Only its author can tell.
    if words := list(dict.fromkeys(word for one in triplets for word in one.words if not word.isascii())):
        more = f" and {len(words) - WORDS_SHOWN:,} more" if len(words) > WORDS_SHOWN else ""
        yield Finding(
            "note",
            f"participants will see these words as follows: {', '.join(words[:WORDS_SHOWN])}{more}. "
            "If a letter is wrong, save the list again as CSV UTF-8",
            quiz.word_list,
        )


def example(study: Study) -> Iterator[Finding]:
    quiz = study.settings.quiz
    cue, choices = quiz.example.cue, quiz.example.choices
    if any(triplet.cue.casefold() == cue.casefold() for triplet in study.design.triplets):
        yield problem(("quiz", "example"), f"{cue!r} is also a cue in the word list. Choose another example")
    if len({word.casefold() for word in (cue, *choices)}) < 3:
        yield problem(("quiz", "example"), "the cue and the choices must be three different words")


def questions(study: Study) -> Iterator[Finding]:
    asked, eligibility = study.settings.demographics, study.settings.eligibility
    for name, rule in (("age", "min_age"), ("country", "countries"), ("first_language", "first_languages")):
        if getattr(eligibility, rule) and name not in asked:
            otherwise = "" if name == "age" else f", or leave the {rule.replace('_', ' ')} empty"
            yield problem(
                ("demographics",),
                f"eligibility depends on the {DEMOGRAPHICS[name]}. Ask for it here{otherwise}",
            )


CHECKS = (conditions, word_list, example, questions)
