"""Where an item's or a subject's data came from, what was made of it, and where that is stored. No payloads."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from airflow_provider_dgs.erasure.reports.relatives import Family
from airflow_provider_dgs.ledger.items.statuses import Is, UnknownItemError
from airflow_provider_dgs.ledger.ledger import Ledger
from airflow_provider_dgs.model.defaults import TRACE_LIMIT
from airflow_provider_dgs.model.errors import InvalidError
from airflow_provider_dgs.model.id_sets import IdSet, some_of
from airflow_provider_dgs.model.items import Event, item_ids
from airflow_provider_dgs.model.subjects import normal_kind
from airflow_provider_dgs.model.times import stamp

MAX_LIMIT = 2000
#: The status of an item that left the ledger with its context, which says nothing of its copies.
PURGED = "PURGED"
#: How many of an item's latest events are given, besides its first.
_EVENTS = 100


def trace_items(ledger: Ledger, ids: Iterable[int], *, limit: int = TRACE_LIMIT, keys: bool = False) -> dict[str, Any]:
    """It works after pruning too.

    :param limit: The most items to start from, and the most ancestors and descendants to give.
    :param keys: Whether to give the keys of copies, which may be personal.
    """
    _check(limit)
    if len(wanted := item_ids(ids)) > limit:
        raise InvalidError(f"{len(wanted):,} items are more than the limit of {limit:,}. Raise it, or give fewer.")
    with ledger.snapshot() as view:
        result = _trace(view, wanted, limit, keys)
    if unknown := set(wanted).difference(result["roots"]):
        raise UnknownItemError(
            f"The ledger knows no item {some_of(unknown)}: it was never registered here, or its history was "
            "purged. Check the id and --conn-id."
        )
    return result


def trace_subjects(
    ledger: Ledger,
    subjects: Mapping[str, Any],
    *,
    limit: int = TRACE_LIMIT,
    keys: bool = False,
    contexts: set[str] | None = None,
) -> dict[str, Any]:
    """From the items that carry these subjects or ones linked to them, as an erasure would. Pruned items carry none.

    :param contexts: Start only from items in these.
    """
    _check(limit)
    if not (asked := ledger.subjects.named(subjects)).hashes:
        raise InvalidError(
            "There is no subject to trace: every value is empty or a placeholder. Give at least one kind and value."
        )
    with ledger.snapshot() as view:
        reach = view.erasures.would_reach(asked)
        matched, own = list(reach.items), asked.hashes | {each.former for each in asked.evidence.spellings}
        if contexts is not None:
            matched = sorted(
                item for item, owner in view.items.owners(reach.items).items() if owner.context in contexts
            )
        erased = set[str]().union(*view.requests.owners(own).values())
        holds = set[int]().union(*view.holds.of_subjects(own, carried=False).values())
        about = {
            "subjects": len(asked.hashes),
            "linked_subjects": len(reach.person.subjects - asked.hashes),
            "shared_subjects": len(reach.person.shared),
            "awaiting_confirmation": reach.awaiting_confirmation,
            "matched": len(matched),
            "unknown_kinds": view.subjects.unknown_kinds(set(map(normal_kind, subjects))),
            "requests": sorted(erased),
            "holds": sorted(holds),
        }
        return {"subject": about, **_trace(view, matched[-limit:], limit, keys), "more_roots": len(matched) > limit}


def _check(limit: int) -> None:
    if not 1 <= limit <= MAX_LIMIT:
        raise InvalidError(f"The limit is a number of items from 1 to {MAX_LIMIT:,}.")


def _trace(ledger: Ledger, roots: Sequence[int], limit: int, keys: bool) -> dict[str, Any]:
    family = Family(ledger, roots, limit)
    members = {*roots, *family.ancestors, *family.descendants}
    items = _describe(ledger, family, members, keys) if members else {}
    children, is_cut = family.other_children()
    return {
        "roots": [item for item in roots if item in items],
        "items": [{**item, "other_children": children[item["id"]]} for item in items.values()],
        "more_roots": False,
        "more_ancestors": family.more_ancestors,
        "more_descendants": family.more_descendants,
        "uncounted_children": is_cut,
    }


def _describe(ledger: Ledger, family: Family, members: set[int], keys: bool) -> dict[int, dict[str, Any]]:
    ids, stored = IdSet(members), defaultdict(list)
    current, holds, active = ledger.items.statuses(ids), ledger.holds.of_items(ids), ledger.items.owners(ids)
    staged, copied = ledger.items.by_fact(ids, Is.STAGED, Is.IN_TRACKED_RUN)
    for copy in ledger.copies.describe(ids):
        shown = {"resource": copy.resource, "columns": list(copy.columns), "confirmed": copy.confirmed}
        stored[copy.item_id].append(shown | {"key": dict(copy.key)} if keys else shown)
    items = {}
    for item in sorted(members):
        events, parents = family.events.get(item, []), family.parents.get(item, set())
        if (
            not (holder := active.get(item) or next(iter(events), None))
            and item not in family.ancestors | family.descendants
        ):
            continue
        items[item] = {
            "id": item,
            "context": holder and holder.context,
            "custodian": holder and holder.custodian,
            "status": current[item].value if item in current else _last_status(events),
            "pruned": item not in current,
            "expires_at": stamp(active[item].expires_at) if item in active and active[item].expires_at else None,
            "staged": item in staged,
            "in_tracked_run": item in copied,
            "holds": sorted(holds.get(item, ())),
            "parents": sorted(parents & members),
            "other_parents": len(parents - members),
            "copies": stored[item],
            "events": [_event(event) for event in (*events[:1], *events[1:][-_EVENTS:])],
            "other_events": max(len(events) - 1 - _EVENTS, 0),
        }
    return items


def _last_status(events: list[Event]) -> str:
    """Of an item that has left the ledger. Only an event says that it was deleted."""
    last = next((event.status for event in reversed(events) if event.status), None)
    return "DELETED" if last == "DELETED" else PURGED


def _event(event: Event) -> dict[str, Any]:
    copied = ("action", "resource", "dag_id", "run_id", "task_id", "from_custodian")
    return {
        "at": event.at.isoformat(timespec="seconds"),
        "status": event.status and event.status.value,
        **{name: getattr(event, name) for name in copied},
    }
