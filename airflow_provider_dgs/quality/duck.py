"""Rules in DuckDB, which can reach no file but those that it is given.

Its temporary files are kept inside one file without a name, so that a killed task leaves no rows on the disk.
DuckDB can encrypt them itself, but securely only with an extension that it would have to download.
"""

from __future__ import annotations

import os
import tempfile
import threading
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from itertools import count
from typing import IO, Any

import pyarrow as pa
from fsspec import AbstractFileSystem

from airflow_provider_dgs.model.errors import InvalidError, RetryableError, missing_extra
from airflow_provider_dgs.model.sql_text import quoted
from airflow_provider_dgs.quality.cells import DATE_PATTERN, TIMESTAMP_PATTERN
from airflow_provider_dgs.quality.engines import CheckedTable, Column, Engine, kind_of, literal
from airflow_provider_dgs.quality.rules import RuleError
from airflow_provider_dgs.records.columns import to_values
from airflow_provider_dgs.records.json_values import json_text
from airflow_provider_dgs.records.tables import data_fields

try:
    import duckdb
except ImportError:
    raise missing_extra("Checking rules in DuckDB", "quality") from None

_MEMORY = "600MB"
_FOLDER = "dgs-spill://folder"
_PAGE = 1 << 18
#: What a CSV column is if all its values look so. A leading zero or a plus marks a code, which stays text.
_INFERRED = {
    "BIGINT": r"0|-?[1-9][0-9]{0,17}",
    "DECIMAL(38, 10)": r"-?(0|[1-9][0-9]{0,17})(\.[0-9]{1,10})?",
    "DOUBLE": r"-?(0|[1-9][0-9]{0,14})(\.[0-9]{1,20})?([eE][+-]?[0-9]{1,2})?",
    "BOOLEAN": r"(?i)true|false",
    "DATE": DATE_PATTERN,
    "TIMESTAMPTZ": TIMESTAMP_PATTERN,
}


class Duck(Engine):
    dialect = "duckdb"

    def __init__(self, connection: duckdb.DuckDBPyConnection) -> None:
        super().__init__()
        self._db = connection
        self._files: list[str] = []

    def add_parquet(self, alias: str, paths: Sequence[str]) -> None:
        self._files += paths
        listed = ", ".join(map(literal, paths))
        self._add(alias, f"read_parquet([{listed}], union_by_name = true, hive_partitioning = false)")

    def add_rows(self, alias: str, tables: Iterable[pa.Table], *, infer: bool) -> None:
        """Load rows under an alias. They may differ in their fields and types."""
        parts: dict[pa.Schema, str] = {}
        for table in (each for each in map(_plain, tables) if each.num_columns):
            self._insert(parts, table)
        union = " UNION ALL BY NAME ".join(f"SELECT * FROM {name}" for name in parts.values())
        self._add(alias, f"({union or 'SELECT 1 AS dgs_none WHERE FALSE'})")
        if infer and union:
            self._infer(alias)

    def _insert(self, parts: dict[pa.Schema, str], table: pa.Table) -> None:
        self._db.register("dgs_chunk", table)
        if table.schema in parts:
            self._db.execute(f"INSERT INTO {parts[table.schema]} SELECT * FROM dgs_chunk")
        else:
            parts[table.schema] = f"dgs_part_{len(self.relations)}_{len(parts)}"
            self._db.execute(f"CREATE TABLE {parts[table.schema]} AS SELECT * FROM dgs_chunk")
        self._db.unregister("dgs_chunk")

    def _add(self, alias: str, sql: str) -> None:
        described = self._db.execute(f"DESCRIBE SELECT * FROM {sql}").fetchall()
        columns = {name: Column(name, kind_of(kind)) for name, kind, *_ in described if name != "dgs_none"}
        self.relations[alias] = CheckedTable(sql, columns)

    def _infer(self, alias: str) -> None:
        relation, selected, columns = self.relations[alias], [], {}
        tests = [
            f"bool_and({self.matches(quoted(name), each)})" for name in relation.columns for each in _INFERRED.values()
        ]
        found = iter(self._db.execute(f"SELECT {', '.join(tests) or 1} FROM {relation.sql}").fetchall()[0])
        for number, (name, column) in enumerate(relation.columns.items()):
            kind = next(iter([each for each in _INFERRED if next(found)]), None)
            columns[name] = Column(name, kind_of(kind), f"dgs_raw_{number}") if kind else column
            selected.append(
                f"CAST({quoted(name)} AS {kind}) AS {quoted(name)}, {quoted(name)} AS dgs_raw_{number}"
                if kind
                else quoted(name)
            )
        self.relations[alias] = CheckedTable(f"(SELECT {', '.join(selected) or 1} FROM {relation.sql})", columns)

    def lock_down(self) -> None:
        """Cut DuckDB off from all files but those that it was given. Call it before any rule's SQL runs."""
        self._db.execute("SET allowed_paths = ?", [self._files])
        self._db.execute("SET enable_external_access = false; SET lock_configuration = true")

    def _query(self, sql: str) -> tuple[list[str], Sequence[Sequence[Any]]]:
        try:
            found = self._db.execute(sql)
            return [each[0] for each in found.description], found.fetchall()
        except (duckdb.OutOfMemoryException, duckdb.IOException):
            raise
        except duckdb.Error as error:  # its words may quote a row
            raise RuleError(
                f"Its SQL failed with a {type(error).__name__}. Check its names, types and patterns."
            ) from None

    def matches(self, text: str, pattern: str) -> str:
        return f"regexp_full_match({text}, {literal(pattern)}, 's')"


def _plain(table: pa.Table) -> pa.Table:
    """Give a table's data fields in types that DuckDB takes. Values of mixed types become text."""
    columns = {name: table[name] for name in data_fields(table.schema)}
    if len({name.casefold() for name in columns}) < len(columns):
        raise InvalidError("Two columns' names differ only in letter case, which rules cannot tell apart. Rename one.")
    for name, column in columns.items():
        if isinstance(column.type, pa.BaseExtensionType):
            texts = [each if each is None or isinstance(each, str) else json_text(each) for each in to_values(column)]
            columns[name] = pa.array(texts, pa.string())
    return pa.table(columns)


@contextmanager
def opened() -> Iterator[Duck]:
    """Open a DuckDB in memory. What does not fit there goes to a file without a name."""
    with tempfile.TemporaryFile() as file:
        spill = Spill(file)
        config: Any = {"memory_limit": _MEMORY, "temp_directory": _FOLDER, "preserve_insertion_order": False}
        config |= dict.fromkeys(("autoinstall_known_extensions", "python_enable_replacements"), False)
        try:
            with closing(duckdb.connect(config=config)) as connection:
                connection.register_filesystem(spill)
                connection.execute("SET TimeZone = 'UTC'; SET enable_progress_bar = false")
                yield Duck(connection)
            if spill.failed:  # a rule has taken it for a fault of its own
                raise duckdb.IOException
        except duckdb.Error as error:
            is_lack = spill.failed or isinstance(error, (duckdb.OutOfMemoryException, duckdb.IOException))
            raise (RetryableError if is_lack else InvalidError)(
                f"DuckDB could not take the data ({type(error).__name__}). Check the files, and the free disk space."
            ) from None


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
        return path.rstrip("/") == _FOLDER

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
