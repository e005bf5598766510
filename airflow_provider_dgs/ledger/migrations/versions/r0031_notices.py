"""What people have been told of requests."""

from __future__ import annotations

import sqlalchemy as sa
from alembic import op

revision = "0031"
down_revision = "0030"

ID = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    # A row stays for as long as what it tells is true.
    op.create_table(
        "dgs_request_notices",
        sa.Column("id", ID, primary_key=True),
        sa.Column("request", sa.Text, nullable=False),
        sa.Column("sort", sa.Text, nullable=False),
        sa.Column("at", sa.Double, nullable=False),
        sa.Column("things", ID, nullable=False),  # how many there are to decide
        sa.Column("mark", ID, nullable=False),  # the newest of those or, of a closing, the request's openings
        sa.Column("facts", sa.Text),  # JSON. Without them, there is nothing to tell.
        sa.Column("awaits_inspection", sa.Boolean),  # it closed in a release that inspected nothing
        sa.UniqueConstraint("request", "sort", name="uq_dgs_request_notices_sort"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "dgs_notice_readers",
        sa.Column("name", sa.Text, primary_key=True),
        sa.Column("settled", ID, nullable=False),  # each of its channels has had the notices up to this one
        sa.Column("seen_at", sa.Double, nullable=False),
    )
    op.create_table(
        "dgs_notice_deliveries",
        sa.Column("reader", sa.Text, nullable=False),
        sa.Column("notice", ID, nullable=False),
        sa.Column("channel", sa.Text, nullable=False),
        sa.PrimaryKeyConstraint("reader", "notice", "channel"),
    )
    op.execute(
        """INSERT INTO dgs_request_notices (request, sort, at, things, mark, awaits_inspection)
           SELECT id, 'closed', closed_at, 0, openings, inspected IS NULL FROM dgs_requests
           WHERE closed_at IS NOT NULL ORDER BY at, id"""
    )
