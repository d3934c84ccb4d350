"""The rows of the exported tables, from one snapshot and a few at a time."""

from collections.abc import Collection, Iterator, Sequence
from itertools import chain
from types import SimpleNamespace
from typing import Any

from sqlalchemy import Boolean, Connection, Integer, Row, cast, select

from stimuli.errors import InputError
from stimuli.support.consent import says_refused
from webexp.export.column import Column
from webexp.export.columns import PARTICIPANTS, TRIALS
from webexp.export.description import described_designs
from webexp.export.plan_rules import UNREADABLE, is_valid, rules_of_exclusion, telling_rules
from webexp.export.questions import own_columns
from webexp.export.refusals import Refusals
from webexp.export.unsure_consent import obstacle, unruled
from webexp.participation.participant import EVERYONE, Run
from webexp.participation.quality import FLAGS
from webexp.storage import plans
from webexp.storage.designs import load_design
from webexp.storage.schema import BLANK, participants, trials
from webexp.study.settings import DEMOGRAPHICS

_STREAM = {"yield_per": 2000}

Rows = Iterator[Sequence[object]]


def tables(connection: Connection, *, public: bool) -> dict[str, Rows]:
    """By name. Each begins with its header."""
    designs = described_designs(connection)
    own, refusals = own_columns(designs), Refusals(connection, designs)
    plan = plans.stored(connection)
    if public and own and not is_valid(plan):
        raise InputError(UNREADABLE)
    if public and (problem := obstacle(connection) or unruled(connection)):
        raise InputError(problem)
    columns = [one for one in (*PARTICIPANTS, *own) if one.only != ("private" if public else "public")]
    if public and telling_rules(rules_of_exclusion(plan) or [], own):
        # The study's archive shows who was excluded on that private answer. This must not say who they are.
        personal = {"age_band", *DEMOGRAPHICS, *(one.name for one in own)}
        columns = [one for one in columns if one.name not in personal]
    # A preview is no part of the study, and its mark could hide a refusal.
    rows = (run.row for run in _runs(connection, refusals)) if public else ()
    hidden = {row.id for row in rows if row.preview or says_refused(row.exclusion)}
    people = ([column.of(run) for column in columns] for run in _runs(connection, refusals, hidden))
    codebook = (
        (file, one.name, one.values, one.meaning, int(one.only == "private"))
        for file, described in (("participants.csv", columns), ("trials.csv", TRIALS))
        for one in described
    )
    return {
        "participants": chain([[column.name for column in columns]], people),
        "trials": chain([[column.name for column in TRIALS]], _trials(connection, hidden)),
        "codebook": chain([("file", "column", "values", "meaning", "private")], codebook),
    }


def _runs(connection: Connection, refusals: Refusals, hidden: Collection[str] = ()) -> Iterator[Run]:
    # The order of pseudonyms is random, so it does not tell when anyone took part.
    query = EVERYONE.add_columns(*(flag.test.label(flag.name) for flag in FLAGS)).order_by(participants.c.id)
    for row in connection.execute(query, execution_options=_STREAM):
        run = Run(row, load_design(connection, row.design))
        changes = BLANK | {"erased": True} if row.withheld or row.id in hidden else {}
        if (exclusion := refusals.exclusion(run)) != row.exclusion:
            changes["exclusion"] = exclusion
        yield Run(_changed(row, changes), run.design) if changes else run


def _changed(row: Row, changes: dict[str, Any]) -> Any:
    return SimpleNamespace(**row._asdict() | changes)


def _trials(connection: Connection, hidden: Collection[str]) -> Rows:
    withheld = select(participants.c.id).where(participants.c.withheld)
    query = select(*map(_as_exported, TRIALS)).where(trials.c.participant.not_in(withheld))
    ordered = query.order_by(trials.c.participant, trials.c.trial)
    for rows in connection.execute(ordered, execution_options=_STREAM).partitions():
        yield from (row for row in rows if row[0] not in hidden) if hidden else rows


def _as_exported(column: Column) -> Any:
    stored = trials.c[column.name]
    return cast(stored, Integer) if isinstance(stored.type, Boolean) else stored
