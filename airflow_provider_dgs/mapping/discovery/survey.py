"""Look at a database's tables, and at a few rows of each. Values stay in memory, and only verdicts on them leave."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import NamedTuple

import sqlalchemy as sa

from airflow_provider_dgs.mapping.layout import Layout
from airflow_provider_dgs.model.errors import DgsError, InvalidError, names
from airflow_provider_dgs.model.places import Location
from airflow_provider_dgs.model.sql_text import fits
from airflow_provider_dgs.model.subjects import normal_value
from airflow_provider_dgs.sensitivity.recognizers.evidence import ColumnName
from airflow_provider_dgs.sensitivity.scanning import glance
from airflow_provider_dgs.stores.inspecting import words_of
from airflow_provider_dgs.stores.sql import key_values
from airflow_provider_dgs.stores.sql.connect import sql_errors
from airflow_provider_dgs.stores.sql.describe import SYSTEM_SCHEMAS, users_names
from airflow_provider_dgs.stores.sql.dialects.generic import Expression, literal_sql
from airflow_provider_dgs.stores.sql.tables import Table, TableColumn

SAMPLE_ROWS = 200
#: How many values of a key are read to see whether it is unique, and whether others refer to it.
KEY_ROWS = 50_000
_MAX_TABLES = 5000
#: How many characters of a value are read, and how many of a column's values the recognizers get.
_LENGTH, _JUDGED = 300, 30
_BINARY = re.compile("blob|binary|bytea|image|geometry|geography|vector|nulltype", re.IGNORECASE)
_NO_TEXT = re.compile("date|time|bool|float|real|double|interval|money|year", re.IGNORECASE)
_EMAIL = re.compile(r"(^| )(e ?)?mail( ?addr(ess)?)?( \d)?$|email(address)?$")
_NAMED_KINDS = ("person_name", "phone", "address", "iban", "national_id", "birth_date")


@dataclass(eq=False)
class Sample:
    """The first rows of a table, as text."""

    table: Table
    values: dict[str, Sequence[str | None]] = field(default_factory=dict, repr=False)
    #: The kinds of personal data, for each column that has any.
    personal: dict[str, list[str]] = field(default_factory=dict)
    #: The columns whose values are e-mail addresses or phone numbers, whole, each with that kind.
    contacts: dict[str, str] = field(default_factory=dict)
    #: Why it cannot be read.
    problem: str = ""

    def ids(self, column: str, kind: str = "id") -> list[str]:
        """Spell a column's values as subjects are. A row that names nobody has an empty text."""
        return [normal_value(kind, each) for each in self.values.get(column, ())]

    def having(self, kind: str) -> list[str]:
        return [name for name, kinds in self.personal.items() if kind in kinds]

    def with_contact(self, kind: str) -> list[str]:
        return [name for name, own in self.contacts.items() if own == kind]


class _KeyValues(NamedTuple):
    values: set[str]
    is_unique: bool
    is_whole: bool


def may_be_key(column: TableColumn) -> bool:
    is_plain = column.kind in ("integer", "decimal", "uuid", "text", "padded", "loose", "untyped")
    return is_plain and not (_BINARY.search(column.sql_type) or _NO_TEXT.search(column.sql_type))


class _LenientLayout(Layout):
    """It passes over the tables that cannot even be described, as in a schema that is closed to the role."""

    def __init__(self, layout: Layout) -> None:
        super().__init__(layout.database, layout.conn_id)
        #: Those tables, each with why.
        self.hidden: dict[str, str] = {}

    def find(self, schema: str | None, name: str) -> Table | None:
        try:
            with sql_errors(self.database.connection.engine, "Looking it up"):
                return super().find(schema, name)
        except DgsError as error:
            self.database.connection.rollback()
            self.hidden[".".join(filter(None, (schema, name)))] = str(error)
            return None


