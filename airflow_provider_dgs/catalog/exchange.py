"""Export the catalog, and import what was exported or written by hand."""

from __future__ import annotations

import json
import math
from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import Any, Protocol, get_args

from pydantic import BaseModel

from airflow_provider_dgs.catalog import products, settings, spreading, tagging, templates
from airflow_provider_dgs.catalog.documents import Part, checked_name, checked_tag, checked_text
from airflow_provider_dgs.catalog.editor import Editor, insert_rows
from airflow_provider_dgs.catalog.entries import PROPAGATION, Entries, Entry, Label, Sort
from airflow_provider_dgs.catalog.names import KnownDatabase, Names, save_databases
from airflow_provider_dgs.catalog.rights import CatalogSession
from airflow_provider_dgs.model.entities import Entity
from airflow_provider_dgs.model.errors import InvalidError, refuse_newer
from airflow_provider_dgs.model.schemas import Kind

_FORMAT = 1
MAX_BYTES, _MAX_ENTITIES = 256 * 2**20, 500_000
_USE = ("dataset", "access", "dag_id", "task_id", "run_id", "map_index", "context", "shape", "at", "rows", "latest")
_EDGE = ("shape", "source", "target", "kind", "dag_id", "task_id", "steps", "passes")
_WHOLE = ("settings", "templates", "databases", "uses", "edges")


class OtherCatalog(Protocol):
    """Each entry is a dict with ``entity`` and any of ``tags``, ``properties`` and ``templates``."""

    def push(self, entries: list[dict[str, Any]]) -> object: ...

    def pull(self) -> Iterable[Mapping[str, Any]]: ...


class Imported(BaseModel):
    entities: int
    created: int
    #: How many tags, properties and templates' tags are new or different, propagated ones included.
    changed: int


def export(entries: Entries) -> dict[str, Any]:
    """Give the whole catalog but its audit trail, in an order that does not depend on the ledger. Needs a snapshot."""
    tx, every = entries.tx, entries.select("TRUE ORDER BY path")
    name = {each.id: str(each.entity) for each in every}
    uses = [
        {**row._mapping, "dataset": name[row.dataset]}
        for row in tx.rows(f"SELECT {', '.join(_USE)} FROM dgs_catalog_uses")
    ]
    edges = [
        {**row._mapping, "source": name[row.source], "target": name[row.target]}
        | {"steps": json.loads(row.steps), "passes": json.loads(row.passes)}
        for row in tx.rows(f"SELECT {', '.join(_EDGE)} FROM dgs_catalog_edges")
    ]
    return {
        "dgs_catalog": _FORMAT,
        "settings": settings.load(tx).model_dump(exclude_defaults=True),
        "templates": [templates.dumped(each) for each in templates.published(tx).values()],
        "databases": sorted((vars(each) for each in Names(entries).databases), key=lambda each: each["name"]),
        "entities": [
            {
                "entity": name[each.id],
                "created_at": each.created_at,
                "labels": [_dumped(each.labels[key]) for key in sorted(each.labels)],
            }
            for each in every
        ],
        "uses": sorted(uses, key=lambda each: [each[key] for key in _USE[:6]]),
        "edges": sorted(edges, key=lambda each: [each[key] for key in _EDGE[:3]]),
    }


def _dumped(label: Label) -> dict[str, Any]:
    defaults = Label._field_defaults
    return {name: value for name, value in label._asdict().items() if name not in defaults or value != defaults[name]}


