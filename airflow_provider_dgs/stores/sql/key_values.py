"""The values of a key as plain text, which is the same in every table that has the key, whatever its column's type."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from decimal import Decimal
from typing import Any
from uuid import UUID

import sqlalchemy as sa

from airflow_provider_dgs.model.errors import InvalidError
from airflow_provider_dgs.model.subjects import number_text
from airflow_provider_dgs.records.bulk_values import UUID_TEXT
from airflow_provider_dgs.stores.matching import NUMBER
from airflow_provider_dgs.stores.sql.candidates import list_bytes
from airflow_provider_dgs.stores.sql.dialects.generic import Expression, SqlDatabase
from airflow_provider_dgs.stores.sql.tables import Table, TableColumn

#: One text for each column of a key.
KeyValue = tuple[str, ...]
_BARE_UUID = re.compile("[0-9a-fA-F]{32}")
_NUMERIC = ("integer", "decimal")
#: A key's other columns may be of these kinds too, as the day of a partition is.
_LOOKED_UP = (*_NUMERIC, "uuid", "text", "padded", "loose", "untyped")
_SPELLED = (*_LOOKED_UP, "date", "timestamp", "timestamptz", "boolean")


def require_key(table: Table, columns: Sequence[str]) -> None:
    """Refuse columns whose values could not be followed for certain."""
    table.require(columns, "a reference that is followed")
    kinds = [table.columns[name].kind for name in columns]
    if not (set(kinds) <= set(_SPELLED) and set(kinds) & set(_LOOKED_UP)):
        types = ", ".join(f"{name} {table.columns[name].sql_type}" for name in columns)
        raise InvalidError(
            f"A reference by {types} in {table.location} cannot be followed, since it is not of text, exact numbers "
            "or UUIDs. Exclude the referring table, or leave out follow_references and list each table with subjects."
        )


def value_of(database: SqlDatabase, table: Table, texts: Mapping[Any, Any], columns: Sequence[str]) -> KeyValue | None:
    """Read a key from the exact texts of its columns. None if a part of it is NULL or empty."""
    parts = []
    for name in columns:
        text = texts[name,]
        value = None if text is None else database.from_exact_text(text, table.columns[name])
        if isinstance(value, bytes):
            raise InvalidError(
                f"The column {name!r} of {table.location} has binary values, so its references cannot be followed. "
                "Exclude the referring table, or leave out follow_references and list each table with subjects."
            )
        parts.append(number_text(value) if isinstance(value, (Decimal, float)) else "" if value is None else str(value))
    return tuple(map(_one_spelling, parts)) if all(parts) else None


def _one_spelling(text: str) -> str:
    """Spell a UUID as a column of that type does."""
    is_uuid = len(text) in (32, 36) and (_BARE_UUID.fullmatch(text) or UUID_TEXT.fullmatch(text.lower()))
    return str(UUID(text)) if is_uuid else text


def folded(value: KeyValue) -> KeyValue:
    """Spell a value as a collation sees it that ignores letter case, accents and trailing spaces."""
    parts = (unicodedata.normalize("NFKD", part.casefold().rstrip(" ")) for part in value)
    return tuple("".join(each for each in part if not unicodedata.combining(each)) for part in parts)


def in_pages(database: SqlDatabase, values: Iterable[KeyValue]) -> Iterator[list[KeyValue]]:
    """Split values into as many as one statement can list, in four spellings each."""
    page, size = [], 0
    for value in values:
        page.append(value)
        if (size := size + 4 * sum(map(list_bytes, value))) >= database.max_list_bytes:
            yield page
            page, size = [], 0
    if page:
        yield page


def narrowing(
    database: SqlDatabase, table: Table, clause: sa.FromClause, columns: Sequence[str], values: Collection[KeyValue]
) -> Expression:
    """Select at least the rows that have one of some values. The condition is good until the transaction ends."""
    conditions = []
    for name, texts in zip(columns, zip(*values, strict=True), strict=True):
        if (column := table.columns[name]).kind not in _LOOKED_UP:
            continue
        if not (stored := {one for text in set(texts) for one in _as_stored(column, text)}):
            return sa.false()
        if database.can_look_up(column):
            conditions.append(database.value_in(clause.c[name], column, stored))
        else:
            conditions.append(database.text_in(database.exact_text(clause.c[name]), stored))
    return sa.and_(*conditions)


def _as_stored(column: TableColumn, text: str) -> list[Any]:
    """List the values that a column could have for a text."""
    is_uuid = bool(UUID_TEXT.fullmatch(text))
    bare = text.replace("-", "") if is_uuid else text
    numbers: list[Any] = [Decimal(bare) if "." in bare else int(bare)] if NUMBER.fullmatch(bare) else []
    if column.kind in _NUMERIC:
        return numbers
    if column.kind == "uuid":
        return [text] if is_uuid else []
    texts = [text, text.upper(), bare, bare.upper()] if is_uuid else [text]
    return texts + numbers if column.kind in ("loose", "untyped") else texts
