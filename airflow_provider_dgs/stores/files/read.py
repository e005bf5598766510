"""Read files, and tell which written places their rows came from."""

from __future__ import annotations

import io
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import replace
from functools import cached_property
from itertools import groupby
from typing import IO, Any, NamedTuple

import pyarrow as pa

from airflow_provider_dgs.formats.choice import format_for
from airflow_provider_dgs.formats.fields import FieldPath, fold, starts_of
from airflow_provider_dgs.model.descriptions import Files, code_page
from airflow_provider_dgs.model.errors import InvalidError, names
from airflow_provider_dgs.model.fault_points import fault_point
from airflow_provider_dgs.model.places import Location
from airflow_provider_dgs.model.schemas import Schema, Site, Traced
from airflow_provider_dgs.records.columns import to_values
from airflow_provider_dgs.records.keys import place_of, places_of
from airflow_provider_dgs.records.tables import ABSENT, ID, data_fields, from_rows, is_tracking, to_rows
from airflow_provider_dgs.stores.base import RowOrigin, Source
from airflow_provider_dgs.stores.files.filesystem import FileSystem, failing
from airflow_provider_dgs.stores.files.finding import FoundFiles, find
from airflow_provider_dgs.stores.files.naming import (
    BYTES,
    CONTENT,
    PATH,
    Partition,
    folders_above,
    options_for,
    partition_of,
    parts_of,
)
from airflow_provider_dgs.stores.key_listing import KeyListing

MAX_FILE_BYTES = 128 * 2**20
_TABLE_BYTES = 16 * 2**20
#: Each row's position in the list of files that were read. As a tracking field it stays out of payloads.
_FILE = f"{ID}_of the file"
_WHOLE_FILES = pa.schema({PATH: pa.string(), CONTENT: pa.binary(), _FILE: pa.int64()})


class _LackingFields:
    """Refuses files that may have a named field under another name.

    A field of JSON may be optional, so a file may lack it in every row. That hides nobody if the file has no field
    that the files with it lack.

    :param named: The fields that ``subjects`` and ``expiry_field`` name.
    """

    def __init__(self, named: Sequence[str]) -> None:
        self._named = named
        self._paths: list[FieldPath] = []
        self._columns: set[str] = set()
        #: By named field: the fields of the files that have it, and those of the others, each with one such file.
        self._beside: dict[str, set[str]] = {}
        self._instead: dict[str, dict[str, str]] = {name: {} for name in named}

    def begin_file(self, label: str) -> None:
        self._paths, self._columns = [FieldPath(name, label) for name in self._named], set()

    def see(self, table: pa.Table) -> None:
        self._columns.update(data_fields(table.schema))
        for path in self._paths:
            if path.name not in table.column_names and not path.is_seen:
                path.values(table)

    def end_file(self, label: str) -> None:
        for path in self._paths:
            fields = set(map(fold, self._columns | path.passed))
            if path.is_seen or path.name in self._columns:
                self._beside.setdefault(path.name, set()).update(fields)
            else:
                self._instead[path.name] = dict.fromkeys(fields, label) | self._instead[path.name]

    def require_none_hidden(self) -> None:
        """Refuse files that may hide a field, after the last has ended. If no file has it, the reader says so."""
        for name, beside in self._beside.items():
            if strange := sorted(self._instead[name].keys() - beside):
                raise InvalidError(
                    f"subjects or expiry_field names {name!r}, which no row of {self._instead[name][strange[0]]} has. "
                    "That file has other fields than those with it, so it may be there under another name, and "
                    "erasure or expiry would miss those rows. Read such files with a reader of their own or, if they "
                    "are about nobody, give their rows the field as null."
                )


class _File(NamedTuple):
    real_path: str
    #: None where each row has fields of its own.
    header: tuple[str, ...] | None


def _read_whole(stream: IO[bytes], label: str) -> bytes:
    if stream.seek(0, io.SEEK_END) > MAX_FILE_BYTES:
        raise InvalidError(
            f'{label} is larger than {MAX_FILE_BYTES // 2**20} MiB, the limit for format="bytes". Split it, or leave '
            "it out with a glob."
        )
    stream.seek(0)
    return stream.read()


def _alike(name: str, columns: Sequence[str]) -> list[str]:
    """List the columns that can be meant by a name, the exact one first."""
    return sorted((each for each in columns if fold(each) == fold(name)), key=name.__ne__)


