"""Every decision becomes an entry in the ledger, and a reopened link gets a token of its own."""

import secrets
from collections.abc import Iterator
from hashlib import sha256
from typing import Any

import sqlalchemy as sa
from alembic import op

from webexp.study.recruiters import id_key

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.create_table(
        "admin_sessions",
        sa.Column("id", sa.Text(), nullable=False),
        sa.Column("started_at", sa.Double(), nullable=False),
        sa.Column("confirmed_at", sa.Double()),
        sa.PrimaryKeyConstraint("id", name="pk_admin_sessions"),
    )
    op.drop_column("study", "login_attempts")
    op.add_column("study", sa.Column("setup_token", sa.Text()))
    op.add_column("study", sa.Column("checked_at", sa.Double()))
    _upgrade_ledger()
    _upgrade_participants()


def _add(table: str, name: str, kind: Any, default: Any = None) -> None:
    op.add_column(table, sa.Column(name, kind, nullable=default is None, server_default=default))


def _upgrade_ledger() -> None:
    _add("ledger", "decision", sa.Text(), "")
    _add("ledger", "position", sa.Integer(), "0")
    _add("ledger", "label", sa.Text(), "")
    op.execute("UPDATE ledger SET label = note, note = '' WHERE kind = 'erasure'")
    names = ("kind", "participant", "cents", "label", "at")
    # A decision gets the same ID in the database and in each of its backups.
    if entries := [
        {"id": sha256(repr(entry).encode()).hexdigest()[:16], "note": ""}
        | dict(zip(names, entry, strict=True))
        for entry in _unrecorded_decisions()
    ]:
        op.bulk_insert(sa.table("ledger", *map(sa.column, entries[0])), entries)
    op.execute("UPDATE ledger SET decision = id")
    op.drop_table("listed_bonuses")
    for name in ("decision", "position", "kind"):
        op.create_index(f"ix_ledger_{name}", "ledger", [name])


def _unrecorded_decisions() -> Iterator[tuple[Any, ...]]:
    for query in (
        "SELECT 'listing', participant, cents, '', at FROM listed_bonuses",
        "SELECT 'withdrawal', id, 0, '', ended_at FROM participants WHERE exclusion = 'withdrawn'",
        "SELECT 'preview', id, 0, '', started_at FROM participants WHERE preview",
    ):
        yield from map(tuple, op.get_bind().execute(sa.text(query)))


def _upgrade_participants() -> None:
    for name in ("link_token", "id_key", "ruling"):
        _add("participants", name, sa.Text())
    for name in ("cue_at", "dealt_at"):
        _add("participants", name, sa.Double())
    for name in ("withheld", "untyped"):
        _add("participants", name, sa.Boolean(), sa.false())
    for name in ("spent_ms", "overclaimed_ms"):
        _add("participants", name, sa.Double(), "0")
    op.execute(
        "UPDATE participants SET ruling = exclusion WHERE erased OR preview OR exclusion = 'withdrawn'"
    )
    op.execute("UPDATE participants SET exclusion = 'incomplete' WHERE exclusion = 'withdrawn'")
    people = op.get_bind().execute(sa.text("SELECT id, token, recruiter_id, resumed FROM participants"))
    if changes := [_keys(row) for row in people]:
        assign = "token = :token, link_token = :link_token, id_key = :id_key"
        op.get_bind().execute(sa.text(f"UPDATE participants SET {assign} WHERE id = :id"), changes)
    with op.batch_alter_table("participants") as table:
        table.alter_column("exclusion", new_column_name="outcome")
        table.alter_column("link_token", nullable=False)
        table.drop_column("resumed")
        table.drop_constraint("uq_participants_recruiter_id")
        table.create_unique_constraint("uq_participants_link_token", ["link_token"])
    op.create_index("ix_participants_id_key", "participants", ["id_key"])


def _keys(row: sa.Row) -> dict[str, str | None]:
    # The study link has given out a resumed run's token, so that one becomes the second token.
    return {
        "id": row.id,
        "token": secrets.token_urlsafe(18) if row.resumed else row.token,
        "link_token": row.token if row.resumed else sha256(row.token.encode()).hexdigest()[:24],
        "id_key": row.recruiter_id and id_key(row.recruiter_id),
    }
