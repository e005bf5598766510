"""Entries: the labels that the catalog has on each entity, who set them, and what an entity inherits."""

from __future__ import annotations

import json
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from airflow_provider_dgs.ledger.ledger import Ledger
from airflow_provider_dgs.model.entities import PERSONAL_KEYS, Entity, looks_personal
from airflow_provider_dgs.model.versions import version_of

Scope = Literal["USER", "SYSTEM"]
#: A block keeps a tag that is inherited, propagated or given by a rule off the entity.
Sort = Literal["tag", "property", "template", "block"]
Key = tuple[str, str, str]
#: The ways in which the catalog itself gives tags.
PROPAGATION, RULE = "propagation", "rule"
SUBJECT, IDENTIFIES = "subject:", "identifies"
#: Follows every word that has a given prefix.
LAST = "\U0010ffff"
#: With ``span``, it selects an entity and all that lies under it.
WITHIN = "path >= :path AND path < :last AND (path = :path OR path >= :prefix)"
ENRICHMENT = "enrichment"
SENSITIVITY = "data_sensitivity"
#: SYSTEM properties of datasets: how many rows a tracked operator last left without an item, and whether a user's
#: deleter has run for a service.
UNTRACKED_ROWS, HAS_DELETER = "untracked_rows", "has_deleter"


class Label(NamedTuple):
    """One tag, property, filled-in template or block on an entry."""

    scope: Scope
    sort: Sort
    name: str
    #: A property's text, or a template's values.
    value: Any = None
    how: str = ""
    who: str = ""
    dag_id: str = ""
    at: float = 0
    #: The entity that it came from, and the one on which it was first put.
    source: str | None = None
    root: str | None = None
    inferred: bool = False
    inherit: bool = True

    @property
    def key(self) -> Key:
        return self.scope, self.sort, self.name.casefold()

    def says_the_same(self, other: Label) -> bool:
        unsigned = {"how": "", "who": "", "dag_id": "", "at": 0}
        return self._replace(**unsigned) == other._replace(**unsigned)  # type: ignore[arg-type]


@dataclass
class Entry:
    id: int
    entity: Entity
    parent: int
    created_at: float
    labels: dict[Key, Label] = field(default_factory=dict)

    @classmethod
    def of(cls, row: Any) -> Entry:
        labels = (Label(*each) for each in json.loads(row.labels))
        return cls(row.id, Entity.stored(row.entity), row.parent, row.created_at, {each.key: each for each in labels})

    def each(self, sort: Sort, scope: Scope | None = None) -> Iterator[Label]:
        return (each for each in self.labels.values() if each.sort == sort and scope in (None, each.scope))

    def fact(self, name: str) -> str | None:
        """Give the value of a SYSTEM property."""
        label = self.labels.get(("SYSTEM", "property", name))
        return label.value if label else None

    def template_values(self, template: str) -> dict[str, Any]:
        """Give a copy of the values with which a template is filled in here."""
        return dict(label.value) if (label := self.labels.get(("USER", "template", template))) else {}

    @property
    def version(self) -> str:
        """Changes with the USER labels, and not with what tasks note on each run."""
        return version_of(
            [[key, each.value, each.inherit] for key, each in sorted(self.labels.items()) if key[0] == "USER"]
        )

    def listed(self, name: str) -> list[str]:
        """Give the words of a SYSTEM property that is a list."""
        return (self.fact(name) or "").replace(",", " ").split()


def is_about_rows(tag: str) -> bool:
    """Whether a tag decides whose rows are erased. Such a tag belongs only on a field with the very identifier."""
    return tag.casefold().startswith(SUBJECT) or tag.casefold() == IDENTIFIES


class PlacedLabel(NamedTuple):
    """A label, and the entity that it is on."""

    label: Label
    on: Entity


def span(entity: Entity) -> dict[str, str]:
    return {"path": entity.path, "prefix": entity.prefix, "last": entity.prefix + LAST}


