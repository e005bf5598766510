"""Rules inside PostgreSQL, in one read-only snapshot."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from typing import Any

import sqlalchemy as sa

from airflow_provider_dgs.quality.engines import Column, Engine, Relation, kind_of, literal
from airflow_provider_dgs.quality.numbers import RuleError
from airflow_provider_dgs.stores.sql.dialects.generic import SqlDatabase
from airflow_provider_dgs.stores.sql.tables import Table, quoted

#: By the class of its SQLSTATE, what is wrong with a rule's SQL. The server's own words may quote a row.
_FAULTS = {"0A": "is not supported", "21": "gave too many rows", "22": "met a value or a pattern that it cannot take"}
_FAULTS |= {"25": "tried to write", "42": "names something that does not exist, or mixes types", "54": "is too large"}
_SETTINGS = ("TimeZone = 'UTC'", "DateStyle = ISO", "standard_conforming_strings = on", "extra_float_digits = 1")


class Postgres(Engine):
    dialect = "postgres"

    def __init__(self, database: SqlDatabase, tables: Mapping[str, Table]) -> None:
        super().__init__()
        self._connection = database.connection
        self._connection.rollback()
        self._run("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
        for setting in _SETTINGS:
            self._run(f"SET LOCAL {setting}")
        for alias, table in tables.items():
            columns = {name: Column(name, kind_of(each.sql_type)) for name, each in table.columns.items()}
            self.relations[alias] = Relation(f"{quoted(table.schema or '')}.{quoted(table.name)}", columns)

    def _run(self, sql: str) -> Any:
        return self._connection.exec_driver_sql(sql, execution_options={"no_parameters": True})

    def _query(self, sql: str) -> tuple[list[str], Sequence[Sequence[Any]]]:
        try:
            with self._connection.begin_nested():
                result = self._run(sql)
                return list(result.keys()), list(result)
        except sa.exc.DBAPIError as error:
            state = getattr(error.orig, "sqlstate", None) or getattr(error.orig, "pgcode", None) or ""
            if state[:2] not in _FAULTS or state == "42501":  # no right to read is no fault of the data's
                raise
            raise RuleError(f"Its SQL {_FAULTS[state[:2]]} (SQLSTATE {state}).") from None

    def matches(self, text: str, pattern: str) -> str:
        sign, pattern = ("~*", pattern[4:]) if pattern.startswith("(?i)") else ("~", pattern)
        pattern = re.sub(
            r"\\.", lambda escape: {r"\b": r"\y", r"\B": r"\Y", r"\z": r"\Z"}.get(escape[0], escape[0]), pattern
        )
        return f'({text} COLLATE "C" {sign} {literal(f"^(?:{pattern})$")})'
