"""Spell a row's key as text, the same way whether it is being written, read or deleted.

The column's type decides: for an integer column 42 and "042" are one key, for a text column they are two.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from datetime import date, datetime, time, timezone
from decimal import Decimal
from typing import Any, NamedTuple
from uuid import UUID

import pyarrow as pa

from airflow_provider_dgs.model import times
from airflow_provider_dgs.model.errors import InvalidError
from airflow_provider_dgs.model.places import join_key, split_key
from airflow_provider_dgs.model.subjects import number_text
from airflow_provider_dgs.records.columns import to_values
from airflow_provider_dgs.records.keys import require_short
from airflow_provider_dgs.stores.sql.tables import Table, TableColumn

_NO_FIT = (ArithmeticError, AttributeError, TypeError, ValueError)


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
        if [self.of_row(row) for row in zip(*self.values(keys), strict=True)] != list(keys):
            raise self._changed_type()

    def _changed_type(self) -> InvalidError:
        return InvalidError(
            f"The key of {self.table.location} has changed type since its rows were written. Change it back."
        )


def _spell(column: TableColumn, kind: KeySpelling, values: pa.ChunkedArray) -> list[str]:
    if column.kind in ("integer", "decimal", "text") and pa.types.is_integer(values.type):
        texts: list[str] = values.cast(pa.string()).to_pylist()
        return texts
    return list(map(kind.spell, to_values(values)))
