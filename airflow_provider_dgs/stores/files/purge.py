"""Purge a folder of data files, or one file. Each partition is a part."""

from __future__ import annotations

import posixpath
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, NoReturn

import pyarrow as pa

from airflow_provider_dgs.model.connections import Connections
from airflow_provider_dgs.model.documents import read_text
from airflow_provider_dgs.model.errors import InvalidError
from airflow_provider_dgs.model.files import Files
from airflow_provider_dgs.records.columns import to_values
from airflow_provider_dgs.stores.files.backups import BackupFiles, BackupFolder, FileBackup, identity
from airflow_provider_dgs.stores.files.connect import open_writable
from airflow_provider_dgs.stores.files.drafts import FileChange
from airflow_provider_dgs.stores.files.filesystem import failing
from airflow_provider_dgs.stores.files.layout import DatasetLayout
from airflow_provider_dgs.stores.files.matching import FileSearch
from airflow_provider_dgs.stores.files.naming import BYTES, Address
from airflow_provider_dgs.stores.files.purge_partition import PartitionMatches, PartitionRestore, PurgedFiles
from airflow_provider_dgs.stores.matching import (
    RowTally,
    Selection,
)
from airflow_provider_dgs.stores.purging import (
    ChooseNames,
    Expanded,
    Matches,
    Purged,
    PurgePart,
    Purger,
    PurgeScope,
    PurgeTerms,
    Restored,
    require_same,
)

_SIDE_FILE = "_descriptor.json"


def expand(connections: Connections, described: Files, choose: ChooseNames) -> list[Expanded]:
    """List the folders that a URL with ``*`` stands for. Every URL comes back absolute, as the ledger is to keep it."""
    address = Address.of(described)
    store, path = open_writable(connections, address), address.absolute
    above, pattern = posixpath.split(path.rstrip("/"))
    root = "" if address.scheme == "file" else f"{address.scheme}://{address.bucket}"

    def at(inner: str) -> Files:
        return described.model_copy(update={"url": root + inner, "conn_id": address.conn_id})

    if "*" not in pattern:
        return [Expanded(at(path))]
    above = above.rstrip("/") + "/"
    with failing("Listing", store.location(above)):
        inner = store.entries(above).folders if store.has_folder(above) else []
    existing = sorted(name for each in inner if (name := each[len(above) : -1])[0] not in "._")
    folders = (f"{above}{name}/" for name in choose(pattern, existing, store.location(above)))
    return [Expanded(at(folder), store.location(store.real(folder))) for folder in folders]


class _MissingPartition(Matches):
    def remove(self, tied: Sequence[Any] = ()) -> list[Purged]:
        return [PurgedFiles(missing=True)]


def _no_commit(*_: object) -> NoReturn:
    raise AssertionError("A search for identifiers commits nothing.")


class _Onlooker:
    """As a policy it is shown the identifiers of the matching rows, and lets none go."""

    fields: Sequence[str] = ()

    def __init__(self) -> None:
        #: Files are read in several threads, and appending to a list is safe in any.
        self.shown: list[pa.Table] = []

    def goes(self, rows: pa.Table) -> Any:
        self.shown.append(rows)
        return [False] * len(rows)


class FilePurger(Purger):
    descriptor_at = _SIDE_FILE

    def __init__(self, connections: Connections, scope: PurgeScope) -> None:
        self._connections = connections
        self._scope = scope
        self._fields = [name for _, name in scope.fields]
        files: Files = scope.described
        if files.format == BYTES:
            raise InvalidError(f"Purging {files.url} needs files of rows, and an identifier field. Give both.")
        address = Address.of(files)
        with failing("Opening", files.url):
            self._layout = DatasetLayout(
                open_writable(connections, address), address.absolute, self._fields, scope.secret
            )
        self.location = self._layout.location
        require_same(scope.location or self.location, self.location)

    def descriptor(self) -> str | None:
        store, path = self._layout.store, self._layout.root + _SIDE_FILE
        with failing("Reading", store.location(path)):
            if not store.is_file(path):
                return None
            with store.open(path) as stream:
                return read_text(stream)

    def parts(self) -> list[PurgePart]:
        with failing("Listing", self.location):
            return self._layout.partitions()

    def _search(self, selection: Selection) -> FileSearch:
        return FileSearch(self._layout, self._scope.described, self._fields, selection, sparse=self._scope.sparse)

    def _change(self, folder: str) -> FileChange:
        return FileChange(self._layout.store, self._layout.resource(folder))

    @contextmanager
    def find(self, ref: str, selection: Selection, terms: PurgeTerms) -> Iterator[Matches]:
        with failing("Purging", self.location):
            backups = BackupFolder(self._connections, terms.backups, self._layout) if terms.backups else None
            if (folder := self._layout.folder(ref)) is None:
                yield _MissingPartition()
                return
            with self._change(folder) as change:
                yield PartitionMatches(self._search(selection), folder, terms, change, backups)

    def identifiers(self, selection: Selection) -> Iterator[list[tuple[str, list[Any]]]]:
        kinds = [kind for kind, _ in self._scope.fields]
        terms = PurgeTerms(_no_commit, _no_commit, preview=True)
        for part in self.parts():
            with self.find(part.ref, Selection(selection.matchers, onlooker := _Onlooker()), terms):
                for rows in onlooker.shown:
                    yield list(zip(kinds, map(to_values, rows.columns), strict=True))

    def restore(self, place: Mapping[str, Any], selection: Selection, terms: PurgeTerms) -> Restored:
        """Bring back a backup's files, then purge the rest of their partition by the same selection."""
        with failing("Restoring", self.location):
            backup = BackupFiles.reach(self._connections, FileBackup.at(place))
            manifest = backup.manifest()
            if manifest.dataset != identity(self._layout):
                raise InvalidError(f"{self.location} is not the dataset of {backup.label}. Restore it to that one.")
            with self._change(folder := self._layout.root + manifest.folder) as change:
                restored = PartitionRestore(self._search(selection), folder, terms, change).run(
                    backup, manifest.entries
                )
        if terms.preview:
            return restored
        with self.find(self._layout.ref(folder), selection, terms) as matches:
            (purged,) = matches.remove()
        assert isinstance(purged, PurgedFiles)
        return Restored("files", restored.number + purged.files_changed, RowTally.of([restored.tally, purged.tally]))
