"""The findings of inspections, and people's word that some of them may stay. Nothing here is an identifier."""

from __future__ import annotations

import json
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from airflow_provider_dgs.ledger.audit import Audit
from airflow_provider_dgs.ledger.database import Tx
from airflow_provider_dgs.ledger.holds.queries import HoldIds
from airflow_provider_dgs.ledger.part import LedgerPart, command, compact, query
from airflow_provider_dgs.ledger.requests import records as request_records
from airflow_provider_dgs.ledger.resources import identity_of, location_of
from airflow_provider_dgs.model.errors import InvalidError, NotFoundError
from airflow_provider_dgs.model.findings import ACCEPTED, CLEARED, HELD, OPEN, UNREACHABLE
from airflow_provider_dgs.model.places import Location
from airflow_provider_dgs.model.text import number_in

#: What the history of changes files findings under.
FINDING_CHANGES = "finding"
_AT_FIELD = " AND ".join(f"{name} = :{name}" for name in ("kind", "server", "db_name", "schema_name", "name", "field"))
_UNLIFTED = "request IN (SELECT id FROM dgs_requests WHERE lifted_at IS NULL)"


class Seen(NamedTuple):
    """Some rows that an inspection has seen for one request, apart from their number."""

    request: str
    #: The name of their database or folder.
    store: str
    location: Location
    field: str
    kind: str
    manner: str
    #: ``OPEN``, unless they were meant to stay.
    state: str


@dataclass
class SeenCount:
    rows: int = 0
    holds: HoldIds = field(default_factory=set)
    #: How a purge target would name their relation.
    described: Mapping[str, Any] = field(default_factory=dict)
    #: Why the store could not be inspected.
    detail: str = ""


class Acceptance(NamedTuple):
    by: str
    at: float
    reason: str


class RecordedFinding(NamedTuple):
    id: int
    seen: Seen
    counted: SeenCount
    found_at: float
    acceptance: Acceptance | None

    @property
    def state(self) -> str:
        return self.seen.state


@dataclass
class FindingCounts:
    """What one request's findings mean for its closing."""

    open: int = 0
    unreachable: int = 0
    #: The holds in force that keep found rows, and whether one that kept some has ended.
    holds: HoldIds = field(default_factory=set)
    was_released: bool = False

    @property
    def need_inspection(self) -> bool:
        """Whether they keep the request open until an inspection or a person settles them."""
        return bool(self.open or self.unreachable or self.was_released)


class Findings(LedgerPart):
    """The findings of the requests that are not lifted, oldest first."""

    @query
    def listed(self, tx: Tx, *, request: str | None = None, only_open: bool = False) -> list[RecordedFinding]:
        chosen = f"{'request = :id' if request else 'TRUE'} AND {'state = :open' if only_open else 'TRUE'}"
        return _select(tx, chosen, id=request, open=OPEN)

    @query
    def by_id(self, tx: Tx, number: object) -> RecordedFinding:
        if not (found := _select(tx, "id = :id", id=number_in(str(number).strip()) or 0)):
            raise NotFoundError("No finding has that id. Nothing was changed. `dgs findings` lists them.")
        return found[0]

    @query
    def in_relation(self, tx: Tx, location: Location) -> list[RecordedFinding]:
        return [each for each in _select(tx, "name = :name", name=location.name) if each.seen.location == location]

    @query
    def accepted_fields(self, tx: Tx) -> dict[tuple[Location, str], Acceptance]:
        """The fields whose findings are accepted from now on."""
        return {(location_of(row), row.field): _acceptance(row) for row in tx.rows("SELECT * FROM dgs_accepted_fields")}

    @query
    def decided_with(self, tx: Tx, number: object) -> list[RecordedFinding] | None:
        """The other findings that accepting an open one for always would accept, or that rest on the same acceptance.

        None if the finding was accepted by itself.
        """
        found = self.by_id(number)
        if found.state == ACCEPTED and (found.seen.location, found.seen.field) not in self.accepted_fields():
            return None
        chosen = f"state = :state AND id <> :id AND {_AT_FIELD}"
        return _select(tx, chosen, **_field_of(found), state=found.state, id=found.id)

    @command()
    def accept(self, tx: Tx, number: object, who: str, reason: str, *, always: bool) -> set[str]:
        """Accept a finding or, with ``always``, each in its field from now on. Returns the requests concerned."""
        found = self.by_id(number)
        if found.state != OPEN and not (always and found.state == ACCEPTED):
            raise InvalidError(f"Finding {found.id} is not open, so there is nothing to accept. Nothing was changed.")
        where, decision = _field_of(found), {"accepted_by": who, "accepted_at": tx.now, "reason": reason}
        if always:
            tx.run(f"DELETE FROM dgs_accepted_fields WHERE {_AT_FIELD}", **where)
            tx.insert("dgs_accepted_fields", **where, **decision)
        sql = f"""UPDATE dgs_findings SET state = '{ACCEPTED}', accepted_by = :accepted_by, accepted_at = :accepted_at,
                  reason = :reason WHERE state = '{OPEN}' AND {_AT_FIELD if always else "id = :id"} RETURNING request"""
        requests = set(tx.column(sql, **where, **decision, id=found.id))
        _audit(tx, who, "accepted", found, {"reason": reason, "always": always})
        return requests

    @command()
    def reopen(self, tx: Tx, number: object, who: str) -> set[str]:
        """Take back the acceptance of a finding, and of its whole field if it rests on that. Returns the requests."""
        if (found := self.by_id(number)).state != ACCEPTED:
            raise InvalidError(
                f"Finding {found.id} is not accepted, so nothing can be taken back. Nothing was changed."
            )
        where = _field_of(found)
        was_standing = bool(tx.run(f"DELETE FROM dgs_accepted_fields WHERE {_AT_FIELD}", **where))
        chosen = f"state = '{ACCEPTED}' AND {_UNLIFTED} AND {_AT_FIELD if was_standing else 'id = :id'}"
        requests = set(tx.column(f"SELECT request FROM dgs_findings WHERE {chosen}", **where, id=found.id))
        request_records.reopen(tx, requests)
        sql = f"UPDATE dgs_findings SET state = '{OPEN}', accepted_by = NULL, accepted_at = NULL, reason = NULL"
        tx.run(f"{sql} WHERE {chosen}", **where, id=found.id)
        _audit(tx, who, "reopened", found, {"always": was_standing})
        return requests


