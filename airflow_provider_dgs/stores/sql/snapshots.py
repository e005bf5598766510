"""Query some tables in one read-only transaction."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

import sqlalchemy as sa

from airflow_provider_dgs.model.table_names import qualified
from airflow_provider_dgs.stores.base import QueryError, Snapshot
from airflow_provider_dgs.stores.sql.dialects.generic import SqlDatabase
from airflow_provider_dgs.stores.sql.tables import Table


class TableSnapshot(Snapshot):
    def __init__(self, database: SqlDatabase, tables: Mapping[str, Table]) -> None:
        self._database = database
        self.dialect = database.grammar.name
        self.datasets = {
            alias: (qualified(table.location), {name: each.sql_type for name, each in table.columns.items()})
            for alias, table in tables.items()
        }
        database.connection.rollback()
        for statement in database.begins_snapshot:
            self._execute(statement)

    def _execute(self, sql: str) -> sa.CursorResult[Any]:
        return self._database.connection.exec_driver_sql(sql, execution_options={"no_parameters": True})

    def run(self, sql: str) -> tuple[list[str], Sequence[Sequence[Any]]]:
        try:
            with self._database.connection.begin_nested():
                result = self._execute(sql)
                return list(result.keys()), list(result)
        except sa.exc.DBAPIError as error:
            if (fault := self._database.fault_of_query(error)) is None:
                raise
            raise QueryError(fault) from None
