"""Find the personal data that a plan cannot reach, so that certificates name it."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Iterable

import sqlalchemy as sa

from airflow_provider_dgs.mapping.dbt import naming
from airflow_provider_dgs.mapping.dbt.graph import DbtColumn, DbtRelation
from airflow_provider_dgs.mapping.dbt.owners import Role, RowOwners
from airflow_provider_dgs.mapping.dbt.strands import Mode, Strand
from airflow_provider_dgs.model.errors import names
from airflow_provider_dgs.model.subjects import CONTACT_KINDS

#: These match in any letter case.
_UUID = "^[0-9a-fA-F]{8}(-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}$"


def _some(columns: Iterable[str]) -> str:
    listed = sorted(columns)
    return names(listed[:5]) + (" and more" if len(listed) > 5 else "")


class Gaps:
    def __init__(self, owners: RowOwners) -> None:
        self._owners, self._graph, self._domains = owners, owners.graph, owners.domains
        #: The columns that can tell who someone is, and those of them that tell of another than the row's owner.
        self._personal: dict[DbtRelation, set[str]] = defaultdict(set)
        self._others: dict[DbtRelation, set[str]] = defaultdict(set)
        #: The columns that may lead to people, though nothing shows it for certain, each with what suggests it.
        self.suspects: dict[DbtRelation, dict[str, str]] = defaultdict(dict)
        #: The relations each of whose rows may be one person's.
        self._of_people: set[DbtRelation] = set()
        self._downstream: set[DbtRelation] = set()
        #: The columns whose ids differ in letter case from those upstream, and so match none.
        self._recased: set[DbtColumn] = set()
        self._nouns = {noun: each for each in reversed(owners.depth) for noun in each.nouns}
        self._note_suspects()
        self._note_loose_links()
        for relation in self._graph.relations:
            if not relation.declared.is_impersonal:
                self._read(relation)

    def _note_suspects(self) -> None:
        domains = self._domains
        for column, (domain, why) in domains.suspects.items():
            if domain in self._owners.depth and domains.of.get(column) not in self._owners.depth:
                self.suspects[column.relation][column.name] = why
        for relation, reading in self._owners.readings.items():
            self.suspects[relation] |= dict.fromkeys(reading.authors, "it names who wrote each row")
        for column, domain in domains.of.items():
            if domain in self._owners.common and domain.home and column.relation is not domain.home.relation:
                self.suspects[column.relation][column.name] = f"{domain.home.relation.label} may be people's"
            # An identifier that a model cuts out of some text cannot be searched for in that text.
            if domain.is_subject and column not in domains.clues.parents:
                for each in (each for each in column.value.strands if each.mode <= Mode.DERIVED):
                    source = self._graph.source_of(column.relation, each)
                    for root in (root for root in domains.clues.roots(source) if root not in domains.of):
                        self.suspects[root.relation][root.name] = f"{column} is computed from it"

    def _note_loose_links(self) -> None:
        """Note the ids that are joined to some of people's rows, and are no key: a visitor's, say."""
        clues = self._domains.clues
        for column, links in clues.links.items():
            is_loose = column not in self._domains.of and naming.is_id(column.name) and not naming.is_shared(column)
            if is_loose and any(self._owners.readings[each.relation].is_owned for each in clues.roots(column)):
                for link in links:
                    for root in (root for other in link.others for root in clues.roots(other)):
                        if root not in clues.roots(column) and not naming.is_own_key(root):
                            self.suspects[root.relation].setdefault(root.name, link.why)

    def _read(self, relation: DbtRelation) -> None:
        reading, within = self._owners.readings[relation], self._domains.within[relation]
        self._personal[relation].update(name for name, domain in within.items() if domain.is_subject)
        self._others[relation].update(name for name in reading.having(Role.MENTION) if within[name].is_subject)
        if reading.is_owned or (relation.is_untraced and self._is_downstream(relation)):
            self._of_people.add(relation)
        for name in relation.columns:
            self._read_column(DbtColumn(relation, name))
        for column in (DbtColumn(relation, name) for name in reading.having(Role.OWNER)):
            if within[column.name].name not in CONTACT_KINDS and any(
                self._recases(column, e) for e in column.value.same
            ):
                self._recased.add(column)
        if self._has_people(relation) or self._is_downstream(relation):
            self._downstream.add(relation)

    def _read_column(self, column: DbtColumn) -> None:
        relation, name = column
        reading, value = self._owners.readings[relation], column.value
        sources = [(each, self._graph.source_of(relation, each)) for each in value.strands if each.mode < Mode.SUMMARY]
        for strand, source in sources:
            assert relation.trace
            is_merged = relation.trace.uses[strand.use].is_grouped or any(not each.is_row for each in strand.picks)
            is_apart = strand.use in reading.bystanders or (strand.picks and strand in reading.foreign)
            if source.relation in self._of_people and not (is_merged or is_apart):
                self._of_people.add(relation)
            why = self.suspects[source.relation].get(source.name)
            if why and strand.mode is Mode.SAME and not (is_merged or name in reading.roles):
                self.suspects[relation].setdefault(name, why)
            if strand.mode <= Mode.DERIVED and source.name in self._personal[source.relation]:
                self._personal[relation].add(name)
                is_anothers = strand in reading.foreign or source.name in self._others[source.relation]
                if is_anothers and reading.roles.get(name) is not Role.OWNER:
                    self._others[relation].add(name)
        is_new = name not in relation.values or any(
            each.mode <= Mode.DERIVED and source.name != name and not source.relation.declared.is_impersonal
            for each, source in sources
        )
        if is_new and naming.looks_personal(column):
            self._personal[relation].add(name)
        if name not in relation.values and column not in self._domains.of:
            self._suspect_by_name(column)

    def _recases(self, column: DbtColumn, strand: Strand) -> bool:
        """Whether ``lower`` or ``upper`` changes some id on its way to a column. Only the rows can tell."""
        source = self._graph.source_of(column.relation, strand)
        if source in self._recased or not strand.case:
            return source in self._recased
        for root in self._domains.clues.roots(source):
            table = root.relation.table
            if table and root.name in table.columns and table.columns[root.name].kind in ("text", "padded"):
                value = sa.cast(table.clause().c[root.name], sa.Text)
                is_changed = sa.and_(value != getattr(sa.func, strand.case)(value), ~value.regexp_match(_UUID))
                if self._graph.layout.database.connection.scalar(sa.select(sa.exists().where(is_changed))):
                    return True
        return False

    def _suspect_by_name(self, column: DbtColumn) -> None:
        for alias in sorted(self._domains.clues.aliases(column)):
            domain = self._nouns.get("".join(naming.noun(alias)[-1:]))
            if domain and naming.is_id(alias):
                what = f"the subject {domain.name!r}" if domain.is_subject else str(domain.home)
                self.suspects[column.relation].setdefault(column.name, f"{alias!r} is named like {what}")

    def _is_downstream(self, relation: DbtRelation) -> bool:
        # The manifest does not say what a disabled model reads.
        return bool(relation.node and relation.node.is_disabled) or not self._downstream.isdisjoint(relation.parents)

    def _has_people(self, relation: DbtRelation) -> bool:
        return relation in self._of_people or bool(self._personal[relation] or self.suspects[relation])

    def is_personal(self, relation: DbtRelation) -> bool:
        """Whether a relation has a column that can tell who someone is, if only by a hash."""
        return bool(self._personal[relation])

    def beyond_reach(self, relation: DbtRelation) -> str:
        """Say why nothing can be deleted from a relation that may have people's rows, if that is so."""
        if relation.location.database != self._graph.home.database:
            return "it is in another database"
        if not (relation.table and relation.is_loaded and self._has_people(relation)):
            return ""
        if relation.type == "outside":
            return "a model reads it, but it is not among dbt's sources"
        if relation.table.is_view:
            return "" if relation.is_stored else "it is a view, and the tables behind it are not known to dbt"
        return relation.table.unwritable or ""

    def of(self, relation: DbtRelation, *, is_reached: bool, cleared: Collection[str]) -> str:
        """Say what a stored relation may still have of a person after a purge. ``cleared`` are its references."""
        assert relation.table
        made_by = relation.parents[0] if relation.type == "leftover" else relation
        if made_by.is_untraced and self._is_downstream(made_by) and not made_by.declared.subjects:
            is_disabled = made_by.node and made_by.node.is_disabled
            return "it is disabled in dbt, so its SQL is not known" if is_disabled else "its SQL cannot be traced"
        left = set(relation.table.columns).difference(cleared)
        nested = {name for name in self._domains.within[relation] if name not in relation.columns}
        owners = [DbtColumn(relation, name) for name in self._owners.readings[relation].having(Role.OWNER)]
        if is_reached and owners and self._recased.issuperset(owners):
            return f"it has the ids in {_some(each.name for each in owners)} in another letter case than their source"
        if is_reached:
            others = self._others[relation] & (left | nested)
            return f"it has {_some(others)} of people whose rows they are not" if others else ""
        if personal := self._personal[relation] & (left | nested):
            return f"it has {_some(personal)}, and nothing says whose each row is"
        if suspects := self.suspects[relation].keys() - cleared:
            return f"it may refer to people by {_some(suspects)}, but nothing shows that for certain"
        if relation in self._of_people:
            return "its rows come from people's rows, and nothing says whose each is"
        return ""
