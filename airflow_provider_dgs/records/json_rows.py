"""Spell rows as JSON objects that lose no digit, for keeping and for showing to people."""

from __future__ import annotations

import json
import math
from collections.abc import Iterable, Mapping
from datetime import date, time
from decimal import Decimal
from typing import Any

import pyarrow as pa

from airflow_provider_dgs.records.columns import JSON, to_values
from airflow_provider_dgs.records.tables import ABSENT


class Verbatim(str):
    """JSON text, such as a number with all its digits."""


def spell(value: Any) -> str:
    """Spell a value as JSON. Bytes become ``\\x`` and hex, as in PostgreSQL. What else JSON lacks becomes text."""
    if isinstance(value, Verbatim):
        return value
    if isinstance(value, Mapping):
        return "{" + ",".join(f"{spell(str(name))}:{spell(each)}" for name, each in value.items()) + "}"
    if isinstance(value, (list, tuple)):
        return "[" + ",".join(map(spell, value)) + "]"
    if isinstance(value, Decimal) and value.is_finite():
        return str(value)
    if isinstance(value, (bytes, bytearray, memoryview)):
        value = "\\x" + value.hex()
    elif isinstance(value, (date, time)):
        value = value.isoformat()
    elif not (value is None or isinstance(value, (str, int)) or (isinstance(value, float) and math.isfinite(value))):
        value = str(value)
    return json.dumps(value, ensure_ascii=False)


def as_text(value: Any) -> str:
    """Write a value as a cell shows it: text as it is, null as nothing, and the rest as JSON."""
    return "" if value is None else value if isinstance(value, str) else spell(value)


def encode(text: str) -> bytes:
    return text.encode(errors="backslashreplace")  # which spells half a character as JSON does


def of_row(names: Iterable[str], values: Iterable[Any]) -> bytes:
    return encode(spell(dict(zip(names, values, strict=True))))


def of_table(table: pa.Table) -> list[bytes]:
    """Spell each row of a table as JSON, with only the fields that it had, in the table's order."""
    names = [name for name in table.column_names if name != ABSENT]
    columns = [_values(table[name]) for name in names]
    absent = table[ABSENT].to_pylist() if ABSENT in table.column_names else [None] * len(table)
    return [
        encode(spell({name: value for name, value in zip(names, row, strict=True) if name not in (lacking or ())}))
        for lacking, *row in zip(absent, *columns, strict=True)
    ]


def _values(column: pa.ChunkedArray) -> list[Any]:
    if column.type == JSON:
        return [text and Verbatim(text) for text in column.to_pylist()]
    try:
        return to_values(column)
    except (ValueError, OverflowError):  # such as a date after 9999, which Arrow can spell
        texts: list[Any] = column.cast(pa.string()).to_pylist()
        return texts


def parse(content: bytes) -> dict[str, Any]:
    """Parse a row that was spelled here. Its numbers are ``Verbatim``."""
    row: dict[str, Any] = json.loads(content, parse_float=Verbatim, parse_int=Verbatim, parse_constant=str)
    return row
