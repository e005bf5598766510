"""Keep the rows of revoked items in staging while writers with ``Blank`` have yet to store them.

A batch that *waits* is not scrubbed. No task takes such rows for live ones, and requests count them as staged payloads.
A wait begins with its batch, so a batch that has stopped waiting never waits again.
"""

from __future__ import annotations

import json
from collections.abc import Collection
from typing import NamedTuple

from airflow_provider_dgs.ledger.database import Tx
from airflow_provider_dgs.ledger.items.statuses import Is
from airflow_provider_dgs.ledger.ledger import Ledger
from airflow_provider_dgs.model.id_sets import IdSet
from airflow_provider_dgs.model.items import Actor

#: After so long a wait ends anyway, so that a writer which fails or is skipped every night lets requests close.
_WAIT_HOURS = 12
#: A condition on a batch ``b``.
IS_WAITING = "EXISTS (SELECT 1 FROM dgs_batch_waits w WHERE w.batch = b.id)"


class RevokedRows(NamedTuple):
    """What a batch has and lacks of the rows that would be in it if no item were revoked."""

    #: How many were revoked when they were staged. A handle does not count them.
    staged: int = 0
    #: How many were left out, by the batch's task or one before it. Those that a function never got count once each.
    left_out: int = 0
    #: The fields that are wrong in revoked rows, because a function made them from stand-ins.
    unknown: tuple[str, ...] = ()
    #: The fields to which a function gives another value each time, such as a random id.
    volatile: tuple[str, ...] = ()

    def dump(self) -> str | None:
        return json.dumps(self) if any(self) else None

    @classmethod
    def load(cls, text: str | None) -> RevokedRows:
        staged, left_out, unknown, volatile = json.loads(text) if text else cls()
        return cls(staged, left_out, tuple(unknown), tuple(volatile))


def to_blank(ledger: Ledger, ids: IdSet) -> IdSet:
    """Pick the items whose rows are still to be stored, blanked: those that were erased or have expired.

    One that was revoked by its id, or comes from such a one, is unwanted as a whole, as a bad batch is.
    """
    revoked = ledger.items.having(ids, Is.REVOKED)
    named = IdSet.union(ledger.items.having(some, Is.REVOKED_BY_ID) for some in ledger.lineage.climb(revoked))
    return revoked - named - ledger.lineage.with_descendants(named) if named else revoked


def begin(tx: Tx, batch: str, writers: Collection[str]) -> None:
    for writer in writers:
        tx.load("dgs_batch_waits", 1, batch=batch, writer=writer, finished="", ends_at=tx.now + _WAIT_HOURS * 3600)


def renew(tx: Tx, batch: str) -> None:
    tx.run("UPDATE dgs_batch_waits SET ends_at = :at WHERE batch = :id", at=tx.now + _WAIT_HOURS * 3600, id=batch)


def end(tx: Tx, batch: str) -> None:
    tx.run("DELETE FROM dgs_batch_waits WHERE batch = :id", id=batch)


def end_overdue(tx: Tx) -> None:
    tx.run("DELETE FROM dgs_batch_waits WHERE ends_at <= :now", now=tx.now)


def finish(tx: Tx, writer: Actor, instances: int) -> list[int]:
    """Note that one of a writer's instances has finished. Returns the chunks that no writer needs any more."""
    sql = """UPDATE dgs_batch_waits SET finished = finished || :index WHERE writer = :task
             AND batch IN (SELECT id FROM dgs_batches WHERE dag_id = :dag AND run_id = :run)
             RETURNING batch, finished"""
    own = {"task": writer.task_id, "dag": writer.dag_id, "run": writer.run_id}
    chunks: list[int] = []
    for batch, finished in tx.rows(sql, index=f" {writer.map_index}", **own):
        if len(set(finished.split())) >= instances:
            tx.run("DELETE FROM dgs_batch_waits WHERE batch = :id AND writer = :task", id=batch, task=writer.task_id)
            chunks += tx.column("SELECT id FROM dgs_chunks WHERE batch = :id AND first_item IS NOT NULL", id=batch)
    return chunks


def waiting_among(tx: Tx, chunks: Collection[int]) -> set[int]:
    sql = f"SELECT k.id FROM dgs_chunks k JOIN dgs_batches b ON b.id = k.batch WHERE k.id IN :ids AND {IS_WAITING}"
    return set(tx.column(sql, ids=chunks)) if chunks else set()
