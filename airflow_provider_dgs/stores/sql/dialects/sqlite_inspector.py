"""Inspect a SQLite file. Any column may hold any value, and all is read in this process."""

from __future__ import annotations

import re
import sqlite3
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any

import sqlalchemy as sa

from airflow_provider_dgs.model.places import Location
from airflow_provider_dgs.model.sql_text import best_match, quoted
from airflow_provider_dgs.stores.sieve import Sieve
from airflow_provider_dgs.stores.sql.dialects.generic import Query, SqlDatabase
from airflow_provider_dgs.stores.sql.inspector import (
    WAIT_SECONDS,
    ColumnShape,
    DatabaseInspector,
    ListedTable,
    ReadableTable,
    may_pass,
)

_TABLES = "SELECT name, rootpage, sql FROM sqlite_master WHERE type = 'table'"
# A virtual table has no page, and asking for its columns fails if its module is missing.
_STORED = "m.type = 'table' AND m.rootpage > 0"
_COLUMNS = f"SELECT m.name, c.name, c.type FROM sqlite_master m, pragma_table_xinfo(m.name) c WHERE {_STORED}"
_VIRTUAL_COLUMNS = "SELECT name, type FROM pragma_table_info(?)"
_REFERENCES = f"""
SELECT m.name, k."from", k."table",
       coalesce(k."to", (SELECT name FROM pragma_table_info(k."table") WHERE pk = k.seq + 1))
FROM sqlite_master m, pragma_foreign_key_list(m.name) k WHERE {_STORED}"""
_SIZES = "SELECT name, pgsize FROM dbstat WHERE aggregate = TRUE"
_SAMPLES = """SELECT s.sample, (SELECT json_group_array(coalesce(name, s.idx)) FROM pragma_index_info(s.idx))
              FROM sqlite_stat4 s WHERE s.tbl = ?"""
#: The tables in which a full-text index or an R-tree keeps what its virtual table shows.
_SHADOW = re.compile(r"(.*)_(config|content|data|docsize|idx|node|parent|rowid|segdir|segments|stat)", re.DOTALL)
#: The declared types that a purge refuses: those of times and truth values, unless they have an affinity of their own.
_NO_IDS = re.compile("^(?!.*(int|char|clob|text|blob)).*(date|time|bool)", re.IGNORECASE)
_LASTING = ("no such ", "unknown function", "malformed JSON", "SQL logic error", "vtable constructor failed")
#: By serial type, the bytes of a value in a record that is neither text nor binary.
_WIDTHS = (0, 1, 2, 3, 4, 6, 8, 8, 0, 0, 0, 0)


