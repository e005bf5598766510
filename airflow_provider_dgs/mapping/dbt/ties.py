"""Turn the keys of a project into ties: which tables tell whose a value is, and which are searched by it."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from typing import NamedTuple

from airflow_provider_dgs.mapping.dbt import naming
from airflow_provider_dgs.mapping.dbt.domains import Domain
from airflow_provider_dgs.mapping.dbt.graph import DbtColumn, DbtRelation
from airflow_provider_dgs.mapping.dbt.owners import Role, RowOwners
from airflow_provider_dgs.model.ties import KeyColumns, KeyReference, Ties
from airflow_provider_dgs.stores.ordering import closure

#: Added to the rank of a key that counts only where no other does.
_SECOND = 100
#: Marks a key as it is in tables that are searched by it themselves, and still know some values that its home has lost.
_OUTLIVED, _LATER = " (outlived)", 50
#: Marks a key whose values each run of dbt gives out anew.
RENUMBERED = " (renumbered)"


class _Wanted(NamedTuple):
    rank: int | None
    relation: DbtRelation
    key: str
    columns: tuple[str, ...]


def _is_renumbered(domain: Domain) -> bool:
    """Whether a key is made from no column, as by ``row_number()``, in a model that each run builds anew."""
    if not (home := domain.home) or home.name not in home.relation.values or home.value.strands:
        return False
    return not (home.relation.node and home.relation.node.keeps_old_rows)


class Knots:
    """The ties of all relations that can be purged."""

    def __init__(
        self, owners: RowOwners, subjects: Mapping[DbtRelation, Mapping[str, list[str]]], asked: Collection[str]
    ) -> None:
        """``subjects`` has each relation that can be purged, with its identifier fields.

        ``asked`` are the keys by which other tables are searched, such as those that dbt no longer builds.
        """
        self._owners, self._domains, self._subjects = owners, owners.domains, subjects
        self._labels: dict[str, str] = {}
        self._holders: dict[str, dict[DbtRelation, KeyColumns]] = defaultdict(dict)
        self._references: dict[DbtRelation, list[KeyReference]] = defaultdict(list)
        self._wanted: list[_Wanted] = []
        #: The columns that have a renumbered key's values from earlier runs, which may be other people's by now.
        self.outdated: set[DbtColumn] = set()
        self._note_outdated()
        for relation in subjects:
            self._read(relation)
        self._read_composite()
        self._hold_subjects()
        self._tie()
        self._used = {each.key for listed in self._references.values() for each in listed} | set(asked)

    def ties(self, relation: DbtRelation) -> Ties:
        held = [self._holders[key].get(relation) for key in sorted(self._used)] if self._leads(relation) else []
        return Ties(tuple(filter(None, held)), tuple(sorted(self._references[relation], key=lambda each: each[:2])))

    def label(self, key: str) -> str:
        return self._labels[key.removesuffix(_OUTLIVED)]

    def _note_outdated(self) -> None:
        for relation in self._owners.graph.relations:
            is_old = relation.type == "leftover" or (relation.node and relation.node.keeps_old_rows)
            for name in (name for name, domain in self._domains.within[relation].items() if _is_renumbered(domain)):
                column = DbtColumn(relation, name)
                if is_old or not self.outdated.isdisjoint(self._domains.clues.parents.get(column, ())):
                    self.outdated.add(column)

    def _key(self, domain: Domain) -> str:
        graph = self._owners.graph
        key = (
            f"dbt:{domain.name}" if domain.home else f"dbt:{graph.home.database}:{graph.manifest.project}:{domain.name}"
        )
        key += RENUMBERED * _is_renumbered(domain)
        self._labels[key] = str(domain.home) if domain.home else f"a {domain.name}"
        return key

    def _hold(self, relation: DbtRelation, key: str, columns: tuple[str, ...], *, is_home: bool) -> None:
        if relation.table and not relation.table.is_view:
            self._holders[key].setdefault(relation, KeyColumns(key, columns, is_home))

    def _read(self, relation: DbtRelation) -> None:
        assert relation.table
        reading, within = self._owners.readings[relation], self._domains.within[relation]
        is_complete = any(name in reading.complete for listed in self._subjects[relation].values() for name in listed)
        roles = {
            name: role
            for name, role in reading.roles.items()
            if name in relation.table.columns and name not in reading.unsure
            if DbtColumn(relation, name) not in self.outdated
        }
        # An order's id is no personal data once the order is gone, but a hash of its customer's id is.
        mentions = [
            name
            for name, role in roles.items()
            if role is Role.MENTION or (role is Role.SECOND and is_complete)
            if (home := within[name].home) is None or home.value.formula or self._has_foreign_key(relation, name)
        ]
        self._wanted += [_Wanted(None, relation, self._key(within[name]), (name,)) for name in mentions]
        mentioned = {within[name] for name in mentions}
        for name, role in roles.items():
            domain = within[name]
            if domain.is_subject or role is Role.MENTION:
                continue
            has_other_way = self._subjects[relation] or any(
                other is not Role.MENTION and self._owners.depth[within[each]] < self._owners.depth[domain]
                for each, other in roles.items()
            )
            if domain.home == (relation, name) and (has_other_way or not relation.trace):
                self._hold(relation, self._key(domain), (name,), is_home=True)
            elif not is_complete:
                rank = self._owners.depth[domain] + (_SECOND if role is Role.SECOND else 0)
                self._wanted.append(_Wanted(rank, relation, key := self._key(domain), (name,)))
                if not self._subjects[relation]:
                    self._wanted.append(_Wanted(rank + _LATER, relation, key + _OUTLIVED, (name,)))
                elif role is Role.OWNER and relation.node and relation.node.keeps_old_rows:
                    self._hold(relation, key + _OUTLIVED, (name,), is_home=False)
            elif role is Role.OWNER and domain not in mentioned:
                self._hold(relation, self._key(domain), (name,), is_home=False)

    def _has_foreign_key(self, relation: DbtRelation, name: str) -> bool:
        home = self._domains.within[relation][name].home
        keys = self._owners.graph.layout.keys_into(home.relation.table) if home and home.relation.table else []
        return any(each.table.location == relation.location and each.columns == (name,) for each in keys)

    def _read_composite(self) -> None:
        clues = self._domains.clues
        for each in clues.composite:
            if each.to not in self._subjects or naming.is_common(each.to):
                continue
            if any((one := self._domains.within[each.to].get(n)) and one.home == (each.to, n) for n in each.key):
                continue  # one of the columns is enough
            at = each.to.location
            key = f"dbt:{at.database}.{at.schema}.{at.name}.{'+'.join(each.key)}"
            self._labels[key] = each.to.label
            self._hold(each.to, key, each.key, is_home=True)
            if not self._owners.readings[each.relation].has_composite or self._owners.identifiers(each.relation):
                continue
            for relation, columns in clues.copies_of(each.relation, each.columns):
                is_built = relation.table and relation.table.columns.keys() >= set(columns)
                if is_built and self._subjects.get(relation) == {} and relation is not each.to:
                    self._wanted.append(_Wanted(_SECOND, relation, key, columns))

    def _hold_subjects(self) -> None:
        """Choose the tables that tell whose an identifier is, for the columns that only mention people."""
        for kind, domain in self._domains.subjects.items():
            key = self._key(domain)
            referring = {each.relation for each in self._wanted if each.key == key}
            columns = list(self._identifier_columns(kind))
            declared = [each for each in columns if each in self._owners.declared]
            homes = [e for e in columns if naming.is_own_key(e) and (e.relation.is_loaded or e in declared)] or declared
            for column in columns:
                is_asked = column in declared or column.relation.type == "snapshot" or not homes
                if column in homes or (is_asked and column.relation not in referring):
                    self._hold(column.relation, key, (column.name,), is_home=column in homes)

    def _identifier_columns(self, kind: str) -> Iterator[DbtColumn]:
        for relation, subjects in self._subjects.items():
            for name in subjects.get(kind, ()):
                if relation.table and name in relation.table.columns:
                    yield DbtColumn(relation, name)

    def _leads(self, relation: DbtRelation) -> bool:
        return bool(self._subjects[relation]) or any(each.rank is not None for each in self._references[relation])

    def _can_tell(self, key: str) -> bool:
        return any(map(self._leads, self._holders[key]))

    def _asked_for(self, relation: DbtRelation) -> Iterator[DbtRelation]:
        """Yield the tables that are asked whose the rows of a table are."""
        for reference in self._references[relation]:
            yield from self._holders[reference.key] if reference.rank is not None else ()

    def _tie(self) -> None:
        """Add the references, nearest first, as far as someone can tell whose their keys are and they form no loop."""
        todo = sorted((each for each in self._wanted if each.rank is not None), key=lambda each: each.rank or 0)
        mentions = [each for each in self._wanted if each.rank is None]
        is_holder = {relation for holders in self._holders.values() for relation in holders}
        while True:
            waiting = []
            for wanted in todo:
                if not self._can_tell(wanted.key):
                    waiting.append(wanted)
                elif wanted.relation in is_holder and self._would_loop(wanted):
                    mentions += [] if wanted.key.endswith(_OUTLIVED) else [wanted._replace(rank=None)]
                else:
                    self._add(wanted)
            if len(waiting) == len(todo):
                break
            todo = waiting
        for wanted in mentions:
            if self._can_tell(wanted.key):
                self._add(wanted)

    def _would_loop(self, wanted: _Wanted) -> bool:
        return any(wanted.relation in closure(holder, self._asked_for) for holder in self._holders[wanted.key])

    def _add(self, wanted: _Wanted) -> None:
        relation = wanted.relation
        assert relation.table
        clears = all(relation.table.columns[name].nullable for name in wanted.columns) and not relation.declared.is_kept
        self._references[relation].append(KeyReference(wanted.key, wanted.columns, wanted.rank, clears))
