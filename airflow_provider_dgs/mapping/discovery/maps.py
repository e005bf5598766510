"""The map of a database: for each table, how the proposed DAG would find a person there, and why."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

from airflow_provider_dgs.mapping.discovery.composing import Composition, unfit
from airflow_provider_dgs.mapping.discovery.dag_text import dag_id_for, dag_text, table_name
from airflow_provider_dgs.mapping.discovery.keeping import FINANCIAL, MAY_BE_OWED, keepings
from airflow_provider_dgs.mapping.discovery.links import polymorphic_columns
from airflow_provider_dgs.mapping.discovery.people import FIRMS, is_id, stem_of
from airflow_provider_dgs.mapping.discovery.project import ProjectSurvey
from airflow_provider_dgs.mapping.discovery.survey import Survey
from airflow_provider_dgs.mapping.layout import open_layout
from airflow_provider_dgs.mapping.readings import PEOPLE, Meaning, noun_of
from airflow_provider_dgs.mapping.references import spelled
from airflow_provider_dgs.mapping.rules import TableRule
from airflow_provider_dgs.model.descriptions import Connections
from airflow_provider_dgs.model.errors import InvalidError
from airflow_provider_dgs.model.places import Location
from airflow_provider_dgs.stores.sql.tables import Table

Group = Literal["people", "reached", "mentions", "unreached", "unreadable", "impersonal"]
#: In the order in which they are shown.
GROUPS: dict[Group, str] = {
    "people": "People",
    "reached": "Rows that go with a person",
    "mentions": "Rows that stay, and only mention a person",
    "unreached": "Not purged, but may have personal data",
    "unreadable": "Could not be read",
    "impersonal": "Nothing personal was seen",
}


@dataclass
class MappedTable:
    name: str
    group: Group = "impersonal"
    #: The identifier fields by kind.
    subjects: dict[str, list[str]] = field(default_factory=dict)
    #: The kinds of personal data by column.
    personal: dict[str, list[str]] = field(default_factory=dict)
    reasons: list[str] = field(default_factory=list)
    #: What is only a guess, and what else a reviewer should know.
    checks: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


@dataclass
class DataMap:
    connection: str
    tables: list[MappedTable]
    #: What is to be checked in the whole.
    checks: list[str]
    dag_id: str
    #: The text of the DAG's file. None if nothing was found to purge.
    dag: str | None


def discover(
    connections: Connections,
    conn_id: str,
    schemas: Sequence[str] = (),
    manifest: str | None = None,
) -> DataMap:
    """Map a database by its schema and a sample of its rows. It changes nothing, and the map has no row's value."""
    with open_layout(connections, conn_id) as layout:
        survey = Survey(layout, schemas)
        if not (survey.tables or survey.layout.hidden):
            raise InvalidError(f"Connection {conn_id!r} has no tables there. Check its database, and the schemas.")
        return _Mapper(survey, None if manifest is None else ProjectSurvey(survey, manifest)).draw()


