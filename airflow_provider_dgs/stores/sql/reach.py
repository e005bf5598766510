"""Find the tables that some SQL reads, through any views and stored functions."""

from __future__ import annotations

import re
from functools import cache

from airflow_provider_dgs.model.places import Location
from airflow_provider_dgs.stores.sql import parsing
from airflow_provider_dgs.stores.sql.dialects.generic import SqlDatabase
from airflow_provider_dgs.stores.sql.tables import Routine, Table

#: How the languages of routines run SQL that they have put together.
_RUNS_TEXT = re.compile(r"\b(execute|spi_\w+|plpy|dblink|(query|table)_to_xml\w*|query_table)\b", re.IGNORECASE)


class QueryReach:
    """What a query reads. In a routine's code, every word that is a table's name counts as that table."""

    def __init__(self, database: SqlDatabase, sql: str) -> None:
        self._database = database
        self._schemas = cache(lambda: {name.casefold(): name for name in database.schema_names()})
        self._names_in = cache(lambda schema: {name.casefold() for name in database.relations(schema)})
        self._seen: dict[Location, Table] = {}
        self._routines: list[Routine] = []
        #: The routines that may read any table, since their code is hidden or builds its SQL.
        self.opaque: list[str] = []
        self._follow_query(sql)
        self.tables = [table.root or table for table in self._seen.values() if not table.is_view]

    def _follow_query(self, sql: str) -> None:
        grammar = self._database.grammar
        for schema, name in sorted(parsing.tables_in(sql, grammar), key=str):
            self._follow_table(schema, name)
        if called := self._follow_calls(sql):
            self._follow_code(Routine("", parsing.texts_passed(sql, grammar, called)))

    def _follow_table(self, schema: str | None, name: str) -> None:
        table = self._database.find(schema, name)
        if table is not None and table.location not in self._seen:
            self._seen[table.location] = table
            if table.is_view:
                self._follow_query(self._database.view_sql(table))

    def _follow_calls(self, sql: str) -> set[str]:
        """Follow the routines that some SQL calls, and return their names in lower case."""
        routines = self._database.routines(sql)
        for routine in routines:
            if routine not in self._routines:
                self._routines.append(routine)
                if routine.body is None or _RUNS_TEXT.search(routine.body):
                    self.opaque.append(routine.name)
                self._follow_code(routine)
        return {routine.name.lower() for routine in routines}

    def _follow_code(self, routine: Routine) -> None:
        if not routine.body:
            return
        for given, name in sorted(parsing.names_in_code(routine.body), key=str):
            named = (self._schemas().get(each.casefold()) for each in ([given] if given else routine.schemas))
            for schema in (*filter(None, named), *([] if given else [None])):
                if name.casefold() in self._names_in(schema):
                    self._follow_table(schema, name)
        self._follow_calls(routine.body)
