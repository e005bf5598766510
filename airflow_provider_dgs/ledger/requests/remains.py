"""What is left of a request's items, and of the rows from which its subjects were taken.

Items are judged by their copies and payloads, never by their status alone.

A *source* is a row from which a transform or a reader took a request's subject, and could take it again. It has no
subject of its own, so the cascade does not reach it. The request waits until it has left staging. If it is stored, it
is an exception on the certificate.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from dataclasses import dataclass, field

from airflow_provider_dgs.ledger.copies import lookup
from airflow_provider_dgs.ledger.database import STEP, Tx
from airflow_provider_dgs.ledger.holds import queries as hold_queries
from airflow_provider_dgs.ledger.holds.queries import Holds
from airflow_provider_dgs.ledger.items.lineage import ItemLineage
from airflow_provider_dgs.ledger.items.statuses import Is, Items
from airflow_provider_dgs.ledger.old_versions import OldVersions
from airflow_provider_dgs.ledger.part import listed_among
from airflow_provider_dgs.ledger.reappearances import Reappearances
from airflow_provider_dgs.ledger.subjects.hashing import Subjects
from airflow_provider_dgs.model.id_sets import IdSet


@dataclass
class Remains:
    """What is left of some items."""

    #: What must yet happen or go, counted by sort.
    remaining: Counter[str] = field(default_factory=Counter)
    #: By resource, the items that have a copy there: "remaining", "retained" or "held".
    copies: dict[int, dict[str, list[IdSet]]] = field(default_factory=lambda: defaultdict(lambda: defaultdict(list)))
    #: By resource, what is to become of the remaining copies.
    to_delete: Counter[int] = field(default_factory=Counter)
    to_blank: Counter[int] = field(default_factory=Counter)
    #: Until when stores keep old versions that have some of the items.
    versions_until: float | None = None
    retained: int = 0
    held: int = 0
    holds: set[int] = field(default_factory=set)
    #: Those that are in the active tables, and not DELETED.
    active: list[IdSet] = field(default_factory=list)


def of_items(tx: Tx, members: IdSet) -> Remains:
    """What is left of some items.

    Use a snapshot: between two queries, data can pass from where one looks to where the other has looked.
    """
    remains, any_hold = Remains(), Holds(tx).in_force()
    for ids in members.pages(STEP):
        _add_page(tx, remains, ids, any_hold)
    for item, resource in Reappearances(tx).doubted():
        if item in members:
            remains.remaining["doubtful_rows"] += 1
            remains.copies[resource]["remaining"].append(IdSet([item]))
    remains.remaining = +remains.remaining
    return remains


def _add_page(tx: Tx, remains: Remains, ids: IdSet, any_hold: bool) -> None:
    facts = Is.RETAINED, Is.UNMARKED, Is.STAGED, Is.IN_TRACKED_RUN, Is.KNOWN, Is.UNDELETED
    retained, unmarked, staged, copied, known, undeleted = Items(tx).by_fact(ids, *facts)
    active = known & undeleted
    covered = Holds(tx).covering(ids) if any_hold else {}
    held = {item: covered[item] for item in ((staged | copied | active) - retained) & covered}
    remains.remaining["unrevoked_items"] += len(unmarked)
    remains.remaining["staged_payloads"] += len(staged - retained - held.keys())
    remains.remaining["items_in_tracked_runs"] += len(copied - retained)

    kept = {copy[:2]: holds for copy, holds in Holds(tx).of_copies(ids).items()} if any_hold else {}
    groups = defaultdict(list)
    for item, resource, sort, blanks in lookup.by_sort(tx, ids):
        fate = "retained" if item in retained else "held" if (item, resource) in kept else "remaining"
        groups[resource, fate].append(item)
        if fate == "held":
            held[item] = held.get(item, set()) | kept[item, resource]
        elif fate == "remaining":
            remains.remaining[sort or "copies"] += 1
            (remains.to_blank if blanks else remains.to_delete)[resource] += 1
    versioned = OldVersions(tx).of_items(ids - retained)
    for item, resource, until in versioned:
        groups[resource, "held" if item in held else "remaining"].append(item)
        remains.versions_until = max(until, remains.versions_until or 0)
    remains.remaining["old_versions"] += len({each.item for each in versioned} - held.keys())
    for (resource, fate), items in groups.items():
        remains.copies[resource][fate].append(IdSet(items))
    for item, holds in hold_queries.of_versions(tx, ids - retained).items():
        if holds:
            held[item] = held.get(item, set()) | holds
        else:
            remains.remaining["kept_versions"] += 1
    remains.retained += len(retained)
    remains.held += len(held)
    remains.holds.update(*held.values())
    remains.active.append(active)


def staged_sources(tx: Tx, request: str, carrying: IdSet) -> IdSet:
    """A request's sources that are in staging: those on record, and those of the items that carry its subjects."""
    candidates = _recorded(tx, request, is_stored=False) | _ancestors(tx, carrying, of_read=False)
    return IdSet.union(Items(tx).having(ids, Is.UNMARKED, Is.STAGED, Is.UNHELD) for ids in candidates.pages(STEP))


