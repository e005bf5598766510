"""The Reader: register the rows of a source as items, and stage them."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import nullcontext
from dataclasses import dataclass
from datetime import timedelta
from functools import partial
from itertools import cycle
from typing import Any

import pyarrow as pa

from airflow_provider_dgs.catalog.filling.added_fields import AddedFields
from airflow_provider_dgs.catalog.filling.reading import SourceEntry
from airflow_provider_dgs.catalog.trails import Declared, Trail
from airflow_provider_dgs.ledger.ledger import Ledger
from airflow_provider_dgs.ledger.registration import NewItems
from airflow_provider_dgs.model.accounts import Dataset
from airflow_provider_dgs.model.defaults import CHUNK_SIZE
from airflow_provider_dgs.model.descriptions import Description, External, locate_external
from airflow_provider_dgs.model.errors import InvalidError
from airflow_provider_dgs.model.handles import Handle, checked_item_type
from airflow_provider_dgs.model.parents import Parents
from airflow_provider_dgs.model.times import epoch
from airflow_provider_dgs.pipeline.deletes.detection import DeleteDetector, DeleteOptions
from airflow_provider_dgs.pipeline.stored_rows import ReadLinker
from airflow_provider_dgs.records.columns import to_values
from airflow_provider_dgs.records.tables import ABSENT, ID, data_fields, to_rows, types_in
from airflow_provider_dgs.runtime.chunking import Buffer, Registrar, TaskProgress
from airflow_provider_dgs.runtime.named_fields import SubjectFields, Subjects, require_fields
from airflow_provider_dgs.runtime.workspace import Workspace, chunk_rows, count_of, whole_number
from airflow_provider_dgs.staging.batches import Batch, NewBatch, missing_from
from airflow_provider_dgs.stores import registry
from airflow_provider_dgs.stores.abilities import Read
from airflow_provider_dgs.stores.base import Source
from airflow_provider_dgs.stores.functions import ServiceSource

_MAX_SHARDS = 1024  # Airflow's default limit on mapped tasks


@dataclass(frozen=True, kw_only=True)
class ReadOptions(DeleteOptions):
    subjects: Subjects | None = None
    identifies: Sequence[str] | None = None
    expires_in: timedelta | None = None
    expiry_field: str | None = None
    other_contexts: str | None = None
    shards: int | str = 1
    item_type: str | None = None
    add_fields: Mapping[str, str] | None = None
    field_lineage: Declared | None = None
    chunk_size: int = CHUNK_SIZE


def read(work: Workspace, source: Description, options: ReadOptions, items: object = None) -> list[Handle]:
    """Read a described source, and return one handle for each shard."""
    inputs = None if items is None else work.open(items)
    expiry = _Expiry(options.expires_in, options.expiry_field, work.ledger)
    wanted = [*SubjectFields(options.subjects).fields, *expiry.fields]
    with registry.require(Read, source, "source").open_source(work.connections, source, wanted) as opened:
        conn_id = getattr(source, "conn_id", None)
        work.account.reads = [Dataset(each, conn_id) for each in opened.datasets]
        return _read(work, opened, options, inputs)


def read_function(
    work: Workspace,
    source: External | None,
    function: Callable[..., object],
    options: ReadOptions,
    items: object = None,
) -> list[Handle]:
    """Read what a user's function gives. It takes one input item if there are ``items``, and otherwise nothing."""
    location, key = (None, None) if source is None else (locate_external(source, "source"), source.key)
    opened = ServiceSource(location, key or (), (lambda _: function()) if items is None else function)
    work.account.reads = [Dataset(location)] if location else []
    return _read(work, opened, options, None if items is None else work.open(items))


def _read(work: Workspace, source: Source, options: ReadOptions, inputs: list[Batch] | None) -> list[Handle]:
    item_type = checked_item_type(options.item_type) or source.item_type
    shards = whole_number("shards", options.shards, _MAX_SHARDS)
    with work.staging.new_batches(work.actor, shards, awaiting=work.blank_writers) as batches:
        trail = (run := _ReadRun(work, source, options, batches, inputs)).run().dump()
        if waiting := sum(batch.revoked for batch in batches):
            work.log.info(f"{waiting:,} of the dropped rows wait in staging, for writers with Blank alone.")
        return [
            batch.complete(work.actor.context, item_type, trail, left_out=0 if number else run.left_out)
            for number, batch in enumerate(batches)
        ]


