"""The kind of store for files on a disk or in a bucket: rows in files, or whole files in a folder."""

from __future__ import annotations

import os
import posixpath
import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import partial
from typing import Any
from urllib.parse import unquote

from airflow_provider_dgs.formats.base import Options
from airflow_provider_dgs.model.descriptions import Connections, Files
from airflow_provider_dgs.model.entities import Entity, printable
from airflow_provider_dgs.model.errors import DgsError, InvalidError
from airflow_provider_dgs.model.places import Location, RecordedResource
from airflow_provider_dgs.model.schemas import Schema, Site
from airflow_provider_dgs.model.sql_text import fits
from airflow_provider_dgs.model.tracking import On
from airflow_provider_dgs.stores.abilities import (
    Censor,
    Crawl,
    Delete,
    Examine,
    Extent,
    Narrowing,
    SampledRows,
    Storage,
    TargetColumns,
    WholeFile,
)
from airflow_provider_dgs.stores.base import Eraser, Examiner, Source, Target, TargetShape
from airflow_provider_dgs.stores.expiring import Expiry, Swept
from airflow_provider_dgs.stores.files import connect, inspector, naming, purge
from airflow_provider_dgs.stores.files.backups import FileBackup, remove_backup
from airflow_provider_dgs.stores.files.connect import open_filesystem, open_writable
from airflow_provider_dgs.stores.files.delete import FolderEraser, RowEraser
from airflow_provider_dgs.stores.files.describe import FileListing
from airflow_provider_dgs.stores.files.examine import FolderExaminer, RowExaminer
from airflow_provider_dgs.stores.files.filesystem import FolderEntries, failing, missing
from airflow_provider_dgs.stores.files.finding import WILDCARD, may_find
from airflow_provider_dgs.stores.files.naming import BYTES, PATH, Address, folder_of
from airflow_provider_dgs.stores.files.read import FileSource
from airflow_provider_dgs.stores.files.row_files import RowFiles
from airflow_provider_dgs.stores.files.track import FileSourceKey, FolderScanner, RowScanner, select
from airflow_provider_dgs.stores.files.whole_files import whole_files
from airflow_provider_dgs.stores.files.write import FolderTarget, RowTarget
from airflow_provider_dgs.stores.inspecting import Inspect, Inspector, SearchArea
from airflow_provider_dgs.stores.purging import ChooseNames, Expanded, Purge, Purger, PurgeScope, PurgeTerms
from airflow_provider_dgs.stores.tracking import Scanner, SourceKey, Track

_SUFFIX = re.compile(r"\.(csv|tsv|jsonl|ndjson|json|parquet|pq|orc|txt|pdf)(\.gz)?\Z", re.IGNORECASE)
#: A folder with more files than this is one dataset.
_SEPARATE = 100
_WILD = re.compile(r"[*?[{]")
_PARTS = re.compile(r"part-\*\.dgs\.\w+")


