"""Plan the purge of a dbt project: a rule for each stored relation that has, or may have, people's rows."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from airflow_provider_dgs.mapping.dbt import naming
from airflow_provider_dgs.mapping.dbt.domains import Domain, Domains
from airflow_provider_dgs.mapping.dbt.earlier import EarlierRule, with_earlier
from airflow_provider_dgs.mapping.dbt.fates import Fates
from airflow_provider_dgs.mapping.dbt.gaps import Gaps
from airflow_provider_dgs.mapping.dbt.graph import DbtColumn, DbtRelation, Graph
from airflow_provider_dgs.mapping.dbt.orphans import has_orphans
from airflow_provider_dgs.mapping.dbt.owners import Role, RowOwners
from airflow_provider_dgs.mapping.dbt.ties import Knots
from airflow_provider_dgs.mapping.layout import Layout
from airflow_provider_dgs.mapping.rules import TableRule
from airflow_provider_dgs.model.dbt_projects import DbtProject
from airflow_provider_dgs.model.descriptions import Blank
from airflow_provider_dgs.model.errors import InvalidError, names
from airflow_provider_dgs.model.places import Location
from airflow_provider_dgs.model.text import first_lines
from airflow_provider_dgs.stores.sql.tables import Table

_MAX_REFUSALS = 10


@dataclass
class ProjectPlan:
    rules: list[TableRule]
    #: Every relation that the manifest names, built or not, with the names that dbt's backups of them would have.
    known: set[Location]
    graph: Graph = field(repr=False)


def plan_project(
    layout: Layout,
    project: DbtProject,
    blanks: Mapping[Location, Blank] | None = None,
    earlier: Mapping[Location, EarlierRule] | None = None,
) -> ProjectPlan:
    """Read a project's manifest and its tables' columns, and say how a person is found in each table.

    It changes nothing. A project that has more than one reading is refused.

    :param blanks: The tables that the DAG's own targets blank.
    :param earlier: The last plan, since dbt leaves tables and columns behind when models change.
    """
    graph = Graph(layout, project)
    for location, blank in (blanks or {}).items():
        if relation := graph.at(location):
            relation.declared.blank, relation.declared.is_kept = dict(blank.columns), False
    owners = RowOwners(graph, Domains(graph))
    _refuse_the_unsure(owners)
    return ProjectPlan(_Planner(owners, earlier or {}).rules(), graph.known, graph)


def _refuse_the_unsure(owners: RowOwners) -> None:
    sentences = dict.fromkeys(
        sentence
        for relation, reading in owners.readings.items()
        if relation.table and relation.is_stored and relation.type not in ("test", "outside")
        if not relation.declared.is_excluded
        for name, sentence in reading.unsure.items()
        if name.partition(".")[0] in relation.table.columns
    )
    if sentences:
        head = f"The dbt project in {owners.graph.manifest.path} has more than one reading, so nothing was planned."
        raise InvalidError("\n".join([head, *first_lines(list(sentences), _MAX_REFUSALS)]))


def _loses_its_way(rule: TableRule, rules: list[TableRule]) -> bool:
    """Whether a purge deletes the rows that tell whose a table's are."""
    nearest = min(rule.ties.owners, key=lambda each: each.rank or 0).key
    holders = [each for each in rules if any(key.key == nearest for key in each.ties.keys)]
    return not any(each.is_kept or each.blank for each in holders)


