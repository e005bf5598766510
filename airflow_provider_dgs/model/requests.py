"""Erasure requests and legal holds, as users make and see them."""

from __future__ import annotations

import calendar
import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date, datetime, timedelta, timezone
from typing import Any

from airflow_provider_dgs.model import times
from airflow_provider_dgs.model.errors import InvalidError, names
from airflow_provider_dgs.model.text import counted, first_few

_MAX_TEXT = 500
_HOUR, _DAY = 3600, 86_400
_WAIT = re.compile(r"(\d{1,9}(?:\.\d+)?) ?(s|min|h|d|w|(?:second|minute|hour|day|week)s?)", re.ASCII)
_UNITS = {"s": 1, "m": 60, "h": _HOUR, "d": _DAY, "w": 7 * _DAY}
#: A due date before this year, or more than so many years ahead, is a slip of the keyboard.
_FIRST_YEAR, _YEARS_AHEAD = 2000, 10
_OFFERED_WAITS = {"1h": _HOUR, "1d": _DAY, "3d": 3 * _DAY, "7d": 7 * _DAY, "14d": 14 * _DAY}
_USUAL_WAIT = 3 * _DAY
#: How many earlier requests a warning names.
_NAMED_REQUESTS = 5
#: What to do about a request that old versions will keep open past its due date.
OUTLASTED = "To end old versions sooner, give their table a shorter keep_history, or shorten its own retention."


@dataclass(frozen=True, kw_only=True)
class Terms:
    """What someone says about a request. ``printed_texts`` says which texts go on its certificate."""

    reference: str | None = None
    reason: str | None = None
    requested_by: str | None = None
    due: date | None = None
    #: For how many seconds the request does nothing, and can be withdrawn.
    wait: float | None = None

    @classmethod
    def of(cls, reference: object, reason: object, requested_by: object, due: object, wait: object = None) -> Terms:
        """Check arguments that may have come from a template."""
        return cls(
            reference=checked_text("reference", reference),
            reason=checked_text("reason", reason),
            requested_by=checked_text("requested_by", requested_by),
            due=_day(due),
            wait=_wait(wait),
        )

    def due_from(self, now: float) -> date:
        """The due date of a request that is made at some time. Fails if its wait would end after that."""
        due = self.due or month_after(times.day_of(now))
        if self.wait and times.day_of(now + self.wait) > due:
            raise InvalidError(
                f"A wait of {times.duration(self.wait)} would end after the due date, {due}. Choose a shorter wait or "
                "none. Nothing was changed."
            )
        return due

    @property
    def texts(self) -> dict[str, str]:
        given = {"reference": self.reference, "reason": self.reason, "requested_by": self.requested_by}
        return {name: text for name, text in given.items() if text}


def checked_text(name: str, value: object) -> str | None:
    if value is None:
        return None
    text = " ".join(str(value).split()) if isinstance(value, (str, int)) else "\0"
    if len(text) > _MAX_TEXT or not text.isprintable():
        raise InvalidError(f"{name} must be printable text of at most {_MAX_TEXT} characters. Nothing was changed.")
    return text or None


def _day(value: object) -> date | None:
    if value is None or value == "":
        return None
    try:
        day = times.parse(str(value)).date()
    except ValueError:
        raise InvalidError("due must be a date, written as YYYY-MM-DD. Nothing was changed.") from None
    if not _FIRST_YEAR <= day.year <= datetime.now(timezone.utc).year + _YEARS_AHEAD:
        raise InvalidError(
            f"due is in the year {day.year}, which cannot be meant. Write the year in full, as YYYY-MM-DD, from "
            f"{_FIRST_YEAR} to {_YEARS_AHEAD} years ahead. Nothing was changed."
        )
    return day


