"""Find the rows that go in one file, and copy the others."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from io import SEEK_END
from itertools import zip_longest
from typing import IO, Any

import numpy as np
import pyarrow as pa

from airflow_provider_dgs.erasure.purge.files.identifiers import Sample, encodable
from airflow_provider_dgs.erasure.purge.files.layout import Layout
from airflow_provider_dgs.erasure.purge.files.recognising import recognise_format
from airflow_provider_dgs.erasure.purge.matching import Hits, Label, Matcher
from airflow_provider_dgs.erasure.purge.selection import Selection, Tally
from airflow_provider_dgs.formats.base import DropByPosition, Format
from airflow_provider_dgs.formats.fields import fold
from airflow_provider_dgs.model.files import Files
from airflow_provider_dgs.records.columns import to_array
from airflow_provider_dgs.stores.files.naming import folder_of


@dataclass
class Found:
    """In one file. It takes a bit for each row."""

    tally: Tally = field(default_factory=Tally)
    staying: list[pa.Array] = field(default_factory=list)
    format: Format | None = None
    #: The fields that were read from the file, rather than from its path.
    stored: Sequence[str] = ()

    @property
    def rows_staying(self) -> int:
        return self.tally.rows - self.tally.rows_removed

    def add(self, going: np.ndarray[Any, Any], tally: Tally) -> None:
        stays = np.ones(tally.rows, bool)
        stays[going] = False
        self.staying.append(pa.array(stays))
        self.tally.add(tally)

    def write_survivors(self, old: IO[bytes], new: IO[bytes]) -> None:
        assert self.format
        self.format.rewrite(old, new, self.stored, DropByPosition(pa.chunked_array(self.staying, pa.bool_())))


class Search:
    def __init__(
        self, layout: Layout, files: Files, identifiers: Sequence[str], selection: Selection, *, sparse: bool
    ) -> None:
        self.layout = layout
        self._files = files
        self._selection = selection
        self._sparse = sparse
        self._fields = selection.fields(identifiers)
        self._identifiers = list(zip(identifiers, selection.matchers, strict=True))

    def listed(self, folder: str) -> list[Label]:
        """The labels of the listed identifiers that a folder's own name holds."""
        if not self.layout.is_personal(folder):
            return []
        key, _ = self._column_of(folder)
        matchers = (matcher for name, matcher in self._identifiers if fold(name) == key)
        return [label for matcher in matchers for label in self._find(matcher, folder).split()[0].counts()]

    def can_pass_over(self, folder: str) -> bool:
        """Whether a partition's name shows that none of its rows gets an answer."""
        return self.layout.is_personal(folder) and all(
            fold(name) == self._column_of(folder)[0] and not len(self._find(matcher, folder).positions)
            for name, matcher in self._identifiers
        )

    def _column_of(self, folder: str) -> tuple[str, str | None]:
        return self.layout.columns(f"{self.layout.root}{folder.split('/')[-2]}/").popitem()

    def _find(self, matcher: Matcher, folder: str) -> Hits:
        key, value = self._column_of(folder)
        sample, column = Sample(matcher, f"The partition column {key!r} of {self.layout.location}"), _repeated(value, 1)
        sample.refuse_doubt(column)
        sample.refuse_rewritten(column)
        if matcher.kind == "email" and "@" not in (value or "@"):
            alike = filter(self.layout.is_personal, self.layout.store.entries(folder_of(folder[:-1])).folders)
            sample.add(pa.array([encodable(self._column_of(each)[1]) for each in alike], pa.string()))
            sample.finish()
        return matcher.find(column, sample.where)

    def __call__(self, stream: IO[bytes], path: str, *, is_result: bool = False) -> Found:
        """:param is_result: Read every row, whatever the statistics say. It may have lost all that showed a field."""
        if not stream.seek(0, SEEK_END):
            return Found()
        label, given = self.layout.label(path), self.layout.columns(path)
        format = recognise_format(stream, path, self._files, label, sparse=self._sparse or is_result)
        found = Found(format=format, stored=[name for name in dict.fromkeys(self._fields) if fold(name) not in given])
        samples = [Sample(matcher, f"The field {name!r} of {label}") for name, matcher in self._identifiers]
        (first, matcher), *others = self._identifiers
        in_range = None if is_result or others or fold(first) in given else matcher.may_match
        for rows, columns in format.fields(stream, found.stored, in_range):
            read, arrays = dict(zip(found.stored, columns, strict=True)), []
            for name, sample in zip_longest(self._fields, samples):
                column = read[name] if name in read else _repeated(given[fold(name)], rows)
                if isinstance(column, list):
                    column = sample.of_json(column) if sample else to_array(name, column)
                elif sample and (format.is_untyped or name not in read):
                    sample.refuse_doubt(column)
                if sample and name in read and not is_result:
                    sample.add(column)
                elif sample and name not in read:
                    sample.refuse_rewritten(column.slice(0, 1))
                arrays.append(column)
            table = pa.Table.from_arrays(arrays, self._fields)
            found.add(*self._selection.judge(table, [sample.where for sample in samples]))
        for sample in () if is_result else samples:
            sample.finish()
        return found


def _repeated(value: str | None, rows: int) -> pa.Array:
    return pa.repeat(pa.scalar(encodable(value), pa.string()), rows)
