"""Take what a transform's function returns, register it and stage it."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import pyarrow as pa

from airflow_provider_dgs.ledger.registration import NewItems
from airflow_provider_dgs.model.errors import InvalidError
from airflow_provider_dgs.pipeline import parents
from airflow_provider_dgs.pipeline.buffer import Buffer, Parents
from airflow_provider_dgs.pipeline.joined_inputs import JoinedInputs
from airflow_provider_dgs.pipeline.originals import Originals
from airflow_provider_dgs.records.frames import from_frame
from airflow_provider_dgs.records.tables import ABSENT, BLOCK_BYTES, data_fields, from_rows, text_bytes
from airflow_provider_dgs.runtime.annotations import SubjectFields
from airflow_provider_dgs.runtime.registrar import Registrar
from airflow_provider_dgs.runtime.workspace import Workspace
from airflow_provider_dgs.staging.filling import NewBatch


class Results:
    def __init__(
        self,
        work: Workspace,
        batch: NewBatch,
        registrar: Registrar,
        joined: JoinedInputs,
        *,
        originals: Originals,
        hints: Mapping[str, pa.DataType],
        subjects: SubjectFields,
        retain: bool,
        size: int,
    ) -> None:
        self._ledger = work.ledger
        self._batch = batch
        self._registrar = registrar
        self._joined = joined
        self._originals = originals
        self._hints = hints
        self._subjects = subjects
        self._retain = retain
        self._size = size
        self._buffer = Buffer(size, self._register)
        self._rows: list[dict[str, Any]] = []
        self._bytes = 0
        self._parents: Parents = []
        self._fields: dict[str, None] = {}
        self._last_schema = pa.schema([])

    def add(self, result: object, default: Sequence[int] | None) -> None:
        """``result`` is None, a dict, a table, or an iterable of those."""
        if not self._add_one(result, default):
            if not isinstance(result, Iterable) or isinstance(result, (str, bytes)):
                raise _not_a_result(result)
            for each in result:
                if not self._add_one(each, default):
                    raise _not_a_result(each)

    def _add_one(self, result: object, default: Sequence[int] | None) -> bool:
        if isinstance(result, (dict, Mapping)):
            self._parents.append(parents.of_row(result, default))
            self._joined.see(result, self._parents[-1:])
            # This is a copy, since a generator may go on to change its dict.
            self._rows.append(row := self._originals.restore_row(result, self._parents[-1]))
            self._bytes += text_bytes(row.values())
            if len(self._rows) >= self._size or self._bytes >= BLOCK_BYTES:
                self._convert_rows()
        elif result is not None:
            if isinstance(result, list) or (table := from_frame(result, self._hints)) is None:
                return False
            self._convert_rows()
            own = parents.of_table(table, default) if len(table) else []
            self._joined.see(table, own)
            payload = self._originals.restore_table(table, own).select(data_fields(table.schema))
            self._buffer.add(payload.append_column(ABSENT, pa.nulls(len(table), pa.list_(pa.string()))), own)
            self._last_schema = payload.schema
        return True

    def _convert_rows(self) -> None:
        if self._rows:
            rows, own, self._rows, self._parents, self._bytes = self._rows, self._parents, [], [], 0
            self._buffer.add(from_rows(rows, self._hints), own)

    def finish(self) -> None:
        self._convert_rows()
        self._buffer.flush()
        self._joined.require_parents()
        if self._fields:  # results may differ in their fields, so only now is it certain that one is missing
            self._subjects.require(list(self._fields))
            self._subjects.require_paths()
        else:
            self._batch.declare(self._last_schema)

    def _register(self, table: pa.Table, own: Parents) -> None:
        self._fields.update(dict.fromkeys(data_fields(table.schema)))
        self._joined.see_values(table, own)
        draft = NewItems(
            own,
            subjects=self._subjects.hashed(self._ledger, table),
            retained=range(len(table) if self._retain else 0),
            spendable=not self._retain,
        )
        self._registrar.register(self._batch, table, draft)


def _not_a_result(value: object) -> InvalidError:
    return InvalidError(
        f"The function gave a {type(value).__name__}. Return a dict, a table, several of those, or None."
    )
