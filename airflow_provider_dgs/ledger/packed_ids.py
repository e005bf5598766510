"""Keep a set of items in one row of a table: as its first and last id, and a list if it has gaps."""

from __future__ import annotations

import json
from typing import Any

import numpy as np

from airflow_provider_dgs.ledger.database import Tx
from airflow_provider_dgs.ledger.part import compact
from airflow_provider_dgs.model.id_sets import IdSet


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
