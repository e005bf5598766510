"""Which fields of the inspected relations have which kind of identifier, and which relations are only sources."""

from __future__ import annotations

import json
import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence, Set
from dataclasses import dataclass, field, replace

from airflow_provider_dgs.catalog import declarations
from airflow_provider_dgs.catalog.declarations import FieldKind
from airflow_provider_dgs.catalog.entries import Entries
from airflow_provider_dgs.catalog.names import Names, path_of
from airflow_provider_dgs.catalog.sources import SourceDatasets, stands_for
from airflow_provider_dgs.catalog.subject_fields import subject_fields, target_entity
from airflow_provider_dgs.catalog.subjects import subjects_in
from airflow_provider_dgs.erasure.inspection.people import grouped
from airflow_provider_dgs.ledger.ledger import Ledger
from airflow_provider_dgs.mapping.likeness import TableShape, is_bare, names_for_kind, names_like
from airflow_provider_dgs.model.entities import Entity
from airflow_provider_dgs.model.places import Location
from airflow_provider_dgs.model.schemas import Site
from airflow_provider_dgs.model.subjects import CONTACT_KINDS
from airflow_provider_dgs.stores import registry
from airflow_provider_dgs.stores.inspecting import KnownFields, Relation
from airflow_provider_dgs.stores.ordering import families

#: What a table that is named for a kind may call its key.
_KEYS = ("id", "_id", "pk", "uuid")
_Column = tuple[Location, str]


class FieldKnowledge:
    """What the ledger, the catalog and the purge targets say about fields. It asks them once, when it is made.

    :param ledger: Without one, only names and foreign keys tell.
    :param kinds: The kinds that are sought.
    """

    def __init__(self, ledger: Ledger | None, kinds: Collection[str]) -> None:
        self._records: _Records | None = None
        #: Those sought, the contact kinds, and all that are on record.
        self.kinds = {*kinds, *CONTACT_KINDS}
        if ledger is not None:
            with ledger.snapshot() as view:
                self._records = _Records(view)
                self.kinds |= view.subjects.kinds()
        self._described = self._records.described if self._records else {}
        #: Those that differ. The files of a daily export are many, and alike.
        self._distinct = set(self._described.values())
        self.kinds.update(kind for each in self._distinct for _, kind in each.fields)
        self._found = defaultdict[Location, set[FieldKind]](set)
        self._by_kind = grouped((name, kind) for kind in self.kinds for name in names_for_kind(kind))

    def remember(self, location: Location, found: FieldKind) -> None:
        """Keep a field in which a plain id was found as a doubtful one, should the key or table that showed it go."""
        self._found[location].add(FieldKind(found.field.casefold(), found.kind))

    def known(self, relations: Sequence[Relation]) -> dict[Location, KnownFields]:
        """Give the known fields of all relations of one database or folder."""
        tables = {each.location: self._table(each) for each in relations}
        by_kind = KnownFields(named=self._by_kind)
        for table in tables.values():
            table.guess_key(self.kinds, by_kind)
        _follow_keys(relations, tables, by_kind)
        every = [*self._distinct, *(each.described for each in tables.values())]
        learnt = (pair for each in every for pair in names_like(each.shape, each.fields))
        named = grouped([*learnt, *((name, kind) for name, kinds in self._by_kind.items() for kind in kinds)])
        originals = _Originals(every)
        for table in tables.values():
            for copied, is_sure in list(originals.fields_copied_to(table, KnownFields(named=named))):
                table.guess(copied, is_sure=is_sure)
        _follow_keys(relations, tables, by_kind)  # an old table's referrers still point at it
        for location in self._found.keys() & tables.keys():
            for found in self._found[location]:
                if found.kind not in (table := tables[location]).known(named).kinds_of(found.field.split(".")):
                    table.guess(found, is_sure=False)
        return {location: table.known(named) for location, table in tables.items()}

    def identifying(self, location: Location) -> set[str]:
        """Give the fields, in lower case, whose values on one row of a relation were declared to name one person."""
        return self._records.identifying(location) if self._records else set()

    def is_source(self, location: Location) -> bool:
        """Whether governed tasks read a table or a file, and neither write nor purge it."""
        return bool(self._records and self._records.sources.has(location))

    def _table(self, relation: Relation) -> _Table:
        location = relation.location
        shape = TableShape.of(location.name, relation.fields, is_path=location.is_path)
        sites = [Site(each, relation.described.conn_id) for each in (location, *relation.parts)]
        datasets = [dataset for site in sites for dataset in self._records.datasets_at(site)] if self._records else []
        declared = {each for dataset in datasets for each in self._described[dataset].fields}
        spelled = {name.casefold(): name for name in relation.fields}
        return _Table(shape, spelled, {each for each in declared if _may_have(shape, each.field)})


