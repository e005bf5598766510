"""Search all of a database's tables for identifiers. A subclass beside each engine's class lists and reads them."""

from __future__ import annotations

from abc import abstractmethod
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from functools import cached_property
from itertools import chain
from typing import Any

import pyarrow as pa
import sqlalchemy as sa

from airflow_provider_dgs.model.descriptions import SqlTable
from airflow_provider_dgs.model.errors import InvalidError, describe_driver_error
from airflow_provider_dgs.model.fault_points import fault_point
from airflow_provider_dgs.model.places import Location
from airflow_provider_dgs.model.sql_text import join_name
from airflow_provider_dgs.records.columns import is_text, to_values
from airflow_provider_dgs.records.json_values import JsonText
from airflow_provider_dgs.stores.base import StoreError
from airflow_provider_dgs.stores.gathering import Gatherer
from airflow_provider_dgs.stores.inspecting import (
    FoundRows,
    Inspector,
    Manner,
    Occurrence,
    Relation,
    SearchPlan,
    Sought,
    UnreadableError,
)
from airflow_provider_dgs.stores.seeking import CellReader, Seeker
from airflow_provider_dgs.stores.sieve import Sieve, Sieves
from airflow_provider_dgs.stores.sql.connect import sql_errors
from airflow_provider_dgs.stores.sql.dialects.generic import Expression, Query, SqlDatabase, SqlType, literal_sql
from airflow_provider_dgs.stores.sql.tables import BACKUP_PREFIX, Key, table_clause

#: How long a read waits for a table's lock. The next inspection tries again.
WAIT_SECONDS = 5
FOREIGN = "it is a foreign table, whose rows are elsewhere"
NO_SELECT = "the connection may not read it"
SOME_COLUMNS = "the connection may read only some of its columns"
CHUNK_ROWS = 20_000


class ColumnShape(Enum):
    """What a column can hold, as far as a search cares."""

    TEXT = auto()
    #: JSON, or an array or a composite that is read as JSON.
    JSON = auto()
    UUID = auto()
    #: A purge takes neither of these two: bytes, and any other type that is read as text, such as XML.
    BINARY = auto()
    OPAQUE = auto()
    #: These two are read only if they are known to have identifiers.
    NUMBER = auto()
    NUMBERS = auto()
    #: A time, a truth value or the like.
    OTHER = auto()

    @property
    def is_document(self) -> bool:
        return self in (ColumnShape.JSON, ColumnShape.NUMBERS)


@dataclass(frozen=True)
class ReadableTable:
    """What one statement can read: a table, or one partition of it."""

    schema: str | None
    name: str
    #: The columns that the connection may read.
    columns: Mapping[str, ColumnShape]
    #: What tells it from another table that takes its name.
    identity: Any = None

    def clause(self) -> sa.TableClause:
        return table_clause(self.schema, self.name, self.columns)

    def needed(self, reader: CellReader) -> list[str]:
        """List the columns that are searched, or have identifiers that may stand beside those found."""
        numbers = (ColumnShape.NUMBER, ColumnShape.NUMBERS)
        return [
            name
            for name, shape in self.columns.items()
            if shape is not ColumnShape.OTHER
            and (reader.kinds_within(name) or not (reader.plan.only_known or shape in numbers))
        ]

    def judged(self, seeker: Seeker, names: Sequence[str], row: Sequence[Any]) -> FoundRows | None:
        """Judge a row that starts with some columns. What is in a cell that no purge takes is only inside it."""
        if (found := seeker.judge(cells := dict(zip(names, row, strict=False)))) is None:
            return None

        def is_refused(name: str) -> bool:
            is_plain = not isinstance(cell := cells[name], bytes) or (cell.isascii() and cell.decode().isprintable())
            return self.columns[name] in (ColumnShape.BINARY, ColumnShape.OPAQUE) or not is_plain

        whole = {each for each in found.occurrences if each.manner is Manner.WHOLE and each.field in cells}
        refused = {each for each in whole if is_refused(each.field)}
        inside = (each.inside(each.field) for each in refused)
        return found._replace(occurrences=found.occurrences.difference(refused).union(inside))


@dataclass
class ListedTable:
    """A relation, and how to read it."""

    relation: Relation
    pieces: Sequence[ReadableTable] = field(default_factory=list)
    #: Why the pieces may not show all that it has.
    problem: str | None = None
    #: What else its engine's inspector keeps of it.
    facts: Any = None


