"""Decide which of a relation's columns say whose each row is, and which only mention someone."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import Enum
from functools import cache, partial
from itertools import combinations

from airflow_provider_dgs.mapping.dbt import naming
from airflow_provider_dgs.mapping.dbt.domains import Domain, Domains
from airflow_provider_dgs.mapping.dbt.graph import DbtColumn, DbtRelation, Graph
from airflow_provider_dgs.mapping.dbt.orphans import has_nulls
from airflow_provider_dgs.mapping.dbt.strands import Mode, Pick, Strand, TracedSql, Value
from airflow_provider_dgs.model.errors import names


class Role(Enum):
    OWNER = "says whose the row is"
    SECOND = "is a key that says so where nothing nearer does"
    MENTION = "never makes the row anyone's"


@dataclass
class Reading:
    """What a relation's columns say of people."""

    roles: dict[str, Role] = field(default_factory=dict)
    #: The identifier columns that every row of a person has.
    complete: set[str] = field(default_factory=set)
    #: The columns that have more than one reading, each with a sentence on that.
    unsure: dict[str, str] = field(default_factory=dict)
    #: The strands that come from the rows of someone else than the row's owner, or of nobody whom it names.
    foreign: set[Strand] = field(default_factory=set)
    #: The uses that were joined through a mere mention.
    bystanders: set[int] = field(default_factory=set)
    #: Whether several columns together refer to a person's row.
    has_composite: bool = False
    #: The columns that name an author who is no subject, because of whom its keys only mention people's rows.
    authors: list[str] = field(default_factory=list)

    def having(self, *roles: Role) -> list[str]:
        return [name for name, role in self.roles.items() if role in roles]

    @property
    def is_owned(self) -> bool:
        return self.has_composite or bool(self.having(Role.OWNER, Role.SECOND))


def _advice(relation: DbtRelation, columns: Iterable[str], kind: str) -> str:
    example = f'"{relation.label}": {{"{kind}": "{min(columns)}"}}'
    return f"Put the columns that say whose a row is in subjects, as in {example}, or exclude it."


