"""Datasets by OpenLineage's naming rules. Only Airflow's OpenLineage provider causes this to be imported."""

from __future__ import annotations

from functools import cache
from typing import Any

from airflow.providers.openlineage.extractors import OperatorLineage
from openlineage.client.event_v2 import InputDataset, OutputDataset
from openlineage.client.facet_v2 import column_lineage_dataset, output_statistics_output_dataset, schema_dataset

from airflow_provider_dgs.hooks.connections import find_connection
from airflow_provider_dgs.model.accounts import Account, Dataset
from airflow_provider_dgs.model.entities import looks_personal
from airflow_provider_dgs.model.schemas import MASKED, Origin

#: By SQLAlchemy's name for a database, OpenLineage's name and the default port.
_SERVERS = {"postgresql": ("postgres", 5432), "mysql": ("mysql", 3306), "mariadb": ("mysql", 3306)}


def lineage(account: Account) -> Any:
    return OperatorLineage(
        inputs=[InputDataset(*_name(each), facets=_facets(each)) for each in account.reads],
        outputs=[
            OutputDataset(*_name(each), facets=_facets(each), outputFacets=_statistics(each)) for each in account.writes
        ],
    )


def _name(dataset: Dataset) -> tuple[str, str]:
    where = dataset.location
    if where.kind == "file":
        path = where.name.rstrip("/")
        return (f"{where.schema}://{where.database}", path.lstrip("/") or "/") if where.database else ("file", path)
    if where.kind == "sqlite":
        return f"sqlite://{where.server}/{where.database}", where.name
    if not where.server:
        return where.kind, where.name
    # The ledger knows a PostgreSQL server by its identifier, and other tools by its address.
    scheme, port = _SERVERS.get(where.kind, (where.kind, None))
    found = find_connection(dataset.conn_id) if dataset.conn_id else None
    address = f"{found.host}:{found.port or port or ''}" if found and found.host else where.server
    database = where.schema or where.database if scheme == "mysql" else where.database
    parts = (database, "" if scheme == "mysql" else where.schema, where.name)
    return f"{scheme}://{address.rstrip(':')}", ".".join(filter(None, parts))


def _facets(dataset: Dataset) -> dict[str, Any]:
    fields = [
        schema_dataset.SchemaDatasetFacetFields(name=name, type=kind)
        for name, kind in dataset.fields.items()
        if not looks_personal(name)
    ]
    facets: dict[str, Any] = {"schema": schema_dataset.SchemaDatasetFacet(fields=fields)} if fields else {}
    named = cache(lambda site: _name(Dataset(*site)))
    columns = {
        name: column_lineage_dataset.Fields([_input(*named(each.site), each) for each in origins])
        for name, origins in dataset.origins.items()
        if origins and not any(map(looks_personal, (name, *(each.field for each in origins))))
    }
    return facets | ({"columnLineage": column_lineage_dataset.ColumnLineageDatasetFacet(columns)} if columns else {})


def _input(namespace: str, name: str, origin: Origin) -> Any:
    words = "inferred: " * (origin.kind == "inferred") + "; ".join(step.what for step in origin.steps)
    how = column_lineage_dataset.Transformation(
        type="DIRECT",
        subtype="IDENTITY" if origin.kind == "copied" else "TRANSFORMATION",
        description=words,
        masking=any(step.what.startswith(MASKED) for step in origin.steps),
    )
    return column_lineage_dataset.InputField(namespace, name, origin.field, [how])


def _statistics(dataset: Dataset) -> dict[str, Any]:
    facet = output_statistics_output_dataset.OutputStatisticsOutputDatasetFacet
    return {} if dataset.rows is None else {"outputStatistics": facet(rowCount=dataset.rows)}
