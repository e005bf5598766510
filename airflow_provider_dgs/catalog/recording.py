"""Record what a task finds in a dataset, and where its fields come from."""

from __future__ import annotations

import hashlib
import json
from collections.abc import Mapping, Sequence
from itertools import islice
from typing import Any, Literal

from airflow_provider_dgs.catalog import databases, spreading, untraced
from airflow_provider_dgs.catalog.editor import Editor, load
from airflow_provider_dgs.catalog.labels import Entry, Label
from airflow_provider_dgs.catalog.names import Names
from airflow_provider_dgs.catalog.trails import Trail
from airflow_provider_dgs.model.entities import Entity, tamed
from airflow_provider_dgs.model.items import Actor
from airflow_provider_dgs.model.schemas import Origin, Schema, Site
from airflow_provider_dgs.model.times import stamp

Access = Literal["read", "write", "crawl", "check"]
#: JSON may have a new key in each row.
MAX_FIELDS = 2000

_DONE = {"read": "read", "write": "written", "crawl": "crawled"}
_TASK = "dataset = :dataset AND access = :access AND dag_id = :dag_id AND task_id = :task_id"


class Recorder:
    def __init__(self, editor: Editor, actor: Actor) -> None:
        self._editor = editor
        self._tx = editor.tx
        self._actor = actor
        self._names = Names(editor)
        self._task = {"dag_id": actor.dag_id or "", "task_id": actor.task_id or "", "run_id": actor.run_id or ""}

    def entity(self, site: Site) -> Entity:
        """Of a dataset that has been observed, maybe by an earlier task."""
        return self._names.at(site) or self.meet(site)

    def meet(self, site: Site) -> Entity:
        """Of one that this task has just reached."""
        return databases.entity_of(self._editor, self._names, site)

    def observe(self, schema: Schema) -> Entry:
        editor, entity = self._editor, self.meet(schema.site)
        known = {each.entity: each for each in editor.fields_of(entity)}
        dataset = editor.ensure(entity, respell=True)
        before = json.loads(dataset.fact("schema") or "{}")
        named = islice(schema.fields.items(), MAX_FIELDS)
        types = {editor.field(entity, name).name: kind and tamed(kind) for name, kind in named}
        if not schema.is_whole:  # a writer knows types that a reader of the same CSV file does not
            types = dict(islice((before | {k: before.get(k) or kind for k, kind in types.items()}).items(), MAX_FIELDS))
        editor.load(entity.child("field", name) for name in types)
        fields = {name: editor.ensure(entity.child("field", name), respell=True) for name in types}
        for name, entry in fields.items():
            editor.note(entry, "type", types[name])
            editor.note(entry, "missing", None)
        for gone in (entity.child("field", name) for name in before if name not in types):
            if gone in known and known[gone] not in fields.values():
                editor.note(known[gone], "missing", "true")
        facts = {"type": entity.type, "missing": None, "schema": json.dumps(types) if types else None}
        for name, value in {**facts, **schema.properties}.items():
            editor.note(dataset, name, value)
        spreading.settle(editor, spreading.apply_rules(editor, fields.values()))
        return dataset

    def use(self, dataset: Entry, access: Access, trail: Trail | None = None, passes: str = spreading.ALL) -> None:
        """Record this task instance's use, with the lineage of the dataset's fields, and carry tags along that."""
        edges = self._edges(dataset, trail, passes) if trail else []
        own = {"dataset": dataset.id, "access": access, **self._task}
        shape = hashlib.sha256(json.dumps([own["dag_id"], own["task_id"], edges]).encode()).hexdigest()[:32]
        if edges and not self._is_stored(shape, edges):
            rows = [(shape, *edge, own["dag_id"], own["task_id"]) for edge in edges]
            load(self._tx, "dgs_catalog_edges", "shape source target kind steps passes dag_id task_id", rows)
        self._tx.run(
            f"UPDATE dgs_catalog_uses SET latest = 0 WHERE {_TASK} AND latest = 1 AND run_id <> :run_id", **own
        )
        self._tx.run(
            """INSERT INTO dgs_catalog_uses
               (dataset, access, dag_id, task_id, run_id, map_index, context, shape, at, latest)
               VALUES (:dataset, :access, :dag_id, :task_id, :run_id, :map_index, :context, :shape, :at, 1)
               ON CONFLICT (dataset, access, dag_id, task_id, run_id, map_index)
               DO UPDATE SET context = :context, shape = :shape, at = :at, latest = 1, rows = NULL""",
            **own,
            map_index=self._actor.map_index,
            context=self._actor.context,
            shape=shape if edges else "",
            at=self._tx.now,
        )
        if self._actor.dag_id and self._actor.task_id:
            self._editor.ensure(Entity([("dag", tamed(self._actor.dag_id))]).child("task", self._actor.task_id))
        spreading.refill(self._editor, self._editor.by_ids({edge[1] for edge in edges}).values())

    def note_untraced(self, dataset: Entry, trail: Trail) -> None:
        """Record which of the fields that this task writes have no known lineage."""
        editor = self._editor
        unknown = [editor.field(dataset.entity, name) for name in sorted(trail.untraced)[:MAX_FIELDS]]
        sources = [editor.field(self.entity(site), name) for site, name in trail.at_hand]
        editor.load([*unknown, *sources])
        untraced.record(
            self._tx,
            {"dataset": dataset.id, "dag_id": self._task["dag_id"], "task_id": self._task["task_id"]},
            traced=[entry.id for name in trail.fields if (entry := editor.get(editor.field(dataset.entity, name)))],
            untraced=[editor.ensure(each).id for each in unknown],
            sources=[editor.ensure(each).id for each in sources],
        )

    def _is_stored(self, shape: str, edges: list[tuple[Any, ...]]) -> bool:
        """If it is there only in part, or no longer passes tags, it is deleted."""
        stored = self._tx.rows("SELECT source, target, passes FROM dgs_catalog_edges WHERE shape = :shape", shape=shape)
        if set(map(tuple, stored)) == {(edge[0], edge[1], edge[4]) for edge in edges}:
            return True
        self._tx.run("DELETE FROM dgs_catalog_edges WHERE shape = :shape", shape=shape)
        return False

    def _edges(self, dataset: Entry, trail: Trail, passes: str) -> list[tuple[Any, ...]]:
        editor = self._editor
        sites = dict.fromkeys([*trail.sites, *(each.site for own in trail.fields.values() for each in own)])
        datasets = {site: self.entity(site) for site in sites}
        pairs: dict[tuple[Entity, Entity], tuple[Origin, int]] = {
            (editor.field(datasets[origin.site], origin.field), editor.field(dataset.entity, name)): (
                origin,
                len(own),
            )
            for name, own in islice(trail.fields.items(), MAX_FIELDS)
            for origin in own
        }
        editor.load(end for pair in pairs for end in pair)
        edges = [
            (editor.ensure(each).id, dataset.id, "computed", "[]", spreading.NOTHING) for each in set(datasets.values())
        ]
        for (source, target), (origin, ways) in pairs.items():
            # A field with several origins holds the very values of none of them.
            kind = "computed" if origin.kind == "copied" and ways > 1 else origin.kind
            steps = json.dumps([[*step[:2], tamed(step.what, 500)] for step in origin.steps])
            edges.append((editor.ensure(source).id, editor.ensure(target).id, kind, steps, passes))
        return sorted(edges)

    def finish(self, dataset: Entry, access: Access, rows: int | None) -> None:
        own = {"dataset": dataset.id, "access": access, **self._task}
        run = f"{_TASK} AND run_id = :run_id"
        if rows is not None:
            sql = f"UPDATE dgs_catalog_uses SET rows = :rows WHERE {run} AND map_index = :map_index"
            self._tx.run(sql, rows=rows, map_index=self._actor.map_index, **own)
            total = self._tx.value(f"SELECT sum(rows) FROM dgs_catalog_uses WHERE {run}", **own)
            self._editor.note(dataset, f"rows_{_DONE[access]}", total)
        self._editor.note(dataset, f"last_{_DONE[access]}", stamp(self._tx.now))
        if access != "crawl":
            self._editor.note(dataset, "last_run", self._actor.run_id)

    def replaced(self, dataset: Entry) -> None:
        """The rows of this task's earlier runs are gone, and so are the tags that only their lineage brought."""
        own = {"dataset": dataset.id, "access": "write", **self._task}
        uses = self._tx.rows(f"SELECT DISTINCT shape, latest FROM dgs_catalog_uses WHERE {_TASK}", **own)
        old = {shape for shape, latest in uses if not latest} - {shape for shape, latest in uses if latest}
        sql = f"UPDATE dgs_catalog_edges SET passes = '{spreading.NOTHING}' WHERE passes <> '{spreading.NOTHING}'"
        ends = (
            list(zip(*self._tx.returning(f"{sql} AND shape IN :old", ["source", "target"], old=old), strict=True))
            if old
            else []
        )
        entries = self._editor.by_ids({end for pair in ends for end in pair})
        self._editor.save()
        stale = [
            (entries[target], label)
            for source, target in ends
            for label in spreading.propagated(entries[target])
            if Entity.stored(str(label.source)) == entries[source].entity
        ]
        spreading.withdraw(self._editor, stale)

    def project(self, dataset: Entry, sites: Sequence[Site], names: Mapping[str, str]) -> None:
        """Copy properties of the sources. ``names`` has each one's name on the dataset. The first source wins."""
        for old, new in names.items():
            found = (
                (source, self._editor.properties(source).get(old.casefold())) for source in map(self.entity, sites)
            )
            source, held = next((each for each in found if each[1] and each[0] != dataset.entity), (None, None))
            if held:
                label = Label("SYSTEM", "property", new, held.label.value, source=str(source), root=str(held.holder))
                self._editor.put(dataset, label)
            elif (had := dataset.labels.get(("SYSTEM", "property", new.casefold()))) and had.source:
                self._editor.drop(dataset, had.key)
