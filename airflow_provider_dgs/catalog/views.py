"""Show entries to Python, the command line and HTTP: their metadata, and the changes that led to it."""

from __future__ import annotations

import json
from datetime import datetime
from typing import Any

from pydantic import BaseModel, Field

from airflow_provider_dgs.catalog.entries import PROPAGATION, RULE, Entries, PlacedLabel
from airflow_provider_dgs.catalog.rights import CatalogSession, Visibility
from airflow_provider_dgs.model.entities import Entity
from airflow_provider_dgs.model.text import figure
from airflow_provider_dgs.model.times import moment
from airflow_provider_dgs.model.versions import ABSENT

_SCHEMA = ("SYSTEM", "property", "schema")


class Provenance(BaseModel):
    """One tag, property, template or block, and how it came to be there."""

    sort: str
    name: str
    value: Any
    scope: str
    how: str
    who: str
    at: datetime
    inherited_from: str | None
    source: str | None = Field(description="The entity that it came from.")
    root: str | None = Field(description="The entity on which it was first put.")
    inferred: bool = Field(description="Whether it came along lineage that is only inferred.")


class Summary(BaseModel):
    entity: str
    type: str
    name: str
    tags: list[str] = Field(description="All that apply, inherited ones too.")
    properties: dict[str, str]


class Metadata(Summary):
    created_at: datetime | None = Field(description="Null if it has no entry, and only inherits.")
    templates: dict[str, dict[str, Any]]
    fields: dict[str, str | None] = Field(description="A dataset's schema.")
    owners: list[str]
    provenance: list[Provenance]
    version: str = Field(description="Send it with a change, which is then refused if another came first.")
    warnings: list[str] = []


class Found(BaseModel):
    entries: list[Summary]
    total_entries: int
    cursor: str | None = Field(default=None, description="For the next page, if there is one.")


def _labels_of(entries: Entries, entity: Entity, scope: str | None) -> list[PlacedLabel]:
    entry = entries.get(entity)
    filled = [PlacedLabel(each, entity) for sort in ("template", "block") for each in entry.each(sort)] if entry else []
    # A user's label hides the platform's of the same name, which is still there for those who ask by scope.
    hidden = (
        [PlacedLabel(each, entity) for each in entry.labels.values() if each.scope == scope == "SYSTEM"]
        if entry
        else []
    )
    tags, properties = entries.tags(entity), entries.properties(entity)
    applying = (each for each in hidden if each.label.sort != "tag" or each.label.key[2] in tags)
    every = {each.label.key: each for each in (*tags.values(), *properties.values(), *filled, *applying)}
    return [every[key] for key in sorted(every, key=lambda key: key[1:]) if scope in (None, key[0]) and key != _SCHEMA]


def _summary(entity: Entity, labels: list[PlacedLabel]) -> dict[str, Any]:
    return {
        "entity": str(entity),
        "type": entity.type,
        "name": entity.name,
        "tags": [label.name for label, _ in labels if label.sort == "tag"],
        "properties": {label.name: label.value for label, _ in labels if label.sort == "property"},
    }


def summaries(entries: Entries, ids: list[int]) -> list[Summary]:
    found = entries.by_ids(ids).values()
    entries.load(each.entity for each in found)
    return [Summary(**_summary(each.entity, _labels_of(entries, each.entity, None))) for each in found]


def metadata(session: CatalogSession, entity: Entity, scope: str | None = None) -> Metadata:
    entries, visible, entry = session.entries, session.visible, session.entries.get(entity)
    entity, labels = entry.entity if entry else entity, _labels_of(entries, entity, scope)
    provenance = [
        Provenance(
            **{name: getattr(label, name) for name in ("sort", "name", "value", "scope", "how", "inferred")},
            who=visible.who(label.who, label.dag_id),
            at=moment(label.at),
            inherited_from=None if on == entity else visible.named(str(on)),
            source=visible.named(label.source),
            root=visible.named(label.root),
        )
        for label, on in labels
    ]
    return Metadata(
        **_summary(entity, labels),
        created_at=moment(entry.created_at) if entry else None,
        templates={label.name: label.value for label, _ in labels if label.sort == "template"},
        fields=json.loads((scope != "USER" and entry and entry.fact("schema")) or "{}"),
        owners=session.rights.owners(entity),
        provenance=provenance,
        version=entry.version if entry else ABSENT,
    )


class CatalogChange(BaseModel):
    at: datetime
    entity: str
    who: str
    how: str
    action: str = Field(description="created or deleted, for the entry; added, changed or removed, for a label.")
    scope: str | None = None
    sort: str | None = None
    name: str | None = None
    before: Any = None
    after: Any = None
    source: str | None = None
    root: str | None = None
    inferred: bool = False
    text: str = Field(default="", description="The change, in words.")


class History(BaseModel):
    entries: list[CatalogChange]
    total_entries: int


def history(session: CatalogSession, entity: Entity | None, limit: int, offset: int, *, routine: bool) -> History:
    """List the changes to an entity and all under it, or to the whole catalog, newest first."""
    tx, visible = session.tx, session.visible
    ids = set(filter(visible.sees, session.entries.ids_under(entity))) if entity else visible.ids
    source = "dgs_catalog_changes WHERE " + ("TRUE" if routine else "routine = 0")
    source += "" if ids is None else " AND entity IN :ids"
    rows = tx.rows(f"SELECT * FROM {source} ORDER BY id DESC LIMIT {limit:d} OFFSET {offset:d}", ids=ids)
    total = tx.value(f"SELECT count(*) FROM {source}", ids=ids)
    return History(entries=[_as_change(row, visible) for row in rows], total_entries=total)


def _as_change(row: Any, visible: Visibility) -> CatalogChange:
    detail = json.loads(row.detail)
    detail |= {name: visible.named(detail.get(name)) for name in ("source", "root")}
    who = visible.who(row.who, row.dag_id)
    change = CatalogChange(at=moment(row.at), entity=row.name, who=who, how=row.how, action=row.action, **detail)
    change.text = _in_words(change)
    return change


def origin_in_words(how: str, source: str | None, root: str | None, *, inferred: bool) -> str:
    if how == RULE:
        return "by a rule"
    words = f"{'propagated' if how == PROPAGATION else 'derived'} from {source}" if source else ""
    words += "" if root in (None, source) else f", first put on {root}"
    return f"{words} (inferred lineage)" if inferred else words


def _in_words(change: CatalogChange) -> str:
    if change.sort is None:
        return f"{change.action} the entry"
    if change.sort == "block":
        return f"{'blocked' if change.action == 'added' else 'unblocked'} the tag {change.name}"
    words = f"{change.action} the {change.sort} {change.name}"
    if change.sort == "template":
        before, after = change.before or {}, change.after or {}
        differing = (name for name in {**before, **after} if before.get(name) != after.get(name))
        words += ": " + "; ".join(f"{name} {_step(before.get(name), after.get(name))}" for name in differing)
    elif change.sort == "property" and change.name != "schema":
        words += f" {_step(change.before, change.after)}"
    origin = origin_in_words(change.how, change.source, change.root, inferred=change.inferred)
    return f"{words}, {'which was ' if change.action == 'removed' else ''}{origin}" if origin else words


def _step(before: object, after: object) -> str:
    old, new = (
        figure(each) if isinstance(each, float) else json.dumps(each, ensure_ascii=False)[:200]
        for each in (before, after)
    )
    return f"= {new}" if before is None else f"(was {old})" if after is None else f"from {old} to {new}"
