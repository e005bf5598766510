"""A resource of rows: one file, or the part files of a folder."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import count

from airflow_provider_dgs.formats.base import Format, Options
from airflow_provider_dgs.formats.choice import format_for
from airflow_provider_dgs.stores.base import Fence
from airflow_provider_dgs.stores.files.filesystem import Version, WritableFileSystem
from airflow_provider_dgs.stores.files.naming import part_number, part_path, parts_of


class RowFiles:
    def __init__(self, store: WritableFileSystem, name: str, key: Sequence[str], options: Options) -> None:
        self.store = store
        self.name = name
        self.key = key
        self.options = options
        self.location = store.location(name)
        self.has_parts = parts_of(name) == name

    def versions(self) -> list[Version]:
        """Of every file, in the order of the parts."""
        if not self.has_parts:
            return self.store.versions(self.name)
        return sorted(self.store.part_versions(self.name), key=lambda each: part_number(each.path))

    def lacks_a_file(self, versions: Sequence[Version]) -> bool:
        """Parts are numbered from 0 without a gap, so only the loss of the last ones cannot be seen."""
        paths = {each.path for each in versions}
        return not paths or (self.has_parts and len(paths) <= max(map(part_number, paths)))

    def unused_paths(self, versions: Sequence[Version]) -> Iterator[str]:
        if not self.has_parts:
            return iter([self.name])
        first = max((part_number(each.path) + 1 for each in versions), default=0)
        return (part_path(self.name, number) for number in count(first))

    def sweep(self, fence: Fence) -> None:
        versions = self.versions() if self.has_parts else []
        paths = {next(self.unused_paths(versions)), *(each.path for each in versions)}
        self.store.sweep(self.name, sorted(paths), fence)

    def label(self, version: Version) -> str:
        where = self.store.location(version.path)
        return str(where) if version.is_current else f"the old version {version.id} of {where}"

    def format(self, path: str) -> Format:
        return format_for(self.options, str(self.store.location(path)))

    def places(self, version: Version) -> Iterator[list[str | None]]:
        if version.size:
            with self.store.open_version(version) as stream:
                yield from format_for(self.options, self.label(version)).places(stream, self.key)
