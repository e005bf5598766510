"""Keep copies of the files that a purge changes, outside the dataset, until they are removed."""

from __future__ import annotations

import json
import os
import shutil
import uuid
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import asdict, dataclass, fields
from typing import IO, Any, NamedTuple

from airflow_provider_dgs.model.descriptions import Connections, Files
from airflow_provider_dgs.model.errors import InvalidError, refuse_newer
from airflow_provider_dgs.model.places import Location
from airflow_provider_dgs.stores.base import STILL_THERE, StoreError
from airflow_provider_dgs.stores.files.connect import open_writable
from airflow_provider_dgs.stores.files.drafts import FileChange
from airflow_provider_dgs.stores.files.filesystem import (
    Fill,
    Version,
    WritableFileSystem,
    current,
    digest_of,
    failing,
    in_threads,
)
from airflow_provider_dgs.stores.files.layout import DatasetLayout
from airflow_provider_dgs.stores.files.naming import Address
from airflow_provider_dgs.stores.purging import BackupTerms

_MANIFEST = "manifest"
_FORMAT = 1


@dataclass(frozen=True)
class FileBackup:
    """The place of one partition's backup, by one purge. Nothing here is personal."""

    id: str
    #: The folder of backups, and the server that it was on.
    url: str
    conn_id: str | None
    server: str
    partition: str
    files: int

    @classmethod
    def at(cls, place: Mapping[str, Any]) -> FileBackup:
        return cls(*(place[each.name] for each in fields(cls)))

    @property
    def location(self) -> Location:
        address = Address.of(Files(self.url))
        return Location("file", self.server, address.bucket, address.scheme, f"{address.path}_dgs-backup-{self.id}/")


class BackedUpFile(NamedTuple):
    """A file's name in the dataset, and digests of its bytes."""

    name: str
    before: str
    #: What the purge left, which is None if it deleted the file, and then what each restore did.
    after: list[str | None]


class Manifest(NamedTuple):
    dataset: list[str]
    folder: str
    entries: list[BackedUpFile]


def identity(layout: DatasetLayout) -> list[str]:
    return [layout.location.server, str(layout.location)]


