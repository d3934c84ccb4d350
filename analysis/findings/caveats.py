"""Whatever undercuts a conclusion, each with the tests that it bears on."""

from collections.abc import Callable, Iterator
from itertools import takewhile

import pandas as pd

from analysis.dataset.trials import is_timed
from analysis.findings import deadlines, robustness
from analysis.findings.battery import Tested
from analysis.findings.caveat import Caveat
from analysis.findings.topics import measure_of, on_answers, on_strategies, on_times
from analysis.stats.result import direction
from stimuli.plan.choices import ON_REGRET
from stimuli.plan.ids import TestId

SMALL_GROUP = 20  # at 80% power, a group of this size detects only d = 0.9 or more
MANY = 0.2  # the share of people, trials or codes from which a fault in them is told
EXTREME_FACTOR, EXTREME_MS = 20, 30_000  # a time is extreme beyond both that many medians and this

# The flags that cast doubt on only part of a run. Any other flag casts it on all of it.
PARTIAL_FLAGS = {"flag_tab_switch": on_times, "flag_pasted": on_strategies, "flag_untyped": on_strategies}


def flags(study: Tested) -> Iterator[Caveat]:
    for flag, raised in study.people.filter(regex="^flag_").items():
        for names, part in _widespread(raised, study.people["condition"]):
            decisive = bool(raised.mean() > 0.5 or names) and flag not in PARTIAL_FLAGS
            tests = _where(study, PARTIAL_FLAGS.get(flag, on_answers), names)
            yield Caveat("flagged", tests, (flag, *names), int(part.sum()), len(part), decisive)


def sizes(study: Tested) -> Iterator[Caveat]:
    if not study.present:
        return
    if empty := tuple(name for name in study.conditions if name not in study.present):
        yield Caveat("empty", names=empty)
    if (smallest := int(study.people["condition"].value_counts().min())) < SMALL_GROUP:
        few = tuple(
            id
            for id, result in study.families("regret", "accuracy", "chance", "gain", "change").items()
            if result.basis and min(result.basis.sizes.values()) < SMALL_GROUP
        )
        yield Caveat("small", few, count=smallest)
    if any(direction(study.test(f"{loss}_by_condition")) for loss in ("attrition", "exclusion")):
        on_errors = (id for id in _contrasts(study) if measure_of(id) in ("regret", "mean_accuracy"))
        yield Caveat("unequal_loss", tuple(on_errors))


def assignment(study: Tested) -> Iterator[Caveat]:
    contrasts = _contrasts(study)
    if apart := tuple(id for id, names in contrasts.items() if not study.ran_together(names)):
        yield Caveat("apart", apart, decisive=True)
    if study.unasked:
        # Asking can bear on a later block, but on no earlier one.
        earlier = set(takewhile(lambda name: study.blocks[name].trials["intent"].isna().all(), study.blocks))
        unlike = tuple(
            id
            for id, names in contrasts.items()
            if on_answers(id) and id.block not in earlier and not study.asked_alike(names)
        )
        yield Caveat("asking", unlike, tuple(study.unasked), decisive=True)
    for name, part in study.blocks.items():
        if part.unasked and part.unasked != study.unasked:
            unlike = tuple(
                id for id, names in contrasts.items() if id.block == name and not part.asked_alike(names)
            )
            yield Caveat("asking", unlike, tuple(part.unasked), decisive=True, block=name)
    if not study.rewarded_alike(study.present):
        yield Caveat("rewards")
    if (lengths := study.people["trials"]).nunique() > 1:
        counts = _where(study, lambda id: measure_of(id) in ON_REGRET and not id.block)
        yield Caveat("lengths", counts, count=int(lengths.min()), total=int(lengths.max()))


def times(study: Tested) -> Iterator[Caveat]:
    trials, timed = study.choices, is_timed(study.choices)
    for names, part in _widespread(~timed, trials["condition"]):
        yield Caveat("untimed", _where(study, on_times, names), names, int(part.sum()), len(part))
    rt = trials.loc[timed, "rt_ms"]
    if extreme := int(((rt > EXTREME_FACTOR * rt.median()) & (rt > EXTREME_MS)).sum()):
        on_means = _where(study, lambda id: on_times(id) and measure_of(id) != "median_rt")
        yield Caveat("extreme_times", on_means, count=extreme, total=len(rt))


