"""The ability that ``track()`` needs: to follow rows that someone else's code copies between stores."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager
from typing import Any, NamedTuple

import pyarrow as pa
from pydantic import BaseModel

from airflow_provider_dgs.model.descriptions import Connections
from airflow_provider_dgs.model.errors import InvalidError, names
from airflow_provider_dgs.model.places import Location, RecordedResource, Removal
from airflow_provider_dgs.model.schemas import Schema, Site, Traced
from airflow_provider_dgs.model.tracking import On
from airflow_provider_dgs.records.keys import places_of
from airflow_provider_dgs.stores.abilities import Describe, Write


class SourceKey(BaseModel, frozen=True):
    """Tells which of a source's copies a row of the target names. The ledger keeps it, as the source may be gone."""

    label: str
    #: In the order of the key's columns.
    on: On
    #: If the source's columns have types, each with the kind that spells it in a key.
    kinds: dict[str, str | None] = {}

    @property
    def spelling(self) -> Any:
        """Equal for two runs only if equal values in the target give equal keys."""
        return [[own, self.kinds.get(key)] for own, key in self.on.items()]

    def keys(self, rows: pa.Table) -> Sequence[str | None]:
        """Give the source's key that each of the target's rows has."""
        return places_of([rows[name] for name in self.on])

    def reaches(self, resource: RecordedResource) -> bool:
        """Whether the source has rows of a resource in its area."""
        return True

    def is_by_key(self, resource: RecordedResource) -> bool:
        """Whether the source's keys are that resource's places."""
        return True

    def reads(self, resource: RecordedResource) -> bool:
        """The same as ``reaches``, but it refuses a resource whose copies ``on`` could not find."""
        if not self.reaches(resource):
            return False
        if self.is_by_key(resource):
            self.require_key(resource.key)
        return True

    def places(self, resource: RecordedResource, keys: Collection[str]) -> dict[str, str | None]:
        """Give the place in a resource of each key that may be there. None stands for all of its places."""
        return dict(zip(keys, keys, strict=True))

    def require_key(self, key: Sequence[str]) -> None:
        """Refuse unless ``on`` leads to this key. Part of it, or another column, would match no copy or a wrong one."""
        if sorted(key) != list(self.on.values()):
            example = {f"<column with its {name}>": name for name in sorted(key)}
            raise InvalidError(
                f"The key of {self.label} is {names(sorted(key))}, but on leads to {names(self.on.values())}. "
                f"Say which columns of the target hold that key: on={example}."
            )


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

    def require_linkable(self, sources: Sequence[SourceKey], *, assumed: bool) -> None:  # noqa: B027
        """Refuse an ``on`` that could link the wrong rows. ``assumed`` says that the author left it out."""

    def keeps_values(self, sql: Sequence[str]) -> bool | None:
        """Whether a row that the operator changes keeps some of its old values, or None if its ``sql`` cannot tell."""
        return False

    def sample(self, size: int) -> pa.Table | None:
        """The key and the ``columns`` of about that many rows, or None if ``scan`` would give no values."""
        return None

    @abstractmethod
    def baseline(self) -> Any:
        """Something from which ``scan`` can tell what was written after this call."""

    def wait_for_writers(self) -> None:  # noqa: B027 (most stores cannot)
        """Return once the changes that are under way have landed or failed."""

    def check_options(self, recorded: Mapping[str, Any], places: Iterable[list[str]]) -> None:  # noqa: B027
        """Refuse if the tracked places, written under the recorded options, might not be found under ``options``."""

    @abstractmethod
    def scan(self, fields: Sequence[str], baseline: Any, size: int) -> Iterator[Scanned]:
        """Every row, or an error. Nothing but the key and ``fields`` leaves a database."""

    def still_there(self, places: list[str]) -> set[str]:
        """Of places that the scan did not show, those that a deleter would find a row at all the same."""
        return set()


class Track(Describe, Write):
    """It can be among the ``reads`` of ``track()``, or be its ``writes``."""

    #: What ``source_key`` gives, and what the ledger's JSON of that is loaded as.
    source_key_type: type[SourceKey] = SourceKey

    @abstractmethod
    def open_scanner(self, connections: Connections, described: Any) -> AbstractContextManager[Scanner]:
        """Open a target, which need not exist yet."""

    @abstractmethod
    def source_key(self, connections: Connections, described: Any, on: On) -> tuple[Location, str, SourceKey]:
        """Check a source, and give the location and the prefix of the area that has its copies, and its key."""

    def site_without_looking(self, connections: Connections, described: Any) -> Site | None:
        """Say where the catalog has a source, if it is no error that this cannot be described today."""
        return None

    def trace_sql(self, connections: Connections, described: Any, target: Schema, sql: Sequence[str]) -> list[Traced]:
        """Trace the fields of a target through each of the operator's statements that fills it."""
        return []
