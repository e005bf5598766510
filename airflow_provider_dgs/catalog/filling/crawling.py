"""The crawler: describe the datasets that are there already. It reads no more than their first rows."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

from airflow_provider_dgs.catalog.filling.reading import record_source
from airflow_provider_dgs.catalog.recording import PER_TRANSACTION, recording
from airflow_provider_dgs.model.descriptions import Description, SqlTable
from airflow_provider_dgs.model.entities import printable
from airflow_provider_dgs.model.errors import DgsError, InvalidError, RetryableError
from airflow_provider_dgs.model.pages import pages
from airflow_provider_dgs.model.schemas import Schema, Site
from airflow_provider_dgs.runtime.workspace import Workspace
from airflow_provider_dgs.stores import registry
from airflow_provider_dgs.stores.abilities import Crawl, Describe


def crawl(work: Workspace, sources: object, exclude: Sequence[str], *, count_rows: bool) -> dict[str, int]:
    """Describe some sources in the catalog. What cannot be described stops nothing else, and fails the task at last."""
    given: Sequence[Any] = sources if isinstance(sources, (list, tuple)) else [sources]
    listed = [registry.all_behind(work.connections, each) if isinstance(each, str) else each for each in given]
    if not listed:
        raise InvalidError("sources is empty. Give a SQL connection's id, a SqlTable, Files or a Resource, or a list.")
    for source in listed:
        registry.require(Describe, source, "a source that is no SQL connection's id")
    seen: dict[Site, int] = {}
    failures: list[DgsError] = []
    for source in listed:
        for each in described(work, source, exclude, count_rows=count_rows):
            if isinstance(each, Schema):
                seen[each.site] = len(each.fields)
            else:
                failures.append(each)
    work.log.info(f"Described {len(seen):,} datasets with {sum(seen.values()):,} fields.")
    if failures:
        lines = [f"{len(failures):,} could not be described. Mend or exclude them.", *map(str, failures[:10])]
        raise (InvalidError if all(isinstance(each, InvalidError) for each in failures) else RetryableError)(
            "\n".join(lines)
        )
    return work.account.add({"datasets": len(seen), "fields": sum(seen.values())})


def described(
    work: Workspace, source: Description, exclude: Sequence[str] = (), *, count_rows: bool = False
) -> Iterator[Schema | DgsError]:
    """Yield each dataset of a source once the catalog has it, the tables behind views included."""
    found = registry.require(Describe, source).crawl(
        work.connections, source, request(work, exclude, count_rows=count_rows)
    )
    try:
        for page in pages(found, PER_TRANSACTION):
            with recording(work, "crawler") as (recorder, _):
                for schema in (each for each in page if isinstance(each, Schema)):
                    recorder.finish(record_source(work, recorder, schema, "crawl")[0], "crawl", None)
            yield from page
    except DgsError as error:
        yield error


def request(work: Workspace, exclude: Sequence[str], *, count_rows: bool = False) -> Crawl:
    """Ask for a crawl which marks the tables that the catalog has and their database lacks."""
    return Crawl(exclude, count_rows, partial(_mark_missing, work))


def as_description(source: Any) -> Any:
    """Take a SQL connection's id for all its tables."""
    return SqlTable(source, "*.*") if isinstance(source, str) else source


def _mark_missing(work: Workspace, anywhere: Site, names: Sequence[str]) -> None:
    with recording(work, "crawler") as (recorder, editor):
        present = {printable(name).casefold() for name in names}
        if (above := recorder.meet(anywhere).parent) and (entry := editor.get(above)):
            for table in editor.select("parent = :id AND type = 'table'", id=entry.id):
                if table.fact("type") and table.entity.name.casefold() not in present:
                    editor.note(table, "missing", "true")
