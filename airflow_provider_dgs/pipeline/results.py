"""Turn what a transform's function returns into items: find their parents, and stage them."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from numbers import Integral
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from airflow_provider_dgs.ledger.ledger import Ledger
from airflow_provider_dgs.ledger.registration import NewItems
from airflow_provider_dgs.model.errors import InvalidError
from airflow_provider_dgs.model.items import ID_PREFIX
from airflow_provider_dgs.model.parents import Parents
from airflow_provider_dgs.pipeline.copied_values import CopiedValues
from airflow_provider_dgs.pipeline.joined_inputs import JoinedInputs
from airflow_provider_dgs.pipeline.originals import Originals
from airflow_provider_dgs.records.columns import is_text, to_values
from airflow_provider_dgs.records.tables import (
    ABSENT,
    BLOCK_BYTES,
    PARENTS,
    data_fields,
    from_frame,
    from_rows,
    is_id_field,
    text_bytes,
)
from airflow_provider_dgs.runtime.chunking import Buffer, Registrar
from airflow_provider_dgs.runtime.named_fields import SubjectFields
from airflow_provider_dgs.staging.batches import NewBatch

_ONE_ID = rf"{ID_PREFIX}[0-9]{{1,18}}"
_SEVERAL_IDS = re.compile(rf"(?:{_ONE_ID})+")  # pandas sums text by joining it, which loses no id


@dataclass(eq=False)
class Results:
    """Registers and stages the results of a transform's function, in chunks."""

    ledger: Ledger
    batch: NewBatch
    registrar: Registrar
    joined: JoinedInputs
    originals: Originals
    #: The types of the inputs' fields.
    hints: Mapping[str, pa.DataType]
    subjects: SubjectFields
    retain: bool
    size: int
    copied: CopiedValues

    def __post_init__(self) -> None:
        self._buffer = Buffer(self.size, self._register)
        self._rows: list[dict[str, Any]] = []
        self._bytes = 0
        self._parents: list[Sequence[int]] = []
        self._fields: dict[str, None] = {}
        self._last_schema = pa.schema([])
        self._is_joining = self.joined.is_watching

    def add(self, result: object, default: Sequence[int] | None) -> None:
        """Take one call's result: None, a dict, a table, or an iterable of those."""
        for piece in (result,) if type(result) is dict else pieces_of(result, self.hints):
            if type(piece) is not dict and isinstance(piece, pa.Table):
                self._add_table(piece, default)
                continue
            parents = default if default and PARENTS not in piece else parents_of_row(piece, default)
            if self._is_joining:
                self.joined.see(piece, [parents])
            # This is a copy, since a generator may go on to change its dict.
            row = self.originals.put_back_in_row(piece, parents) if self.originals.by_field else dict(piece)
            self._parents.append(parents)
            self._rows.append(row)
            self._bytes += text_bytes(row.values())
            if len(self._rows) >= self.size or self._bytes >= BLOCK_BYTES:
                self._convert_rows()

    def _add_table(self, table: pa.Table, default: Sequence[int] | None) -> None:
        self._convert_rows()
        parents = parents_of_table(table, default) if len(table) else Parents.of([])
        self.joined.see(table, parents)
        payload = self.originals.put_back_in_table(table, parents).select(data_fields(table.schema))
        self._buffer.add(payload.append_column(ABSENT, pa.nulls(len(table), pa.list_(pa.string()))), parents)
        self._last_schema = payload.schema

    def _convert_rows(self) -> None:
        if self._rows:
            rows, parents, self._rows, self._parents, self._bytes = self._rows, self._parents, [], [], 0
            self._buffer.add(from_rows(rows, self.hints), Parents.of(parents))

    def finish(self) -> None:
        self._convert_rows()
        self._buffer.flush()
        self.joined.require_parents()
        if self._fields:  # results may differ in their fields, so only now is it certain that one is missing
            self.subjects.require(list(self._fields))
            self.subjects.require_paths()
        else:
            self.batch.declare(self._last_schema)

    def _register(self, table: pa.Table, parents: Parents) -> None:
        self._fields.update(dict.fromkeys(data_fields(table.schema)))
        self.joined.see_values(table, parents)
        self.copied.see_results(table, parents)
        draft = NewItems(
            parents,
            subjects=self.subjects.hashed(self.ledger, table),
            retained=range(len(table) if self.retain else 0),
            spendable=not self.retain,
        )
        self.registrar.register(self.batch, table, draft)