class _ReadRun:
    def __init__(
        self, work: Workspace, source: Source, options: ReadOptions, batches: list[NewBatch], inputs: list[Batch] | None
    ) -> None:
        self._work = work
        self._source = source
        self._options = options
        self._inputs = inputs
        self._batches = batches
        self._entry = SourceEntry(work, source, inputs, options.field_lineage)
        self._added = AddedFields(work, source, options.add_fields)
        self._turns = cycle(batches)
        self._size = chunk_rows(options.chunk_size)
        self._subjects = SubjectFields(options.subjects, options.identifies)
        self._expiry = _Expiry(options.expires_in, options.expiry_field, work.ledger)
        self._linker = ReadLinker(work, source, options.other_contexts, batches[0].id)
        self._deletes = None
        if options.looks_for_deletes():
            origin, is_driven = self._linker.origin, inputs is not None
            self._deletes = DeleteDetector(work, source, options, batches[0].id, origin, is_driven=is_driven)
        self._progress = TaskProgress(work.log, "Reading")
        self._schema: pa.Schema | None = None
        self._fields: dict[str, str | None] = {}
        #: The revoked input items, for which nothing is read, and the rows that were screened out.
        self.left_out = 0

    def run(self) -> Trail:
        with self._deletes or nullcontext():
            trail = self._read_all()
            if self._deletes:
                self._deletes.finish(has_subjects=bool(self._subjects.pairs or self._entry.subjects.pairs))
        return trail

    def _read_all(self) -> Trail:
        inputs, deletes = self._inputs, self._deletes
        keys = [*self._linker.keys, *(deletes.fields if deletes else ())]
        with self._linker.screen, Registrar(self._work.ledger, self._progress) as registrar:
            buffer = Buffer(self._size, partial(self._share_out, registrar))
            for item, parents in [({}, ())] if inputs is None else self._driving(inputs):
                for fetched in self._source.fetch(keys, item, self._size):
                    self._check(fetched)
                    rows, soft_deleted = deletes.sift(fetched) if deletes else (fetched, None)
                    if soft_deleted and self._options.identifies:  # other tables' rows may have only the linked id
                        registrar.add_links(self._work.actor, self._subjects.hashed(self._work.ledger, soft_deleted))
                    buffer.add(rows, Parents.same(parents, len(rows)))
            if self._fields:
                self._require(list(self._fields))
            buffer.flush()
            self._subjects.require_paths()
        account = self._work.account
        account.add(self._progress.finish())
        account.counts["read"] = self._progress.received
        for dataset in (each for each in account.reads if each.location == self._source.location):
            dataset.rows, dataset.fields = self._progress.received, self._fields
        declared = None if self._options.subjects is None else self._subjects
        return self._entry.finish(self._progress.received, self._options.expires_in, declared)

    def _driving(self, inputs: list[Batch]) -> Iterator[tuple[dict[str, Any], tuple[int, ...]]]:
        used = 0
        for table in (table for batch in inputs for table in batch.live()):
            used += len(table)
            yield from ((item, (item[ID],)) for item in to_rows(table))
        self.left_out += missing_from(inputs, used)
        self._work.log.info(f"Ran for {used:,} input items; {count_of(inputs) - used:,} more were dropped as revoked.")

    def _check(self, rows: pa.Table) -> None:
        if self._schema is not None and rows.schema == self._schema:
            return
        self._schema, schema = rows.schema, self._source.payload(rows).schema
        fields = data_fields(schema)
        self._fields.update(types_in(schema))
        # Dicts may differ in their fields, so only their end shows that one is missing.
        if fields and ABSENT not in schema.names:
            self._require(fields)
        self._added.check(fields)
        self._entry.see(self._fields)
        for batch in self._batches:
            batch.declare(schema)
            batch.declare(self._added.schema)

    def _require(self, fields: list[str]) -> None:
        self._subjects.require(fields)
        require_fields(self._expiry.fields, fields, "expiry_field")

    def _share_out(self, registrar: Registrar, rows: pa.Table, parents: Parents) -> None:
        """Give a full chunk to the next shard. The last chunk is split, so that small inputs spread too."""
        is_full = len(rows) == self._size
        if suspects := self._linker.screen.suspects(rows):
            self._progress.add(received=len(suspects), dropped=len(suspects))
            self.left_out += len(suspects)
            if not (kept := [position for position in range(len(rows)) if position not in suspects]):
                return
            rows, parents = rows.take(kept), parents[kept]
        ways = 1 if is_full else min(len(self._batches), len(rows))
        for number in range(ways):
            start, stop = len(rows) * number // ways, len(rows) * (number + 1) // ways
            self._register(registrar, rows.slice(start, stop - start), parents[start:stop])

    def _register(self, registrar: Registrar, rows: pa.Table, parents: Parents) -> None:
        expires_at = self._expiry.times(rows)
        subjects = self._entry.subjects if self._options.subjects is None else self._subjects
        draft = NewItems(
            parents,
            subjects=subjects.hashed(self._work.ledger, rows),
            expires_at=expires_at,
            expired=self._expiry.overdue(expires_at),
            spendable=True,
            resource=self._linker.origin,
        )
        self._progress.add(received=len(rows))
        payload = self._added.to(self._source.payload(rows), rows, self._entry.properties)
        then = self._deletes.recorder(rows) if self._deletes else None
        registrar.register(next(self._turns), payload, draft, partial(self._linker.link, rows=rows, draft=draft), then)


class _Expiry:
    """Gives items an expiry: ``after`` their ``field``'s time or, if they have none, the ledger's time of reading."""

    def __init__(self, after: timedelta | None, field: str | None, ledger: Ledger) -> None:
        if after is not None and (not isinstance(after, timedelta) or after < timedelta(0)):
            raise InvalidError("expires_in must be a timedelta that is not negative, such as timedelta(days=30).")
        if after is None and field is not None:
            raise InvalidError(
                "expiry_field needs expires_in. If the field is the expiry time itself, use timedelta(0)."
            )
        self._after = after
        self._field = field
        self._ledger = ledger
        self._began = 0.0 if after is None else ledger.now()
        self.fields = [] if field is None else [field]

    def overdue(self, times: list[float | None] | None) -> list[int]:
        """Find the positions of rows that expired before the task began. Each load would otherwise bring them back."""
        return [position for position, at in enumerate(times or ()) if at is not None and at < self._began]

    def times(self, table: pa.Table) -> list[float | None] | None:
        if self._after is None:
            return None
        now, seconds = self._ledger.now(), self._after.total_seconds()
        if self._field not in table.column_names:
            return [now + seconds] * len(table)
        try:
            return [(now if value is None else epoch(value)) + seconds for value in to_values(table[self._field])]
        except ValueError:
            raise InvalidError(
                f"expiry_field {self._field!r} has a value that is not a date, a time or ISO 8601 text. "
                "Convert it first, as in a SqlQuery."
            ) from None
