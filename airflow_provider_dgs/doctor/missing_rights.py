"""Find the rights that connections lack for writing, deleting from and purging their resources."""

from __future__ import annotations

from collections.abc import Iterator

from airflow_provider_dgs.ledger.ledger import Ledger
from airflow_provider_dgs.model.connections import Connections
from airflow_provider_dgs.model.places import Location
from airflow_provider_dgs.stores import registry
from airflow_provider_dgs.stores.abilities import MissingRight


def missing_rights(ledger: Ledger, connections: Connections) -> Iterator[tuple[Location, MissingRight]]:
    """Yield each tracked resource and purge target with each right that its connection lacks."""
    with ledger.reading() as view:
        tracked = [(each, view.copies.deletes_rows(each.id)) for each in view.copies.holders()]
        targets = view.purges.registered()
    cleared = [(each.location, each.conn_id, deletes, True) for each, deletes in tracked]
    cleared += [(each.location, each.spec["resource"].get("conn_id"), True, False) for each in targets]
    for location, conn_id, deletes, is_written in cleared:
        if conn_id:
            kind = registry.kind_of(location)
            for right in kind.missing_rights(connections, conn_id, location, deletes=deletes, is_written=is_written):
                yield location, right
