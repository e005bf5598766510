"""Look for old rows that lack their identifier, or have outlived every row that could tell whose they are."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

import sqlalchemy as sa

from airflow_provider_dgs.mapping.dbt.graph import DbtColumn
from airflow_provider_dgs.mapping.layout import Layout
from airflow_provider_dgs.mapping.rules import TableRule
from airflow_provider_dgs.model.ties import KeyReference


def has_nulls(layout: Layout, column: DbtColumn) -> bool:
    """Whether some row lacks a value in a column, as all do before dbt has added it."""
    table = column.relation.table
    if not table or column.name not in table.columns:
        return bool(table)
    is_null = table.clause().c[column.name].is_(None)
    return bool(layout.database.connection.scalar(sa.select(sa.exists().where(is_null))))


def has_orphans(layout: Layout, rule: TableRule, rules: Sequence[TableRule]) -> bool:
    """Whether a table has a row with keys that none of the ``rules``' tables has any longer."""
    rows = rule.table.clause().alias("rows")
    has_key = sa.or_(*(rows.c[each.columns[0]].is_not(None) for each in rule.ties.owners))
    # The homes mostly have every value, and then the other tables need not be read.
    for only_homes in (True, False):
        lacks = [test for each in rule.ties.owners for test in _lacking(rows, each, rules, only_homes=only_homes)]
        if not layout.database.connection.scalar(sa.select(sa.exists().select_from(rows).where(has_key, *lacks))):
            return False
    return True


def _lacking(
    rows: sa.FromClause, reference: KeyReference, rules: Sequence[TableRule], *, only_homes: bool
) -> Iterator[sa.ColumnElement[bool]]:
    for rule in rules:
        for key in (each for each in rule.ties.keys if each.key == reference.key and each.is_home >= only_homes):
            holder = rule.table.clause().alias()
            pairs = zip(key.columns, reference.columns, strict=True)
            equal = (sa.cast(holder.c[own], sa.Text) == sa.cast(rows.c[other], sa.Text) for own, other in pairs)
            yield ~sa.exists().where(*equal).correlate(rows)
