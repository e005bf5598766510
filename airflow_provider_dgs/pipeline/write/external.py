"""The Writer for an ``External``: record copies, then call the user's function."""

from __future__ import annotations

from contextlib import closing
from functools import partial
from typing import Any

import pyarrow as pa

from airflow_provider_dgs.ledger.bindings import TargetClaim
from airflow_provider_dgs.ledger.copies.lookup import Intent, RecordedCopy
from airflow_provider_dgs.ledger.writing import WriteTurn, Writing
from airflow_provider_dgs.model.accounts import Dataset
from airflow_provider_dgs.model.errors import InvalidError, names
from airflow_provider_dgs.model.fault_points import fault_point
from airflow_provider_dgs.model.places import Removal
from airflow_provider_dgs.model.schemas import Schema, Site
from airflow_provider_dgs.model.services import UNNAMED_KEY, External, locate_external
from airflow_provider_dgs.pipeline.write.layout import Layout
from airflow_provider_dgs.pipeline.write.replacement import ReplaceGroups
from airflow_provider_dgs.pipeline.write.seen_keys import SeenKeys
from airflow_provider_dgs.pipeline.write.service_answers import Send, ask
from airflow_provider_dgs.pipeline.write.writer import WriteOptions, catalogue
from airflow_provider_dgs.records.tables import data_fields, id_set_of, ids_of, to_rows, without_ids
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
    resource = work.ledger.bindings.claim(TargetClaim(location, "", keys.fields))
    work.account.writes = [written := Dataset(location, fields=dict.fromkeys(layout.written))]
    entry = catalogue(work, written, partial(Schema, Site(location)), layout, batches, options)
    with work.ledger.writing(resource, work.actor, layout.rest, Removal(key_types=keys.types)) as writing:
        counts = _ServiceWriter(work, writing, layout, keys, function, options).run(batches)
    written.rows = counts["out"]
    entry.finish(replaced=False)  # the old records stay until a deleter has run
    return counts


class _ServiceWriter:
    def __init__(
        self, work: Workspace, writing: Writing, layout: Layout, keys: Keys, function: Send, options: WriteOptions
    ) -> None:
        self._work = work
        self._writing = writing
        self._layout = layout
        self._keys = keys
        self._function = function
        self._options = options
        self._size = chunk_rows(options.chunk_size)
        self._groups = ReplaceGroups(work.ledger, options.groups)
        self._progress = Progress(work.log, "Writing")
        self._answers = Keys(keys.fields, writing.resource.location)
        #: The items that an earlier try has stored.
        self._kept: set[int] = set()
        self._assigned_before = writing.has_assigned_keys()
        self._assigns = not layout.key or self._assigned_before

    def run(self, batches: list[Batch]) -> dict[str, int]:

        for batch, table in ((each, rows) for each in batches for rows in each.live()):
            before = self._progress.passed
            for start in range(0, len(table), self._size):
                self._send(table.slice(start, self._size))
            if self._progress.passed - before < len(table):
                batch.require_kept()
        # A cleared reader gives new items, for which such a service has made new records.
        replaced = (
            self._retire() if self._options.mode == "replace" or (self._writing.is_rerun and self._assigns) else 0
        )
        if self._kept:
            self._work.log.info(f"{len(self._kept):,} items were not sent again, since an earlier try stored them.")
        self._progress.expect(count_of(batches))
        return {**self._work.account.add(self._progress.finish()), "removed": replaced}

    @fault_point("writer.send")
    def _send(self, table: pa.Table) -> None:
        if self._writing.is_rerun and self._assigns:
            self._groups.of(table)
            stored = self._writing.already_stored(id_set_of(table))
            self._kept.update(stored)
            self._progress.add(received=len(stored), passed=len(stored))
            if not len(table := without_ids(table, stored)):
                return
        given = None if self._assigns else self._keys.of_rows(self._layout.rows(table))
        intent = self._writing.intend(ids_of(table), given, self._groups.of(table))
        with self._writing.turn([intent]) as turn:
            turn.kept_versions().refuse_overwriting(places := turn.places(intent), assigned=self._assigns)
            rows = to_rows(without_ids(table, id_set_of(table) - places))
            turn.hand_over()
            failure = self._call(turn, intent, rows, places)
        if failure is not None:  # only out here, since an error under the lock would undo what was recorded
            raise failure
        self._progress.add(received=len(rows), passed=len(rows))

    def _call(
        self, turn: WriteTurn, intent: Intent, rows: list[dict[str, Any]], places: dict[int, str]
    ) -> BaseException | None:
        """Call the function, record all that is known of the outcome, and return the error if there was one."""
        answer, was_keyed = ask(self._function, rows, self._answers), not self._assigns
        if was_keyed and answer.agrees_with(places):
            if answer.failure is None:
                turn.confirm(intent)
            return answer.failure
        doubt = answer.doubt(places if was_keyed else None, has_key_fields=bool(self._layout.key))
        found = {} if doubt else answer.places()
        if was_keyed:
            self._assigns = True
            self._work.log.warning(
                f"The function returned other keys than the items' {names(self._keys.fields)}. If the service chooses "
                "them, give key= a name that the items do not have, to be safe from a crash. If not, return nothing."
            )
        turn.confirm_assigned(intent, found, self._answers.types, self._is_kept, was_keyed=was_keyed)
        return answer.failure or self._shortfall(len(rows), len(answer.said), len(found), doubt)

    def _shortfall(self, sent: int, answered: int, found: int, doubt: str | None) -> InvalidError | None:
        if found == sent:
            return None
        problem = f"it returned {answered:,}" if answered != sent else doubt or "some are empty or of another type"
        advice = "If the items have their keys already, name them in key= and return nothing."
        if self._assigned_before and self._layout.key:
            advice = "This task has returned the service's keys before. If that was a mistake, give it a new task_id."
        return InvalidError(
            f"The function got {sent:,} items for {self._writing.resource.location} and must return the key of each, "
            f"in order, as text or integers, but {problem}. {sent - found:,} copies are unaccounted: see "
            f"`dgs copies list`. {advice}"
        )

    def _retire(self) -> int:
        """Leave to the deleter what this task wrote before and did not write now."""
        count, replacing = 0, self._options.mode == "replace"
        with self._writing.turn() as turn:
            for found in turn.leftovers(other_runs=replacing, parts=self._groups.seen):
                old = [copy for copy in found if copy.write.keyed and not (copy.replaced or self._is_kept(copy))]
                turn.leave_to_deleter(old)
                count += len(old)
        if count:
            self._work.log.info(f"{count:,} records that this task wrote earlier now wait for its @task.dgs_deleter.")
        return count

    def _is_kept(self, copy: RecordedCopy) -> bool:
        return copy.item in self._kept and copy.write.run_id == self._work.actor.run_id
