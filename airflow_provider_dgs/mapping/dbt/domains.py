"""Find which columns have the same things' ids: a subject's, or a key's such as that of orders.

This says nothing of whose a row is. ``customers.referred_by`` has customers' ids too.
"""

from __future__ import annotations

import re
from collections import defaultdict, deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import sqlalchemy as sa

from airflow_provider_dgs.mapping.dbt import naming
from airflow_provider_dgs.mapping.dbt.graph import Column, Graph, Relation
from airflow_provider_dgs.mapping.dbt.strands import Mode, Value
from airflow_provider_dgs.mapping.layout import ForeignKey
from airflow_provider_dgs.model import field_names
from airflow_provider_dgs.model.subjects import CONTACT_KINDS

#: A test's condition that picks rows by their sort, as in ``owner_type = 'customer'``.
_BY_SORT = re.compile(
    r"(type|kind|class|table|model|source|role)\W*\s*(=|<>|!=|in\b|not\b|i?like\b)|\bis_(?!delet|activ)", re.I
)


@dataclass(eq=False)
class Domain:
    """The ids of a kind of subject or, if it has a ``home``, the values of a key."""

    name: str
    home: Column | None = None
    #: The words by which columns name it.
    nouns: set[str] = field(default_factory=set)

    @property
    def is_subject(self) -> bool:
        return self.home is None


class _Link(NamedTuple):
    """Evidence that some columns have the values of others."""

    known: tuple[Column, ...]
    others: tuple[Column, ...]
    why: str
    #: Whether someone has stated it. A join may compare numbers that are only equal.
    is_stated: bool


