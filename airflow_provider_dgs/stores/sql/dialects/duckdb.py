"""Users' DuckDB files. One process has a file at a time, and each of its transactions has a snapshot."""

from __future__ import annotations

import json
import os
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import replace
from typing import Any, ClassVar
from uuid import uuid4

import sqlalchemy as sa
import tenacity

from airflow_provider_dgs.model.errors import InvalidError
from airflow_provider_dgs.model.places import Location
from airflow_provider_dgs.model.sql_text import best_match
from airflow_provider_dgs.stores.sql import misfits
from airflow_provider_dgs.stores.sql.dialects.generic import (
    Expression,
    Slots,
    SqlDatabase,
    SqlType,
    json_document,
    json_path,
    literal_sql,
    unnest,
)
from airflow_provider_dgs.stores.sql.dialects.portable import TEXT_KINDS, PortableDialect
from airflow_provider_dgs.stores.sql.parsing import Grammar
from airflow_provider_dgs.stores.sql.statements import Statement
from airflow_provider_dgs.stores.sql.tables import Key, Routine, Table, TableColumn, table_clause

#: How long a task waits for another process to close the file.
OPEN_SECONDS = 120
_FILE = (
    "SELECT database_name, path FROM duckdb_databases() WHERE database_name = current_database() AND type = 'duckdb'"
)
_SCHEMAS = "SELECT schema_name FROM duckdb_schemas() WHERE database_name = current_database()"
_NESTED = ("LIST[]", "STRUCT", "MAP")
_REFUSALS = {
    "Conversion Error": f"{misfits.WRONG_TYPE}, or {misfits.OUT_OF_RANGE}",
    "Constraint Error: NOT NULL": misfits.NULL,
    "Constraint Error: CHECK": misfits.CHECK,
}
_MACROS = """SELECT schema_name, function_name, macro_definition FROM duckdb_functions()
             WHERE NOT internal AND macro_definition IS NOT NULL AND lower(function_name) IN :names"""


class _Parsed(sa.types.TypeDecorator[str]):
    """The text of JSON, for a nested column. As plain text, DuckDB would read its escapes by other rules."""

    impl = sa.Unicode
    cache_ok = True

    def bind_expression(self, bindparam: sa.BindParameter[str]) -> Expression:
        return sa.func.json(bindparam)


def _is_locked(error: BaseException) -> bool:
    return "Could not set lock on file" in str(error)


def _listed(values: Collection[Any]) -> Expression:
    """Select some texts, which are sent as one parameter."""
    texts = sa.literal(json.dumps(list(map(str, values))), sa.Unicode)
    return unnest(sa.func.from_json(texts, literal_sql("""'["VARCHAR"]'""")))


