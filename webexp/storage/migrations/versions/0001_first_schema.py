"""The first schema."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "designs",
        sa.Column("id", sa.Text(), nullable=False),
        sa.Column("content", sa.JSON(), nullable=False),
        sa.Column("created_at", sa.Double(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_designs"),
    )
    op.create_table(
        "ledger",
        sa.Column("id", sa.Text(), nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("participant", sa.Text(), nullable=True),
        sa.Column("cents", sa.Integer(), nullable=False),
        sa.Column("note", sa.Text(), nullable=False),
        sa.Column("at", sa.Double(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_ledger"),
    )
    op.create_index("ix_ledger_participant", "ledger", ["participant"], unique=False)
    op.create_table(
        "participants",
        sa.Column("id", sa.Text(), nullable=False),
        sa.Column("token", sa.Text(), nullable=False),
        sa.Column("recruiter_id", sa.Text(), nullable=True),
        sa.Column("visit", sa.Text(), nullable=True),
        sa.Column("design", sa.Text(), nullable=False),
        sa.Column("condition", sa.Text(), nullable=False),
        sa.Column("preview", sa.Boolean(), nullable=False),
        sa.Column("step", sa.Text(), nullable=False),
        sa.Column("exclusion", sa.Text(), nullable=True),
        sa.Column("resumed", sa.Boolean(), nullable=False),
        sa.Column("erased", sa.Boolean(), nullable=False),
        sa.Column("started_at", sa.Double(), nullable=False),
        sa.Column("seen_at", sa.Double(), nullable=False),
        sa.Column("ended_at", sa.Double(), nullable=True),
        sa.Column("triplets", sa.JSON(), nullable=False),
        sa.Column("weak_first", sa.Text(), nullable=False),
        sa.Column("results", sa.Text(), nullable=False),
        sa.Column("earned_cents", sa.Integer(), nullable=False),
        sa.Column("interrupted", sa.Boolean(), nullable=False),
        sa.Column("intent", sa.Text(), nullable=True),
        sa.Column("intent_rt_ms", sa.Double(), nullable=True),
        sa.Column("fast_answers", sa.Integer(), nullable=False),
        sa.Column("first_side_answers", sa.Integer(), nullable=False),
        sa.Column("switched_tab", sa.Boolean(), nullable=False),
        sa.Column("pasted", sa.Boolean(), nullable=False),
        sa.Column("automated", sa.Boolean(), nullable=False),
        sa.Column("strategy_text", sa.Text(), nullable=True),
        sa.Column("age", sa.Integer(), nullable=True),
        sa.Column("gender", sa.Text(), nullable=True),
        sa.Column("country", sa.Text(), nullable=True),
        sa.Column("first_language", sa.Text(), nullable=True),
        sa.Column("politics", sa.Text(), nullable=True),
        sa.ForeignKeyConstraint(["design"], ["designs.id"], name="fk_participants_design"),
        sa.PrimaryKeyConstraint("id", name="pk_participants"),
        sa.UniqueConstraint("recruiter_id", name="uq_participants_recruiter_id"),
        sa.UniqueConstraint("token", name="uq_participants_token"),
    )
    op.create_index("ix_participants_visit", "participants", ["visit"], unique=False)
    op.create_table(
        "study",
        sa.Column("id", sa.Text(), nullable=False),
        sa.Column("database_id", sa.Text(), nullable=False),
        sa.Column("design", sa.Text(), nullable=False),
        sa.Column("recruitment", sa.JSON(), nullable=False),
        sa.Column("consented", sa.JSON(), nullable=False),
        sa.Column("closed", sa.Boolean(), nullable=False),
        sa.Column("secret_key", sa.Text(), nullable=False),
        sa.Column("password_hash", sa.Text(), nullable=False),
        sa.Column("login_attempts", sa.JSON(), nullable=False),
        sa.ForeignKeyConstraint(["design"], ["designs.id"], name="fk_study_design"),
        sa.PrimaryKeyConstraint("id", name="pk_study"),
    )
    op.create_table(
        "listed_bonuses",
        sa.Column("participant", sa.Text(), nullable=False),
        sa.Column("cents", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("at", sa.Double(), nullable=False),
        sa.ForeignKeyConstraint(["participant"], ["participants.id"], name="fk_listed_bonuses_participant"),
        sa.PrimaryKeyConstraint("participant", "cents", name="pk_listed_bonuses"),
    )
    op.create_table(
        "trials",
        sa.Column("participant", sa.Text(), nullable=False),
        sa.Column("trial", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("cue", sa.Text(), nullable=False),
        sa.Column("choice", sa.Text(), nullable=False),
        sa.Column("correct", sa.Boolean(), nullable=False),
        sa.Column("rt_ms", sa.Double(), nullable=False),
        sa.Column("reveal_ms", sa.Double(), nullable=True),
        sa.Column("intent", sa.Text(), nullable=True),
        sa.Column("intent_rt_ms", sa.Double(), nullable=True),
        sa.Column("timed_out", sa.Boolean(), nullable=False),
        sa.Column("interrupted", sa.Boolean(), nullable=False),
        sa.Column("weak_first", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(["participant"], ["participants.id"], name="fk_trials_participant"),
        sa.PrimaryKeyConstraint("participant", "trial", name="pk_trials"),
        sqlite_with_rowid=False,
    )
