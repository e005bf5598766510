"""SQL on one row's value: read it as text, a number or a time, and test it against a rule.

A value that does not fit gives NULL, by the same patterns in every engine.
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from typing import NoReturn

from airflow_provider_dgs.model.sql_text import quoted
from airflow_provider_dgs.quality.engines import NUMERIC, Column, Engine, literal
from airflow_provider_dgs.quality.rules import (
    Condition,
    DqdlRule,
    Keyword,
    Now,
    RuleError,
    Value,
    evaluate,
    require_ordered,
)

_DAYS = (
    "(?:0[13578]|1[02])-(?:0[1-9]|[12][0-9]|3[01])|(?:0[469]|11)-(?:0[1-9]|[12][0-9]|30)|02-(?:0[1-9]|1[0-9]|2[0-8])"
)
_LEAP_YEAR = "[1-9][0-9](?:0[48]|[2468][048]|[13579][26])|(?:[2468][048]|[13579][26])00"
DATE_PATTERN = f"(?:[1-9][0-9]{{3}}-(?:{_DAYS})|(?:{_LEAP_YEAR})-02-29)"
_CLOCK = (
    r"(?:[01][0-9]|2[0-3]):[0-5][0-9](?::[0-5][0-9](?:\.[0-9]{1,9})?(?:Z|[+-](?:0[0-9]|1[0-4])(?::?[0-5][0-9])?)?)?"
)
TIMESTAMP_PATTERN = f"{DATE_PATTERN}(?:[T ]{_CLOCK})?"
_FLOAT = r" *[+-]?(?:[0-9]{1,100}\.?[0-9]{0,100}|\.[0-9]{1,100})(?:[eE][+-]?[0-9]{1,2})? *"
_FORMAT = re.compile(r"(dd-MM-yyyy|MM-dd-yyyy|yyyy-MM-dd|MM-yyyy|yyyy-MM|dd-MM|MM-dd)")
_WHOLE = {"integer": 2**31, "long": 2**63}
ROW_TYPES = ("ColumnValues", "ColumnLength", "ColumnDataType", "DataFreshness")
_MIRRORED = {">": "<", ">=": "<=", "<": ">", "<=": ">="}


class Cell:
    """One column of a relation with the given alias."""

    def __init__(self, engine: Engine, column: Column, alias: str = "") -> None:
        self._engine = engine
        self.kind = column.kind
        prefix = f"{alias}." if alias else ""
        self.sql = prefix + quoted(column.name)
        self.text = prefix + column.raw if column.raw else f"CAST({self.sql} AS text)"
        if column.kind in ("single", "double") and not column.raw:
            self.text = f"regexp_replace({self.text}, '[.]0$', '')"  # which only DuckDB writes
        #: In a form that can be grouped and compared exactly. In a CSV file, 1.1 and 1.10 are two values.
        self.key = self.text if column.kind == "other" or column.raw else self.sql

    def like(self, pattern: str) -> str:
        return self._engine.matches(self.text, pattern)

    @property
    def number(self) -> str:
        if self.kind in NUMERIC:
            return f"CAST({self.text} AS float8)" if self.kind == "single" else self.sql
        return f"(CASE WHEN {self.like(_FLOAT)} THEN CAST({self.text} AS float8) END)"

    @property
    def strays(self) -> str:
        """An aggregate of how many values are no numbers, which a sum would silently leave out."""
        return f"count(CASE WHEN {self.number} IS NULL THEN {self.sql} END)"

    @property
    def time(self) -> str:
        if self.kind in ("date", "timestamp"):
            return f"CAST({self.sql} AS timestamptz)"
        return f"(CASE WHEN {self.like(TIMESTAMP_PATTERN)} THEN CAST({self.text} AS timestamptz) END)"

    @property
    def day(self) -> str:
        return self.sql if self.kind == "date" else f"CAST({self.time} AS date)"

    def is_a(self, name: str, spelling: str | None) -> str:
        """SQL for whether the value is of a DQDL type. It is NULL for NULL."""
        name = name.lower().replace(" ", "")
        if name in _WHOLE:
            within = f"CAST({self.text} AS decimal(38, 0)) BETWEEN {-_WHOLE[name]} AND {_WHOLE[name] - 1}"
            is_whole = self.like(" *[+-]?[0-9]{1,20}" + ("(?:[.]0*)?" if self.kind in NUMERIC else "") + " *")
            return f"(CASE WHEN {is_whole} THEN {within} WHEN {self.sql} IS NOT NULL THEN FALSE END)"
        if size := re.fullmatch(r"decimal\((\d\d?),(\d\d?)\)", name):
            whole = max(int(size[1]) - int(size[2]), 0)
            return f"({self.like(_FLOAT)} AND {self.like(rf' *[+-]?0*[0-9]{{0,{whole}}}(?:[.][0-9]*)? *')})"
        if name == "date" and spelling and self.kind not in ("date", "timestamp"):
            return self._is_date(spelling)
        patterns = {"boolean": "(?i) *(?:true|false|t|f|yes|no|y|n|1|0) *", "float": _FLOAT, "double": _FLOAT}
        if (pattern := (patterns | dict.fromkeys(("date", "timestamp"), TIMESTAMP_PATTERN)).get(name)) is None:
            raise RuleError("The type must be Boolean, Date, Timestamp, Integer, Long, Float, Double or DECIMAL(p,s).")
        return self.like(pattern)

    def _is_date(self, spelling: str) -> str:
        if not _FORMAT.fullmatch(spelling.replace("/", "-")):
            raise RuleError(f"The format must be one of {_FORMAT.pattern[1:-1].replace('|', ', ')}, with - or /.")
        pieces = [
            f"substr({self.text}, {spelling.index(part) + 1}, {len(part)})" if part in spelling else literal(default)
            for part, default in (("yyyy", "2000"), ("MM", "01"), ("dd", "01"))
        ]
        iso = "(" + " || '-' || ".join(pieces) + ")"
        return f"({self.like(re.sub('[yMd]', '[0-9]', spelling))} AND {self._engine.matches(iso, DATE_PATTERN)})"


def passes(rule: DqdlRule, cell: Cell, now: datetime) -> str:
    """Give SQL that is true for each row that passes a rule."""
    condition = rule.condition
    assert condition
    if condition.test == "between" and condition.negated:
        require_ordered([_end(each, now) for each in condition.values])
    if rule.type == "ColumnValues":
        return _values(condition, cell, now)
    if rule.type == "ColumnDataType":
        if condition.test != "=":
            raise RuleError('It takes = or != and one type, as in = "Integer".')
        test = f"coalesce({cell.is_a(str(condition.values[0]), rule.options.get('format'))}, FALSE)"
    elif rule.type == "ColumnLength":
        test = _compare(f"coalesce(length({cell.text}), 0)", condition.test, list(map(_number, condition.values)))
    else:  # an older row has an earlier time
        times = [_time(now - each) for each in condition.values if isinstance(each, timedelta)][::-1]
        test = _compare(cell.time, _MIRRORED.get(condition.test, condition.test), times)
    return f"(NOT {test})" if condition.negated else test


def _end(value: Value, now: datetime) -> Decimal | datetime | timedelta:
    """Work out one end of a ``between``, to compare it with the other."""
    if isinstance(value, Now):
        return now + value.offset
    if isinstance(value, date):
        return datetime.combine(value, time(), now.tzinfo)
    if isinstance(value, str):
        raise RuleError("A time of day cannot be compared with a column.")
    return value if isinstance(value, timedelta) else evaluate(value, _no_history)


def _no_history(_: int) -> NoReturn:
    raise RuleError("last() needs a metric to look back on, and this rule tests each row. Use it in a threshold.")


def _number(value: Value) -> str:
    return format(evaluate(value, _no_history), "f")


def _time(moment: datetime) -> str:
    return f"CAST({literal(moment.isoformat())} AS timestamptz)"


def _compare(subject: str, test: str, bounds: Sequence[str]) -> str:
    if test == "between":
        return f"({subject} > {bounds[0]} AND {subject} < {bounds[1]})"
    return f"({subject} IN ({', '.join(bounds)}))" if test in ("in", "=") else f"({subject} {test} {bounds[0]})"


def _values(condition: Condition, cell: Cell, now: datetime) -> str:
    """Give the SQL test of ``ColumnValues``. NULL fails all but != and not in; naming NULL turns that round."""
    plain = [each for each in condition.values if not isinstance(each, Keyword)]
    if condition.test == "matches":
        tests = [cell.like(str(plain[0]))]
    elif not plain:
        tests = []
    elif condition.kind == "number":
        tests = [_compare(cell.number, condition.test, list(map(_number, plain)))]
    elif condition.kind == "text":
        if condition.test not in ("=", "in"):
            raise RuleError("A time of day cannot be compared with a column.")
        tests = [_compare(cell.text, "in", [literal(str(each)) for each in plain])]
    else:
        is_exact = any(isinstance(each, Now) for each in plain)
        bounds = [
            _time(now + each.offset) if isinstance(each, Now) else f"DATE '{each}'"
            for each in plain
            if isinstance(each, (Now, date))
        ]
        tests = [_compare(cell.time if is_exact else cell.day, condition.test, bounds)]
    special = {
        Keyword.NULL: f"{cell.sql} IS NULL",
        Keyword.EMPTY: f"{cell.text} = ''",
        Keyword.WHITESPACES_ONLY: cell.like(r"[ \t\n\r\f\v]+"),
    }
    test = "(" + " OR ".join([*tests, *(sql for word, sql in special.items() if word in condition.values)]) + ")"
    if not condition.negated:
        return test
    return f"({test} IS NOT TRUE)" if condition.test in ("=", "in") else f"(NOT {test})"
