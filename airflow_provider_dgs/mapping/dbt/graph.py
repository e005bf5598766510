"""A project's relations: each with its table in the database, what the user says of it, and its traced SQL."""

from __future__ import annotations

import difflib
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from functools import cache, partial
from typing import NamedTuple

from airflow_provider_dgs.mapping.dbt.declarations import Declared
from airflow_provider_dgs.mapping.dbt.manifest import DbtManifest, DbtNode, read_manifest
from airflow_provider_dgs.mapping.dbt.strands import Shape, Strand, TableUse, TracedSql, Value
from airflow_provider_dgs.mapping.dbt.tracing import EPHEMERAL, MAX_NAME, Input, trace_sql
from airflow_provider_dgs.mapping.layout import Layout
from airflow_provider_dgs.model.dbt_projects import DbtProject
from airflow_provider_dgs.model.errors import InvalidError, names
from airflow_provider_dgs.model.places import Location
from airflow_provider_dgs.model.sql_text import best_match, fits
from airflow_provider_dgs.model.subjects import identifying_kinds
from airflow_provider_dgs.model.text import first_few
from airflow_provider_dgs.stores.sql.tables import Table

#: What a run that fails half-way can leave beside a model.
_LEFTOVERS = ("__dbt_backup", "__dbt_tmp")
#: If several nodes name one table, the first of these speaks for it.
_PRECEDENCE = ("model", "snapshot", "seed", "source", "test")


@dataclass(eq=False)
class DbtRelation:
    id: str
    label: str
    #: dbt's type of resource, or "leftover", or "outside" for a table that SQL names and the manifest does not.
    type: str
    location: Location
    table: Table | None
    node: DbtNode | None = None
    declared: Declared = field(default_factory=Declared)
    #: None if it has no SQL, or that cannot be traced.
    trace: TracedSql | None = None
    #: The columns that its SQL makes.
    values: dict[str, Value] = field(default_factory=dict)
    #: The relations from which it is built.
    parents: list[DbtRelation] = field(default_factory=list, repr=False)

    @property
    def is_loaded(self) -> bool:
        return self.type in ("source", "seed", "outside")

    @property
    def is_stored(self) -> bool:
        return bool(self.table and self.table.stores_rows)

    @property
    def is_untraced(self) -> bool:
        return self.trace is None and not self.is_loaded

    @property
    def columns(self) -> list[str]:
        return list(dict.fromkeys([*(self.table.columns if self.table else ()), *self.values]))

    @property
    def stale(self) -> list[str]:
        """The columns of its table that an earlier version of its SQL has made."""
        is_known = self.trace or (self.node and self.node.is_disabled)
        return [each for each in self.table.columns if each not in self.values] if self.table and is_known else []

    def spelled(self, name: str) -> str | None:
        """Find a column, or a path into one, as YAML may spell it."""
        if not (columns := self.columns):
            return name
        first, dot, path = name.partition(".")
        whole, nested = best_match(name.strip('"'), columns), best_match(first, columns)
        return whole or (nested and nested + dot + path)


class DbtColumn(NamedTuple):
    relation: DbtRelation
    name: str

    @property
    def value(self) -> Value:
        return self.relation.values.get(self.name, Value())

    def __str__(self) -> str:
        return f"{self.relation.label}.{self.name}"


