"""Make the changes that users ask for: tags, properties, templates' values and settings."""

from __future__ import annotations

import json
from collections.abc import Iterable, Mapping
from typing import Any

from airflow_provider_dgs.catalog import products, spreading, templates
from airflow_provider_dgs.catalog.documents import checked_name, checked_tag, checked_text
from airflow_provider_dgs.catalog.editor import Editor
from airflow_provider_dgs.catalog.entries import PROPAGATION, WITHIN, Entries, Entry, Label, span
from airflow_provider_dgs.catalog.names import Names
from airflow_provider_dgs.catalog.settings import Settings, declared
from airflow_provider_dgs.model.entities import Entity
from airflow_provider_dgs.model.errors import InvalidError, NotFoundError, names


def add(editor: Editor, entry: Entry, tags: Iterable[object], properties: object, **extras: Any) -> None:
    """Put a user's tags and properties on an entry. ``extras`` are fields of each label."""
    if not isinstance(properties, Mapping):
        raise InvalidError('properties maps names to values, such as {"owner": "sales"}.')
    for tag in (checked_tag(each, entry.entity) for each in tags):
        editor.drop(entry, ("USER", "block", tag.casefold()))
        editor.put(entry, Label("USER", "tag", tag, **extras))
    for key, value in properties.items():
        name = checked_name(key, "property's name")
        text = declared(editor.settings, name, checked_text(value, f"The value of {name!r}"))
        editor.put(entry, Label("USER", "property", name, text, **extras))


def attach(
    editor: Editor,
    entry: Entry,
    template: templates.Template,
    values: object,
    *,
    retired: bool = False,
    any_status: bool = False,
) -> None:
    """Fill in a template on an entry. ``any_status`` takes a product's status as it is given."""
    if not isinstance(values, Mapping):
        raise InvalidError(f"The values for {template.name!r} must be a mapping of its fields to values.")
    old = entry.labels.get(("USER", "template", template.name.casefold()))
    found = templates.filled(template, values, old.value if old else {}, retired=retired)
    if template.name.casefold() == products.TEMPLATE and not any_status:
        asked = {str(name).casefold() for name in values}
        products.check_change(editor, entry, found, asks_for_status=products.STATUS in asked)
    editor.put(entry, Label("USER", "template", template.name, found))


def untag(editor: Editor, entry: Entry, tag: str) -> None:
    """Take a tag off an entry, and block it if it is inherited, propagated or given by a rule."""
    folded = checked_name(tag, "tag").casefold()
    if folded not in (tags := editor.tags(entry.entity)):
        raise NotFoundError(f"{entry.entity} has no tag {tag!r}. It has {names(sorted(tags))}.")
    editor.drop(entry, ("USER", "tag", folded))
    spreading.settle(editor, [entry.entity])
    if (given := entry.labels.get(("SYSTEM", "tag", folded))) and given.how == PROPAGATION:
        editor.save()
        spreading.withdraw(editor, [(entry, given)])
    if folded in editor.tags(entry.entity):
        editor.put(entry, Label("USER", "block", tag))


def unset(editor: Editor, entry: Entry, sort: str, name: str) -> Any:
    """Remove a property or a template's tag, and return the value that it had."""
    if (label := entry.labels.get(("USER", sort, checked_name(name, f"{sort}'s name").casefold()))) is None:
        raise NotFoundError(
            f"{entry.entity} has no {sort} {name!r} of its own in USER scope. "
            "An inherited one is removed where it was put."
        )
    editor.drop(entry, label.key)
    if label.key == products.KEY:
        products.forget(editor, entry)
    return label.value


def doubts(entries: Entries, entity: Entity) -> list[str]:
    """Warn if no task has seen an entity, since a tag on a misspelt name would protect nothing."""
    if entity.pairs[0][0] not in ("database", "folder", "service"):
        return []
    entry, above = entries.get(entity), entity.parent and entries.get(entity.parent)
    if entry and any(entry.each("property", "SYSTEM")):
        return []
    if above and entity.type == "field" and (known := json.loads(above.fact("schema") or "{}")):
        if any(entity.name.casefold().partition(".")[0] == name.casefold().partition(".")[0] for name in known):
            return []
        return [f"{above.entity} has no field {entity.name!r} so far. It has {names(list(known)[:30])}."]
    top = Entity(entity.pairs[:1])
    if entity.type in ("schema", "folder") or (entity.type == "field" and above and above.entity.type == "folder"):
        used = "EXISTS (SELECT 1 FROM dgs_catalog_uses WHERE dataset = dgs_catalog_entities.id)"
        if entries.select(f"{WITHIN} AND {used} LIMIT 1", **span(top)):
            return []
    advice = {"database": " A database goes by its connection's id.", "folder": " Give a folder's real path."}
    is_new = not ((head := entries.get(top)) and head.fact("type"))
    hint = advice.get(top.type, "") if is_new else ""
    return [f"No task has seen {entity} yet. If its name is right, this applies once one does.{hint}"]


def still_purged(entries: Entries, naming: Names, field: Entity) -> list[str]:
    """Warn of each purge target that still goes by a field: it keeps the fields that its DAG last gave it."""
    return [
        f"The purge target {target.location} is still purged by this field. Run its DAG again, or "
        f"`dgs purge unregister {target.id}`."
        for target in entries.ledger.purges.registered()
        if (dataset := naming.of(target.location))
        and field.parent in (dataset, *dataset.above)
        and any(name.casefold() == field.name.casefold() for by in target.spec["subjects"].values() for name in by)
    ]


def configure(editor: Editor, new: Settings) -> None:
    """Replace the catalog's settings. Changed rules apply at once to every field."""
    if (old := editor.settings) == new:
        return
    editor.tx.run("UPDATE dgs_catalog SET settings = :text", text=json.dumps(new.model_dump()))
    editor.settings = new
    changed = {name: value for name, value in new.model_dump().items() if value != old.model_dump()[name]}
    editor.ledger.audit.record(editor.author.who, "configured", "catalog", "", {"settings": json.dumps(changed)})
    if old.rules != new.rules:
        editor.save()
        spreading.settle(editor, spreading.apply_rules(editor, editor.select("type = 'field'")))
