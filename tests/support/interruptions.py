"""Stop a task at a chosen step: to run something else there, to keep it waiting, or to kill it."""

import os
import re
import threading
import traceback
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import cache, partial
from pathlib import Path

import pytest

import airflow_provider_dgs
from airflow_provider_dgs.model.fault_points import FAULTS

_KILLED = 77
_NEVER_SECONDS = 120  # only so that a broken test ends


@cache
def points_in(*folders):
    """The names that `fault_point` gives in the folders' code, which need not be imported yet."""
    texts = (path.read_text() for folder in folders for path in folder.rglob("*.py"))
    return {name for text in texts for name in re.findall(r'@fault_point\("(.+)"\)', text)}


def inject(patch, point, fault):
    """Run `fault(function, *arguments)` in place of a step, until `patch` is undone."""
    assert point in points_in(Path(airflow_provider_dgs.__file__).parent, Path(__file__).parent), point
    if earlier := FAULTS.get(point):
        patch.setitem(
            FAULTS, point, lambda function, *args, **kwargs: fault(partial(earlier, function), *args, **kwargs)
        )
    else:
        patch.setitem(FAULTS, point, fault)


@contextmanager
def at(point, action, *, call=1, after=False):
    """Run `action` before or after one call of a step. The call must happen."""
    calls = []

    def wrapper(original, *args, **kwargs):
        calls.append(None)
        chosen = len(calls) == call
        if chosen and not after:
            action()
        result = original(*args, **kwargs)
        if chosen and after:
            action()
        return result

    with pytest.MonkeyPatch.context() as patch:
        inject(patch, point, wrapper)
        yield
    assert len(calls) >= call, f"{point} was not reached"


def kill(task, point, **when):
    """Run `task` in a child process that dies at that step, with no chance to clean up."""
    if not (child := os.fork()):
        try:
            with at(point, lambda: os._exit(_KILLED), **when):
                task()
        except BaseException:
            traceback.print_exc()
        finally:
            os._exit(1)
    assert os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]) == _KILLED


def wait(event):
    assert event.wait(_NEVER_SECONDS)


@contextmanager
def paused(task, point, **when):
    """Run `task` in a thread up to that step. Yields a function that lets it finish and returns its result."""
    reached, go = threading.Event(), threading.Event()

    def stop():
        reached.set()
        wait(go)

    def finish():
        go.set()
        return future.result(_NEVER_SECONDS)

    with at(point, stop, **when), ThreadPoolExecutor(1) as pool:
        future = pool.submit(task)
        future.add_done_callback(lambda _: reached.set())
        try:
            wait(reached)
            assert not future.done(), future.exception()
            yield finish
        finally:
            go.set()


@contextmanager
def refused_a_lock():
    """Yields an event that is set when some task has to wait for a table that another has locked."""
    refused = threading.Event()

    @contextmanager
    def watched(original, *arguments):
        with original(*arguments) as locked:
            if locked is None:
                refused.set()
            yield locked

    with pytest.MonkeyPatch.context() as patch:
        inject(patch, "ledger.try_lock_resource", watched)
        yield refused


def cut_ledger_connections(rig):
    """As if the network had dropped the open transactions of this rig's PostgreSQL ledger."""
    ended = rig.ledger_database.run(
        """SELECT pg_terminate_backend(pid, 60000) FROM pg_stat_activity
           WHERE datname = current_database() AND state = 'idle in transaction'"""
    )
    assert set(ended) == {(True,)}
