"""What the parts of the ledger's face share: each method opens its own transaction, or joins an open one."""

from __future__ import annotations

import json
from collections.abc import Callable
from functools import wraps
from typing import Concatenate, ParamSpec, TypeVar

from airflow_provider_dgs.ledger.database import Database, Lock, Transactions, Tx
from airflow_provider_dgs.ledger.keyring import Keyring

_Part = TypeVar("_Part", bound="LedgerPart")
_P = ParamSpec("_P")
_R = TypeVar("_R")


class LedgerPart:
    """Some of the ledger's methods, over the database, the lock on a resource or an open transaction."""

    def __init__(self, source: Transactions) -> None:
        self._source = source

    @property
    def _db(self) -> Database:
        """The database, for a method that takes several transactions."""
        # A second connection could queue behind a task that waits for the first, and no one would see the deadlock.
        assert isinstance(self._source, Database), "This method cannot run in a transaction or under a resource's lock."
        return self._source

    @property
    def _keyring(self) -> Keyring:
        return self._source.db.keyring


def query(method: Callable[Concatenate[_Part, Tx, _P], _R]) -> Callable[Concatenate[_Part, _P], _R]:
    """Run a method in a transaction that only reads. The method gets it as ``tx``, and its ``self`` works in it."""

    @wraps(method)
    def run(part: _Part, /, *args: _P.args, **kwargs: _P.kwargs) -> _R:
        with part._source.read() as tx:
            return method(type(part)(tx), tx, *args, **kwargs)

    return run


def command(
    lock: Lock = Lock.NONE,
) -> Callable[[Callable[Concatenate[_Part, Tx, _P], _R]], Callable[Concatenate[_Part, _P], _R]]:
    """Run a method as ``query`` does, but in a transaction that writes under a lock."""

    def decorate(method: Callable[Concatenate[_Part, Tx, _P], _R]) -> Callable[Concatenate[_Part, _P], _R]:
        @wraps(method)
        def run(part: _Part, /, *args: _P.args, **kwargs: _P.kwargs) -> _R:
            with part._source.write(lock) as tx:
                return method(type(part)(tx), tx, *args, **kwargs)

        return run

    return decorate


def compact(value: object) -> str:
    return json.dumps(value, separators=(",", ":"))
