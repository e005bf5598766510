"""Values that Arrow has no type for, and their JSON encoding. It names types by tag, never by code to import."""

from __future__ import annotations

import json
from base64 import b64decode, b64encode
from collections.abc import Callable, Iterable, Mapping
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from typing import Any
from uuid import UUID
from zoneinfo import ZoneInfo

import pyarrow as pa

from airflow_provider_dgs.model.errors import InvalidError
from airflow_provider_dgs.records.json_values import JsonString

MAX_DEPTH = 100


class Interval(timedelta):
    """A duration whose days are not simply its whole multiples of 24 hours.

    PostgreSQL keeps days and hours apart, since a day has 23 or 25 hours when the clocks change.
    """

    calendar_days = 0


class ObjectIdText(str):
    """A MongoDB ObjectId. It is 24 hexadecimal digits of text everywhere but in a collection."""

    __slots__ = ()


class LongInt(int):
    """An integer that MongoDB stores with 64 bits, although 32 would do."""

    __slots__ = ()


def types_of(values: Iterable[Any]) -> set[type]:
    """Give the types of some values, None apart, for a store that has one type of integer."""
    return {int if kind is LongInt else kind for kind in set(map(type, values))} - {type(None)}


def calendar_days(duration: timedelta) -> int:
    """How many days a database is to keep apart from a duration's hours."""
    if isinstance(duration, Interval):
        return duration.calendar_days
    return -abs(duration).days if duration.days < 0 else duration.days


def with_calendar_days(duration: timedelta, days: int) -> timedelta:
    """An equal duration with so many calendar days. It is an :class:`Interval` only if it has to be."""
    if calendar_days(duration) == days:
        return duration
    interval = Interval(duration.days, duration.seconds, duration.microseconds)
    interval.calendar_days = days
    return interval


class _TaggedScalar(pa.ExtensionScalar):  # type: ignore[misc]
    def as_py(self, **_: Any) -> Any:
        return None if self.value is None else decode(self.value.as_py())


class _TaggedType(pa.ExtensionType):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__(pa.string(), "dgs.tagged")

    def __arrow_ext_serialize__(self) -> bytes:
        return b""

    @classmethod
    def __arrow_ext_deserialize__(cls, storage_type: pa.DataType, serialized: bytes) -> _TaggedType:
        return cls()

    def __arrow_ext_scalar_class__(self) -> type:
        return _TaggedScalar


TAGGED = _TaggedType()
pa.register_extension_type(TAGGED)


def encode(value: object) -> str:
    return json.dumps(_tag(value, 0), separators=(",", ":"))


def decode(text: str) -> Any:
    return _DECODER.decode(text)


# Every JSON object in the encoding is one tag and its content, so users' dicts cannot be taken for tags.
_SCALARS: list[tuple[Any, str, Callable[[Any], Any]]] = [
    (Decimal, "decimal", str),
    (UUID, "uuid", str),
    (datetime, "datetime", lambda v: [datetime.isoformat(v), getattr(v.tzinfo, "key", None)]),
    (date, "date", date.isoformat),
    (time, "time", time.isoformat),
    (Interval, "interval", lambda v: [v.days, v.seconds, v.microseconds, v.calendar_days]),
    (timedelta, "timedelta", lambda v: [v.days, v.seconds, v.microseconds]),
    ((bytes, bytearray, memoryview), "bytes", lambda v: b64encode(v).decode()),
]


#: By name, so that PyMongo's own types count too, and need not be imported.
_MARKED: dict[str, Callable[[Any], Any]] = {
    **dict.fromkeys(("ObjectIdText", "ObjectId"), lambda value: {"objectid": str(value)}),
    **dict.fromkeys(("LongInt", "Int64"), lambda value: {"long": int(value)}),
    "JsonString": lambda value: {"string": str(value)},
}


def _tag(value: Any, depth: int) -> Any:
    if depth > MAX_DEPTH:
        raise InvalidError(f"a value is nested more than {MAX_DEPTH} levels deep")
    if marked := _MARKED.get(type(value).__name__):
        return marked(value)
    if value is None or isinstance(value, (str, int, float)):
        return value
    if isinstance(value, list):
        return [_tag(element, depth + 1) for element in value]
    if isinstance(value, Mapping):
        return {"dict": [[_tag(k, depth + 1), _tag(v, depth + 1)] for k, v in value.items()]}
    if isinstance(value, (tuple, set, frozenset)):
        return {"tuple" if isinstance(value, tuple) else "set": [_tag(element, depth + 1) for element in value]}
    for kind, tag, content in _SCALARS:
        if isinstance(value, kind):
            return {tag: content(value)}
    if type(value).__module__ == "numpy":
        return _tag(value.tolist(), depth + 1)
    raise InvalidError(f"a value is a {type(value).__name__}, which cannot be staged")


def _datetime(content: list[Any]) -> datetime:
    moment = datetime.fromisoformat(content[0])
    return moment.astimezone(ZoneInfo(content[1])) if content[1] else moment


_READERS: dict[str, Callable[[Any], Any]] = {
    "bytes": b64decode,
    "date": date.fromisoformat,
    "datetime": _datetime,
    "decimal": Decimal,
    "dict": dict,
    "interval": lambda content: with_calendar_days(timedelta(*content[:3]), content[3]),
    "long": LongInt,
    "objectid": ObjectIdText,
    "set": set,
    "string": JsonString,
    "time": time.fromisoformat,
    "timedelta": lambda content: timedelta(*content),
    "tuple": tuple,
    "uuid": UUID,
}


def _untag(tagged: dict[str, Any]) -> Any:
    ((tag, content),) = tagged.items()
    return _READERS[tag](content)


_DECODER = json.JSONDecoder(object_hook=_untag)
