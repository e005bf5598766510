"""Decide what becomes of a person's rows in the models that dbt builds from kept or blanked rows.

Deleting those would be undone by dbt's next run, and would make the model's totals wrong until then. So they are left
as that run will make them.
"""

from __future__ import annotations

from collections.abc import Iterator
from decimal import Decimal
from itertools import count
from typing import Any

import sqlalchemy as sa
from sqlglot import exp

from airflow_provider_dgs.mapping.dbt import naming
from airflow_provider_dgs.mapping.dbt.graph import DbtColumn, DbtRelation
from airflow_provider_dgs.mapping.dbt.owners import Role, RowOwners
from airflow_provider_dgs.mapping.dbt.strands import Mode, Strand, Value
from airflow_provider_dgs.model.blanks import RANDOM, is_random

#: What may make something of NULL or of a constant, and the same each time. Anything else is taken to give NULL.
_EVALUATED = (
    *(exp.Coalesce, exp.Nullif, exp.Case, exp.If, exp.Paren, exp.Cast, exp.Literal, exp.Boolean, exp.Not, exp.Is),
    *(exp.Concat, exp.ConcatWs, exp.DPipe, exp.Trim, exp.Lower, exp.Upper, exp.Initcap, exp.MD5, exp.SplitPart),
    *(exp.Left, exp.Right, exp.Substring, exp.Length, exp.EQ, exp.NEQ, exp.And, exp.Or),
)
_MAX_STEPS = 1000


class Fates:
    def __init__(self, owners: RowOwners) -> None:
        self._owners, self._graph = owners, owners.graph
        #: The relations in which a person's rows stay, each with its blanked columns. One that has none is kept.
        self.staying: dict[DbtRelation, dict[str, Any]] = {}
        for relation in self._graph.relations:
            said = relation.declared
            derived = self._blanks(relation) if self._is_built_from_staying(relation) else None
            if said.is_kept:
                self.staying[relation] = {}
            elif said.blank or derived is not None:
                self.staying[relation] = (derived or {}) | said.blank

    def _is_built_from_staying(self, relation: DbtRelation) -> bool:
        reading = self._owners.readings[relation]
        if not (relation.trace and reading.is_owned) or relation.type == "leftover" or relation.declared.is_deleted:
            return False
        owned = [
            use
            for number, use in enumerate(relation.trace.uses)
            if number not in reading.bystanders and self._owners.readings[self._graph.by_id[use.relation]].is_owned
        ]
        needed = [use for use in owned if not use.is_optional] or owned
        return bool(needed) and all(self._graph.by_id[use.relation] in self.staying for use in needed)

    def _blanks(self, relation: DbtRelation) -> dict[str, Any] | None:
        """Find the columns that lose their values, each with what it gets. None if the table cannot take that."""
        lost = {name: value for name, value in relation.values.items() if self._is_lost(relation, value)}
        if not (relation.table and relation.is_stored):
            return {name: self._blank(relation, value) for name, value in lost.items()}
        columns = relation.table.columns
        lost = {name: value for name, value in lost.items() if name in columns}
        if relation.table.is_materialized:  # a refresh renews the whole row, so its plain copies show whether it is due
            lost = {name: value for name, value in lost.items() if not value.recipe} or lost
        found = {name: self._blank(relation, value) for name, value in lost.items()}
        found |= {name: None for name in relation.stale if naming.looks_personal(DbtColumn(relation, name))}
        found = found | {name: value for name, value in relation.declared.blank.items() if name in found}
        return None if any(value is None and not columns[name].nullable for name, value in found.items()) else found

    def _is_lost(self, relation: DbtRelation, value: Value) -> bool:
        own = [each for each in value.strands - self._owners.readings[relation].foreign if each.mode < Mode.SUMMARY]
        left = [each for each in own if each.mode is Mode.SAME and not self._is_erased(relation, each)]
        if any(self._owners.role(self._graph.source_of(relation, each)) is Role.OWNER for each in left):
            return False  # as the id in ``coalesce(customers.id, orders.customer_id)``
        return any(self._is_erased(relation, each) for each in own)

    def _is_erased(self, relation: DbtRelation, strand: Strand) -> bool:
        source, name = self._graph.source_of(relation, strand)
        if source in self.staying:
            blanks = self.staying[source]
            return name in blanks or name.partition(".")[0] in blanks or (not name and bool(blanks))
        return self._owners.readings[source].is_owned and not source.declared.is_excluded

    def _blank(self, relation: DbtRelation, value: Value) -> Any:
        """Work out what a model makes of blank values, such as the space in ``concat(first, ' ', last)``."""
        copied = self._copied(relation, value)
        if not value.recipe:
            return copied
        if is_random(copied) and not value.is_computed and all(each.case != "upper" for each in value.same):
            return RANDOM
        text = self._expression(relation, value, count()).sql("postgres")
        connection = self._graph.layout.database.connection
        try:
            with connection.begin_nested():
                result: object = connection.scalar(sa.select(sa.literal_column(text)))
        except (sa.exc.DataError, sa.exc.ProgrammingError):  # a NULL of no type does not fit everywhere
            return None
        result = float(result) if isinstance(result, Decimal) else result
        return result if isinstance(result, (str, bool, int, float)) else None

    def _copied(self, relation: DbtRelation, value: Value) -> Any:
        sources = (self._graph.source_of(relation, each) for each in value.same)
        found = {self.staying.get(source, {}).get(name) for source, name in sources}
        return found.pop() if len(found) == 1 else None

    def _expression(self, relation: DbtRelation, value: Value, steps: Iterator[int]) -> exp.Expr:
        """Write out how a value is computed, with constants in place of all columns."""
        if not value.recipe or next(steps) > _MAX_STEPS:
            copied = self._copied(relation, value)
            return exp.null() if is_random(copied) else exp.convert(copied)
        recipe = value.recipe

        def constant(node: exp.Expr) -> exp.Expr:
            if isinstance(node, exp.Column):
                return exp.paren(self._expression(relation, recipe.column(node), steps), copy=False)
            if isinstance(node, exp.DataType):
                return node.copy()
            return node if isinstance(node, _EVALUATED) else exp.null()

        return recipe.expression.transform(constant)
