"""Requests that wait before they begin, and can be withdrawn meanwhile.

Such a request has no revocation and no row in ``dgs_request_subjects``, so nothing that erases can come upon its
subjects. They are sealed with the links that told whose they were, because an address may pass to someone else during
the wait, and a link may be pruned. The start and the withdrawal each take the seal away, so only one of them can.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection
from typing import NamedTuple

from airflow_provider_dgs.ledger.audit import Audit
from airflow_provider_dgs.ledger.database import STEP, Lock, Tx
from airflow_provider_dgs.ledger.part import LedgerPart, query
from airflow_provider_dgs.ledger.requests.records import REQUEST_CHANGES, RecordedRequest, Requests
from airflow_provider_dgs.ledger.subjects import identity
from airflow_provider_dgs.ledger.subjects.hash_columns import digest, requests_by_hash
from airflow_provider_dgs.ledger.subjects.hashing import NamedSubjects, Subjects
from airflow_provider_dgs.ledger.subjects.identity import LinkGraph
from airflow_provider_dgs.ledger.subjects.links import LinkEvidence, Spelling
from airflow_provider_dgs.model.errors import InvalidError
from airflow_provider_dgs.model.packed_arrays import of_hashes
from airflow_provider_dgs.model.pages import pages
from airflow_provider_dgs.model.requests import Caution, caution_about, checked_text
from airflow_provider_dgs.model.subjects import Identifier
from airflow_provider_dgs.model.times import moment, to_the_minute


class Unsealed(NamedTuple):
    """What a waiting request was made with."""

    #: Its evidence has the links of that time.
    asked: NamedSubjects
    #: With ``include_shared``, how many people had each subject. The confirmation is for no more.
    agreed: dict[bytes, int]


class WaitingRequests(LedgerPart):
    """The requests that have not begun."""

    @query
    def for_subjects(self, tx: Tx, hashes: Collection[bytes]) -> dict[bytes, set[str]]:
        """For those of the hashes that a waiting request led to when it was made, the requests' ids."""
        return requests_by_hash(tx, "dgs_waiting_subjects WHERE TRUE", hashes)

    @query
    def others_than(self, tx: Tx, name: str) -> list[Caution]:
        """Warn, before a withdrawal, if other requests are waiting to erase the same people."""
        sql = """SELECT DISTINCT other.request FROM dgs_waiting_subjects own JOIN dgs_waiting_subjects other
                 ON other.hash = own.hash AND other.request <> own.request WHERE own.request = :id"""
        others = tx.column(sql, id=Requests(tx).named(name).id)
        text = "Another request is waiting to erase the same person, and goes on unless it is withdrawn too."
        return [caution_about("waiting", text, others)] if others else []

    @query
    def ready(self, tx: Tx) -> list[RecordedRequest]:
        """Those whose wait is over."""
        return [each for each in Requests(tx).listed("waiting") if (each.waits_until or 0) <= tx.now]

    @query
    def checked_reason(self, tx: Tx, name: str, reason: object) -> str:
        """The reason for withdrawing a request, if it can be withdrawn for that."""
        request = Requests(tx).named(name)
        _require_withdrawable(request)
        if not (text := checked_text("reason", reason)):
            raise InvalidError("A withdrawal needs a reason, such as 'Wrong person'. The request still waits.")
        hashes = tx.column("SELECT hash FROM dgs_waiting_subjects WHERE request = :id", id=request.id)
        kinds = Subjects(tx).kinds().union(request.kinds)
        Subjects(tx).mentions(kinds, set(map(digest, hashes))).refuse({"reason": text})
        return text

    @query
    def unsealed(self, tx: Tx, name: str) -> Unsealed:
        """What a request is to begin with. Fails unless it still waits."""
        return _unsealed(tx, Requests(tx).named(name))

    @query
    def named_by(self, tx: Tx, request: str) -> list[Identifier]:
        """The identifiers that a request was made with, for as long as it waits."""
        sealed = tx.value("SELECT sealed FROM dgs_waiting_requests WHERE id = :id", id=request)
        values = tx.sealer.unseal_json(sealed)["values"] if sealed else []
        return [Identifier(*each) for each in values]

    def withdraw(self, name: str, who: str, reason: object) -> str:
        """End a request that has not begun, and destroy its subjects. Returns its id."""
        text = self.checked_reason(name, reason)
        with self._db.write(Lock.EXCLUSIVE) as tx:
            _require_withdrawable(request := Requests(tx).named(name))
            _destroy(tx, request.id)
            sql = "UPDATE dgs_requests SET withdrawn_at = :now, withdrawn_by = :who, withdrawal_reason = :why"
            tx.run(f"{sql} WHERE id = :id", now=tx.now, who=who, why=text, id=request.id)
            Audit(tx).record(who, "withdrew", REQUEST_CHANGES, request.id, {})
        self._db.flush_deleted()
        return request.id


