"""What the parts of the ledger's face share: each method opens its own transaction, or joins an open one."""

from __future__ import annotations

import json
from collections.abc import Callable
from functools import wraps
from typing import Any, Concatenate, ParamSpec, TypeVar

import numpy as np

from airflow_provider_dgs.ledger.database import Database, Lock, Transactions, Tx
from airflow_provider_dgs.ledger.keyring import Keyring
from airflow_provider_dgs.model.id_sets import IdSet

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


def packed(ids: IdSet) -> dict[str, Any]:
    """The columns that keep many items in one row: their first and last id and, if there are gaps, ``listed``."""
    return {"first_item": ids.first, "last_item": ids.last, "ids": None if ids.is_range else listed(ids)}


def listed(ids: IdSet) -> str:
    """A JSON list of ids, in which a pair stands for the ids from one to the other. The views read it too."""
    firsts, lasts = (ends.tolist() for ends in ids.runs())
    return compact([first if first == last else (first, last) for first, last in zip(firsts, lasts, strict=True)])


def _unlisted(text: str) -> IdSet:
    entries = json.loads(text)
    if "[" not in text[1:]:
        return IdSet(entries)
    ends = np.array([(each, each) if isinstance(each, int) else each for each in entries], np.int64)
    counts = ends[:, 1] - ends[:, 0] + 1
    return IdSet(np.repeat(ends[:, 1] + 1 - np.cumsum(counts), counts) + np.arange(counts.sum()))


def unpacked(*rows: Any) -> IdSet:
    """The items of rows that have the columns of ``packed``."""
    return IdSet.union(_unlisted(row.ids) if row.ids else range(row.first_item, row.last_item + 1) for row in rows)


def listed_in(tx: Tx, source: str, /, **params: Any) -> IdSet:
    """The items of the packed rows in a table, which may have a condition."""
    return unpacked(*tx.rows(f"SELECT first_item, last_item, ids FROM {source}", **params))


def listed_among(tx: Tx, table: str, ids: IdSet, condition: str = "TRUE", /, **params: Any) -> IdSet:
    """Those of the items that some packed row of a table has."""
    sql = f"SELECT first_item, last_item, ids FROM {table} WHERE last_item >= :low AND first_item <= :high"
    rows = tx.rows(f"{sql} AND {condition}", low=ids.first, high=ids.last, **params) if ids else ()
    return IdSet.union(unpacked(row) & ids for row in rows)


def compact(value: object) -> str:
    return json.dumps(value, separators=(",", ":"))
