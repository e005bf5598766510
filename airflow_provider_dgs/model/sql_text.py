"""SQL as users write it: quote, split and match names, and parse statements without their text reaching the log."""

from __future__ import annotations

import logging
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from fnmatch import fnmatchcase
from typing import Any

from airflow_provider_dgs.model.errors import InvalidError
from airflow_provider_dgs.model.places import Location

_PART = r'"(?:[^"]|"")+"|`(?:[^`]|``)+`|[^."`][^.]*'
_NAME = re.compile(rf"(?:({_PART})\.)?({_PART})", re.DOTALL)
_COLUMN = r'"(?:[^"]|"")+"|[^.,"\s]+'
_COLUMNS = re.compile(rf"((?:(?:{_PART})\.)?(?:{_PART}))\.((?:{_COLUMN})(?:, ?(?:{_COLUMN}))*)", re.DOTALL)


def quoted(name: str) -> str:
    """Quote a name as standard SQL, and :func:`split_name`, take it."""
    return '"' + name.replace('"', '""') + '"'


def qualified(where: Location) -> str:
    return join_name(where.schema, where.name)


def split_name(text: str) -> tuple[str | None, str]:
    if not (match := _NAME.fullmatch(text)):
        raise InvalidError(f'{text!r} is not a table name. Write name or schema.name, with "quotes" around dots.')
    return match[1] and _unquote(match[1]), _unquote(match[2])


def split_columns(text: str) -> tuple[str, list[str]]:
    """Split ``table.column`` or ``schema.table.first,second`` into the table's name and the columns."""
    if not (match := _COLUMNS.fullmatch(text.strip())):
        raise InvalidError(f"{text!r} names no column of a table. Write table.column, or table.first,second for two.")
    return match[1], [_unquote(each) for each in re.findall(_COLUMN, match[2])]


def join_name(schema: str | None, name: str) -> str:
    """Write a table's name in quotes, with its schema if it has one. This reverses :func:`split_name`."""
    return ".".join(quoted(part) for part in (schema, name) if part)


def _unquote(part: str) -> str:
    quote = part[0]
    return part[1:-1].replace(quote * 2, quote) if quote in '"`' else part


def best_match(wanted: str, existing: Iterable[str]) -> str | None:
    """Find a name among others: as it is spelled, or else the only one that differs just in case."""
    alike = [name for name in existing if name.casefold() == wanted.casefold()]
    return wanted if wanted in alike else alike[0] if len(alike) == 1 else None


def fits(name: str, patterns: Iterable[str]) -> bool:
    """Whether a name matches one of some patterns. Only ``*`` and ``?`` are special, and letter case is not."""
    return any(fnmatchcase(name.casefold(), each.casefold().replace("[", "[[]")) for each in patterns)


def fits_table(schema: str | None, name: str, patterns: Iterable[str]) -> bool:
    """Whether a table matches one of some patterns. Only a pattern with a dot is compared with its schema too."""
    return any(fits(name, [each]) or (schema and "." in each and fits(f"{schema}.{name}", [each])) for each in patterns)


@contextmanager
def sqlglot_silenced() -> Iterator[None]:
    """Silence sqlglot, whose warnings quote the SQL, literals and all."""
    logger = logging.getLogger("sqlglot")
    level = logger.level
    logger.setLevel(logging.CRITICAL)
    try:
        yield
    finally:
        logger.setLevel(level)


def statements_in(sql: str, dialect: str) -> list[Any]:
    """Parse some SQL into its statements, or into none if it cannot be parsed."""
    import sqlglot  # late, since most tasks only need the names

    try:
        with sqlglot_silenced():
            parsed = sqlglot.parse(sql, dialect=dialect)
    except (sqlglot.errors.SqlglotError, ValueError, RecursionError):
        return []
    return [each for each in parsed if each and not isinstance(each, sqlglot.exp.Semicolon)]
