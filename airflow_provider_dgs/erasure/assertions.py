"""Take things out of the ledger on someone's word: a destroyed resource, unaccounted copies, or a whole context.

Whatever can be checked is checked first. Nothing outside the ledger and its staging is deleted.
"""

from __future__ import annotations

from collections.abc import Collection, Sequence
from typing import Any

from airflow_provider_dgs.erasure import maintenance
from airflow_provider_dgs.erasure.presence import still_has_rows
from airflow_provider_dgs.erasure.reports.activity import require_context
from airflow_provider_dgs.ledger.bindings import RESOURCE_CHANGES
from airflow_provider_dgs.ledger.copies.lookup import Intent
from airflow_provider_dgs.ledger.items.statuses import Is
from airflow_provider_dgs.ledger.ledger import Ledger
from airflow_provider_dgs.ledger.pruning import CONTEXT_CHANGES, has_copies_error
from airflow_provider_dgs.model.descriptions import external_named
from airflow_provider_dgs.model.errors import InvalidError
from airflow_provider_dgs.model.fault_points import fault_point
from airflow_provider_dgs.model.id_sets import IdSet, some_of
from airflow_provider_dgs.model.places import RecordedResource
from airflow_provider_dgs.model.text import check_reason
from airflow_provider_dgs.runtime.workspace import Workspace
from airflow_provider_dgs.staging import cleaning
from airflow_provider_dgs.stores.functions import Keys


def forget(work: Workspace, number: str, who: str, reason: str, *, preview: bool = False) -> dict[str, Any]:
    """Drop the copies in a resource that was destroyed, so that their items' DELETED is *asserted*.

    What is written there meanwhile stays, and so do the copies that are under a legal hold.
    """
    check_reason(reason)
    resource = numbered_resource(work.ledger, number, work.ledger.resources.written())  # inspections look in all
    with work.ledger.asserting(resource, work.actor, reason) as word:
        ledger = work.ledger.under(word)
        recorded = ledger.copies.writes_in(resource.id)
        ledger.resources.require_no_writer(resource.location)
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
    has_old_versions = resource in work.ledger.resources.with_old_versions()
    if has_old_versions and has_rows is not None and not recorded:
        raise InvalidError(
            f"{resource.location} is still there, and keeps old versions of removed rows. Nothing was changed. "
            "Maintenance asks it again when their time is up."
        )
    location, deleted = str(resource.location), 0
    detail = {"resource": resource.id, "copies": count - kept, "searched": has_rows is not None}
    if not preview:  # no copy leaves before the reason is on record
        work.ledger.audit.record(who, "forgotten", RESOURCE_CHANGES, location, {**detail, "reason": reason})
        deleted = sum(_forget_write(work, resource, write, reason) for write in recorded)
        if has_old_versions and has_rows is None:  # a store that can be asked needs no one's word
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


def numbered_resource(ledger: Ledger, number: str, also: Sequence[RecordedResource] = ()) -> RecordedResource:
    """Find a resource that has copies or old versions, that `dgs recheck` looks at, or that is among some more."""
    known = (*ledger.copies.resources(), *ledger.resources.with_old_versions(), *ledger.reappearances.resources())
    if found := [each for each in (*known, *also) if str(each.id) == number]:
        return found[0]
    raise InvalidError("No resource with that id has tracked copies. Nothing was changed. See `dgs resources list`.")


def list_copies(work: Workspace, name: str | None) -> list[dict[str, Any]]:
    with work.ledger.reading() as ledger:
        rows = ledger.copies.unaccounted(_external_id(ledger, name))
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
    resource = work.ledger.resources.by_id(
        _unaccounted_copies(work.ledger, ids, _external_id(work.ledger, name))[0].resource
    )
    with work.ledger.asserting(resource, work.actor, reason) as word:
        rows = _unaccounted_copies(ledger := work.ledger.under(word), ids, resource.id)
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
            word.identify(rows[0].write_id, items.first, *_typed_place(ledger, resource, key))
            return 1
        closed = word.close_unaccounted(items)
    work.ledger.deletions.settle(work.actor, items, resource.id)
    return closed