class BackupFiles:
    """One backup's files. They are numbered, so that no name shows in a listing and no glob takes them for data."""

    def __init__(self, filesystem: WritableFileSystem, root: str, backup: FileBackup) -> None:
        self._filesystem = filesystem
        self._root = root
        self._folder = f"{root}_dgs-backup-{backup.id}/"
        self._names = [*map(str, range(backup.files)), _MANIFEST]
        self.label = f"the backup {filesystem.location(self._folder)}"

    @classmethod
    def reach(cls, connections: Connections, backup: FileBackup) -> BackupFiles:
        address = Address.of(Files(backup.url, conn_id=backup.conn_id))
        filesystem = open_writable(connections, address)
        if (server := filesystem.location(address.path).server) != backup.server:
            raise StoreError(
                f"The backup {backup.id} was made on {backup.server}, but the connection {backup.conn_id!r} now leads "
                f"to {server}. Point it back."
            )
        if address.scheme == "file" and not (
            filesystem.is_folder(address.path) and filesystem.real(address.path) == address.path
        ):
            raise StoreError(
                f"The folder of backups {backup.url} is missing, or has become a link. Mount it or put it back. "
                "If it was deleted for good, make it again, empty."
            )
        return cls(filesystem, address.path, backup)

    def put(self, name: int | str, write: Fill, replaces: Version | None = None) -> str:
        """Write one of its files, and return that file's digest."""

        def fill(new: IO[bytes]) -> None:
            os.fchmod(new.fileno(), 0o600)
            write(new)

        self._filesystem.make_folder(self._folder, to_stay_empty=False)
        with FileChange(self._filesystem, self._folder) as change:
            change.draft(path := f"{self._folder}{name}", replaces, fill)
            change.swap([path])
        return change.digests[path]

    def put_manifest(self, manifest: Manifest, replaces: Version | None = None) -> None:
        data = json.dumps({"dgs_backup": _FORMAT, **manifest._asdict()}).encode()
        self.put(_MANIFEST, lambda new: new.writelines([data]), replaces)

    def note_restore(self, digests: Sequence[str | None]) -> None:
        """Note the digests of restored files before they land, so that no later restore takes them for newer data."""
        replaces, manifest = current(self._filesystem.versions(self._folder + _MANIFEST)), self.manifest()
        for entry, digest in zip(manifest.entries, digests, strict=True):
            if digest and digest not in entry.after:
                entry.after.append(digest)
        self.put_manifest(manifest, replaces)

    def manifest(self) -> Manifest:
        if not self._filesystem.is_file(self._folder + _MANIFEST):
            raise InvalidError(
                f"There is nothing to restore from {self.label}. It has been removed, or it was never finished, in "
                "which case its purge changed nothing."
            )
        with self._filesystem.open(self._folder + _MANIFEST) as stream:
            try:
                found = json.load(stream)
                refuse_newer(f"Nothing was restored: {self.label}", found["dgs_backup"], _FORMAT)
                return Manifest(found["dataset"], found["folder"], [BackedUpFile(*entry) for entry in found["entries"]])
            except InvalidError:
                raise
            except (ValueError, TypeError, KeyError):
                raise self._damaged() from None

    @contextmanager
    def open(self, number: int, entry: BackedUpFile) -> Iterator[IO[bytes]]:
        with self._filesystem.open(f"{self._folder}{number}") as stream:
            if digest_of(stream) != entry.before:
                raise self._damaged()
            yield stream

    def _damaged(self) -> InvalidError:
        return InvalidError(f"Nothing was restored, because {self.label} is damaged. Remove it.")

    def remove(self) -> None:
        change = FileChange(self._filesystem, self._folder)
        change.sweep([self._folder + name for name in self._names])
        versions = self._filesystem.entries(self._folder).versions
        # Without its manifest, what a kill leaves cannot pass for a whole backup.
        manifests = [version for version in versions if version.path == self._folder + _MANIFEST]
        change.drop_all(manifests, self.label)
        change.drop_all(set(versions).difference(manifests), self.label)
        self._filesystem.tidy(self._root, self._folder)
        if self._filesystem.has_folder(self._folder):
            raise StoreError(f"Removing {self.label} failed: {STILL_THERE}. Remove what else is in it, then retry.")


class BackupFolder:
    def __init__(self, connections: Connections, backups: BackupTerms, layout: DatasetLayout) -> None:
        assert backups.folder is not None
        self._record = backups.record
        self._layout = layout
        self._address = Address.of(backups.folder)
        self._filesystem = open_writable(connections, self._address)
        self._root = self._filesystem.real(self._address.absolute.rstrip("/") + "/")
        if self._filesystem.location(layout.root) == layout.location and self._root.startswith(layout.root):
            raise InvalidError(
                f"The folder of backups is inside {layout.location}, whose readers could find the purged rows there. "
                "Choose one outside it."
            )

    def make(self, folder: str, files: Sequence[tuple[Version, str | None]]) -> None:
        """Back up some files of a partition, each given with the digest that the purge is to leave there.

        The manifest comes last, and so shows that a backup is whole.
        """
        layout, where = self._layout, self._filesystem.location(self._root)
        backup = FileBackup(
            uuid.uuid4().hex, str(where), self._address.conn_id, where.server, layout.ref(folder), len(files)
        )
        stored = BackupFiles(self._filesystem, self._root, backup)

        def copy(number: int) -> BackedUpFile:
            version, after = files[number]
            with layout.filesystem.open_version(version) as old:
                before = stored.put(number, lambda new: shutil.copyfileobj(old, new))
            return BackedUpFile(version.path[len(layout.root) :], before, [after])

        with failing("Making", stored.label):
            self._filesystem.make_folder(self._root, to_stay_empty=False)
            self._filesystem.check_erasable(self._root + _MANIFEST)
            self._record(asdict(backup))
            entries = in_threads(copy, range(len(files)))
            stored.put_manifest(Manifest(identity(layout), folder[len(layout.root) :], entries))


def remove_backup(connections: Connections, backup: FileBackup) -> None:
    """Destroy a backup, and return once no file, version or draft of it is left. It is safe to repeat."""
    with failing("Removing the backup", backup.id):
        BackupFiles.reach(connections, backup).remove()
