"""Raise notices about requests, and hand them to whatever tells people.

A notice has ids, dates, counts and fixed words. Nothing that someone has typed or named is in it, not even a reference,
because a notice goes where no erasure or redaction can follow.
"""

from __future__ import annotations

import time
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from typing import Any

from airflow_provider_dgs.erasure import needs
from airflow_provider_dgs.erasure.certificates import issuing, wording
from airflow_provider_dgs.erasure.certificates.figures import time_text
from airflow_provider_dgs.erasure.inspection import decisions
from airflow_provider_dgs.ledger.ledger import Ledger
from airflow_provider_dgs.ledger.requests.notices import CLOSED, EVENTS, Occasion, RecordedNotice
from airflow_provider_dgs.model.access_requests import ACCESS_STATES, AccessRequest
from airflow_provider_dgs.model.errors import RetryableError
from airflow_provider_dgs.model.text import counted
from airflow_provider_dgs.runtime.workspace import Workspace

Notice = dict[str, Any]
#: How many closings are looked up, and how many events are made, in one run. The rest follow in the next.
MOST = 1000
#: A channel is left for the next run once its failures have taken this long.
_PATIENCE_SECONDS = 60
#: How far Airflow's clock may be behind the ledger's.
_SKEW_SECONDS = 86400
_PAGES = {"erasure": "requests", "access": "access-requests"}
#: For each need that is told, the kind of its notice and what that says of the request.
_TOLD = {
    "late": ("overdue", "is overdue: it was due on {due}"),
    "due_soon": ("due_soon", "is due on {due}"),
    "findings": ("decision", "needs a decision: the inspection has found what must be purged or accepted"),
    "shared_values": ("decision", "needs a decision: several people share one of its values, or may"),
    "word": ("decision", "needs a decision: someone must say whose a row is, or that a copy is gone"),
    "review": ("decision", "needs a decision: some of its rows await review"),
    "incomplete": ("decision", "needs a decision: some data could not be read, so its package is not whole"),
    "download": ("ready", "has a package that is ready to download"),
}


def review(ledger: Ledger, due_soon_days: int | None) -> None:
    """Bring the notices up to date with the requests. It rests on no other step of maintenance."""
    ledger.progress.refresh()
    ledger.notices.forget_reopened()
    closings = list(_closings(ledger))
    with ledger.updating() as view:
        view.notices.lock()
        days, access = needs.DUE_SOON_DAYS if due_soon_days is None else due_soon_days, view.exports.listed("all")
        view.notices.keep_only([*_needs(view, days, access), *_access_closings(access)])
        view.notices.add(closings)
        view.notices.forget_reopened()


def _facts(kind: str, request_type: str, request: str, due: str, says: str, **more: Any) -> dict[str, Any]:
    about = {"kind": kind, "request_type": request_type, "request": request, "due": due}
    text = f"{request_type.capitalize()} request {request[:8]} {says}."
    return {**about, "decision": None, "count": None, "outcome": None, "held": False, **more, "text": text}


def _closings(ledger: Ledger) -> Iterator[Occasion]:
    for request, openings in ledger.notices.untold_closings(MOST).items():
        content = issuing.request_content(ledger, request)
        if content["request"]["closed_at"]:  # otherwise this look has opened it again
            outcome = content["outcome"]
            says = f"is closed. Outcome: {wording.OUTCOMES[outcome].lower()}"
            facts = _facts(CLOSED, "erasure", request, content["request"]["due"], says, outcome=outcome)
            # A lifted request closes with its work undone, and whoever hears of a closing takes it for an erasure.
            yield Occasion(request, CLOSED, None if outcome == "withdrawn" else facts, mark=openings)


def _package_mark(request: AccessRequest) -> int:
    """Give a number that grows when a package is gathered anew, after which all about it is news again."""
    return int(request.gathered_at.timestamp() * 1000) if request.gathered_at else 0


