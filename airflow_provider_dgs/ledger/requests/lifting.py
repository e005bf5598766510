"""Let erased people's new data in again, and tell what that does and does not undo."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping
from dataclasses import replace
from typing import Any

from airflow_provider_dgs.ledger import purges
from airflow_provider_dgs.ledger.audit import Audit
from airflow_provider_dgs.ledger.database import STEP, Lock, Tx
from airflow_provider_dgs.ledger.requests import identifiers, reach
from airflow_provider_dgs.ledger.requests import records as request_records
from airflow_provider_dgs.ledger.requests.erasing import Erasures, resume_searches
from airflow_provider_dgs.ledger.requests.records import KEPT_OUT, Requests, require_begun
from airflow_provider_dgs.ledger.requests.waiting import WaitingRequests
from airflow_provider_dgs.ledger.subjects import identity
from airflow_provider_dgs.ledger.subjects import links as subject_links
from airflow_provider_dgs.ledger.subjects.hash_columns import digest, twin
from airflow_provider_dgs.ledger.subjects.hashing import NamedSubjects, Subjects
from airflow_provider_dgs.ledger.subjects.identity import LinkGraph
from airflow_provider_dgs.model.lifts import Lifting
from airflow_provider_dgs.model.pages import pages

#: A request, one of its subjects, and the one asked for that led to it.
_Entry = tuple[str, bytes, bytes]


class _RollBack(Exception):
    """Ends a preview, which is a lift that is not committed."""


class Lifts(Erasures):
    """The requests, with their lifting."""

    def lift(self, subjects: Mapping[str, Any], who: str | None = None) -> int:
        """Let the subjects in again, with those that were suppressed through them. Returns how many were lifted."""
        return self.lifting(subjects, who).lifted

    def lift_request(self, name: str, who: str | None = None) -> int:
        """Lift all the subjects of one request. Those that another request has erased too stay suppressed."""
        return self.lifting({}, who, request=str(name)).lifted

    def lift_reused(self, name: str, who: str | None) -> int:
        """Say that a request's reused ids are someone else's now. Returns how many there were."""
        with self._db.write(Lock.EXCLUSIVE) as tx:
            request = require_begun(Requests(tx).named(name)).id
            return len(set[bytes]().union(*_reassign(tx, Requests(tx).reused_ids(request), who).values()))

    def lifting(
        self, subjects: Mapping[str, Any], who: str | None, *, request: str | None = None, preview: bool = False
    ) -> Lifting:
        """Lift some subjects or else a request, and tell what came of it. A preview changes nothing."""
        asked = Subjects(self._db).named(subjects)
        try:
            with self._db.write(Lock.EXCLUSIVE) as tx:
                resume_searches(tx)
                result = _by_subject(tx, asked, who) if request is None else _by_request(tx, request, who)
                if preview:
                    raise _RollBack
        except _RollBack:
            pass
        return result


def _by_request(tx: Tx, name: str, who: str | None) -> Lifting:
    request = require_begun(Requests(tx).named(name)).id
    return _lift(tx, [(request, one, one) for one in request_records.asked(tx, request)], set(), who, request)


def _by_subject(tx: Tx, asked: NamedSubjects, who: str | None) -> Lifting:
    graph = LinkGraph(tx, asked.evidence)
    current = graph.current(asked.hashes)
    hashes = graph.with_spellings(current.values())
    reassigned = _reassign(tx, hashes, who)  # the rest of those requests stands, even if they asked for the id
    given = set[bytes]().union(*reassigned.values())
    rows = _unlifted(tx, "hash IN :hashes AND (state IS NULL OR state <> 'reassigned')", hashes)
    rows += _unlifted(tx, "hash IN :hashes AND former", set(map(twin, hashes - asked.hashes)))
    met = {each for _, one, _ in rows for each in (one, twin(one))} | given
    unmet = sum(met.isdisjoint(graph.with_spellings([one])) for one in current.values())
    person = identity.everyone(graph.people(asked.hashes - given).values()).hashes | asked.hashes
    result = _lift(tx, rows, person, who, "by subject")
    requests = list(dict.fromkeys([*result.requests, *_names(tx, reassigned)]))
    return replace(result, requests=requests, reassigned=len(given), not_suppressed=unmet + asked.placeholders)


def _reassign(tx: Tx, hashes: Collection[bytes], who: str | None) -> dict[str, set[bytes]]:
    found = reach.reassign(tx, hashes)
    for request in sorted(found) if who is not None else ():
        Audit(tx).record(str(who), "lifted", "suppression", request, {"reassigned": len(found[request])})
    return found


def _unlifted(tx: Tx, condition: str, hashes: Collection[bytes], **params: str) -> list[_Entry]:
    sql = f"SELECT request, hash, via FROM dgs_request_subjects WHERE {condition} AND lifted IS NULL"
    rows = (row for some in pages(hashes, STEP) for row in tx.rows(sql, hashes=some, **params))
    return [(request, digest(one), digest(via)) for request, one, via in rows]


def _lift(tx: Tx, chosen: Collection[_Entry], person: set[bytes], who: str | None, what: str) -> Lifting:
    """Lift subjects. ``person`` has others of the same people, any of which would still keep their rows out."""
    asked, linked = defaultdict[str, set[bytes]](set), defaultdict[str, set[bytes]](set)
    for request, one, via in chosen:
        (asked if one == via else linked)[request].add(one)
    touched = {one for _, one, _ in chosen}
    for request, vias in asked.items():
        touched.update(one for _, one, _ in _unlifted(tx, "request = :id AND via IN :hashes", vias, id=request))
    before, lifting = _suppressed(tx, touched), sorted(asked.keys() | linked.keys())
    for request, ids in request_records.carrying(tx, Requests(tx).owners(touched, lifting)).items():
        request_records.add_members(tx, request, ids - request_records.recorded_members(tx, request))
    losses = _losses(tx, lifting)
    for request in lifting:
        request_records.mark_lifted(tx, request, asked[request], linked[request])
        identifiers.drop_lifted(tx, request)
    reach.unsuppress(tx, touched)
    subject_links.review(tx, touched)
    graph, staying = LinkGraph(tx), _suppressed(tx, touched | person)
    lifted = len(set(graph.current(before - staying).values()))
    if touched and who is not None:
        Audit(tx).record(who, "lifted", "suppression", what, {"lifted": lifted})
    keeping = {request for request, _, _ in _unlifted(tx, f"hash IN :hashes AND {KEPT_OUT}", staying)}
    waiting = set[str]().union(*WaitingRequests(tx).for_subjects(touched | person).values())
    return Lifting(
        lifted=lifted,
        requests=_names(tx, lifting),
        still_suppressed=len(set(graph.current(staying).values())),
        suppressed_by=_names(tx, keeping),
        waiting=_names(tx, waiting),
        is_partial=any(each.lifted_at is None for each in request_records.by_ids(tx, lifting)),
        **losses,
    )


def _losses(tx: Tx, ids: Collection[str]) -> dict[str, Any]:
    """What some requests have destroyed, and which purge targets they have yet to reach."""
    parts = [part for own in purges.for_requests(tx, request_records.by_ids(tx, ids)).values() for part in own]
    purged = Counter[str]()
    for part in parts:
        if rows := part.rows_removed + part.rows_blanked:
            purged[part.name] += rows
    return {
        "revoked_items": len(Requests(tx).members_of(ids)),
        "purged_rows": dict(sorted(purged.items())),
        "unpurged_targets": len({part.target for part in parts if part.state in ("owed", "failed", "held")}),
    }


def _names(tx: Tx, ids: Collection[str]) -> list[str]:
    return [reference or request for request, reference in Requests(tx).references(ids).items()]


def _suppressed(tx: Tx, hashes: Collection[bytes]) -> set[bytes]:
    sql = "SELECT hash FROM dgs_suppressions WHERE hash IN :hashes"
    return {digest(one) for some in pages(hashes, STEP) for one in tx.column(sql, hashes=some)}
