"""Find the steps at which a task makes something durable, and kill it at any of them.

Steps are caught where the product meets SQLAlchemy and the file system, so that a new one needs no entry here.
"""

import json
import os
import tempfile
import traceback
from concurrent.futures import Future, ThreadPoolExecutor

from sqlalchemy.engine.default import DefaultDialect
from upath import UPath

_KILLED = 77


def steps_of(task, rig, folder):
    """Run `task` to its end. Returns its steps: one before and one after each commit or change of a file."""
    return _in_child(task, rig, folder, last=None)


def states_of(task, rig, folder, look):
    """Run `task` to its end. Returns what `look` gave at each step."""
    return _in_child(task, rig, folder, last=None, note=lambda _: look())


def kill_at(number, task, rig, folder):
    """Run `task` until it dies at that step, with no chance to clean up. Returns the steps up to there."""
    return _in_child(task, rig, folder, last=number)


def _in_child(task, rig, folder, last, note=str):
    if rig.ledger_database.kind == "sqlite":
        rig.close()  # SQLite's connections must not cross a fork
    with tempfile.TemporaryFile("w+") as report:
        if not (child := os.fork()):
            try:
                steps = _Steps(report, last, note)
                steps.watch(rig, folder)
                task()
                steps.end(0)
            except BaseException:
                traceback.print_exc(file=report)
                report.flush()
            finally:
                os._exit(1)
        code = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
        report.seek(0)
        assert code == (0 if last is None else _KILLED), report.read()
        return json.load(report)


class _Steps:
    """Only for a child process, since nothing is put back."""

    def __init__(self, report, last, note):
        self._report = report
        self._last = last
        self._note = note
        self._notes = []
        self._is_noting = False

    def end(self, code):
        json.dump(self._notes, self._report)
        self._report.flush()
        os._exit(code)

    def _reach(self, name):
        if self._is_noting:  # the commit of a look
            return
        self._is_noting = True
        self._notes.append(self._note(name))
        self._is_noting = False
        if len(self._notes) - 1 == self._last:
            self.end(_KILLED)

    def _around(self, owner, function, name_of):
        original = getattr(owner, function)

        def wrapper(*args, **kwargs):
            if name := name_of(*args, **kwargs):
                self._reach(f"before {name}")
            result = original(*args, **kwargs)
            if name:
                self._reach(f"after {name}")
            return result

        setattr(owner, function, wrapper)

    def watch(self, rig, folder):
        ledger = rig.core._db._engine.dialect

        def commit(dialect, connection):
            if dialect is not ledger:
                return "target commit"
            return _has_written(connection, dialect.name) and "ledger commit"

        def on_files(name):
            return lambda path, *_, dir_fd=None, **__: (dir_fd or str(path).startswith(str(folder))) and name

        self._around(DefaultDialect, "do_commit", commit)
        self._around(type(UPath(folder)), "write_bytes", on_files("object write"))
        self._around(os, "fsync", lambda _: "file sync")
        for function in ("replace", "rename", "unlink", "remove", "rmdir"):
            self._around(os, function, on_files(f"file {function}"))
        ThreadPoolExecutor.submit = at_once  # so that a step has the same number in every run


def _has_written(connection, kind):
    """A kill next to a commit that only read leaves what a kill at the step before does."""
    driver = connection.driver_connection
    if kind == "postgresql":
        return driver.execute("SELECT txid_current_if_assigned()").fetchone()[0] is not None
    before, connection.info["changes"] = connection.info.get("changes", 0), driver.total_changes
    return driver.total_changes > before


def at_once(_, function, *args, **kwargs):
    """In place of an executor's `submit`."""
    future = Future()
    future.set_result(function(*args, **kwargs))
    return future
