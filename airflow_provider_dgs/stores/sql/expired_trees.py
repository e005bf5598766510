"""Remove some expired rows in one transaction, each with its *tree*: the rows that belong to it, however deep.

A tree goes or stays as a whole. So a row that must stay, or one that refers into the tree and cannot let go of it,
keeps the expired row at the top and all else that belongs to that.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain
from typing import Any

import sqlalchemy as sa

from airflow_provider_dgs.model.errors import names
from airflow_provider_dgs.model.places import Location
from airflow_provider_dgs.model.ties import KeyReference, Ties
from airflow_provider_dgs.stores.expiring import BLOCKED, Expiry, Swept, first_reason
from airflow_provider_dgs.stores.ordering import referring_first
from airflow_provider_dgs.stores.purging import CommitGuard, OvertakenError, PurgeScope, PurgeTerms, Staged
from airflow_provider_dgs.stores.selection import Selection
from airflow_provider_dgs.stores.sql import blanking, foreign_keys, key_values
from airflow_provider_dgs.stores.sql.candidates import list_bytes
from airflow_provider_dgs.stores.sql.dialects.generic import Expression, none_of
from airflow_provider_dgs.stores.sql.foreign_keys import Cascades, source_of
from airflow_provider_dgs.stores.sql.key_values import KeyValue
from airflow_provider_dgs.stores.sql.purge import TablePurger
from airflow_provider_dgs.stores.sql.signatures import RowGroup
from airflow_provider_dgs.stores.sql.tables import Reference
from airflow_provider_dgs.stores.sql.tied_rows import Named, TiedRows, columns_to_clear

#: The signatures of the expired rows in whose trees something is.
_Tops = frozenset[Any]


class TooManyRowsError(Exception):
    """The trees are more than one statement can list, so fewer must be taken at once. Nothing was changed."""


class _TreeTable(TiedRows):
    """A table of the trees. Its ties as a purge target tell whose a row is, and ``links`` what it belongs to."""

    def __init__(self, purger: TablePurger, expiry: Expiry, signed: Sequence[str]) -> None:
        scope = purger.scope if expiry.people else replace(purger.scope, fields=(), ties=Ties())
        selection = Selection([], None, expiry.people)
        selection = selection.for_fields(scope.fields) if expiry.people else selection
        super().__init__(purger.database, purger.table, scope, selection, purger.neighbours.owners)
        self.location, self.scope, self.foreign_keys = purger.location, purger.scope, purger.references
        self.links = links = expiry.ties.get(purger.location, Ties())
        self._every_key = [each for ties in expiry.ties.values() for each in ties.keys]
        blanking.require_blankable(self.table, scope.blank or {})
        own = {each.key for each in links.keys}
        # A reference to its own table is not signed: some databases need it cleared before they delete a chain of rows.
        deciding = [each.columns for each in links.owners if each.key not in own]
        deciding += [each.columns for each in links.keys] + [each.referred for each in self.foreign_keys]
        self._signed = list(dict.fromkeys(chain(self._signed, signed, *deciding)))
        single = ((name,) for each in links.parts for name in each.columns)
        self._carried = list(dict.fromkeys([*self._carried, *single, *(each.columns for each in links.references)]))
        self.discover([name for _, name in scope.fields])
        self._open_above(scope, set())

    def _open_above(self, scope: PurgeScope, opened: set[Location | None]) -> None:
        """Open the tables that tell whose its rows are, which cannot be done in a transaction."""
        for above, _ in chain.from_iterable(self._scope.relatives.having[each.key] for each in scope.ties.owners):
            if above.location not in opened and self._owners.table(above):
                opened.add(above.location)
                self._owners.rows(above, self._scope, self.selection)
                self._open_above(above, opened)

    def reasons(self, groups: Sequence[RowGroup]) -> Iterator[tuple[RowGroup, str]]:
        """Yield the rows that must stay for the sake of their people."""
        verdicts = self._by_identifiers(groups) if self.selection.people else {}
        return ((groups[position], first_reason(verdict.label)) for position, verdict in verdicts.items())

    def having(self, columns: Sequence[str], values: Collection[KeyValue]) -> Expression:
        return key_values.narrowing(self.database, self.table, self.clause, columns, values)

    def clearable(self, reference: KeyReference) -> list[str]:
        having = (each for each in self._every_key if each.key == reference.key)
        return columns_to_clear(self.table, replace(self.scope, ties=self.scope.ties | self.links), reference, having)


@dataclass
class _Found:
    """What the trees have in one table. Its conditions are good until the transaction ends."""

    #: The rows that refer into a tree, and conditions of which each of those and of the expired rows meets one.
    met: dict[object, RowGroup] = field(default_factory=dict)
    ways: list[Expression] = field(default_factory=list)
    #: The rows that are in a tree, by signature.
    own: dict[Any, tuple[RowGroup, _Tops]] = field(default_factory=dict)
    #: The exact texts of the references that are to be cleared.
    clearing: dict[KeyReference, set[Any]] = field(default_factory=lambda: defaultdict(set))
    #: The signatures of the rows that are to be deleted or blanked.
    going: set[Any] = field(default_factory=set)
    #: Whether every row that meets one of the conditions is to be deleted, which saves listing the signatures.
    is_whole: bool = False


class ExpiredTrees:
    """:param purgers: The target, which has the column ``time``, and then the tables that its references reach."""

    def __init__(self, purgers: Sequence[TablePurger], time: str, expiry: Expiry, terms: PurgeTerms) -> None:
        self._database, self._owners = purgers[0].database, purgers[0].neighbours.owners
        self._untouchable, self._terms = expiry.untouchable, terms
        tables = [_TreeTable(each, expiry, [time] if each is purgers[0] else []) for each in purgers]
        self._tables, self._top = {each.location: each for each in tables}, tables[0]
        self.clause = self._top.clause
        self._found: dict[_TreeTable, _Found] = {}
        #: The values of keys that only rows of the trees have.
        self._leaving: dict[Named, _Tops] = {}
        self._room = 0.0
        self._obstacle = ""

    def remove(self, expired: Expression, guard: CommitGuard, *, may_split: bool) -> tuple[Swept, int]:
        """Remove the trees of the rows that meet a condition. Returns what that did, and how many rows met it."""
        self._owners.forget()
        self._room, self._obstacle = float("inf"), ""
        groups, swept = self._fetch(self._top, expired), Swept()
        staying = {group.signature: reason for group, reason in self._top.reasons(groups)}
        while True:
            self._room = self._database.max_list_bytes if may_split else float("inf")
            self._grow([each for each in groups if each.signature not in staying], expired)
            top = self._found[self._top]
            top.is_whole = not (staying or top.ways[1:] or self._top.scope.blank)
            if not (kept := dict(self._kept()) or dict(self._blocked(guard))):
                break
            staying |= kept
        for group in groups:
            if group.signature in staying:
                swept.staying[staying[group.signature]] += group.rows
        swept.obstacle = self._obstacle
        self._change(swept)
        return swept, sum(each.rows for each in groups)

    def _fetch(self, table: _TreeTable, condition: Expression) -> list[RowGroup]:
        found: dict[object, RowGroup] = {}
        for group in chain.from_iterable(table.groups(condition, lock=not self._terms.preview)):
            earlier = found.get(name := group.identity)
            found[name] = group._replace(rows=group.rows + (earlier.rows if earlier else 0), addresses=[])
            if len(found) > self._room:
                raise TooManyRowsError
        return list(found.values())

    # Down from the expired rows

    def _grow(self, tops: Sequence[RowGroup], expired: Expression) -> None:
        self._found, self._leaving = {each: _Found() for each in self._tables.values()}, {}
        self._found[self._top].ways.append(expired)
        fresh = [(self._top, group, frozenset([group.signature])) for group in tops]
        while fresh:
            for table, group, above in fresh:
                self._found[table].own[group.signature] = group, above
            for table in {table for table, _, _ in fresh}:
                self._require_room(self._found[table].own)
                self._follow(table, [(group, above) for own, group, above in fresh if own is table])
            fresh = [
                (table, group, above)
                for table, found in self._found.items()
                for group in found.met.values()
                if group.signature not in found.own and (above := self._belongs_to(table, group))
            ]
        for table, found in self._found.items():
            changing = (signature for signature, (group, _) in found.own.items() if not group.is_blank)
            found.going = set() if table.scope.is_kept else set(changing)

    def _require_room(self, signatures: Iterable[Any]) -> None:
        if sum(map(list_bytes, signatures)) > self._room:
            raise TooManyRowsError

    def _follow(self, table: _TreeTable, fresh: Sequence[tuple[RowGroup, _Tops]]) -> None:
        """Fetch the rows that refer to some that have joined a tree."""
        for key in table.links.keys:
            values = defaultdict[KeyValue, _Tops](frozenset)
            for group, above in fresh:
                if value := table.value(group, key.columns):
                    values[value] |= above
            having = ((other, own.columns) for other in self._found for own in other.links.keys if own.key == key.key)
            for other, columns in having:
                for group in self._fetch(other, other.having(columns, values)) if values else ():
                    if group.signature not in self._found[other].own:  # a key that is shared stays for that row
                        values.pop(other.value(group, columns) or (), None)
            self._leaving |= {(key.key, value): above for value, above in values.items()}
            for other, found in self._found.items() if values else ():
                for reference in (each for each in other.links.references if each.key == key.key):
                    found.ways.append(way := other.having(reference.columns, values))
                    found.met |= {each.identity: each for each in self._fetch(other, way)}

    def _above(self, table: _TreeTable, group: RowGroup, reference: KeyReference) -> _Tops:
        return self._leaving.get((reference.key, table.value(group, reference.columns) or ()), frozenset())

    def _belongs_to(self, table: _TreeTable, group: RowGroup) -> _Tops:
        """Say whose trees a row is in. Of its most direct references, every one must lead into a tree."""
        given = [each for each in table.links.owners if table.value(group, each.columns)]
        rank = min((each.rank or 0 for each in given), default=0)
        above = [self._above(table, group, each) for each in given if each.rank == rank]
        return frozenset().union(*above) if all(above) else frozenset()

    # What keeps a tree

    def _kept(self) -> Iterator[tuple[Any, str]]:
        """Yield the expired rows whose trees would change a row that must not, and note the references to clear."""
        for table, found in self._found.items():
            touched = {name: found.own[g.signature][1] for name, g in found.met.items() if g.signature in found.going}
            for name, group in found.met.items():
                for reference, above in self._mentions(table, group):
                    found.clearing[reference].add(group.carried[reference.columns])
                    touched[name] = touched.get(name, frozenset()) | above
                    if not table.clearable(reference):
                        self._obstacle = _cannot_be_cleared(table.location, reference.columns)
                        yield from ((top, BLOCKED) for top in above)
            groups, reason = [found.met[name] for name in touched], self._untouchable.get(table.location)
            if groups and reason == BLOCKED:
                self._obstacle = _is_needed(table.location)
            for group, why in [(each, reason) for each in groups] if reason else table.reasons(groups):
                yield from ((top, why) for top in touched[group.identity])

    def _mentions(self, table: _TreeTable, group: RowGroup) -> Iterator[tuple[KeyReference, _Tops]]:
        """Yield the references by which a row that is not deleted leads into a tree that it is no part of."""
        is_own = group.signature in self._found[table].own
        for reference in () if table.scope.is_kept else table.links.references:
            stays = not is_own or (table.scope.blank and reference.rank is None)
            if reference.clears and stays and (above := self._above(table, group, reference)):
                yield reference, above

    def _blocked(self, guard: CommitGuard) -> Iterator[tuple[Any, str]]:
        """Yield the expired rows into whose trees a staying row refers by a foreign key."""
        for table, found in self._found.items():
            if found.going:
                self._database.require_known_references(table.table, table.scope.blank)
            for reference in table.foreign_keys if found.going else ():
                referrer = source_of(self._database, reference)
                if not self._may_cascade(table, reference, guard):
                    for signature in self._referred(table, reference, self._tables.get(referrer)):
                        reason = self._untouchable.get(referrer, BLOCKED)
                        self._obstacle = _refers(table, reference) if reason == BLOCKED else self._obstacle
                        yield from ((top, reason) for top in found.own[signature][1])

    def _may_cascade(self, table: _TreeTable, reference: Reference, guard: CommitGuard) -> bool:
        if not (table.scope.described.allow_cascade and reference.follows_delete) or table.scope.blank:
            return False
        reach, detached = Cascades(self._database).reach(table.table, reference)
        is_outside = reach.isdisjoint(self._tables)  # or it could take the target's rows before their time
        return is_outside and guard.allows_cascade(source_of(self._database, reference), reach, detached)

    def _referred(self, table: _TreeTable, reference: Reference, referrer: _TreeTable | None) -> set[Any]:
        database, columns = self._database, referrer.table.columns if referrer else ()
        other, joined = foreign_keys.referring_rows(database, reference, table.clause, columns)
        query = sa.select(table.signature(table.clause)).select_from(table.clause.join(other, sa.and_(*joined)))
        query = query.where(self._is_going(table))
        if referrer:
            found, blank = self._found[referrer], referrer.scope.blank
            ends_it = found.going and (blank is None or not blank.keys().isdisjoint(reference.columns))
            ending = [referrer.among(other, found.going)] if ends_it else []
            cleared = (each for each in found.clearing if set(each.columns) == set(reference.columns))
            ending += [self._mentioning(referrer, other, each) for each in cleared]
            query = query.where(none_of(ending))
        # A locking read also sees the rows that are newer than the transaction's snapshot.
        locks = database.cascades_past_snapshot and not self._terms.preview
        query = query.with_for_update(read=True) if locks else query.distinct()
        with database.connection.execute(query, execution_options={"stream_results": True}) as result:
            return set(result.scalars())

    def _is_going(self, table: _TreeTable) -> Expression:
        found = self._found[table]
        return found.ways[0] if found.is_whole else sa.and_(sa.or_(*found.ways), table.among(table.clause, found.going))

    def _mentioning(self, table: _TreeTable, clause: sa.FromClause, reference: KeyReference) -> Expression:
        texts = self._found[table].clearing[reference]
        return self._database.text_in(table.carried_text(clause, reference.columns), texts)

    # Changing

    def _change(self, swept: Swept) -> None:
        database, busy = self._database, [table for table, found in self._found.items() if found.going]
        going = {table: self._is_going(table) for table in busy}
        counts = Counter({table: database.count(table.clause, going[table]) for table in busy})
        swept.rows, swept.dependants = counts[self._top], counts.total() - counts[self._top]
        if self._terms.preview:
            swept.cleared = self._clear()
            return
        is_counted = self._terms.needs_totals or any(database.has_triggers(each.table) for each in busy)
        before = {table: database.count(table.clause) for table in busy if is_counted}
        blanked, deleted = [each for each in busy if each.scope.blank], [each for each in busy if not each.scope.blank]
        for table in blanked:
            values = blanking.overwrites(database, table.table, (table.scope.blank or {}).items())
            self._execute(table, sa.update(table.clause).values(values).where(going[table]), counts[table])
        swept.cleared = self._clear()
        for table in self._unlink(deleted, going):
            self._execute(table, sa.delete(table.clause).where(going[table]), counts[table])
        for table in busy:
            rows, left = counts[table], database.count(table.clause, going[table])
            after = database.count(table.clause) - (rows if table.scope.blank else 0) if is_counted else left
            self._terms.approve(Staged(str(table.location), before.get(table, rows), rows, after, left, False))

    def _execute(self, table: _TreeTable, statement: sa.Delete | sa.Update, rows: int) -> None:
        if self._database.connection.execute(statement).rowcount > rows:
            raise OvertakenError(f"{table.location} kept changing while its expired rows were removed. Retry.")

    def _clear(self) -> int:
        """Set to NULL the references from rows that stay to rows that go. Returns how many there are."""
        cleared = 0
        for table, found in self._found.items():
            for reference in found.clearing:
                values = [value for key, value in self._leaving if key == reference.key]
                where = [table.having(reference.columns, values), self._mentioning(table, table.clause, reference)]
                if found.own and not (table.scope.blank and reference.rank is None):
                    where.append(none_of([table.among(table.clause, found.own)]))
                cleared += self._database.count(table.clause, *where)
                if not self._terms.preview:
                    nulls = dict.fromkeys(table.clearable(reference), sa.null())
                    self._database.connection.execute(sa.update(table.clause).where(*where).values(nulls))
        return cleared

    def _unlink(self, deleted: Sequence[_TreeTable], going: dict[_TreeTable, Expression]) -> list[_TreeTable]:
        """Open loops of foreign keys, by setting references to NULL in going rows. Returns the order to delete in."""
        database, at = self._database, {each.location: each for each in deleted}
        sources = ((each, key, source_of(database, key)) for each in deleted for key in each.foreign_keys)
        keys = [(table, key, at[source]) for table, key, source in sources if source in at]
        referrers = {each: {referrer for table, _, referrer in keys if table is each} for each in deleted}
        loops = {each: loop for loop in referring_first(referrers) for each in loop}
        referrers = {each: set() for each in deleted}
        for table, key, referrer in keys:
            is_loop = database.checks_row_by_row if referrer is table else referrer in loops[table]
            if is_loop and (free := foreign_keys.clearable(referrer.table, key, referrer.deciding_columns)):
                update = sa.update(referrer.clause).where(going[referrer])
                database.connection.execute(update.values(dict.fromkeys(free, sa.null())))
                # That may have changed their addresses. Being referred to, they have a unique key in their signatures.
                going[referrer] = referrer.among(referrer.clause, self._found[referrer].going)
            else:
                referrers[table].add(referrer)
        return [each for loop in referring_first(referrers) for each in loop]


def _cannot_be_cleared(location: Location, columns: Sequence[str]) -> str:
    return (
        f"rows of {location} that stay refer to them by {names(columns)}, which cannot be NULL. Point those elsewhere, "
        "allow NULL there or, if they are to go too, list that reference under references"
    )


def _is_needed(location: Location) -> str:
    return (
        f"rows of {location} refer to them, and an erasure could not find those without them. Give the target "
        "follow_references=True and that reference, or give that table a retention period, or delete those rows"
    )


def _refers(table: _TreeTable, reference: Reference) -> str:
    advice = "Give the target follow_references=True, or that table a retention period, or delete those rows"
    if table.scope.blank:
        advice = f"Leave {names(reference.referred)} out of Blank"
    elif table.scope.described.allow_cascade and reference.follows_delete:
        advice += ". No cascade is allowed while a person is held or a request is open, or into rows that are kept"
    elif table.links:
        advice = "If those rows are blanked, add that column to their Blank. Or else delete them, or blank this table"
    return (
        f"rows that stay in {reference.whole[1]!r} refer to {table.table.name!r} by {names(reference.columns)}. "
        f"{advice}"
    )
