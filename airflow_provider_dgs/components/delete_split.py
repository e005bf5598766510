"""Share revoked items out among deleters, one for each connection."""

from __future__ import annotations

from airflow_provider_dgs.components.workspace import Workspace
from airflow_provider_dgs.ledger import copies, resources
from airflow_provider_dgs.model.handles import Handle


def by_connection(work: Workspace, handle: Handle) -> list[Handle]:
    """The same items once for each connection that has copies of them."""
    used: set[int] = set()
    for ids in work.staging.open(handle).ids():
        with work.db.read() as tx:
            used |= copies.resources_of(tx, ids)
    with work.db.read() as tx:
        conn_ids = {str(resource.conn_id) for resource in resources.known(tx) if resource.id in used}
    return [work.staging.signed(handle.model_copy(update={"conn_id": conn_id})) for conn_id in sorted(conn_ids)]
