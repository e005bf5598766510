"""DuckDB's temporary files, kept inside one file without a name, so that a killed task leaves no rows on the disk.

DuckDB can encrypt them itself, but securely only with an extension that it would have to download.
"""

from __future__ import annotations

import os
import threading
from collections.abc import Iterator
from itertools import count
from typing import IO, Any

from fsspec import AbstractFileSystem

FOLDER = "dgs-spill://folder"
_PAGE = 1 << 18


class Spill(AbstractFileSystem):  # type: ignore[misc]
    """What DuckDB calls of a file system. Its files are made of pages of ``file``, since they may be thousands."""

    protocol = "dgs-spill"
    cachable = False

    def __init__(self, file: IO[bytes]) -> None:
        super().__init__()
        #: Whether the disk failed, which DuckDB reports as it does an error in SQL.
        self.failed = False
        self._descriptor = file.fileno()
        self._lock = threading.Lock()
        self._pages: dict[str, list[int]] = {}
        self._sizes: dict[str, int] = {}
        self._free: list[int] = []
        self._unused = count()

    def open(self, path: str, *_: Any, **__: Any) -> _OpenFile:
        self.touch(path)
        return _OpenFile(self, path)

    def touch(self, path: str, **_: Any) -> None:
        """Create a file, or keep it as it is: DuckDB also calls this to cut off a file's end, without saying where."""
        self._pages.setdefault(path, [])
        self._sizes.setdefault(path, 0)

    def exists(self, path: str) -> bool:
        return path in self._pages

    def size(self, path: str) -> int:
        return self._sizes[path]

    def isdir(self, path: str) -> bool:
        return path.rstrip("/") == FOLDER

    def ls(self, *_: Any, **__: Any) -> list[Any]:
        """List nothing, since DuckDB lists files only to clean up."""
        return []

    def rm(self, path: str, **_: Any) -> None:
        with self._lock:
            self._free += self._pages.pop(path, ())
            self._sizes.pop(path, None)

    def read_at(self, path: str, start: int, size: int) -> bytes:
        with self._lock:
            spans = self._spans(path, start, min(start + size, self._sizes[path]))
            return b"".join(os.pread(self._descriptor, length, offset) for offset, length in spans)

    def write_at(self, path: str, start: int, data: bytes) -> None:
        left, end = memoryview(data), start + len(data)
        with self._lock:
            pages = self._pages[path]
            while len(pages) * _PAGE < end:
                pages.append(self._free.pop() if self._free else next(self._unused))
            self._sizes[path] = max(self._sizes[path], end)
            try:
                for offset, length in self._spans(path, start, end):
                    if os.pwrite(self._descriptor, left[:length], offset) < length:
                        raise OSError("The disk is full.")
                    left = left[length:]
            except OSError:
                self.failed = True
                raise

    def _spans(self, path: str, start: int, end: int) -> Iterator[tuple[int, int]]:
        """The offsets and lengths in the real file."""
        while start < end:
            page, within = divmod(start, _PAGE)
            length = min(_PAGE - within, end - start)
            yield self._pages[path][page] * _PAGE + within, length
            start += length


class _OpenFile:
    """An open file. DuckDB's threads seek in it at the same time, so each has its own position."""

    def __init__(self, spill: Spill, path: str) -> None:
        self._spill = spill
        self._path = path
        # Not threading.local, which forgets between calls in a thread that Python did not start.
        self._positions: dict[int, int] = {}

    def seek(self, position: int) -> None:
        self._positions[threading.get_ident()] = position

    def tell(self) -> int:
        return self._positions.get(threading.get_ident(), 0)

    def read(self, size: int) -> bytes:
        data = self._spill.read_at(self._path, self.tell(), size)
        self.seek(self.tell() + len(data))
        return data

    def write(self, data: bytes) -> int:
        self._spill.write_at(self._path, self.tell(), data)
        self.seek(self.tell() + len(data))
        return len(data)

    def flush(self) -> None:
        """Nothing is buffered."""

    def close(self) -> None:
        """The pages stay until the file is removed."""
