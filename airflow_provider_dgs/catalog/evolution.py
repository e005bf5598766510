"""Publish a template, or change a published one together with its tags."""

from __future__ import annotations

import json
from collections.abc import Iterator
from typing import Any

from pydantic import BaseModel

from airflow_provider_dgs.catalog import templates, terms
from airflow_provider_dgs.catalog.editor import Editor
from airflow_provider_dgs.catalog.labels import Entry, Label
from airflow_provider_dgs.catalog.templates import Draft, Template, TemplateField
from airflow_provider_dgs.model.errors import InvalidError


class Revision(BaseModel):
    template: str
    new: bool
    differences: list[str]
    #: How many tags use the template, and how many of them get other fields or values.
    tags: int
    tags_changed: int


def _tags(editor: Editor, name: str) -> list[tuple[Entry, Label]]:
    editor.save()
    sql = "SELECT DISTINCT entity FROM dgs_catalog_terms WHERE word = :word AND under = 'template'"
    entries = editor.by_ids(editor.tx.column(sql, word=name.casefold()[: terms.MAX_WORD])).values()
    return [(entry, each) for entry in entries for each in entry.each("template") if each.key[2] == name.casefold()]


def publish(editor: Editor, draft: Draft, *, preview: bool = False) -> Revision:
    new = draft.template
    old, tags = templates.every(editor.tx).get(new.name.casefold()), _tags(editor, new.name)
    earlier = {each.field: _earlier(old, each.field, draft) for each in new.fields}
    if tags:
        _refuse_breaks(draft, earlier, len(tags))
    moved = [(entry, label, _moved(label.value, draft, earlier)) for entry, label in tags]
    for field in (each for each in new.fields if each.type == "enum"):
        used = {values[field.field] for _, _, values in moved if field.field in values}
        field.retired = sorted(used.union(field.retired).difference(field.values))
    differences = list(_differences(old, draft, earlier)) if old else []
    if not preview and old != new:
        sql = "INSERT INTO dgs_catalog_templates (name, definition) VALUES (:name, :text)"
        editor.tx.run(
            f"{sql} ON CONFLICT (name) DO UPDATE SET definition = :text",
            name=new.name.casefold(),
            text=json.dumps(new.model_dump()),
        )
        editor.ledger.audit.record(
            editor.author.who,
            "changed" if old else "added",
            "template",
            new.name,
            {"differences": differences},
        )
        for entry, label, values in moved:
            editor.put(entry, label._replace(value=values))
    changed = sum(label.value != values for _, label, values in moved)
    return Revision(template=new.name, new=old is None, differences=differences, tags=len(tags), tags_changed=changed)


def _earlier(old: Template | None, name: str, draft: Draft) -> TemplateField | None:
    """A file with a rename can be loaded twice, so the old name may be gone."""
    fields = {each.field.casefold(): each for each in old.fields} if old else {}
    return fields.get(draft.renamed.get(name, name).casefold()) or fields.get(name.casefold())


def _refuse_breaks(draft: Draft, earlier: dict[str, TemplateField | None], count: int) -> None:
    taken = set()
    for field in draft.template.fields:
        was, part = earlier[field.field], draft.parts[field.field]
        if was and was.type != field.type:
            raise part.error(
                f"{count:,} tags use this template, so {was.field!r} must stay {was.type}. Add a new field."
            )
        if field.required and not (was and was.required):
            raise part.error(f"{count:,} tags use this template, so {field.field!r} cannot become required.")
        if was and was.field in taken:
            raise part.error(f"Two fields continue {was.field!r}. Rename it first, and add the other afterwards.")
        if not was and field.field in draft.renamed:
            raise part.error(f"The template has no field {draft.renamed[field.field]!r} to rename. Check its spelling.")
        taken.add(was.field if was else "")


def _moved(values: dict[str, Any], draft: Draft, earlier: dict[str, TemplateField | None]) -> dict[str, Any]:
    found = {}
    for field in draft.template.fields:
        if (was := earlier[field.field]) and was.field in values:
            spelled = {each.casefold(): each for each in field.values}
            spelled |= {old.casefold(): new for new, old in draft.renamed_values[field.field].items()}
            value = values[was.field]
            found[field.field] = spelled.get(value.casefold(), value) if field.type == "enum" else value
    return found


def _differences(old: Template, draft: Draft, earlier: dict[str, TemplateField | None]) -> Iterator[str]:
    new, kept = draft.template, {each.field for each in earlier.values() if each}
    yield from (
        f"changed its {name}" for name in ("display_name", "public") if getattr(old, name) != getattr(new, name)
    )
    yield from (f"deleted {each.field}, with its values" for each in old.fields if each.field not in kept)
    for field in new.fields:
        if (was := earlier[field.field]) is None:
            yield f"added {field.field}"
            continue
        if was.field != field.field:
            yield f"renamed {was.field} to {field.field}"
        for name in ("type", "display", "description", "required", "order"):
            if getattr(was, name) != getattr(field, name):
                yield f"{field.field}: changed its {name}"
        renamed = {now: then for now, then in draft.renamed_values[field.field].items() if then in was.values}
        yield from (f"{field.field}: renamed the value {then} to {now}" for now, then in renamed.items())
        yield from (
            f"{field.field}: added the value {each}" for each in field.values if each not in (*was.values, *renamed)
        )
        for each in was.values:
            if each not in (*field.values, *renamed.values()):
                yield f"{field.field}: deleted the value {each}" + ", which its tags keep" * (each in field.retired)


def remove(editor: Editor, name: str) -> None:
    """A built-in one goes back to how it came."""
    template = templates.named(templates.every(editor.tx), name)
    if tags := _tags(editor, template.name):
        raise InvalidError(
            f"{len(tags):,} tags use {template.name!r}. Search for template:{template.name}, and remove them first."
        )
    if not editor.tx.run("DELETE FROM dgs_catalog_templates WHERE name = :name", name=template.name.casefold()):
        raise InvalidError(f"{template.name!r} is built in. It can be changed, but not removed.")
    editor.ledger.audit.record(editor.author.who, "removed", "template", template.name, {})
