"""Inspect a PostgreSQL database: what it has, what the role may read of it, and its statistics."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any, NamedTuple

import sqlalchemy as sa

from airflow_provider_dgs.model.field_names import is_generic
from airflow_provider_dgs.model.places import Location
from airflow_provider_dgs.model.sql_text import join_name
from airflow_provider_dgs.stores.inspecting import words_of
from airflow_provider_dgs.stores.sieve import Sieve
from airflow_provider_dgs.stores.sql.dialects import postgres_survey
from airflow_provider_dgs.stores.sql.dialects.generic import Expression, Query, literal_sql
from airflow_provider_dgs.stores.sql.dialects.postgres import PostgresDialect, sqlstate
from airflow_provider_dgs.stores.sql.dialects.postgres_sieve import PostgresSieve
from airflow_provider_dgs.stores.sql.inspector import (
    FOREIGN,
    NO_SELECT,
    SOME_COLUMNS,
    WAIT_SECONDS,
    ColumnShape,
    DatabaseInspector,
    ListedTable,
    ReadableTable,
)
from airflow_provider_dgs.stores.sql.tables import TableColumn

_FILTERED = "row-level security may hide some of its rows from the connection"
#: By a type's output function, which a domain shares with its base type.
_SHAPES = {
    **dict.fromkeys(("int2", "int4", "int8", "numeric", "float4", "float8", "oid"), ColumnShape.NUMBER),
    **dict.fromkeys(("json", "jsonb", "array", "record", "hstore"), ColumnShape.JSON),
    **dict.fromkeys(("cash", "vector", "halfvec", "sparsevec", "geometry", "geography"), ColumnShape.OTHER),
    **dict.fromkeys(("text", "citext", "varchar", "bpchar", "name", "enum"), ColumnShape.TEXT),
    "uuid": ColumnShape.UUID,
    "bytea": ColumnShape.BINARY,
}
#: The categories of truth values, times, shapes, ranges, spans of time and bits.
_NO_IDENTIFIERS = "BDGRTV"
#: The SQLSTATEs of what is unsupported, bad data, a missing right, a limit, and a policy that fails or lacks a setting.
_LASTING = ("0A", "22", "42501", "54", "38", "P0", "42704")
_MISSING = ("42", "3F")


class _Identity(NamedTuple):
    oid: int
    #: It changes with the table's columns and partitions.
    signature: str
    #: Whether its rows are those of its partitions, and whether a policy chooses among them.
    is_partitioned: bool
    is_filtered: bool
    #: The columns of whole numbers or UUIDs, which can be looked up as they are.
    exact: Mapping[str, TableColumn]


class PostgresInspector(DatabaseInspector):
    """A listed table's ``facts`` are the rows of ``postgres_survey.TABLES`` for it and its partitions."""

    database: PostgresDialect

    def _ask(self, sql: str, **parameters: object) -> Sequence[Any]:
        return self.connection.execute(sa.text(sql), parameters).all()

    @cached_property
    def _server(self) -> Any:
        return self._ask(postgres_survey.SERVER)[0]

    def _begin(self) -> None:
        super()._begin()
        self._ask(postgres_survey.SETTINGS, wait=f"{WAIT_SECONDS}s")

    # Listing

    def _list(self) -> list[ListedTable]:
        rows = {row.oid: row for row in self._ask(postgres_survey.TABLES)}
        columns, families = defaultdict(list), defaultdict(list)
        for column in self._ask(postgres_survey.COLUMNS):
            columns[column.oid].append(column)
        tops = {oid: _top(rows, oid) for oid in rows}
        for oid, top in tops.items():
            families[top].append(rows[oid])
        references: dict[int, dict[str, list[Any]]] = defaultdict(dict)
        # Any other name says by itself what the column has.
        bare = (row for row in self._ask(postgres_survey.HANDED_ON) if is_generic(words_of(row[1])))
        for oid, own, other, referred in (*self._ask(postgres_survey.REFERENCES), *bare):
            if oid in rows and other in rows:
                references[tops[oid]].setdefault(own, []).append((self._locate(rows[tops[other]]), referred))
        return [self._table(rows[top], family, columns, references[top]) for top, family in families.items()]

    def _locate(self, row: Any) -> Location:
        return self.database.locate(row.schema, row.name)

    def _table(self, top: Any, family: Sequence[Any], columns: Mapping[int, list[Any]], references: Any) -> ListedTable:
        relation = self._relation(
            top.schema,
            top.name,
            fields=[each.name for each in columns[top.oid]],
            references=references,
            bytes=sum(each.bytes or 0 for each in family),
            parts=[self._locate(each) for each in family if each is not top],
            is_refreshed=top.kind == "m",
        )
        pieces, problem = self._pieces(top, columns[top.oid])
        is_local = not any(each.kind == "f" for each in family)
        if top.kind != "p" or (is_local and not problem):
            return ListedTable(relation, pieces, problem, family)
        leaves = [self._pieces(each, columns[each.oid]) for each in family if each.kind != "p"]
        if not (problems := [why for _, why in leaves if why]) or not (is_local and pieces):
            problem = f"for {len(problems)} of its {len(leaves)} partitions, {problems[0]}" if problems else None
            pieces = [piece for own, _ in leaves for piece in own]
        return ListedTable(relation, pieces, problem, family)

    def _pieces(self, row: Any, columns: Sequence[Any]) -> tuple[list[ReadableTable], str | None]:
        """Say how one table or partition can be read by its own name, and why that may not show all."""
        readable = [each for each in columns if each.is_readable and row.is_reachable]
        if row.kind == "f":
            return [], FOREIGN
        if row.is_unlogged and self._server.is_standby:
            return [], "it is unlogged, so a standby does not have its rows"
        if not readable:
            return [], NO_SELECT if columns else None
        exact = {each.name: column for each in readable if (column := _exact(each))}
        identity = _Identity(row.oid, row.signature, row.kind == "p", row.is_filtered, exact)
        piece = ReadableTable(row.schema, row.name, {each.name: _shape(each) for each in readable}, identity)
        problem = _FILTERED if row.is_filtered else SOME_COLUMNS if len(readable) < len(columns) else None
        return [piece] if row.is_populated else [], problem

    # Reading

    def _from(self, query: Query, piece: ReadableTable, clause: sa.TableClause) -> Query:
        """Read a table without its heirs, which are relations of their own."""
        return query.select_from(clause) if piece.identity.is_partitioned else query.with_hint(clause, "ONLY")

    def _is_still(self, piece: ReadableTable) -> bool:
        if piece.identity.is_filtered:  # what the policies show is searched, and the table is named all the same
            self.connection.exec_driver_sql("SET LOCAL row_security = on")
        clause = piece.clause()
        try:
            with self.connection.begin_nested():
                self.connection.execute(self._from(sa.select(*clause.c[:1]), piece, clause).where(sa.false()))
        except sa.exc.DBAPIError as error:
            if not sqlstate(error.orig).startswith((*_LASTING, *_MISSING)):
                raise
        now = self._ask(postgres_survey.IDENTITY, schema=piece.schema, name=piece.name)
        return list(map(tuple, now)) == [piece.identity[:2]]

    def _may_follow(self, old: ListedTable, now: Mapping[Location, ListedTable]) -> bool:
        """A table may be dropped, altered or built anew, unless it or a partition has moved, or a table is new."""
        own = {row.oid for row in old.facts}
        others = (table for location, table in now.items() if location != old.relation.location)
        has_moved = any(row.oid in own for table in others for row in table.facts)
        return not has_moved and now.keys() <= self._listed.keys()

    def _select(self, piece: ReadableTable, names: Sequence[str], key: Sequence[str], sieve: Sieve | None) -> Query:
        clause = piece.clause()
        cells: dict[str, Expression] = {name: clause.c[name] for name in (*names, *key)}
        rows = self._from(sa.select(*(cell.label(f"dgs_{n}") for n, cell in enumerate(cells.values()))), piece, clause)
        if sieve:
            searched = {name: piece.columns[name] for name in names if sieve.seeker.searches(name)}
            sifting = PostgresSieve(self.database, sieve, is_unicode=self._server.encoding == "UTF8")
            rows = sifting.narrowed(rows, list(cells), searched, piece.identity.exact)
        cells = dict(zip(cells, rows.selected_columns, strict=False))
        chosen = [*(self._judged(cells[name], piece.columns[name]) for name in names), *map(cells.__getitem__, key)]
        return rows.with_only_columns(*(each.label(f"dgs_{n}") for n, each in enumerate(chosen)))

    def _judged(self, cell: Expression, shape: ColumnShape) -> Expression:
        """Select a cell as text, unless it has a number or bytes."""
        if shape in (ColumnShape.NUMBER, ColumnShape.BINARY):
            return cell
        text = sa.cast(sa.func.to_json(cell), sa.Text) if shape.is_document else sa.func.concat(cell)
        return sa.func.convert_to(text, literal_sql("'SQL_ASCII'")) if self._server.encoding == "SQL_ASCII" else text

    def _decoded(self, shape: ColumnShape, values: Sequence[Any]) -> Sequence[Any]:
        if self._server.encoding == "SQL_ASCII" and shape not in (ColumnShape.NUMBER, ColumnShape.BINARY):
            values = [None if each is None else bytes(each).decode(errors="replace") for each in values]
        return super()._decoded(shape, values)

    def _is_lasting(self, error: Any) -> bool:
        return sqlstate(error).startswith(_LASTING)

    # Statistics

    def _statistics(self, table: ListedTable) -> Iterator[tuple[str, Any]]:
        family, shapes = table.facts, table.pieces[0].columns
        queries = [postgres_survey.STATISTICS]
        if any(each.has_extended for each in family):
            queries += [postgres_survey.JOINT_STATISTICS]
            queries += [postgres_survey.EXPRESSION_STATISTICS] if self._server.version >= 140000 else []
        owners = [(each.schema, name) for each in family for name in (each.name, *each.expression_indexes)]
        unread = [name for name, shape in shapes.items() if shape is ColumnShape.OTHER]
        names = {"schemas": [schema for schema, _ in owners], "names": [name for _, name in owners], "unread": unread}
        encoding = "SQL_ASCII" if self._server.encoding == "SQL_ASCII" else "UTF8"
        for query in queries:
            for column, data in self._ask(query, encoding=encoding, **names):
                texts = [bytes(each).decode(errors="replace") for each in data or () if each is not None]
                is_binary = shapes.get(column) is ColumnShape.BINARY
                yield from ((column, bytes.fromhex(text[2:]) if is_binary else text) for text in texts)

    def _analyze(self, table: ListedTable) -> None:
        if self._server.is_standby:
            return
        self._ask(postgres_survey.SETTINGS, wait=f"{WAIT_SECONDS}s")
        family = table.facts
        # A role that may not analyze a table gets only a warning. Analyzing the top also does its partitions.
        for each in [row for row in family if row.kind == "p" and not row.parent and row.is_reachable] or family:
            if each.is_reachable and each.kind != "f":
                statement = f"ANALYZE {join_name(each.schema, each.name)}"
                self.connection.exec_driver_sql(statement, execution_options={"no_parameters": True})
        self.connection.commit()
        # ANALYZE leaves the statistics of a table without rows as they were.
        if self._server.may_edit_statistics:
            self.connection.execute(sa.text(postgres_survey.DROP_STATISTICS), {"oids": [each.oid for each in family]})
        elif self._server.version >= 180000:
            self._ask(postgres_survey.CLEAR_STATISTICS, oids=[each.oid for each in family])
        self.connection.commit()


def _top(rows: Mapping[int, Any], oid: int) -> int:
    while rows[oid].parent in rows:
        oid = rows[oid].parent
    return oid


def _base(output: str | None) -> str:
    return re.sub("_?out$", "", output or "")


def _shape(column: Any) -> ColumnShape:
    if column.category in _NO_IDENTIFIERS or (column.element_category or "-") in _NO_IDENTIFIERS:
        return ColumnShape.OTHER
    if column.category == "A" and column.element_category == "N":
        return ColumnShape.NUMBERS
    return _SHAPES.get(_base(column.output), ColumnShape.OPAQUE)


def _exact(column: Any) -> TableColumn | None:
    kind = {"int2": "integer", "int4": "integer", "int8": "integer", "uuid": "uuid"}.get(base := _base(column.output))
    return TableColumn(column.name, base, kind, indexed=column.is_indexed) if kind else None
