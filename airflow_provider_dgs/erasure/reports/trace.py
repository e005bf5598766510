"""Where an item's or a subject's data came from, what was made of it, and where that is stored. No payloads."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from airflow_provider_dgs.erasure.reports.purge_rows import search_targets
from airflow_provider_dgs.erasure.reports.whereabouts import PURGED, whereabouts
from airflow_provider_dgs.ledger.items.statuses import Is, UnknownItemError
from airflow_provider_dgs.ledger.ledger import Ledger
from airflow_provider_dgs.model.defaults import TRACE_LIMIT
from airflow_provider_dgs.model.errors import InvalidError
from airflow_provider_dgs.model.id_sets import IdSet, some_of
from airflow_provider_dgs.model.items import Event, item_ids
from airflow_provider_dgs.model.subjects import normal_kind
from airflow_provider_dgs.model.times import stamp
from airflow_provider_dgs.runtime.workspace import Workspace

MAX_LIMIT = 2000
#: How many of an item's latest events are given, besides its first.
_EVENTS = 100
_COUNTED = 50_000


def trace_items(
    ledger: Ledger,
    ids: Iterable[int],
    *,
    limit: int = TRACE_LIMIT,
    keys: bool = False,
    contexts: set[str] | None = None,
) -> dict[str, Any]:
    """Trace some items to their ancestors, descendants and copies. History stands in for what was pruned.

    :param limit: The most items to start from, and the most ancestors and descendants to give. The
        ``whereabouts`` count them all, whatever it is.
    :param keys: Whether to give the keys of copies, which may be personal.
    :param contexts: Count the whereabouts only of items in these.
    """
    _check(limit)
    if len(wanted := item_ids(ids)) > limit:
        raise InvalidError(f"{len(wanted):,} items are more than the limit of {limit:,}. Raise it, or give fewer.")
    with ledger.snapshot() as view:
        result = _trace(view, wanted, limit, keys, contexts)
    if unknown := set(wanted).difference(result["roots"]):
        raise UnknownItemError(
            f"The ledger knows no item {some_of(unknown)}: it was never registered here, or its history was "
            "purged. Check the id and --conn-id."
        )
    return result


def trace_subjects(
    work: Workspace,
    subjects: Mapping[str, Any],
    *,
    limit: int = TRACE_LIMIT,
    keys: bool = False,
    contexts: set[str] | None = None,
    reads_dag: Callable[[str | None], bool] = lambda _: True,
) -> dict[str, Any]:
    """Trace the items that carry these subjects or linked ones, as an erasure would, and count their untracked rows.

    Pruned items carry no subject.

    :param contexts: Start only from items in these, and count the whereabouts only of such items.
    :param reads_dag: Search only the purge targets whose DAG this accepts.
    """
    _check(limit)
    if not (asked := work.ledger.subjects.named(subjects)).hashes:
        raise InvalidError(
            "There is no subject to trace: every value is empty or a placeholder. Give at least one kind and value."
        )
    hashes = asked.hashes | {each.former for each in asked.evidence.spellings}
    untracked = search_targets(work, asked, reads_dag=reads_dag)
    with work.ledger.snapshot() as view:
        reach = view.requests.would_reach(asked)
        matched = list(reach.items)
        if contexts is not None:
            matched = sorted(
                item for item, owner in view.items.owners(reach.items).items() if owner.context in contexts
            )
        erased = set[str]().union(*view.requests.owners(hashes).values())
        holds = set[int]().union(*view.holds.of_subjects(hashes, carried=False).values())
        about = {
            "subjects": len(asked.hashes),
            "linked_subjects": len(reach.person.subjects - asked.hashes),
            "shared_subjects": len(reach.person.shared),
            "awaiting_confirmation": reach.awaiting_confirmation,
            "matched": len(matched),
            "unknown_kinds": view.subjects.unknown_kinds(set(map(normal_kind, subjects)) - untracked.kinds),
            "requests": sorted(erased),
            "waiting_requests": sorted(set[str]().union(*view.waiting.for_subjects(hashes).values())),
            "holds": sorted(holds),
        }
        return {
            "subject": about,
            **_trace(view, matched, limit, keys, contexts),
            "purge_rows": untracked.entries,
            "other_purge_targets": untracked.others,
        }


def _check(limit: int) -> None:
    if not 1 <= limit <= MAX_LIMIT:
        raise InvalidError(f"The limit is a number of items from 1 to {MAX_LIMIT:,}.")


def _trace(ledger: Ledger, every: Sequence[int], limit: int, keys: bool, contexts: set[str] | None) -> dict[str, Any]:
    roots = every[-limit:]
    family = _Family(ledger, roots, limit)
    members = {*roots, *family.ancestors, *family.descendants}
    items = _describe(ledger, family, members, keys) if members else {}
    children, is_cut = family.other_children()
    purged = [
        items[each] for each in (*roots, *family.descendants) if each in items and items[each]["status"] == PURGED
    ]
    lost = sum(contexts is None or item["context"] in contexts for item in purged)
    return {
        "whereabouts": whereabouts(ledger, IdSet([*every, *family.descendants]), contexts, lost),
        "roots": [item for item in roots if item in items],
        "items": [{**item, "other_children": children[item["id"]]} for item in items.values()],
        "more_roots": len(every) > limit,
        "more_ancestors": family.more_ancestors,
        "more_descendants": family.more_descendants,
        "uncounted_children": is_cut,
    }


def _describe(ledger: Ledger, family: _Family, members: set[int], keys: bool) -> dict[int, dict[str, Any]]:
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
            not (owner := active.get(item) or next(iter(events), None))
            and item not in family.ancestors | family.descendants
        ):
            continue
        items[item] = {
            "id": item,
            "context": owner and owner.context,
            "custodian": owner and owner.custodian,
            "status": current[item].value if item in current else _last_status(events),
            "pruned": item not in current,
            "expires_at": stamp(expiry) if item in active and (expiry := active[item].expires_at) else None,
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
    """Return the status of an item that has left the ledger. Only an event says that it was deleted."""
    last = next((event.status for event in reversed(events) if event.status), None)
    return "DELETED" if last == "DELETED" else PURGED


def _event(event: Event) -> dict[str, Any]:
    copied = ("action", "resource", "dag_id", "run_id", "task_id", "from_custodian")
    return {
        "at": event.at.isoformat(timespec="seconds"),
        "status": event.status and event.status.value,
        **{name: getattr(event, name) for name in copied},
    }


class _Family:
    """Some items, with up to ``limit`` of their ancestors and as many of their descendants."""

    def __init__(self, ledger: Ledger, roots: Sequence[int], limit: int) -> None:
        self._ledger = ledger
        self._limit = limit
        self.events: dict[int, list[Event]] = defaultdict(list)
        #: All of an item's parents, whether or not they are members.
        self.parents: dict[int, set[int]] = defaultdict(set)
        self.ancestors: set[int] = set()
        self.descendants: set[int] = set()
        #: Whether there are more than these.
        self.more_ancestors = self.more_descendants = False
        self._roots = set(roots)
        if roots:
            self._climb()
            self._descend()
            self._load(self.descendants)

    def _load(self, ids: set[int]) -> None:
        for event in self._ledger.history.events(IdSet(ids - self.events.keys())):
            self.events[event.item_id].append(event)
            self.parents[event.item_id].update(event.parents)

    def _climb(self) -> None:
        level = self._roots
        while level:
            self._load(level)
            # Someone may have deleted their history.
            for child, parent in self._ledger.lineage.pairs_above(IdSet(level), limit=2 * self._limit + 1):
                self.parents[child].add(parent)
            found = set[int]().union(*(self.parents[item] for item in level)) - self.ancestors - self._roots
            level = set(sorted(found)[: self._limit - len(self.ancestors)])
            self.more_ancestors |= len(level) < len(found)
            self.ancestors |= level

    def _descend(self) -> None:
        """Add descendants up to the limit. Those that the ledger still has come before those from history."""
        known, level = set(self._roots), self._roots
        while level:
            # More pairs than this would need more children than the limit, or one child many times over.
            pairs = self._ledger.lineage.pairs_below(IdSet(level), limit=(self._limit + len(known) + 1) * len(level))
            level = set()
            for child, parent in sorted(pairs):
                self.parents[child].add(parent)
                if child not in known:
                    if not self._add(child, known):
                        return
                    level.add(child)
        for child in self._ledger.history.children(known, min(self._roots)):
            if not self._add(child, known):
                return

    def _add(self, item: int, known: set[int]) -> bool:
        if len(self.descendants) == self._limit:
            self.more_descendants = True
            return False
        self.descendants.add(item)
        known.add(item)
        return True

    def other_children(self) -> tuple[Counter[int], bool]:
        """Count each item's children in the ledger that are no members, and tell whether the count was cut short."""
        if not self.more_descendants:
            return Counter(), False
        shown = self._roots | self.descendants
        pairs = self._ledger.lineage.pairs_below(IdSet(shown), _COUNTED)
        found = Counter(parent for child, parent in pairs if child not in shown)
        return found, len(pairs) == _COUNTED
