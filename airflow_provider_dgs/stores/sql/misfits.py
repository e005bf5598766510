"""Say which column refused a value that was written, and why, without showing the value."""

from __future__ import annotations

import re
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import sqlalchemy as sa

from airflow_provider_dgs.model.driver_errors import describe
from airflow_provider_dgs.model.errors import InvalidError
from airflow_provider_dgs.stores.sql.tables import Table

_WRONG_TYPE = "is not of the column's type"
_TOO_LONG = "is too long for the column"
_OUT_OF_RANGE = "is outside the column's range"
_NO_TIME = "is no date or time that the column can hold"
_BAD_CHARACTER = "has a character that the column cannot hold"
_NULL = "is NULL, which the column does not allow"
_CHECK = "fails a check constraint"

_BY_SQLSTATE = {
    "22001": _TOO_LONG,
    "22003": _OUT_OF_RANGE,
    "22007": _NO_TIME,
    "22008": _NO_TIME,
    "22009": _NO_TIME,
    "22015": _OUT_OF_RANGE,
    "22021": _BAD_CHARACTER,
    "22P05": f"{_BAD_CHARACTER}, such as NUL",
    "23502": _NULL,
    "23514": _CHECK,
}
_BY_MYSQL_CODE = {
    1048: _NULL,
    1264: _OUT_OF_RANGE,
    1265: _WRONG_TYPE,
    1292: _WRONG_TYPE,
    1364: _NULL,
    1366: f"{_WRONG_TYPE}, or {_BAD_CHARACTER}",
    1406: _TOO_LONG,
    3140: "is not JSON",
    3819: _CHECK,
    4025: _CHECK,
}
_BY_SQLITE_MESSAGE = {"cannot store": _WRONG_TYPE, "NOT NULL constraint": _NULL, "CHECK constraint": _CHECK}


def misfit(table: Table, column: str | None, cause: str) -> InvalidError:
    """The error for a value that a table cannot take. No retry would mend it."""
    where = (
        f" for the column {column!r} ({table.columns[column].sql_type})" if column and column in table.columns else ""
    )
    error = InvalidError(
        f"Writing to {table.location} failed: a value{where} {cause}. These rows were rolled back. "
        "Mend or drop such values in a transform, or change the column."
    )
    error.refused = True
    return error


@contextmanager
def converting(table: Table, column: str) -> Iterator[None]:
    """Name the column if Python fails to turn one of its values into what the driver takes."""
    try:
        yield
    except UnicodeError:
        raise misfit(table, column, "has text that is not valid Unicode") from None
    except (ArithmeticError, RecursionError, TypeError, ValueError) as error:
        if isinstance(error, InvalidError):
            raise
        raise misfit(table, column, "is out of range, or cannot be written as JSON") from None


@contextmanager
def naming_misfits(engine: sa.Engine, table: Table) -> Iterator[None]:
    """Turn a database's refusal of a value into :func:`misfit`. Other errors pass, since a retry may mend those."""
    try:
        yield
    except (sa.exc.DBAPIError, engine.dialect.loaded_dbapi.Error) as error:
        column, cause = _explain(getattr(error, "orig", None) or error, table)
        if cause is None:
            raise
        raise misfit(table, column, f"{cause}: {describe(error)}") from None


def _explain(error: Any, table: Table) -> tuple[str | None, str | None]:
    """The column, if it can be told, and the cause, if that is a value."""
    names = sorted(table.columns, key=len, reverse=True)
    if hasattr(error, "diag"):
        return _postgres(error.diag, names)
    if isinstance(error, sqlite3.Error):
        cause = next((cause for start, cause in _BY_SQLITE_MESSAGE.items() if str(error).startswith(start)), None)
        return _mentioned(names, r"\.{}$", str(error)), cause
    if len(error.args) < 2 or error.args[0] not in _BY_MYSQL_CODE:
        return None, None
    code, message = error.args[:2]
    pattern = r"[`'.]{}[`'](?: at row \d+| cannot be null| failed for .*| doesn't have a default value|\.)$"
    return _mentioned(names, pattern, str(message)), _BY_MYSQL_CODE[code]


def _postgres(diag: Any, names: Sequence[str]) -> tuple[str | None, str | None]:
    state = diag.sqlstate or ""
    column = diag.column_name or _mentioned(names, r"(?m)^COPY .*?, \w+ \d+, \w+ {}(?::|$)", diag.context or "")
    if state == "54001" and column:
        return column, "is nested too deeply"
    return column, _BY_SQLSTATE.get(state, _WRONG_TYPE if state.startswith("22") else None)


def _mentioned(names: Sequence[str], pattern: str, message: str) -> str | None:
    """A message may quote a value, so it is only searched for names that are known already."""
    return next((name for name in names if re.search(pattern.format(re.escape(name)), message)), None)
