"""Put one task's step in the middle of another's."""

import threading
import time
from concurrent.futures import Future

import pytest

from tests.support.interruptions import inject

_PATIENCE = 60


class Killed(BaseException):
    """Stands for the end of a process."""


def kill(*_, **__):
    raise Killed


def once(monkeypatch, point, *, before=None, after=None):
    """Run something around the next call of a step. Later calls, its own included, are left alone."""
    calls = []

    def wrapped(original, *arguments, **options):
        if calls:
            return original(*arguments, **options)
        calls.append(None)
        if before:
            before()
        result = original(*arguments, **options)
        if after:
            after()
        return result

    inject(monkeypatch, point, wrapped)


class Rival:
    """A call in another thread, which is started while this one is inside a ledger transaction."""

    def __init__(self, rig, function):
        self._rig = rig
        self._function = function
        self._future = Future()
        self._at_the_door = threading.Event()

    def _run(self):
        try:
            self._future.set_result(self._function())
        except BaseException as error:
            self._future.set_exception(error)

    def start(self):
        """Returns once the call has ended or has to wait for the caller's transaction."""
        thread = threading.Thread(target=self._run, daemon=True)

        def watched(begin, db, connection, lock):
            if threading.current_thread() is thread and lock is not None:
                self._at_the_door.set()
            return begin(db, connection, lock)

        with pytest.MonkeyPatch.context() as patch:
            inject(patch, "ledger.begin", watched)
            thread.start()
            deadline = time.monotonic() + _PATIENCE
            while not (self._future.done() or self._is_waiting()):
                assert time.monotonic() < deadline, "the rival neither ended nor came to a lock"
                thread.join(0.005)

    def _is_waiting(self):
        if self._rig.ledger_database.kind == "sqlite":  # it has one writer at a time, and the caller is that one
            return self._at_the_door.is_set()
        sql = "SELECT 1 FROM pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'"
        return bool(self._rig.ledger_database.run(sql))

    def result(self):
        return self._future.result(_PATIENCE)