@dataclass(frozen=True)
class _Described:
    """A dataset with known fields. It may be gone, or in another database."""

    shape: TableShape
    fields: frozenset[FieldKind]
    unsure: frozenset[str] = frozenset()


@dataclass
class _Table:
    """What has been worked out about one relation."""

    shape: TableShape
    #: Its columns by their lower case. Letter case can set the words of a name apart.
    spelled: Mapping[str, str]
    #: Declared, or tied to such a field by lineage or a foreign key.
    declared: set[FieldKind]
    #: Only suggested by names and column lists.
    guessed: set[FieldKind] = field(default_factory=set)
    #: The guessed fields for which more speaks than a likeness.
    backed: set[str] = field(default_factory=set)
    misnamed: set[str] = field(default_factory=set)

    @property
    def unsure(self) -> frozenset[str]:
        return frozenset({path for path, _ in self.guessed} - {path for path, _ in self.declared} - self.backed)

    @property
    def described(self) -> _Described:
        columns = (FieldKind(self.spelled.get(path, path), kind) for path, kind in self.declared | self.guessed)
        return _Described(self.shape, frozenset(each for each in columns if "." not in each.field), self.unsure)

    def known(self, named: Mapping[str, Set[str]]) -> KnownFields:
        return KnownFields(grouped(self.declared | self.guessed), named, self.misnamed, self.unsure)

    def guess(self, guessed: FieldKind, *, is_sure: bool) -> None:
        self.guessed.add(guessed)
        if is_sure:
            self.backed.add(guessed.field)

    def guess_key(self, kinds: Iterable[str], by_kind: KnownFields) -> None:
        """Take the key of a table that is named for a kind for that kind, unless the kind is in another column."""
        for kind in (kind for kind in kinds if self.shape.is_named_for(kind) and not self.is_keyed_by(kind)):
            # The rows of stripe_customers are customers too, but perhaps under that system's numbers.
            if (is_plain := len(self.shape.subject) == 1) or not self.columns_named_for(kind, by_kind):
                for key in (key for key in _KEYS if _may_have(self.shape, key)):
                    self.guess(FieldKind(key, kind), is_sure=is_plain)

    def is_keyed_by(self, kind: str) -> bool:
        """Whether it is the table of a kind, and it is on record which of its columns has that."""
        return self.shape.is_named_for(kind) and any(each.kind == kind for each in self.declared)

    def columns_named_for(self, kind: str, names: KnownFields) -> set[str]:
        return {column for column, name in self.spelled.items() if kind in names.kinds_of([name])}


class _Originals:
    """The datasets whose identifier has a bare name, which is therefore known only in them and in their copies."""

    def __init__(self, datasets: Iterable[_Described]) -> None:
        self._by_word = defaultdict[str, set[_Described]](set)
        self._by_columns = defaultdict[frozenset[str], set[_Described]](set)
        for each in datasets:
            if bare := frozenset(FieldKind(path.casefold(), kind) for path, kind in each.fields if is_bare(path)):
                original = replace(each, fields=bare)
                self._by_columns[each.shape.columns].add(replace(original, shape=each.shape.abbreviated()))
                for word in each.shape.subject[-1:]:
                    self._by_word[word].add(original)

    def fields_copied_to(self, table: _Table, names: KnownFields) -> Iterator[tuple[FieldKind, bool]]:
        """Yield the identifiers that a table has as a copy or an audit table of one of these, and whether surely."""
        shape = table.shape
        by_name = (self._by_word.get(word, ()) for word in shape.subject)
        for original in set(self._by_columns.get(shape.columns, ())).union(*by_name):
            if shape.records_changes_of(original.shape):
                for key, kind in original.fields:
                    yield from ((FieldKind(path, kind), key not in original.unsure) for path in shape.nested(key))
            for path, kind in original.fields if shape.is_copy_of(original.shape) else ():
                # A table that refers to the original has an id of its own.
                others = table.columns_named_for(kind, names) | {f for f, k in table.declared if k == kind}
                if _may_have(shape, path) and others <= original.shape.columns and not table.is_keyed_by(kind):
                    yield FieldKind(path, kind), shape.is_surely_copy_of(original.shape) and path not in original.unsure


def _follow_keys(relations: Sequence[Relation], tables: Mapping[Location, _Table], by_kind: KnownFields) -> None:
    """Give the columns that foreign keys tie together the kinds that any of them has."""
    whole = {part: each.location for each in relations for part in each.parts}
    tied = defaultdict[_Column, set[_Column]](set)
    for relation in relations:
        for column, referred in relation.references.items():
            for at, name in ((whole.get(at, at), name.casefold()) for at, name in referred):
                if at in tables:
                    tied[relation.location, column.casefold()].add((at, name))
                    tied.setdefault((at, name), set())
    for family in families(tied):
        _share_kinds([(tables[location], column) for location, column in family], by_kind)