def stored_sources(tx: Tx, request: str, carrying: IdSet) -> IdSet:
    """A request's sources that have copies, and no subject by which any request could reach them."""
    candidates = _recorded(tx, request, is_stored=True) | _ancestors(tx, carrying, of_read=True)
    live = (Items(tx).having(ids, Is.UNMARKED, Is.STORED) for ids in candidates.pages(STEP))
    return IdSet.union(ids - Subjects(tx).personal(ids) for ids in live if ids)


def record_sources(tx: Tx, request: str, sources: IdSet, *, is_stored: bool = False) -> None:
    """Keep a request's sources, since pruning takes the items that lead to them."""
    recorded = _recorded(tx, request, is_stored=is_stored)
    if gone := recorded - sources:
        tx.run(f"DELETE FROM {_rows_of(is_stored=is_stored)} AND item IN :ids", id=request, ids=gone)
    fresh = list(sources - recorded)
    tx.load("dgs_request_sources", len(fresh), request=request, item=fresh, is_stored=is_stored or None)


def of_nobody_else(tx: Tx, sources: IdSet) -> IdSet:
    """The sources that have no subject, and no descendant with one that is not revoked."""
    personal = map(Subjects(tx).personal, ItemLineage(tx).with_descendants(sources).pages(STEP))
    return sources - ItemLineage(tx).with_ancestors(IdSet.union(Items(tx).having(ids, Is.UNMARKED) for ids in personal))


def _rows_of(*, is_stored: bool) -> str:
    return f"dgs_request_sources WHERE request = :id AND is_stored IS {'NOT NULL' if is_stored else 'NULL'}"


def _recorded(tx: Tx, request: str, *, is_stored: bool) -> IdSet:
    return tx.ids("item", _rows_of(is_stored=is_stored), id=request)


def _ancestors(tx: Tx, carrying: IdSet, *, of_read: bool) -> IdSet:
    """The ancestors of the items that a transform gave a subject. A revoked parent is taken to have given its own.

    :param of_read: Whether the items that a reader gave a subject count too.
    """
    parents: dict[int, set[int]] = defaultdict(set)
    marked: set[int] = set()
    for ids in carrying.pages(STEP):
        if pairs := ItemLineage(tx).pairs_above(ids):
            children = IdSet(child for child, _ in pairs)
            was_read = "status = 'REGISTERED' AND resource IS NOT NULL"
            read = IdSet() if of_read else listed_among(tx, "dgs_history", children, was_read)
            marked.update(Items(tx).having(IdSet(parent for _, parent in pairs), Is.MARKED))
            for child, parent in (pair for pair in pairs if pair[0] not in read):
                parents[child].add(parent)
    direct = IdSet(parent for own in parents.values() if marked.isdisjoint(own) for parent in own)
    return ItemLineage(tx).with_ancestors(direct)
