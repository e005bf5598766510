"""A dataset's folders as Hive lays them out: its partitions, its data files, and names that are safe to show.

A partition is a folder's own files. But a folder that is named after an identifier, such as ``guest=42``, is one
partition with all that is below it, because the folder itself must go.
"""

from __future__ import annotations

import hmac
import os
import posixpath
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from urllib.parse import unquote

from airflow_provider_dgs.formats.fields import fold
from airflow_provider_dgs.model.errors import InvalidError, RetryableError
from airflow_provider_dgs.stores.files.filesystem import FolderEntries, Version, WritableFileSystem
from airflow_provider_dgs.stores.files.naming import checksum_of, column_of, folder_of, is_hidden, partition_of
from airflow_provider_dgs.stores.files.table_formats import refuse_table_above, refuse_table_at
from airflow_provider_dgs.stores.purging import PurgePart

FOLDER_MARK = "_$folder$"
_TOP = "p"
_MAX_DEPTH = 100
_DATE = re.compile(
    r"(year|quarter|month|week|day|hour|minute|date|dt|ds)=[-\d :T]*|\w+=\d{4}-\d\d-\d\d[-\d :T]*", re.IGNORECASE
)
#: Files that have no rows. The empty name is that of an object that stands for its folder.
_MARKER = re.compile(
    r"_SUCCESS|_(started|committed)_.*|_common_metadata|_(descriptor|dgs).*|\.dgs(?!-draft-).*|\..*\.crc|\.DS_Store"
    r"|\.git(keep|ignore)|Thumbs\.db|desktop\.ini|.*_\$folder\$|"
)


def is_marker(path: str) -> bool:
    """Whether a file is of a sort that has no rows, such as ``_SUCCESS`` or a checksum."""
    return bool(_MARKER.fullmatch(posixpath.basename(path)))


@dataclass
class PartitionFiles:
    """What one partition has."""

    #: All versions of each data file.
    data: dict[str, list[Version]] = field(default_factory=dict)
    #: Markers and hidden files, and the paths of those among them that may have rows.
    rest: list[Version] = field(default_factory=list)
    hidden: set[str] = field(default_factory=set)
    folders: list[str] = field(default_factory=list)

    @property
    def versions(self) -> set[Version]:
        return {version for versions in self.data.values() for version in versions}


