"""Write rows to PostgreSQL through COPY, and leave alone those that the table has already as they are."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import psycopg
import pyarrow as pa
import pyarrow.compute as pc
from psycopg import sql

from airflow_provider_dgs.model.errors import InvalidError, names
from airflow_provider_dgs.model.id_sets import IdSet
from airflow_provider_dgs.stores.sql.dialects.postgres_copy import csv_of
from airflow_provider_dgs.stores.sql.tables import Key, Table

# The given rows take the columns' own types, so they are rounded and padded as they would be in the table.
_GIVEN = "CREATE TEMP TABLE dgs_rows ON COMMIT DROP AS SELECT {columns} FROM {target} LIMIT 0"
# *<> compares the stored bytes. So it needs no equality, heeds no collation, and tells 1.0 from 1.00.
_DUE = """CREATE TEMP TABLE dgs_due (is_old, {numbered}) ON COMMIT DROP AS
          SELECT t.is_old IS NOT NULL, {given} FROM pg_temp.dgs_rows s {join}
          WHERE t.is_old IS NULL OR CAST(ROW({stored_rest}) AS record) *<> CAST(ROW({given_rest}) AS record)"""
_STORED = "SELECT TRUE, {stored} FROM {target} t"
# The planner's guesses would have it scan a large table for each chunk, or pair a range's rows in a nested loop.
# It can do neither with these two: a full join is hashed or merged, and OFFSET keeps a look-up for each row.
_BY_RANGE = f"FULL JOIN ({_STORED} WHERE {{in_range}}) t (is_old, {{numbered}}) ON {{paired}}"
_BY_INDEX = f"LEFT JOIN LATERAL ({_STORED} WHERE {{same}} OFFSET 0) t (is_old, {{numbered}}) ON TRUE"
_BY_PLAN = f"LEFT JOIN ({_STORED}) t (is_old, {{numbered}}) ON {{paired}}"
_IN_RANGE = "t.{name} BETWEEN (SELECT min({name}) FROM pg_temp.dgs_rows) AND (SELECT max({name}) FROM pg_temp.dgs_rows)"
_COUNTS = "SELECT count(*) FILTER (WHERE is_old), count(*) FILTER (WHERE NOT is_old) FROM pg_temp.dgs_due"
# ON CONFLICT would need a unique index, and would fail on NOT NULL columns that we leave to others.
_INSERT = """INSERT INTO {target} ({columns}) OVERRIDING SYSTEM VALUE
             SELECT {numbered} FROM pg_temp.dgs_due WHERE NOT is_old"""
_UPDATE = "UPDATE {target} t SET {changes} FROM pg_temp.dgs_due s WHERE {due}"
# One statement, so that foreign keys within the table are checked when both parts are done.
_MERGE = f"WITH added AS ({_INSERT}) {_UPDATE} AND s.is_old"
_DIFFERING = """SELECT 1 FROM {target} t JOIN pg_temp.dgs_due s ON {due}
                WHERE s.is_old AND CAST(ROW({t}) AS text) <> CAST(ROW({s}) AS text) LIMIT 1"""


def span_of(key: Key, keys: Sequence[str]) -> tuple[int, int] | None:
    """Return the ends of integer keys that leave no gap. One range scan then replaces a look-up for each."""
    if [column.kind for column in key.columns] != ["integer"] or not keys:
        return None
    try:
        numbers = pa.array(keys, pa.string()).cast(pa.int64())
    except pa.ArrowInvalid:
        return None
    low, high = pc.min(numbers).as_py(), pc.max(numbers).as_py()
    return (low, high) if high - low < len(numbers) and len(IdSet(numbers.to_numpy())) == high - low + 1 else None


class Upsert:
    """Writes some rows, as ``SqlDatabase.upsert`` does one by one."""

    def __init__(
        self, cursor: psycopg.Cursor[Any], key: Key, keys: Sequence[str], rest: Mapping[str, pa.ChunkedArray]
    ) -> None:
        self._cursor = cursor
        self._key = key
        self._keys = keys
        self._data = csv_of(key, keys, rest)
        #: Each column's name in ``dgs_due``, where it cannot clash with ours.
        self._numbered = {name: f"c{number}" for number, name in enumerate([*key.names, *rest])}
        self._fixed = [name for name in rest if key.table.columns[name].is_fixed]
        self._changing = [name for name in rest if name not in self._fixed]
        self._parts = {
            "target": sql.Identifier(str(key.table.schema), key.table.name),
            "columns": self._each("{name}", self._numbered),
            "numbered": self._each("{number}", self._numbered),
            "given": self._each("s.{name}", self._numbered),
            "stored": self._each("t.{name}", self._numbered),
            "given_rest": self._each("s.{name}", rest),
            "stored_rest": self._each("t.{number}", rest),
            "changes": self._each("{name} = s.{number}", self._changing),
            "same": self._each("t.{name} = s.{name}", key.names, " AND "),
            "paired": self._each("t.{number} = s.{name}", key.names, " AND "),
            "due": self._each("t.{name} = s.{number}", key.names, " AND "),
        }

    def _each(self, template: Any, columns: Iterable[str], between: Any = ", ") -> sql.Composable:
        both = ({"name": sql.Identifier(name), "number": sql.Identifier(self._numbered[name])} for name in columns)
        return sql.SQL(between).join(sql.SQL(template).format(**each) for each in both)

    def _sql(self, template: Any, **more: sql.Composable) -> sql.Composed:
        return sql.SQL(template).format(**self._parts, **more)

    def _copy(self, into: sql.Composable) -> None:
        with self._cursor.copy(self._sql("COPY {into} ({columns}) FROM STDIN CSV", into=into)) as copy:
            copy.write(self._data)

    def insert(self) -> None:
        """Write rows of which the table has none."""
        self._copy(self._parts["target"])

    def merge(self, *, has_unique_index: bool) -> bool:
        """Write the rows that are new or differ. Returns False if the database skipped one that differs."""
        run = self._cursor.execute
        run(self._sql(_GIVEN))
        self._copy(sql.SQL("pg_temp.dgs_rows"))
        is_whole = not run(self._sql(_DUE, join=self._join(has_unique_index))).rowcount or self._write_due()
        run("DROP TABLE pg_temp.dgs_rows, pg_temp.dgs_due")
        return is_whole

    def _join(self, has_unique_index: bool) -> sql.Composable:
        if not has_unique_index:
            return self._sql(_BY_PLAN)
        if span_of(self._key, self._keys) is None:
            return self._sql(_BY_INDEX)
        return self._sql(_BY_RANGE, in_range=self._each(_IN_RANGE, self._key.names))

    def _write_due(self) -> bool:
        ((old, new),) = self._cursor.execute(_COUNTS).fetchall()
        if old and self._fixed and self._differ(self._fixed):
            raise _identity_differs(self._key.table, self._fixed)
        if not (old and self._changing):
            self._cursor.execute(self._sql(_INSERT))
            return True
        updated = self._cursor.execute(self._sql(_MERGE if new else _UPDATE)).rowcount
        return updated >= old or not self._differ(self._changing)  # a trigger may skip what it takes for no change

    def _differ(self, columns: Sequence[str]) -> bool:
        sides = {"t": self._each("t.{name}", columns), "s": self._each("s.{number}", columns)}
        return bool(self._cursor.execute(self._sql(_DIFFERING, **sides)).rowcount)


def _identity_differs(table: Table, columns: Sequence[str]) -> InvalidError:
    error = InvalidError(
        f"Some rows of {table.location} have other values in the identity column {names(columns)} than their items, "
        "and the database lets nobody update it. These rows were rolled back. List the other fields in columns=, or "
        "make the column GENERATED BY DEFAULT."
    )
    error.refused = True
    return error
