"""Whether every condition's blocks can be run as they are written."""

from collections.abc import Iterator
from difflib import get_close_matches

from stimuli.support.toml import Location
from webexp.study.blocks import MAX_TRIALS, Block
from webexp.study.findings import Finding, problem
from webexp.study.folder import Study
from webexp.study.settings import Condition


def length(study: Study) -> Iterator[Finding]:
    settings, total = study.settings, study.settings.trials
    if "trials" in settings.quiz.model_fields_set and settings.quiz.trials != total:
        yield problem(("quiz", "trials"), f"the blocks add up to {total} trials. Write that, or remove this")
    if total > MAX_TRIALS:
        yield problem(("blocks",), f"they add up to {total:,} trials, and the limit is {MAX_TRIALS:,}")


def overrides(study: Study) -> Iterator[Finding]:
    known = [block.name for block in study.settings.outline]
    for index, condition in enumerate(study.settings.conditions):
        for name in [name for name in condition.blocks if name not in known]:
            close = get_close_matches(name.lower(), known, n=1)
            cure = f"Write {close[0]!r} if you meant that" if close else f"Use one of: {', '.join(known)}"
            if not study.settings.blocks:
                cure = "This study lists no blocks: add them, or set this for the whole condition"
            yield problem(("conditions", index, "blocks", name), f"there is no block called {name!r}. {cure}")


def marks(study: Study) -> Iterator[Finding]:
    settings = study.settings
    lacking = {
        settings.origin(condition, block.name, "reward"): f"{condition.name} marks nothing"
        + f" in {block.name}" * bool(settings.blocks)
        for condition in reversed(settings.conditions)
        for block in reversed(settings.blocks_of(condition))
        if block.reward.by_mark and not block.measure_intent
    }
    for place, cause in lacking.items():
        yield problem(place, f"this goes by the mark, but {cause}. Turn measure_intent on there")


def enough_words(study: Study) -> Iterator[Finding]:
    settings, design = study.settings, study.design
    # Conditions that take their words from the same lists fare the same.
    draws = {tuple(block.word_list for block in settings.blocks_of(one)): one for one in settings.conditions}
    short = dict(found for condition in draws.values() if (found := _shortage(study, condition)))
    yield from (problem(place, cause) for place, cause in short.items())
    if not short:
        lists = "Word lists" if design.word_lists else "Word list"
        yield Finding("ok", f"{lists}: {len(design.triplets)} triplets for {design.trials} trials.")


def _shortage(study: Study, condition: Condition) -> tuple[Location, str] | None:
    """A cue comes at most once in a run, so a block must have enough whatever the earlier draws took."""
    settings, design = study.settings, study.design
    drawn: list[tuple[Block, set[str]]] = []
    for block in design.in_drawing_order(condition.name):
        cues = {triplet.cue.lower() for triplet in design.words_of(block)}
        rivals = [(other, cues & theirs) for other, theirs in drawn if cues & theirs]
        taken = sum(min(other.trials, len(shared)) for other, shared in rivals)
        taken = min(taken, len(set().union(*(shared for _, shared in rivals))))
        if block.trials + taken > len(cues):
            names = [one.name for one in settings.blocks]
            place = ("blocks", names.index(block.name), "trials") if names else ("quiz", "trials")
            others = ", ".join(other.name for other, _ in rivals)
            return place, (
                f"{block.trials} trials need as many triplets, but {block.word_list or 'the word list'} has "
                f"{len(cues)}{f', and up to {taken} of its cues go to {others}' * bool(taken)}. "
                "Lower the trials or add words"
            )
        drawn.append((block, cues))
    return None


CHECKS = (length, overrides, marks, enough_words)