def fields_for(folder: str, name: str, wanted: Sequence[str]) -> Partition:
    """Return the partition fields of the file ``name`` under a URL's fixed ``folder``, as the task spells them.

    A partition that the URL itself names is the same for every row, and counts only if the task asks for its field.
    """
    asked = {fold(each): each for each in wanted}
    named = {column: value for column, value in partition_of(folder).items() if fold(column) in asked}
    columns = named | partition_of(name)
    return {asked.get(fold(column), column): value for column, value in columns.items() if not is_tracking(column)}


def _with_fields(table: pa.Table, fields: Mapping[str, str | None], label: str) -> pa.Table:
    """Add partition fields to a file's rows. Where a row has such a field of its own, that one stands."""
    for name, value in fields.items():
        if not all(text.encode(errors="replace").decode() == text for text in (name, value or "")):
            raise InvalidError(f"The name of a partition folder of {label} is not UTF-8. Rename it.")
        stored = next((each for each in (name, *table.column_names) if _is_column(table, each, name)), None)
        if stored is None:
            table = table.append_column(name, pa.repeat(pa.scalar(value, pa.string()), len(table)))
        else:
            table = _filled(table, stored, name, value)
    return table


def _is_column(table: pa.Table, column: str, name: str) -> bool:
    return column in table.column_names and fold(column) == fold(name)


def _filled(table: pa.Table, stored: str, name: str, value: str | None) -> pa.Table:
    """Rename the file's column ``stored`` to ``name``. Rows of JSON that lack it get the folder's value."""
    if ABSENT not in table.column_names:
        return table.rename_columns({stored: name})
    rows = to_rows(table)
    for row in rows:
        row[name] = row.pop(stored, value)
    filled = from_rows(rows, {})
    for column in table.column_names:
        if is_tracking(column) and column != ABSENT:  # a file may keep its key under such a name
            filled = filled.append_column(column, table[column])
    return filled


