"""What a disk or a bucket can do.

Paths start with a slash, and folders' paths end with one. A failure is an ``OSError`` whose ``strerror`` names no file.
"""

from __future__ import annotations

import hashlib
import os
import posixpath
import sqlite3
import threading
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from typing import IO, NamedTuple, TypeVar

from airflow_provider_dgs.model.fault_points import fault_point
from airflow_provider_dgs.model.places import Location
from airflow_provider_dgs.stores.base import Fence, StoreError
from airflow_provider_dgs.stores.files.naming import DRAFT_PREFIX

_In = TypeVar("_In")
_Out = TypeVar("_Out")

#: Writes a new file's contents to a stream, which it may also read.
Fill = Callable[[IO[bytes]], None]
#: Whether to look at a file or folder, given its name relative to where the walk began.
Admit = Callable[[str], bool]
#: Files at once in a process, however many partitions it purges. Each has a row group in memory. One more than
#: the cores, since one is often waiting for the store.
_THREADS = min((os.cpu_count() or 1) + 1, 4)
_TURNS = threading.Semaphore(_THREADS)


class Version(NamedTuple):
    """One state of a file. Two are equal only if the file did not change in between."""

    path: str
    size: int
    stamp: str
    id: str | None = None
    #: Whether it is what reading the file gives.
    is_current: bool = True
    is_delete_marker: bool = False
    #: When it was written, in seconds since 1970.
    modified: float = 0


@dataclass(frozen=True)
class FileDraft:
    """Contents that are ready to replace a file, and that no reader sees yet."""

    path: str
    replaces: Version | None
    #: A temporary file, or an unfinished upload with the tags of its parts.
    id: str
    tags: tuple[str, ...] = ()


class FolderEntries(NamedTuple):
    """What is directly in a folder."""

    #: With old versions and delete markers. An object that stands for the folder itself has the folder's path.
    versions: list[Version]
    folders: list[str]
    #: The paths of what is neither, such as symbolic links.
    others: list[str]


class Unreached(NamedTuple):
    """Something that a listing met and that cannot be read."""

    path: str
    #: Whether it is a link to somewhere else, or a special file. Otherwise it is a folder that may not be listed.
    is_link: bool


class ChangedError(OSError):
    def __init__(self) -> None:
        super().__init__(0, "something else changed a file meanwhile")


def reason(error: BaseException) -> str:
    return (error.strerror if isinstance(error, OSError) else None) or type(error).__name__


@contextmanager
def failing(doing: str, what: object) -> Iterator[None]:
    """Turn a file system's errors into ones that name no file, since a file's name can be a key."""
    try:
        yield
    except (OSError, sqlite3.OperationalError) as error:
        why = f"its temporary space failed ({error})" if isinstance(error, sqlite3.Error) else reason(error)
        raise StoreError(f"{doing} {what} failed: {why}. Mend that, then retry.") from None


def missing(what: str) -> str:
    """Say that a written file or folder is not there, and what to do about that."""
    return (
        f"{what} is missing, which is no proof that its data is gone. Put it back, or see that this worker has its "
        "disk. If it was moved, use `dgs resources rebind`; if all of it was destroyed, `dgs resources forget`"
    )


def live(versions: Iterable[Version]) -> dict[str, Version]:
    """Map each path to the version that reading it gives."""
    return {each.path: each for each in versions if each.is_current and not each.is_delete_marker}


def current(versions: Iterable[Version]) -> Version | None:
    return next(iter(live(versions).values()), None)


def with_data(versions: Iterable[Version]) -> list[Version]:
    """Leave out the delete markers. The current versions come last."""
    return sorted((each for each in versions if not each.is_delete_marker), key=lambda each: each.is_current)


def digest_of(stream: IO[bytes]) -> str:
    stream.seek(0)
    digest = hashlib.sha256()
    while block := stream.read(2**20):
        digest.update(block)
    return digest.hexdigest()


def in_threads(function: Callable[[_In], _Out], values: Sequence[_In]) -> list[_Out]:
    """Work on several files at once. After a failure no other call starts, and those under way end first."""

    def in_turn(value: _In) -> _Out:
        with _TURNS:
            return function(value)

    if len(values) < 2:
        return list(map(in_turn, values))
    with ThreadPoolExecutor(_THREADS) as pool:
        return list(pool.map(in_turn, values))


