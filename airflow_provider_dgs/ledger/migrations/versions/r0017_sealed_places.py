"""The keys of copies are encrypted under the connection's secret.

A migration does not know that secret, so it only marks the ledger, and `dgs db migrate` encrypts them afterwards.
"""

from __future__ import annotations

import zlib
from pathlib import Path

import sqlalchemy as sa
from alembic import op

revision = "0017"
down_revision = "0016"


def upgrade() -> None:
    # 'rows' until the values are encrypted, then 'files' until their earlier bytes are gone too.
    op.add_column("dgs_ledger", sa.Column("clear_in", sa.Text))
    op.execute("UPDATE dgs_ledger SET clear_in = 'rows' WHERE secret_check IS NOT NULL")
    # Keyed hashes of paths, by which the views' trigger tells whether a file is in the held part of its folder.
    op.add_column("dgs_copies", sa.Column("path_tags", sa.Text))
    op.add_column("dgs_held_resources", sa.Column("tail_tags", sa.Text))
    if (connection := op.get_bind()).dialect.name == "postgresql":
        schema = connection.exec_driver_sql("SELECT current_schema()").scalar_one()
        lock_space = zlib.crc32(f"dgs {schema}".encode()) >> 1
        sql = Path(__file__).with_name("r0017_views.sql").read_text(encoding="utf-8")
        connection.exec_driver_sql(sql.replace("LOCK_SPACE", str(lock_space)))
