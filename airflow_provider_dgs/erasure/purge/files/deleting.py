"""Delete versions for good, in an order in which a stop at any point brings nothing back."""

from __future__ import annotations

from collections.abc import Collection

from airflow_provider_dgs.stores.base import StoreError
from airflow_provider_dgs.stores.files.filesystem import Version, WritableFileSystem


def delete_versions(store: WritableFileSystem, versions: Collection[Version], label: str) -> None:
    """Old versions go first, since deleting what covers them would put them back in service."""
    old = [version for version in versions if not version.is_current and not version.is_delete_marker]
    newest = [version for version in versions if version.is_current]
    markers = [version for version in versions if not version.is_current and version.is_delete_marker]
    for due in filter(None, (old, markers + newest)):
        if refused := store.delete(due):
            raise StoreError(
                f"{len(refused):,} of {len(due):,} files or versions in {label} could not be deleted: "
                f"{min(refused.values())}. Mend that, then retry."
            )
