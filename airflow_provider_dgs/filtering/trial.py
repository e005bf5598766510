"""Try a filter on one sample record."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from airflow_provider_dgs.filtering.engine import Filter
from airflow_provider_dgs.model.errors import InvalidError
from airflow_provider_dgs.records.tables import data_fields, from_rows, to_rows


def try_on(rules: Filter, record: object) -> dict[str, Any]:
    if not isinstance(record, Mapping) or not all(isinstance(name, str) for name in record):
        raise InvalidError('A sample record is an object of field names and values, such as {"salary": 1200}.')
    table = from_rows([record], {})
    fields = data_fields(table.schema)
    rules.check(fields)
    outcome = rules.apply(table)
    rules.check_paths()
    steps = list(zip(rules.criteria, outcome.effects, strict=True))
    matched = [criterion.definition for criterion, effect in steps if effect.matched.true_count]
    result = None
    if outcome.passed.true_count:
        result = {name: record[name] for name in fields}
    if outcome.changed.true_count:
        new = outcome.payloads
        (result,) = to_rows(new) if data_fields(new.schema) else [{}]
    return {
        "action": "DISCARD" if result is None else "ALLOW",
        "decided_by": next((each for each in matched if each["action"] in ("ALLOW", "DISCARD")), None),
        "changed_by": [criterion.definition for criterion, effect in steps if effect.changed.true_count],
        "record": result,
        "warnings": list(rules.warnings(fields)),
    }
