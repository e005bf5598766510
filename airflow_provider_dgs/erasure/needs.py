"""What requests need from a person now, for the Today page and for notifications.

It goes by what is on record, so its cost follows the open requests and not the ledger's items. No store is asked.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, datetime
from functools import partial
from typing import Literal, get_args

from airflow_provider_dgs.erasure.inspection import decisions
from airflow_provider_dgs.ledger.ledger import Ledger
from airflow_provider_dgs.model.access_requests import AccessRequest
from airflow_provider_dgs.model.times import day_of, moment

#: The most urgent first. A wait that is about to end leads, because what follows it cannot be undone.
Sort = Literal[
    "about_to_begin",
    "late",
    "expired",
    "expiring",
    "due_soon",
    "findings",
    "shared_values",
    "word",
    "incomplete",
    "review",
    "download",
]
DUE_SOON_DAYS = 7
#: A wait or a package that ends within this many seconds is about to. It spans a weekend.
_NOTICE = 3 * 86_400
#: What remains of a request until someone says whose a row is, or that a copy is gone.
ON_SOMEONES_WORD = ("doubtful_copies", "doubtful_rows", "unaccounted_copies")


@dataclass(frozen=True, kw_only=True)
class Need:
    """One reason to look at a request. It has no personal data."""

    sort: Sort
    kind: Literal["erasure", "access"]
    #: The request's id and reference.
    request: str
    reference: str | None
    due: date
    #: How many days it is late or has left, or how many things there are to decide.
    count: int = 0
    #: When its wait ends, or its package expires.
    at: datetime | None = None
    #: Whether only a legal hold keeps it open.
    held: bool = False


def needs_of(ledger: Ledger, *, due_soon_days: int = DUE_SOON_DAYS) -> list[Need]:
    """List the needs of all requests, the most urgent first. A request can have several."""
    with ledger.reading() as view:
        found = [*_of_erasures(view, due_soon_days), *_of_access(view, due_soon_days)]
    return sorted(found, key=lambda need: (get_args(Sort).index(need.sort), need.due, need.request))


def _by_date(due: date, today: date, due_soon_days: int) -> dict[Sort, int]:
    left = (due - today).days
    return {"late": -left} if left < 0 else {"due_soon": left} if left <= due_soon_days else {}


def _of_erasures(ledger: Ledger, due_soon_days: int) -> Iterator[Need]:
    now, shared = ledger.now(), ledger.requests.count_unconfirmed()
    findings = Counter(each.request for each in decisions.listed(ledger) if decisions.is_undecided(each))
    for request in ledger.requests.listed("open"):
        remaining = (request.seen or {}).get("remaining", {})
        to_decide: dict[Sort, int] = {
            "findings": findings[request.id],
            "shared_values": shared.get(request.id, 0),
            "word": sum(remaining.get(each, 0) for each in ON_SOMEONES_WORD),
        }
        counts = _by_date(request.due, day_of(now), due_soon_days) | {sort: n for sort, n in to_decide.items() if n}
        begins_at = None
        if request.waits_until is not None and request.waits_until < now + _NOTICE:
            counts["about_to_begin"], begins_at = 0, moment(request.waits_until)
        for sort, count in counts.items():
            yield Need(
                sort=sort,
                kind="erasure",
                request=request.id,
                reference=request.terms.reference,
                due=request.due,
                count=count,
                at=begins_at if sort == "about_to_begin" else None,
                held=request.only_held,
            )


def _of_access(ledger: Ledger, due_soon_days: int) -> Iterator[Need]:
    now = ledger.now()
    for request in [*ledger.exports.listed("open"), *_unanswered(ledger, day_of(now))]:
        by_state: dict[str, dict[Sort, int]] = {
            "expired": {"expired": 0},
            "incomplete": {"incomplete": request.failed_stores},
            "review": {"review": request.rows_to_review},
            "ready": {"download": 0},
        }
        counts = by_state.get(request.state, {})
        if request.is_open:
            counts |= _by_date(request.due, day_of(now), due_soon_days)
            if request.expires_at and request.expires_at < moment(now + _NOTICE):
                counts["expiring"] = 0
        about = partial(Need, kind="access", request=request.id, reference=request.reference, due=request.due)
        for sort, count in counts.items():
            yield about(sort=sort, count=count, at=request.expires_at if sort == "expiring" else None)


def _unanswered(ledger: Ledger, today: date) -> list[AccessRequest]:
    """List the requests whose package expired unseen, until a week past their due date or a new one's making."""
    expired = [each for each in ledger.exports.listed("expired") if (today - each.due).days <= DUE_SOON_DAYS]
    newest = {str(each.reference).casefold(): each.id for each in ledger.exports.listed("all")} if expired else {}
    return [each for each in expired if each.reference is None or newest[each.reference.casefold()] == each.id]
