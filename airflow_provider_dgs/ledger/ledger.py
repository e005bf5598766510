"""The ledger's face. Callers see no SQL and choose no lock."""

from __future__ import annotations

import copy
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack, contextmanager

from airflow_provider_dgs.ledger import migrate
from airflow_provider_dgs.ledger.audit import Audit
from airflow_provider_dgs.ledger.backends.postgres import PostgresBackend
from airflow_provider_dgs.ledger.backends.sqlite import SqliteBackend
from airflow_provider_dgs.ledger.bindings import Bindings
from airflow_provider_dgs.ledger.copies.lookup import Copies
from airflow_provider_dgs.ledger.copies.tombstones import Reads
from airflow_provider_dgs.ledger.database import Lock, LockTimeout, Transactions, Tx
from airflow_provider_dgs.ledger.deleting import Assertion, Deleting, Deletions, locked_for_deletion, locked_for_purge
from airflow_provider_dgs.ledger.erasability import Erasability
from airflow_provider_dgs.ledger.filters import Filters
from airflow_provider_dgs.ledger.history import ItemHistory
from airflow_provider_dgs.ledger.holds import placing
from airflow_provider_dgs.ledger.holds.placing import Placements
from airflow_provider_dgs.ledger.holds.releasing import Releases
from airflow_provider_dgs.ledger.items.lineage import ItemLineage
from airflow_provider_dgs.ledger.keyring import Keyring
from airflow_provider_dgs.ledger.migrate import Setup
from airflow_provider_dgs.ledger.overview import LedgerOverview
from airflow_provider_dgs.ledger.pruning import Pruning
from airflow_provider_dgs.ledger.purge_rounds import PurgeRounds
from airflow_provider_dgs.ledger.purge_versions import PurgeVersions
from airflow_provider_dgs.ledger.purges import Purges
from airflow_provider_dgs.ledger.reappearances import Reappearances
from airflow_provider_dgs.ledger.registration import ItemRegistration
from airflow_provider_dgs.ledger.requests.cautions import Cautions
from airflow_provider_dgs.ledger.requests.descent import Descents
from airflow_provider_dgs.ledger.requests.exports import Exports
from airflow_provider_dgs.ledger.requests.findings import Findings
from airflow_provider_dgs.ledger.requests.identifiers import SealedIdentifiers
from airflow_provider_dgs.ledger.requests.inspections import Inspections
from airflow_provider_dgs.ledger.requests.lifting import Lifts
from airflow_provider_dgs.ledger.requests.matches import MatchesBySubject
from airflow_provider_dgs.ledger.requests.notices import Notices
from airflow_provider_dgs.ledger.requests.progress import Assessments
from airflow_provider_dgs.ledger.requests.redaction import Redactions
from airflow_provider_dgs.ledger.requests.waiting import WaitingRequests
from airflow_provider_dgs.ledger.retentions import Retentions
from airflow_provider_dgs.ledger.revocation import Revocations
from airflow_provider_dgs.ledger.settings import LedgerSettings
from airflow_provider_dgs.ledger.source_keys import SourceKeys
from airflow_provider_dgs.ledger.subjects import learning
from airflow_provider_dgs.ledger.subjects.hashing import Subjects
from airflow_provider_dgs.ledger.tasks import Tasks
from airflow_provider_dgs.ledger.tracking import RunTracking
from airflow_provider_dgs.ledger.writing import Attempt, Writing
from airflow_provider_dgs.model.errors import RetryableError
from airflow_provider_dgs.model.items import Actor
from airflow_provider_dgs.model.places import Location, RecordedResource, Removal


