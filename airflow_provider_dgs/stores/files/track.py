"""Files under ``track()``: look at those that someone else's code writes, and tell what lies behind those it reads."""

from __future__ import annotations

import posixpath
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import asdict
from typing import Any

import pyarrow as pa
from pydantic import BaseModel

from airflow_provider_dgs.formats.base import Options
from airflow_provider_dgs.model.defaults import SCAN_ROWS
from airflow_provider_dgs.model.descriptions import Connections, Files
from airflow_provider_dgs.model.errors import InvalidError, names
from airflow_provider_dgs.model.pages import pages
from airflow_provider_dgs.model.places import RecordedResource, if_recordable
from airflow_provider_dgs.records.keys import places_of
from airflow_provider_dgs.records.tables import is_tracking
from airflow_provider_dgs.stores.files import finding, naming
from airflow_provider_dgs.stores.files.connect import resolve
from airflow_provider_dgs.stores.files.filesystem import FileSystem, Version, WritableFileSystem, current, failing, live
from airflow_provider_dgs.stores.files.naming import BYTES, CONTENT, folder_of, is_plain, part_path, parts_of
from airflow_provider_dgs.stores.files.row_files import RowFiles
from airflow_provider_dgs.stores.tracking import Scanned, Scanner, SourceKey

_Page = tuple[list[str | None], pa.Table]


def _rows(files: RowFiles, fields: Sequence[str]) -> Iterator[_Page]:
    wanted = list(dict.fromkeys([*files.key, *fields]))
    for version in (each for each in live(files.versions()).values() if each.size):
        lacking, has_rows = set(wanted), False
        with files.filesystem.open_version(version) as stream:
            for table in filter(len, files.format(version.path).read(stream, wanted, SCAN_ROWS)):
                lacking, has_rows = lacking.difference(table.column_names), True
                if lacking and files.options.format != "jsonl":  # where later lines may have more fields
                    break
                columns = {name: table[name] if name in table.column_names else pa.nulls(len(table)) for name in wanted}
                yield places_of([columns[name] for name in files.key]), pa.table(columns).select(list(fields))
        if has_rows and lacking:
            raise InvalidError(f"{files.label(version)} has no column {names(sorted(lacking))}. Correct the name.")


def _whole_files(filesystem: WritableFileSystem, folder: str, key: str, fields: Sequence[str]) -> Iterator[_Page]:
    if other := [name for name in fields if name != key]:
        raise InvalidError(f'With format="bytes", a file is known only by its name, {key!r}, not by {names(other)}.')
    for page in pages(filesystem.files_in(folder), SCAN_ROWS):
        texts = [name.encode(errors="replace").decode() for name in page]
        places = [name if is_plain(name) else None for name in page]
        yield places, pa.table({key: pa.array(texts, pa.string())}).select(list(fields))


def _contents(version: Version | None) -> int:
    """Hash a version without a disk's ctime, the stamp's third part, which a change of owner or mode moves too."""
    return hash(version and version._replace(stamp=" ".join(version.stamp.split()[:2])))


def _is_written(version: Version | None, before: Collection[int]) -> bool | None:
    """Whether a version is new. ``before`` has the hash and the ``_contents`` of the versions that there were."""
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
        self._filesystem, self._name, self.conn_id, options = resolve(connections, target)
        if parts_of(self._name):
            raise InvalidError(
                f"{target.url} is a folder of rows, in which only a Writer's own part files are tracked. Name the one "
                'file that is written, or set format="bytes" to track whole files.'
            )
        self.location = self._filesystem.location(self._name)
        with failing("Opening", self.location):
            self._filesystem.check_erasable(self._name)
        self.key = naming.key_of(target)
        self.options = {"format": BYTES} if options.format == BYTES else asdict(options)

    def _pages(self, fields: Sequence[str]) -> Iterator[_Page]:
        """Yield the target's present places, with these fields of their rows. A missing file or folder has none."""
        filesystem, name, _, options = resolve(self._connections, self._target)
        with failing("Reading", filesystem.location(name)):
            if options.format == BYTES:
                yield from _whole_files(filesystem, name, self.key[0], fields)
            else:
                yield from _rows(RowFiles(filesystem, name, self.key, options), fields)

    def _written(self, places: list[str | None], baseline: Any) -> list[bool | None]:
        raise NotImplementedError

    def scan(self, fields: Sequence[str], baseline: Any, size: int) -> Iterator[Scanned]:
        for places, rows in self._pages(fields):
            usable = list(map(if_recordable, places))
            with failing("Reading", self.location):
                written = self._written(usable, baseline)
            yield Scanned(usable, rows, written, [False] * len(places))


