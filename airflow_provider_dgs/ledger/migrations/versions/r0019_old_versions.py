"""The items whose removed rows are still in old versions that their store keeps."""

from __future__ import annotations

import sqlalchemy as sa
from alembic import op

revision = "0019"
down_revision = "0018"

ID = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    op.create_table(
        "dgs_old_versions",
        sa.Column("item", ID, nullable=False),
        sa.Column("resource", ID, nullable=False),
        sa.Column("mark", sa.Text, nullable=False),  # the store's own name for the versions
        sa.Column("kept_until", sa.Double, nullable=False),
    )
    op.create_index("ix_dgs_old_versions_item", "dgs_old_versions", ["item"])
    op.create_index("ix_dgs_old_versions_mark", "dgs_old_versions", ["resource", "mark"])
