"""Items, their lineage and their copies are packed, by blocks of 256 ids.

A migration does not know the secret that keys are encrypted with. So it only sets the old rows aside, under names that
no worker of an earlier release can write to, and `dgs db migrate` packs them afterwards.
"""

from __future__ import annotations

import zlib
from pathlib import Path
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0024"
down_revision = "0023"

ID = sa.BigInteger().with_variant(sa.Integer(), "sqlite")
#: By old table, the indexes that packing has no use for.
_OLD = {
    "items": ("parent", "expiry", "revoked", "deleted"),
    "links": ("parent",),
    "copies": ("place", "replaced", "doubt"),
}


def _required(name: str, kind: Any = ID) -> sa.Column[Any]:
    return sa.Column(name, kind, nullable=False)


def _table(name: str, *columns: Any) -> None:
    op.create_table(name, sa.Column("id", ID, primary_key=True), *columns, sqlite_autoincrement=True)


def _index(table: str, name: str, *columns: str, where: str | None = None) -> None:
    condition = None if where is None else sa.text(where)
    op.create_index(f"ix_{table}_{name}", table, list(columns), postgresql_where=condition, sqlite_where=condition)


def _members() -> list[sa.Column[Any]]:
    return [_required("block"), _required("count"), _required("members", sa.LargeBinary)]


def upgrade() -> None:
    _items()
    _copies()
    if (connection := op.get_bind()).dialect.name == "postgresql":
        for column in ("keys", "fingerprints"):
            op.execute(f"ALTER TABLE dgs_segments ALTER {column} SET STORAGE EXTERNAL")  # they do not compress
        op.execute("ALTER TABLE dgs_place_tags SET (toast_tuple_target = 8160)")  # nor do these
        schema = connection.exec_driver_sql("SELECT current_schema()").scalar_one()
        lock_space = zlib.crc32(f"dgs {schema}".encode()) >> 1
        sql = Path(__file__).with_name("r0024_views.sql").read_text(encoding="utf-8")
        connection.exec_driver_sql(sql.replace("LOCK_SPACE", str(lock_space)))
    # Until the old tables are gone, whether the places in them are 'clear' or 'sealed'.
    op.add_column("dgs_ledger", sa.Column("unpacked", sa.Text))
    for table, indexes in _OLD.items():
        if connection.exec_driver_sql(f"SELECT 1 FROM dgs_{table} LIMIT 1").first() is None:
            op.drop_table(f"dgs_{table}")
            continue
        for index in indexes:
            op.drop_index(f"ix_dgs_{table}_{index}")
        op.rename_table(f"dgs_{table}", f"dgs_unpacked_{table}")
        op.execute("UPDATE dgs_ledger SET unpacked = CASE WHEN clear_in = 'rows' THEN 'clear' ELSE 'sealed' END")


def _items() -> None:
    _table(
        "dgs_item_states",
        *_members(),
        _required("scope"),
        _required("status"),
        _required("marked", sa.Boolean),  # a revocation has reached them, whatever their status
        _required("spendable", sa.Boolean),
        _required("scrubbed", sa.Boolean),  # the chunk that spans their ids does not have their payloads
        _required("revoked_by_id", sa.Boolean),  # their rows are not stored even blanked
        sa.Column("revoked_at", sa.Double),  # set while they are REVOKED
        sa.Column("deleted_at", sa.Double),
        sa.Column("expires_at", sa.Double),  # the first of their times
        sa.Column("expiries", sa.LargeBinary),  # a big-endian float for each slot, if their times differ
    )
    _index("dgs_item_states", "block", "block")
    _index("dgs_item_states", "expiry", "expires_at", where="expires_at IS NOT NULL")
    _index("dgs_item_states", "revoked", "block", where="status = 4")
    _index("dgs_item_states", "deleted", "block", where="status = 5")
    op.create_table("dgs_item_notes", _required("item"), _required("note", sa.Text))
    _index("dgs_item_notes", "item", "item")
    _table(
        "dgs_edges",
        _required("child_block"),
        _required("parent_block"),
        sa.Column("only_parent", ID),
        _required("slots", sa.LargeBinary),
    )
    _index("dgs_edges", "child", "child_block")
    _index("dgs_edges", "parents", "parent_block", where="only_parent IS NULL")
    _index("dgs_edges", "parent", "only_parent", where="only_parent IS NOT NULL")


def _copies() -> None:
    _table(
        "dgs_segments",
        _required("write_id"),
        _required("resource"),
        _required("terms"),  # how many entries it needs in dgs_place_tags
        _required("by_stems", sa.Boolean),  # those are for the stems of its keys
        *_members(),
        sa.Column("packed", sa.LargeBinary),  # the items that the next three columns have, if not just its members
        _required("keys", sa.LargeBinary),
        sa.Column("fingerprints", sa.LargeBinary),
        sa.Column("path_tags", sa.Text),  # JSON, by item
        sa.Column("kept", sa.Text),
        _required("replaced", sa.Boolean),
        sa.Column("doubt", sa.Text),
    )
    _index("dgs_segments", "block", "block")
    _index("dgs_segments", "write", "write_id")
    _index("dgs_segments", "resource", "resource", "block")
    _index("dgs_segments", "replaced", "resource", where="replaced")
    _index("dgs_segments", "doubt", "resource", where="doubt IS NOT NULL")
    _index("dgs_segments", "packed", "write_id", where="packed IS NOT NULL")
    _table(
        "dgs_place_tags",
        _required("owner"),
        _required("node"),
        sa.Column("author", sa.Text),
        _required("entries", sa.LargeBinary),
    )
    _index("dgs_place_tags", "node", "owner", "node")
