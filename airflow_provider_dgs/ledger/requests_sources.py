"""The rows from which a transform or a reader took a request's subjects, and could take them again.

Such a row has no subject of its own, so the cascade does not reach it. The request waits until it has left staging.
If it is stored, it is an exception on the certificate.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection

from airflow_provider_dgs.ledger import id_groups, legal_holds, lineage, requests_members, subject_index
from airflow_provider_dgs.ledger.codes import HAS_PAYLOAD, exists
from airflow_provider_dgs.ledger.database import STEP, Tx
from airflow_provider_dgs.model.pages import pages


def staged(tx: Tx, request: str, carrying: Collection[int]) -> set[int]:
    """A request's sources that are in staging: those on record, and those of the items that carry its subjects."""
    found, candidates = set[int](), _recorded(tx, request) | _ancestors(tx, carrying)
    for ids in pages(sorted(candidates), STEP):
        sql = f"SELECT i.id FROM dgs_items i WHERE i.id IN :ids AND NOT i.marked AND {HAS_PAYLOAD}"
        found.update(tx.column(f"{sql} AND {legal_holds.not_held(tx)}", ids=ids))
    return found


def stored(tx: Tx, request: str, carrying: Collection[int]) -> set[int]:
    """A request's sources that have copies, and no subject by which any request could reach them."""
    found, candidates = set[int](), _recorded(tx, request, is_stored=True) | _ancestors(tx, carrying, of_read=True)
    has_copy = exists("dgs_copies c WHERE c.item = i.id")
    for ids in pages(sorted(candidates), STEP):
        if live := tx.column(f"SELECT id FROM dgs_items i WHERE id IN :ids AND NOT marked AND {has_copy}", ids=ids):
            found |= set(live).difference(subject_index.of_items(tx, live)["item"].tolist())
    return found


def _rows_of(*, is_stored: bool) -> str:
    return f"dgs_request_sources WHERE request = :id AND is_stored IS {'NOT NULL' if is_stored else 'NULL'}"


def _recorded(tx: Tx, request: str, *, is_stored: bool = False) -> set[int]:
    return set(tx.column(f"SELECT item FROM {_rows_of(is_stored=is_stored)}", id=request))


def _ancestors(tx: Tx, carrying: Collection[int], *, of_read: bool = False) -> set[int]:
    """Of the items that a transform gave a subject. One with a revoked parent is taken to have it from that parent.

    :param of_read: Whether the items that a reader gave a subject count too.
    """
    parents: dict[int, set[int]] = defaultdict(set)
    marked: set[int] = set()
    for ids in pages(sorted(set(carrying)), STEP):
        if pairs := tx.rows(lineage.PAIRS_ABOVE, ids=ids):
            children = {child for child, _ in pairs}
            was_read = "status = 'REGISTERED' AND resource IS NOT NULL"
            read = set() if of_read else id_groups.listed(tx, "dgs_history", children, was_read)
            marked.update(tx.column("SELECT id FROM dgs_items WHERE id IN :ids AND marked", ids={p for _, p in pairs}))
            for child, parent in (pair for pair in pairs if pair[0] not in read):
                parents[child].add(parent)
    direct = requests_members.union(own for own in parents.values() if marked.isdisjoint(own))
    return set(requests_members.with_ancestors(tx, direct).tolist())


def record(tx: Tx, request: str, sources: Collection[int], *, is_stored: bool = False) -> None:
    """Keep a request's sources, since pruning takes the items that lead to them."""
    if (recorded := _recorded(tx, request, is_stored=is_stored)) != set(sources):
        if gone := recorded.difference(sources):
            tx.run(f"DELETE FROM {_rows_of(is_stored=is_stored)} AND item IN :ids", id=request, ids=gone)
        fresh = sorted(set(sources) - recorded)
        tx.load("dgs_request_sources", len(fresh), request=request, item=fresh, is_stored=is_stored or None)


def of_nobody_else(tx: Tx, sources: Collection[int]) -> set[int]:
    """The sources that have no subject, and no descendant with one that is not revoked."""
    others: list[int] = []
    for ids in requests_members.in_pages(requests_members.with_descendants(tx, requests_members.union([sources]))):
        if personal := set(subject_index.of_items(tx, ids)["item"].tolist()):
            others += tx.column("SELECT id FROM dgs_items WHERE id IN :ids AND NOT marked", ids=personal)
    return set(sources).difference(requests_members.with_ancestors(tx, requests_members.union([others])).tolist())
