"""What every format of rows can do."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import IO, NamedTuple

import pyarrow as pa

#: Given the places of some consecutive rows, it says which of them to leave out.
Drop = Callable[[list[str | None]], Sequence[bool]]


@dataclass(frozen=True)
class Options:
    """What the user said about a file. None means that it is to be found out, or refused as ambiguous."""

    format: str
    gzip: bool = False
    encoding: str | None = None
    delimiter: str | None = None
    header_line: int | None = None


class Addition(NamedTuple):
    """Rows to add to a file. Each table has the ``types``' columns, in types of its own, and maybe ``ABSENT``."""

    types: dict[str, pa.DataType]
    tables: Iterable[pa.Table]


class Format(ABC):
    """Streams are binary and seekable, and are left open. Memory does not grow with the file.

    A row's place is ``records.keys.places_of`` its key columns, which are given in sorted order.

    :param label: Names the file in messages.
    """

    def __init__(self, options: Options, label: str) -> None:
        self.options = options
        self.label = label

    @abstractmethod
    def read(self, stream: IO[bytes], wanted: Sequence[str], size: int) -> Iterator[pa.Table]:
        """All columns, in at least one table of at most ``size`` rows.

        :param wanted: Names that the user gave. A column that differs from one only in case or spaces gets that name.
        """

    @abstractmethod
    def places(self, stream: IO[bytes], key: Sequence[str]) -> Iterator[list[str | None]]:
        """Every row's place, in order. A file that has rows but lacks a key column is refused."""

    @abstractmethod
    def rewrite(
        self, old: IO[bytes] | None, new: IO[bytes], key: Sequence[str], drop: Drop, add: Addition | None = None
    ) -> None:
        """Copy the rows that ``drop`` leaves, untouched, and then add rows in the file's own dialect.

        ``drop`` sees each row once. ``old`` is None for a new file.
        """
