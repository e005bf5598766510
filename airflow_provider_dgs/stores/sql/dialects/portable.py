"""An engine of which nothing is known but that SQLAlchemy reaches it.

It may lack row locks, transactions, counts of changed rows, enforced keys and most of reflection. It may take two
texts for one. So the server's comparisons only narrow rows down, Python judges them, and they are counted before they
are changed.
"""

from __future__ import annotations

import operator
import secrets
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from datetime import datetime, timezone
from functools import cached_property, partial, reduce
from typing import Any, ClassVar, TypeVar

import sqlalchemy as sa

from airflow_provider_dgs.model.errors import DgsError, InvalidError
from airflow_provider_dgs.model.places import Location
from airflow_provider_dgs.model.sql_text import fits
from airflow_provider_dgs.stores.base import Fence
from airflow_provider_dgs.stores.sql.dialects.generic import (
    NO_ROW,
    Expression,
    Query,
    Slots,
    SqlDatabase,
    SqlType,
    literal_sql,
)
from airflow_provider_dgs.stores.sql.parsing import table_functions_in
from airflow_provider_dgs.stores.sql.statements import Statement
from airflow_provider_dgs.stores.sql.tables import Key, Reference, Routine, Table, TableColumn, actions_of

T = TypeVar("T")

TEXT_KINDS = ("text", "padded")
#: The kinds of column that every engine can spell as text, and always alike.
_SEALED_KINDS = (*TEXT_KINDS, "integer", "decimal", "uuid", "date", "timestamp", "timestamptz")
#: SQLAlchemy's dialects whose servers have MD5().
_WITH_MD5 = ("postgresql", "mysql", "mariadb", "snowflake")
_SYSTEM_SCHEMAS = (
    "information_schema",
    "pg_*",
    "sys",
    "mysql",
    "performance_schema",
    "metrics_schema",
    "crdb_internal",
)
_MAY_STAND = "If the database or the connection has no transactions, the changes before this were not undone."


class _Moment(sa.types.TypeDecorator[datetime]):
    """A time in UTC that is sent with its zone, so that the session's own zone cannot move it."""

    impl = sa.TIMESTAMP(timezone=True)
    cache_ok = True

    def process_bind_param(self, value: Any, dialect: sa.Dialect) -> Any:
        return value.replace(tzinfo=timezone.utc) if isinstance(value, datetime) and not value.tzinfo else value


#: By a column's kind. As plain String, text would pass through the database's own character set.
_BOUND: dict[str | None, SqlType] = {
    **dict.fromkeys(TEXT_KINDS, sa.Unicode()),
    "decimal": sa.Numeric(38, 9),
    "timestamptz": _Moment(),
}


def _if_reflected(ask: Callable[[], T]) -> T | None:
    """Ask a dialect's reflection. None if it lacks that part."""
    try:
        return ask()
    except NotImplementedError:
        return None


def _is_enum(column: TableColumn) -> bool:
    """PostgreSQL's protocol takes no value that is typed as text for such a column."""
    return column.max_length == 0


