"""What we know about a table in a user's database."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any

import pyarrow as pa
import sqlalchemy as sa

from airflow_provider_dgs.model.errors import InvalidError, names
from airflow_provider_dgs.model.places import Location
from airflow_provider_dgs.records.columns import UUID_TYPE, is_text

#: The kinds of SQLAlchemy's types, as keys.
_KINDS: list[tuple[Any, str | None]] = [
    (sa.Boolean, "boolean"),
    (sa.Integer, "integer"),
    (sa.Float, None),
    (sa.Numeric, "decimal"),
    (sa.Uuid, "uuid"),
    (sa.CHAR, "padded"),
    (sa.String, "text"),
    (sa.DateTime, "timestamp"),
    (sa.Date, "date"),
    ((sa.LargeBinary, sa.BINARY, sa.VARBINARY), "bytes"),
]
#: The families of Arrow's types. The first that fits counts, and any other type is "nested".
_FAMILIES: dict[str, Callable[[pa.DataType], bool]] = {
    "text": lambda kind: is_text(kind) or pa.types.is_null(kind),
    "decimal": lambda kind: pa.types.is_decimal(kind) or kind == pa.uint64(),
    "integer": pa.types.is_integer,
    "timestamp": pa.types.is_timestamp,
    "bytes": lambda kind: kind in (pa.binary(), pa.large_binary()) or pa.types.is_fixed_size_binary(kind),
    "uuid": lambda kind: kind == UUID_TYPE,
    "boolean": pa.types.is_boolean,
    "float": pa.types.is_floating,
    "date": pa.types.is_date,
    "time": pa.types.is_time,
    "duration": pa.types.is_duration,
}


@dataclass(frozen=True)
class TableColumn:
    name: str
    sql_type: str
    #: Which of ``keys.KINDS`` spells its values, or None if it cannot be part of a key.
    kind: str | None
    nullable: bool = True
    #: Whether the database fills it unasked.
    has_default: bool = False
    #: Whether only identical spellings are equal. Under many collations "Kit" is "kit".
    exact: bool = True
    is_json: bool = False
    #: Whether an index is known to start with it.
    indexed: bool = False
    #: Whether the database computes it from other columns, so that nobody can write it.
    is_generated: bool = False
    #: Whether it can be inserted but never updated, as PostgreSQL's GENERATED ALWAYS AS IDENTITY.
    is_fixed: bool = False


@dataclass(frozen=True)
class Table:
    location: Location
    #: How SQL names it.
    schema: str | None
    name: str
    columns: Mapping[str, TableColumn]
    is_view: bool = False
    #: Why it cannot be a target, if so.
    unwritable: str | None = None
    #: The table whose partition it is.
    root: Table | None = None
    #: Whether it is a partition or inherits, so that its rows are also another table's.
    is_heir: bool = False

    def clause(self) -> sa.TableClause:
        return table_clause(self.schema, self.name, self.columns)

    def without_default(self) -> frozenset[str]:
        return frozenset(name for name, column in self.columns.items() if not column.has_default)

    def require(self, columns: Iterable[str], role: str) -> None:
        if missing := [name for name in columns if name not in self.columns]:
            raise InvalidError(
                f"{self.location} has no column {names(missing)} ({role}). Its columns are {names(self.columns)}."
            )


@dataclass(frozen=True)
class Reference:
    """A foreign key that points at a table."""

    schema: str | None
    table: str
    columns: tuple[str, ...]
    referred: tuple[str, ...]
    #: Whether the database changes the referring rows when their row is deleted or updated, rather than refusing.
    follows_delete: bool
    follows_update: bool
    #: Whether the referring rows are known to outlive a delete, with the reference cleared.
    detaches: bool = False
    #: If the key is declared on a partition or an heir, the schema and name of the table at the top.
    root: tuple[str, str] | None = None
    #: If it points at only some partitions or heirs of the table, PostgreSQL's ids of those.
    referred_parts: tuple[int, ...] = ()

    @property
    def whole(self) -> tuple[str | None, str]:
        """The schema and name by which the referring rows are written and purged."""
        return self.root or (self.schema, self.table)


def kind_of(sql_type: sa.types.TypeEngine[Any]) -> str | None:
    return next((kind for types, kind in _KINDS if isinstance(sql_type, types)), None)


def family_of(kind: pa.DataType) -> str:
    return next((family for family, fits in _FAMILIES.items() if fits(kind)), "nested")


def actions_of(on_delete: str | None, on_update: str | None) -> tuple[bool, bool, bool]:
    """Read a foreign key's rules as the ``follows_delete``, ``follows_update`` and ``detaches`` of a ``Reference``."""
    delete, update, clearing = (on_delete or "").upper(), (on_update or "").upper(), ("SET NULL", "SET DEFAULT")
    return delete in ("CASCADE", *clearing), update in ("CASCADE", *clearing), delete in clearing


def table_clause(schema: str | None, name: str, columns: Iterable[str]) -> sa.TableClause:
    """Name a table for SQLAlchemy. Columns are untyped, so values pass between us and the driver as they are."""
    quoted: list[sa.ColumnClause[Any]] = [sa.column(sa.quoted_name(column, True)) for column in columns]
    return sa.table(sa.quoted_name(name, True), *quoted, schema=schema and sa.quoted_name(schema, True))


def too_long(name: str, most: str) -> InvalidError:
    return InvalidError(f"The name {name!r} is longer than the database's {most}. Nothing was written. Shorten it.")