class DatasetLayout:
    def __init__(self, filesystem: WritableFileSystem, path: str, identifiers: Sequence[str], secret: bytes) -> None:
        self.filesystem = filesystem
        self._identifiers = set(map(fold, identifiers))
        self._secret = secret
        self._children: dict[str, dict[str, str]] = {}
        real = filesystem.real(path)
        folder = real.rstrip("/") + "/"
        is_file = not real.endswith("/") and not filesystem.is_folder(folder) and bool(filesystem.versions(real))
        #: The one file that the dataset is, if it is no folder.
        self.file = real if is_file else None
        self.root = folder_of(real) if is_file else folder
        self.location = filesystem.location(self.file or self.root)
        self._require_root()
        for each in {real, os.path.normpath(path)}:
            refuse_table_above(
                filesystem, each if is_file else each.rstrip("/") + "/", str(self.location), must_see=True
            )

    def _require_root(self) -> None:
        if not self.filesystem.has_folder(self.root):
            raise RetryableError(
                f"There is no file or folder at {self.location}. Correct the url or conn_id. A glob cannot be purged."
            )

    def _steps(self, path: str) -> list[str]:
        return path[len(self.root) :].split("/")

    def columns(self, path: str) -> dict[str, str | None]:
        """Return the partition columns that a path's folders give, by their folded names."""
        return {fold(name): value for name, value in partition_of(path[len(self.root) :]).items()}

    def is_personal(self, folder: str) -> bool:
        """Whether its own name has an identifier."""
        column = column_of(["", *self._steps(folder)][-2])
        return column is not None and fold(column[0]) in self._identifiers

    def name(self, path: str) -> str:
        """Name a path safely. Any partition column but a date may be personal, so only dates keep their values."""
        shown, above, masked = [], self.root, ["@"]
        for step in self._steps(path):
            key, has_value, value = step.partition("=")
            is_unsafe = not step.isprintable() or any(each in unquote(step) for each in masked)
            is_personal = self.is_personal(above := f"{above}{step}/")
            if is_personal or is_unsafe or (has_value and not _DATE.fullmatch(unquote(step))):
                step = f"{key}=…" if has_value and key.isidentifier() else "…"
                masked += [unquote(value)] if len(value) > 2 else []
            shown.append(step)
            if is_personal:
                return "/".join([*shown, "" if path == above else "…"])
        return "/".join(shown)

    def label(self, path: str) -> str:
        return f"{self.filesystem.location(self.root)}{self.name(path)}"

    def resource(self, folder: str) -> str:
        """Return what a partition's drafts are known by."""
        return f"{self.file or folder}.purge"

    def _digest(self, folder: str) -> str:
        return hmac.new(self._secret, os.fsencode(folder[len(self.root) :]), "sha256").hexdigest()[:20]

    def ref(self, folder: str) -> str:
        """Refer to a folder by a digest for each level, which can be followed without listing the whole dataset."""
        ends = [at + 1 for at, letter in enumerate(folder) if letter == "/" and at >= len(self.root)]
        return ".".join([_TOP, *(self._digest(folder[:end]) for end in ends)])

    def folder(self, ref: str) -> str | None:
        """Follow a reference to its folder. None if that is gone."""
        self._require_root()
        top, *digests = ref.split(".")
        if top != _TOP:
            raise InvalidError(f"That is no reference to a partition of {self.location}. List its partitions again.")
        folder = self.root
        for digest in digests:
            if digest not in self._children.get(folder, ()):
                self._children[folder] = {self._digest(each): each for each in self._entries(folder).folders}
            if digest not in self._children[folder]:
                return None
            folder = self._children[folder][digest]
        return folder if folder == self.root or self.filesystem.has_folder(folder) else None

    def _entries(self, folder: str) -> FolderEntries:
        if len(self._steps(folder)) > _MAX_DEPTH:
            raise InvalidError(f"{self.location} has folders more than {_MAX_DEPTH} deep. Purge those apart.")
        entries = self.filesystem.entries(folder)
        refuse_table_at(self.filesystem, entries, self.label(folder))
        for path in filter(self._is_visible, entries.others):
            raise InvalidError(
                f"{self.label(path)} is a symbolic link or a special file, whose data a purge would not reach. "
                "Put the data itself there, or move the link away and purge what it leads to."
            )
        return entries

    def _is_visible(self, path: str) -> bool:
        return not any(map(is_hidden, self._steps(path)))

    def partitions(self) -> list[PurgePart]:
        found, level = [], [] if self.file else [self.root]
        while level:
            below = []
            for folder, (is_partition, folders) in zip(level, self.filesystem.each(self._look, level), strict=True):
                found += [folder] if is_partition else []
                below += folders
            level = below
        return [PurgePart(self.ref(folder), self.name(folder)) for folder in sorted(found) or [self.root]]

    def _look(self, folder: str) -> tuple[bool, list[str]]:
        """Whether a folder is a partition, and the folders in it that may be others."""
        if self.is_personal(folder):
            return True, []
        entries = self._entries(folder)
        visible = list(filter(self._is_visible, entries.folders))
        has_files = any(not is_marker(version.path) for version in entries.versions)
        return has_files or len(visible) < len(entries.folders) or not visible, visible

    def _below(self, folder: str, *, everything: bool) -> Iterator[tuple[str, FolderEntries]]:
        yield folder, (entries := self._entries(folder))
        for inner in entries.folders:
            if everything or not self._is_visible(inner):
                yield from self._below(inner, everything=True)

    def contents(self, folder: str) -> PartitionFiles:
        """List a partition afresh."""
        if self.file:
            return PartitionFiles(
                {self.file: self.filesystem.versions(self.file)}, self.filesystem.versions(checksum_of(self.file))
            )
        contents = PartitionFiles()
        if is_personal := self.is_personal(folder):
            contents.rest += self.filesystem.versions(folder[:-1] + FOLDER_MARK)
        for inner, entries in self._below(folder, everything=is_personal):
            contents.folders.append(inner)
            contents.hidden.update(entries.others)
            for version in entries.versions:
                if self._is_visible(version.path) and not is_marker(version.path):
                    contents.data.setdefault(version.path, []).append(version)
                else:
                    contents.rest.append(version)
                    contents.hidden.update([version.path] if version.size and not is_marker(version.path) else [])
        return contents
