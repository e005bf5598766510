"""The stored fields that a function or an operator made without saying from what."""

from __future__ import annotations

import sqlalchemy as sa
from alembic import op

revision = "0016"
down_revision = "0015"


def upgrade() -> None:
    op.create_table(
        "dgs_catalog_untraced",
        sa.Column("dataset", sa.BigInteger, nullable=False),
        *(sa.Column(name, sa.Text, nullable=False) for name in ("dag_id", "task_id")),
        # JSON lists of entries' ids: the dataset's fields, and the fields that they may be made from.
        *(sa.Column(name, sa.Text, nullable=False) for name in ("fields", "sources")),
        sa.PrimaryKeyConstraint("dataset", "dag_id", "task_id"),
    )
