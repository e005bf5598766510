"""What is remembered of rows that were deleted at their source."""

from __future__ import annotations

import sqlalchemy as sa
from alembic import op

revision = "0027"
down_revision = "0026"


def upgrade() -> None:
    op.add_column("dgs_removed", sa.Column("kept_until", sa.Double))  # NULL for what is remembered for good
    op.create_table(
        "dgs_gone_keys",
        sa.Column("batch", sa.Text, primary_key=True),  # of its own row in dgs_source_reads
        sa.Column("kept_until", sa.Double, nullable=False),
        sa.Column("entries", sa.LargeBinary, nullable=False),
    )
    # The sources in which a reader of subjects has seen soft-deleted rows.
    op.create_table("dgs_marked_sources", sa.Column("resource", sa.BigInteger, nullable=False))
