"""Take a field out of rows in memory by its name, or by a dotted path into JSON or a struct."""

from __future__ import annotations

import json
from collections.abc import Collection, Iterator
from decimal import Decimal
from typing import Any

import pyarrow as pa

from airflow_provider_dgs.formats.json_fields import JsonField
from airflow_provider_dgs.formats.sieve import steps_into
from airflow_provider_dgs.model.errors import InvalidError
from airflow_provider_dgs.model.subjects import is_placeholder
from airflow_provider_dgs.records.columns import to_values


def starts_of(path: str, columns: Collection[str], where: str) -> list[str]:
    """The columns in which a path can begin. A column that has the whole path as its name is the only one."""
    if path in columns or "." not in path:
        return [path] if path in columns else []
    return [own for own, _ in steps_into(columns, path, where)]


class Path:
    """One field of many tables. Keys below the top may differ in letter case, as for the purger."""

    def __init__(self, name: str, where: str) -> None:
        self.name = name
        self._where = where
        self._field = JsonField(name, where)
        #: The dotted names of all the fields that the rows had on the way to it.
        self.passed: set[str] = set()

    @property
    def is_seen(self) -> bool:
        """Whether some row had it, if only as null."""
        return self._field.is_seen

    @property
    def is_lacking(self) -> bool:
        """Whether rows had objects where it begins, and none of those had it."""
        return bool(self.passed) and not self._field.is_seen

    def values(self, table: pa.Table) -> list[Any] | None:
        """One for each row, or None if the table has no column in which the path begins."""
        if self.name in table.column_names:
            self._field.is_seen = True
            return to_values(table[self.name])
        if not (starts := starts_of(self.name, table.column_names, self._where)):
            return None
        rows = zip(*(list(self._objects(start, table)) for start in starts), strict=True)
        return [self._field.of(dict(zip(starts, row, strict=True))) for row in rows]

    def _objects(self, column: str, table: pa.Table) -> Iterator[Any]:
        """The values of a column, with JSON that it holds as text decoded."""
        is_whole_path, is_map = column.casefold() == self.name.casefold(), pa.types.is_map(table[column].type)
        for stored in to_values(table[column]):
            value = self._decoded(stored) if isinstance(stored, str) and not is_whole_path else stored
            value = dict(value) if is_map and value is not None else value
            if isinstance(value, dict):
                self.passed.update(f"{column}.{key}" for key in value)
            yield value

    def _decoded(self, text: str) -> Any:
        if is_placeholder(text.strip()):
            return None
        try:
            return json.loads(text, parse_float=Decimal)
        except (ValueError, RecursionError):
            raise InvalidError(
                f"In {self._where}, {self.name!r} begins in a field with text that is not JSON, which may hide "
                "someone. Mend those rows, or select the identifier as a field of its own."
            ) from None
