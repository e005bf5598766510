"""Users' MariaDB and MySQL databases."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from decimal import Decimal
from itertools import groupby
from typing import Any, ClassVar
from uuid import uuid4

import pyarrow as pa
import sqlalchemy as sa
from sqlalchemy.dialects import mysql

from airflow_provider_dgs.model.pages import pages
from airflow_provider_dgs.model.places import Location
from airflow_provider_dgs.stores.sql import misfits
from airflow_provider_dgs.stores.sql.dialects.generic import (
    Expression,
    SqlDatabase,
    SqlType,
    json_document,
    json_path,
    literal_sql,
)
from airflow_provider_dgs.stores.sql.dialects.mysql_cells import FLOATS, is_stored_as
from airflow_provider_dgs.stores.sql.dialects.mysql_keys import require_none_hidden
from airflow_provider_dgs.stores.sql.dialects.mysql_lists import concealed
from airflow_provider_dgs.stores.sql.parsing import Grammar
from airflow_provider_dgs.stores.sql.tables import Key, Reference, Routine, Table, TableColumn, actions_of, too_long

# A user who may only read the referring table sees the key but not its rules. The key then blocks like any other.
_REFERENCES = """
SELECT k.table_schema, k.table_name, k.constraint_name, k.column_name, k.referenced_column_name,
       r.delete_rule, r.update_rule
FROM information_schema.key_column_usage k LEFT JOIN information_schema.referential_constraints r
  ON (r.constraint_schema, r.table_name, r.constraint_name) = (k.constraint_schema, k.table_name, k.constraint_name)
