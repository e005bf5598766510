"""Refuse files whose rows may have, under another name, the field that says whom they are about."""

from __future__ import annotations

from collections.abc import Sequence

import pyarrow as pa

from airflow_provider_dgs.formats.fields import FieldPath, fold
from airflow_provider_dgs.model.errors import InvalidError
from airflow_provider_dgs.records.tables import data_fields


class LackingFields:
    """A field of JSON may be optional, so a file may lack it in every row. That hides nobody if the file has no field
    that the files with it lack.

    :param named: The fields that ``subjects`` and ``expiry_field`` name.
    """

    def __init__(self, named: Sequence[str]) -> None:
        self._named = named
        self._paths: list[FieldPath] = []
        self._columns: set[str] = set()
        #: By named field: the fields of the files that have it, and those of the others, each with one such file.
        self._beside: dict[str, set[str]] = {}
        self._instead: dict[str, dict[str, str]] = {name: {} for name in named}

    def begin_file(self, label: str) -> None:
        self._paths, self._columns = [FieldPath(name, label) for name in self._named], set()

    def see(self, table: pa.Table) -> None:
        self._columns.update(data_fields(table.schema))
        for path in self._paths:
            if path.name not in table.column_names and not path.is_seen:
                path.values(table)

    def end_file(self, label: str) -> None:
        for path in self._paths:
            fields = set(map(fold, self._columns | path.passed))
            if path.is_seen or path.name in self._columns:
                self._beside.setdefault(path.name, set()).update(fields)
            else:
                self._instead[path.name] = dict.fromkeys(fields, label) | self._instead[path.name]

    def require_none_hidden(self) -> None:
        """Call it after the last file. If no file has a field, the reader says so."""
        for name, beside in self._beside.items():
            if strange := sorted(self._instead[name].keys() - beside):
                raise InvalidError(
                    f"subjects or expiry_field names {name!r}, which no row of {self._instead[name][strange[0]]} has. "
                    "That file has other fields than those with it, so it may be there under another name, and "
                    "erasure or expiry would miss those rows. Read such files with a reader of their own or, if they "
                    "are about nobody, give their rows the field as null."
                )
