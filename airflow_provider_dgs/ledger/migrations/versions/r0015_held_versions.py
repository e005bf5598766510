"""The versions of held rows that loads have overwritten."""

from __future__ import annotations

import sqlalchemy as sa
from alembic import op

revision = "0015"
down_revision = "0014"

ID = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    op.create_table(
        "dgs_kept_versions",
        sa.Column("id", ID, primary_key=True),
        sa.Column("resource", ID, nullable=False),
        sa.Column("file_name", sa.Text),  # of a whole file, since a hold may name only a part of its folder
        sa.Column("digest", sa.Text, nullable=False),  # a keyed hash of its place and its content
        sa.Column("kept_at", sa.Double, nullable=False),
        sa.Column("releases", sa.Integer, nullable=False),  # how many holds had ended when one last covered it
        sa.Column("data", sa.LargeBinary, nullable=False),  # encrypted
        sqlite_autoincrement=True,
    )
    op.create_index("ix_dgs_kept_versions_digest", "dgs_kept_versions", ["resource", "digest"])
    op.create_index("ix_dgs_kept_versions_releases", "dgs_kept_versions", ["releases"])
    # The items whose data a version may have.
    op.create_table(
        "dgs_kept_items",
        sa.Column("item", ID, nullable=False),
        sa.Column("version", ID, nullable=False),
        sa.PrimaryKeyConstraint("item", "version"),
        sqlite_with_rowid=False,
    )
    op.create_index("ix_dgs_kept_items_version", "dgs_kept_items", ["version"])
