"""Write rows to files, and whole files to a folder, in which each file's relative name is a place."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager, suppress
from dataclasses import asdict
from functools import cache, partial
from typing import Any

import pyarrow as pa

from airflow_provider_dgs.formats.base import Addition, DropByPlace
from airflow_provider_dgs.model.errors import InvalidError, names
from airflow_provider_dgs.records import comparable
from airflow_provider_dgs.records.columns import is_text, to_values
from airflow_provider_dgs.records.comparable import leading_bytes
from airflow_provider_dgs.records.keys import SURROGATE, required_places
from airflow_provider_dgs.stores.base import (
    Examiner,
    Fence,
    RowsAt,
    StoreError,
    Target,
    TargetChange,
    TargetShape,
    repeated_keys,
)
from airflow_provider_dgs.stores.files.drafts import FileChange
from airflow_provider_dgs.stores.files.examine import FolderExaminer, RowExaminer
from airflow_provider_dgs.stores.files.filesystem import ChangedError, WritableFileSystem, failing, live
from airflow_provider_dgs.stores.files.folder_change import FolderChange
from airflow_provider_dgs.stores.files.naming import BYTES, CONTENT, folder_of, is_plain, is_reserved
from airflow_provider_dgs.stores.files.rewrite import Edits, Rewrite
from airflow_provider_dgs.stores.files.row_files import RowFiles

_MAX_NAME_BYTES = 255


class _FileTarget(Target):
    def __init__(self, filesystem: WritableFileSystem, name: str, conn_id: str, examiner: Examiner) -> None:
        filesystem.check_erasable(name)
        self.location = filesystem.location(name)
        self.conn_id = conn_id
        self.page_size = examiner.page_size
        self._examiner = examiner
        self._has_rows = False

    def look(self, places: list[str], columns: Sequence[str]) -> RowsAt:
        return self._examiner.look(places, columns)


class RowTarget(_FileTarget):
    per_chunk = False

    def __init__(self, files: RowFiles, conn_id: str, shape: TargetShape) -> None:
        super().__init__(files.filesystem, files.name, conn_id, RowExaminer(files))
        self._files = files
        self._types = cache(shape.types)
        self.options = asdict(files.options)
        self.exists = bool(live(files.versions()))
        files.format(files.name)  # refuses options that do not suit it

    def check_options(self, recorded: Mapping[str, Any], places: Iterable[list[str]]) -> None:
        self._files.require_same_keys(recorded, places)

    def places(self, rows: pa.Table) -> list[str]:
        self._has_rows |= len(rows) > 0
        return required_places(rows, self._files.key, self.location)

    def comparable(self, rows: pa.Table) -> pa.Table:
        """Leave out binary values, which a file of text spells in another way."""
        return rows.select([name for name in rows.column_names if comparable.form_of(rows[name]) != comparable.BYTES])

    def create(self) -> None:
        """Make the folder and, if no rows are to come, the file. So no one takes a file for finished too early."""
        files, filesystem = self._files, self._files.filesystem
        with failing("Creating", self.location):
            filesystem.make_folder(folder_of(files.name), to_stay_empty=False)
            if self._has_rows:
                return
            path, header = next(files.unused_paths(files.versions())), Addition(self._types(), ())
            fill = partial(files.format(path).rewrite, None, key=files.key, drop=DropByPlace(lambda _: ()), add=header)
            # Another task may be making it.
            with suppress(ChangedError, FileNotFoundError), FileChange(filesystem, files.name) as change:
                change.draft(path, None, fill)
                change.swap([path])

    @contextmanager
    def change(self, fence: Fence, *, seconds: float) -> Iterator[TargetChange]:
        tries: list[Rewrite] = []
        try:
            with failing("Writing to", self.location), closing(Edits()) as edits:
                yield edits
                while edits:
                    tries.append(Rewrite(self._files, edits, fence))
                    try:
                        self._carry_out(tries[-1])
                        break
                    except ChangedError:
                        # Another task's create() takes no lock, so a file that was missing may appear at any time.
                        if len(tries) > 1 or not tries[0].lacks_a_file:
                            raise
                        fence()
                        edits.forget_files()
                if not any(each.change.has_begun for each in tries):
                    fence()
        except (StoreError, InvalidError) as error:
            error.refused = not any(each.change.has_begun for each in tries)
            raise

    def _carry_out(self, rewrite: Rewrite) -> None:
        if rewrite.repeated:
            raise repeated_keys(self.location, self._files.key, len(rewrite.repeated))
        rewrite.check_old_versions()
        rewrite.swap(self._types)
        if stuck := rewrite.drop_old_versions():
            raise StoreError(
                f"{self.location} was written, but {len(stuck):,} old versions must go and cannot: "
                f"{next(iter(stuck.values()))}. Mend that, then retry."
            )


def _is_content(value: object) -> bool:
    return not SURROGATE.search(value) if isinstance(value, str) else isinstance(value, (bytes, bytearray))


class FolderTarget(_FileTarget):
    def __init__(self, filesystem: WritableFileSystem, folder: str, conn_id: str, shape: TargetShape) -> None:
        super().__init__(filesystem, folder, conn_id, FolderExaminer(filesystem, filesystem.location(folder)))
        if len(shape.key) != 1 or CONTENT in shape.key:
            raise InvalidError(
                f'With format="bytes", key is the one field with a file\'s name, not {names(shape.key)}.'
            )
        if shape.is_known and CONTENT not in shape.written:
            raise InvalidError(f'With format="bytes", each item needs the field {CONTENT!r}, with bytes or text.')
        self._filesystem = filesystem
        self._key = shape.key
        self.options = {"format": BYTES}
        self.exists = filesystem.is_folder(folder)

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

    def _is_usable(self, name: str) -> bool:
        path = self.location.name + name
        if not is_plain(name) or is_reserved(path) or len(path.encode()) > self._filesystem.max_path_bytes:
            return False
        return (
            all(len(step) <= _MAX_NAME_BYTES for step in name.encode().split(b"/"))
            and self._filesystem.real(path) == path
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
            self._filesystem.make_folder(self.location.name, to_stay_empty=not self._has_rows)

    @contextmanager
    def change(self, fence: Fence, *, seconds: float) -> Iterator[TargetChange]:
        folder = FolderChange(self._filesystem, self.location.name, fence)
        try:
            with failing("Writing to", self.location):
                yield folder
            if not folder.change.has_begun:
                fence()
        except StoreError as error:
            error.refused = not folder.change.has_begun
            raise
