"""Users' SQLite files."""

from __future__ import annotations

import os
from collections.abc import Iterator
from contextlib import suppress
from datetime import date, time, timedelta
from decimal import Decimal
from itertools import groupby
from typing import Any

import sqlalchemy as sa

from airflow_provider_dgs.model.errors import InvalidError
from airflow_provider_dgs.model.places import Location
from airflow_provider_dgs.stores.sql.dialects.generic import SqlDatabase
from airflow_provider_dgs.stores.sql.tables import Column, Reference, Table, best_match, detaches, follows

_READ_SECONDS = 300
# SQLite's own rules for a column's affinity, in its order.
_AFFINITIES = [
    (("INT",), "integer"),
    (("CHAR", "CLOB", "TEXT"), "text"),
    (("BLOB",), "untyped"),
    (("REAL", "FLOA", "DOUB"), None),
]


class SqliteDatabase(SqlDatabase):
    excludes_others = True
    has_nan = False  # it would store NULL

    def __init__(self, connection: sa.Connection) -> None:
        super().__init__(connection)
        self._wait(_READ_SECONDS)
        # Below EXTRA, a power cut can bring back the journal, and with it rows that the ledger has as deleted.
        for pragma in ("foreign_keys = ON", "secure_delete = ON", "synchronous = EXTRA"):
            connection.exec_driver_sql(f"PRAGMA {pragma}")
        file = connection.exec_driver_sql("SELECT file FROM pragma_database_list WHERE name = 'main'").scalar()
        if not file:
            raise InvalidError("A SQLite connection names no file. Set its host to the file's absolute path.")
        self._folder, self._file = os.path.split(os.path.realpath(file))

    def locate(self, schema: str | None, name: str) -> Location:
        if schema not in (None, "main"):
            raise InvalidError(
                f'SQLite has no schema {schema!r}. If the dot is part of the name, put "quotes" around it.'
            )
        return Location("sqlite", self._folder, self._file, "", name)

    def _columns(self, inspector: sa.Inspector, schema: str | None, name: str) -> Iterator[Column]:
        rows = self.connection.execute(sa.text("SELECT * FROM pragma_table_xinfo(:name)"), {"name": name}).all()
        single_key = sum(bool(row.pk) for row in rows) == 1
        for row in rows:
            row_id = single_key and row.pk and row.type.upper() == "INTEGER"
            filled = row_id or row.hidden or (row.dflt_value or "NULL").upper() != "NULL"
            traits = {"nullable": not row.notnull, "has_default": bool(filled), "is_generated": row.hidden in (2, 3)}
            yield _column(row.name, row.type, **traits)

    def column(self, name: str, sql_type: sa.types.TypeEngine[Any], **traits: Any) -> Column:
        return _column(name, sql_type.compile(self.connection.dialect), **traits)

    def has_triggers(self, table: Table) -> bool:
        sql = "SELECT 1 FROM sqlite_master WHERE type = 'trigger' AND tbl_name = :name COLLATE NOCASE"
        return self.connection.scalar(sa.text(sql), {"name": table.name}) is not None

    def references(self, table: Table) -> list[Reference]:
        sql = """SELECT m.name, k.id, k."from" AS own, k.on_delete, k.on_update,
                        coalesce(k."to", (SELECT name FROM pragma_table_info(:name) WHERE pk = k.seq + 1)) AS referred
                 FROM sqlite_master m JOIN pragma_foreign_key_list(m.name) k
                 WHERE m.type = 'table' AND k."table" = :name COLLATE NOCASE ORDER BY m.name, k.id, k.seq"""
        found = []
        for (name, _), group in groupby(self.connection.execute(sa.text(sql), {"name": table.name}), lambda r: r[:2]):
            rows = list(group)
            referred = tuple(best_match(row.referred or "", table.columns) or "" for row in rows)
            if "" in referred:
                raise InvalidError(f"A foreign key of {name!r} matches no columns of {table.location}. Correct it.")
            actions = follows(rows[0].on_delete), follows(rows[0].on_update), detaches(rows[0].on_delete)
            found.append(Reference(table.schema, name, tuple(row.own for row in rows), referred, *actions))
        return found

    def _begin(self, table: Table | None, seconds: float) -> None:
        self._wait(seconds)
        self.connection.exec_driver_sql("BEGIN IMMEDIATE")

    def _wait(self, seconds: float) -> None:
        self.connection.exec_driver_sql(f"PRAGMA busy_timeout = {int(seconds * 1000)}")

    def _commit(self) -> None:
        super()._commit()
        # A write-ahead log, and the file behind it, keep the old rows until a checkpoint. It waits for no reader.
        self._wait(0)
        with suppress(sa.exc.OperationalError):  # the commit stands
            self.connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)").close()
        self._wait(_READ_SECONDS)
        self.connection.rollback()

    def _abandon(self) -> None:
        super()._abandon()
        # A failed COMMIT leaves SQLite's transaction open, with its lock, while SQLAlchemy takes it for ended.
        self.connection.connection.rollback()

    def adapt(self, value: Any) -> Any:
        too_big = isinstance(value, int) and not -(2**63) <= value < 2**63
        return str(value) if too_big or isinstance(value, (Decimal, date, time, timedelta)) else super().adapt(value)


def _column(name: str, declared: str, **traits: Any) -> Column:
    upper = declared.upper()
    rules = (kind for words, kind in _AFFINITIES if any(word in upper for word in words))
    kind = next(rules, "loose") if upper not in ("", "ANY") else "untyped"
    return Column(name, declared or "untyped", kind, exact=kind == "integer", **traits)
