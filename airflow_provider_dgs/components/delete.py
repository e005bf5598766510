"""The Deleter: remove revoked items' copies, read back, and only then set DELETED."""

from __future__ import annotations

import time
from array import array
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from typing import Any

from airflow_provider_dgs.components import delete_order, removal, upkeep
from airflow_provider_dgs.components.workspace import Workspace
from airflow_provider_dgs.ledger import copies, resources, statuses, writes
from airflow_provider_dgs.ledger.copies import Held
from airflow_provider_dgs.ledger.database import STEP, Lock, Transactions
from airflow_provider_dgs.ledger.resources import Resource
from airflow_provider_dgs.model.errors import DgsError, InvalidError, RetryableError, without_values
from airflow_provider_dgs.model.pages import pages
from airflow_provider_dgs.model.places import Removal
from airflow_provider_dgs.resources.sql.connect import SqlError, open_database
from airflow_provider_dgs.resources.sql.generic import SqlDatabase
from airflow_provider_dgs.resources.sql.rows import KeyedRows, reopen
from airflow_provider_dgs.staging.batches import Batch

_PATIENCE_SECONDS = 300
_ROW_LOCK_SECONDS = 20
_SEARCH_SECONDS = 300


@dataclass
class _Tally:
    """What became of one resource's copies."""

    copies: int = 0
    removed: int = 0
    blanked: int = 0
    lost: int = 0
    waiting: int = 0
    #: Reasons, each with the items that it held up.
    failures: dict[str, list[int]] = field(default_factory=lambda: defaultdict(list))


def delete(work: Workspace, items: object, *, preview: bool = False, fail_above: int | None = None) -> dict[str, Any]:
    """One failing place or resource holds up no other. Failures are raised together at the end."""
    deleter = _Deleter(work, work.open(items, payloads=False))
    total = sum(tally.copies for tally in deleter.tallies.values())
    for resource, tally in deleter.tallies.items():
        work.log.info(f"{resource.location}: {tally.copies:,} copies of revoked items.")
    if fail_above is not None and total > fail_above:
        raise InvalidError(
            f"{total:,} copies are due for deletion, more than fail_above={fail_above:,}. Nothing was deleted. "
            "Check that the revocations were meant, then raise the limit and clear this task."
        )
    if preview:
        work.log.info(f"Preview: {total:,} copies would be deleted. Nothing was changed.")
    else:
        deleter.run()
    return {
        "preview": preview,
        "copies": total,
        "items_deleted": deleter.items_deleted,
        "resources": [
            {"resource": str(resource.location), **{k: v for k, v in vars(tally).items() if k != "failures"}}
            for resource, tally in deleter.tallies.items()
        ],
    }


