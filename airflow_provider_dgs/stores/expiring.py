"""Decide which untracked rows are past their retention period. Every doubt about a time keeps its row, or fails."""

from __future__ import annotations

import calendar
import math
import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date, datetime, timezone
from decimal import Decimal
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from airflow_provider_dgs.model.errors import InvalidError
from airflow_provider_dgs.model.places import Location
from airflow_provider_dgs.model.ties import Ties
from airflow_provider_dgs.model.times import epoch
from airflow_provider_dgs.records.columns import is_number, is_text, plain_column, to_values
from airflow_provider_dgs.records.tagged import TAGGED
from airflow_provider_dgs.stores.selection import People

DAY = 86_400
#: Earlier times are what programs write for "unknown": 0001-01-01, 1900-01-01, or second 0 in some time zone.
EARLIEST = DAY
#: Why an expired row stays: a legal hold, an erasure request that has yet to find it, a table that must be left alone,
#: or a row that refers to it. The first that applies counts.
_REASONS = HELD, WAITING, BARRED, BLOCKED = "held", "waiting", "barred", "blocked"

_TIME = re.compile(
    r"(\d{4})([-/])(\d\d)(?:\2(\d\d)(?:[T ](\d\d):(\d\d)(?::(\d\d)(?:[.,]\d+)?)? ?"
    r"(?:Z|UTC|GMT|([-+])([01]\d)(?::?([0-5]\d)(?::([0-5]\d))?)?)?)?)?",
    re.ASCII | re.IGNORECASE,
)
_NO_TIME = frozenset(["", "null", "none", "nat", "nan", "na", "n/a", "\\n", "-infinity"])
_NUMBER = re.compile(r"[-+]?[\d.,]+(e[-+]?\d+)?", re.IGNORECASE)
_YEAR_LAST = re.compile(r"\d\d?[-/.]\d\d?[-/.]\d\d")
_TICKS = {"s": 1, "ms": 10**3, "us": 10**6, "ns": 10**9}
_CONVERT = "Store it as a date, a timestamp or ISO 8601 text such as 2020-04-03T18:00:00Z, or name another field."
Seconds = np.ndarray[Any, Any]


@dataclass(frozen=True)
class Expiry:
    """Which rows of a target go: those whose ``time_field`` is before ``cutoff``, in whole seconds since 1970."""

    time_field: str
    cutoff: int
    #: Those whose rows stay, if anyone's do. Every answer is spared, and its label is a set of reasons.
    people: People | None = None
    #: For a table that follows references, those of its own and of each table that they reach.
    ties: Mapping[Location, Ties] = field(default_factory=dict)
    #: The tables among those that must not change, each with the reason.
    untouchable: Mapping[Location, str] = field(default_factory=dict)


@dataclass
class Swept:
    """What a step of a sweep did or, in a preview, would do. Steps add up."""

    #: The target's own rows that were removed or blanked, and other tables' that went with them.
    rows: int = 0
    dependants: int = 0
    cleared: int = 0
    #: The expired rows that stay, by reason, and what there is to say about those that are blocked.
    staying: Counter[str] = field(default_factory=Counter)
    obstacle: str = ""
    undated: int = 0
    #: How many files were not searched, and whether the target has none at all.
    hidden: int = 0
    empty: bool = False

    @property
    def has_changed(self) -> bool:
        return bool(self.rows or self.dependants or self.cleared)

    def add(self, other: Swept) -> None:
        for name in ("rows", "dependants", "cleared", "staying", "undated", "hidden"):
            setattr(self, name, getattr(self, name) + getattr(other, name))
        self.obstacle, self.empty = self.obstacle or other.obstacle, self.empty or other.empty


def first_reason(reasons: Any) -> str:
    return next((each for each in _REASONS if each in reasons), HELD)


def numbers_refused(where: str) -> InvalidError:
    return InvalidError(f"{where} has numbers, which may be seconds, milliseconds or days. {_CONVERT}")


def type_refused(where: str, name: object) -> InvalidError:
    return InvalidError(f"{where} is of type {name}, which is no time. {_CONVERT}")


def last_seconds(column: pa.Array | pa.ChunkedArray, where: str) -> Seconds:
    """Give the last whole second that each value may stand for, or NaN for a row without a time.

    A time without a zone is in UTC. ``where`` names the field in messages.
    """
    if column.type == TAGGED:
        return np.array([last_second(each, where) for each in to_values(column)], float)
    kind = (column := plain_column(column)).type
    if column.null_count == len(column):
        return np.full(len(column), math.nan)
    if is_text(kind):
        distinct = pc.unique(column)
        known = np.array([last_second(each, where) for each in distinct.to_pylist()], float)
        found: Seconds = known[np.asarray(pc.index_in(column, distinct))]
        return found
    if pa.types.is_timestamp(kind):
        seconds = np.asarray(column.cast(pa.int64()).fill_null(0)) // _TICKS[kind.unit]
    elif pa.types.is_date(kind):
        days = column.cast(pa.date32(), safe=False).cast(pa.int32()).fill_null(0)
        seconds = (np.asarray(days).astype(np.int64) + 1) * DAY - 1
    else:
        raise numbers_refused(where) if is_number(kind) else type_refused(where, str(kind).partition("<")[0])
    return np.where(seconds < EARLIEST, math.nan, seconds)


def last_second(value: object, where: str) -> float:
    """Do as ``last_seconds`` for one value."""
    if value is None:
        return math.nan
    if isinstance(value, str):
        second = _in_text(value.strip(), where)
    elif isinstance(value, date):
        second = math.floor(epoch(value)) + (0 if isinstance(value, datetime) else DAY - 1)
    elif type(value) in (int, float, Decimal):
        raise numbers_refused(where)
    else:
        raise type_refused(where, type(value).__name__)
    return second if second >= EARLIEST else math.nan


def _in_text(text: str, where: str) -> float:
    if not (match := _TIME.fullmatch(text)):
        if text.lower() in _NO_TIME:
            return math.nan
        if text.lower() == "infinity":
            return math.inf
        if _YEAR_LAST.match(text):
            raise InvalidError(
                f"{where} has dates that do not begin with the year, so day and month may be either way. {_CONVERT}"
            )
        if _NUMBER.fullmatch(text):
            raise numbers_refused(where)
        raise InvalidError(f"{where} has text that is no ISO 8601 date or time. {_CONVERT}")
    year, _, month, day, hour, minute, second, sign, *offset = match.groups()
    if year == "0000" or "00" in (month, day):  # MariaDB's zero dates
        return math.nan
    try:
        last_day = int(day) if day else calendar.monthrange(int(year), int(month))[1]
        clock = (int(hour), int(minute), int(second or 59)) if hour else (23, 59, 59)
        local = datetime(int(year), int(month), last_day, *clock, tzinfo=timezone.utc).timestamp()
    except ValueError:
        raise InvalidError(f"{where} has a date or a time that does not exist. Mend those rows.") from None
    if not sign:
        return local
    ahead = sum(int(part or 0) * unit for part, unit in zip(offset, (3600, 60, 1), strict=True))
    return local - ahead if sign == "+" else local + ahead
