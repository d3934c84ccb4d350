"""The answers to all questions, the demographics among them, share one column."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"

DEMOGRAPHICS = ("age", "gender", "country", "first_language", "politics")


def upgrade() -> None:
    op.add_column("participants", sa.Column("answers", sa.JSON(), nullable=False, server_default="{}"))
    people = sa.table("participants", sa.column("answers", sa.JSON()), *map(sa.column, ("id", *DEMOGRAPHICS)))
    # The five came in one form, which always had the age.
    answered = op.get_bind().execute(sa.select(people).where(people.c.age.is_not(None))).mappings()
    if changes := [
        {"person": row["id"], "answers": {name: [row[name]] for name in DEMOGRAPHICS}} for row in answered
    ]:
        op.get_bind().execute(sa.update(people).where(people.c.id == sa.bindparam("person")), changes)
    with op.batch_alter_table("participants") as table:
        for name in DEMOGRAPHICS:
            table.drop_column(name)
