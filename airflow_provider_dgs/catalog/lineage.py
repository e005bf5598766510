"""Follow the lineage of a field or a dataset, upstream and downstream."""

from __future__ import annotations

import json
import re
from datetime import datetime
from typing import Any

from pydantic import BaseModel, Field

from airflow_provider_dgs.catalog.entries import Entry
from airflow_provider_dgs.catalog.rights import UNSEEN, CatalogSession
from airflow_provider_dgs.model import times
from airflow_provider_dgs.model.errors import InvalidError
from airflow_provider_dgs.model.times import moment

_DIRECTIONS = ("both", "upstream", "downstream")
_MAX_EDGES = 500
_RELATIVE = re.compile(r"now(?:([+-]\d{1,9})([smhd]))?", re.ASCII)
_SECONDS = {"s": 1, "m": 60, "h": 3600, "d": 86400}


class Edge(BaseModel):
    source: str
    target: str
    direction: str
    kind: str = Field(description="copied, computed or inferred.")
    inferred: bool
    operations: list[str]
    dag_id: str | None = Field(description="Of the task that wrote the target. Null if the user may not read it.")
    task_id: str | None
    run_id: str | None = Field(description="The latest run that had this edge.")
    at: datetime
    runs: int


class Use(BaseModel):
    access: str
    dag_id: str
    task_id: str
    runs: int
    at: datetime


class Lineage(BaseModel):
    entity: str
    upstream: list[str] = Field(description="Nearest first.")
    downstream: list[str]
    edges: list[Edge]
    uses: list[Use] = Field(description="The tasks that read, wrote or crawled it, or its dataset.")
    incomplete: bool = Field(description=f"Whether edges were left out: beyond {_MAX_EDGES}, or not visible.")


def _time(name: str, given: object, now: float, default: float) -> float:
    if given is None:
        return default
    if match := _RELATIVE.fullmatch(str(given).strip()):
        return now + int(match[1] or 0) * _SECONDS[match[2] or "s"]
    try:
        return times.parse(str(given)).timestamp()
    except (ValueError, OverflowError):
        raise InvalidError(f"{name} must be a date, an ISO 8601 time, or one such as now-1h or now-7d.") from None


class Walk:
    """One look at the lineage, within some runs."""

    def __init__(
        self, session: CatalogSession, *, direction: str, depth: int, run_id: str | None, since: object, until: object
    ) -> None:
        if direction not in _DIRECTIONS:
            raise InvalidError(f"direction must be one of {', '.join(_DIRECTIONS)}.")
        if not (run_id is None or (isinstance(run_id, str) and run_id.isprintable())):
            raise InvalidError("run_id must be the id of a DAG run.")
        self._entries, self._tx, self._visible = session.entries, session.tx, session.visible
        self._direction, self._depth, now = direction, depth, self._tx.now
        self._when = {"since": _time("since", since, now, 0), "until": _time("until", until, now, 1e15), "run": run_id}
        self._in_time = "at >= :since AND at < :until" + (" AND run_id = :run" if run_id else "")
        self._runs: dict[str, Any] = {}
        self._edges: dict[tuple[Any, ...], Edge] = {}
        self._incomplete = False

    def of(self, entry: Entry) -> Lineage:
        found = {way: self._follow(entry, way) if self._direction in (way, "both") else [] for way in _DIRECTIONS[1:]}
        sql = f"""SELECT access, dag_id, task_id, count(DISTINCT run_id) AS runs, max(at) AS at FROM dgs_catalog_uses
                  WHERE dataset = :id AND {self._in_time} GROUP BY 1, 2, 3 ORDER BY 1, 2, 3"""
        rows = self._tx.rows(sql, id=entry.parent if entry.entity.type == "field" else entry.id, **self._when)
        uses = [Use(**{**row._mapping, "at": moment(row.at)}) for row in rows if self._visible.reads(row.dag_id)]
        return Lineage(
            entity=str(entry.entity), **found, edges=list(self._edges.values()), uses=uses, incomplete=self._incomplete
        )

    def _follow(self, root: Entry, way: str) -> list[str]:
        near, far = ("target", "source") if way == "upstream" else ("source", "target")
        reached, level = {root.id: str(root.entity)}, {root.id}
        for _ in range(self._depth):
            ran = f"EXISTS (SELECT 1 FROM dgs_catalog_uses u WHERE u.shape = e.shape AND {self._in_time})"
            sql = f"SELECT * FROM dgs_catalog_edges e WHERE {near} IN :ids AND {ran} ORDER BY {far} DESC, shape"
            rows = self._tx.rows(f"{sql} LIMIT {4 * _MAX_EDGES}", ids=level, **self._when)
            ends = self._entries.by_ids({end for row in rows for end in (row.source, row.target)})
            level = set()
            for row in rows:
                other = getattr(row, far)
                if not self._visible.sees(other) or len(self._edges) >= _MAX_EDGES:
                    self._incomplete = True
                    continue
                self._add(row, ends, way)
                if other not in reached:
                    reached[other] = str(ends[other].entity)
                    level.add(other)
            if not level:
                break
        return list(reached.values())[1:]

    def _add(self, row: Any, ends: dict[int, Entry], way: str) -> None:
        if row.shape not in self._runs:
            source = f"dgs_catalog_uses WHERE shape = :shape AND {self._in_time}"
            count = f"SELECT count(DISTINCT run_id) FROM {source}"
            sql = f"SELECT run_id, at, ({count}) FROM {source} ORDER BY at DESC LIMIT 1"
            self._runs[row.shape] = self._tx.row(sql, shape=row.shape, **self._when)
        run_id, at, runs = self._runs[row.shape]
        reads = self._visible.reads
        edge = Edge(
            source=str(ends[row.source].entity),
            target=str(ends[row.target].entity),
            direction=way,
            kind=row.kind,
            inferred=row.kind == "inferred",
            operations=[f"{task}: {what}" if reads(dag) else UNSEEN for dag, task, what in json.loads(row.steps)],
            dag_id=row.dag_id if reads(row.dag_id) else None,
            task_id=row.task_id if reads(row.dag_id) else None,
            run_id=run_id if reads(row.dag_id) else None,
            at=moment(at),
            runs=runs,
        )
        # A task has a shape for each way in which any of its fields was made. This edge may be alike in several.
        key = row.source, row.target, row.kind, row.steps, row.dag_id, row.task_id
        if (alike := self._edges.setdefault(key, edge)) is not edge and alike.direction == way:
            self._edges[key] = max(alike, edge, key=lambda each: each.at).model_copy(update={"runs": alike.runs + runs})
