"""Decides what may be public: which columns, and in what form IDs, ages and reasons appear."""

import pandas as pd

from analysis.dataset import questions
from analysis.dataset.dataset import Dataset
from analysis.dataset.study import Event
from analysis.findings.measures import DROPPED_OUT
from analysis.findings.plan.answers import PRIVATE, answer_rules
from analysis.findings.plan.deviations import settings_of
from analysis.findings.plan.exclusions import AUTOMATIC, is_barred, is_under_age
from stimuli.errors import InputError
from stimuli.plan.file import Plan
from stimuli.tables import column_name

# Only webexp has people pick these from a list. Elsewhere they are free text.
PICKED = {"gender", "country", "first_language"}
AGE_BANDS = {"under 18": 18, "18-24": 25, "25-34": 35, "35-44": 45, "45-54": 55, "55-64": 65, "65+": 999}
# Prolific's, Mechanical Turk's, or an address.
RECRUITER_ID = r"(?i)[0-9a-f]{24}|\bA(?=[A-Z]*\d)[A-Z0-9]{11,20}\b|@"
SHORT_LABEL = r"(?=.{1,40}$)(?:[^\W\d_]+\d{0,3}|\d{1,3})(?:_(?:[^\W\d_]+\d{0,3}|\d{1,3})){0,2}"


def is_public(column: str, dataset: Dataset, known: set[str]) -> bool:
    """As study.json and the codebook declare. Any other column is private, unless it is among the `known`."""
    if column in (asked := questions.privacy(dataset.study, dataset.private)):
        return not asked[column]
    if column in dataset.private:
        return not dataset.private[column] and column != "age"
    return column in known and (column not in PICKED or "study_id" in (dataset.study or {}))


def refuse_linkable(dataset: Dataset, history: list[Event] | None) -> None:
    """Trials are a fingerprint, so new IDs would not keep the archive's rows from those of another file.

    A public export leaves out the demographics only while the study's own plan excludes on a private answer.
    """
    if history is None or not (dataset.participants["exclusion"] == PRIVATE).any():
        return
    private = {column for column, secret in questions.privacy(dataset.study).items() if secret}
    declared = questions.declared(dataset.study).values()
    named: set[str] = set()  # by the rules of the plan in force
    guards: list[set[str]] = []  # for each export, the columns that were private and so named
    for event in history:
        if event["kind"] == "plan":
            rules = settings_of(event.get("text", "")).get("exclude", {}).values()
            named = private & {name for rule in rules if isinstance(rule, list | dict) for name in rule}
        elif event["kind"] == "export" and event.get("consented"):
            guards.append(named)
        elif event["kind"] == "privacy":
            late = (it for it in declared if event.get("label") in (item["name"] for item in it.items))
            columns = {column for each in late for column in each.columns}
            guards = [each - columns for each in guards]
    if (exposed := not all(guards)) or not named:
        cause = (
            "Data were exported before the study had this rule on a private question"
            if exposed
            else "The study itself has no such rule on a private question"
        )
        raise InputError(
            "Nothing was written, because the archive would show whom the plan excludes on a private answer. "
            f"{cause}, so a public export or another archive may hold those people's demographics, and the "
            "trials would link the two. If no such file is or will be shared, add --only-copy, which the "
            "dashboard offers as a box to tick. Otherwise, make the archive under a plan without this rule."
        )


def pseudonyms(dataset: Dataset) -> dict[str, str]:
    """The data's own, unless one looks like a recruiter's ID. New ones keep the order of the rows."""
    ids = dataset.participants["participant"]
    if not ids.str.contains(RECRUITER_ID).any():
        return dict(zip(ids, ids, strict=True))
    return {id: f"p{number:0{len(str(len(ids)))}}" for number, id in enumerate(ids, 1)}


def age_bands(ages: pd.Series) -> pd.Series:
    return pd.cut(ages, [0, *AGE_BANDS.values()], right=False, labels=list(AGE_BANDS))


def public_reasons(dataset: Dataset, plan: Plan | None) -> pd.Series:
    """Each exclusion as a label. Whoever may never be put back is still known by it, without their age."""
    reason = dataset.participants["exclusion"]
    # `webexp exclude` has checked the labels that it stored.
    stored = {column_name(event["label"]) for event in dataset.history or [] if "label" in event}
    planned = (rule.label for rule in answer_rules(plan, dataset))
    vetted = reason.isin({"", *AUTOMATIC, *dataset.flags, *planned}) | reason.map(column_name).isin(stored)
    is_label = vetted | reason.str.fullmatch(SHORT_LABEL)
    return reason.case_when(
        [
            (is_under_age(dataset) & ~reason.isin(("", "preview", *DROPPED_OUT)), "age"),
            (~is_label & is_barred(dataset), "barred_by_hand"),
            (~is_label, "by_hand"),
        ]
    )
