"""A ruleset as it was parsed, and the arithmetic of its conditions."""

from __future__ import annotations

import operator
import re
import statistics
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date, timedelta
from decimal import Decimal
from enum import Enum
from typing import Any, NamedTuple


class Keyword(Enum):
    NULL = "NULL"
    EMPTY = "EMPTY"
    WHITESPACES_ONLY = "WHITESPACES_ONLY"


@dataclass(frozen=True)
class Function:
    name: str
    arguments: tuple[Value, ...]


@dataclass(frozen=True)
class Formula:
    """Worked out from left to right, as AWS does: ``1+2*3`` is 9."""

    first: Value
    rest: tuple[tuple[str, Value], ...]


@dataclass(frozen=True)
class Now:
    offset: timedelta = timedelta()


@dataclass(frozen=True)
class Size:
    bytes: int


Value = Decimal | str | date | timedelta | Keyword | Function | Formula | Now | Size


class Condition(NamedTuple):
    #: A comparison's sign, "between", "in" or "matches". ``!=`` is a negated ``=``.
    test: str
    values: tuple[Value, ...]
    negated: bool
    #: "number", "text", "date", "duration" or "size", or None if it has only NULL.
    kind: str | None


@dataclass(frozen=True)
class DqdlRule:
    text: str
    type: str
    arguments: tuple[str, ...] = ()
    condition: Condition | None = None
    where: str | None = None
    threshold: Condition | None = None
    options: Mapping[str, str] = field(default_factory=dict)
    labels: Mapping[str, str] = field(default_factory=dict)
    #: Of the types "and" and "or".
    parts: tuple[DqdlRule, ...] = ()
    #: Whether its metric is judged by its history, as ``DetectAnomalies`` asks, and not by a condition.
    detects_anomalies: bool = False

    @property
    def test(self) -> str:
        """Its text up to the end of its condition. A share of rows or files has its history under that."""
        return re.split(r"\s(?:with|where|labels)\b", " ".join(self.text.split()))[0]

    def leaves(self) -> Iterator[DqdlRule]:
        yield from (leaf for part in self.parts for leaf in part.leaves()) if self.parts else [self]


class Ruleset(NamedTuple):
    rules: list[DqdlRule]
    analyzers: list[DqdlRule]

    def leaves(self) -> list[DqdlRule]:
        """List its rules, with each composite taken apart."""
        return [leaf for each in self.rules for leaf in each.leaves()]


#: Gives up to so many earlier values of the metric, newest first.
_Earlier = Callable[[int], Sequence[float]]
MAX_LAST = 100
_SIGNS = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv}
_TESTS = {"=": operator.eq, ">": operator.gt, ">=": operator.ge, "<": operator.lt, "<=": operator.le}
_REDUCERS: dict[str, Callable[[list[Decimal]], Decimal]] = {
    "avg": statistics.mean,
    "median": statistics.median,
    "min": min,
    "max": max,
    "sum": lambda values: sum(values, Decimal()),
    "std": statistics.pstdev,
}


class RuleError(Exception):
    """One rule cannot be checked, and so fails. Its message has no row values."""


def evaluate(value: Value, earlier: _Earlier) -> Decimal:
    """Work out a value in a condition as one number."""
    if len(found := _numbers(value, earlier)) > 1 or (isinstance(value, Function) and _count(value, earlier) > 1):
        raise RuleError("last(k) gives several values. Reduce them, as in avg(last(3)).")
    return found[0]


def _count(call: Function, earlier: _Earlier) -> int:
    if call.name != "last" or not call.arguments:
        return 1
    count = evaluate(call.arguments[0], earlier)
    if len(call.arguments) > 1 or count != int(count) or not 1 <= count <= MAX_LAST:
        raise RuleError(f"last takes one whole number from 1 to {MAX_LAST}.")
    return int(count)


def _numbers(value: Value, earlier: _Earlier) -> list[Decimal]:
    if isinstance(value, Decimal):
        return [value]
    if isinstance(value, Formula):
        result = evaluate(value.first, earlier)
        for sign, other in value.rest:
            try:
                result = _SIGNS[sign](result, evaluate(other, earlier))
            except ArithmeticError:
                raise RuleError("Its condition divides by zero.") from None
        return [result]
    if not isinstance(value, Function):
        raise RuleError("Its condition needs numbers.")
    if value.name == "last":
        return [Decimal(repr(each)) for each in earlier(_count(value, earlier))] or [Decimal()]
    if value.name in _REDUCERS and value.arguments:
        return [_REDUCERS[value.name]([one for each in value.arguments for one in _numbers(each, earlier)])]
    if (value.name, len(value.arguments)) == ("abs", 1):
        return [abs(evaluate(value.arguments[0], earlier))]
    if (value.name, len(value.arguments)) == ("index", 2):
        listed, position = _numbers(value.arguments[0], earlier), evaluate(value.arguments[1], earlier)
        if position not in range(len(listed)):
            raise RuleError(f"Its index is not among the {len(listed)} earlier values.")
        return [listed[int(position)]]
    raise RuleError(
        f"{value.name[:60]} is no function of so many arguments. There are last, index, abs, {', '.join(_REDUCERS)}."
    )


def is_met(condition: Condition, metric: float, earlier: _Earlier) -> bool:
    """Test a metric against a condition, whose values may look back on earlier ones."""
    bounds = [evaluate(each, earlier) for each in condition.values]
    if condition.test == "between" and condition.negated:
        require_ordered(bounds)
    return holds(condition, Decimal(repr(metric)), bounds)


def require_ordered(ends: Sequence[Any]) -> None:
    """Refuse the ends of a ``not between`` if they are swapped, since every value would pass."""
    if ends[0] > ends[1]:
        raise RuleError("Nothing is between its two ends. Put the smaller or earlier one first.")


def holds(condition: Condition, found: Any, bounds: Sequence[Any]) -> bool:
    """Test a value against what a condition's values come to. ``between`` leaves out both ends."""
    if condition.test == "between":
        result = bounds[0] < found < bounds[1]
    else:
        result = found in bounds if condition.test == "in" else _TESTS[condition.test](found, bounds[0])
    return bool(result) != condition.negated
