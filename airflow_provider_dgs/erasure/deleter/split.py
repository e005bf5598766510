"""Share revoked items out among deleters, one for each connection."""

from __future__ import annotations

from collections.abc import Iterable

from airflow_provider_dgs.model.handles import Handle
from airflow_provider_dgs.model.places import RecordedResource
from airflow_provider_dgs.runtime.workspace import Workspace
from airflow_provider_dgs.staging.filling import signed
from airflow_provider_dgs.stores import registry
from airflow_provider_dgs.stores.abilities import Delete


def by_connection(work: Workspace, handle: Handle) -> list[Handle]:
    """The same items once for each connection that has copies of them. Local files share the connection ""."""
    used = set[int]().union(*map(work.ledger.copies.resources_of, work.staging.open(handle).ids()))
    resources = [resource for resource in work.ledger.resources.known() if resource.id in used]
    warn_of_external(work, resources)
    conn_ids = {str(resource.conn_id) for resource in resources if registry.find(Delete, resource)}
    return [signed(work.ledger, handle.model_copy(update={"conn_id": conn_id})) for conn_id in sorted(conn_ids)]


def warn_of_external(work: Workspace, resources: Iterable[RecordedResource]) -> None:
    for location in (resource.location for resource in resources if not registry.find(Delete, resource)):
        work.log.warning(f"{location} holds copies of revoked items. They wait for its own @task.dgs_deleter.")
