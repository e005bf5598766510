"""Record a writer's copies, one piece ahead of the one that it is writing."""

from __future__ import annotations

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass

import pyarrow as pa

from airflow_provider_dgs.ledger.database import Lock
from airflow_provider_dgs.ledger.writes import Attempt, Fingerprints, Intent
from airflow_provider_dgs.model.errors import DgsError
from airflow_provider_dgs.records.tables import ids_of
from airflow_provider_dgs.records.telling_columns import Recipe
from airflow_provider_dgs.staging.batches import Batch


@dataclass(frozen=True)
class Rows:
    table: pa.Table
    #: By item, in the table's order.
    places: dict[int, str]


@dataclass(frozen=True)
class Piece:
    """Rows of one staged chunk that have been recorded as copies."""

    batch: Batch
    chunk: int
    intent: Intent
    recipe: Recipe
    #: Unset where keeping every piece's rows until one commit would take too much memory.
    rows: Rows | None


class Intents:
    """If the writer fails, they are withdrawn. Never call a method while having a hold: each may wait for a lock."""

    def __init__(self, attempt: Attempt, fingerprint: Callable[[pa.Table, list[int]], Fingerprints]) -> None:
        self._fingerprint = fingerprint
        self._attempt = attempt
        self._db = attempt.ledger.db
        self._pool = ThreadPoolExecutor(1)
        self._ahead: Future[Piece] | None = None
        #: Recorded, and certainly not written.
        self.pending: list[Piece] = []

    def __enter__(self) -> Intents:
        return self

    def __exit__(self, kind: type[BaseException] | None, *_: object) -> None:
        self._pool.shutdown()
        if kind is not None:
            if self._ahead is not None and self._ahead.exception() is None:
                self.pending.append(self._ahead.result())
            with suppress(DgsError), self._db.write() as tx:  # failing that, the retry or the lease settles them
                for piece in self.pending:
                    self._attempt.withdraw(tx, piece.intent)

    def add(
        self, batch: Batch, chunk: int, table: pa.Table, places: list[str], parts: list[str] | None, *, keep: bool
    ) -> None:
        """The piece before this one is then ``pending``. So is this one, if the ledger has one writer at a time."""

        def record() -> Piece:
            ids = ids_of(table)
            fingerprints = self._fingerprint(table, ids)
            with self._db.write(Lock.SHARED) as tx:
                intent = self._attempt.intend(tx, ids, places, parts, fingerprints, planned=True)
            rows = Rows(table, dict(zip(ids, places, strict=True))) if keep else None
            return Piece(batch, chunk, intent, fingerprints.recipe, rows)

        self.wait()
        self._ahead = self._pool.submit(record)
        if self._db.parallel_writes == 1:
            self.wait()

    def wait(self) -> None:
        """Until every piece is ``pending``."""
        if self._ahead is not None:
            piece, self._ahead = self._ahead.result(), None
            self.pending.append(piece)
            piece.batch.require_kept()  # only now do its items have copies, which keep them from being spent

    def renew(self) -> None:
        pieces = self.pending if self._ahead is None else [*self.pending, self._ahead.result()]
        with self._db.write() as tx:
            self._attempt.renew(tx, [piece.intent for piece in pieces])
