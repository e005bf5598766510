"""Subjects' hashes as the tables of requests and holds have them, in a column ``hash``."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection
from typing import Any
from uuid import UUID

from airflow_provider_dgs.ledger.database import STEP, Tx
from airflow_provider_dgs.model.pages import pages


def twin(one: bytes) -> bytes:
    """The stand-in for a hash "where 0.1.0 stored it", and the hash for a stand-in.

    0.1.0 hashed ``maße`` as ``masse``, which is now someone else. The stand-in equals no hash of new data.
    """
    return one[:-1] + bytes([one[-1] ^ 1])


def digest(stored: UUID | str) -> bytes:
    """A hash as the database gives it back."""
    return stored.bytes if isinstance(stored, UUID) else bytes.fromhex(stored.replace("-", ""))


def requests_by_hash(tx: Tx, source: str, hashes: Collection[bytes]) -> dict[bytes, set[str]]:
    """For those of the hashes that the rows of ``table WHERE …`` have, the values of their column ``request``."""
    found = defaultdict(set)
    for some in pages(hashes, STEP):
        for one, request in tx.rows(f"SELECT hash, request FROM {source} AND hash IN :hashes", hashes=some):
            found[digest(one)].add(request)
    return dict(found)


def rows_with(tx: Tx, columns: str, source: str, hashes: Collection[bytes]) -> list[tuple[Any, ...]]:
    """The hash and some columns of the rows of ``table WHERE …`` that have one of the hashes.

    A chunk has far more subjects than most such tables do, so the shorter list is the one that is sent.
    """
    sql, few = f"SELECT hash, {columns} FROM {source}", len(hashes) // 4
    if len(rows := tx.rows(f"{sql} LIMIT {few + 1}")) > few:
        rows = [row for some in pages(hashes, STEP) for row in tx.rows(f"{sql} AND hash IN :hashes", hashes=some)]
    found = [(digest(row[0]), *row[1:]) for row in rows]
    wanted = {row[0] for row in found}.intersection(hashes) if found else ()
    return [row for row in found if row[0] in wanted]