def counts_of(tx: Tx, requests: Collection[str]) -> dict[str, FindingCounts]:
    """Count, for each of some requests, the findings that keep it open."""
    found = defaultdict[str, FindingCounts](FindingCounts)
    chosen = f"request IN :ids AND state IN ('{OPEN}', '{HELD}')"
    rows = tx.rows(f"SELECT request, state, manner, holds FROM dgs_findings WHERE {chosen}", ids=set(requests))
    in_force = _holds_in_force(tx) if any(row.state == HELD for row in rows) else set()
    for row in rows:
        own, holds = found[row.request], set(json.loads(row.holds))
        own.unreachable += row.manner == UNREACHABLE
        own.open += row.state == OPEN and row.manner != UNREACHABLE
        own.holds |= holds & in_force
        own.was_released |= not holds <= in_force
    return found


def _holds_in_force(tx: Tx) -> HoldIds:
    return set(tx.column("SELECT id FROM dgs_legal_holds WHERE state <> 'released'"))


def update(
    tx: Tx, requests: Collection[str], seen: Mapping[Seen, SeenCount], is_over: Callable[[RecordedFinding], bool]
) -> None:
    """Bring the findings of some requests up to date with an inspection.

    :param is_over: Whether it has looked well enough that a finding which it did not make again must be gone.
    """
    unknown, standing = dict(seen), Findings(tx).accepted_fields()
    in_force = _holds_in_force(tx)
    fields = {(each.request, each.location, each.field, each.kind) for each in seen}
    for old in _select(tx, "request IN :ids", ids=set(requests)):
        is_personal_business = old.state in (OPEN, ACCEPTED, CLEARED)
        key = old.seen._replace(state=OPEN) if is_personal_business else old.seen
        if counted := unknown.pop(key, None):
            _change(tx, old, _counted(counted) | (_state(key, standing) if old.state == CLEARED else {}))
        elif is_over(old):
            # What is still there under another finding is not gone, and a store that is back has nothing to tell.
            is_gone = (key.request, key.location, key.field, key.kind) not in fields and key.manner != UNREACHABLE
            if is_gone and is_personal_business:
                _change(tx, old, {"state": CLEARED})
            else:
                tx.run("DELETE FROM dgs_findings WHERE id = :id", id=old.id)
        elif not old.counted.holds <= in_force:  # its place may never be searched again, so a person must decide
            holds = old.counted.holds & in_force
            state = {} if holds else _state(key._replace(state=OPEN), standing)
            _change(tx, old, {"holds": compact(sorted(holds)), **state})
    for key in sorted(unknown, key=lambda each: (str(each.location), each.field, each.request, each[4:])):
        about = {"request": key.request, "store": key.store, "field": key.field, "subject_kind": key.kind}
        details = {"manner": key.manner, "found_at": tx.now, **_counted(unknown[key]), **_state(key, standing)}
        tx.insert("dgs_findings", **about, **identity_of(key.location), **details)


def _change(tx: Tx, old: RecordedFinding, values: Mapping[str, Any]) -> None:
    tx.run(f"UPDATE dgs_findings SET {', '.join(f'{n} = :{n}' for n in values)} WHERE id = :id", **values, id=old.id)


def _counted(counted: SeenCount) -> dict[str, Any]:
    texts = {"holds": compact(sorted(counted.holds)), "described": compact(counted.described)}
    return {"row_count": counted.rows, "detail": counted.detail, **texts}


def _state(seen: Seen, standing: Mapping[tuple[Location, str], Acceptance]) -> dict[str, Any]:
    acceptance = standing.get((seen.location, seen.field)) if seen.state == OPEN else None
    decision: Iterable[Any] = acceptance or (None, None, None)
    columns = dict(zip(("accepted_by", "accepted_at", "reason"), decision, strict=True))
    return {"state": ACCEPTED if acceptance else seen.state, **columns}


def _field_of(found: RecordedFinding) -> dict[str, str]:
    return {**identity_of(found.seen.location), "field": found.seen.field}


def _audit(tx: Tx, who: str, action: str, found: RecordedFinding, detail: Mapping[str, Any]) -> None:
    about = {"finding": found.id, "request": found.seen.request, "field": found.seen.field}
    Audit(tx).record(who, action, FINDING_CHANGES, str(found.seen.location), {**about, **detail})


def _acceptance(row: Any) -> Acceptance:
    return Acceptance(row.accepted_by, row.accepted_at, row.reason)


def _select(tx: Tx, condition: str, /, **params: Any) -> list[RecordedFinding]:
    return [
        RecordedFinding(
            row.id,
            Seen(row.request, row.store, location_of(row), row.field, row.subject_kind, row.manner, row.state),
            SeenCount(row.row_count, set(json.loads(row.holds)), json.loads(row.described), row.detail),
            row.found_at,
            _acceptance(row) if row.state == ACCEPTED else None,
        )
        for row in tx.rows(f"SELECT * FROM dgs_findings WHERE {_UNLIFTED} AND {condition} ORDER BY id", **params)
    ]