class SqliteInspector(DatabaseInspector):
    def __init__(self, database: SqlDatabase, conn_id: str, location: Location) -> None:
        super().__init__(database, conn_id, location)
        driver: Any = self.connection.connection.driver_connection
        driver.text_factory = lambda data: data.decode(errors="replace")
        self._ask(f"PRAGMA busy_timeout = {WAIT_SECONDS * 1000}")
        self._has_samples = False

    def _ask(self, sql: str, *parameters: object) -> list[Any]:
        result = self.connection.exec_driver_sql(sql, parameters)
        return list(result.all()) if result.returns_rows else []

    def _begin(self) -> None:
        self.connection.rollback()
        self._ask("BEGIN")

    def _list(self) -> list[ListedTable]:
        identities = {name: (page, sql) for name, page, sql in self._ask(_TABLES)}
        self._has_samples = "sqlite_stat4" in identities
        columns: dict[str, dict[str, ColumnShape]] = defaultdict(dict)
        for table, name, declared in self._ask(_COLUMNS):
            columns[table][name] = _shape(declared)
        virtual = {name for name, (page, _) in identities.items() if not page}
        for table in virtual:
            with suppress(sa.exc.OperationalError):
                columns[table] = {name: _shape(declared) for name, declared in self._ask(_VIRTUAL_COLUMNS, table)}
        sizes, references, opened = self._sizes(), self._references(columns), virtual & columns.keys()
        return [
            ListedTable(
                self._relation(None, name, fields=list(own), references=references[name], bytes=sizes.get(name, 0)),
                [ReadableTable(None, name, own, identities[name])] if own else [],
                None if own else "it is a virtual table whose module is not loaded",
            )
            for name, own in ((name, columns.get(name, {})) for name in sorted(identities))
            if not name.startswith("sqlite_") and not ((shadow := _SHADOW.fullmatch(name)) and shadow[1] in opened)
        ]

    def _sizes(self) -> dict[str, int]:
        has_sizes = self._ask("SELECT sqlite_compileoption_used('ENABLE_DBSTAT_VTAB')")[0][0]
        return dict(self._ask(_SIZES)) if has_sizes else {}

    def _references(self, columns: Mapping[str, Mapping[str, ColumnShape]]) -> dict[str, dict[str, list[Any]]]:
        found: dict[str, dict[str, list[Any]]] = defaultdict(dict)
        for table, own, other, referred in self._ask(_REFERENCES):
            if (other := best_match(other, columns)) and (referred := best_match(referred or "", columns[other])):
                found[table].setdefault(own, []).append((self.database.locate(None, other), referred))
        return found

    def _is_still(self, piece: ReadableTable) -> bool:
        return [tuple(row[1:]) for row in self._ask(f"{_TABLES} AND name = ?", piece.name)] == [piece.identity]

    def _select(self, piece: ReadableTable, names: Sequence[str], key: Sequence[str], sieve: Sieve | None) -> Query:
        clause = piece.clause()
        query = sa.select(*(clause.c[name].label(f"dgs_{n}") for n, name in enumerate([*names, *key])))
        # SQLite refuses a condition that is more than 1,000 deep.
        is_narrow = len(names) <= 100
        cells = {name: clause.c[name] for name in names}
        return query.where(may_pass(piece, cells, sieve, sa.LargeBinary())) if sieve and is_narrow else query

    def _is_lasting(self, error: Any) -> bool:
        return isinstance(error, sqlite3.OperationalError) and str(error).startswith(_LASTING)

    def _statistics(self, table: ListedTable) -> Iterator[tuple[str, Any]]:
        for sample, names in self._ask(_SAMPLES, table.pieces[0].name) if self._has_samples else ():
            yield from zip(self.database.from_json(names), _record(sample), strict=False)

    def _analyze(self, table: ListedTable) -> None:
        try:
            self._ask(f"ANALYZE main.{quoted(table.pieces[0].name)}")
            self.connection.commit()
        except sa.exc.OperationalError as error:
            if "readonly" not in str(error.orig):
                raise


def _shape(declared: str) -> ColumnShape:
    if _NO_IDS.search(declared):
        return ColumnShape.OPAQUE
    return ColumnShape.JSON if declared.upper() == "JSON" else ColumnShape.TEXT


def _record(data: bytes) -> Iterator[int | bytes | None]:
    """Yield the values of a record in SQLite's file format. Text comes as bytes, and a float as None."""
    start, at = _varint(data, 0)
    header = start
    while at < header:
        serial, at = _varint(data, at)
        end = start + (_WIDTHS[serial] if serial < len(_WIDTHS) else (serial - len(_WIDTHS)) // 2)
        if serial >= len(_WIDTHS):
            yield data[start:end]
        else:
            yield int.from_bytes(data[start:end], "big", signed=True) if 0 < serial < 7 else {8: 0, 9: 1}.get(serial)
        start = end


def _varint(data: bytes, at: int) -> tuple[int, int]:
    """Read a number of seven bits to the byte, and return it with the position after it."""
    number = 0
    while data[at] & 0x80:
        number, at = (number | data[at] & 0x7F) << 7, at + 1
    return number | data[at], at + 1
