"""Purge tables: search them, then lock the rows that were found, delete, validate and commit in one transaction."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain
from typing import Any, NamedTuple

import sqlalchemy as sa

from airflow_provider_dgs.model.errors import DgsError, InvalidError, names
from airflow_provider_dgs.model.fault_points import fault_point
from airflow_provider_dgs.model.places import Location
from airflow_provider_dgs.model.sql_text import split_name
from airflow_provider_dgs.model.ties import KeyReference
from airflow_provider_dgs.stores.ordering import referring_first
from airflow_provider_dgs.stores.purging import (
    BackupTerms,
    BlockedRows,
    CommitGuard,
    CommitRefusedError,
    FoundRow,
    Matches,
    MissingTableError,
    OvertakenError,
    Purged,
    Purger,
    PurgeScope,
    PurgeTerms,
    Restored,
    Staged,
    require_same,
)
from airflow_provider_dgs.stores.selection import RowTally, Selection
from airflow_provider_dgs.stores.sql import backups, blanking, foreign_keys, whole_rows
from airflow_provider_dgs.stores.sql.connect import SqlError, require_table, sql_errors
from airflow_provider_dgs.stores.sql.dialects.generic import LOCK_SECONDS, Expression, SqlDatabase, none_of
from airflow_provider_dgs.stores.sql.foreign_keys import Cascades, source_of
from airflow_provider_dgs.stores.sql.identifier_fields import declared
from airflow_provider_dgs.stores.sql.signatures import BLANKED, GOES, SPARED, SignedRows, TableScan
from airflow_provider_dgs.stores.sql.tables import Reference, Table
from airflow_provider_dgs.stores.sql.tied_rows import KeyOwners, Named, TiedRows, TiedScan


@contextmanager
def purging(database: SqlDatabase, what: object) -> Iterator[None]:
    """Begin a step of a purge outside any transaction, and keep row values out of its errors."""
    database.connection.rollback()
    with sql_errors(database.connection.engine, f"Purging {what}"):
        yield


@contextmanager
def noticing_races(database: SqlDatabase) -> Iterator[None]:
    """Turn the error of a transaction that has lost a race into one after which the caller tries again at once."""
    try:
        yield
    except SqlError as error:
        raise (OvertakenError(str(error)) if database.lost_race in str(error) else error) from None


def needs_own_purge(database: SqlDatabase, schema: str | None, name: str, existing: Sequence[str]) -> bool:
    """Whether a table is still there, and is no partition of another that is listed."""
    with suppress(SqlError), purging(database, name):
        table = database.find(schema, name)
        return table is not None and not (table.root and table.root.name in existing)
    return True  # opening it fails too, and says why


def _open_table(database: SqlDatabase, owners: KeyOwners, scope: PurgeScope) -> Table:
    described, location = scope.described, scope.location
    if location is None:
        table = require_table(database, described.conn_id, described.table)
    elif found := owners.table(scope):
        table = found
    else:
        require_same(location, database.locate(*split_name(described.table)))
        raise MissingTableError(
            f"The purge target {location} is missing, which does not prove that its rows are gone. Restore it or, if "
            "it was dropped for good, use `dgs purge unregister`."
        )
    if table.unwritable and not table.is_materialized:
        is_derived = table.is_view or table.root
        advice = "List the table that it gets its rows from" if is_derived else "Change that, or exclude it"
        raise InvalidError(f"{table.location} cannot be purged: {table.unwritable}. {advice}.")
    return table


@dataclass
class Neighbours:
    """What the purgers of one connection share."""

    owners: KeyOwners
    #: The tables whose rows would be gone by now in a preview.
    previewed: dict[Location, TableMatches] = field(default_factory=dict)


class _Obstacle(NamedTuple):
    referrer: Location
    reason: str


class TablePurger(Purger):
    """A table is one part. A search that finds nothing more to delete is its read-back."""

    descriptor_at = "its comment"

    def __init__(self, database: SqlDatabase, neighbours: Neighbours, scope: PurgeScope) -> None:
        self.database = database
        self.neighbours = neighbours
        self.scope = scope
        with purging(database, scope.location or scope.described.table):
            self.table = _open_table(database, neighbours.owners, scope)
        self.location = self.table.location
        #: The signatures of rows that must stay, each with what keeps it.
        self.blocked: dict[Any, _Obstacle] = {}
        self._seen = set(scope.seen)
        self._is_first_scan = True
        #: Rows that are someone else's too. A read-back may no longer find them, as the person's own have gone.
        self._shared: Counter[Any] = Counter()
        #: The rows from which some have just been deleted, if so. The next search is then their read-back.
        self.committed: SignedRows | None = None

    @cached_property
    def references(self) -> list[Reference]:
        """The foreign keys that may be in the way. A row that is blanked stays, and so do most references to it."""
        every, blank = () if self.scope.is_kept else self.database.references(self.table), self.scope.blank
        return [each for each in every if blank is None or not blank.keys().isdisjoint(each.referred)]

    @cached_property
    def dependants(self) -> dict[Location, PurgeScope]:
        """The tables whose rows are found through this one's. A materialized view is refreshed without them."""
        scopes = (scope for each in self.scope.ties.keys for scope in self.scope.relatives.referring[each.key])
        tables = ((self.neighbours.owners.table(scope), scope) for scope in scopes if not scope.is_kept)
        return {table.location: scope for table, scope in tables if table and not table.is_materialized}

    def _rows(self, selection: Selection) -> SignedRows:
        if self.scope.ties:
            return TiedRows(self.database, self.table, self.scope, selection, self.neighbours.owners)
        return SignedRows(self.database, self.table, self.scope, selection)

    def descriptor(self) -> str | None:
        with purging(self.database, self.location):
            comment = self.database.comment(self.table) or ""
        start, end = comment.find("{"), comment.rfind("}")  # it may have other text around it
        return comment[start : end + 1] if 0 <= start < end else None

    def require_fields(self, fields: Sequence[tuple[str, str]]) -> None:
        declared(self.database, self.table, fields)
        blanking.require_blankable(self.table, self.scope.blank or {})

    def referrers(self) -> set[Location]:
        with purging(self.database, self.location):
            return {source_of(self.database, each) for each in self.references} | self.dependants.keys()

    @contextmanager
    def find(self, ref: str, selection: Selection, terms: PurgeTerms) -> Iterator[Matches]:
        with purging(self.database, self.location):
            rows, self.committed = self.committed, None
            is_read_back = rows is not None and rows.selection == selection
            if rows is None or not is_read_back:
                if not self._is_first_scan:  # something has overtaken the last try
                    self.neighbours.owners.forget()
                rows = self._rows(selection)
                self._seen |= rows.discover(self._seen)
            # What a first commit leaves may no longer show that the field can have ids.
            scan = rows.scan(self.blocked, check_types=self._is_first_scan, is_read_back=is_read_back)
            scan.tally.shared |= self._shared
            self._shared = scan.tally.shared
            matches = TableMatches(self, rows, scan, terms)
        matches.seen, self._is_first_scan = self._seen, False
        yield matches

    def identifiers(self, selection: Selection) -> Iterator[list[tuple[str, list[Any]]]]:
        with purging(self.database, self.location):
            rows = SignedRows(self.database, self.table, self.scope, selection)
            rows.discover(self._seen)
            self.scope.log(f"Searching {self.location} for links.")
            for verdicts in rows.verdicts():
                found = [group.ids for group, verdict in verdicts if verdict.fate != BLANKED]
                yield [(field.kind, [ids[number] for ids in found]) for number, field in enumerate(rows.identifiers)]

    def rows(self, selection: Selection, max_bytes: int) -> Iterator[FoundRow]:
        self.database.connection.rollback()
        with sql_errors(self.database.connection.engine, f"Reading {self.location}"):
            rows = whole_rows.rows_of(self.database, self.table, self.scope, selection, self.neighbours.owners)
            yield from rows.fetch(self.scope.seen, max_bytes)

    def restore(self, place: Mapping[str, Any], selection: Selection, terms: PurgeTerms) -> Restored:
        return backups.restore(self.database, self.table, place["table"], self.scope, selection, preview=terms.preview)


