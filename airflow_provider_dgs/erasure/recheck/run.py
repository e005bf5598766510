"""Recheck every resource and purge target, and delete what has come back."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from airflow_provider_dgs.erasure.deleter.run import delete_items
from airflow_provider_dgs.erasure.purge.jobs import recheck_targets
from airflow_provider_dgs.erasure.recheck.search import DELETE, KEEP, Decision, Search
from airflow_provider_dgs.ledger.bindings import RESOURCE_CHANGES
from airflow_provider_dgs.ledger.copies.lookup import CONTESTED, RecordedCopy, items_of
from airflow_provider_dgs.ledger.database import STEP
from airflow_provider_dgs.ledger.deleting import Decided
from airflow_provider_dgs.ledger.ledger import Ledger
from airflow_provider_dgs.model.errors import DgsError, InvalidError, RetryableError, without_values
from airflow_provider_dgs.model.fault_points import fault_point
from airflow_provider_dgs.model.id_sets import IdSet
from airflow_provider_dgs.model.pages import pages
from airflow_provider_dgs.model.places import RecordedResource, split_key
from airflow_provider_dgs.model.reasons import check_reason
from airflow_provider_dgs.runtime.workspace import Workspace
from airflow_provider_dgs.stores import registry
from airflow_provider_dgs.stores.abilities import Inspect

#: What the history of changes files a recheck under.
KIND = "recheck"
#: How many doubtful rows of a resource are listed.
LISTED = 1000
_COUNTS = ("found", "removed", "held", "remaining", "doubtful", "kept")


def recheck(
    work: Workspace,
    who: str,
    *,
    only: Sequence[str] = (),
    decision: Decision | None = None,
    preview: bool = False,
    keys: bool = False,
) -> dict[str, Any]:
    """One failing resource holds up no other. The result is ``healthy`` if nothing is left to do or to decide.

    :param only: Ids of resources. Purge targets are then left alone.
    :param keys: Whether to give the keys of doubtful rows.
    """
    if decision:
        if decision.action not in (DELETE, KEEP):
            raise InvalidError(f"Doubtful rows are to {DELETE} or to {KEEP}, not to {decision.action!r}.")
        check_reason(decision.reason)
    with work.ledger.reading() as ledger:
        erased, doubted = ledger.reappearances.resources(), ledger.copies.count_in_doubt()
        chosen = _chosen([each for each in ledger.resources.known() if each in erased or each.id in doubted], only)
    # First, because a purge goes by subject, and so settles rows that would be doubtful by key.
    targets = [] if only else recheck_targets(work, preview=preview)
    searchable = {each.id for each in erased if registry.find(Inspect, each)}
    searches = [Search(work, each, decision, preview) for each in chosen if each.id in searchable | doubted.keys()]
    errors = [_try(search) if search.resource.id in searchable else None for search in searches]
    decided = [_decide(work, search.resource, decision, preview=preview) for search in searches]
    for search, own in zip(searches, decided, strict=True):
        for copy in own.going:
            search.going.setdefault(copy.place, []).append(copy.item)
    going = {item for search in searches for items in search.going.values() for item in items}
    going.update(copy.item for own in decided for copy in own.kept)  # the deleter marks them DELETED
    failure = _delete(work, IdSet(going)) if going and not preview else None
    listed = [_summary(*each, keys) for each in zip(searches, decided, errors, strict=True)]
    result = {
        "preview": preview,
        "healthy": not any(_is_open(each, preview) for each in listed)
        and all(each["state"] not in ("failed", "skipped") and not (preview and each["rows"]) for each in targets),
        **{name: sum(each[name] for each in listed) for name in _COUNTS},
        "resources": listed,
        "deletion_error": failure if any(each["remaining"] for each in listed) else None,
        "purge_targets": targets,
        "services_not_covered": [str(each.location) for each in chosen if each in erased and each.id not in searchable],
    }
    if not preview:
        detail = {name: result[name] for name in ("healthy", *_COUNTS)}
        said = {"doubtful_rows": decision.action, "reason": decision.reason} if decision else {}
        work.ledger.audit.record(who, "rechecked", KIND, ", ".join(only) or "all", detail | said)
    return result


def _chosen(every: list[RecordedResource], only: Sequence[str]) -> list[RecordedResource]:
    if not {str(each.id) for each in every}.issuperset(only):
        raise InvalidError(
            "Nothing was erased from a resource with that id, so it has nothing to recheck. Nothing was changed. "
            "`dgs recheck --preview` lists the ids."
        )
    return [each for each in every if not only or str(each.id) in only]


def _try(search: Search) -> str | None:
    try:
        search.run()
    except DgsError as error:
        return str(error)
    except Exception as error:  # a driver's, which may quote a key
        return str(without_values(error))
    return None


@fault_point("recheck.delete")
def _delete(work: Workspace, ids: IdSet) -> str | None:
    """Delete the items' copies, and return what the deleter could not do."""
    try:
        delete_items(work, ids)
    except RetryableError as error:
        return str(error)
    finally:
        work.ledger.flush_deleted()
    return None


