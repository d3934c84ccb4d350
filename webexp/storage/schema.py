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


def _answer(name: str, kind: Any, blank: object = None) -> Column[Any]:
    """Something that a participant told or showed us. Erasing them sets it to `blank`."""
    return Column(name, kind, nullable=blank is None, default=blank, info={"blank": blank})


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
    Column("setup_token", Text),  # of the one-time address at which the password is set
    Column("checked_at", Double),  # written by /health, to learn that writing works
)

admin_sessions = Table(
    "admin_sessions",
    metadata,
    Column("id", Text, primary_key=True),
    _required("started_at", Double),
    Column("confirmed_at", Double),
)

participants = Table(
    "participants",
    metadata,
    Column("id", Text, primary_key=True),  # the pseudonym
    # IDs can be guessed, so the study link leads back to a run by a second token, which cannot erase it.
    _required("token", Text, unique=True),
    _required("link_token", Text, unique=True),
    Column("recruiter_id", Text),
    Column("id_key", Text, index=True),  # the same for every spelling of one ID
    Column("visit", Text, index=True),  # tells a consent form sent twice from a second visit
    _required("design", Text, ForeignKey("designs.id")),
    _required("condition", Text),
    _required("step", Text),
    Column("outcome", Text),  # why the run itself does not count: incomplete, ineligible or a preview
    _required("started_at", Double),
    _required("seen_at", Double),
    Column("ended_at", Double),
    # What the ledger says of this person. Only `decisions.standing` changes these.
    Column("ruling", Text),
    _required("preview", Boolean),
    _required("erased", Boolean, default=False),
    _required("withheld", Boolean, default=False),  # the answers are stored, and in no export
    # Per trial: the triplet's index in the design, whether the weak word stands first, and the result.
    _required("triplets", JSON),
    _required("weak_first", Text),
    _answer("results", Text, ""),
    _required("luck", Text),  # decides the chance rewards, and never leaves the server
    _required("earned_cents", Integer, default=0),
    # The state of the first unanswered trial.
    _required("block_begun", Boolean, default=False),
    _required("interrupted", Boolean, default=False),
    _answer("dealt_at", Double),
    _answer("cue_at", Double),
    _answer("spent_ms", Double, 0),
    _answer("intent", Text),
    _answer("intent_rt_ms", Double),
    # Signs of data quality.
    _answer("fast_answers", Integer, 0),
    _answer("first_side_answers", Integer, 0),
    _answer("overclaimed_ms", Double, 0),
    _answer("switched_tab", Boolean, False),
    _answer("pasted", Boolean, False),
    _answer("untyped", Boolean, False),
    _answer("automated", Boolean, False),
    _answer("strategy_text", Text),
    # By each question's name, the value of every attempt. The demographics are among them.
    _answer("answers", JSON, {}),
)

# What stays after an erasure is what it takes to pay someone, bar a retake and count them in the flow.
BLANK = {column.name: column.info["blank"] for column in participants.c if "blank" in column.info}

REWARDED, UNREWARDED, NO_CHOICE = "10-"
answered = func.length(participants.c.results, type_=Integer)
chosen = func.length(func.replace(participants.c.results, NO_CHOICE, ""), type_=Integer)
# Why someone is not analysed; null if they are.
exclusion = func.coalesce(participants.c.ruling, participants.c.outcome).label("exclusion")

trials = Table(
    "trials",
    metadata,
    Column("participant", Text, ForeignKey("participants.id"), primary_key=True),
    Column("trial", Integer, primary_key=True, autoincrement=False),
    _required("cue", Text),
    Column("choice", Text),
    _required("correct", Boolean),
    _required("rt_ms", Double),
    Column("reveal_ms", Double),
    Column("intent", Text),
    Column("intent_rt_ms", Double),
    _required("timed_out", Boolean),
    _required("interrupted", Boolean),
    _required("weak_first", Boolean),
    _required("block", Text),
    Column("chose_weak", Boolean),
    _required("rewarded", Boolean),
    _required("regret", Double),
    sqlite_with_rowid=False,
)

# `ledger.Entry` explains the columns. No foreign key: an entry outlives a run that a restore could not find.
ledger = Table(
    "ledger",
    metadata,
    Column("id", Text, primary_key=True),
    _required("decision", Text, index=True),
    _required("position", Integer, index=True),
    _required("kind", Text, index=True),
    Column("participant", Text, index=True),
    _required("cents", Integer),
    _required("label", Text),
    _required("note", Text),
    _required("at", Double),
)

# PostgreSQL's planner keeps samples of a column's values, which would outlive an erasure.
PERSONAL = {
    "participants": {*BLANK, "token", "link_token", "recruiter_id", "id_key"},
    "trials": set(trials.c.keys()) - set(trials.primary_key.columns.keys()),
    "ledger": {"label", "note"},
}
