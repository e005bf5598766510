"""The rows that a deleter has seen just before it removes them.

A row that is missing at its deletion is not verified as deleted. But a deleter can be killed between removing a row and
saying so, and its retry then finds nothing. So each deleter first commits which rows it has seen.
"""

from __future__ import annotations

from collections.abc import Collection

from airflow_provider_dgs.ledger import id_groups
from airflow_provider_dgs.ledger.codes import exists
from airflow_provider_dgs.ledger.database import Tx


def add(tx: Tx, resource: int, ids: Collection[int]) -> None:
    if ids:
        tx.insert("dgs_sightings", resource=resource, **id_groups.columns(ids))


def among(tx: Tx, resource: int, ids: set[int]) -> set[int]:
    return id_groups.listed(tx, "dgs_sightings", ids, "resource = :resource", resource=resource)


def forget(tx: Tx, resource: int, ids: set[int]) -> None:
    """End the sightings of some items, whose rows are now known to be gone or to be there. Needs the hold."""
    if not ids:
        return
    sql = """DELETE FROM dgs_sightings WHERE resource = :resource AND last_item >= :low AND first_item <= :high
             RETURNING first_item, last_item, ids"""
    rows = tx.rows(sql, resource=resource, low=min(ids), high=max(ids))
    add(tx, resource, set[int]().union(*map(id_groups.members, rows)) - ids)


def prune(tx: Tx) -> None:
    """Drop the sightings of copies that have left the ledger in another way."""
    copies = "dgs_copies c WHERE c.item BETWEEN s.first_item AND s.last_item AND c.resource + 0 = s.resource"
    tx.run(f"DELETE FROM dgs_sightings AS s WHERE NOT {exists(copies)}")
