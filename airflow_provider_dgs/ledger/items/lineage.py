"""Walk from items to their parents and children. An only parent is in the item's row, and several are in links."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence

import numpy as np

from airflow_provider_dgs.ledger.database import STEP, Tx, exists
from airflow_provider_dgs.ledger.part import LedgerPart, query
from airflow_provider_dgs.model.id_sets import IdSet

#: Each gives a column ``id``, which may have repeats.
_CHILDREN = "SELECT id FROM dgs_items WHERE parent IN :ids UNION ALL SELECT child FROM dgs_links WHERE parent IN :ids"
_PARENTS = """SELECT parent AS id FROM dgs_items WHERE id IN :ids AND parent IS NOT NULL
             UNION ALL SELECT parent FROM dgs_links WHERE child IN :ids"""
#: Each gives the columns ``id`` and ``parent``.
_PAIRS_BELOW = """SELECT id, parent FROM dgs_items WHERE parent IN :ids
                 UNION ALL SELECT child, parent FROM dgs_links WHERE parent IN :ids"""
_PAIRS_ABOVE = """SELECT id, parent FROM dgs_items WHERE id IN :ids AND parent IS NOT NULL
                 UNION ALL SELECT child, parent FROM dgs_links WHERE child IN :ids"""
_UNMARKED_CHILDREN = """SELECT id FROM dgs_items WHERE parent IN :ids AND NOT marked
    UNION ALL SELECT child FROM dgs_links l
              WHERE parent IN :ids AND NOT (SELECT marked FROM dgs_items WHERE id = l.child)"""
#: How deep one step goes.
_LEVELS = 200


class ItemLineage(LedgerPart):
    """The parents and children of the items in the active tables."""

    @query
    def parents(self, tx: Tx, ids: IdSet) -> IdSet:
        return _relatives(tx, ids, _PARENTS)

    @query
    def pairs_above(self, tx: Tx, ids: IdSet, limit: int | None = None) -> list[tuple[int, int]]:
        """Each of the items with each of its parents."""
        return _pairs(tx, ids, _PAIRS_ABOVE, limit)

    @query
    def pairs_below(self, tx: Tx, ids: IdSet, limit: int | None = None) -> list[tuple[int, int]]:
        """Each child of the items, with each of them that is its parent."""
        return _pairs(tx, ids, _PAIRS_BELOW, limit)

    @query
    def with_descendants(self, tx: Tx, ids: IdSet) -> IdSet:
        return _spread(ids, lambda level: _relatives(tx, level, _CHILDREN))

    @query
    def with_ancestors(self, tx: Tx, ids: IdSet) -> IdSet:
        return _spread(ids, lambda level: _relatives(tx, level, _PARENTS))

    @query
    def each_with_descendants(self, tx: Tx, starts: Mapping[str, IdSet]) -> dict[str, IdSet]:
        """Add its descendants to each of several sets of items, in one walk."""
        return _spread_each(tx, starts, _PAIRS_BELOW, ("parent", "id"))

    @query
    def each_with_ancestors(self, tx: Tx, starts: Mapping[str, IdSet]) -> dict[str, IdSet]:
        """Add its ancestors to each of several sets of items, in one walk."""
        return _spread_each(tx, starts, _PAIRS_ABOVE, ("id", "parent"))

    def climb(self, ids: IdSet) -> Iterator[IdSet]:
        """The items and then their ancestors, in pages. It keeps no transaction open while the caller has its turn."""
        seen = level = ids
        while level:
            yield from level.pages(STEP)
            level = IdSet.union(map(self.parents, level.pages(STEP))) - seen
            seen |= level


def _relatives(tx: Tx, ids: IdSet, relatives: str) -> IdSet:
    return IdSet.union(tx.ids("id", f"({relatives}) AS found", ids=some) for some in ids.pages(STEP))


def _pairs(tx: Tx, ids: IdSet, pairs: str, limit: int | None) -> list[tuple[int, int]]:
    source = f"({pairs}{'' if limit is None else f' LIMIT {limit:d}'}) AS pairs"
    return list(zip(*tx.lists(["id", "parent"], source, ids=ids), strict=True)) if ids else []


def _spread(start: IdSet, relatives_of: Callable[[IdSet], IdSet]) -> IdSet:
    added: set[int] = set()
    level = start
    while level := IdSet(set(relatives_of(level) - start) - added):
        added.update(level)
    return start | added


def _spread_each(tx: Tx, starts: Mapping[str, IdSet], pairs: str, columns: tuple[str, str]) -> dict[str, IdSet]:
    """Walk from all the items in the ledger, keep the steps, and then follow those from each set in memory.

    :param columns: Of ``pairs``: the one that a step leaves from, and the one that it leads to.
    """
    steps = [np.empty((2, 0), np.int64)]

    def fetch(level: IdSet) -> IdSet:
        found = [np.array(tx.lists(columns, f"({pairs}) AS pairs", ids=ids), np.int64) for ids in level.pages(STEP)]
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


def descend_unmarked(tx: Tx, ids: IdSet) -> tuple[set[int], set[int]]:
    """The items and as many levels of their unmarked descendants as suit one step. Also those with more below them."""
    reached, level = set(ids), set(ids)
    for _ in range(_LEVELS):
        room = 3 * STEP - len(reached)
        (children,) = tx.lists(["id"], f"({_UNMARKED_CHILDREN} LIMIT :limit) AS children", ids=level, limit=room + 1)
        if len(children) > room:
            break
        if not (level := set(children) - reached):
            break
        reached |= level
    return reached, level


def add_to_cascade(tx: Tx, revocation: str, ids: Collection[int], *, children: bool = False) -> None:
    """Put the unmarked among some items, or among their children, on a revocation's frontier."""
    found = _UNMARKED_CHILDREN if children else "SELECT id FROM dgs_items WHERE id IN :ids AND NOT marked"
    sql = f"""INSERT INTO dgs_frontier (item, revocation)
              SELECT id, :revocation FROM ({found}) AS found WHERE TRUE ON CONFLICT DO NOTHING"""
    tx.run(sql, ids=ids, revocation=revocation)


