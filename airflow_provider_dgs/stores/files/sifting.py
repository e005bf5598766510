"""Apply the rules of ``stores/sieve.py`` to whole columns with Arrow. It may let more through, and never less."""

from __future__ import annotations

import re
from collections.abc import Iterable
from typing import Any, TypeAlias
from uuid import UUID

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from airflow_provider_dgs.model.pages import pages
from airflow_provider_dgs.records.columns import is_bytes, is_number, is_text, plain_column
from airflow_provider_dgs.stores.named_keys import PLAIN_ID, REST_OF_KEY
from airflow_provider_dgs.stores.sieve import PUNCTUATION, Sieve

Mask: TypeAlias = np.ndarray[Any, np.dtype[np.bool_]]
#: So many keys make one pattern. Arrow's engine slows down sharply when its automaton outgrows its memory.
_ALTERNATIVES = 2000
_PUNCTUATION = f"[{re.escape(PUNCTUATION)}]+"


class ColumnSieve:
    """Marks the rows in which a seeker may find something."""

    def __init__(self, sieve: Sieve) -> None:
        keys, self._sieve = sieve.keys, sieve
        self._doubts = "|".join(sieve.doubts())
        self._mailboxes = {length: _texts(endings) for length, endings in keys.mailboxes.items()}
        self._ids = _texts(each for each in keys.ids if each.isascii())
        self._runs = ["|".join(some) for each in (keys.phones, keys.uuids) for some in pages(each, _ALTERNATIVES)]
        self._uuid_bytes = pa.array([UUID(each).bytes for each in keys.uuids], pa.binary())

    def rows(self, table: pa.Table) -> Mask:
        passed = np.zeros(len(table), bool)
        for name, column in zip(table.column_names, table.columns, strict=True):
            if self._sieve.seeker.searches(name):
                passed |= self._values(plain_column(column).combine_chunks(), (name,))
        return passed

    def _values(self, values: pa.Array, path: tuple[str, ...] | None) -> Mask:
        """Mark the values of any type. ``path`` is None below a map, whose keys could make any field a known one."""
        kind, passed = values.type, np.zeros(len(values), bool)
        if isinstance(kind, pa.BaseExtensionType):
            return self._values(values.storage, path)
        if pa.types.is_struct(kind):
            for field, member in zip(kind, values.flatten(), strict=True):
                passed |= self._values(member, path and (*path, field.name))
            return passed
        if pa.types.is_map(kind):
            return self._values(values.cast(pa.list_(pa.struct([kind.key_field, kind.item_field]))), None)
        if pa.types.is_union(kind):
            return ~passed
        if pa.types.is_nested(kind):
            filled = np.flatnonzero(values.is_valid())
            lists = values.take(filled)
            passed[filled[_parents(lists, self._values(pc.list_flatten(lists), path))]] = True
            return passed
        return self._plain(values, path) if values.null_count < len(values) else passed

    def _plain(self, values: pa.Array, path: tuple[str, ...] | None) -> Mask:
        kind, seeker = values.type, self._sieve.seeker
        is_known = path is None or not seeker.kinds.isdisjoint(seeker.kinds_of(path))
        is_known = is_known or (not is_number(kind) and self._sieve.opens(path or ()))
        if is_text(kind):
            return self.texts(values, has_ids=is_known)
        if is_bytes(kind):
            return self._bytes(values.cast(pa.binary()), is_known=is_known)
        if not is_number(kind):
            return _mask(pc.and_(values.is_valid(), is_known))
        if not (is_known or (self._sieve.keys.phones and len(path or ()) > 1)):
            return np.zeros(len(values), bool)
        texts = (values.cast(pa.float64()) if pa.types.is_floating(kind) else values).cast(pa.string())
        return self.texts(texts, has_ids=is_known) | _mask(pc.match_substring(texts, "e", ignore_case=True))

    def _bytes(self, values: pa.Array, *, is_known: bool) -> Mask:
        try:
            texts = values.cast(pa.string())
        except pa.ArrowInvalid:
            texts = pa.array(
                [(each and each.decode(errors="replace")) or "" for each in values.to_pylist()], pa.string()
            )
        return self.texts(texts, has_ids=is_known) | _mask(pc.is_in(values, self._uuid_bytes))

    def texts(self, texts: pa.Array, *, has_ids: bool = False) -> Mask:
        """Mark the texts that may have an unmistakable identifier or JSON with an id or, with ``has_ids``, be an id."""
        texts = pc.utf8_lower(texts.fill_null(""))
        passed = _mask(pc.match_substring_regex(texts, self._doubts)) if self._doubts else np.zeros(len(texts), bool)
        if has_ids and self._sieve.keys.index.mistakable:
            passed |= _mask(pc.match_substring_regex(texts, f"[^{PLAIN_ID}]")) | self._are_ids(texts)
        if self._mailboxes and len(rows := np.flatnonzero(pc.match_substring(texts, "@"))):
            pieces = pc.split_pattern(texts.take(rows), "@")
            for length, endings in self._mailboxes.items():
                ends = pc.utf8_slice_codeunits(pc.list_flatten(pieces), *((-length,) if length else (0, 0)))
                passed[rows[_parents(pieces, _mask(pc.is_in(ends, endings)))]] = True
        key = (named := self._sieve.named).pattern + REST_OF_KEY
        if named.anchors and len(rows := np.flatnonzero(pc.match_substring_regex(texts, key))):
            passed[rows[_mask(named.have_odd_values(texts.take(rows)))]] = True
            pieces = pc.split_pattern_regex(texts.take(rows), key)
            first = pc.list_element(pc.split_pattern_regex(pc.list_flatten(pieces), "[,}]", max_splits=1), 0)
            passed[rows[_parents(pieces, self._are_ids(pc.replace_substring(first, '"', "")))]] = True
        if self._runs and len(
            rows := np.flatnonzero(pc.match_substring_regex(texts, "[0-9][0-9 ()./-]{5}|[0-9a-f-]{32}"))
        ):
            bare = pc.replace_substring_regex(texts.take(rows), _PUNCTUATION, "")
            for pattern in self._runs:
                passed[rows[_mask(pc.match_substring_regex(bare, pattern))]] = True
        return passed

    def _are_ids(self, texts: pa.Array) -> Mask:
        return _mask(pc.is_in(pc.utf8_rtrim(pc.replace_substring_regex(texts, _PUNCTUATION, ""), "0"), self._ids))


def _texts(keys: Iterable[str]) -> pa.Array:
    return pa.array(list(keys), pa.string())


def _mask(answers: pa.Array) -> Mask:
    return np.array(answers.fill_null(False), bool)


def _parents(lists: pa.Array, chosen: Mask) -> np.ndarray[Any, Any]:
    """Give the position of the list that each chosen member is in. No list may be null."""
    return np.repeat(np.arange(len(lists)), np.asarray(pc.list_value_length(lists)))[chosen]
