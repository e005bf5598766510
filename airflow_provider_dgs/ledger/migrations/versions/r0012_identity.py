"""Links between subjects that outlast the items that showed them, and what requests do about shared values."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from itertools import combinations, groupby, islice
from typing import Any

import sqlalchemy as sa
from alembic import op
from sqlalchemy.dialects import postgresql

revision = "0012"
down_revision = "0011"

ID = sa.BigInteger().with_variant(sa.Integer(), "sqlite")
HASH = sa.Text().with_variant(postgresql.UUID(), "postgresql")
# An entry of dgs_subjects is a slot and a hash. The slot is the item's offset in its block, plus 64 if it identifies.
_ENTRY, _IDENTIFIES = 17, 64
_BLOCKS, _PAIRS = 500, 50_000


def _required(name: str, kind: Any = sa.Text) -> sa.Column[Any]:
    return sa.Column(name, kind, nullable=False)


def upgrade() -> None:
    # A pair may be there twice, since tasks add theirs without waiting for each other. Those of 0.1.0 have no kinds.
    kinds = sa.Column("one_kind", sa.Text), sa.Column("other_kind", sa.Text)
    op.create_table("dgs_subject_links", _required("one", HASH), _required("other", HASH), *kinds)
    # Subjects that lost an item, so that their links may no longer be needed. The hashes are packed.
    op.create_table(
        "dgs_link_reviews",
        sa.Column("id", ID, primary_key=True),
        _required("hashes", sa.LargeBinary),
        sqlite_autoincrement=True,
    )
    # What is known of hashes that 0.1.0 stored: today's hash of the same value, which may be the same, and its kind.
    op.create_table("dgs_spellings", _required("former", HASH), _required("hash", HASH), _required("kind"))
    for column in ("former", "hash"):
        op.create_index(f"ix_dgs_spellings_{column}", "dgs_spellings", [column])
    _requests_and_holds()
    _keep_links()
    for column in ("one", "other"):
        op.create_index(f"ix_dgs_subject_links_{column}", "dgs_subject_links", [column])


def _requests_and_holds() -> None:
    op.add_column("dgs_request_subjects", sa.Column("state", sa.Text))  # 'shared' or 'paused', unless it is erased
    op.add_column("dgs_request_subjects", sa.Column("people", sa.Integer))  # how many have a value that was asked for
    op.add_column("dgs_request_subjects", sa.Column("confirmed", sa.Boolean))  # it is to go although it is shared
    op.add_column("dgs_request_subjects", sa.Column("spelling", sa.Boolean))  # it is another hash of some subject
    # Staged items from which a transform took a request's subjects.
    op.create_table("dgs_request_sources", _required("request"), _required("item", ID))
    op.create_index("ix_dgs_request_sources_request", "dgs_request_sources", ["request"])
    where = sa.text("state IS NOT NULL")
    name = "ix_dgs_request_subjects_state"
    op.create_index(name, "dgs_request_subjects", ["request"], postgresql_where=where, sqlite_where=where)
    for table in ("dgs_request_subjects", "dgs_held_subjects"):
        op.add_column(table, sa.Column("former", sa.Boolean))  # 0.1.0 stored it
        op.execute(f"UPDATE {table} SET former = TRUE")
    # Items with lower ids have the hashes of 0.1.0. It is unset in a ledger that never had any.
    op.add_column("dgs_ledger", sa.Column("former_items", ID))
    # Set until the placeholders among those hashes are taken out, which needs the secret.
    op.add_column("dgs_ledger", sa.Column("former_placeholders", sa.Boolean))
    tables = ("dgs_subject_kinds", "dgs_request_subjects", "dgs_held_subjects")
    any_hash = " OR ".join(f"EXISTS (SELECT 1 FROM {table})" for table in tables)
    op.execute(f"UPDATE dgs_ledger SET former_items = next_item, former_placeholders = TRUE WHERE {any_hash}")


def _keep_links() -> None:
    """Those that items show, and those that requests have followed."""
    connection, pairs = op.get_bind(), _pairs_on_items()
    op.create_table("dgs_old_links", _required("one", HASH), _required("other", HASH))
    while some := set(islice(pairs, _PAIRS)):
        if connection.dialect.name == "postgresql":
            sql = "INSERT INTO dgs_old_links SELECT * FROM unnest(CAST(:ones AS uuid[]), CAST(:others AS uuid[]))"
            ones, others = ("{" + ",".join(side) + "}" for side in zip(*some, strict=True))
            connection.execute(sa.text(sql), {"ones": ones, "others": others})
        else:
            connection.exec_driver_sql("INSERT INTO dgs_old_links VALUES (?, ?)", list(some))
    op.execute(
        """INSERT INTO dgs_subject_links (one, other) SELECT one, other FROM dgs_old_links
           UNION SELECT hash, via FROM dgs_request_subjects WHERE hash < via AND lifted IS NULL
           UNION SELECT via, hash FROM dgs_request_subjects WHERE via < hash AND lifted IS NULL"""
    )
    op.drop_table("dgs_old_links")


def _pairs_on_items() -> Iterator[tuple[str, str]]:
    connection, after = op.get_bind(), -1
    next_keys = sa.text(f"SELECT DISTINCT key FROM dgs_subjects WHERE key > :after ORDER BY key LIMIT {_BLOCKS}")
    blocks = sa.text("SELECT key, entries FROM dgs_subjects WHERE key > :after AND key <= :last ORDER BY key")
    while keys := connection.execute(next_keys, {"after": after}).scalars().all():
        rows, after = connection.execute(blocks, {"after": after, "last": keys[-1]}).all(), keys[-1]
        for _, block in groupby(rows, lambda row: row.key):
            entries, by_item = b"".join(row.entries for row in block), defaultdict(set)
            for start in range(0, len(entries), _ENTRY):
                if entries[start] >= _IDENTIFIES:
                    by_item[entries[start]].add(entries[start + 1 : start + _ENTRY].hex())
            for hashes in by_item.values():
                yield from combinations(sorted(hashes), 2)
