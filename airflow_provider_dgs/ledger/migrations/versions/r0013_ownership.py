"""Fingerprints of copies, and what the deleter and the reader could not tell from them."""

from __future__ import annotations

import sqlalchemy as sa
from alembic import op
from sqlalchemy.dialects import postgresql

revision = "0013"
down_revision = "0012"

ID = sa.BigInteger().with_variant(sa.Integer(), "sqlite")
HASH = sa.Text().with_variant(postgresql.UUID(), "postgresql")


def upgrade() -> None:
    # JSON: the columns that its copies' fingerprints cover. Earlier writes have none, and are deleted by key alone.
    op.add_column("dgs_writes", sa.Column("recipe", sa.Text))
    op.add_column("dgs_copies", sa.Column("fingerprint", HASH))
    op.add_column("dgs_copies", sa.Column("doubt", sa.Text))  # why its row may be someone else's, or that it is not
    doubted = sa.text("doubt IS NOT NULL")
    op.create_index("ix_dgs_copies_doubt", "dgs_copies", ["resource"], postgresql_where=doubted, sqlite_where=doubted)
    op.add_column("dgs_tombstones", sa.Column("recipe", sa.Text))
    op.add_column("dgs_tombstones", sa.Column("fingerprint", HASH))
    op.add_column("dgs_items", sa.Column("absent", sa.Boolean))  # a row of it was not there to be deleted
    # Items whose rows a deleter has seen, and may have removed without saying so.
    op.create_table(
        "dgs_sightings",
        sa.Column("id", ID, primary_key=True),
        sa.Column("resource", ID, nullable=False),
        sa.Column("first_item", ID, nullable=False),
        sa.Column("last_item", ID, nullable=False),
        sa.Column("ids", sa.Text),
        sqlite_autoincrement=True,
    )
    # Items that were read from a row which may not have been that parent's.
    op.create_table(
        "dgs_doubtful_parents",
        sa.Column("item", ID, nullable=False),
        sa.Column("parent", ID, nullable=False),
        sa.Column("is_rival", sa.Boolean, nullable=False),  # the row was surely that of one of the item's rivals
    )
    op.create_index("ix_dgs_doubtful_parents_item", "dgs_doubtful_parents", ["item"])
    # The legal holds that kept a request open until their release.
    op.create_table(
        "dgs_request_holds",
        sa.Column("request", sa.Text, primary_key=True),
        sa.Column("hold", sa.BigInteger, primary_key=True, autoincrement=False),
    )