class Entries:
    """The catalog's entries, in one view of the ledger. Each is loaded once."""

    def __init__(self, ledger: Ledger) -> None:
        self.ledger, self.tx = ledger, ledger.tx
        self._by_path: dict[str, Entry | None] = {}
        self._by_id: dict[int, Entry] = {}

    def _keep(self, entry: Entry) -> Entry:
        self._by_path[entry.entity.path] = self._by_id[entry.id] = entry
        return entry

    def select(self, condition: str, /, **params: object) -> list[Entry]:
        rows = self.tx.rows(f"SELECT * FROM dgs_catalog_entities WHERE {condition}", **params)
        return [self._by_id.get(row.id) or self._keep(Entry.of(row)) for row in rows]

    def load(self, entities: Iterable[Entity]) -> None:
        """Fetch the entries of some entities, and those that they inherit from, in one query."""
        wanted = {each.path for entity in entities for each in (entity, *entity.above)} - self._by_path.keys()
        if wanted:
            self._by_path |= dict.fromkeys(wanted)
            self.select("path IN :paths", paths=wanted)

    def get(self, entity: Entity) -> Entry | None:
        if entity.path not in self._by_path:
            self.load([entity])
        return self._by_path[entity.path]

    def field(self, dataset: Entity, name: str) -> Entity:
        """The entity of a field that a task has met. A name that looks personal is kept only if a user described it."""
        named = dataset.child("field", name)
        if not looks_personal(name) or any(self.get(each) for each in (named, *named.above) if each.type == "field"):
            return named
        return dataset.child("field", PERSONAL_KEYS)

    def by_ids(self, ids: Collection[int]) -> dict[int, Entry]:
        if wanted := {each for each in ids if each not in self._by_id}:
            self.select("id IN :ids", ids=wanted)
        return {each: self._by_id[each] for each in ids if each in self._by_id}

    def under(self, entity: Entity) -> list[Entry]:
        """Give an entity's entry and all the entries under it."""
        return self.select(f"{WITHIN} ORDER BY path", **span(entity))

    def ids_under(self, entity: Entity, condition: str = "TRUE") -> list[int]:
        return self.tx.lists(["id"], f"dgs_catalog_entities WHERE {WITHIN} AND {condition}", **span(entity))[0]

    def fields_of(self, dataset: Entity) -> list[Entry]:
        entry = self.get(dataset)
        return self.select("parent = :id AND type = 'field' ORDER BY id", id=entry.id) if entry else []

    def present_fields(self, dataset: Entity) -> list[Entry]:
        """Give the fields that a dataset had when a task last saw it."""
        return [each for each in self.fields_of(dataset) if not each.fact("missing")]

    def fields_for(self, dataset: Entity) -> list[Entry]:
        """Give a dataset's fields and those of its folders, which stand for the same fields in it."""
        areas = [dataset, *(each for each in dataset.above if each.type == "folder")]
        return [entry for each in areas for entry in self.fields_of(each)]

    def tags(self, entity: Entity) -> dict[str, PlacedLabel]:
        """Give the tags that apply to an entity, by their folded names. It need not have an entry."""
        found: dict[str, PlacedLabel] = {}
        blocked: set[str] = set()
        for entry in filter(None, map(self.get, (entity, *entity.above))):
            blocked.update(each.key[2] for each in entry.each("block"))
            for label in sorted(entry.each("tag"), key=lambda each: each.scope != "USER"):
                if label.key[2] not in blocked and (entry.entity == entity or _is_handed_down(label)):
                    found.setdefault(label.key[2], PlacedLabel(label, entry.entity))
        return found

    def properties(self, entity: Entity) -> dict[str, PlacedLabel]:
        """Give the properties that apply to an entity, by their folded names. The nearest wins, then a user's."""
        found: dict[str, PlacedLabel] = {}
        for entry in filter(None, map(self.get, (entity, *entity.above))):
            for label in sorted(entry.each("property"), key=lambda each: each.scope != "USER"):
                if entry.entity == entity or (_is_handed_down(label) and label.key[2] != "description"):
                    found.setdefault(label.key[2], PlacedLabel(label, entry.entity))
        return found


def _is_handed_down(label: Label) -> bool:
    return label.scope == "USER" and label.inherit


def values_by_people(entries: Entries, entry: Entry, template: str) -> dict[str, Any]:
    """Give a template's values that people set last, not enrichment, by the audit trail. None is a cleared one."""
    if not (values := entry.template_values(template)):
        return {}
    theirs = dict.fromkeys(values, True)
    sql = "SELECT how, detail FROM dgs_catalog_changes WHERE entity = :id AND routine = 0 ORDER BY id"
    for how, text in entries.tx.rows(sql, id=entry.id):
        if (detail := json.loads(text)).get("sort") == "template" and detail["name"].casefold() == template:
            before, after = detail["before"] or {}, detail["after"] or {}
            changed = (name for name in {*before, *after} if before.get(name) != after.get(name))
            theirs = theirs | dict.fromkeys(changed, how != ENRICHMENT) if after else {}
    return {name: values.get(name) for name, is_theirs in theirs.items() if is_theirs}
