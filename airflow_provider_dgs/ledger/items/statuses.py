"""Ask about items: their statuses, what is left of them, and how many there are."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from enum import Enum
from math import isnan
from typing import Any, NamedTuple

import numpy as np

from airflow_provider_dgs.ledger.database import STEP, Lock, Transactions, Tx
from airflow_provider_dgs.ledger.items import blocks, edges, remains, states
from airflow_provider_dgs.ledger.packed_ids import packed
from airflow_provider_dgs.ledger.part import LedgerPart, command, query
from airflow_provider_dgs.model.errors import NotFoundError
from airflow_provider_dgs.model.fault_points import fault_point
from airflow_provider_dgs.model.id_sets import IdSet, some_of
from airflow_provider_dgs.model.items import Status

# STORED is never written: it follows from having a confirmed copy.
REGISTERED, RECEIVED, STORED, REVOKED, DELETED, RETAINED = range(1, 7)
STATUSES = {
    REGISTERED: Status.REGISTERED,
    RECEIVED: Status.RECEIVED,
    STORED: Status.STORED,
    REVOKED: Status.REVOKED,
    DELETED: Status.DELETED,
    RETAINED: Status.RETAINED,
}
#: The scope of items that were deleted through the dataItems view. Users no longer see them, but cascades pass
#: through them to their surviving descendants until pruning takes them.
ABANDONED = 0
_OWN = "i.scope IN (SELECT id FROM dgs_scopes WHERE context = :context)"
_ROWS = "dgs_item_states i WHERE"
#: The rows that may have an item that expires by ``:time``.
EXPIRES_BY = "i.expires_at <= :time"


class Is(Enum):
    """What may be true of an item.

    Each has a condition on the row ``i`` of the item's state, and some a function that narrows those items down.
    """

    #: It has not been deleted through the views, or purged with its context.
    KNOWN = f"i.scope <> {ABANDONED}", None
    ABANDONED = f"i.scope = {ABANDONED}", None
    LIVE = f"i.status NOT IN ({REVOKED}, {DELETED})", None
    NOT_LIVE = f"i.status IN ({REVOKED}, {DELETED})", None
    UNDELETED = f"i.status <> {DELETED}", None
    # From here on, the codes' names are those of members.
    RETAINED = f"i.status = {RETAINED}", None
    REVOKED = f"i.status = {REVOKED}", None
    DELETED = f"i.status = {DELETED}", None
    #: Someone has revoked this very item, though it may have been erased or expired before.
    REVOKED_BY_ID = "i.revoked_by_id", None
    #: A cascade has passed it.
    MARKED = "i.marked", None
    UNMARKED = "NOT i.marked", None
    EXPIRING = "i.expires_at IS NOT NULL", None
    #: It has a copy, confirmed or not.
    STORED = "TRUE", remains.stored
    STAGED = "NOT i.scrubbed", remains.staged
    IN_TRACKED_RUN = "TRUE", remains.in_tracked_run
    #: No legal hold covers it by subject, id or descent. That stays true only under the lineage lock.
    UNHELD = "TRUE", lambda tx, ids: ids - remains.held(tx, ids)

    def __init__(self, condition: str, narrow: Callable[[Tx, IdSet], IdSet] | None) -> None:
        self.condition = condition
        self.narrow = narrow


class ItemOwner(NamedTuple):
    context: str
    custodian: str
    expires_at: float | None


def _all_of(*facts: Is) -> str:
    return " AND ".join(fact.condition for fact in facts) or "TRUE"


def in_context(context: str | None) -> str:
    """A condition for the items of the context ``:context``, or for all. Abandoned items are every context's."""
    if context is None:
        return "TRUE"
    return f"(i.scope = {ABANDONED} OR {_OWN})"


class UnknownItemError(NotFoundError):
    """An id that was never given out, or whose item was pruned."""


