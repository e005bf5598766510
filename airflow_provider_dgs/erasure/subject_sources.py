"""Revoke the staged rows from which a transform took an erased subject, where they are about that person alone."""

from __future__ import annotations

import json
from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress

from airflow_provider_dgs.ledger.database import STEP
from airflow_provider_dgs.model.errors import DgsError
from airflow_provider_dgs.model.id_sets import IdSet
from airflow_provider_dgs.records.tables import ID, ids_of, to_rows
from airflow_provider_dgs.runtime.workspace import Workspace

_MAX_DEPTH = 16


def revoke_sources(work: Workspace) -> None:
    """Revoke each open request's sources that have its subject as a value of their own, and lead to nobody else.

    Any other source may be someone else's row, so it stays, and keeps the request open until its staging expires.
    """
    for request, hashes, sources in work.ledger.progress.lone_sources():
        for ids in IdSet(_having(work, sources, hashes)).pages(STEP):
            work.ledger.revocations.enqueue(request, ids)
        work.ledger.revocations.finish(work.actor)


def _having(work: Workspace, ids: IdSet, hashes: Collection[bytes]) -> Iterator[int]:
    """The items whose staged rows have one of the subjects."""
    kinds = work.ledger.subjects.kinds()
    for chunk in work.ledger.items.chunks_of(ids):
        table = None
        with suppress(DgsError):  # deletion must go on, and the request stays open
            table = work.staging.chunks.load(chunk, work.ledger)
        if table is not None:
            rows = to_rows(table.filter([item in ids for item in ids_of(table)]))
            values = [(row.pop(ID), list(_values_in(row))) for row in rows]
            columns = [work.ledger.subjects.hash_column(kind, values, identifies=False) for kind in kinds]
            yield from {
                item for own in columns for item, one in zip(own.positions, own.hashes, strict=True) if one in hashes
            }


def _values_in(value: object, depth: int = 0) -> Iterator[str | int]:
    """The texts and whole numbers that a dotted path could name. A list of several things may be several people."""
    if isinstance(value, str) and value.lstrip().startswith(("{", "[")):
        with suppress(ValueError, RecursionError):
            value = json.loads(value)
    if isinstance(value, (str, int)):
        yield value
    elif depth < _MAX_DEPTH and (isinstance(value, Mapping) or (isinstance(value, list) and len(value) == 1)):
        for inner in value.values() if isinstance(value, Mapping) else value:
            yield from _values_in(inner, depth + 1)
