"""What is needed to link a run's rows, kept in the ledger so that maintenance can do it without the DAG."""

from __future__ import annotations

import json
from collections.abc import Sequence
from contextlib import AbstractContextManager, nullcontext
from typing import Any, Literal

from pydantic import BaseModel

from airflow_provider_dgs.ledger import resources, tracking
from airflow_provider_dgs.ledger.database import Tx
from airflow_provider_dgs.ledger.tracking import Area, Run
from airflow_provider_dgs.model.connections import Connections
from airflow_provider_dgs.model.errors import InvalidError, names
from airflow_provider_dgs.model.files import Files
from airflow_provider_dgs.model.resources import SqlTable
from airflow_provider_dgs.model.tracking import Tracking, check_other_contexts
from airflow_provider_dgs.pipeline.track.sources import SourceKey, open_source
from airflow_provider_dgs.stores.files import scanner
from airflow_provider_dgs.stores.files.naming import PATH
from airflow_provider_dgs.stores.scans import Scanner
from airflow_provider_dgs.stores.sql import scanner as tables
from airflow_provider_dgs.stores.sql.tables import Table


class Plan(BaseModel, frozen=True):
    kind: Literal["table", "files"]
    #: The arguments of the target's description.
    target: dict[str, Any]
    sources: list[SourceKey]
    #: Whether ``on`` was left out.
    assumed: bool
    overwrites: bool | None
    ignores_other_contexts: bool

    @property
    def fields(self) -> list[str]:
        return list(dict.fromkeys(name for source in self.sources for name in source.on))

    @property
    def linked_on(self) -> str:
        return json.dumps([source.spelling for source in self.sources])

    def open_target(self, connections: Connections) -> AbstractContextManager[Scanner]:
        if self.kind == "files":
            return nullcontext(scanner.open_scanner(connections, Files(**self.target)))
        return tables.open_scanner(connections, SqlTable(**self.target))

    def upstream(self, tx: Tx, sources: Sequence[Area], target: Area) -> Run | None:
        """An open run that writes to one of the sources. Those with the same target link each other's rows."""
        for area, source in zip(sources, self.sources, strict=True):
            for run in tracking.writers_of(tx, [area]):
                written = resources.find(tx, run.target.area.location)
                if run.target.area != target and written and source.reaches(written):
                    return run
        return None

    def check(self, target: Scanner) -> None:
        """Refuse an ``on`` that could link the wrong rows."""
        if isinstance(target, tables.TableScanner) and target.table:
            target.table.require(self.fields, "in on")
            for source in self.sources:
                _require_same_kind(source, target.table)
            if self.assumed:
                _require_obvious(self.sources[0], target.table)


def make(connections: Connections, said: Tracking) -> tuple[list[Area], Plan]:
    """Also returns where the sources are."""
    check_other_contexts(said.other_contexts)
    on = said.on or [{name: name for name in sorted(said.writes.key or [PATH])}]
    opened = [open_source(connections, *each) for each in zip(said.reads, on, strict=True)]
    plan = Plan(
        kind="table" if isinstance(said.writes, SqlTable) else "files",
        target=said.writes.model_dump(mode="json", exclude_defaults=True),
        sources=[source for _, source in opened],
        assumed=said.on is None,
        overwrites=said.overwrites,
        ignores_other_contexts=said.other_contexts == "ignore",
    )
    return [area for area, _ in opened], plan


def _require_same_kind(source: SourceKey, target: Table) -> None:
    for own, key in source.on.items():
        column = target.columns[own]
        is_text = source.kinds.get(key) in ("text", "padded")
        if column.kind is None or (is_text and column.kind in ("integer", "decimal")):
            raise InvalidError(
                f"Column {own!r} of {target.location} is {column.sql_type}, which cannot hold the key {key!r} of "
                f"{source.label} exactly, so rows could be linked to the wrong ones. Give it the key's type."
            )


def _require_obvious(source: SourceKey, target: Table) -> None:
    """Two tables often have an ``id`` each, of different things."""
    generated = any(target.columns[name].has_default for name in source.on)
    refers = any(name.lower().endswith("_id") and name not in source.kinds for name in target.columns)
    if generated or (refers and [name.lower() for name in source.on] == ["id"]):
        raise InvalidError(
            f"The key {names(source.on)} of {target.location} may be its own, and not that of {source.label}. Say "
            f'which columns hold the source\'s key: on={list(source.on)}, or a mapping such as {{"customer_id": "id"}}.'
        )
