"""What an erasure would reach. Nothing is changed."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from airflow_provider_dgs.erasure.certificates.figures import Labels
from airflow_provider_dgs.erasure.reports.purge_rows import search_targets
from airflow_provider_dgs.ledger.ledger import Ledger
from airflow_provider_dgs.ledger.requests.remains import Remains
from airflow_provider_dgs.model.requests import Terms
from airflow_provider_dgs.runtime.workspace import Workspace


def preview(
    work: Workspace, subjects: Mapping[str, Any], terms: Terms, *, include_shared: bool = False
) -> dict[str, Any]:
    """Count what an erasure would reach. The result may go to XCom, so resources are named as on a certificate."""
    asked = work.ledger.requests.asked_for(subjects, terms)
    untracked = search_targets(work, asked, include_shared=include_shared)
    with work.ledger.snapshot() as view:
        reach = view.requests.would_reach(asked, untracked.found, include_shared=include_shared)
        members = view.lineage.with_descendants(reach.items)
        remains = view.progress.remains_of(members)
        labels = untracked.labels
        return {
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
        }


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
