"""Change files safely, for the writer, the deleter and the purger alike.

A file is drafted where no reader sees it, swapped in at one stroke, and read back. Only then do its old versions go, in
an order in which a stop at any point brings nothing back.
"""

from __future__ import annotations

from collections.abc import Collection, Iterable, Mapping, Sequence
from contextlib import suppress
from typing import IO

from airflow_provider_dgs.model.errors import InvalidError
from airflow_provider_dgs.stores.base import Fence, StoreError
from airflow_provider_dgs.stores.files.filesystem import (
    ChangedError,
    FileDraft,
    Fill,
    Version,
    WritableFileSystem,
    digest_of,
)
from airflow_provider_dgs.stores.files.naming import checksum_of


def unreadable(version: Version, error: InvalidError) -> InvalidError:
    """Make the error for an old version that cannot be read, and so cannot be shown to lack the rows."""
    return InvalidError(f"An old version may have the rows, but cannot be read. Delete version {version.id}. {error}")


class FileChange:
    """Some changes to the files of one resource. Leaving it discards the drafts that were not swapped in.

    :param resource: What its drafts are known by.
    :param fence: Is called before each change takes effect.
    """

    def __init__(self, filesystem: WritableFileSystem, resource: str, fence: Fence = lambda: None) -> None:
        self._filesystem = filesystem
        self.resource = resource
        self.fence = fence
        #: Of each file that was drafted.
        self.digests: dict[str, str] = {}
        #: Whether any file may have changed.
        self.has_begun = False
        self._drafts: dict[str, FileDraft] = {}

    def __enter__(self) -> FileChange:
        return self

    def __exit__(self, *_: object) -> None:
        self._filesystem.each(self._filesystem.discard, list(self._drafts.values()))
        self._drafts.clear()

    def begin(self) -> None:
        self.fence()
        self.has_begun = True

    def sweep(self, paths: Sequence[str]) -> None:
        """Remove the drafts that a killed task left. One that is still running can then no longer commit."""
        self._filesystem.sweep(self.resource, paths, self.fence)

    def draft(self, path: str, replaces: Version | None, fill: Fill) -> None:
        """Prepare a file's new contents. Several threads may do so, each for another path."""

        def fill_and_digest(new: IO[bytes]) -> None:
            fill(new)
            self.digests[path] = digest_of(new)

        self._drafts[path] = self._filesystem.draft(self.resource, path, replaces, fill_and_digest)

    def drop_checksums(self, paths: Iterable[str], label: object, listed: Iterable[Version] | None = None) -> None:
        """Delete Hadoop's side files before their files change. It reads a file that has none, but not a wrong one.

        :param listed: A fresh listing that would have them, if the caller has one.
        """
        sought = set(map(checksum_of, paths))
        if listed is None:
            listed = []
            with suppress(OSError):  # a user's rights may end at the files themselves
                listed = [
                    each for found in self._filesystem.each(self._filesystem.versions, list(sought)) for each in found
                ]
        self.drop_all([each for each in listed if each.path in sought], label)

    def swap(self, paths: Sequence[str]) -> None:
        """Put some drafts in place, in any order. Each fails if its file has changed."""

        def swap_one(path: str) -> None:
            self._filesystem.swap(self._drafts[path])
            del self._drafts[path]

        if paths:
            self.begin()
            self._filesystem.each(swap_one, paths)

    def read_back(self, paths: Sequence[str], live: Mapping[str, Version]) -> None:
        """Fail unless the files that were swapped in have the bytes of their drafts. ``live`` is a fresh listing."""

        def is_as_drafted(path: str) -> bool:
            with self._filesystem.open_version(live[path]) as stream:
                return digest_of(stream) == self.digests[path]

        if not (live.keys() >= set(paths) and all(self._filesystem.each(is_as_drafted, paths))):
            raise ChangedError

    def drop(self, versions: Collection[Version]) -> dict[Version, str]:
        """Delete versions for good. Returns those that were refused, each with the reason.

        Old ones go first, and what covers one that stays is left, since deleting it would put that back in service.
        """
        refused = self._delete([each for each in versions if not (each.is_current or each.is_delete_marker)])
        stuck = {each.path for each in refused}
        covering = (each for each in versions if (each.is_current or each.is_delete_marker) and each.path not in stuck)
        return refused | self._delete(sorted(covering, key=lambda each: each.is_current))

    def drop_all(self, versions: Collection[Version], label: object) -> None:
        """Delete versions as ``drop`` does, and fail if one is refused."""
        if refused := self.drop(versions):
            raise StoreError(
                f"{len(refused):,} of {len(versions):,} files or versions in {label} could not be deleted: "
                f"{min(refused.values())}. Mend that, then retry."
            )

    def _delete(self, versions: Sequence[Version]) -> dict[Version, str]:
        if not versions:
            return {}
        self.begin()
        return self._filesystem.delete(versions)
