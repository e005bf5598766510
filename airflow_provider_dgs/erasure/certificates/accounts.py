"""What history says became of some items, resource by resource."""

from __future__ import annotations

from collections import Counter, defaultdict
from dataclasses import dataclass, field

import numpy as np

from airflow_provider_dgs.ledger.bindings import RESOURCE_CHANGES
from airflow_provider_dgs.ledger.history import HistoryEntry
from airflow_provider_dgs.ledger.ledger import Ledger
from airflow_provider_dgs.ledger.requests.remains import Remains
from airflow_provider_dgs.model.actions import Action, Effect
from airflow_provider_dgs.model.id_sets import IdSet
from airflow_provider_dgs.model.items import Status

#: An item that met several fates in one resource is counted under the first. What is there now outranks history.
FATES = (
    *("remaining", "held", "retained", "unknown", "disowned", "absent", "asserted"),
    *("blanked", "verified", "replaced", "overwritten"),
)


@dataclass
class Account:
    """One resource's."""

    items: dict[str, list[IdSet]] = field(default_factory=lambda: defaultdict(list))
    first_stored: float | None = None
    last_removed: float | None = None
    #: By run of a task: the members that it overwrote, less those that it wrote. Retained ones are left out: a report
    #: that is made again without the person is as it should be.
    displaced: Counter[tuple[str | None, ...]] = field(default_factory=Counter)

    def counts(self, *, was_rebound: bool) -> dict[str, int]:
        counts, counted = {}, IdSet()
        for fate in (*FATES, "stored"):
            own = IdSet.union(self.items[fate])
            counts[fate], counted = len(own - counted), counted | own
        # A confirmed copy leaves without an event only if its resource is rebound, or if someone abandons it.
        unexplained = counts.pop("stored")
        counts["moved"] = unexplained if was_rebound else 0
        counts["unknown"] += unexplained - counts["moved"]
        return {"stored": len(counted), **counts, "restored": len(IdSet.union(self.items["restored"]))}


class Accounts:
    def __init__(self, ledger: Ledger, members: IdSet, remains: Remains) -> None:
        self._members = members.array
        self.resources: dict[int, Account] = defaultdict(Account)
        #: By the resource that they were read from, if it has a name: how many members, and how many without parents.
        self._read: Counter[int | None] = Counter()
        self._roots: Counter[int | None] = Counter()
        #: When rows were deleted or blanked, and how many.
        self.removals: list[tuple[float, int]] = []
        self.last_read: dict[int | None, float] = {}
        self._gone, self._asserted, self._retained = (np.zeros(len(members), bool) for _ in range(3))
        for entry in ledger.history.entries(members):
            self._add(entry)
        for resource, fates in remains.copies.items():
            for fate, parts in fates.items():
                self.resources[resource].items[fate] += parts
        self.asserted = int(self._asserted.sum())
        #: Items that left the ledger, and of whose deletion history has no record.
        self.unknown = int((~self._gone & ~IdSet.union(remains.active).has(self._members)).sum())
        rebindings = (change.detail for change in ledger.audit.of(RESOURCE_CHANGES) if change.action == "rebound")
        self.rebound = {each["resource"] for each in rebindings if each["new_resource"] != each["resource"]}

    def _add(self, entry: HistoryEntry) -> None:
        action, positions = entry.action, np.searchsorted(self._members, entry.items.array)
        self._retained[positions] |= entry.status is Status.RETAINED
        # Purging a context accounts for each copy that it leaves, as orphaned.
        if entry.status is Status.DELETED or action in (Action.RESTORED, Action.PURGED):
            self._gone[positions] = action is not Action.RESTORED
            self._asserted[positions] |= action is Action.ASSERTED
        if entry.status is Status.REGISTERED:
            self._read[entry.resource] += len(entry.items)
            self.last_read[entry.resource] = entry.at
            self._roots[entry.resource] += entry.roots
        elif entry.status is not Status.DELETED and entry.resource is not None and action.fate:
            account = self.resources[entry.resource]
            # Where a copy only left the ledger, nobody has said that its row is gone.
            fate = "asserted" if entry.unverified and action.effect is not Effect.UNRECORDS else action.fate
            account.items[fate].append(entry.items)
            self._asserted[positions] |= fate == "asserted"
            if Effect.REMOVES in action.effect:
                account.last_removed = entry.at
            if action.fate in ("verified", "blanked"):
                self.removals.append((entry.at, len(entry.items)))
            if action is Action.STORED:
                account.first_stored = account.first_stored or entry.at
            sign = {Action.SUPERSEDED: 1, Action.STORED: -1}.get(action, 0)
            account.displaced[entry.task] += sign * int((~self._retained[positions]).sum())

    def sources(self) -> dict[int | None, int]:
        """Where members came from, other than from each other and from their own tracked copies."""
        found = {
            each: self._roots[each] if each is None or each in self.resources else n for each, n in self._read.items()
        }
        return {resource: count for resource, count in found.items() if count}
