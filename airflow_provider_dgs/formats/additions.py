"""What all formats do with rows that are to be added."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import chain

import pyarrow as pa

from airflow_provider_dgs.formats.base import Addition
from airflow_provider_dgs.formats.limits import require_narrow
from airflow_provider_dgs.model.errors import InvalidError, names
from airflow_provider_dgs.records.keys import places_of

_ROWS = 5000


def with_rows(add: Addition | None, label: str) -> Addition | None:
    """The addition in small tables, or None if it has no rows, since its columns then need not fit the file."""
    if add is None:
        return None
    require_narrow(len(add.types), f"What is to be written to {label}")
    tables = (table.slice(start, _ROWS) for table in add.tables for start in range(0, len(table), _ROWS))
    first = next(tables, None)
    return None if first is None else Addition(add.types, chain([first], tables))


def require_same_places(rows: pa.Table, key: Sequence[str], read_back: list[str | None], label: str) -> None:
    """A row that is stored under another key than the ledger has would later pass for deleted."""
    if read_back != places_of([rows[name] for name in key]):
        raise InvalidError(
            f"{label} would change the key {names(key)} of some items, and such a row could not be found again. "
            "Nothing was written. Convert the key to the file's type, or use dgs_id_column."
        )
