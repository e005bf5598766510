"""When each purge target was last searched for everyone who is erased, and the rows that such searches found."""

from __future__ import annotations

import sqlalchemy as sa
from alembic import op

revision = "0021"
down_revision = "0020"


def upgrade() -> None:
    op.add_column("dgs_purge_targets", sa.Column("searched_at", sa.Double))  # when the last whole round began
    op.add_column("dgs_purge_targets", sa.Column("search_failure", sa.Text))  # why a search has failed since
    op.add_column("dgs_purge_rounds", sa.Column("is_whole", sa.Boolean))  # it goes by everyone who is erased
    op.add_column("dgs_purge_rounds", sa.Column("is_recheck", sa.Boolean))
    op.add_column("dgs_purge_results", sa.Column("was_served", sa.Boolean))  # rows that go from then on are late
    op.add_column("dgs_purge_results", sa.Column("late", sa.BigInteger))
    op.execute("UPDATE dgs_purge_results SET was_served = TRUE WHERE state = 'done'")
