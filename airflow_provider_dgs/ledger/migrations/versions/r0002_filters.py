"""Filter criteria, the history of changes that are not to items, and batches that were received."""

from __future__ import annotations

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.create_table(
        "dgs_filters",
        sa.Column("id", sa.Text, primary_key=True),
        # A JSON list. In one row, a filter is never seen half replaced.
        sa.Column("criteria", sa.Text, nullable=False),
    )
    op.create_table(
        "dgs_changes",
        sa.Column("id", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), primary_key=True),
        sa.Column("at", sa.Double, nullable=False),
        sa.Column("who", sa.Text, nullable=False),
        sa.Column("action", sa.Text, nullable=False),
        sa.Column("kind", sa.Text, nullable=False),  # of the target, such as "filter"
        sa.Column("target", sa.Text, nullable=False),
        sa.Column("detail", sa.Text, nullable=False),  # JSON
        sqlite_autoincrement=True,
    )
    op.create_index("ix_dgs_changes_target", "dgs_changes", ["kind", "target"])
    op.create_table(
        "dgs_receipts",
        sa.Column("batch", sa.Text, primary_key=True),
        sa.Column("source", sa.Text, nullable=False),  # the other custodian's batch
        sa.Column("handle", sa.Text, nullable=False),
    )
