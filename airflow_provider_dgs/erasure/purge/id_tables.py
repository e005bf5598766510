"""Read the ids to purge from a table or from files."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Any

from airflow_provider_dgs.model.connections import Connections
from airflow_provider_dgs.model.defaults import CHUNK_SIZE
from airflow_provider_dgs.model.errors import InvalidError
from airflow_provider_dgs.model.places import Location
from airflow_provider_dgs.model.purges import IdTable
from airflow_provider_dgs.model.resources import SqlTable
from airflow_provider_dgs.model.table_names import best_match
from airflow_provider_dgs.records.columns import to_values
from airflow_provider_dgs.stores import registry
from airflow_provider_dgs.stores.abilities import Read
from airflow_provider_dgs.stores.sql.connect import open_database, require_table

#: What spreadsheets and data frames make of whole numbers.
_MANGLED = re.compile(r"\s*-?(\d+[.,]0+|\d[.,]\d+[eE]\+\d+|[1-9]\d{0,2}(,\d{3})+)\s*")


def _spelled(connections: Connections, ids: IdTable) -> IdTable:
    """With its column as the table spells it, and no other."""
    if not isinstance(resource := ids.resource, SqlTable):
        return ids
    with open_database(connections, resource.conn_id) as database:
        table = require_table(database, resource.conn_id, resource.table)
    column = best_match(ids.column, table.columns) or ids.column
    table.require([column], "the id column")
    return IdTable(resource.model_copy(update={"columns": (column,)}), column)


def locate(connections: Connections, ids: IdTable) -> Location:
    ids = _spelled(connections, ids)
    with registry.require(Read, ids.resource).open_source(connections, ids.resource, [ids.column]) as source:
        return source.location


def read(connections: Connections, ids: IdTable) -> Iterator[Any]:
    ids = _spelled(connections, ids)
    with registry.require(Read, ids.resource).open_source(connections, ids.resource, [ids.column]) as source:
        where = f"The id column {ids.column!r} of {source.location}"
        for rows in source.fetch([], {}, CHUNK_SIZE):
            if (column := best_match(ids.column, rows.column_names)) is None and len(rows):
                raise InvalidError(f"{where} is missing. Correct id_column.")
            for value in to_values(rows[column]) if column else ():
                _require_id(value, where, is_typed=isinstance(ids.resource, SqlTable))
                yield value


def _require_id(value: object, where: str, *, is_typed: bool) -> None:
    if isinstance(value, (bool, list, dict)) or hasattr(value, "isoformat"):
        raise InvalidError(f"{where} has values of type {type(value).__name__}. Name a column of text or numbers.")
    if isinstance(value, float) and abs(value) >= 2**53:
        raise InvalidError(f"{where} has floating-point numbers too large to be exact. Store them as integers or text.")
    if isinstance(value, str) and not is_typed and _MANGLED.fullmatch(value):
        raise InvalidError(
            f"{where} has a number that is written like 42.0, 1,234 or 1.2E+11, and would match no id. "
            "Save the ids as plain digits."
        )
