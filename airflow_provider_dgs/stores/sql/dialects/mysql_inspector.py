"""Inspect one database of a MariaDB or MySQL server."""

from __future__ import annotations

import base64
import json
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from typing import Any, NamedTuple

import sqlalchemy as sa

from airflow_provider_dgs.model.descriptions import SqlTable
from airflow_provider_dgs.model.errors import InvalidError
from airflow_provider_dgs.model.sql_text import join_name
from airflow_provider_dgs.stores.inspecting import Relation, SearchPlan, UnreadableError
from airflow_provider_dgs.stores.sieve import Sieve
from airflow_provider_dgs.stores.sql.dialects.generic import Query, literal_sql
from airflow_provider_dgs.stores.sql.dialects.mysql import MysqlDialect
from airflow_provider_dgs.stores.sql.dialects.mysql_keys import DENIED, error_code
from airflow_provider_dgs.stores.sql.inspector import (
    FOREIGN,
    NO_SELECT,
    SOME_COLUMNS,
    WAIT_SECONDS,
    ColumnShape,
    DatabaseInspector,
    ListedTable,
    ReadableTable,
    may_pass,
)
from airflow_provider_dgs.stores.sql.statements import Statement
from airflow_provider_dgs.stores.sql.tables import Key, table_clause

_DATABASE = "SELECT 1 FROM information_schema.schemata WHERE schema_name = :schema"
_TABLES = """SELECT table_name, table_type, engine, create_time, data_length FROM information_schema.tables
             WHERE table_schema = :schema AND table_type IN ('BASE TABLE', 'SYSTEM VERSIONED')"""
# A rename sets a table's time, but in whole seconds. So one that is newer than that needs its id, which takes PROCESS.
_YOUNG = """SELECT t.table_name, i.table_id FROM information_schema.tables t
            JOIN information_schema.innodb_sys_tables i ON BINARY i.name = concat(t.table_schema, '/', t.table_name)
            WHERE t.table_schema = :schema AND t.create_time >= :since"""
# In MySQL a rename leaves the time, so every table needs its id.
_IDS = """SELECT substr(name, char_length(:schema) + 2), table_id FROM information_schema.innodb_tables
          WHERE name LIKE concat(:schema, '/%')"""
_COLUMNS = """SELECT table_name, column_name, data_type, privileges FROM information_schema.columns
              WHERE table_schema = :schema ORDER BY ordinal_position"""
_REFERENCES = """SELECT table_name, column_name, referenced_table_schema, referenced_table_name, referenced_column_name
                 FROM information_schema.key_column_usage
                 WHERE table_schema = :schema AND referenced_table_name IS NOT NULL"""
_ANALYZED = "SELECT DISTINCT table_name FROM mysql.column_stats WHERE db_name = :schema"
_STATISTICS = """SELECT column_name, min_value, max_value, histogram FROM mysql.column_stats
                 WHERE db_name = :schema AND table_name = :name"""
_HISTOGRAMS = """SELECT column_name, histogram FROM information_schema.column_statistics
                 WHERE schema_name = :schema AND table_name = :name"""
_FOREIGN_ENGINES = ("FEDERATED", "CONNECT", "SPIDER", "SPHINX")
_SHAPES = {
    **dict.fromkeys(("tinyint", "smallint", "mediumint", "int", "bigint", "decimal"), ColumnShape.NUMBER),
    **dict.fromkeys(("float", "double"), ColumnShape.NUMBER),
    **dict.fromkeys(("date", "datetime", "timestamp", "time", "year", "bit", "vector"), ColumnShape.OTHER),
    **dict.fromkeys(("geometry", "point", "linestring", "polygon", "multipolygon"), ColumnShape.OTHER),
    **dict.fromkeys(("binary", "varbinary", "tinyblob", "blob", "mediumblob", "longblob"), ColumnShape.BINARY),
    "json": ColumnShape.JSON,
}
_MISSING = (1109, 1146)
#: Besides those: the table is not in its engine, its engine is not loaded, or its file is gone or damaged.
_LASTING = (*DENIED, 1932, 1286, 1017, 1194, 1195, 1814)


