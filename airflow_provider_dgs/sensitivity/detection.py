"""Find the personal data in some columns, and class them and their dataset in the catalog."""

from __future__ import annotations

from dataclasses import replace

from airflow_provider_dgs.access import incarnations
from airflow_provider_dgs.catalog.filling import base
from airflow_provider_dgs.model.defaults import DETECTION_ROWS, DETECTION_SECONDS
from airflow_provider_dgs.model.errors import names
from airflow_provider_dgs.model.schemas import Schema
from airflow_provider_dgs.runtime.examining import data_of, sample_of
from airflow_provider_dgs.runtime.workspace import Workspace, whole_number
from airflow_provider_dgs.sensitivity import classes
from airflow_provider_dgs.sensitivity.classes import Classes
from airflow_provider_dgs.sensitivity.scanning import scan
from airflow_provider_dgs.stores import registry
from airflow_provider_dgs.stores.abilities import Describe


def detect(
    work: Workspace,
    source: object,
    *,
    sample_rows: object = DETECTION_ROWS,
    max_seconds: object = DETECTION_SECONDS,
    reset: bool = False,
    names_model: object = None,
) -> Classes:
    """``source`` is whatever :func:`data_of` takes.

    What was found in a stored column stays until a run has ``reset``. Findings on a query or a batch are kept with the
    task, and are of the last run alone.
    """
    rows, seconds = whole_number("sample_rows", sample_rows, 10**12), whole_number("max_seconds", max_seconds, 10**6)
    data = data_of(work, source)
    # Before the rows are read, so that a table which is made again meanwhile is not taken for the one that was read.
    examined = incarnations.of_columns(work.connections, data)
    found = scan(sample_of(work.connections, data, rows), seconds, names_model)
    fields: dict[str, str | None] = dict.fromkeys(found.findings)
    if stored := registry.find(Describe, data):
        schema = stored.describe(work.connections, data)
        schema = schema if schema.is_whole else replace(schema, fields={**fields, **schema.fields})
    else:
        schema = Schema(base.task_site(work), fields, is_whole=True)
    is_part = not found.saw_newest or bool(stored and stored.narrowing(data).rows)
    with base.recording(work, "detection") as (recorder, editor):
        recorder.use(dataset := recorder.observe(schema), "check")
        result = classes.record(editor, dataset, found.findings, examined, is_part=is_part, reset=reset or not stored)
    work.log.info(f"Read {found.rows:,} rows of {dataset.entity}. Its class is {result.table_class or 'not known'}.")
    if not found.saw_newest:
        work.log.warning("The time ran out before the newest rows, so no column became public. Raise max_seconds.")
    if unclassed := [name for name, own in result.column_classes.items() if own is None][:50]:
        work.log.warning(
            f"There is too little to judge {names(unclassed)} by. Prose that may name people needs names_model. To "
            "class a column yourself: dgs catalog tag ENTITY col_class=public"
        )
    return result
