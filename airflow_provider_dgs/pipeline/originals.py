"""Keep exact the values that a transform's function passes on unchanged."""

from __future__ import annotations

from collections import defaultdict, deque
from collections.abc import Mapping, Sequence
from datetime import timedelta
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from airflow_provider_dgs.model.items import ID_PREFIX
from airflow_provider_dgs.model.parents import Parents
from airflow_provider_dgs.records import tagged
from airflow_provider_dgs.records.columns import JSON, to_array, values_in
from airflow_provider_dgs.records.json_values import JsonText, parse_exactly
from airflow_provider_dgs.records.tables import (
    ID,
    ids_of,
)


class Originals:
    """Remembers the staged values of which a function sees only a part, to put back those that it leaves unchanged.

    In Python, JSON's ``null`` is None like SQL's NULL, its ``1.50`` is ``1.5``, and its ``"7"`` looks like text that
    holds JSON. In a frame, the interval ``25 hours`` is the same as ``1 day 1 hour``.

    :param inputs: How many tables the function is given at a time.
    :param parses_json: Whether it gets JSON as Python values, rather than as Arrow's text.
    """

    def __init__(self, inputs: int, *, parses_json: bool) -> None:
        self._parses_json = parses_json
        self._given: deque[dict[str, dict[int, Any]]] = deque(maxlen=inputs)
        self.by_field: dict[str, dict[int, Any]] = {}

    def give(self, table: pa.Table) -> None:
        """Note a table that the function is about to get, and forget the one whose place it takes."""
        self._given.append(
            {name: dict(zip(ids_of(table), values, strict=True)) for name, values in self._in(table).items()}
        )
        self.by_field = defaultdict(dict)
        for fields in self._given:
            for name, by_item in fields.items():
                self.by_field[name].update(by_item)

    def _in(self, table: pa.Table) -> dict[str, list[Any]]:
        found = {}
        for name, column in zip(table.column_names, table.columns, strict=True):
            if column.type == JSON and self._parses_json:
                found[name] = [text and JsonText(text) for text in column.to_pylist()]
            elif column.type == tagged.TAGGED and _has_intervals(column):
                found[name] = [each if isinstance(each, timedelta) else None for each in values_in(table, name)]
        return found

    def put_back_in_row(self, row: Mapping[str, Any], parents: Sequence[int]) -> dict[str, Any]:
        """Copy a result, with the original in each field that still has its value."""
        copy = dict(row)
        for name in self.by_field:
            if name in copy:
                copy[name] = self._original_or(name, copy[name], copy.get(ID), parents)
        return copy

    def put_back_in_table(self, table: pa.Table, parents: Parents) -> pa.Table:
        """Do as :meth:`put_back_in_row` does for every row of a table."""
        for name in self.by_field.keys() & table.column_names:
            ids = table[ID].to_pylist() if ID in table.column_names else [None] * len(table)
            given = values_in(table, name)
            values = [self._original_or(name, *each) for each in zip(given, ids, parents, strict=True)]
            if any(new is not old for new, old in zip(values, given, strict=True)):
                column = to_array(name, values, table[name].type)
                table = table.set_column(table.column_names.index(name), name, column)
        return table

    def _original_or(self, name: str, value: Any, own_id: object, parents: Sequence[int]) -> Any:
        """Return an unchanged value's original: from the item whose id the result kept, or the only parent with one."""
        by_item, digits = self.by_field[name], str(own_id).removeprefix(ID_PREFIX)
        sources = [int(digits)] if digits.isdecimal() and int(digits) in by_item else by_item.keys() & parents
        if len(sources) != 1 or (original := by_item[next(iter(sources))]) is None:
            return value
        return original if _is_unchanged(value, original) else value


def _has_intervals(column: pa.ChunkedArray) -> bool:
    return any(pc.any(pc.starts_with(chunk.storage, '{"interval":')).as_py() for chunk in column.chunks)


def _is_unchanged(value: Any, original: JsonText | timedelta) -> bool:
    if isinstance(original, timedelta):
        return isinstance(value, timedelta) and value == original
    try:
        return repr(value) == repr(parse_exactly(original))  # True == 1, but JSON tells them apart
    except (RecursionError, ValueError):
        return False
