"""What a task has done, for the web pages, for metrics and for OpenLineage. It has no row values."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from airflow_provider_dgs.model.places import Location
from airflow_provider_dgs.model.schemas import Origin


@dataclass
class Dataset:
    location: Location
    conn_id: str | None = None
    #: How many rows, once that is known.
    rows: int | None = None
    #: How many of all its rows have no item, if the task has looked at them all.
    untracked: int | None = None
    #: Their fields, each with its type if that is known.
    fields: Mapping[str, str | None] = field(default_factory=dict)
    #: Where each written field comes from.
    origins: Mapping[str, Sequence[Origin]] = field(default_factory=dict)


@dataclass
class Account:
    #: "in", "out", "dropped" as revoked, "discarded" by a filter, and the counts of maintenance.
    counts: Counter[str] = field(default_factory=Counter)
    reads: list[Dataset] = field(default_factory=list)
    writes: list[Dataset] = field(default_factory=list)
    deletions: list[Dataset] = field(default_factory=list)
    #: The untracked rows that it purged, by target.
    purged: Counter[str] = field(default_factory=Counter)
    #: The most seconds that any copy which it deleted had waited since its revocation.
    longest_wait: float | None = None
    #: Set by pruning: how many copies still wait for deletion, and the seconds that the oldest has.
    backlog: tuple[int, float] | None = None
    #: The data product that it was registering, if any. Its failure is moot once that is removed.
    product: str | None = None

    def add(self, counts: dict[str, int]) -> dict[str, int]:
        self.counts.update(counts)
        return counts

    def as_json(self) -> dict[str, Any]:
        uses = {"reads": self.reads, "writes": self.writes, "deletions": self.deletions}
        listed = {use: [(str(each.location), each.rows) for each in datasets] for use, datasets in uses.items()}
        listed["deletions"] += self.purged.items()
        return {"counts": dict(self.counts), **listed} | ({"product": self.product} if self.product else {})
