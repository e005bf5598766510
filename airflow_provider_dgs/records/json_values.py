"""JSON text as Python values and back, without losing a digit."""

from __future__ import annotations

import json
import re
from collections.abc import Callable
from datetime import date, time
from decimal import Decimal
from typing import Any


class JsonText(str):
    """A JSON document that is to be staged as it is spelled here."""

    __slots__ = ()


class JsonString(str):
    """A string from a JSON column that itself spells JSON, as ``"123"`` does. In a JSON column it is a string again."""

    __slots__ = ()


def exact_number(text: str) -> float | Decimal:
    """A float if that loses no digit, and otherwise a decimal."""
    number = float(text)
    if repr(number) == text:
        return number
    exact = Decimal(text)
    return number if Decimal(repr(number)) == exact else exact


#: Numbers are as :func:`exact_number` makes them.
parse_exactly = json.JSONDecoder(parse_float=exact_number).decode
#: Finds where a document ends, without converting its numbers.
SYNTAX = json.JSONDecoder(parse_float=len, parse_int=len)
_STRICT_SYNTAX = json.JSONDecoder(parse_float=len, parse_int=len, parse_constant=int)  # NaN is not JSON
_JSON_START = re.compile(r'\s*(?:[-\d"[{]|true|false|null)')


def is_json(text: str) -> bool:
    """Whether text is a JSON document. One that is nested too deeply to check is taken for one."""
    try:
        _STRICT_SYNTAX.decode(text)
    except RecursionError:
        return True
    except ValueError:
        return False
    return True


def document_value(text: str) -> Any:
    """Parse the value of a JSON column, so that :func:`json_text` spells an equal one."""
    value = parse_exactly(text)
    return JsonString(value) if type(value) is str and _JSON_START.match(value) and is_json(value) else value


class _HasDecimalError(Exception):
    """The standard encoder met a decimal, which it can write only as a string."""


def dump_exactly(value: Any, convert: Callable[[Any], Any]) -> str:
    """JSON in which a decimal is a number. ``convert`` gives a stand-in for a value that JSON has no type for."""

    def stand_in(other: Any) -> Any:
        if isinstance(other, Decimal) and other.is_finite():
            raise _HasDecimalError
        return convert(other)

    try:
        return json.dumps(value, ensure_ascii=False, default=stand_in)
    except _HasDecimalError:
        pass
    if isinstance(value, Decimal):
        return str(value)
    if isinstance(value, dict):
        names = (json.dumps({name: 0}, ensure_ascii=False)[1:-2] for name in value)  # which spells 1 as "1"
        members = zip(names, value.values(), strict=True)
        return "{" + ", ".join(name + dump_exactly(each, convert) for name, each in members) + "}"
    return "[" + ", ".join(dump_exactly(each, convert) for each in value) + "]"


def json_text(value: Any) -> str:
    """Spell a value as JSON. Text that is JSON already stays as it is."""
    is_spelled = isinstance(value, str) and type(value) is not JsonString and is_json(value)
    return value if is_spelled else dump_exactly(value, _as_text)


def _as_text(value: Any) -> Any:
    if isinstance(value, (set, frozenset)):
        return list(value)
    if isinstance(value, (date, time)):
        return value.isoformat()
    return value.hex() if isinstance(value, bytes) else str(value)
