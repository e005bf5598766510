"""A writer records its target and its fields' lineage. The tags are there before the rows are."""

from __future__ import annotations

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from airflow_provider_dgs.catalog import retention
from airflow_provider_dgs.catalog.editor import ROUTINE
from airflow_provider_dgs.catalog.filling import base
from airflow_provider_dgs.catalog.labels import checked_name
from airflow_provider_dgs.catalog.products import APPROVED_PERIOD
from airflow_provider_dgs.catalog.spreading import NOTHING
from airflow_provider_dgs.catalog.trails import Trail
from airflow_provider_dgs.model.accounts import Dataset
from airflow_provider_dgs.model.errors import InvalidError
from airflow_provider_dgs.model.schemas import Schema
from airflow_provider_dgs.runtime.workspace import Workspace

_OURS = ROUTINE | {"type", "schema", "missing", "tracked", APPROVED_PERIOD}


@dataclass(frozen=True)
class Propagation:
    #: As JSON.
    patterns: str
    properties: Mapping[str, str]

    @classmethod
    def of(cls, tags: object, properties: object) -> Propagation:
        """From the arguments ``propagate`` and ``propagate_properties``."""
        listed = ["*"] * tags if isinstance(tags, bool) else [tags] if isinstance(tags, str) else tags
        if not (
            isinstance(listed, (list, tuple)) and all(isinstance(each, str) and each.isprintable() for each in listed)
        ):
            raise InvalidError('propagate is True, False, or a list of tags such as ["pii", "class:*", "!gold"].')
        keys = [properties] if isinstance(properties, str) else properties or ()
        if not isinstance(keys, (list, tuple, Mapping)):
            raise InvalidError(
                "propagate_properties is a list of names, or a mapping of each to its name on the target."
            )
        pairs = keys.items() if isinstance(keys, Mapping) else zip(keys, keys, strict=True)
        found = {checked_name(old, "property's name"): checked_name(new, "property's name") for old, new in pairs}
        if taken := sorted(_OURS.intersection(map(str.casefold, found.values()))):
            raise InvalidError(
                f'The target has its own {taken[0]!r}. Give it another name: {{"{taken[0]}": "source_{taken[0]}"}}.'
            )
        return cls(json.dumps(list(listed)), found)


class TargetEntry:
    def __init__(
        self,
        work: Workspace,
        written: Dataset,
        schema: Schema,
        columns: Sequence[str],
        trail: Trail,
        propagation: Propagation,
    ) -> None:
        self._work = work
        self._written = written
        self._columns = columns
        written.origins = trail.fields
        with base.recording(work, "writer") as (recorder, _):
            self._entity = (dataset := recorder.observe(schema)).entity
            recorder.use(dataset, "write", trail, propagation.patterns)
            recorder.note_untraced(dataset, Trail(trail.fields) if propagation.patterns == NOTHING else trail)
            recorder.project(dataset, trail.sites[::-1], propagation.properties)

    def finish(self, *, replaced: bool) -> None:
        with base.recording(self._work, "writer") as (recorder, editor):
            dataset = editor.ensure(self._entity)
            recorder.finish(dataset, "write", self._written.rows)
            for name in self._columns if self._written.rows else ():
                if field := editor.get(editor.field(self._entity, name)):
                    editor.note(field, "tracked", "true")
            if replaced:
                recorder.replaced(dataset)
        retention.apply(self._work, self._written.location)
