"""Walk from items to their parents and children."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import islice

import numpy as np

from airflow_provider_dgs.ledger.database import STEP, Tx
from airflow_provider_dgs.ledger.items import edges
from airflow_provider_dgs.ledger.items.blocks import Numbers
from airflow_provider_dgs.ledger.items.edges import Edges
from airflow_provider_dgs.ledger.items.statuses import Is, Items
from airflow_provider_dgs.ledger.part import LedgerPart, query
from airflow_provider_dgs.model.id_sets import IdSet

#: How deep one step goes.
_LEVELS = 200


class ItemLineage(LedgerPart):
    """The parents and children of the items in the active tables."""

    @query
    def parents(self, tx: Tx, ids: IdSet) -> IdSet:
        return parents_of(tx, ids)

    @query
    def pairs_above(self, tx: Tx, ids: IdSet, limit: int | None = None) -> list[tuple[int, int]]:
        """Each of the items with each of its parents."""
        return _pairs(edges.above(tx, ids), limit)

    @query
    def pairs_below(self, tx: Tx, ids: IdSet, limit: int | None = None) -> list[tuple[int, int]]:
        """Each child of the items, with each of them that is its parent."""
        return _pairs(edges.below(tx, ids), limit)

    @query
    def with_descendants(self, tx: Tx, ids: IdSet) -> IdSet:
        return _spread(ids, lambda level: IdSet.union(_children(tx, level)))

    @query
    def with_ancestors(self, tx: Tx, ids: IdSet) -> IdSet:
        return _spread(ids, lambda level: parents_of(tx, level))

    @query
    def each_with_descendants(self, tx: Tx, starts: Mapping[str, IdSet]) -> dict[str, IdSet]:
        """Add its descendants to each of several sets of items, in one walk."""
        return _spread_each(starts, lambda level: (np.stack(each[::-1]) for each in edges.below(tx, level)))

    @query
    def each_with_ancestors(self, tx: Tx, starts: Mapping[str, IdSet]) -> dict[str, IdSet]:
        """Add its ancestors to each of several sets of items, in one walk."""
        return _spread_each(starts, lambda level: map(np.stack, edges.above(tx, level)))

    def climb(self, ids: IdSet) -> Iterator[IdSet]:
        """The items and then their ancestors, in pages. It keeps no transaction open while the caller has its turn."""
        seen = level = ids
        while level:
            yield from level.pages(STEP)
            level = IdSet.union(map(self.parents, level.pages(STEP))) - seen
            seen |= level


def parents_of(tx: Tx, ids: IdSet) -> IdSet:
    return IdSet.union(each.parents for each in edges.above(tx, ids))


def _children(tx: Tx, ids: IdSet) -> Iterator[IdSet]:
    """The children of some items, in portions that may overlap."""
    return (IdSet(each.children) for each in edges.below(tx, ids))


def _pairs(found: Iterable[Edges], limit: int | None) -> list[tuple[int, int]]:
    return list(islice((pair for each in found for pair in zip(*(end.tolist() for end in each), strict=True)), limit))


def without_children(tx: Tx, ids: IdSet, *facts: Is) -> IdSet:
    """Those of the items that have no child of which the facts are true."""
    for each in edges.below(tx, ids):
        counted = Items(tx).having(IdSet(each.children), *facts)
        if not (ids := ids - each.parents[counted.has(each.children)]):
            break
    return ids


def without_parents(tx: Tx, ids: IdSet) -> IdSet:
    return ids - IdSet.union(each.children for each in edges.above(tx, ids))


def _spread(start: IdSet, relatives_of: Callable[[IdSet], IdSet]) -> IdSet:
    added: set[int] = set()
    level = start
    while level := IdSet(set(relatives_of(level) - start) - added):
        added.update(level)
    return start | added


def _spread_each(starts: Mapping[str, IdSet], steps_from: Callable[[IdSet], Iterable[Numbers]]) -> dict[str, IdSet]:
    """Walk from all the items in the ledger, keep the steps, and then follow those from each set in memory.

    :param steps_from: Gives arrays of two rows: the items that steps leave from, and those that they lead to.
    """
    steps = [np.empty((2, 0), np.int64)]

    def fetch(level: IdSet) -> IdSet:
        found = list(steps_from(level))
        steps.extend(found)
        return IdSet.union(each[1] for each in found)

    def follow(level: IdSet) -> IdSet:
        first, beyond = (np.searchsorted(origins, level.array, side) for side in ("left", "right"))
        counts = beyond - first
        return IdSet(ends[np.repeat(beyond - np.cumsum(counts), counts) + np.arange(counts.sum())])

    reached = _spread(IdSet.union(starts.values()), fetch)
    if len(starts) == 1:
        return dict.fromkeys(starts, reached)
    joined = np.concatenate(steps, axis=1)
    origins, ends = joined[:, np.argsort(joined[0])]
    return {name: ids and _spread(ids, follow) for name, ids in starts.items()}


def descend_unmarked(tx: Tx, ids: IdSet) -> tuple[IdSet, IdSet]:
    """The items and as many levels of their unmarked descendants as suit one step. Also those with more below them."""
    reached = level = ids
    for _ in range(_LEVELS):
        fresh = IdSet()
        for children in _children(tx, level):
            fresh |= Items(tx).having(children - reached, Is.UNMARKED)
            if len(reached) + len(fresh) > 3 * STEP:
                return reached, level
        if not (level := fresh):
            break
        reached |= level
    return reached, level


def add_to_cascade(tx: Tx, revocation: str, ids: IdSet, *, children: bool = False) -> None:
    """Put the unmarked among some items, or among their children, on a revocation's frontier."""
    for some in _children(tx, ids) if children else [ids]:
        tx.add_ids("dgs_frontier", Items(tx).having(some, Is.UNMARKED), revocation=revocation)


