"""Rules inside PostgreSQL, in one read-only snapshot."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import Any

from airflow_provider_dgs.quality.engines import Column, Engine, Relation, kind_of, literal
from airflow_provider_dgs.quality.numbers import RuleError
from airflow_provider_dgs.stores.base import QueryError, Snapshot


class Postgres(Engine):
    dialect = "postgres"

    def __init__(self, snapshot: Snapshot) -> None:
        super().__init__()
        self._snapshot = snapshot
        for alias, (sql, types) in snapshot.datasets.items():
            self.relations[alias] = Relation(sql, {name: Column(name, kind_of(each)) for name, each in types.items()})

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
