"""Load entries, and work out what they inherit."""

from __future__ import annotations

from collections.abc import Collection, Iterable
from typing import NamedTuple

from airflow_provider_dgs.catalog.labels import Entry, Label
from airflow_provider_dgs.catalog.terms import LAST
from airflow_provider_dgs.ledger.ledger import Ledger
from airflow_provider_dgs.model.entities import PERSONAL_KEYS, Entity, looks_personal

#: With ``span``, it selects an entity and all that lies under it.
WITHIN = "path >= :path AND path < :last AND (path = :path OR path >= :prefix)"


class Held(NamedTuple):
    """A label, and the entity that it is on."""

    label: Label
    holder: Entity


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
        """Fetch them, and what they inherit from, in one query."""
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
        own = dataset.child("field", name)
        if not looks_personal(name) or any(self.get(each) for each in (own, *own.above) if each.type == "field"):
            return own
        return dataset.child("field", PERSONAL_KEYS)

    def by_ids(self, ids: Collection[int]) -> dict[int, Entry]:
        if wanted := {each for each in ids if each not in self._by_id}:
            self.select("id IN :ids", ids=wanted)
        return {each: self._by_id[each] for each in ids if each in self._by_id}

    def under(self, entity: Entity) -> list[Entry]:
        """Itself too."""
        return self.select(f"{WITHIN} ORDER BY path", **span(entity))

    def fields_of(self, dataset: Entity) -> list[Entry]:
        entry = self.get(dataset)
        return self.select("parent = :id AND type = 'field' ORDER BY id", id=entry.id) if entry else []

    def fields_for(self, dataset: Entity) -> list[Entry]:
        """Its own, and those of its folders, which stand for the same fields of it."""
        holders = [dataset, *(each for each in dataset.above if each.type == "folder")]
        return [entry for each in holders for entry in self.fields_of(each)]

    def tags(self, entity: Entity) -> dict[str, Held]:
        """The tags that apply to it, by their folded names. It need not have an entry."""
        found: dict[str, Held] = {}
        blocked: set[str] = set()
        for entry in filter(None, map(self.get, (entity, *entity.above))):
            blocked.update(each.key[2] for each in entry.each("block"))
            for label in sorted(entry.each("tag"), key=lambda each: each.scope != "USER"):
                if label.key[2] not in blocked and (entry.entity == entity or _is_handed_down(label)):
                    found.setdefault(label.key[2], Held(label, entry.entity))
        return found

    def properties(self, entity: Entity) -> dict[str, Held]:
        """The same for properties. The nearest wins, and then a user's."""
        found: dict[str, Held] = {}
        for entry in filter(None, map(self.get, (entity, *entity.above))):
            for label in sorted(entry.each("property"), key=lambda each: each.scope != "USER"):
                if entry.entity == entity or (_is_handed_down(label) and label.key[2] != "description"):
                    found.setdefault(label.key[2], Held(label, entry.entity))
        return found


def _is_handed_down(label: Label) -> bool:
    return label.scope == "USER" and label.inherit
