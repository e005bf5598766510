"""What an erasure would reach. Nothing is changed."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Mapping
from dataclasses import asdict
from typing import Any, NamedTuple

from airflow_provider_dgs.erasure.labels import Labels
from airflow_provider_dgs.erasure.reports.purge_rows import UntrackedRows, search_targets
from airflow_provider_dgs.ledger.database import STEP
from airflow_provider_dgs.ledger.ledger import Ledger
from airflow_provider_dgs.ledger.requests.remains import Remains
from airflow_provider_dgs.ledger.subjects.hashing import NamedSubjects
from airflow_provider_dgs.model.id_sets import IdSet
from airflow_provider_dgs.model.requests import Terms, proposed_wait
from airflow_provider_dgs.model.times import stamp
from airflow_provider_dgs.runtime.workspace import Workspace


class Foreseen(NamedTuple):
    counts: dict[str, Any]
    #: The subjects that an erasure would reach, linked ones included.
    hashes: set[bytes]


def preview(
    work: Workspace, subjects: Mapping[str, Any], terms: Terms, *, include_shared: bool = False
) -> dict[str, Any]:
    """Count what an erasure would reach. The result may go to XCom, so resources are named as on a certificate."""
    asked = work.ledger.requests.asked_for(subjects, terms)
    return foresee(work, asked, terms, include_shared=include_shared).counts


def foresee(work: Workspace, asked: NamedSubjects, terms: Terms, *, include_shared: bool = False) -> Foreseen:
    """Give a preview, and whom it is of."""
    untracked = search_targets(work, asked, include_shared=include_shared)
    with work.ledger.snapshot() as view:
        reach = view.requests.would_reach(asked, untracked.found, include_shared=include_shared)
        members = view.lineage.with_descendants(reach.items)
        remains = view.progress.remains_of(members)
        labels, due = untracked.labels, terms.due_from(view.now())
        lost = sum(entry["remove"] or 0 for entry in untracked.entries)
        counts = {
            "preview": True,
            "subjects": len(asked.hashes),
            "unmatched_subjects": reach.unmatched,
            "unfound_subjects": reach.unfound if untracked.is_complete else None,
            "linked_subjects": len(reach.person.subjects - asked.hashes),
            "placeholders": asked.placeholders,
            "shared_subjects": len(reach.person.shared),
            "awaiting_confirmation": reach.awaiting_confirmation,
            "unknown_kinds": view.subjects.unknown_kinds(asked.kinds - untracked.kinds),
            "matched": len(reach.items),
            "items": len(members),
            "retained": remains.retained,
            "held": remains.held,
            "staged_payloads": remains.remaining["staged_payloads"],
            "resources": sorted(_resources(view, labels, remains), key=lambda entry: entry["resource"]),
            "purge_targets": sorted({entry["resource"] for entry in untracked.entries}),
            "purge_rows": untracked.entries,
            "untracked_rows": lost,
            "holds": _holds(view, members, remains, untracked, reach.person.hashes),
            "due": due.isoformat(),
            "begins_at": stamp(view.now() + terms.wait) if terms.wait else None,
            "proposed_wait": proposed_wait(due, view.now()) if lost or not untracked.is_complete else None,
            "warnings": list(map(asdict, *view.cautions.of_each([(asked, terms)]))),
        }
        return Foreseen(counts, reach.person.hashes)


def _holds(
    ledger: Ledger, members: IdSet, remains: Remains, untracked: UntrackedRows, hashes: Collection[bytes]
) -> list[dict[str, Any]]:
    """List the legal holds that would keep some of the data, each with the resources in which it would."""
    places = defaultdict[int, set[str]](set, {hold: set() for hold in remains.holds})
    resources = set[tuple[int, int]]()
    for some in members.pages(STEP) if remains.holds else ():
        resources.update((hold, at) for (_, at, _), holds in ledger.holds.of_copies(some).items() for hold in holds)
    for hold, resource in resources:
        places[hold].add(untracked.labels.of(ledger.resources.by_id(resource).location))
    for location in untracked.held_in:
        for hold in ledger.holds.on_untracked_rows(location, hashes):
            places[hold].add(untracked.labels.of(location))
    return [
        {
            "id": each["id"],
            "reference": untracked.labels.text(each["reference"]),
            "resources": sorted(places[each["id"]]),
        }
        for each in ledger.holds.describe(places)
    ]


def _resources(ledger: Ledger, labels: Labels, remains: Remains) -> list[dict[str, Any]]:
    return [
        {
            "resource": labels.of(ledger.resources.by_id(resource).location),
            "resource_id": resource,
            "delete": remains.to_delete[resource],
            "blank": remains.to_blank[resource],
            **{fate: sum(map(len, fates[fate])) for fate in ("retained", "held")},
        }
        for resource, fates in remains.copies.items()
    ]
