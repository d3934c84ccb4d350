from dataclasses import replace

import pytest

from analysis.findings.plan.deviations import deviations, settings_of
from analysis.findings.plan.exclusions import apply_exclusions
from stimuli.plan.file import parse_plan
from tests.analysis.findings.plan.plans import plan_text
from tests.analysis.simulated import findings_of, simulate

PLAN = "alpha = 0.05"
PEOPLE, TRIALS = simulate(n=10, trials=2)


def found(history, plan=PLAN, exclusions=()):
    """Of 30 people, the first have these exclusions and the first two a flag."""
    exclusion = [*exclusions, *[""] * (30 - len(exclusions))]
    sample = findings_of(PEOPLE.assign(exclusion=exclusion, flag_fast=PEOPLE.index < 2), TRIALS)
    plan = parse_plan(plan, "")
    dataset = apply_exclusions(replace(sample.dataset, study={"history": history}), plan)
    return [each.as_json() for each in deviations(replace(sample, dataset=dataset), plan)]


def event(kind, consented, **more):
    return {"kind": kind, "consented": consented, **more}


def stored(consented=0, text=PLAN, **more):
    return event("plan", consented, text=text, **more)


def test_a_study_that_went_as_planned_has_none():
    plan = 'per_group = 8\n[exclude]\nflags = ["flag_fast"]'
    history = [stored(0, "alpha = 0.1"), event("export", 0), stored(0, plan), stored(9, "# A note\n" + plan)]
    lost = ["", "", *[""] * 8, "returned", "country", *[""] * 8, "incomplete", "withdrawn"]
    assert found([*history, event("close", 12), event("open", 12), event("report", 30)], plan, lost) == []


def test_a_run_that_was_marked_as_a_preview_after_a_look():
    marks = [event("preview", 28, participant=f"p0000{i}", undone=i == 2) for i in range(3)]
    history = [stored(), marks[0], event("report", 28), *marks[1:]]
    assert found(history, exclusions=["preview"] * 2) == [
        {"kind": "previews_after_look", "people": 1, "after_look": True}
    ]


def test_people_whose_rows_were_deleted_are_missed():
    assert found([stored(), event("close", 35)]) == [{"kind": "rows_missing", "people": 5}]


@pytest.mark.parametrize(("planned", "unlike"), [(11, True), (10, False), (9, True)])
def test_the_size_of_the_sample(planned, unlike):
    plan = f"per_group = {planned}"
    sizes = {"kind": "sample_size", "counts": {"no_hint": 10, "weak_hint": 10, "strong_hint": 10}}
    assert found([stored(0, plan)], plan) == [sizes] * unlike


@pytest.mark.parametrize("history", [None, [], [event("export", 30)]])
def test_without_a_stored_plan_nothing_is_claimed_of_its_time(history):
    assert found(history) == [{"kind": "plan_undated"}]


def test_a_slip_that_was_mended_is_no_change():
    assert found([stored(), event("report", 30), stored(30, "alpha = 0,05"), stored(30)]) == []
    assert [one["kind"] for one in found([stored(0, "alpha = 0,05"), stored(30)])] == ["plan_changed"]


def test_a_plan_that_came_or_changed_after_the_first_participant():
    history = [stored(3, "alpha = 0.01\nper_group = 9", at="T1"), event("report", 30), stored(30, at="T2")]
    assert found(history) == [
        {"kind": "plan_late", "people": 3, "at": "T1"},
        {
            "kind": "plan_changed",
            "people": 30,
            "settings": ("alpha", "per_group"),
            "after_look": True,
            "at": "T2",
        },
    ]


def test_the_plan_that_is_used_is_the_one_that_counts():
    history = [stored(), stored(20, "alpha = 0.1")]
    assert found(history) == []
    assert found(history, "alpha = 0.2") == [{"kind": "plan_differs", "settings": ("alpha",)}]


def test_recruiting_and_excluding_after_a_look():
    history = [
        stored(),
        event("exclusion", 10, participant="p00000", label="duplicate"),
        event("export", 20, at="T"),
        event("exclusion", 20, participant="p00001", label="bot"),
        event("exclusion", 20, participant="p00002", label="returned"),
        event("exclusion", 20, participant="p00005", label="bot", undone=True),
        event("report", 29),
    ]
    assert found(history, exclusions=["duplicate", "bot", "returned", "preview", "flag_fast"]) == [
        {"kind": "excluded_by_hand", "people": 3, "counts": {"duplicate": 1, "bot": 1, "flag_fast": 1}},
        {"kind": "recruited_after_look", "people": 9, "after_look": True, "at": "T"},
        {"kind": "excluded_after_look", "people": 1, "counts": {"bot": 1}, "after_look": True, "at": "T"},
    ]


def test_a_hypothesis_that_is_only_turned_round_is_the_same():
    one, turned, other = (
        settings_of(plan_text((test, direction, 0.3)))
        for test, direction in (("rt:a-b@x", "positive"), ("rt:b-a@x", "negative"), ("rt:b-a@x", "positive"))
    )
    assert one == turned != other
