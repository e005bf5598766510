"""Keep the active tables to the live data: retire spent items, prune deleted ones, and purge whole contexts.

Whatever takes a payload, a copy or a child from items asks for a review of them. Maintenance thus looks only at
what changed, not at every item.
"""

from __future__ import annotations

from collections.abc import Collection

from airflow_provider_dgs.ledger import deleting, history, reappearances, revocation, source_keys, tasks
from airflow_provider_dgs.ledger.bindings import Bindings
from airflow_provider_dgs.ledger.copies import lookup, recording, upkeep
from airflow_provider_dgs.ledger.copies.lookup import Copies
from airflow_provider_dgs.ledger.copies.tombstones import is_awaited
from airflow_provider_dgs.ledger.database import STEP, Lock, Tx
from airflow_provider_dgs.ledger.holds import placing
from airflow_provider_dgs.ledger.holds.queries import Holds
from airflow_provider_dgs.ledger.items import lineage, statuses, transitions
from airflow_provider_dgs.ledger.items.statuses import Is, Items
from airflow_provider_dgs.ledger.packed_ids import unpacked
from airflow_provider_dgs.ledger.part import LedgerPart, command
from airflow_provider_dgs.ledger.resources import Resources
from airflow_provider_dgs.ledger.runs import Runs
from airflow_provider_dgs.ledger.subjects import index as subject_index
from airflow_provider_dgs.ledger.subjects import learning
from airflow_provider_dgs.ledger.subjects import links as subject_links
from airflow_provider_dgs.model.errors import InvalidError, RetryableError
from airflow_provider_dgs.model.fault_points import fault_point
from airflow_provider_dgs.model.id_sets import IdSet
from airflow_provider_dgs.model.items import Action, Actor
from airflow_provider_dgs.model.places import Location
from airflow_provider_dgs.model.requests import holds_in_words
from airflow_provider_dgs.model.text import counted

#: What the history of changes files the purge of a context under.
CONTEXT_CHANGES = "context"


