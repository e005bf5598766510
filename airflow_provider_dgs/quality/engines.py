"""Where rules run. PostgreSQL and DuckDB get the same SQL, but for the few pieces that an ``Engine`` supplies."""

from __future__ import annotations

import re
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from airflow_provider_dgs.model.errors import names
from airflow_provider_dgs.model.sql_text import best_match
from airflow_provider_dgs.quality.rules import RuleError
from airflow_provider_dgs.stores.base import QueryError, Snapshot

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
class CheckedTable:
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
        self.relations: dict[str, CheckedTable] = {}

    def relation(self, alias: str) -> CheckedTable:
        if (found := best_match(alias.strip(), self.relations)) is None:
            raise RuleError(f"There is no reference {alias[:100]!r}. There are {names(self.relations)}.")
        return self.relations[found]

    def rows(self, sql: str) -> Sequence[Sequence[Any]]:
        """Give a query's first two rows. Raises RuleError if the SQL is at fault."""
        return self._query(f"SELECT * FROM ({sql}) AS dgs_result LIMIT 2")[1]

    def columns(self, sql: str) -> list[str]:
        return self._query(f"SELECT * FROM ({sql}) AS dgs_result LIMIT 0")[0]

    @abstractmethod
    def _query(self, sql: str) -> tuple[list[str], Sequence[Sequence[Any]]]:
        """Run SQL, and give its columns' names and its rows."""

    @abstractmethod
    def matches(self, text: str, pattern: str) -> str:
        """Give SQL for whether all of a text matches a pattern. A dot also matches a line break."""


class Postgres(Engine):
    """Runs rules inside PostgreSQL, in one read-only snapshot."""

    dialect = "postgres"

    def __init__(self, snapshot: Snapshot) -> None:
        super().__init__()
        self._snapshot = snapshot
        for alias, (sql, types) in snapshot.datasets.items():
            self.relations[alias] = CheckedTable(
                sql, {name: Column(name, kind_of(each)) for name, each in types.items()}
            )

    def _query(self, sql: str) -> tuple[list[str], Sequence[Sequence[Any]]]:
        try:
            return self._snapshot.run(sql)
        except QueryError as error:
            raise RuleError(f"Its SQL {error}.") from None

    def matches(self, text: str, pattern: str) -> str:
        sign, pattern = ("~*", pattern[4:]) if pattern.startswith("(?i)") else ("~", pattern)
        pattern = re.sub(
            r"\\.", lambda escape: {r"\b": r"\y", r"\B": r"\Y", r"\z": r"\Z"}.get(escape[0], escape[0]), pattern
        )
        return f'({text} COLLATE "C" {sign} {literal(f"^(?:{pattern})$")})'
