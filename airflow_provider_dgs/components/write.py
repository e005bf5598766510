"""The Writer: record copies, then write them."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass
from decimal import Decimal

import pyarrow as pa

from airflow_provider_dgs.components import removal
from airflow_provider_dgs.components.groups import group_keys
from airflow_provider_dgs.components.layout import Layout
from airflow_provider_dgs.components.progress import Progress
from airflow_provider_dgs.components.replacement import Replacement
from airflow_provider_dgs.components.seen_keys import SeenKeys
from airflow_provider_dgs.components.workspace import Workspace, chunk_rows, count_of
from airflow_provider_dgs.ledger import resources, writes
from airflow_provider_dgs.ledger.database import Lock, Transactions
from airflow_provider_dgs.ledger.writes import Attempt, Intent
from airflow_provider_dgs.model.defaults import CHUNK_SIZE
from airflow_provider_dgs.model.errors import DgsError, InvalidError
from airflow_provider_dgs.model.places import Location, join_key
from airflow_provider_dgs.model.resources import SqlTable
from airflow_provider_dgs.model.subjects import number_text
from airflow_provider_dgs.records.tables import ids_of, without_ids
from airflow_provider_dgs.resources.sql import target as targets
from airflow_provider_dgs.resources.sql.connect import SqlError, open_database
from airflow_provider_dgs.resources.sql.keys import Key
from airflow_provider_dgs.resources.sql.rows import KeyedRows
from airflow_provider_dgs.resources.sql.tables import split_name
from airflow_provider_dgs.staging.batches import Batch, live_rows

_PATIENCE_SECONDS = 3600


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


def write(work: Workspace, items: object, target: SqlTable, options: WriteOptions) -> dict[str, int]:
    """Everything is checked before anything is recorded or written. Returns the counts."""
    if not isinstance(target, SqlTable):
        raise InvalidError(f"target must be a SqlTable, not a {type(target).__name__}.")
    batches = work.open(items)
    layout = Layout(target, batches, options.groups)
    progress = Progress(work.log, "Writing")
    with open_database(work.connections, target.conn_id, may_create=True) as database:
        table, new = database.find(*split_name(target.table)), None
        if table is None:
            if not layout.is_known:
                return {**progress.finish(), "removed": 0}
            new = targets.NewTable(database, target, layout.types())
            table = new.table
        if layout.is_known:
            targets.check(table, target, layout.written)
        database.connection.rollback()
        with closing(SeenKeys(key := Key(table, layout.key))) as seen:
            for rows in (rows for batch in batches for rows in batch.live()):
                seen.add(key.of_batch([layout.column(rows, name) for name in key.names]))
            if new is not None:
                _warn_if_it_had_copies(work, table.location)
                targets.check(table := new.create(), target, layout.written)
                work.log.info(f"Created {table.location}.")
            with work.db.write(Lock.EXCLUSIVE) as tx:
                resource = resources.claim(tx, table.location, target.conn_id, layout.key)
            attempt = Attempt(work.store, work.actor, resource, layout.rest, targets.removal_of(target))
            writer = _Writer(
                work, attempt, KeyedRows(database, Key(table, layout.key)), layout, options, seen, progress
            )
            writer.run(batches, keyed_by_id=target.dgs_id_column in layout.key)
    progress.expect(count_of(batches))
    if writer.removed:
        work.log.info(f"Removed {writer.removed:,} rows that this task wrote earlier and did not write now.")
    return {**progress.finish(), "removed": writer.removed}


def _warn_if_it_had_copies(work: Workspace, location: Location) -> None:
    with work.db.read() as tx:
        if (resource := resources.find(tx, location)) and resources.has_copies(tx, resource.id):
            work.log.warning(
                f"{location} held tracked rows and was missing. If it was renamed or moved rather than dropped, "
                "deletion no longer reaches those rows: drop the old table."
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
        rows: KeyedRows,
        layout: Layout,
        options: WriteOptions,
        seen: SeenKeys,
        progress: Progress,
    ) -> None:
        self._work = work
        self._attempt = attempt
        self._rows = rows
        self._layout = layout
        self._options = options
        self._seen = seen
        self._progress = progress
        self._size = chunk_rows(options.chunk_size)
        #: Recorded, and certainly not written.
        self._pending: list[_Piece] = []
        self._parts: set[str] | None = set() if options.groups else None
        self._loaded: tuple[int, pa.Table] | None = None
        self._unwritten: list[int] = []
        self.removed = 0

    def run(self, batches: list[Batch], *, keyed_by_id: bool) -> None:
        whole = self._options.mode == "replace" and not self._options.groups
        if whole and self._work.actor.map_index >= 0 and self._rows.references:
            raise InvalidError(
                f"Each expanded task would remove the others' rows of {self._rows.table.location}, which a foreign key "
                "refers to. Pass the list of handles to one writer instead, or give replace_by."
            )
        with self._work.db.write() as tx:
            if self._layout.is_known:  # otherwise the target has not been checked
                removal.adopt(tx, self._attempt)
            rerun = self._attempt.is_rerun(tx)
        if rerun:
            with self._work.db.hold(self._attempt.resource.id, patience=_PATIENCE_SECONDS) as hold, hold.write() as tx:
                self._attempt.end_earlier(tx)
        # A cleared reader gives new ids, so where ids are the keys a rerun must replace the rows of earlier tries.
        replacing = self._options.mode == "replace" or (rerun and keyed_by_id)
        try:
            for piece in self._intents(batches):
                self._pending.append(piece)
                if not replacing:
                    self._commit(replacing=False)
            if replacing:
                self._commit(replacing=True)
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
                    if intent := self._intend(live_rows(self._work.store, staged.slice(start, self._size))):
                        yield _Piece(batch, chunk, intent)

    def _intend(self, table: pa.Table) -> Intent | None:
        if not len(table):
            return None
        places, parts = self._places(table), self._groups(table)
        with self._work.db.write(Lock.SHARED) as tx:
            self._attempt.renew(tx, [piece.intent for piece in self._pending])
            return self._attempt.intend(tx, ids_of(table), places, parts)

    def _places(self, table: pa.Table) -> list[str]:
        key = self._rows.key
        given = key.of_batch([self._layout.column(table, name) for name in key.names])
        places = self._rows.respell(given)
        if places != given:
            self._seen.add([place for place, before in zip(places, given, strict=True) if place != before])
        return places

    def _groups(self, table: pa.Table) -> list[str] | None:
        if self._parts is None:
            return None
        texts = (join_key([_group_text(value) for value in key]) for key in group_keys(table, self._options.groups))
        parts = self._work.store.hashes(f"part {self._options.groups}", texts)
        self._parts.update(parts)
        return parts

    def _renew(self) -> None:
        with self._work.db.write() as tx:
            self._attempt.renew(tx, [piece.intent for piece in self._pending])

    def _commit(self, *, replacing: bool) -> None:
        """Write the pending pieces in one transaction of the target."""
        attempt, pieces = self._attempt, self._pending
        intents = [piece.intent for piece in pieces]
        with self._work.db.hold(attempt.resource.id, patience=_PATIENCE_SECONDS, waiting=self._renew) as hold:
            with hold.write() as tx:
                attempt.renew(tx, intents)
                writes.end_lapsed(tx, attempt.resource.id)
                for intent in intents:
                    attempt.recheck(tx, intent)
            replacement = Replacement(
                self._work, attempt, self._rows, hold, self._options.mode == "replace", self._parts
            )
            # From here until the commit the ledger is only read, since the target may be in the same SQLite file.
            try:
                with self._rows.transaction("Writing to", seconds=self._work.store.settings.lease_minutes * 20):
                    if replacing:
                        replacement.remove()
                    for piece in pieces:
                        self._write(piece, hold)
                    if replacing:
                        replacement.remove_blocked()
                    others = self._rows.current_columns().difference(self._layout.written)
                    with hold.read() as tx:
                        attempt.fence(tx, intents)
                    self._pending = []
            except SqlError as error:
                self._pending = pieces if error.refused else self._pending
                raise
            self._confirm(hold, intents, others)
            if replacing:
                self.removed = replacement.record()

    def _confirm(self, hold: Transactions, intents: list[Intent], others: frozenset[str]) -> None:
        for intent in intents:
            with hold.write() as tx:
                self._attempt.withdraw_items(tx, intent, self._unwritten)
                self._attempt.confirm(tx, intent, others)

    def _write(self, piece: _Piece, hold: Transactions) -> None:
        with hold.read() as tx:
            places = self._attempt.places(tx, piece.intent)
        staged = self._load(piece.batch, piece.chunk, hold)
        table = without_ids(staged, set(ids_of(staged)).difference(places))
        self._unwritten += places.keys() - ids_of(table)  # revoked and scrubbed since the recheck
        if len(table):
            rest = {name: self._layout.column(table, name) for name in self._layout.rest}
            self._rows.write([places[item] for item in ids_of(table)], rest)
            self._progress.add(received=len(table), passed=len(table))


def _group_text(value: object) -> str:
    if isinstance(value, (int, float, Decimal)) and not isinstance(value, bool):
        return f"={number_text(value)}"
    return "" if value is None else f"={value}"