class Survey:
    """The tables and materialized views of some schemas, or of all."""

    def __init__(self, layout: Layout, schemas: Sequence[str]) -> None:
        self.layout, self._database = _LenientLayout(layout), layout.database
        self._samples: dict[Location, Sample] = {}
        self._keys: dict[tuple[Location, str], _KeyValues] = {}
        self.tables: list[Table] = []
        listed = [(schema, name) for schema in self._schemas(schemas) for name in self._names(schema)]
        if len(listed) > _MAX_TABLES:
            raise InvalidError(
                f"Connection {layout.conn_id!r} has {len(listed):,} tables and views, and at most {_MAX_TABLES:,} are "
                "mapped at once. Name some of its schemas."
            )
        for schema, name in listed:
            table = self.layout.find(schema, name)
            # A view has no rows of its own, and those of a partition are its table's.
            if table and not table.is_heir and table.stores_rows:
                self.tables.append(table)

    def _schemas(self, asked: Sequence[str]) -> list[str | None]:
        if not (asked or self._database.has_schemas):
            return [None]
        every = self._database.schema_names()
        if missing := [each for each in asked if each not in every]:
            raise InvalidError(
                f"Connection {self.layout.conn_id!r} has no schema {names(missing)}. It has {names(every)}."
            )
        own = None if self._database.has_schemas else self._database.connection.dialect.default_schema_name
        chosen = dict.fromkeys(asked) or [each for each in every if not fits(each, SYSTEM_SCHEMAS)]
        return [None if each == own else each for each in chosen]

    def _names(self, schema: str | None) -> list[str]:
        return users_names(self._database.relations(schema))

    @contextmanager
    def _reading(self) -> Iterator[None]:
        """Make some queries whose failure does not end the survey."""
        try:
            with sql_errors(self._database.connection.engine, "Reading it"):
                yield
        finally:
            self._database.connection.rollback()

    def _texts(
        self, table: Table, columns: Sequence[str], most: int, having: Collection[str] | None = None
    ) -> list[Sequence[str | None]]:
        """Read some rows: the first, or those ``having`` one of some values in the first column."""
        database, clause = self._database, table.clause()
        with self._reading():
            database.begin_brief_read()
            cells: list[Expression] = [
                sa.func.substr(sa.cast(clause.c[name], sa.Text), literal_sql(1), literal_sql(_LENGTH))
                for name in columns
            ]
            query = sa.select(*cells).select_from(clause).limit(literal_sql(most))
            if having is not None:
                values = [(each,) for each in having]
                query = query.where(key_values.narrowing(database, table, clause, columns[:1], values))
            return list(database.connection.execute(query).all())

    def sample(self, table: Table) -> Sample:
        if table.location not in self._samples:
            self._samples[table.location] = sample = Sample(table)
            columns = [name for name, each in table.columns.items() if not _BINARY.search(each.sql_type)]
            try:
                is_empty = not columns or (table.is_materialized and not self._database.is_populated(table))
                rows = [] if is_empty else self._texts(table, columns, SAMPLE_ROWS)
                sample.values = {name: [row[n] for row in rows] for n, name in enumerate(columns)}
                _judge(sample)
            except DgsError as error:
                sample.problem, sample.personal, sample.contacts = str(error), {}, {}
                sample.values = dict.fromkeys(columns, ())
                _judge_by_names(sample, columns)
        return self._samples[table.location]

    def _key(self, table: Table, column: str) -> _KeyValues:
        if (table.location, column) not in self._keys:
            sample = self.sample(table)
            ids = sample.ids(column)
            if len(ids) == SAMPLE_ROWS:
                try:
                    ids = [normal_value("id", row[0]) for row in self._texts(table, [column], KEY_ROWS)]
                except DgsError as error:
                    sample.problem = str(error)
            given = list(filter(None, ids))
            found = _KeyValues(set(given), len(set(given)) == len(given), len(ids) < KEY_ROWS)
            self._keys[table.location, column] = found
        return self._keys[table.location, column]

    def is_unique(self, table: Table, column: str) -> bool:
        """Whether no two rows have one value, by the primary key or else by the values that were read."""
        key = self.layout.primary_key(table)
        return key == (column,) or (column not in key and self._key(table, column).is_unique)

    def rows_with(self, table: Table, columns: Sequence[str], ids: Collection[str]) -> list[Sequence[str | None]]:
        """Fetch the rows that have one of some values in the first of some columns."""
        try:
            return self._texts(table, columns, 10 * SAMPLE_ROWS, ids) if ids else []
        except DgsError:
            return []

    def found_in(self, table: Table, column: str, ids: set[str]) -> set[str]:
        """Pick the values that a table's key has."""
        known = self._key(table, column)
        rest = set() if known.is_whole else ids - known.values
        fetched = {normal_value("id", row[0]) for row in self.rows_with(table, [column], rest)}
        return (ids & known.values) | (ids & fetched)


def _is_text(column: TableColumn) -> bool:
    return column.kind not in ("integer", "decimal", "uuid") and not _NO_TEXT.search(column.sql_type)


def _judge(sample: Sample) -> None:
    empty = []
    for position, (name, values) in enumerate(sample.values.items(), 1):
        named = ColumnName(name)
        if not (_is_text(sample.table.columns[name]) or any(map(named.names, _NAMED_KINDS))):
            continue
        if not (some := list(dict.fromkeys(filter(None, values)))):
            empty.append(name)
            continue
        # The recognizers are slow, and an address is easily missed among many notes.
        some = [*(each for each in some[_JUDGED:] if "@" in each), *some[:_JUDGED]][:_JUDGED]
        found = glance(name, position, some)
        if found.kinds:
            sample.personal[name] = sorted(found.kinds)
        if found.subject in ("email", "phone") and _is_plain_text(sample.table.columns[name]):
            sample.contacts[name] = found.subject
    _judge_by_names(sample, empty)


def _is_plain_text(column: TableColumn) -> bool:
    return may_be_key(column) and _is_text(column) and "json" not in column.sql_type.lower()


def _judge_by_names(sample: Sample, columns: Sequence[str]) -> None:
    """Go by the names of the columns that showed no value."""
    for name in columns:
        named, is_text = ColumnName(name), _is_plain_text(sample.table.columns[name])
        kinds = [kind for kind in _NAMED_KINDS if named.names(kind) and (is_text or kind == "birth_date")]
        if is_text and _EMAIL.search(" ".join(words_of(name))):
            sample.personal[name], sample.contacts[name] = ["email"], "email"
        elif kinds and not named.is_key:
            sample.personal[name] = kinds