class _Deleter:
    def __init__(self, work: Workspace, batches: list[Batch]) -> None:
        self._work = work
        self.items_deleted = 0
        self.tallies: dict[Resource, _Tally] = defaultdict(_Tally)
        self._batches = batches
        #: The revoked items to clear from each resource, at eight bytes each.
        self._todo: dict[Resource, array[int]] = defaultdict(lambda: array("q"))
        for batch, ids in self._pages():
            with work.db.read() as tx:
                held = [copy for copy in copies.of_items(tx, ids) if copy.revoked]
                known = {resource.id: resource for resource in resources.known(tx)}
            for copy in held:
                resource = known[copy.write.resource]
                if batch.handle.conn_id in (None, resource.conn_id):
                    self.tallies[resource].copies += 1
                    self._todo[resource].append(copy.item)

    def _pages(self) -> Iterator[tuple[Batch, list[int]]]:
        return ((batch, ids) for batch in self._batches for ids in batch.ids())

    def run(self) -> None:
        staging_failures = []
        for _, ids in self._pages():  # with the payloads gone, removing an item's last copy makes it DELETED
            deleted, failures = upkeep.clear_payloads(self._work, ids)
            self.items_deleted += len(deleted)
            staging_failures += failures
        # A row may be freed through another connection to the same database.
        conn_ids = sorted({str(resource.conn_id) for resource in self._todo})
        while True:
            before = self._left()
            for conn_id in conn_ids:
                if own := [resource for resource, ids in self._todo.items() if ids and resource.conn_id == conn_id]:
                    with self._isolated(*own), open_database(self._work.connections, conn_id) as database:
                        self._clear_all(database, own)
            if len(conn_ids) == 1 or self._left() == before:
                break
        self._report(staging_failures)

    def _left(self) -> int:
        return sum(map(len, self._todo.values()))

    @contextmanager
    def _isolated(self, *given: Resource) -> Iterator[None]:
        """Whatever goes wrong here fails these resources and no others."""
        try:
            yield
        except Exception as error:
            reason = str(error if isinstance(error, DgsError) else without_values(error))
            for resource in given:
                if left := self._todo.pop(resource, None):
                    self.tallies[resource].failures = {reason: left.tolist()}

    def _clear_all(self, database: SqlDatabase, own: list[Resource]) -> None:
        tables = {}
        for resource in own:
            with self._isolated(resource):
                tables[resource] = reopen(database, str(resource.conn_id), resource.location, resource.key)
        self._go_round(tables)
        if loops := delete_order.loops({each: rows for each, rows in tables.items() if self._todo.get(each)}):
            for resource, columns in loops.items():
                with self._isolated(resource):
                    self._unlink(resource, tables[resource], columns)
            self._go_round(tables)

    def _go_round(self, tables: dict[Resource, KeyedRows]) -> None:
        """A row may be freed by one that is deleted after it, so go round again while that happens."""
        order, before = delete_order.referring_first(tables), None
        while self._left() != before:
            before = self._left()
            for resource in order:
                if self._todo.get(resource):
                    with self._isolated(resource):
                        self._clear(resource, tables[resource])

    def _plan(self, hold: Transactions, resource: Resource, ids: set[int]) -> tuple[list[Held], removal.Plan]:
        with hold.write() as tx:
            writes.end_lapsed(tx, resource.id)
            wanted = [copy for copy in copies.of_items(tx, ids) if copy.revoked and copy.write.resource == resource.id]
            return wanted, removal.plan(tx, resource.id, wanted)

    def _unlink(self, resource: Resource, rows: KeyedRows, columns: set[str]) -> None:
        """Set references to NULL in rows that are due for deletion, so that those in a loop can go one by one."""
        for ids in pages(self._todo[resource], STEP):
            with self._work.db.hold(resource.id, patience=_PATIENCE_SECONDS) as hold:
                for how, places in self._plan(hold, resource, set(ids))[1].removals.items():
                    if how.blank is None:
                        with suppress(SqlError):  # they stay blocked, for the reason that is on record
                            _remove(rows, hold, places, Removal.of(dict.fromkeys(columns), False))

    def _clear(self, resource: Resource, rows: KeyedRows) -> None:
        tally, held_up = self.tallies[resource], array("q")
        tally.failures = defaultdict(list)
        for ids in pages(self._todo[resource], STEP):
            for item, reason in self._clear_page(resource, rows, set(ids)).items():
                tally.failures[reason].append(item)
                held_up.append(item)
            self._work.log.info(f"{resource.location}: {tally.removed:,} deleted, {tally.blanked:,} blanked so far.")
        self._todo[resource] = held_up

    def _clear_page(self, resource: Resource, rows: KeyedRows, ids: set[int]) -> dict[int, str]:
        """Returns why some items could not be cleared."""
        work, tally = self._work, self.tallies[resource]
        with work.db.hold(resource.id, patience=_PATIENCE_SECONDS) as hold:
            wanted, plan = self._plan(hold, resource, ids)
            failed: dict[str, str] = {}
            for how, places in plan.removals.items():
                try:
                    failed |= _remove(rows, hold, places, how)
                except (InvalidError, SqlError) as error:  # other ways of removing may still work in this table
                    failed |= dict.fromkeys(places, str(error))
            outcome = plan.outcome(failed)
            with hold.write() as tx:
                for action, gone in outcome.items():
                    copies.drop(work.store, tx, work.actor, gone, action)
        tally.removed += len(outcome.get("removed", ()))
        tally.blanked += len(outcome.get("blanked", ()))
        tally.lost += len(outcome.get("lost", ()))
        tally.waiting += sum(copy.place in plan.waiting for copy in wanted)
        with work.db.write(Lock.EXCLUSIVE) as tx:
            self.items_deleted += len(statuses.settle(tx, work.actor, ids, resource.id))
        return {copy.item: failed[copy.place] for copy in wanted if copy.place in failed}

    def _report(self, staging_failures: list[str]) -> None:
        log, problems = self._work.log, list(dict.fromkeys(staging_failures))
        for resource, tally in self.tallies.items():
            where = resource.location
            if tally.waiting:
                log.warning(f"{where}: {tally.waiting:,} copies wait for an unfinished write. A later run takes them.")
            if tally.lost:
                log.warning(
                    f"{where}: a writer stopped without confirming, so {tally.lost:,} deleted rows may have belonged "
                    "to live items. Their copies are recorded as lost. Run the writer again to restore them."
                )
            problems += [
                f"{where}: {len(ids):,} blocked (item {statuses.sample(ids)}): {reason}"
                for reason, ids in tally.failures.items()
            ]
        counts = {
            name: sum(getattr(t, name) for t in self.tallies.values()) for name in ("copies", "removed", "blanked")
        }
        log.info(
            "Deleting done: {copies:,} copies in, {removed:,} deleted, {blanked:,} blanked; ".format(**counts)
            + f"{self.items_deleted:,} items are now DELETED."
        )
        if problems:
            raise RetryableError(
                "Some copies could not be deleted. Their items stay REVOKED, and the next run tries again.\n"
                + "\n".join(problems)
            )


def _remove(rows: KeyedRows, hold: Transactions, places: list[str], how: Removal) -> dict[str, str]:
    """Remove and read back. Returns the places that failed, with reasons. An error is traced to its rows by halving."""
    failed: dict[str, str] = {}
    todo, deadline = [places], time.monotonic() + _SEARCH_SECONDS
    while todo:
        some = todo.pop()
        try:
            with rows.transaction("Deleting from", seconds=_ROW_LOCK_SECONDS):
                blocked = rows.remove(some, how)
                with hold.read():  # fails if the hold was lost, in which case a live row may be there by now
                    pass
            with rows.transaction("Reading back", seconds=_ROW_LOCK_SECONDS):
                remaining = rows.remaining([place for place in some if place not in blocked], how)
        except SqlError as error:
            if some is places:
                with rows.transaction("Deleting from", seconds=_ROW_LOCK_SECONDS):
                    rows.probe(how)
            if len(some) > 1 and time.monotonic() < deadline:
                todo += [some[: len(some) // 2], some[len(some) // 2 :]]
            else:
                failed |= dict.fromkeys(some, str(error))
        else:
            failed |= blocked | dict.fromkeys(remaining, removal.STILL_THERE)
    return failed