class TableMatches(Matches):
    """What one scan of a table found. A *step* is the matches of the tables that go in one transaction."""

    def __init__(self, purger: TablePurger, rows: SignedRows, scan: TableScan, terms: PurgeTerms) -> None:
        self._purger = purger
        self._database = purger.database
        self._location = purger.location
        self._clause = rows.clause
        self.references = purger.references
        self._rows = rows
        self._terms = terms
        self._scan = scan
        self._shortcut = scan.by_address or scan.by_value
        self._backup: str | None = None
        self._blank = purger.scope.blank
        self._tied = scan if isinstance(scan, TiedScan) else TiedScan()
        self._clearing = self._tied.clearing
        self.affected = {*scan.tally.removed, *scan.labels.values(), *self._cleared()}
        self.affected |= {label for _, label in self._tied.stuck}

    def may_have_spared(self) -> bool:
        return bool(self._scan.tally.spared) or (self._rows.may_have_spared(self._scan) and self._has_spared)

    @cached_property
    def _has_spared(self) -> bool:
        with purging(self._database, self._location):
            fates = {verdict.fate for _, verdict in chain.from_iterable(self._rows.verdicts(with_spared=True))}
        return SPARED in fates

    def remove(self, tied: Sequence[TableMatches] = ()) -> list[Purged]:
        step, database = [self, *tied], self._database
        with noticing_races(database), purging(database, " and ".join(str(each._location) for each in step)):
            for each in step:
                each._search_dependants()
            if self._terms.preview:
                self._preview(step)
            elif any(each._scan.going or each._clearing for each in step):
                self._commit(step)
                return [each._committed() for each in step]
            return [each._left() for each in step]

    def _committed(self) -> Purged:
        scan, self._purger.committed = self._scan, self._rows
        tally = RowTally(removed=scan.by_label(scan.going), rows_removed=scan.going.total())
        return Purged(tally, is_verified=False, has_more=scan.has_more, cleared=self._cleared())

    def _cleared(self) -> Counter[Any]:
        return sum((each.rows for each in self._clearing.values()), Counter())

    def _left(self) -> Purged:
        """Account for a scan after which nothing is deleted."""
        scan, blocked = self._scan, []
        scan.tally.removed -= scan.by_label(scan.skipped)
        scan.tally.rows_removed = scan.tally.removed.total()
        for signature, rows in scan.skipped.items():
            blocked.append(BlockedRows(scan.labels[signature], rows, *self._purger.blocked[signature]))
        blocked += [BlockedRows(label, rows, self._location, why) for (why, label), rows in self._tied.stuck.items()]
        return Purged(scan.tally, blocked=blocked, cleared=self._cleared())

    def _search_dependants(self) -> None:
        """Have a search on record, in each table that is found through this one, for the keys of the going rows."""
        purger, owners = self._purger, self._purger.neighbours.owners
        going = defaultdict(set)
        for key, value in set[Named]().union(*(self._tied.has.get(each, ()) for each in self._scan.going)):
            going[key].add(value)
        has_forgotten = False
        for location, scope in purger.dependants.items() if going else ():
            searched = owners.scans[location].searched if location in owners.scans else None
            if searched is None or any(not going[key] <= values for key, values in searched.items()):
                if not has_forgotten:
                    owners.forget()
                    has_forgotten = True
                owners.rows(scope, purger.scope, self._rows.selection).scan()

    def _preview(self, step: Sequence[TableMatches]) -> None:
        with self._terms.guard() as guard:
            cascading = self._cascading(step, guard)
        previewed = self._purger.neighbours.previewed
        previewed |= {each._location: each for each in step}
        referrers = {source_of(self._database, reference) for _, reference in _references_into(step)}
        if not any(previewed[each]._scan.has_more for each in referrers & previewed.keys()):
            self._block(step, previewed, cascading)

    def _commit(self, step: Sequence[TableMatches]) -> None:
        with ExitStack() as stack:
            for each in step:
                if each._scan.going and each._terms.backups:
                    stack.enter_context(each._backing_up(each._terms.backups))
            guard = stack.enter_context(self._terms.guard())
            cascading = self._cascading(step, guard)
            stack.enter_context(self._database.fenced(guard.fence))
            with self._database.transaction(self._purger.table, seconds=LOCK_SECONDS, snapshot=True):
                self._delete(step, cascading)
                guard.fence()

    @contextmanager
    def _backing_up(self, terms: BackupTerms) -> Iterator[None]:
        database, table = self._database, self._purger.table
        terms.record({"table": (name := backups.new_name())})
        self._backup = name
        try:
            backups.create(database, table, name)
            yield
        finally:
            # One that cannot be dropped now stays on record, for maintenance.
            with suppress(DgsError), purging(database, self._location):
                if backups.drop_if_empty(database, table.schema, name):
                    terms.forget()

    def _cascading(self, step: Sequence[TableMatches], guard: CommitGuard) -> set[Reference]:
        """Find the foreign keys that the database may follow: that was allowed, and can reach nothing protected."""
        for each in (each for each in step if each._scan.going):
            self._database.require_known_references(each._purger.table, each._blank)
        cascades = Cascades(self._database)
        return {
            reference
            for each, reference in _references_into(step)
            if each._purger.scope.described.allow_cascade
            and reference.follows_delete
            and each._blank is None
            and guard.allows_cascade(
                source_of(self._database, reference), *cascades.reach(each._purger.table, reference)
            )
        }

    def _delete(self, step: Sequence[TableMatches], cascading: set[Reference]) -> None:
        """Back up, delete and validate, in a transaction with a snapshot."""
        must_count = any(each._terms.needs_totals for each in step) or self._may_change_others(step, cascading)
        # An update gives a row another address, and opening a loop of references takes one.
        by_address = not (must_count or self._is_loop(step) or any(each._clearing for each in step))
        changed = [each._lock(by_address) for each in step if each._scan.going]
        for each in step:
            each._clear()
        self._block(step, {each._location: each for each in step}, cascading)
        busy = [each for each in step if each._scan.going]
        before = [self._database.count(each._clause) if must_count else None for each in busy]
        for each, rows in () if self._database.rolls_back else zip(busy, before, strict=True):
            each._approve(rows, (rows or 0) - each._scan.going.total(), 0, has_changed=any(changed))
        for each in busy:
            going = each._scan.going.total()
            if each._backup and backups.fill(each._rows, each._is_going(), each._backup, going) != going:
                raise OvertakenError(f"{each._location} kept changing while it was backed up. Retry.")
        blanking_ones = [each for each in busy if each._blank]
        for each in (*blanking_ones, *self._unlink([each for each in busy if not each._blank])):
            removal, is_going, going = each._removal(), each._is_going(), each._scan.going.total()
            if self._database.change(removal.where(is_going), each._clause, is_going, going) > going:
                raise OvertakenError(f"{each._location} kept changing while it was purged. Retry.")
        for each, rows in zip(busy, before, strict=True):
            each._validate(rows, has_changed=any(changed))

    def _removal(self) -> sa.Delete | sa.Update:
        if self._blank is None:
            return sa.delete(self._clause)
        values = blanking.overwrites(self._database, self._purger.table, self._blank.items())
        return sa.update(self._clause).values(values)

    @fault_point("purge.sql.clear")
    def _clear(self) -> None:
        """Set to NULL the references from rows that stay to rows that go."""
        for reference, clearing in self._clearing.items():
            update = sa.update(self._clause).where(self._is_to_clear(self._clause, reference))
            self._database.connection.execute(update.values(dict.fromkeys(clearing.columns, sa.null())))

    def _is_to_clear(self, clause: sa.FromClause, reference: KeyReference) -> Expression:
        assert isinstance(self._rows, TiedRows)
        return self._rows.is_to_clear(clause, reference, self._clearing[reference])

    def _may_change_others(self, step: Sequence[TableMatches], cascading: set[Reference]) -> bool:
        """Whether the deletes may keep a row of the step's tables, or take another. Only a full count shows that."""
        database, cascades, own = self._database, Cascades(self._database), {each._location for each in step}
        followed = ((each, reference) for each, reference in _references_into(step) if reference in cascading)
        reach = {at for each, reference in followed for at in cascades.reach(each._purger.table, reference)[0]}
        updates = self._is_loop(step) or any(each._blank for each in step)
        has_triggers = database.has_triggers if updates else database.has_delete_triggers
        if reach & own or any(has_triggers(each._purger.table) for each in step):
            return True
        reached = (database.find(database.schema_of(at), at.name) for at in reach)
        return any(table is None or database.has_triggers(table) for table in reached)

    def _is_loop(self, step: Sequence[TableMatches]) -> bool:
        in_step = {each._location for each in step}
        return any(source_of(self._database, reference) in in_step for _, reference in _references_into(step))

    def _is_going(self) -> Expression:
        return self._rows.among(self._clause, self._scan.going, self._shortcut)

    @fault_point("purge.sql.lock")
    def _lock(self, by_address: bool) -> bool:
        """Lock and judge the very rows that the DELETE will take. Returns whether they are other than the scan's."""
        if by_address and self._scan.by_address and self._locked() == self._scan.going:
            return False
        self._shortcut = self._scan.by_value  # which also finds the rows that have moved
        found = self._locked()
        has_changed, self._scan.going = found != self._scan.going, found
        return has_changed

    def _locked(self) -> Counter[Any]:
        found: Counter[Any] = Counter()
        for groups in self._rows.locked(self._is_going()):
            verdicts = self._rows.judge(groups)
            if len(verdicts) < len(groups) or any(verdict.fate != GOES for verdict in verdicts.values()):
                if self._purger.scope.ties.owners:
                    raise OvertakenError(f"Rows of {self._location} kept passing to other people meanwhile. Retry.")
                loose = " Give the identifier columns a binary collation, or delete those rows yourself."
                raise InvalidError(
                    f"Rows of {self._location} that are to go cannot be told from rows that are to stay, so none was "
                    f"deleted.{'' if self._database.has_exact_text else loose} Does the purge policy give the same "
                    "answer each time?"
                )
            for group in groups:
                found[group.signature] += group.rows
        return found

    def _block(
        self, step: Sequence[TableMatches], pending: Mapping[Location, TableMatches], cascading: set[Reference]
    ) -> None:
        """Skip the rows that a staying row refers to. In a loop, that may keep others in turn.

        :param pending: The tables whose going rows are still there.
        """
        is_loop = self._is_loop(step) or any(each._location in o._purger.dependants for each in step for o in step)
        is_settled = False
        while not is_settled:
            is_settled = True
            for each in step:
                for signature, obstacle in each._obstacles(pending, cascading):
                    each._purger.blocked[signature] = obstacle
                    each._scan.skipped[signature] = each._scan.going.pop(signature)
                    is_settled = not is_loop

    def _obstacles(
        self, pending: Mapping[Location, TableMatches], cascading: set[Reference]
    ) -> Iterator[tuple[Any, _Obstacle]]:
        """Yield the signatures of going rows that must stay. The caller takes each out of the going ones."""
        scans, going = self._purger.neighbours.owners.scans, self._scan.going
        for location in self._purger.dependants if going else ():
            if location in scans and (needed := scans[location].needed(after_commit=location in pending)):
                obstacle = _Obstacle(location, _is_needed(self._location, location))
                yield from [(each, obstacle) for each in going if not needed.isdisjoint(self._tied.has.get(each, ()))]
        for reference in self.references:
            if going and reference not in cascading:
                referrer = source_of(self._database, reference)
                obstacle = _Obstacle(referrer, _refers(self._purger, reference, referrer))
                yield from ((each, obstacle) for each in self._referred(reference, pending.get(referrer)))

    def _referred(self, reference: Reference, referrer: TableMatches | None) -> set[Any]:
        """Find the signatures of going rows to which a staying row refers.

        :param referrer: The matches of the referring table, if they have yet to be deleted.
        """
        database, columns = self._database, referrer._purger.table.columns if referrer else ()
        other, joined = foreign_keys.referring_rows(database, reference, self._clause, columns)
        query = sa.select(self._rows.signature(self._clause)).select_from(self._clause.join(other, sa.and_(*joined)))
        query = query.where(self._is_going())
        if referrer and (ending := referrer._stop_referring(other, reference)):
            query = query.where(none_of(ending))
        # A locking read also sees the rows that are newer than the transaction's snapshot.
        if database.cascades_past_snapshot:
            query = query.with_for_update(read=True)
        elif database.has_exact_text:  # otherwise two signatures could pass for one
            query = query.distinct()
        with database.connection.execute(query, execution_options={"stream_results": True}) as result:
            return self._scan.going.keys() & result.scalars()

    def _stop_referring(self, clause: sa.FromClause, reference: Reference) -> list[Expression]:
        """Return conditions for the rows that will no longer refer by a foreign key, once these matches are removed."""
        ends_it = self._blank is None or not self._blank.keys().isdisjoint(reference.columns)
        found = [self._rows.among(clause, self._scan.going)] if self._scan.going and ends_it else []
        return found + [self._is_to_clear(clause, each) for each in self._clearing if each.columns == reference.columns]

    @fault_point("purge.sql.check_references")
    def _unlink(self, busy: Sequence[TableMatches]) -> list[TableMatches]:
        """Open loops of foreign keys, by setting references to NULL in going rows. Returns the order to delete in."""
        database, at = self._database, {each._location: each for each in busy}
        referrers: dict[TableMatches, set[TableMatches]] = {each: set() for each in busy}
        for each, reference in _references_into(busy):
            if referrer := at.get(source_of(database, reference)):
                free = foreign_keys.clearable(referrer._purger.table, reference, referrer._rows.deciding_columns)
                if free and (referrer is not each or database.checks_row_by_row):
                    update = sa.update(referrer._clause).where(referrer._is_going())
                    database.connection.execute(update.values(dict.fromkeys(free, sa.null())))
                else:
                    referrers[each].add(referrer)
        return [each for loop in referring_first(referrers) for each in loop]

    def _validate(self, rows_before: int | None, *, has_changed: bool) -> None:
        """Have the result approved. Without ``rows_before``, only the matching rows are counted."""
        removed, left = self._scan.going.total(), self._database.count(self._clause, self._is_going())
        blanked = removed if self._blank else 0
        rows_after = left if rows_before is None else self._database.count(self._clause) - blanked
        self._approve(rows_before, rows_after, left, has_changed=has_changed)

    def _approve(self, rows_before: int | None, rows_after: int, left: int, *, has_changed: bool) -> None:
        removed = self._scan.going.total()
        staged = Staged(
            name=str(self._location),
            rows_before=removed if rows_before is None else rows_before,
            rows_removed=removed,
            rows_after=rows_after,
            matches_left=left,
            source_changed=has_changed,
            removed=self._scan.by_label(self._scan.going),
        )
        try:
            self._terms.approve(staged)
        except CommitRefusedError as error:
            raise OvertakenError(str(error)) if has_changed else error from None


