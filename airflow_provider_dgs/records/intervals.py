"""Durations that know how much of them is calendar days."""

from __future__ import annotations

from datetime import timedelta


class Interval(timedelta):
    """A duration whose days are not simply its whole multiples of 24 hours.

    PostgreSQL keeps days and hours apart, since a day has 23 or 25 hours when the clocks change.
    """

    calendar_days = 0


def calendar_days(duration: timedelta) -> int:
    """How many days a database is to keep apart from a duration's hours."""
    if isinstance(duration, Interval):
        return duration.calendar_days
    return -abs(duration).days if duration.days < 0 else duration.days


def with_calendar_days(duration: timedelta, days: int) -> timedelta:
    """An equal duration with so many calendar days. It is an :class:`Interval` only if it has to be."""
    if calendar_days(duration) == days:
        return duration
    interval = Interval(duration.days, duration.seconds, duration.microseconds)
    interval.calendar_days = days
    return interval
