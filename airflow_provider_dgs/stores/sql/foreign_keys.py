"""What foreign keys mean for removing rows, for the writer, the deleter and the purger.

A row goes only if no staying row refers to it, unless the user allows cascades. Even then, nothing that the database
would change in turn may be under a legal hold.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from typing import Any

import sqlalchemy as sa

from airflow_provider_dgs.model.errors import InvalidError, names
from airflow_provider_dgs.model.pages import pages
from airflow_provider_dgs.model.places import Location, Protected, Removal
from airflow_provider_dgs.model.requests import holds_in_words
from airflow_provider_dgs.stores.ordering import closure
from airflow_provider_dgs.stores.sql.dialects.generic import Expression, SqlDatabase
from airflow_provider_dgs.stores.sql.tables import Key, Reference, Table, table_clause

_PAGE = 500
#: Some rows, each by the values of some columns, with the keys whose removal would reach it.
_Reached = dict[tuple[Any, ...], set[str]]


def source_of(database: SqlDatabase, reference: Reference) -> Location:
    """Return the table that has the referring rows. For a partition, that is the table at the top."""
    return database.locate(*reference.whole)


def referring_rows(
    database: SqlDatabase, reference: Reference, referred: sa.TableClause, columns: Iterable[str] = ()
) -> tuple[sa.FromClause, list[Expression]]:
    """Return the referring table under an alias, with some more columns, and what joins it to the referred one."""
    referring = table_clause(reference.schema, reference.table, {*reference.columns, *columns}).alias("dgs_other")
    return referring, database.joins(reference, referred, referring)


def is_in_the_way(reference: Reference, removal: Removal) -> bool:
    """Whether a row to which this key refers must be left alone."""
    if removal.blank is None:
        return not (removal.allow_cascade and reference.follows_delete)
    changes_it = not dict(removal.blank).keys().isdisjoint(reference.referred)
    return changes_it and not (removal.allow_cascade and reference.follows_update)


def clearable(referring: Table, reference: Reference, needed: Collection[str]) -> list[str]:
    """List the columns of a foreign key that can be set to NULL to open a loop. The ``needed`` ones find the row."""
    return [name for name in reference.columns if referring.columns[name].nullable and name not in needed]


def in_layers(
    keys: Sequence[str], referrers: Mapping[str, set[str | None]], *, rows_stay: bool
) -> tuple[list[list[str]], list[str]]:
    """Order the rows of a table that refers to itself, referring ones first. Also return those that must stay.

    :param referrers: For each key, those of the rows that refer to it.
    :param rows_stay: Whether rows are only blanked, and so go on referring.
    """
    going, stuck, refers_to = set(keys), [], defaultdict(list)
    for key, others in referrers.items():
        for other in others:
            refers_to[other].append(key)
    staying = [other for other in refers_to if other not in going or rows_stay]
    while staying:
        for key in refers_to[staying.pop()]:
            if key in going:
                going.remove(key)
                stuck.append(key)
                staying.append(key)
    waits = {key: len(referrers.get(key, set()) - {key}) for key in keys if key in going}
    layers, layer = [], [key for key, count in waits.items() if not count]
    while layer:
        layers.append(layer)
        freed = []
        for key in (key for other in layer for key in refers_to.get(other, ()) if key != other and key in waits):
            waits[key] -= 1
            if not waits[key]:
                freed.append(key)
        layer = freed
    return [*layers, [key for key, count in waits.items() if count]], stuck  # rows in a cycle go together


@dataclass(frozen=True)
class _Hop:
    """A foreign key that a change of the referred table reaches."""

    reference: Reference
    referred_at: Location
    referred: Table = field(compare=False)
    #: The columns that the database would change in the referring rows. None if those would have to go.
    changed: frozenset[str] | None
    #: Whether the database makes that change itself. Otherwise it refuses the first.
    is_followed: bool = field(compare=False)


class Cascades:
    """Follows a removal from table to table. It reads each table's references once."""

    def __init__(self, database: SqlDatabase) -> None:
        self._database = database
        self._hops: dict[object, list[_Hop]] = {}
        self._tables: dict[Reference, Table] = {}

    def reach(
        self, table: Table, reference: Reference, changed: frozenset[str] | None = None
    ) -> tuple[set[Location], set[Location]]:
        """Return the tables that the database may change when it follows a delete, or a change, along a reference.

        Also return those of them whose rows stay and lose a value, as by ``ON DELETE SET NULL``.
        """
        hops = closure(
            _hop(table, reference, changed), lambda hop: (each for each in self.after(hop) if each.is_followed)
        )
        tables = {hop: source_of(self._database, hop.reference) for hop in hops}
        return set(tables.values()), {at for hop, at in tables.items() if hop.changed}

    def start(self, table: Table, changed: frozenset[str] | None) -> list[_Hop]:
        """List the foreign keys that a change of some columns concerns or, for None, a delete."""
        if (name := (table.location, changed)) not in self._hops:
            self._database.require_known_references(table, changed)
            self._hops[name] = [
                _hop(table, each, changed)
                for each in self._database.references(table)
                if changed is None or not changed.isdisjoint(each.referred)
            ]
        return self._hops[name]

    def after(self, hop: _Hop) -> list[_Hop]:
        return self.start(self.referring(hop), hop.changed)

    def referring(self, hop: _Hop) -> Table:
        if (reference := hop.reference) not in self._tables:
            if (table := self._database.find(reference.schema, reference.table)) is None:
                raise InvalidError(
                    f"The table {reference.table!r} has a foreign key that leads to {hop.referred_at}, but cannot "
                    "be searched for rows under a legal hold. Let the connection's user read it."
                )
            self._tables[reference] = table
        return self._tables[reference]


