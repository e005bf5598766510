"""Let the ledger work on one chunk while the task works on another."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any, TypeVar

_T = TypeVar("_T")
_Ahead = TypeVar("_Ahead", bound="LookAhead")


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
