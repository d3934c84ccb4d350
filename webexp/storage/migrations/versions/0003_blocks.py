"""A trial belongs to a block, may lack a choice, and keeps word, better choice and reward apart."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.add_column("participants", sa.Column("luck", sa.Text(), nullable=False, server_default=""))
    op.add_column(
        "participants", sa.Column("block_begun", sa.Boolean(), nullable=False, server_default=sa.false())
    )
    op.execute("UPDATE participants SET block_begun = (step != 'instructions')")
    with op.batch_alter_table("trials", table_kwargs={"sqlite_with_rowid": False}) as table:
        table.alter_column("choice", nullable=True)
        table.add_column(sa.Column("block", sa.Text(), nullable=False, server_default="quiz"))
        table.add_column(sa.Column("chose_weak", sa.Boolean()))
        table.add_column(sa.Column("rewarded", sa.Boolean(), nullable=False, server_default=sa.false()))
        table.add_column(sa.Column("regret", sa.Double(), nullable=False, server_default="0"))
    op.execute(
        "UPDATE trials SET chose_weak = correct, rewarded = correct, "
        "regret = CASE WHEN correct THEN 0 ELSE 1 END"
    )