def pieces_of(result: object, hints: Mapping[str, pa.DataType]) -> Iterable[Mapping[str, Any] | pa.Table]:
    """Give the dicts and tables in one call's result."""
    if isinstance(result, (dict, Mapping)):
        return (result,)
    if result is None:
        return ()
    if (table := _as_table(result, hints)) is not None:
        return (table,)
    if not isinstance(result, Iterable) or isinstance(result, (str, bytes)):
        raise _not_a_result(result)
    return (_piece(each, hints) for each in result if each is not None)


def _piece(value: object, hints: Mapping[str, pa.DataType]) -> Mapping[str, Any] | pa.Table:
    if isinstance(value, (dict, Mapping)):
        return value
    if (table := _as_table(value, hints)) is None:
        raise _not_a_result(value)
    return table


def _as_table(value: object, hints: Mapping[str, pa.DataType]) -> pa.Table | None:
    return None if isinstance(value, list) else from_frame(value, hints)


def _not_a_result(value: object) -> InvalidError:
    return InvalidError(
        f"The function gave a {type(value).__name__}. Return a dict, a table, several of those, or None."
    )


def parents_of_row(row: Mapping[str, Any], default: Sequence[int] | None) -> Sequence[int]:
    """Find a result's parents. ``default`` is the input item or group, if the function was called for one."""
    if (stated := row.get(PARENTS)) is not None and (found := _distinct(_ids_in(PARENTS, stated))):
        return found
    if default is not None:
        return default
    fields = (name for name in row if isinstance(name, str) and is_id_field(name))
    if not (found := _distinct(one for name in fields for one in _ids_in(name, row[name]))):
        raise InvalidError(
            "A result has no parent, so erasing its source would miss it. Keep the dgsId column (dgsId_* after a "
            'join), or set dgsParents to the ids that each row comes from. To aggregate, use per="group".'
        )
    return found


def parents_of_table(table: pa.Table, default: Sequence[int] | None) -> Parents:
    stated = [PARENTS] if PARENTS in table.column_names else []
    if default is not None and not stated:
        return Parents.same(default, len(table))
    fields = [] if default is not None else [name for name in table.column_names if is_id_field(name)]
    for name in fields:
        kind = table[name].type
        if (pa.types.is_integer(kind) or pa.types.is_floating(kind)) and table[name].null_count < len(table):
            raise InvalidError(
                f"Column {name!r} of a result is numeric, so it may be a sum of ids. Leave it as the text that it "
                "was given as, or name the parents in dgsParents."
            )
    if len(fields) == 1 and not stated and _is_one_each(table[fields[0]]):
        return Parents.one_each(pc.utf8_slice_codeunits(table[fields[0]], len(ID_PREFIX)).cast(pa.int64()).to_numpy())
    names = stated + fields
    rows = zip(*(to_values(table[name]) for name in names), strict=True) if names else [()] * len(table)
    return Parents.of([parents_of_row(dict(zip(names, row, strict=True)), default) for row in rows])


def _is_one_each(column: pa.ChunkedArray) -> bool:
    if not is_text(column.type) or column.null_count:
        return False
    return bool(pc.all(pc.match_substring_regex(column, f"^{_ONE_ID}$")).as_py())


def _distinct(ids: Iterable[int]) -> tuple[int, ...]:
    return tuple(dict.fromkeys(ids))


def _ids_in(field: str, value: Any) -> list[int]:
    if value is None or (isinstance(value, float) and value != value):
        return []
    if isinstance(value, Integral) and not isinstance(value, bool) and 0 < int(value) < 2**63:
        return [int(value)]
    if isinstance(value, str) and _SEVERAL_IDS.fullmatch(value):
        return [int(digits) for digits in value.split(ID_PREFIX)[1:]]
    if isinstance(value, Iterable) and not isinstance(value, (str, bytes, Mapping)):
        return [one for element in value for one in _ids_in(field, element)]
    raise InvalidError(
        f"Field {field!r} of a result has a {type(value).__name__} that is not an item's id. "
        "Pass dgsId values on unchanged, singly or in a list."
    )
