"""Write and remove the whole files of a folder, for the writer and the deleter."""

from __future__ import annotations

from collections.abc import Sequence

import pyarrow as pa

from airflow_provider_dgs.model.places import Removal
from airflow_provider_dgs.records.columns import to_values
from airflow_provider_dgs.stores.base import STILL_THERE, Fence
from airflow_provider_dgs.stores.files.drafts import FileChange
from airflow_provider_dgs.stores.files.filesystem import (
    Version,
    WritableFileSystem,
    current,
    live,
    reason,
)
from airflow_provider_dgs.stores.files.naming import CONTENT, is_plain

#: How many files are drafted before they are swapped in.
_GROUP = 100


class FolderChange:
    """Writes and removes the whole files of a folder. Each change takes effect at once."""

    def __init__(self, filesystem: WritableFileSystem, folder: str, fence: Fence) -> None:
        self._filesystem = filesystem
        self._folder = folder
        self.change = FileChange(filesystem, folder, fence)

    def _paths(self, places: Sequence[str]) -> list[str]:
        self.change.sweep(paths := [self._folder + place for place in places])
        return paths

    def _list(self, paths: Sequence[str], failed: dict[str, str]) -> list[Version]:
        def one(path: str) -> list[Version]:
            try:
                return self._filesystem.versions(path)
            except OSError as error:
                failed.setdefault(path, reason(error))
                return []

        return [each for found in self._filesystem.each(one, [p for p in paths if p not in failed]) for each in found]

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
            self._filesystem.keep_folder(self._folder, paths)
        self._drop(versions, failed)
        for version in self._list(sorted({each.path for each in versions}), failed):
            failed[version.path] = STILL_THERE
        for path in (path for path in paths if path not in failed):
            try:
                self._filesystem.tidy(self._folder, path)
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
        filesystem, paths = self._filesystem, list(contents)

        def draft(path: str) -> None:
            self.change.draft(path, current(filesystem.versions(path)), lambda new: new.writelines([contents[path]]))

        with self.change:
            filesystem.each(draft, paths)
            self.change.swap(paths)
        versions = [each for found in filesystem.each(filesystem.versions, paths) for each in found]
        self.change.read_back(paths, live(versions))
        failed: dict[str, str] = {}
        self._drop_old(versions, failed)
        if failed:
            raise OSError(0, f"{len(failed):,} files have old versions that cannot go: {next(iter(failed.values()))}")
