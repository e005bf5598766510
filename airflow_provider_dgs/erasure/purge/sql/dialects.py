"""How each database spells a value as text that tells it from every other, whatever the column's collation."""

from __future__ import annotations

import json
import re
from collections.abc import Callable, Collection, Sequence
from decimal import Decimal
from typing import Any

import sqlalchemy as sa
from sqlalchemy.dialects import mysql, postgresql

from airflow_provider_dgs.model.errors import InvalidError
from airflow_provider_dgs.stores.sql.dialects.generic import SqlDatabase
from airflow_provider_dgs.stores.sql.tables import Column, Table, best_match

Expression = sa.ColumnElement[Any]
#: Of the columns that have no kind, only those of floats can be plain identifiers.
_NUMBERS: dict[str | None, Callable[[str], Any]] = {"integer": int, "decimal": Decimal, None: float}
_SQLITE_PIECES = re.compile(r"""'[^']*'|"[^"]*"|`[^`]*`|\[[^\]]*\]|/\*(.*?)\*/|--([^\n]*)""", re.DOTALL)


def _json_path(steps: Sequence[str]) -> str:
    return "$" + "".join(f'."{step}"' for step in steps)


def _fraction(text: str) -> Decimal | float:
    """A large one was probably a float, and has lost its last digits."""
    return Decimal(text) if abs(number := float(text)) < 2**53 else number


class Dialect:
    """PostgreSQL's ways, which the others override."""

    #: Whether a key is found in JSON however it is escaped there.
    finds_any_key = True
    #: Whether it has floating-point numbers of single precision.
    has_singles = True

    def text(self, clause: Expression) -> Expression:
        return sa.cast(clause, sa.Text).collate("C")

    def value(self, text: Any, column: Column) -> Any:
        """Back from :meth:`text`: a number as one, and anything else as text."""
        return _NUMBERS[column.kind](text) if column.kind in _NUMBERS else text

    def joined(self, texts: Sequence[Expression]) -> Expression:
        parts = [sa.func.concat(sa.func.length(text), sa.literal_column("':'"), text) for text in texts]
        return sa.func.array_to_string(postgresql.array(parts), "")  # a function takes at most 100 arguments

    def among(self, text: Expression, values: Collection[Any]) -> Expression:
        listed = sa.bindparam(None, list(values), type_=postgresql.ARRAY(sa.Text))
        return text.in_(sa.select(sa.func.unnest(listed)))

    def by_index(self, clause: Expression, column: Column, texts: Collection[Any]) -> list[Expression]:
        """A looser condition for the same texts, where a scan of the table would lock rows that stay."""
        return []

    def _at(self, clause: Expression, column: Column, steps: Sequence[str]) -> Expression:
        if column.kind in ("text", "padded"):
            clause = sa.cast(sa.func.nullif(sa.func.btrim(clause), ""), postgresql.JSONB)
        document = sa.func.to_jsonb(clause)  # which also opens composites and arrays
        return sa.func.jsonb_extract_path(document, *steps) if steps else document

    def json(self, clause: Expression, column: Column, steps: Sequence[str]) -> Expression:
        """The JSON at a path, as text."""
        return self.text(self._at(clause, column, steps))

    def from_json(self, text: str) -> Any:
        return json.loads(text, parse_float=_fraction, parse_int=Decimal)

    def shape(self, clause: Expression, column: Column, steps: Sequence[str]) -> Expression:
        """The keys of the object at a path as a JSON list, or else the name of what is there."""
        kind = sa.func.jsonb_typeof(at := self._at(clause, column, steps))
        keys = sa.func.jsonb_path_query_array(at, sa.literal_column("'$.keyvalue().key'"))
        return sa.case((kind == "object", sa.cast(keys, sa.Text)), else_=kind)

    def begin_scan(self, database: SqlDatabase) -> None:
        database.begin_read()
        database.connection.exec_driver_sql("SET LOCAL row_security = off")  # hidden rows are an error, not absent

    def comment(self, database: SqlDatabase, table: Table) -> str | None:
        return sa.inspect(database.connection).get_table_comment(table.name, table.schema)["text"]

    def tables(self, database: SqlDatabase, schema: str | None) -> tuple[str | None, list[str]] | None:
        """A schema as it is spelled, and its tables."""
        inspector = sa.inspect(database.connection)
        if schema is not None and (schema := best_match(schema, inspector.get_schema_names())) is None:
            return None
        return schema, sorted(database.table_names(inspector, schema))