class RowOwners:
    def __init__(self, graph: Graph, domains: Domains) -> None:
        self.graph, self.domains = graph, domains
        self.readings: dict[DbtRelation, Reading] = {each: Reading() for each in graph.relations}
        #: The domains that lead to people, each with the number of steps that it takes.
        self.depth: dict[Domain, int] = dict.fromkeys(domains.subjects.values(), 0)
        #: The keys of things that are someone's, but that other people use too, such as a sole trader's products.
        self.common: set[Domain] = set()
        declared = [(each, each.declared.subjects) for each in graph.relations if each.declared.subjects]
        self._together = [graph.identifies, *(set(subjects) for _, subjects in declared)]
        #: The declared columns, and those of which a declared model is only a copy.
        self.declared = {
            above
            for relation, subjects in declared
            for listed in subjects.values()
            for name in listed
            for above in domains.clues.copied_from(DbtColumn(relation, name))
        }
        self._has_nulls = cache(partial(has_nulls, graph.layout))
        # A source can refer to one that comes later, so each round reaches one step further.
        known = 0
        while known < (known := len(self.depth) + sum(each.is_owned for each in self.readings.values())):
            for relation in graph.relations:
                self.readings[relation] = self._read(relation)

    def role(self, column: DbtColumn) -> Role | None:
        return self.readings[column.relation].roles.get(column.name)

    def are_one_person(self, kinds: Iterable[str]) -> bool:
        """Whether some kinds of subject are declared for the same rows."""
        wanted = set(kinds)
        return len(wanted) < 2 or any(wanted <= each for each in self._together)

    def identifiers(self, relation: DbtRelation, reading: Reading | None = None) -> list[str]:
        owners = (reading or self.readings[relation]).having(Role.OWNER)
        return [name for name in owners if self.domains.within[relation][name].is_subject]

    def _read(self, relation: DbtRelation) -> Reading:
        if relation.declared.is_impersonal:
            return Reading()
        within = self.domains.within[relation]
        reading = _Rows(self, relation, relation.trace).read() if relation.trace else Reading()
        new = {name: domain for name, domain in within.items() if name not in reading.roles}
        new = {name: domain for name, domain in new.items() if name not in reading.unsure}
        self._name_subjects(relation, reading, {name: each for name, each in new.items() if each.is_subject})
        homes = [name for name, each in new.items() if each.home == (relation, name)]
        self._rank_keys(relation, reading, [n for n, d in new.items() if self.depth.get(d) and n not in homes])
        steps = [self.depth[within[name]] for name in reading.having(Role.OWNER, Role.SECOND)]
        if any(steps) and relation.node and relation.node.keeps_old_rows:
            # A column that was added to an incremental model or a snapshot is NULL in its earlier rows.
            identifiers = reading.complete.intersection(self.identifiers(relation, reading))
            reading.complete -= {name for name in identifiers if self._has_nulls(DbtColumn(relation, name))}
        for each in self.domains.clues.composite:
            if each.relation is relation and each.to is not relation and self.readings[each.to].is_owned:
                reading.has_composite |= not any(naming.is_role(name, naming.subject(each.to)) for name in each.columns)
        steps += [1] * reading.has_composite
        if steps and naming.is_common(relation):
            self.common.update(within[name] for name in homes)
            return reading
        for name in homes if steps else ():
            reading.roles[name] = Role.OWNER
            self.depth.setdefault(within[name], min(steps) + 1)
        return reading

    def _name_subjects(self, relation: DbtRelation, reading: Reading, new: dict[str, Domain]) -> None:
        """Decide on the identifier columns that no relation upstream has decided on."""
        within = self.domains.within[relation]
        declared = {name for listed in (relation.declared.subjects or {}).values() for name in listed}
        settled = declared or set(self.identifiers(relation, reading))
        reading.roles |= dict.fromkeys(new, Role.MENTION)
        free = {name: each for name, each in new.items() if not naming.is_role(name, each.nouns)}
        if naming.is_common(relation):
            free = {name: each for name, each in free.items() if naming.is_plain(name, each.nouns)}
        if not settled:
            own = [name for name in new if naming.is_own_key(DbtColumn(relation, name))]
            settled = set(own) or {name for name in free if DbtColumn(relation, name) in self.declared}
        kinds = {within[name].name for name in settled}
        free = {n: d for n, d in free.items() if d.name not in kinds and self.are_one_person([*kinds, d.name])}
        if not (settled or free):
            unsure = [name for name in new if naming.may_be_author(name)]
        else:
            counts = Counter(free.values())
            plain = {n: d for n, d in free.items() if counts[d] == 1 or naming.is_plain(n, d.nouns)}
            is_clear = sorted(map(id, plain.values())) == sorted(map(id, counts))
            is_clear &= self.are_one_person([*kinds, *(each.name for each in counts)])
            is_clear &= bool(settled) or not any(
                naming.may_serve(DbtColumn(relation, n), d.nouns) for n, d in plain.items()
            )
            unsure = [] if is_clear or settled else list(free)
            settled |= set(plain) if is_clear else set()
        if declared:
            reading.unsure.clear()
        for name in settled:
            reading.roles[name] = Role.OWNER
            reading.complete.update([name] if name in new else [])
        if unsure:
            fault = "each name a person" if len(unsure) > 1 else "names a person whose rows they may or may not be"
            advice = _advice(relation, unsure[:1], within[unsure[0]].name)
            reading.unsure |= dict.fromkeys(unsure, f"In {relation.label!r}, {names(sorted(unsure))} {fault}. {advice}")

    def _rank_keys(self, relation: DbtRelation, reading: Reading, new: list[str]) -> None:
        """Decide on the columns that refer to people's rows, and that no relation upstream has decided on."""
        within, table = self.domains.within[relation], relation.table
        identifiers, is_owned = self.identifiers(relation, reading), reading.is_owned
        reading.roles |= dict.fromkeys(new, Role.MENTION)
        free = [name for name in new if not naming.is_role(name, within[name].nouns)]
        free = [name for name in free if (home := within[name].home) and home.relation is not relation]
        if free and not is_owned and relation.is_loaded:
            reading.authors = [name for name in naming.authors(relation) if name not in within]
            if reading.authors:  # a guest's review of a listing is not the host's
                return
        for name in identifiers:
            is_required = table and name in table.columns and not table.columns[name].nullable
            if is_required or naming.is_own_key(DbtColumn(relation, name)):
                reading.roles |= dict.fromkeys(free, Role.SECOND)
                return
        steps = Counter(self.depth[within[name]] for name in free)
        for name in free:
            is_nearest = not is_owned and self.depth[within[name]] == min(steps) and steps[min(steps)] == 1
            reading.roles[name] = Role.OWNER if is_nearest else Role.SECOND
            reading.complete.clear()


