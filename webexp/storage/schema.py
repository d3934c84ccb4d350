"""The tables. Keys are text and times are Unix seconds, so rows move freely between databases."""

from typing import Any

from sqlalchemy import JSON, Boolean, Column, Double, ForeignKey, Integer, MetaData, Table, Text, func

metadata = MetaData(
    naming_convention={
        "ix": "ix_%(table_name)s_%(column_0_name)s",
        "uq": "uq_%(table_name)s_%(column_0_name)s",
        "fk": "fk_%(table_name)s_%(column_0_name)s",
        "pk": "pk_%(table_name)s",
    }
)


def _required(name: str, *args: Any, **options: Any) -> Column[Any]:
    return Column(name, *args, nullable=False, **options)


designs = Table(
    "designs",
    metadata,
    Column("id", Text, primary_key=True),
    _required("content", JSON),
    _required("created_at", Double),
)

# One row. Locking it makes assignment and payment happen one at a time.
study = Table(
    "study",
    metadata,
    Column("id", Text, primary_key=True),
    _required("database_id", Text),
    _required("design", Text, ForeignKey("designs.id")),
    # Not part of a design: a corrected completion code must reach people who are already inside.
    _required("recruitment", JSON),
    # People per condition, kept here so that consenting never counts a large table.
    _required("consented", JSON),
    _required("closed", Boolean, default=False),
    _required("secret_key", Text),
    _required("password_hash", Text),
    _required("login_attempts", JSON, default=list),
)

participants = Table(
    "participants",
    metadata,
    Column("id", Text, primary_key=True),  # the pseudonym
    _required("token", Text, unique=True),
    Column("recruiter_id", Text, unique=True),
    Column("visit", Text, index=True),  # tells a consent form sent twice from a second visit
    _required("design", Text, ForeignKey("designs.id")),
    _required("condition", Text),
    _required("preview", Boolean),
    _required("step", Text),
    Column("exclusion", Text),
    _required("resumed", Boolean, default=False),
    _required("erased", Boolean, default=False),
    _required("started_at", Double),
    _required("seen_at", Double),
    Column("ended_at", Double),
    # Per trial: the triplet's index in the design, whether the weak word stands first, whether it was right.
    _required("triplets", JSON),
    _required("weak_first", Text),
    _required("results", Text, default=""),
    _required("earned_cents", Integer, default=0),
    # The state of the first unanswered trial.
    _required("interrupted", Boolean, default=False),
    Column("intent", Text),
    Column("intent_rt_ms", Double),
    # Signs of data quality.
    _required("fast_answers", Integer, default=0),
    _required("first_side_answers", Integer, default=0),
    _required("switched_tab", Boolean, default=False),
    _required("pasted", Boolean, default=False),
    _required("automated", Boolean, default=False),
    Column("strategy_text", Text),
    Column("age", Integer),
    Column("gender", Text),
    Column("country", Text),
    Column("first_language", Text),
    Column("politics", Text),
)

answered = func.length(participants.c.results, type_=Integer)

trials = Table(
    "trials",
    metadata,
    Column("participant", Text, ForeignKey("participants.id"), primary_key=True),
    Column("trial", Integer, primary_key=True, autoincrement=False),
    _required("cue", Text),
    _required("choice", Text),
    _required("correct", Boolean),
    _required("rt_ms", Double),
    Column("reveal_ms", Double),
    Column("intent", Text),
    Column("intent_rt_ms", Double),
    _required("timed_out", Boolean),
    _required("interrupted", Boolean),
    _required("weak_first", Boolean),
    sqlite_with_rowid=False,
)

# What must never be undone. No foreign key: an entry outlives a record that a restore could not bring back.
ledger = Table(
    "ledger",
    metadata,
    Column("id", Text, primary_key=True),
    _required("kind", Text),  # payment, correction, erasure or id_removal
    Column("participant", Text, index=True),
    _required("cents", Integer),
    _required("note", Text),
    _required("at", Double),
)

# Bonus lines that were printed and are not yet marked as paid.
listed_bonuses = Table(
    "listed_bonuses",
    metadata,
    Column("participant", Text, ForeignKey("participants.id"), primary_key=True),
    Column("cents", Integer, primary_key=True, autoincrement=False),
    _required("at", Double),
)