class Items(LedgerPart):
    """The items in the active tables. Pruned ones are only in history."""

    @fault_point("items.take_ids")
    @command()
    def take_ids(self, tx: Tx, count: int) -> range:
        """Ids that no one else has had or will get."""
        end = tx.value("UPDATE dgs_ledger SET next_item = next_item + :count RETURNING next_item", count=count)
        return range(end - count, end)

    @query
    def next_id(self, tx: Tx) -> int:
        """The first id that has not been given out, and so about how many items there have ever been."""
        return int(tx.value("SELECT next_item FROM dgs_ledger"))

    @query
    def statuses(self, tx: Tx, ids: IdSet) -> dict[int, Status]:
        """The status of each item. Pruned and unknown ids are left out."""
        known = states.load(tx, ids, Is.KNOWN.condition)
        return dict(zip(known["id"].tolist(), map(STATUSES.__getitem__, _current(tx, known).tolist()), strict=True))

    @query
    def having(self, tx: Tx, ids: IdSet, *facts: Is) -> IdSet:
        """Those of the items of which all the facts are true."""
        return _narrowed(tx, where(tx, ids, _all_of(*facts)), *facts)

    def lacking(self, ids: IdSet, *facts: Is) -> IdSet:
        """The ids that ``having`` leaves out."""
        return ids - self.having(ids, *facts)

    @query
    def by_fact(self, tx: Tx, ids: IdSet, *facts: Is) -> list[IdSet]:
        """For each fact, those of the items of which it is true. All that is in their states is seen at one moment."""
        stored = remains.stored(tx, ids) if Is.STORED in facts else ids  # first, for the reason that it gives
        conditions = ", ".join(fact.condition for fact in facts)
        sql = f"SELECT block, members, {conditions} FROM {_ROWS} block IN :blocks"
        rows = tx.rows(sql, blocks=blocks.of(ids))
        found = (ids & blocks.unpack([row for row in rows if row[2 + n]])[0] for n in range(len(facts)))
        return [
            own & stored if fact is Is.STORED else _narrowed(tx, own, fact)
            for fact, own in zip(facts, found, strict=True)
        ]

    def not_live(self, ids: IdSet) -> IdSet:
        """Those that are revoked, deleted or no longer known. No task may pass them on."""
        return self.lacking(ids, Is.LIVE)

    def require_known(self, ids: IdSet, role: str = "item") -> None:
        if unknown := self.lacking(ids, Is.KNOWN):
            raise UnknownItemError(
                f"Unknown {role} {some_of(unknown)}: never registered in this ledger, or deleted and pruned. "
                "Nothing was changed. Check the ids; a longer dgs.pruneDelay keeps deleted items known for longer."
            )

    def in_pages(self, *facts: Is, context: str | None = None) -> Iterator[IdSet]:
        """All the items of which the facts are true, in one context or in all. Name a status first.

        It keeps no transaction open while the caller has its turn.
        """
        for ids in _pages(self._source, f"{_all_of(*facts)} AND {in_context(context)}", context=context):
            if own := self.having(ids, *facts) if any(fact.narrow for fact in facts) else ids:
                yield own

    def of_context(self, context: str) -> Iterator[IdSet]:
        """A context's own items, in pages."""
        return _pages(self._source, _OWN, context=context)

    def revoked_by(self, before: float) -> Iterator[IdSet]:
        """The items that are REVOKED and already were by some time, in pages."""
        return _pages(self._source, f"{Is.REVOKED.condition} AND i.revoked_at <= :before", before=before)

    @query
    def owners(self, tx: Tx, ids: IdSet) -> dict[int, ItemOwner]:
        scopes = scope_names(tx)
        return {
            item: ItemOwner(*scopes[scope], None if isnan(expiry) else expiry)
            for item, scope, expiry in states.load(tx, ids, Is.KNOWN.condition)[["id", "scope", "expires_at"]].tolist()
        }

    @query
    def count_expired(self, tx: Tx, before: float) -> tuple[int, float | None]:
        """How many items should have expired by then, and the earliest of their times."""
        count = sum(int((times <= before).sum()) for times in _expiries(tx, EXPIRES_BY, time=before))
        return count, tx.value(f"SELECT min(expires_at) FROM {_ROWS} {EXPIRES_BY}", time=before)

    @query
    def count_unexpired(self, tx: Tx, context: str, before: float) -> int:
        """How many of a context's items should have expired before some time, and are not revoked."""
        due = _expiries(tx, f"{EXPIRES_BY} AND NOT i.marked AND {_OWN}", time=before, context=context)
        return sum(int((times < before).sum()) for times in due)

    @query
    def chunks_of(self, tx: Tx, ids: IdSet, *facts: Is) -> list[int]:
        """The staged chunks of those of the items of which the facts are true, in order."""
        return list(IdSet(remains.chunks_of(tx, self.having(ids, *facts))) - [0])

    @query
    def staged_in(self, tx: Tx, chunk: int, *facts: Is) -> IdSet:
        """The items with a payload in a staged chunk, of which the facts are true."""
        span = tx.row("SELECT first_item, last_item FROM dgs_chunks WHERE id = :id AND last_item IS NOT NULL", id=chunk)
        ids = IdSet(range(span.first_item, span.last_item + 1) if span else ())
        return _narrowed(tx, where(tx, ids, _all_of(Is.STAGED, *facts)), *facts)

    @query
    def chunks_with_held(self, tx: Tx, batch: str) -> set[int]:
        """The chunks of a batch that have the payload of an item under a legal hold."""
        sql = """SELECT id, first_item, last_item FROM dgs_chunks k WHERE batch = :id
                 AND (SELECT 1 FROM dgs_held WHERE item BETWEEN k.first_item AND k.last_item LIMIT 1) IS NOT NULL"""
        return {
            chunk
            for chunk, first, last in tx.rows(sql, id=batch)
            if where(tx, remains.held(tx, IdSet(range(first, last + 1))), Is.STAGED.condition)
        }

    @command(Lock.EXCLUSIVE)
    def mark_scrubbed(self, tx: Tx, ids: IdSet, *, may_be_live: bool) -> None:
        """Record that the items' payloads have left staging. Live ones may be spent now."""
        with states.changing(tx, ids) as own:
            own["scrubbed"] = True
        if may_be_live:
            self.review(ids)

    @command()
    def review(self, tx: Tx, ids: IdSet) -> None:
        """Have maintenance see whether the items are spent. Whatever takes a payload, a copy or a child calls this."""
        for some in ids.pages(STEP):
            tx.insert("dgs_reviews", **packed(some))


