"""Find the rights that PostgreSQL connections lack for writing, deleting from and purging their tables."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress

from airflow_provider_dgs.ledger import health, purges_targets
from airflow_provider_dgs.ledger.database import Database
from airflow_provider_dgs.model.connections import Connections
from airflow_provider_dgs.model.errors import DgsError
from airflow_provider_dgs.model.places import Location
from airflow_provider_dgs.runtime.resource_search import holding
from airflow_provider_dgs.stores.sql.connect import open_database
from airflow_provider_dgs.stores.sql.dialects import dialect_named
from airflow_provider_dgs.stores.sql.dialects.generic import MissingRight


def missing_rights(db: Database, connections: Connections) -> Iterator[tuple[Location, MissingRight]]:
    """Each tracked table and purge target with each right that its connection lacks."""
    with db.read() as tx:
        tracked = [(each, health.deletes_rows(tx, each.id)) for each in holding(tx)]
        targets = purges_targets.registered(tx)
    for resource, deletes in tracked:
        # Locking a row takes UPDATE.
        privileges = ["SELECT", "UPDATE", *["DELETE"] * deletes]
        yield from _lacking(connections, resource.conn_id, resource.location, privileges, is_written=True)
    for target in targets:
        conn_id = target.spec["resource"].get("conn_id")
        yield from _lacking(connections, conn_id, target.location, ["SELECT", "DELETE"], is_written=False)


def _lacking(
    connections: Connections, conn_id: str | None, location: Location, privileges: Sequence[str], *, is_written: bool
) -> list[tuple[Location, MissingRight]]:
    """Nothing for a table that cannot be reached, which is not a matter of these rights."""
    if dialect_named(location.kind).tells_rights and conn_id:
        with suppress(DgsError), open_database(connections, conn_id) as database:
            if (table := database.find(location.schema, location.name)) and table.location == location:
                return [(location, each) for each in database.missing_rights(table, privileges, is_written=is_written)]
    return []
