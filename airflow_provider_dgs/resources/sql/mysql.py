"""Users' MariaDB and MySQL databases."""

from __future__ import annotations

from dataclasses import replace
from itertools import groupby

import sqlalchemy as sa

from airflow_provider_dgs.model.places import Location
from airflow_provider_dgs.resources.sql.generic import SqlDatabase
from airflow_provider_dgs.resources.sql.tables import Reference, Table, follows

_REFERENCES = """
SELECT k.table_schema, k.table_name, k.constraint_name, k.column_name, k.referenced_column_name,
       r.delete_rule, r.update_rule
FROM information_schema.key_column_usage k JOIN information_schema.referential_constraints r
  ON (r.constraint_schema, r.table_name, r.constraint_name) = (k.constraint_schema, k.table_name, k.constraint_name)
WHERE k.referenced_table_schema = :schema AND k.referenced_table_name = :name
ORDER BY 1, 2, 3, k.ordinal_position"""


class MysqlDatabase(SqlDatabase):
    max_parameters = 2000
    backslash_strings = True

    def locate(self, schema: str | None, name: str) -> Location:
        # A schema is a database here, so one table has one identity whichever database the connection starts in.
        found = super().locate(schema, name)
        server = found.server + ("3306" if found.server.endswith(":") else "")
        return replace(found, kind="mysql", server=server, database=found.schema, schema="")

    def schema_of(self, location: Location) -> str | None:
        return location.database

    def _unwritable(self, inspector: sa.Inspector, schema: str | None, name: str) -> str | None:
        sql = """SELECT e.engine FROM information_schema.tables t JOIN information_schema.engines e USING (engine)
                 WHERE t.table_schema = :schema AND t.table_name = :name AND e.transactions <> 'YES'"""
        engine = self.connection.scalar(sa.text(sql), {"schema": self.locate(schema, name).database, "name": name})
        return f"its engine, {engine}, has no transactions" if engine else None

    def references(self, table: Table) -> list[Reference]:
        result = self.connection.execute(sa.text(_REFERENCES), {"schema": table.location.database, "name": table.name})
        found = []
        for (schema, name, _), group in groupby(result.all(), lambda row: row[:3]):
            _, _, _, columns, referred, on_delete, on_update = zip(*group, strict=True)
            found.append(Reference(schema, name, columns, referred, follows(on_delete[0]), follows(on_update[0])))
        return found

    def _begin(self, table: Table | None, seconds: float) -> None:
        # TIMESTAMP keys must mean the same moment to a writer and to the deleter after it.
        self.connection.exec_driver_sql(f"SET innodb_lock_wait_timeout = {max(int(seconds), 1)}, time_zone = '+00:00'")

    def begin_read(self) -> None:
        super().begin_read()
        self.connection.exec_driver_sql("SET time_zone = '+00:00', net_write_timeout = 3600")
