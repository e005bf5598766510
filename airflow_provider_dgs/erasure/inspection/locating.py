"""Where is this person? An inspection on its own, which needs no request, changes nothing and records nothing."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from airflow_provider_dgs.erasure.inspection import areas
from airflow_provider_dgs.erasure.inspection.areas import InspectedStores
from airflow_provider_dgs.erasure.inspection.fields import FieldKnowledge
from airflow_provider_dgs.erasure.inspection.people import HashedPeople, SoughtPeople, identifier_in
from airflow_provider_dgs.erasure.inspection.searching import StoreSearch
from airflow_provider_dgs.erasure.subject_lists import NOBODY
from airflow_provider_dgs.ledger.ledger import Ledger
from airflow_provider_dgs.ledger.requests.inspections import FAILED, StoreInspection
from airflow_provider_dgs.ledger.settings import InspectionSettings
from airflow_provider_dgs.ledger.subjects.hashing import require_mapping
from airflow_provider_dgs.model.descriptions import Connections, StoredData
from airflow_provider_dgs.model.errors import InvalidError
from airflow_provider_dgs.model.findings import LEAD
from airflow_provider_dgs.model.places import Location
from airflow_provider_dgs.model.subjects import Identifier, normal_kind
from airflow_provider_dgs.stores.inspecting import FoundRows, Relation, SearchPlan
from airflow_provider_dgs.stores.matching import normal_ids
from airflow_provider_dgs.stores.seeking import SoughtIndex

_ASKER = frozenset(["asker"])


def locate(
    ledger: Ledger | None,
    connections: Connections,
    settings: InspectionSettings,
    subjects: Mapping[str, Any],
    named: Sequence[StoredData | str],
    log: Any,
) -> dict[str, Any]:
    """Count the rows that have some people's identifiers, by relation and field.

    :param ledger: Gives the subjects that are linked to them, the known fields and, unless some are named, the stores.
    """
    people = _people(ledger, subjects)
    stores = InspectedStores() if named or ledger is None else areas.known_stores(ledger, connections)
    stores.add_named(connections, named)
    if not stores:
        raise InvalidError("There is nothing to inspect: no store was written or is a purge target. Name a connection.")
    kinds = people.kinds if isinstance(people, HashedPeople) else set(people.sought())
    search = StoreSearch(connections, settings, people, FieldKnowledge(ledger, kinds), log)
    counts: dict[str, Counter[tuple[str, str, str]]] = {}

    # A plain id is sought only in fields that are known to have its kind, so a misspelt kind would find nothing.
    unplaced = set(SoughtIndex(people.sought()).mistakable) & set(map(normal_kind, subjects))

    def count(store: Location, relation: Relation, plan: SearchPlan, rows: Iterator[FoundRows]) -> None:
        counts[str(relation.location)] = own = Counter[tuple[str, str, str]]()
        unplaced.difference_update(*plan.known.own.values(), *(plan.known.kinds_of([n]) for n in relation.fields))
        for row in rows:
            unplaced.difference_update(each.kind for each in row.occurrences)
            manners = ((n, n.manner.value if identifier_in(n) in people.subjects else LEAD) for n in row.occurrences)
            own.update(dict.fromkeys({(each.shown_field, each.kind, manner) for each, manner in manners}, row.rows))

    summaries = [each.summary for each in search.run(stores.values(), count, ledger)]
    found = [
        {"resource": resource, "field": name, "kind": kind, "manner": manner, "rows": rows}
        for resource, own in sorted(counts.items())
        for (name, kind, manner), rows in sorted(own.items())
    ]
    is_whole, stores_seen = all(each.state != FAILED for each in summaries), list(map(described, summaries))
    return {"healthy": is_whole, "found": found, "unplaced_kinds": sorted(unplaced), "stores": stores_seen}


def described(store: StoreInspection) -> dict[str, Any]:
    """Give a store's inspection as JSON."""
    skipped = [{"resource": str(location), "reason": reason} for location, reason in store.skipped.items()]
    about = {"store": str(store.location), "state": store.state, "reason": store.reason or None}
    return {**about, "relations": store.relations, "not_inspected": skipped}


def _people(ledger: Ledger | None, subjects: Mapping[str, Any]) -> SoughtPeople:
    require_mapping(subjects)
    given = {
        Identifier(normal_kind(kind), value)
        for kind, values in subjects.items()
        for value in normal_ids(normal_kind(kind), values if isinstance(values, (list, tuple, set)) else [values])
    }
    if not given:
        raise InvalidError(NOBODY)
    if ledger is None:
        return SoughtPeople(dict.fromkeys(given, _ASKER))
    named = ledger.subjects.named(subjects)
    hashes = named.hashes | ledger.requests.would_reach(named).person.hashes
    return HashedPeople(ledger, dict.fromkeys(hashes, _ASKER), named.values)
