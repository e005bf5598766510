"""The three formats for clean files that fit in memory."""

from __future__ import annotations

import csv
import gzip
import io
import json
from abc import abstractmethod
from collections.abc import Iterator, Sequence
from typing import IO, Any

import pyarrow as pa
import pyarrow.parquet as pq

from airflow_provider_dgs.formats.base import Addition, Drop, Format
from airflow_provider_dgs.model.errors import InvalidError, names
from airflow_provider_dgs.records.columns import plainest
from airflow_provider_dgs.records.keys import places_of, spell
from airflow_provider_dgs.records.tables import from_rows, to_rows


class _Whole(Format):
    @abstractmethod
    def _table(self, data: bytes) -> pa.Table: ...

    @abstractmethod
    def _written(self, data: bytes, keep: list[bool], add: Addition | None) -> bytes: ...

    def _load(self, stream: IO[bytes] | None) -> bytes:
        if stream is None:
            return b""
        stream.seek(0)
        return gzip.decompress(stream.read()) if self.options.gzip else stream.read()

    def _places(self, data: bytes, key: Sequence[str]) -> list[str | None]:
        table = self._table(data)
        if len(table) and not set(key) <= set(table.column_names):
            raise InvalidError(f"{self.label} lacks a column of the key {names(key)}.")
        return places_of([table[name] for name in key]) if len(table) else []

    def read(self, stream: IO[bytes], wanted: Sequence[str], size: int) -> Iterator[pa.Table]:
        table = self._table(self._load(stream))
        return (table.slice(start, size) for start in range(0, len(table) or 1, size))

    def places(self, stream: IO[bytes], key: Sequence[str]) -> Iterator[list[str | None]]:
        yield self._places(self._load(stream), key)

    def rewrite(
        self, old: IO[bytes] | None, new: IO[bytes], key: Sequence[str], drop: Drop, add: Addition | None = None
    ) -> None:
        data = self._load(old)
        data = self._written(data, [not gone for gone in drop(self._places(data, key))], add)
        new.write(gzip.compress(data) if self.options.gzip else data)


def _added(add: Addition | None) -> list[dict[str, Any]]:
    return [row for table in add.tables for row in to_rows(table)] if add else []


class Csv(_Whole):
    def _rows(self, data: bytes) -> list[list[str]]:
        return [row for row in csv.reader(io.StringIO(data.decode(), newline="")) if row]

    def _table(self, data: bytes) -> pa.Table:
        header, *rows = self._rows(data) or [[]]
        return pa.table({n: pa.array([row[i] or None for row in rows], pa.string()) for i, n in enumerate(header)})

    def _written(self, data: bytes, keep: list[bool], add: Addition | None) -> bytes:
        header, *rows = self._rows(data) or [list(add.types) if add else []]
        rows = [row for row, kept in zip(rows, keep, strict=True) if kept]
        rows += [[spell(row.get(name)) or "" for name in header] for row in _added(add)]
        csv.writer(out := io.StringIO(), lineterminator="\n").writerows([header, *rows])
        return out.getvalue().encode()


class JsonLines(_Whole):
    def _table(self, data: bytes) -> pa.Table:
        return from_rows([json.loads(line) for line in data.splitlines()], {})

    def _written(self, data: bytes, keep: list[bool], add: Addition | None) -> bytes:
        lines = [line for line, kept in zip(data.splitlines(), keep, strict=True) if kept]
        lines += [json.dumps(row, default=spell).encode() for row in _added(add)]
        return b"".join(line + b"\n" for line in lines)


class Parquet(_Whole):
    def _table(self, data: bytes) -> pa.Table:
        return pq.read_table(io.BytesIO(data)) if data else pa.table({})

    def _written(self, data: bytes, keep: list[bool], add: Addition | None) -> bytes:
        tables = [self._table(data).filter(pa.array(keep, pa.bool_()))] if data else []
        if add:
            tables.append(pa.schema(add.types).empty_table())
            tables += [pa.table({name: plainest(table[name]) for name in add.types}) for table in add.tables]
        pq.write_table(pa.concat_tables(tables, promote_options="permissive"), out := io.BytesIO())
        return out.getvalue()
