"""A resource of whole files: a folder, in which each file's relative name is a place."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

import pyarrow as pa

from airflow_provider_dgs.model.errors import InvalidError, names
from airflow_provider_dgs.model.places import Removal
from airflow_provider_dgs.records.columns import is_text, to_values
from airflow_provider_dgs.records.comparable import leading_bytes
from airflow_provider_dgs.records.keys import SURROGATE, required_places
from airflow_provider_dgs.stores.base import STILL_THERE, Change, Eraser, Fence, RowsAt, Shape, StoreError
from airflow_provider_dgs.stores.files.contents import FolderInspector, look_at_files
from airflow_provider_dgs.stores.files.drafts import FileChange
from airflow_provider_dgs.stores.files.filesystem import (
    Version,
    WritableFileSystem,
    current,
    failing,
    live,
    reason,
)
from airflow_provider_dgs.stores.files.naming import BYTES, CONTENT, is_plain, is_reserved
from airflow_provider_dgs.stores.files.target import FileTarget, missing

#: How many files are drafted before they are swapped in.
_GROUP = 100
_MAX_NAME_BYTES = 255
#: How many files are removed at a time.
_PAGE = 1000


def _is_content(value: object) -> bool:
    return not SURROGATE.search(value) if isinstance(value, str) else isinstance(value, (bytes, bytearray))


class _Folder:
    """Changes take effect file by file, at once."""

    def __init__(self, store: WritableFileSystem, folder: str, fence: Fence) -> None:
        self._store = store
        self._folder = folder
        self.change = FileChange(store, folder, fence)

    def _paths(self, places: Sequence[str]) -> list[str]:
        self.change.sweep(paths := [self._folder + place for place in places])
        return paths

    def _list(self, paths: Sequence[str], failed: dict[str, str]) -> list[Version]:
        def one(path: str) -> list[Version]:
            try:
                return self._store.versions(path)
            except OSError as error:
                failed.setdefault(path, reason(error))
                return []

        return [each for found in self._store.each(one, [p for p in paths if p not in failed]) for each in found]

    def _drop(self, versions: list[Version], failed: dict[str, str]) -> None:
        failed.update((version.path, why) for version, why in self.change.drop(versions).items())

    def _drop_old(self, versions: list[Version], failed: dict[str, str]) -> None:
        """Delete those of some versions that are not current, and see that their files have no such versions left."""
        self._drop(old := [each for each in versions if not each.is_current], failed)
        left = self._list(sorted({each.path for each in old}), failed)
        failed.update((each.path, STILL_THERE) for each in left if not each.is_current)

    def remove(self, places: list[str], how: Removal) -> dict[str, str]:
        failed = {self._folder + place: "its name leads out of the folder" for place in places if not is_plain(place)}
        paths = self._paths([place for place in places if is_plain(place)])
        if versions := self._list(paths, failed):
            self.change.begin()
            self._store.keep_folder(self._folder, paths)
        self._drop(versions, failed)
        for version in self._list(sorted({each.path for each in versions}), failed):
            failed[version.path] = STILL_THERE
        for path in (path for path in paths if path not in failed):
            try:
                self._store.tidy(self._folder, path)
            except OSError as error:
                failed[path] = reason(error)
        return {path[len(self._folder) :]: why for path, why in failed.items()}

    def remove_old_versions(self, places: list[str]) -> dict[str, str]:
        """Delete old versions. Returns the places that have an old version left, each with the reason."""
        failed: dict[str, str] = {}
        self._drop_old(self._list(self._paths(places), failed), failed)
        return {path[len(self._folder) :]: why for path, why in failed.items()}

    def write(self, places: list[str], rows: pa.Table) -> None:
        paths = self._paths(places)
        for start in range(0, len(paths), _GROUP):
            values = to_values(rows[CONTENT].slice(start, _GROUP))
            contents = [value.encode() if isinstance(value, str) else bytes(value) for value in values]
            self._write(dict(zip(paths[start : start + _GROUP], contents, strict=True)))

    def _write(self, contents: dict[str, bytes]) -> None:
        store, paths = self._store, list(contents)

        def draft(path: str) -> None:
            self.change.draft(path, current(store.versions(path)), lambda new: new.writelines([contents[path]]))

        with self.change:
            store.each(draft, paths)
            self.change.swap(paths)
        versions = [each for found in store.each(store.versions, paths) for each in found]
        self.change.read_back(paths, live(versions))
        failed: dict[str, str] = {}
        self._drop_old(versions, failed)
        if failed:
            raise OSError(0, f"{len(failed):,} files have old versions that cannot go: {next(iter(failed.values()))}")


class FolderTarget(FileTarget):
    page_size = _PAGE

    def __init__(self, store: WritableFileSystem, folder: str, conn_id: str, shape: Shape) -> None:
        super().__init__(store, folder, conn_id)
        if len(shape.key) != 1 or CONTENT in shape.key:
            raise InvalidError(
                f'With format="bytes", key is the one field with a file\'s name, not {names(shape.key)}.'
            )
        if shape.is_known and CONTENT not in shape.written:
            raise InvalidError(f'With format="bytes", each item needs the field {CONTENT!r}, holding bytes or text.')
        self._store = store
        self._key = shape.key
        self._has_rows = False
        self.options = {"format": BYTES}
        self.exists = store.is_folder(folder)

    def places(self, rows: pa.Table) -> list[str]:
        self._has_rows |= len(rows) > 0
        places = required_places(rows, self._key, self.location)
        with failing("Checking", self.location):
            if not all(map(self._is_usable, places)):
                raise InvalidError(
                    f"In some items, {self._key[0]!r} is no usable name for a file in {self.location}. Nothing was "
                    "written. A name is relative and has no empty, '.' or '..' step, backslash or control character. "
                    f"No step is longer than {_MAX_NAME_BYTES} bytes, a symbolic link, or named like a part file."
                )
        self._check_contents(rows[CONTENT])
        return places

    def comparable(self, rows: pa.Table) -> pa.Table:
        return pa.table({self._key[0]: rows[self._key[0]], CONTENT: leading_bytes(rows[CONTENT])})

    def look(self, places: list[str], columns: Sequence[str]) -> RowsAt:
        return look_at_files(self._store, self.location.name, places, columns)

    def _is_usable(self, name: str) -> bool:
        path = self.location.name + name
        if not is_plain(name) or is_reserved(path) or len(path.encode()) > self._store.max_path_bytes:
            return False
        return (
            all(len(step) <= _MAX_NAME_BYTES for step in name.encode().split(b"/")) and self._store.real(path) == path
        )

    def _check_contents(self, column: pa.ChunkedArray) -> None:
        if is_text(column.type) or pa.types.is_binary(column.type) or pa.types.is_large_binary(column.type):
            is_fine = not column.null_count
        else:
            is_fine = all(map(_is_content, to_values(column)))
        if not is_fine:
            raise InvalidError(
                f"In some items for {self.location}, {CONTENT!r} is NULL, missing, or neither bytes nor valid text. "
                "Nothing was written. Convert or drop those items."
            )

    def create(self) -> None:
        with failing("Creating", self.location):
            self._store.make_folder(self.location.name, to_stay_empty=not self._has_rows)

    @contextmanager
    def change(self, fence: Fence, *, seconds: float) -> Iterator[Change]:
        folder = _Folder(self._store, self.location.name, fence)
        try:
            with failing("Writing to", self.location):
                yield folder
            if not folder.change.has_begun:
                fence()
        except StoreError as error:
            error.refused = not folder.change.has_begun
            raise


class FolderEraser(Eraser):
    page_size = _PAGE

    def __init__(self, store: WritableFileSystem, folder: str) -> None:
        self._store = store
        self._location = store.location(folder)
        self.inspector = FolderInspector(store, self._location)

    def look(self, places: list[str], columns: Sequence[str]) -> RowsAt:
        return look_at_files(self._store, self._location.name, places, columns)

    def stop_writes(self, places: list[str], fence: Fence) -> None:
        folder = self._location.name
        with failing("Deleting from", self._location):
            self._store.sweep(folder, [folder + place for place in places if is_plain(place)], fence)

    def erase_old_versions(self, places: list[str], how: Removal, fence: Fence) -> dict[str, str]:
        with failing("Deleting from", self._location):
            return _Folder(self._store, self._location.name, fence).remove_old_versions(places)

    def erase(self, places: list[str], how: Removal, fence: Fence, *, landed: bool) -> dict[str, str]:
        with failing("Deleting from", self._location):
            if landed and not self._store.has_folder(self._location.name):
                return dict.fromkeys(places, missing("the folder"))
            return _Folder(self._store, self._location.name, fence).remove(places, how)
