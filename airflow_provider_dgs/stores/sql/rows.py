"""Find, fetch, write and remove a table's rows by key. Changes go inside ``KeyedRows.transaction``."""

from __future__ import annotations

import unicodedata
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, nullcontext, suppress
from functools import cached_property
from typing import Any

import pyarrow as pa
import sqlalchemy as sa

from airflow_provider_dgs.model.defaults import SCAN_ROWS
from airflow_provider_dgs.model.errors import DgsError, InvalidError, names
from airflow_provider_dgs.model.fault_points import fault_point
from airflow_provider_dgs.model.pages import pages
from airflow_provider_dgs.model.places import Location, Protected, Removal
from airflow_provider_dgs.records.tables import BLOCK_BYTES
from airflow_provider_dgs.stores.base import (
    CHANGED_MEANWHILE,
    SEVERAL_ROWS,
    STILL_THERE,
    RowsAt,
    require_unmoved,
    rows_at,
)
from airflow_provider_dgs.stores.sql import blanking, foreign_keys
from airflow_provider_dgs.stores.sql.connect import naming_misfits, sql_errors
from airflow_provider_dgs.stores.sql.dialects.generic import NO_ROW, Expression, SqlDatabase, literal_sql
from airflow_provider_dgs.stores.sql.tables import Key, Reference

KEPT = f"{STILL_THERE} (a trigger or rule may be keeping it)"
_SEAL = "dgs_seal"
_MEASURED_ROWS = 100
_FIRST_KEYS = 100


