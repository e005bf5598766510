"""Parse users' SQL without its text reaching the log."""

from __future__ import annotations

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import sqlglot
from sqlglot import exp
from sqlglot.errors import SqlglotError


@contextmanager
def quietly() -> Iterator[None]:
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
    try:
        with quietly():
            parsed = sqlglot.parse(sql, dialect=dialect)
    except (SqlglotError, ValueError, RecursionError):
        return []
    return [each for each in parsed if each and not isinstance(each, exp.Semicolon)]