class RowScanner(_FileScanner):
    def __init__(self, connections: Connections, target: Files) -> None:
        super().__init__(connections, target)
        self._files = RowFiles(self._filesystem, self._name, self.key, Options(**self.options))
        with failing("Opening", self.location):
            versions = self._files.versions()
        self._current = current(versions)
        self._old = [each for each in versions if not (each.is_current or each.is_delete_marker)]
        self.exists = self._current is not None
        self.has_old_versions = bool(self._old)

    def check_options(self, recorded: Mapping[str, Any], places: Iterable[list[str]]) -> None:
        self._files.require_same_keys(recorded, places)

    def columns(self) -> Sequence[str]:
        found: Sequence[str] = self._target.columns or ()
        if not found and self._current and self._current.size:
            with failing("Reading", self.location), self._filesystem.open_version(self._current) as stream:
                found = next(self._files.format(self._name).read(stream, self.key, 1000)).column_names
        return [name for name in found if name not in self.key and not is_tracking(name)]

    def sample(self, size: int) -> pa.Table | None:
        scanned = self._pages([*self.key, *self.columns()])
        return next((rows for _, rows in scanned), None)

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
            self.exists = self._filesystem.has_folder(self._name)
        if len(self.key) > 1 or (not self.exists and posixpath.splitext(target.url)[1]):
            raise InvalidError(
                f'With format="bytes", writes is a folder, and a file\'s name in it is its only key. If {target.url} '
                "is a folder, end it with a slash."
            )

    def columns(self) -> Sequence[str]:
        return [CONTENT]

    def _versions(self, places: Sequence[str | None]) -> list[list[Version]]:
        return self._filesystem.each(
            lambda place: self._filesystem.versions(self._name + place) if place else [], places
        )

    def baseline(self) -> set[int]:
        with failing("Reading", self.location):
            scanned = self._pages(())
            return _marks(current(versions) for places, _ in scanned for versions in self._versions(places))

    def _written(self, places: list[str | None], baseline: set[int] | None) -> list[bool | None]:
        found = self._versions(places)
        self.has_old_versions |= any(len(versions) > 1 for versions in found)
        return [None if baseline is None else _is_written(current(versions), baseline) for versions in found]

    def still_there(self, places: list[str]) -> set[str]:
        with failing("Reading", self.location):
            return {place for place, versions in zip(places, self._versions(places), strict=True) if versions}


class FileSelection(BaseModel, frozen=True):
    """The files that a URL stands for."""

    #: Where the fixed part of the URL ends. A whole file's key is its name from there.
    folder: str
    #: A pattern for each step down from the folder or, for a single file, its name and its real path.
    steps: list[str] = []
    name: str | None = None
    path: str | None = None
    format: str | None

    @property
    def prefix(self) -> str:
        """A resource can have one of the files only if its name begins so, or this begins with its name."""
        return self.folder if self.path is None else parts_of(self.path) or self.path

    def has(self, name: str) -> bool:
        return name == self.name if self.name else len(self.steps) in finding.reached(self.steps, name)


class FileSourceKey(SourceKey, frozen=True):
    files: FileSelection

    def reaches(self, resource: RecordedResource) -> bool:
        files, own = self.files, resource.location.name
        if own.endswith("/"):
            return files.prefix.startswith(own) or (files.path is None and own.startswith(files.folder))
        if files.path is not None:
            return own == files.prefix
        if not own.startswith(files.folder) or files.format not in (None, BYTES, resource.options["format"]):
            return False
        name = own[len(files.folder) :]
        if parts_of(own) is None:
            return files.has(name)
        # A pattern that picks parts by their numbers need not match the first.
        near = [*files.steps[:-1], "*"] if files.steps[-1].startswith("part-") else files.steps
        return len(near) in finding.reached(near, part_path(name, 0))

    def is_by_key(self, resource: RecordedResource) -> bool:
        """Whether rows are read from a resource of rows. Otherwise :meth:`places` tells where a key leads."""
        is_folder = resource.location.name.endswith("/")
        if self.files.format != BYTES and self.files.path is None and is_folder:
            raise InvalidError(
                f"{resource.location} is tracked file by file, and a row's key does not tell which file it came from. "
                'Name one file in reads, or copy whole files with format="bytes".'
            )
        return self.files.format != BYTES and not is_folder

    def places(self, resource: RecordedResource, keys: Collection[str]) -> dict[str, str | None]:
        """Map keys to places in a resource. A whole file of rows is made of all their places, for which None stands."""
        if self.is_by_key(resource):
            return super().places(resource, keys)
        files, own = self.files, resource.location.name
        paths = {key: files.path or files.folder + key for key in keys if files.format != BYTES or files.has(key)}
        if own.endswith("/"):
            return {key: path[len(own) :] for key, path in paths.items() if path.startswith(own)}
        return {key: None for key, path in paths.items() if (parts_of(path) or path) == own}


def select(filesystem: FileSystem, path: str, source: Files) -> FileSelection:
    """Find the files that a source's path stands for."""
    with failing("Looking for", source.url):
        if filesystem.is_file(path):
            name, real = posixpath.basename(path), filesystem.real(path)
            return FileSelection(folder=folder_of(real), name=name, path=real, format=source.format)
        folder, steps = path.rstrip("/") + "/", ["**"]
        if not filesystem.is_folder(folder):
            folder, steps = finding.split_pattern(filesystem, path, path)
            if not any(map(finding.WILDCARD.search, steps)) or path.endswith("/"):
                raise InvalidError(f"There is no file or folder at {source.url}. Correct reads=.")
        return FileSelection(folder=filesystem.real(folder).rstrip("/") + "/", steps=steps, format=source.format)
