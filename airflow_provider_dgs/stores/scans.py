"""What ``track()`` needs from a store that someone else's code writes to."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import pyarrow as pa

from airflow_provider_dgs.model.places import Location, Removal


class Scanned(NamedTuple):
    """Some of a target's rows, a list entry for each."""

    #: None for a row that no deleter could find again.
    places: Sequence[str | None]
    #: The fields that were asked for.
    fields: pa.Table
    #: Whether the row was written since the baseline, or None if the store cannot tell.
    written: Sequence[bool | None]
    #: Whether the row is as its ``Blank`` would leave it.
    blank: Sequence[bool]


class Scanner(ABC):
    """A target that is open for looking at. If it exists, opening it has shown that its rows could be deleted."""

    location: Location
    exists: bool
    conn_id: str
    options: Mapping[str, Any] = {}
    removal = Removal()
    #: In sorted order.
    key: list[str]
    #: The columns that the operator leaves alone.
    others: frozenset[str] = frozenset()
    #: Whether the store still has what was overwritten. It is certain once the scan has ended.
    has_old_versions = False
    #: Whether the baseline is small JSON without keys, which the ledger can keep. Otherwise it dies with the task.
    is_baseline_kept = True

    @abstractmethod
    def columns(self) -> Sequence[str]:
        """Those that the operator writes, the key apart."""

    def sample(self, size: int) -> pa.Table | None:
        """The key and the ``columns`` of about that many rows, or None if ``scan`` would give no values."""
        return None

    @abstractmethod
    def baseline(self) -> Any:
        """Something from which ``scan`` can tell what was written after this call."""

    def wait_for_writers(self) -> None:  # noqa: B027 (most stores cannot)
        """Return once the changes that are under way have landed or failed."""

    def check_neighbours(self, others: Sequence[Location]) -> None:  # noqa: B027
        """Refuse if a place might also be one in another resource that has copies in the same database."""

    @abstractmethod
    def scan(self, fields: Sequence[str], baseline: Any, size: int) -> Iterator[Scanned]:
        """Every row, or an error. Nothing but the key and ``fields`` leaves a database."""

    def still_there(self, places: list[str]) -> set[str]:
        """Of places that the scan did not show, those that a deleter would find a row at all the same."""
        return set()
