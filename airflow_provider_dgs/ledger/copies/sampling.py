"""Pick copies that stand for all in a resource, for questions that would cost too much to ask of each."""

from __future__ import annotations

import json
from typing import NamedTuple

from airflow_provider_dgs.ledger.copies.lookup import COPIES_OF_WRITE
from airflow_provider_dgs.ledger.database import Tx, exists
from airflow_provider_dgs.ledger.items.statuses import RETAINED, REVOKED
from airflow_provider_dgs.model.id_sets import IdSet

#: How many copies are picked by their places, which are encrypted and so in no telling order.
SAMPLE = 5000
_STATUS = "(SELECT status FROM dgs_items WHERE id = c.item)"


class SampledCopy(NamedTuple):
    item: int
    #: The columns that have its data, the key apart, and those that revoking it overwrites. None deletes its row.
    columns: frozenset[str]
    blank: frozenset[str] | None
    is_retained: bool
    is_revoked: bool
    #: False if a service has it under an id that the ledger never learnt.
    is_keyed: bool
    #: Whether someone else's operator wrote its row, under ``track()``.
    is_linked: bool


def sample(tx: Tx, resource: int) -> list[SampledCopy]:
    """Pick all copies of a small resource. Of a large one pick some, and each write's first and first retained."""
    columns, own = ["c.item", "c.write_id", "c.kept", _STATUS], "dgs_copies c WHERE c.resource = :resource"
    some = f"(SELECT * FROM {own} ORDER BY c.place LIMIT {SAMPLE}) AS c"
    rows = set(zip(*tx.lists(columns, some, resource=resource), strict=True))
    if len(rows) == SAMPLE:
        firsts = f"""SELECT (SELECT c.item FROM {COPIES_OF_WRITE} ORDER BY c.item LIMIT 1)
                     FROM dgs_writes w WHERE w.resource = :resource"""
        retained = f"SELECT min(c.item) FROM {own} AND {_STATUS} = {RETAINED} GROUP BY c.write_id"
        ids = IdSet(filter(None, tx.column(f"{firsts} UNION {retained}", resource=resource)))
        more = "dgs_copies c WHERE c.item IN :ids AND c.resource + 0 = :resource"
        rows.update(zip(*tx.lists(columns, more, ids=ids, resource=resource), strict=True))
    sql = "SELECT id, columns, blank, keyed, linked_on FROM dgs_writes WHERE id IN :ids"
    writes = {
        row.id: (_names(row.columns), _names(row.blank) if row.blank else None, bool(row.keyed), bool(row.linked_on))
        for row in (tx.rows(sql, ids={row[1] for row in rows}) if rows else ())
    }
    return [
        SampledCopy(item, _names(kept) if kept else written, blank, status == RETAINED, status == REVOKED, *flags)
        for item, write, kept, status in rows
        for written, blank, *flags in [writes[write]]
    ]


def _names(text: str) -> frozenset[str]:
    return frozenset(map(str.casefold, json.loads(text)))


def without_parents(tx: Tx, ids: IdSet) -> IdSet:
    is_root = f"i.parent IS NULL AND NOT {exists('dgs_links l WHERE l.child = i.id')}"
    return tx.ids("i.id", f"dgs_items i WHERE i.id IN :ids AND {is_root}", ids=ids)
