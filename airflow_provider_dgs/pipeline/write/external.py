"""The Writer for an ``External``: record copies, call the user's function, and judge the keys that it returns."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from itertools import zip_longest
from typing import Any

import pyarrow as pa

from airflow_provider_dgs.ledger.bindings import TargetClaim
from airflow_provider_dgs.ledger.copies.lookup import Intent, RecordedCopy
from airflow_provider_dgs.ledger.writing import WriteTurn, Writing
from airflow_provider_dgs.model.accounts import Dataset
from airflow_provider_dgs.model.descriptions import UNNAMED_KEY, External, locate_external
from airflow_provider_dgs.model.errors import InvalidError, names
from airflow_provider_dgs.model.fault_points import fault_point
from airflow_provider_dgs.model.places import Removal
from airflow_provider_dgs.model.schemas import Schema, Site
from airflow_provider_dgs.pipeline.write.layout import FieldLayout
from airflow_provider_dgs.pipeline.write.replacement import ReplaceGroups
from airflow_provider_dgs.pipeline.write.seen_keys import SeenKeys
from airflow_provider_dgs.pipeline.write.writer import WriteOptions, catalogue
from airflow_provider_dgs.records.tables import ID, data_fields, id_set_of, ids_of, to_rows, without_ids
from airflow_provider_dgs.runtime.chunking import TaskProgress
from airflow_provider_dgs.runtime.workspace import Workspace, chunk_rows, count_of
from airflow_provider_dgs.staging.batches import Batch
from airflow_provider_dgs.stores.functions import Keys, refuse_async

Send = Callable[[list[dict[str, Any]]], object]
_SUCCESS_CODES = frozenset(map(str, range(200, 209)))


def write_external(
    work: Workspace, items: object, target: External, function: Send, options: WriteOptions
) -> dict[str, int]:
    """Write items through a user's function. In the counts, ``removed`` are the copies left for the deleter."""
    options.refuse_adding_columns()
    location = locate_external(target, "target")
    batches = work.open(items)
    keys = Keys(target.key or UNNAMED_KEY, location)
    given = any(name in keys.fields for batch in batches for name in data_fields(batch.schema))
    layout = FieldLayout(batches, keys.fields if given else [], options.groups)
    if given:
        with closing(SeenKeys(keys.fields, location)) as seen:
            for rows in (rows for batch in batches for rows in batch.live()):
                seen.gather(keys.of_rows(layout.rows(rows)))
            seen.require_distinct()
    elif target.key and layout.is_known:
        work.log.info(f"The items have no field {names(keys.fields)}, so the function must return the service's keys.")
    resource = work.ledger.resources.claim(TargetClaim(location, "", keys.fields))
    work.account.writes = [written := Dataset(location, fields=dict.fromkeys(layout.written))]
    entry = catalogue(work, written, partial(Schema, Site(location)), layout, batches, options)
    with work.ledger.writing(resource, work.actor, layout.rest, Removal(key_types=keys.types)) as writing:
        counts = _ServiceWriter(work, writing, layout, keys, function, options).run(batches)
    written.rows = counts["out"]
    entry.finish(replaced=False)  # the old records stay until a deleter has run
    return counts