class Importer:
    """Imports one document. It adds and overwrites, and removes nothing."""

    def __init__(self, editor: Editor, session: CatalogSession) -> None:
        self._editor, self._session = editor, session
        self._names = Names(editor)
        self._renamed: dict[str, str] = {}
        self._templates: dict[str, templates.Template] = {}
        self._is_rebuild = False

    def run(self, document: Part) -> Imported:
        editor = self._editor
        document = Part({"entities": document.value}) if isinstance(document.value, list) else document
        if isinstance(document.value, Mapping):
            with document["dgs_catalog"].blamed():
                refuse_newer("The export", document["dgs_catalog"].whole(_FORMAT, 1, 10**6 - 1), _FORMAT)
        document.having(["entities"], ["dgs_catalog", *_WHOLE])
        for name in (name for name in _WHOLE if document[name].value):
            with document[name].blamed():
                self._session.permit_all(f"the catalog's {name}")
        for each in document["templates"].each():
            templates.publish(editor, templates.parse(each))
        self._databases(document["databases"])
        is_empty = not editor.tx.value("SELECT 1 FROM dgs_catalog_entities LIMIT 1")
        # An export that goes into an empty catalog rebuilds it, with its products' approvals.
        self._is_rebuild = is_empty and bool(document["dgs_catalog"])
        self._templates = templates.every(editor.tx)
        parts = [
            each.having(["entity"], ["created_at", "labels", "tags", "properties", "templates"])
            for each in document["entities"].each(_MAX_ENTITIES)
        ]
        entities = [self._entity(each["entity"]) for each in parts]
        editor.load(entities)
        found = [self._entry(part, entity) for part, entity in zip(parts, entities, strict=True)]
        self._lineage(document["uses"], document["edges"])
        if document["settings"].value:
            tagging.configure(editor, settings.parse(document["settings"]))
        spreading.apply_rules(editor, [each for each in found if each.entity.type == "field"])
        spreading.settle(editor, entities)
        editor.save()
        return Imported(entities=len(found), created=editor.created, changed=editor.changed)

    def _entity(self, part: Part) -> Entity:
        entity = part.checked(Entity.of)
        if entity.pairs[0][0] == "database" and (name := self._renamed.get(entity.pairs[0][1].casefold())):
            return Entity([("database", name), *entity.pairs[1:]])
        return self._names.resolve(entity)

    def _databases(self, listed: Part) -> None:
        """Import the databases. One that this catalog knows keeps the name that it has here."""
        known = self._names.databases
        for part in listed.each(10_000):
            part.having(["name", "kind", "server", "db_name"], ["conn_ids"])
            name = part["name"].checked(lambda text: Entity.of({"database": text}).name)
            where = [part[each].text() for each in ("kind", "server", "db_name")]
            same = next((each for each in known if [each.kind, each.server, each.db_name] == where), None)
            if same is None and (same := self._names.called(name)) is None:
                used = {conn_id for each in known for conn_id in each.conn_ids}
                conn_ids = [each.text() for each in part["conn_ids"].each(1000) if each.text() not in used]
                known.append(same := KnownDatabase(name, where[0], where[1], where[2], conn_ids))
            self._renamed[name.casefold()] = same.name
        save_databases(self._editor, self._names)

    def _entry(self, part: Part, entity: Entity) -> Entry:
        editor = self._editor
        with part.blamed():
            self._session.permit(entity)
        entry = editor.ensure(entity, created_at=part["created_at"].checked(_seconds) if part["created_at"] else None)
        earlier = dict(entry.labels)
        for each in part["labels"].each(2000):
            with each.blamed():
                self._session.permit_all("labels together with their scope and author")
                editor.put(entry, self._label(each, entity))
        for each in part["tags"].each():
            with each.blamed():
                tagging.add(editor, entry, [each.value], {})
        for key, each in part["properties"].pairs():
            with each.blamed():
                tagging.add(editor, entry, [], {key: each.value})
        for key, each in part["templates"].pairs():
            with each.blamed():
                template = templates.named(self._templates, key)
                tagging.attach(editor, entry, template, each.value, retired=True, any_status=self._session.is_steward)
        products.check_import(editor, entry, earlier, is_rebuild=self._is_rebuild)
        return entry

    def _label(self, part: Part, entity: Entity) -> Label:
        part.having(Label._fields[:3], Label._fields[3:])
        scope, sort, name, value = (part.value.get(each) for each in Label._fields[:4])
        if scope not in ("USER", "SYSTEM") or sort not in get_args(Sort):
            raise InvalidError(f"scope must be USER or SYSTEM, and sort one of {', '.join(get_args(Sort))}.")
        name = checked_tag(name, entity) if sort == "tag" else checked_name(name, "name")
        if sort == "template":
            value = templates.filled(
                templates.named(self._templates, name), {k: v.value for k, v in part["value"].pairs()}, {}, retired=True
            )
        elif (scope, sort, name.casefold()) == ("SYSTEM", "property", "schema"):
            value = _schema(value)
        else:
            value = checked_text(value, "value") if sort == "property" else None
        source, root = (str(self._entity(part[each])) if part[each] else None for each in ("source", "root"))
        how, who, dag_id = (part[each].text() for each in ("how", "who", "dag_id"))
        if how == PROPAGATION and source is None:
            raise InvalidError("A propagated tag needs its source.")
        at = part["at"].checked(_seconds) if part["at"] else 0
        inferred, inherit = part["inferred"].flag(), part["inherit"].flag(default=True)
        return Label(scope, sort, name, value, how, who, dag_id, at, source, root, inferred, inherit)

    def _lineage(self, uses: Part, edges: Part) -> None:
        tx, by_shape = self._editor.tx, defaultdict[str, dict[Any, tuple[Any, ...]]](dict)
        for part in edges.each():
            part.having(_EDGE)
            ends = tuple(self._editor.ensure(self._entity(part[each])).id for each in ("source", "target"))
            if part["kind"].value not in get_args(Kind):
                raise part["kind"].error(f"This must be one of {', '.join(get_args(Kind))}.")
            steps = [[piece.text() for piece in step.each(3)] for step in part["steps"].each(100)]
            if any(len(step) != 3 for step in steps):
                raise part["steps"].error("Each step is a DAG, a task and what it did.")
            texts = [part[each].text() for each in ("kind", "dag_id", "task_id")]
            passes = json.dumps([each.text() for each in part["passes"].each(500)])
            shape = part["shape"].text(most=64)
            by_shape[shape][ends] = (shape, *ends, *texts, json.dumps(steps), passes)
        if by_shape:
            tx.run("DELETE FROM dgs_catalog_edges WHERE shape IN :shapes", shapes=set(by_shape))
        insert_rows(
            tx, "dgs_catalog_edges", " ".join(_EDGE), [row for alike in by_shape.values() for row in alike.values()]
        )
        known = set(map(tuple, tx.rows(f"SELECT {', '.join(_USE[:6])} FROM dgs_catalog_uses"))) if uses.value else set()
        rows = {row[:6]: row for row in map(self._use, uses.each())}
        insert_rows(tx, "dgs_catalog_uses", " ".join(_USE), [row for key, row in rows.items() if key not in known])

    def _use(self, part: Part) -> tuple[Any, ...]:
        part.having([each for each in _USE if each != "rows"], ["rows"])
        return (
            self._editor.ensure(self._entity(part["dataset"])).id,
            *(part[each].text(most=250) for each in ("access", "dag_id", "task_id", "run_id")),
            part["map_index"].whole(-1, -1, 2**31 - 1),
            part["context"].text(),
            part["shape"].text(most=64),
            part["at"].checked(_seconds),
            part["rows"].whole(0, 0, 10**17) if part["rows"] else None,
            part["latest"].whole(0, 0, 1),
        )


def _seconds(value: Any) -> float:
    try:
        number = float(value)
    except (TypeError, ValueError, OverflowError):
        number = math.nan
    if not 0 < number < 1e11:
        raise InvalidError("This must be a time, in seconds since 1970.")
    return number


def _schema(value: object) -> str:
    try:
        fields = json.loads(value) if isinstance(value, str) else None
    except (ValueError, RecursionError):
        fields = None
    texts = [each for pair in fields.items() for each in pair if each is not None] if isinstance(fields, dict) else [0]
    if not all(isinstance(each, str) and each.isprintable() and 0 < len(each.encode()) <= 250 for each in texts):
        raise InvalidError("A schema is the JSON text of an object, from each field's name to its type or null.")
    return str(value)