class FilesKind(Track, Examine, Delete, Purge, Inspect):
    needs_backup_folder = restore_purges = True
    source_key_type = FileSourceKey
    writes_risk_other_places = True

    def locate(self, connections: Connections, described: Files) -> Location:
        address = Address.of(described)
        if "*" in address.path:
            raise InvalidError(f"{described.url} is a glob. Name one file or one folder.")
        filesystem = open_writable(connections, address)
        with failing("Opening", described.url):
            path = filesystem.real(address.absolute)
            if not path.endswith("/") and filesystem.is_file(path):
                return filesystem.location(naming.parts_of(path) or path)  # a writer's part files are one resource
            if filesystem.has_folder(folder := path.rstrip("/") + "/"):
                return filesystem.location(folder)
        raise InvalidError(f"There is no file or folder at {described.url}. Check the name, and the connection.")

    def relocate(
        self, connections: Connections, old: RecordedResource, conn_id: str, to: str | None
    ) -> RecordedResource:
        was = old.location
        has_parts = naming.parts_of(was.name) == was.name
        path = folder_of(was.name) if has_parts else was.name
        address = Address(was.schema, was.database, path, conn_id or None)
        if to is not None:
            address = Address.of(Files(to, conn_id=conn_id or None))
        filesystem = open_writable(connections, address)
        with failing("Opening", to or was):
            name = filesystem.real(address.absolute)
            folder = name.rstrip("/") + "/"
            if has_parts:
                name = naming.parts_in(folder, was.name.rpartition(".")[2])
            elif was.name.endswith("/"):
                name = folder
            elif name.endswith("/") or naming.is_reserved(name):
                raise InvalidError(f"{was} is one file. Give its new name in full, which is not that of a part file.")
            filesystem.check_erasable(name)
        return replace(old, location=filesystem.location(name), conn_id=address.conn_id or "")

    def contains(self, outer: Location, inner: Location) -> bool:
        """Whether ``inner`` is under a folder, or is one of a writer's part files."""
        if replace(outer, name=inner.name) != inner:
            return False
        if outer.name.endswith("/"):
            return inner.name.startswith(outer.name)
        folder, parts, suffix = outer.name.rpartition("/part-*.dgs.")
        is_part = bool(parts) and inner.name.startswith(f"{folder}/part-") and inner.name.endswith(f".dgs.{suffix}")
        return is_part or outer == inner

    def may_read(self, source: Location, resource: Location) -> bool:
        return replace(source, name=resource.name) == resource and may_find(source.name, resource.name)

    def require_apart(self, location: Location, others: Sequence[Location]) -> None:
        """Any file under a folder of whole files can be one of its places, so nothing else may be tracked there."""
        for other in others:
            pairs = ((location.name, other.name), (other.name, location.name))
            if other != location and any(outer.endswith("/") and inner.startswith(outer) for outer, inner in pairs):
                raise InvalidError(
                    f"{location} and {other}, which has tracked copies, lie one inside the other, so one file could "
                    'be two places. Give each format="bytes" target a folder that no other target is in.'
                )

    def label(self, location: Location, censor: Censor) -> str:
        """Name files without their own names, their partitions' values, or any other part with a subject in it."""
        *folders, file = location.name.split("/")
        suffix = _SUFFIX.search(file)
        # A source's last step may be a folder, but nothing tells that from a file without a suffix.
        last = file and f"*{suffix[0].lower() if suffix else ''}"
        name = "/".join([*(_folder_label(each, censor) for each in folders), last])
        return str(replace(location, database=censor.masked(location.database), name=name))

    def entity(self, location: Location) -> Entity:
        """Name a pattern as a file in the folder where its wildcards begin, and part files as their folder."""
        path = location.name
        wild = _WILD.search(path)
        cut = path.rindex("/", 0, wild.start() if wild else len(path)) + 1
        folder, name = Entity([("folder", printable(location.root + path[:cut], 700).rstrip("/") + "/")]), path[cut:]
        return folder if not name or _PARTS.fullmatch(name) else folder.child("file", name)

    def lineage_name(self, location: Location, address: Callable[[], tuple[str, int | None] | None]) -> tuple[str, str]:
        """Name a pattern, part files and partitions by their folder, so that its writer and its readers agree."""
        path = naming.parts_of(location.name) or location.name
        if wild := _WILD.search(path):
            path = folder_of(path[: wild.start()])
        if path.endswith("/") or not naming.format_in(path):
            path = path.rstrip("/")
            while naming.column_of(posixpath.basename(path)):
                path = posixpath.dirname(path)
        return (location.root, path.lstrip("/") or "/") if location.database else ("file", path or "/")

    @contextmanager
    def open_source(self, connections: Connections, described: Files, wanted: Sequence[str]) -> Iterator[Source]:
        yield _source(connections, described, wanted)

    def sample(self, connections: Connections, described: Files, rows: int, size: int) -> Iterator[SampledRows]:
        listing = _listing_of_rows(connections, described)
        paths = listing.paths[::-1]
        if listing.site.location.schema == "file":
            with suppress(OSError):  # reading will say what is wrong
                paths = sorted(paths, key=os.path.getmtime, reverse=True)
        for number, path in enumerate(paths):
            source = FileSource(listing.filesystem, described, path, listing.partition_fields(path))
            yield from (SampledRows(source.payload(each), number > 0) for each in source.fetch((), {}, size))

    def storage(self, connections: Connections, described: Files) -> Storage:
        listing = _listing_of_rows(connections, described)
        formats = {described.format or naming.format_in(path) for path in listing.paths}
        is_local = listing.site.location.schema == "file" and not WILDCARD.search("".join(listing.paths))
        is_whole = not (described.columns or any(map(listing.partition_fields, listing.paths)))
        return Storage(formats == {"csv"}, listing.paths if formats == {"parquet"} and is_local and is_whole else None)

    def whole_files(
        self, connections: Connections, described: Files, url: str | None, *, only_read: bool
    ) -> Sequence[WholeFile] | None:
        return whole_files(connections, described, url, described.format if only_read else BYTES)

    def narrowing(self, described: Files) -> Narrowing:
        return Narrowing(columns=bool(described.columns))

    def describe(self, connections: Connections, described: Files) -> Schema:
        listing = FileListing(connections, described)
        return listing.schema(listing.site, listing.paths, files=len(listing.paths))

    def crawl(self, connections: Connections, described: Files, crawl: Crawl) -> Iterator[Schema | DgsError]:
        """Describe each dataset under a URL.

        A folder of partitions, of part files or of very many files is one dataset. Any other file is its own.
        """
        listing, folders = FileListing(connections, described), defaultdict(list)
        if described.format == BYTES:
            yield listing.schema(listing.site, listing.paths)
            return
        for path in listing.paths:
            steps = folder_of(path).split("/")
            top = next((depth for depth, step in enumerate(steps) if naming.column_of(step)), len(steps) - 1)
            folders["/".join(steps[:top]) + "/"].append(path)
        for folder, paths in folders.items():
            is_part = (folder_of(path) != folder or posixpath.basename(path).startswith("part-") for path in paths)
            is_one = len(paths) > _SEPARATE or any(is_part)
            for name, members in [(folder, paths)] if is_one else [(path, [path]) for path in paths]:
                if fits(posixpath.basename(name.rstrip("/")), crawl.exclude):
                    continue
                try:
                    site = Site(listing.filesystem.location(name), described.conn_id)
                    yield listing.schema(site, members, **({"files": len(members)} if is_one else {}))
                except DgsError as error:
                    yield error

    def extent(self, connections: Connections, described: Files) -> Extent:
        listing, size = FileListing(connections, described), 0
        for path in listing.paths:
            with failing("Reading", listing.site.location), listing.filesystem.open(path) as stream:
                size += stream.seek(0, os.SEEK_END)
        return Extent(super().extent(connections, described).rows, size)

    def description_of(self, entity: Entity, conn_id: str | None) -> Files | None:
        key, folder = entity.pairs[0]
        return Files(folder + (entity.get("file") or ""), conn_id=conn_id) if key == "folder" else None

    def description_at(self, site: Site) -> Files:
        return Files(site.location.root + site.location.name, conn_id=site.conn_id)

    def target_columns(self, described: Files) -> TargetColumns:
        return TargetColumns(described.key or naming.key_of(described), described.columns, described.dgs_id_column)

    @contextmanager
    def open_target(self, connections: Connections, described: Files, shape: TargetShape) -> Iterator[Target]:
        filesystem, name, conn_id, options = connect.resolve(connections, described)
        opened: Target
        with failing("Opening", filesystem.location(name)):
            if options.format == BYTES:
                opened = FolderTarget(filesystem, name, conn_id, shape)
            else:
                opened = RowTarget(RowFiles(filesystem, name, shape.key, options), conn_id, shape)
        yield opened

    @contextmanager
    def open_scanner(self, connections: Connections, described: Files) -> Iterator[Scanner]:
        yield (FolderScanner if described.format == BYTES else RowScanner)(connections, described)

    def source_key(self, connections: Connections, described: Files, on: On) -> tuple[Location, str, SourceKey]:
        filesystem = open_filesystem(connections, address := Address.of(described))
        files = select(filesystem, address.absolute, described)
        found = FileSourceKey(label=described.url, on=on, files=files)
        if described.key or described.format == BYTES:
            found.require_key(described.key or [PATH])
        return filesystem.location(""), files.prefix, found

    def site_without_looking(self, connections: Connections, described: Files) -> Site:
        return _source(connections, described, ()).site

    @contextmanager
    def examine(self, connections: Connections, resource: RecordedResource) -> Iterator[Examiner]:
        location = resource.location
        opened: Examiner
        with failing("Opening", location):
            filesystem = connect.reopen(connections, location, resource.conn_id or "")
            if resource.options["format"] == BYTES:
                opened = FolderExaminer(filesystem, location)
                opened.missing_part = None if filesystem.has_folder(location.name) else missing("The folder")
            else:
                opened = RowExaminer(
                    files := RowFiles(filesystem, location.name, resource.key, Options(**resource.options))
                )
                if files.lacks_a_file(files.versions()):
                    opened.missing_part = missing("A part file" if files.has_parts else "The file")
        yield opened

    @contextmanager
    def open_erasers(self, connections: Connections, conn_id: str) -> Iterator[Callable[[RecordedResource], Eraser]]:
        yield partial(_open_eraser, connections)

    def given_name(self, described: Files) -> str:
        return described.url

    def expand(self, connections: Connections, described: Files, choose: ChooseNames) -> list[Expanded]:
        """List the folders that a URL with ``*`` stands for. Each URL comes back absolute, as the ledger keeps it."""
        address = Address.of(described)
        filesystem, path = open_writable(connections, address), address.absolute
        above, pattern = posixpath.split(path.rstrip("/"))
        root = "" if address.scheme == "file" else f"{address.scheme}://{address.bucket}"

        def at(inner: str) -> Files:
            return described.model_copy(update={"url": root + inner, "conn_id": address.conn_id})

        if "*" not in pattern:
            return [Expanded(at(path))]
        above = above.rstrip("/") + "/"
        with failing("Listing", filesystem.location(above)):
            entries = filesystem.entries(above) if filesystem.has_folder(above) else FolderEntries([], [], [])
        existing = sorted(name for each in entries.folders if (name := each[len(above) : -1])[0] not in "._")
        files = (posixpath.basename(each.path) for each in entries.versions)
        if not any(fits(name, [pattern]) for name in existing) and any(fits(name, [pattern]) for name in files):
            raise InvalidError(
                f"In a purge target * stands for folders, but {pattern!r} fits only files. Give the folder "
                f"{filesystem.location(above)} itself, with sparse=True if its files have different columns."
            )
        folders = (f"{above}{name}/" for name in choose(pattern, existing, filesystem.location(above)))
        return [Expanded(at(folder), filesystem.location(filesystem.real(folder))) for folder in folders]

    @contextmanager
    def open_purgers(self, connections: Connections, conn_id: str | None) -> Iterator[Callable[[PurgeScope], Purger]]:
        yield partial(purge.FilePurger, connections)

    def expire(
        self,
        connections: Connections,
        scope: PurgeScope,
        others: Mapping[Location, PurgeScope],
        expiry: Expiry,
        terms: PurgeTerms,
    ) -> Iterator[Swept]:
        from airflow_provider_dgs.stores.files.expiry import FileSweeper

        return FileSweeper(connections, scope, expiry).sweep(terms)

    def backup_location(self, target: Location, place: Mapping[str, Any]) -> Location:
        return FileBackup.at(place).location

    def drop_backup(
        self, connections: Connections, described: Files, target: Location, place: Mapping[str, Any]
    ) -> None:
        remove_backup(connections, FileBackup.at(place))

    def area_of_written(self, resource: RecordedResource) -> SearchArea:
        return inspector.area_of(resource)

    def area_around(self, described: Files, location: Location | None) -> SearchArea:
        return SearchArea(location, described)

    def series_of(self, area: SearchArea) -> SearchArea | None:
        return inspector.series_of(area)

    @contextmanager
    def open_inspector(self, connections: Connections, area: SearchArea) -> Iterator[Inspector]:
        yield inspector.FolderInspector(connections, area)


def _source(connections: Connections, files: Files, wanted: Sequence[str]) -> FileSource:
    address = Address.of(files)
    return FileSource(open_filesystem(connections, address), files, address.absolute, wanted)


def _listing_of_rows(connections: Connections, files: Files) -> FileListing:
    if files.format == BYTES:
        raise InvalidError('This needs columns, and format="bytes" has none.')
    return FileListing(connections, files)


def _open_eraser(connections: Connections, resource: RecordedResource) -> Eraser:
    location = resource.location
    filesystem = connect.reopen(connections, location, resource.conn_id or "")
    with failing("Opening", location):
        connect.refuse_table(filesystem, location.name)
    if resource.options["format"] == BYTES:
        return FolderEraser(filesystem, location.name)
    return RowEraser(RowFiles(filesystem, location.name, resource.key, Options(**resource.options)))


def _folder_label(name: str, censor: Censor) -> str:
    key, is_partition, _ = unquote(name).partition("=")
    is_personal = "@" in key or key.isdigit() or censor.may_mention(key)
    return "*" if is_personal else f"{key}=*" if is_partition else name
