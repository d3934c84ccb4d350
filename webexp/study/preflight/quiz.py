"""The conditions, the words and the questions."""

from collections.abc import Iterator

from stimuli.support.toml import Location
from webexp.study.blocks import Block
from webexp.study.findings import Finding, note, problem
from webexp.study.folder import Study
from webexp.study.settings import DEMOGRAPHICS, Quiz

# As many as a report can compare.
MAX_CONDITIONS = 30
WORDS_SHOWN = 100
# One press of a key takes about this long, and a trial needs two.
IMPOSSIBLE_S = 0.25
# Marking a word takes a second more.
BRISK_S = 1.5


def conditions(study: Study) -> Iterator[Finding]:
    found = study.design.conditions
    if len(found) > MAX_CONDITIONS:
        cure = f"the report compares at most {MAX_CONDITIONS}. Remove some"
        yield problem(("conditions",), f"there are {len(found)} conditions, and {cure}")
        return
    yield Finding("ok", f"Conditions: {', '.join(one.name for one in found)}.")
    if blocks := study.settings.blocks:
        yield Finding("ok", f"Blocks: {', '.join(f'{one.name} ({one.trials})' for one in blocks)}.")
    if study.settings.quiz.measure_intent and not any(one.measure_intent for one in found):
        yield problem(
            ("quiz", "measure_intent"),
            "this has no effect, as conditions or blocks turn it off. Change that, or turn it off here",
        )
    first: dict[object, str] = {}
    for index, one in enumerate(found):
        if (twin := first.setdefault(study.design.blocks_of(one.name), one.name)) != one.name:
            yield note(("conditions", index, "name"), f"{one.name} and {twin} get exactly the same study")


def overridden(study: Study) -> Iterator[Finding]:
    settings = study.settings
    # Of the quiz's own, only what was changed counts, and `conditions` speaks of its marking.
    untouched = Block(name="", trials=1, **Quiz().model_dump(include={"word_list", "time_limit_s"}))
    felt: set[Location] = {("quiz", "measure_intent")}
    felt |= {("quiz", name) for name, value in untouched if getattr(settings.quiz, name, None) == value}
    felt |= {
        at
        for condition in settings.conditions
        for block in settings.blocks_of(condition)
        for at, value in settings.rules_for(condition, block.name).items()
        if getattr(block, str(at[-1])) == value
    }
    for setting in [at for at in settings.written_rules if at not in felt]:
        yield note(setting, "nobody gets this, as a block or a condition always replaces it. Remove it")


def time_limits(study: Study) -> Iterator[Finding]:
    settings, found = study.settings, {}
    for condition in settings.conditions:
        for block in settings.blocks_of(condition):
            steps = "read the cue, press Reveal" + ", mark a word" * block.measure_intent + " and choose"
            cure = f"The limit runs from the cue. Give at least {BRISK_S + block.measure_intent} seconds"
            setting = settings.origin(condition, block.name, "time_limit_s")
            if block.time_limit_s < IMPOSSIBLE_S:
                found[setting] = problem(setting, f"nobody can {steps} in this time. {cure}")
            elif block.time_limit_s < BRISK_S + block.measure_intent:
                found[setting] = note(setting, f"few can {steps} in this time. {cure}, or try it in a pilot")
    yield from found.values()


def word_lists(study: Study) -> Iterator[Finding]:
    """A file in a rare encoding reads without error, as other letters. Only its author can tell."""
    for file, block in {block.word_list: block for block in study.design.every_block}.items():
        triplets = study.design.words_of(block)
        if words := list(dict.fromkeys(word for one in triplets for word in one.words if not word.isascii())):
            more = f" and {len(words) - WORDS_SHOWN:,} more" if len(words) > WORDS_SHOWN else ""
            yield Finding(
                "note",
                f"participants will see these words as follows: {', '.join(words[:WORDS_SHOWN])}{more}. "
                "If a letter is wrong, save the list again as CSV UTF-8",
                file or study.settings.word_lists[0],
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


CHECKS = (conditions, overridden, time_limits, word_lists, example, questions)
