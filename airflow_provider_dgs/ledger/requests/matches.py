"""What the ledger has of each of many subjects, found in one search."""

from __future__ import annotations

from collections import defaultdict
from typing import NamedTuple

from airflow_provider_dgs.ledger.database import Tx
from airflow_provider_dgs.ledger.history import ItemHistory
from airflow_provider_dgs.ledger.part import LedgerPart, query
from airflow_provider_dgs.ledger.subjects import index as subject_index
from airflow_provider_dgs.ledger.subjects.hashing import NamedSubjects
from airflow_provider_dgs.ledger.subjects.identity import LinkGraph
from airflow_provider_dgs.model.id_sets import IdSet
from airflow_provider_dgs.model.items import Status


class SubjectMatch(NamedTuple):
    """Where one subject leads."""

    #: The subject and those that are linked to it, unless it is shared, and the kinds of those.
    hashes: set[bytes]
    kinds: set[str]
    #: If it is shared, how many people have it.
    people: int
    #: The items that have one of those hashes, and the readers that registered them, each as its source and task.
    items: IdSet
    readers: set[object]


class MatchesBySubject(LedgerPart):
    """Look-ups that keep each subject's results apart."""

    @query
    def of_each(self, tx: Tx, asked: NamedSubjects) -> dict[bytes, SubjectMatch]:
        graph = LinkGraph(tx, asked.evidence)
        people = graph.people(asked.hashes, to_erase=asked.hashes)
        reached = {one for person in people.values() for one in person.hashes}
        kinds = graph.kinds(reached) | {one: each.kind for one, each in asked.values.items()}
        found, carrying, readers = subject_index.find(tx, reached), defaultdict(list), dict[int, object]()
        for item, one, _ in found.tolist():
            carrying[one].append(item)
        for entry in ItemHistory(tx).entries(IdSet(found["item"])):
            if entry.status is Status.REGISTERED and entry.resource is not None:
                readers |= dict.fromkeys(entry.items, (entry.resource, entry.task[::2]))
        matches = {}
        for given, person in people.items():
            items = IdSet(item for one in person.hashes for item in carrying.get(one, ()))
            own = {kinds[one] for one in person.hashes if one in kinds}
            read_by = {readers[item] for item in items if item in readers}
            matches[given] = SubjectMatch(person.hashes, own, person.people, items, read_by)
        return matches
