"""Take subjects and expiry times from the fields that a task names."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from datetime import date, datetime, time, timedelta, timezone
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from airflow_provider_dgs.formats.fields import FieldPath, starts_of
from airflow_provider_dgs.ledger.ledger import Ledger
from airflow_provider_dgs.ledger.subjects.hashing import SubjectColumn
from airflow_provider_dgs.model import times
from airflow_provider_dgs.model.errors import InvalidError, names
from airflow_provider_dgs.model.subjects import REWRITTEN_NUMBER, identifying_kinds, normal_kind, rewritten_numbers
from airflow_provider_dgs.records.columns import is_text, to_values

Subjects = Mapping[str, str | Sequence[str]]


class SubjectFields:
    def __init__(self, subjects: Subjects | None, identifies: Sequence[str] | None = None) -> None:
        if not isinstance(subjects or {}, Mapping):
            raise InvalidError('subjects maps each kind to a field or a list of fields, such as {"email": "mail"}.')
        self._pairs = [
            (normal_kind(kind), str(field))
            for kind, fields in (subjects or {}).items()
            for field in (fields if isinstance(fields, (list, tuple)) else [fields])
        ]
        self._identifying = identifying_kinds(subjects or {}, identifies or ())
        self.fields = [field for _, field in self._pairs]
        self._paths = {field: FieldPath(field, "the items") for field in self.fields}

    def hashed(self, ledger: Ledger, table: pa.Table) -> list[SubjectColumn]:
        columns = []
        for kind, field in self._pairs:
            identifies = kind in self._identifying
            column = table[field] if field in table.column_names else None
            if column is not None and (plain := ledger.subjects.hash_plain_column(kind, column, identifies=identifies)):
                columns.append(plain)
            elif (values := self._paths[field].values(table)) is not None:
                if kind != "email" and _has_rewritten_numbers(table, field, values):
                    raise rewritten_numbers(f"The field {field!r}, which subjects names,")
                columns.append(ledger.subjects.hash_column(kind, enumerate(values), identifies=identifies))
        return columns

    def require(self, present: Sequence[str]) -> None:
        """Fail unless each field is among the items' fields, or is a path that begins in one."""
        require_fields([name for name in self.fields if not starts_of(name, present, "the items")], present, "subjects")

    def require_paths(self) -> None:
        """Fail if a path led nowhere in every row. Call it after the last."""
        if lacking := [name for name, path in self._paths.items() if path.is_lacking]:
            raise InvalidError(f"subjects names the field {names(lacking)}, which is in no row. Correct the path.")


def _has_rewritten_numbers(table: pa.Table, field: str, values: list[Any]) -> bool:
    if field not in table.column_names:
        return any(isinstance(value, str) and re.match(REWRITTEN_NUMBER, value) for value in values)
    column = table[field]
    if column.type == pa.string_view() or not is_text(column.type):
        return False
    return bool(pc.any(pc.match_substring_regex(column, REWRITTEN_NUMBER)).as_py())


def require_fields(wanted: Sequence[str], present: Sequence[str], argument: str) -> None:
    if missing := [field for field in wanted if field not in present]:
        raise InvalidError(
            f"{argument} names the field {names(missing)}, which the items do not have. They have {names(present)}."
        )


class Expiry:
    """Items expire ``after`` their ``field``'s time or, if they have none, the ledger's time of reading."""

    def __init__(self, after: timedelta | None, field: str | None, ledger: Ledger) -> None:
        if after is not None and (not isinstance(after, timedelta) or after < timedelta(0)):
            raise InvalidError("expires_in must be a timedelta that is not negative, such as timedelta(days=30).")
        if after is None and field is not None:
            raise InvalidError(
                "expiry_field needs expires_in. If the field is the expiry time itself, use timedelta(0)."
            )
        self._after = after
        self._field = field
        self._ledger = ledger
        self._began = 0.0 if after is None else ledger.now()
        self.fields = [] if field is None else [field]

    def overdue(self, times: list[float | None] | None) -> list[int]:
        """The positions of rows that expired before the task began. Each load would otherwise bring them back."""
        return [position for position, at in enumerate(times or ()) if at is not None and at < self._began]

    def times(self, table: pa.Table) -> list[float | None] | None:
        if self._after is None:
            return None
        now, seconds = self._ledger.now(), self._after.total_seconds()
        if self._field not in table.column_names:
            return [now + seconds] * len(table)
        try:
            return [(now if value is None else epoch(value)) + seconds for value in to_values(table[self._field])]
        except ValueError:
            raise InvalidError(
                f"expiry_field {self._field!r} has a value that is not a date, a time or ISO 8601 text. "
                "Convert it first, as in a SqlQuery."
            ) from None


def epoch(value: Any) -> float:
    """A time without a zone is UTC."""
    if isinstance(value, str):
        value = times.parse(value)
    if not isinstance(value, date):
        raise ValueError
    moment = value if isinstance(value, datetime) else datetime.combine(value, time())
    return (moment if moment.tzinfo else moment.replace(tzinfo=timezone.utc)).timestamp()