class DatabaseInspector(Inspector):
    def __init__(self, database: SqlDatabase, conn_id: str, location: Location) -> None:
        self.database = database
        self.connection = database.connection
        self.conn_id = conn_id
        self.location = location
        self._sieves = Sieves()

    def relations(self) -> list[Relation]:
        return [each.relation for each in self._listed.values()]

    def search(self, relation: Relation, sought: Sought, plan: SearchPlan) -> Iterator[FoundRows]:
        sieve = self._sieves.of(sought, plan)
        for piece in self._each_piece(relation):
            with self._reading(relation):
                yield from self._search(piece, sieve)

    def identifiers(self, relation: Relation, kinds: Set[str], plan: SearchPlan) -> Iterator[tuple[str, list[Any]]]:
        gatherer = Gatherer(plan, kinds)
        with self._reading(relation):
            self._begin()
            statistics = self._statistics_of(relation, gatherer)
        for column, values in statistics.items():
            yield from gatherer.fresh(column, values)
        for piece in self._each_piece(relation):
            with self._reading(relation):
                yield from self._gather(piece, gatherer)

    def clear_statistics(self, relation: Relation, sought: Sought, plan: SearchPlan) -> set[Occurrence]:
        # The keys of the search before this one will mostly do, since these values are among those.
        is_among = all(values <= self._sieves.sought.get(kind, set()) for kind, values in sought.items())
        sieve = self._sieves.of(self._sieves.sought if is_among else sought, plan)

        def look() -> set[Occurrence]:
            self._begin()
            columns = self._statistics_of(relation, sieve.seeker)
            cells = ((name, each) for name, values in columns.items() for each in values)
            found = chain.from_iterable(sieve.seeker.occurrences(*cell) for cell in cells if sieve.passes(*cell))
            return {
                each._replace(manner=Manner.STATISTICS) for each in found if each.value in sought.get(each.kind, ())
            }

        with self._reading(relation):
            if not look():
                return set()
            self.connection.rollback()
            self._analyze(self._listed[relation.location])
            return look()

    # What an engine's class provides

    @abstractmethod
    def _list(self) -> list[ListedTable]:
        """List the tables, in a fixed number of statements."""

    @abstractmethod
    def _is_still(self, piece: ReadableTable) -> bool:
        """Keep a table from being renamed until the transaction ends, and tell whether it is as it was listed."""

    @abstractmethod
    def _select(self, piece: ReadableTable, names: Sequence[str], key: Sequence[str], sieve: Sieve | None) -> Query:
        """Select some columns for judging, and then the key's. It may leave out rows that the sieve rules out."""

    @abstractmethod
    def _is_lasting(self, error: Any) -> bool:
        """Whether a driver's error in reading a table would come again."""

    def _begin(self) -> None:
        self.database.begin_full_read()

    def _may_follow(self, old: ListedTable, now: Mapping[Location, ListedTable]) -> bool:
        """Whether it is certain that a changed table has not taken rows to where this inspection will not look."""
        return False

    def _decoded(self, shape: ColumnShape, values: Sequence[Any]) -> Sequence[Any]:
        """Turn a selected column's values into what a seeker takes."""
        return [JsonText(each) if type(each) is str else each for each in values] if shape.is_document else values

    def _statistics(self, table: ListedTable) -> Iterable[tuple[str, Any]]:
        """Yield the values that the planner's statistics have of a table, each after its column."""
        return ()

    def _analyze(self, table: ListedTable) -> None:
        """Have a table's statistics made anew, if the connection may."""

    def _relation(self, schema: str | None, name: str, **facts: Any) -> Relation:
        return Relation(self.database.locate(schema, name), SqlTable(self.conn_id, join_name(schema, name)), **facts)

    # Reading

    @cached_property
    def _listed(self) -> dict[Location, ListedTable]:
        return self._list_afresh()

    def _list_afresh(self) -> dict[Location, ListedTable]:
        with sql_errors(self.connection.engine, f"Listing the tables of {self.location}"):
            self._begin()
            tables = {each.relation.location: each for each in self._list()}
            self.connection.rollback()
        return {
            location: table
            for location, table in tables.items()
            if not location.name.startswith("dgs_")
            or location.name.startswith(BACKUP_PREFIX)
            or replace(location, name="dgs_ledger") not in tables
        }

    @contextmanager
    def _reading(self, relation: Relation) -> Iterator[None]:
        """End a read's transaction afterwards, and tell a table that cannot be read from a store that has failed."""
        with sql_errors(self.connection.engine, f"Inspecting {relation.location}"):
            try:
                yield
            except (sa.exc.DBAPIError, self.connection.dialect.loaded_dbapi.Error) as error:
                if not self._is_lasting(getattr(error, "orig", None) or error):
                    raise
                raise UnreadableError(f"reading it failed: {describe_driver_error(error)}") from None
            finally:
                self.connection.rollback()

    def _each_piece(self, relation: Relation) -> Iterator[ReadableTable]:
        """Yield the pieces of a relation, each in a transaction in which its name stands for it."""
        table: ListedTable | None = self._listed[relation.location]
        if table and table.pieces and not self._open(relation, table.pieces[0]):
            now = self._list_afresh()
            if not self._may_follow(table, now):
                raise _changed(relation)
            table = now.get(relation.location)
            if table and table.pieces and not self._open(relation, table.pieces[0]):
                raise _changed(relation)
        for number, piece in enumerate(table.pieces if table else ()):
            if number and not self._open(relation, piece):
                raise _changed(relation)
            yield piece
        if table and table.problem:
            raise UnreadableError(table.problem)

    @fault_point("sql.inspect")
    def _open(self, relation: Relation, piece: ReadableTable) -> bool:
        with sql_errors(self.connection.engine, f"Inspecting {relation.location}"):
            self._begin()
            return self._is_still(piece)

    def _chunks(self, query: Query) -> Iterator[list[pa.ChunkedArray]]:
        """Run a query, and yield its columns a bounded chunk at a time."""
        chunks: Any = self.database.stream(query, {}, CHUNK_ROWS)
        with closing(chunks):
            yield from (chunk.columns for chunk in chunks if len(chunk))

    def _gather(self, piece: ReadableTable, gatherer: Gatherer) -> Iterator[tuple[str, list[Any]]]:
        names = list(filter(gatherer.searches, piece.needed(gatherer)))
        for columns in self._chunks(self._select(piece, names, [], None)) if names else ():
            for name, values in zip(names, columns, strict=True):
                shape, is_plain = piece.columns[name], is_text(values.type) or pa.types.is_integer(values.type)
                if is_plain and not (shape.is_document and gatherer.kinds_of((name,))):
                    yield from gatherer.fresh_in_array(name, values)
                else:
                    yield from gatherer.fresh(name, self._decoded(shape, to_values(values)))

    def _search(self, piece: ReadableTable, sieve: Sieve) -> Iterator[FoundRows]:
        names = piece.needed(sieve.seeker)
        if not any(map(sieve.seeker.searches, names)):
            return
        key = self._key(piece, sieve.seeker.plan)
        for chunk in self._chunks(self._select(piece, names, key.names if key else [], sieve)):
            columns = list(map(to_values, chunk))
            cells = [self._decoded(piece.columns[name], values) for name, values in zip(names, columns, strict=False)]
            alike = Counter[FoundRows]()
            for row in zip(*cells, *columns[len(names) :], strict=True):
                if any(map(sieve.passes, names, row)) and (found := piece.judged(sieve.seeker, names, row)):
                    alike[found._replace(place=key.of_row(row[len(names) :])) if key else found] += 1
            yield from (found._replace(rows=rows) for found, rows in alike.items())

    def _key(self, piece: ReadableTable, plan: SearchPlan) -> Key | None:
        """Find the key by which a written table's rows have their places, if it still has that."""
        if plan.written and plan.written.key and piece.columns.keys() >= set(plan.written.key):
            with suppress(InvalidError):  # a column has changed its type
                if table := self.database.find(piece.schema, piece.name):
                    return Key(table, plan.written.key)
        return None

    def _statistics_of(self, relation: Relation, reader: CellReader) -> dict[str, list[Any]]:
        table, found = self._listed[relation.location], dict[str, list[Any]]()
        unread = {name for each in table.pieces[:1] for name in each.columns.keys() - set(each.needed(reader))}
        for column, value in self._statistics(table) if table.pieces else ():
            if column not in unread and reader.searches(column):
                found.setdefault(column, []).append(value)
        return found


def _changed(relation: Relation) -> StoreError:
    return StoreError(
        f"{relation.location} was renamed, dropped or altered during the inspection, so rows may have been missed. "
        "The next inspection starts afresh."
    )


def may_pass(piece: ReadableTable, cells: Mapping[str, Expression], sieve: Sieve, binary: SqlType) -> Expression:
    """Make a rough condition, which has no value in it, for the rows that a sieve could let through.

    It looks among a cell's bytes, where every character set has an ASCII character's own.

    :param binary: The type to which the engine casts a cell to give its bytes.
    """

    def has(cell: Expression, mark: str) -> Expression:
        return sa.func.instr(sa.cast(cell, binary), literal_sql(f"x'{mark.encode().hex()}'")) > literal_sql(0)

    if (marks := sieve.marks()) is None:
        return sa.true()
    searched = {name: cell for name, cell in cells.items() if sieve.seeker.searches(name)}
    texts = (cell for name, cell in searched.items() if piece.columns[name] is not ColumnShape.NUMBER)
    ids = (cell.is_not(None) for name, cell in searched.items() if sieve.has_ids(name))
    return sa.or_(sa.false(), *ids, *(has(cell, mark) for cell in texts for mark in marks))
