"""Mark one page's items DELETED while the deleter clears the next."""

from __future__ import annotations

from collections.abc import Callable, Collection
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial

from airflow_provider_dgs.ledger import statuses
from airflow_provider_dgs.runtime.workspace import Workspace


class Settling:
    """``count`` is told how many items each page leaves DELETED. The ledger itself checks that nothing remains."""

    def __init__(self, work: Workspace, resource: int, count: Callable[[int], None]) -> None:
        self._settle = partial(statuses.settle_all, work.db, work.actor, resource=resource)
        self._count = count
        self._overlaps = work.db.parallel_writes > 1
        self._pool = ThreadPoolExecutor(1)
        self._running: Future[int] | None = None

    def __enter__(self) -> Settling:
        return self

    def __exit__(self, kind: type[BaseException] | None, *_: object) -> None:
        with self._pool:  # even after a failure, no transaction is left running
            if kind is None or (self._running and not self._running.exception()):
                self._collect()

    def add(self, ids: Collection[int]) -> None:
        self._collect()
        if self._overlaps:
            self._running = self._pool.submit(self._settle, ids)
        else:
            self._count(self._settle(ids))

    def _collect(self) -> None:
        running, self._running = self._running, None
        if running:
            self._count(running.result())