WHERE k.referenced_table_schema = :schema AND k.referenced_table_name = :name
ORDER BY 1, 2, 3, k.ordinal_position"""
# A routine's text is NULL for a user who may only call it.
_ROUTINES = """SELECT routine_schema, routine_name, routine_definition FROM information_schema.routines
               WHERE lower(routine_name) IN :names AND routine_schema <> 'sys'"""
# In other modes, a value that does not fit its column is cut or replaced, and empty text may become NULL.
_EXACT_VALUES = """
SET sql_mode = concat(replace(@@sql_mode, 'EMPTY_STRING_IS_NULL', 'STRICT_TRANS_TABLES'), ',STRICT_TRANS_TABLES')"""
_SIZE = """SELECT data_length FROM information_schema.tables
           WHERE table_schema = coalesce(:schema, database()) AND BINARY table_name = :name"""
_REFUSALS = {
    1048: misfits.NULL,
    1264: misfits.OUT_OF_RANGE,
    1265: misfits.WRONG_TYPE,
    1292: misfits.WRONG_TYPE,
    1364: misfits.NULL,
    1366: f"{misfits.WRONG_TYPE}, or {misfits.BAD_CHARACTER}",
    1406: misfits.TOO_LONG,
    3140: "is not JSON",
    3819: misfits.CHECK,
    4025: misfits.CHECK,
}
_REFUSED_COLUMN = r"[`'.]{}[`'](?: at row \d+| cannot be null| failed for .*| doesn't have a default value|\.)$"
#: How engines that speak MySQL's protocol, and store rows their own way, name themselves.
_LOOKALIKES = (
    *("tidb", "oceanbase", "singlestore", "memsql", "dolt", "starrocks"),
    *("doris", "clickhouse", "databend", "vitess", "matrixone"),
)
_MAX_SCALE = 38
_KEY_CHARACTERS = 750  # an index entry takes 3,072 bytes, and a character may take four


class MysqlDialect(SqlDatabase):
    grammar = Grammar("mysql", backslash_strings=True)
    default_port = 3306
    history = None  # a system-versioned table is refused
    max_parameters = 2000
    has_nan = has_infinity = has_schemas = has_transactional_ddl = False
    waits_for_writers = ("LOCK TABLES {table} READ", "UNLOCK TABLES")
    has_exact_text = checks_row_by_row = cascades_past_snapshot = True
    groups_long_text = False
    max_list_bytes = 2**19  # concealed, they take several times as much of a packet's 16 MB
    lost_race = "(error 1020)"
    column_types: ClassVar = {
        **SqlDatabase.column_types,
        "text": lambda: mysql.LONGTEXT(charset="utf8mb4"),
        "bytes": mysql.LONGBLOB,
        "time": lambda: mysql.TIME(fsp=6),
    }

    def __init__(self, connection: sa.Connection) -> None:
        super().__init__(connection)
        self.is_mariadb: bool = getattr(connection.dialect, "is_mariadb", False)
        self._known_references: set[tuple[Location, frozenset[str] | None]] = set()
        # A server's own limit would cut results short without a word, and the rest would pass for absent.
        connection.exec_driver_sql(f"SET sql_select_limit = {2**64 - 1}")

    @staticmethod
    def lookalike(connection: sa.Connection) -> str | None:
        said = " ".join(map(str, connection.exec_driver_sql("SELECT version(), @@version_comment").one())).lower()
        connection.rollback()
        return next((name for name in _LOOKALIKES if name in said), None)

    @staticmethod
    def catalog_name(conn_id: str, table: Location, schema: str | None) -> str:
        # A connection also reaches other databases than its own, which need other names.
        return f"{conn_id}.{table.database}" if schema else conn_id

    @staticmethod
    def refused_value(error: Any, columns: Sequence[str]) -> tuple[str | None, str | None]:
        if len(error.args) < 2 or error.args[0] not in _REFUSALS:
            return None, None
        return misfits.mentioned(columns, _REFUSED_COLUMN, str(error.args[1])), _REFUSALS[error.args[0]]

    def require_short_name(self, name: str) -> None:
        if len(name) > 64:
            raise too_long(name, "64 characters")

    def locate(self, schema: str | None, name: str) -> Location:
        # A schema is a database here, so one table has one identity whichever database the connection starts in.
        found = super().locate(schema, name)
        server = found.server + (str(self.default_port) if found.server.endswith(":") else "")
        server = str(self.connection.engine.url.query.get("unix_socket", server))
        return replace(found, kind="mysql", server=server, database=found.schema, schema="")

    def schema_of(self, location: Location) -> str | None:
        return location.database

    def _versioned(self, schema: str | None) -> list[str]:
        sql = """SELECT table_name FROM information_schema.tables
                 WHERE table_schema = :schema AND table_type = 'SYSTEM VERSIONED'"""
        return list(self.connection.scalars(sa.text(sql), {"schema": self.locate(schema, "").database}))

    def table_names(self, inspector: sa.Inspector, schema: str | None) -> list[str]:
        return list({*super().table_names(inspector, schema), *self._versioned(schema)})

    def _columns(self, inspector: sa.Inspector, schema: str | None, name: str) -> Iterator[TableColumn]:
        for column in super()._columns(inspector, schema, name):  # SQLAlchemy leaves backticks doubled
            yield replace(column, name=column.name.replace("``", "`"))

    def _max_length(self, sql_type: SqlType) -> int | None:
        return 0 if isinstance(sql_type, mysql.SET) else super()._max_length(sql_type)

    def _unwritable(self, inspector: sa.Inspector, schema: str | None, name: str) -> str | None:
        if name in self._versioned(schema):
            return "it is system-versioned, so it keeps deleted rows"
        sql = """SELECT e.engine FROM information_schema.tables t JOIN information_schema.engines e USING (engine)
                 WHERE t.table_schema = :schema AND t.table_name = :name AND e.transactions <> 'YES'"""
        engine = self.connection.scalar(sa.text(sql), {"schema": self.locate(schema, name).database, "name": name})
        return f"its engine, {engine}, has no transactions" if engine else None

    def _column_type(self, family: str, kind: pa.DataType, key_width: int) -> SqlType:
        if family == "text" and key_width:
            # Other collations take "a", "A" or "a " for one key.
            exact = "utf8mb4_nopad_bin" if self.is_mariadb else "utf8mb4_0900_bin"
            return mysql.VARCHAR(min(255, _KEY_CHARACTERS // key_width), collation=exact)
        if family == "bytes" and key_width:
            return mysql.VARBINARY(255)
        return mysql.DATETIME(fsp=6) if family == "timestamp" else super()._column_type(family, kind, key_width)

    def _decimal_type(self, digits: int, scale: int) -> SqlType:
        return sa.Numeric(65, min(max(scale, 10), 30))

    def size_of(self, table: Table) -> int | None:
        size = self.connection.scalar(sa.text(_SIZE), {"schema": table.schema, "name": table.name})
        return None if size is None else int(size)

    def has_triggers(self, table: Table) -> bool:
        sql = "SELECT 1 FROM information_schema.triggers WHERE trigger_schema = :schema AND event_object_table = :name"
        return self.connection.scalar(sa.text(sql), {"schema": table.location.database, "name": table.name}) is not None

    def references(self, table: Table) -> list[Reference]:
        result = self.connection.execute(sa.text(_REFERENCES), {"schema": table.location.database, "name": table.name})
        found = []
        for (schema, name, _), group in groupby(result.all(), lambda row: row[:3]):
            _, _, _, columns, referred, on_delete, on_update = zip(*group, strict=True)
            found.append(Reference(schema, name, columns, referred, *actions_of(on_delete[0], on_update[0])))
        return found

    def require_known_references(self, table: Table, changed: Collection[str] | None) -> None:
        if (table.location, concerned := None if changed is None else frozenset(changed)) not in self._known_references:
            require_none_hidden(self.connection, table, changed, self.references(table))
            self._known_references.add((table.location, concerned))

    def routines(self, sql: str) -> list[Routine]:
        found = self._routines(_ROUTINES, sql)
        return [Routine(name, body, [schema]) for schema, name, body in found]

    def _begin(self, table: Table | None, seconds: float, isolation: str) -> None:
        # TIMESTAMP keys must mean the same moment to a writer and to the deleter after it.
        waits = ", ".join(f"{scope}lock_wait_timeout = {max(int(seconds), 1)}" for scope in ("", "innodb_"))
        self.connection.exec_driver_sql(f"SET time_zone = '+00:00', {waits}")
        self.connection.exec_driver_sql(_EXACT_VALUES)
        # A snapshot would hide rows that came to refer to ours since the transaction began.
        self.connection.exec_driver_sql(f"SET TRANSACTION ISOLATION LEVEL {isolation}")
        self.connection.exec_driver_sql("START TRANSACTION")  # even if the connection is set to autocommit

    def begin_read(self) -> None:
        super().begin_read()
        self.connection.exec_driver_sql("SET time_zone = '+00:00', net_write_timeout = 3600")

    def differs(self, clause: Expression, column: TableColumn, value: Any) -> sa.ColumnElement[bool]:
        if column.is_json and not self.is_mariadb:  # MySQL would take the text for a JSON string
            return clause.is_distinct_from(sa.func.json_extract(self.constant(column, value), "$"))
        return super().differs(clause, column, value)

    def _unchanged(self, key: Key, rest: Sequence[str], rows: Mapping[str, Sequence[Any]]) -> Collection[str | None]:
        clause, width, columns = key.table.clause(), len(key.names), [key.table.columns[name] for name in rest]
        exact = (self._in_full(clause.c[column.name], column) for column in columns)
        query, found = sa.select(*(clause.c[name] for name in key.names), *exact), set()
        for some in pages(rows, self.page_size(key)):
            with self.row_by_row(query.where(self.matching(clause, key, some))) as result:
                for row in result:
                    given = rows.get(place := key.of_row(row[:width]) or "")
                    if given and all(map(is_stored_as, columns, given[width:], row[width:])):
                        found.add(place)
        return found

    def _in_full(self, value: Expression, column: TableColumn) -> Expression:
        """Select a value so that nothing is lost: no digits of a FLOAT, and no letters that the connection lacks."""
        if column.kind in ("text", "padded"):
            return self.exact_text(value)
        return value + literal_sql("0e0") if column.sql_type in FLOATS else value

    def random_digits(self, count: int) -> Expression:
        digits = f"left(sha2(concat(uuid(), rand()), 256), {count})"
        return sa.literal_column(f"CONVERT({digits} USING ascii)", sa.Text)  # which mixes with any column's collation

    def counter(self, first: int) -> Expression:
        name = f"@dgs_{uuid4().hex}"
        self.connection.exec_driver_sql(f"SET {name} = {first - 1}")
        return literal_sql(f"({name} := {name} + 1)")

    def exact_text(self, value: Expression) -> Expression:
        return sa.cast(sa.cast(value, mysql.CHAR(charset="utf8mb4")), sa.BINARY)

    def from_exact_text(self, text: Any, column: TableColumn) -> Any:
        return super().from_exact_text(text.decode(), column)

    def joined_texts(self, texts: Sequence[Expression]) -> Expression:
        parts = [part for text in texts for part in (sa.func.length(text), text)]
        return sa.func.concat_ws(":", *(sa.func.coalesce(part, "") for part in parts))

    def lowered(self, text: Expression) -> Expression:
        return sa.cast(sa.func.lower(sa.cast(text, mysql.CHAR(charset="utf8mb4"))), sa.BINARY)

    def _fits(self, text: Expression, pattern: str) -> Expression:
        # MySQL takes no binary text here. In Latin-1, each byte is a character.
        as_bytes = sa.cast(text, mysql.CHAR(charset="latin1")).collate("latin1_bin")
        return (text if self.is_mariadb else as_bytes).regexp_match(pattern)

    def text_in(self, text: Expression, texts: Collection[Any]) -> Expression:
        encoded = [each.encode() if isinstance(each, str) else each for each in texts]
        return sa.type_coerce(text, sa.types.NullType()).in_(concealed(self.connection, encoded))

    def can_look_up(self, column: TableColumn) -> bool:
        return column.kind in ("integer", "decimal", "uuid") or column.sql_type in ("CHAR", "VARCHAR")

    def value_in(self, value: Expression, column: TableColumn, values: Collection[Any]) -> Expression:
        around = "CONVERT({} USING utf8mb4)"
        if column.kind in ("integer", "decimal"):
            texts = [format(Decimal(each), "f") for each in values]
            scale = min(max((len(text.partition(".")[2]) for text in texts), default=0), _MAX_SCALE)
            values, around = texts, f"CAST({{}} AS DECIMAL(65, {scale}))"
        elif column.kind != "uuid":  # an index serves only values of the column's own collation
            some = sa.func.max(value)
            own = self.connection.execute(sa.select(sa.func.charset(some), sa.func.collation(some)).where(sa.false()))
            around = "CONVERT({} USING {}) COLLATE {}".format(around, *own.one())
        return value.in_(concealed(self.connection, [each.encode() for each in values], around))

    def json_at(self, value: Expression, column: TableColumn, steps: Sequence[str]) -> Expression:
        document = json_document(value)
        at = sa.func.json_extract(document, json_path(steps))
        # MariaDB finds nothing in broken JSON, which must not pass for a row without an identifier.
        return self.exact_text(sa.case((sa.func.json_valid(document) == 0, "invalid"), else_=at))

    def json_keys_at(self, value: Expression, column: TableColumn, steps: Sequence[str]) -> Expression:
        document, path = json_document(value), json_path(steps)
        kind = sa.func.lower(sa.func.json_type(sa.func.json_extract(document, path)))
        found = sa.func.coalesce(self.exact_text(sa.func.json_keys(document, path)), kind)
        return self.exact_text(sa.case((sa.func.json_valid(document) == 0, "invalid"), else_=found))

    def is_single(self, column: TableColumn) -> bool:
        return column.sql_type == "FLOAT"