def add_to_hold(tx: Tx, hold: int, ids: IdSet, *, children: bool = False) -> None:
    """Put some items, or their children, on a legal hold's frontier."""
    for some in _children(tx, ids) if children else [Items(tx).having(ids)]:
        tx.add_ids("dgs_held_frontier", some, hold=hold)


def record_doubtful_parents(tx: Tx, ids: range, doubtful: Sequence[tuple[int, int, bool]]) -> None:
    """Note the doubtful parents of new items: each item's position, its parent, and whether that is one of rivals."""
    if doubtful:
        positions, parents, rivals = map(list, zip(*doubtful, strict=True))
        items = [ids[position] for position in positions]
        tx.load("dgs_doubtful_parents", len(items), item=items, parent=parents, is_rival=rivals)


def heirs(tx: Tx) -> IdSet:
    """The items that a revocation may have reached by mistake, through a doubtful parent.

    There is no doubt once another of an item's parents is revoked, or all of its rivals, of which one is true.
    """
    doubts = list(zip(*tx.lists(["item", "parent", "is_rival"], "dgs_doubtful_parents"), strict=True))
    marked = Items(tx).having(IdSet(parent for _, parent, _ in doubts), Is.MARKED)
    reached = {item for item, parent, _ in doubts if parent in marked}
    is_certain: dict[int, bool] = defaultdict(lambda: True)
    for item, parent, is_rival in doubts:
        is_certain[item] &= bool(is_rival) and parent in marked
    doubtful = IdSet(item for item in reached if not is_certain[item])
    others = set(_pairs(edges.above(tx, doubtful), None)).difference(doubt[:2] for doubt in doubts)
    marked = Items(tx).having(IdSet(parent for _, parent in others), Is.MARKED)
    return ItemLineage(tx).with_descendants(doubtful - (item for item, parent in others if parent in marked))


def prune_doubtful_parents(tx: Tx) -> None:
    if pruned := Items(tx).lacking(tx.ids("item", "dgs_doubtful_parents")):
        tx.run("DELETE FROM dgs_doubtful_parents WHERE item IN :ids", ids=pruned)
