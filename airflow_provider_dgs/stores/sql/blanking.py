"""Overwrite columns as a ``Blank`` says, and tell whether a row is so. The deleter and the purger share this."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from itertools import starmap
from typing import Any

import sqlalchemy as sa

from airflow_provider_dgs.model.blanks import is_random
from airflow_provider_dgs.model.errors import InvalidError, names
from airflow_provider_dgs.stores.sql.dialects.generic import Expression, SqlDatabase
from airflow_provider_dgs.stores.sql.random_values import form_of
from airflow_provider_dgs.stores.sql.tables import Table

#: Each column with its blank value.
_Blanks = Iterable[tuple[str, Any]]


def require_blankable(table: Table, blank: Mapping[str, Any]) -> None:
    """Refuse columns that are missing, or that cannot take their blank values."""
    table.require(blank, "in Blank")
    if fixed := [name for name in blank if table.columns[name].is_generated or table.columns[name].is_fixed]:
        raise InvalidError(
            f"Blank names {names(fixed)}, which {table.location} generates itself, so it cannot be overwritten. "
            "Leave it out, and blank the columns that it is computed from."
        )
    if required := [name for name, value in blank.items() if value is None and not table.columns[name].nullable]:
        raise InvalidError(
            f"Column {names(required)} of {table.location} cannot be NULL. Use Blank({{column: value}}), or "
            "Blank(random=[column]) if it is unique."
        )
    for name in (name for name, value in blank.items() if is_random(value)):
        form_of(table, name)


def require_drawable(database: SqlDatabase, table: Table, blank: Mapping[str, Any]) -> None:
    """Refuse random columns whose values the database cannot draw, or tell from the real ones. The table must exist."""
    for name in (name for name, value in blank.items() if is_random(value)):
        form_of(table, name).require_usable(database)


def overwrites(database: SqlDatabase, table: Table, blank: _Blanks) -> dict[str, Expression]:
    """Return what an UPDATE sets each column to. Call it in the UPDATE's transaction: it may run statements."""

    def written(name: str, value: Any) -> Expression:
        is_drawn = is_random(value)
        return form_of(table, name).overwrite(database) if is_drawn else database.constant(table.columns[name], value)

    return {name: written(name, value) for name, value in blank}


def is_unblanked(database: SqlDatabase, table: Table, clause: sa.FromClause, blank: _Blanks) -> Expression:
    """Return the condition that one of some columns does not have its blank value."""

    def differs(name: str, value: Any) -> Expression:
        cell = clause.c[name]
        if is_random(value):
            return sa.or_(cell.is_(None), ~form_of(table, name).is_blank(database, cell))
        return cell.is_not(None) if value is None else database.differs(cell, table.columns[name], value)

    return sa.or_(*starmap(differs, blank))
