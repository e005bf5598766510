"""Sample a large table: its newest rows, and some from all over it."""

from __future__ import annotations

import math
from collections.abc import Iterator
from typing import Any, NamedTuple

import sqlalchemy as sa

from airflow_provider_dgs.model.connections import Connections
from airflow_provider_dgs.model.resources import SqlTable
from airflow_provider_dgs.sensitivity.scanning import Chunk, Chunks
from airflow_provider_dgs.stores.sql.connect import open_database, require_table
from airflow_provider_dgs.stores.sql.dialects.generic import SqlDatabase
from airflow_provider_dgs.stores.sql.dialects.postgres_catalog import FAMILY
from airflow_provider_dgs.stores.sql.tables import Table

#: Up to so many pages (2 GiB), PostgreSQL is asked which rows were written last. That takes it two passes.
SEARCHED_PAGES = 2**18
#: How many stretches of a key, or ends of partitions, are read.
_PIECES = 20
#: PostgreSQL draws each page by chance, so a draw of a few is often empty. So many are drawn, and their rows thinned.
_DRAWN_PAGES = 500
_PARTS = f"""{FAMILY}
SELECT CAST(oid AS bigint) AS oid, relkind = 'f' AS is_foreign,
       pg_relation_size(oid) / CAST(current_setting('block_size') AS bigint) AS pages
FROM family JOIN pg_class USING (oid) ORDER BY 1 DESC"""

Query = sa.Select[Any]


class _Plan(NamedTuple):
    newest: list[Query]
    spread: list[Query]


def chunks_of(connections: Connections, source: SqlTable, rows: int, size: int) -> Chunks:
    """A table of at most ``rows`` is given whole, and so is one whose newest rows cannot be told."""
    with open_database(connections, source.conn_id) as database:
        table = require_table(database, source.conn_id, source.table)
        table.require(source.columns or (), "in columns")
        database.begin_read()
        sampler = _Sampler(database, table, list(source.columns or table.columns), rows)
        plan = sampler.plan() or _Plan([sampler.every], [])
        for is_spare, queries in ((False, plan.newest), (True, plan.spread)):
            for query in queries:
                yield from (Chunk(each, is_spare) for each in database.stream(query, {}, size))


def _sql(text: object) -> sa.ColumnClause[Any]:
    """Streamed queries take no parameters. Only our own numbers go in here."""
    return sa.literal_column(str(text))


class _Sampler:
    def __init__(self, database: SqlDatabase, table: Table, columns: list[str], rows: int) -> None:
        self._database, self._table, self._columns, self._rows = database, table, columns, rows
        self._half = math.ceil(rows / 2)
        self._clause = table.clause()
        self.every = self._select(self._clause)

    def _select(self, clause: sa.FromClause) -> Query:
        return sa.select(*(clause.c[name] for name in self._columns))

    def _count(self, clause: sa.FromClause) -> int:
        return int(self._database.connection.scalar(sa.select(sa.func.count()).select_from(clause)) or 0)

    def plan(self) -> _Plan | None:
        head = sa.select(_sql(1).label("one")).select_from(self._clause).limit(self._rows + 1).subquery()
        if self._table.is_view or self._count(head) <= self._rows:
            return None
        if self._database.dialect == "postgresql":
            return self._by_pages()
        key = self._growing_key()
        return None if key is None else _Plan([self._last_by(key)], list(self._stretches(key)))

    def _growing_key(self) -> sa.ColumnClause[Any] | None:
        """An indexed number that tends to grow as rows are added."""
        connection, table = self._database.connection, self._table
        if self._database.dialect == "sqlite":  # where a table WITHOUT ROWID is an index
            is_index = connection.scalar(sa.text("SELECT count(*) FROM pragma_index_info(:name)"), {"name": table.name})
            return None if is_index else _sql("_rowid_")
        key = sa.inspect(connection).get_pk_constraint(table.name, table.schema)["constrained_columns"]
        return self._clause.c[key[0]] if len(key) == 1 and table.columns[key[0]].kind == "integer" else None

    def _last_by(self, key: sa.ColumnClause[Any]) -> Query:
        return self.every.order_by(key.desc()).limit(_sql(self._half))

    def _stretches(self, key: sa.ColumnClause[Any]) -> Iterator[Query]:
        ends = (sa.select(end(key)).select_from(self._clause) for end in (sa.func.min, sa.func.max))
        low, high = (int(self._database.connection.scalar(each) or 0) for each in ends)
        for number in range(_PIECES):
            start = _sql(low + (high - low) * number // _PIECES)
            yield self.every.where(key >= start).order_by(key).limit(_sql(math.ceil(self._half / _PIECES)))

    def _by_pages(self) -> _Plan | None:
        named = {"schema": self._table.schema, "name": self._table.name}
        parts = self._database.connection.execute(sa.text(_PARTS), named).all()
        if any(each.is_foreign for each in parts):
            return None
        total = sum(each.pages for each in parts) or 1
        rows_a_page = max(self._count(self._some_pages(_DRAWN_PAGES / total)), 1) / min(_DRAWN_PAGES, total)
        pages = math.ceil(self._half / rows_a_page)
        newest = [self._last_written()] if total <= SEARCHED_PAGES else []
        if not newest and (key := self._growing_key()) is not None:
            newest = [self._last_by(key)]
        youngest = [each for each in parts if each.pages][:_PIECES]
        for oid, _, end in youngest:
            start = max(end - math.ceil(pages / len(youngest)), 0)
            newest.append(self.every.where(_sql(f"tableoid = {oid} AND ctid >= '({start},0)' AND ctid < '({end},0)'")))
        drawn = min(max(pages, _DRAWN_PAGES), total)
        spread = self._select(self._some_pages(drawn / total))
        kept = sa.func.random() < _sql(self._half / (drawn * rows_a_page))
        return _Plan(newest, [spread.where(kept).limit(_sql(self._rows))])

    def _some_pages(self, part: float) -> sa.FromClause:
        return sa.tablesample(self._clause, sa.func.system(_sql(min(100 * part, 100))), name="sampled")

    def _last_written(self) -> Query:
        """The rows of the latest transactions, updates included, wherever the server found room for them."""
        age = _sql("abs(CAST(age(xmin) AS bigint))")  # the numbers of very old transactions have wrapped around
        edge = sa.select(age).select_from(self._table.clause()).order_by(age).offset(_sql(self._half)).limit(_sql(1))
        return self.every.where(age < edge.correlate(None).scalar_subquery())
