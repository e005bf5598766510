"""Convert between times as people write them and the seconds since 1970 that the ledger keeps."""

from __future__ import annotations

import re
from datetime import date, datetime, time, timedelta, timezone

from airflow_provider_dgs.model.errors import InvalidError

_DAY = re.compile(r"\d{4}-\d\d-\d\d", re.ASCII)


def moment(seconds: float) -> datetime:
    return datetime.fromtimestamp(seconds, timezone.utc)


def day_of(seconds: float) -> date:
    """Give the day of a time, in UTC."""
    return moment(seconds).date()


def stamp(seconds: float) -> str:
    """Write a time in ISO 8601, to the second."""
    return moment(seconds).isoformat(timespec="seconds")


def to_the_minute(at: datetime | str) -> str:
    """Write a time in UTC for a sentence."""
    return f"{parse(at) if isinstance(at, str) else at:%Y-%m-%d at %H:%M} UTC"


def duration(seconds: float) -> str:
    """Write a length of time in the largest unit that it is a whole number of."""
    units = {"day": 86_400, "hour": 3600, "minute": 60}
    unit = next((name for name, size in units.items() if not seconds % size), "second")
    number = seconds / units.get(unit, 1)
    return f"{number:,.15g} {unit}{'' if number == 1 else 's'}"


def parse(text: str) -> datetime:
    """Parse an ISO 8601 date or time, which is in UTC unless it has a zone. Python 3.10 does not take the Z."""
    found = datetime.fromisoformat(text.strip().replace("Z", "+00:00"))
    return found if found.tzinfo else found.replace(tzinfo=timezone.utc)


def period_bound(text: str, flag: str, *, end: bool = False) -> datetime:
    """Parse the start or the end of a period. With ``end``, a date stands for the end of that day."""
    text = text.strip()
    try:
        if not _DAY.match(text):
            raise ValueError
        found = parse(text).astimezone(timezone.utc)
        if end and _DAY.fullmatch(text):
            found = min(found, datetime(9999, 12, 30, tzinfo=timezone.utc)) + timedelta(days=1)
    except (ValueError, OverflowError):
        raise InvalidError(f"{flag} is a date or a time, such as 2026-03-31 or 2026-03-31T18:00+02:00.") from None
    return found


def epoch(value: object) -> float:
    """Convert a date, a time or ISO 8601 text to seconds. A time without a zone is UTC."""
    if isinstance(value, str):
        value = parse(value)
    if not isinstance(value, date):
        raise ValueError
    moment = value if isinstance(value, datetime) else datetime.combine(value, time())
    return (moment if moment.tzinfo else moment.replace(tzinfo=timezone.utc)).timestamp()
