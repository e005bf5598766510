"""Stop a task at a chosen step: to run something else there, to keep it waiting, or to kill it."""

import os
import threading
import traceback
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import pytest

_KILLED = 77
_NEVER_SECONDS = 120  # only so that a broken test ends


@contextmanager
def at(owner, name, action, *, call=1, after=False):
    """Run `action` before or after one call of a function. The call must happen."""
    original, calls = getattr(owner, name), []

    def wrapper(*args, **kwargs):
        calls.append(None)
        chosen = len(calls) == call
        if chosen and not after:
            action()
        result = original(*args, **kwargs)
        if chosen and after:
            action()
        return result

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(owner, name, wrapper)
        yield
    assert len(calls) >= call, f"{name} was not reached"


def kill(task, owner, name, **when):
    """Run `task` in a child process that dies at that step, with no chance to clean up."""
    if not (child := os.fork()):
        try:
            with at(owner, name, lambda: os._exit(_KILLED), **when):
                task()
        except BaseException:
            traceback.print_exc()
        finally:
            os._exit(1)
    assert os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]) == _KILLED


def wait(event):
    assert event.wait(_NEVER_SECONDS)


@contextmanager
def paused(task, owner, name, **when):
    """Run `task` in a thread up to that step. Yields a function that lets it finish and returns its result."""
    reached, go = threading.Event(), threading.Event()

    def stop():
        reached.set()
        wait(go)

    def finish():
        go.set()
        return future.result(_NEVER_SECONDS)

    with at(owner, name, stop, **when), ThreadPoolExecutor(1) as pool:
        future = pool.submit(task)
        future.add_done_callback(lambda _: reached.set())
        try:
            wait(reached)
            assert not future.done(), future.exception()
            yield finish
        finally:
            go.set()


@contextmanager
def refused_a_hold(rig):
    """Yields an event that is set when some task has to wait for a table that another holds."""
    refused, original = threading.Event(), rig.core.db._try_hold

    @contextmanager
    def watched(resource):
        with original(resource) as held:
            if held is None:
                refused.set()
            yield held

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(rig.core.db, "_try_hold", watched)
        yield refused


def cut_ledger_connections(rig):
    """As if the network had dropped the open transactions of this rig's PostgreSQL ledger."""
    ended = rig.ledger_database.run(
        """SELECT pg_terminate_backend(pid, 60000) FROM pg_stat_activity
           WHERE datname = current_database() AND state = 'idle in transaction'"""
    )
    assert set(ended) == {(True,)}
