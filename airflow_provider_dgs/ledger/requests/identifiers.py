"""The values of open requests' subjects, sealed, so that stores can be asked for them. They go when a request closes.

Nothing rests on them alone: a subject whose value is not here is sought by its hash, which is only slower.
"""

from __future__ import annotations

import json
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, field

from airflow_provider_dgs.ledger.database import STEP, Tx
from airflow_provider_dgs.ledger.part import LedgerPart, command, query
from airflow_provider_dgs.ledger.requests.records import Requests, reopen
from airflow_provider_dgs.ledger.subjects.hashing import Subjects
from airflow_provider_dgs.ledger.subjects.identity import LinkGraph
from airflow_provider_dgs.model.pages import pages
from airflow_provider_dgs.model.subjects import Identifier


@dataclass
class SubjectValues:
    """What is known of the values behind some hashes."""

    known: dict[bytes, Identifier] = field(repr=False)
    #: The hashes whose values are not known, and the kinds that they may be of. None stands for any kind.
    unknown: set[bytes]
    unknown_kinds: set[str] | None

    def lacks(self, kind: str) -> bool:
        """Whether a field of some kind may have one of the subjects under a value that is not known."""
        return bool(self.unknown) and (self.unknown_kinds is None or kind in self.unknown_kinds)


class SealedIdentifiers(LedgerPart):
    """The sealed values of the open requests."""

    @query
    def values_of(
        self, tx: Tx, hashes: Collection[bytes], also: Mapping[bytes, Identifier] | None = None
    ) -> SubjectValues:
        """Find the values behind some hashes, among those of all open requests and those that the caller has."""
        sealed = (each for _, by_kind in _unsealed(tx, "NOT are_leads") for each in _listed(by_kind))
        values = dict(also or {}) | Subjects(tx).by_hash(sealed)
        known = {one: values[one] for one in hashes if one in values}
        graph = LinkGraph(tx)
        current = graph.current(set(hashes) - known.keys())
        known |= {one: values[today] for one, today in current.items() if today in values}
        unknown = current.keys() - known.keys()
        linked = graph.kinds({current[one] for one in unknown})
        asked = _kinds_asked(tx, {one for one in unknown if current[one] not in linked})
        return SubjectValues(known, unknown, None if asked is None else asked.union(linked.values()))

    @query
    def leads(self, tx: Tx) -> dict[str, set[Identifier]]:
        """By request, the identifiers that were found beside its subjects, and that it does not erase."""
        found = defaultdict[str, set[Identifier]](set)
        for request, by_kind in _unsealed(tx, "are_leads"):
            found[request].update(_listed(by_kind))
        return dict(found)

    @command()
    def learn(self, tx: Tx, seen: Collection[Identifier]) -> None:
        """Keep those of some identifiers that are subjects of open requests. The rest are not stored."""
        values, fresh = Subjects(tx).by_hash(seen), defaultdict[str, set[Identifier]](set)
        for one, requests in Requests(tx).owners(values).items():
            for request in requests:
                fresh[request].add(values[one])
        for request, by_kind in _unsealed(tx, "request IN :ids AND NOT are_leads", ids=set(fresh)) if fresh else ():
            fresh[request].difference_update(_listed(by_kind))
        for request in sorted(fresh):
            seal(tx, request, fresh[request])

    @command()
    def add_leads(self, tx: Tx, request: str, leads: Collection[Identifier]) -> None:
        """Keep new leads for a request. One that is closed opens again, since only an open one keeps values."""
        if not Requests(tx).named(request).is_open:
            reopen(tx, [request])
        seal(tx, request, leads, are_leads=True)

    @command()
    def lead_from(self, tx: Tx, rows: Collection[Collection[Identifier]]) -> None:
        """Give open requests as leads what stood on a row with their subjects, unless links say whose that is.

        They do if they pair it with another value of such a subject's kind. A link to a session says nothing.
        """
        subjects, fresh = Subjects(tx), defaultdict[str, set[Identifier]](set)
        values = subjects.by_hash({each for row in rows for each in row})
        owners = {values[one]: requests for one, requests in Requests(tx).owners(values).items()}
        graph, known = LinkGraph(tx), SealedIdentifiers(tx).leads()
        linked = {values[one]: others for one, others in graph.linked(values.keys()).items()}
        kinds = graph.kinds(set[bytes]().union(*linked.values()))
        linked_kinds = {each: {kinds.get(one) for one in others} for each, others in linked.items()}
        for row in rows:
            for request in set[str]().union(*(owners.get(each, ()) for each in row)):
                own = {each for each in row if request in owners.get(each, ())}
                telling = {None, *(each.kind for each in own)}  # 0.1.0 stored no kinds
                fresh[request].update(each for each in set(row) - own if telling.isdisjoint(linked_kinds.get(each, ())))
        for request in sorted(fresh):
            seal(tx, request, fresh[request] - known.get(request, set()), are_leads=True)


def seal(tx: Tx, request: str, values: Collection[Identifier], *, are_leads: bool = False) -> None:
    """Keep values for a request, if that is open. Its row is locked, so that it cannot close in between."""
    lock = "UPDATE dgs_requests SET openings = openings WHERE id = :id AND closed_at IS NULL AND lifted_at IS NULL"
    if not (values and tx.run(lock, id=request)):
        return
    for some in pages(sorted(values), STEP):
        by_kind = defaultdict(list)
        for kind, value in some:
            by_kind[kind].append(value)
        tx.insert("dgs_request_identifiers", request=request, sealed=tx.sealer.seal_json(by_kind), are_leads=are_leads)


def drop_lifted(tx: Tx, request: str) -> None:
    """Destroy a request's leads, and the values of its subjects that were lifted."""
    kept = Requests(tx).unlifted_subjects(request)
    own = [each for _, by_kind in _unsealed(tx, "request = :id", id=request) for each in _listed(by_kind)]
    tx.run("DELETE FROM dgs_request_identifiers WHERE request = :id", id=request)
    seal(tx, request, [value for one, value in Subjects(tx).by_hash(own).items() if one in kept])


def _unsealed(tx: Tx, condition: str, /, **params: object) -> Iterator[tuple[str, dict[str, list[str]]]]:
    for request, sealed in tx.rows(f"SELECT request, sealed FROM dgs_request_identifiers WHERE {condition}", **params):
        yield request, tx.sealer.unseal_json(sealed)


def _listed(by_kind: Mapping[str, Iterable[str]]) -> list[Identifier]:
    return [Identifier(kind, value) for kind, values in by_kind.items() for value in values]


def _kinds_asked(tx: Tx, hashes: set[bytes]) -> set[str] | None:
    """The kinds of the requests that asked for some subjects, or None unless each of those was asked for."""
    sql = """SELECT count(DISTINCT hash) FROM dgs_request_subjects WHERE hash IN :hashes AND hash = via"""
    requests = """SELECT DISTINCT kinds FROM dgs_requests WHERE id IN (
                      SELECT request FROM dgs_request_subjects WHERE hash IN :hashes AND hash = via)"""
    kinds: set[str] = set()
    for some in pages(hashes, STEP):
        if tx.value(sql, hashes=some) < len(some):
            return None
        kinds.update(*map(json.loads, tx.column(requests, hashes=some)))
    return kinds
