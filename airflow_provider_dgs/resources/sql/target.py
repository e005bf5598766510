"""Check a ``SqlTable`` against what is to be written to it, and create it if it is missing."""

from __future__ import annotations

from collections.abc import Mapping

import pyarrow as pa
import sqlalchemy as sa

from airflow_provider_dgs.model.errors import InvalidError, names
from airflow_provider_dgs.model.places import Removal
from airflow_provider_dgs.model.resources import Blank, SqlTable
from airflow_provider_dgs.resources.sql import ddl
from airflow_provider_dgs.resources.sql.connect import require_table
from airflow_provider_dgs.resources.sql.generic import SqlDatabase
from airflow_provider_dgs.resources.sql.tables import Table, split_name

_CREATE_SECONDS = 300


def key_of(target: SqlTable) -> list[str]:
    if target.where is not None:
        raise InvalidError("where= selects rows to read and has no meaning for a target. Filter in a transform.")
    if target.key is None and target.dgs_id_column is None:
        raise InvalidError(
            f"The target {target.table!r} needs key= or dgs_id_column=, or its rows could not be deleted."
        )
    return sorted(target.key or [str(target.dgs_id_column)])


def removal_of(target: SqlTable) -> Removal:
    blank = target.on_revoke.columns if isinstance(target.on_revoke, Blank) else None
    return Removal.of(blank, target.allow_cascade)


def check(table: Table, target: SqlTable, written: list[str]) -> None:
    if table.unwritable:
        raise InvalidError(f"{table.location} cannot be a target, because {table.unwritable}. Write to a plain table.")
    table.require(written, "a field of the batch; add the column, or choose fields with columns=")
    others = sorted(table.without_default().difference(written))
    if others and target.on_revoke is None:
        raise InvalidError(
            f"{table.location} has the column {names(others)}, which this task does not write, so deleting a row "
            'could destroy data that is not ours. Say what revocation does: on_revoke="delete" or Blank([...]).'
        )
    blank = dict(removal_of(target).blank or ())
    table.require(blank, "in Blank")
    if keys := [name for name in key_of(target) if name in blank]:
        raise InvalidError(f"Blank names the key column {names(keys)}. A blanked row is read back by its key.")
    if required := [name for name, value in blank.items() if value is None and not table.columns[name].nullable]:
        raise InvalidError(
            f"Column {names(required)} of {table.location} cannot be NULL. Use Blank({{column: value}})."
        )


class NewTable:
    """A table that does not exist yet."""

    def __init__(self, database: SqlDatabase, target: SqlTable, fields: Mapping[str, pa.DataType]) -> None:
        self._database = database
        self._target = target
        key = target.key or key_of(target)
        schema, name = split_name(target.table)
        types = {
            field: ddl.column_type(kind, database.connection.dialect, key_width=len(key) if field in key else 0)
            for field, kind in fields.items()
        }
        self._definition = sa.Table(
            name,
            sa.MetaData(),
            *(sa.Column(field, kind, autoincrement=False, quote=True) for field, kind in types.items()),
            sa.PrimaryKeyConstraint(*key),
            schema=schema,
            quote=True,
        )
        columns = {field: database.column(field, kind) for field, kind in types.items()}
        #: What it will be like.
        self.table = Table(database.locate(schema, name), schema, name, columns)

    def create(self) -> Table:
        """Parallel writers may all try; one does it."""
        with self._database.transaction(None, seconds=_CREATE_SECONDS):
            if self._database.find(self.table.schema, self.table.name) is None:
                guarded = self._database.dialect in ("mysql", "mariadb")  # where DDL takes no part in the transaction
                self._database.connection.execute(sa.schema.CreateTable(self._definition, if_not_exists=guarded))
        return require_table(self._database, self._target.conn_id, self._target.table)