def codes(study: Tested) -> Iterator[Caveat]:
    coding = study.coding.loc[study.people.index]
    coding, tests = coding[coding["source"] != "empty"], _where(study, on_strategies)
    disputed = coding[coding["source"] == "disagreement"]
    # The strategies that most of their candidates left, because the coders disagreed on them.
    lost = pd.concat([disputed["coder_1"], disputed["coder_2"]]).value_counts()
    kept = coding["strategy"].value_counts().reindex(lost.index, fill_value=0)
    thinned, shaky = tuple(sorted(lost.index[lost > kept])), bool(is_shaky(coding).mean() > 0.5)
    if thinned or len(disputed) > MANY * len(coding):
        yield Caveat("disputed", tests, thinned, len(disputed), len(coding), shaky or bool(thinned))
    doubtful = int((is_shaky(coding) & (coding["source"] == "program")).sum())
    if unchecked := int((coding["source"] == "program").sum()):
        yield Caveat("unchecked", tests, count=unchecked, total=len(coding))
    if doubtful > MANY * len(coding):
        yield Caveat("doubtful", tests, count=doubtful, total=len(coding), decisive=shaky)


def is_shaky(coding: pd.DataFrame) -> pd.Series:
    """The texts that the coders dispute, or whose code the program doubts and nobody checked."""
    return (coding["source"] == "disagreement") | (
        (coding["source"] == "program") & coding["review"].eq(True)
    )


def second_opinions(study: Tested) -> Iterator[Caveat]:
    if changed := tuple(robustness.design_changes(study)):
        yield Caveat("designs", changed, decisive=True)
    if changed := robustness.attrition_changes(study):
        yield Caveat("attrition", changed)
    if changed := robustness.item_changes(study):
        yield Caveat("items", changed)
    # Only the published design rests its conclusions on regret over the whole run.
    pairs, overall = (
        study.family(name) if study.dataset.as_published else {} for name in ("regret", "regret_by_condition")
    )
    if doubted := tuple(id for id, result in (overall | pairs).items() if result.welch_disagrees):
        yield Caveat("welch", doubted, decisive=True)
    if pairs and any(map(direction, overall.values())) != any(map(direction, pairs.values())):
        yield Caveat("omnibus", tuple(overall))
    if (strong := study.family("strong_intent")) and direction(*strong.values()) <= 0:
        yield Caveat("materials")


CHECKS = (flags, sizes, assignment, second_opinions, deadlines.hard, deadlines.soft, times, codes)


def find_caveats(study: Tested) -> list[Caveat]:
    return [caveat for check in CHECKS for caveat in check(study)]


def _where(
    study: Tested, applies: Callable[[TestId], bool], names: tuple[str, ...] = ()
) -> tuple[TestId, ...]:
    """Given the `names` of conditions, a test on other conditions alone does not count."""
    return tuple(
        id
        for id, result in study.results.items()
        if applies(id) and not (names and result.basis and _only_others(study, result.basis.compared, names))
    )


def _only_others(study: Tested, groups: list[str], names: tuple[str, ...]) -> bool:
    return set(groups) <= set(study.conditions) - set(names)


def _contrasts(study: Tested) -> dict[TestId, list[str]]:
    """The tests that compare conditions, with those that each compared."""
    return {
        id: result.basis.compared
        for id, result in study.results.items()
        if result.basis
        and id.by == "condition"
        and (len(id.groups) == 2 or id.family.endswith("_by_condition"))
        and measure_of(id) != "design_adjusted"
    }


def _widespread(faulty: pd.Series, condition: pd.Series) -> Iterator[tuple[tuple[str, ...], pd.Series]]:
    """The cases of the conditions in which most have a fault, and all cases if many others have it too."""
    mostly = faulty.groupby(condition).mean() > 0.5
    if faulty.mean() > 0.5 or (faulty.mean() >= MANY and not mostly.any()):
        yield (), faulty
    elif mostly.any():
        names = tuple(mostly.index[mostly])
        yield names, faulty[condition.isin(names)]
