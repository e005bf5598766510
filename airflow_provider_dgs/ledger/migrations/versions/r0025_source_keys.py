"""The keys from which readers that look for deletions have read their items."""

from __future__ import annotations

import sqlalchemy as sa
from alembic import op

revision = "0025"
down_revision = "0024"

ID = sa.BigInteger().with_variant(sa.Integer(), "sqlite")


def upgrade() -> None:
    # A row for each finished read that still has items.
    op.create_table(
        "dgs_source_reads",
        sa.Column("batch", sa.Text, primary_key=True),
        sa.Column("context", sa.Text, nullable=False),
        sa.Column("dag_id", sa.Text, nullable=False),
        sa.Column("task_id", sa.Text, nullable=False),
        sa.Column("resource", ID, nullable=False),
        sa.Column("conn_id", sa.Text, nullable=False),
        sa.Column("name", sa.Text, nullable=False),  # the reader's source_name, or empty
        sa.Column("spelling", sa.Text, nullable=False),  # JSON: the key's fields and their types
        sa.Column("as_of", sa.Double, nullable=False),  # the time that its run stands for
        sa.Column("log_position", sa.BigInteger, nullable=False),  # how far the source's server was, or 0
    )
    op.create_index("ix_dgs_source_reads_task", "dgs_source_reads", ["dag_id", "task_id"])
    op.create_table(
        "dgs_source_keys",
        sa.Column("first_item", ID, primary_key=True, autoincrement=False),
        sa.Column("last_item", ID, nullable=False),
        sa.Column("batch", sa.Text, nullable=False),
        sa.Column("entries", sa.LargeBinary, nullable=False),
    )
    op.create_index("ix_dgs_source_keys_batch", "dgs_source_keys", ["batch"])
    if op.get_bind().dialect.name == "postgresql":
        op.execute("ALTER TABLE dgs_source_keys ALTER entries SET STORAGE EXTERNAL")  # hashes do not compress