def _hop(table: Table, reference: Reference, changed: frozenset[str] | None) -> _Hop:
    if changed is not None:
        return _Hop(reference, table.location, table, frozenset(reference.columns), reference.follows_update)
    effect = frozenset(reference.columns) if reference.detaches else None
    return _Hop(reference, table.location, table, effect, reference.follows_delete)


class HeldDependants:
    """Finds the rows that cannot be removed without the database changing, or tripping over, a held row.

    Use it in the transaction that removes, after locking the rows.
    """

    def __init__(self, database: SqlDatabase, key: Key, protected: Protected) -> None:
        self._database = database
        self._key = key
        self._protected = protected
        self._cascades = Cascades(database)
        self._keys: dict[Location, Key | None] = {}
        self._held: dict[str, set[int]] = defaultdict(set)

    def find(self, keys: Sequence[str], changed: frozenset[str] | None) -> dict[str, set[int]]:
        """Return the keys from which foreign keys lead to a held row, each with the holds.

        :param changed: The columns that are to change, or None if the rows are to be deleted.
        """
        first = self._towards_holds(self._cascades.start(self._key.table, changed))
        todo = [(hop, self._start(hop, keys)) for hop in first]
        seen: dict[_Hop, _Reached] = defaultdict(partial(defaultdict, set))
        while todo:
            hop, reached = todo.pop()
            before = seen[hop]
            fresh = {values: new for values, origins in reached.items() if (new := origins - before[values])}
            for values, origins in fresh.items():
                before[values] |= origins
            for some in pages(fresh, _PAGE // len(hop.reference.columns)):
                todo += self._follow(hop, {values: fresh[values] for values in some})
        return dict(self._held)

    def _towards_holds(self, hops: Sequence[_Hop]) -> list[_Hop]:
        return [hop for hop in hops if any(map(self._may_be_held, closure(hop, self._cascades.after)))]

    def _may_be_held(self, hop: _Hop) -> bool:
        return bool(self._protected.on_table(source_of(self._database, hop.reference)) or self._key_of(hop))

    def _key_of(self, hop: _Hop) -> Key | None:
        if (location := source_of(self._database, hop.reference)) not in self._keys:
            columns = self._protected.key_of(location)
            self._keys[location] = Key(self._cascades.referring(hop), columns) if columns else None
        return self._keys[location]

    def _start(self, hop: _Hop, keys: Sequence[str]) -> _Reached:
        reached = defaultdict(set)
        for place, values in _values_at(self._database, self._key, keys, hop.reference.referred):
            reached[_hashable(values)].add(str(place))
        return reached

    def _follow(self, hop: _Hop, reached: _Reached) -> list[tuple[_Hop, _Reached]]:
        """Note the held rows among those that refer to ``reached``, and return what may refer to them in turn."""
        key, onward = self._key_of(hop), self._towards_holds(self._cascades.after(hop))
        whole = self._protected.on_table(location := source_of(self._database, hop.reference))
        wanted = list(dict.fromkeys([*(key.names if key else ()), *(n for o in onward for n in o.reference.referred)]))
        further: list[tuple[_Hop, _Reached]] = [(each, defaultdict(set)) for each in onward]
        for rows in pages(self._rows(hop, list(reached), wanted), 20 * _PAGE):
            places: dict[str, set[str]] = defaultdict(set)
            for values, row in rows:
                # The database may take several spellings for one value, so a row can match under another.
                origins = reached.get(values) or set().union(*reached.values())
                self._note(origins, whole)
                if key and (place := key.of_row([row[name] for name in key.names])) is not None:
                    places[place] |= origins
                for each, found in further:
                    found[_hashable([row[name] for name in each.reference.referred])] |= origins
            for place, holds in self._protected.on_rows(location, places.keys()).items() if places else ():
                self._note(places[place], holds)
        return further

    def _note(self, keys: set[str], holds: set[int]) -> None:
        for key in keys if holds else ():
            self._held[key] |= holds

    def _rows(
        self, hop: _Hop, referred: list[tuple[Any, ...]], wanted: list[str]
    ) -> Iterator[tuple[tuple[Any, ...], dict[str, Any]]]:
        """Yield the ``wanted`` columns of each referring row, after the values that it refers to."""
        reference, width = hop.reference, len(hop.reference.referred)
        parent = hop.referred.clause().alias("dgs_parent")
        child = self._cascades.referring(hop).clause().alias("dgs_child")
        columns = [parent.c[name] for name in reference.referred]
        joined = [a == child.c[b] for a, b in zip(columns, reference.columns, strict=True)]
        matches = [
            sa.and_(*(column == _as_read(value) for column, value in zip(columns, values, strict=True)))
            for values in referred
        ]
        query = sa.select(*_labelled([*columns, *(child.c[name] for name in wanted)])).distinct()
        for row in self._database.connection.execute(query.where(sa.or_(*matches), *joined)):
            yield _hashable(row[:width]), dict(zip(wanted, row[width:], strict=True))


@contextmanager
def sparing_held_rows(
    database: SqlDatabase,
    key: Key,
    keys: Sequence[str],
    written: Collection[str],
    protected: Protected,
    references: Sequence[Reference],
) -> Iterator[None]:
    """Raise if the write within has changed a held row through ``ON UPDATE``. Enter it in the write's transaction."""
    referred = {name for each in references if each.follows_update for name in each.referred}
    if not (columns := sorted(referred.intersection(written))):
        yield
        return
    held = HeldDependants(database, key, protected).find(keys, frozenset(columns))
    before = dict(_values_at(database, key, held, columns))
    yield
    after = dict(_values_at(database, key, held, columns))
    if holds := {hold for place, on_row in held.items() if before.get(place) != after.get(place) for hold in on_row}:
        raise InvalidError(
            f"Changing {names(columns)} in {key.table.location} would change, through a foreign key, rows that are "
            f"under {holds_in_words(holds)}. These rows were rolled back. Leave such items out until the hold is "
            "released."
        )


def _values_at(
    database: SqlDatabase, key: Key, keys: Collection[str], columns: Sequence[str]
) -> Iterator[tuple[str | None, Sequence[Any]]]:
    """Yield the key and some columns of each row at the keys."""
    clause, width = key.table.clause(), len(key.names)
    query = sa.select(*_labelled([clause.c[name] for name in (*key.names, *columns)]))
    for some in pages(keys, database.page_size(key)):
        for row in database.connection.execute(query.where(database.matching(clause, key, some))):
            yield key.of_row(row[:width]), row[width:]


def _labelled(columns: Sequence[Expression]) -> list[sa.Label[Any]]:
    return [column.label(f"c{number}") for number, column in enumerate(columns)]


def _hashable(values: Sequence[Any]) -> tuple[Any, ...]:
    return tuple(bytes(value) if isinstance(value, (memoryview, bytearray)) else value for value in values)


def _as_read(value: Any) -> sa.BindParameter[Any]:
    return sa.bindparam(None, value, type_=sa.types.NullType())
