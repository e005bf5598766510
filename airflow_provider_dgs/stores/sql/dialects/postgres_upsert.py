"""Write rows to PostgreSQL through COPY, and leave alone those that the table has already as they are."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from typing import Any

import numpy as np
import psycopg
import pyarrow as pa
from numpy.typing import NDArray
from psycopg import sql

from airflow_provider_dgs.model.errors import InvalidError, names
from airflow_provider_dgs.records.pg_bulk import to_csv
from airflow_provider_dgs.stores.sql.dialects.postgres_copy import copied_rows
from airflow_provider_dgs.stores.sql.tables import Key, Table

#: The server stores so many rows while the next are spelled.
_SENT_AT_ONCE = 2048
#: A range scan reads at most so many rows on either side for each row that is given, which is cheaper than a look-up.
_RANGE_REACH = 2
# The given rows take the columns' own types, so they are rounded and padded as they would be in the table.
_GIVEN = "CREATE TEMP TABLE dgs_rows ON COMMIT DROP AS SELECT {columns} FROM {target} LIMIT 0"
# *<> compares the stored bytes. So it needs no equality, heeds no collation, and tells 1.0 from 1.00.
_DUE = """CREATE TEMP TABLE dgs_due (is_old, {numbered}) ON COMMIT DROP AS
          SELECT t.is_old IS NOT NULL, {given} FROM pg_temp.dgs_rows s {join} WHERE CASE WHEN {is_given} THEN
          t.is_old IS NULL OR CAST(ROW({stored_rest}) AS record) *<> CAST(ROW({given_rest}) AS record) END"""
_STORED = "SELECT TRUE, {stored} FROM {target} t"
_BY_PLAN = f"LEFT JOIN ({_STORED}) t (is_old, {{numbered}}) ON {{paired}}"
# The planner's guesses would have it scan a large table for each chunk, or pair a range's rows in a nested loop. It
# can do neither with these: OFFSET keeps a look-up for each row, and a full join, which the CASE above leaves one, is
# hashed or merged.
_LOOKED_UP = f"LATERAL ({_STORED} WHERE {{same}} OFFSET 0)"
_BY_INDEX = f"LEFT JOIN {_LOOKED_UP} t (is_old, {{numbered}}) ON TRUE"
_BY_RANGE = f"""FULL JOIN ({_STORED} WHERE t.{{key}} {{in_range}} UNION ALL
                           SELECT t.* FROM pg_temp.dgs_rows s, {_LOOKED_UP} t WHERE s.{{key}} NOT {{in_range}}
                ) t (is_old, {{numbered}}) ON {{paired}}"""
# As settings, the ends stay out of the statement's text.
_SET_RANGE = "SELECT set_config('dgs.low', %s, true), set_config('dgs.high', %s, true)"
_IN_RANGE = """BETWEEN (SELECT CAST(current_setting('dgs.low') AS bigint))
               AND (SELECT CAST(current_setting('dgs.high') AS bigint))"""
_COUNTS = "SELECT count(*) FILTER (WHERE is_old), count(*) FILTER (WHERE NOT is_old) FROM pg_temp.dgs_due"
# ON CONFLICT would need a unique index, and would fail on NOT NULL columns that we leave to others.
_INSERT = """INSERT INTO {target} ({columns}) OVERRIDING SYSTEM VALUE
             SELECT {numbered} FROM pg_temp.dgs_due WHERE NOT is_old"""
_UPDATE = "UPDATE {target} t SET {changes} FROM pg_temp.dgs_due s WHERE {due}"
# One statement, so that foreign keys within the table are checked when both parts are done.
_MERGE = f"WITH added AS ({_INSERT}) {_UPDATE} AND s.is_old"
_DIFFERING = """SELECT 1 FROM {target} t JOIN pg_temp.dgs_due s ON {due}
                WHERE s.is_old AND CAST(ROW({t}) AS text) <> CAST(ROW({s}) AS text) LIMIT 1"""


def _numbers(key: Key, keys: Sequence[str]) -> NDArray[np.int64]:
    """Give the keys as numbers in ascending order, or none if they are not of one integer column."""
    with suppress(pa.ArrowInvalid):
        if [column.kind for column in key.columns] == ["integer"]:
            return np.sort(pa.array(keys, pa.string()).cast(pa.int64()).to_numpy())
    return np.empty(0, np.int64)


def span_of(key: Key, keys: Sequence[str]) -> tuple[int, int] | None:
    """Return the ends of integer keys that leave no gap. One range scan then replaces a look-up for each."""
    numbers = _numbers(key, keys)
    has_gap = not len(numbers) or (np.diff(numbers.view(np.uint64)) > 1).any()
    return None if has_gap else (int(numbers[0]), int(numbers[-1]))


def _crowded_range(key: Key, keys: Sequence[str]) -> tuple[int, int] | None:
    """Find a range that has most of some integer keys, and room for few others.

    A source gives its rows nearly in order: some are deleted, and those that were updated have moved.
    """
    if not len(numbers := _numbers(key, keys)):
        return None
    middle, reach = int(numbers[len(numbers) // 2]), _RANGE_REACH * len(numbers)
    near = numbers[(numbers >= max(middle - reach, -(2**63))) & (numbers <= min(middle + reach, 2**63 - 1))]
    return (int(near[0]), int(near[-1])) if 2 * len(near) > len(numbers) else None


class Upsert:
    """Writes some rows, as ``SqlDatabase.upsert`` does one by one."""

    def __init__(
        self, cursor: psycopg.Cursor[Any], key: Key, keys: Sequence[str], rest: Mapping[str, pa.ChunkedArray]
    ) -> None:
        self._cursor = cursor
        self._key = key
        self._keys = keys
        self._rows = copied_rows(key, keys, rest)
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
            "is_given": self._each("s.{name} IS NOT NULL", key.names[:1]),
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
            for start in range(0, len(self._rows), _SENT_AT_ONCE):
                copy.write(to_csv(self._rows.slice(start, _SENT_AT_ONCE)))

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
        if (ends := _crowded_range(self._key, self._keys)) is None:
            return self._sql(_BY_INDEX)
        self._cursor.execute(_SET_RANGE, list(map(str, ends)))
        return self._sql(_BY_RANGE, key=sql.Identifier(self._key.names[0]), in_range=sql.SQL(_IN_RANGE))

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
