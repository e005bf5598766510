"""Spell keys as text, for stores whose fields have no declared types. ``42``, ``42.0`` and ``"42"`` are one key."""

from __future__ import annotations

import re
from collections.abc import Sequence
from datetime import date, datetime, time, timezone
from decimal import Decimal
from uuid import UUID

import pyarrow as pa

from airflow_provider_dgs.model.errors import InvalidError, names
from airflow_provider_dgs.model.places import MAX_KEY_BYTES, join_key
from airflow_provider_dgs.model.subjects import number_text
from airflow_provider_dgs.records.bulk_values import uuid_texts
from airflow_provider_dgs.records.columns import UUID_TYPE, is_text, to_values

#: JSON can spell half a character, which no database keeps.
SURROGATE = re.compile("[\ud800-\udfff]")


def spell(value: object) -> str | None:
    """Spell one value of a key, or give None if it cannot be in one. Text formats must write keys to match."""
    if isinstance(value, str):
        return value if value and "\0" not in value and (value.isascii() or not SURROGATE.search(value)) else None
    if isinstance(value, bool):
        return "true" if value else "false"
    if isinstance(value, (int, UUID)):
        return str(value)
    if isinstance(value, (float, Decimal)):
        return number_text(value) or None
    if isinstance(value, datetime) and value.tzinfo:
        try:
            return value.astimezone(timezone.utc).isoformat()
        except OverflowError:
            return None
    return value.isoformat() if isinstance(value, (date, time)) else None


def _spell_all(column: pa.Array | pa.ChunkedArray) -> list[str | None]:
    if pa.types.is_integer(column.type):
        texts: list[str | None] = column.cast(pa.string()).to_pylist()
        return texts
    if column.type == UUID_TYPE:
        return list(uuid_texts(column).to_pylist())
    if is_text(column.type):
        return [text if text and "\0" not in text else None for text in column.to_pylist()]
    try:
        return list(map(spell, to_values(_in_microseconds(column))))
    except (ValueError, OverflowError):  # such as a date after 9999, in a row that someone else wrote
        return [None] if len(column) == 1 else [_spell_all(column.slice(at, 1))[0] for at in range(len(column))]


def _in_microseconds(column: pa.Array | pa.ChunkedArray) -> pa.Array | pa.ChunkedArray:
    """Cast times to microseconds, or raise a ValueError. Python would cut finer ones short unless pandas is there."""
    if pa.types.is_dictionary(column.type):
        column = column.cast(column.type.value_type)
    if pa.types.is_timestamp(column.type) and column.type.unit == "ns":
        return column.cast(pa.timestamp("us", column.type.tz))
    return column.cast(pa.time64("us")) if pa.types.is_time64(column.type) else column


def place_of(values: Sequence[object]) -> str | None:
    parts = [text for text in map(spell, values) if text is not None]
    return join_key(parts) if len(parts) == len(values) else None


def places_of(columns: Sequence[pa.Array | pa.ChunkedArray]) -> list[str | None]:
    """Each row's place, or None if no writer could have written it."""
    parts = list(map(_spell_all, columns))
    return parts[0] if len(parts) == 1 else [place_of(each) for each in zip(*parts, strict=True)]


def required_places(rows: pa.Table, key: Sequence[str], where: object) -> list[str]:
    """The places of rows that are to be written. Every row must have one."""
    places = [place for place in places_of([rows[name] for name in key]) if place is not None]
    if len(places) < len(rows):
        raise InvalidError(
            f"The key {names(key)} for {where} is NULL, empty, missing or no plain value in some items, and such a "
            "row could not be found again. Nothing was written. Fill or drop those items, or use dgs_id_column."
        )
    require_short(places, where)
    return places


def require_short(places: Sequence[str], where: object) -> None:
    if max(map(len, places), default=0) * 4 > MAX_KEY_BYTES and any(len(p.encode()) > MAX_KEY_BYTES for p in places):
        raise InvalidError(
            f"A key for {where} is longer than {MAX_KEY_BYTES} bytes. Nothing was written. "
            "Use a shorter key, or dgs_id_column."
        )
