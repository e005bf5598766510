"""Pick copies that stand for all in a resource, for questions that would cost too much to ask of each."""

from __future__ import annotations

import json
from typing import Any, NamedTuple

import numpy as np

from airflow_provider_dgs.ledger.copies.lookup import Copies
from airflow_provider_dgs.ledger.database import Tx
from airflow_provider_dgs.ledger.items import blocks, statuses
from airflow_provider_dgs.ledger.items.statuses import RETAINED, REVOKED

#: About how many copies are picked at random.
SAMPLE = 5000
_OWN = "dgs_segments WHERE resource = :resource"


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
    share, random = SAMPLE / max(Copies(tx).count_in(resource), 1), np.random.default_rng(0)
    rows: list[tuple[Any, ...]] = []
    for some in blocks.pages(tx, _OWN, blocks.SCAN, resource=resource):
        sql = f"SELECT block, members, write_id, kept FROM {_OWN} AND block IN :blocks ORDER BY block"
        items, positions = blocks.unpack(found := tx.rows(sql, resource=resource, blocks=some))
        codes = statuses.aligned(tx, items)["status"]
        sorts = np.array([row.write_id for row in found], np.int64)[positions] * 2 + (codes == RETAINED)
        picked = np.union1d(np.unique(sorts, return_index=True)[1], np.flatnonzero(random.random(len(items)) < share))
        rows += [(int(items[at]), *found[positions[at]][2:], int(codes[at])) for at in picked]
    sql = "SELECT id, columns, blank, keyed, linked_on FROM dgs_writes WHERE id IN :ids"
    writes = {
        row.id: (_names(row.columns), _names(row.blank) if row.blank else None, bool(row.keyed), bool(row.linked_on))
        for row in (tx.rows(sql, ids={row[1] for row in rows}) if rows else ())
    }
    return [
        SampledCopy(item, _names(kept) if kept else written, blank, status == RETAINED, status == REVOKED, *flags)
        for item, write, kept, status in rows
        if write in writes
        for written, blank, *flags in [writes[write]]
    ]


def _names(text: str) -> frozenset[str]:
    return frozenset(map(str.casefold, json.loads(text)))
