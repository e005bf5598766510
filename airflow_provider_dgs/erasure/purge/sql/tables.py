"""Purge some tables behind one connection, referring tables first."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress

from airflow_provider_dgs.erasure.purge import protection
from airflow_provider_dgs.erasure.purge.passes import TRIES, OvertakenError, Pass, Rows, by_request
from airflow_provider_dgs.erasure.purge.specs import Spec, require_same
from airflow_provider_dgs.erasure.purge.sql import backups, committing, references
from airflow_provider_dgs.erasure.purge.sql.committing import Purging
from airflow_provider_dgs.erasure.purge.sql.scanning import GOES, KEPT, SPARED, TableRows
from airflow_provider_dgs.ledger import purges_targets
from airflow_provider_dgs.ledger.database import Tx
from airflow_provider_dgs.ledger.purges_rounds import Outcome
from airflow_provider_dgs.model.errors import DgsError, InvalidError, RetryableError, names
from airflow_provider_dgs.model.fault_points import fault_point
from airflow_provider_dgs.model.places import Location
from airflow_provider_dgs.model.resources import SqlTable
from airflow_provider_dgs.model.table_names import split_name
from airflow_provider_dgs.stores.sql.connect import SqlError, sql_errors
from airflow_provider_dgs.stores.sql.dialects.generic import LOCK_SECONDS, SqlDatabase
from airflow_provider_dgs.stores.sql.tables import Reference, Table


@contextmanager
def purging(database: SqlDatabase, location: object) -> Iterator[None]:
    database.connection.rollback()
    with sql_errors(database.connection.engine, f"Purging {location}"):
        yield


def require_purgeable(table: Table) -> None:
    if table.unwritable:
        advice = (
            "List the table that it gets its rows from" if table.is_view or table.root else "Change that, or exclude it"
        )
        raise InvalidError(f"{table.location} cannot be purged: {table.unwritable}. {advice}.")


def reopen(database: SqlDatabase, location: Location, spec: Spec) -> Table:
    assert isinstance(spec.resource, SqlTable)
    schema, name = split_name(spec.resource.table)
    table = database.find(schema, name)
    require_same(location, table.location if table else database.locate(schema, name))
    if table is None:
        raise InvalidError(
            f"The purge target {location} is missing, which does not prove that its rows are gone. Restore it or, if "
            "it was dropped for good, use `dgs purge unregister`."
        )
    require_purgeable(table)
    return table


class Tables:
    """A table that fails holds up only the rows that its own refer to."""

    def __init__(self, database: SqlDatabase) -> None:
        self._database = database
        database.isolation = "REPEATABLE READ"
        #: The tables that nothing may reach, and for others the requests whose rows were spared there.
        self._barred: set[Location] = set()
        self._spared: dict[Location, set[str]] = defaultdict(set)
        #: For each table, the held subjects of whom it is known to have no rows.
        self._clear: dict[Location, set[bytes]] = {}
        self._listed: set[Location] = set()
        #: In a preview, the tables whose rows would be gone by now.
        self._previewed: dict[Location, Purging] = {}

    def purge(self, passes: Sequence[Pass]) -> None:
        opened: dict[Location, Purging] = {}
        self._listed = {own.location for own in passes}
        for own in passes:
            try:
                with purging(self._database, own.location):
                    table = reopen(self._database, own.location, own.spec)
                    rows = TableRows(self._database, table, own.spec, own.policies.purge)
                    opened[own.location] = Purging(own, rows, self._database.references(table))
            except Exception as error:
                own.fail(error)
        edges = {at: self._sources(table) & opened.keys() for at, table in opened.items()}
        for step in ([opened[at] for at in locations] for locations in references.steps(edges)):
            try:
                with purging(self._database, " and ".join(str(table.own.location) for table in step)):
                    self._purge(step)
            except Exception as error:
                for each in step:
                    each.own.fail(error)

    def _sources(self, table: Purging) -> set[Location]:
        return {references.source_of(self._database, each) for each in table.references}

    @fault_point("purge.sql.tables")
    def _purge(self, step: list[Purging]) -> None:
        """Scan and commit until a scan finds nothing more to delete. That last scan is the verification."""
        setbacks, is_first = 0, True
        while step := self._unprotected(step):
            for table in step:
                table.own.note_seen(table.rows.discover(table.own.seen))
                table.scan = table.rows.scan(table.own.wanted, table.blocked, check_types=is_first)
                self._clear[table.own.location] = set() if table.scan.has_held else table.own.wanted.held
            if step[0].own.round is None:
                self._preview(step)
            if step[0].own.round is None or not any(table.scan.going for table in step):
                return self._finish(step)
            if setbacks == TRIES:
                raise RetryableError(
                    f"Rows that are to go keep appearing in {step[0].own.location}. Stop what writes them, then retry."
                )
            is_first = False
            try:
                self._commit(step)
                setbacks += all(table.scan.is_whole for table in step)
            except (OvertakenError, SqlError) as error:
                setbacks += 1
                is_race = isinstance(error, OvertakenError) or self._database.lost_race in str(error)
                if setbacks == TRIES or not is_race:
                    raise
        return None

    def _unprotected(self, step: list[Purging]) -> list[Purging]:
        free = []
        for table in step:
            if barred := table.own.begin():
                self._barred.add(table.own.location)
                table.own.note(barred)
                table.own.close(barred)
            else:
                free.append(table)
        return free

    def _may_follow(self, tx: Tx, step: Sequence[Purging]) -> set[Reference]:
        """The foreign keys that the database may cascade along: it was allowed, and can reach nothing protected."""
        found = set()
        for table in (each for each in step if getattr(each.own.spec.resource, "allow_cascade", False)):
            # Only a scan tells whether a purge target has rows of a held subject.
            targets = {each.location for each in purges_targets.every(tx)} | self._listed
            unsure = {each for each in targets if not table.own.wanted.held <= self._clear.get(each, set())}
            for reference in (each for each in table.references if each.follows_delete):
                reach = references.cascade(self._database, reference)
                if reach & unsure or any(protection.barred(tx, each) for each in reach):
                    self._barred.add(references.source_of(self._database, reference))
                else:
                    found.add(reference)
        return found

    def _preview(self, step: list[Purging]) -> None:
        with step[0].own.work.db.read() as tx:
            may_follow = self._may_follow(tx, step)
        self._previewed |= {table.own.location: table for table in step}
        sources = {source for table in step for source in self._sources(table)} & self._previewed.keys()
        if all(self._previewed[source].scan.is_whole for source in sources):
            committing.block(step, self._previewed, may_follow)
        for table in step:
            blocked: Rows = Counter()
            for signature, count in table.scan.skipped.items():
                blocked[table.scan.owners[signature]] += count
            table.own.removed(table.scan.counts[GOES] - blocked)

    def _commit(self, step: list[Purging]) -> None:
        first, *others = step
        with self._backups([table for table in step if table.scan.going and table.own.spec.backup_days]):
            for table in others:
                table.own.reopen()
            with first.own.guard() as lock:
                for table in others:
                    table.own.check(lock)
                with lock.read() as tx:
                    may_follow = self._may_follow(tx, step)
                with self._database.transaction(first.rows.table, seconds=LOCK_SECONDS):
                    committing.apply(step, may_follow)
                    with lock.read():  # fails if the lock was lost, in which case a hold may have come
                        pass
        for table in step:
            table.own.removed(table.removed())

    @contextmanager
    def _backups(self, tables: Sequence[Purging]) -> Iterator[None]:
        try:
            for table in tables:
                table.own.record_backup({"table": (name := backups.new_name())})
                table.backup = name
                backups.create(self._database, table.rows.table, name)
            yield
        finally:
            for table in (each for each in tables if each.backup):
                name, table.backup = str(table.backup), None
                # One that cannot be dropped now stays on record, for maintenance.
                with suppress(DgsError), purging(self._database, table.own.location):
                    if backups.drop_if_empty(self._database, table.rows.table.schema, name):
                        table.own.drop_backups()

    def _finish(self, step: Sequence[Purging]) -> None:
        for table in step:
            self._spared[table.own.location].update(by_request(table.scan.counts[SPARED]))
        for table in step:
            spared, kept = table.scan.counts[SPARED], table.scan.counts[KEPT]
            outcome = Outcome(kept=by_request(kept))
            for signature, count in table.scan.skipped.items():
                reference, owners = table.blocked[signature], table.scan.owners[signature]
                source = references.source_of(self._database, reference)
                if source in self._barred or owners <= self._spared[source]:
                    spared[owners] += count
                    outcome.retry = True
                    self._spared[table.own.location] |= owners
                else:
                    outcome.blocked |= dict.fromkeys(owners, _refers(table.own.location, reference))
            outcome.spared = by_request(spared)
            table.own.note(outcome, spared=spared.total(), kept=kept.total())
            table.own.close(outcome)


def _refers(location: Location, reference: Reference) -> str:
    other = ", or give this one allow_cascade=True" if reference.follows_delete else ""
    return (
        f"Some rows of {location} were not deleted, because rows that stay in {reference.whole[1]!r} refer to them by "
        f"{names(reference.columns)}. Add that table to the purge targets, or delete those rows{other}."
    )
