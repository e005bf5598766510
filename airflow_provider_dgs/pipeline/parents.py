"""Work out the parents of a transform's results."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping, Sequence
from numbers import Integral
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from airflow_provider_dgs.model.errors import InvalidError
from airflow_provider_dgs.model.items import ID_PREFIX
from airflow_provider_dgs.pipeline.buffer import Parents
from airflow_provider_dgs.records.columns import is_text, to_values
from airflow_provider_dgs.records.tables import PARENTS, is_id_field

_ONE = rf"{ID_PREFIX}[0-9]{{1,18}}"
_SEVERAL = re.compile(rf"(?:{_ONE})+")  # pandas sums text by joining it, which loses no id


def of_row(row: Mapping[str, Any], default: Sequence[int] | None) -> Sequence[int]:
    """``default`` is the input item or group, if the function was called for one."""
    if (stated := row.get(PARENTS)) is not None and (found := _distinct(_ids(PARENTS, stated))):
        return found
    if default is not None:
        return default
    fields = (name for name in row if isinstance(name, str) and is_id_field(name))
    if not (found := _distinct(one for name in fields for one in _ids(name, row[name]))):
        raise InvalidError(
            "A result has no parent, so erasing its source would miss it. Keep the dgsId column (dgsId_* after a "
            'join), or set dgsParents to the ids that each row comes from. To aggregate, use per="group".'
        )
    return found


def of_table(table: pa.Table, default: Sequence[int] | None) -> Parents:
    stated = [PARENTS] if PARENTS in table.column_names else []
    if default is not None and not stated:
        return [default] * len(table)
    fields = [] if default is not None else [name for name in table.column_names if is_id_field(name)]
    for name in fields:
        kind = table[name].type
        if (pa.types.is_integer(kind) or pa.types.is_floating(kind)) and table[name].null_count < len(table):
            raise InvalidError(
                f"Column {name!r} of a result is numeric, so it may be a sum of ids. Leave it as the text that it "
                "was given as, or name the parents in dgsParents."
            )
    if len(fields) == 1 and not stated and _is_one_each(table[fields[0]]):
        return list(zip(pc.utf8_slice_codeunits(table[fields[0]], len(ID_PREFIX)).cast(pa.int64()).to_pylist()))
    names = stated + fields
    rows = zip(*(to_values(table[name]) for name in names), strict=True) if names else [()] * len(table)
    return [of_row(dict(zip(names, row, strict=True)), default) for row in rows]


def _is_one_each(column: pa.ChunkedArray) -> bool:
    if not is_text(column.type) or column.null_count:
        return False
    return bool(pc.all(pc.match_substring_regex(column, f"^{_ONE}$")).as_py())


def _distinct(ids: Iterable[int]) -> tuple[int, ...]:
    return tuple(dict.fromkeys(ids))


def _ids(field: str, value: Any) -> list[int]:
    if value is None or (isinstance(value, float) and value != value):
        return []
    if isinstance(value, Integral) and not isinstance(value, bool) and 0 < int(value) < 2**63:
        return [int(value)]
    if isinstance(value, str) and _SEVERAL.fullmatch(value):
        return [int(digits) for digits in value.split(ID_PREFIX)[1:]]
    if isinstance(value, Iterable) and not isinstance(value, (str, bytes, Mapping)):
        return [one for element in value for one in _ids(field, element)]
    raise InvalidError(
        f"Field {field!r} of a result holds a {type(value).__name__} that is not an item's id. "
        "Pass dgsId values on unchanged, singly or in a list."
    )