class Domains:
    def __init__(self, graph: Graph) -> None:
        self._graph = graph
        self.of: dict[Column, Domain] = {}
        self.within: dict[Relation, dict[str, Domain]] = defaultdict(dict)
        self.why: dict[Column, str] = {}
        #: The columns that may have a domain's values, each with what suggests that.
        self.suspects: dict[Column, tuple[Domain, str]] = {}
        #: The foreign keys of several columns between the project's relations.
        self.composite: list[tuple[Relation, Relation, ForeignKey]] = []
        self.subjects: dict[str, Domain] = {}
        self.parents: dict[Column, tuple[Column, ...]] = {}
        self._children: dict[Column, list[Column]] = defaultdict(list)
        self._roots: dict[Column, frozenset[Column]] = {}
        self._links: dict[Column, list[_Link]] = defaultdict(list)
        self._referred: set[Column] = set()
        self._referring: set[Column] = set()
        self._in_pairs: set[Column] = set()
        self._todo: deque[Column] = deque()
        self._things = {word for each in graph.relations if each.is_loaded for word in naming.subject(each)[-1:]}
        self._read_lineage()
        self._read_tests()
        self._read_foreign_keys()
        self._read_joins()
        self._unique = self._unique_columns()
        self._spread_subjects()
        self._spread_keys()

    def roots(self, column: Column) -> frozenset[Column]:
        """Find the columns where a column's values were first loaded or computed."""
        return self._roots.get(column) or frozenset([column])

    def aliases(self, column: Column) -> set[str]:
        """List a column's name, and the names that it is given downstream."""
        found, todo = set(), [column]
        seen = {column}
        while todo:
            found.add((each := todo.pop()).name)
            copies = [one for one in self._children.get(each, ()) if len(self.parents[one]) == 1 and one not in seen]
            seen.update(copies)
            todo += copies
        return found

    def copied_from(self, column: Column) -> Iterator[Column]:
        """Yield a column, and those upstream whose rows it has one for one."""
        seen = set()
        while column not in seen:
            seen.add(column)
            yield column
            strands, trace = column.value.same, column.relation.trace
            if not trace or len(strands) != 1 or strands[0].picks or trace.uses[strands[0].use].is_grouped:
                return
            column = self._graph.source_of(column.relation, strands[0])

    # Gathering evidence

    def _behind(self, relation: Relation, value: Value) -> tuple[Column, ...]:
        return tuple(dict.fromkeys(self._graph.source_of(relation, each) for each in value.same))

    def _read_lineage(self) -> None:
        for relation in self._graph.relations:
            for name, value in relation.values.items():
                if parents := self._behind(relation, value):
                    self.parents[column := Column(relation, name)] = parents
                    own = [column] if value.is_computed else []
                    self._roots[column] = frozenset(own).union(*map(self.roots, parents))
                    for parent in parents:
                        self._children[parent].append(column)

    def _link(self, one: Sequence[Column], other: Sequence[Column], why: str, *, is_stated: bool) -> None:
        for known, others in ((one, other), (other, one)):
            for column in known:
                self._links[column].append(_Link(tuple(known), tuple(others), why, is_stated))

    def _refer(self, column: Column, to: Column, why: str) -> None:
        self._link([column], [to], why, is_stated=True)
        if self.roots(column) != self.roots(to):
            self._referring |= self.roots(column)
            self._referred |= self.roots(to)

    def _read_tests(self) -> None:
        self._narrowed: list[tuple[Column, Column]] = []
        for test in self._graph.manifest.relationships():
            column, to = self._graph.column(test.node, test.column), self._graph.column(test.to, test.field)
            if (
                column
                and to
                and _BY_SORT.search(test.condition)
                and not naming.is_plain(column.name, naming.noun(to.name))
            ):
                self._narrowed.append((column, to))
            elif column and to:
                self._refer(column, to, f"a relationships test ties {column} to {to}")

    def _read_foreign_keys(self) -> None:
        for relation in self._graph.relations:
            for key in self._graph.layout.keys_into(relation.table) if relation.table else ():
                if (referring := self._graph.at(key.table.location)) is None:
                    continue
                pairs = zip(key.columns, key.referred_columns, strict=True)
                for column, to in ((Column(referring, a), Column(relation, b)) for a, b in pairs):
                    why = f"a foreign key ties {column} to {to}"
                    if len(key.columns) == 1:
                        self._refer(column, to, why)
                    else:
                        self._link([column], [to], why, is_stated=True)
                        self._in_pairs.add(to)
                if len(key.columns) > 1:
                    self.composite.append((referring, relation, key))

    def _read_joins(self) -> None:
        for relation in self._graph.relations:
            for each in relation.trace.equalities if relation.trace and relation.type != "test" else ():
                if each.left.is_computed or each.right.is_computed:
                    continue
                left, right = self._behind(relation, each.left), self._behind(relation, each.right)
                self._link(left, right, f"{relation.label} joins {left[0]} to {right[0]}", is_stated=False)
                if any(self._varies(relation, a) and self._varies(relation, b) for a, b in each.beside):
                    self._in_pairs.update(root for column in (*left, *right) for root in self.roots(column))

    def _varies(self, relation: Relation, value: Value) -> bool:
        """Whether a value is more than a constant, such as the name of the one source that a package reads."""
        roots = (root for each in value.strands for root in self.roots(self._graph.source_of(relation, each)))
        return any(not root.relation.trace or root.value != Value() for root in roots)

    def _unique_columns(self) -> set[Column]:
        found: set[Column] = set()
        inspector = sa.inspect(self._graph.layout.database.connection)
        for schema in {each.table.schema for each in self._graph.relations if each.table and each.is_stored}:
            keys = [(at, each["constrained_columns"]) for at, each in inspector.get_multi_pk_constraint(schema).items()]
            for at, unique in inspector.get_multi_unique_constraints(schema).items():
                keys += [(at, each["column_names"]) for each in unique]
            for (_, name), columns in keys:
                if relation := self._graph.at(self._graph.layout.database.locate(schema, name)):
                    (found if len(columns) == 1 else self._in_pairs).update(Column(relation, each) for each in columns)
        tested = (self._graph.column(*each) for each in self._graph.manifest.unique_columns())
        return {above for column in (*found, *filter(None, tested)) for above in self.copied_from(column)}

    # Spreading it

    def _give(self, column: Column, domain: Domain, why: str) -> None:
        if column not in self.of and not column.relation.declared.is_impersonal:
            self.of[column] = self.within[column.relation][column.name] = domain
            self.why[column] = why
            self._todo.append(column)

    def _spread(self) -> None:
        while self._todo:
            domain = self.of[column := self._todo.popleft()]
            for child in self._children.get(column, ()):
                others = {self.of.get(each) for each in self.parents[child]} - {domain}
                # An address names the same person wherever it comes from. A number does not.
                is_address = domain.name in CONTACT_KINDS and others <= {None}
                if is_address or not (others or child.value.is_computed):
                    self._give(child, domain, f"it comes from {column}")
            for link in self._links.get(column, ()):
                if all(self.of.get(each) is domain for each in link.known):
                    self._follow(link, domain)

    def _follow(self, link: _Link, domain: Domain) -> None:
        if not (others := [each for each in link.others if each not in self.of]):
            return
        roots = frozenset().union(*map(self.roots, link.others))
        accepted = {each for each in roots if self._accepts(each, domain, roots, is_stated=link.is_stated)}
        for column in others:
            # A model may well take only the customers' rows from a table that has ids of several sorts.
            is_narrowed = len(roots) == 1 and column not in roots and naming.is_plain(column.name, domain.nouns)
            if self.roots(column) <= accepted or (is_narrowed and self._is_open(next(iter(roots)), domain, link)):
                self._give(column, domain, link.why)
            elif link.is_stated:
                self.suspects.setdefault(column, (domain, link.why))
        self._settle(roots, accepted, domain, link.why)

    def _is_open(self, root: Column, domain: Domain, link: _Link) -> bool:
        return root not in self.of and (link.is_stated or naming.is_polymorphic(root, domain.nouns))

    def _settle(self, roots: Iterable[Column], accepted: set[Column], domain: Domain, why: str) -> None:
        for root in sorted(roots, key=str):
            if root in accepted:
                self._give(root, domain, why)
            else:
                self.suspects.setdefault(root, (domain, why))

    def _accepts(self, root: Column, domain: Domain, among: frozenset[Column], *, is_stated: bool) -> bool:
        """Whether evidence about a column counts for one of its roots, which are ``among``."""
        if root in self.of or root.relation.declared.is_impersonal:
            return self.of.get(root) is domain
        if naming.is_polymorphic(root, domain.nouns):
            return False
        if is_stated and len(among) == 1:
            return True
        named = naming.noun(root.name)
        if any(not domain.nouns.isdisjoint(naming.noun(each)[-1:]) for each in self.aliases(root)):
            return True
        if is_stated and named:
            return all(naming.noun(each.name) == named for each in among) or naming.is_plain(root.name, ())
        if is_stated:
            return not domain.nouns.isdisjoint(naming.subject(root.relation))
        if not named or naming.is_own_key(root) or field_names.is_generic(named) or field_names.is_measure(named):
            return False
        is_another = named[-1] in self._things or naming.is_thing(root.name) or root in self._referring
        return not is_another and (naming.is_id(root.name) or (domain.is_subject and naming.is_plain(root.name, ())))

    def _spread_subjects(self) -> None:
        declared = [
            (Column(relation, name), self.subjects.setdefault(kind, Domain(kind, nouns={*naming.noun(kind)})))
            for relation in self._graph.relations
            for kind, listed in (relation.declared.subjects or {}).items()
            for name in listed
        ]
        for column, domain in declared:
            if naming.is_own_key(column) and domain.name not in CONTACT_KINDS:
                domain.nouns.update(naming.subject(column.relation)[-1:])
            self._give(column, domain, "it is declared")
        for column, domain in declared:
            roots = self.roots(column)
            accepted = {each for each in roots if self._accepts(each, domain, roots, is_stated=True)}
            self._settle(roots - {column}, accepted, domain, f"{column} is declared, and comes from it")
        self._spread()

    def _spread_keys(self) -> None:
        for column in sorted(self._key_columns(), key=self._precedence):
            self._add_key(column)
        self._spread_formulas()
        for column, to in self._narrowed:
            for each in (column, *self.roots(column)) if to in self.of else ():
                self.suspects.setdefault(each, (self.of[to], f"a test ties some rows of {column} to {to}"))

    def _add_key(self, column: Column) -> Domain | None:
        if column not in self.of:
            at, nouns = column.relation.location, naming.noun(column.name)[-1:] or naming.subject(column.relation)[-1:]
            name = f"{at.database}.{at.schema}.{at.name}.{column.name}"
            self._give(column, Domain(name, column, set(nouns)), "it is the key")
            self._spread()
        return self.of.get(column)

    def _key_columns(self) -> Iterator[Column]:
        """Yield the columns in which values are given out, one for each row."""
        for relation in self._graph.relations:
            for column in (Column(relation, name) for name in relation.columns):
                if column in self.parents or column in self.suspects or column.value.formula:
                    continue
                is_own = naming.is_own_key(column)
                # A test may also run the other way, from each product to the lines of orders.
                is_referred = column in self._referred and (is_own or field_names.is_generic(naming.noun(column.name)))
                is_likely = (is_referred or (is_own and not relation.trace)) and column not in self._in_pairs
                if is_likely or (column in self._unique and (naming.is_id(column.name) or self._is_linked(column))):
                    yield column

    def _is_linked(self, column: Column) -> bool:
        return column in self._referred or any(map(naming.is_id, self.aliases(column))) or column in self._links

    def _precedence(self, column: Column) -> tuple[bool, bool, bool, str]:
        return column in self._referring, not naming.is_own_key(column), bool(naming.noun(column.name)), str(column)

    def _spread_formulas(self) -> None:
        """Take the columns that encode the same ids in the same way for one key, as a surrogate key is."""
        alike: dict[object, list[Column]] = defaultdict(list)
        for relation in self._graph.relations:
            for name, value in relation.values.items():
                column = Column(relation, name)
                if value.formula and not value.same:
                    behind = [self._behind(relation, each) for each in value.formula.inputs]
                    inputs = tuple(frozenset(self.of.get(c) or self.roots(c) for c in each) for each in behind)
                    is_plain = not any(each.is_computed for each in value.formula.inputs)
                    sources = (self._graph.source_of(relation, e) for e in value.strands if e.mode is Mode.ENCODED)
                    if column in self._unique or column in self._referred or any(each in self.of for each in sources):
                        alike[(value.formula.template, inputs) if is_plain else column].append(column)
        for columns in sorted(alike.values(), key=lambda each: min(map(self._as_home, each))):
            home = min(columns, key=self._as_home)
            known = next((self.of[each] for each in columns if each in self.of), None)
            if domain := known or self._add_key(home):
                for column in columns if not domain.is_subject else ():
                    self._give(column, domain, f"it is computed as {domain.home} is")
                self._spread()

    def _as_home(self, column: Column) -> tuple[bool, bool, bool, bool]:
        has_subject = any(each.is_subject for each in self.within[column.relation].values())
        return column in self._referring, not has_subject, column not in self._unique, not naming.is_own_key(column)