class DuckdbDialect(PortableDialect):
    grammar = Grammar("duckdb")
    history = "DuckDB leaves deleted values in its file and its statistics until the database is copied to a new file"
    rolls_back = has_exact_text = groups_long_text = True
    locks_rows = True  # no other process can open the file meanwhile
    may_cascade = False
    max_listed = SqlDatabase.max_listed
    lost_race = "TransactionException"
    column_types: ClassVar = {
        **PortableDialect.column_types,
        "key text": sa.UnicodeText,
        "uuid": sa.Uuid,
        "duration": sa.Interval,
        "nested": sa.JSON,
    }

    def __init__(self, connection: sa.Connection) -> None:
        super().__init__(connection)
        found: Sequence[Any] = connection.exec_driver_sql(_FILE).first() or ("", "")
        self._catalog, file = found
        if not os.path.isfile(file or ""):
            raise InvalidError("A DuckDB connection names no file. Set its host to the file's absolute path.")
        self._file = os.path.split(os.path.realpath(file))
        # The dialect would split a schema's name at a dot, and DuckDB refuses a bare one that is also the file's.
        preparer: Any = connection.dialect.identifier_preparer
        preparer.unformat_identifiers = lambda schema: [self._catalog, str(schema)]
        connection.exec_driver_sql("SET TimeZone = 'UTC'")
        connection.commit()

    @staticmethod
    def require_existing(url: sa.URL, conn_id: str) -> None:
        if not os.path.exists(url.database or ""):
            raise InvalidError(f"Connection {conn_id!r} names the DuckDB file {url.database!r}, which does not exist.")

    @staticmethod
    def connect(engine: sa.Engine) -> sa.Connection:
        waiting = tenacity.Retrying(
            retry=tenacity.retry_if_exception(_is_locked),
            wait=tenacity.wait_random(0.05, 0.5),
            stop=tenacity.stop_after_delay(OPEN_SECONDS),
            reraise=True,
        )
        return waiting(engine.connect)

    @classmethod
    def lineage_name(cls, table: Location, address: Callable[[], tuple[str, int | None] | None]) -> tuple[str, str]:
        return f"duckdb://{table.server}/{table.database}", f"{table.schema}.{table.name}"

    @staticmethod
    def remedy(error: Any) -> str | None:
        if "foreign key constraint" in str(error).lower():
            return (
                "A foreign key is in the way. DuckDB cannot change a row in the same transaction as the rows that "
                "refer to it, so remove those first, or make the table without that key"
            )
        return "Another process has the file open. Close it there" if _is_locked(error) else None

    @staticmethod
    def refused_value(error: Any, columns: Sequence[str]) -> tuple[str | None, str | None]:
        cause = next((cause for start, cause in _REFUSALS.items() if str(error).startswith(start)), None)
        return misfits.mentioned(columns, r'constraint failed: .*\."?{}"?$', str(error)), cause

    def _address(self, server: str, database: str) -> tuple[str, str]:
        return self._file

    def schema_names(self) -> list[str]:
        """Leave out the catalog's name, which reflection puts before each."""
        return list(self.connection.exec_driver_sql(_SCHEMAS).scalars())

    def find(self, schema: str | None, name: str) -> Table | None:
        """SQL may put the file's name in the place of the default schema's."""
        found = super().find(schema, name)
        if found is None and schema and best_match(schema, [self._catalog]):
            return None if best_match(schema, self.schema_names()) else super().find(None, name)
        return found

    def routines(self, sql: str) -> list[Routine]:
        return [Routine(name, body, [schema]) for schema, name, body in self._routines(_MACROS, sql)]

    def stored_views(self, inspector: sa.Inspector, schema: str | None) -> list[str]:
        return []

    def column(self, name: str, sql_type: SqlType, **traits: Any) -> TableColumn:
        column = super().column(name, sql_type, **traits)
        return replace(column, sql_type="LIST[]") if isinstance(sql_type, sa.ARRAY) else column

    def _column_type(self, family: str, kind: Any, key_width: int) -> SqlType:
        return SqlDatabase._column_type(self, family, kind, key_width)

    def _bound_as(self, column: TableColumn) -> SqlType | None:
        return _Parsed() if column.sql_type.upper() in _NESTED else super()._bound_as(column)

    def _update(self, key: Key, slots: Slots, rows: Sequence[Mapping[str, Any]]) -> bool:
        """Join a temporary table of the new values. A statement for each row would scan the table each time."""
        clause, given = key.table.clause(), table_clause(None, f"dgs_{uuid4().hex}", slots)
        no_rows = sa.select(*(clause.c[name] for name in slots)).where(sa.false())
        self.connection.execute(Statement("CREATE TEMPORARY TABLE {} AS {}", given, no_rows))
        self._insert(given, slots, rows)
        count = self.connection.execute(self._overwriting(key, {name: given.c[name] for name in slots})).rowcount
        self.connection.execute(Statement("DROP TABLE {}", given))
        return count >= len(rows)

    def as_json(self, cell: Expression) -> Expression:
        return sa.cast(sa.func.to_json(cell), sa.Text)

    # Random blank values

    def random_digits(self, count: int) -> Expression:
        return sa.literal_column(f"left(sha256(CAST(uuid() AS VARCHAR)), {count})", sa.Text)

    def counter(self, first: int) -> Expression:
        name = f"dgs_{uuid4().hex}"
        self.connection.exec_driver_sql(f"CREATE TEMPORARY SEQUENCE {name} MINVALUE {first} START {first}")
        return literal_sql(f"nextval('{name}')")

    def as_value_of(self, column: TableColumn, text: Expression) -> Expression:
        return sa.cast(text, sa.Uuid)

    # Matching identifiers

    def exact_text(self, value: Expression) -> Expression:
        return sa.cast(value, sa.Text).collate("C")

    def column_text(self, cell: Expression, column: TableColumn) -> Expression:
        return self.exact_text(cell)

    def joined_texts(self, texts: Sequence[Expression]) -> Expression:
        return self.exact_text(sa.func.json_array(*texts))

    def text_in(self, text: Expression, texts: Collection[Any]) -> Expression:
        return self.exact_text(text).in_(sa.select(_listed(texts)))

    def can_look_up(self, column: TableColumn) -> bool:
        return SqlDatabase.can_look_up(self, column)

    def value_in(self, value: Expression, column: TableColumn, values: Collection[Any]) -> Expression:
        text = sa.cast(value, sa.Text)
        if column.kind not in ("integer", "decimal"):
            return text.in_(sa.select(_listed(values)))
        # No exact type holds every column's numbers. Parsed from text, equal numbers are equal floats.
        return sa.cast(text, sa.Double).in_(sa.select(sa.cast(_listed(values), sa.Double)))

    def _json(self, value: Expression, column: TableColumn, select: Callable[[Expression], Expression]) -> Expression:
        document = json_document(value) if column.kind in TEXT_KINDS else self.as_json(value)
        return self.exact_text(sa.case((~sa.func.json_valid(document), "invalid"), else_=select(document)))

    def json_at(self, value: Expression, column: TableColumn, steps: Sequence[str]) -> Expression:
        return self._json(value, column, lambda at: sa.cast(sa.func.json_extract(at, json_path(steps)), sa.Text))

    def json_keys_at(self, value: Expression, column: TableColumn, steps: Sequence[str]) -> Expression:
        def keys(document: Expression) -> Expression:
            kind = sa.func.lower(sa.func.json_type(document, path := json_path(steps)))
            return sa.case((kind == "object", self.as_json(sa.func.json_keys(document, path))), else_=kind)

        return self._json(value, column, keys)

    def is_single(self, column: TableColumn) -> bool:
        return column.sql_type.upper() in ("FLOAT", "REAL")
