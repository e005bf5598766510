"""What is needed to link a run's rows, kept in the ledger so that maintenance can do it without the DAG."""

from __future__ import annotations

import json
from collections.abc import Iterable
from contextlib import AbstractContextManager
from typing import Any

from pydantic import BaseModel, SerializeAsAny

from airflow_provider_dgs.ledger.runs import Area, Sources, TrackedRun
from airflow_provider_dgs.model.descriptions import Connections
from airflow_provider_dgs.model.tracking import Tracking, check_other_contexts
from airflow_provider_dgs.stores import registry
from airflow_provider_dgs.stores.tracking import Scanner, SourceKey, Track


class TrackingPlan(BaseModel, frozen=True):
    #: The name of the target's kind of store, and the arguments of its description.
    kind: str
    target: dict[str, Any]
    sources: list[SerializeAsAny[SourceKey]]
    #: Whether ``on`` was left out.
    assumed: bool
    overwrites: bool | None
    ignores_other_contexts: bool

    @classmethod
    def of(cls, run: TrackedRun) -> TrackingPlan:
        sources = [
            registry.require(Track, watch.area.location).source_key_type.model_validate(fields)
            for watch, fields in zip(run.sources, run.plan["sources"], strict=True)
        ]
        return cls.model_validate({**run.plan, "sources": sources})

    @property
    def fields(self) -> list[str]:
        return list(dict.fromkeys(name for source in self.sources for name in source.on))

    @property
    def linked_on(self) -> str:
        return json.dumps([source.spelling for source in self.sources])

    def open_target(self, connections: Connections) -> AbstractContextManager[Scanner]:
        target = registry.KINDS[self.kind].description(**self.target)
        return registry.require(Track, target).open_scanner(connections, target)

    def reaches(self, areas: Iterable[Area]) -> Sources:
        """Pair each source's area with its test of whether the run reads a resource there."""
        return [(area, source.reaches) for area, source in zip(areas, self.sources, strict=True)]


def make_plan(connections: Connections, said: Tracking) -> tuple[list[Area], TrackingPlan]:
    """Check the sources, and return their areas and the plan."""
    check_other_contexts(said.other_contexts)
    key = registry.require(Track, said.writes, "writes").target_columns(said.writes).key
    opened = [
        registry.require(Track, source, "each of reads").source_key(connections, source, on)
        for source, on in zip(said.reads, said.on or [{name: name for name in sorted(key)}], strict=True)
    ]
    plan = TrackingPlan(
        kind=str(registry.name_of(said.writes)),
        target=said.writes.model_dump(mode="json", exclude_defaults=True),
        sources=[source for _, _, source in opened],
        assumed=said.on is None,
        overwrites=said.overwrites,
        ignores_other_contexts=said.other_contexts == "ignore",
    )
    return [Area(location, prefix) for location, prefix, _ in opened], plan
