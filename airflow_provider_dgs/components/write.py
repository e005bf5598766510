"""The Writer: record copies, then write them."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass

import pyarrow as pa

from airflow_provider_dgs.components.layout import Layout
from airflow_provider_dgs.components.progress import Progress
from airflow_provider_dgs.components.replacement import ReplaceGroups, Replacement
from airflow_provider_dgs.components.seen_keys import SeenKeys
from airflow_provider_dgs.components.workspace import Workspace, chunk_rows, count_of
from airflow_provider_dgs.ledger import resources, writes
from airflow_provider_dgs.ledger.database import Lock, Transactions
from airflow_provider_dgs.ledger.writes import Attempt, Intent
from airflow_provider_dgs.model.defaults import CHUNK_SIZE
from airflow_provider_dgs.model.errors import DgsError, InvalidError
from airflow_provider_dgs.model.places import Location
from airflow_provider_dgs.model.services import Resource
from airflow_provider_dgs.records.tables import ids_of, without_ids
from airflow_provider_dgs.resources import kinds
from airflow_provider_dgs.resources.base import Change, StoreError, Target
from airflow_provider_dgs.staging.batches import Batch, live_rows

PATIENCE_SECONDS = 3600


@dataclass(frozen=True, kw_only=True)
class WriteOptions:
    mode: str = "upsert"
    replace_by: str | Sequence[str] | None = None
    chunk_size: int = CHUNK_SIZE

    def __post_init__(self) -> None:
        chunk_rows(self.chunk_size)
        if self.mode not in ("upsert", "replace"):
            raise InvalidError(f'mode must be "upsert" or "replace", not {self.mode!r}.')
        if self.replace_by and self.mode != "replace":
            raise InvalidError('replace_by needs mode="replace".')

    @property
    def groups(self) -> list[str]:
        return [self.replace_by] if isinstance(self.replace_by, str) else sorted(self.replace_by or ())


def write(work: Workspace, items: object, described: kinds.Writable, options: WriteOptions) -> dict[str, int]:
    """Everything is checked before anything is recorded or written. Returns the counts."""
    key = kinds.key_of(described)
    batches = work.open(items)
    columns, id_column = (
        (None, None) if isinstance(described, Resource) else (described.columns, described.dgs_id_column)
    )
    layout = Layout(batches, described.key or key, options.groups, columns, id_column)
    progress = Progress(work.log, "Writing")
    with kinds.open_target(work.connections, described, layout) as target:
        if not (target.exists or layout.is_known):
            return {**progress.finish(), "removed": 0}
        with closing(SeenKeys(key, target.location)) as seen:
            for rows in (rows for batch in batches for rows in batch.live()):
                seen.add(target.places(layout.rows(rows)))
            attempt = Attempt(work.store, work.actor, _claim(work, target, key), layout.rest, target.removal)
            writer = _Writer(work, attempt, target, layout, options, seen, progress)
            writer.run(batches, keyed_by_id=id_column in key)
    progress.expect(count_of(batches))
    if writer.removed:
        work.log.info(f"Removed {writer.removed:,} rows that this task wrote earlier and did not write now.")
    return {**progress.finish(), "removed": writer.removed}


def _claim(work: Workspace, target: Target, key: list[str]) -> resources.Resource:
    if not target.exists:
        _warn_if_it_had_copies(work, target.location)
        target.create()
        work.log.info(f"Created {target.location}.")
    with work.db.write(Lock.EXCLUSIVE) as tx:
        target.check_neighbours(resources.neighbours(tx, target.location))
        return resources.claim(tx, target.location, target.conn_id, key, target.options)


def _warn_if_it_had_copies(work: Workspace, location: Location) -> None:
    with work.db.read() as tx:
        if (resource := resources.find(tx, location)) and resources.has_copies(tx, resource.id):
            work.log.warning(
                f"{location} held tracked rows and was missing. If it was renamed or moved rather than dropped, "
                "deletion no longer reaches those rows: remove the old one."
            )


@dataclass(frozen=True)
class _Piece:
    """Rows of one staged chunk that have been recorded as copies."""

    batch: Batch
    chunk: int
    intent: Intent


class _Writer:
    def __init__(
        self,
        work: Workspace,
        attempt: Attempt,
        target: Target,
        layout: Layout,
        options: WriteOptions,
        seen: SeenKeys,
        progress: Progress,
    ) -> None:
        self._work = work
        self._attempt = attempt
        self._target = target
        self._layout = layout
        self._options = options
        self._seen = seen
        self._progress = progress
        self._size = chunk_rows(options.chunk_size)
        #: Recorded, and certainly not written.
        self._pending: list[_Piece] = []
        self._groups = ReplaceGroups(work.store, options.groups)
        self._loaded: tuple[int, pa.Table] | None = None
        self._unwritten: list[int] = []
        self.removed = 0

    def run(self, batches: list[Batch], *, keyed_by_id: bool) -> None:
        if self._options.mode == "replace" and not self._options.groups and self._work.actor.map_index >= 0:
            self._target.check_partial_replace()
        with self._work.db.write() as tx:
            if self._layout.is_known:  # otherwise the target has not been checked
                self._attempt.adopt(tx)
            rerun = self._attempt.is_rerun(tx)
        if rerun:
            with self._work.db.hold(self._attempt.resource.id, patience=PATIENCE_SECONDS) as hold, hold.write() as tx:
                self._attempt.end_earlier(tx)
        # A cleared reader gives new ids, so where ids are the keys a rerun must replace the rows of earlier tries.
        replacing = self._options.mode == "replace" or (rerun and keyed_by_id)
        try:
            for piece in self._intents(batches):
                self._pending.append(piece)
                piece.batch.require_kept()  # only now do its items have copies, which keep them from being spent
                if self._target.per_chunk and not replacing:
                    self._commit(replacing=False)
            if replacing or self._pending:
                self._commit(replacing=replacing)
        except BaseException:
            with suppress(DgsError), self._work.db.write() as tx:  # failing that, the retry or the lease settles them
                for piece in self._pending:
                    self._attempt.withdraw(tx, piece.intent)
            raise

    def _load(self, batch: Batch, chunk: int, via: Transactions) -> pa.Table:
        if self._loaded is None or self._loaded[0] != chunk:
            self._loaded = chunk, batch.load(chunk, via)
        return self._loaded[1]

    def _intents(self, batches: list[Batch]) -> Iterator[_Piece]:
        for batch in batches:
            for chunk in batch.chunks:
                staged = self._load(batch, chunk, self._work.db)
                for start in range(0, len(staged), self._size):
                    if intent := self._intend(live_rows(self._work.store, staged.slice(start, self._size), [batch])):
                        yield _Piece(batch, chunk, intent)

    def _intend(self, table: pa.Table) -> Intent | None:
        if not len(table):
            return None
        places, parts = self._places(table), self._groups.of(table)
        with self._work.db.write(Lock.SHARED) as tx:
            self._attempt.renew(tx, [piece.intent for piece in self._pending])
            return self._attempt.intend(tx, ids_of(table), places, parts)

    def _places(self, table: pa.Table) -> list[str]:
        given = self._target.places(self._layout.rows(table))
        places = self._target.respell(given)
        if places != given:
            self._seen.add([place for place, before in zip(places, given, strict=True) if place != before])
        return places

    def _renew(self) -> None:
        with self._work.db.write() as tx:
            self._attempt.renew(tx, [piece.intent for piece in self._pending])

    def _commit(self, *, replacing: bool) -> None:
        """Write the pending pieces in one change of the target."""
        attempt, pieces = self._attempt, self._pending
        if not self._progress.passed:  # again, since of two first writers neither had copies when the other looked
            with self._work.db.read() as tx:
                self._target.check_neighbours(resources.neighbours(tx, self._target.location))
        intents = [piece.intent for piece in pieces]
        with self._work.db.hold(attempt.resource.id, patience=PATIENCE_SECONDS, waiting=self._renew) as hold:
            with hold.write() as tx:
                attempt.renew(tx, intents)
                writes.end_lapsed(tx, attempt.resource.id)
                for intent in intents:
                    attempt.recheck(tx, intent)
            replacement = Replacement(
                self._work, attempt, self._target, hold, self._options.mode == "replace", self._groups.seen
            )

            def fence() -> None:
                with hold.read() as tx:
                    attempt.fence(tx, intents)
                self._pending = []

            # From here until the commit the ledger is only read, since the target may be in the same SQLite file.
            try:
                with self._target.change(fence, seconds=self._work.store.settings.lease_minutes * 20) as change:
                    if replacing:
                        replacement.remove(change)
                    for piece in pieces:
                        self._write(change, piece, hold)
                    if replacing:
                        replacement.remove_blocked(change)
                    others = self._target.other_columns()
            except (StoreError, InvalidError) as error:
                self._pending = pieces if error.refused else self._pending
                raise
            self._pending = []
            self._confirm(hold, intents, others)
            if replacing:
                self.removed = replacement.record()

    def _confirm(self, hold: Transactions, intents: list[Intent], others: frozenset[str]) -> None:
        for intent in intents:
            with hold.write() as tx:
                self._attempt.withdraw_items(tx, intent, self._unwritten)
                self._attempt.confirm(tx, intent, others)

    def _write(self, change: Change, piece: _Piece, hold: Transactions) -> None:
        with hold.read() as tx:
            places = self._attempt.places(tx, piece.intent)
        staged = self._load(piece.batch, piece.chunk, hold)
        table = without_ids(staged, set(ids_of(staged)).difference(places))
        self._unwritten += places.keys() - ids_of(table)  # revoked and scrubbed since the recheck
        if len(table):
            change.write([places[item] for item in ids_of(table)], self._layout.rows(table))
            self._progress.add(received=len(table), passed=len(table))
