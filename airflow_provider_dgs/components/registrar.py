"""Register a task's chunks while it prepares the next ones."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor

import pyarrow as pa

from airflow_provider_dgs.components.progress import Progress
from airflow_provider_dgs.ledger.database import Tx
from airflow_provider_dgs.ledger.registration import Draft
from airflow_provider_dgs.ledger.store import Store
from airflow_provider_dgs.staging.batches import NewBatch, Registered


class Registrar:
    """Only ledger transactions run in its threads. Airflow's connections and users' code stay in the task's own."""

    def __init__(self, store: Store, progress: Progress) -> None:
        self._store = store
        self._progress = progress
        self._width = store.db.parallel_writes
        self._pool = ThreadPoolExecutor(self._width)
        self._running: deque[tuple[NewBatch, Future[Registered]]] = deque()

    def __enter__(self) -> Registrar:
        return self

    def __exit__(self, kind: type[BaseException] | None, *_: object) -> None:
        with self._pool:  # even after a failure, no transaction is left running when the batch is dropped
            while kind is None and self._running:
                self._collect()

    def add(self, batch: NewBatch, table: pa.Table, draft: Draft, link: Callable[[Tx], None] | None = None) -> None:
        ids = self._store.take_ids(len(table))  # here, so that ids and chunks keep the rows' order
        if len(self._running) == self._width:
            self._collect()
        self._running.append((batch, self._pool.submit(batch.register, ids, table, draft, link)))

    def _collect(self) -> None:
        batch, future = self._running.popleft()
        done = future.result()
        batch.accept(done)
        self._progress.add(
            passed=len(done.table), dropped=len(done.birth.revoked), suppressed=len(done.birth.suppressed)
        )
