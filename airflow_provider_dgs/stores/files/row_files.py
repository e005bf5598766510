"""A resource of rows, which is one file or the part files of a folder, and the held rows in its old versions."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from itertools import chain, count
from typing import Any

import pyarrow as pa

from airflow_provider_dgs.formats.base import Format, Options
from airflow_provider_dgs.formats.choice import format_for
from airflow_provider_dgs.model.defaults import SCAN_ROWS
from airflow_provider_dgs.model.descriptions import code_page
from airflow_provider_dgs.model.errors import InvalidError
from airflow_provider_dgs.model.places import NO_KEY, Protected, StoredRow
from airflow_provider_dgs.records import json_rows
from airflow_provider_dgs.records.keys import places_of
from airflow_provider_dgs.stores.base import Fence
from airflow_provider_dgs.stores.files.filesystem import Version, WritableFileSystem, failing, with_data
from airflow_provider_dgs.stores.files.naming import part_number, part_path, parts_of


class RowFiles:
    def __init__(self, filesystem: WritableFileSystem, name: str, key: Sequence[str], options: Options) -> None:
        self.filesystem = filesystem
        self.name = name
        self.key = key
        self.options = options
        self.location = filesystem.location(name)
        self.has_parts = parts_of(name) == name

    def versions(self) -> list[Version]:
        """List the versions of every file, in the order of the parts."""
        if not self.has_parts:
            return self.filesystem.versions(self.name)
        return sorted(self.filesystem.part_versions(self.name), key=lambda each: part_number(each.path))

    def lacks_a_file(self, versions: Sequence[Version]) -> bool:
        """Whether a file is missing. Parts are numbered without a gap, so only losing the last ones goes unseen."""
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
        self.filesystem.sweep(self.name, sorted(paths), fence)

    def label(self, version: Version) -> str:
        where = self.filesystem.location(version.path)
        return str(where) if version.is_current else f"the old version {version.id} of {where}"

    def format(self, path: str) -> Format:
        return format_for(self.options, str(self.filesystem.location(path)))

    def places(self, version: Version) -> Iterator[list[str | None]]:
        if version.size:
            with self.filesystem.open_version(version) as stream:
                yield from format_for(self.options, self.label(version)).places(stream, self.key)

    def rows(self, version: Version, columns: Sequence[str]) -> Iterator[tuple[list[str | None], pa.Table]]:
        """Yield a version's whole rows with their places. ``columns`` are spelled as given, like the key."""
        with self.filesystem.open_version(version) as stream:
            for table in self.format(version.path).read(stream, list({*self.key, *columns}), SCAN_ROWS):
                has_key = set(self.key) <= set(table.column_names)
                yield places_of([table[name] for name in self.key]) if has_key else [None] * len(table), table

    def require_same_keys(self, recorded: Mapping[str, Any], tracked_places: Iterable[list[str]]) -> None:
        """Refuse an encoding other than the recorded one, if a tracked key may read differently in it.

        The deleter reads the files in the last writer's encoding, and takes a key that it does not find for gone.
        """
        before, now = recorded.get("encoding"), self.options.encoding
        if code_page(before) == code_page(now) or not (tracked := _beyond_ascii(tracked_places)):
            return
        refusal = (
            f"{self.location} has tracked rows that were written with encoding={before!r}. With {now!r} their keys "
            "would read differently, and they could not be deleted. Use the encoding that the file and its old "
            "versions have, save the file in the earlier one, or write to another file."
        )
        try:
            with failing("Reading", self.location):
                found = _beyond_ascii(chain.from_iterable(map(self.places, with_data(self.versions()))))
        except InvalidError as error:
            raise InvalidError(f"{refusal} {error}") from None
        # A missing key may be one of the unknown ones. And one that is found may also be in an old version, misread.
        unknown = found - tracked
        misread = (place.encode(before or "utf-8", "replace").decode(now or "utf-8", "replace") for place in tracked)
        if unknown and not (tracked <= found and unknown.isdisjoint(misread)):
            raise InvalidError(refusal)


def _beyond_ascii(pages: Iterable[Sequence[str | None]]) -> set[str]:
    return {place for page in pages for place in page if place and not place.isascii()}


def kept_by_old_versions(files: RowFiles, places: Collection[str], protected: Protected | None) -> dict[str, str]:
    """Find the places whose removal would destroy the only copy of a held row, which an old version has.

    Each comes with the reason, and is noted as kept.
    """
    if protected is None or not protected.key_of(files.location):
        return {}
    versions = with_data(files.versions())
    wanted, kept = set(places), dict[str, set[int]]()
    for version in (each for each in versions if not each.is_current):
        if not (due := {place for page in _place_sets(files, version) for place in page & wanted}):
            continue
        held = {
            p: on for page in _place_sets(files, version) for p, on in protected.on_rows(files.location, page).items()
        }
        only_here = {(row.place, row.content) for row in rows_in(files, version, held)}
        for current in (each for each in versions if only_here and each.is_current):
            only_here.difference_update((row.place, row.content) for row in rows_in(files, current, held))
        if holds := {hold for place, _ in only_here for hold in held[place]}:
            kept.update({place: holds.union(kept.get(place, ())) for place in due})
    protected.kept.update(kept)
    return dict.fromkeys(kept, "an old version that has it also has the only copy of a row under a legal hold")


def _place_sets(files: RowFiles, version: Version) -> Iterator[set[str]]:
    return ({place for place in page if place is not None} for page in files.places(version))


def rows_in(files: RowFiles, version: Version, places: Collection[str] | None) -> Iterator[StoredRow]:
    """Yield a version's whole rows at some places or, for None, all of them."""
    # Keys are far cheaper to read than rows.
    keys = (place or NO_KEY for page in files.places(version) for place in page)
    if not version.size or (places is not None and not (places and any(place in places for place in keys))):
        return
    for found, table in files.rows(version, ()):
        chosen = [n for n, place in enumerate(found) if places is None or (place or NO_KEY) in places]
        for position, content in zip(chosen, json_rows.of_table(table.take(chosen)) if chosen else (), strict=True):
            yield StoredRow(found[position] or NO_KEY, content, version.is_current)