def _share_kinds(columns: Sequence[tuple[_Table, str]], by_kind: KnownFields) -> None:
    declared = {kind for table, column in columns for path, kind in table.declared if path == column}
    guessed = {kind for table, column in columns for path, kind in table.guessed if path == column}
    named = set[str]().union(*(by_kind.kinds_of([table.spelled.get(column, column)]) for table, column in columns))
    guessed, is_sure = guessed | named, bool(named) or any(column in table.backed for table, column in columns)
    # As when customer_id refers to the surrogate key of a table whose customers go by another number.
    wrong = {kind for kind in guessed - declared if any(table.is_keyed_by(kind) for table, _ in columns)}
    for table, column in columns:
        table.declared.update(FieldKind(column, kind) for kind in declared)
        for kind in () if declared else guessed - wrong:
            table.guess(FieldKind(column, kind), is_sure=is_sure)
        if wrong and not declared:
            table.misnamed.add(column)


class _Records:
    """All that is needed from the ledger."""

    def __init__(self, ledger: Ledger) -> None:
        self._names = naming = Names(entries := Entries(ledger))
        targets = ledger.purges.every()
        fields = subject_fields(entries, naming, targets)
        entries.load(dataset.child("field", path) for dataset, own in fields.items() for path, _ in own)
        self.described = {
            dataset: _Described(_shape(entries, dataset), frozenset(own)) for dataset, own in fields.items()
        }
        self._paths = [
            (_fixed("".join(step for _, step in each.pairs)), each) for each in fields if each.pairs[0][0] == "folder"
        ]
        self._targets = {each.location: target_entity(naming, each) for each in targets}
        self._one_person = {dataset: _one_person(entries, dataset, own) for dataset, own in fields.items()}
        for target in sorted(targets, key=lambda each: each.registered_at is not None):
            paths = {path.casefold() for kind in target.spec["identifies"] for path in target.spec["subjects"][kind]}
            if paths:  # a blank value is nobody's identifier
                fixed = {name.casefold() for name, value in target.spec.get("blank", {}).items() if value is not None}
                self._one_person[self._targets[target.location]] = paths - fixed
        written = [each.location for each in ledger.resources.known() if each.key]
        purged = [each.location for each in targets if each.registered_at is not None]
        self.sources = SourceDatasets(entries, naming, [*written, *purged])

    def datasets_at(self, site: Site) -> Iterator[Entity]:
        """Yield the described datasets that have a relation's rows: its own, and the folders and patterns around it."""
        location = site.location
        own = {self._names.expected(site) if site.conn_id else self._names.of(location), self._targets.get(location)}
        yield from (each for each in own if each and each in self.described)
        fixed, paths = _fixed(location.root + location.name), self._paths if location.is_path else ()
        for dataset in (each for start, each in paths if fixed.startswith(start) or start.startswith(fixed)):
            path = path_of(dataset, location)
            if path and dataset not in own and (stands_for(path, location) or registry.contains(location, path)):
                yield dataset

    def identifying(self, location: Location) -> set[str]:
        """Give the fields that name one person. Two declarations are never joined: they may be about two people."""
        said = [fields for each in self.datasets_at(Site(location)) if (fields := self._one_person.get(each))]
        return set.intersection(*said) if said else set()


def _fixed(path: str) -> str:
    """Give a path up to its first wildcard. Two can have a file in common only if one begins with the other."""
    return re.split(r"[*?[{]", path, maxsplit=1)[0]


def _shape(entries: Entries, dataset: Entity) -> TableShape:
    entry = entries.get(dataset)
    columns = json.loads((entry and entry.fact("schema")) or "{}")
    return TableShape.of(dataset.name, columns, is_path=dataset.pairs[0][0] == "folder")


def _one_person(entries: Entries, dataset: Entity, fields: Set[FieldKind]) -> set[str]:
    """Give the fields that name one person, by their tags or else by what tasks have declared."""
    tags = {path: set(entries.tags(dataset.child("field", path))) for path, _ in fields}
    subjects, identifies = subjects_in(tags)
    entry = entries.get(dataset)
    tagged = {path for kind in identifies for path in subjects[kind]}
    return tagged or (declarations.one_person_fields(entry) if entry else set())


def _may_have(shape: TableShape, path: str) -> bool:
    """Whether a path begins in one of a relation's columns, or those are not known."""
    return not shape.columns or any(declarations.path_within(path, each) is not None for each in shape.columns)
