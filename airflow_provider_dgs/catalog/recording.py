"""Record what tasks find in datasets and where their fields come from, and prune those records once they are old."""

from __future__ import annotations

import hashlib
import json
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import islice
from typing import Any, Literal

from airflow_provider_dgs.catalog import spreading, trails
from airflow_provider_dgs.catalog.editor import Author, Editor, editing, insert_rows
from airflow_provider_dgs.catalog.entries import Entry, Label
from airflow_provider_dgs.catalog.names import TASK, Names, entity_reached
from airflow_provider_dgs.catalog.trails import Trail
from airflow_provider_dgs.model.entities import Entity, printable
from airflow_provider_dgs.model.items import Actor, task_in_words
from airflow_provider_dgs.model.places import Location
from airflow_provider_dgs.model.schemas import MATERIALIZED, Origin, Schema, Site
from airflow_provider_dgs.model.times import stamp
from airflow_provider_dgs.runtime.workspace import Workspace

Access = Literal["read", "write", "crawl", "check"]
#: JSON may have a new key in each row.
MAX_FIELDS = 2000
#: How many datasets a long job describes in one transaction, so that pipelines get their turns.
PER_TRANSACTION = 50
_DONE = {"read": "read", "write": "written", "crawl": "crawled"}
_TASK = "dataset = :dataset AND access = :access AND dag_id = :dag_id AND task_id = :task_id"
_OLD_FILES = """path > 'folder=' AND path < 'folder>' AND type = 'file' AND created_at < :before AND NOT EXISTS
                (SELECT 1 FROM dgs_catalog_uses WHERE dataset = dgs_catalog_entities.id AND at >= :before)"""


