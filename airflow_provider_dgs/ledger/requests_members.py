"""The items that a request answers for.

They are its subjects' items and all that descends from those, whoever revoked them: a cascade passes over what an
earlier one has marked, so a revocation's own history would leave out copies that are still there.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from airflow_provider_dgs.ledger import id_groups, lineage, requests, subject_index
from airflow_provider_dgs.ledger.database import STEP, Tx
from airflow_provider_dgs.model.pages import pages

#: Item ids in order, without repeats, at eight bytes each.
Ids: TypeAlias = NDArray[np.int64]


def union(parts: Iterable[Collection[int]]) -> Ids:
    arrays = (part if isinstance(part, np.ndarray) else np.fromiter(part, np.int64) for part in parts)
    return np.asarray(np.unique(np.concatenate([np.empty(0, np.int64), *arrays])))


def among(ids: Ids, everyone: Ids) -> NDArray[np.bool_]:
    """For each id, whether it is in ``everyone``. The cost hardly grows with their number."""
    if not len(everyone):
        return np.zeros(len(ids), bool)
    found: NDArray[np.bool_] = everyone[np.minimum(np.searchsorted(everyone, ids), len(everyone) - 1)] == ids
    return found


def in_pages(ids: Ids) -> Iterator[list[int]]:
    return (ids[start : start + STEP].tolist() for start in range(0, len(ids), STEP))


def listed_in(rows: Iterable[Any]) -> Ids:
    return union(map(id_groups.members, rows))


def _spread(tx: Tx, start: Ids, relatives: str) -> Ids:
    added: set[int] = set()
    level = start
    while len(level):
        found = union(tx.lists(["id"], f"({relatives}) AS found", ids=some)[0] for some in in_pages(level))
        fresh = set(found[~among(found, start)].tolist()) - added
        added |= fresh
        level = union([fresh])
    return union([start, added])


def with_descendants(tx: Tx, ids: Ids) -> Ids:
    return _spread(tx, ids, lineage.CHILDREN)


def with_ancestors(tx: Tx, ids: Ids) -> Ids:
    return _spread(tx, ids, lineage.PARENTS)


def stored(tx: Tx, request: str) -> Ids:
    return listed_in(
        tx.rows("SELECT first_item, last_item, ids FROM dgs_request_items WHERE request = :id", id=request)
    )


def add(tx: Tx, request: str, ids: Ids) -> None:
    for some in in_pages(ids):
        tx.load("dgs_request_items", 1, request=request, **id_groups.columns(some))


def carrying(tx: Tx, owners: Mapping[bytes, Collection[str]]) -> dict[str, list[int]]:
    """By request, the items that have one of its subjects. One search serves them all."""
    found = defaultdict(list)
    for item, one, _ in subject_index.find(tx, owners).tolist():
        for request in owners[one]:
            found[request].append(item)
    return found


def current(tx: Tx, request: str, known: Iterable[Collection[int]]) -> Ids:
    """All members, given those that are on record and those that carry a subject."""
    revoked = tx.rows("SELECT first_item, last_item, ids FROM dgs_history WHERE revocation = :id", id=request)
    return with_descendants(tx, union([*known, listed_in(revoked)]))


def reopen(tx: Tx, ids: Collection[int]) -> None:
    """Open again the requests that answer for these revoked items, whose data is somewhere again or may be."""
    if not ids:
        return
    line = with_ancestors(tx, union([ids]))
    sql = "SELECT * FROM dgs_request_items WHERE last_item >= :low AND first_item <= :high"
    groups = tx.rows(sql, low=int(line[0]), high=int(line[-1]))
    found = {row.request for row in groups if among(listed_in([row]), line).any()}
    for some in pages(line.tolist(), STEP):
        found.update(*requests.owners(tx, set(subject_index.of_items(tx, some)["hash"].tolist())).values())
    requests.reopen(tx, found)


def rough_count(tx: Tx, request: str) -> int:
    """About how many are on record, without reading them."""
    sql = "SELECT sum(coalesce(length(ids) / 8, last_item - first_item + 1)) FROM dgs_request_items WHERE request = :id"
    return int(tx.value(sql, id=request) or 0)
