"""Short ways to write criteria, and to run them with and without a ledger."""

from dataclasses import replace

import pyarrow as pa

from airflow_provider_dgs.filtering.criteria import parse
from airflow_provider_dgs.filtering.engine import RowFilter
from airflow_provider_dgs.pipeline.filter import apply_filter
from airflow_provider_dgs.records.tables import ID, from_rows, to_rows
from airflow_provider_dgs.runtime.workspace import Workspace


def rule(action, source=None, **fields):
    return {"filterID": "f", "cardinality": 1, "type": "*", "source": source, "action": action, **fields}


def mask(source, pattern=".*", replacement="X", **fields):
    return rule("REPLACE", source, pattern=pattern, replacement=replacement, **fields)


def sift(rows, *criteria, default="ALLOW", item_type="Row"):
    """The rows that pass, as they are then. `rows` are dicts or a table."""
    table = rows if isinstance(rows, pa.Table) else from_rows(rows, {})
    outcome = RowFilter(parse(criteria), item_type, default).apply(table)
    new = iter(to_rows(outcome.payloads.append_column(ID, pa.nulls(len(outcome.payloads)))))
    fates = zip(to_rows(table), outcome.passed.to_pylist(), outcome.changed.to_pylist(), strict=True)
    passed = [next(new) if changed else row for row, passed, changed in fates if passed]
    return [{name: value for name, value in row.items() if name != ID} for row in passed]


def run_filter(rig, items, *criteria, default="ALLOW", work=None):
    """Load the criteria as the filter `f`, and apply it."""
    rig.core.filters.replace("test", parse(criteria))
    handles = [handle.model_dump() for handle in apply_filter(work or rig.work("filter"), items, "f", default)]
    return handles[0] if len(handles) == 1 else handles


def work_of(rig, custodian, task="task", **options):
    """A task of another custodian than the rig's."""
    return Workspace(rig.core, rig, replace(rig.work(task, **options).actor, custodian=custodian))