class Pruning(LedgerPart):
    """The ways by which items leave the ledger. None takes what a legal hold covers."""

    def retire(self, actor: Actor, context: str | None) -> int:
        """Mark DELETED the items of which nothing is left, then the parents that this leaves so. Returns how many."""
        placing.finish_interrupted(self._db)
        total = after = 0

        def step(tx: Tx) -> bool:
            nonlocal total, after
            reviews, ids = _next_reviews(tx, after)
            if not reviews:
                return False
            own, has_others = transitions.spent_among(tx, ids, context)
            total += len(deleting.mark_deleted(tx, actor, own, Action.SPENT))  # a release asks for another review
            if not has_others:  # otherwise the reviews stay, for the maintenance of the other contexts
                tx.run("DELETE FROM dgs_reviews WHERE id IN :reviews", reviews=reviews)
            after = reviews[-1]
            return True

        self._db.repeat(step)
        return total

    def prune(self, actor: Actor, context: str | None, delay: float | None) -> int:
        """Remove childless items that have been DELETED for ``delay`` seconds, or their context's delay, if None."""
        placing.finish_interrupted(self._db)
        total = 0
        todo: list[int] = []

        def step(tx: Tx) -> bool:
            nonlocal total
            if not revocation.advance(tx, actor):  # a cascade must find the lineage whole
                gone = transitions.prunable(tx, IdSet(todo[-STEP:]), context, delay)
                todo[-STEP:] = _remove(tx, gone)  # their parents may now be childless
                total += len(gone)
            return bool(todo)

        for ids in Items(self._db).in_pages(Is.DELETED, context=context):
            todo += ids
            self._db.repeat(step)
        learning.prune(self._db)
        with self._db.write() as tx:
            recording.prune(tx)
            tasks.prune(tx)
            source_keys.prune(tx)
            reappearances.prune(tx)
            lineage.prune_doubtful_parents(tx)
        upkeep.tidy(self._db)
        return total

    def survey_context(self, context: str, *, force: bool, preview: bool) -> tuple[dict[str, int], dict[Location, int]]:
        """Count a context's items, and its copies by resource. It fails if a hold or a task would stop a purge."""
        if not preview:
            placing.finish_interrupted(self._db)
        with self._db.survey() as tx:
            _require_no_hold(tx, context)
            stored = dict(sorted((row[1], row[2]) for row in lookup.count_by_context(tx) if row[0] == context))
            if force or not stored:
                _require_idle(tx, context, stored)
            counts = {**statuses.count_in_context(tx, context), "copies": sum(stored.values())}
            return counts, {Resources(tx).by_id(resource).location: count for resource, count in stored.items()}

    @fault_point("context_purge.page")
    def abandon(self, actor: Actor, context: str, ids: IdSet, reason: str, *, force: bool) -> bool:
        """Take some of a context's items out of it. Returns False if a cascade must finish first.

        :param force: Whether their copies are to be *orphaned*. Otherwise it fails if they have any.
        """
        placing.finish_interrupted(self._db)
        with self._db.write(Lock.EXCLUSIVE) as tx:
            if revocation.advance(tx, actor):
                return False
            _require_no_hold(tx, context)
            if (stored := Copies(tx).of_items(ids)) and not force:
                raise has_copies_error(context, len(stored))
            _require_idle(tx, context, {copy.write.resource for copy in stored})
            if is_awaited(tx, ids):
                raise RetryableError(
                    f"A running task may have read rows of context {context!r} that it has yet to trace. Wait for it "
                    "to end or, if it was killed, clear it. Then run this again."
                )
            deleting.drop(tx, actor, stored, Action.ORPHANED, reason=reason)
            history.record(tx, actor, Items(tx).having(ids, Is.UNDELETED), None, Action.PURGED, reason=reason)
            transitions.abandon(tx, ids)
        return True

    @command()
    def forget_context(self, tx: Tx, context: str) -> None:
        """Drop a context's settings, the outcomes of its tasks, and the keys that they took for deleted."""
        source_keys.forget_context(tx, context)
        tx.run("DELETE FROM dgs_contexts WHERE name = :context", context=context)
        tx.run("DELETE FROM dgs_outcomes WHERE context = :context", context=context)

    def trim_history(self, context: str, *, preview: bool) -> tuple[int, int]:
        """Delete a context's events, but for those that must stay. Returns how many go, and how many stay."""
        with self._db.read() as tx:
            rows = sorted(tx.column("SELECT id FROM dgs_history WHERE context = :context", context=context))
        counts = []
        for row in rows:
            with self._db.read() if preview else self._db.write(Lock.SHARED) as tx:
                counts.append(history.trim(tx, row, preview=preview))
        return sum(gone for gone, _ in counts), sum(kept for _, kept in counts)


def has_copies_error(context: str, count: int) -> InvalidError:
    return InvalidError(
        f"The items of context {context!r} still have {counted(count, 'copy', 'copies')}, which no erasure "
        "could reach after a purge. Revoke the items and run maintenance first, or give --force to leave the rows "
        "where they are for good."
    )


def _require_no_hold(tx: Tx, context: str) -> None:
    if holds := Holds(tx).in_context(context):
        raise InvalidError(
            f"Items or copies of context {context!r} are under {holds_in_words(holds)}, so it cannot be purged, "
            "even by force. See `dgs holds list`."
        )


def _require_idle(tx: Tx, context: str, stored: Collection[int]) -> None:
    for run in Runs(tx).open(context):
        raise RetryableError(f"Context {context!r} is in use by {run}. Wait for it, or use `dgs runs abandon`.")
    for location in (Resources(tx).by_id(resource).location for resource in stored):
        Bindings(tx).require_no_writer(location)
        Bindings(tx).require_no_reader(location)


def _next_reviews(tx: Tx, after: int) -> tuple[list[int], IdSet]:
    reviews: list[int] = []
    parts: list[IdSet] = []
    for row in tx.rows("SELECT * FROM dgs_reviews WHERE id > :after ORDER BY id LIMIT 100", after=after):
        reviews.append(row.id)
        parts.append(unpacked(row))
        if sum(map(len, parts)) >= STEP:
            break
    return reviews, IdSet.union(parts)


@fault_point("items.prune")
def _remove(tx: Tx, ids: IdSet) -> IdSet:
    """Take items out of the active tables, and return their parents."""
    if not ids:
        return ids
    # Only an item that was purged while a writer recorded it can still have a copy.
    recording.remove_of_items(tx, ids)
    subject_links.review(tx, set(subject_index.remove(tx, ids)["hash"].tolist()))
    source_keys.remove(tx, ids)
    return transitions.remove(tx, ids)
