"""Find the other identifiers of erased and held people in untracked rows, before any such row is deleted."""

from __future__ import annotations

from collections.abc import Collection, Iterable
from typing import NamedTuple

from airflow_provider_dgs.erasure.purge.reports import safe
from airflow_provider_dgs.erasure.purge.specs import Spec, open_purger
from airflow_provider_dgs.erasure.purge.subjects import SubjectList
from airflow_provider_dgs.ledger import (
    erasure,
    learning,
    legal_holds,
    legal_holds_coverage,
    legal_holds_placing,
    purges_targets,
    requests,
    requests_reach,
)
from airflow_provider_dgs.ledger.database import Lock
from airflow_provider_dgs.ledger.identity import Graph
from airflow_provider_dgs.ledger.subject_links import Evidence
from airflow_provider_dgs.ledger.subjects import evidence_in, hash_column
from airflow_provider_dgs.model.errors import DgsError, RetryableError
from airflow_provider_dgs.model.places import Location
from airflow_provider_dgs.runtime.workspace import Workspace


def search(
    work: Workspace, location: Location, spec: Spec, seen: frozenset[str], hashes: Collection[bytes], into: Evidence
) -> None:
    """Add to some evidence the links of those rows of a target that have one of the hashes."""
    identifying = Spec(spec.resource, {kind: spec.subjects[kind] for kind in spec.identifies}, [], spec.sparse)
    if len(identifying.fields) < 2:
        return
    sought = SubjectList(work.ledger, dict.fromkeys(hashes, frozenset(["linking"])))
    with open_purger(work, identifying, location, seen) as purger:
        chunks = [
            [hash_column(work.ledger, kind, enumerate(values), identifies=True) for kind, values in fields]
            for fields in purger.identifiers(sought.selection(identifying))
        ]
    for columns in chunks:
        evidence_in(columns, into)


class Resolution(NamedTuple):
    """What some evidence would mean for requests."""

    changes: list[requests_reach.Change]
    #: The hashes whose links decide that. Rows with one of them may show more.
    consulted: set[bytes]


def resolve(work: Workspace, ids: Collection[str], evidence: Evidence, first: Collection[str]) -> Resolution:
    """Work out what evidence means for some requests. For the ``first``, the targets were never searched before."""
    with work.db.read() as tx:
        graph = Graph(tx, evidence)
        changes = [
            requests_reach.change(tx, graph, request, requests.asked(tx, request), is_first_search=request in first)
            for request in ids
        ]
        return Resolution(changes, graph.consulted)


def search_for_holds(work: Workspace, evidence: Evidence, placing: Collection[bytes] = ()) -> None:
    """Add to some evidence what the registered targets know about held people. Fails if one cannot be searched.

    :param placing: The subjects of a hold that is about to be placed. Then only those are searched for.
    """
    with work.db.read() as tx:
        if not (placing or legal_holds.in_force(tx)):
            return
        named, held = (set(placing),) * 2 if placing else legal_holds_coverage.held_people(tx)
        targets = [(each, Spec.load(each.spec)) for each in purges_targets.registered(tx) if each.spec["identifies"]]
    searched: set[bytes] = set()
    failures: dict[Location, DgsError] = {}
    while targets:
        with work.db.read() as tx:
            graph = Graph(tx, evidence)
            graph.people(held, confirmed=named)
        if not (hashes := graph.consulted - searched):
            break
        for target, spec in (each for each in targets if each[0].location not in failures):
            try:
                search(work, target.location, spec, target.seen, hashes, evidence)
            except Exception as raised:
                failures[target.location] = safe(raised)
        searched |= hashes
    for location, error in failures.items():
        raise RetryableError(
            f"The purge target {location} may know other identifiers of people under a legal hold, but could not be "
            f"searched. Mend or unregister it. {error}"
        )


def gains_of_holds(work: Workspace, evidence: Evidence) -> set[bytes]:
    """Return the subjects that legal holds would cover, if the evidence were recorded."""
    with work.db.read() as tx:
        gains = legal_holds_coverage.gains(tx, Graph(tx, evidence), evidence.hashes(), evidence.spellings)
    return set[bytes]().union(*(person.hashes | person.shared for person in gains.values()))


def record(work: Workspace, evidence: Evidence, changes: Iterable[requests_reach.Change]) -> None:
    """Store links, and bring holds and requests up to date with them. ``changes`` is what ``resolve`` foresaw."""
    if evidence:
        with work.db.write(Lock.SHARED) as tx:
            for change in changes:
                requests_reach.extend_confirmations(tx, change)
            learning.learn(tx, evidence)
        legal_holds_placing.resume(work.db)
        erasure.catch_up(work.db, work.actor)
