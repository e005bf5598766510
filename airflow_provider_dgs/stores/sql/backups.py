"""Back up a table's purged rows in another table beside it, and bring them back."""

from __future__ import annotations

import secrets
from dataclasses import replace

import sqlalchemy as sa

from airflow_provider_dgs.model.errors import InvalidError, names
from airflow_provider_dgs.stores.purging import PurgeScope, Restored
from airflow_provider_dgs.stores.selection import RowTally, Selection
from airflow_provider_dgs.stores.sql.dialects.generic import LOCK_SECONDS, NO_ROW, Expression, SqlDatabase
from airflow_provider_dgs.stores.sql.signatures import SignedRows, TableScan
from airflow_provider_dgs.stores.sql.statements import Statement
from airflow_provider_dgs.stores.sql.tables import BACKUP_PREFIX, Table, table_clause


def _table(database: SqlDatabase, schema: str | None, name: str) -> sa.TableClause:
    return table_clause(schema and database.named(schema), database.named(name), ())


def new_name() -> str:
    return BACKUP_PREFIX + secrets.token_hex(8)


def create(database: SqlDatabase, table: Table, name: str) -> None:
    """Create an empty backup. That takes a transaction of its own, since MariaDB would commit the purge's."""
    backup, no_rows = _table(database, table.schema, name), sa.select(table.clause()).where(NO_ROW)
    with database.transaction(table, seconds=LOCK_SECONDS, snapshot=True):
        database.connection.execute(Statement(database.creates_like, backup, no_rows))


def _copy(rows: SignedRows, chosen: Expression, to: str, columns: list[str], most: int) -> int:
    database, clause = rows.database, rows.clause
    query = sa.select(*(clause.c[name] for name in columns)).where(chosen)
    words = f"INSERT INTO {{}} ({{}}) {database.overriding} {{}}"
    return database.change(
        Statement(words, _table(database, rows.table.schema, to), columns, query), clause, chosen, most
    )


def fill(rows: SignedRows, chosen: Expression, name: str, most: int) -> int:
    return _copy(rows, chosen, name, list(rows.table.columns), most)


def drop(database: SqlDatabase, schema: str | None, name: str) -> None:
    with database.transaction(None, seconds=LOCK_SECONDS):
        database.drop(_table(database, schema, name))
    if database.find(schema, name) is not None:
        raise InvalidError(f"The backup table {name!r} is still there after it was dropped. Drop it yourself.")


def drop_if_empty(database: SqlDatabase, schema: str | None, name: str) -> bool:
    if (backup := database.find(schema, name)) and database.connection.scalar(
        sa.select(sa.literal_column("1")).select_from(backup.clause()).limit(1)
    ):
        return False
    drop(database, schema, name)
    return True


def restore(
    database: SqlDatabase, table: Table, name: str, scope: PurgeScope, selection: Selection, *, preview: bool
) -> Restored:
    """Move back the rows that the selection does not find."""
    if (backup := database.find(table.schema, name)) is None:
        raise InvalidError(f"The backup table {name!r} of {table.location} is missing, so nothing can be restored.")
    if lost := backup.columns.keys() - table.columns.keys():
        raise InvalidError(f"{table.location} has lost the columns {names(sorted(lost))}. Put them back to restore.")
    described = sa.inspect(database.connection).get_columns(table.name, table.schema)
    computed = {each["name"] for each in described if "computed" in each}
    columns = sorted(name for name in table.columns if name in backup.columns and name not in computed)
    # The backup's own columns may be declared more loosely.
    rows = SignedRows(
        database, replace(backup, columns={n: table.columns[n] for n in backup.columns}), scope, selection
    )
    restored, clause = 0, rows.clause
    rows.discover([field for _, field in scope.fields])
    while True:
        free, waiting, erased = _sort_out(rows)
        if preview or not waiting:
            return Restored("rows", restored + waiting, RowTally(rows_removed=erased))
        with database.transaction(table, seconds=LOCK_SECONDS):
            chosen, moved = rows.among(clause, free.going), free.going.total()
            if (
                _copy(rows, chosen, table.name, columns, moved) != moved
                or database.change(sa.delete(clause).where(chosen), clause, chosen, moved) != moved
            ):
                raise InvalidError(
                    f"{table.location} did not take every row of its backup, so none was restored. A trigger may be "
                    f"skipping rows, or a collation may take them for erased ones. They are in the table {name!r}."
                )
        restored += moved


def _sort_out(rows: SignedRows) -> tuple[TableScan, int, int]:
    """Find some of the rows that may return, and count all that may and all that may not."""
    free, waiting, erased = TableScan(rows.database.max_list_bytes, rows.database.max_listed), 0, 0
    rows.database.begin_full_read()
    for groups in rows.groups():
        verdicts = rows.judge(groups)
        for position, group in enumerate(groups):
            if position in verdicts:
                erased += group.rows
            else:
                waiting += group.rows
                free.take(group, frozenset())
    rows.database.connection.rollback()
    return free, waiting, erased