def where(tx: Tx, ids: IdSet, condition: str, /, **params: Any) -> IdSet:
    """Those of the items whose state's row ``i`` meets a condition."""
    return blocks.among(tx, ids, f"{_ROWS} {condition}", **params)


def _narrowed(tx: Tx, ids: IdSet, *facts: Is) -> IdSet:
    for fact in facts:
        ids = fact.narrow(tx, ids) if fact.narrow else ids
    return ids


def _pages(source: Transactions, condition: str, /, **params: Any) -> Iterator[IdSet]:
    """The items whose row ``i`` meets a condition, by id, with transactions of its own for each page."""
    for some in blocks.pages(source, f"{_ROWS} {condition}", **params):
        with source.read() as tx:
            ids = blocks.members(tx, f"{_ROWS} block IN :blocks AND {condition}", blocks=some, **params)
        yield from ids.pages(STEP)


def _scan(tx: Tx, condition: str, /, **params: Any) -> Iterator[states.States]:
    """The states of the items whose row ``i`` meets a condition, in large portions."""
    for some in blocks.pages(tx, f"{_ROWS} {condition}", blocks.SCAN, **params):
        yield states.load_rows(tx, f"block IN :blocks AND {condition}", blocks=some, **params)


def _expiries(tx: Tx, condition: str, /, **params: Any) -> Iterator[Any]:
    return (some["expires_at"] for some in _scan(tx, condition, **params))


