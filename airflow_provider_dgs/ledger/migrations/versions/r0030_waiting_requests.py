"""Erasure requests that wait before they begin."""

from __future__ import annotations

import sqlalchemy as sa
from alembic import op
from sqlalchemy.dialects import postgresql

revision = "0030"
down_revision = "0029"

HASH = sa.Text().with_variant(postgresql.UUID(), "postgresql")


def upgrade() -> None:
    for column in (
        sa.Column("waits_until", sa.Double),  # null once it has begun, so a withdrawn request keeps it
        sa.Column("began_at", sa.Double),  # only of a request that has waited
        sa.Column("withdrawn_at", sa.Double),
        sa.Column("withdrawn_by", sa.Text),
        sa.Column("withdrawal_reason", sa.Text),
    ):
        op.add_column("dgs_requests", column)
    op.create_table(
        "dgs_waiting_requests",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("sealed", sa.LargeBinary, nullable=False),  # JSON: all that it needs to begin
    )
    # These only tell people that a request waits. Nothing that erases reads them.
    op.create_table(
        "dgs_waiting_subjects",
        sa.Column("request", sa.Text, nullable=False),
        sa.Column("hash", HASH, nullable=False),
        sa.PrimaryKeyConstraint("request", "hash"),
    )
    op.create_index("ix_dgs_waiting_subjects_hash", "dgs_waiting_subjects", ["hash"])
