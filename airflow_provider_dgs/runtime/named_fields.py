"""The fields that a task's arguments name: check that the items have them, and take subjects from them."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import pyarrow as pa

from airflow_provider_dgs.formats.fields import FieldPath, starts_of
from airflow_provider_dgs.ledger.ledger import Ledger
from airflow_provider_dgs.ledger.subjects.hashing import SubjectColumn
from airflow_provider_dgs.model.errors import InvalidError, names
from airflow_provider_dgs.model.subjects import (
    REWRITTEN_ID,
    identifying_kinds,
    normal_kind,
    require_one_person,
    rewritten_ids,
)
from airflow_provider_dgs.records.columns import any_matches

Subjects = Mapping[str, str | Sequence[str]]


def kinds_and_fields(subjects: Subjects) -> list[tuple[str, str]]:
    """Check a ``subjects`` argument, and pair each field with its kind."""
    if not (isinstance(subjects, Mapping) and subjects):
        raise InvalidError('subjects maps each kind to a field or a list of fields, such as {"email": "mail"}.')
    listed = {kind: fields if isinstance(fields, (list, tuple)) else [fields] for kind, fields in subjects.items()}
    return [(normal_kind(kind), str(field)) for kind, fields in listed.items() for field in fields]


class SubjectFields:
    """Takes the hashes of subjects from the fields that a task's ``subjects`` names."""

    def __init__(self, subjects: Subjects | None, identifies: Sequence[str] | None = None) -> None:
        #: Each field, after its kind.
        self.pairs = kinds_and_fields(subjects) if subjects else []
        self._identifying = identifying_kinds(subjects or {}, identifies or ())
        self.fields = [field for _, field in self.pairs]
        #: The fields whose values on one row name one person.
        self.identifying = [field for kind, field in self.pairs if kind in self._identifying]
        self._paths = {field: FieldPath(field, "the items") for field in self.fields}

    def hashed(self, ledger: Ledger, table: pa.Table) -> list[SubjectColumn]:
        columns = []
        for kind, field in self.pairs:
            identifies, rest, positions = kind in self._identifying, table, np.arange(len(table))
            if field in table.column_names:
                columns.append(plain := ledger.subjects.hash_plain_values(kind, table[field], identifies=identifies))
                if len(plain.positions) and len(plain.positions) + table[field].null_count == len(table):
                    continue
                if len(plain.positions):
                    positions = np.delete(positions, plain.positions)
                    rest = table.select([field]).take(positions)
            if (values := self._paths[field].values(rest)) is not None:
                if kind != "email" and _has_rewritten_ids(rest, field, values):
                    raise rewritten_ids(f"The field {field!r}, which subjects names,")
                numbered = zip(positions.tolist(), values, strict=True)
                columns.append(ledger.subjects.hash_column(kind, numbered, identifies=identifies))
        branched = {field for field, path in self._paths.items() if path.has_branched}
        require_one_person([pair for pair in self.pairs if pair[0] in self._identifying], branched, "the items")
        return columns

    def require(self, present: Sequence[str]) -> None:
        """Fail unless each field is among the items' fields, or is a path that begins in one."""
        require_fields([name for name in self.fields if not starts_of(name, present, "the items")], present, "subjects")

    def require_paths(self) -> None:
        """Fail if a path led nowhere in every row. Call it after the last."""
        if lacking := [name for name, path in self._paths.items() if path.is_lacking]:
            raise InvalidError(f"subjects names the field {names(lacking)}, which is in no row. Correct the path.")


def _has_rewritten_ids(table: pa.Table, field: str, values: list[Any]) -> bool:
    if field in table.column_names and table[field].type in (pa.string(), pa.large_string()):
        return any_matches(table[field], REWRITTEN_ID)
    each = (one for value in values for one in (value if isinstance(value, (list, tuple, set)) else [value]))
    return any(isinstance(one, str) and re.match(REWRITTEN_ID, one) for one in each)


def require_fields(wanted: Sequence[str], present: Sequence[str], argument: str) -> None:
    if missing := [field for field in wanted if field not in present]:
        raise InvalidError(
            f"{argument} names the field {names(missing)}, which the items do not have. They have {names(present)}."
        )
