"""Datasets by OpenLineage's naming rules. Only Airflow's OpenLineage provider causes this to be imported."""

from __future__ import annotations

from functools import cache
from typing import Any

from airflow.providers.openlineage.extractors import OperatorLineage
from openlineage.client.event_v2 import InputDataset, OutputDataset
from openlineage.client.facet_v2 import column_lineage_dataset, output_statistics_output_dataset, schema_dataset

from airflow_provider_dgs.hooks.lookup import find_connection
from airflow_provider_dgs.model.accounts import Account, Dataset
from airflow_provider_dgs.model.entities import looks_personal
from airflow_provider_dgs.model.schemas import MASKED, Origin
from airflow_provider_dgs.stores import registry


def lineage(account: Account) -> Any:
    return OperatorLineage(
        inputs=[InputDataset(*_name(each), facets=_facets(each)) for each in account.reads],
        outputs=[
            OutputDataset(*_name(each), facets=_facets(each), outputFacets=_statistics(each)) for each in account.writes
        ],
    )


def _name(dataset: Dataset) -> tuple[str, str]:
    def address() -> tuple[str, int | None] | None:
        found = find_connection(dataset.conn_id) if dataset.conn_id else None
        return (found.host, found.port) if found and found.host else None

    return registry.kind_of(dataset.location).lineage_name(dataset.location, address)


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
    words = ("inferred: " if origin.kind == "inferred" else "") + "; ".join(step.what for step in origin.steps)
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
