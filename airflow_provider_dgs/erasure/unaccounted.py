"""List unaccounted copies, and close them on someone's word."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from typing import Any

from airflow_provider_dgs.ledger import (
    assigned,
    copies,
    history,
    legal_holds,
    legal_holds_placing,
    patience,
    resources,
    statuses,
    writes,
)
from airflow_provider_dgs.ledger.database import Tx
from airflow_provider_dgs.model.errors import InvalidError
from airflow_provider_dgs.model.places import RecordedResource
from airflow_provider_dgs.model.reasons import check_reason
from airflow_provider_dgs.model.services import external_named
from airflow_provider_dgs.runtime.workspace import Workspace
from airflow_provider_dgs.stores.functions import Keys


def _resource(tx: Tx, name: str | None) -> int | None:
    if name is None:
        return None
    for spelling in (name, name.removeprefix("external:")):
        if found := resources.find(tx, external_named(spelling)):
            return found.id
    raise InvalidError(f"No External named {name!r} was ever written. `dgs status` lists the resources.")


def list_copies(work: Workspace, name: str | None) -> list[dict[str, Any]]:
    with work.db.read() as tx:
        rows = assigned.unaccounted(tx, _resource(tx, name))
        labels = {resource.id: str(resource.location) for resource in resources.known(tx)}
        current = statuses.current(tx, {row.item for row in rows})
    return [
        {
            "item_id": row.item,
            "status": str(current[row.item]),
            "resource": labels[row.resource],
            **{field: getattr(row, field) for field in ("dag_id", "run_id", "task_id", "map_index")},
            "being_written": bool(row.writing),
        }
        for row in rows
        if row.item in current
    ]


def confirm(work: Workspace, ids: Collection[int] | None, name: str | None, key: str | None, reason: str) -> int:
    """Close the unaccounted copies of some items, or with None of all, in one resource. Returns how many.

    :param key: The key of the one copy that was found. Without it, the copies are taken not to exist.
    """
    check_reason(reason)
    legal_holds_placing.resume(work.db)
    with work.db.read() as tx:
        resource = resources.by_id(tx, _chosen(tx, ids, _resource(tx, name))[0].resource)
    # A slow writer still has its hold, and could yet record the keys whatever its lease says.
    with work.db.hold(resource.id, patience=patience.PERSON) as hold, hold.write() as tx:
        rows = _chosen(tx, ids, resource.id)
        if writing := {row.item for row in rows if row.writing}:
            raise InvalidError(
                f"Item {statuses.sample(writing)} may still be being written. Wait for its writer's retry, or for "
                "[dgs] lease_minutes, and look in the service again."
            )
        writes.end_lapsed(tx, resource.id)
        items = {row.item for row in rows}
        if key is not None:
            _identify(work, tx, resource, rows, key, reason)
            return 1
        closed = [c for c in copies.of_items(tx, items) if c.write.resource == resource.id and not c.write.keyed]
        kept = legal_holds.of_copies(tx, items, held_back=False).items()
        here = {item: holds for (item, holder, _), holds in kept if holder == resource.id}
        statuses.refuse_held(here, "its copy cannot be closed as absent")
        copies.drop(work.ledger, tx, work.actor, closed, "asserted", verified=False, reason=reason)
    statuses.settle_all(work.db, work.actor, items, resource.id)
    return len(closed)


def _chosen(tx: Tx, ids: Collection[int] | None, resource: int | None) -> Sequence[Any]:
    wanted = None if ids is None else set(ids)
    rows = [row for row in assigned.unaccounted(tx, resource) if wanted is None or row.item in wanted]
    if not rows or (missing := (wanted or set()).difference(row.item for row in rows)):
        whose = f"Item {statuses.sample(missing)} has" if rows else "There is"
        raise InvalidError(f"{whose} no such unaccounted copy. Nothing was changed. See `dgs copies list`.")
    if len({row.resource for row in rows}) > 1:
        raise InvalidError("These copies are in several services. Name the one that you looked in with --resource.")
    return rows


def _identify(work: Workspace, tx: Tx, resource: RecordedResource, rows: Sequence[Any], key: str, reason: str) -> None:
    """The copy stays unconfirmed, so it supersedes nothing, and a deleter removes it like any other."""
    if len({row.item for row in rows}) > 1:
        raise InvalidError("--key belongs to one copy. Name one item.")
    keys = Keys(resource.key, resource.location, assigned.key_types(tx, resource.id))
    if (place := keys.of_text(key)) is None:
        form = "a JSON object of its fields" if len(keys.fields) > 1 else "the id alone"
        raise InvalidError(f"--key is not like the other keys of {resource.location}. Give {form}.")
    assigned.identify(tx, rows[0].write_id, {rows[0].item: place}, keys.types)
    copies.take_on_trust(tx, [rows[0].item])
    history.record(tx, work.actor, [rows[0].item], None, "identified", resource=resource.id, reason=reason)
