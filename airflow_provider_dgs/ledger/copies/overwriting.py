"""Find the copies that a write overwrites. A reload has one for each row, so nothing here makes an object for each."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection
from typing import NamedTuple

from airflow_provider_dgs.ledger.copies import lookup, segments
from airflow_provider_dgs.ledger.copies.lookup import AlikeCopies
from airflow_provider_dgs.ledger.database import Tx
from airflow_provider_dgs.ledger.items import blocks
from airflow_provider_dgs.model.id_sets import IdSet

_OTHERS = "dgs_writes WHERE resource = :resource AND attempt <> :attempt"


class Occupants(NamedTuple):
    """The copies that other attempts had at some places when someone looked.

    That is the slow part, and needs no lock: a write gains no copy after its intent, and a copy keeps its place.
    """

    #: How many places were looked at.
    places: int
    #: All the writes that other attempts had made to the resource by then, and by write the items at the places.
    writes: IdSet
    items: dict[int, IdSet]


def occupants(tx: Tx, resource: int, attempt: str, places: Collection[str]) -> Occupants:
    writes = tx.ids("id", _OTHERS, resource=resource, attempt=attempt)  # first, so that all their copies show below
    found = segments.at_places(tx, resource, places, but_attempt=attempt) if writes else ()
    own = ((each.write, IdSet(each.items)) for each in found if each.write in writes)
    return Occupants(len(places), writes, lookup.united(own))


def overwritten(
    tx: Tx, resource: int, attempt: str, places: Collection[str], earlier: Occupants | None
) -> list[AlikeCopies]:
    """The copies at some places that other attempts made, and that can no longer land. Needs the resource's lock.

    :param earlier: A look at these places, or at more. It serves unless those differ, or a newer write has ended.
    """
    if earlier is None or earlier.places != len(places) or _ended(tx, resource, attempt) - earlier.writes:
        earlier = occupants(tx, resource, attempt, places)
    if not (items := earlier.items):
        return []
    sql = "SELECT block, members, write_id, kept FROM dgs_segments WHERE block IN :blocks AND write_id + 0 IN :writes"
    rows, writes = defaultdict(list), lookup.writes_by_id(tx, items.keys())
    for row in tx.rows(sql, blocks=blocks.of(IdSet.union(items.values())), writes=items.keys()):
        rows[row.write_id, row.kept].append(row)
    return [
        AlikeCopies(write, lookup.columns_of(kept, write), still)
        for (number, kept), own in rows.items()
        if (write := writes.get(number)) and write.state != "open" and (still := items[number] & blocks.unpack(own)[0])
    ]


def _ended(tx: Tx, resource: int, attempt: str) -> IdSet:
    return tx.ids("id", f"{_OTHERS} AND state <> 'open'", resource=resource, attempt=attempt)
