"""Keep an upsert from changing held rows of other tables through ``ON UPDATE`` actions."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import sqlalchemy as sa

from airflow_provider_dgs.model.errors import InvalidError, names
from airflow_provider_dgs.model.legal_holds import named
from airflow_provider_dgs.model.pages import pages
from airflow_provider_dgs.model.places import Protected, Removal
from airflow_provider_dgs.stores.sql.dependants import Dependants
from airflow_provider_dgs.stores.sql.rows import KeyedRows


@contextmanager
def sparing_held_rows(
    rows: KeyedRows, keys: Sequence[str], written: Collection[str], protected: Protected | None
) -> Iterator[None]:
    """Around a write, in its transaction. Raises if it has changed a value that a held row refers to."""
    referred = {
        name for each in (rows.references if protected else ()) if each.follows_update for name in each.referred
    }
    if protected is None or not (columns := sorted(referred.intersection(written))):
        yield
        return
    held = Dependants(rows.database, rows.key, protected).held(keys, Removal.of(dict.fromkeys(columns), True))
    before = _values(rows, held, columns)
    yield
    after = _values(rows, held, columns)
    if holds := {hold for key, own in held.items() if before.get(key) != after.get(key) for hold in own}:
        raise InvalidError(
            f"Changing {names(columns)} in {rows.table.location} would change, through a foreign key, rows that are "
            f"under {named(holds)}. These rows were rolled back. Leave such items out until the hold is released."
        )


def _values(rows: KeyedRows, keys: Collection[str], columns: Sequence[str]) -> dict[str | None, Sequence[Any]]:
    database, clause, width = rows.database, rows.table.clause(), len(rows.key.names)
    query = sa.select(*(clause.c[name] for name in (*rows.key.names, *columns)))
    return {
        rows.key.of_row(row[:width]): row[width:]
        for some in pages(keys, database.page_size(rows.key))
        for row in database.connection.execute(query.where(database.matching(clause, rows.key, some)))
    }