class Graph:
    """The relations of one project, found in its database, with their declarations checked and their SQL traced."""

    def __init__(self, layout: Layout, project: DbtProject) -> None:
        self.layout = layout
        self.manifest: DbtManifest = read_manifest(project.manifest)
        self.known: set[Location] = set()
        #: By the id of each node that names it.
        self.by_id: dict[str, DbtRelation] = {}
        self._at: dict[Location, DbtRelation] = {}
        self._nodes: list[tuple[DbtNode, DbtRelation]] = []
        self._listed = cache(lambda schema: set(layout.database.relations(schema)))
        self.home = layout.database.locate(None, "")
        self._require_this_database()
        for node in sorted(self.manifest.nodes, key=lambda n: (n.is_disabled, _PRECEDENCE.index(n.resource_type))):
            self._add(node)
        self._declare(project)
        self._require_compiled()
        for relation in _parents_first(self.by_id.values(), self._dependencies):
            self._trace(relation)
        for relation in dict.fromkeys(self.by_id.values()):
            self._check(relation)
            self._add_leftovers(relation)
        #: Each comes after those that it reads.
        self.relations = _parents_first(self.by_id.values(), lambda each: each.parents)
        self.identifies = self._identifies(project)

    def source_of(self, relation: DbtRelation, strand: Strand) -> DbtColumn:
        assert relation.trace
        return DbtColumn(self.by_id[relation.trace.uses[strand.use].relation], strand.column)

    def column(self, node: str, name: str) -> DbtColumn | None:
        relation = self.by_id.get(node)
        return DbtColumn(relation, found) if relation and (found := relation.spelled(name)) else None

    def at(self, location: Location) -> DbtRelation | None:
        return self._at.get(location)

    # Finding the relations

    def _require_this_database(self) -> None:
        conn_id, path = self.layout.conn_id, self.manifest.path
        if self.home.kind != "postgresql":
            raise InvalidError(f"A DbtProject needs PostgreSQL, and {conn_id!r} is not that. Check conn_id.")
        built = {each.database or self.home.database for each in self.manifest.nodes if each.resource_type == "model"}
        if built and self.home.database not in built:
            raise InvalidError(
                f"The dbt manifest {path} builds in the database {names(sorted(built))}, and {conn_id!r} leads to "
                f"{self.home.database!r}. Compile the project for that target, or use another connection."
            )

    def _locate(self, schema: str, name: str, database: str | None = None) -> tuple[Location, Table | None]:
        location = replace(self.home, database=database or self.home.database, schema=schema, name=name)
        if location.database == self.home.database:
            # Without quoting, dbt leaves it to the database to fold a name.
            for each in (
                (schema, name),
                (schema, name.lower()),
                (schema.lower(), name),
                (schema.lower(), name.lower()),
            ):
                if each[1][:MAX_NAME] in self._listed(each[0]) and (table := self.layout.find(*each)):
                    return table.location, table
        return location, None

    def _add(self, node: DbtNode) -> None:
        location, table = self._locate(node.schema_name, node.table_name, node.database)
        if node.resource_type == "test" and table is None:
            self.known.add(location)
            return
        # A table that has an ephemeral model's name is from the time when that was stored.
        relation = None if node.is_ephemeral else self._at.get(location)
        if relation is None:
            own = f"{node.unique_id} (disabled {len(self._nodes)})" if node.is_disabled else node.unique_id
            table = None if node.is_ephemeral else table
            relation = self.by_id[own] = DbtRelation(own, node.label, node.resource_type, location, table, node)
            if not node.is_ephemeral:
                self._at[location] = relation
        elif node.is_disabled:
            return
        self.by_id.setdefault(node.unique_id, relation)
        self.known.add(location)
        self._nodes.append((node, relation))
        relation.declared.add_meta(node)

    def _add_leftovers(self, relation: DbtRelation) -> None:
        if relation.type not in ("model", "snapshot", "seed"):
            return
        at = relation.location
        names = [at.name[: MAX_NAME - len(suffix)] + suffix for suffix in _LEFTOVERS]
        for name in [*names, at.name] if relation.node and relation.node.is_ephemeral else names:
            location, table = self._locate(at.schema, name, at.database)
            self.known.add(location)
            if table and location not in self._at:
                shared = [each for each in table.columns if each in relation.columns]
                values = {each: Value(frozenset([Strand(0, each)])) for each in shared}
                trace = TracedSql(Shape(tuple(values.items())), [TableUse(relation.id)])
                said = replace(relation.declared, subjects={} if relation.declared.is_impersonal else None)
                said.blank = {column: value for column, value in said.blank.items() if column in shared}
                copy = DbtRelation(
                    str(location), name, "leftover", location, table, None, said, trace, values, [relation]
                )
                self.by_id[copy.id] = self._at[location] = copy

    # What the user says

    def _declare(self, project: DbtProject) -> None:
        for name, subjects in (project.subjects or {}).items():
            for relation in self._named("subjects", name, is_pattern=False):
                relation.declared.add_subjects(subjects)
        for name in project.exclude or ():
            for relation in self._named("exclude", name, is_pattern="*" in name):
                relation.declared.is_excluded = True

    def _named(self, argument: str, name: str, *, is_pattern: bool) -> list[DbtRelation]:
        """Find what a name stands for, which may be all the versions of a model."""

        def matches(spelling: str) -> bool:
            if is_pattern:  # shop* must not take every model of the package shop
                return spelling.count(".") == name.count(".") and fits(spelling, [name])
            return spelling.casefold() == name.casefold()

        found = {relation: node for node, relation in self._nodes if any(map(matches, node.spellings))}
        if not found:
            close = difflib.get_close_matches(name, {each for node, _ in self._nodes for each in node.spellings}, 1)
            raise InvalidError(
                f"{argument} has {name!r}, which is no source, seed, model or snapshot in {self.manifest.path}. "
                + (f"Did you mean {close[0]!r}?" if close else "Use dbt's name for it, not the table's.")
            )
        enabled = [each for each in found.values() if not each.is_disabled]
        if not is_pattern and len({(each.package_name, each.source_name, each.resource_type) for each in enabled}) > 1:
            raise InvalidError(
                f"{argument} has {name!r}, which is the name of several things in the dbt project. "
                f"Write one of {names(sorted(each.unique_id for each in enabled))}."
            )
        return [relation for relation, node in found.items() if is_pattern or not (enabled and node.is_disabled)]

    def _check(self, relation: DbtRelation) -> None:
        """Refuse a declaration that does not fit the database, and spell its columns as the database does."""
        said, label = relation.declared, relation.label
        is_here = relation.location.database == self.home.database
        is_disabled = bool(relation.node and relation.node.is_disabled)
        if said.subjects and relation.is_loaded and is_here and not (relation.table or is_disabled):
            raise InvalidError(
                f"{label!r} has subjects, but there is no table {relation.location}. Load it, or check the connection."
            )

        def spelled(name: str, role: str) -> str:
            if (found := relation.spelled(name)) is None:
                raise InvalidError(f"{label!r} has no column {name!r} ({role}). It has {names(relation.columns)}.")
            return found

        for kind, columns in (said.subjects or {}).items():
            columns[:] = dict.fromkeys(spelled(each, f"its subject {kind!r}") for each in columns)
        said.blank = {spelled(name, "to be blanked"): value for name, value in said.blank.items()}
        is_view = relation.table.is_view if relation.table else bool(relation.node and relation.node.is_ephemeral)
        if is_view and (said.blank or (said.is_kept and not relation.is_stored)):
            raise InvalidError(
                f"meta.dgs says to {'blank' if said.blank else 'keep'} {label!r}, which has no rows of its own. "
                "Say that of the tables that it reads."
            )

    def _identifies(self, project: DbtProject) -> set[str]:
        kinds = {kind for each in self.relations for kind in each.declared.subjects or ()}
        if not kinds:
            raise InvalidError(
                f"Nothing says whom the rows of the dbt project in {self.manifest.path} are about. Give subjects, "
                'such as {"raw_customers": {"customer": "id"}}, or say it under meta.dgs.'
            )
        if not any(each.table for each in self.relations):
            raise InvalidError(f"{self.home.database!r} has no table of {self.manifest.path}. Run dbt build there.")
        said = (kind for each in self.relations for kind in each.declared.identifies)
        return identifying_kinds(kinds, [*(project.identifies or ()), *said])

    # Tracing

    def _dependencies(self, relation: DbtRelation) -> list[DbtRelation]:
        return [self.by_id[id] for id in (relation.node.depends_on.nodes if relation.node else ()) if id in self.by_id]

    def _require_compiled(self) -> None:
        read = {parent for each in self.by_id.values() for parent in self._dependencies(each)}
        lacking = sorted(
            relation.label
            for node, relation in self._nodes
            if node.resource_type in ("model", "snapshot") and node.compiled_code is None
            if not (node.is_disabled or relation.declared.is_excluded or (node.is_ephemeral and relation not in read))
        )
        if lacking:
            shown = first_few(list(map(repr, lacking)), 10)
            raise InvalidError(
                f"The dbt manifest {self.manifest.path} has no compiled SQL for {shown}. Run dbt "
                "compile without --select, and keep a copy of its manifest, since every dbt command overwrites that."
            )

    def _trace(self, relation: DbtRelation) -> None:
        relation.parents = self._dependencies(relation)
        node = relation.node
        if not node or node.is_loaded or node.language != "sql" or not node.compiled_code:
            return
        if trace := trace_sql(node.compiled_code, partial(self._input, relation)):
            relation.trace, relation.values = trace, dict(reversed(trace.shape.columns))
            relation.values = {name: relation.values[name] for name, _ in trace.shape.columns}
            if trace.shape.rest:
                relation.values |= {
                    each: trace.shape.rest(each) for each in relation.columns if each not in relation.values
                }
            relation.parents = list(dict.fromkeys(self.by_id[use.relation] for use in trace.uses))

    def _input(self, reader: DbtRelation, schema: str | None, name: str) -> Input | None:
        if schema is None and name.startswith(EPHEMERAL):
            alike = [
                each
                for each in reader.parents
                if each.node
                and each.node.is_ephemeral
                and (EPHEMERAL + each.node.table_name.lower())[:MAX_NAME] == name
            ]
            found = alike[0] if len(alike) == 1 else None
        else:
            location, table = self._locate(schema or self.home.schema, name)
            named = (each for each in reader.parents if (each.location.schema, each.location.name) == (schema, name))
            found = next(named, None) or self._at.get(location)
            if not found and table:
                label = f"{location.schema}.{location.name}"
                found = self.by_id[label] = self._at[location] = DbtRelation(label, label, "outside", location, table)
        if found is None:
            return None
        is_open = not found.table and bool(found.trace and found.trace.shape.rest)
        return Input(None if found is reader else found.id, None if is_open else found.columns or None, found.is_loaded)


def _parents_first(
    relations: Iterable[DbtRelation], parents: Callable[[DbtRelation], list[DbtRelation]]
) -> list[DbtRelation]:
    """Order relations. A loop, which a source that names a model can make, is cut anywhere."""
    done: dict[DbtRelation, None] = {}
    seen = set()
    todo = sorted(set(relations), key=lambda each: each.id, reverse=True)
    while todo:
        if (relation := todo[-1]) in seen:
            done.setdefault(todo.pop())
        else:
            seen.add(relation)
            todo += [each for each in parents(relation) if each not in seen]
    return list(done)
