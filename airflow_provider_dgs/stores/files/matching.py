"""Find the rows that are to be purged in one file, and refuse a field in which an id could be missed."""

from __future__ import annotations

from collections.abc import Sequence, Set
from dataclasses import dataclass, field
from decimal import Decimal
from io import SEEK_END
from itertools import zip_longest
from typing import IO, Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from airflow_provider_dgs.formats.base import DropByPosition, Format, HiddenRows
from airflow_provider_dgs.formats.fields import fold
from airflow_provider_dgs.model.descriptions import Files
from airflow_provider_dgs.model.errors import InvalidError
from airflow_provider_dgs.model.subjects import plain_text
from airflow_provider_dgs.records.columns import any_matches, is_text, plain_column, plain_type, to_array
from airflow_provider_dgs.stores.files.layout import DatasetLayout
from airflow_provider_dgs.stores.files.naming import folder_of, recognise_format
from airflow_provider_dgs.stores.matching import MAY_BE_REWRITTEN, Hits, Label, Matcher, require_exact
from airflow_provider_dgs.stores.selection import RowTally, Selection

_NUMBER = r"^\s*-?\d+(\.\d+)?\s*$"
_DOCUMENT = r'^\s*(\{\s*["}]|\[\s*["\d{\]])'
_WHOLE_FLOAT = r"^\s*(-?\d+)\.0+\s*$"
#: As pandas and spreadsheets write a long number whose last digits they have lost.
_ROUNDED = r"^\s*-?(\d[.,]\d+[eE]\+\d+|\d{16,}\.0)\s*$"
#: So many values mostly show already that a field has words.
_GLANCE = 100


def _encodable(text: str | None) -> str | None:
    """Escape half a character, which JSON and file names can spell, and which is in nobody's identifier."""
    return text if text is None or text.isascii() else text.encode(errors="backslashreplace").decode()


def _has_words(texts: pa.Array | pa.ChunkedArray) -> bool:
    return bool(pc.any(pc.invert(pc.match_substring_regex(texts, rf"{_NUMBER}|{_DOCUMENT}|^\s*$"))).as_py())


def _are_alike(one: str, other: str) -> bool:
    """Whether two texts could be identifiers of one kind, unlike a customer's number and a line of their address."""
    if "@" in one or "@" in other:
        return "@" in one and "@" in other
    return any(map(str.isdigit, one)) == any(map(str.isdigit, other))