class Recorder:
    def __init__(self, editor: Editor, actor: Actor) -> None:
        self.editor = editor
        self._tx = editor.tx
        self._actor = actor
        self._names = Names(editor)
        self._task = {"dag_id": actor.dag_id or "", "task_id": actor.task_id or "", "run_id": actor.run_id or ""}

    def entity(self, site: Site) -> Entity:
        """Give the entity of a dataset that has been observed, maybe by an earlier task."""
        return self._names.at(site) or self.meet(site)

    def meet(self, site: Site) -> Entity:
        """Give the entity of a dataset that this task has just reached."""
        return entity_reached(self.editor, self._names, site)

    def observe(self, schema: Schema) -> Entry:
        """Record a dataset's fields and their types, and give the fields their tags by rule."""
        editor, entity = self.editor, self.meet(schema.site)
        known = {each.entity: each for each in editor.fields_of(entity)}
        dataset = editor.ensure(entity, respell=True)
        before = json.loads(dataset.fact("schema") or "{}")
        named = islice(schema.fields.items(), MAX_FIELDS)
        types = {editor.field(entity, name).name: kind and printable(kind) for name, kind in named}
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
        facts[MATERIALIZED] = None
        for name, value in {**facts, **schema.properties}.items():
            editor.note(dataset, name, value)
        spreading.settle(editor, spreading.apply_rules(editor, fields.values()))
        return dataset

    def use(self, dataset: Entry, access: Access, trail: Trail | None = None, passes: str = spreading.ALL) -> None:
        """Record this task instance's use, with the lineage of the dataset's fields, and carry tags along that."""
        edges = self._edges(dataset, trail, passes) if trail else []
        task = {"dataset": dataset.id, "access": access, **self._task}
        shape = hashlib.sha256(json.dumps([task["dag_id"], task["task_id"], edges]).encode()).hexdigest()[:32]
        if edges and not self._is_recorded(shape, edges):
            rows = [(shape, *edge, task["dag_id"], task["task_id"]) for edge in edges]
            insert_rows(self._tx, "dgs_catalog_edges", "shape source target kind steps passes dag_id task_id", rows)
        self._tx.run(
            f"UPDATE dgs_catalog_uses SET latest = 0 WHERE {_TASK} AND latest = 1 AND run_id <> :run_id", **task
        )
        self._tx.run(
            """INSERT INTO dgs_catalog_uses
               (dataset, access, dag_id, task_id, run_id, map_index, context, shape, at, latest)
               VALUES (:dataset, :access, :dag_id, :task_id, :run_id, :map_index, :context, :shape, :at, 1)
               ON CONFLICT (dataset, access, dag_id, task_id, run_id, map_index)
               DO UPDATE SET context = :context, shape = :shape, at = :at, latest = 1, rows = NULL""",
            **task,
            map_index=self._actor.map_index,
            context=self._actor.context,
            shape=shape if edges else "",
            at=self._tx.now,
        )
        if self._actor.dag_id and self._actor.task_id:
            self.editor.ensure(Entity([("dag", printable(self._actor.dag_id))]).child("task", self._actor.task_id))
        spreading.refill(self.editor, self.editor.by_ids({edge[1] for edge in edges}).values())

    def writes_alone(self, dataset: Entry) -> bool:
        """Whether no other task has ever written a dataset."""
        sql = """SELECT 1 FROM dgs_catalog_uses WHERE dataset = :dataset AND access = 'write'
                 AND NOT (dag_id = :dag_id AND task_id = :task_id) LIMIT 1"""
        return not self._tx.value(sql, dataset=dataset.id, dag_id=self._task["dag_id"], task_id=self._task["task_id"])

    def note_untraced(self, dataset: Entry, trail: Trail) -> None:
        """Record which of the fields that this task writes have no known lineage."""
        editor = self.editor
        unknown = [editor.field(dataset.entity, name) for name in sorted(trail.untraced)[:MAX_FIELDS]]
        sources = [editor.field(self.entity(site), name) for site, name in trail.at_hand]
        editor.load([*unknown, *sources])
        trails.record_untraced(
            self._tx,
            {"dataset": dataset.id, "dag_id": self._task["dag_id"], "task_id": self._task["task_id"]},
            traced=[entry.id for name in trail.fields if (entry := editor.get(editor.field(dataset.entity, name)))],
            untraced=[editor.ensure(each).id for each in unknown],
            sources=[editor.ensure(each).id for each in sources],
        )

    def _is_recorded(self, shape: str, edges: list[tuple[Any, ...]]) -> bool:
        """Whether a shape's edges are recorded. If only some are, or they no longer pass tags, they are deleted."""
        known = self._tx.rows("SELECT source, target, passes FROM dgs_catalog_edges WHERE shape = :shape", shape=shape)
        if set(map(tuple, known)) == {(edge[0], edge[1], edge[4]) for edge in edges}:
            return True
        self._tx.run("DELETE FROM dgs_catalog_edges WHERE shape = :shape", shape=shape)
        return False

    def _edges(self, dataset: Entry, trail: Trail, passes: str) -> list[tuple[Any, ...]]:
        editor = self.editor
        sites = dict.fromkeys([*trail.sites, *(each.site for origins in trail.fields.values() for each in origins)])
        datasets = {site: self.entity(site) for site in sites}
        pairs: dict[tuple[Entity, Entity], tuple[Origin, int]] = {
            (editor.field(datasets[each.site], each.field), editor.field(dataset.entity, name)): (each, len(origins))
            for name, origins in islice(trail.fields.items(), MAX_FIELDS)
            for each in origins
        }
        editor.load(end for pair in pairs for end in pair)
        edges = [
            (editor.ensure(each).id, dataset.id, "computed", "[]", spreading.NOTHING) for each in set(datasets.values())
        ]
        for (source, target), (origin, ways) in pairs.items():
            # A field with several origins has the very values of none of them.
            kind = "computed" if origin.kind == "copied" and ways > 1 else origin.kind
            steps = json.dumps([[*step[:2], printable(step.what, 500)] for step in origin.steps])
            edges.append((editor.ensure(source).id, editor.ensure(target).id, kind, steps, passes))
        return sorted(edges)

    def finish(self, dataset: Entry, access: Access, rows: int | None) -> None:
        task = {"dataset": dataset.id, "access": access, **self._task}
        run = f"{_TASK} AND run_id = :run_id"
        if rows is not None:
            sql = f"UPDATE dgs_catalog_uses SET rows = :rows WHERE {run} AND map_index = :map_index"
            self._tx.run(sql, rows=rows, map_index=self._actor.map_index, **task)
            total = self._tx.value(f"SELECT sum(rows) FROM dgs_catalog_uses WHERE {run}", **task)
            self.editor.note(dataset, f"rows_{_DONE[access]}", total)
        self.editor.note(dataset, f"last_{_DONE[access]}", stamp(self._tx.now))
        if access != "crawl":
            self.editor.note(dataset, "last_run", self._actor.run_id)

    def replaced(self, dataset: Entry) -> None:
        """Withdraw the tags that only this task's earlier runs brought, now that their rows are gone."""
        task = {"dataset": dataset.id, "access": "write", **self._task}
        uses = self._tx.rows(f"SELECT DISTINCT shape, latest FROM dgs_catalog_uses WHERE {_TASK}", **task)
        old = {shape for shape, latest in uses if not latest} - {shape for shape, latest in uses if latest}
        sql = f"UPDATE dgs_catalog_edges SET passes = '{spreading.NOTHING}' WHERE passes <> '{spreading.NOTHING}'"
        sql += " AND shape IN :old"
        ends = list(zip(*self._tx.returning(sql, ["source", "target"], old=old), strict=True)) if old else []
        entries = self.editor.by_ids({end for pair in ends for end in pair})
        self.editor.save()
        stale = [
            (entries[target], label)
            for source, target in ends
            for label in spreading.propagated(entries[target])
            if Entity.stored(str(label.source)) == entries[source].entity
        ]
        spreading.withdraw(self.editor, stale)

    def project(self, dataset: Entry, sites: Sequence[Site], names: Mapping[str, str]) -> None:
        """Copy properties of the sources. ``names`` has each one's name on the dataset. The first source wins."""
        for old, new in names.items():
            found = ((source, self.editor.properties(source).get(old.casefold())) for source in map(self.entity, sites))
            source, placed = next((each for each in found if each[1] and each[0] != dataset.entity), (None, None))
            if placed:
                label = Label("SYSTEM", "property", new, placed.label.value, source=str(source), root=str(placed.on))
                self.editor.put(dataset, label)
            elif (had := dataset.labels.get(("SYSTEM", "property", new.casefold()))) and had.source:
                self.editor.drop(dataset, had.key)