@dataclass(eq=False)
class _ServiceWriter:
    work: Workspace
    writing: Writing
    layout: FieldLayout
    keys: Keys
    function: Send
    options: WriteOptions

    def __post_init__(self) -> None:
        self._size = chunk_rows(self.options.chunk_size)
        self._groups = ReplaceGroups(self.work.ledger, self.options.groups)
        self._progress = TaskProgress(self.work.log, "Writing")
        self._answers = Keys(self.keys.fields, self.writing.resource.location)
        #: The items that an earlier try has stored.
        self._kept: set[int] = set()
        self._assigned_before = self.writing.has_assigned_keys()
        self._assigns = not self.layout.key or self._assigned_before

    def run(self, batches: list[Batch]) -> dict[str, int]:
        for batch, table in ((each, rows) for each in batches for rows in each.live()):
            before = self._progress.passed
            for start in range(0, len(table), self._size):
                self._send(table.slice(start, self._size))
            if self._progress.passed - before < len(table):
                batch.require_kept()
        # A cleared reader gives new items, for which such a service has made new records.
        replaces = self.options.mode == "replace" or (self.writing.is_rerun and self._assigns)
        replaced = self._retire() if replaces else 0
        if self._kept:
            self.work.log.info(f"{len(self._kept):,} items were not sent again, since an earlier try stored them.")
        self._progress.expect(count_of(batches))
        return {**self.work.account.add(self._progress.finish()), "removed": replaced}

    @fault_point("writer.send")
    def _send(self, table: pa.Table) -> None:
        if self.writing.is_rerun and self._assigns:
            self._groups.of(table)
            stored = self.writing.already_stored(id_set_of(table))
            self._kept.update(stored)
            self._progress.add(received=len(stored), passed=len(stored))
            if not len(table := without_ids(table, stored)):
                return
        given = None if self._assigns else self.keys.of_rows(self.layout.rows(table))
        intent = self.writing.intend(ids_of(table), given, self._groups.of(table))
        with self.writing.turn([intent]) as turn:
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
        answer, was_keyed = _ask(self.function, rows, self._answers), not self._assigns
        if was_keyed and answer.agrees_with(places):
            if answer.failure is None:
                turn.confirm(intent)
            return answer.failure
        doubt = answer.doubt(places if was_keyed else None, has_key_fields=bool(self.layout.key))
        found = {} if doubt else answer.places()
        if was_keyed:
            self._assigns = True
            self.work.log.warning(
                f"The function returned other keys than the items' {names(self.keys.fields)}. If the service chooses "
                "them, give key= a name that the items do not have, to be safe from a crash. If not, return nothing."
            )
        turn.confirm_assigned(intent, found, self._answers.types, self._is_kept, was_keyed=was_keyed)
        return answer.failure or self._shortfall(len(rows), len(answer.said), len(found), doubt)

    def _shortfall(self, sent: int, answered: int, found: int, doubt: str | None) -> InvalidError | None:
        if found == sent:
            return None
        problem = f"it returned {answered:,}" if answered != sent else doubt or "some are empty or of another type"
        advice = "If the items have their keys already, name them in key= and return nothing."
        if self._assigned_before and self.layout.key:
            advice = "This task has returned the service's keys before. If that was a mistake, give it a new task_id."
        return InvalidError(
            f"The function got {sent:,} items for {self.writing.resource.location} and must return the key of each, "
            f"in order, as text or integers, but {problem}. {sent - found:,} copies are unaccounted: see "
            f"`dgs copies list`. {advice}"
        )

    def _retire(self) -> int:
        """Leave to the deleter what this task wrote before and did not write now."""
        count, replacing = 0, self.options.mode == "replace"
        with self.writing.turn() as turn:
            for found in turn.leftovers(other_runs=replacing, parts=self._groups.seen):
                old = [copy for copy in found if copy.write.keyed and not (copy.replaced or self._is_kept(copy))]
                turn.leave_to_deleter(old)
                count += len(old)
        if count:
            self.work.log.info(f"{count:,} records that this task wrote earlier now wait for its @task.dgs_deleter.")
        return count

    def _is_kept(self, copy: RecordedCopy) -> bool:
        return copy.item in self._kept and copy.write.run_id == self.work.actor.run_id


@dataclass(frozen=True)
class _ServiceAnswer:
    #: The items that were sent, and the place that each returned value stands for, if any.
    ids: list[int]
    said: list[str | None]
    #: Whether the function sorted its list in place.
    reordered: bool
    failure: BaseException | None

    def agrees_with(self, places: Mapping[int, str]) -> bool:
        """Whether it names no other key than each item has already."""
        return all(place in (None, places.get(item)) for item, place in zip_longest(self.ids, self.said))

    def doubt(self, given: Mapping[int, str] | None, *, has_key_fields: bool) -> str | None:
        """Tell why an answer of the right length may still give an item another's key.

        :param given: The items' own places, unless the service is known to assign them.
        """
        if self.reordered:
            return "it changed the order of its list"
        if has_key_fields and len(set(self.said)) < len(self.said):  # more likely status codes than merged records
            return "some are empty or repeated"
        if given is not None and {None, *given.values()}.issuperset(self.said):
            return "they are the items' own keys in another order"
        if given is not None and _SUCCESS_CODES.issuperset(self.said):
            return "they look like HTTP status codes"
        return None

    def places(self) -> dict[int, str]:
        """Pair items with their keys. Keys that stop short of an error are in order; any other miscount pairs none."""
        count, sent = len(self.said), len(self.ids)
        if count == sent or (self.failure is not None and count < sent):
            return {item: place for item, place in zip(self.ids, self.said, strict=False) if place}
        return {}


def _ask(function: Send, rows: list[dict[str, Any]], keys: Keys) -> _ServiceAnswer:
    """Call the user's function. What it raises is in the answer, with the keys that it had yielded by then."""
    ids, given, returned, failure = [row[ID] for row in rows], list(rows), [], None
    try:
        for key in _returned_keys(function(given)) if rows else ():
            returned.append(key)
    except BaseException as error:
        failure = error
    before, after = list(map(id, rows)), list(map(id, given))
    return _ServiceAnswer(
        ids, list(map(keys.of_new, returned)), before != after and sorted(before) == sorted(after), failure
    )


def _returned_keys(result: object) -> Iterator[object]:
    refuse_async(result)
    if isinstance(result, Iterable) and not isinstance(result, (str, bytes, Mapping, set, frozenset)):
        yield from result
    elif result is not None:
        raise InvalidError(
            f"The function returned a {type(result).__name__}. Return a list with the service's key for each item, "
            "in order, or nothing if the items have their keys already."
        )
