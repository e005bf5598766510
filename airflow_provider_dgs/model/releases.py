"""What the release of a legal hold would set free."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from airflow_provider_dgs.model.requests import holds_in_words
from airflow_provider_dgs.model.text import counted


@dataclass(frozen=True, kw_only=True)
class ReleasePreview:
    """What would go after the release of a legal hold."""

    hold: int
    #: By resource, the copies of revoked items that no other hold keeps.
    copies: Mapping[str, int]
    #: By purge target, the rows that purges have left for the hold's requests. Another hold may keep some.
    untracked_rows: Mapping[str, int]
    #: The purge targets in which those requests' rows have not been counted.
    uncounted_targets: Sequence[str]
    staged_payloads: int
    #: Earlier versions of rows and files that the ledger keeps for this hold alone. The release itself destroys them.
    kept_versions: int
    #: The ids of the erasure requests that wait for it.
    requests: Sequence[str]
    #: The holds that go on keeping some of the same data.
    other_holds: Sequence[int]


def release_in_words(preview: ReleasePreview) -> list[str]:
    """Say in sentences what would go."""
    lines = [f"{counted(n, 'copy', 'copies')} in {name} will be erased." for name, n in preview.copies.items()]
    for name, rows in preview.untracked_rows.items():
        lines.append(f"Up to {counted(rows, 'untracked row')} in {name} will be purged. No reload brings them back.")
    lines += [f"Any rows of erased people in {name} will be purged." for name in preview.uncounted_targets]
    if preview.staged_payloads:
        lines.append(f"{counted(preview.staged_payloads, 'row')} kept between tasks will be cleared.")
    if preview.kept_versions:
        versions = counted(preview.kept_versions, "earlier version")
        lines.append(f"{versions} of rows or files, kept only for this hold, will be destroyed at once.")
    lines = lines or ["No copy is waiting for this hold alone to end."]
    if preview.requests:
        shown = ", ".join(each[:8] for each in preview.requests[:5]) + (" and more" * (len(preview.requests) > 5))
        lines.append(f"{counted(len(preview.requests), 'erasure request')} will no longer wait for this hold: {shown}.")
    if preview.other_holds:
        lines.append(f"Some of the data stays, under {holds_in_words(preview.other_holds)}.")
    return [*lines, "The hold's data is no longer kept from expiring, or from being overwritten or erased."]
