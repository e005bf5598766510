"""Choose the engine for some data, and give it the data and its references."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from typing import TYPE_CHECKING, Any

from airflow_provider_dgs.model.connections import Connections
from airflow_provider_dgs.model.errors import InvalidError
from airflow_provider_dgs.model.files import Files
from airflow_provider_dgs.model.resources import SqlTable
from airflow_provider_dgs.quality.engines import PRIMARY, Engine
from airflow_provider_dgs.quality.postgres import Postgres
from airflow_provider_dgs.staging.examined import Data, listing_of, tables_of
from airflow_provider_dgs.stores.files.naming import format_in
from airflow_provider_dgs.stores.sql.connect import open_database, require_table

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
        is_whole = all(isinstance(each, SqlTable) and not (each.where or each.columns) for each in every.values())
        if is_whole and len(conn_ids := {each.conn_id for each in every.values()}) == 1:
            database = stack.enter_context(open_database(connections, conn_id := conn_ids.pop()))
            if database.dialect == "postgresql":
                yield Postgres(
                    database, {alias: require_table(database, conn_id, each.table) for alias, each in every.items()}
                )
                return
        from airflow_provider_dgs.quality import duck

        engine = stack.enter_context(duck.opened())
        for alias, data in every.items():
            _load(connections, engine, alias, data)
        engine.seal()
        yield engine


def _load(connections: Connections, engine: Duck, alias: str, data: Data) -> None:
    formats = set()
    if isinstance(data, Files):
        listing = listing_of(connections, data)
        formats = {data.format or format_in(path) for path in listing.paths}
        is_local = listing.site.location.schema == "file" and not re.search(r"[*?[]", "".join(listing.paths))
        is_partitioned = any(map(listing.partition_fields, listing.paths))
        if formats == {"parquet"} and is_local and not (data.columns or is_partitioned):
            engine.add_parquet(alias, listing.paths)
            return
    engine.add_rows(alias, tables_of(connections, data, _ROWS), infer=formats == {"csv"})
