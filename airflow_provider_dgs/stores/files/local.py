"""Files on a disk."""

from __future__ import annotations

import errno
import fcntl
import hashlib
import os
import shutil
import stat
import uuid
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from typing import IO

from airflow_provider_dgs.model.fault_points import fault_point
from airflow_provider_dgs.stores.base import Fence
from airflow_provider_dgs.stores.files.filesystem import (
    Admit,
    ChangedError,
    FileDraft,
    Fill,
    FolderEntries,
    Unreached,
    Version,
    WritableFileSystem,
    reason,
)
from airflow_provider_dgs.stores.files.naming import DRAFT_PREFIX, folder_of, is_part_of


@contextmanager
def _alone_in(folder: str) -> Iterator[None]:
    """Keep other tasks from comparing and changing a folder's files meanwhile, where the disk can lock a folder.

    The ledger's locks do not, if one task goes by a file and the other by its folder, as the purger does.
    """
    with ExitStack() as stack:
        with suppress(OSError):
            stack.callback(os.close, descriptor := os.open(folder, os.O_RDONLY))
            fcntl.flock(descriptor, fcntl.LOCK_EX)
        yield


def _status(path: str) -> os.stat_result | None:
    """Stat a path. Unlike ``os.path.exists``, this does not take a lack of permission for absence."""
    try:
        return os.stat(path)
    except (FileNotFoundError, NotADirectoryError):
        return None


def _version(path: str, status: os.stat_result) -> Version:
    stamp = f"{status.st_ino} {status.st_mtime_ns} {status.st_ctime_ns}"
    return Version(path, status.st_size, stamp, modified=status.st_mtime)


def _require_one_name(path: str) -> None:
    if os.stat(path).st_nlink > 1:
        raise OSError(errno.EMLINK, "a file has another hard link, which would keep its old contents")


def _draft_prefix(resource: str) -> str:
    return f"{DRAFT_PREFIX}{hashlib.sha256(os.fsencode(resource)).hexdigest()[:16]}-"


def _flush(folder: str) -> None:
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    except OSError as error:
        if error.errno not in (errno.EINVAL, errno.ENOTSUP):  # some network file systems cannot flush a folder
            raise
    finally:
        os.close(descriptor)


def _inherit(old: str, new: str) -> None:
    status = os.stat(old)
    try:
        os.chown(new, status.st_uid, status.st_gid)
    except PermissionError:  # only root gives files away; but under another group the mode would admit other people
        os.chown(new, -1, status.st_gid)
    shutil.copystat(old, new)
    os.utime(new)


def _as_listed(folder: str, name: str) -> str:
    """Return a name as the folder spells it, which differs only on a disk that ignores case."""
    path, other = os.path.join(folder, name), os.path.join(folder, name.swapcase())
    with suppress(OSError):
        if other != path and os.path.samestat(status := os.lstat(path), os.lstat(other)):
            with os.scandir(folder) as entries:
                same = [entry.name for entry in entries if entry.inode() == status.st_ino]
            return same[0] if same and name not in same else name
    return name


def _listed(folder: str, prefix: str, inner: list[str]) -> Iterator[Version | Unreached]:
    """Yield those of a folder's files whose paths begin with a prefix, and add its folders to ``inner``."""
    is_empty = True
    with os.scandir(folder) as entries:
        for entry in (entry for entry in entries if entry.path.startswith(prefix)):
            is_empty = False
            if entry.is_dir(follow_symlinks=False):
                inner.append(entry.path + "/")
            elif entry.is_file(follow_symlinks=False):
                with suppress(FileNotFoundError):
                    yield _version(entry.path, entry.stat())
            elif entry.is_symlink() and _leads_to_nothing_new(entry.path, prefix):
                yield Version(entry.path, 0, "")
            else:
                yield Unreached(entry.path, is_link=True)
    if is_empty and folder.startswith(prefix):
        yield Version(folder, 0, "")


def _leads_to_nothing_new(link: str, prefix: str) -> bool:
    real = os.path.realpath(link)
    if real.startswith(prefix) and (prefix.endswith("/") or (os.path.isfile(real) and "/" not in real[len(prefix) :])):
        return True
    with suppress(OSError):
        return f"{real}/" == prefix or _status(real) is None
    return False