def add_to_hold(tx: Tx, hold: int, ids: IdSet, *, children: bool = False) -> None:
    """Put some items, or their children, on a legal hold's frontier."""
    found = _CHILDREN if children else "SELECT id FROM dgs_items WHERE id IN :ids"
    sql = f"""INSERT INTO dgs_held_frontier (hold, item)
              SELECT :hold, id FROM ({found}) AS found WHERE TRUE ON CONFLICT DO NOTHING"""
    tx.run(sql, hold=hold, ids=ids)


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
    marked = "(SELECT marked FROM dgs_items WHERE id = d.parent)"
    reached = f"SELECT d.item FROM dgs_doubtful_parents d WHERE {marked}"
    sql = f"SELECT d.item, d.is_rival AND {marked} FROM dgs_doubtful_parents d WHERE d.item IN ({reached})"
    is_certain: dict[int, bool] = defaultdict(lambda: True)
    for item, is_revoked_rival in tx.rows(sql):
        is_certain[item] &= bool(is_revoked_rival)
    doubtful = {item for item, certain in is_certain.items() if not certain}
    sql = f"""SELECT p.id FROM ({_PAIRS_ABOVE}) AS p WHERE (SELECT marked FROM dgs_items WHERE id = p.parent)
              AND NOT {exists("dgs_doubtful_parents d WHERE d.item = p.id AND d.parent = p.parent")}"""
    doubtful.difference_update(tx.column(sql, ids=set(doubtful)) if doubtful else ())
    return ItemLineage(tx).with_descendants(IdSet(doubtful))


def prune_doubtful_parents(tx: Tx) -> None:
    tx.run(f"DELETE FROM dgs_doubtful_parents AS d WHERE NOT {exists('dgs_items i WHERE i.id = d.item')}")
