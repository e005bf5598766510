"""Read the field by which a source marks its rows as deleted."""

from __future__ import annotations

import re
from collections.abc import Callable
from datetime import date, datetime, timedelta
from decimal import Decimal
from functools import lru_cache

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from airflow_provider_dgs.model.errors import InvalidError
from airflow_provider_dgs.model.times import day_of
from airflow_provider_dgs.records.columns import to_values
from airflow_provider_dgs.records.tables import ABSENT, is_tracking
from airflow_provider_dgs.runtime.named_fields import require_fields

_WORDS = {
    **dict.fromkeys(("true", "t", "yes", "y", "1", "1.0"), True),
    **dict.fromkeys(("false", "f", "no", "n", "0", "0.0"), False),
    # How databases and data frames export NULL
    **dict.fromkeys(("", "null", "\\n", "none", "nan", "nat"), False),
}
#: MySQL gives a BIT(1) as a byte.
_BITS = {b"\x00": False, b"\x01": True}
_TIME = re.compile(
    r"(\d{4}-\d\d-\d\d)(?:[t ]\d\d:\d\d(?::\d\d(?:[.,]\d+)?)? ?(?:z|utc|[+-]\d\d(?::?\d\d)?)?)?", re.ASCII
)
#: Earlier days, such as 1 January 1970, often stand for "never".
_FIRST_DAY = date(1971, 1, 1)


class DeletedField:
    """Tells which rows are soft-deleted, and refuses a value that could mean either.

    :param now: Gives the time in seconds since the epoch.
    """

    def __init__(self, name: str, now: Callable[[], float]) -> None:
        self._name = name
        # Tomorrow, since it is that already in some time zones.
        self._last_day = lru_cache(1)(lambda: day_of(now()) + timedelta(days=1))
        self._fields: dict[str, None] = {}

    def marks(self, rows: pa.Table) -> NDArray[np.bool_]:
        self._fields.update(dict.fromkeys(rows.column_names))
        if self._name not in rows.column_names:
            if len(rows) and ABSENT not in rows.column_names:  # otherwise they are dicts, which may leave it out
                self._require_among(rows.column_names)
            return np.zeros(len(rows), np.bool_)
        if pa.types.is_boolean((column := rows[self._name]).type):
            return np.asarray(column.fill_null(False).to_numpy(), np.bool_)
        self._last_day.cache_clear()
        return np.array([value is not None and self._means_deleted(value) for value in to_values(column)], np.bool_)

    def require_seen(self) -> None:
        """Fail if no row had the field, since its name may be misspelt. Call it after the last row."""
        if self._fields.keys() - {ABSENT}:
            self._require_among(list(self._fields))

    def _require_among(self, fields: list[str]) -> None:
        require_fields([self._name], [name for name in fields if not is_tracking(name)], "deleted_field")

    def _means_deleted(self, value: object) -> bool:
        if isinstance(value, str):
            if (text := value.strip().lower()) in _WORDS:
                return _WORDS[text]
            value = _day_in(text)
        if isinstance(value, (int, float, Decimal)) and value in (0, 1):
            return bool(value)
        if isinstance(value, bytes) and value in _BITS:
            return _BITS[value]
        if not isinstance(value, date):
            raise self._ambiguous("is not true or false, 0 or 1, an ISO 8601 date or time, or NULL")
        if not _FIRST_DAY <= (value.date() if isinstance(value, datetime) else value) <= self._last_day():
            raise self._ambiguous("is before 1971 or after tomorrow, and so may stand for never or not yet")
        return True

    def _ambiguous(self, what: str) -> InvalidError:
        return InvalidError(
            f"deleted_field {self._name!r} has a value that {what}. Nothing was revoked. Correct it, or read a view "
            "or a function that makes a boolean of the field."
        )


def _day_in(text: str) -> date | None:
    try:
        return date.fromisoformat(found[1]) if (found := _TIME.fullmatch(text)) else None
    except ValueError:
        return None