class _Facts(NamedTuple):
    """A table's identity."""

    type: str
    engine: str | None
    created: Any


class MysqlInspector(DatabaseInspector):
    database: MysqlDialect
    #: The ids of the tables that may have been made or renamed just before they were listed.
    _young: dict[str, int]

    def _ask(self, sql: str, **names: object) -> list[Any]:
        return list(self.connection.execute(sa.text(sql), {"schema": self.location.database, **names}).all())

    def _begin(self) -> None:
        super()._begin()
        self.connection.exec_driver_sql(f"SET lock_wait_timeout = {WAIT_SECONDS}")
        # Under SERIALIZABLE a read would lock rows, and under READ UNCOMMITTED miss those whose deletion is undone.
        self.connection.exec_driver_sql("SET TRANSACTION ISOLATION LEVEL READ COMMITTED")
        self.connection.exec_driver_sql("START TRANSACTION READ ONLY")

    def _list(self) -> list[ListedTable]:
        if not self._ask(_DATABASE):
            raise InvalidError(
                f"Connection {self.conn_id!r} has no database {self.location.database!r}, or may not see it. "
                "Name the database in the connection, and grant SELECT on it."
            )
        schema, fields, references = self.location.database, defaultdict(list), defaultdict[str, Any](dict)
        readable: dict[str, dict[str, ColumnShape]] = defaultdict(dict)
        for table, name, data_type, privileges in self._ask(_COLUMNS):
            fields[table].append(name)
            if "select" in privileges:
                readable[table][name] = _SHAPES.get(data_type, ColumnShape.TEXT)
        for table, own, *other, referred in self._ask(_REFERENCES):
            references[table].setdefault(own, []).append((self.database.locate(*other), referred))
        self._young = self._ids_since(self._ask("SELECT now() - INTERVAL 1 SECOND")[0][0])
        sees_all, found = self._refusal("dgs_no_such_table") not in DENIED, []
        for name, *facts, size in sorted(map(tuple, self._ask(_TABLES))):
            relation = self._named(name, fields=fields[name], references=references[name], bytes=int(size or 0))
            piece = ReadableTable(schema, name, readable[name], _Facts(*facts))
            if piece.identity.engine in _FOREIGN_ENGINES or not piece.columns:
                found.append(ListedTable(relation, [], FOREIGN if piece.columns else NO_SELECT))
            else:  # a column on which the connection has no right at all is not even listed
                is_whole = sees_all or self._refusal(name) not in DENIED
                found.append(ListedTable(relation, [piece], None if is_whole else SOME_COLUMNS))
        hidden = "the connection lacks SELECT on the whole database, so there may be tables that it cannot see"
        return found if sees_all else [*found, ListedTable(self._named("*"), [], hidden)]

    def _ids_since(self, since: object) -> dict[str, int]:
        return dict(self._ask_if_allowed(_YOUNG if self.database.is_mariadb else _IDS, since=since))

    def _ask_if_allowed(self, sql: str, **names: object) -> list[Any]:
        try:
            return self._ask(sql, **names)
        except sa.exc.DBAPIError as error:
            if error_code(error.orig) not in (*DENIED, *_MISSING):
                raise
            return []

    def _named(self, name: str, **facts: Any) -> Relation:
        relation = self._relation(self.location.database, name, **facts)
        is_own = self.location.database == self.connection.dialect.default_schema_name
        return replace(relation, described=SqlTable(self.conn_id, join_name(None, name))) if is_own else relation

    def _refusal(self, name: str, columns: str = "*") -> int | None:
        """Read no row of a table, which locks its name. Returns the error's code if it is denied or missing."""
        try:
            table = table_clause(self.location.database, name, ())
            self.connection.execute(sa.select(literal_sql(columns)).select_from(table).where(sa.false())).close()
        except sa.exc.DBAPIError as error:
            if error_code(error.orig) not in (*_LASTING, *_MISSING):
                raise
            return error_code(error.orig)
        return None

    def _is_still(self, piece: ReadableTable) -> bool:
        if self._refusal(piece.name, "1") in _MISSING:
            return False
        own = self._young.get(piece.name)
        if own and own != self._ids_since(piece.identity.created).get(piece.name):
            return False
        rows = self._ask(f"{_TABLES} AND table_name = :name", name=piece.name)
        return [tuple(facts) for name, *facts, _ in rows if name == piece.name] == [piece.identity]

    def _key(self, piece: ReadableTable, plan: SearchPlan) -> Key | None:
        # An old version of a row is no copy, though it has a copy's key. Finding a table takes a right on all of it.
        is_plain = piece.identity.type == "BASE TABLE"
        return super()._key(piece, plan) if plan.written and is_plain and not self._refusal(piece.name) else None

    def _select(self, piece: ReadableTable, names: Sequence[str], key: Sequence[str], sieve: Sieve | None) -> Query:
        clause = piece.clause()
        query = sa.select(*(clause.c[name].label(f"dgs_{n}") for n, name in enumerate([*names, *key])))
        if piece.identity.type == "SYSTEM VERSIONED":
            query = query.with_hint(clause, "FOR SYSTEM_TIME ALL")
        return (
            query.where(may_pass(piece, {name: clause.c[name] for name in names}, sieve, sa.BINARY()))
            if sieve
            else query
        )

    def _is_lasting(self, error: Any) -> bool:
        return error_code(error) in _LASTING

    @cached_property
    def _analyzed(self) -> set[str]:
        """The tables that have statistics with values, as far as the connection may see."""
        return {name for (name,) in self._ask_if_allowed(_ANALYZED)}

    def _statistics(self, table: ListedTable) -> Iterator[tuple[str, Any]]:
        name = table.pieces[0].name
        if not self.database.is_mariadb:
            for column, histogram in self._histograms(name).items():
                yield from ((column, value) for value in _bounds(histogram))
            return
        for column, *ends, histogram in self._ask(_STATISTICS, name=name) if name in self._analyzed else ():
            yield from ((column, each) for each in ends)
            with suppress(ValueError, TypeError, KeyError):  # the older kinds of histogram have no values
                for bucket in json.loads(histogram)["histogram_hb"]:
                    yield from ((column, bucket.get(end)) for end in ("start", "end"))

    def _histograms(self, name: str) -> dict[str, Any]:
        return {column: json.loads(histogram) for column, histogram in self._ask(_HISTOGRAMS, name=name)}

    def _analyze(self, table: ListedTable) -> None:
        piece = table.pieces[0]
        with suppress(UnreadableError), self._reading(table.relation):
            if self.database.is_mariadb:
                self.connection.execute(Statement("ANALYZE TABLE {} PERSISTENT FOR ALL", piece.clause())).close()
                return
            for column, histogram in self._histograms(piece.name).items():
                buckets = int(histogram["number-of-buckets-specified"])
                words = f"ANALYZE TABLE {{}} UPDATE HISTOGRAM ON {{}} WITH {buckets} BUCKETS"
                self.connection.execute(Statement(words, piece.clause(), [column])).close()


def _bounds(histogram: Any) -> Iterator[Any]:
    """Yield the values in one of MySQL's histograms. It has text as ``base64:typeN:...``."""
    width = 1 if histogram["histogram-type"] == "singleton" else 2
    for value in (value for bucket in histogram["buckets"] for value in bucket[:width]):
        is_text = isinstance(value, str) and value.startswith("base64:")
        yield base64.b64decode(value.split(":", 2)[2]) if is_text else value
