"""Refuse a join that has lost the ids of one of its inputs, since no erasure of that input would reach the results."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Mapping, Sequence
from itertools import chain, islice
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from airflow_provider_dgs.catalog.trails import trail_of
from airflow_provider_dgs.ledger.items.statuses import Is
from airflow_provider_dgs.ledger.ledger import Ledger
from airflow_provider_dgs.model.errors import InvalidError, names
from airflow_provider_dgs.model.parents import Parents
from airflow_provider_dgs.model.subjects import is_placeholder
from airflow_provider_dgs.pipeline.groups import group_keys
from airflow_provider_dgs.records.columns import is_text, to_values
from airflow_provider_dgs.records.comparable import texts_of
from airflow_provider_dgs.records.tables import data_fields, ids_of, is_id_field
from airflow_provider_dgs.staging.batches import Batch

#: How many identifiers are looked for inside other values, which takes a pass for each.
_SEARCHED = 100


class JoinedInputs:
    """Watches which inputs of a transform's function become parents of its results. Inputs go by their positions."""

    def __init__(self, ledger: Ledger, sides: list[list[Batch]], called: list[str], lookups: object) -> None:
        listed = [lookups] if isinstance(lookups, str) else lookups or ()
        if not isinstance(listed, (list, tuple)) or not all(each in called for each in listed):
            raise InvalidError(f"lookups is a list of the function's inputs, which are {names(called)}. Correct it.")
        self._ledger = ledger
        self._sides = sides
        self._called = called
        self._watched = {n for n, name in enumerate(called) if name not in listed}
        #: The inputs that are no result's parent so far, and those of them that were at hand for some result.
        self._unlinked = self._watched if len(sides) > 1 else set()
        self._at_hand: set[int] = set()
        self._ids: list[set[int]] = []
        #: What tells a left join that matched nothing. It is gathered only if the function got its inputs whole.
        self._whole: Sequence[pa.Table] = ()
        self._parents: set[int] = set()
        self._has_ids: dict[str, bool] = {}
        self._filled: set[str] = set()
        self._adds_nothing = True
        self._values: dict[tuple[int, str], set[Hashable]] = {}
        #: For each input, its fields of subjects, and the items that have each identifier.
        self._subjects: dict[int, set[str]] = {}
        self._owners: dict[int, dict[str, set[int]]] = {}
        #: An input's identifiers that are in results of which none of those items is a parent.
        self._strays: dict[int, set[str]] = defaultdict(set)

    @property
    def is_watching(self) -> bool:
        """Whether :meth:`see` has anything left to learn."""
        return bool(self._unlinked)

    def give_whole(self, tables: Sequence[pa.Table]) -> None:
        """Note the inputs of the function's only call."""
        self._whole = tables
        self.give_group([ids_of(table) for table in tables])
        for n in self._watched:
            self._subjects[n] = trail_of(self._sides[n]).subjects.intersection(tables[n].column_names)
            owners = defaultdict(set)
            for name in (name for name in self._subjects[n] if is_text(tables[n][name].type)):
                for text, item in zip(texts_of(tables[n][name]).to_pylist(), ids_of(tables[n]), strict=True):
                    owners[text].add(item)
            # A number may be computed, or stand for "unknown".
            self._owners[n] = {
                text: items
                for text, items in owners.items()
                if text and not text.lstrip("-").isdigit() and not is_placeholder(text)
            }

    def give_group(self, ids: Sequence[Sequence[int]]) -> None:
        """Note the ids that the next call gets from each input."""
        if self._unlinked:
            self._ids = [set(each) for each in ids]

    def see(self, result: Mapping[str, Any] | pa.Table, parents: Parents | Sequence[Sequence[int]]) -> None:
        """Note a row or a table that the current call gave."""
        if not (self._unlinked and parents):
            return
        ids = set(chain.from_iterable(parents))
        self._at_hand.update(n for n in self._unlinked if self._ids[n])
        self._unlinked = {n for n in self._unlinked if self._ids[n].isdisjoint(ids)}
        if self._whole:
            self._parents |= ids
            for name, has_ids in _id_fields(result).items():
                self._has_ids[name] = has_ids or self._has_ids.get(name, False)

    def see_values(self, table: pa.Table, parents: Parents) -> None:
        """Note the data of results that :meth:`see` has had."""
        for n in (n for n, owners in self._owners.items() if owners):
            self._note_strays(table, parents, n)
        if self._whole and self._unlinked:
            filled = [name for name in data_fields(table.schema) if table[name].null_count < len(table)]
            self._filled.update(filled)
            self._adds_nothing = self._adds_nothing and all(self._is_from_parents(table, name) for name in filled)

    def _note_strays(self, table: pa.Table, parents: Parents, side: int) -> None:
        owners = self._owners[side]
        for name in (name for name in table.column_names if is_text(table[name].type)):
            # In a field of another name, only an address is surely no coincidence.
            is_alike = name.startswith(tuple(self._subjects[side]))
            if is_alike or pc.any(pc.match_substring(table[name].cast(pa.large_string()), "@")).as_py():
                self._strays[side].update(
                    text
                    for text, its_parents in zip(texts_of(table[name]).to_pylist(), parents, strict=True)
                    if text in owners and owners[text].isdisjoint(its_parents) and (is_alike or "@" in text)
                )

    def _require_parents_of_strays(self) -> None:
        """Fail if a result has an input's identifier, but no parent that has it. A left join's unmatched rows pass."""
        for side, strays in self._strays.items():
            others = [
                each[name]
                for n, each in enumerate(self._whole)
                for name in data_fields(each.schema)
                if n != side or name not in self._subjects[side]
            ]
            for column in others:
                strays.difference_update(_texts(column) if strays else ())
            # The rest may be cut out of a longer text, or taken from a nested field.
            rest = "\0".join(str(value) for column in others if strays for value in to_values(column)).lower()
            if any(text not in rest for text in islice(strays, _SEARCHED)):
                called = self._called[side]
                raise InvalidError(
                    f"Some results have an identifier that only the input {called!r} has, but no parent that has "
                    "it, so erasing that person would miss them. Keep its dgsId in every branch of the join, in dicts "
                    f"as dgsId_{called.split('[')[0]}."
                )

    def _is_from_parents(self, table: pa.Table, name: str) -> bool:
        left = set[Hashable](group_keys(table, [name])) - {(None,)}
        for n, whole in enumerate(self._whole):
            if n not in self._unlinked and name in whole.column_names:
                if (n, name) not in self._values:
                    self._values[n, name] = set(group_keys(whole, [name]))
                left -= self._values[n, name]
        return not left

    def require_parents(self) -> None:
        """Fail if the results have lost an input's ids, all or some."""
        self._require_some_parent()
        self._require_parents_of_strays()

    def _require_some_parent(self) -> None:
        """Fail if an input with personal or expiring items went into the results, and is no parent of any."""
        unlinked = self._unlinked & self._at_hand
        empty_id_fields = sum(not has_ids for has_ids in self._has_ids.values())
        if len(unlinked) <= empty_id_fields or self._is_one_input_unchanged() or self._is_union(unlinked):
            return
        lost = [n for n in sorted(unlinked) if self._can_be_revoked(self._sides[n])]
        if len(lost) <= empty_id_fields and not any(self._filled & self._own_fields(n) for n in lost):
            return
        called = [self._called[n] for n in lost]
        raise InvalidError(
            f"The input {names(called)} has personal or expiring items, but none of them is a parent of any result, so "
            f"erasing them would miss the results. Keep its dgsId column, in dicts as dgsId_{called[0].split('[')[0]} "
            f"(None where nothing matched). If the results have none of its data, say lookups={called}."
        )

    def _is_one_input_unchanged(self) -> bool:
        """Whether the results are all the rows of one input, with nothing added but NULLs."""
        return bool(self._whole) and self._adds_nothing and any(ids and ids <= self._parents for ids in self._ids)

    def _is_union(self, unlinked: set[int]) -> bool:
        """Whether inputs have the fields of another, and the results only that other's values: a filter left none."""
        fields = [set(data_fields(table.schema)) for table in self._whole]
        linked = [its_fields for n, its_fields in enumerate(fields) if n not in self._unlinked]
        return bool(fields) and self._adds_nothing and all(fields[n] in linked for n in unlinked)

    def _own_fields(self, side: int) -> set[str]:
        others = (table.column_names for n, table in enumerate(self._whole) if n not in self._unlinked)
        return set(self._whole[side].column_names).difference(*others)

    def _can_be_revoked(self, side: list[Batch]) -> bool:
        """Whether an item, or an ancestor of one, has a subject or an expiry."""
        ledger = self._ledger
        lines = (some for batch in side for ids in batch.ids() for some in ledger.lineage.climb(ids))
        return any(ledger.items.having(ids, Is.EXPIRING) or ledger.subjects.personal(ids) for ids in lines)


def _texts(column: pa.ChunkedArray) -> set[str]:
    """Collect a column's texts, spelled alike, since a function may tidy them."""
    if not is_text(column.type):
        return set()
    return set(texts_of(column).unique().drop_null().to_pylist())


def _id_fields(result: Mapping[str, Any] | pa.Table) -> dict[str, bool]:
    """Tell for each id field of a result whether it has any id."""
    if isinstance(result, pa.Table):
        return {name: result[name].null_count < len(result) for name in result.column_names if is_id_field(name)}
    return {
        name: value is not None and not (isinstance(value, float) and value != value)
        for name, value in result.items()
        if isinstance(name, str) and is_id_field(name)
    }