def _require_withdrawable(request: RecordedRequest) -> None:
    if request.withdrawn_at is not None:
        raise InvalidError(f"The request was already withdrawn on {to_the_minute(moment(request.withdrawn_at))}.")
    if request.has_begun:
        raise InvalidError(
            f"The request began on {to_the_minute(moment(request.since))}, so it can no longer be "
            "withdrawn. Lifting it lets the person's new data in again, and spares their rows in purge targets that "
            "have not been purged yet. It brings back nothing that is gone, and revoked copies are still deleted."
        )


def seal(tx: Tx, request: str, asked: NamedSubjects, *, include_shared: bool) -> None:
    """Keep a new request's subjects, and whose they are now, until it begins."""
    graph = LinkGraph(tx, asked.evidence)
    people = graph.people(asked.hashes, confirmed=asked.hashes if include_shared else (), to_erase=asked.hashes)
    person = identity.everyone(people.values())
    agreed = graph.count_people(asked.hashes) if include_shared else {}
    content = {
        "values": sorted(asked.values.values()),
        "agreed": {one.hex(): count for one, count in agreed.items()},
        "links": [[each.one.hex(), each.other.hex(), each.one_kind, each.other_kind] for each in graph.links_read()],
        "spellings": [[each.former.hex(), each.hash.hex(), each.kind] for each in asked.evidence.spellings],
    }
    tx.insert("dgs_waiting_requests", id=request, sealed=tx.sealer.seal_json(content))
    for some in pages(sorted(asked.hashes | person.hashes), STEP):
        tx.load("dgs_waiting_subjects", len(some), request=request, hash=[one.hex() for one in some])


def take(tx: Tx, request: RecordedRequest) -> Unsealed:
    """End a request's wait, in the transaction that begins it. Needs the lineage lock exclusively."""
    unsealed = _unsealed(tx, request)
    _destroy(tx, request.id)
    sql = "UPDATE dgs_requests SET waits_until = NULL, began_at = :now, version = version + 1, openings = openings + 1"
    tx.run(f"{sql} WHERE id = :id", now=tx.now, id=request.id)
    return unsealed


def _unsealed(tx: Tx, request: RecordedRequest) -> Unsealed:
    if request.has_begun:
        raise InvalidError(f"The request already began on {to_the_minute(moment(request.since))}.")
    if (sealed := tx.value("SELECT sealed FROM dgs_waiting_requests WHERE id = :id", id=request.id)) is None:
        raise InvalidError("The request no longer waits, so it cannot begin. If it was withdrawn, make a new one.")
    content = tx.sealer.unseal_json(sealed)
    spellings = {Spelling(bytes.fromhex(old), bytes.fromhex(new), kind) for old, new, kind in content["spellings"]}
    evidence, by_kinds = LinkEvidence(spellings=spellings), defaultdict(list)
    for one, other, *kinds in content["links"]:
        by_kinds[tuple(kinds)].append((bytes.fromhex(one), bytes.fromhex(other)))
    for (kind, other_kind), pairs in by_kinds.items():
        evidence.link(kind, other_kind, of_hashes([one for one, _ in pairs]), of_hashes([other for _, other in pairs]))
    values = Subjects(tx).by_hash(Identifier(*each) for each in content["values"])
    asked = NamedSubjects(values, {each.kind for each in values.values()}, evidence)
    return Unsealed(asked, {bytes.fromhex(one): count for one, count in content["agreed"].items()})


def _destroy(tx: Tx, request: str) -> None:
    tx.run("DELETE FROM dgs_waiting_requests WHERE id = :id", id=request)
    tx.run("DELETE FROM dgs_waiting_subjects WHERE request = :id", id=request)