class _Rows:
    """One model's rows. The uses that are joined on the same person form a *party*, named by the first of them."""

    def __init__(self, owners: RowOwners, relation: DbtRelation, trace: TracedSql) -> None:
        self._owners, self._relation, self._trace = owners, relation, trace
        self._within = owners.domains.within[relation]
        self._sources = [owners.graph.by_id[use.relation] for use in trace.uses]
        self._party = list(range(len(trace.uses)))
        self._reading = Reading()
        self._declared = {name for listed in (relation.declared.subjects or {}).values() for name in listed}
        #: For each column that leads to people, its strands that do.
        self._strands = {
            name: found
            for name, domain in self._within.items()
            if (found := self._leading(relation.values.get(name, Value()), domain))
        }

    def read(self) -> Reading:
        if any(self._owners.readings[each].roles or self._owners.readings[each].unsure for each in self._sources):
            self._merge()
            owning, near = self._choose()
            self._assign(owning, near)
            self._check_mixtures()
            named = {self._of(s) for name in self._reading.having(Role.OWNER, Role.SECOND) for s in self._strands[name]}
            every = {each for value in self._relation.values.values() for each in value.strands}
            self._reading.foreign = {
                each
                for each in every
                if self._owners.readings[self._sources[each.use]].is_owned
                if not (self._of(each) in (named & owning) | near and self._is_rows_own(each))
            }
        return self._reading

    def _column(self, strand: Strand) -> DbtColumn:
        return DbtColumn(self._sources[strand.use], strand.column)

    def _role(self, strand: Strand) -> Role | None:
        return self._owners.role(self._column(strand)) if strand.mode <= Mode.ENCODED else None

    def _of(self, strand: Strand) -> int:
        return self._party[strand.use]

    def _leading(self, value: Value, domain: Domain) -> list[Strand]:
        if value.same or domain.is_subject:
            return [each for each in value.same if self._role(each)]
        found = [each for each in value.strands if self._role(each)]
        return [each for each in found if self._role(each) is Role.OWNER] or found

    def _pairs(self) -> Iterable[tuple[Strand, Strand, bool]]:
        """Yield the strands that are equated, both ways round, if they lead to people."""
        domains = self._owners.domains.of
        for left, right, is_certain, _ in self._trace.equalities:
            for a, b in ((a, b) for a in left.strands if self._role(a) for b in right.strands if self._role(b)):
                if Mode.ENCODED in (a.mode, b.mode) or domains[self._column(a)] is domains[self._column(b)]:
                    yield from ((a, b, is_certain), (b, a, is_certain))

    def _merge(self) -> None:
        pairs, is_growing = [(a, b) for a, b, is_certain in self._pairs() if is_certain], True
        while is_growing:
            is_growing = False
            for a, b in pairs:
                if self._of(a) < self._of(b) and self._owns(a) and self._owns(b):
                    old, new, is_growing = self._of(b), self._of(a), True
                    self._party = [new if each == old else each for each in self._party]

    def _owns(self, strand: Strand) -> bool:
        return self._role(strand) is Role.OWNER and self._is_rows_own(strand)

    def _is_rows_own(self, strand: Strand) -> bool:
        """Whether a value is not picked from among the rows of several people."""
        return all(self._stays_within(pick, self._of(strand)) for pick in strand.picks)

    def _stays_within(self, pick: Pick, party: int) -> bool:
        if pick.is_row:  # mostly the newest of some duplicates, unless it is the first of a day or of a product
            return not (
                pick.keys and all(k.mode is Mode.BLURRED or naming.is_shared(self._column(k)) for k in pick.keys)
            )
        for source in (each for use, each in enumerate(self._sources) if self._party[use] == party):
            if any(len(listed) > 1 for listed in (source.declared.subjects or {}).values()):
                return False
            kinds = [self._owners.domains.within[source][name] for name in self._owners.identifiers(source)]
            if len(set(kinds)) < len(kinds):
                return False
        return any(self._of(key) == party and self._owns(key) for key in pick.keys)

    def _choose(self) -> tuple[set[int], set[int]]:
        """Find the parties whose rows these are, and those that are probably the same people."""
        shown: dict[int, set[str]] = {}
        for name, strands in self._strands.items():
            for strand in strands:
                if self._role(strand) is not Role.MENTION and self._is_rows_own(strand):
                    shown.setdefault(self._of(strand), set()).add(name)
        if said := {party for party, columns in shown.items() if columns & self._declared}:
            return said, set()
        apart, behind = self._attached(shown)
        self._reading.bystanders = {use for use, party in enumerate(self._party) if party in apart}
        owning = {party for party in shown if party not in apart and party not in behind} or set(shown) - apart
        for first, other in combinations(sorted(owning), 2):
            if {first, other} <= owning and self._trace.uses[first].meets(self._trace.uses[other]):
                self._require_one(shown[first], shown[other])
                owning.remove(other)
                behind[other] = first
        for party in list(owning):
            # Rows that have only keys, such as the lines of orders, are those of the person who is joined to them.
            sources = (each for use, each in enumerate(self._sources) if self._party[use] == party)
            if not any(map(self._owners.identifiers, sources)):
                named = [each for each in shown if behind.get(each) == party and self._kinds(shown[each])]
                for first, other in combinations(named, 2):
                    self._require_one(shown[first], shown[other])
                owning.update(named[:1])
        return owning, set(behind) - apart - owning

    def _attached(self, shown: dict[int, set[str]]) -> tuple[set[int], dict[int, int]]:
        """Find the parties that are joined through a mention, and those behind a second key of another party."""
        apart, behind = set[int](), dict[int, int]()
        live = {s.use for value in self._relation.values.values() for s in value.strands if s.mode < Mode.SUMMARY}
        for a, b, _ in self._pairs():
            if self._of(a) == self._of(b) or not self._owns(b) or self._owns(a):
                continue
            if not self._is_rows_own(a):
                apart.add(self._of(b))
            elif self._role(a) is Role.SECOND:
                if (party := self._of(a)) in shown:
                    # A model that starts from orders and adds their payments has a row for each order.
                    own = (name for name in shown[party] if self._within[name].is_subject)
                    is_added = self._of(b) < party and all(s.is_optional for n in own for s in self._strands[n])
                    behind |= {party: self._of(b)} if is_added and self._of(b) in shown else {self._of(b): party}
            elif self._of(a) in shown or (
                a.use < self._of(b) and a.use in live and not self._trace.uses[a.use].is_grouped
            ):
                apart.add(self._of(b))
        for _ in behind:
            apart.update(party for party, before in behind.items() if before in apart)
        return apart, behind

    def _kinds(self, columns: Iterable[str]) -> set[str]:
        return {self._within[name].name for name in columns if self._within[name].is_subject}

    def _require_one(self, first: set[str], other: set[str]) -> None:
        kinds, others = self._kinds(first - other), self._kinds(other - first)
        counts = Counter(self._within[name].name for name in first | other)
        is_twice = any(counts[kind] > 1 for kind in self._kinds(first) & self._kinds(other))
        if is_twice or (kinds and others and not self._owners.are_one_person(kinds | others)):
            columns = sorted(name for name in first | other if self._within[name].is_subject)
            advice = _advice(self._relation, columns[:1], self._within[columns[0]].name)
            sentence = f"In {self._relation.label!r}, {names(columns)} may name different people. {advice}"
            self._reading.unsure |= dict.fromkeys(columns, sentence)

    def _assign(self, owning: set[int], near: set[int]) -> None:
        led = {self._of(each) for strands in self._strands.values() for each in strands if self._owns(each)}
        found = {
            name: {self._standing(each, owning, near, led) for each in strands}
            # A mixed column of addresses may have others' too.
            | ({Role.MENTION} if len(strands) < len(self._relation.values[name].same) else set())
            for name, strands in self._strands.items()
        }
        covered = {self._of(each) for name in found if found[name] == {Role.OWNER} for each in self._strands[name]}
        declared = self._kinds(self._declared)
        for name, roles in found.items():
            domain, strands = self._within[name], self._strands[name]
            role = max(roles, key=list(Role).index)
            if Role.OWNER in roles and domain.is_subject and not any(self._of(each) in covered for each in strands):
                role = Role.OWNER  # as in a union of senders and recipients
                self._require_apart(name, [self._standing(each, owning, near, led) for each in strands])
            is_overruled = domain.name in declared or not self._owners.are_one_person([*declared, domain.name])
            is_overruled = is_overruled if domain.is_subject else not owning & self._declared_parties()
            if declared and is_overruled and name not in self._declared:
                role = Role.MENTION
            self._reading.roles[name] = role
            if role is not Role.MENTION and not domain.is_subject:
                self._owners.depth.setdefault(domain, 1 + min(self._steps(each) for each in strands))
            if role is Role.OWNER and len(roles) == 1 and all(map(self._is_complete, strands)):
                self._reading.complete.add(name)

    def _require_apart(self, name: str, roles: list[Role]) -> None:
        """Doubt a column that has either a row's owner or someone else, as ``coalesce(referred_by, id)`` does."""
        uses = [(self._trace.uses[each.use], role) for each, role in zip(self._strands[name], roles, strict=True)]
        if any(a.meets(b) and one is not other for (a, one), (b, other) in combinations(uses, 2)):
            advice = _advice(self._relation, [name], self._within[name].name)
            sentence = f"In {self._relation.label!r}, {name!r} names a row's owner or someone else. {advice}"
            self._reading.unsure.setdefault(name, sentence)

    def _declared_parties(self) -> set[int]:
        return {self._of(s) for name in self._declared for s in self._strands.get(name, ()) if self._owns(s)}

    def _steps(self, strand: Strand) -> int:
        return self._owners.depth[self._owners.domains.of[self._column(strand)]]

    def _is_complete(self, strand: Strand) -> bool:
        return not strand.is_optional and strand.column in self._owners.readings[self._sources[strand.use]].complete

    def _standing(self, strand: Strand, owning: set[int], near: set[int], led: set[int]) -> Role:
        role, party = self._role(strand), self._of(strand)
        if role is Role.MENTION or not self._is_rows_own(strand) or party not in owning | near:
            return Role.MENTION
        if party in near:
            return Role.SECOND if self._steps(strand) else Role.MENTION
        if role is Role.OWNER or party in led:
            return role or Role.MENTION
        if self._trace.uses[strand.use].is_grouped:  # such as the sum of each order's payments
            return Role.SECOND
        # Without the column that outranks it, a review would pass for that of the person whose order it is about.
        return Role.MENTION if self._owners.readings[self._sources[strand.use]].having(Role.OWNER) else Role.SECOND

    def _check_mixtures(self) -> None:
        """Note the columns that have a subject's ids among other values, and those that were unsure upstream."""
        reading, domains = self._reading, self._owners.domains.of
        covered = {self._of(each) for name in reading.having(Role.OWNER) for each in self._strands[name]}
        for name, value in self._relation.values.items() if not self._declared else ():
            for strand in value.same:
                column = self._column(strand)
                if sentence := self._owners.readings[column.relation].unsure.get(column.name):
                    reading.unsure.setdefault(name, sentence)
                elif name not in self._within and self._owns(strand) and domains[column].is_subject:
                    is_found = self._of(strand) in covered or strand.use in reading.bystanders
                    reading.unsure |= {} if is_found else {name: self._mixture(name, value, domains[column])}

    def _mixture(self, name: str, value: Value, domain: Domain) -> str:
        domains = self._owners.domains
        roots = {root for each in value.same for root in domains.clues.roots(self._column(each))}
        others = sorted(str(each) for each in roots if domains.of.get(each) is not domain)
        return (
            f"In {self._relation.label!r}, {name!r} mixes the subject {domain.name!r} with "
            f"{names(others) if others else 'computed values'}. If those are that subject's too, put them in subjects. "
            "Otherwise give the model a column that has only the subject, or exclude it."
        )