class FileSource(Source):
    may_be_handmade = True

    def __init__(self, filesystem: FileSystem, files: Files, path: str, wanted: Sequence[str]) -> None:
        self._filesystem = filesystem
        self._files = files
        self._path = path
        self._named = wanted
        path_starts = (name.partition(".")[0] for name in wanted)
        self._wanted = list(dict.fromkeys([*wanted, *path_starts, *(files.key or ()), *(files.columns or ())]))
        self._read: list[_File] = []
        self._spellings: dict[str, str] = {}
        #: The fields that no writer stored, since they are in the names of folders.
        self._from_folders: set[str] = set()
        self._lacking = _LackingFields(wanted)
        self.location = filesystem.location(filesystem.real(path))
        self.watched = [filesystem.location("")]
        self.item_type = "File" if files.format == BYTES else "FileRow"

    def fetch(self, keys: Sequence[str], item: Mapping[str, Any], size: int) -> Iterator[pa.Table]:
        with failing("Reading", self.location):
            found = find(self._filesystem, self._path, item, self._files.format, str(self.location))
            opened = self._opened(found, may_name=not item)
            if self._files.format == BYTES:
                yield from self._whole_files(opened, size)
            else:
                for name, real_path, stream, label in opened:
                    partition = fields_for(found.folder, name, self._wanted)
                    yield from self._rows(name, real_path, stream, label, size, partition)
                self._lacking.require_none_hidden()

    def key_listing(self, also: Sequence[str], *, sees_all: bool) -> KeyListing:
        self._wanted = list(dict.fromkeys([*self._wanted, *also]))  # so that a header may spell them otherwise
        return KeyListing([PATH] if self._files.format == BYTES else self._files.key, self._files.conn_id, self._again)

    def _again(self, size: int) -> Iterator[pa.Table]:
        """Read the rows once more or, of whole files, only list the names."""
        if self._files.format == BYTES:
            with failing("Listing", self.location):
                found = find(self._filesystem, self._path, {}, BYTES, str(self.location))
            yield pa.table({PATH: pa.array(found.names, pa.string())})
        else:
            source = FileSource(self._filesystem, self._files, self._path, self._named)
            source.written, source._wanted = self.written, self._wanted
            yield from source.fetch((), {}, size)

    def _opened(self, found: FoundFiles, *, may_name: bool) -> Iterator[tuple[str, str, IO[bytes], str]]:
        for number, name in enumerate(found.names, 1):
            real_path = self._filesystem.real(found.folder + name)
            label = str(self.location)
            if found.is_listed and may_name and not (partition_of(name) or self._may_be_key(real_path)):
                label = str(self._filesystem.location(found.folder + name))
            elif found.is_listed:
                label = f"file {number:,} of {len(found.names):,}, in the order of their names, in {label}"
            with ExitStack() as stack, failing("Reading", label):
                try:
                    stream = stack.enter_context(self._filesystem.open(real_path))
                except FileNotFoundError:
                    if found.is_listed:  # erased since
                        continue
                    raise
                yield name, real_path, stream, label

    def _may_be_key(self, path: str) -> bool:
        if self._files.format == BYTES:
            return True
        return any(self._filesystem.location(folder) in self.written for folder in folders_above(path))

    @fault_point("files.note_read")
    def _note(self, file: _File) -> int:
        if self._read and self._read[-1].header == file.header:  # so that a million files share one header
            file = _File(file.real_path, self._read[-1].header)
        self._read.append(file)
        return len(self._read) - 1

    def _whole_files(self, opened: Iterator[tuple[str, str, IO[bytes], str]], size: int) -> Iterator[pa.Table]:
        yield self._checked(_WHOLE_FILES.empty_table(), str(self.location))
        rows: list[dict[str, Any]] = []
        buffered = 0
        for name, real_path, stream, label in opened:
            if name.encode(errors="replace").decode() != name:
                raise InvalidError(f"The name of {label} is not UTF-8. Rename it.")
            rows.append({PATH: name, CONTENT: _read_whole(stream, label), _FILE: self._note(_File(real_path, None))})
            buffered += len(rows[-1][CONTENT])
            if len(rows) == size or buffered >= _TABLE_BYTES:
                yield pa.Table.from_pylist(rows, _WHOLE_FILES)
                rows, buffered = [], 0
        if rows:
            yield pa.Table.from_pylist(rows, _WHOLE_FILES)

    def _rows(
        self, name: str, real_path: str, stream: IO[bytes], label: str, size: int, partition: Partition
    ) -> Iterator[pa.Table]:
        options = options_for(self._files, name, label)
        options = replace(options, encoding=options.encoding or self._written_in(self._resources_of(real_path)[0]))
        number, seen, count = None, dict[str, None](), 0
        self._lacking.begin_file(label)
        stored = [field for field in self._wanted if field not in partition]
        for table in format_for(options, label).read(stream, stored, size):
            table = table if options.format == "jsonl" else self._spelled_as_before(table)
            header = None if options.format == "jsonl" else tuple(table.column_names)
            number = self._note(_File(real_path, header)) if number is None else number
            if table.num_columns:
                self._from_folders.update(field for field in partition if not _alike(field, table.column_names))
                table = _with_fields(table, self._spelled_as_wanted(partition, table), label)
            seen |= dict.fromkeys(table.column_names)
            count += len(table)
            self._lacking.see(table)
            if not table.num_columns:
                continue
            ours = (_FILE,) if header is None else (_FILE, ABSENT)
            table = table.select([column for column in table.column_names if column not in ours])
            table = table if header is None else self._checked(table, label)
            yield table.append_column(_FILE, pa.repeat(pa.scalar(number, pa.int64()), len(table)))
        if count:
            self._require_columns(list(seen), label)
            self._lacking.end_file(label)

    def _spelled_as_wanted(self, partition: Partition, table: pa.Table) -> Partition:
        """Spell partition fields as the file's own columns do, unless the task names them."""
        return {
            name if name in self._wanted else [*_alike(name, table.column_names), name][0]: value
            for name, value in partition.items()
        }

    def _spelled_as_before(self, table: pa.Table) -> pa.Table:
        """Spell columns as the first file did, so that each is one field however headers differ."""
        folds = {name: fold(name) for name in table.column_names if not is_tracking(name)}
        counts = Counter(folds.values())
        free = (name for name, folded in folds.items() if counts[folded] == 1 and name not in self._wanted)
        first = {name: self._spellings.setdefault(folds[name], name) for name in free}
        return table.rename_columns([first.get(name, name) for name in table.column_names])

    def _checked(self, table: pa.Table, label: str) -> pa.Table:
        self._require_columns(data_fields(table.schema), label)
        if missing := [name for name in self._named if not starts_of(name, table.column_names, label)]:
            raise InvalidError(f"subjects or expiry_field names {names(missing)}, which {label} does not have.")
        return table

    def _require_columns(self, present: list[str], label: str) -> None:
        if missing := [name for name in self._files.columns or () if name not in present]:
            raise InvalidError(f"columns names {names(missing)}, which {label} does not have. Correct the list.")

    @cached_property
    def site(self) -> Site:
        name = self.location.name
        with failing("Reading", self.location):
            is_folder = not self._filesystem.is_file(self._path) and self._filesystem.is_folder(
                self._path.rstrip("/") + "/"
            )
        return Site(replace(self.location, name=name.rstrip("/") + "/" if is_folder else name), self._files.conn_id)

    def trace(self, fields: Mapping[str, str | None]) -> Traced:
        return Traced.whole(Schema(self.site, fields), list(fields))

    def files(self, rows: pa.Table) -> list[str]:
        numbers = rows[_FILE].to_pylist()
        names = {number: str(self._filesystem.location(self._read[number].real_path)) for number in set(numbers)}
        return [names[number].removeprefix("file://") for number in numbers]

    def payload(self, rows: pa.Table) -> pa.Table:
        fields = data_fields(rows.schema)
        chosen = [name for name in self._files.columns or fields if name in fields]
        return rows.select([*chosen, ABSENT] if ABSENT in rows.column_names else chosen)

    def origins(self, rows: pa.Table, keys: Mapping[Location, Sequence[str]]) -> Iterator[RowOrigin]:
        if not keys:
            return
        places: dict[Location, dict[int, str | None]] = {}
        whole: dict[Location, list[int]] = {}
        start = 0
        for number, run in groupby(rows[_FILE].to_pylist()):
            file, positions = self._read[number], range(start, start + sum(1 for _ in run))
            start = positions.stop
            for where in map(self._filesystem.location, self._resources_of(file.real_path)):
                if where not in keys:
                    continue
                by_position = places.setdefault(where, {})
                if where.name.endswith("/"):
                    by_position.update(dict.fromkeys(positions, file.real_path[len(where.name) :]))
                elif self._files.format == BYTES:
                    whole.setdefault(where, []).extend(positions)
                else:
                    found = _places(rows.slice(positions.start, len(positions)), file, keys[where], where)
                    self._require_same_keys(found, where)
                    by_position.update(zip(positions, found, strict=True))
        fields = frozenset(data_fields(self.payload(rows).schema)).difference(self._from_folders)
        for where, by_position in places.items():
            columns = frozenset([CONTENT]) if where.name.endswith("/") else fields.difference(keys[where])
            yield RowOrigin(where, by_position, columns, whole.get(where, ()))

    def _written_in(self, resource: str) -> str | None:
        """Return the encoding that a resource's writer stated, if it has a writer."""
        encoding: str | None = self.written.get(self._filesystem.location(resource), {}).get("encoding")
        return encoding

    def _require_same_keys(self, places: list[str | None], where: Location) -> None:
        asked, written = code_page(self._files.encoding), code_page(self._written_in(where.name))
        if asked not in (None, written) and not all(place.isascii() for place in places if place):
            raise InvalidError(
                f"{where} has tracked rows that were not written with encoding={self._files.encoding!r}, so their keys "
                "would read differently and what is read could not be erased with them. Leave encoding= out or, "
                "if the file does have that encoding, first run the task that writes it with the same encoding=."
            )

    def _resources_of(self, path: str) -> list[str]:
        """List the names of the resources that a file could belong to."""
        return [parts_of(path) or path, *folders_above(path)]


def _places(rows: pa.Table, file: _File, key: Sequence[str], where: Location) -> list[str | None]:
    if file.header is not None:
        if missing := [name for name in key if not _alike(name, file.header)]:
            raise InvalidError(
                f"{where} holds tracked rows under the key {names(key)}, but as it is read now it has no column "
                f"{names(missing)}, so they could not be erased with them. Read it with the delimiter and header_line "
                "that it was written with, or restore the column's name."
            )
        return places_of([rows[_alike(name, file.header)[0]] for name in key])
    parts = []
    for name in key:
        columns = [to_values(rows[each]) for each in _alike(name, rows.column_names)] or [[None] * len(rows)]
        parts.append([next((v for v in values if v is not None), None) for values in zip(*columns, strict=True)])
    return [place_of(values) for values in zip(*parts, strict=True)]
