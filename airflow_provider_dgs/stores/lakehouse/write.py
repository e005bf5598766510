"""Write tracked rows to a table. A row replaces the one that has its key."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from functools import partial

import pyarrow as pa

from airflow_provider_dgs.formats.base import require_same_places
from airflow_provider_dgs.formats.fields import match
from airflow_provider_dgs.formats.parquet.additions import fit, roomy
from airflow_provider_dgs.model.errors import InvalidError, names
from airflow_provider_dgs.model.places import Removal
from airflow_provider_dgs.records.columns import JSON, is_text, plain_type
from airflow_provider_dgs.records.keys import places_of, required_places
from airflow_provider_dgs.records.tagged import TAGGED
from airflow_provider_dgs.stores.base import Fence, RowsAt, StoreError, Target, TargetChange, TargetShape, repeated_keys
from airflow_provider_dgs.stores.files.filesystem import failing
from airflow_provider_dgs.stores.lakehouse.changing import Dropping, FileSwap, sweep
from airflow_provider_dgs.stores.lakehouse.keyed import KeySearch, LakehouseExaminer, Located, positions_of, repeated_in
from airflow_provider_dgs.stores.lakehouse.old_versions import kept_before
from airflow_provider_dgs.stores.lakehouse.table_format import OpenTable, TableVersion

#: The option in which the ledger keeps ``keep_history``.
KEEP_SECONDS = "keep_seconds"
#: New rows are gathered in memory up to this size, so that a task makes few files.
_FILE_BYTES = 64 * 2**20


class LakehouseTarget(Target):
    per_chunk = False
    page_size = LakehouseExaminer.page_size

    def __init__(self, table: OpenTable, shape: TargetShape) -> None:
        self._table = table
        self._shape = shape
        self._search = KeySearch(table, shape.key)
        self.location, self.conn_id = table.location, table.conn_id
        self.options = {} if table.keep_history is None else {KEEP_SECONDS: table.keep_history.total_seconds()}
        self.exists = table.exists()
        self._version = self._checked() if self.exists else None

    def _checked(self) -> TableVersion:
        table, shape, version = self._table, self._shape, self._table.current()
        table.require_changeable(version, adds_rows=True)
        table.filesystem.check_erasable(table.folder)
        shape.spell_as(version.schema.names)
        found = match(version.schema.names, shape.written, str(self.location))
        if shape.is_known and (new := [name for name in shape.written if name not in found]):
            raise InvalidError(
                f"{self.location} has no column {names(new)}. Nothing was written. Add it to the table, or leave it "
                "out with columns=."
            )
        return version

    def places(self, rows: pa.Table) -> list[str]:
        places = required_places(rows, self._shape.key, self.location)
        if self._version:
            self.fitted(self._version, rows)
        return places

    def comparable(self, rows: pa.Table) -> pa.Table:
        """Give the rows as the table will store them."""
        assert self._version is not None
        own = match(self._version.schema.names, self._shape.written, str(self.location))
        return self.fitted(self._version, rows).select(list(own.values())).rename_columns(list(own))

    def look(self, places: list[str], columns: Sequence[str]) -> RowsAt:
        return LakehouseExaminer(self._search).look(places, columns)

    def create(self) -> None:
        types = {name: _column_type(kind) for name, kind in self._shape.types().items()}
        with failing("Creating", self.location):
            self._table.create(pa.schema(types))
            self._version = self._checked()
        self.location = self._table.location  # it may have an id that the table has only now

    def fitted(self, version: TableVersion, rows: pa.Table) -> pa.Table:
        """Convert rows to the table's schema, or refuse if a value would change."""
        key, fitted = self._shape.key, {}
        sources = {own: name for name, own in match(version.schema.names, self._shape.written, "The table").items()}
        for field in version.schema:
            given = rows[sources[field.name]] if field.name in sources else pa.chunked_array([pa.nulls(len(rows))])
            if sources.get(field.name) in key and is_text(field.type):
                given = pa.chunked_array([places_of([given])], pa.string())
            fitted[field.name] = fit(given, field.name, plain_type(field.type))
            if fitted[field.name] is None or (given.null_count and not field.nullable):
                raise InvalidError(
                    f"Some items do not fit the column {field.name!r} of {self.location}, which is "
                    f"{plain_type(field.type)}{'' if field.nullable else ' not null'}. Nothing was written. "
                    "Convert or fill that field in a transform."
                )
        stored = {name: fitted[own] for own, name in sources.items()}
        require_same_places(rows, key, places_of([stored[name] for name in key]), str(self.location))
        return pa.table(fitted)

    @contextmanager
    def change(self, fence: Fence, *, seconds: float) -> Iterator[TargetChange]:
        table, swap = self._table, None
        try:
            with failing("Writing to", self.location):
                sweep(table, fence)
                with closing(swap := FileSwap(table, base := self._checked())):
                    yield (edits := _Edits(self, base, swap, fence))
                    edits.flush()
                    mark = swap.commit(partial(self._replaced, edits), fence)
                # Also if no row was there: a killed try, or someone else, may have left it in the old versions.
                self.displaced = kept_before(table, table.current().mark if mark is None else mark)
        except (StoreError, InvalidError) as error:
            error.refused = not (swap and swap.may_have_committed)
            raise

    def _replaced(self, edits: _Edits, version: TableVersion) -> Dropping:
        located = self._search.locate(version, edits.removed | edits.written)
        if repeated := repeated_in(located):
            raise repeated_keys(self.location, self._shape.key, len(repeated))
        overwritten = {file: [row for row in rows if row.place in edits.written] for file, rows in located.items()}
        self._require_nothing_lost(version, overwritten)
        return {file: positions_of(rows) for file, rows in located.items()}

    def _require_nothing_lost(self, version: TableVersion, overwritten: Located) -> None:
        written = match(version.schema.names, self._shape.written, str(self.location)).values()
        others = [name for name in version.schema.names if name not in written]
        for _, rows in self._search.whole_rows(version, overwritten) if others else ():
            if filled := [name for name in others if rows[name].null_count < len(rows)]:
                raise InvalidError(
                    f"The items would replace rows of {self.location} that have values in {names(filled)}, which they "
                    "lack. Nothing was changed. A row is written whole, so give the items those fields too."
                )


class _Edits:
    """The writes and removals of one change."""

    def __init__(self, target: LakehouseTarget, base: TableVersion, swap: FileSwap, fence: Fence) -> None:
        self._fitted = partial(target.fitted, base)
        self._swap = swap
        self._fence = fence
        self._waiting: list[pa.Table] = []
        self._bytes = 0
        self.removed: set[str] = set()
        self.written: set[str] = set()

    def remove(self, places: list[str], how: Removal) -> dict[str, str]:
        self.removed.update(places)
        return {}

    def write(self, places: list[str], rows: pa.Table) -> None:
        self.written.update(places)
        self._waiting.append(fitted := self._fitted(rows))
        self._bytes += fitted.nbytes
        if self._bytes >= _FILE_BYTES:
            self.flush()

    def flush(self) -> None:
        if waiting := [rows for rows in self._waiting if len(rows)]:
            self._fence()
            self._swap.append(pa.concat_tables(waiting))
        self._waiting, self._bytes = [], 0


def _column_type(kind: pa.DataType) -> pa.DataType:
    """Choose a new column's type. Mixed values and dicts become text, as does a column that shows no type."""
    if kind in (TAGGED, JSON) or pa.types.is_null(kind):
        return pa.string()
    return pa.list_(_column_type(kind.value_type)) if pa.types.is_list(kind) else roomy(plain_type(kind))