class _Mapper:
    def __init__(self, survey: Survey, project: ProjectSurvey | None) -> None:
        self._survey, self._project = survey, project
        self._composition = project.composition if project else Composition(survey, survey.tables, {})
        self._tables: dict[Location, tuple[Table, MappedTable]] = {}
        #: What the DAG's file must say too, since none of its lines does.
        self._remarks: list[str] = []

    def _of(self, table: Table) -> MappedTable:
        return self._tables.setdefault(table.location, (table, MappedTable(table_name(table))))[1]

    def _remark(self, table: Table, text: str) -> None:
        self._of(table).checks.append(text)
        self._remarks.append(f"{table_name(table)}: {text}")

    def draw(self) -> DataMap:
        composition, project, conn_id = self._composition, self._project, self._survey.layout.conn_id
        for table in self._survey.tables:
            self._of(table)
        if project:
            self._add_project(project)
        self._add_targets()
        self._add_references()
        kept = keepings(self._survey, composition)
        for each in kept.values():
            self._of(each.table).notes.append(f"{each.why} The DAG has a comment on keeping them.")
        for table, mapped in list(self._tables.values()):
            self._add_sample(table, mapped)
        tables = [mapped for _, mapped in self._tables.values()]
        tables += [MappedTable(name, "unreadable", checks=[why]) for name, why in self._survey.layout.hidden.items()]
        self._remarks += [f"{name}: {why}" for name, why in self._survey.layout.hidden.items()]
        tables.sort(key=lambda each: (list(GROUPS).index(each.group), each.name))
        checks = [project.proposal.refusal] if project and project.proposal.refusal else []
        text = dag_text(conn_id, composition.targets, kept, project.proposal if project else None, self._remarks)
        has_targets = project or any(each.subjects or each.offers for each in composition.targets)
        if not (project or any(each.subjects for each in composition.targets)):
            checks.append("No table surely has people, so the DAG needs a target from you before it can run.")
        return DataMap(conn_id, tables, checks, dag_id_for(conn_id), text if has_targets else None)

    def _add_rule(self, rule: TableRule) -> MappedTable:
        mapped = self._of(rule.table)
        mapped.subjects |= rule.subjects
        if rule.finds_rows:
            mapped.group = "people" if mapped.group == "people" else "reached"
            mapped.notes += ["It is refreshed once its sources are purged."] * rule.table.is_materialized
        elif rule.ties.references and mapped.group == "impersonal":
            mapped.group = "mentions"
        return mapped

    def _add_project(self, project: ProjectSurvey) -> None:
        for rule in project.rules:
            mapped = self._add_rule(rule)
            mapped.group = "people" if rule.table.location in project.people else mapped.group
            mapped.reasons += rule.reasons
            mapped.notes += [f"Certificates will say that {rule.caveat}."] * bool(rule.caveat)
            if rule.blank or rule.is_kept:
                mapped.notes.append(f"Its rows are {'blanked' if rule.blank else 'kept'}, as meta.dgs says.")
            elif noun_of(rule.table) in FINANCIAL and mapped.group == "reached":
                mapped.notes.append(f"{MAY_BE_OWED} They are deleted, unless meta.dgs says to keep or blank them.")
            for doubt in rule.doubts:
                self._remark(rule.table, doubt)
            if rule.gap and rule.table.location not in self._reached_by_targets():
                mapped.group = "unreached" if mapped.group in ("impersonal", "mentions") else mapped.group
                self._remark(rule.table, f"Certificates will have it as an exception, since {rule.gap}.")
        for table, check in project.checks:
            self._of(table).checks.append(check)

    def _reached_by_targets(self) -> set[Location]:
        return {at for at, rule in self._composition.followed.rules.items() if rule.finds_rows}

    def _add_targets(self) -> None:
        for rule in self._composition.followed.rules.values():
            self._add_rule(rule)
        for target in self._composition.targets:
            mapped = self._of(target.table)
            mapped.reasons += target.reasons
            mapped.checks += [f"{each.check} Commented out." for each in target.offers]
            if target.check:
                self._remark(target.table, target.check)
            if target.kind and target.subjects and not target.original:
                mapped.group = "people"
        for table, check in self._composition.checks:
            self._remark(table, check)

    def _add_references(self) -> None:
        said = {each.key.identity: each for each in self._composition.entries()}
        for key, reading in self._composition.followed.readings:
            mapped, entry = self._of(key.table), said.get(key.identity)
            own, to = ", ".join(key.columns), spelled(key.referred, key.referred_columns)
            why = entry.why if entry else reading.why
            if reading.meaning is Meaning.BELONGS:
                mapped.reasons.append(f"By {own}, a row belongs to {to}: {why}.")
                continue
            fate = "It cannot be NULL, so such a row keeps a request open" if key.is_required else "It is set to NULL"
            mapped.reasons.append(f"{own} only mentions {to}: {why}. {fate}.")
        for entry in (each for each in said.values() if each.check):
            key, fate = entry.key, "Until you say, it is not followed, and certificates name the table"
            what = f"{', '.join(key.columns)} to {spelled(key.referred, key.referred_columns)}"
            self._of(key.table).checks.append(f"{what}: {entry.check} {fate}.")

    def _add_sample(self, table: Table, mapped: MappedTable) -> None:
        if not table.columns or not table.stores_rows:
            return
        sample = self._survey.sample(table)
        mapped.personal = sample.personal
        if sample.problem:
            mapped.group = "unreadable" if mapped.group == "impersonal" else mapped.group
            self._remark(table, sample.problem)
        if mapped.group not in ("impersonal", "mentions"):
            return
        if self._project and table.location in self._project.left_alone:
            mapped.notes.append("It is left alone, as meta.dgs says.")
        elif not mapped.checks:
            self._doubt(table, mapped)
        if sample.personal or (mapped.checks and mapped.group == "impersonal"):
            mapped.group = "unreached"

    def _doubt(self, table: Table, mapped: MappedTable) -> None:
        """Say what speaks for people's rows in a table to which nothing leads."""
        sample, nouns = (
            self._survey.sample(table),
            {noun_of(t) for t, m in self._tables.values() if m.subjects or m.group == "reached"},
        )
        for column, sort in polymorphic_columns(table).items():
            named = {stem for value in set(filter(None, sample.values.get(sort, ()))) for stem in stem_of(value)[-1:]}
            if named & nouns:
                self._remark(
                    table, f"{sort} says what {column} refers to, which may be a person. That is not followed."
                )
        known = {name for key in self._survey.layout.keys_from(table) for name in key.columns}
        ids = [
            name
            for name in table.columns
            if name not in known and is_id(name) and not (PEOPLE & nouns).isdisjoint(stem_of(name)[-1:])
        ]
        if ids and not mapped.reasons:
            self._remark(table, f"{', '.join(ids)} may be a person's id, but was not found to refer to anyone.")
        elif sample.personal and noun_of(table) in FIRMS:
            mapped.notes.append("Its rows are firms or places, so they are not erased with a contact person.")
        elif sample.personal:
            why = unfit(table) or "nothing says whose each row is"
            self._remark(table, f"It has personal data in {', '.join(sample.personal)}, but {why}.")
