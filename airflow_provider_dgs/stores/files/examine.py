"""Look into written files: which places have a row or a file, and what it is. Old versions count."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence

import pyarrow as pa

from airflow_provider_dgs.model.defaults import NO_DIGEST, SCAN_ROWS
from airflow_provider_dgs.model.errors import InvalidError
from airflow_provider_dgs.model.pages import pages
from airflow_provider_dgs.model.places import NO_KEY, Location, StoredRow
from airflow_provider_dgs.records.comparable import LEADING_BYTES
from airflow_provider_dgs.records.tables import to_rows
from airflow_provider_dgs.stores.base import Examiner, RowsAt, digest_of_value, rows_at, shortened
from airflow_provider_dgs.stores.files.filesystem import (
    Version,
    WritableFileSystem,
    current,
    digest_of,
    failing,
    live,
    with_data,
)
from airflow_provider_dgs.stores.files.naming import CONTENT, is_plain
from airflow_provider_dgs.stores.files.row_files import RowFiles, rows_in

_MAX_FILE_BYTES = 16 * 2**20
_Page = tuple[list[str | None], pa.Table]


class RowExaminer(Examiner):
    finds_by_key = False
    page_size = 250_000

    def __init__(self, files: RowFiles) -> None:
        self._files = files

    def present(self, places: list[str], key_types: tuple[str, ...] = (), *, wait: bool = True) -> set[str]:
        wanted = set(places)
        return {place for page in self.places() for place in wanted.intersection(page)}

    def places(self) -> Iterator[list[str]]:
        with failing("Reading", self._files.location):
            for version in with_data(self._files.versions()):
                for page in self._files.places(version):
                    yield [place for place in page if place is not None]

    def digests(self, places: Sequence[str], columns: Sequence[str]) -> dict[str, int]:
        wanted, old, current = set(places), dict[str, int](), dict[str, int]()
        with failing("Reading", self._files.location):
            for version in with_data(self._files.versions()):
                for place, digest in self._rows_of(version, wanted):
                    if version.is_current:
                        current[place] = NO_DIGEST if place in current else digest
                    else:
                        old[place] = digest if old.get(place, digest) == digest else NO_DIGEST
        return old | current

    def look(self, places: list[str], columns: Sequence[str]) -> RowsAt:
        """Find the rows at some places. A place that no current file has gets the row of its newest old version."""
        wanted = set(places)

        def found() -> Iterator[_Page]:
            versions = with_data(self._files.versions())
            sought = set(wanted)
            for group in [live(versions).values(), *([each] for each in reversed(versions) if not each.is_current)]:
                met: set[str | None] = set()
                for found_at, table in (page for each in group for page in self._pages_with(each, sought, columns)):
                    met.update(sought.intersection(found_at))
                    yield [place if place in sought else None for place in found_at], table
                sought -= met

        with failing("Reading", self._files.location):
            return rows_at(found(), wanted, columns)

    def places_at_risk(self) -> Iterator[list[str]]:
        """Yield the places in old versions, since such a version is deleted whole."""
        with failing("Reading", self._files.location):
            for version in (each for each in with_data(self._files.versions()) if not each.is_current):
                for page in self._files.places(version):
                    yield [place or NO_KEY for place in page]

    def rows(self, places: Collection[str] | None, *, max_bytes: int | None = None) -> Iterator[StoredRow]:
        with failing("Reading the rows of", self._files.location):
            for version in with_data(self._files.versions()):
                yield from rows_in(self._files, version, places)

    def _rows_of(self, version: Version, wanted: set[str]) -> Iterator[tuple[str, int]]:
        files = self._files
        for places, table in self._pages_with(version, wanted, files.key):
            chosen = [position for position, place in enumerate(places) if place in wanted]
            for position, row in zip(chosen, to_rows(table.take(chosen)) if chosen else (), strict=True):
                cells = sorted((k, v) for k, v in row.items() if k not in files.key and v not in (None, ""))
                yield str(places[position]), digest_of_value(cells) if cells else NO_DIGEST

    def _pages_with(self, version: Version, wanted: set[str], columns: Sequence[str]) -> Iterator[_Page]:
        """Yield a version's rows with their places, unless it has none of the wanted places."""
        if not columns:
            yield from ((page, pa.table({})) for page in (self._files.places(version) if wanted else ()))
        elif wanted and not all(map(wanted.isdisjoint, self._files.places(version))):  # keys are far cheaper than rows
            yield from self._files.rows(version, columns)


class FolderExaminer(Examiner):
    page_size = 1000

    def __init__(self, filesystem: WritableFileSystem, location: Location) -> None:
        self._filesystem = filesystem
        self._location = location

    def present(self, places: list[str], key_types: tuple[str, ...] = (), *, wait: bool = True) -> set[str]:
        with failing("Searching", self._location):
            found = self._filesystem.each(self._filesystem.versions, [self._location.name + place for place in places])
        return {place for place, versions in zip(places, found, strict=True) if with_data(versions)}

    def places(self) -> Iterator[list[str]]:
        with failing("Reading", self._location):
            yield from pages(filter(is_plain, self._filesystem.files_in(self._location.name)), SCAN_ROWS)

    def digests(self, places: Sequence[str], columns: Sequence[str]) -> dict[str, int]:
        with failing("Reading", self._location):
            found = self._filesystem.each(self._digest, places)
        return {place: digest for place, digest in zip(places, found, strict=True) if digest is not None}

    def look(self, places: list[str], columns: Sequence[str]) -> RowsAt:
        """Find the whole files at some places, each with the start of its content if that is asked for."""
        filesystem, unlisted = self._filesystem, set[str]()

        def start(place: str) -> bytes | None:
            try:
                versions = with_data(filesystem.versions(self._location.name + place)) if is_plain(place) else []
            except OSError:
                unlisted.add(place)
                return b""
            if not (versions and columns):
                return b"" if versions else None
            with filesystem.open_version(current(versions) or versions[-1]) as stream:
                return stream.read(LEADING_BYTES)

        with failing("Reading", self._location):
            starts = filesystem.each(start, places)
        found = {place: data for place, data in zip(places, starts, strict=True) if data is not None}
        contents = pa.table({CONTENT: pa.array(list(found.values()), pa.binary())})
        return rows_at([(list(found), contents)], found.keys(), columns)._replace(unclear=frozenset(unlisted))

    def rows(self, places: Collection[str] | None, *, max_bytes: int | None = None) -> Iterator[StoredRow]:
        filesystem, folder = self._filesystem, self._location.name
        with failing("Reading the files of", self._location):
            for place in filter(is_plain, filesystem.files_in(folder) if places is None else places):
                for version in with_data(filesystem.versions(folder + place)):
                    if max_bytes is not None and version.size > max_bytes:
                        raise InvalidError(
                            f"A file in {self._location} is under a legal hold, and the ledger cannot keep a version "
                            f"of over {max_bytes // 10**6} MB, so it was not overwritten. Write under another name, "
                            "or leave that item out until the hold is released."
                        )
                    with filesystem.open_version(version) as stream:
                        content = stream.read()
                    yield StoredRow(place, content, version.is_current, is_file=True)

    def _digest(self, place: str) -> int | None:
        if not is_plain(place) or not (versions := with_data(self._filesystem.versions(self._location.name + place))):
            return None
        if not 0 < versions[-1].size <= _MAX_FILE_BYTES:
            return NO_DIGEST
        with self._filesystem.open_version(versions[-1]) as stream:
            return shortened(bytes.fromhex(digest_of(stream)))