class Disk(WritableFileSystem):
    max_path_bytes = 4000

    def __init__(self) -> None:
        super().__init__("file", "", "")

    def real(self, path: str) -> str:
        found = "/"
        for name in filter(None, os.path.realpath(path).split("/")):
            found = os.path.join(found, _as_listed(found, name))
        return os.path.join(found, "") if path.endswith("/") else found

    def is_file(self, path: str) -> bool:
        return (status := _status(path)) is not None and stat.S_ISREG(status.st_mode)

    def is_folder(self, folder: str) -> bool:
        return (status := _status(folder)) is not None and stat.S_ISDIR(status.st_mode)

    def size_and_time(self, path: str) -> tuple[int, float]:
        status = os.stat(path)
        return status.st_size, status.st_mtime

    def walk(self, folder: str, admit: Admit) -> Iterator[str]:
        todo = [("", frozenset([os.path.realpath(folder)]))]
        while todo:
            inner, above = todo.pop()
            with os.scandir(folder + inner) as entries:
                for entry in (entry for entry in entries if admit(inner + entry.name)):
                    if entry.is_file():
                        yield inner + entry.name
                    elif entry.is_dir() and (real := os.path.realpath(entry)) not in above:  # a link may lead back up
                        todo.append((f"{inner}{entry.name}/", above | {real}))

    def open(self, path: str) -> IO[bytes]:
        return open(path, "rb")

    def versions(self, path: str) -> list[Version]:
        if self.real(path) != path:
            raise OSError(errno.ELOOP, "a name leads elsewhere, by a symbolic link or as another spelling of a file")
        status = _status(path)
        return [_version(path, status)] if status and stat.S_ISREG(status.st_mode) else []

    def part_versions(self, resource: str) -> list[Version]:
        folder = folder_of(resource)
        paths = [folder + name for name in os.listdir(folder)] if self.is_folder(folder) else []
        return [version for path in paths if is_part_of(path, resource) for version in self.versions(path)]

    def entries(self, folder: str) -> FolderEntries:
        found = FolderEntries([], [], [])
        for path in (folder + name for name in (os.listdir(folder) if self.is_folder(folder) else ())):
            try:
                status = os.lstat(path)
            except FileNotFoundError:
                continue
            if stat.S_ISREG(status.st_mode):
                found.versions.append(_version(path, status))
            elif stat.S_ISDIR(status.st_mode):
                found.folders.append(path + "/")
            else:
                found.others.append(path)
        return found

    def everything(self, prefix: str) -> Iterator[Version | Unreached]:
        todo = [top := folder_of(prefix)]
        while todo:
            try:
                yield from _listed(folder := todo.pop(), prefix, todo if prefix == top else [])
            except FileNotFoundError:
                if folder == top:
                    raise
            except PermissionError:
                if folder == top:
                    raise
                yield Unreached(folder, is_link=False)

    @contextmanager
    def open_version(self, version: Version) -> Iterator[IO[bytes]]:
        with self.open(version.path) as stream:
            yield stream
            if _version(version.path, os.fstat(stream.fileno())) != version:
                raise ChangedError

    def make_folder(self, folder: str, *, to_stay_empty: bool) -> None:
        os.makedirs(folder, exist_ok=True)

    @fault_point("files.draft")
    def draft(self, resource: str, path: str, replaces: Version | None, fill: Fill) -> FileDraft:
        if replaces:
            _require_one_name(path)
        draft = FileDraft(path, replaces, folder_of(resource) + _draft_prefix(resource) + uuid.uuid4().hex)
        descriptor = os.open(draft.id, os.O_RDWR | os.O_CREAT | os.O_EXCL, 0o600 if replaces else 0o666)
        try:
            with open(descriptor, "w+b") as stream:
                fill(stream)
                stream.flush()
                if replaces:
                    _inherit(path, draft.id)
                os.fsync(descriptor)
        except BaseException:
            self.discard(draft)
            raise
        return draft

    @fault_point("files.swap")
    def swap(self, draft: FileDraft) -> None:
        with _alone_in(folder_of(draft.path)):
            self.require_unchanged(draft.path, draft.replaces)
            try:
                os.stat(draft.id)  # folders' names can be personal too, so a draft that was swept away must make none
                os.makedirs(folder_of(draft.path), exist_ok=True)
                os.replace(draft.id, draft.path)
            except FileNotFoundError:
                raise ChangedError from None
        _flush(folder_of(draft.path))

    def create(self, resource: str, path: str, fill: Fill) -> None:
        draft = self.draft(resource, path, None, fill)
        try:
            os.makedirs(folder_of(path), exist_ok=True)
            os.link(draft.id, path)  # a rename would overwrite, and other programs take no lock
        except (FileExistsError, FileNotFoundError):
            raise ChangedError from None
        finally:
            self.discard(draft)
        _flush(folder_of(path))

    def discard(self, draft: FileDraft) -> None:
        with suppress(OSError):
            os.unlink(draft.id)

    @fault_point("files.sweep")
    def sweep(self, resource: str, paths: Sequence[str], fence: Fence) -> None:
        if not self.is_folder(folder := folder_of(resource)):
            return
        prefix = _draft_prefix(resource)
        with os.scandir(folder) as entries:
            left = [entry.path for entry in entries if entry.name.startswith(prefix)]
        if left:
            fence()
            for path in left:
                with suppress(FileNotFoundError):
                    os.unlink(path)
            _flush(folder)

    @fault_point("files.delete")
    def delete(self, versions: Sequence[Version]) -> dict[Version, str]:
        refused = {}
        for version in versions:
            try:
                _require_one_name(version.path)
                with _alone_in(folder_of(version.path)):
                    self.require_unchanged(version.path, version)
                    os.unlink(version.path)
            except OSError as error:
                refused[version] = reason(error)
        for folder in {folder_of(version.path) for version in versions if version not in refused}:
            _flush(folder)
        return refused

    def tidy(self, folder: str, path: str) -> None:
        while len(path := os.path.dirname(path)) > len(folder):
            try:
                os.rmdir(path)
            except OSError as error:
                if error.errno in (errno.ENOTEMPTY, errno.EEXIST, errno.EBUSY):
                    return
                if error.errno not in (errno.ENOENT, errno.ENOTDIR):
                    raise