class KeyedRows:
    def __init__(self, database: SqlDatabase, key: Key) -> None:
        self.database = database
        self.key = key
        self.table = key.table
        self.clause = key.table.clause()
        self._by_integer = [column.kind for column in key.columns] == ["integer"]
        #: The keys at which a locking look of this transaction found no row. Nothing keeps one from arriving there.
        self._vacant: set[str] = set()
        #: Where rows cannot be locked: by key, the columns that such a look read, and the row's seal of them.
        self._seals: dict[str | None, tuple[tuple[str, ...], str]] = {}

    @cached_property
    def references(self) -> list[Reference]:
        return self.database.references(self.table)

    @fault_point("sql.transaction")
    @contextmanager
    def transaction(self, doing: str, *, seconds: float) -> Iterator[None]:
        errors = sql_errors(self.database.connection.engine, f"{doing} {self.table.location}")
        self._vacant, self._seals = set(), {}
        with errors, self.database.transaction(self.table, seconds=seconds):
            yield

    @contextmanager
    def reading(self, doing: str = "Reading") -> Iterator[None]:
        """Read what is committed, without waiting for writers."""
        with sql_errors(self.database.connection.engine, f"{doing} {self.table.location}"):
            self.database.begin_read()
            try:
                yield
            finally:
                self.database.connection.rollback()

    def page_size(self, most: int) -> int:
        """Choose a page size: ``most``, or less if the table's first rows are wide. Call it outside any transaction."""
        query, count, size = self.database.limited(sa.select(self.clause), _MEASURED_ROWS), 0, 0
        with suppress(DgsError), self.reading():  # if the table cannot be read, the work that follows says why
            for table in self.database.stream(query, {}, _MEASURED_ROWS):
                count, size = count + len(table), size + table.nbytes
        return min(most, max(BLOCK_BYTES * count // size, 1)) if count and size else most

    def current_columns(self) -> frozenset[str]:
        """List the table's columns afresh, since one may have been added."""
        return frozenset((self.database.find(self.table.schema, self.table.name) or self.table).columns)

    def pages(self, keys: Iterable[str]) -> Iterator[list[str]]:
        return pages(keys, self.database.page_size(self.key))

    def at(self, keys: Sequence[str]) -> Expression:
        """Return the condition for the rows at one page of keys."""
        return self.database.matching(self.clause, self.key, keys)

    def _select(self, keys: Sequence[str], *conditions: sa.ColumnElement[bool], lock: bool = False) -> list[str | None]:
        query = sa.select(*(self.clause.c[name] for name in self.key.names))
        query = query.where(self.at(keys), *conditions)
        result = self.database.connection.execute(self.database.locking(query) if lock else query)
        if self._by_integer:
            return list(map(str, result.scalars().all()))
        return [self.key.of_row(row) for row in result]

    def find(
        self, keys: Sequence[str], *conditions: sa.ColumnElement[bool], lock: bool = False
    ) -> dict[str, list[str | None]]:
        """Map each key that the database finds rows for to the keys of those rows, as it spells them."""
        found: dict[str, list[str | None]] = {}
        todo = list(self.pages(keys))
        while todo:
            some = todo.pop()
            spelled = self._select(some, *conditions, lock=lock)
            if len(some) == 1 and spelled:
                found[some[0]] = spelled
            elif set(some).issuperset(spelled):
                for key in spelled:
                    found.setdefault(str(key), []).append(key)
            else:  # the database takes two spellings for one key, so find out which
                todo += [some[: len(some) // 2], some[len(some) // 2 :]]
        return found

    def look(self, places: list[str], columns: Sequence[str], *, lock: bool = False) -> RowsAt:
        """Fetch some columns of the rows at the places, within the caller's transaction.

        :param lock: Have ``remove`` take only the rows that are found now, and only while they stay as they are.
        """
        key = self.key
        key.require_current(places)
        selected = sa.select(*(self.clause.c[name] for name in (*key.names, *columns) if name in self.table.columns))
        if sealed := self._sealed(columns) if lock and not self.database.locks_rows else ():
            selected = selected.add_columns(self._seal(sealed).label(_SEAL))

        def found() -> Iterator[tuple[Sequence[str | None], pa.Table]]:
            for some in self.pages(places):
                query = selected.where(self.at(some))
                for table in self.database.stream(self.database.locking(query) if lock else query, {}, SCAN_ROWS):
                    own = key.of_rows([table[name] for name in key.names])
                    if sealed:
                        self._seals.update(zip(own, ((sealed, seal) for seal in table[_SEAL].to_pylist()), strict=True))
                    yield own, table

        rows = rows_at(found(), wanted := set(places), columns)
        if lock:
            self._vacant |= wanted
            self._vacant.difference_update(rows.places)
        return rows

    def _sealed(self, columns: Sequence[str]) -> tuple[str, ...]:
        """Choose the columns of a seal. Removing one row may clear another's reference to it, which is no change."""
        own = (each for each in self.references if self.table.location in self.database.referrers(each))
        cleared = {name for each in own for name in each.columns}
        return (*self.key.names, *(name for name in columns if name in self.table.columns and name not in cleared))

    def _seal(self, columns: Sequence[str]) -> Expression:
        return self.database.seal(self.clause, (self.table.columns[name] for name in columns))

    def _as_seen(self, keys: Sequence[str]) -> Iterator[Expression]:
        """Yield conditions for the rows at some keys. A row that could not be locked meets none if it has changed."""
        if self.database.locks_rows:
            yield from map(self.at, self.pages(keys))
            return
        alike: dict[tuple[str, ...], dict[str, str]] = defaultdict(dict)
        for key in keys:
            columns, seal = self._seals.pop(key)
            alike[columns][key] = seal
        for columns, seals in alike.items():
            for some in pages(seals, self.database.page_size(self.key) // 2):  # the seals are parameters too
                yield sa.and_(self.at(some), self.database.text_in(self._seal(columns), [seals[key] for key in some]))

    @fault_point("sql.respell")
    def respell(self, keys: list[str]) -> list[str]:
        """Spell keys as existing rows do, so that one row is always one place."""
        if self.key.exact or not self.database.respells_keys:
            return keys
        found = self.find(keys)
        self.database.connection.rollback()
        spelled = [key if (own := found.get(key, [key])[0]) is None else own for key in keys]
        if any(_has_other_letters(key, own) for key, own in zip(keys, spelled, strict=True) if key != own):
            raise self._spelled_otherwise("accents")
        return spelled

    def _spelled_otherwise(self, how: str) -> InvalidError:
        return InvalidError(
            f"{self.table.location} takes a value of {names(self.key.names)} for that of a row which is spelled "
            f"otherwise, as in {how}, and may be someone else's. These rows were not written. Spell such keys alike "
            "in a transform, or give the column a binary collation."
        )

    @fault_point("sql.write")
    def write(
        self,
        keys: Sequence[str],
        rest: Mapping[str, pa.ChunkedArray],
        protected: Protected | None,
        read_back: Sequence[str] = (),
    ) -> None:
        """Upsert, then make sure that each key finds its row and no other, since deletion will rely on that.

        :param read_back: The keys whose rows nobody else may change before the commit, even if they are left alone.
        """
        self._vacant.difference_update(keys)
        for key in keys if self._seals else ():
            self._seals.pop(key, None)
        is_guarded = self.database.guards_key(self.key)
        existing = self._any_of(keys) if is_guarded else self._existing(keys)
        if existing and self.database.excludes_others:  # otherwise all are locked
            for some in self.pages(read_back):
                self._select(some, lock=True)
        sparing = protected and foreign_keys.sparing_held_rows(
            self.database, self.key, keys, rest, protected, self.references
        )
        with sparing or nullcontext(), naming_misfits(self.database, self.table):
            is_whole = self.database.upsert(self.key, keys, rest, existing)
        if not is_whole:
            raise InvalidError(
                f"A trigger or conflict rule of {self.table.location} skipped an update, so a row kept the data of "
                "its earlier item. These rows were rolled back. Leave such items out in a transform."
            )
        if not (is_guarded and self.database.guards_key(self.key)):  # again, now that nobody can alter the table
            self._require_kept(keys)

    def _any_of(self, keys: Sequence[str]) -> list[str]:
        """Find one of the keys that has a row. In a reload, the first few settle it."""
        first = sa.select(*(self.clause.c[name] for name in self.key.names))
        for some in filter(None, [keys[:_FIRST_KEYS], *self.pages(keys[_FIRST_KEYS:])]):
            # With a plain LIMIT, the planner would scan the table in the hope of an early match.
            found = first.where(self.at(some)).cte().prefix_with("MATERIALIZED")
            if row := self.database.connection.execute(sa.select(found).limit(literal_sql(1))).first():
                return [str(self.key.of_row(row))]
        return []

    def _existing(self, keys: Sequence[str]) -> Collection[str]:
        """Find the keys that have a row. Where only row locks keep a deleter waiting, unchanged rows get one here."""
        existing = self.find(keys, lock=not self.database.excludes_others)
        if any(len(rows) > 1 for rows in existing.values()):
            raise InvalidError(
                f"{self.table.location} has several rows for one value of {names(self.key.names)}, so that is no key. "
                "These rows were not written. Remove the duplicates, or choose another key."
            )
        if not (self.key.exact or self.database.respells_keys) and (
            any(rows != [key] for key, rows in existing.items()) or any(map(self._has_repeats, self.pages(existing)))
        ):
            raise self._spelled_otherwise("letter case or trailing spaces")
        return existing.keys()

    def _require_kept(self, keys: Sequence[str]) -> None:
        if not all(map(self._has_one_row_each, self.pages(keys))):
            raise InvalidError(
                f"{self.table.location} did not keep every key as it was written: it rounds, trims or folds "
                f"{names(self.key.names)}, or a trigger changes or skips rows. Such rows could not be deleted, so "
                "they were rolled back. Give keys in the form that the table stores."
            )
        if not self.key.exact and any(map(self._has_repeats, self.pages(keys))):
            raise InvalidError(
                f"The key {names(self.key.names)} is repeated among the items for {self.table.location}, which takes "
                "different spellings for one key. These rows were rolled back. Remove the repeats in a transform."
            )

    def _has_one_row_each(self, keys: Sequence[str]) -> bool:
        if not self._by_integer:
            spelled = self._select(keys)
            return len(spelled) == len(keys) and set(spelled) == set(keys)
        # An integer has one spelling, so counting will do.
        query = sa.select(sa.func.count(), sa.func.count(self.clause.c[self.key.names[0]].distinct()))
        counts = self.database.connection.execute(query.where(self.at(keys)))
        return tuple(counts.one()) == (len(keys), len(keys))

    def _has_repeats(self, keys: Sequence[str]) -> bool:
        query = sa.select(sa.func.count()).where(self.at(keys))
        query = query.group_by(*(self.clause.c[name] for name in self.key.names)).having(sa.func.count() > 1)
        return self.database.connection.scalar(query.limit(1)) is not None

    @fault_point("sql.remove")
    def remove(self, keys: Sequence[str], removal: Removal) -> dict[str, str]:
        """Delete or blank what can be without touching another row. Returns the other keys, each with the reason."""
        self.table.require(
            dict(removal.blank or ()), "to blank; put it back, or if its data is gone set the items DELETED"
        )
        self.key.require_current(keys)
        if not self.database.locks_rows:
            self.look([key for key in keys if key not in self._seals and key not in self._vacant], (), lock=True)
        blocked = {}
        found = self.find(keys, lock=True)
        for key, rows in found.items():
            if len(rows) > 1:
                blocked[key] = SEVERAL_ROWS
            elif rows != [key]:
                blocked[key] = "the row at its key is spelled differently now, and may be someone else's"
            elif key in self._vacant:
                blocked[key] = CHANGED_MEANWHILE
        changed = None if removal.blank is None else frozenset(dict(removal.blank))
        if found:
            self.database.require_known_references(self.table, changed)
        if removal.protected and self.references:
            dependants = foreign_keys.HeldDependants(self.database, self.key, removal.protected)
            held = dependants.find(list(found.keys() - blocked), changed)
            removal.protected.kept.update(held)
            blocked |= dict.fromkeys(held, "rows under a legal hold depend on it")
        free = [key for key in found if key not in blocked]
        referrers: dict[str, set[str | None]] = defaultdict(set)
        for reference in self.references:
            if foreign_keys.is_in_the_way(reference, removal):
                self._check(reference, free, blocked, referrers)
        going = [key for key in free if key not in blocked]
        layers, stuck = foreign_keys.in_layers(going, referrers, rows_stay=removal.blank is not None)
        blocked |= dict.fromkeys(stuck, "rows of the same table that are not revoked refer to it")
        if blocked and not self.key.exact:  # the key of a going row may also match one that must stay
            found = self.find([key for layer in layers for key in layer])
            blocked |= {key: SEVERAL_ROWS for key, rows in found.items() if rows != [key]}
            layers = [[key for key in layer if key not in blocked] for layer in layers]
        for layer in layers:
            for condition in self._as_seen(layer):
                self._apply(condition, removal)
        return blocked

    def _check(
        self, reference: Reference, keys: list[str], blocked: dict[str, str], referrers: dict[str, set[str | None]]
    ) -> None:
        """Block rows that another table refers to. Within the table, note who refers to whom."""
        is_same_table = self.table.location in self.database.referrers(reference)
        columns = self.key.names if is_same_table else ()
        other, joined = foreign_keys.referring_rows(self.database, reference, self.clause, columns)
        width = len(self.key.names)
        for some in self.pages(keys):
            if is_same_table:
                both = [table.c[name] for table in (self.clause, other) for name in self.key.names]
                query = sa.select(*both).where(self.at(some), *joined)
                for row in self.database.connection.execute(query):
                    referrers[str(self.key.of_row(row[:width]))].add(self.key.of_row(row[width:]))
            else:
                for key in self._select(some, sa.exists().where(*joined)):
                    blocked[str(key)] = _refers(reference)

    def _apply(self, condition: Expression, removal: Removal) -> None:
        if removal.blank is None:
            self.database.connection.execute(sa.delete(self.clause).where(condition))
        elif removal.blank:
            values = blanking.overwrites(self.database, self.table, removal.blank)
            self.database.connection.execute(sa.update(self.clause).where(condition).values(values))

    def probe(self, removal: Removal) -> None:
        """Fail if the removal could not work for any row, such as for lack of a privilege."""
        if removal.blank is None:
            self.database.connection.execute(sa.delete(self.clause).where(NO_ROW))
        elif removal.blank:
            same = {name: self.clause.c[name] for name, _ in removal.blank}
            self.database.connection.execute(sa.update(self.clause).where(NO_ROW).values(same))

    def remaining(self, keys: Sequence[str], removal: Removal) -> set[str]:
        """Read back: the keys whose row is still there, or still not blank."""
        if removal.blank is None:
            return set(self.find(keys))
        return set(self.find(keys, self.is_unblanked(removal.blank))) if removal.blank else set()

    def is_unblanked(self, blank: Iterable[tuple[str, Any]]) -> Expression:
        return blanking.is_unblanked(self.database, self.table, self.clause, blank)


def reopen(database: SqlDatabase, conn_id: str, location: Location, key: Sequence[str]) -> KeyedRows:
    """Open the table that was written. If it is not there, its rows cannot be shown to be gone."""
    with sql_errors(database.connection.engine, f"Looking for {location}"):
        database.connection.rollback()
        schema = database.schema_of(location)
        here, table = database.locate(schema, location.name), database.find(schema, location.name)
    require_unmoved(conn_id, location, here)
    if table is None or table.location != location or table.is_view:
        raise InvalidError(
            f"The table {location} is missing, which does not prove that its rows are gone. Restore it. "
            "If it was renamed, use `dgs resources rebind`; if it was dropped for good, `dgs resources forget`."
        )
    if table.unwritable and not table.root:
        raise InvalidError(f"Rows cannot be deleted from {location} for certain: {table.unwritable}. Change it back.")
    rows = KeyedRows(database, Key(table, key))
    with sql_errors(database.connection.engine, f"Looking for what refers to {location}"):
        rows.references = database.references(table)
    return rows


def _refers(reference: Reference) -> str:
    other = ", or run the writer with allow_cascade=True" if reference.follows_delete else ""
    return f"rows that stay in {reference.whole[1]!r} refer to it by {names(reference.columns)} (delete those{other})"


def _has_other_letters(key: str, stored: str) -> bool:
    """Whether two spellings differ outside ASCII in more than letter case, as ``jose`` and ``josé`` do."""
    folded = (unicodedata.normalize("NFD", each.casefold()).replace(" ", "") for each in (key, stored))
    return not (key + stored).isascii() and len(set(folded)) > 1
