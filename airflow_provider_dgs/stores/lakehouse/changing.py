"""Change a table by swapping whole files, and clean up the files of changes that were killed.

A new file is written first and committed later, so a kill leaves it behind with people's rows. It cannot simply be
removed, since its task may be alive and about to commit it. So a *sweep* first commits a new number, and no change
commits files that it wrote under an earlier one.
"""

from __future__ import annotations

import posixpath
import random
import secrets
import time
import uuid
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from typing import IO

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from airflow_provider_dgs.formats.base import DropByPosition, Options
from airflow_provider_dgs.formats.parquet.format import Parquet
from airflow_provider_dgs.model.fault_points import fault_point
from airflow_provider_dgs.stores.base import Fence
from airflow_provider_dgs.stores.files.filesystem import Fill, in_threads
from airflow_provider_dgs.stores.lakehouse.data_files import hidden_in, label_of, open_file
from airflow_provider_dgs.stores.lakehouse.removal import remove_files
from airflow_provider_dgs.stores.lakehouse.table_format import (
    OWN_PREFIX,
    ConflictError,
    DataFile,
    NewFile,
    OpenTable,
    Placement,
    Positions,
    TableVersion,
)

_TRIES = 12
_PAUSE_SECONDS = 0.02
#: For each file that loses rows, their positions. Its hidden rows go too.
Dropping = Mapping[DataFile, Positions]


def _pause(attempt: int) -> None:
    time.sleep(random.uniform(0, _PAUSE_SECONDS * attempt**2))


def _too_busy(table: OpenTable) -> ConflictError:
    return ConflictError(
        f"Others committed to {table.location} first, {_TRIES} times in a row. Nothing was changed. Retry when it is "
        "less busy."
    )


class FileSwap:
    """New files, and the one commit that puts them in place of others. Closing it removes those that were not used.

    :param base: The version under whose schema the files are written.
    """

    def __init__(self, table: OpenTable, base: TableVersion) -> None:
        self._table = table
        self._base = base
        self._appended: list[NewFile] = []
        #: None if no row of a file stays.
        self._survivors: dict[tuple[DataFile, bytes], NewFile | None] = {}
        self._paths: set[str] = set()
        #: The files that a commit has taken, or may have.
        self._offered: set[str] = set()
        self.may_have_committed = False

    def close(self) -> None:
        with suppress(OSError):  # the next sweep takes what is left
            remove_files(self._table.filesystem, self._table.folder, self._paths - self._offered, lambda: None)

    def append(self, rows: pa.Table) -> None:
        """Write new rows, which have the table's schema."""
        for placement, stored in self._table.place_rows(self._base, rows):
            self._appended.append(self._write(placement, partial(_encode, stored)))

    def rewrite(self, version: TableVersion, dropping: Dropping) -> list[NewFile]:
        """Write the rows that stay in some files, unless that has been done."""
        keys = [(file, positions.tobytes()) for file, positions in dropping.items()]
        due = [key for key in keys if key not in self._survivors]
        written = in_threads(lambda key: self._rewritten(version, key[0], dropping[key[0]]), due)
        self._survivors.update(zip(due, written, strict=True))
        return [new for key in keys if (new := self._survivors[key])]

    def commit(self, choose: Callable[[TableVersion], Dropping], fence: Fence) -> int | None:
        """Commit, and try again if someone else was first. Returns the mark, or None if nothing was to change.

        :param choose: Says which rows of a version go. It is asked again for each try.
        """
        for attempt in range(_TRIES):
            _pause(attempt)
            version = self._table.current()
            if self._offered and self._offered <= {file.path for file in version.files}:
                self.may_have_committed = True  # the store repeated a request that had landed, and refused the repeat
                return version.mark
            self._offered = set()
            self._require_same_table(version)
            dropping = choose(version)
            added = [*self.rewrite(version, dropping), *self._appended]
            fence()
            if not (dropping or added):
                return None
            self._offered, self.may_have_committed = {new.path for new in added}, True
            with suppress(ConflictError):
                return self._commit(version, list(dropping), added)
            self.may_have_committed = False
        raise _too_busy(self._table)

    @fault_point("lakehouse.commit")
    def _commit(self, version: TableVersion, removed: Sequence[DataFile], added: Sequence[NewFile]) -> int:
        return self._table.commit(version, removed, added)

    def _require_same_table(self, version: TableVersion) -> None:
        base = self._base
        if version.layout != base.layout or not version.schema.equals(base.schema, check_metadata=True):
            cause = "its columns, partitions or rules were altered"
        elif version.sweep != base.sweep:
            cause = "another task cleaned up its uncommitted files"
        else:
            return
        raise ConflictError(f"{self._table.location} was not changed, because {cause} meanwhile. Retry.")

    def _rewritten(self, version: TableVersion, file: DataFile, going: Positions) -> NewFile | None:
        table = self._table
        with open_file(table, file) as old:
            stays = np.ones(pq.read_metadata(old).num_rows, bool)
            stays[going] = stays[hidden_in(table, version, file)] = False
            if not stays.any():
                return None
            parquet, drop = Parquet(Options("parquet"), label_of(table)), DropByPosition(pa.chunked_array([stays]))
            return self._write(table.place_survivors(version, file), partial(parquet.rewrite, old, key=(), drop=drop))

    @fault_point("lakehouse.write_file")
    def _write(self, placement: Placement, fill: Fill) -> NewFile:
        self._paths.add(path := f"{placement.folder}{OWN_PREFIX}{uuid.uuid4().hex}.parquet")
        made: list[NewFile] = []

        def fill_and_measure(stream: IO[bytes]) -> None:
            fill(stream)
            made.append(NewFile(path, stream.seek(0, 2), pq.read_metadata(stream), placement.partition))

        self._table.filesystem.create(self._table.folder, path, fill_and_measure)
        return made[0]


def _encode(rows: pa.Table, stream: IO[bytes]) -> None:
    pq.write_table(rows, stream, store_schema=False, store_decimal_as_integer=True)


def leftovers(table: OpenTable) -> list[DataFile]:
    """List the files that this package wrote and that no version has."""
    paths = set()
    with suppress(FileNotFoundError):  # the folder may come with the first such file
        listed = (each for each in table.filesystem.everything(table.folder) if _is_own(each.path))
        # A table may lie in another's folder.
        paths = {each.path for each in listed if table.may_have_file(each.path)}
    if paths:
        version = table.current()
        if paths := paths - {file.path for file in version.files}:
            paths -= {old.file.path for old in table.history(version).files}
    return [DataFile(path) for path in sorted(paths)]


def _is_own(path: str) -> bool:
    return posixpath.basename(path).startswith(OWN_PREFIX) and path.endswith(".parquet")


def sweep(table: OpenTable, fence: Fence) -> None:
    """Remove the files that killed changes have left. A change that is still under way will then fail."""
    table.filesystem.sweep(table.folder, (), fence)
    if not (found := set(leftovers(table))):
        return
    for attempt in range(_TRIES):
        _pause(attempt)
        version = table.current()
        fence()
        with suppress(ConflictError):
            table.commit(version, (), (), sweep=secrets.randbits(62))
            # Some may have been committed since they were listed.
            remove_files(table.filesystem, table.folder, [file.path for file in found & set(leftovers(table))], fence)
            return
    raise _too_busy(table)
