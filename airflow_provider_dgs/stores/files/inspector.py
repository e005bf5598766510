"""Inspect a folder with all that is under it, or one file with those beside it that are named after it."""

from __future__ import annotations

import logging
import posixpath
import re
from collections import Counter
from collections.abc import Iterator, Set
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from typing import IO, Any
from urllib.parse import unquote

from airflow_provider_dgs.model.descriptions import Connections, Files
from airflow_provider_dgs.model.errors import NotFoundError
from airflow_provider_dgs.model.fault_points import fault_point
from airflow_provider_dgs.model.pacing import LogPace
from airflow_provider_dgs.model.places import Location, RecordedResource
from airflow_provider_dgs.model.subjects import CONTACT_KINDS
from airflow_provider_dgs.model.text import counted
from airflow_provider_dgs.stores import tokens
from airflow_provider_dgs.stores.base import StoreError
from airflow_provider_dgs.stores.files import naming
from airflow_provider_dgs.stores.files.connect import open_writable
from airflow_provider_dgs.stores.files.contents import FileContents, Flaw
from airflow_provider_dgs.stores.files.filesystem import ChangedError, Unreached, Version, failing
from airflow_provider_dgs.stores.files.layout import is_marker
from airflow_provider_dgs.stores.files.naming import BYTES, Address, folder_of
from airflow_provider_dgs.stores.files.s3 import MISSING, RefusedError
from airflow_provider_dgs.stores.files.searching import FileGatherer, FileSeeker, SearchedFile
from airflow_provider_dgs.stores.inspecting import (
    FoundRows,
    Inspector,
    Occurrence,
    Relation,
    SearchArea,
    SearchPlan,
    Sought,
    UnreadableError,
)
from airflow_provider_dgs.stores.seeking import CellReader

log = logging.getLogger(__name__)
#: So many unreadable whole files wait before the ledger is asked which of them it tracks.
_ASKED_TOGETHER = 1000
_DENIED = ("AccessDenied", "403", "InvalidObjectState")
#: A date in a file's name, with its time.
_DATE = re.compile(
    r"(?<![0-9])(?:(?:19|20)[0-9]{2}([-.]?)[01][0-9]\1[0-3][0-9]|[0-3][0-9][-.][0-3][0-9][-.](?:19|20)[0-9]{2})"
    r"(?:[-T_ ][0-2][0-9][-.:]?[0-5][0-9][-.:]?[0-5][0-9](?:\.[0-9]{1,6})?(?![0-9]))?[0-9]*"
)
#: A number that is as long as a phone's.
_NUMBER = re.compile(r"[0-9](?:[-. ()]{0,2}[0-9]){6}")
#: A date, a year or a running number in a file's name, and what stands for it in the name of the series.
_ISSUE = re.compile(r"[0-9](?:[-_.]?[0-9]){3}")
_ANY_ISSUE = "[0-9]*"


def area_of(resource: RecordedResource) -> SearchArea:
    """Give a written file, or the folder of a resource's part files or whole files."""
    location = resource.location
    if naming.parts_of(location.name):
        location = replace(location, name=folder_of(location.name))
    options = {name: resource.options.get(name) for name in ("format", "encoding", "delimiter", "header_line")}
    return SearchArea(location, Files(location.root + location.name, conn_id=resource.conn_id or None, **options))


def series_of(area: SearchArea) -> SearchArea | None:
    """Give the files beside a dated one whose names are the same up to the date, and go on with a digit."""
    location, files, _ = area
    assert isinstance(files, Files)
    if location is None or not (issue := _ISSUE.search(posixpath.basename(location.name))):
        return None
    folder = folder_of(location.name)
    series = replace(location, name=folder + issue.string[: issue.start()] + _ANY_ISSUE)
    return SearchArea(series, files.model_copy(update={"url": location.root + folder}))


def _prefix_of(location: Location) -> str:
    """Say how the paths of all files in the area of a file or folder begin."""
    name = posixpath.basename(location.name)
    return folder_of(location.name) + (posixpath.splitext(re.sub(r"(?i)\.gz\Z", "", name))[0] or name)


