"""Register a task's chunks while it prepares the next ones."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor

import pyarrow as pa

from airflow_provider_dgs.ledger import erasure
from airflow_provider_dgs.ledger.database import Tx
from airflow_provider_dgs.ledger.ledger import Ledger
from airflow_provider_dgs.ledger.registration import Draft, inherit_retention
from airflow_provider_dgs.ledger.statuses import UnknownItemError, require_known
from airflow_provider_dgs.model.errors import RetryableError
from airflow_provider_dgs.model.items import Actor
from airflow_provider_dgs.runtime.progress import Progress
from airflow_provider_dgs.staging.filling import NewBatch, Registered

_Then = Callable[[Registered], None] | None


class Registrar:
    """Only ledger transactions run in its threads. Airflow's connections and users' code stay in the task's own."""

    def __init__(self, ledger: Ledger, progress: Progress) -> None:
        self._ledger = ledger
        self._progress = progress
        self._width = ledger.db.parallel_writes
        self._pool = ThreadPoolExecutor(self._width)
        self._running: deque[tuple[NewBatch, Future[Registered], _Then]] = deque()
        #: Set once rows have shown links or spellings, which may widen requests.
        self._linking_actor: Actor | None = None

    def __enter__(self) -> Registrar:
        return self

    def __exit__(self, kind: type[BaseException] | None, *_: object) -> None:
        with self._pool:  # even after a failure, no transaction is left running when the batch is dropped
            if kind is None:
                self.drain()
                if self._linking_actor:  # only now, since a later chunk may show that a value is shared
                    erasure.catch_up(self._ledger.db, self._linking_actor)

    def add(
        self,
        batch: NewBatch,
        table: pa.Table,
        draft: Draft,
        link: Callable[[Tx], None] | None = None,
        then: _Then = None,
    ) -> None:
        """``then`` is called once the rows are staged, in the order of adding."""
        ids = self._ledger.take_ids(len(table))  # here, so that ids and chunks keep the rows' order
        if any(column.may_show_links for column in draft.subjects):
            self._linking_actor = batch.actor
        if len(self._running) == self._width:
            self._collect()
        self._running.append((batch, self._pool.submit(batch.register, ids, table, draft, link), then))

    def add_successors(
        self,
        batch: NewBatch,
        table: pa.Table,
        originals: Sequence[int],
        *,
        received_from: str | None = None,
        then: _Then = None,
    ) -> None:
        """Each row carries on one item: it is derived from it, and retained if that is."""
        draft = Draft(list(zip(originals)), spendable=True, received_from=received_from)

        def link(tx: Tx) -> None:
            try:
                require_known(tx, set(originals), "parent")
            except UnknownItemError as error:  # it was erased and pruned meanwhile; a retry skips it
                raise RetryableError(str(error)) from None
            inherit_retention(tx, draft)

        self.add(batch, table, draft, link, then)

    def drain(self) -> None:
        while self._running:
            self._collect()

    def _collect(self) -> None:
        batch, future, then = self._running.popleft()
        done = future.result()
        batch.accept(done)
        if then is not None:
            then(done)
        self._progress.add(
            passed=len(done.table), dropped=len(done.birth.revoked), suppressed=len(done.birth.suppressed)
        )
