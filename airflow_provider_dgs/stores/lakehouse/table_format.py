"""What a table format must supply. The rest of this package builds every ability on it.

A format knows its log: which files a version has, how to commit, and what old versions keep. The shared code finds
rows, reads and writes the Parquet files, retries commits and cleans up after kills.

Rows are removed by writing their files anew and committing the swap, so no predicate or value reaches the log.

A *mark* is a number that grows with each commit. It stands for everything that only earlier versions have.

Paths are those of ``OpenTable.filesystem``. They can have partition values, so no error may show one. A method may
raise ``OSError``, which the caller words. What a format cannot do right, it refuses with an ``InvalidError`` that gives
the cause and the next step.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import Any, NamedTuple, TypeAlias

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from airflow_provider_dgs.model.places import Location
from airflow_provider_dgs.stores.base import Fence, StoreError
from airflow_provider_dgs.stores.files.filesystem import Version, WritableFileSystem

#: The table property in which a table says which of its fields identify people.
DESCRIPTOR_PROPERTY = "dgs.descriptor"
#: How the names of the data files that this package writes begin.
OWN_PREFIX = "dgs-"
#: The positions of some rows in one file.
Positions: TypeAlias = np.ndarray[Any, Any]


class ConflictError(StoreError):
    """Someone else has committed first. Nothing was changed."""

    refused = True


@dataclass(frozen=True)
class DataFile:
    """A Parquet file of rows, as one version has it. Equal ones show the same rows."""

    path: str = field(repr=False)
    #: Stands for the deletion vector or the delete files that hide some of its rows. None if nothing does.
    hiding: Hashable = field(default=None, repr=False)
    size: int = field(default=0, compare=False)
    #: By column name, the value of a column that the file does not store, such as a partition's. Otherwise it is NULL.
    constants: Mapping[str, pa.Scalar] = field(default_factory=dict, compare=False, repr=False)
    #: The format's own record of the file, which the shared code only hands back.
    entry: Any = field(default=None, compare=False, repr=False)
    #: The object version to read, for an old file that someone has deleted from a bucket with versions.
    version: Version | None = field(default=None, repr=False)
    #: Whether it is another table's file in the same folder, whose columns can only be told by their names.
    is_stray: bool = field(default=False, compare=False)


@dataclass(frozen=True)
class TableVersion:
    """The state of a table after one commit."""

    mark: int
    #: The columns as users know them. Fields may have metadata for ``OpenTable.stored_index``.
    schema: pa.Schema
    files: Sequence[DataFile] = field(repr=False)
    properties: Mapping[str, str] = field(repr=False)
    #: The last ``sweep`` that ``OpenTable.commit`` was given, or 0.
    sweep: int = 0
    #: Whatever else new files depend on, such as the partitioning. Files made under another layout are not committed.
    layout: Hashable = None
    #: The format's own.
    state: Any = field(default=None, repr=False)


class Placement(NamedTuple):
    """Where a new file goes."""

    #: It ends with a slash. ``OpenTable.may_have_file`` must allow the files in it, or no sweep would find them.
    folder: str
    #: The format's own record of the partition, which comes back in ``commit``.
    partition: Any


class NewFile(NamedTuple):
    """A file that is written and not yet committed. Its statistics must come from its footer, and nothing older."""

    path: str
    size: int
    footer: pq.FileMetaData
    partition: Any


class OldFile(NamedTuple):
    """A file of rows that is still stored, and that the present version does not have."""

    file: DataFile
    #: The least mark whose expiry removes it.
    mark: int
    #: For a file that no log lists, the time from which an expiry takes it for abandoned. It may be half written.
    abandoned_at: datetime | None = None
    #: What keeps it from any expiry, and the next step, as in "its tag 'audit'. Drop that".
    kept_by: str = ""


class LogTrace(NamedTuple):
    """What the metadata says about rows, beyond what it says of the present version's files."""

    #: The least mark whose expiry removes it.
    mark: int
    #: By column name, dotted if nested: the bounds and partition values of old files, as Python values.
    values: Mapping[str, Sequence[Any]] = {}
    #: Free text that can quote values, such as the predicate of someone's delete.
    texts: Sequence[str] = ()
    #: Both as for an ``OldFile``.
    kept_by: str = ""
    abandoned_at: datetime | None = None


class TableHistory(NamedTuple):
    """All that a table keeps apart from its present version, in any version, tag, branch or change feed."""

    files: Sequence[OldFile]
    traces: Sequence[LogTrace]