class FolderInspector(Inspector):
    def __init__(self, connections: Connections, area: SearchArea) -> None:
        assert isinstance(area.described, Files)
        address = Address.of(area.described)
        if address.scheme not in ("file", "s3"):
            raise UnreadableError(f"only disks and s3:// can be inspected, not {address.scheme}://")
        self._files = area.described.model_copy(update={"conn_id": address.conn_id})
        self._filesystem = open_writable(connections, address)
        series = area.location if area.location and area.location.name.endswith(_ANY_ISSUE) else None
        opened = replace(series, name=folder_of(series.name)) if series else area.location
        with failing("Opening", area.location or self._files.url):
            try:
                located = self._located(address.absolute, opened)
            except RefusedError as error:
                raise _missing(area.location or self._files.url) if error.code == "NoSuchBucket" else error from None
        self.location, self._is_series = series or located, bool(series)
        self._prefix = series.name.removesuffix(_ANY_ISSUE) if series else _prefix_of(self.location)
        near = (each for each in area.others if replace(each, name=self.location.name) == self.location)
        self._left_to_others = tuple(map(_prefix_of, near))
        self._pace = LogPace()

    def _entries(self, prefix: str) -> Iterator[Version | Unreached]:
        for entry in self._filesystem.everything(prefix):
            rest = entry.path[len(self._prefix) :]
            is_own = not self._is_series or (rest[:1].isdigit() and "/" not in rest)
            if is_own and not entry.path.startswith(self._left_to_others):
                yield entry

    def _located(self, path: str, recorded: Location | None) -> Location:
        filesystem, real = self._filesystem, self._filesystem.real(path)
        folder = real.rstrip("/") + "/"
        if recorded:
            is_folder = recorded.name.endswith("/")
        else:
            is_folder = real == folder or filesystem.is_folder(folder) or not filesystem.versions(real)
        now = filesystem.location(folder if is_folder else real)
        if recorded and now != recorded:
            raise StoreError(
                f"{recorded} is not where its name and connection now lead, by a symbolic link or to another server. "
                "Point them back or, if it moved, use `dgs resources rebind` or `dgs purge unregister`."
            )
        if not filesystem.has_folder(folder_of(now.name)):
            raise _missing(recorded or self._files.url)
        return now

    def relations(self) -> list[Relation]:
        sizes, parts = Counter[str](), set[str]()
        with failing("Listing", self.location):
            for entry in self._entries(self._prefix):
                sizes[self._relation_of(entry.path)] += entry.size if isinstance(entry, Version) else 0
                if folder_of(entry.path) == self.location.name and (resource := naming.parts_of(entry.path)):
                    parts.add(resource)
        own, at = self.location.name, self._filesystem.location
        # A file that is missing fails its search, so it comes last: it may have been renamed to one of the others.
        beside = [Relation(at(name), self._beside(name), bytes=sizes[name]) for name in sorted(sizes.keys() - {own})]
        if self._is_series:
            return beside
        return [*beside, Relation(self.location, self._files, bytes=sizes[own], parts=list(map(at, sorted(parts))))]

    def _relation_of(self, path: str) -> str:
        """Name the relation that a file is in. Files whose names may be personal share one, which is a pattern."""
        if path == self.location.name or self.location.name.endswith("/"):
            return self.location.name
        rest = unquote(path[len(self._prefix) :])
        has_number = _NUMBER.search(_DATE.sub("_", rest))
        is_personal = "@" in rest or has_number or tokens.uuids_in(rest) or not rest.isprintable()
        return f"{self._prefix}*" if is_personal else path

    def _beside(self, path: str) -> Files:
        format = None if naming.format_in(path) else self._files.format
        return self._files.model_copy(update={"url": self.location.root + path, "format": format})

    def search(self, relation: Relation, sought: Sought, plan: SearchPlan) -> Iterator[FoundRows]:
        seeker = FileSeeker(sought, plan)
        flaws = _Flaws(plan, seeks_ids=bool(seeker.seeker.index.mistakable))
        # A partition that is named after someone is reported once if none of its files has a row to show it.
        rowless, shown = dict[frozenset[Occurrence], FoundRows](), set[tuple[str, str]]()
        with failing("Inspecting", relation.location):
            for path, file in self._files_of(relation, seeker.seeker, flaws):
                location, rows = self._filesystem.location(path), seeker.search(file)
                if given := seeker.in_partition(file):
                    rowless.setdefault(given, FoundRows(given, file=location))
                if _is_of_whole_files(plan):
                    occurrences = given.union(*(each.occurrences for each in rows))
                    rows = iter([FoundRows(occurrences, place=_place_of(file.name))] if occurrences else ())
                for found in rows:
                    shown.update(each[1:3] for each in found.occurrences & given)
                    yield found._replace(file=location)
        yield from (found for given, found in rowless.items() if not shown.issuperset(each[1:3] for each in given))
        flaws.refuse()

    def identifiers(self, relation: Relation, kinds: Set[str], plan: SearchPlan) -> Iterator[tuple[str, list[Any]]]:
        gatherer, flaws = FileGatherer(kinds, plan), _Flaws(plan, seeks_ids=bool(kinds - CONTACT_KINDS))
        with failing("Inspecting", relation.location):
            for _, file in self._files_of(relation, gatherer.reader, flaws):
                yield from gatherer.gather(file)
        flaws.refuse()

    def _files_of(self, relation: Relation, reader: CellReader, flaws: _Flaws) -> Iterator[tuple[str, SearchedFile]]:
        """Yield each of a relation's files and old versions with its path. It is open until the next is taken."""
        own, written, top = relation.location.name, reader.plan.written, folder_of(self.location.name)
        files = area_of(written).described if written else relation.described
        assert isinstance(files, Files)
        number, name = 0, ""
        for number, (entry, stream) in enumerate(self._opened(own), 1):
            name = entry.path[len(top) :]
            is_own = written and written.location.name in (entry.path, naming.parts_of(entry.path))
            is_hidden = any(map(naming.is_hidden, name.split("/"))) or (is_marker(name) and name[-1:] != "/")
            is_purged = files.format != BYTES and (entry.path == own or (own == top and not is_hidden))
            file = SearchedFile(name, is_purged, written.key if written and is_own else ())
            if not isinstance(stream, Flaw | None):
                file.contents = FileContents(stream, entry.path, files, reader, file.key)
            yield entry.path, file
            if flaw := file.contents.flaw if file.contents else stream if isinstance(stream, Flaw) else None:
                flaws.add(flaw, name)
            if self._pace.is_due():
                log.info("Inspecting %s: %s so far.", relation.location, counted(number, "file"))
        # An empty folder is all that shows of a disk that is not mounted. Only whole files can leave one behind.
        is_bare = not number or (number == 1 and not name and files.format != BYTES and bool(written))
        if is_bare and own == self.location.name:
            raise _missing(self.location)

    def _opened(self, relation: str) -> Iterator[tuple[Version | Unreached, IO[bytes] | Flaw | None]]:
        """Yield each of a relation's entries with its bytes, or with why they cannot be read."""
        prefix = self._prefix if relation.endswith(("*", "/")) else relation
        for entry in (each for each in self._entries(prefix) if self._relation_of(each.path) == relation):
            if isinstance(entry, Unreached):
                yield entry, Flaw.LINKED if entry.is_link else Flaw.DENIED
                continue
            try:
                with self._open(entry) as stream:
                    yield entry, stream
            except ChangedError:  # it was replaced or deleted after the listing
                for version in self._filesystem.versions(entry.path):
                    with self._open(version) as stream:
                        yield version, stream

    @fault_point("inspection.files.open")
    @contextmanager
    def _open(self, version: Version) -> Iterator[IO[bytes] | Flaw | None]:
        """Open a version. On a disk, that is whatever has its name now: a log that grows is no reason to fail."""
        filesystem, opened = self._filesystem, None
        with ExitStack() as stack:
            try:
                if version.size:
                    opened = stack.enter_context(
                        filesystem.open_version(version) if version.id else filesystem.open(version.path)
                    )
            except OSError as error:
                code = error.code if isinstance(error, RefusedError) else None
                if isinstance(error, FileNotFoundError) or code in (*MISSING, "NoSuchVersion"):
                    raise ChangedError from None
                if not (isinstance(error, PermissionError) or code in _DENIED):
                    raise
                yield Flaw.DENIED
            else:
                yield opened


