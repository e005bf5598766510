"""Move rows between PostgreSQL and Arrow with COPY. Common types convert in bulk, the rest value by value."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from datetime import datetime, timedelta, timezone
from functools import partial
from typing import Any

import psycopg
import pyarrow as pa
import pyarrow.compute as pc
from psycopg.abc import Buffer, Loader
from psycopg.adapt import Transformer
from psycopg.pq import Format

from airflow_provider_dgs.model.errors import InvalidError
from airflow_provider_dgs.records.bulk_values import parse_uuids, uuid_texts
from airflow_provider_dgs.records.columns import JSON, UUID_TYPE, is_text, to_array, to_values, wrap
from airflow_provider_dgs.records.json_values import is_json, json_text, parse_exactly
from airflow_provider_dgs.records.pg_bulk import array_element, from_csv
from airflow_provider_dgs.records.tables import BLOCK_BYTES
from airflow_provider_dgs.records.tagged import calendar_days, with_calendar_days
from airflow_provider_dgs.stores.sql.misfits import converting, misfit
from airflow_provider_dgs.stores.sql.tables import Key, Table, TableColumn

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


def stream(driver: psycopg.Connection[Any], query: str, parameters: Mapping[str, Any], size: int) -> Iterator[pa.Table]:
    """Run a query through COPY. It gives at least one table, of at most ``size`` rows each."""
    with psycopg.ClientCursor(driver) as cursor:  # COPY takes no parameters, so the driver quotes them
        text = cursor.mogrify(query.encode(), parameters)
        # Asking for a binary result makes the server refuse anything but one statement.
        described = driver.execute(f"SELECT * FROM ({text}\n) AS q LIMIT 0".encode(), binary=True).description
        if not described:
            raise InvalidError("The query selects no columns. Select at least one.")
        with cursor.copy(f"COPY ({text}\n) TO STDOUT CSV".encode()) as copy:
            for block in _blocks(copy, size):
                texts = from_csv(block, len(described))
                arrays = [_parse(driver, *each) for each in zip(described, texts, strict=True)]
                yield pa.table(arrays, names=[column.name for column in described])


def copied_rows(key: Key, keys: Sequence[str], rest: Mapping[str, pa.ChunkedArray]) -> pa.Table:
    """Prepare rows for COPY: the key's columns, and then the rest."""
    arrays = [pa.array(texts, pa.string()) for texts in key.texts(keys)]
    arrays += [_for_copy(key.table, name, values) for name, values in rest.items()]
    return pa.table(arrays, names=[*key.names, *rest])


def _blocks(copy: psycopg.Copy, size: int) -> Iterator[bytearray]:
    """Group the rows of a COPY by ``size``, or by fewer if they are wide. The last block may be empty.

    Iterating over ``copy`` would prepare to wait for each row, though most have arrived.
    """
    server = copy.connection.pgconn
    fetch, block, count, room = server.get_copy_data, bytearray(), 0, BLOCK_BYTES
    line: Buffer
    while True:
        length, line = fetch(1)
        if length <= 0 and (length or not (length := len(line := copy.read()))):
            break
        block += line
        count += 1
        room -= length
        if count == size or room < 0:
            yield block
            block, count, room = bytearray(), 0, BLOCK_BYTES
    for result in list(iter(server.get_result, None)):
        if result.status != psycopg.pq.ExecStatus.COMMAND_OK:
            raise psycopg.errors.error_from_result(result)
    yield block


def _for_copy(table: Table, name: str, values: pa.ChunkedArray) -> pa.Array | pa.ChunkedArray:
    with converting(table, name):
        array = _as_copied(table.columns[name], values)
    # The server would refuse it too, but without saying in which column.
    if is_text(array.type) and _has_nul(array):
        raise misfit(table, name, "has a NUL character, which PostgreSQL cannot store in text")
    return array


def _has_nul(texts: pa.Array | pa.ChunkedArray) -> bool:
    """Whether a text has a NUL. The buffers rule that out quickly, but may also have rows outside the array."""
    chunks = texts.chunks if isinstance(texts, pa.ChunkedArray) else [texts]
    may_have = any(b"\0" in data.to_pybytes() for chunk in chunks for data in chunk.buffers()[2:] if data)
    return may_have and bool(pc.any(pc.match_substring(texts, "\0")).as_py())


def _parse(driver: psycopg.Connection[Any], column: psycopg.Column, texts: pa.Array) -> pa.Array:
    """Convert a column's texts. Types without a match in Python (enums, ranges) stay text, as does 'infinity'."""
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
    """Load one value of the type ``name``. Raises ValueError if Python's would not be written back the same."""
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
    """Load an array as a list."""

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
    if name == "uuid":
        return parse_uuids(texts)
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
    """Choose a type with room for every digit. More than 38 is a ValueError."""
    length, point = pc.binary_length(texts), pc.find_substring(texts, ".")
    whole = pc.if_else(pc.less(point, 0), length, point)
    scale = max((pc.max(pc.subtract(length, whole)).as_py() or 0) - 1, 0)
    return pa.decimal128((pc.max(whole).as_py() or 1) + scale, scale)


def _as_copied(column: TableColumn, values: pa.ChunkedArray) -> pa.Array | pa.ChunkedArray:
    """Convert a column to an array that Arrow's CSV writer spells as PostgreSQL reads it."""
    kind, types = values.type, pa.types
    if kind == JSON:
        return values.combine_chunks().storage
    if not column.is_json:
        if kind == UUID_TYPE:
            return uuid_texts(values)
        if types.is_timestamp(kind) and kind.tz:
            return pc.binary_join_element_wise(values.cast(pa.timestamp(kind.unit)).cast(pa.string()), "+00", "")
        if types.is_boolean(kind) and column.kind == "integer":
            return values.cast(pa.int8())
        if is_text(kind) or types.is_decimal(kind) or (types.is_primitive(kind) and not types.is_duration(kind)):
            return values
    return pa.array(
        [None if value is None else cell(column, value) for value in to_values(values, column.name)], pa.string()
    )


def cell(column: TableColumn, value: Any) -> str:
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
    """Spell a duration. Under a day it also suits a time column, for MySQL's TIME arrives as a duration."""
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