def _wait(value: object) -> float | None:
    """A bare number is refused, and so is "m": a wait taken for seconds or minutes would be over unnoticed."""
    if (text := str(value).strip().lower()) in ("none", "", "0"):
        return None
    found = _WAIT.fullmatch(text)
    seconds = float(found[1]) * _UNITS[found[2][0]] if found else -1
    seconds = value.total_seconds() if isinstance(value, timedelta) else seconds
    if not 0 <= seconds <= _YEARS_AHEAD * 366 * _DAY:
        raise InvalidError(
            "wait must be a length of time with its unit, such as 90min, 12h, 3d or 1w, that ends by the due date. "
            "Nothing was changed."
        )
    return seconds or None


def waits_before(due: date, now: float) -> dict[str, str]:
    """The waits to offer for a request, each with its length in words. They leave a day for the erasure itself."""
    fitting = {name: wait for name, wait in _OFFERED_WAITS.items() if times.day_of(now + wait) < due}
    return {name: times.duration(wait) for name, wait in fitting.items()}


def proposed_wait(due: date, now: float) -> str | None:
    """The wait to propose for a request that would purge rows. None if it is due too soon."""
    return next((name for name in reversed(waits_before(due, now)) if _OFFERED_WAITS[name] <= _USUAL_WAIT), None)


@dataclass(frozen=True)
class Caution:
    """A warning about a request that can be made all the same."""

    #: "reference", "erased", "waiting", "access", "due" or "unprinted".
    kind: str
    text: str
    #: The ids of the earlier requests that it is about, or of the first few.
    requests: Sequence[str] = field(default_factory=list)

    def __str__(self) -> str:
        return f"{self.text} See {', '.join(self.requests)}." if self.requests else self.text


def caution_about(kind: str, text: str, requests: Collection[str]) -> Caution:
    return Caution(kind, text, sorted(requests)[:_NAMED_REQUESTS])


class AlreadyMade(InvalidError):
    """A form was sent again."""

    def __init__(self, request: str) -> None:
        super().__init__("This form was sent before, and made this request. No second request was made.")
        self.request = request


def warnings_on(result: Mapping[str, Any]) -> list[str]:
    """Say in sentences what an erasure or its preview warns of."""
    return [str(Caution(**each)) for each in result["warnings"]]


def staying_in_words(hold: Mapping[str, Any]) -> str:
    """Say what one of a preview's legal holds would keep."""
    reference = f" ({hold['reference']})" if hold["reference"] else ""
    kept = f"The held rows in {', '.join(hold['resources'])}" if hold["resources"] else "The held items"
    return f"{kept} stay until legal hold {hold['id']}{reference} is released."


def loss_in_words(result: Mapping[str, Any]) -> str | None:
    """Say what a preview has found that no load brings back, if there may be any."""
    if rows := result["untracked_rows"]:
        return f"{counted(rows, 'untracked row')} would be purged. No reload brings a purged row back."
    if any(each["error"] for each in result["purge_rows"]):
        return "A purge target could not be searched, so rows may be purged there. No reload brings a purged row back."
    return None


def notes_on(result: Mapping[str, Any]) -> list[str]:
    """Say in sentences what an erasure, its preview or a trace has left alone."""
    notes = []
    if skipped := result.get("placeholders"):
        notes.append(f"Skipped {counted(skipped, 'placeholder')}, such as n/a or an email without @.")
    if shared := result["shared_subjects"]:
        notes.append(f"Left alone: {counted(shared, 'linked value')} that other people have too.")
    if people := result["awaiting_confirmation"]:
        notes.append(
            f"Shared: {counted(len(people), 'value')} that you gave, which {sum(people):,} people have. An erasure "
            "does nothing with such a value, and stays open, until someone confirms it for all of them."
        )
    return notes


def reuse_in_words(ids: int) -> str:
    """Say why a request has let go of some ids."""
    return (
        f"The request has let go of {counted(ids, 'erased id')} that a row now pairs with an identifier which the "
        "person never had. Either the id was given to someone new, or the person has changed their details."
    )


