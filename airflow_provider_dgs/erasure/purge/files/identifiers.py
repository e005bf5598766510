"""Whether ids could be found for certain in a field whose type does not say."""

from __future__ import annotations

from decimal import Decimal
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from airflow_provider_dgs.erasure.purge.matching import MAY_BE_REWRITTEN, Matcher, require_exact
from airflow_provider_dgs.model.errors import InvalidError
from airflow_provider_dgs.model.subjects import plain_text
from airflow_provider_dgs.records.columns import is_text
from airflow_provider_dgs.records.plain import plain_column, plain_type

_NUMBER = r"^\s*-?\d+(\.\d+)?\s*$"
_DOCUMENT = r'^\s*(\{\s*["}]|\[\s*["\d{\]])'
_WHOLE_FLOAT = r"^\s*(-?\d+)\.0+\s*$"
#: As pandas and spreadsheets write a long number whose last digits they have lost.
_ROUNDED = r"^\s*-?(\d[.,]\d+[eE]\+\d+|\d{16,}\.0)\s*$"


def encodable(text: str | None) -> str | None:
    """JSON and file names can spell half a character, which is in nobody's identifier."""
    return text if text is None or text.isascii() else text.encode(errors="backslashreplace").decode()


def _any(texts: pa.Array | pa.ChunkedArray, pattern: str) -> bool:
    return bool(pc.any(pc.match_substring_regex(texts, pattern)).as_py())


class Sample:
    """Sees all of one field's values in a file. Call ``finish`` after the last."""

    def __init__(self, matcher: Matcher, where: str) -> None:
        self._matcher = matcher
        self.where = where
        self._json_types: set[type] = set()
        self._has_words = self._has_documents = self._has_digits = False

    def of_json(self, values: list[Any]) -> pa.Array:
        """The values as text."""
        self._json_types.update(type(value) for value in values if value is not None)
        if strange := self._json_types - {str, int, float, Decimal}:
            raise InvalidError(
                f"{self.where} is a {min(kind.__name__ for kind in strange)} in some rows, which cannot match an "
                "identifier. Name a field of text or numbers."
            )
        if float in self._json_types:
            require_exact(pa.array([value for value in values if isinstance(value, float)], pa.float64()), self.where)
        texts = [encodable(value) if isinstance(value, str) else plain_text("", value) for value in values]
        return pa.array(texts, pa.string())

    def refuse_doubt(self, texts: pa.Array | pa.ChunkedArray) -> None:
        """Where nothing has a type, ``42.000`` may be the number 42. ``42.0`` always is."""
        doubtful = pc.unique(texts.filter(pc.match_substring_regex(texts, f"{_WHOLE_FLOAT}|{_ROUNDED}")))
        if not len(doubtful):
            return
        if _any(doubtful, _ROUNDED):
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

    def refuse_rewritten(self, column: pa.Array | pa.ChunkedArray) -> None:
        if self._matcher.kind != "email" and is_text(plain_type(column.type)):
            texts = plain_column(column)
            doubtful = texts.filter(pc.match_substring_regex(texts, MAY_BE_REWRITTEN.pattern))
            self._matcher.refuse_rewritten(pc.unique(doubtful).to_pylist(), self.where)

    def add(self, column: pa.Array | pa.ChunkedArray) -> None:
        self.refuse_rewritten(column)
        if is_text(column.type) and not self._has_words:
            others = pc.match_substring_regex(column, rf"{_NUMBER}|{_DOCUMENT}|^\s*$")
            self._has_words = bool(pc.any(pc.invert(others)).as_py())
            self._has_documents = self._has_documents or _any(column, _DOCUMENT)
            self._has_digits = self._has_digits or (self._matcher.kind == "email" and _any(column, _NUMBER))

    def finish(self) -> None:
        if self._has_words:
            return
        if self._has_documents:
            raise InvalidError(
                f"{self.where} holds JSON as text, which cannot match an identifier. Name a field of plain ids."
            )
        if self._has_digits or (self._json_types and str not in self._json_types):
            self._matcher.require_type(pa.int64(), self.where)
