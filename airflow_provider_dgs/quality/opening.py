"""Choose the engine for some data, and give it the data and its references."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from typing import TYPE_CHECKING, Any

from airflow_provider_dgs.model.connections import Connections
from airflow_provider_dgs.model.errors import InvalidError
from airflow_provider_dgs.quality.engines import PRIMARY, Engine
from airflow_provider_dgs.quality.postgres import Postgres
from airflow_provider_dgs.runtime.examining import Data, tables_of
from airflow_provider_dgs.stores import registry
from airflow_provider_dgs.stores.abilities import Describe, Query, Read, Storage

if TYPE_CHECKING:
    from airflow_provider_dgs.quality.duck import Duck

_ROWS = 50_000


@contextmanager
def open_engine(connections: Connections, primary: Data, references: Mapping[str, Data]) -> Iterator[Engine]:
    """Whole tables of one PostgreSQL connection are checked where they are. All else is read into DuckDB."""
    if any(not re.fullmatch(r"[A-Za-z_]\w*", str(each)) or each.lower() == PRIMARY for each in references):
        raise InvalidError(f"A reference's alias is a word such as customers, and not {PRIMARY}.")
    every: dict[str, Any] = {PRIMARY: primary, **references}
    with ExitStack() as stack:
        kind = registry.find(Query, primary)
        if kind and all(registry.find(Query, each) is kind and _is_whole(each) for each in every.values()):
            snapshot = stack.enter_context(kind.open_snapshot(connections, every))
            if snapshot and snapshot.dialect == Postgres.dialect:
                yield Postgres(snapshot)
                return
        from airflow_provider_dgs.quality import duck

        engine = stack.enter_context(duck.opened())
        for alias, data in every.items():
            _load(connections, engine, alias, data)
        engine.seal()
        yield engine


def _is_whole(data: Data) -> bool:
    return not any(registry.require(Describe, data).narrowing(data))


def _load(connections: Connections, engine: Duck, alias: str, data: Data) -> None:
    storage = kind.storage(connections, data) if (kind := registry.find(Read, data)) else Storage()
    if storage.parquet_files:
        engine.add_parquet(alias, storage.parquet_files)
    else:
        engine.add_rows(alias, tables_of(connections, data, _ROWS), infer=storage.is_untyped)
