"""The part of a request's certificate that tells what a look at the stores has shown, and what was not looked at."""

from __future__ import annotations

from collections import defaultdict
from typing import Any

from airflow_provider_dgs.erasure.certificates import wording
from airflow_provider_dgs.erasure.certificates.figures import Figures, time_text
from airflow_provider_dgs.erasure.labels import Labels
from airflow_provider_dgs.ledger.ledger import Ledger
from airflow_provider_dgs.ledger.requests.findings import RecordedFinding
from airflow_provider_dgs.ledger.requests.inspections import INSPECTED, LEFT_OUT, StoreInspection
from airflow_provider_dgs.model.findings import CLEARED, LEAD, NEAR, OPEN, SOURCE, UNREACHABLE


def add(figures: Figures, ledger: Ledger, labels: Labels, request: str) -> dict[str, Any]:
    """Add a request's inspections and findings to its figures, and return the certificate's fields for them."""
    stores, found = ledger.inspections.latest(request), ledger.findings.listed(request=request)
    entries = [_entry(labels, each) for each in found]
    fields = defaultdict[tuple[str, str], list[str]](list)
    for each, entry in zip(found, entries, strict=True):
        if each.state == SOURCE:
            figures.sources_with_rows.append(entry["resource"])
        elif each.state != CLEARED:
            fields[_sort(each), entry["resource"]].append(entry["field"])
        figures.has_matched |= each.state != SOURCE and each.seen.manner not in (NEAR, LEAD, UNREACHABLE)
        if each.state == CLEARED and each.seen.manner != UNREACHABLE:
            figures.note_history(each.seen.location)
    for store in stores:
        for location in [store.location] if store.state == LEFT_OUT else store.skipped:
            fields["uninspected", labels.of(location)].append("")
    for (sort, resource), names in fields.items():
        figures.places[sort].append(wording.place_of(resource, names))
        figures.exceptions[sort] += len(names) if sort in wording.FOUND_EXCEPTIONS else 0
    listed = _stores(labels, stores)
    searched = [each["relations"] for each in listed if each["state"] == INSPECTED]
    figures.inspected = wording.inspected(len(searched), sum(searched))
    return {"inspections": listed, "findings": entries}


def _sort(found: RecordedFinding) -> str:
    """Say under which of a certificate's remainders or exceptions a finding counts."""
    if found.seen.manner == UNREACHABLE:
        return "unreachable_stores" if found.state == OPEN else "uninspected"
    return "findings" if found.state == OPEN else f"found_{found.state}"


def _entry(labels: Labels, found: RecordedFinding) -> dict[str, Any]:
    seen, acceptance = found.seen, found.acceptance
    return {
        "id": found.id,
        "resource": labels.of(seen.location),
        "field": labels.text(seen.field),
        "kind": seen.kind,
        "rows": found.counted.rows,
        "manner": seen.manner,
        "state": seen.state,
        "found_at": time_text(found.found_at),
        "accepted_by": acceptance and labels.text(acceptance.by),
        "accepted_at": acceptance and time_text(acceptance.at),
        "reason": acceptance and labels.text(acceptance.reason),
    }


def _stores(labels: Labels, stores: list[StoreInspection]) -> list[dict[str, Any]]:
    """Make an entry for each store. Files whose names are left out share one."""
    alike = defaultdict(list)
    for store in stores:
        alike[labels.of(store.location), store.state].append(store)
    return [
        {
            "store": label,
            "state": state,
            "at": time_text(min(each.at for each in own)),
            "relations": sum(each.relations for each in own),
            # Why a store failed is left out, since an error may quote a host or a path.
            "note": wording.STORE_NOTES[state],
            "not_inspected": [
                {"resource": labels.of(location), "reason": labels.text(reason)}
                for each in own
                for location, reason in each.skipped.items()
            ],
        }
        for (label, state), own in sorted(alike.items())
    ]
