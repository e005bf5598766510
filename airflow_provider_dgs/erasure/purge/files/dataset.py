"""A folder of data files, or one file, as the purger sees it."""

from __future__ import annotations

from collections.abc import Sequence

from airflow_provider_dgs.erasure.purge.files.backups import Backup, BackupFolder, Backups, Stored, identity
from airflow_provider_dgs.erasure.purge.files.layout import Layout
from airflow_provider_dgs.erasure.purge.files.purging import Purge
from airflow_provider_dgs.erasure.purge.files.restoring import Restore
from airflow_provider_dgs.erasure.purge.files.results import Guard, Partition, Purged
from airflow_provider_dgs.erasure.purge.files.searching import Search
from airflow_provider_dgs.erasure.purge.policies import CommitPolicy
from airflow_provider_dgs.erasure.purge.selection import Selection
from airflow_provider_dgs.model.connections import Connections
from airflow_provider_dgs.model.errors import InvalidError
from airflow_provider_dgs.model.files import Files
from airflow_provider_dgs.stores.files.connect import open_writable
from airflow_provider_dgs.stores.files.filesystem import failing
from airflow_provider_dgs.stores.files.naming import BYTES, Address

_UNLESS_CHANGED = CommitPolicy()


class FileDataset:
    """:param field: The identifier's field, or several. Each may be nested, or a partition column.
    :param secret: Keys the references to partitions, whose names can be personal.
    :param sparse: Accept a file of JSON Lines in which no row has a field.
    """

    def __init__(
        self, connections: Connections, files: Files, field: str | Sequence[str], secret: bytes, *, sparse: bool = False
    ) -> None:
        self._connections = connections
        self._files = files
        self._identifiers = [field] if isinstance(field, str) else list(field)
        self._sparse = sparse
        if files.format == BYTES or not self._identifiers:
            raise InvalidError(f"Purging {files.url} needs files of rows, and an identifier field. Give both.")
        address = Address.of(files)
        with failing("Opening", files.url):
            self._layout = Layout(open_writable(connections, address), address.absolute, self._identifiers, secret)
        self.location = self._layout.location

    def partitions(self) -> list[Partition]:
        """At least one."""
        with failing("Listing", self.location):
            return self._layout.partitions()

    def _search(self, selection: Selection) -> Search:
        return Search(self._layout, self._files, self._identifiers, selection, sparse=self._sparse)

    def purge(
        self,
        ref: str,
        selection: Selection,
        *,
        preview: bool = False,
        commit: CommitPolicy = _UNLESS_CHANGED,
        guard: Guard | None = None,
        backups: Backups | None = None,
    ) -> Purged:
        """Returns once the partition was read back without the rows. After any failure or kill, call it again."""
        with failing("Purging", self.location):
            kept = BackupFolder(self._connections, backups, self._layout) if backups else None
            if (folder := self._layout.folder(ref)) is None:
                return Purged(missing=True)
            return Purge(self._search(selection), folder, commit, guard).run(kept, preview=preview)

    def restore(
        self,
        backup: Backup,
        selection: Selection,
        *,
        preview: bool = False,
        commit: CommitPolicy = _UNLESS_CHANGED,
        guard: Guard | None = None,
    ) -> Purged:
        """Bring back the backup's rows that ``selection`` leaves, then purge the rest of its partition by it too."""
        with failing("Restoring", self.location):
            stored = Stored.reach(self._connections, backup)
            manifest = stored.manifest()
            if manifest.dataset != identity(self._layout):
                raise InvalidError(f"{self.location} is not the dataset of {stored.label}. Restore it to that one.")
            folder = self._layout.root + manifest.folder
            restored = Restore(self._search(selection), folder, commit, guard).run(
                stored, manifest.entries, preview=preview
            )
        if preview:
            return restored
        result = self.purge(self._layout.ref(folder), selection, commit=commit, guard=guard)
        result.tally.removed.update(restored.tally.removed)
        result.tally.rows += restored.tally.rows_removed
        result.tally.rows_removed += restored.tally.rows_removed
        result.files_changed += restored.files_changed
        return result
