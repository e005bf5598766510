"""Notice that a function reaches outside its process, since calling such a one again would repeat its side effects.

Python's audit events tell. A driver that connects in C, or has connected already, raises none. So a confined function
is also profiled, and stopped when it calls into one.
"""

from __future__ import annotations

import os
import sys
import threading
import traceback
from collections.abc import Callable, Iterator
from functools import cache
from types import FrameType, GeneratorType
from typing import Any

from airflow_provider_dgs.runtime.collecting import without_collecting

_CONNECTS = "uses the network"
_DEEDS = {
    **dict.fromkeys(("socket.connect", "http.client.send", "smtplib.send", "ftplib.sendcmd"), _CONNECTS),
    **dict.fromkeys(("subprocess.Popen", "os.system", "os.posix_spawn"), "starts a program"),
    **dict.fromkeys(("open", "os.rename", "os.remove"), "changes a file"),
    "sqlite3.connect": "opens a database",
}
_DRIVERS = frozenset(
    {
        *("psycopg", "psycopg2", "psycopg_pool", "pg8000", "asyncpg", "MySQLdb", "pymysql", "mysql", "mariadb"),
        *("sqlite3", "_sqlite3", "pyodbc", "pymssql", "oracledb", "adbc_driver_manager", "pymongo", "redis"),
        *("cassandra", "clickhouse_driver", "grpc", "confluent_kafka", "cimpl", "kafka", "pika", "pycurl", "paramiko"),
    }
)
_END = object()
#: By thread, the function that is running in it.
_running: dict[int, WatchedFunction] = {}


class Stopped(BaseException):
    """A confined function was about to reach outside. It is no ``Exception``, so that no loop tries again."""


class WatchedFunction:
    """Calls a function, and notes what it does outside, also while a generator of its results runs."""

    def __init__(self, function: Callable[..., Any]) -> None:
        _listen()
        self._function = function
        #: What it was seen to do, in words that follow "it".
        self.deed: str | None = None
        #: Whether to stop it before it does so.
        self.is_confined = False

    def __call__(self, *arguments: Any) -> Any:
        result = self._run(self._function, *arguments)
        return self._each(result) if isinstance(result, (GeneratorType, map, filter)) else result

    def _each(self, results: Iterator[Any]) -> Iterator[Any]:
        while (result := self._run(next, results, _END)) is not _END:
            yield result

    def _run(self, function: Callable[..., Any], *arguments: Any) -> Any:
        _running[thread := threading.get_ident()] = self
        try:
            return self._confined(function, *arguments) if self.is_confined else function(*arguments)
        finally:
            del _running[thread]

    def _confined(self, function: Callable[..., Any], *arguments: Any) -> Any:
        with without_collecting():  # which could close someone else's connection, as if the function had
            earlier = sys.getprofile()
            sys.setprofile(self._see)
            try:
                return function(*arguments)
            finally:
                sys.setprofile(earlier if callable(earlier) else None)

    def _see(self, frame: FrameType, event: str, called: Any) -> None:
        if event == "call":
            module = frame.f_globals.get("__name__")
        elif event == "c_call":
            module = getattr(called, "__module__", None) or type(getattr(called, "__self__", None)).__module__
        else:
            return
        # Its connection may be collected at any time, and Python swallows what that raises.
        if str(module).partition(".")[0] in _DRIVERS and frame.f_code.co_name != "__del__":
            self.deed = "uses a database or a service"
            raise Stopped


@cache  # a hook cannot be removed
def _listen() -> None:
    sys.addaudithook(_hear)


def _hear(event: str, arguments: tuple[Any, ...]) -> None:
    if not _running or (deed := _DEEDS.get(event)) is None:
        return
    if event == "open" and (isinstance(arguments[0], int) or not arguments[2] & (os.O_WRONLY | os.O_RDWR)):
        return
    if any(frame.f_code.co_name == "_find_and_load" for frame, _ in traceback.walk_stack(sys._getframe())):
        return  # an import
    if (own := _running.get(threading.get_ident())) is not None:
        own.deed = deed
        if own.is_confined:
            raise Stopped
    elif deed == _CONNECTS:  # in a thread that a function may have started
        for each in list(_running.values()):
            each.deed = deed
