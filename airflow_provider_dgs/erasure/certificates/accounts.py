"""What history says became of some items, resource by resource."""

from __future__ import annotations

import json
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from airflow_provider_dgs.ledger import bindings, changes
from airflow_provider_dgs.ledger.database import Tx
from airflow_provider_dgs.ledger.requests_members import Ids, among, listed_in, union
from airflow_provider_dgs.ledger.requests_standing import Standing
from airflow_provider_dgs.model.pages import pages

#: An item that met several fates in one resource is counted under the first. What is there now outranks history.
FATES = (
    *("remaining", "held", "retained", "unknown", "disowned", "absent", "asserted"),
    *("blanked", "verified", "replaced", "overwritten"),
)
_BY_ACTION = {
    "removed": "verified",
    "lost": "verified",
    "blanked": "blanked",
    "absent": "absent",
    "disowned": "disowned",
    "replaced": "replaced",
    "superseded": "overwritten",
    "orphaned": "unknown",
    "stored": "stored",
    "restored": "restored",
    **dict.fromkeys(("asserted", "forgotten", "abandoned", "missed", "identified"), "asserted"),
}
_NO_LEAVING = ("stored", "restored", "orphaned", "missed", "identified", "absent", "disowned")
#: Nobody has said that the rows of these are gone.
_UNSEEN = ("orphaned", "absent", "disowned")
_ROWS_AT_A_TIME = 100


@dataclass
class Account:
    """One resource's."""

    items: dict[str, list[Ids]] = field(default_factory=lambda: defaultdict(list))
    first_stored: float | None = None
    last_removed: float | None = None
    #: By run of a task: the members that it overwrote, less those that it wrote. Retained ones are left out: a report
    #: that is made again without the person is as it should be.
    displaced: Counter[tuple[str, ...]] = field(default_factory=Counter)

    def counts(self, *, was_rebound: bool) -> dict[str, int]:
        counts, counted = {}, union([])
        for fate in (*FATES, "stored"):
            own = union(self.items[fate])
            counts[fate], counted = int((~among(own, counted)).sum()), union([counted, own])
        # A confirmed copy leaves without an event only if its resource is rebound, or if someone abandons it.
        unexplained = counts.pop("stored")
        counts["moved"] = unexplained if was_rebound else 0
        counts["unknown"] += unexplained - counts["moved"]
        return {"stored": len(counted), **counts, "restored": len(union(self.items["restored"]))}


class Accounts:
    def __init__(self, tx: Tx, members: Ids, standing: Standing) -> None:
        self._members = members
        self.resources: dict[int, Account] = defaultdict(Account)
        #: By the resource that they were read from, if it has a name: how many members, and how many without parents.
        self._read: Counter[int | None] = Counter()
        self._roots: Counter[int | None] = Counter()
        #: When rows were deleted or blanked, and how many.
        self.removals: list[tuple[float, int]] = []
        self.last_read: dict[int | None, float] = {}
        self._gone, self._asserted, self._retained = (np.zeros(len(members), bool) for _ in range(3))
        for row, own in self._events(tx):
            self._add(row, own)
        for resource, fates in standing.copies.items():
            for fate, parts in fates.items():
                self.resources[resource].items[fate] += parts
        self.asserted = int(self._asserted.sum())
        #: Items that left the ledger, and of whose deletion history has no record.
        self.unknown = int((~self._gone & ~among(members, union(standing.active))).sum())
        rebindings = (change.detail for change in changes.of(tx, bindings.KIND) if change.action == "rebound")
        self.rebound = {each["resource"] for each in rebindings if each["new_resource"] != each["resource"]}

    def _events(self, tx: Tx) -> Iterator[tuple[Any, Ids]]:
        """Oldest first. Lists of ids are long, so only those are fetched that may have a member."""
        members = self._members
        if not len(members):
            return
        source = "dgs_history WHERE last_item >= :low AND first_item <= :high"
        columns = tx.lists(["id", "first_item", "last_item"], source, low=int(members[0]), high=int(members[-1]))
        rows, first, last = (np.array(column, np.int64) for column in columns)
        spanning = rows[np.searchsorted(members, first) < np.searchsorted(members, last, "right")]
        for some in pages(sorted(spanning.tolist()), _ROWS_AT_A_TIME):
            for row in tx.rows("SELECT * FROM dgs_history WHERE id IN :ids ORDER BY id", ids=some):
                ids = listed_in([row])
                if len(own := ids[among(ids, members)]):
                    yield row, own

    def _add(self, row: Any, own: Ids) -> None:
        positions = np.searchsorted(self._members, own)
        self._retained[positions] |= row.status == "RETAINED"
        # Purging a context accounts for each copy that it leaves, as orphaned.
        if row.status == "DELETED" or row.action in ("restored", "purged"):
            self._gone[positions] = row.action != "restored"
            self._asserted[positions] |= row.action == "asserted"
        if row.status == "REGISTERED":
            self._read[row.resource] += len(own)
            self.last_read[row.resource] = row.at
            self._roots[row.resource] += _without_parents(row, own)
        elif row.status != "DELETED" and row.resource is not None and row.action in _BY_ACTION:
            account = self.resources[row.resource]
            fate = "asserted" if row.unverified and row.action not in _UNSEEN else _BY_ACTION[row.action]
            account.items[fate].append(own)
            self._asserted[positions] |= fate == "asserted"
            if row.action not in _NO_LEAVING:
                account.last_removed = row.at
            if row.action in ("removed", "blanked", "lost"):
                self.removals.append((row.at, len(own)))
            if row.action == "stored":
                account.first_stored = account.first_stored or row.at
            sign = {"superseded": 1, "stored": -1}.get(row.action, 0)
            account.displaced[row.dag_id, row.run_id, row.task_id] += sign * int((~self._retained[positions]).sum())

    def sources(self) -> dict[int | None, int]:
        """Where members came from, other than from each other and from their own tracked copies."""
        found = {
            each: self._roots[each] if each is None or each in self.resources else n for each, n in self._read.items()
        }
        return {resource: count for resource, count in found.items() if count}


def _without_parents(row: Any, own: Ids) -> int:
    lineage = json.loads(row.parents) if row.parents else None
    if not isinstance(lineage, list):
        return len(own) if lineage is None else 0
    return sum(not lineage[item - row.first_item] for item in own.tolist())
