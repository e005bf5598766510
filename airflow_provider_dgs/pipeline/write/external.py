"""The Writer for an ``External``: record copies, then call the user's function."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import AbstractContextManager, closing, suppress
from dataclasses import replace
from functools import partial
from typing import Any

import pyarrow as pa

from airflow_provider_dgs.ledger import assigned, copies, legal_holds_placing, patience, resources, writes
from airflow_provider_dgs.ledger.database import Lock, Transactions, Tx
from airflow_provider_dgs.ledger.writes import Attempt, Intent
from airflow_provider_dgs.model.accounts import Dataset
from airflow_provider_dgs.model.errors import DgsError, InvalidError, names
from airflow_provider_dgs.model.fault_points import fault_point
from airflow_provider_dgs.model.places import Removal
from airflow_provider_dgs.model.schemas import Schema, Site
from airflow_provider_dgs.model.services import UNNAMED_KEY, External, locate_external
from airflow_provider_dgs.pipeline.write.keeping import refuse_overwriting
from airflow_provider_dgs.pipeline.write.layout import Layout
from airflow_provider_dgs.pipeline.write.replacement import ReplaceGroups
from airflow_provider_dgs.pipeline.write.seen_keys import SeenKeys
from airflow_provider_dgs.pipeline.write.service_answers import Send, ask
from airflow_provider_dgs.pipeline.write.writer import WriteOptions, catalogue
from airflow_provider_dgs.records.tables import data_fields, ids_of, to_rows, without_ids
from airflow_provider_dgs.runtime.progress import Progress
from airflow_provider_dgs.runtime.workspace import Workspace, chunk_rows, count_of
from airflow_provider_dgs.staging.batches import Batch
from airflow_provider_dgs.stores.functions import Keys


def write_external(
    work: Workspace, items: object, target: External, function: Send, options: WriteOptions
) -> dict[str, int]:
    """Returns the counts. ``removed`` are the copies that it leaves for the deleter."""
    location = locate_external(target, "target")
    batches = work.open(items)
    keys = Keys(target.key or UNNAMED_KEY, location)
    given = any(name in keys.fields for batch in batches for name in data_fields(batch.schema))
    layout = Layout(batches, keys.fields if given else [], options.groups)
    if given:
        with closing(SeenKeys(keys.fields, location)) as seen:
            for rows in (rows for batch in batches for rows in batch.live()):
                seen.add(keys.of_rows(layout.rows(rows)))
    elif target.key and layout.is_known:
        work.log.info(f"The items have no field {names(keys.fields)}, so the function must return the service's keys.")
    with work.db.write(Lock.EXCLUSIVE) as tx:
        resource = resources.claim(tx, location, "", keys.fields)
    attempt = Attempt(work.ledger, work.actor, resource, layout.rest, Removal(key_types=keys.types))
    work.account.writes = [written := Dataset(location, fields=dict.fromkeys(layout.written))]
    entry = catalogue(work, written, partial(Schema, Site(location)), layout, batches, options)
    counts = _ServiceWriter(work, attempt, layout, keys, function, options).run(batches)
    written.rows = counts["out"]
    entry.finish(replaced=False)  # the old records stay until a deleter has run
    return counts


class _ServiceWriter:
    def __init__(
        self, work: Workspace, attempt: Attempt, layout: Layout, keys: Keys, function: Send, options: WriteOptions
    ) -> None:
        self._work = work
        self._attempt = attempt
        self._layout = layout
        self._keys = keys
        self._function = function
        self._options = options
        self._size = chunk_rows(options.chunk_size)
        self._groups = ReplaceGroups(work.ledger, options.groups)
        self._progress = Progress(work.log, "Writing")
        self._answers = Keys(keys.fields, attempt.resource.location)
        #: The items that an earlier try has stored.
        self._kept: set[int] = set()
        with work.db.read() as tx:
            self._rerun = attempt.is_rerun(tx)
            self._assigned_before = assigned.was_seen(tx, attempt)
        self._assigns = not layout.key or self._assigned_before

    def _hold(self, waiting: Callable[[], None] = lambda: None) -> AbstractContextManager[Transactions]:
        return self._work.db.hold(self._attempt.resource.id, patience=patience.WRITER, waiting=waiting)

    def run(self, batches: list[Batch]) -> dict[str, int]:
        if self._rerun:
            with self._hold() as hold, hold.write() as tx:
                self._attempt.end_earlier(tx)
        legal_holds_placing.resume(self._work.db)
        for batch, table in ((each, rows) for each in batches for rows in each.live()):
            before = self._progress.passed
            for start in range(0, len(table), self._size):
                self._send(table.slice(start, self._size))
            if self._progress.passed - before < len(table):
                batch.require_kept()
        # A cleared reader gives new items, for which such a service has made new records.
        replaced = self._retire() if self._options.mode == "replace" or (self._rerun and self._assigns) else 0
        if self._kept:
            self._work.log.info(f"{len(self._kept):,} items were not sent again, since an earlier try stored them.")
        self._progress.expect(count_of(batches))
        return {**self._work.account.add(self._progress.finish()), "removed": replaced}

    @fault_point("writer.send")
    def _send(self, table: pa.Table) -> None:
        if self._rerun and self._assigns:
            self._groups.of(table)
            with self._work.db.read() as tx:
                stored = set(assigned.already_stored(tx, self._attempt, ids_of(table)))
            self._kept |= stored
            self._progress.add(received=len(stored), passed=len(stored))
            if not len(table := without_ids(table, stored)):
                return
        intent, called = self._intend(table), False
        try:
            with self._hold(lambda: self._renew(intent)) as hold:
                places = self._recheck(hold, intent)
                rows = to_rows(without_ids(table, set(ids_of(table)).difference(places)))
                called = True
                failure = self._call(hold, intent, rows, places)
        except BaseException:
            if not called:
                with suppress(DgsError), self._work.db.write() as tx:  # failing that, the lease settles it
                    self._attempt.withdraw(tx, intent)
            raise
        if failure is not None:  # only out here, since an error under the hold would undo what was recorded
            raise failure
        self._progress.add(received=len(rows), passed=len(rows))

    def _intend(self, table: pa.Table) -> Intent:
        places = [assigned.NO_PLACE] * len(table) if self._assigns else self._keys.of_rows(self._layout.rows(table))
        attempt = replace(self._attempt, removal=Removal()) if self._assigns else self._attempt
        with self._work.db.write(Lock.SHARED) as tx:
            intent = attempt.intend(tx, ids_of(table), places, self._groups.of(table))
            if self._assigns:
                assigned.forget_keys(tx, [intent.write])
        return intent

    def _renew(self, intent: Intent) -> None:
        with self._work.db.write() as tx:
            self._attempt.renew(tx, [intent])

    def _recheck(self, hold: Transactions, intent: Intent) -> dict[int, str]:
        with hold.write() as tx:
            self._attempt.renew(tx, [intent])
            writes.end_lapsed(tx, self._attempt.resource.id)
            self._attempt.recheck(tx, intent)
            places = self._attempt.places(tx, intent)
            refuse_overwriting(tx, self._attempt, places, assigned=self._assigns)
            return places

    def _call(
        self, hold: Transactions, intent: Intent, rows: list[dict[str, Any]], places: dict[int, str]
    ) -> BaseException | None:
        """Record all that is known of the outcome, and return the error if there was one."""
        answer = ask(self._function, rows, self._answers)
        if not self._assigns and answer.agrees_with(places):
            if answer.failure is None:
                with hold.write() as tx:
                    self._attempt.confirm(tx, intent, frozenset())
            return answer.failure
        doubt = answer.doubt(None if self._assigns else places, has_key_fields=bool(self._layout.key))
        found = {} if doubt else answer.places()
        with hold.write() as tx:
            self._record(tx, intent, found)
        return answer.failure or self._shortfall(len(rows), len(answer.said), len(found), doubt)

    def _record(self, tx: Tx, intent: Intent, found: dict[int, str]) -> None:
        if not self._assigns:
            self._assigns = True
            assigned.forget_keys(tx, [intent.write])
            assigned.distrust_given_keys(tx, self._attempt)
            self._work.log.warning(
                f"The function returned other keys than the items' {names(self._keys.fields)}. If the service chooses "
                "them, give key= a name that the items do not have, to be safe from a crash. If not, return nothing."
            )
        if found:
            identified = assigned.identify(tx, intent.write, found, self._answers.types)
            self._attempt.confirm(tx, identified, frozenset(), is_own=self._is_kept)
        assigned.end(tx, intent)

    def _shortfall(self, sent: int, answered: int, found: int, doubt: str | None) -> InvalidError | None:
        if found == sent:
            return None
        problem = f"it returned {answered:,}" if answered != sent else doubt or "some are empty or of another type"
        advice = "If the items have their keys already, name them in key= and return nothing."
        if self._assigned_before and self._layout.key:
            advice = "This task has returned the service's keys before. If that was a mistake, give it a new task_id."
        return InvalidError(
            f"The function got {sent:,} items for {self._attempt.resource.location} and must return the key of each, "
            f"in order, as text or integers, but {problem}. {sent - found:,} copies are unaccounted: see "
            f"`dgs copies list`. {advice}"
        )

    def _retire(self) -> int:
        """Leave to the deleter what this task wrote before and did not write now."""
        count, replacing = 0, self._options.mode == "replace"
        with self._hold() as hold:
            for found in self._attempt.leftovers(hold, other_runs=replacing, parts=self._groups.seen):
                old = [copy for copy in found if copy.write.keyed and not (copy.replaced or self._is_kept(copy))]
                with hold.write() as tx:
                    copies.mark_replaced(tx, old)
                count += len(old)
        if count:
            self._work.log.info(f"{count:,} records that this task wrote earlier now wait for its @task.dgs_deleter.")
        return count

    def _is_kept(self, copy: copies.RecordedCopy) -> bool:
        return copy.item in self._kept and copy.write.run_id == self._work.actor.run_id