class OpenTable(ABC):
    """One table of some format. It caches nothing that a commit can change. Threads may call its reading methods."""

    location: Location
    #: The connection that opens it again, or "" for none.
    conn_id: str
    #: Has all its files. Both are needed only once the table exists.
    filesystem: WritableFileSystem
    #: The folder under which its new data files go. It ends with a slash.
    folder: str
    #: The longest that old versions with removed rows are to stay, if that is shorter than the table's own retention.
    keep_history: timedelta | None = None

    # Reading

    @abstractmethod
    def exists(self) -> bool: ...

    @abstractmethod
    def current(self) -> TableVersion:
        """Load the present version afresh. Refuses a table that is missing, or that could be misread."""

    @abstractmethod
    def stored_index(self, wanted: pa.Field, stored: Sequence[pa.Field]) -> int | None:
        """Tell which of a file's columns, or of a stored struct's fields, has a field of the table's schema.

        Stored fields have their ids in the metadata ``PARQUET:field_id``. The shared code casts to the wanted type.
        """

    @abstractmethod
    def hidden_rows(self, version: TableVersion, file: DataFile) -> Positions:
        """Give the positions of the rows that a file stores and readers do not see. Only asked if it has ``hiding``."""

    # Changing

    @abstractmethod
    def create(self, schema: pa.Schema) -> None:
        """Create the table without rows, in the nearest types that the format has. Someone else may just have."""

    @abstractmethod
    def require_changeable(self, version: TableVersion, *, adds_rows: bool) -> None:
        """Refuse unless rows can be removed for good and, if asked, added within the table's rules."""

    @abstractmethod
    def place_rows(self, version: TableVersion, rows: pa.Table) -> Iterator[tuple[Placement, pa.Table]]:
        """Split new rows, which have the version's schema, into partitions. Each comes as its file is to store it."""

    @abstractmethod
    def place_survivors(self, version: TableVersion, file: DataFile) -> Placement:
        """Say where a file's replacement goes. That has the file's own Parquet schema, and no hidden row."""

    @abstractmethod
    def commit(
        self, base: TableVersion, removed: Sequence[DataFile], added: Sequence[NewFile], *, sweep: int | None = None
    ) -> int:
        """Swap files at one stroke, and return the mark for all that came before. It writes no change file.

        It must raise ``ConflictError`` if anyone has committed since ``base``, even if both lists are empty. The caller
        decides whether the same files can be offered again. After any other error the outcome counts as unknown.

        :param sweep: A number below 2**62 to store, which later versions give as their ``sweep``.
        """

    def may_have_file(self, path: str) -> bool:
        """Whether ``place_rows`` or ``place_survivors`` could have put a file at a path under ``folder``.

        A folder that is no partition's may be another table's, whose files must not pass for uncommitted ones.
        """
        return all("=" in step for step in path[len(self.folder) :].split("/")[:-1])

    # Old versions

    @abstractmethod
    def history(self, version: TableVersion) -> TableHistory:
        """List what is kept besides a version, which is the present one. It leaves out our uncommitted files.

        A file that the version has too, however many of its rows are hidden, is no old file.
        """

    def seal(self, mark: int) -> int:
        """Prepare a mark for the ledger, and return the one to keep.

        It may make an empty commit, where the one that has removed some rows says too much about them to be kept.
        """
        return mark

    @abstractmethod
    def kept_until(self, mark: int) -> datetime:
        """Say from when the table's retention, or else ``keep_history``, lets all before a mark go."""

    @abstractmethod
    def restored_since(self, mark: int) -> bool:
        """Whether someone may have brought back rows from before a mark, as a restore or a rollback does."""

    def rolled_back_since(self, mark: int) -> bool:
        """Whether a version from before a mark is known to have become the present one again, if only for a while."""
        return False

    def uncommitted_until(self, mark: int) -> datetime | None:
        """Say until when others' uncommitted files stay that may have copies of rows from before a mark."""
        return None

    @abstractmethod
    def expire(self, mark: int, fence: Fence) -> None:
        """Remove all that only the versions before a mark have, and see in the files themselves that it is gone.

        It is called once ``kept_until`` has passed, and is safe to repeat after a kill at any point. Later versions
        stay readable, and nobody's uncommitted files go. It raises ``KeptError`` if a tag or the like keeps some.
        ``removal.remove_files`` takes files with their old object versions and their empty folders.
        """
