"""Look at files that someone else's code writes."""

from __future__ import annotations

import posixpath
from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import Any

import pyarrow as pa

from airflow_provider_dgs.formats.base import Options
from airflow_provider_dgs.model.connections import Connections
from airflow_provider_dgs.model.errors import InvalidError
from airflow_provider_dgs.model.files import Files
from airflow_provider_dgs.model.places import Location, if_recordable
from airflow_provider_dgs.records.tables import is_tracking
from airflow_provider_dgs.stores.files import opening
from airflow_provider_dgs.stores.files.connect import open_writable
from airflow_provider_dgs.stores.files.filesystem import Version, current, failing
from airflow_provider_dgs.stores.files.naming import CONTENT, Address
from airflow_provider_dgs.stores.files.row_files import RowFiles
from airflow_provider_dgs.stores.files.target import require_apart
from airflow_provider_dgs.stores.tracking import Scanned, Scanner


def _contents(version: Version | None) -> int:
    """A stamp's third part is a disk's ctime, which a change of owner or mode moves too."""
    return hash(version and version._replace(stamp=" ".join(version.stamp.split()[:2])))


def _is_written(version: Version | None, before: Collection[int]) -> bool | None:
    """``before`` has the hash and the ``_contents`` of the versions that there were."""
    if _contents(version) not in before:
        return True
    # In a bucket without versions, an object that was put again with the same bytes looks untouched.
    return False if version and version.id != "null" and hash(version) in before else None


def _marks(versions: Iterable[Version | None]) -> set[int]:
    return {mark for version in versions for mark in (hash(version), _contents(version))}


class _FileScanner(Scanner):
    # A version names its file, and a folder has many.
    is_baseline_kept = False

    def __init__(self, connections: Connections, target: Files) -> None:
        self._connections = connections
        self._target = target
        self.location, self.conn_id, self.key, self.options = opening.describe(connections, target)
        self._store = open_writable(connections, Address.of(target))
        self._name = self.location.name

    def check_neighbours(self, others: Sequence[Location]) -> None:
        require_apart(self.location, others)

    def _written(self, places: list[str | None], baseline: Any) -> list[bool | None]:
        raise NotImplementedError

    def scan(self, fields: Sequence[str], baseline: Any, size: int) -> Iterator[Scanned]:
        for places, rows in opening.scan(self._connections, self._target, fields):
            usable = list(map(if_recordable, places))
            with failing("Reading", self.location):
                written = self._written(usable, baseline)
            yield Scanned(usable, rows, written, [False] * len(places))


class RowScanner(_FileScanner):
    def __init__(self, connections: Connections, target: Files) -> None:
        super().__init__(connections, target)
        self._files = RowFiles(self._store, self._name, self.key, Options(**self.options))
        with failing("Opening", self.location):
            versions = self._files.versions()
        self._current = current(versions)
        self._old = [each for each in versions if not (each.is_current or each.is_delete_marker)]
        self.exists = self._current is not None
        self.has_old_versions = bool(self._old)

    def columns(self) -> Sequence[str]:
        found: Sequence[str] = self._target.columns or ()
        if not found and self._current and self._current.size:
            with failing("Reading", self.location), self._store.open_version(self._current) as stream:
                found = next(self._files.format(self._name).read(stream, self.key, 1000)).column_names
        return [name for name in found if name not in self.key and not is_tracking(name)]

    def sample(self, size: int) -> pa.Table | None:
        pages = opening.scan(self._connections, self._target, [*self.key, *self.columns()])
        return next((rows for _, rows in pages), None)

    def baseline(self) -> Version | None:
        return self._current

    def _written(self, places: list[str | None], baseline: Version | None) -> list[bool | None]:
        # A file that has grown may have been appended to.
        if baseline is None or self._current is None or self._current.size > baseline.size:
            return [None] * len(places)
        return [_is_written(self._current, _marks([baseline]))] * len(places)

    def still_there(self, places: list[str]) -> set[str]:
        found = set[str]()
        with failing("Reading", self.location):
            for page in (page for version in self._old for page in self._files.places(version)):
                found.update(set(places).intersection(page))
        return found


class FolderScanner(_FileScanner):
    def __init__(self, connections: Connections, target: Files) -> None:
        super().__init__(connections, target)
        with failing("Opening", self.location):
            self.exists = self._store.has_folder(self._name)
        if len(self.key) > 1 or (not self.exists and posixpath.splitext(target.url)[1]):
            raise InvalidError(
                f'With format="bytes", writes is a folder, and a file\'s name in it is its only key. If {target.url} '
                "is a folder, end it with a slash."
            )

    def columns(self) -> Sequence[str]:
        return [CONTENT]

    def _versions(self, places: Sequence[str | None]) -> list[list[Version]]:
        return self._store.each(lambda place: self._store.versions(self._name + place) if place else [], places)

    def baseline(self) -> set[int]:
        with failing("Reading", self.location):
            pages = opening.scan(self._connections, self._target, ())
            return _marks(current(versions) for places, _ in pages for versions in self._versions(places))

    def _written(self, places: list[str | None], baseline: set[int] | None) -> list[bool | None]:
        found = self._versions(places)
        self.has_old_versions |= any(len(versions) > 1 for versions in found)
        return [None if baseline is None else _is_written(current(versions), baseline) for versions in found]

    def still_there(self, places: list[str]) -> set[str]:
        with failing("Reading", self.location):
            return {place for place, versions in zip(places, self._versions(places), strict=True) if versions}
