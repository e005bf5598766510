"""Find the rows that cannot be removed without the database changing, or tripping over, a row under a legal hold."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import sqlalchemy as sa

from airflow_provider_dgs.model.errors import InvalidError
from airflow_provider_dgs.model.pages import pages
from airflow_provider_dgs.model.places import Location, Protected, Removal
from airflow_provider_dgs.stores.sql.dialects.generic import SqlDatabase
from airflow_provider_dgs.stores.sql.keys import Key
from airflow_provider_dgs.stores.sql.tables import Reference, Table

_PAGE = 500
#: Some rows, each by the values of some columns, with the keys whose removal would reach it.
_Reached = dict[tuple[Any, ...], set[str]]


@dataclass(frozen=True)
class _Referrer:
    """A foreign key that a removal can reach."""

    reference: Reference
    parent: Table
    table: Table
    #: The columns that the database would change in its rows. None if they would have to go.
    changed: frozenset[str] | None

    @property
    def location(self) -> Location:
        return (self.table.root or self.table).location

    @property
    def name(self) -> tuple[object, ...]:
        return self.parent.location, self.reference, self.changed


class Dependants:
    """Use it in the transaction that removes, after locking the rows."""

    def __init__(self, database: SqlDatabase, key: Key, protected: Protected) -> None:
        self._database = database
        self._key = key
        self._protected = protected
        self._next: dict[object, list[_Referrer]] = {}
        self._keys: dict[Location, Key | None] = {}
        self._held: dict[str, set[int]] = defaultdict(set)

    def held(self, keys: Sequence[str], removal: Removal) -> dict[str, set[int]]:
        """The keys from which foreign keys lead to a held row, each with the holds."""
        changed = None if removal.blank is None else frozenset(dict(removal.blank))
        todo = [(each, self._start(each, keys)) for each in self._referrers(self._key.table, changed)]
        seen: dict[object, _Reached] = defaultdict(partial(defaultdict, set))
        while todo:
            referrer, reached = todo.pop()
            before = seen[referrer.name]
            fresh = {values: new for values, own in reached.items() if (new := own - before[values])}
            for values, own in fresh.items():
                before[values] |= own
            for some in pages(fresh, _PAGE // len(referrer.reference.columns)):
                todo += self._follow(referrer, {values: fresh[values] for values in some})
        return dict(self._held)

    def _all_referrers(self, table: Table, changed: frozenset[str] | None) -> list[_Referrer]:
        if (name := (table.location, changed)) not in self._next:
            self._next[name] = [
                _Referrer(each, table, self._table(each), _effect(each, changed))
                for each in self._database.references(table)
                if changed is None or not changed.isdisjoint(each.referred)
            ]
        return self._next[name]

    def _table(self, reference: Reference) -> Table:
        if (table := self._database.find(reference.schema, reference.table)) is None:
            raise InvalidError(
                f"The table {reference.table!r} has a foreign key that leads to {self._key.table.location}, but cannot "
                "be searched for rows under a legal hold. Let the connection's user read it."
            )
        return table

    def _referrers(self, table: Table, changed: frozenset[str] | None) -> list[_Referrer]:
        """Those that lead to a table in which something may be held."""
        return [each for each in self._all_referrers(table, changed) if any(map(self._may_be_held, self._beyond(each)))]

    def _beyond(self, first: _Referrer) -> Iterator[_Referrer]:
        seen, todo = {first.name}, [first]
        while todo:
            yield (referrer := todo.pop())
            new = [each for each in self._all_referrers(referrer.table, referrer.changed) if each.name not in seen]
            seen.update(each.name for each in new)
            todo += new

    def _may_be_held(self, referrer: _Referrer) -> bool:
        return bool(self._protected.on_table(referrer.location) or self._key_of(referrer))

    def _key_of(self, referrer: _Referrer) -> Key | None:
        if referrer.location not in self._keys:
            names = self._protected.key_of(referrer.location)
            self._keys[referrer.location] = Key(referrer.table, names) if names else None
        return self._keys[referrer.location]

    def _start(self, referrer: _Referrer, keys: Sequence[str]) -> _Reached:
        clause, width, reached = self._key.table.clause(), len(self._key.names), defaultdict(set)
        columns = _labelled([clause.c[name] for name in (*self._key.names, *referrer.reference.referred)])
        for some in pages(keys, self._database.page_size(self._key)):
            query = sa.select(*columns).where(self._database.matching(clause, self._key, some))
            for row in self._database.connection.execute(query):
                reached[_hashable(row[width:])].add(str(self._key.of_row(row[:width])))
        return reached

    def _follow(self, referrer: _Referrer, reached: _Reached) -> list[tuple[_Referrer, _Reached]]:
        """Note the held rows among those that refer to ``reached``, and return what may refer to them in turn."""
        key, onward = self._key_of(referrer), self._referrers(referrer.table, referrer.changed)
        whole = self._protected.on_table(referrer.location)
        names = list(dict.fromkeys([*(key.names if key else ()), *(n for o in onward for n in o.reference.referred)]))
        further: list[tuple[_Referrer, _Reached]] = [(each, defaultdict(set)) for each in onward]
        for rows in pages(self._rows(referrer, list(reached), names), 20 * _PAGE):
            places: dict[str, set[str]] = defaultdict(set)
            for values, row in rows:
                # The database may take several spellings for one value, so a row can match under another.
                origins = reached.get(values) or set().union(*reached.values())
                self._note(origins, whole)
                if key and (place := key.of_row([row[name] for name in key.names])) is not None:
                    places[place] |= origins
                for each, found in further:
                    found[_hashable([row[name] for name in each.reference.referred])] |= origins
            for place, holds in self._protected.on_rows(referrer.location, places.keys()).items() if places else ():
                self._note(places[place], holds)
        return further

    def _note(self, keys: set[str], holds: set[int]) -> None:
        for key in keys if holds else ():
            self._held[key] |= holds

    def _rows(
        self, referrer: _Referrer, referred: list[tuple[Any, ...]], names: list[str]
    ) -> Iterator[tuple[tuple[Any, ...], dict[str, Any]]]:
        """Each referring row's columns ``names``, with the values that it refers to."""
        reference, width = referrer.reference, len(referrer.reference.referred)
        parent, child = referrer.parent.clause().alias("dgs_parent"), referrer.table.clause().alias("dgs_child")
        columns = [parent.c[name] for name in reference.referred]
        joined = [a == child.c[b] for a, b in zip(columns, reference.columns, strict=True)]
        matches = [
            sa.and_(*(column == _as_read(value) for column, value in zip(columns, values, strict=True)))
            for values in referred
        ]
        query = sa.select(*_labelled([*columns, *(child.c[name] for name in names)])).distinct()
        for row in self._database.connection.execute(query.where(sa.or_(*matches), *joined)):
            yield _hashable(row[:width]), dict(zip(names, row[width:], strict=True))


def _effect(reference: Reference, changed: frozenset[str] | None) -> frozenset[str] | None:
    return None if changed is None and not reference.detaches else frozenset(reference.columns)


def _labelled(columns: Sequence[sa.ColumnElement[Any]]) -> list[sa.Label[Any]]:
    return [column.label(f"c{number}") for number, column in enumerate(columns)]


def _hashable(values: Sequence[Any]) -> tuple[Any, ...]:
    return tuple(bytes(value) if isinstance(value, (memoryview, bytearray)) else value for value in values)


def _as_read(value: Any) -> sa.BindParameter[Any]:
    return sa.bindparam(None, value, type_=sa.types.NullType())