class _Planner:
    def __init__(self, owners: RowOwners, earlier: Mapping[Location, EarlierRule]) -> None:
        self._earlier = earlier
        self._owners, self._graph, self._domains = owners, owners.graph, owners.domains
        self._gaps, self._staying = Gaps(owners), Fates(owners).staying
        said = {each: each.declared for each in self._graph.relations}
        listed = [each for each in said if not (said[each].is_excluded or said[each].is_impersonal)]
        self._beyond = {each: why for each in listed if (why := self._gaps.beyond_reach(each))}
        self._subjects = {
            each: self._subjects_of(each) for each in listed if each.is_stored and each not in self._beyond
        }
        left = (rule for at, rule in earlier.items() if self._graph.at(at) is None)
        asked = {each.key for rule in left for each in rule.ties.references}
        self._knots = Knots(owners, self._subjects, asked)
        self._identifying = self._relations_that_identify()
        self._lasting: dict[DbtRelation, set[str]] = defaultdict(set)
        for relation in self._graph.relations:
            self._note_lasting(relation)

    def rules(self) -> list[TableRule]:
        found = dict(self._each_rule())
        rules = list(found.values())
        for relation, rule in found.items():
            is_by_keys = rule.ties.owners and not (rule.subjects or rule.gap)
            is_at_risk = is_by_keys and relation.node and relation.node.keeps_old_rows
            if is_at_risk and self._gaps.is_personal(relation) and has_orphans(self._graph.layout, rule, rules):
                rule.gap = "it has rows whose keys no other table has any longer, so nothing says whose they are"
            elif is_by_keys and rule.is_kept and _loses_its_way(rule, rules):
                rule.gap = "it is kept, and has only the keys of rows that are deleted, so its own cannot be counted"
        return rules

    def _each_rule(self) -> Iterator[tuple[DbtRelation, TableRule]]:
        for relation in self._graph.relations:
            at = relation.location
            if relation in self._beyond:
                table = relation.table or Table(at, at.schema, at.name, {})
                yield relation, TableRule(table, gap=self._beyond[relation])
            elif relation in self._subjects:
                rule = self._rule(relation)
                if at in self._earlier:
                    rule = with_earlier(self._graph.layout, relation, rule, self._earlier[at])
                if rule.subjects or rule.ties or rule.gap:
                    yield relation, rule

    def _subjects_of(self, relation: DbtRelation) -> dict[str, list[str]]:
        assert relation.table
        found = {kind: list(listed) for kind, listed in (relation.declared.subjects or {}).items()}
        unsure = self._owners.readings[relation].unsure
        for name in self._owners.identifiers(relation):
            if name not in unsure and name not in (listed := found.setdefault(self._domain(relation, name).name, [])):
                listed.append(name)
        columns = relation.table.columns
        built = {kind: [n for n in listed if {n, n.partition(".")[0]} & set(columns)] for kind, listed in found.items()}
        return {kind: sorted(listed) for kind, listed in sorted(built.items()) if listed}

    def _domain(self, relation: DbtRelation, name: str) -> Domain:
        return self._domains.within[relation][name]

    def _relations_that_identify(self) -> set[DbtRelation]:
        """Choose where to look for the links between a person's identifiers, since each place costs a search."""
        able = [each for each, kinds in self._subjects.items() if len(self._graph.identifies & kinds.keys()) > 1]
        declared = {each.relation for each in self._owners.declared}
        copies = set(declared)
        for relation in self._graph.relations:
            if len(relation.parents) == 1 and relation.parents[0] in copies:
                copies.add(relation)
        return {each for each in able if each in declared or (each.type == "snapshot" and each in copies)} or set(able)

    def _note_lasting(self, relation: DbtRelation) -> None:
        """Note the relations upstream that keep people's rows, from which dbt builds this one's again."""
        if self._owners.readings[relation].is_owned:
            for parent in relation.parents:
                is_left = parent.is_stored and (parent.declared.is_kept or parent.declared.is_excluded)
                if is_left and self._owners.readings[parent].is_owned:
                    self._lasting[relation].add(parent.label)
                self._lasting[relation] |= self._lasting[parent]

    def _rule(self, relation: DbtRelation) -> TableRule:
        assert relation.table
        blanks, subjects, ties = self._staying.get(relation), self._subjects[relation], self._knots.ties(relation)
        rule = TableRule(relation.table, subjects, ties=ties, is_kept=blanks == {})
        rule.blank = Blank(blanks) if blanks else None
        if relation in self._identifying:
            rule.identifies = sorted(self._graph.identifies & subjects.keys())
        followed = ties.owners if rule.is_kept else ties.references  # nothing is cleared in a table that is kept
        cleared = [name for each in followed for name in each.columns]
        rule.gap = self._gaps.of(relation, is_reached=rule.finds_rows, cleared=cleared)
        outdated = sorted(name for name in relation.columns if DbtColumn(relation, name) in self._knots.outdated)
        if outdated and rule.gap and not rule.finds_rows:
            rule.gap = f"it has {names(outdated)} from earlier runs, and each run gives those numbers out anew"
        if relation.type == "seed":
            rule.caveat = "it is a seed, whose file still has the rows, so dbt seed brings them back"
        elif (lasting := self._lasting[relation]) and blanks is None:
            rule.caveat = f"dbt builds it from {names(sorted(lasting))}, where the rows stay, so they can come back"
        self._explain(relation, rule)
        return rule

    def _explain(self, relation: DbtRelation, rule: TableRule) -> None:
        why, reading = self._domains.why, self._owners.readings[relation]
        if relation in self._staying and not (relation.declared.is_kept or relation.declared.blank):
            fate = f"blanked in {names(rule.blank.columns)}" if rule.blank else "kept"
            rule.reasons.append(f"dbt builds it from rows that stay, so its own are {fate}.")
        for kind, listed in rule.subjects.items():
            for column in (DbtColumn(relation, name) for name in listed):
                rule.reasons.append(f"{column.name} is the {kind}: {why[column]}.")
                if " joins " in why[column] and not naming.is_plain(column.name, self._domains.of[column].nouns):
                    rule.doubts.append(f"Only a join says that {column.name} is the {kind}.")
                    rule.is_guessed = True
        for reference in rule.ties.references:
            column, to = DbtColumn(relation, reference.columns[0]), self._knots.label(reference.key)
            shown = ", ".join(reference.columns)
            if reference.rank is not None:
                rule.reasons.append(f"{shown} refers to {to}: {why.get(column, 'a foreign key says so')}.")
                if reading.roles.get(column.name) is Role.SECOND:
                    rule.doubts.append(f"A row that nothing nearer gives to anyone is taken to go with its {to}.")
            else:
                fate = "is cleared" if reference.clears else "cannot be cleared"
                rule.reasons.append(f"{shown} only mentions {to}, and {fate}.")
                if not (relation.trace or relation.declared.subjects):
                    rule.doubts.append(f"If the rows belong to the person in {column.name}, put it in subjects.")
        rule.reasons = list(dict.fromkeys(rule.reasons))
        for name, suggestion in self._gaps.suspects[relation].items():
            rule.doubts.append(f"{name} may lead to people, and is not followed: {suggestion}.")
