"""Values as CSV and JSON text."""

from __future__ import annotations

import json
import math
from base64 import b64encode
from collections.abc import Mapping
from datetime import date, time, timedelta
from decimal import Decimal
from itertools import chain
from typing import Any

import pyarrow as pa

from airflow_provider_dgs.model.errors import InvalidError
from airflow_provider_dgs.records.columns import JSON, to_values
from airflow_provider_dgs.records.json_values import exact_number
from airflow_provider_dgs.records.tagged import MAX_DEPTH

_TOO_DEEP = f"a value is nested more than {MAX_DEPTH} levels deep"
_MAX_DIGITS = 4000  # Python refuses to convert integers of over 4,300


class AmbiguousJsonError(ValueError):
    """JSON that is valid, but has no one meaning or is past a limit. Its message has no value."""


def _number(text: str) -> float | Decimal:
    if len(text) > _MAX_DIGITS or (("e" in text or "E" in text) and abs(_exponent(text)) > _MAX_DIGITS):
        raise AmbiguousJsonError(f"a number has more than {_MAX_DIGITS:,} digits")
    return exact_number(text)


def _exponent(text: str) -> int:
    return int(text.lower().partition("e")[2])


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields = dict(pairs)
    if len(fields) < len(pairs):
        raise AmbiguousJsonError("an object has two fields of one name")
    return fields


#: A number becomes a float only if that loses no digit.
_parse_json = json.JSONDecoder(parse_float=_number, object_pairs_hook=_object).decode


def parse_shallow_json(text: str) -> Any:
    """Parse JSON, and refuse it if it is nested more deeply than a staged value may be."""
    try:
        level = [value := _parse_json(text)]
    except RecursionError:
        raise AmbiguousJsonError(_TOO_DEEP) from None
    if len(text) > 2 * MAX_DEPTH and text.count("[") + text.count("{") > MAX_DEPTH:
        for _ in range(MAX_DEPTH + 1):
            nested = (each for each in level if isinstance(each, (dict, list)))
            level = list(chain.from_iterable(each.values() if isinstance(each, dict) else each for each in nested))
        if level:
            raise AmbiguousJsonError(_TOO_DEEP)
    return value


def values_of(column: pa.Array | pa.ChunkedArray, name: str) -> list[Any]:
    """Return a column's values for writing as text, with JSON parsed and maps as dicts."""
    try:
        if column.type == JSON:
            return [None if text is None else parse_shallow_json(text) for text in column.to_pylist()]
        if pa.types.is_map(column.type):
            return [None if pairs is None else _object(pairs) for pairs in column.to_pylist()]
        return to_values(column, name)
    except InvalidError:
        raise
    except AmbiguousJsonError as error:
        raise InvalidError(
            f"In the field {name!r}, {error}. Nothing was written. "
            "Mend it in the source, or leave it out with columns=."
        ) from None
    except (ValueError, OverflowError, TypeError):
        raise InvalidError(
            f"Some values of {name!r}, of type {column.type}, are out of range or malformed. Nothing was written. "
            "Convert the field in a transform, or leave it out with columns=."
        ) from None


def to_text(value: Any) -> str:
    """Write a value as the text of a CSV cell."""
    if isinstance(value, str):
        return value
    if isinstance(value, bool):
        return "true" if value else "false"
    if isinstance(value, float) and not math.isfinite(value):
        return str(Decimal(value))
    if isinstance(value, Decimal):
        return format(value, "f") if abs(value.adjusted()) < 100 else str(value)
    if isinstance(value, (date, time)):
        return value.isoformat()
    if isinstance(value, timedelta):
        seconds = Decimal(abs(value) // timedelta(microseconds=1)).scaleb(-6).normalize()
        return f"{'-' if value.days < 0 else ''}PT{seconds:f}S"
    if isinstance(value, bytes):
        return b64encode(value).decode()
    return to_json(value) if isinstance(value, (Mapping, list, tuple, set)) else str(value)


_quoted = json.JSONEncoder(ensure_ascii=False).encode


def to_json(value: Any) -> str:
    """Write a value as JSON. Unlike ``json.dumps``, this writes a decimal as a number."""
    if isinstance(value, str):
        return _quoted(value)
    if value is None:
        return "null"
    if isinstance(value, Mapping):
        return "{" + ",".join(f"{_quoted(to_text(name))}:{to_json(each)}" for name, each in value.items()) + "}"
    if isinstance(value, (list, tuple, set)):
        elements = map(to_json, value)
        return "[" + ",".join(sorted(elements) if isinstance(value, set) else elements) + "]"
    is_number = isinstance(value, int) or (isinstance(value, (float, Decimal)) and Decimal(value).is_finite())
    return to_text(value) if is_number else _quoted(to_text(value))
