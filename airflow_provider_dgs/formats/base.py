"""What every format of rows can do, and the limits and checks that they share."""

from __future__ import annotations

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import chain
from typing import IO, Any, ClassVar, NamedTuple, Protocol

import pyarrow as pa
import pyarrow.compute as pc

from airflow_provider_dgs.model.errors import InvalidError, names
from airflow_provider_dgs.records.keys import places_of

#: Rows that are added must keep to these limits too, or they could not be found again.
MAX_COLUMNS = 10_000
#: In characters, with the line end.
MAX_RECORD = 8_000_000
_ADDED_ROWS = 5000

_UNPACK = "Unpack it, or set format='bytes'."
_OTHER_KINDS = [
    (rb"PAR1[\x00-\x08\x15]", "a Parquet file", "Set format='parquet'."),
    (rb"PK\x03\x04", "an Excel workbook or a ZIP archive", "Save it as CSV or unpack it, or set format='bytes'."),
    (rb"\xd0\xcf\x11\xe0", "an Excel workbook", "Save it as CSV, or set format='bytes'."),
    (rb"%PDF-\d", "a PDF document", "Set format='bytes'."),
    (rb"\x1f\x8b", "a gzip archive", _UNPACK),
    (rb"\x28\xb5\x2f\xfd", "a Zstandard archive", _UNPACK),
    (rb"BZh\d1AY&SY", "a bzip2 archive", _UNPACK),
    (rb"\xfd7zXZ\x00", "an XZ archive", _UNPACK),
]

#: The places of some consecutive rows: ``records.keys.places_of`` their key columns, which are given in sorted order.
Places = list[str | None]
#: Whether a whole number from the first to the second is of interest.
InRange = Callable[[int, int], bool]


@dataclass(frozen=True)
class Options:
    """What the user said about a file.

    Without ``encoding``, text is UTF-8. A delimiter or header line that is None is found out, or refused as ambiguous.
    """

    format: str
    gzip: bool = False
    encoding: str | None = None
    delimiter: str | None = None
    header_line: int | None = None


class HiddenRows(NamedTuple):
    """Rows that damage may have put inside one valid record of CSV, such as those between two stray quotes."""

    #: The record's position among the rows that it came with, and its line in the file.
    position: int
    line: int
    #: The same fields as those rows have. Each has a text for each hidden row.
    columns: list[list[str]]


class FieldValues(NamedTuple):
    """Some columns of consecutive rows. JSON has no type for a whole column, so it gives lists of values."""

    rows: int
    columns: list[Any]
    hidden: Sequence[HiddenRows] = ()


class ScannedRows(NamedTuple):
    """Consecutive rows under the file's own names."""

    table: pa.Table
    hidden: Sequence[HiddenRows] = ()
    #: With the first rows, the text that the file has apart from its rows: a title, the names and any metadata.
    heading: str = ""


class Addition(NamedTuple):
    """Rows to add to a file. Each table has the ``types``' columns, in types of its own, and maybe ``ABSENT``."""

    types: dict[str, pa.DataType]
    tables: Iterable[pa.Table]


class Drop(ABC):
    """Chooses the rows that a rewrite leaves out. It is asked about each row once, in the file's order."""

    @abstractmethod
    def staying(self, rows: int, places: Iterable[Places]) -> pa.ChunkedArray:
        """Return whether each of the next ``rows`` rows stays. Their key is parsed only if ``places`` is iterated."""


class DropByPlace(Drop):
    """Drops rows by their key, as the deleter and the writer do.

    :param is_dropped: Says of each place whether its row goes.
    """

    def __init__(self, is_dropped: Callable[[Places], Sequence[bool]]) -> None:
        self._is_dropped = is_dropped

    def staying(self, rows: int, places: Iterable[Places]) -> pa.ChunkedArray:
        dropped = [pa.array(self._is_dropped(some), pa.bool_()) for some in places]
        return _require_length(pc.invert(pa.chunked_array(dropped, pa.bool_())), rows)


class DropByPosition(Drop):
    """Drops the rows that a search of ``Format.fields`` chose, as the purger does. It serves one rewrite.

    :param staying: Whether each row of the file stays.
    """

    def __init__(self, staying: pa.ChunkedArray) -> None:
        self._staying = staying
        self._start = 0

    def staying(self, rows: int, places: Iterable[Places]) -> pa.ChunkedArray:
        self._start += rows
        return _require_length(self._staying.slice(self._start - rows, rows), rows)


def _require_length(answers: pa.ChunkedArray, rows: int) -> pa.ChunkedArray:
    if len(answers) != rows:
        raise ValueError("There must be one answer for each row.")
    return answers


class ColumnChoice(Protocol):
    """What a scan is told about columns, whose names it does not know beforehand."""

    def expects(self, name: str) -> bool:
        """Whether a name is one that a header would have, and no row."""

    def reads(self, name: str) -> bool:
        """Whether a column is to be read."""


