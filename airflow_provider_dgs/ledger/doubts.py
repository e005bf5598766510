"""Copies that are due for deletion, but whose rows may be someone else's. They stay until a person decides."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Sequence

from airflow_provider_dgs.ledger import copies, lineage, requests_members
from airflow_provider_dgs.ledger.codes import DECIDED, exists
from airflow_provider_dgs.ledger.copies import RecordedCopy
from airflow_provider_dgs.ledger.database import Tx

#: The row at the copy's key is not as it was written.
CHANGED = "changed"
#: A write to its key was not confirmed, and nothing shows whether it landed.
CONTESTED = "contested"
#: The item derives from a row that was in one of these doubts when it was read.
INHERITED = "inherited"
#: A condition on a copy ``c``.
AWAITS_DECISION = f"c.doubt IS NOT NULL AND c.doubt <> '{DECIDED}'"


def record(tx: Tx, doubted: Iterable[RecordedCopy], why: str) -> None:
    """Note why copies are in doubt or, with ``DECIDED``, that they are to go whatever their rows are like."""
    for write, group in copies.by_write(copy for copy in doubted if copy.doubt != why).items():
        sql = "UPDATE dgs_copies SET doubt = :why WHERE item IN :ids AND write_id = :write"
        tx.run(sql, why=why, ids=[copy.item for copy in group], write=write.id)


def in_resource(tx: Tx, resource: int) -> list[RecordedCopy]:
    return copies.select(tx, f"c.resource = :resource AND {AWAITS_DECISION}", resource=resource)


def counts(tx: Tx) -> dict[int, int]:
    """By resource, how many copies await a decision."""
    return dict(
        map(tuple, tx.rows(f"SELECT c.resource, count(*) FROM dgs_copies c WHERE {AWAITS_DECISION} GROUP BY 1"))
    )


def record_parents(tx: Tx, ids: range, doubtful: Sequence[tuple[int, int, bool]]) -> None:
    """Note the doubtful parents of new items: each item's position, its parent, and whether that is one of rivals."""
    if doubtful:
        positions, parents, rivals = map(list, zip(*doubtful, strict=True))
        items = [ids[position] for position in positions]
        tx.load("dgs_doubtful_parents", len(items), item=items, parent=parents, is_rival=rivals)


def heirs(tx: Tx) -> set[int]:
    """The items that a revocation may have reached by mistake, through a doubtful parent.

    There is no doubt once another of an item's parents is revoked, or all of its rivals, of which one is true.
    """
    marked = "(SELECT marked FROM dgs_items WHERE id = d.parent)"
    reached = f"SELECT d.item FROM dgs_doubtful_parents d WHERE {marked}"
    sql = f"SELECT d.item, d.is_rival AND {marked} FROM dgs_doubtful_parents d WHERE d.item IN ({reached})"
    is_certain: dict[int, bool] = defaultdict(lambda: True)
    for item, is_revoked_rival in tx.rows(sql):
        is_certain[item] &= bool(is_revoked_rival)
    doubtful = {item for item, certain in is_certain.items() if not certain}
    sql = f"""SELECT p.id FROM ({lineage.PAIRS_ABOVE}) AS p WHERE (SELECT marked FROM dgs_items WHERE id = p.parent)
              AND NOT {exists("dgs_doubtful_parents d WHERE d.item = p.id AND d.parent = p.parent")}"""
    doubtful.difference_update(tx.column(sql, ids=set(doubtful)) if doubtful else ())
    return set(requests_members.with_descendants(tx, requests_members.union([doubtful])).tolist())


def prune(tx: Tx) -> None:
    tx.run(f"DELETE FROM dgs_doubtful_parents AS d WHERE NOT {exists('dgs_items i WHERE i.id = d.item')}")