def _references_into(step: Sequence[TableMatches]) -> list[tuple[TableMatches, Reference]]:
    return [(each, reference) for each in step for reference in each.references]


def _is_needed(location: Location, dependant: Location) -> str:
    return (
        f"Some rows of {location} were left, because rows of {dependant} still refer to them and could not be found "
        "without them. Mend what keeps that table from being purged."
    )


def _refers(purger: TablePurger, reference: Reference, referrer: Location) -> str:
    advice = "Add that table to the purge targets, give this one follow_references=True, or delete those rows"
    if purger.scope.blank:
        advice = "Make that table a purge target that loses those rows, or that blanks that column too"
    elif purger.scope.follows and referrer not in purger.dependants:
        advice = (
            "That reference is not followed, since it is under unsure or its table is excluded or is the id table. "
            "List it under references or mentions, blank this table instead, or delete those rows"
        )
    elif referrer in purger.dependants:
        advice = "If those rows are blanked, add that column to their Blank, or blank this table too"
    elif reference.follows_delete and purger.scope.described.allow_cascade:
        advice = "A cascade would clear a field of another purge target before that has been purged. Purge it first"
    elif reference.follows_delete:
        advice += ", or give this one allow_cascade=True"
    return (
        f"Some rows of {purger.location} were not deleted, because rows that stay in {reference.whole[1]!r} "
        f"refer to them by {names(reference.columns)}. {advice}."
    )
