"""When two spellings of an identifier are one subject."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable
from datetime import date, datetime, timezone
from decimal import Decimal
from numbers import Integral
from uuid import UUID

from airflow_provider_dgs.model.errors import InvalidError, names

_UUID = re.compile(r"[0-9a-fA-F]{8}(-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}")


def normal_kind(kind: object) -> str:
    if not isinstance(kind, str) or not re.fullmatch(r"[\w.\- ]{1,64}", kind.strip()):
        raise InvalidError("A subject's kind is a short name such as 'email': letters, digits, '_', '.' and '-'.")
    return kind.strip().casefold()


def identifying_kinds(subjects: Iterable[str], identifies: Iterable[str]) -> set[str]:
    kinds = set(map(normal_kind, [identifies] if isinstance(identifies, str) else identifies))
    if stray := kinds.difference(map(normal_kind, subjects)):
        raise InvalidError(f"identifies names {names(sorted(stray))}, which is not a kind in subjects. Add it there.")
    return kinds


def normal_value(kind: str, value: object) -> str:
    """The text that is hashed for a subject. It is empty when the value is no subject."""
    if not isinstance(value, str):
        return _text(kind, value)
    text = value.strip()
    if not text.isascii():
        text = unicodedata.normalize("NFC", text)
    if kind == "email":
        return text.casefold()
    return text.lower() if len(text) == 36 and _UUID.fullmatch(text) else text


def _text(kind: str, value: object) -> str:
    if value is None:
        return ""
    if isinstance(value, (Integral, UUID)):
        return str(value)
    if isinstance(value, (float, Decimal)):
        return number_text(value)
    if isinstance(value, datetime) and value.tzinfo:
        return value.astimezone(timezone.utc).isoformat()
    if isinstance(value, date):
        return value.isoformat()
    if isinstance(value, bytes):
        try:
            return normal_value(kind, value.decode())
        except UnicodeDecodeError:
            return value.hex()
    raise InvalidError(f"A value of subject {kind!r} is a {type(value).__name__}. Use a field of text or numbers.")


def number_text(value: float | Decimal) -> str:
    """Equal numbers give equal text: ``42.0`` is ``42``. NaN and infinities give none."""
    number = Decimal(str(value))
    if not number.is_finite():
        return ""
    text = format(number, "f") if number else "0"
    return text.rstrip("0").rstrip(".") if "." in text else text
