"""Find the references that have no foreign key, by the names of columns and by a sample of their values."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from airflow_provider_dgs.mapping.discovery.people import is_id, key_of, named_keys, stem_of
from airflow_provider_dgs.mapping.discovery.proposals import ProposedTarget
from airflow_provider_dgs.mapping.discovery.survey import Survey, may_be_key
from airflow_provider_dgs.mapping.layout import ForeignKey
from airflow_provider_dgs.mapping.readings import PEOPLE, STAFF, is_named_for, noun_of
from airflow_provider_dgs.model.field_names import is_measure, is_role, subject_of
from airflow_provider_dgs.model.places import Location
from airflow_provider_dgs.stores.inspecting import words_of
from airflow_provider_dgs.stores.ordering import closure
from airflow_provider_dgs.stores.sql.tables import Table

#: How many of a column's values the key must have: for a reference that is sure, and for one that is worth a look.
_SURE, _LIKELY = 0.9, 0.5
#: Ids of this length are not alike by chance, as running numbers are.
_DISTINCTIVE = 16
_SOMEONE = PEOPLE | {"owner", "sender", "recipient", "requester", "creator", "holder", "uid", "cid"}
_LAYERS = frozenset({"fct", "fact", "src", "source", "base", "int"})


class ProposedLink(NamedTuple):
    key: ForeignKey
    why: str
    #: Why it may be no reference. Empty if it surely is one.
    doubt: str = ""


class _Candidate(NamedTuple):
    table: Table
    #: Whether the column has the table's name and no more.
    is_named: bool
    #: What it would refer to, if not to the table's key.
    column: str = ""


def polymorphic_columns(table: Table) -> dict[str, str]:
    """Pair each column such as ``owner_id`` with the one, such as ``owner_type``, that says what it refers to."""
    sorts = {
        subject_of(words[:-1]): name
        for name in table.columns
        if len(words := words_of(name)) > 1 and words[-1] in ("type", "class", "table", "model")
    }
    pairs = ((name, stem) for name in table.columns if is_id(name) and (stem := stem_of(name)) in sorts)
    return {name: sorts[stem] for name, stem in pairs if stem[-1] not in PEOPLE and stem[-1] != noun_of(table)}


def _rows_of(table: Table) -> tuple[str, ...]:
    words = words_of(table.name)
    return subject_of([word for word in words if word not in _LAYERS] or words)


class LinkFinder:
    def __init__(self, survey: Survey, tables: Sequence[Table], targets: Sequence[ProposedTarget]) -> None:
        self._survey, self._layout, self._tables = survey, survey.layout, tables
        self._targets = {each.table.location: each for each in targets}
        self._people = [each.table for each in targets if each.key and not each.original]
        self._keys = cache(self._key_at)
        self._at = {each.location: each for each in tables}
        self._copies = [each for each in targets if each.original and not each.table.unwritable]
        self._by_noun: dict[str, list[Table]] = defaultdict(list)
        for table in tables:
            target = self._targets.get(table.location)
            if not (table.unwritable or (target and target.original)) and (rows := _rows_of(table)):
                self._by_noun[rows[-1]].append(table)

    def _key_at(self, location: Location) -> str | None:
        return key_of(self._survey, self._at[location])

    def links(self) -> list[ProposedLink]:
        """List the references by which rows may lead to people, however indirectly."""
        named = {
            (table.location, column): candidates
            for table in self._tables
            for column in self._free_columns(table)
            if (candidates := self._candidates(table, column))
        }
        below = defaultdict[Location, list[Location]](list)
        for (location, _), candidates in named.items():
            for each in candidates:
                below[each.table.location].append(location)
        for key in (key for table in self._tables for key in self._layout.keys_from(table)):
            below[key.referred.location].append(key.table.location)
        near = {at for start in self._targets for at in closure(start, below.__getitem__)}
        found = list(self._inherited())
        taken = {(each.key.table.location, each.key.columns[0]) for each in found}
        for (location, column), candidates in named.items():
            if (location, column) not in taken and any(each.table.location in near for each in candidates):
                found += filter(None, [self._best(self._at[location], column, candidates)])
        return [each for each in found if not self._is_foreign_key(each.key)]

    def _is_foreign_key(self, key: ForeignKey) -> bool:
        return any(each[:2] == key[:2] for each in self._layout.keys_into(key.referred))

    def _inherited(self) -> Iterator[ProposedLink]:
        """Give the copy of a table of people the foreign keys of its original."""
        for copy in self._targets.values():
            for key in self._layout.keys_from(copy.original.table) if copy.original else ():
                if copy.table.columns.keys() >= set(key.columns) and not copy.table.unwritable:
                    yield ProposedLink(key._replace(table=copy.table, on_delete=""), f"as in {key.table.name}")

    def _free_columns(self, table: Table) -> list[str]:
        target = self._targets.get(table.location)
        taken = {name for key in self._layout.keys_from(table) for name in key.columns} | {*polymorphic_columns(table)}
        taken |= {*self._survey.sample(table).personal, (target and target.key) or ""}
        return [name for name, column in table.columns.items() if name not in taken and may_be_key(column)]

    def _candidates(self, table: Table, column: str) -> list[_Candidate]:
        stem, words = stem_of(column), words_of(column)
        if not stem or is_measure(words) or (is_id(column) and _rows_of(table)[-len(stem) :] == stem):
            return []
        tables = [each for each in self._by_noun.get(stem[-1], ()) if each != table]
        if is_id(column) and len(stem) == 1 and len(stem[0]) >= 3 and not tables:  # as in cust_id
            tables = [each for each in self._people if noun_of(each).startswith(stem[0]) and each != table]
            if tables:
                return [_Candidate(each, True) for each in tables]
        if tables and (is_id(column) or len(stem) == 1):
            return [_Candidate(each, _rows_of(each)[-len(stem) :] == stem) for each in tables]
        is_someone = (is_id(column) and (stem[-1] in _SOMEONE or is_role(stem))) or words[-1] in ("by", "uid")
        if is_someone or (is_id(column) and self._is_distinctive(table, column)):
            is_staff = stem[-1] in STAFF or is_role(words)
            return [
                _Candidate(each, False)
                for each in sorted(self._people, key=lambda t: (noun_of(t) in STAFF) != is_staff)
            ]
        return []

    def _values(self, table: Table, column: str) -> set[str]:
        return set(self._survey.sample(table).ids(column)) - {"", "0", "-1"}

    def _is_distinctive(self, table: Table, column: str) -> bool:
        return min(map(len, self._values(table, column)), default=0) >= _DISTINCTIVE

    def _best(self, table: Table, column: str, candidates: Sequence[_Candidate]) -> ProposedLink | None:
        values, fitting = self._values(table, column), []
        for each in self._with_spelling(table, column, candidates):
            if key := each.column or self._keys(each.table.location) or self._scoped_key(table, each.table):
                found = len(self._survey.found_in(each.table, key, values))
                if found >= (_LIKELY if each.is_named else _SURE) * len(values) and (values or each.is_named):
                    fitting.append((self._closeness(table, column, each), found, each, key))
        if not fitting:
            return None
        fitting.sort(key=lambda each: each[:2], reverse=True)
        (closeness, found, best, key), rivals = fitting[0], fitting[1:]
        why = f"{found} of {len(values)} sampled values are in {best.table.name}.{key}"
        # Of ``orders`` and ``purchase_orders``, the shorter name wins only for a table such as ``order_items``.
        decisive = None if is_named_for(table.name, best.table) or best.table in self._people else -1
        equal = (each for near, count, each, _ in rivals if near[:decisive] == closeness[:decisive] and count == found)
        rival = next((each.table for each in equal if not self._repeats(each.table, best.table, decisive)), None)
        is_proven = self._is_distinctive(table, column)
        if not values:
            why, doubt = f"it is named for {best.table.name}", "it has no values to compare"
        elif found < _SURE * len(values):
            doubt = "the others may be ids of another system"
        elif best.column and key != self._scoped_key(table, best.table) and not self._survey.is_unique(best.table, key):
            doubt = f"a value may repeat in {best.table.name}"
        elif not (best.is_named or is_proven):
            doubt = "its name does not say so, and numbers may agree by chance"
        elif rival and not is_proven:
            doubt = f"they fit {'.'.join(filter(None, (rival.schema, rival.name)))} as well"
        elif not is_proven and (own := self._namesake(table, best.table, candidates)):
            doubt = f"it may have ids of {own.name}, which is nearer"
        else:
            doubt = ""
        primary = self._layout.primary_key(best.table)
        scope = [name for name in primary if name != key] if key in primary else []
        return ProposedLink(ForeignKey(table, (column, *scope), best.table, (key, *scope)), why, doubt)

    def _scoped_key(self, table: Table, referred: Table) -> str | None:
        """Find the id in a key such as ``tenant_id, id``, if the referring table has the rest of that too."""
        primary = self._layout.primary_key(referred)
        own = next((name for name in named_keys(referred) if name in primary), None)
        return own if all(name == own or name in table.columns for name in primary) else None

    def _with_spelling(self, table: Table, column: str, candidates: Sequence[_Candidate]) -> Iterator[_Candidate]:
        """Prefer a column of the very name to the key: ``order_number`` and ``customer_key`` are seldom the ``id``."""
        for each in candidates:
            copies = (copy.table for copy in self._copies if copy.original and copy.original.table == each.table)
            spelled = (
                _Candidate(other, each.is_named, name)
                for other in (each.table, *copies)
                for name in other.columns
                if other != table and words_of(name) == words_of(column) and self._is_second_key(other, name)
            )
            own = self._keys(each.table.location)
            yield each if own and words_of(own) == words_of(column) else next(spelled, each)

    def _is_second_key(self, table: Table, column: str) -> bool:
        """Whether a column numbers a table's own rows, in another way than the key by which they are known."""
        target, stem = self._targets.get(table.location), stem_of(column)
        rows = _rows_of(target.original.table if target and target.original else table)
        known = target.key if target and target.key else self._keys(table.location)
        return column != known and may_be_key(table.columns[column]) and rows[-len(stem) :] == stem

    @staticmethod
    def _repeats(table: Table, best: Table, decisive: int | None) -> bool:
        """Whether a table with a longer name has all the columns of another, as a backup has."""
        return decisive is not None and table.columns.keys() >= best.columns.keys()

    def _namesake(self, table: Table, best: Table, candidates: Sequence[_Candidate]) -> Table | None:
        """Find a table in the column's own schema that has the name too, though the values fit another better."""
        near = (each.table for each in candidates if each.is_named and each.table.schema == table.schema)
        return next(near, None) if best.schema != table.schema else None

    def _closeness(self, table: Table, column: str, candidate: _Candidate) -> tuple[object, ...]:
        """Rank the tables that a column may refer to. ``stripe_charges`` is nearer to ``stripe_customers``."""
        theirs, stem = words_of(candidate.table.name), stem_of(column)
        others = set(theirs[: -len(stem)] if _rows_of(candidate.table) == subject_of(theirs) else theirs)
        shared = others & set(words_of(table.name))
        return candidate.is_named, candidate.table.schema == table.schema, len(shared), -len(others - shared)
