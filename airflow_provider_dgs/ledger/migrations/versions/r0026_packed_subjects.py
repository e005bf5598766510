"""The subjects' tags and links are packed into buckets, as ``ledger/buckets.py`` describes."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
import sqlalchemy as sa
from alembic import op
from numpy.typing import NDArray

revision = "0026"
down_revision = "0025"

ID = sa.BigInteger().with_variant(sa.Integer(), "sqlite")
# An entry of dgs_subjects is a slot and a hash. The slot is the item's offset in its block, plus 64 if it identifies.
_BLOCK, _SUBJECT = 64, np.dtype([("slot", "u1"), ("tag", "<u4"), ("rest", "V12")])
_TAG = np.dtype([("tag", "<u4"), ("item", "<u4")])
_LINK = np.dtype([("one", "V16"), ("other", "V16"), ("kinds", "<u4")])
_LEAST_BYTES, _ROW_BYTES = 1024, 8000
#: How many of the old rows are in memory at once. Each such page becomes a batch, and maintenance merges those.
_BLOCKS, _LINKS = 5_000, 100_000


def upgrade() -> None:
    _pack_tags()
    pack_links()


def _pack_tags() -> None:
    _create_buckets("dgs_subject_buckets")
    for rows in _pages("SELECT key, entries FROM dgs_subjects", _BLOCKS):
        subjects = np.frombuffer(b"".join(data for _, data in rows), _SUBJECT)
        blocks = np.array([key for key, _ in rows], np.int64).repeat([len(d) // _SUBJECT.itemsize for _, d in rows])
        items, tags = blocks * _BLOCK + subjects["slot"] % _BLOCK, np.empty(len(subjects), _TAG)
        tags["tag"], tags["item"] = subjects["tag"], items.astype(np.uint32)
        for owner in np.unique(items >> 32).tolist():
            _add("dgs_subject_buckets", owner, tags[items >> 32 == owner])
    op.drop_table("dgs_subject_tags")


def pack_links() -> None:
    _create_buckets("dgs_link_buckets")
    # A pair may be there twice, since tasks add theirs without waiting for each other.
    names = (sa.Column(name, sa.Text, nullable=False) for name in ("one", "other"))
    op.create_table("dgs_link_kinds", sa.Column("id", ID, primary_key=True), *names, sqlite_autoincrement=True)
    numbers: dict[tuple[str | None, str | None], int] = {(None, None): 0}
    columns = "CAST(one AS text), CAST(other AS text), one_kind, other_kind"
    for rows in _pages(f"SELECT {columns} FROM dgs_subject_links", _LINKS):
        for kinds in {(one, other) for _, _, one, other in rows} - numbers.keys():
            numbers[kinds] = _number(*kinds)
        there, back = np.empty(len(rows), _LINK), np.empty(len(rows), _LINK)
        there["one"], there["other"] = (_hashes([row[end] for row in rows]) for end in (0, 1))
        there["kinds"] = [numbers[one, other] for _, _, one, other in rows]
        back["one"], back["other"], back["kinds"] = there["other"], there["one"], there["kinds"] ^ 1
        _add("dgs_link_buckets", 0, np.concatenate([there, back]))
    op.drop_table("dgs_subject_links")


def _number(one: str, other: str) -> int:
    """Twice the id of two kinds, which are stored in order, plus 1 if that is the other way round."""
    sql = sa.text("INSERT INTO dgs_link_kinds (one, other) VALUES (:one, :other) RETURNING id")
    number: int = op.get_bind().execute(sql, {"one": min(one, other), "other": max(one, other)}).scalar_one()
    return 2 * number + (one > other)


def _hashes(texts: list[str]) -> NDArray[np.void]:
    return np.frombuffer(bytes.fromhex("".join(texts).replace("-", "")), "V16")


def _create_buckets(table: str) -> None:
    op.create_table(
        table,
        sa.Column("id", ID, primary_key=True),
        sa.Column("owner", ID, nullable=False),
        sa.Column("node", ID, nullable=False),
        sa.Column("author", sa.Text),
        sa.Column("entries", sa.LargeBinary, nullable=False),
        sqlite_autoincrement=True,
    )
    op.create_index(f"ix_{table}_node", table, ["owner", "node"])
    if op.get_bind().dialect.name == "postgresql":
        op.execute(f"ALTER TABLE {table} SET (toast_tuple_target = 8160)")  # hashes do not compress


def _pages(sql: str, size: int) -> Iterator[Sequence[Any]]:
    with op.get_bind().execute(sa.text(sql).execution_options(yield_per=size)) as result:
        yield from result.partitions(size)


def _add(table: str, owner: int, entries: NDArray[np.void]) -> None:
    """Store one batch. An entry's tag is its first four bytes."""
    width = entries.itemsize
    depth = max((depth for depth in range(0, 30, 2) if len(entries) >> depth >= _LEAST_BYTES // width), default=0)
    nodes = (entries.view("<u4")[:: width // 4].astype(np.int64) >> 32 - depth) + (1 << depth)
    distinct, counts = np.unique(nodes, return_counts=True)
    data, ends = entries[np.argsort(nodes, kind="stable")].tobytes(), (np.cumsum(counts) * width).tolist()
    size = _ROW_BYTES // width * width
    rows = [
        {"owner": owner, "node": node, "entries": data[start : min(start + size, end)]}
        for node, first, end in zip(distinct.tolist(), [0, *ends], ends, strict=False)
        for start in range(first, end, size)
    ]
    op.get_bind().execute(sa.text(f"INSERT INTO {table} (owner, node, entries) VALUES (:owner, :node, :entries)"), rows)
