"""Ask about items: their statuses, what is left of them, and how many there are."""

from __future__ import annotations

from collections.abc import Iterator
from enum import Enum
from itertools import compress
from typing import Any

from airflow_provider_dgs.ledger.database import STEP, Lock, Tx, exists
from airflow_provider_dgs.ledger.part import LedgerPart, command, packed, query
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
_HAS_COPY = exists("dgs_copies c WHERE c.item = i.id")
#: A load overwrote its row under a legal hold. The first test is made once, and spares most ledgers the second.
HAS_KEPT_VERSION = f"({exists('dgs_kept_items')} AND {exists('dgs_kept_items kept WHERE kept.item = i.id')})"
#: A store's old versions still have its row. It is asked in the same two steps.
IS_IN_OLD_VERSION = f"({exists('dgs_old_versions')} AND {exists('dgs_old_versions v WHERE v.item = i.id')})"
_HAS_PAYLOAD = """(i.scrubbed IS NULL AND coalesce(
    (SELECT k.first_item <= i.id FROM dgs_chunks k WHERE k.last_item >= i.id ORDER BY k.last_item LIMIT 1), FALSE))"""
#: An open tracked run may have copied it before it left a source, or may put it back into its target.
_MAY_BE_COPIED = exists(
    """dgs_tombstones t WHERE t.item = i.id AND (
           SELECT substr(x.name, 1, length(r.prefix)) = substr(r.prefix, 1, length(x.name))
           FROM dgs_run_reads r, dgs_resources x WHERE r.read_id = t.read_id AND x.id = t.resource)"""
)
_IS_STORED = exists(
    "dgs_copies c WHERE c.item = i.id AND (SELECT state FROM dgs_writes WHERE id = c.write_id) = 'confirmed'"
)
_CURRENT = f"CASE WHEN i.status IN ({REGISTERED}, {RECEIVED}) AND {_IS_STORED} THEN {STORED} ELSE i.status END"
_ANY_HOLD = exists("dgs_legal_holds WHERE state <> 'released'")
_OWN = "i.scope IN (SELECT id FROM dgs_scopes WHERE context = :context)"


class Is(Enum):
    """What may be true of an item. Each value is a condition on an item ``i``."""

    #: It has not been deleted through the views, or purged with its context.
    KNOWN = f"i.scope <> {ABANDONED}"
    ABANDONED = f"i.scope = {ABANDONED}"
    LIVE = f"i.status NOT IN ({REVOKED}, {DELETED})"
    NOT_LIVE = f"i.status IN ({REVOKED}, {DELETED})"
    UNDELETED = f"i.status <> {DELETED}"
    # From here on, the codes' names are those of members.
    RETAINED = f"i.status = {RETAINED}"
    REVOKED = f"i.status = {REVOKED}"
    DELETED = f"i.status = {DELETED}"
    #: Someone has revoked this very item, though it may have been erased or expired before.
    REVOKED_BY_ID = "i.revoked_by_id IS NOT NULL"
    #: A cascade has passed it.
    MARKED = "i.marked"
    UNMARKED = "NOT i.marked"
    EXPIRING = "i.expires_at IS NOT NULL"
    #: It has a copy, confirmed or not.
    STORED = _HAS_COPY
    STAGED = _HAS_PAYLOAD
    IN_TRACKED_RUN = _MAY_BE_COPIED
    #: No legal hold covers it by subject, id or descent. That stays true only under the lineage lock.
    UNHELD = f"NOT ({_ANY_HOLD} AND {exists('dgs_held h WHERE h.item = i.id')})"