class FieldCheck:
    """Sees all of one field's values in a file. Call ``finish`` after the last."""

    def __init__(self, matcher: Matcher, where: str) -> None:
        self._matcher = matcher
        self.where = where
        self._json_types: set[type] = set()
        self._has_words = self._has_documents = self._has_digits = False

    def of_json(self, values: list[Any]) -> pa.Array:
        """Turn values of JSON into text."""
        kinds = set(map(type, values)) - {type(None)}
        self._json_types.update(str if issubclass(kind, str) else kind for kind in kinds)
        if strange := self._json_types - {str, int, float, Decimal}:
            raise InvalidError(
                f"{self.where} is a {min(kind.__name__ for kind in strange)} in some rows, which cannot match an "
                "identifier. Name a field of text or numbers."
            )
        if float in self._json_types:
            require_exact(pa.array([value for value in values if isinstance(value, float)], pa.float64()), self.where)
        texts = [_encodable(value) if isinstance(value, str) else plain_text("", value) for value in values]
        return pa.array(texts, pa.string())

    def refuse_doubt(self, texts: pa.Array | pa.ChunkedArray) -> None:
        """Refuse texts that may be numbers. Where nothing has a type, ``42.000`` may be 42. ``42.0`` always is."""
        doubtful = pc.unique(texts.filter(pc.match_substring_regex(texts, f"{_WHOLE_FLOAT}|{_ROUNDED}")))
        if not len(doubtful):
            return
        if any_matches(doubtful, _ROUNDED):
            raise InvalidError(
                f"{self.where} has numbers like 1.23457E+11, which may have lost digits and so cannot match for "
                "certain. Export the identifiers as text."
            )
        as_numbers = self._matcher.find(pc.replace_substring_regex(doubtful, _WHOLE_FLOAT, r"\1"), self.where)
        if len(np.setdiff1d(as_numbers.positions, self._matcher.find(doubtful, self.where).positions)):
            raise InvalidError(
                f"{self.where} has a listed or held id with '.000' after it, which may be that number or another "
                "text. If it is the number, list or hold that spelling too."
            )

    def refuse_nuls(self, texts: pa.Array | pa.ChunkedArray) -> None:
        if pc.any(pc.match_substring(texts, "\0")).as_py():
            raise InvalidError(
                f"{self.where} has values with NUL characters, as when lines of UTF-16 were appended to other text. "
                "They cannot match an identifier. Save the whole file in one encoding, without NULs."
            )

    def refuse_hidden(
        self, hidden: Sequence[HiddenRows], number: int, column: pa.Array | pa.ChunkedArray, going: Set[int]
    ) -> None:
        """Refuse a record that may hide a row which is to go, or that would take someone else's row with it.

        :param number: The place of this field among those that were read.
        :param going: The positions of the records that go.
        """
        own = column.take([each.position for each in hidden]).to_pylist()
        others = [
            (each, text, value or "")
            for each, value in zip(hidden, own, strict=True)
            for text in each.columns[number]
            if text.strip() and text != value
        ]
        hits = self._matcher.find(pa.array([text for _, text, _ in others], pa.string()), self.where)
        listed = set(hits.split()[0].positions.tolist())
        for position, (each, text, value) in enumerate(others):
            is_due, is_several = position in listed, len(each.columns[number]) > 1
            if is_several and (is_due or _are_alike(text, value)) if each.position in going else is_due:
                raise InvalidError(
                    f"{self.where}, line {each.line}: one cell seems to have other rows in it, as when two stray "
                    "quotes enclose rows, a whole row is quoted, or lines in another encoding were appended. The purge "
                    "would miss a row there, or take someone else's. Mend that line, or remove the person by hand."
                )

    def refuse_rewritten(self, column: pa.Array | pa.ChunkedArray) -> None:
        if self._matcher.kind != "email" and is_text(plain_type(column.type)):
            texts = plain_column(column)
            doubtful = texts.filter(pc.match_substring_regex(texts, MAY_BE_REWRITTEN.pattern))
            self._matcher.refuse_rewritten(pc.unique(doubtful).to_pylist(), self.where)

    def add(self, column: pa.Array | pa.ChunkedArray) -> None:
        self.refuse_rewritten(column)
        if is_text(column.type) and not self._has_words:
            self._has_words = _has_words(column.slice(0, _GLANCE)) or _has_words(column)
        if is_text(column.type) and not self._has_words:
            self._has_documents = self._has_documents or any_matches(column, _DOCUMENT)
            self._has_digits = self._has_digits or (self._matcher.kind == "email" and any_matches(column, _NUMBER))

    def finish(self) -> None:
        if self._has_words:
            return
        if self._has_documents:
            raise InvalidError(
                f"{self.where} holds JSON as text, which cannot match an identifier. Name a field of plain ids."
            )
        if self._has_digits or (self._json_types and str not in self._json_types):
            self._matcher.require_type(pa.int64(), self.where)


@dataclass
class FileMatches:
    """What a search found in one file. It takes a bit for each row."""

    tally: RowTally = field(default_factory=RowTally)
    staying: list[pa.Array] = field(default_factory=list)
    format: Format | None = None
    #: The fields that were read from the file, rather than from its path.
    stored: Sequence[str] = ()

    @property
    def rows_staying(self) -> int:
        return self.tally.rows - self.tally.rows_removed

    def add(self, going: np.ndarray[Any, Any], tally: RowTally) -> None:
        stays = np.ones(tally.rows, bool)
        stays[going] = False
        self.staying.append(pa.array(stays))
        self.tally.add(tally)

    def write_survivors(self, old: IO[bytes], new: IO[bytes]) -> None:
        assert self.format
        self.format.rewrite(old, new, self.stored, DropByPosition(pa.chunked_array(self.staying, pa.bool_())))


