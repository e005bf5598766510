"""What the foreign keys among some tables mean for deleting from them."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Mapping

from airflow_provider_dgs.model.places import RecordedResource
from airflow_provider_dgs.stores.sql.rows import KeyedRows
from airflow_provider_dgs.stores.sql.tables import Reference

_Tables = Mapping[RecordedResource, KeyedRows]


def _referrers(tables: _Tables, resource: RecordedResource) -> Iterator[tuple[RecordedResource, Reference]]:
    at, rows = {each.location: each for each in tables}, tables[resource]
    for reference in rows.references:
        for location in rows.database.referrers(reference):
            if referrer := at.get(location):
                yield referrer, reference


def _upstream(tables: _Tables) -> dict[RecordedResource, set[RecordedResource]]:
    """For each table, itself and those that refer to it, directly or not."""
    direct = {resource: {each for each, _ in _referrers(tables, resource)} for resource in tables}
    found = {}
    for resource in tables:
        seen, todo = {resource}, [resource]
        while todo:
            new = direct[todo.pop()] - seen
            seen |= new
            todo += new
        found[resource] = seen
    return found


def referring_first(tables: _Tables) -> list[RecordedResource]:
    """Each table comes after those that refer to it, unless they are in one loop."""
    upstream = _upstream(tables)
    return sorted(tables, key=lambda resource: len(upstream[resource]))


def loops(tables: _Tables) -> dict[RecordedResource, set[str]]:
    """The columns that close a loop of foreign keys and may be NULL."""
    upstream = _upstream(tables)
    found: dict[RecordedResource, set[str]] = defaultdict(set)
    for resource in tables:
        for referrer, reference in _referrers(tables, resource):
            if resource in upstream[referrer]:
                columns = tables[referrer].table.columns
                found[referrer] |= {n for n in reference.columns if columns[n].nullable and n not in referrer.key}
    return {resource: columns for resource, columns in found.items() if columns}