class _Flaws:
    """Counts the files of one relation that were not truly searched."""

    def __init__(self, plan: SearchPlan, *, seeks_ids: bool) -> None:
        self._seeks_ids = seeks_ids
        self._tracked = plan.tracked if _is_of_whole_files(plan) else None
        self._counts = Counter[Flaw]()
        self._unasked: list[tuple[str, Flaw]] = []

    def add(self, flaw: Flaw, name: str) -> None:
        """Count a file, unless it is a marker, a tracked whole file, or was searched as text for all that is sought."""
        is_of_contents = flaw in (Flaw.OPAQUE, Flaw.BROKEN)
        if (flaw is Flaw.BROKEN and not self._seeks_ids) or (is_of_contents and is_marker(name)):
            return
        if is_of_contents and self._tracked and _place_of(name):
            self._unasked.append((name, flaw))
        else:
            self._counts[flaw] += 1
        if len(self._unasked) >= _ASKED_TOGETHER:
            self._ask()

    def _ask(self) -> None:
        if self._tracked and self._unasked:
            tracked = self._tracked(sorted({name for name, _ in self._unasked}))
            self._counts.update(flaw for name, flaw in self._unasked if name not in tracked)
            self._unasked.clear()

    def refuse(self) -> None:
        self._ask()
        if reasons := [f"{counted(self._counts[flaw], 'file')} {flaw.value}" for flaw in Flaw if self._counts[flaw]]:
            error = UnreadableError(f"all was searched except {'; and '.join(reasons)}")
            error.has_read_the_rest = not self._counts[Flaw.DENIED]
            raise error


def _is_of_whole_files(plan: SearchPlan) -> bool:
    return bool(plan.written and plan.written.options.get("format") == BYTES)


def _place_of(name: str) -> str | None:
    return name if naming.is_plain(name) else None


def _missing(what: object) -> NotFoundError:
    return NotFoundError(
        f"There is no file or folder at {what}, which is no proof that its data is gone. Check the name and the "
        "connection, and that this worker has its disk. A glob cannot be inspected."
    )
