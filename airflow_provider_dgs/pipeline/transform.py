"""The Transform: derive items with a user's function."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Any, get_args

import pyarrow as pa

from airflow_provider_dgs.catalog import trails
from airflow_provider_dgs.catalog.trails import FunctionLineage
from airflow_provider_dgs.ledger.items.statuses import UnknownItemError
from airflow_provider_dgs.model.defaults import CHUNK_SIZE
from airflow_provider_dgs.model.errors import InvalidError, RetryableError
from airflow_provider_dgs.model.handles import Handle, checked_item_type, input_names
from airflow_provider_dgs.model.id_sets import IdSet
from airflow_provider_dgs.pipeline import groups
from airflow_provider_dgs.pipeline.copied_values import CopiedValues
from airflow_provider_dgs.pipeline.joined_inputs import JoinedInputs
from airflow_provider_dgs.pipeline.originals import Originals
from airflow_provider_dgs.pipeline.results import Results
from airflow_provider_dgs.pipeline.revoked.calls import Calling, RevokedCalls
from airflow_provider_dgs.pipeline.revoked.constants import Constants
from airflow_provider_dgs.pipeline.revoked.outside import WatchedFunction
from airflow_provider_dgs.records.tables import (
    ID,
    Frame,
    common_schema,
    data_fields,
    each_row,
    id_set_of,
    ids_of,
    library,
    to_frame,
    whole_of,
)
from airflow_provider_dgs.runtime.chunking import Registrar, TaskProgress
from airflow_provider_dgs.runtime.named_fields import SubjectFields, Subjects, require_fields
from airflow_provider_dgs.runtime.workspace import Workspace, chunk_rows, count_of
from airflow_provider_dgs.staging.batches import Batch, NewBatch, live_rows, missing_from, volatile_in

_CHUNKS_PER_PARTITION = 10
_RETAIN_ADVICE = "If the results are work products that must outlive their sources, set retain=True."

#: A function's arguments, and the parents that its results have unless they say otherwise.
_Call = tuple[Sequence[Any], Sequence[int] | None]


@dataclass(frozen=True, kw_only=True)
class TransformOptions:
    per: str = "item"
    by: str | Sequence[str] | None = None
    frame: Frame = "arrow"
    retain: bool = False
    lookups: Sequence[str] | None = None
    subjects: Subjects | None = None
    item_type: str | None = None
    field_lineage: trails.Declared | None = None
    chunk_size: int = CHUNK_SIZE

    def __post_init__(self) -> None:
        if self.per not in ("item", "chunk", "group", "all"):
            raise InvalidError(f'per must be "item", "chunk", "group" or "all", not {self.per!r}.')
        if self.frame not in get_args(Frame):
            raise InvalidError(f'frame must be "arrow", "pandas", "polars" or "dicts", not {self.frame!r}.')
        if (self.per == "group") != bool(self.by):
            raise InvalidError('per="group" and by= go together: by names the fields that a group shares.')
        if not isinstance(self.retain, bool):
            raise InvalidError("retain must be True or False.")
        checked_item_type(self.item_type)


def transform(
    work: Workspace, inputs: Sequence[object], function: Callable[..., Any], options: TransformOptions
) -> Handle:
    """Derive items with ``function``, which takes one argument for each of ``inputs``: handles or lists of them."""
    if len(inputs) > 1 and options.per in ("item", "chunk"):
        raise InvalidError(
            f'per="{options.per}" takes one input, but the function has {len(inputs)}. To join them use per="group" '
            'or per="all"; to treat them alike, pass them as one list.'
        )
    library(options.frame)
    sides = [work.open(items) for items in inputs]
    lineage = FunctionLineage(work, [batch for side in sides for batch in side], options.field_lineage)
    progress = TaskProgress(work.log, "Transforming")
    joined = JoinedInputs(work.ledger, sides, input_names(function, range(len(sides))), options.lookups)
    copied = CopiedValues([trails.trail_of(side) for side in sides])
    calls = _Calls(work, sides, options, progress, joined, copied)
    hints = {field.name: field.type for schema in calls.schemas for field in schema}
    with work.staging.new_batches(work.actor, awaiting=() if options.retain else work.blank_writers) as (batch,):
        if again := calls.calling(function) if batch.is_waiting else None:
            function = again.function
        try:
            with Registrar(work.ledger, progress) as registrar:
                subjects = SubjectFields(options.subjects)
                watching = joined, calls.originals, hints
                results = Results(
                    work.ledger, batch, registrar, *watching, subjects, options.retain, calls.size, copied
                )
                for arguments, parents in calls:
                    results.add(function(*arguments), parents)
                results.finish()
            revoked = again and calls.for_revoked(again, batch, lineage.declared, hints)
        except UnknownItemError as error:  # an input may have been erased and pruned meanwhile; a retry skips it
            raise RetryableError(str(error)) from None
        given = progress.received
        progress.expect(sum(map(count_of, sides)))
        work.account.add(progress.finish("" if options.retain else _RETAIN_ADVICE))
        trail = lineage.of(batch.fields, is_empty=not batch.count)
        copied.correct(trail, lineage.declared, trails.task_step(work))
        trail.declare(subjects)
        carried, unknown, volatile = (revoked.carried, revoked.unknown, revoked.volatile) if revoked else (0, (), ())
        every = list(chain.from_iterable(sides))
        left_out, varying = missing_from(every, given + carried), {*volatile, *volatile_in(every)}
        item_type = options.item_type or _inherited_type(sides)
        return batch.complete(
            work.actor.context, item_type, trail.dump(), left_out=left_out, unknown=unknown, volatile=varying
        )


def _inherited_type(sides: list[list[Batch]]) -> str | None:
    """Return the inputs' type if they agree, so that a filter's criteria go on matching. An empty input has no say."""
    handles = [batch.handle for side in sides for batch in side]
    kinds = {handle.item_type for handle in handles if handle.count} or {handle.item_type for handle in handles}
    return kinds.pop() if len(kinds) == 1 else "Record"


@dataclass(eq=False)
class _Calls:
    """The arguments of each call of the user's function, as ``per`` says."""

    work: Workspace
    sides: list[list[Batch]]
    options: TransformOptions
    progress: TaskProgress
    joined: JoinedInputs
    copied: CopiedValues

    def __post_init__(self) -> None:
        sides, options = self.sides, self.options
        self.originals = Originals(len(sides), parses_json=options.per == "item" or options.frame != "arrow")
        self.size = chunk_rows(options.chunk_size)
        self.schemas = [common_schema([*(b.schema for b in side), pa.schema({ID: pa.int64()})]) for side in sides]
        self._by = [options.by] if isinstance(options.by, str) else list(options.by or ())
        self._partitions = 1 + sum(map(count_of, sides)) // (self.size * _CHUNKS_PER_PARTITION)
        #: The items that the function has had, if a writer with ``Blank`` may want the others.
        self._given: list[IdSet] = []

    def calling(self, function: Callable[..., Any]) -> Calling:
        """Prepare to call a function for revoked items too. The ordinary calls must go through the result."""
        how = self.options.per, self._by, self.options.frame, self.size, self._partitions
        return Calling(WatchedFunction(function), Constants(function), *how)

    def for_revoked(
        self,
        calling: Calling,
        batch: NewBatch,
        lineage: Mapping[str, Sequence[str]],
        hints: Mapping[str, pa.DataType],
    ) -> RevokedCalls:
        """Make the results of revoked items."""
        work = self.work
        with Registrar(work.ledger, TaskProgress(work.log, "Transforming revoked items")) as registrar:
            # The ordinary calls have shown how the function treats ids, and these results are revoked by descent.
            unwatched = JoinedInputs(work.ledger, [], [], None), Originals(len(self.sides), parses_json=True), hints
            results = Results(
                work.ledger, batch, registrar, *unwatched, SubjectFields(None), False, self.size, CopiedValues([])
            )
            calls = RevokedCalls(work, self.sides, self.schemas, calling, lineage, IdSet.union(self._given), results)
            calls.run()
            results.finish()
        return calls

    def __iter__(self) -> Iterator[_Call]:
        per = {"item": self._items, "chunk": self._chunks, "group": self._groups, "all": self._everything}
        return per[self.options.per]()

    def _live(self, side: list[Batch]) -> Iterator[pa.Table]:
        return chain.from_iterable(batch.live() for batch in side)

    def _counted(self, table: pa.Table, side: int = 0) -> pa.Table:
        self.progress.add(received=len(table))
        self.copied.see_input(side, table)
        self.originals.give(table)
        if self.work.blank_writers:
            self._given.append(id_set_of(table))
        return table

    def _items(self) -> Iterator[_Call]:
        for table in self._live(self.sides[0]):
            yield from zip(zip(each_row(self._counted(table))), zip(ids_of(table)), strict=True)

    def _chunks(self) -> Iterator[_Call]:
        for table in self._live(self.sides[0]):
            for start in range(0, len(table), self.size):
                yield (to_frame(self._counted(table.slice(start, self.size)), self.options.frame),), None

    def _everything(self) -> Iterator[_Call]:
        tables = [
            whole_of(list(self._live(side)), schema) for side, schema in zip(self.sides, self.schemas, strict=True)
        ]
        if any(map(len, tables)):  # with no input at all, no result could have a parent
            self.joined.give_whole(tables)
            yield [to_frame(self._counted(table, n), self.options.frame) for n, table in enumerate(tables)], None

    def _groups(self) -> Iterator[_Call]:
        by = self._by
        for side, schema in zip(self.sides, self.schemas, strict=True):
            if count_of(side):
                require_fields(by, data_fields(schema), "by")
        for partition in groups.partitions([self._live(side) for side in self.sides], by, self._partitions):
            tables = [whole_of(*each) for each in zip(partition, self.schemas, strict=True)]
            live = [live_rows(self.work.ledger, *each) for each in zip(tables, self.sides, strict=True)]
            sides = [groups.Grouped(self._counted(table, n), by, self.options.frame) for n, table in enumerate(live)]
            for key in dict.fromkeys(chain.from_iterable(side.spans for side in sides)):
                self.joined.give_group(ids := [side.ids(key) for side in sides])
                yield [side.rows(key) for side in sides], list(set(chain.from_iterable(ids)))
