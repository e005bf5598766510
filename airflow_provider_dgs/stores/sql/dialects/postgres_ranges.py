"""Look up ranges of text in an index of PostgreSQL that sorts by code point, as few collations do."""

from __future__ import annotations

from itertools import pairwise

import sqlalchemy as sa

from airflow_provider_dgs.stores.sql.dialects import postgres_catalog
from airflow_provider_dgs.stores.sql.dialects.generic import Query, literal_sql
from airflow_provider_dgs.stores.sql.tables import Table, TableColumn

#: In order. Older C libraries have a C.UTF-8 that misplaces some of them.
_SAMPLES = (0x20, 0x41, 0x61, 0x7F, 0xAD, 0x2066, 0xFEFF, 0x110BD, 0x13430, 0xE0001, 0xE007F, 0x10FFFF)


def operators_for(connection: sa.Connection, table: Table, column: TableColumn) -> tuple[str, str] | None:
    """Return the operators for "at least" and "below" by code point that an index of a column serves, if any."""
    names = {"schema": table.schema, "name": table.name, "column": column.name}
    is_for_patterns = connection.scalar(sa.text(postgres_catalog.CODE_POINT_INDEXES), names)
    if is_for_patterns is None:
        return None
    if is_for_patterns:
        return "~>=~", "~<~"
    none = sa.select(table.clause().c[column.name]).where(sa.false()).scalar_subquery()  # which has its collation
    texts = [sa.func.coalesce(none, sa.func.chr(literal_sql(number))) for number in _SAMPLES]
    return (">=", "<") if connection.scalar(sa.select(sa.and_(*(a < b for a, b in pairwise(texts))))) else None


def within(table: Table, column: TableColumn, operators: tuple[str, str], ranges: Query) -> Query:
    """Select a column's values in some ranges, each of which is its two ends with a line break between them."""
    listed, value = ranges.subquery("dgs_ranges"), table.clause().c[column.name]
    ends = (sa.func.split_part(listed.c[0], sa.func.chr(literal_sql(10)), literal_sql(n)) for n in (1, 2))
    inside = (value.bool_op(operator)(end) for operator, end in zip(operators, ends, strict=True))
    # The offset keeps the planner from making it a join of another kind.
    each = sa.select(value).where(*inside).correlate(listed).offset(literal_sql(0)).lateral("dgs_inside")
    return sa.select(each.c[0]).select_from(listed.join(each, sa.true()))
