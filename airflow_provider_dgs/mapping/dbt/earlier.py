"""Go on searching the identifier fields that a table still has, though its model is changed or disabled."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from airflow_provider_dgs.mapping.dbt.graph import DbtColumn, DbtRelation
from airflow_provider_dgs.mapping.dbt.orphans import has_nulls
from airflow_provider_dgs.mapping.layout import Layout
from airflow_provider_dgs.mapping.rules import TableRule
from airflow_provider_dgs.model.descriptions import Blank
from airflow_provider_dgs.model.ties import Ties


class EarlierRule(NamedTuple):
    """What the last plan said of a table."""

    subjects: Mapping[str, list[str]]
    ties: Ties
    blank: Blank | None
    is_kept: bool
    gap: str


def with_earlier(layout: Layout, relation: DbtRelation, rule: TableRule, earlier: EarlierRule) -> TableRule:
    """Add to a rule the earlier identifier fields of which neither the SQL nor the user says anything now."""
    stale = set(relation.stale).difference(*rule.subjects.values()) if relation.declared.subjects is None else ()
    fields = [(kind, name) for kind, listed in earlier.subjects.items() for name in listed if name in stale]
    if not fields:
        return rule
    if not rule.finds_rows:
        # The rows that were added since the model lost the field are not found by it.
        is_partial = all(has_nulls(layout, DbtColumn(relation, name)) for _, name in fields)
        rule = replace(rule, gap=rule.gap if is_partial else earlier.gap)
        if not (rule.blank or rule.is_kept or relation.declared.is_deleted):
            fits = earlier.blank and earlier.blank.columns.keys() <= rule.table.columns.keys()
            rule = replace(rule, blank=earlier.blank if fits else None, is_kept=earlier.is_kept)
    subjects = {kind: list(listed) for kind, listed in rule.subjects.items()}
    for kind, name in fields:
        subjects[kind] = sorted([*subjects.get(kind, ()), name])
    return replace(rule, subjects=dict(sorted(subjects.items())))
