"""The plan's rules on who is left out, and who must stay out whatever the rules."""

from dataclasses import replace

import pandas as pd

from analysis.dataset.dataset import Dataset
from analysis.findings.measures import DROPPED_OUT
from analysis.findings.plan.answers import answer_rules
from stimuli.plan.file import Plan
from stimuli.support.consent import NO_CONSENT, says_refused
from stimuli.tables import column_name

LATE = "late_trials"
ADULT = 18
# The reasons that are nobody's decision about a person's data.
AUTOMATIC = ("preview", *DROPPED_OUT, "age", "country", "first_language", "retake")


def apply_exclusions(dataset: Dataset, plan: Plan | None) -> Dataset:
    """Whoever has an exclusion keeps it, unless they refused consent. Others get their rule's name.

    Answers without consent go, so that no check on attrition uses them either.
    """
    people, trials = dataset.participants, dataset.trials
    given, caught = people["exclusion"], _by_rule(dataset, plan)
    exclusion = given.mask((given == "") | (caught == NO_CONSENT) & (given != "preview"), caught)
    dataset = replace(dataset, participants=people.assign(exclusion=exclusion))
    withheld = people.loc[lacks_consent(dataset), "participant"]
    return replace(dataset, trials=trials[~trials["participant"].isin(withheld)])


def lacks_consent(dataset: Dataset) -> pd.Series:
    """The excluded minors, and those whose typed reason says that their consent does not stand."""
    people = dataset.participants
    reason, minor = people["exclusion"], is_under_age(dataset) & (people.get("age", ADULT) < ADULT)
    return (reason != "") & minor | reason.map(says_refused).astype(bool)


def by_hand(dataset: Dataset, plan: Plan | None) -> pd.Series:
    """Whether each participant has an exclusion that neither the program nor the plan gives them."""
    people = dataset.participants
    given = people["exclusion"]
    # A rule on answers takes its own label for proof, and someone may have typed the same.
    events = (
        each for each in dataset.history or [] if each["kind"] == "exclusion" and not each.get("undone")
    )
    labels = {each.get("participant"): column_name(each.get("label", "")) for each in events}
    typed = people["participant"].map(labels) == given
    # The export upholds a rule on consent that an earlier plan had.
    upheld = (given == NO_CONSENT) & ~typed & bool(dataset.history)
    typed &= given.isin([rule.label for rule in answer_rules(plan, dataset)])
    return (given != "") & ~given.isin(AUTOMATIC) & ~upheld & (typed | (given != _by_rule(dataset, plan)))


def is_under_age(dataset: Dataset) -> pd.Series:
    people = dataset.participants
    least = {design["id"]: design.get("eligibility", {}).get("min_age") for design in dataset.designs}
    age = people["age"] if "age" in people else float("nan")
    return people["design"].map(least).astype("float").fillna(ADULT) > age


def is_barred(dataset: Dataset) -> pd.Series:
    """Whether each participant is no participant, stopped, or is under age."""
    people = dataset.participants
    reason = people["exclusion"]
    barred = reason.isin(("preview", "age", *DROPPED_OUT)) | lacks_consent(dataset) | is_under_age(dataset)
    # A label given by hand can hide that someone stopped.
    return barred | ~people["step"].isin(("finished", "")) if "step" in people else barred


def may_return(dataset: Dataset) -> pd.Series:
    """The excluded who took the whole quiz, and whose consent stands."""
    people = dataset.participants
    excluded = (people["exclusion"] != "") & people["condition"].isin(dataset.conditions)
    return excluded & ~is_barred(dataset) & _took_whole_quiz(dataset)


def _by_rule(dataset: Dataset, plan: Plan | None) -> pd.Series:
    """The first rule that catches each participant, or "". Those on consent come first."""
    people = dataset.participants
    caught = [(people[flag], flag) for flag in plan.exclude.flags] if plan else []
    if plan and plan.exclude.max_late_trials is not None:
        late = dataset.trials.groupby("participant")["timed_out"].sum()
        caught.append((people["participant"].map(late) > plan.exclude.max_late_trials, LATE))
    caught += [(rule.catches(people), rule.label) for rule in answer_rules(plan, dataset)]
    caught.sort(key=lambda rule: rule[1] != NO_CONSENT)
    nobody = pd.Series("", index=people.index, dtype="str")
    return nobody.case_when(caught) if caught else nobody


def _took_whole_quiz(dataset: Dataset) -> pd.Series:
    people, trials = dataset.participants, dataset.trials.groupby("participant")["trial"]
    count, last = (people["participant"].map(each) for each in (trials.size(), trials.max()))
    stated = people["design"].map({design["id"]: design.get("trials") for design in dataset.designs})
    # Every analysed person took all of their design's quiz.
    analysed = count.where(people["exclusion"] == "").groupby(people["design"]).transform("max")
    length = stated.astype("float").fillna(analysed).fillna(count.groupby(people["design"]).transform("max"))
    return (count == length) & (last == length)