def _decide(work: Workspace, resource: RecordedResource, decision: Decision | None, *, preview: bool) -> Decided:
    """Carry out a decision on the copies that a deleter has left, because their rows may be someone else's."""

    def goes(copy: RecordedCopy) -> bool | None:
        action = decision and decision.on_item(copy.item, contested=copy.doubt == CONTESTED)
        return None if action is None else action == DELETE

    if decision is None or preview:
        return work.ledger.deletions.sort_doubts(resource.id, goes)
    with work.ledger.deleting(resource, work.actor) as turn:
        return turn.decide(goes, decision.reason)


def _is_open(summary: dict[str, Any], preview: bool) -> bool:
    due = summary["found"] - summary["held"] if preview else summary["remaining"]
    return bool(summary["state"] == "failed" or summary["doubtful"] or due)


def _summary(search: Search, decided: Decided, error: str | None, keys: bool) -> dict[str, Any]:
    resource, state = search.resource, "checked"
    if error:
        with search.work.ledger.reading() as ledger:
            state = "forgotten" if not search.rows and _is_forgotten(ledger, resource) else "failed"
    if state == "forgotten" and not search.preview:
        search.work.ledger.reappearances.set_doubts(resource.id, ())
    left, held = (len(search.going), len(search.held)) if search.preview else _left(search)
    doubtful = []
    rows = [(copy.item, copy.place, copy.doubt) for copy in decided.open]
    rows += [(each.row.removed.item, each.row.place, each.verdict) for each in search.doubtful]
    for item, place, why in rows[:LISTED]:
        key = dict(zip(resource.key, split_key(place, len(resource.key)), strict=True))
        doubtful.append({"item": item, "why": why, **({"key": key} if keys else {})})
    return {
        "id": resource.id,
        "resource": str(resource.location),
        "state": state,
        "error": error if state == "failed" else None,
        "rows": search.rows,
        "found": len(search.going),
        "removed": len(search.going) - left,
        "held": held,
        "remaining": 0 if search.preview else left - held,
        "doubtful": len(rows),
        "kept": search.kept + len(decided.kept),
        "taken_over": search.taken_over,
        "under_other_keys": search.under_other_keys,
        "doubtful_rows": doubtful,
    }


def _left(search: Search) -> tuple[int, int]:
    """How many of the rows that were to go are still on record, and how many of those are held."""
    left = held = 0
    for places in pages(search.going, STEP):
        with search.work.ledger.reading() as ledger:
            found = ledger.copies.at_places(search.resource.id, places)
            own = [copy for copy in found if copy.item in search.going[copy.place]]
            holds = ledger.holds.of_copies(items_of(own))
        left += len({copy.place for copy in own})
        held += len({copy.place for copy in own if (copy.item, search.resource.id, copy.place) in holds})
    return left, held


def _is_forgotten(ledger: Ledger, resource: RecordedResource) -> bool:
    """Whether someone has said that it was destroyed, and nothing was stored in it since."""
    said = ledger.audit.of(RESOURCE_CHANGES, str(resource.location))
    times = [each.at for each in said if each.action == "forgotten" and each.detail["resource"] == resource.id]
    return bool(times) and not ledger.history.was_stored_since(resource.id, times[-1].timestamp())