class Ledger:
    """An open ledger. Each method of its parts takes a transaction of its own, under the lock that it needs.

    The methods that are named for an intent, such as ``snapshot``, give a view whose parts all work in one transaction.

    :param unlock: Whether to check the schema and the secret now. Without that, keys and hashes cannot be read.
    """

    def __init__(self, settings: LedgerSettings, *, unlock: bool = True) -> None:
        self.settings = settings
        self._db = SqliteBackend(settings) if settings.backend == "sqlite" else PostgresBackend(settings)
        #: Names the ledger in messages.
        self.label = self._db.label
        #: How many transactions one task can usefully have writing at once.
        self.parallel_writes = self._db.parallel_writes
        self._work_in(self._db)
        if unlock:
            self.unlock()

    def _work_in(self, source: Transactions) -> None:
        self._source = source
        self.setup = Setup(source)
        self.items, self.lineage, self.subjects = ItemRegistration(source), ItemLineage(source), Subjects(source)
        self.resources, self.copies = Bindings(source), Copies(source)
        self.reads, self.runs = Reads(source), RunTracking(source)
        self.history, self.audit, self.tasks = ItemHistory(source), Audit(source), Tasks(source)
        self.revocations, self.deletions, self.pruning = Revocations(source), Deletions(source), Pruning(source)
        self.requests, self.progress = Lifts(source), Assessments(source)
        self.waiting, self.cautions = WaitingRequests(source), Cautions(source)
        self.identifiers, self.inspections = SealedIdentifiers(source), Inspections(source)
        self.findings = Findings(source)
        self.matches = MatchesBySubject(source)
        self.holds, self.reappearances = Placements(source), Reappearances(source)
        self.purges, self.rounds, self.retentions = Purges(source), PurgeRounds(source), Retentions(source)
        self.purge_versions = PurgeVersions(source)
        self.exports, self.descents = Exports(source), Descents(source)
        self.notices, self.redactions, self.releases = Notices(source), Redactions(source), Releases(source)
        self.filters, self.overview = Filters(source), LedgerOverview(source)
        self.erasability, self.source_keys = Erasability(source), SourceKeys(source)

    def unlock(self) -> None:
        """Check the schema and the connection's secret. An empty ledger gets its schema, and is bound to the secret."""
        self._db.keys = migrate.open_keyring(self._db)
        learning.finish_upgrade(self._db)

    def close(self) -> None:
        self._db.close()

    @property
    def keyring(self) -> Keyring:
        return self._db.keyring

    @property
    def id(self) -> str:
        return self.keyring.ledger_id

    def now(self) -> float:
        """The ledger's time in seconds since the epoch, so that no worker's own clock decides anything.

        In a view it is the time of the transaction. Under a resource's lock, asking fails if the lock was lost.
        """
        with self._source.read() as tx:
            return tx.now

    def flush_deleted(self) -> None:
        """Take deleted bytes out of the database's own files, where that is in our power."""
        self._db.flush_deleted()

    def writing(
        self, resource: RecordedResource, actor: Actor, columns: Sequence[str], removal: Removal, *, adopt: bool = False
    ) -> Writing:
        """Begin a try at writing some columns of a resource, whose copies are to be removed in some way."""
        return Writing(self._db, Attempt(actor, resource, columns, removal), adopt=adopt)

    @contextmanager
    def deleting(self, resource: RecordedResource, actor: Actor) -> Iterator[Deleting]:
        """Take a turn at removing rows from a resource."""
        with locked_for_deletion(self._db, resource.id, LockTimeout.DELETER) as lock:
            yield Deleting(lock, resource, actor)

    @contextmanager
    def asserting(self, resource: RecordedResource, actor: Actor, reason: str) -> Iterator[Assertion]:
        """Take someone's word on a resource's copies, all or nothing.

        It waits for the lock because a slow writer still has that, and could land whatever its lease says.
        """
        with locked_for_deletion(self._db, resource.id, LockTimeout.PERSON) as lock, lock.write() as tx:
            yield Assertion(tx, resource, actor, reason)

    def purging(self, location: Location) -> AbstractContextManager[Ledger]:
        """A view within which rows that the ledger may not know can be deleted. No hold is placed meanwhile."""
        return self._view(locked_for_purge(self._db, location))

    def under(self, turn: Deleting | Assertion) -> Ledger:
        """A view for whoever has a resource's lock, and so may use no other connection."""
        return self._in(turn.lock)

    def reading(self) -> AbstractContextManager[Ledger]:
        """A view for several queries, each of which sees what was committed before it."""
        return self._view(self._source.read())

    def snapshot(self) -> AbstractContextManager[Ledger]:
        """A view in which every query sees the same moment."""
        return self._view(self._db.snapshot())

    def updating(self) -> AbstractContextManager[Ledger]:
        """A view for several changes that leave the lineage alone, all or nothing."""
        return self._view(self._source.write())

    def adding_items(self) -> AbstractContextManager[Ledger]:
        """A view for finding new items' parents and registering the items. No cascade can come between."""
        return self._view(self._db.write(Lock.SHARED))

    def destroying_payloads(self) -> AbstractContextManager[Ledger]:
        """A view in which staging asks what is held, and drops the rest. A new hold waits for it."""
        placing.finish_interrupted(self._db)
        return self._view(self._db.write(Lock.SHARED))

    def recording_reappearances(self) -> AbstractContextManager[Ledger]:
        """A view in which a recheck judges rows and records them. No copy is added meanwhile."""
        return self._view(self._db.write(Lock.EXCLUSIVE))

    def moving_servers(self) -> AbstractContextManager[Ledger]:
        """A view for giving databases other servers, all or nothing."""
        return self._view(self._db.write(Lock.EXCLUSIVE))

    @contextmanager
    def rebinding(self, resource: RecordedResource) -> Iterator[Ledger]:
        """A view for checking and rebinding a resource, in which no writer or run can begin anywhere."""
        # The resource's lock is taken without waiting, so that the two cannot deadlock, and is kept past the commit.
        with ExitStack() as locks, self._db.write(Lock.EXCLUSIVE) as tx:
            try:
                locks.enter_context(self._db.lock_resource(resource.id, 0))
            except RetryableError:
                raise RetryableError(
                    f"A task is using {resource.location}, which was not rebound. Retry after it."
                ) from None
            yield self._in(tx)

    def editing_catalog(self) -> AbstractContextManager[Ledger]:
        """A view for changing the catalog. One editor works at a time."""
        return self._view(self._db.write(Lock.CATALOG))

    @property
    def tx(self) -> Tx:
        """A view's transaction, for the packages that keep tables of their own in the ledger's database."""
        assert isinstance(self._source, Tx), "Only a view has a transaction."
        return self._source

    @contextmanager
    def _view(self, opening: AbstractContextManager[Transactions]) -> Iterator[Ledger]:
        with opening as source:
            yield self._in(source)

    def _in(self, source: Transactions) -> Ledger:
        view = copy.copy(self)
        view._work_in(source)
        return view