class _Sqlite(Dialect):
    finds_any_key = has_singles = False

    def text(self, clause: Expression) -> Expression:
        # quote() stops at a NUL, which would make longer text pass for its beginning.
        has_nul = sa.and_(sa.func.typeof(clause) == "text", sa.func.instr(clause, sa.func.char(0)) > 0)
        return sa.case((has_nul, sa.literal("T").op("||")(sa.func.hex(clause))), else_=sa.func.quote(clause))

    def value(self, text: Any, column: Column) -> Any:
        if text[0] == "'":
            return text[1:-1].replace("''", "'")
        if text[0] == "T":
            return bytes.fromhex(text[1:]).decode(errors="replace")
        if text[0] == "X":
            return bytes.fromhex(text[2:-1])
        return None if text == "NULL" else int(text) if text.lstrip("-").isdigit() else float(text)

    def joined(self, texts: Sequence[Expression]) -> Expression:
        return sa.func.json_array(*texts).op("||")("")

    def among(self, text: Expression, values: Collection[Any]) -> Expression:
        listed = sa.func.json_each(json.dumps(list(values), ensure_ascii=False)).table_valued("value")
        return text.in_(sa.select(listed.c.value))

    def _document(self, clause: Expression) -> Expression:
        return sa.func.nullif(sa.func.trim(clause), "")

    def json(self, clause: Expression, column: Column, steps: Sequence[str]) -> Expression:
        # For two paths the answer is JSON as it was written. For one, true would be 1 and long numbers rounded.
        path = _json_path(steps)
        return sa.func.json_extract(self._document(clause), path, path).op("||")("")

    def from_json(self, text: str) -> Any:
        return super().from_json(text)[0]

    def shape(self, clause: Expression, column: Column, steps: Sequence[str]) -> Expression:
        document, path = self._document(clause), _json_path(steps)
        members = sa.func.json_each(document, path).table_valued("key")
        keys = sa.select(sa.func.json_group_array(members.c.key)).correlate_except(members).scalar_subquery()
        kind = sa.func.json_type(document, path)
        invalid = sa.and_(document.is_not(None), sa.func.json_valid(document) == 0)
        return sa.case((invalid, "invalid"), (kind == "object", keys), else_=kind)

    def begin_scan(self, database: SqlDatabase) -> None:
        database.begin_read()

    def comment(self, database: SqlDatabase, table: Table) -> str | None:
        """SQLite keeps the comments that were inside CREATE TABLE."""
        query = sa.text("SELECT sql FROM sqlite_master WHERE type = 'table' AND name = :name")
        pieces = _SQLITE_PIECES.findall(database.connection.scalar(query, {"name": table.name}) or "")
        return "\n".join(block or line for block, line in pieces)


class _Mysql(Dialect):
    finds_any_key = False

    def text(self, clause: Expression) -> Expression:
        return sa.cast(sa.cast(clause, mysql.CHAR(charset="utf8mb4")), sa.BINARY)

    def value(self, text: Any, column: Column) -> Any:
        return super().value(text.decode(), column)

    def joined(self, texts: Sequence[Expression]) -> Expression:
        parts = [part for text in texts for part in (sa.func.length(text), text)]
        return sa.func.concat_ws(":", *(sa.func.coalesce(part, "") for part in parts))

    def among(self, text: Expression, values: Collection[Any]) -> Expression:
        return sa.type_coerce(text, sa.types.NullType()).in_(list(values))

    def by_index(self, clause: Expression, column: Column, texts: Collection[Any]) -> list[Expression]:
        if column.kind == "integer":
            return [clause.in_([int(text) for text in texts])]
        return [clause.in_([text.decode() for text in texts])] if column.sql_type in ("CHAR", "VARCHAR") else []

    def _document(self, clause: Expression) -> Expression:
        return sa.func.nullif(sa.func.trim(clause), "")

    def json(self, clause: Expression, column: Column, steps: Sequence[str]) -> Expression:
        document = self._document(clause)
        at = sa.func.json_extract(document, _json_path(steps))
        # MariaDB finds nothing in broken JSON, which must not pass for a row without an identifier.
        return self.text(sa.case((sa.func.json_valid(document) == 0, "invalid"), else_=at))

    def shape(self, clause: Expression, column: Column, steps: Sequence[str]) -> Expression:
        document, path = self._document(clause), _json_path(steps)
        kind = sa.func.lower(sa.func.json_type(sa.func.json_extract(document, path)))
        found = sa.func.coalesce(self.text(sa.func.json_keys(document, path)), kind)
        return self.text(sa.case((sa.func.json_valid(document) == 0, "invalid"), else_=found))

    def begin_scan(self, database: SqlDatabase) -> None:
        database.begin_read()


_DIALECTS = {"postgresql": Dialect(), "sqlite": _Sqlite(), "mysql": _Mysql(), "mariadb": _Mysql()}


def dialect_of(database: SqlDatabase) -> Dialect:
    if database.dialect not in _DIALECTS:
        raise InvalidError(f"The purger works in PostgreSQL, SQLite and MariaDB, but not in {database.dialect}.")
    return _DIALECTS[database.dialect]


def is_float(column: Column) -> bool:
    return column.kind is None and column.sql_type.lower() in ("real", "double precision", "float", "double")