def all_of(*facts: Is) -> str:
    return " AND ".join(fact.value for fact in facts) or "TRUE"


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
        rows = tx.rows(f"SELECT i.id, {_CURRENT} FROM dgs_items i WHERE i.id IN :ids AND {Is.KNOWN.value}", ids=ids)
        return {item: STATUSES[code] for item, code in rows}

    @query
    def having(self, tx: Tx, ids: IdSet, *facts: Is) -> IdSet:
        """Those of the items of which all the facts are true."""
        return tx.ids("i.id", f"dgs_items i WHERE i.id IN :ids AND {all_of(*facts)}", ids=ids) if ids else ids

    @query
    def lacking(self, tx: Tx, ids: IdSet, *facts: Is) -> IdSet:
        """The ids that ``having`` leaves out. This is the quicker where there are seldom any."""
        sql = f"SELECT count(*) FROM dgs_items i WHERE i.id IN :ids AND {all_of(*facts)}"
        return IdSet() if tx.value(sql, ids=ids) == len(ids) else ids - self.having(ids, *facts)

    @query
    def by_fact(self, tx: Tx, ids: IdSet, *facts: Is) -> list[IdSet]:
        """For each fact, those of the items of which it is true, all in one look."""
        columns = ["i.id", *(f"CASE WHEN {fact.value} THEN 1 ELSE 0 END" for fact in facts)]
        found, *answers = tx.lists(columns, "dgs_items i WHERE i.id IN :ids", ids=ids)
        return [IdSet(compress(found, answer)) for answer in answers]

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
        return self._pages(f"{all_of(*facts)} AND {in_context(context)}", context=context)

    def of_context(self, context: str) -> Iterator[IdSet]:
        """A context's own items, in pages."""
        return self._pages(_OWN, context=context)

    def revoked_by(self, before: float) -> Iterator[IdSet]:
        """The items that are REVOKED and already were by some time, in pages."""
        return self._pages(f"{Is.REVOKED.value} AND i.revoked_at <= {before:f}")

    def _pages(self, condition: str, /, **params: Any) -> Iterator[IdSet]:
        """The items ``i`` that meet a condition, by id, with a transaction for each page."""
        page = f"(SELECT i.id FROM dgs_items i WHERE i.id > :after AND {condition} ORDER BY i.id LIMIT {STEP}) p"
        after = 0
        while True:
            with self._source.read() as tx:
                ids = tx.ids("id", page, after=after, **params)
            if not ids:
                return
            yield ids
            after = ids.last

    @query
    def owners(self, tx: Tx, ids: IdSet) -> dict[int, Any]:
        """By item, a row with its ``context``, ``custodian`` and ``expires_at``."""
        sql = "SELECT i.id, s.context, s.custodian, i.expires_at FROM dgs_items i JOIN dgs_scopes s ON s.id = i.scope"
        return {row.id: row for row in tx.rows(f"{sql} WHERE i.id IN :ids", ids=ids)}

    @query
    def count_expired(self, tx: Tx, before: float) -> tuple[int, float | None]:
        """How many items should have expired by then, and the earliest of their times."""
        count, first = tx.row(
            "SELECT count(*), min(expires_at) FROM dgs_items WHERE expires_at <= :before", before=before
        )
        return count, first

    @query
    def count_unexpired(self, tx: Tx, context: str, before: float) -> int:
        """How many of a context's items should have expired before some time, and are not revoked."""
        sql = f"SELECT count(*) FROM dgs_items i WHERE expires_at < :before AND NOT marked AND {_OWN}"
        return int(tx.value(sql, before=before, context=context))

    @query
    def chunks_of(self, tx: Tx, ids: IdSet, *facts: Is) -> list[int]:
        """The staged chunks of those of the items of which the facts are true, in order."""
        chunk = "(SELECT k.id FROM dgs_chunks k WHERE k.last_item >= i.id ORDER BY k.last_item LIMIT 1)"
        sql = f"SELECT DISTINCT {chunk} FROM dgs_items i WHERE i.id IN :ids AND {all_of(*facts)}"
        return sorted(filter(None, tx.column(sql, ids=ids)))

    @query
    def staged_in(self, tx: Tx, chunk: int, *facts: Is) -> IdSet:
        """The items with a payload in a staged chunk, of which the facts are true."""
        source = "dgs_chunks k JOIN dgs_items i ON i.id BETWEEN k.first_item AND k.last_item WHERE k.id = :chunk"
        return tx.ids("i.id", f"{source} AND i.scrubbed IS NULL AND {all_of(*facts)}", chunk=chunk)

    @query
    def chunks_with_held(self, tx: Tx, batch: str) -> set[int]:
        """The chunks of a batch that have the payload of an item under a legal hold."""
        has_held = exists(
            """dgs_held h WHERE h.item BETWEEN k.first_item AND k.last_item
               AND (SELECT scrubbed IS NULL FROM dgs_items WHERE id = h.item)"""
        )
        return set(
            tx.column(f"SELECT k.id FROM dgs_chunks k WHERE batch = :id AND {_ANY_HOLD} AND {has_held}", id=batch)
        )

    @command(Lock.EXCLUSIVE)
    def mark_scrubbed(self, tx: Tx, ids: IdSet, *, may_be_live: bool) -> None:
        """Record that the items' payloads have left staging. Live ones may be spent now."""
        tx.run("UPDATE dgs_items SET scrubbed = TRUE WHERE id IN :ids", ids=ids)
        if may_be_live:
            self.review(ids)

    @command()
    def review(self, tx: Tx, ids: IdSet) -> None:
        """Have maintenance see whether the items are spent. Whatever takes a payload, a copy or a child calls this."""
        for some in ids.pages(STEP):
            tx.insert("dgs_reviews", **packed(some))