def _access_closings(access: Sequence[AccessRequest]) -> Iterator[Occasion]:
    for each in (each for each in access if not each.is_open and each.state != "withdrawn"):
        says = f"is closed. {ACCESS_STATES[each.state].rstrip('.')}"
        facts = _facts(CLOSED, "access", each.id, each.due.isoformat(), says, outcome=each.state)
        yield Occasion(each.id, "access_closed", facts, mark=_package_mark(each))


def _needs(ledger: Ledger, due_soon_days: int, access: Sequence[AccessRequest]) -> Iterator[Occasion]:
    marks = {(each.request, "findings"): each.id for each in decisions.listed(ledger) if decisions.is_undecided(each)}
    marks |= {(each.id, sort): _package_mark(each) for each in access for sort in ("review", "download")}
    catching_up, warned = ledger.notices.catching_up(), ledger.notices.having("due_soon")
    # A warning stands however far off the date is, or two tasks with other numbers of days would repeat it by turns.
    for need in needs.needs_of(ledger, due_soon_days=10**6):
        is_early = need.sort == "due_soon" and need.count > due_soon_days and need.request not in warned
        if need.sort not in _TOLD or is_early or need.request in catching_up:
            continue
        (kind, says), due = _TOLD[need.sort], need.due.isoformat()
        says = says.format(due=due) + (". Only a legal hold keeps it open" if need.held else "")
        things = need.count if kind == "decision" else 0
        decision = {"decision": need.sort, "count": things} if kind == "decision" else {}
        facts = _facts(kind, need.kind, need.request, due, says, held=need.held, **decision)
        yield Occasion(need.request, need.sort, facts, things, marks.get((need.request, need.sort), 0))


def _notice(recorded: RecordedNotice, base_url: str) -> Notice:
    facts = recorded.facts
    url = f"{base_url.rstrip('/')}/dgs/{_PAGES[facts['request_type']]}/{facts['request']}"
    return {"id": f"{facts['request']}-{recorded.id}", "at": time_text(recorded.at), **facts, "url": url}


def unannounced(ledger: Ledger, base_url: str, announced_since: Callable[[float], Collection[str]]) -> list[Notice]:
    """List the notices that need an Asset event.

    Airflow records a task's events only after the task has ended, so a notice counts as announced once a later task
    sees its event. ``announced_since`` gives the ids in the events since a time.
    """
    if not (owed := ledger.notices.owed(EVENTS, [EVENTS])[EVENTS]):
        return []
    seen = announced_since(owed[0].at - _SKEW_SECONDS)
    notices = {each.id: _notice(each, base_url) for each in owed}
    ledger.notices.delivered(EVENTS, EVENTS, [number for number, each in notices.items() if each["id"] in seen])
    return [each for each in notices.values() if each["id"] not in seen][:MOST]


def deliver(work: Workspace, base_url: str, channels: Mapping[str, Callable[[Notice], None]], since: float) -> int:
    """Give each channel the notices that it has not had, and return how many deliveries that made.

    It fails at the end if one has failed. That keeps no other channel or notice waiting.

    :param since: If no task has delivered notices lately, those from before this time are left out.
    """
    reader, made, problems = f"{work.actor.dag_id}/{work.actor.task_id}", 0, []
    work.ledger.notices.enrol(reader, since)
    for name, owed in work.ledger.notices.owed(reader, list(channels)).items():
        left, wasted, cause = len(owed), 0.0, ""
        for each in owed:
            notice, began = _notice(each, base_url), time.monotonic()
            try:
                channels[name](notice)
            except Exception as error:
                work.log.error(f"{name} failed on notice {each.id}: {error}")
                cause, wasted = type(error).__name__, wasted + time.monotonic() - began
                if wasted >= _PATIENCE_SECONDS:
                    break
            else:
                work.ledger.notices.delivered(reader, name, [each.id])
                made, left = made + 1, left - 1
        if left:  # a notifier's message may quote a webhook's secret address, which only the log masks
            problems.append(f"The notifier {name} failed with {cause}, and still owes {counted(left, 'notice')}.")
    if problems:
        raise RetryableError("\n".join([*problems, "See the task's log. The next run tries again. Deletion goes on."]))
    work.ledger.notices.owed(reader, list(channels))  # which settles them, so a notifier added later gets none
    return made
