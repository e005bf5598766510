"""Work through a task's rows chunk by chunk: count them, gather them, and register them while the next are prepared."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from typing import Any, TypeVar

import pyarrow as pa

from airflow_provider_dgs.ledger.items.statuses import Is, UnknownItemError
from airflow_provider_dgs.ledger.ledger import Ledger
from airflow_provider_dgs.ledger.registration import NewItems
from airflow_provider_dgs.ledger.subjects.hashing import SubjectColumn
from airflow_provider_dgs.model.errors import RetryableError
from airflow_provider_dgs.model.id_sets import IdSet
from airflow_provider_dgs.model.items import Actor
from airflow_provider_dgs.model.pacing import LogPace
from airflow_provider_dgs.model.parents import Parents
from airflow_provider_dgs.records.tables import BLOCK_BYTES, concat
from airflow_provider_dgs.staging.batches import NewBatch, Registered

#: A chunk also closes at this size, so that wide rows cannot exhaust memory or outgrow a field of the ledger.
_MAX_CHUNK_BYTES = BLOCK_BYTES
_T = TypeVar("_T")
_Ahead = TypeVar("_Ahead", bound="LookAhead")
_Then = Callable[[Registered], None] | None


class TaskProgress:
    """A task's counts, logged as it goes and when it ends."""

    def __init__(self, log: Any, verb: str) -> None:
        self._log = log
        self._verb = verb
        self._pace = LogPace()
        self.received = self.passed = self.dropped = self.suppressed = 0

    def __str__(self) -> str:
        return f"{self.received:,} in, {self.passed:,} out, {self.dropped:,} dropped as revoked"

    def add(self, *, received: int = 0, passed: int = 0, dropped: int = 0, suppressed: int = 0) -> None:
        self.received += received
        self.passed += passed
        self.dropped += dropped
        self.suppressed += suppressed
        if self._pace.is_due():
            self._log.info(f"{self._verb} so far: {self}")

    def expect(self, total: int) -> None:
        """Count as dropped the part of the input that never arrived: it was revoked before this task fetched it."""
        self.add(received=total - self.received, dropped=total - self.received)

    def finish(self, advice: str = "") -> dict[str, int]:
        suppressed = f" ({self.suppressed:,} suppressed after an erasure)" if self.suppressed else ""
        self._log.info(f"{self._verb} done: {self}{suppressed}. {advice if self.dropped else ''}".strip())
        return {"in": self.received, "out": self.passed, "dropped": self.dropped}


class Buffer:
    """Gathers new rows, with their parents, into chunks of one size."""

    def __init__(self, size: int, emit: Callable[[pa.Table, Parents], None]) -> None:
        self._size = size
        self._emit = emit
        self._tables: list[pa.Table] = []
        self._parents: list[Parents] = []
        self._rows = self._bytes = 0

    def add(self, table: pa.Table, parents: Parents) -> None:
        start = 0
        while start < len(table):
            piece = table.slice(start, self._size - self._rows)
            while (size := piece.nbytes) > _MAX_CHUNK_BYTES and len(piece) > 1:
                piece = piece.slice(0, len(piece) // 2)
            self._tables.append(piece)
            self._parents.append(parents[start : start + len(piece)])
            self._rows += len(piece)
            self._bytes += size
            start += len(piece)
            if self._rows == self._size or self._bytes >= _MAX_CHUNK_BYTES:
                self.flush()

    def flush(self) -> None:
        if self._parents:
            table, parents = concat(self._tables), Parents.concat(self._parents)
            self._tables, self._parents, self._rows, self._bytes = [], [], 0, 0
            self._emit(table, parents)


class LookAhead:
    """Runs up to ``width`` steps in threads, and gives their results to the task's own thread, in order.

    Only ledger transactions belong in a step, not Airflow's connections or users' code. Never call a method while
    having a resource's lock, since the step that it waits for may be waiting for the lineage lock.

    :param width: With 0, ``add`` runs each step itself.
    """

    def __init__(self, width: int) -> None:
        self._width = width
        self._pool = ThreadPoolExecutor(max(width, 1))
        self._running: deque[tuple[Future[Any], Callable[[Any], object]]] = deque()

    def __enter__(self: _Ahead) -> _Ahead:
        return self

    def __exit__(self, kind: type[BaseException] | None, *_: object) -> None:
        with self._pool:  # even after a failure, no transaction is left running
            if kind is None:
                self.drain()

    def add(self, step: Callable[[], _T], then: Callable[[_T], object] = lambda result: None) -> None:
        """Start a step once there is room for it. ``then`` will get its result."""
        if self._width:
            self.drain(leaving=self._width - 1)
            self._running.append((self._pool.submit(step), then))
        else:
            then(step())

    def drain(self, leaving: int = 0) -> None:
        """Wait for the running steps, except the newest ``leaving``."""
        while len(self._running) > leaving:
            future, then = self._running.popleft()
            then(future.result())


class Registrar(LookAhead):
    """Registers and stages a task's chunks in threads."""

    def __init__(self, ledger: Ledger, progress: TaskProgress) -> None:
        super().__init__(ledger.parallel_writes)
        self._ledger = ledger
        self._progress = progress
        #: Set once rows have shown links or spellings, which may widen requests.
        self._linking_actor: Actor | None = None

    def __exit__(self, kind: type[BaseException] | None, *_: object) -> None:
        super().__exit__(kind)
        if kind is None and self._linking_actor:  # only now, since a later chunk may show that a value is shared
            self._ledger.requests.catch_up(self._linking_actor)

    def register(
        self,
        batch: NewBatch,
        table: pa.Table,
        draft: NewItems,
        link: Callable[[Ledger], None] | None = None,
        then: _Then = None,
    ) -> None:
        """Give rows their items, and stage them. ``then`` is called once they are staged, in the order of the calls."""
        ids = self._ledger.items.take_ids(len(table))  # here, so that ids and chunks keep the rows' order
        if any(column.may_show_links for column in draft.subjects):
            self._linking_actor = batch.actor
        self.add(partial(batch.register, ids, table, draft, link), partial(self._accept, batch, then))

    def add_links(self, actor: Actor, subjects: Sequence[SubjectColumn]) -> None:
        """Record the links on rows that get no items."""
        self._linking_actor = actor
        self.add(partial(self._ledger.items.add_links, subjects))

    def add_successors(
        self,
        batch: NewBatch,
        table: pa.Table,
        originals: Sequence[int],
        *,
        received_from: str | None = None,
        then: _Then = None,
    ) -> None:
        """Register rows that each carry on one item: a row is derived from that item, and retained if that is."""
        draft = NewItems(Parents.one_each(originals), spendable=True, received_from=received_from)

        def link(ledger: Ledger) -> None:
            try:
                ledger.items.require_known(parents := IdSet(originals), "parent")
            except UnknownItemError as error:  # it was erased and pruned meanwhile; a retry skips it
                raise RetryableError(str(error)) from None
            if retained := ledger.items.having(parents, Is.RETAINED):
                draft.retained = [position for position, parent in enumerate(originals) if parent in retained]

        self.register(batch, table, draft, link, then)

    def _accept(self, batch: NewBatch, then: _Then, done: Registered) -> None:
        batch.accept(done)
        if then is not None:
            then(done)
        self._progress.add(
            passed=len(done.ids) - len(done.birth.revoked),
            dropped=len(done.birth.revoked),
            suppressed=len(done.birth.suppressed),
        )
