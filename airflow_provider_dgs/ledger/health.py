"""Work that is stuck or late. Nothing here writes, or scans the items or the copies."""

from __future__ import annotations

import json
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from airflow_provider_dgs.ledger import legal_holds, statuses
from airflow_provider_dgs.ledger.codes import REVOKED
from airflow_provider_dgs.ledger.database import Tx
from airflow_provider_dgs.ledger.writes import COPIES_OF_WRITE

_SAMPLE = 50


@dataclass
class Overdue:
    items: int = 0
    #: The first few of them.
    examples: list[int] = field(default_factory=list)
    #: Their copies, by resource.
    copies: Counter[int] = field(default_factory=Counter)
    #: How many more would be, but have nothing left that a legal hold does not keep.
    held: int = 0


def stopped_writes(tx: Tx) -> Sequence[Any]:
    """The unconfirmed copies that no one is writing any more, counted by resource, task and state of their write."""
    group = "resource, dag_id, task_id, state, keyed"
    sql = f"""SELECT {group}, max(run_id) AS run_id, sum(copies) AS copies FROM (
                  SELECT w.*, (SELECT count(*) FROM {COPIES_OF_WRITE}) AS copies FROM dgs_writes w
                  WHERE state = 'ended' OR (state = 'open' AND lease_until < :now)
              ) AS stopped WHERE copies > 0 GROUP BY {group} ORDER BY {group}"""
    return tx.rows(sql, now=tx.now)


def cascades(tx: Tx) -> Sequence[Any]:
    """The unfinished revocations. One that is still searching for its subjects may have no items yet."""
    sql = """SELECT r.id, r.at, f.items FROM dgs_revocations r JOIN (
                 SELECT revocation, count(item) AS items FROM (
                     SELECT revocation, item FROM dgs_frontier
                     UNION ALL SELECT id, NULL FROM dgs_revocations WHERE searching
                 ) AS unfinished GROUP BY revocation
             ) AS f ON f.revocation = r.id ORDER BY r.at"""
    return tx.rows(sql)


def expired(tx: Tx, before: float) -> tuple[int, float | None]:
    """How many items should have expired by then, and the earliest of their times."""
    count, first = tx.row("SELECT count(*), min(expires_at) FROM dgs_items WHERE expires_at <= :before", before=before)
    return count, first


def overdue(tx: Tx, before: float) -> Overdue:
    """The items that were already REVOKED by then."""
    found, ids = Overdue(), [0]
    while ids := statuses.page(tx, REVOKED, None, after=ids[-1], condition=f"i.revoked_at <= {before:f}"):
        late = set(ids)
        kept = legal_holds.of_copies(tx, late)
        found.held += len(excused := legal_holds.only_held(tx, late, kept))
        found.copies.subtract(resource for item, resource, _ in kept if item not in excused)
        if late := late - excused:
            found.items += len(late)
            found.examples = [*found.examples, *sorted(late)][:5]
            counted = tx.rows("SELECT resource, count(*) FROM dgs_copies WHERE item IN :ids GROUP BY 1", ids=late)
            found.copies.update(dict(map(tuple, counted)))
    found.copies = +found.copies
    return found


def deletes_rows(tx: Tx, resource: int) -> bool:
    """Whether revoking some of a resource's copies would delete their rows, rather than blank them."""
    sql = "SELECT 1 FROM dgs_writes WHERE resource = :resource AND blank IS NULL LIMIT 1"
    return bool(tx.value(sql, resource=resource))


def sample(tx: Tx, resource: int) -> tuple[list[str], tuple[str, ...]]:
    """A resource's first and last confirmed places in the ledger's order, and the types of their keys."""
    sql = """SELECT key_types FROM dgs_writes w WHERE resource = :resource AND state = 'confirmed'
             ORDER BY id DESC LIMIT 1"""
    types = tx.value(sql, resource=resource) or "[]"
    sql = """SELECT place FROM dgs_copies c WHERE resource = :resource AND (
                 SELECT state = 'confirmed' AND coalesce(key_types, '[]') = :types FROM dgs_writes WHERE id = c.write_id
             ) ORDER BY place"""
    ends = (tx.column(f"{sql} {order} LIMIT {_SAMPLE}", resource=resource, types=types) for order in ("ASC", "DESC"))
    return sorted(tx.places.unseal({place for end in ends for place in end})), tuple(json.loads(types))
