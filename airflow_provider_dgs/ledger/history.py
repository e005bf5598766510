"""What happened to each item, at one row for a group of items. It outlives pruning."""

from __future__ import annotations

import json
from bisect import bisect_left, bisect_right
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import islice
from typing import Any, NamedTuple

import numpy as np

from airflow_provider_dgs.ledger.database import STEP, Transactions, Tx
from airflow_provider_dgs.ledger.items import statuses, transitions
from airflow_provider_dgs.ledger.items.statuses import ABANDONED, Is, Items
from airflow_provider_dgs.ledger.packed_ids import listed, listed_among, listed_in, packed, unpacked
from airflow_provider_dgs.ledger.part import LedgerPart, compact, query
from airflow_provider_dgs.ledger.resources import Resources
from airflow_provider_dgs.model.id_sets import IdSet
from airflow_provider_dgs.model.items import Action, Actor, Event, Status
from airflow_provider_dgs.model.pages import pages
from airflow_provider_dgs.model.parents import Parents
from airflow_provider_dgs.model.times import moment

_ROWS = 200
#: Items with such an event keep their history, since a certificate or a recheck may need it.
_EVIDENCE = "action IN ('erased', 'suppressed', 'inherited', 'marked', 'restored', 'orphaned')"
DAYS = 30
_DAY = 86400
_MEASURE = """CASE WHEN action IN ('registered', 'received') THEN 'registered' WHEN status = 'STORED' THEN 'stored'
                   WHEN status = 'REVOKED' THEN 'revoked' WHEN status = 'DELETED' AND action <> 'spent' THEN 'deleted'
              END"""
#: For up to this many items, a search of a row's text is quicker than parsing it.
_FEW = 50


class Orphaned(NamedTuple):
    context: str
    resource: int
    copies: int
    at: float


class TaskInstances(NamedTuple):
    """One task of one run."""

    dag_id: str
    run_id: str
    task_id: str
    #: None for all of a mapped task's instances.
    map_index: int | None
    #: The contexts whose items count, or None for all.
    contexts: Collection[str] | None

    @property
    def condition(self) -> str:
        own = "dag_id = :dag_id AND run_id = :run_id AND task_id = :task_id"
        own += "" if self.map_index is None else " AND map_index = :map_index"
        return own if self.contexts is None else f"{own} AND context IN :contexts"


class HistoryEntry(NamedTuple):
    """One change to a group of items."""

    at: float
    status: Status | None
    action: Action
    resource: int | None
    #: Whether the change rests on someone's word.
    unverified: bool
    #: The DAG, run and task that made it.
    task: tuple[str | None, ...]
    #: Those of its items that were asked about, and how many of them it registers without a parent.
    items: IdSet
    roots: int


