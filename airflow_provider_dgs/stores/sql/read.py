"""Read a ``SqlTable`` or a ``SqlQuery``: all of it, or through queries in one snapshot."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import cache, partial
from typing import Any

import pyarrow as pa
import sqlalchemy as sa

from airflow_provider_dgs.model.descriptions import SqlQuery, SqlTable
from airflow_provider_dgs.model.errors import InvalidError, names
from airflow_provider_dgs.model.fault_points import fault_point
from airflow_provider_dgs.model.handles import SQL_ROW
from airflow_provider_dgs.model.places import Location
from airflow_provider_dgs.model.schemas import Traced
from airflow_provider_dgs.model.sql_text import qualified
from airflow_provider_dgs.records.tables import data_fields
from airflow_provider_dgs.stores.base import QueryError, RowOrigin, Snapshot, Source
from airflow_provider_dgs.stores.key_listing import KeyListing
from airflow_provider_dgs.stores.sql import parsing
from airflow_provider_dgs.stores.sql.connect import require_table, sql_errors
from airflow_provider_dgs.stores.sql.describe import Describer, plain
from airflow_provider_dgs.stores.sql.dialects.generic import SqlDatabase
from airflow_provider_dgs.stores.sql.reach import QueryReach
from airflow_provider_dgs.stores.sql.tables import Key, Table


class SqlSource(Source):
    item_type = SQL_ROW
    #: The tables whose stored items become parents of the rows read.
    linked: list[Table]
    #: The fields to hand on, or None for all.
    fields: Sequence[str] | None = None

    def __init__(self, database: SqlDatabase, text: str, parameters: Mapping[str, Any]) -> None:
        self.database = database
        self._sql = parsing.find_placeholders(text, backslashes=database.grammar.backslash_strings)
        self._parameters = parameters
        self._begun = False

    def _query(self, keys: Sequence[str]) -> sa.ClauseElement:
        raise NotImplementedError

    def _key_field(self, table: Table, column: str, fields: Sequence[str]) -> str:
        raise NotImplementedError

    @fault_point("sql.fetch")
    def fetch(self, keys: Sequence[str], item: Mapping[str, Any], size: int) -> Iterator[pa.Table]:
        """Run the query. ``item`` fills placeholders."""
        if not self._begun:
            self.database.begin_read()
            self._begun = True
        given = {**item, **self._parameters}
        if missing := [name for name in self._sql.names if name not in given]:
            raise InvalidError(
                f"The SQL has the placeholder {names(missing)}, but neither parameters nor an input item gives a "
                f"value. They give {names(given)}."
            )
        parameters = {name: given[name] for name in self._sql.names}
        with sql_errors(self.database.connection.engine, f"Reading {self.location}"):
            for table in self.database.stream(self._query(keys), parameters, size):
                if twice := [name for name, count in Counter(table.column_names).items() if count > 1]:
                    raise InvalidError(f"The query selects {names(twice)} more than once. Rename with AS.")
                yield table

    def payload(self, rows: pa.Table) -> pa.Table:
        return rows.select([name for name in data_fields(rows.schema) if self.fields is None or name in self.fields])

    def origins(self, rows: pa.Table, keys: Mapping[Location, Sequence[str]]) -> Iterator[RowOrigin]:
        if not keys:
            return
        for table in self.linked:
            places: Sequence[str | None] = [None] * len(rows)
            if key := keys.get(table.location, ()):
                fields = [self._key_field(table, name, rows.column_names) for name in key]
                places = Key(table, key).of_rows([rows[name] for name in fields])
            written = table.without_default().intersection(self.fields or table.columns).difference(key)
            yield RowOrigin(table.location, dict(enumerate(places)), written)

    def _behind(self, sql: str) -> list[Table]:
        """Find the tables that some SQL reads, and note the functions that may read others."""
        reach = QueryReach(self.database, sql)
        self.opaque = reach.opaque
        return reach.tables


class TableSource(SqlSource):
    def __init__(self, database: SqlDatabase, source: SqlTable) -> None:
        super().__init__(database, source.where or "", {})
        self._described = source
        self._table = table = require_table(database, source.conn_id, source.table)
        table.require(source.key or (), "in key")
        table.require(source.columns or (), "in columns")
        self.location = table.location
        self.linked = [] if table.is_view else [table.root or table]
        self.watched = [each.location for each in self.linked]
        self.unlinked = [each.location for each in self._behind(database.view_sql(table))] if table.is_view else []
        self.fields = source.columns
        describer = Describer(database, source.conn_id)
        self._schema = describer.table(table)
        self._described_behind = [each for each in describer.schemas if each is not self._schema]

    def trace(self, fields: Mapping[str, str | None]) -> Traced:
        return Traced.whole(self._schema, list(fields), self._described_behind)

    def key_listing(self, also: Sequence[str], *, sees_all: bool) -> KeyListing:
        return _TableKeys(self.database, self._table, self._described, also, sees_all=sees_all)

    def _query(self, keys: Sequence[str]) -> sa.ClauseElement:
        self._table.require(keys, "the key that it was written with")
        clause = self._table.clause()
        query = sa.select(*(clause.c[name] for name in dict.fromkeys([*(self.fields or self._table.columns), *keys])))
        return query.where(sa.text(self._sql.text + "\n")) if self._sql.text else query

    def _key_field(self, table: Table, column: str, fields: Sequence[str]) -> str:
        if column not in fields:
            raise InvalidError(f"{table.location} was first written while it was being read. Clear this task.")
        return column


class _TableKeys(KeyListing):
    def __init__(
        self, database: SqlDatabase, table: Table, source: SqlTable, also: Sequence[str], *, sees_all: bool
    ) -> None:
        super().__init__(source.key, source.conn_id, self._stream)
        table.require(also, "deleted_field")
        self._database, self._key = database, Key(table, self.fields)
        self._begin = database.begin_full_read if sees_all else database.begin_read
        self._errors = partial(sql_errors, database.connection.engine, f"Listing the keys of {table.location}")
        self.is_filtered, self.types = bool(source.where), [column.kind for column in self._key.columns]
        clause = table.clause()
        self._query = sa.select(*(clause.c[name] for name in dict.fromkeys([*self.fields, *also])))
        with self._errors():
            self._begin()
            if database.hides_rows(self._query):
                raise InvalidError(
                    f"The role of {source.conn_id!r} may not see every row of {table.location}, so a hidden row could "
                    "pass for deleted. Use a role that may select from it and bypasses row-level security."
                )

    def places(self, rows: pa.Table) -> Sequence[str | None]:
        return self._key.of_rows([rows[name] for name in self.fields])

    def _stream(self, size: int) -> Iterator[pa.Table]:
        with self._errors():
            self._begin()
            yield from self._database.stream(self._query, {}, size)

    def written(self) -> int:
        with self._errors():
            return self._database.log_position()[0]

    def replayed(self) -> int | None:
        with self._errors():
            position, is_standby = self._database.log_position()
        return position if is_standby else None


class QuerySource(SqlSource):
    gives_stored_values = False

    def __init__(self, database: SqlDatabase, source: SqlQuery, linked: list[Table]) -> None:
        super().__init__(database, source.sql, source.parameters or {})
        self.location = database.locate(None, "(query)")
        self.linked = list({table.location: table for table in linked}.values())
        self.watched = [table.location for table in self.linked]
        read = self._behind(self._sql.plain)
        self.unlinked = [table.location for table in read if table.location not in self.watched]
        columns = {table.name: list(table.columns) for table in read}
        self._is_anothers = cache(partial(parsing.is_anothers, self._sql.plain, database.grammar, columns))
        self._describer = Describer(database, source.conn_id)
        self._named = self._describer.read_by(self._sql.plain)
        self._derived_from = [
            plain(table, given.conn_id) for table, given in zip(linked, source.derives_from or (), strict=True)
        ]
        self.declared = source.derives_from is not None
        has_other_data = self.unlinked or self.opaque or not self._parameters.keys() >= set(self._sql.names)
        self.is_only_linked_rows = not has_other_data
        if twice := [
            table.name for table in self.linked if parsing.is_self_joined(self._sql.plain, database.grammar, table.name)
        ]:
            raise InvalidError(
                f"The query selects from two rows of {names(twice)} at once, and only one could become a parent. "
                "Read the table, and join it to itself in a transform."
            )

    @property
    def datasets(self) -> Sequence[Location]:
        """A query's own location names no table."""
        return list(dict.fromkeys([*self.watched, *self.unlinked])) or [self.location]

    def trace(self, fields: Mapping[str, str | None]) -> Traced:
        origins = self._describer.origins(self._sql.plain, self._named, list(fields))
        named = {each.site.location for each in self._describer.schemas}
        schemas = [*self._describer.schemas, *(each for each in self._derived_from if each.site.location not in named)]
        return Traced(origins, schemas, parsing.may_join(self._sql.plain, self.database.grammar))

    def _query(self, keys: Sequence[str]) -> sa.ClauseElement:
        return sa.text(self._sql.text)

    def _key_field(self, table: Table, column: str, fields: Sequence[str]) -> str:
        if (qualified := f"{table.name}.{column}") in fields:
            return qualified
        if column not in fields or self._is_anothers(table.name, column):
            raise InvalidError(
                f"The query derives from {table.location} but does not select its key column {column!r}. "
                f'Select it under that name or, if that is taken, AS "{qualified}".'
            )
        return column


class TableSnapshot(Snapshot):
    def __init__(self, database: SqlDatabase, tables: Mapping[str, Table]) -> None:
        self._database = database
        self.dialect = database.grammar.name
        self.datasets = {
            alias: (qualified(table.location), {name: each.sql_type for name, each in table.columns.items()})
            for alias, table in tables.items()
        }
        database.connection.rollback()
        for statement in database.begins_snapshot:
            self._execute(statement)

    def _execute(self, sql: str) -> sa.CursorResult[Any]:
        return self._database.connection.exec_driver_sql(sql, execution_options={"no_parameters": True})

    def run(self, sql: str) -> tuple[list[str], Sequence[Sequence[Any]]]:
        try:
            with self._database.connection.begin_nested():
                result = self._execute(sql)
                return list(result.keys()), list(result)
        except sa.exc.DBAPIError as error:
            if (fault := self._database.fault_of_query(error)) is None:
                raise
            raise QueryError(fault) from None