def _external_id(ledger: Ledger, name: str | None) -> int | None:
    if name is None:
        return None
    for spelling in (name, name.removeprefix("external:")):
        if found := ledger.resources.find(external_named(spelling)):
            return found.id
    raise InvalidError(f"No External named {name!r} was ever written. `dgs status` lists the resources.")


def _unaccounted_copies(ledger: Ledger, ids: Collection[int] | None, resource: int | None) -> Sequence[Any]:
    wanted = None if ids is None else set(ids)
    rows = [row for row in ledger.copies.unaccounted(resource) if wanted is None or row.item in wanted]
    if not rows or (missing := (wanted or set()).difference(row.item for row in rows)):
        whose = f"Item {some_of(missing)} has" if rows else "There is"
        raise InvalidError(f"{whose} no such unaccounted copy. Nothing was changed. See `dgs copies list`.")
    if len({row.resource for row in rows}) > 1:
        raise InvalidError("These copies are in several services. Name the one that you looked in with --resource.")
    return rows


def _typed_place(ledger: Ledger, resource: RecordedResource, key: str) -> tuple[str, Sequence[str]]:
    """Return the place of a key that someone has typed, and the types of its parts."""
    keys = Keys(resource.key, resource.location, ledger.copies.key_types(resource.id))
    if (place := keys.of_text(key)) is None:
        form = "a JSON object of its fields" if len(keys.fields) > 1 else "the id alone"
        raise InvalidError(f"--key is not like the other keys of {resource.location}. Give {form}.")
    return place, keys.types


def purge_context(
    work: Workspace,
    context: str,
    who: str,
    reason: str,
    *,
    force: bool = False,
    with_history: bool = False,
    preview: bool = False,
) -> dict[str, Any]:
    """Take a context and its items out of the ledger. It is safe to run again, however far it got.

    :param force: Go ahead although there are copies. They are *orphaned*: no erasure reaches them any more.
    """
    check_reason(reason)
    ledger = work.ledger
    require_context(ledger, context)
    if not preview:  # so that no item leaves before the revocation that is on its way to it
        ledger.requests.resume()
        ledger.revocations.finish(work.actor)
    counts, stored = ledger.pruning.survey_context(context, force=force, preview=preview)
    refusal = has_copies_error(context, counts["copies"]) if stored and not force else None
    if refusal and not preview:
        raise refusal
    failures = []
    if not preview:  # nothing leaves before the reason is on record
        detail = {**counts, "forced": force, "history": with_history, "reason": reason}
        work.ledger.audit.record(who, "purged", CONTEXT_CHANGES, context, detail)
        failures = _abandon_items(work, context, reason, force)
    gone, kept = ledger.pruning.trim_history(context, preview=preview) if with_history else (0, 0)
    return {
        "preview": preview,
        "healthy": not (failures or refusal),
        "context": context,
        **counts,
        "resources": [{"resource": str(location), "copies": count} for location, count in stored.items()],
        "history": {"events_deleted": gone, "events_kept": kept} if with_history else None,
        "refusal": refusal and str(refusal),
        "staging_errors": failures,
    }


def _abandon_items(work: Workspace, context: str, reason: str, force: bool) -> list[str]:
    """Take a context's items out of the ledger. Returns why some payloads are still in staging."""
    ledger = work.ledger
    for ids in ledger.items.of_context(context):
        maintenance.clear_payloads(work, ids)  # what is revoked and stored nowhere is really DELETED
        while not ledger.pruning.abandon(work.actor, context, ids, reason, force=force):
            ledger.revocations.finish(work.actor)
    staged = ledger.items.in_pages(Is.DELETED, Is.ABANDONED, Is.STAGED)
    failures = [failure for ids in staged for failure in cleaning.scrub(work.staging, ids)]
    ledger.pruning.prune(work.actor, context, None)
    ledger.pruning.forget_context(context)
    ledger.flush_deleted()
    return list(dict.fromkeys(failures))
