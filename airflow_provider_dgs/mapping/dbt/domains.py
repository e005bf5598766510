"""Find which columns have the same things' ids: a subject's, or a key's such as that of orders.

This says nothing of whose a row is. ``customers.referred_by`` has customers' ids too.
"""

from __future__ import annotations

from collections import defaultdict, deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from airflow_provider_dgs.mapping.dbt import naming
from airflow_provider_dgs.mapping.dbt.clues import Clues, Link
from airflow_provider_dgs.mapping.dbt.graph import DbtColumn, DbtRelation, Graph
from airflow_provider_dgs.mapping.dbt.strands import Mode
from airflow_provider_dgs.model import field_names
from airflow_provider_dgs.model.subjects import CONTACT_KINDS


@dataclass(eq=False)
class Domain:
    """The ids of a kind of subject or, if it has a ``home``, the values of a key."""

    name: str
    home: DbtColumn | None = None
    #: The words by which columns name it.
    nouns: set[str] = field(default_factory=set)

    @property
    def is_subject(self) -> bool:
        return self.home is None


class Domains:
    def __init__(self, graph: Graph) -> None:
        self._graph = graph
        self.clues = Clues(graph)
        self.of: dict[DbtColumn, Domain] = {}
        self.within: dict[DbtRelation, dict[str, Domain]] = defaultdict(dict)
        self.why: dict[DbtColumn, str] = {}
        #: The columns that may have a domain's values, each with what suggests that.
        self.suspects: dict[DbtColumn, tuple[Domain, str]] = {}
        self.subjects: dict[str, Domain] = {}
        self._todo: deque[DbtColumn] = deque()
        self._things = {word for each in graph.relations if each.is_loaded for word in naming.subject(each)[-1:]}
        self._spread_subjects()
        self._spread_keys()

    def _give(self, column: DbtColumn, domain: Domain, why: str) -> None:
        if column not in self.of and not column.relation.declared.is_impersonal:
            self.of[column] = self.within[column.relation][column.name] = domain
            self.why[column] = why
            self._todo.append(column)

    def _spread(self) -> None:
        while self._todo:
            domain = self.of[column := self._todo.popleft()]
            for child in self.clues.children.get(column, ()):
                others = {self.of.get(each) for each in self.clues.parents[child]} - {domain}
                # An address names the same person wherever it comes from. A number does not.
                is_address = domain.name in CONTACT_KINDS and others <= {None}
                if is_address or not (others or child.value.is_computed):
                    self._give(child, domain, f"it comes from {column}")
            for link in self.clues.links.get(column, ()):
                if all(self.of.get(each) is domain for each in link.known):
                    self._follow(link, domain)

    def _follow(self, link: Link, domain: Domain) -> None:
        if not (others := [each for each in link.others if each not in self.of]):
            return
        roots = frozenset().union(*map(self.clues.roots, link.others))
        accepted = {each for each in roots if self._accepts(each, domain, roots, is_stated=link.is_stated)}
        for column in others:
            # A model may well take only the customers' rows from a table that has ids of several sorts.
            is_narrowed = len(roots) == 1 and column not in roots and naming.is_plain(column.name, domain.nouns)
            if self.clues.roots(column) <= accepted or (is_narrowed and self._is_open(next(iter(roots)), domain, link)):
                self._give(column, domain, link.why)
            elif link.is_stated:
                self.suspects.setdefault(column, (domain, link.why))
        self._settle(roots, accepted, domain, link.why)

    def _is_open(self, root: DbtColumn, domain: Domain, link: Link) -> bool:
        return root not in self.of and (link.is_stated or naming.is_polymorphic(root, domain.nouns))

    def _settle(self, roots: Iterable[DbtColumn], accepted: set[DbtColumn], domain: Domain, why: str) -> None:
        for root in sorted(roots, key=str):
            if root in accepted:
                self._give(root, domain, why)
            else:
                self.suspects.setdefault(root, (domain, why))

    def _accepts(self, root: DbtColumn, domain: Domain, among: frozenset[DbtColumn], *, is_stated: bool) -> bool:
        """Whether evidence about a column counts for one of its roots, which are ``among``."""
        if root in self.of or root.relation.declared.is_impersonal:
            return self.of.get(root) is domain
        if naming.is_polymorphic(root, domain.nouns):
            return False
        if is_stated and len(among) == 1:
            return True
        named = naming.noun(root.name)
        if any(not domain.nouns.isdisjoint(naming.noun(each)[-1:]) for each in self.clues.aliases(root)):
            return True
        if is_stated and named:
            return all(naming.noun(each.name) == named for each in among) or naming.is_plain(root.name, ())
        if is_stated:
            return not domain.nouns.isdisjoint(naming.subject(root.relation))
        if not named and naming.is_own_key(root):
            return domain.is_subject and domain.nouns.issuperset(naming.subject(root.relation))
        if not named or naming.is_own_key(root) or field_names.is_generic(named) or field_names.is_measure(named):
            return False
        is_another = named[-1] in self._things or naming.is_thing(root.name) or root in self.clues.referring
        return not is_another and (naming.is_id(root.name) or (domain.is_subject and naming.is_plain(root.name, ())))

    def _spread_subjects(self) -> None:
        declared = [
            (DbtColumn(relation, name), self.subjects.setdefault(kind, Domain(kind, nouns={*naming.noun(kind)[-1:]})))
            for relation in self._graph.relations
            for kind, listed in (relation.declared.subjects or {}).items()
            for name in listed
        ]
        for column, domain in declared:
            # The kind shop_customer must not make shop_id a customer's id.
            domain.nouns |= {*naming.noun(domain.name)} & {*naming.noun(column.name), *naming.subject(column.relation)}
            is_list = naming.is_own_key(column) or naming.is_of_people(column.relation)
            if is_list and domain.name not in CONTACT_KINDS:
                domain.nouns.update(naming.subject(column.relation)[-1:])
            self._give(column, domain, "it is declared")
        for column, domain in declared:
            roots = self.clues.roots(column)
            accepted = {each for each in roots if self._accepts(each, domain, roots, is_stated=True)}
            self._settle(roots - {column}, accepted, domain, f"{column} is declared, and comes from it")
        self._spread()

    def _spread_keys(self) -> None:
        for column in sorted(self._key_columns(), key=self._precedence):
            self._add_key(column)
        self._spread_formulas()
        for column, to in self.clues.narrowed:
            for each in (column, *self.clues.roots(column)) if to in self.of else ():
                self.suspects.setdefault(each, (self.of[to], f"a test ties some rows of {column} to {to}"))

    def _add_key(self, column: DbtColumn) -> Domain | None:
        if column not in self.of:
            at, nouns = column.relation.location, naming.noun(column.name)[-1:] or naming.subject(column.relation)[-1:]
            name = f"{at.database}.{at.schema}.{at.name}.{column.name}"
            self._give(column, Domain(name, column, set(nouns)), "it is the key")
            self._spread()
        return self.of.get(column)

    def _key_columns(self) -> Iterator[DbtColumn]:
        """Yield the columns in which values are given out, one for each row."""
        for relation in self._graph.relations:
            for column in (DbtColumn(relation, name) for name in relation.columns):
                if column in self.clues.parents or column in self.suspects or column.value.formula:
                    continue
                is_own = naming.is_own_key(column)
                # A test may also run the other way, from each product to the lines of orders.
                is_referred = column in self.clues.referred and (
                    is_own or field_names.is_generic(naming.noun(column.name))
                )
                is_likely = (is_referred or (is_own and not relation.trace)) and column not in self.clues.in_pairs
                if is_likely or (
                    column in self.clues.unique and (naming.is_id(column.name) or self._is_linked(column))
                ):
                    yield column

    def _is_linked(self, column: DbtColumn) -> bool:
        return (
            column in self.clues.referred
            or any(map(naming.is_id, self.clues.aliases(column)))
            or column in self.clues.links
        )

    def _precedence(self, column: DbtColumn) -> tuple[bool, bool, bool, str]:
        return (
            column in self.clues.referring,
            not naming.is_own_key(column),
            bool(naming.noun(column.name)),
            str(column),
        )

    def _spread_formulas(self) -> None:
        """Take the columns that encode the same ids in the same way for one key, as a surrogate key is."""
        alike: dict[object, list[DbtColumn]] = defaultdict(list)
        for relation in self._graph.relations:
            for name, value in relation.values.items():
                column = DbtColumn(relation, name)
                if value.formula and not value.same:
                    behind = [self.clues.behind(relation, each) for each in value.formula.inputs]
                    inputs = tuple(frozenset(self.of.get(c) or self.clues.roots(c) for c in each) for each in behind)
                    is_plain = not any(each.is_computed for each in value.formula.inputs)
                    sources = (self._graph.source_of(relation, e) for e in value.strands if e.mode is Mode.ENCODED)
                    if (
                        column in self.clues.unique
                        or column in self.clues.referred
                        or any(each in self.of for each in sources)
                    ):
                        alike[(value.formula.template, inputs) if is_plain else column].append(column)
        for columns in sorted(alike.values(), key=lambda each: min(map(self._as_home, each))):
            home = min(columns, key=self._as_home)
            known = next((self.of[each] for each in columns if each in self.of), None)
            if domain := known or self._add_key(home):
                for column in columns if not domain.is_subject else ():
                    self._give(column, domain, f"it is computed as {domain.home} is")
                self._spread()

    def _as_home(self, column: DbtColumn) -> tuple[bool, bool, bool, bool]:
        has_subject = any(each.is_subject for each in self.within[column.relation].values())
        return (
            column in self.clues.referring,
            not has_subject,
            column not in self.clues.unique,
            not naming.is_own_key(column),
        )
