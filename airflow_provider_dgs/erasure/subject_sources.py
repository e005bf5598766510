"""Revoke the staged rows from which a transform took an erased subject, where they are about that person alone."""

from __future__ import annotations

import json
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress

from airflow_provider_dgs.ledger import requests, requests_members, requests_sources, revocation, subject_index
from airflow_provider_dgs.ledger.database import STEP, Lock
from airflow_provider_dgs.ledger.subjects import hash_column
from airflow_provider_dgs.model.errors import DgsError
from airflow_provider_dgs.model.pages import pages
from airflow_provider_dgs.records.tables import ID, ids_of, to_rows
from airflow_provider_dgs.runtime.workspace import Workspace

_CHUNK = "(SELECT k.id FROM dgs_chunks k WHERE k.last_item >= i.id ORDER BY k.last_item LIMIT 1)"
_MAX_DEPTH = 16


def revoke_sources(work: Workspace) -> None:
    """Revoke each open request's sources that have its subject as a value of their own, and lead to nobody else.

    Any other source may be someone else's row, so it stays, and keeps the request open until its staging expires.
    """
    with work.db.read() as tx:
        subjects = {request.id: requests.subjects(tx, request.id) for request in requests.still_open(tx)}
        owners = defaultdict(list)
        for request, one in ((request, one) for request, hashes in subjects.items() for one in hashes):
            owners[one].append(request)
        carrying = requests_members.carrying(tx, owners)
        staged = {request: requests_sources.staged(tx, request, carrying.get(request, ())) for request in subjects}
        stored = {request: requests_sources.stored(tx, request, carrying.get(request, ())) for request in subjects}
    for request in filter(stored.get, stored):
        with work.db.write() as tx:
            requests_sources.record(tx, request, stored[request], is_stored=True)
    for request, sources in staged.items():
        if not sources:
            continue
        with work.db.write() as tx:
            requests_sources.record(tx, request, sources)
        with work.db.read() as tx:
            alone = requests_sources.of_nobody_else(tx, sources)
        for ids in pages(_having(work, alone, subjects[request]), STEP):
            with work.db.write(Lock.EXCLUSIVE) as tx:
                revocation.enqueue(tx, request, ids)
        revocation.finish(work.db, work.actor)


def _having(work: Workspace, ids: set[int], hashes: Collection[bytes]) -> Iterator[int]:
    """The items whose staged rows have one of the subjects."""
    with work.db.read() as tx:
        kinds, sql = subject_index.kinds(tx), f"SELECT DISTINCT {_CHUNK} FROM dgs_items i WHERE i.id IN :ids"
        chunks = set(filter(None, tx.column(sql, ids=ids))) if ids else set()
    for chunk in sorted(chunks):
        table = None
        with suppress(DgsError):  # deletion must go on, and the request stays open
            table = work.staging.chunks.load(chunk, work.db)
        if table is not None:
            rows = to_rows(table.filter([item in ids for item in ids_of(table)]))
            values = [(row.pop(ID), list(_values_in(row))) for row in rows]
            columns = [hash_column(work.ledger, kind, values, identifies=False) for kind in kinds]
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