def sharing_in_words(people: Sequence[int], reused: int = 0) -> list[str]:
    """Say what confirming a request's shared values would do, given how many people have each.

    :param reused: How many of them are ids that may have been given to someone new.
    """
    who = f"{people[0]:,} people" if len(people) == 1 else f"Up to {sum(people):,} people"
    return [
        *[reuse_in_words(reused)] * bool(reused),
        *[f"{who} have the {counted(len(people), 'shared value')} that the request asks for."] * (len(people) > reused),
        "All their data will be erased, also of those who never asked, and new data about them will be kept out.",
        "No reload brings back a row that was purged.",
    ]


def purge_rows_in_words(entries: Sequence[Mapping[str, Any]]) -> str:
    """Say in a sentence what a trace or a preview has found in purge targets."""
    counts = [each["rows"] for each in entries if not each["error"]]
    found = f"Found {counted(sum(counts), 'row')} in the {counted(len(counts), 'purge target')} searched."
    failed = f"{counted(len(entries) - len(counts), 'purge target')} could not be searched, and may have more."
    return found if len(counts) == len(entries) else f"{found} {failed}" if counts else failed.replace("more", "rows")


def unmatched_in_words(result: Mapping[str, Any]) -> str | None:
    """Say how many of the subjects of an erasure or its preview matched nothing, if any is known to."""
    if not (count := result.get("unfound_subjects", result["unmatched_subjects"])):
        return None
    return f"no tracked item{' or purge target' if result.get('purge_rows') else ''} matches {count:,} of the subjects"


def unknown_kinds_in_words(result: Mapping[str, Any]) -> str:
    """Say which kinds of subject in an erasure, its preview or a trace are probably misspelt."""
    return f"no item has ever had a subject of the kind {names(result['unknown_kinds'])}"


def month_after(day: date) -> date:
    """Return the same day of the next month, or that month's last day."""
    year, month = day.year + day.month // 12, day.month % 12 + 1
    return date(year, month, min(day.day, calendar.monthrange(year, month)[1]))


@dataclass(frozen=True, kw_only=True)
class Request:
    """An erasure request, and where it stands."""

    id: str
    at: datetime
    reference: str | None
    reason: str | None
    requested_by: str | None
    due: date
    #: How many subjects were asked for, and of which kinds.
    subjects: int
    kinds: Sequence[str]
    #: "open", "overdue", "held" if all that remains is under a legal hold, or "closed". Before it has begun, "waiting"
    #: or "withdrawn".
    state: str
    #: What keeps it open, counted by sort.
    remaining: Mapping[str, int]
    closed_at: datetime | None
    lifted_at: datetime | None
    #: Until when stores keep old versions that have the deleted rows, if it waits for any.
    versions_until: datetime | None = None
    #: While it waits, from when maintenance begins it. Once it has begun after a wait, when that was.
    begins_at: datetime | None = None
    withdrawn_at: datetime | None = None
    withdrawn_by: str | None = None
    withdrawal_reason: str | None = None
    #: Whether it is past its due date and unfinished, also if it is held or waiting.
    late: bool = False
    #: The legal holds that it waits for.
    holds: Sequence[int] = ()


@dataclass(frozen=True, kw_only=True)
class LegalHold:
    """A legal hold as the ledger tells of it. It is certain to be in force only while its ``state`` is "active"."""

    id: int
    #: "placing", "active", "releasing" or "released".
    state: str
    reason: str
    reference: str | None
    placed_by: str
    placed_at: datetime
    #: How many subjects it names, how many more were linked to them, and how many no item carried at the time.
    subjects: int
    linked_subjects: int
    unmatched_subjects: int
    named_items: int
    resources: Sequence[str]
    #: How many items it covers by subject, id or descent: now, or when it was released.
    items: int
    released_by: str | None
    released_at: datetime | None
    release_reason: str | None
    #: The ids of the erasure requests that wait for it, or that did until its release.
    requests: Sequence[str] = ()


def holds_in_words(holds: Collection[int]) -> str:
    """Name some legal holds by their ids, for a message."""
    return f"legal hold{'' if len(holds) == 1 else 's'} {first_few(sorted(holds), 5)}"
