"""Take someone's word where the ledger cannot look: on a destroyed resource, and on unaccounted copies."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from typing import Any

from airflow_provider_dgs.ledger.bindings import RESOURCE_CHANGES
from airflow_provider_dgs.ledger.copies.lookup import Intent
from airflow_provider_dgs.ledger.ledger import Ledger
from airflow_provider_dgs.model.errors import InvalidError
from airflow_provider_dgs.model.fault_points import fault_point
from airflow_provider_dgs.model.id_sets import IdSet, some_of
from airflow_provider_dgs.model.places import RecordedResource
from airflow_provider_dgs.model.reasons import check_reason
from airflow_provider_dgs.model.services import external_named
from airflow_provider_dgs.runtime.resource_search import numbered, still_has_rows
from airflow_provider_dgs.runtime.workspace import Workspace
from airflow_provider_dgs.stores.functions import Keys


def forget(work: Workspace, number: str, who: str, reason: str, *, preview: bool = False) -> dict[str, Any]:
    """Drop the copies in a resource that was destroyed, so that their items' DELETED is *asserted*.

    What is written there meanwhile stays, and so do the copies that are under a legal hold.
    """
    check_reason(reason)
    resource = numbered(work.ledger, number)
    with work.ledger.asserting(resource, work.actor, reason) as word:
        ledger = work.ledger.under(word)
        recorded = ledger.copies.writes_in(resource.id)
        ledger.bindings.require_no_writer(resource.location)
        if not preview:
            word.end_lapsed_writes()
        count = ledger.copies.count_in(resource.id)
        kept = sum(word.split(write)[1] for write in recorded) if ledger.holds.in_force() else 0
    if kept and kept == count:
        raise InvalidError(
            f"Every copy in {resource.location} is under a legal hold, so none can be forgotten before its release. "
            "Nothing was changed. See `dgs holds list`."
        )
    if has_rows := still_has_rows(work, resource, recorded):
        raise InvalidError(
            f"{resource.location} is still there, and has tracked rows. Nothing was changed. Drop or empty it first, "
            "or revoke its items and let maintenance delete them."
        )
    location, deleted = str(resource.location), 0
    detail = {"resource": resource.id, "copies": count - kept, "searched": has_rows is not None}
    if not preview:  # no copy leaves before the reason is on record
        work.ledger.audit.record(who, "forgotten", RESOURCE_CHANGES, location, {**detail, "reason": reason})
        deleted = sum(_forget_write(work, resource, write, reason) for write in recorded)
        if resource in work.ledger.old_versions.resources():
            with work.ledger.asserting(resource, work.actor, reason) as word:
                items = word.forget_old_versions()
            deleted += len(work.ledger.deletions.settle(work.actor, items, resource.id))
    return {"preview": preview, "location": location, **detail, "held": kept, "items_deleted": deleted}


@fault_point("forget.drop")
def _forget_write(work: Workspace, resource: RecordedResource, write: Intent, reason: str) -> int:
    """Drop one write's copies, and return how many items this leaves DELETED."""
    with work.ledger.asserting(resource, work.actor, reason) as word:
        items = word.forget(write)
    return len(work.ledger.deletions.settle(work.actor, items, resource.id))


def _resource(ledger: Ledger, name: str | None) -> int | None:
    if name is None:
        return None
    for spelling in (name, name.removeprefix("external:")):
        if found := ledger.resources.find(external_named(spelling)):
            return found.id
    raise InvalidError(f"No External named {name!r} was ever written. `dgs status` lists the resources.")


def list_copies(work: Workspace, name: str | None) -> list[dict[str, Any]]:
    with work.ledger.reading() as ledger:
        rows = ledger.copies.unaccounted(_resource(ledger, name))
        labels = {resource.id: str(resource.location) for resource in ledger.resources.known()}
        current = ledger.items.statuses(IdSet(row.item for row in rows))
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
    resource = work.ledger.resources.by_id(_chosen(work.ledger, ids, _resource(work.ledger, name))[0].resource)
    with work.ledger.asserting(resource, work.actor, reason) as word:
        rows = _chosen(ledger := work.ledger.under(word), ids, resource.id)
        if writing := {row.item for row in rows if row.writing}:
            raise InvalidError(
                f"Item {some_of(writing)} may still be being written. Wait for its writer's retry, or for "
                "[dgs] lease_minutes, and look in the service again."
            )
        word.end_lapsed_writes()
        items = IdSet(row.item for row in rows)
        if key is not None:
            if len(items) > 1:
                raise InvalidError("--key belongs to one copy. Name one item.")
            word.identify(rows[0].write_id, items.first, *_place(ledger, resource, key))
            return 1
        closed = word.close_unaccounted(items)
    work.ledger.deletions.settle(work.actor, items, resource.id)
    return closed


def _chosen(ledger: Ledger, ids: Collection[int] | None, resource: int | None) -> Sequence[Any]:
    wanted = None if ids is None else set(ids)
    rows = [row for row in ledger.copies.unaccounted(resource) if wanted is None or row.item in wanted]
    if not rows or (missing := (wanted or set()).difference(row.item for row in rows)):
        whose = f"Item {some_of(missing)} has" if rows else "There is"
        raise InvalidError(f"{whose} no such unaccounted copy. Nothing was changed. See `dgs copies list`.")
    if len({row.resource for row in rows}) > 1:
        raise InvalidError("These copies are in several services. Name the one that you looked in with --resource.")
    return rows


def _place(ledger: Ledger, resource: RecordedResource, key: str) -> tuple[str, Sequence[str]]:
    """The place of a key that someone has typed, and the types of its parts."""
    keys = Keys(resource.key, resource.location, ledger.copies.key_types(resource.id))
    if (place := keys.of_text(key)) is None:
        form = "a JSON object of its fields" if len(keys.fields) > 1 else "the id alone"
        raise InvalidError(f"--key is not like the other keys of {resource.location}. Give {form}.")
    return place, keys.types
