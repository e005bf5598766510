"""Copy a table from a SQLite ledger to a PostgreSQL one, by the columns that it has, and check the result."""

from __future__ import annotations

import sqlite3
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from itertools import chain
from typing import Any
from uuid import UUID

import psycopg

from airflow_provider_dgs.ledger.database import Tx
from airflow_provider_dgs.model.errors import InvalidError

#: The client buffers whatever the server has yet to take, so one COPY ends after this many bytes.
_PAGE_BYTES = 8 * 2**20
#: What a row is taken to weigh besides its texts and bytes.
_ROW_BYTES = 200
#: By PostgreSQL's type, how to make its value from what SQLite keeps instead.
_CONVERSIONS: dict[str, Callable[[Any], Any]] = {"bool": bool, "uuid": UUID, "float8": float}
_COLUMNS = """SELECT attname AS name, typname AS type, pg_get_serial_sequence(:table, attname) AS sequence
              FROM pg_attribute JOIN pg_type t ON t.oid = atttypid
              WHERE attrelid = to_regclass(:table) AND attnum > 0 AND NOT attisdropped AND attgenerated = ''
              ORDER BY attnum"""

_Row = tuple[Any, ...]


def copy_table(old: Tx, new: Tx, table: str) -> Iterator[int]:
    """Replace a table's rows in ``new`` with those in ``old``, and yield the number of each page of them.

    It ends by reading them all back, and by setting the table's sequence past every id that was ever given out.
    """
    columns = new.rows(_COLUMNS, table=table)
    if {each.name for each in columns} != set(old.column("SELECT name FROM pragma_table_info(:table)", table=table)):
        raise InvalidError(
            f"The table {table} has other columns in the old ledger than in the new one. Nothing was moved. "
            "Undo what was changed there by hand, or drop the new ledger's schema if another version made it."
        )
    new.run(f"TRUNCATE {table}")
    transfer = _Transfer(old, new, table, columns)
    yield from transfer.write()
    transfer.verify()
    for column in columns:
        if column.sequence:
            _continue_ids(old, new, table, column)
    if transfer.rows:
        new.run(f"ANALYZE {table}")


class _Transfer:
    def __init__(self, old: Tx, new: Tx, table: str, columns: Sequence[Any]) -> None:
        self._old, self._table, self._columns = old, table, columns
        self._sqlite: Any = old.connection.connection.driver_connection
        self._postgres: Any = new.connection.connection.driver_connection
        self._names = ", ".join(f'"{each.name}"' for each in columns)
        self._types = [each.type for each in columns]
        self.rows = 0
        #: The sum of the rows' hashes, which no order changes.
        self._checksum = 0

    def write(self) -> Iterator[int]:
        try:
            with closing(self._sqlite.execute(f"SELECT {self._names} FROM {self._table}")) as cursor:
                rows = self._converted(cursor)
                for first in rows:
                    yield self._write_page(chain([first], rows))
        except (psycopg.DataError, TypeError, ValueError, OverflowError, AttributeError):
            raise self._unfit() from None
        except sqlite3.Error as error:
            with self._old.db.errors():
                raise error

    def _converted(self, rows: Iterator[_Row]) -> Iterator[_Row]:
        conversions = [(at, _CONVERSIONS[name]) for at, name in enumerate(self._types) if name in _CONVERSIONS]
        for row in rows:
            values = list(row)
            for at, convert in conversions:
                if values[at] is not None:
                    values[at] = convert(values[at])
            yield tuple(values)

    def _write_page(self, rows: Iterator[_Row]) -> int:
        before, size = self.rows, 0
        statement = f"COPY {self._table} ({self._names}) FROM STDIN BINARY"
        with self._postgres.cursor() as cursor, cursor.copy(statement) as copy:
            copy.set_types(self._types)
            for row in rows:
                copy.write_row(row)
                self.rows += 1
                self._checksum += hash(row)
                size += _ROW_BYTES + sum(len(value) for value in row if isinstance(value, (str, bytes)))
                if size >= _PAGE_BYTES:
                    break
        return self.rows - before

    def verify(self) -> None:
        rows = checksum = 0
        statement = f"COPY {self._table} ({self._names}) TO STDOUT BINARY"
        with self._postgres.cursor() as cursor, cursor.copy(statement) as copy:
            copy.set_types(self._types)
            for row in copy.rows():
                rows, checksum = rows + 1, checksum + hash(row)
        if (rows, checksum) != (self._old.value(f"SELECT count(*) FROM {self._table}"), self._checksum):
            raise InvalidError(
                f"The copy of the table {self._table} differs from its original. Nothing was moved. Remove any trigger "
                "or policy from the new ledger's tables, check the old file with `PRAGMA integrity_check`, and retry."
            )

    def _unfit(self) -> InvalidError:
        what = "a value of the wrong type"
        for name in (each.name for each in self._columns if each.type == "text"):
            if self._old.value(f"""SELECT 1 FROM {self._table} WHERE instr(CAST("{name}" AS BLOB), x'00') LIMIT 1"""):
                what = f"a NUL character in the column {name}"
        return InvalidError(
            f"The old ledger's table {self._table} has {what}, which PostgreSQL cannot store. Nothing was moved. "
            "Correct it in the file with sqlite3, and run `dgs db copy` again."
        )


def _continue_ids(old: Tx, new: Tx, table: str, column: Any) -> None:
    """SQLite remembers the highest id of rows that are gone, too. History and handles may still name those."""
    given = old.value("SELECT seq FROM sqlite_sequence WHERE name = :table", table=table) or 0
    if last := max(given, old.value(f'SELECT max("{column.name}") FROM {table}') or 0):
        new.run("SELECT setval(CAST(:sequence AS regclass), :last)", sequence=column.sequence, last=last)
