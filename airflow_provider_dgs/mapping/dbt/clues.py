"""What a project shows of its columns: which have the values of which, and which are unique."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import sqlalchemy as sa

from airflow_provider_dgs.mapping.dbt import naming
from airflow_provider_dgs.mapping.dbt.graph import DbtColumn, DbtRelation, Graph
from airflow_provider_dgs.mapping.dbt.strands import Equality, Value

#: A test's condition that picks rows by their sort, as in ``owner_type = 'customer'``.
_BY_SORT = re.compile(
    r"(type|kind|class|table|model|source|role)\W*\s*(=|<>|!=|in\b|not\b|i?like\b)|\bis_(?!delet|activ)", re.I
)


class Link(NamedTuple):
    """Evidence that some columns have the values of others."""

    known: tuple[DbtColumn, ...]
    others: tuple[DbtColumn, ...]
    why: str
    #: Whether someone has stated it. A join may compare numbers that are only equal.
    is_stated: bool


class Composite(NamedTuple):
    """Several columns that together refer to a row."""

    relation: DbtRelation
    columns: tuple[str, ...]
    to: DbtRelation
    key: tuple[str, ...]


class Clues:
    def __init__(self, graph: Graph) -> None:
        self._graph = graph
        #: For each column, those whose very values it has, and the reverse.
        self.parents: dict[DbtColumn, tuple[DbtColumn, ...]] = {}
        self.children: dict[DbtColumn, list[DbtColumn]] = defaultdict(list)
        self.links: dict[DbtColumn, list[Link]] = defaultdict(list)
        #: The roots at either end of a relationships test or a foreign key.
        self.referred: set[DbtColumn] = set()
        self.referring: set[DbtColumn] = set()
        #: The relationships that are tested for only one sort of row.
        self.narrowed: list[tuple[DbtColumn, DbtColumn]] = []
        self.composite: dict[Composite, None] = {}
        #: The columns that tell rows apart only together with others.
        self.in_pairs: set[DbtColumn] = set()
        self._roots: dict[DbtColumn, frozenset[DbtColumn]] = {}
        self._read_lineage()
        self._read_tests()
        self._read_foreign_keys()
        self._read_joins()
        self.unique = self._unique_columns()

    def roots(self, column: DbtColumn) -> frozenset[DbtColumn]:
        """Find the columns where a column's values were first loaded or computed."""
        return self._roots.get(column) or frozenset([column])

    def aliases(self, column: DbtColumn) -> set[str]:
        """List a column's name, and the names that it is given downstream."""
        found, todo = set(), [column]
        seen = {column}
        while todo:
            found.add((each := todo.pop()).name)
            copies = [one for one in self.children.get(each, ()) if len(self.parents[one]) == 1 and one not in seen]
            seen.update(copies)
            todo += copies
        return found

    def copied_from(self, column: DbtColumn) -> Iterator[DbtColumn]:
        """Yield a column, and those upstream whose rows it has one for one."""
        seen = set()
        while column not in seen:
            seen.add(column)
            yield column
            strands, trace = column.value.same, column.relation.trace
            if not trace or len(strands) != 1 or strands[0].picks or trace.uses[strands[0].use].is_grouped:
                return
            column = self._graph.source_of(column.relation, strands[0])

    def copies_of(self, relation: DbtRelation, columns: Sequence[str]) -> Iterator[tuple[DbtRelation, tuple[str, ...]]]:
        """Yield a relation with some of its columns, and each one that has them all from one of its rows."""
        todo, seen = [(relation, tuple(columns))], {relation}
        while todo:
            yield (found := todo.pop())
            copies: dict[tuple[DbtRelation, int], dict[str, str]] = defaultdict(dict)
            for name in found[1]:
                for child in self.children.get(DbtColumn(found[0], name), ()):
                    strand, *others = child.value.same
                    if not (others or child.value.is_computed or strand.picks):
                        copies[child.relation, strand.use][name] = child.name
            uses = Counter(model for model, _ in copies)
            for (model, _), renamed in copies.items():
                if len(renamed) == len(found[1]) and uses[model] == 1 and model not in seen:
                    seen.add(model)
                    todo.append((model, tuple(renamed.values())))

    def behind(self, relation: DbtRelation, value: Value) -> tuple[DbtColumn, ...]:
        return tuple(dict.fromkeys(self._graph.source_of(relation, each) for each in value.same))

    def _read_lineage(self) -> None:
        for relation in self._graph.relations:
            for name, value in relation.values.items():
                if parents := self.behind(relation, value):
                    self.parents[column := DbtColumn(relation, name)] = parents
                    own = [column] if value.is_computed else []
                    self._roots[column] = frozenset(own).union(*map(self.roots, parents))
                    for parent in parents:
                        self.children[parent].append(column)

    def _link(self, one: Sequence[DbtColumn], other: Sequence[DbtColumn], why: str, *, is_stated: bool) -> None:
        for known, others in ((one, other), (other, one)):
            for column in known:
                self.links[column].append(Link(tuple(known), tuple(others), why, is_stated))
        # Surrogate keys that are made in the same way are equal only if what they are made of is.
        roots = [root for side in (one, other) for root in frozenset().union(*map(self.roots, side))]
        formulas = [root.value.formula for root in roots if root.value.formula]
        if len(roots) == len(formulas) == 2 and roots[0] != roots[1] and formulas[0].template == formulas[1].template:
            for pair in zip(formulas[0].inputs, formulas[1].inputs, strict=True):
                sides = [self.behind(root.relation, each) for root, each in zip(roots, pair, strict=True)]
                if len(formulas[0].inputs) > 1:
                    self.in_pairs.update(root for side in sides for column in side for root in self.roots(column))
                self._link(sides[0], sides[1], why, is_stated=False)

    def _refer(self, column: DbtColumn, to: DbtColumn, why: str) -> None:
        self._link([column], [to], why, is_stated=True)
        if self.roots(column) != self.roots(to):
            self.referring |= self.roots(column)
            self.referred |= self.roots(to)

    def _read_tests(self) -> None:
        for test in self._graph.manifest.relationships():
            column, to = self._graph.column(test.node, test.column), self._graph.column(test.to, test.field)
            if (
                column
                and to
                and _BY_SORT.search(test.condition)
                and not naming.is_plain(column.name, naming.noun(to.name))
            ):
                self.narrowed.append((column, to))
            elif column and to:
                self._refer(column, to, f"a relationships test ties {column} to {to}")

    def _read_foreign_keys(self) -> None:
        for relation in self._graph.relations:
            for key in self._graph.layout.keys_into(relation.table) if relation.table else ():
                if (referring := self._graph.at(key.table.location)) is None:
                    continue
                pairs = zip(key.columns, key.referred_columns, strict=True)
                for column, to in ((DbtColumn(referring, a), DbtColumn(relation, b)) for a, b in pairs):
                    why = f"a foreign key ties {column} to {to}"
                    if len(key.columns) == 1:
                        self._refer(column, to, why)
                    else:
                        self._link([column], [to], why, is_stated=True)
                        self.in_pairs.add(to)
                if len(key.columns) > 1:
                    self.composite[Composite(referring, key.columns, relation, key.referred_columns)] = None

    def _read_joins(self) -> None:
        alone, paired = set[DbtColumn](), set[DbtColumn]()
        for relation in self._graph.relations:
            for each in relation.trace.equalities if relation.trace and relation.type != "test" else ():
                if each.left.is_computed or each.right.is_computed:
                    continue
                left, right = self.behind(relation, each.left), self.behind(relation, each.right)
                self._link(left, right, f"{relation.label} joins {left[0]} to {right[0]}", is_stated=False)
                roots = {root for column in (*left, *right) for root in self.roots(column)}
                if any(self._varies(relation, a) and self._varies(relation, b) for a, b in each.beside):
                    paired |= roots
                    self._read_pairs(relation, each)
                elif len(roots) > 1:
                    alone |= roots
        self.in_pairs |= paired - alone

    def _read_pairs(self, relation: DbtRelation, equality: Equality) -> None:
        """Take a join on a table's own key and on more, such as a tenant, for a reference of several columns."""
        more = [pair for pair in equality.beside if all(self._varies(relation, each) for each in pair)]
        pairs = []
        for pair in ((equality.left, equality.right), *more):
            roots = [root for side in pair for each in self.behind(relation, side) for root in self.roots(each)]
            if len(roots) != 2 or any(side.is_computed for side in pair):
                return
            pairs.append(roots)
        for key, column in (pairs[0], pairs[0][::-1]):
            named = naming.noun(key.name) or naming.subject(key.relation)
            if naming.is_own_key(key) and not naming.is_own_key(column) and naming.noun(column.name)[-1:] == named[-1:]:
                sides = [{each.relation: each.name for each in pair} for pair in pairs]
                if equality.is_certain and all(each.keys() == {key.relation, column.relation} for each in sides):
                    keys, columns = zip(*sorted((e[key.relation], e[column.relation]) for e in sides), strict=True)
                    self.composite[Composite(column.relation, columns, key.relation, keys)] = None

    def _varies(self, relation: DbtRelation, value: Value) -> bool:
        """Whether a value is more than a constant, such as the name of the one source that a package reads."""
        roots = (root for each in value.strands for root in self.roots(self._graph.source_of(relation, each)))
        return any(not root.relation.trace or root.value != Value() for root in roots)

    def _unique_columns(self) -> set[DbtColumn]:
        found: set[DbtColumn] = set()
        inspector = sa.inspect(self._graph.layout.database.connection)
        for schema in {each.table.schema for each in self._graph.relations if each.table and each.is_stored}:
            keys = [(at, each["constrained_columns"]) for at, each in inspector.get_multi_pk_constraint(schema).items()]
            for at, unique in inspector.get_multi_unique_constraints(schema).items():
                keys += [(at, each["column_names"]) for each in unique]
            for (_, name), columns in keys:
                if relation := self._graph.at(self._graph.layout.database.locate(schema, name)):
                    (found if len(columns) == 1 else self.in_pairs).update(
                        DbtColumn(relation, each) for each in columns
                    )
        tested = (self._graph.column(*each) for each in self._graph.manifest.unique_columns())
        return {above for column in (*found, *filter(None, tested)) for above in self.copied_from(column)}
