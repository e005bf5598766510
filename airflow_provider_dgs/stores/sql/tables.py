"""What we know about a table in a user's database, and how its rows' keys are spelled as text.

A key is spelled the same way whether it is written, read or deleted. The column's type decides:
for an integer column 42 and "042" are one key, for a text column they are two.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date, datetime, time, timezone
from decimal import Decimal
from typing import Any, NamedTuple
from uuid import UUID

import pyarrow as pa
import pyarrow.compute as pc
import sqlalchemy as sa

from airflow_provider_dgs.model import times
from airflow_provider_dgs.model.errors import InvalidError, names
from airflow_provider_dgs.model.places import Location, join_key, split_key
from airflow_provider_dgs.model.subjects import number_text
from airflow_provider_dgs.records.bulk_values import UUID_TEXT, uuid_texts
from airflow_provider_dgs.records.columns import UUID_TYPE, is_bytes, is_text, to_values
from airflow_provider_dgs.records.keys import require_short

#: How the names of the tables begin in which the purger backs rows up.
BACKUP_PREFIX = "dgs_backup_"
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
    "bytes": is_bytes,
    "uuid": lambda kind: kind == UUID_TYPE,
    "boolean": pa.types.is_boolean,
    "float": pa.types.is_floating,
    "date": pa.types.is_date,
    "time": pa.types.is_time,
    "duration": pa.types.is_duration,
}
_UUID = f"^{UUID_TEXT.pattern}$"
_NO_FIT = (ArithmeticError, AttributeError, TypeError, ValueError)


@dataclass(frozen=True)
class TableColumn:
    name: str
    sql_type: str
    #: Which of ``KINDS`` spells its values, or None if it cannot be part of a key.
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
    #: How many characters of free text it takes, if that is limited. An enumeration takes 0.
    max_length: int | None = None
    #: The largest number that it takes, if it is an integer of at least 32 bits.
    max_number: int | None = None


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
    #: Whether it is a view that stores its rows until it is refreshed.
    is_materialized: bool = False

    @property
    def stores_rows(self) -> bool:
        """Whether it has rows of its own, as a plain view has not."""
        return self.is_materialized or not self.is_view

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


def sql_name(name: str) -> sa.quoted_name:
    """Have a name quoted, unless ``SqlDatabase.named`` has said how SQL spells it."""
    return name if isinstance(name, sa.quoted_name) else sa.quoted_name(name, True)


def table_clause(schema: str | None, name: str, columns: Iterable[str]) -> sa.TableClause:
    """Name a table for SQLAlchemy. Columns are untyped, so values pass between us and the driver as they are."""
    quoted: list[sa.ColumnClause[Any]] = [sa.column(sql_name(column)) for column in columns]
    return sa.table(sql_name(name), *quoted, schema=schema and sql_name(schema))


def too_long(name: str, most: str) -> InvalidError:
    return InvalidError(f"The name {name!r} is longer than the database's {most}. Nothing was written. Shorten it.")


def _number(value: Any) -> str:
    if isinstance(value, bool) or not (text := number_text(Decimal(str(value).strip()))):
        raise ValueError
    return text


def _integer(value: Any) -> str:
    return str(int(value)) if isinstance(value, int) else str(int(_number(value)))


def _text(value: Any) -> str:
    if isinstance(value, float):
        return _number(value)
    if not isinstance(value, (str, int, Decimal, UUID, date, time)) or "\0" in (text := str(value)):
        raise ValueError
    return text


def _loose(value: Any) -> str:
    return (
        _number(int(value) if isinstance(value, bool) else value) if isinstance(value, (int, Decimal)) else _text(value)
    )


def _untyped(value: Any) -> str:
    if isinstance(value, bytes):
        return f"x{value.hex()}"
    return _integer(value) if isinstance(value, (int, float)) else f"'{_text(value)}"


def _untyped_value(text: str) -> Any:
    return text[1:] if text[0] == "'" else bytes.fromhex(text[1:]) if text[0] == "x" else int(text)


def _moment(value: Any) -> datetime:
    """Convert a time to UTC, without a zone."""
    moment = value if isinstance(value, datetime) else times.parse(str(value))
    return moment.astimezone(timezone.utc).replace(tzinfo=None) if moment.tzinfo else moment


def _day(value: Any) -> str:
    if (moment := _moment(value)).time() != time():
        raise ValueError
    return moment.date().isoformat()


def _boolean(value: Any) -> str:
    return ("false", "true")[(False, True).index(value)]


class KeySpelling(NamedTuple):
    spell: Callable[[Any], str]
    #: Back from the text to what a driver takes.
    value: Callable[[str], Any]


KINDS = {
    "integer": KeySpelling(_integer, int),
    "decimal": KeySpelling(_number, Decimal),
    "text": KeySpelling(_text, str),
    "padded": KeySpelling(lambda value: _text(value).rstrip(" "), str),
    "uuid": KeySpelling(lambda value: str(UUID(str(value))), str),
    "date": KeySpelling(_day, date.fromisoformat),
    "timestamp": KeySpelling(lambda value: str(_moment(value)), datetime.fromisoformat),
    "timestamptz": KeySpelling(lambda value: f"{_moment(value)}+00:00", datetime.fromisoformat),
    "boolean": KeySpelling(_boolean, lambda text: text == "true"),
    "bytes": KeySpelling(
        lambda value: "\\x" + bytes.hex(bytes(memoryview(value))), lambda text: bytes.fromhex(text[2:])
    ),
    # SQLite's columns of numeric affinity, which also take text, and its columns of none.
    "loose": KeySpelling(_loose, str),
    "untyped": KeySpelling(_untyped, _untyped_value),
}


class Key:
    """A table's key columns, in the order of their names."""

    def __init__(self, table: Table, columns: Sequence[str]) -> None:
        table.require(columns, "its key")
        self.table = table
        self.names = sorted(columns)
        self.columns = [table.columns[name] for name in self.names]
        self.kinds = [self._kind(column) for column in self.columns]
        self.exact = all(column.exact for column in self.columns)

    def _kind(self, column: TableColumn) -> KeySpelling:
        if column.kind is None:
            raise InvalidError(
                f"Column {column.name!r} of {self.table.location} is {column.sql_type}, which cannot be matched "
                "exactly enough to delete by. Use another key, or dgs_id_column."
            )
        return KINDS[column.kind]

    def of_batch(self, columns: Sequence[pa.ChunkedArray]) -> list[str]:
        """Spell the keys of rows that are to be written. Every row must have one."""
        parts = []
        for column, kind, values in zip(self.columns, self.kinds, columns, strict=True):
            problem = f"Key field {column.name!r} for {self.table.location}"
            if values.null_count:
                raise InvalidError(
                    f"{problem} is NULL or missing in some items, and such a row could not be found again. "
                    "Nothing was written. Fill or drop those items, or use dgs_id_column."
                )
            try:
                parts.append(_spell(column, kind, values))
            except _NO_FIT:
                raise InvalidError(
                    f"{problem} has a value that does not fit its column ({column.sql_type}). "
                    "Nothing was written. Convert the field in a transform."
                ) from None
        keys = parts[0] if len(parts) == 1 else [join_key(each) for each in zip(*parts, strict=True)]
        require_short(keys, self.table.location)
        return keys

    def of_row(self, values: Sequence[Any]) -> str | None:
        """Spell the key of a row that was read. None if no writer could have written it."""
        if None in values:
            return None
        try:
            return join_key([kind.spell(value) for kind, value in zip(self.kinds, values, strict=True)])
        except _NO_FIT:
            return None

    def of_rows(self, columns: Sequence[pa.ChunkedArray]) -> Sequence[str | None]:
        try:
            return self.of_batch(columns)
        except InvalidError:
            return [self.of_row(row) for row in zip(*map(to_values, columns), strict=True)]

    def texts(self, keys: Sequence[str]) -> list[Sequence[str]]:
        """Split keys into a list of texts for each column."""
        width = len(self.names)
        return [keys] if width == 1 else list(zip(*(split_key(key, width) for key in keys), strict=True))

    def values(self, keys: Sequence[str]) -> list[list[Any]]:
        """Split keys into a list of driver values for each column."""
        try:
            return [list(map(kind.value, texts)) for kind, texts in zip(self.kinds, self.texts(keys), strict=True)]
        except _NO_FIT:
            raise self._changed_type() from None

    def require_current(self, keys: Sequence[str]) -> None:
        """Refuse keys that were spelled for another column type. They might miss rows, which would seem gone."""
        if all(column.kind in ("integer", "text") for column in self.columns):
            return
        if [column.kind for column in self.columns] == ["uuid"] and _is_spelled(
            self.columns[0], pa.array(keys, pa.string())
        ):
            return
        if [self.of_row(row) for row in zip(*self.values(keys), strict=True)] != list(keys):
            raise self._changed_type()

    def _changed_type(self) -> InvalidError:
        return InvalidError(
            f"The key of {self.table.location} has changed type since its rows were written. Change it back."
        )


def _spell(column: TableColumn, kind: KeySpelling, values: pa.ChunkedArray) -> list[str]:
    texts: list[str]
    if column.kind in ("integer", "decimal", "text") and pa.types.is_integer(values.type):
        texts = values.cast(pa.string()).to_pylist()
    elif column.kind in ("uuid", "text") and values.type == UUID_TYPE:
        texts = uuid_texts(values).to_pylist()
    elif values.type == pa.string() and _is_spelled(column, values):
        texts = values.to_pylist()
    else:
        texts = list(map(kind.spell, to_values(values)))
    return texts


def _is_spelled(column: TableColumn, texts: pa.ChunkedArray) -> bool:
    """Whether texts are keys of a column just as they are."""
    if column.kind == "text":
        return not pc.any(pc.match_substring(texts, "\0")).as_py()
    return column.kind == "uuid" and bool(pc.all(pc.match_substring_regex(texts, _UUID)).as_py())


@dataclass(frozen=True)
class Routine:
    """A function, procedure or macro that is stored in a database."""

    name: str
    #: None if the connection cannot see it.
    body: str | None
    #: Where its names of tables are looked for, besides the connection's own schemas.
    schemas: Sequence[str] = ()
