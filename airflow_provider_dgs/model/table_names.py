"""Quote, split and match the names of tables and columns."""

from __future__ import annotations

import re
from collections.abc import Iterable
from fnmatch import fnmatchcase

from airflow_provider_dgs.model.errors import InvalidError
from airflow_provider_dgs.model.places import Location

_PART = r'"(?:[^"]|"")+"|`(?:[^`]|``)+`|[^."`][^.]*'
_NAME = re.compile(rf"(?:({_PART})\.)?({_PART})", re.DOTALL)


def quoted(name: str) -> str:
    """As standard SQL, and ``split_name``, take a name."""
    return '"' + name.replace('"', '""') + '"'


def qualified(where: Location) -> str:
    return join_name(where.schema, where.name)


def split_name(text: str) -> tuple[str | None, str]:
    if not (match := _NAME.fullmatch(text)):
        raise InvalidError(f'{text!r} is not a table name. Write name or schema.name, with "quotes" around dots.')
    return match[1] and _unquote(match[1]), _unquote(match[2])


def join_name(schema: str | None, name: str) -> str:
    """The reverse of :func:`split_name`."""
    return ".".join(quoted(part) for part in (schema, name) if part)


def _unquote(part: str) -> str:
    quote = part[0]
    return part[1:-1].replace(quote * 2, quote) if quote in '"`' else part


def best_match(wanted: str, existing: Iterable[str]) -> str | None:
    """The name as spelled, or else the only one that differs just in case."""
    alike = [name for name in existing if name.casefold() == wanted.casefold()]
    return wanted if wanted in alike else alike[0] if len(alike) == 1 else None


def fits(name: str, patterns: Iterable[str]) -> bool:
    """Whether a name matches one of some patterns. Only ``*`` and ``?`` are special, and letter case is not."""
    return any(fnmatchcase(name.casefold(), each.casefold().replace("[", "[[]")) for each in patterns)
