"""What an erasure would reach. Nothing is changed."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from airflow_provider_dgs.erasure.certificates.labels import Labels
from airflow_provider_dgs.ledger import (
    erasure,
    purges_targets,
    requests_members,
    requests_standing,
    resources,
    subject_index,
)
from airflow_provider_dgs.ledger.database import Tx
from airflow_provider_dgs.ledger.ledger import Ledger
from airflow_provider_dgs.ledger.requests_standing import Standing
from airflow_provider_dgs.ledger.requests_texts import Mentions
from airflow_provider_dgs.model.requests import Terms


def preview(
    ledger: Ledger, subjects: Mapping[str, Any], terms: Terms, *, include_shared: bool = False
) -> dict[str, Any]:
    """It may go to XCom, so resources are named as on a certificate."""
    asked = erasure.asked_for(ledger, subjects, terms)
    with ledger.db.snapshot() as tx:
        reach = erasure.would_reach(tx, asked, include_shared=include_shared)
        matched = requests_members.union([reach.items["item"]])
        members = requests_members.with_descendants(tx, matched)
        standing = requests_standing.of_items(tx, members)
        labels = Labels(Mentions(ledger, {*asked.kinds, *subject_index.kinds(tx)}, asked.hashes | reach.person.hashes))
        return {
            "preview": True,
            "subjects": len(asked.hashes),
            "unmatched_subjects": reach.unmatched,
            "linked_subjects": len(reach.person.subjects - asked.hashes),
            "placeholders": asked.placeholders,
            "shared_subjects": len(reach.person.shared),
            "awaiting_confirmation": reach.awaiting_confirmation,
            "unknown_kinds": erasure.unknown_kinds(tx, asked.kinds),
            "matched": len(matched),
            "items": len(members),
            "retained": standing.retained,
            "held": standing.held,
            "staged_payloads": standing.remaining["staged_payloads"],
            "resources": sorted(_resources(tx, labels, standing), key=lambda entry: entry["resource"]),
            "purge_targets": sorted({labels.of(target.location) for target in purges_targets.registered(tx)}),
        }


def _resources(tx: Tx, labels: Labels, standing: Standing) -> list[dict[str, Any]]:
    return [
        {
            "resource": labels.of(resources.by_id(tx, resource).location),
            "resource_id": resource,
            "delete": standing.to_delete[resource],
            "blank": standing.to_blank[resource],
            **{fate: sum(map(len, fates[fate])) for fate in ("retained", "held")},
        }
        for resource, fates in standing.copies.items()
    ]
