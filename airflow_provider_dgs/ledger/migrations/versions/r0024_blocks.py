"""Items, their lineage and their copies are packed by block."""

from __future__ import annotations

import sqlalchemy as sa
from alembic import op

revision = "0024"
down_revision = "0023"

ID = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    op.create_table(
        "dgs_place_tags",
        sa.Column("id", ID, primary_key=True),
        sa.Column("owner", ID, nullable=False),
        sa.Column("node", ID, nullable=False),
        sa.Column("author", sa.Text),
        sa.Column("entries", sa.LargeBinary, nullable=False),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_dgs_place_tags_node", "dgs_place_tags", ["owner", "node"])
