"""Read the small files that people write by hand. Messages call a file ``what``, or else "It"."""

from __future__ import annotations

import json
import os
import re
from collections import Counter
from decimal import Decimal, InvalidOperation
from typing import IO, Any

from airflow_provider_dgs.model.errors import InvalidError

MAX_BYTES = 2**19
TOO_DEEP = "It is nested too deeply."

File = str | os.PathLike[str] | IO[bytes]


def read_bytes(file: File, most: int = MAX_BYTES, what: str = "It") -> bytes:
    try:
        if isinstance(file, (str, os.PathLike)):
            with open(file, "rb") as opened:
                data = opened.read(most + 1)
        else:
            data = file.read(most + 1)
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or "that is no path"
        raise InvalidError(f"{what} cannot be read: {cause}. Check its path.") from None
    if len(data) > most:
        size = f"{most // 2**20:,} MB" if most >= 2**20 else f"{most // 1024:,} KB"
        raise InvalidError(f"{what} is larger than {size}. Check that it is the right file, or split it.")
    return data


def read_text(file: File, most: int = MAX_BYTES, what: str = "It") -> str:
    """Read a file as UTF-8, with or without a byte order mark, and refuse any other."""
    try:
        text = read_bytes(file, most, what).decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise InvalidError(f"{what} is not UTF-8 text, at line {line}. Save it as UTF-8.") from None
    if "\0" in text:  # as UTF-16 without a mark has
        raise InvalidError(f"{what} is not UTF-8 text: it has a NUL character. Save it as UTF-8.")
    return text.lstrip("\ufeff").rstrip("\x1a")  # a mark can be doubled, and old DOS programs end a file so


def from_json(text: str) -> Any:
    """Parse JSON. Fractions come as Decimals, exactly as written."""
    # Web pages indent with no-break spaces. No JSON string spans lines, so this changes no value.
    text = re.sub(r"(?m)^[ \t\xa0]+", lambda indent: " " * len(indent[0]), text)
    try:
        return json.loads(text, parse_float=Decimal, object_pairs_hook=_without_repeats)
    except json.JSONDecodeError as error:
        rule = "doubles each backslash of a pattern" if "escape" in error.msg else "has no comments or trailing commas"
        raise NotJsonError(
            f"Line {error.lineno}, column {error.colno} is not valid JSON: {error.msg}. JSON {rule}."
        ) from None
    except RecursionError:
        raise InvalidError(TOO_DEEP) from None
    except InvalidError:
        raise
    except (ValueError, InvalidOperation):
        raise InvalidError("It has a number with too many digits.") from None


class NotJsonError(InvalidError):
    pass


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if len(found := dict(pairs)) < len(pairs):
        ((name, _),) = Counter(name for name, _ in pairs).most_common(1)
        raise InvalidError(f"An object has the field {name[:60]!r} twice. Keep one.")
    return found