class PortableDialect(SqlDatabase):
    rolls_back = locks_rows = respells_keys = groups_long_text = False
    checks_row_by_row = True
    max_listed = 300
    #: Whether a DELETE can follow a foreign key, which may then be declared in any schema.
    may_cascade = True
    column_types: ClassVar = {
        **SqlDatabase.column_types,
        **dict.fromkeys(("text", "duration", "nested"), sa.UnicodeText),
        "key text": lambda: sa.Unicode(255),
        "uuid": lambda: sa.Unicode(36),
        "timestamp": sa.DateTime,
    }

    # Finding tables

    def named(self, name: str) -> str:
        # SQLAlchemy gives a name in lower case if the engine stores it in upper case, and marks one that is not.
        dialect = self.connection.dialect
        if not dialect.requires_name_normalize or isinstance(name, sa.quoted_name):
            return name
        return sa.quoted_name(dialect.normalize_name(name) if name.isupper() else name, None)

    def locate(self, schema: str | None, name: str) -> Location:
        found = super().locate(schema, name)
        server, database = self._address(found.server, found.database)
        return Location(self.dialect, server, database, str(self.named(found.schema)), str(self.named(name)))

    def _address(self, server: str, database: str) -> tuple[str, str]:
        """Identify the database, given what its URL says."""
        if not (self.connection.engine.url.host or database):
            raise InvalidError(
                f"A {self.dialect} connection has neither a host nor a database, so its tables could pass for another "
                "connection's. Give it one of them."
            )
        return server, database

    def schema_names(self) -> list[str]:
        return list(map(self.named, _if_reflected(super().schema_names) or self._own_schema()))

    def _own_schema(self) -> list[str]:
        return list(filter(None, [self.connection.dialect.default_schema_name]))

    def user_schemas(self) -> list[str | None]:
        """List the schemas that may have users' tables. None stands for the only one of an engine that names none."""
        own = self._own_schema()
        return [each for each in self.schema_names() if each in own or not fits(each, _SYSTEM_SCHEMAS)] or [None]

    def table_names(self, inspector: sa.Inspector, schema: str | None) -> list[str]:
        return list(map(self.named, inspector.get_table_names(schema)))

    def stored_views(self, inspector: sa.Inspector, schema: str | None) -> list[str]:
        """List the materialized views. They are inspected, and cannot be purged."""
        return list(map(self.named, _if_reflected(lambda: inspector.get_materialized_view_names(schema)) or []))

    def _view_names(self, inspector: sa.Inspector, schema: str | None) -> list[str]:
        views = list(map(self.named, _if_reflected(lambda: inspector.get_view_names(schema)) or []))
        return views + [name for name in self.stored_views(inspector, schema) if name not in views]

    def _columns(self, inspector: sa.Inspector, schema: str | None, name: str) -> Iterator[TableColumn]:
        columns = list(super()._columns(inspector, schema, name))
        if len({each.name for each in columns}) < len(columns):
            raise InvalidError(f"Two columns of {self.locate(schema, name)} differ only in letter case. Rename one.")
        return iter(columns)

    def columns_of(self, schema: str | None, name: str) -> Iterator[TableColumn]:
        return self._columns(sa.inspect(self.connection), schema, name)

    def column(self, name: str, sql_type: SqlType, **traits: Any) -> TableColumn:
        column = super().column(name, sql_type, **traits)
        if isinstance(sql_type, sa.NCHAR):
            return replace(column, kind="padded")
        is_zoned = column.kind == "timestamp" and getattr(sql_type, "timezone", False)
        return replace(column, kind="timestamptz") if is_zoned else column

    def _column_type(self, family: str, kind: Any, key_width: int) -> SqlType:
        """A new column has times in UTC, without a zone."""
        return self.column_types[family]() if family == "timestamp" else super()._column_type(family, kind, key_width)

    def comment(self, table: Table) -> str | None:
        return _if_reflected(partial(super().comment, table))

    def primary_key(self, table: Table) -> list[str]:
        return _if_reflected(partial(super().primary_key, table)) or []

    def view_sql(self, view: Table) -> str:
        if not (sql := _if_reflected(partial(self._definition, view))):
            raise InvalidError(
                f"The definition of the view {view.location} cannot be read, so its rows cannot be traced to its "
                "tables. Let the connection see it, or read those tables."
            )
        return sql

    def routines(self, sql: str) -> list[Routine]:
        """There is no portable way to read a function's text, or to tell a built-in function from a user's."""
        return [Routine(name, None) for name in table_functions_in(sql, self.grammar)]

    def _definition(self, view: Table) -> str | None:
        return super().view_sql(view)

    @cached_property
    def _foreign_keys(self) -> dict[str | None, list[tuple[Location, Reference]]]:
        return {}

    def keys_in(self, schema: str | None) -> list[tuple[Location, Reference]]:
        """List a schema's foreign keys, each after the table that it points at. They are read once."""
        if schema not in self._foreign_keys:
            found, inspector = [], sa.inspect(self.connection)
            for (_, name), keys in (_if_reflected(lambda: inspector.get_multi_foreign_keys(schema)) or {}).items():
                for key in keys:
                    columns = (tuple(map(self.named, key[end])) for end in ("constrained_columns", "referred_columns"))
                    actions = actions_of(*map(key.get("options", {}).get, ("ondelete", "onupdate")))
                    reference = Reference(schema, self.named(name), next(columns), next(columns), *actions)
                    # Dialects differ on whether no schema means the referring table's or the connection's.
                    meant = [key["referred_schema"]] if key["referred_schema"] else [schema, None]
                    there = [each for each in meant if inspector.has_table(key["referred_table"], each)] or meant
                    found.append((self.locate(there[0], key["referred_table"]), reference))
            self._foreign_keys[schema] = found
        return self._foreign_keys[schema]

    def references(self, table: Table) -> list[Reference]:
        schemas = self.user_schemas() if self.may_cascade else [table.schema]
        return [each for schema in schemas for at, each in self.keys_in(schema) if at == table.location]

    def _refers_to_itself(self, table: Table) -> bool:
        return any(table.location in self.referrers(each) for each in self.references(table))

    # Reading and changing

    def limited(self, query: Query, rows: int) -> Query:
        return query.limit(rows)

    def locking(self, query: Query) -> Query:
        return query

    def seal(self, clause: sa.FromClause, columns: Iterable[TableColumn]) -> Expression:
        texts = [self.column_text(clause.c[each.name], each) for each in columns if each.kind in _SEALED_KINDS]
        return self._hashed(self.joined_texts(list(map(self._hashed, texts)) or [literal_sql("'-'")]))

    def _hashed(self, text: Expression) -> Expression:
        """Hash a text if the engine is known to be able to. That keeps it short, exact and out of the query log."""
        return sa.func.md5(text) if self.connection.dialect.name in _WITH_MD5 else text

    def as_json(self, cell: Expression) -> Expression:
        """Select a nested value as the text of JSON, or else as the driver gives it."""
        return cell

    @contextmanager
    def fenced(self, fence: Fence) -> Iterator[None]:
        has_begun = False

        def before(connection: sa.Connection, statement: Any, *_: Any) -> None:
            nonlocal has_begun
            if isinstance(statement, (sa.UpdateBase, Statement)) and not self.rolls_back:
                fence()
                has_begun = True

        sa.event.listen(self.connection, "before_execute", before)
        try:
            yield
        except DgsError as error:
            if has_begun:  # so the ledger must keep the copies that it has recorded
                vars(error).pop("refused", None)
                error.args = (f"{error} {_MAY_STAND}",)
            raise
        finally:
            sa.event.remove(self.connection, "before_execute", before)

    def change(self, statement: sa.Executable, rows: sa.FromClause, condition: Expression, most: int) -> int:
        if (count := self.count(rows, condition)) > most:
            return count
        return max(count, self.connection.execute(statement).rowcount)

    def _update(self, key: Key, slots: Slots, rows: Sequence[Mapping[str, Any]]) -> bool:
        """Send each row alone, since a driver's count for many may be the last one's. Without counts it gives -1."""
        update, has_counts = self._overwriting(key, slots), self.connection.dialect.supports_sane_rowcount
        return all(self.connection.execute(update, row).rowcount or not has_counts for row in rows)

    def drop(self, table: sa.TableClause) -> None:
        if self.find(table.schema, table.name):
            self.connection.execute(Statement("DROP TABLE {}", table))

    def _bound_as(self, column: TableColumn) -> SqlType | None:
        return _BOUND.get(column.kind) if not _is_enum(column) else None

    def _compared(self, cell: Expression, column: TableColumn) -> Expression:
        # A parameter is not padded everywhere, and its row would then pass for absent.
        return self._typed(sa.func.rtrim(cell) if column.kind == "padded" else cell, column)

    def _typed(self, cell: Expression, column: TableColumn) -> Expression:
        return cell if (kind := self._bound_as(column)) is None else sa.type_coerce(cell, kind)

    # Matching identifiers

    def exact_text(self, value: Expression) -> Expression:
        return sa.cast(value, sa.Unicode(1000))

    def column_text(self, cell: Expression, column: TableColumn) -> Expression:
        """Leave text as it is, since a cast could cut it or lose letters. CHAR loses its padding."""
        is_text = column.kind in TEXT_KINDS and not _is_enum(column)
        return self._compared(cell, column) if is_text else self.exact_text(cell)

    @cached_property
    def _separator(self) -> str:
        """Text that no value has. Lengths would not do, since engines count trailing spaces differently."""
        return secrets.token_hex(8)

    def joined_texts(self, texts: Sequence[Expression]) -> Expression:
        ends = sa.literal_column(f"'<{self._separator}>'", sa.Unicode)
        parts = (part for text in texts for part in (sa.type_coerce(self._never_null(text), sa.Unicode), ends))
        return reduce(operator.add, parts)

    def _never_null(self, text: Expression) -> Expression:
        return sa.func.coalesce(text, sa.literal_column(f"'{self._separator}'"))

    def text_in(self, text: Expression, texts: Collection[Any]) -> Expression:
        """Send the texts as parameters, which the server may log."""
        return sa.type_coerce(text, sa.Unicode).in_(list(texts)) if texts else NO_ROW

    def can_look_up(self, column: TableColumn) -> bool:
        return column.kind == "integer" or (column.kind == "text" and bool(column.max_length))

    def value_in(self, value: Expression, column: TableColumn, values: Collection[Any]) -> Expression:
        if column.kind == "integer":
            return sa.type_coerce(value, sa.BigInteger).in_(list(values))
        return self.text_in(value, values)

    def row_address(self, table: Table) -> TableColumn | None:
        return None