def first_revocation(tx: Tx, ids: IdSet) -> float | None:
    """When the first of some revoked items was revoked."""
    first: float | None = tx.value("SELECT min(revoked_at) FROM dgs_items WHERE id IN :ids", ids=ids) if ids else None
    return first


def by_scope(tx: Tx, ids: IdSet) -> dict[int, IdSet]:
    """Some items by their scope, which stands for a context and a custodian."""
    scopes = tx.column("SELECT DISTINCT scope FROM dgs_items WHERE id IN :ids", ids=ids)
    source = "dgs_items WHERE id IN :ids AND scope = :scope"
    return {scope: tx.ids("id", source, ids=ids, scope=scope) if len(scopes) > 1 else ids for scope in scopes}


def is_in_context(item: str) -> str:
    """A condition on a column of item ids: the item belongs to the context ``:context``."""
    return f"(SELECT {_OWN} FROM dgs_items i WHERE i.id = {item})"


def are_more_than(tx: Tx, count: int, *facts: Is) -> bool:
    return bool(tx.value(f"SELECT 1 FROM dgs_items i WHERE {all_of(*facts)} LIMIT 1 OFFSET {count:d}"))


def count_by_status(tx: Tx) -> list[list[Any]]:
    """Count the items, as rows of context, custodian, status and count. It scans their table."""
    stored = "SELECT DISTINCT c.item FROM dgs_copies c JOIN dgs_writes w ON w.id = c.write_id AND w.state = 'confirmed'"
    status = f"CASE WHEN i.status IN ({REGISTERED}, {RECEIVED}) AND k.item IS NOT NULL THEN {STORED} ELSE i.status END"
    sql = f"""SELECT s.context, s.custodian, n.status, n.items FROM dgs_scopes s JOIN (
                  SELECT i.scope, {status} AS status, count(*) AS items
                  FROM dgs_items i LEFT JOIN ({stored}) AS k ON k.item = i.id GROUP BY 1, 2
              ) AS n ON n.scope = s.id ORDER BY 1, 2, 3"""
    return [[context, custodian, STATUSES[code].value, count] for context, custodian, code, count in tx.rows(sql)]


def count_in_context(tx: Tx, context: str) -> dict[str, int]:
    """Count a context's items, its staged ones and their children in other contexts. It scans the item table."""
    others = f"i.scope <> {ABANDONED} AND NOT {_OWN} AND i.status <> {DELETED}"
    queries = {
        "items": f"SELECT count(*) FROM dgs_items i WHERE {_OWN}",
        "staged": f"SELECT count(*) FROM dgs_items i WHERE {_OWN} AND {_HAS_PAYLOAD}",
        "children_elsewhere": f"""SELECT count(*) FROM dgs_items i WHERE {others} AND (
            i.parent IN (SELECT i.id FROM dgs_items i WHERE {_OWN}) OR i.id IN (
                SELECT l.child FROM dgs_links l JOIN dgs_items i ON i.id = l.parent WHERE {_OWN}))""",
    }
    return {name: int(tx.value(sql, context=context)) for name, sql in queries.items()}
