"""The items whose rows have left a store, but are still in the old versions that it keeps, as for time travel.

The copy is gone, so its place is free for another row. The item cannot become DELETED, and its requests stay open,
until the store has been asked again and has said that those versions are gone. Time alone proves nothing.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Sequence
from datetime import datetime
from typing import Any

from airflow_provider_dgs.ledger.copies.lookup import RecordedCopy, items_of
from airflow_provider_dgs.ledger.database import STEP, Tx
from airflow_provider_dgs.ledger.holds.queries import HoldIds, Holds
from airflow_provider_dgs.ledger.items.statuses import Items
from airflow_provider_dgs.ledger.part import LedgerPart, query
from airflow_provider_dgs.ledger.resources import Resources
from airflow_provider_dgs.model.id_sets import IdSet
from airflow_provider_dgs.model.places import Deleted, RecordedResource


class OldVersions(LedgerPart):
    """What stores still keep of removed rows."""

    @query
    def resources(self, tx: Tx) -> list[RecordedResource]:
        return list(Resources(tx).by_ids(tx.column("SELECT DISTINCT resource FROM dgs_old_versions")).values())

    @query
    def due(self, tx: Tx) -> dict[RecordedResource, list[str]]:
        """By resource, the marks of the versions whose time is up, oldest first."""
        sql = "SELECT resource, mark FROM dgs_old_versions GROUP BY resource, mark HAVING min(kept_until) <= :now"
        found = defaultdict(list)
        for resource, mark in tx.rows(f"{sql} ORDER BY min(kept_until)", now=tx.now):
            found[resource].append(mark)
        return {Resources(tx).by_id(resource): marks for resource, marks in found.items()}

    @query
    def of_items(self, tx: Tx, ids: IdSet) -> Sequence[Any]:
        """List each ``item`` with each ``resource`` whose old versions have it, and their ``kept_until``."""
        sql = "SELECT item, resource, max(kept_until) AS kept_until FROM dgs_old_versions WHERE item IN :ids"
        return tx.rows(f"{sql} GROUP BY item, resource", ids=ids) if ids else ()

    @query
    def holds_on(self, tx: Tx, resource: RecordedResource) -> HoldIds:
        """The legal holds that keep a resource's old versions. A version goes whole, so one held row keeps them all."""
        sql = "SELECT DISTINCT h.hold FROM dgs_old_versions v JOIN dgs_held h ON h.item = v.item WHERE v.resource = :id"
        return Holds(tx).on_resource(resource.location).union(tx.column(sql, id=resource.id))


def record(tx: Tx, resource: int, copies: Collection[RecordedCopy], deleted: Deleted) -> None:
    """Note the old versions, if any, of copies that leave a resource. Do it in the transaction that drops them."""
    if deleted.versions_until and (ids := list(items_of(copies))):
        kept = {"mark": deleted.versions_mark, "kept_until": deleted.versions_until.timestamp()}
        tx.load("dgs_old_versions", len(ids), item=ids, resource=resource, **kept)


def postpone(tx: Tx, resource: int, mark: str, until: datetime) -> None:
    sql = "UPDATE dgs_old_versions SET kept_until = :until WHERE resource = :resource AND mark = :mark"
    tx.run(sql, until=until.timestamp(), resource=resource, mark=mark)


def end(tx: Tx, resource: int, mark: str | None = None) -> IdSet:
    """Forget some of a resource's old versions, or all, and return their items."""
    sql = "DELETE FROM dgs_old_versions WHERE resource = :resource" + ("" if mark is None else " AND mark = :mark")
    ids = IdSet(*tx.returning(sql, ["item"], resource=resource, mark=mark))
    for some in ids.pages(STEP):
        Items(tx).review(some)
    return ids


def end_of_items(tx: Tx, ids: IdSet) -> None:
    tx.run("DELETE FROM dgs_old_versions WHERE item IN :ids", ids=ids)


def move(tx: Tx, old: int, new: int) -> None:
    tx.run("UPDATE dgs_old_versions SET resource = :new WHERE resource = :old", old=old, new=new)
