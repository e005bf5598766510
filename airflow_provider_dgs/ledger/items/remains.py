"""Tell which items still have something: a copy, a staged payload, a version that is kept, or a legal hold.

Each function gives those of some items of which it is true. Each asks in statements of its own, so ask ``stored``
first: a copy leaves the ledger in the transaction that adds its tombstone and its old version.
"""

from __future__ import annotations

import numpy as np

from airflow_provider_dgs.ledger.database import Tx, exists
from airflow_provider_dgs.ledger.items import blocks
from airflow_provider_dgs.model.id_sets import IdSet

#: A condition on a segment ``c`` of copies.
IS_CONFIRMED = "(SELECT state FROM dgs_writes WHERE id = c.write_id) = 'confirmed'"
_ANY_HOLD = exists("dgs_legal_holds WHERE state <> 'released'")
_IS_WATCHED = """(SELECT substr(x.name, 1, length(r.prefix)) = substr(r.prefix, 1, length(x.name))
                  FROM dgs_run_reads r, dgs_resources x WHERE r.read_id = t.read_id AND x.id = t.resource)"""


def stored(tx: Tx, ids: IdSet, condition: str = "TRUE") -> IdSet:
    """It has a copy, in a segment ``c`` that meets a condition."""
    return blocks.among(tx, ids, f"dgs_segments c WHERE {condition}")


def staged(tx: Tx, ids: IdSet) -> IdSet:
    """A chunk spans its id. That has its payload unless the item is *scrubbed*."""
    return IdSet(ids.array[chunks_of(tx, ids) > 0])


def chunks_of(tx: Tx, ids: IdSet) -> blocks.Numbers:
    """For each item the chunk that spans its id, or 0."""
    if not ids:
        return ids.array
    end = "coalesce((SELECT min(last_item) FROM dgs_chunks WHERE last_item >= :high), :high)"
    source = f"dgs_chunks WHERE last_item >= :low AND last_item <= {end}"
    found = np.array(tx.lists(["last_item", "first_item", "id"], source, low=ids.first, high=ids.last), np.int64)
    last, first, chunk = np.column_stack([found[:, np.argsort(found[0])], [ids.last, 0, 0]])
    at = np.searchsorted(last[:-1], ids.array)
    return np.where(first[at] <= ids.array, chunk[at], 0)


def in_tracked_run(tx: Tx, ids: IdSet) -> IdSet:
    """An open tracked run may have copied it before it left a source, or may put it back into its target."""
    return having_row(tx, ids, "dgs_tombstones", _IS_WATCHED)


def with_tombstone(tx: Tx, ids: IdSet) -> IdSet:
    return having_row(tx, ids, "dgs_tombstones")


def in_kept_version(tx: Tx, ids: IdSet) -> IdSet:
    """A load overwrote its row under a legal hold."""
    return having_row(tx, ids, "dgs_kept_items")


def in_old_version(tx: Tx, ids: IdSet) -> IdSet:
    """A store's old versions still have its row."""
    return having_row(tx, ids, "dgs_old_versions")


def held(tx: Tx, ids: IdSet) -> IdSet:
    """A legal hold covers it by subject, id or descent."""
    return having_row(tx, ids, "dgs_held", _ANY_HOLD)


def having_row(tx: Tx, ids: IdSet, table: str, condition: str = "TRUE") -> IdSet:
    """Those that have a row ``t`` in a table. It is mostly empty, and a look at that spares sending the ids."""
    if not ids or not tx.value(f"SELECT 1 FROM {table} WHERE item BETWEEN {ids.first:d} AND {ids.last:d} LIMIT 1"):
        return IdSet()
    return tx.ids("item", f"{table} t WHERE item IN :ids AND {condition}", ids=ids)
