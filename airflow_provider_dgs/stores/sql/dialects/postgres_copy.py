"""Between PostgreSQL's text formats and Arrow. Common types convert in bulk, the rest value by value."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from datetime import datetime, timedelta, timezone
from functools import partial
from typing import Any

import psycopg
import pyarrow as pa
import pyarrow.compute as pc
from psycopg.abc import Loader
from psycopg.adapt import Transformer
from psycopg.pq import Format

from airflow_provider_dgs.records.columns import JSON, UUID_TYPE, is_text, to_array, to_values, wrap
from airflow_provider_dgs.records.intervals import calendar_days, with_calendar_days
from airflow_provider_dgs.records.json_values import is_json, parse_exactly
from airflow_provider_dgs.records.pg_bulk import array_element
from airflow_provider_dgs.stores.sql.tables import Column
from airflow_provider_dgs.stores.sql.values import json_text

_BULK = {
    "int2": pa.int64(),
    "int4": pa.int64(),
    "int8": pa.int64(),
    "float4": pa.float64(),
    "float8": pa.float64(),
    "date": pa.date32(),
    "timestamp": pa.timestamp("us"),
    "timestamptz": pa.timestamp("us", "UTC"),
}
_BY_VALUE = {
    **_BULK,
    **dict.fromkeys(("text", "varchar", "bpchar"), pa.string()),
    "bool": pa.bool_(),
    "bytea": pa.binary(),
    "interval": pa.duration("us"),
    "json": JSON,
    "jsonb": JSON,
    "numeric": pa.decimal128(1, 0),
    "time": pa.time64("us"),
    "timetz": pa.null(),
    "uuid": UUID_TYPE,
}


def parse(driver: psycopg.Connection[Any], column: psycopg.Column, texts: pa.Array) -> pa.Array:
    """Types that Python has no exact match for (enums, ranges, geometry) stay text, as do values like 'infinity'."""
    info = driver.adapters.types.get(column.type_code)
    if info is None or info.name not in _BY_VALUE:
        return texts
    hint = _BY_VALUE[info.name]
    if info.oid != column.type_code:
        hint = pa.list_(pa.null() if isinstance(hint, pa.BaseExtensionType) else hint)
    elif (bulk := _in_bulk(info.name, column, texts)) is not None:
        return bulk
    transformer = Transformer(driver)
    load = partial(_value, info.name, transformer.get_loader(info.oid, Format.TEXT))
    if info.oid != column.type_code:
        split = transformer.get_loader(driver.adapters.types["text"].array_oid, Format.TEXT)
        load = partial(_elements, load, split)

    def value(text: str) -> Any:
        try:
            return load(text)
        except (psycopg.DataError, RecursionError, ValueError):
            return text

    return to_array(column.name, [None if text is None else value(text) for text in texts.to_pylist()], hint)


def _value(name: str, loader: Loader, text: str) -> Any:
    """One value of the type ``name``. Raises ValueError if Python's would not be written back the same."""
    if name in ("json", "jsonb"):  # only in arrays, since JSON columns stay text
        document = parse_exactly(text)
        if document is None or (isinstance(document, str) and is_json(document)):
            raise ValueError("it would pass for NULL, or for other JSON")
        return document
    if name != "interval":
        return loader.load(text.encode())
    if "mon" in text or "year" in text:
        raise ValueError("a month is no number of days")
    return with_calendar_days(loader.load(text.encode()), int(text.split()[0]) if "day" in text else 0)


def _elements(load: Callable[[str], Any], split: Loader, text: str) -> Any:
    """An array as a list."""

    def loaded(element: Any) -> Any:
        if isinstance(element, list):
            return list(map(loaded, element))
        return None if element is None else load(element)

    if text.startswith("["):
        raise ValueError("a list cannot start at another index")
    return loaded(split.load(text.encode()))


def _in_bulk(name: str, column: psycopg.Column, texts: pa.Array) -> pa.Array | None:
    if name in ("text", "varchar", "bpchar"):
        return texts
    if name in ("json", "jsonb"):
        return wrap(JSON, texts)
    if name == "bool":
        return pc.equal(texts, "t")
    with suppress(pa.ArrowException, ValueError):
        if name in _BULK:
            return texts.cast(_BULK[name])
        if name == "numeric":
            digits, scale = column.precision or 0, column.scale or 0
            return texts.cast(pa.decimal128(digits, scale) if 0 <= scale < digits <= 38 else _decimal_for(texts))
    return None


def _decimal_for(texts: pa.Array) -> pa.DataType:
    """Room for every digit. More than 38 is a ValueError."""
    length, point = pc.binary_length(texts), pc.find_substring(texts, ".")
    whole = pc.if_else(pc.less(point, 0), length, point)
    scale = max((pc.max(pc.subtract(length, whole)).as_py() or 0) - 1, 0)
    return pa.decimal128((pc.max(whole).as_py() or 1) + scale, scale)


def for_copy(column: Column, values: pa.ChunkedArray) -> pa.Array | pa.ChunkedArray:
    """An array that Arrow's CSV writer spells as PostgreSQL reads it."""
    kind, types = values.type, pa.types
    if kind == JSON:
        return values.combine_chunks().storage
    if not column.is_json:
        if types.is_timestamp(kind) and kind.tz:
            return pc.binary_join_element_wise(values.cast(pa.timestamp(kind.unit)).cast(pa.string()), "+00", "")
        if types.is_boolean(kind) and column.kind == "integer":
            return values.cast(pa.int8())
        if is_text(kind) or types.is_decimal(kind) or (types.is_primitive(kind) and not types.is_duration(kind)):
            return values
    return pa.array(
        [None if value is None else cell(column, value) for value in to_values(values, column.name)], pa.string()
    )


def cell(column: Column, value: Any) -> str:
    if column.is_json:
        return json_text(value)
    if column.sql_type.endswith("[]") and isinstance(value, (list, tuple, set)):
        return _array(value, of_json=column.sql_type.startswith("json"))
    return _scalar(value)


def _scalar(value: Any) -> str:
    if isinstance(value, (dict, list, tuple, set, bool)):
        return json_text(value)
    if isinstance(value, timedelta):
        return _interval(value)
    if isinstance(value, datetime) and value.tzinfo:  # a column without a zone ignores the offset
        return str(value.astimezone(timezone.utc))
    return "\\x" + value.hex() if isinstance(value, bytes) else str(value)


def _interval(value: timedelta) -> str:
    """Under a day it also suits a time column, for MySQL's TIME arrives as a duration."""
    rest = value - timedelta(days := calendar_days(value))
    hours, within_hour = divmod(abs(rest), timedelta(hours=1))
    clock = f"{'-' if rest.days < 0 else '+' if days else ''}{hours}:{str(within_hour).partition(':')[2]}"
    return f"{days} days {clock}" if days else clock


def _array(values: Any, *, of_json: bool) -> str:
    def element(value: Any) -> str:
        if value is None:
            return "NULL"
        if isinstance(value, (list, tuple)) and not of_json:
            return _array(value, of_json=False)
        text = json_text(value) if of_json else _scalar(value)
        return array_element(text)

    return "{" + ",".join(map(element, values)) + "}"