class FileSystem(ABC):
    def __init__(self, scheme: str, server: str, bucket: str) -> None:
        self._identity = server, bucket, scheme
        #: The folders that were seen to have no table's log, so that a task looks at each once.
        self.plain_folders: set[str] = set()

    def location(self, path: str) -> Location:
        return Location("file", *self._identity, path)

    def real(self, path: str) -> str:
        """Return the one path that all ways to a file or folder come down to."""
        return path

    def each(self, function: Callable[[_In], _Out], values: Sequence[_In]) -> list[_Out]:
        """Call a function for each value, at the same time if that is faster."""
        return [function(value) for value in values]

    @abstractmethod
    def is_file(self, path: str) -> bool: ...

    @abstractmethod
    def is_folder(self, folder: str) -> bool: ...

    @abstractmethod
    def size_and_time(self, path: str) -> tuple[int, float]:
        """Give a file's bytes, and when it was last changed. It needs no right but to read the file."""

    @abstractmethod
    def walk(self, folder: str, admit: Admit) -> Iterator[str]:
        """Yield the relative names of the files under a folder, freshly listed and in any order."""

    @abstractmethod
    def open(self, path: str) -> AbstractContextManager[IO[bytes]]:
        """Open a seekable stream that later replacements of the file leave alone."""


class WritableFileSystem(FileSystem):
    """Where it is asked for, ``resource`` is the name in the Location of the resource that the files belong to."""

    max_path_bytes: int

    def check_erasable(self, resource: str) -> None:
        """Fail if it is plain already that what is written could not be deleted."""

    @abstractmethod
    def versions(self, path: str) -> list[Version]:
        """List all that is kept under exactly this path."""

    @abstractmethod
    def part_versions(self, resource: str) -> list[Version]:
        """List all that is kept of a resource's part files."""

    @abstractmethod
    def entries(self, folder: str) -> FolderEntries:
        """List a folder. One that is not there has no entries."""

    @abstractmethod
    def everything(self, prefix: str) -> Iterator[Version | Unreached]:
        """Yield all that is kept, at any depth under a folder, or else of the files in one whose names begin so.

        Hidden files, old versions and delete markers count. An empty folder is a version of no size.
        """

    @abstractmethod
    def open_version(self, version: Version) -> AbstractContextManager[IO[bytes]]: ...

    def files_in(self, folder: str) -> Iterator[str]:
        """Yield the relative names of all but drafts. A folder that is not there has none."""
        if self.is_folder(folder):
            yield from self.walk(folder, lambda name: not posixpath.basename(name).startswith(DRAFT_PREFIX))

    def has_folder(self, folder: str) -> bool:
        """Whether a folder is there, if only in old versions."""
        return self.is_folder(folder)

    @abstractmethod
    def make_folder(self, folder: str, *, to_stay_empty: bool) -> None: ...

    @abstractmethod
    def draft(self, resource: str, path: str, replaces: Version | None, fill: Fill) -> FileDraft: ...

    @fault_point("files.require_unchanged")
    def require_unchanged(self, path: str, version: Version | None) -> None:
        if current(self.versions(path)) != version:
            raise ChangedError

    @abstractmethod
    def swap(self, draft: FileDraft) -> None:
        """Put a draft in place at one stroke, unless it was swept away or the file has changed."""

    @abstractmethod
    def create(self, resource: str, path: str, fill: Fill) -> None:
        """Make a file at one stroke. It raises ``ChangedError`` if any program has taken the name."""

    @abstractmethod
    def discard(self, draft: FileDraft) -> None:
        """Remove a draft. It never fails: the next sweep takes what is left."""

    @abstractmethod
    def sweep(self, resource: str, paths: Sequence[str], fence: Fence) -> None:
        """Remove the drafts that others left, at least those for ``paths``, so that they can no longer land."""

    @abstractmethod
    def delete(self, versions: Sequence[Version]) -> dict[Version, str]:
        """Delete versions for good. Returns those that were refused, with the reasons."""

    def keep_folder(self, folder: str, going: Sequence[str]) -> None:
        """Make a folder outlive the last of its files. Call it before deleting them."""

    def tidy(self, folder: str, path: str) -> None:
        """Remove the empty folders between ``folder`` and a file that has been deleted."""
