"""The sources of requests. Each function serves many requests in the same few statements.

A *source* is a row from which a transform or a reader took a request's subject, and could take it again. It has no
subject of its own, so the cascade does not reach it. The request waits until it has left staging. If it is stored, it
is an exception on the certificate.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Mapping

from airflow_provider_dgs.ledger.database import STEP, Tx
from airflow_provider_dgs.ledger.items.lineage import ItemLineage
from airflow_provider_dgs.ledger.items.statuses import Is, Items
from airflow_provider_dgs.ledger.packed_ids import listed_among
from airflow_provider_dgs.ledger.subjects.hashing import Subjects
from airflow_provider_dgs.model.id_sets import IdSet


def staged_sources(tx: Tx, carrying: Mapping[str, IdSet]) -> dict[str, IdSet]:
    """By request, the sources that are in staging: those on record, and those of the items that carry its subjects."""
    candidates = _candidates(tx, carrying, is_stored=False)
    staged = _having(tx, IdSet.union(candidates.values()), Is.UNMARKED, Is.STAGED, Is.UNHELD)
    return {request: ids & staged for request, ids in candidates.items()}


def stored_sources(tx: Tx, carrying: Mapping[str, IdSet]) -> dict[str, IdSet]:
    """By request, the sources that have copies, and no subject by which any request could reach them."""
    candidates = _candidates(tx, carrying, is_stored=True)
    stored = _having(tx, IdSet.union(candidates.values()), Is.UNMARKED, Is.STORED)
    stored -= IdSet.union(map(Subjects(tx).personal, stored.pages(STEP)))
    return {request: ids & stored for request, ids in candidates.items()}


def record_sources(tx: Tx, sources: Mapping[str, IdSet], *, is_stored: bool = False) -> None:
    """Keep some requests' sources, since pruning takes the items that lead to them."""
    recorded = _recorded(tx, sources.keys(), is_stored=is_stored)
    if shrunk := {request for request, ids in recorded.items() if ids - sources[request]}:
        tx.run(f"DELETE FROM {_rows_of(is_stored=is_stored)}", ids=shrunk)
    fresh = {request: ids if request in shrunk else ids - recorded[request] for request, ids in sources.items()}
    requests = [request for request, ids in fresh.items() for _ in ids]
    items = [item for ids in fresh.values() for item in ids]
    tx.load("dgs_request_sources", len(items), request=requests, item=items, is_stored=is_stored or None)


def of_nobody_else(tx: Tx, sources: IdSet) -> IdSet:
    """The sources that have no subject, and no descendant with one that is not revoked."""
    personal = map(Subjects(tx).personal, ItemLineage(tx).with_descendants(sources).pages(STEP))
    return sources - ItemLineage(tx).with_ancestors(IdSet.union(Items(tx).having(ids, Is.UNMARKED) for ids in personal))


def _having(tx: Tx, ids: IdSet, *facts: Is) -> IdSet:
    return IdSet.union(Items(tx).having(some, *facts) for some in ids.pages(STEP))


def _rows_of(*, is_stored: bool) -> str:
    return f"dgs_request_sources WHERE request IN :ids AND is_stored IS {'NOT NULL' if is_stored else 'NULL'}"


def _recorded(tx: Tx, requests: Collection[str], *, is_stored: bool) -> dict[str, IdSet]:
    found = defaultdict(list)
    for request, item in zip(*tx.lists(["request", "item"], _rows_of(is_stored=is_stored), ids=requests), strict=True):
        found[request].append(item)
    return {request: IdSet(found[request]) for request in requests}


def _candidates(tx: Tx, carrying: Mapping[str, IdSet], *, is_stored: bool) -> dict[str, IdSet]:
    """By request, the sources on record, and the ancestors of the items that were given one of its subjects."""
    parents = _giving_parents(tx, IdSet.union(carrying.values()), of_read=is_stored)
    children = IdSet(parents)
    direct = {request: IdSet.union(parents[child] for child in ids & children) for request, ids in carrying.items()}
    recorded = _recorded(tx, carrying.keys(), is_stored=is_stored)
    return {request: recorded[request] | ids for request, ids in ItemLineage(tx).each_with_ancestors(direct).items()}


def _giving_parents(tx: Tx, carrying: IdSet, *, of_read: bool) -> dict[int, set[int]]:
    """The parents of each item that a transform gave a subject. A revoked parent is taken to have given its own.

    :param of_read: Whether the items that a reader gave a subject count too.
    """
    parents: dict[int, set[int]] = defaultdict(set)
    marked: set[int] = set()
    for ids in carrying.pages(STEP):
        if pairs := ItemLineage(tx).pairs_above(ids):
            children = IdSet(child for child, _ in pairs)
            was_read = "status = 'REGISTERED' AND resource IS NOT NULL"
            read = IdSet() if of_read else listed_among(tx, "dgs_history", children, was_read)
            marked.update(Items(tx).having(IdSet(parent for _, parent in pairs), Is.MARKED))
            for child, parent in (pair for pair in pairs if pair[0] not in read):
                parents[child].add(parent)
    return {child: own for child, own in parents.items() if marked.isdisjoint(own)}
