"""The rows that a purge leaves blanked, and the references that it has cleared in other people's rows."""

from __future__ import annotations

import sqlalchemy as sa
from alembic import op

revision = "0022"
down_revision = "0021"


def upgrade() -> None:
    op.add_column("dgs_purge_results", sa.Column("blanked", sa.BigInteger))  # as the last search counted them
    op.add_column("dgs_purge_results", sa.Column("cleared", sa.BigInteger))
