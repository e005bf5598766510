"""Users' MariaDB and MySQL databases."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby

import sqlalchemy as sa

from airflow_provider_dgs.model.places import Location
from airflow_provider_dgs.stores.sql.dialects.generic import SqlDatabase
from airflow_provider_dgs.stores.sql.tables import Column, Reference, Table, detaches, follows, too_long

# A user who may only read the referring table sees the key but not its rules. The key then blocks like any other.
_REFERENCES = """
SELECT k.table_schema, k.table_name, k.constraint_name, k.column_name, k.referenced_column_name,
       r.delete_rule, r.update_rule
FROM information_schema.key_column_usage k LEFT JOIN information_schema.referential_constraints r
  ON (r.constraint_schema, r.table_name, r.constraint_name) = (k.constraint_schema, k.table_name, k.constraint_name)
WHERE k.referenced_table_schema = :schema AND k.referenced_table_name = :name
ORDER BY 1, 2, 3, k.ordinal_position"""
# In other modes, a value that does not fit its column is cut or replaced, and empty text may become NULL.
_EXACT_VALUES = """
SET sql_mode = concat(replace(@@sql_mode, 'EMPTY_STRING_IS_NULL', 'STRICT_TRANS_TABLES'), ',STRICT_TRANS_TABLES')"""


class MysqlDatabase(SqlDatabase):
    max_parameters = 2000
    backslash_strings = True
    has_nan = has_infinity = False

    def __init__(self, connection: sa.Connection) -> None:
        super().__init__(connection)
        # A server's own limit would cut results short without a word, and the rest would pass for absent.
        connection.exec_driver_sql(f"SET sql_select_limit = {2**64 - 1}")

    def require_short_name(self, name: str) -> None:
        if len(name) > 64:
            raise too_long(name, "64 characters")

    def locate(self, schema: str | None, name: str) -> Location:
        # A schema is a database here, so one table has one identity whichever database the connection starts in.
        found = super().locate(schema, name)
        server = found.server + ("3306" if found.server.endswith(":") else "")
        server = str(self.connection.engine.url.query.get("unix_socket", server))
        return replace(found, kind="mysql", server=server, database=found.schema, schema="")

    def schema_of(self, location: Location) -> str | None:
        return location.database

    def _versioned(self, schema: str | None) -> list[str]:
        sql = """SELECT table_name FROM information_schema.tables
                 WHERE table_schema = :schema AND table_type = 'SYSTEM VERSIONED'"""
        return list(self.connection.scalars(sa.text(sql), {"schema": self.locate(schema, "").database}))

    def table_names(self, inspector: sa.Inspector, schema: str | None) -> list[str]:
        return list({*super().table_names(inspector, schema), *self._versioned(schema)})

    def _columns(self, inspector: sa.Inspector, schema: str | None, name: str) -> Iterator[Column]:
        for column in super()._columns(inspector, schema, name):  # SQLAlchemy leaves backticks doubled
            yield replace(column, name=column.name.replace("``", "`"))

    def _unwritable(self, inspector: sa.Inspector, schema: str | None, name: str) -> str | None:
        if name in self._versioned(schema):
            return "it is system-versioned, so it keeps deleted rows"
        sql = """SELECT e.engine FROM information_schema.tables t JOIN information_schema.engines e USING (engine)
                 WHERE t.table_schema = :schema AND t.table_name = :name AND e.transactions <> 'YES'"""
        engine = self.connection.scalar(sa.text(sql), {"schema": self.locate(schema, name).database, "name": name})
        return f"its engine, {engine}, has no transactions" if engine else None

    def has_triggers(self, table: Table) -> bool:
        sql = "SELECT 1 FROM information_schema.triggers WHERE trigger_schema = :schema AND event_object_table = :name"
        return self.connection.scalar(sa.text(sql), {"schema": table.location.database, "name": table.name}) is not None

    def references(self, table: Table) -> list[Reference]:
        result = self.connection.execute(sa.text(_REFERENCES), {"schema": table.location.database, "name": table.name})
        found = []
        for (schema, name, _), group in groupby(result.all(), lambda row: row[:3]):
            _, _, _, columns, referred, on_delete, on_update = zip(*group, strict=True)
            actions = follows(on_delete[0]), follows(on_update[0]), detaches(on_delete[0])
            found.append(Reference(schema, name, columns, referred, *actions))
        return found

    def _begin(self, table: Table | None, seconds: float) -> None:
        # TIMESTAMP keys must mean the same moment to a writer and to the deleter after it.
        waits = ", ".join(f"{scope}lock_wait_timeout = {max(int(seconds), 1)}" for scope in ("", "innodb_"))
        self.connection.exec_driver_sql(f"SET time_zone = '+00:00', {waits}")
        self.connection.exec_driver_sql(_EXACT_VALUES)
        # A snapshot would hide rows that came to refer to ours since the transaction began.
        self.connection.exec_driver_sql(f"SET TRANSACTION ISOLATION LEVEL {self.isolation}")
        self.connection.exec_driver_sql("START TRANSACTION")  # even if the connection is set to autocommit

    def begin_read(self) -> None:
        super().begin_read()
        self.connection.exec_driver_sql("SET time_zone = '+00:00', net_write_timeout = 3600")
