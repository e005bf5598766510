"""``DetectAnomalies``: whether a metric is where its own history says that it should be."""

from __future__ import annotations

from collections.abc import Sequence
from statistics import median
from typing import NamedTuple

from airflow_provider_dgs.model.text import figure

#: How many earlier values it needs, and how many of the latest usual ones it goes by.
_FEWEST, _WINDOW = 5, 30
#: Values are compared with those up to so many usual ones before them.
_REACH = 3
#: How many typical deviations a value may be off. A short history tells those poorly, so it gets more: 15 at first.
_DEVIATIONS, _DOUBT = 5, 50
#: The share of the expected value by which a value may always be off, as in a series that has never varied.
_LEAST_SHARE = 0.01
#: After so many anomalies in a row, those are what is usual.
_NEW_LEVEL = 10


class _Point(NamedTuple):
    #: The number of its check, counted from the oldest.
    check: int
    value: float


def anomaly(value: float, earlier: Sequence[float]) -> str | None:
    """Say why a value cannot pass for usual, or give None. ``earlier`` has the newest first."""
    if len(earlier) < _FEWEST:
        return f"It cannot be judged yet: it needs {_FEWEST} earlier values of its metric, and has {len(earlier)}."
    low, high = _expected(_usual(earlier[::-1]), len(earlier))
    if low <= value <= high:
        return None
    return f"Its metric is {figure(value)}, and its history suggests {figure(low, 6)} to {figure(high, 6)}."


def _usual(history: Sequence[float]) -> list[_Point]:
    """Judge each value by those before it, and leave out the anomalies, so that none widens or shifts the range."""
    points = [_Point(*each) for each in enumerate(history)]
    usual, odd = points[:_FEWEST], list[_Point]()
    for point in points[_FEWEST:]:
        low, high = _expected(usual, point.check)
        if low <= point.value <= high:
            usual, odd = [*usual, point][-_WINDOW:], []
        elif len(odd := [*odd, point]) == _NEW_LEVEL:
            usual, odd = odd, []
    return usual


def _expected(usual: Sequence[_Point], check: int) -> tuple[float, float]:
    """Give the range for a check: the latest values carried on along the trend. Medians ignore a stray value."""
    steps = [
        (later.check - point.check, later.value - point.value)
        for number, point in enumerate(usual, 1)
        for later in usual[number : number + _REACH]
    ]
    trend = median(change / checks for checks, change in steps)
    deviation = median(abs(change - trend * checks) for checks, change in steps)
    middle = median(point.value + trend * (check - point.check) for point in usual[-_REACH:])
    margin = max((_DEVIATIONS + _DOUBT / len(usual)) * deviation, _LEAST_SHARE * abs(middle))
    return middle - margin, middle + margin