@contextmanager
def recording(work: Workspace, how: str) -> Iterator[tuple[Recorder, Editor]]:
    """Open the catalog for one transaction of this task. ``how`` names the kind of task in the audit trail."""
    with editing(work.ledger, Author(task_name(work), how, work.actor.dag_id)) as editor:
        yield Recorder(editor, work.actor), editor


def task_name(work: Workspace) -> str:
    actor = work.actor
    return task_in_words(actor.dag_id, actor.task_id, actor.run_id) if actor.dag_id else actor.context


def task_site(work: Workspace) -> Site:
    """The task itself, for data that is no stored dataset."""
    return Site(Location(TASK, "", work.actor.dag_id or "", "", work.actor.task_id or ""))


def prune_catalog(editor: Editor) -> None:
    """Remove what is older than ``keep_days``: runs, their lineage, what was said about them, and unused files."""
    tx = editor.tx
    before = tx.now - editor.settings.keep_days * 86400
    runs = editor.select("path > 'dag=' AND path < 'dag>' AND type = 'run' AND created_at < :before", before=before)
    gone = [entry for run in runs for entry in editor.under(run.entity)] + _old_files(editor, before)
    for entry in gone:
        editor.remove(entry)
    editor.save()
    if gone:
        tx.run("DELETE FROM dgs_catalog_changes WHERE entity IN :ids AND dag_id <> ''", ids={each.id for each in gone})
    if tx.run("DELETE FROM dgs_catalog_uses WHERE latest = 0 AND at < :before", before=before):
        used = "SELECT 1 FROM dgs_catalog_uses u WHERE u.shape = e.shape"
        tx.run(f"DELETE FROM dgs_catalog_edges AS e WHERE NOT EXISTS ({used})")
    tx.run("DELETE FROM dgs_catalog_changes WHERE routine = 1 AND at < :before", before=before)


def _old_files(editor: Editor, before: float) -> list[Entry]:
    """Find the entries of unused files, which may be one a day. Those with tracked copies or users' labels stay."""
    if not (files := editor.select(_OLD_FILES, before=before)):
        return []
    naming = Names(editor)
    live = {naming.of(each.location) for each in editor.ledger.copies.resources()}
    wholes = (editor.under(each.entity) for each in files if each.entity not in live)
    return [
        entry
        for whole in wholes
        if not any(key[0] == "USER" for each in whole for key in each.labels)
        for entry in whole
    ]