class Format(ABC):
    """Reads and rewrites the files of one format.

    Streams are binary and seekable, and are left open. Memory does not grow with the file, but for a bit for each row.
    A name that the user gave may differ from the file's in case or spaces.

    :param label: Names the file in messages.
    """

    #: Whether every value is text, so that the file cannot tell a number from its digits.
    is_untyped: ClassVar[bool] = False

    def __init__(self, options: Options, label: str) -> None:
        self.options = options
        self.label = label

    @abstractmethod
    def read(self, stream: IO[bytes], wanted: Sequence[str], size: int) -> Iterator[pa.Table]:
        """Yield all columns, in at least one table of at most ``size`` rows, with ``wanted`` spelled as given."""

    def whole_rows(self, stream: IO[bytes], wanted: Sequence[str], size: int) -> Iterator[pa.Table]:
        """Yield all columns of the rows that ``fields`` gives, also in a format that no reader takes."""
        return self.read(stream, wanted, size)

    @abstractmethod
    def places(self, stream: IO[bytes], key: Sequence[str]) -> Iterator[Places]:
        """Yield every row's place, in order. A file that has rows but lacks a key column is refused."""

    @abstractmethod
    def fields(
        self, stream: IO[bytes], wanted: Sequence[str], in_range: InRange | None = None
    ) -> Iterator[FieldValues]:
        """Yield some fields of every row, in order. A file that has rows but lacks one of them is refused.

        :param wanted: Names that may be nested, as in ``metadata.guestid``.
        :param in_range: Rows whose first field is certainly of no interest may be given as nulls.
        """

    def absent(self, stream: IO[bytes], wanted: Sequence[str]) -> list[str]:
        """Return the names that the file certainly lacks, where the format can tell. The stream is rewound."""
        return []

    @abstractmethod
    def scan(self, stream: IO[bytes], choice: ColumnChoice) -> Iterator[ScannedRows]:
        """Yield the chosen columns of every row, for an inspection. JSON gives each row's text as its one column."""

    @abstractmethod
    def rewrite(
        self, old: IO[bytes] | None, new: IO[bytes], key: Sequence[str], drop: Drop, add: Addition | None = None
    ) -> None:
        """Copy the rows that ``drop`` leaves, untouched, and then add rows in the file's own dialect.

        :param old: None for a new file.
        :param key: The names that ``places`` or ``fields`` was given, so that the same rows are seen.
        """


class WatchedStream:
    """A stream that notes when its store fails, since Arrow reports a damaged file as an OSError too."""

    closed = False

    def __init__(self, stream: IO[bytes]) -> None:
        self._stream = stream
        self._failed = False

    @contextmanager
    def guarded(self, damaged: Callable[[], InvalidError]) -> Iterator[None]:
        """Replace Arrow's errors, which may quote values, by one that says that the file is damaged."""
        try:
            yield
        except (pa.ArrowException, OSError, UnicodeError) as error:
            if self._failed or isinstance(error, MemoryError):
                raise
            raise damaged() from None

    def _call(self, method: Any, *arguments: int) -> Any:
        try:
            return method(*arguments)
        except Exception:
            self._failed = True
            raise

    def read(self, size: int = -1) -> Any:
        return self._call(self._stream.read, size)

    def seek(self, offset: int, whence: int = 0) -> Any:
        return self._call(self._stream.seek, offset, whence)

    def tell(self) -> Any:
        return self._call(self._stream.tell)


def refuse_other_kinds(head: bytes, label: str, expected: str) -> None:
    """Refuse a file whose first bytes show that it is not what its name says."""
    for pattern, kind, remedy in _OTHER_KINDS:
        if re.match(pattern, head):
            raise InvalidError(f"{label} is {kind}, not {expected}. {remedy}")


def heading_of(schema: pa.Schema) -> ScannedRows:
    """Give the names and the metadata of a file that has a schema."""
    texts = [*schema.names, *(each.decode(errors="replace") for each in (schema.metadata or {}).values())]
    return ScannedRows(pa.table({}), heading="\n".join(texts))


def too_long(where: str) -> InvalidError:
    return InvalidError(
        f"{where}: the row is longer than {MAX_RECORD:,} characters. Shorten it, or use format='bytes' for whole files."
    )


def require_narrow(columns: int, where: str) -> None:
    if columns > MAX_COLUMNS:
        raise InvalidError(f"{where} has more than {MAX_COLUMNS:,} columns. Split it, or nest some of them.")


def with_rows(add: Addition | None, label: str) -> Addition | None:
    """Cut an addition into small tables. Return None if it has no rows: its columns then need not fit the file."""
    if add is None:
        return None
    require_narrow(len(add.types), f"What is to be written to {label}")
    tables = (table.slice(start, _ADDED_ROWS) for table in add.tables for start in range(0, len(table), _ADDED_ROWS))
    first = next(tables, None)
    return None if first is None else Addition(add.types, chain([first], tables))


def require_same_places(rows: pa.Table, key: Sequence[str], read_back: Places, label: str) -> None:
    """Refuse added rows that are read back under another key than the ledger has: they would pass for deleted."""
    if read_back != places_of([rows[name] for name in key]):
        raise InvalidError(
            f"{label} would change the key {names(key)} of some items, and such a row could not be found again. "
            "Nothing was written. Convert the key to the file's type, or use dgs_id_column."
        )
