"""Find the other identifiers of erased and held people in untracked rows, before any such row is deleted."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Sequence
from typing import Any, NamedTuple

import pyarrow as pa

from airflow_provider_dgs.erasure.purge import folders
from airflow_provider_dgs.erasure.purge.policies import PurgePolicy
from airflow_provider_dgs.erasure.purge.reports import safe
from airflow_provider_dgs.erasure.purge.selection import Selection
from airflow_provider_dgs.erasure.purge.specs import Spec
from airflow_provider_dgs.erasure.purge.sql import tables
from airflow_provider_dgs.erasure.purge.sql.scanning import TableRows
from airflow_provider_dgs.erasure.purge.wanted import Wanted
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
from airflow_provider_dgs.ledger.ledger import Ledger
from airflow_provider_dgs.ledger.subject_links import Evidence
from airflow_provider_dgs.ledger.subjects import SubjectColumn, evidence_in, hash_column
from airflow_provider_dgs.model.errors import DgsError, RetryableError
from airflow_provider_dgs.model.places import Location
from airflow_provider_dgs.model.resources import SqlTable
from airflow_provider_dgs.records.columns import to_values
from airflow_provider_dgs.runtime.workspace import Workspace
from airflow_provider_dgs.stores.sql.connect import open_database


class _Links(PurgePolicy):
    """As a policy it is shown the matching rows of files, and lets none go."""

    def __init__(self, ledger: Ledger, kinds: Sequence[str]) -> None:
        self._ledger = ledger
        self._kinds = kinds
        #: For each chunk of rows. Files are read in several threads, and appending to a list is safe in any.
        self.columns: list[list[SubjectColumn]] = []

    def goes(self, rows: pa.Table) -> Any:
        self.add(zip(self._kinds, map(to_values, rows.columns), strict=True))
        return [False] * len(rows)

    def add(self, fields: Iterable[tuple[str, list[Any]]]) -> None:
        """:param fields: Each one's kind, and its values in some rows."""
        self.columns.append([hash_column(self._ledger, kind, enumerate(own), identifies=True) for kind, own in fields])


def search(
    work: Workspace, location: Location, spec: Spec, seen: frozenset[str], hashes: Collection[bytes], into: Evidence
) -> None:
    """Add to some evidence the links of those rows of a target that have one of the hashes."""
    own = Spec(spec.resource, {kind: spec.subjects[kind] for kind in spec.identifies}, [], spec.sparse)
    kinds, wanted = [kind for kind, _ in own.fields], Wanted(work.ledger, dict.fromkeys(hashes, frozenset(["linking"])))
    links = _Links(work.ledger, kinds)
    if len(kinds) < 2:
        return
    if isinstance(own.resource, SqlTable):
        with open_database(work.connections, own.resource.conn_id) as database, tables.purging(database, location):
            rows = TableRows(database, tables.reopen(database, location, own), own)
            rows.discover(seen)
            for groups in rows.groups():
                found = [groups[position].ids for position in rows.judge(groups, wanted)]
                links.add((field.kind, [ids[n] for ids in found]) for n, field in enumerate(rows.identifiers))
    else:
        dataset = folders.open_dataset(work, own, location)
        for partition in dataset.partitions():
            dataset.purge(partition.ref, Selection(list(map(wanted.matcher, kinds)), links), preview=True)
    for columns in links.columns:
        evidence_in(columns, into)


class Resolution(NamedTuple):
    """What some evidence would mean for requests."""

    changes: list[requests_reach.Change]
    #: The hashes whose links decide that. Rows with one of them may show more.
    consulted: set[bytes]


def resolve(work: Workspace, ids: Collection[str], evidence: Evidence, first: Collection[str]) -> Resolution:
    """:param first: The requests for which the targets are searched for the first time."""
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
    """The subjects that legal holds would cover, if the evidence were recorded."""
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