class FileSearch:
    #: Whether only a row with a listed identifier can go, so that statistics may rule others out.
    _goes_by_identifiers = True

    def __init__(
        self, layout: DatasetLayout, files: Files, identifiers: Sequence[str], selection: Selection, *, sparse: bool
    ) -> None:
        self.layout = layout
        self._files = files
        self._selection = selection
        self._sparse = sparse
        self._fields = selection.fields(identifiers)
        self._identifiers = list(zip(identifiers, selection.matchers, strict=True))

    def listed(self, folder: str) -> list[Label]:
        """Return the labels of the listed identifiers in a folder's own name."""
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
        check, column = (
            FieldCheck(matcher, f"The partition column {key!r} of {self.layout.location}"),
            _repeated(value, 1),
        )
        check.refuse_doubt(column)
        check.refuse_rewritten(column)
        if matcher.kind == "email" and "@" not in (value or "@"):
            alike = filter(self.layout.is_personal, self.layout.filesystem.entries(folder_of(folder[:-1])).folders)
            check.add(pa.array([_encodable(self._column_of(each)[1]) for each in alike], pa.string()))
            check.finish()
        return matcher.find(column, check.where)

    def __call__(self, stream: IO[bytes], path: str, *, is_result: bool = False) -> FileMatches:
        """Search one file.

        :param is_result: Read every row, whatever the statistics say. It may have lost all that showed a field.
        """
        if not stream.seek(0, SEEK_END):
            return FileMatches()
        label, given = self.layout.label(path), self.layout.columns(path)
        format = recognise_format(stream, path, self._files, label, sparse=self._sparse or is_result)
        if self._sparse and self._goes_by_identifiers:
            stored = [name for name, _ in self._identifiers if fold(name) not in given]
            given = {**given, **dict.fromkeys(map(fold, format.absent(stream, stored)))}
        found = FileMatches(
            format=format, stored=[name for name in dict.fromkeys(self._fields) if fold(name) not in given]
        )
        checks = [FieldCheck(matcher, f"The field {name!r} of {label}") for name, matcher in self._identifiers]
        in_range = None
        if self._goes_by_identifiers:
            (first, matcher), *others = self._identifiers
            in_range = None if is_result or others or fold(first) in given else matcher.may_match
        for rows, columns, hidden in format.fields(stream, found.stored, in_range):
            read, arrays = dict(zip(found.stored, columns, strict=True)), []
            for name, check in zip_longest(self._fields, checks):
                column = read[name] if name in read else _repeated(given[fold(name)], rows)
                if isinstance(column, list):
                    column = check.of_json(column) if check else to_array(name, column)
                elif check and (format.is_untyped or name not in read):
                    check.refuse_doubt(column)
                    check.refuse_nuls(column)
                if check and name in read and not is_result:
                    check.add(column)
                elif check and name not in read:
                    check.refuse_rewritten(column.slice(0, 1))
                arrays.append(column)
            table = pa.Table.from_arrays(arrays, self._fields)
            going, tally = self._selection.judge(table, [check.where for check in checks])
            for name, check in zip(self._fields, checks, strict=False) if hidden else ():
                if name in read:
                    check.refuse_hidden(hidden, found.stored.index(name), read[name], set(going.tolist()))
            if hidden:
                self._check_hidden(hidden, found.stored, set(going.tolist()), label)
            found.add(going, tally)
        for check in () if is_result else checks:
            check.finish()
        return found

    def _check_hidden(self, hidden: Sequence[HiddenRows], stored: Sequence[str], going: Set[int], label: str) -> None:
        """Refuse records that may hide rows, for whatever decides about a row besides its identifiers."""


def _repeated(value: str | None, rows: int) -> pa.Array:
    return pa.repeat(pa.scalar(_encodable(value), pa.string()), rows)
