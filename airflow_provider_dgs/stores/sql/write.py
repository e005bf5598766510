"""A ``SqlTable`` that is to be written: checked, and created if it is missing."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence, Set
from contextlib import contextmanager
from dataclasses import replace
from typing import Any
from uuid import UUID

import pyarrow as pa
import sqlalchemy as sa

from airflow_provider_dgs.model.blanks import is_random
from airflow_provider_dgs.model.descriptions import Blank, SqlTable
from airflow_provider_dgs.model.errors import InvalidError, names
from airflow_provider_dgs.model.fault_points import fault_point
from airflow_provider_dgs.model.places import Deleted, Removal
from airflow_provider_dgs.model.schemas import Schema
from airflow_provider_dgs.model.sql_text import split_name
from airflow_provider_dgs.records.columns import to_array, to_values
from airflow_provider_dgs.stores.abilities import TargetColumns
from airflow_provider_dgs.stores.base import Fence, RowsAt, Target, TargetChange, TargetShape
from airflow_provider_dgs.stores.sql import describe
from airflow_provider_dgs.stores.sql.blanking import require_blankable, require_drawable
from airflow_provider_dgs.stores.sql.connect import require_table
from airflow_provider_dgs.stores.sql.dialects.generic import SqlDatabase
from airflow_provider_dgs.stores.sql.new_columns import NewColumns
from airflow_provider_dgs.stores.sql.random_values import form_of
from airflow_provider_dgs.stores.sql.rows import KEPT, KeyedRows
from airflow_provider_dgs.stores.sql.tables import Key, Table, sql_name

_CREATE_SECONDS = 300


def key_of(target: SqlTable) -> list[str]:
    if target.where is not None:
        raise InvalidError("where= selects rows to read and has no meaning for a target. Filter in a transform.")
    return sorted(TargetColumns.of(target, target.table).key)


def removal_of(target: SqlTable) -> Removal:
    blank = target.on_revoke.columns if isinstance(target.on_revoke, Blank) else None
    return Removal.of(blank, target.allow_cascade)


def check(table: Table, target: SqlTable, written: list[str]) -> None:
    if table.unwritable:
        raise InvalidError(f"{table.location} cannot be a target, because {table.unwritable}. Write to a plain table.")
    table.require(
        written,
        "a field of the batch; add the column, or choose fields with columns=; add_columns=True adds any but a key",
    )
    others = sorted(table.without_default().difference(written))
    if others and target.on_revoke is None:
        raise InvalidError(
            f"{table.location} has the column {names(others)}, which this task does not write, so deleting a row "
            'could destroy data that is not ours. Say what revocation does: on_revoke="delete" or Blank([...]).'
        )
    blank = dict(removal_of(target).blank or ())
    if keys := [name for name in key_of(target) if name in blank]:
        raise InvalidError(f"Blank names the key column {names(keys)}. A blanked row is read back by its key.")
    require_blankable(table, blank)


def _refuse_generated(table: Table, written: list[str]) -> None:
    if generated := [name for name in written if table.columns[name].is_generated]:
        raise InvalidError(
            f"{table.location} computes the generated column {names(generated)} itself, so the items' values cannot "
            "be written there. Nothing was written. List the other fields in columns=, or make it a plain column."
        )


class _NewTable:
    """A table that does not exist yet."""

    def __init__(self, database: SqlDatabase, target: SqlTable, fields: Mapping[str, pa.DataType]) -> None:
        self._database = database
        self._target = target
        key = target.key or key_of(target)
        schema, name = split_name(target.table)
        for field in fields:
            database.require_short_name(field)
        types = {
            field: database.column_type(kind, key_width=len(key) if field in key else 0)
            for field, kind in fields.items()
        }
        types = {database.named(field): kind for field, kind in types.items()}
        schema, name = schema and database.named(schema), database.named(name)
        self._definition = sa.Table(
            sql_name(name),
            sa.MetaData(),
            *(sa.Column(sql_name(field), kind, autoincrement=False) for field, kind in types.items()),
            sa.PrimaryKeyConstraint(*map(database.named, key)),
            schema=schema,
        )
        columns = {field: database.column(field, kind) for field, kind in types.items()}
        #: What it will be like.
        self.table = Table(database.locate(schema, name), schema, name, columns)

    @fault_point("sql.create")
    def create(self) -> Table:
        """Create it. Parallel writers may all try, and one does."""
        with self._database.transaction(None, seconds=_CREATE_SECONDS):
            if self._database.find(self.table.schema, self.table.name) is None:
                guarded = not self._database.has_transactional_ddl
                self._database.connection.execute(sa.schema.CreateTable(self._definition, if_not_exists=guarded))
        return require_table(self._database, self._target.conn_id, self._target.table)


class TableTarget(Target):
    converts_values = True

    def __init__(self, database: SqlDatabase, target: SqlTable, shape: TargetShape) -> None:
        self._database = database
        self._target = target
        self._shape = shape
        self.conn_id = target.conn_id
        self.displaced = Deleted(verified=database.forgets_deleted_rows)
        self.removal = removal_of(target)
        schema, name = split_name(target.table)
        database.require_short_name(name)
        table = database.find(schema, name)
        self.exists = table is not None
        self._postponed: Sequence[str] = ()
        if table is None and shape.is_known:
            self._new = _NewTable(database, target, shape.types())
            table = self._new.table
        elif table is not None and shape.is_known and shape.adds_columns:
            named = [*(target.columns or ()), *dict(self.removal.blank or ())]
            self._added = NewColumns(database, table, shape, named)
            table, self.new_columns = self._added.table, list(self._added.types)
            self._postponed = self._added.postponed
        if table is not None:
            self._use(table)

    def _use(self, table: Table) -> None:
        if self._shape.is_known:
            self._shape.spell_as(table.columns)
            # A parallel writer that has values for a postponed column may have added it by now.
            check(table, self._target, [*self._shape.written, *(table.columns.keys() & self._postponed)])
            _refuse_generated(table, self._shape.written)
            if self.exists:
                there = {name: value for name, value in self.removal.blank or () if name not in self.new_columns}
                require_drawable(self._database, table, there)
        self.has_triggers = self._database.has_triggers(table)
        self._database.connection.rollback()
        self._rows = KeyedRows(self._database, Key(table, self._shape.key))
        if self.exists and not self.new_columns:
            self.page_size = self._rows.page_size(self.page_size)
        self.location, self.respells = table.location, self._database.respells_keys and not self._rows.key.exact
        # Rows from before a column was added have nobody else's data in it, so replacing may take them whole.
        self.filled = table.without_default().difference(
            self._shape.written if self._shape.adds_columns else self._shape.key
        )

    def create(self) -> None:
        self._use(self._new.create())

    def add_columns(self) -> None:
        self._added.add()
        self.new_columns = ()
        self._use(require_table(self._database, self.conn_id, self._target.table))

    def describe(self, fields: Mapping[str, str | None]) -> Schema:
        return describe.plain(self._rows.key.table, self.conn_id)

    def places(self, rows: pa.Table) -> list[str]:
        return self._rows.key.of_batch([rows[name] for name in self._shape.key])

    def comparable(self, rows: pa.Table) -> pa.Table:
        return rows

    def look(self, places: list[str], columns: Sequence[str]) -> RowsAt:
        return self._rows.look(places, columns, lock=True)

    @fault_point("sql.respell_target")
    def respell(self, places: list[str]) -> list[str]:
        return self._rows.respell(places)

    def check_partial_replace(self) -> None:
        if self._rows.references:
            raise InvalidError(
                f"Each expanded task would remove the others' rows of {self.location}, which a foreign key "
                "refers to. Pass the list of handles to one writer instead, or give replace_by."
            )

    def other_columns(self) -> frozenset[str]:
        return self._rows.current_columns().difference(self._shape.written)

    @contextmanager
    def change(self, fence: Fence, *, seconds: float) -> Iterator[TargetChange]:
        with self._database.fenced(fence), self._rows.transaction("Writing to", seconds=seconds):
            yield self
            fence()

    def remove(self, places: list[str], how: Removal) -> dict[str, str]:
        blocked = self._rows.remove(places, how)
        return blocked | dict.fromkeys(self._rows.remaining([p for p in places if p not in blocked], how), KEPT)

    def write(self, places: list[str], rows: pa.Table) -> None:
        read_back = [places[position] for position in self.read_back_positions(len(places))]
        self._rows.write(places, {name: rows[name] for name in self._shape.rest}, self.protected, read_back)

    def blank_states(self, places: list[str]) -> dict[str, bool]:
        with self._rows.reading():
            filled = self._rows.remaining(places, self.removal)
            return {place: place not in filled for place in self._rows.find(places)}

    def count_blank(self) -> tuple[int, int]:
        filled = sa.func.count(sa.case((self._rows.is_unblanked(self.removal.blank or ()), sa.literal_column("1"))))
        with self._rows.reading():
            query = sa.select(sa.func.count(), filled).select_from(self._rows.clause)
            rows, unblanked = self._database.connection.execute(query).one()
        return rows, rows - unblanked

    def write_blanked(self, places: list[str], rows: pa.Table, *, as_before: Set[str], shared: Set[str]) -> None:
        blank = dict(self.removal.blank or ())
        own = {name: blank.pop(name) for name in self._shape.rest if name in blank}
        for name, value in own.items():
            values = self._random(name, places, as_before) if is_random(value) else [value] * len(places)
            rows = rows.set_column(rows.column_names.index(name), name, to_array(name, values))
        self.write(places, rows)
        failed = dict.fromkeys(self._rows.remaining(places, Removal.of(own, False)), KEPT)
        if blank and (alone := [place for place in places if place not in shared and place not in as_before]):
            failed |= self.remove(
                alone, replace(Removal.of(blank, self.removal.allow_cascade), protected=self.protected)
            )
        if failed:
            raise InvalidError(
                f"{len(failed):,} rows of revoked items cannot be stored blanked in {self.location}: "
                f"{next(iter(failed.values()))}. These rows were rolled back. Mend that, then clear the task."
            )

    def _random(self, name: str, places: list[str], as_before: Set[str]) -> list[Any]:
        """Give each place's random value: the one that it has, or a new one."""
        stored = self._rows.look([place for place in places if place in as_before], [name])
        old = dict(zip(stored.places, to_values(stored.values[name]), strict=True)) if stored.places else {}
        new = iter(form_of(self._rows.table, name).draw(self._database, len(places) - len(old)))
        values = (old[place] if place in old else next(new) for place in places)
        return [str(value) if isinstance(value, UUID) else value for value in values]
