"""Say which column refused a value that was written, and why, without showing the value."""

from __future__ import annotations

import math
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from decimal import Decimal

from airflow_provider_dgs.model.errors import InvalidError
from airflow_provider_dgs.stores.sql.tables import Table

WRONG_TYPE = "is not of the column's type"
TOO_LONG = "is too long for the column"
OUT_OF_RANGE = "is outside the column's range"
NO_TIME = "is no date or time that the column can store"
BAD_CHARACTER = "has a character that the column cannot store"
NULL = "is NULL, which the column does not allow"
CHECK = "fails a check constraint"


def misfit(table: Table, column: str | None, cause: str) -> InvalidError:
    """Make the error for a value that a table cannot take. No retry would mend it."""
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


def require_storable(table: Table, column: str, cell: object, *, nan: bool, infinity: bool) -> None:
    """Refuse a float that the database lacks. Call it within ``converting``, which refuses broken text."""
    if isinstance(cell, str):
        cell.encode()  # JSON can spell half a character, at which the driver would fail without naming the column
    elif isinstance(cell, (float, Decimal)) and not (
        (nan or cell == cell) and (infinity or cell not in (math.inf, -math.inf))
    ):
        raise misfit(table, column, "is NaN or infinite, which this database cannot store")


def mentioned(names: Sequence[str], pattern: str, message: str) -> str | None:
    """Find which of some names a message has. It may quote a value, so nothing else is taken from it."""
    return next((name for name in names if re.search(pattern.format(re.escape(name)), message)), None)
