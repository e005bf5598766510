"""Where rules run. PostgreSQL and DuckDB get the same SQL, but for the few pieces here."""

from __future__ import annotations

import re
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from airflow_provider_dgs.model.errors import names
from airflow_provider_dgs.model.table_names import best_match
from airflow_provider_dgs.quality.numbers import RuleError

PRIMARY = "primary"
_KINDS = {
    "integer": r"u?(tiny|small|big|huge)?int(eger)?",
    "decimal": r"numeric|decimal.*",
    "single": r"real|float",
    "double": r"double.*",
    "text": r"text|varchar|character.*|bpchar|citext",
    "date": r"date",
    "timestamp": r"timestamp.*",
    "boolean": r"boolean",
}
NUMERIC = ("integer", "decimal", "single", "double")


def kind_of(sql_type: str) -> str:
    return next((kind for kind, spelling in _KINDS.items() if re.fullmatch(spelling, sql_type.lower())), "other")


def literal(text: str) -> str:
    return "'" + text.replace("'", "''") + "'"


@dataclass(frozen=True)
class Column:
    name: str
    kind: str
    #: The column with its text as the file had it, where its type was only inferred.
    raw: str | None = None


@dataclass(frozen=True)
class Relation:
    #: What follows FROM, without an alias.
    sql: str
    columns: Mapping[str, Column] = field(default_factory=dict)

    @property
    def source(self) -> str:
        """What follows FROM. Aggregates over the same text share a scan."""
        return f'{self.sql} AS "{PRIMARY}"'

    def column(self, name: str) -> Column:
        if (found := best_match(name.strip(), self.columns) or best_match(name.strip("` "), self.columns)) is None:
            raise RuleError(f"There is no column {name[:100]!r}. There are {names(list(self.columns)[:30])}.")
        return self.columns[found]


class Engine(ABC):
    #: sqlglot's name for it.
    dialect: str

    def __init__(self) -> None:
        self.relations: dict[str, Relation] = {}

    def relation(self, alias: str) -> Relation:
        if (found := best_match(alias.strip(), self.relations)) is None:
            raise RuleError(f"There is no reference {alias[:100]!r}. There are {names(self.relations)}.")
        return self.relations[found]

    def rows(self, sql: str) -> Sequence[Sequence[Any]]:
        """The first two. Raises RuleError if the SQL is at fault."""
        return self._query(f"SELECT * FROM ({sql}) AS dgs_result LIMIT 2")[1]

    def columns(self, sql: str) -> list[str]:
        return self._query(f"SELECT * FROM ({sql}) AS dgs_result LIMIT 0")[0]

    @abstractmethod
    def _query(self, sql: str) -> tuple[list[str], Sequence[Sequence[Any]]]:
        """Its columns' names, and its rows."""

    @abstractmethod
    def matches(self, text: str, pattern: str) -> str:
        """Whether all of the text does. A dot also matches a line break."""