def _current(tx: Tx, known: states.States) -> Any:
    """The items' statuses, with STORED for those that are."""
    stored = remains.stored(tx, IdSet(known["id"][known["status"] <= RECEIVED]), remains.IS_CONFIRMED)
    return np.where(stored.has(known["id"]), STORED, known["status"])


def scope_names(tx: Tx) -> dict[int, tuple[str, str]]:
    """By scope, its context and its custodian."""
    return {
        scope: (context, keeper) for scope, context, keeper in tx.rows("SELECT id, context, custodian FROM dgs_scopes")
    }


def aligned(tx: Tx, items: blocks.Numbers) -> states.States:
    """The state of each of some items, which may repeat. An unknown one has no status, and counts as abandoned."""
    known = states.load(tx, ids := IdSet(items))
    if len(known) < len(ids):
        known = np.sort(np.concatenate([known, states.new(ids - known["id"], scope=ABANDONED)]), order="id")
    return known.take(np.searchsorted(known["id"], items))


def first_revocation(tx: Tx, ids: IdSet) -> float | None:
    """When the first of some revoked items was revoked."""
    times = states.load(tx, ids, "i.revoked_at IS NOT NULL")["revoked_at"]
    return float(times.min()) if len(times) else None


def by_scope(tx: Tx, ids: IdSet) -> dict[int, IdSet]:
    """Some items by their scope, which stands for a context and a custodian."""
    rows = defaultdict(list)
    for row in tx.rows(f"SELECT block, members, scope FROM {_ROWS} block IN :blocks", blocks=blocks.of(ids)):
        rows[row.scope].append(row)
    return {scope: own for scope, some in rows.items() if (own := ids & blocks.unpack(some)[0])}


def own_among(tx: Tx, ids: IdSet, context: str) -> IdSet:
    """Those of the items that belong to a context."""
    return where(tx, ids, _OWN, context=context)


def are_more_than(tx: Tx, count: int, *facts: Is) -> bool:
    some = f"SELECT count FROM {_ROWS} {_all_of(*facts)} LIMIT {count + 1:d}"
    return bool(tx.value(f"SELECT sum(count) > {count:d} FROM ({some}) AS some_rows"))


def count_by_status(tx: Tx) -> list[list[Any]]:
    """Count the items, as rows of context, custodian, status and count. It scans their table."""
    counts = Counter[tuple[int, int]]()
    for some in _scan(tx, Is.KNOWN.condition):
        keys, totals = np.unique(some["scope"].astype(np.int64) * 256 + _current(tx, some), return_counts=True)
        counts.update({divmod(key, 256): total for key, total in zip(keys.tolist(), totals.tolist(), strict=True)})
    scopes = scope_names(tx)
    rows = sorted((*scopes[scope], code, count) for (scope, code), count in counts.items())
    return [[context, custodian, STATUSES[code].value, count] for context, custodian, code, count in rows]


def count_in_context(tx: Tx, context: str) -> dict[str, int]:
    """Count a context's items, its staged ones and their children in other contexts. It scans the item table."""
    others = f"{_all_of(Is.KNOWN, Is.UNDELETED)} AND NOT {_OWN}"
    items = staged = 0
    elsewhere: list[IdSet] = []
    for some in _scan(tx, _OWN, context=context):
        items += len(some)
        staged += len(remains.staged(tx, IdSet(some["id"][~some["scrubbed"]])))
        for children, _ in edges.below(tx, IdSet(some["id"])):
            elsewhere.append(where(tx, IdSet(children), others, context=context))
    return {"items": items, "staged": staged, "children_elsewhere": len(IdSet.union(elsewhere))}
