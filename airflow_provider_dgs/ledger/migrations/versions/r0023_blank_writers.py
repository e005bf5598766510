"""The writers with ``Blank`` for which staged batches keep the rows of revoked items."""

from __future__ import annotations

import sqlalchemy as sa
from alembic import op

revision = "0023"
down_revision = "0022"


def upgrade() -> None:
    op.add_column("dgs_batches", sa.Column("revoked_rows", sa.Text))  # JSON: how many it has, and how many it lacks
    op.add_column("dgs_items", sa.Column("revoked_by_id", sa.Boolean))  # such a row is not stored even blanked
    op.create_table(
        "dgs_batch_waits",
        sa.Column("batch", sa.Text, primary_key=True),
        sa.Column("writer", sa.Text, primary_key=True),  # a task of the batch's own run
        sa.Column("finished", sa.Text, nullable=False),  # the map indexes of its instances that have finished
        sa.Column("ends_at", sa.Double, nullable=False),
    )