class ItemHistory(LedgerPart):
    """The events of items. They outlive pruning."""

    @query
    def events(self, tx: Tx, ids: IdSet) -> list[Event]:
        """The items' events, oldest first."""
        label = cache(lambda resource: resource and str(Resources(tx).by_id(resource).location))
        return [event for row, own in _rows_of(tx, ids) for event in _events_of(row, own, label(row.resource))]

    def entries(self, ids: IdSet) -> Iterator[HistoryEntry]:
        """The items' events in their groups, oldest first."""
        for row, own in _rows_of(self._source, ids):
            roots = sum(not parents for parents in _parents(row, own)) if row.status == "REGISTERED" else 0
            status, task = row.status and Status(row.status), (row.dag_id, row.run_id, row.task_id)
            yield HistoryEntry(row.at, status, Action(row.action), row.resource, bool(row.unverified), task, own, roots)

    def children(self, known: set[int], first: int) -> Iterator[int]:
        """The items that were derived from known ones since item ``first``, parents before their children.

        ``known`` may grow meanwhile.
        """
        with self._source.read() as tx:
            source = "dgs_history WHERE last_item > :low AND last_parent >= :low"
            spans = tx.lists(["id", "first_parent", "last_parent"], source, low=first)
        ordered = sorted(known)
        for number, low, high in sorted(zip(*spans, strict=True)):
            ordered = ordered if len(ordered) == len(known) else sorted(known)
            if bisect_left(ordered, low) < bisect_right(ordered, high):
                with self._source.read() as tx:
                    row = tx.row("SELECT * FROM dgs_history WHERE id = :id", id=number)
                yield from _children(row, known)

    @query
    def revoked_in(self, tx: Tx, context: str, start: float, end: float, causes: Collection[Action]) -> IdSet:
        """A context's items that expiry or revocation reached in a period, without its end."""
        named = ", ".join(f"'{cause}'" for cause in causes)
        source = f"""dgs_history h WHERE context = :context AND action IN ({named}, 'marked')
            AND (action <> 'marked' OR (SELECT cause FROM dgs_revocations WHERE id = h.revocation) IN ({named}))
            AND at >= :start AND at < :end"""
        return listed_in(tx, source, context=context, start=start, end=end)

    @query
    def orphaned(self, tx: Tx) -> list[Orphaned]:
        """The copies that forced purges have left behind, by context and resource. No erasure reaches them."""
        sql = f"""SELECT context, resource, sum(count), max(at) FROM dgs_history WHERE action = '{Action.ORPHANED}'
                  AND context IN (SELECT context FROM dgs_scopes) GROUP BY 1, 2 ORDER BY 1, 2"""
        return [Orphaned(context, resource, int(count), at) for context, resource, count, at in tx.rows(sql)]

    @query
    def was_stored_since(self, tx: Tx, resource: int, at: float) -> bool:
        sql = "SELECT 1 FROM dgs_history WHERE resource = :id AND action IN ('stored', 'restored') AND at > :at LIMIT 1"
        return bool(tx.value(sql, id=resource, at=at))

    def totals(self, context: str | None, since: float | None, until: float | None) -> Sequence[Any]:
        """Count the events of a period, without its end, by all but their task. It scans the whole history."""
        limits = {"context = :context": context, "at >= :since": since, "at < :until": until}
        chosen = " AND ".join(["TRUE", *(sql for sql, value in limits.items() if value is not None)])
        sql = f"""SELECT context, custodian, status, action, unverified, resource, dag_id,
                         sum(count) AS items, min(at) AS first_at, max(at) AS last_at
                  FROM dgs_history WHERE {chosen} GROUP BY 1, 2, 3, 4, 5, 6, 7"""
        with self._db.survey() as tx:
            return tx.rows(sql, context=context, since=since, until=until)

    @query
    def of_task(self, tx: Tx, task: TaskInstances) -> Sequence[Any]:
        """Count a task's events by action, status and resource, in the order in which they began."""
        sql = f"""SELECT action, status, resource, sum(count) AS items FROM dgs_history WHERE {task.condition}
                  GROUP BY action, status, resource ORDER BY min(id)"""
        return tx.rows(sql, **task._asdict())

    @query
    def items_of_task(
        self, tx: Tx, task: TaskInstances, action: str, resource: int | None, limit: int, offset: int
    ) -> tuple[list[int], int]:
        """A page of the items that had one kind of event, and how many did."""
        chosen = f"{task.condition} AND action = :action AND coalesce(resource, 0) = :resource"
        rows = tx.lists(
            ["id", "count"], f"dgs_history WHERE {chosen}", **task._asdict(), action=action, resource=resource or 0
        )
        found: list[int] = []
        total = 0
        for row, count in sorted(zip(*rows, strict=True)):
            start = max(offset - total, 0)
            if start < count and len(found) < limit:
                members = unpacked(tx.row("SELECT * FROM dgs_history WHERE id = :id", id=row))
                found += islice(members, start, start + limit - len(found))
            total += count
        return found, total


def task_of(actor: Actor) -> dict[str, Any]:
    return {"dag_id": actor.dag_id, "run_id": actor.run_id, "task_id": actor.task_id, "map_index": actor.map_index}


def record(
    tx: Tx,
    actor: Actor,
    ids: IdSet,
    status: Status | None,
    action: Action,
    *,
    scopes: Collection[int] = (),
    **details: Any,
) -> None:
    """Record one change to some items, each under its own context and custodian.

    :param scopes: The distinct scopes of these items or of more, if the caller has seen them.
    """
    if not ids:
        return
    for scope, own in (dict.fromkeys(scopes, ids) if len(scopes) == 1 else statuses.by_scope(tx, ids)).items():
        if scope != ABANDONED:
            owner = tx.row("SELECT context, custodian FROM dgs_scopes WHERE id = :scope", scope=scope)
            record_own(
                tx, replace(actor, context=owner.context, custodian=owner.custodian), own, status, action, **details
            )


def record_on_trust(tx: Tx, actor: Actor, ids: IdSet, action: Action, resource: int, reason: str) -> None:
    """Record someone's word on some items' rows in a resource, for which their deletion will count as asserted."""
    for some in ids.pages(STEP):
        transitions.take_on_trust(tx, some)
        record(tx, actor, some, None, action, resource=resource, reason=reason)


def record_own(tx: Tx, actor: Actor, ids: IdSet, status: Status | None, action: Action, **details: Any) -> None:
    """Record one change to items that are known to have the actor's context and custodian."""
    tx.insert(
        "dgs_history",
        at=tx.now,
        status=status and status.value,
        action=action.value,
        context=actor.context,
        custodian=actor.custodian,
        count=len(ids),
        **packed(ids),
        **task_of(actor),
        **details,
    )


