"""The fields that Hive's partition folders, such as ``country=NL/``, give to the rows of the files in them."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from urllib.parse import unquote

import pyarrow as pa

from airflow_provider_dgs.formats.fields import fold
from airflow_provider_dgs.model.errors import InvalidError
from airflow_provider_dgs.records.tables import ABSENT, from_rows, is_tracking, to_rows

_NULL = "__HIVE_DEFAULT_PARTITION__"

Partition = dict[str, str | None]


def column_of(step: str) -> tuple[str, str | None] | None:
    """Return the column and value that a folder's name gives, or None if it is no partition's."""
    if "=" not in step[1:]:
        return None
    name, _, value = step.partition("=")
    return _unquoted(name), None if value == _NULL else _unquoted(value)


def partition_of(path: str) -> Partition:
    """Return the columns that the folders in a file's path name, with their values."""
    return dict(filter(None, map(column_of, path.split("/")[:-1])))


def is_hidden(step: str, marks: tuple[str, ...] = (".", "_")) -> bool:
    """Whether Hive and Spark pass over a name. They do not take a column's underscore for a mark."""
    return step.startswith(marks) and not (step.startswith("_") and column_of(step))


def _unquoted(text: str) -> str:
    """Text such as ``100%ab`` was not escaped by Hive, and stays as it is."""
    try:
        return unquote(text, errors="strict")
    except UnicodeDecodeError:
        return text


def fields_for(folder: str, name: str, wanted: Sequence[str]) -> Partition:
    """The partition fields of the file ``name`` under a URL's fixed ``folder``, spelled as the task spells them.

    A partition that the URL itself names is the same for every row, and counts only if the task asks for its field.
    """
    asked = {fold(each): each for each in wanted}
    named = {column: value for column, value in partition_of(folder).items() if fold(column) in asked}
    columns = named | partition_of(name)
    return {asked.get(fold(column), column): value for column, value in columns.items() if not is_tracking(column)}


def with_fields(table: pa.Table, fields: Mapping[str, str | None], label: str) -> pa.Table:
    """Add partition fields to a file's rows. Where a row has such a field of its own, that one stands."""
    for name, value in fields.items():
        if not all(text.encode(errors="replace").decode() == text for text in (name, value or "")):
            raise InvalidError(f"The name of a partition folder of {label} is not UTF-8. Rename it.")
        own = next((each for each in (name, *table.column_names) if _is_column(table, each, name)), None)
        if own is None:
            table = table.append_column(name, pa.repeat(pa.scalar(value, pa.string()), len(table)))
        else:
            table = _filled(table, own, name, value)
    return table


def _is_column(table: pa.Table, column: str, name: str) -> bool:
    return column in table.column_names and fold(column) == fold(name)


def _filled(table: pa.Table, own: str, name: str, value: str | None) -> pa.Table:
    """The file's column ``own`` as ``name``. Rows of JSON that lack it get the folder's value."""
    if ABSENT not in table.column_names:
        return table.rename_columns({own: name})
    rows = to_rows(table)
    for row in rows:
        row[name] = row.pop(own, value)
    filled = from_rows(rows, {})
    for column in table.column_names:
        if is_tracking(column) and column != ABSENT:  # a file may keep its key under such a name
            filled = filled.append_column(column, table[column])
    return filled