def encode_parents(first: int, parents: Parents) -> str:
    """The parents of new items, as history keeps them. A one-to-one step takes a single number."""
    if not parents.is_one_each:
        return compact([own[0] if len(own) == 1 else own for own in parents])
    only = parents.flat
    return str(first - int(only[0])) if (np.diff(only) == 1).all() else compact(only.tolist())


def _rows_of(source: Transactions, ids: IdSet) -> Iterator[tuple[Any, IdSet]]:
    """The rows that have some of the items, oldest first, each with those items."""
    if not ids:
        return
    with source.read() as tx:
        around = "dgs_history WHERE last_item >= :low AND first_item <= :high"
        columns = tx.lists(["id", "first_item", "last_item"], around, low=ids.first, high=ids.last)
    # Between scattered items lie many long rows that have none of them.
    wanted, (numbers, first, last) = ids.array, (np.array(column, np.int64) for column in columns)
    near = numbers[np.searchsorted(wanted, first) < np.searchsorted(wanted, last, "right")]
    for some in pages(sorted(near.tolist()), _ROWS):
        with source.read() as tx:
            rows = tx.rows("SELECT * FROM dgs_history WHERE id IN :ids ORDER BY id", ids=some)
        yield from ((row, own) for row in rows if (own := unpacked(row) & ids))


def _parents(row: Any, ids: IdSet) -> Iterator[list[int]]:
    """The parents that a row gives each of some of its items."""
    lineage = json.loads(row.parents) if row.parents else None
    for item in ids:
        own = [] if lineage is None else item - lineage if isinstance(lineage, int) else lineage[item - row.first_item]
        yield [own] if isinstance(own, int) else own


def _children(row: Any, known: set[int]) -> IdSet:
    """The items of a row that have a known parent, and are not known themselves."""
    if not row.parents.startswith("["):
        found = {parent + int(row.parents) for parent in known}
    elif len(known) <= _FEW and not any(str(item) in row.parents for item in known):
        return IdSet()
    else:
        found = {
            row.first_item + position
            for position, own in enumerate(json.loads(row.parents))
            if (own in known if isinstance(own, int) else not known.isdisjoint(own))
        }
    return unpacked(row) & (found - known) if found else IdSet()


def _events_of(row: Any, ids: IdSet, resource: str | None) -> Iterator[Event]:
    for item, parents in zip(ids, _parents(row, ids), strict=True):
        yield Event(
            item_id=item,
            at=moment(row.at),
            status=row.status and Status(row.status),
            action=row.action,
            context=row.context,
            custodian=row.custodian,
            dag_id=row.dag_id,
            run_id=row.run_id,
            task_id=row.task_id,
            resource=resource,
            parents=parents,
            from_custodian=row.from_custodian,
        )


def trim(tx: Tx, row_id: int, *, preview: bool) -> tuple[int, int]:
    """Delete one history row's events, but for those that must stay. Returns how many go, and how many stay."""
    row = tx.row("SELECT first_item, last_item, ids FROM dgs_history WHERE id = :id", id=row_id)
    if row is None:
        return 0, 0
    ids = unpacked(row)
    kept = listed_among(tx, "dgs_history", ids, _EVIDENCE) | listed_among(tx, "dgs_request_items", ids)
    if preview:  # those that would be orphaned
        kept |= Items(tx).having(ids, Is.STORED)
    else:  # those that a cascade must still pass through, or that a running task has registered since
        kept |= Items(tx).having(ids)
        if not kept:
            tx.run("DELETE FROM dgs_history WHERE id = :id", id=row_id)
        elif len(kept) < len(ids):  # the ends stay, because ``parents`` counts from the first
            sql = "UPDATE dgs_history SET ids = :kept, count = :count WHERE id = :id"
            tx.run(sql, kept=listed(kept), count=len(kept), id=row_id)
    return len(ids) - len(kept), len(kept)


def day_number(seconds: float) -> int:
    return int(seconds // _DAY)


def count_by_day(tx: Tx) -> list[list[Any]]:
    """Count the last ``DAYS`` days' events in UTC, as rows of context, day since the epoch, measure and count."""
    second = "CAST(at AS bigint) - CAST(CAST(at AS bigint) > at AS integer)"  # PostgreSQL's cast rounds
    sql = f"""SELECT context, ({second}) / {_DAY}, {_MEASURE}, sum(count) FROM dgs_history
              WHERE at >= :since AND {_MEASURE} IS NOT NULL GROUP BY 1, 2, 3"""
    return [[*key, int(count)] for *key, count in tx.rows(sql, since=(day_number(tx.now) - DAYS + 1) * _DAY)]


def resource_uses(tx: Tx) -> list[list[Any]]:
    """The resources that contexts have used, as rows of context, resource and whether it was read."""
    sql = "SELECT DISTINCT context, resource, action = 'registered' FROM dgs_history WHERE resource IS NOT NULL"
    return [[context, resource, bool(is_read)] for context, resource, is_read in tx.rows(sql)]
