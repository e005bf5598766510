"""Tag templates, whose typed fields a tag fills in: parse them, fill them in, and publish them with their tags.

The format is that of Google's Data Catalog template files.
"""

from __future__ import annotations

import json
import re
from collections.abc import Iterator, Mapping
from datetime import date, timezone
from functools import cache
from importlib.resources import files
from typing import Any, NamedTuple, TypeVar

import yaml
from pydantic import BaseModel, Field

from airflow_provider_dgs.catalog import documents, losses, products, terms
from airflow_provider_dgs.catalog.documents import Part, checked_text
from airflow_provider_dgs.catalog.editor import Editor
from airflow_provider_dgs.catalog.entries import Entry, Label
from airflow_provider_dgs.ledger.database import Tx
from airflow_provider_dgs.model import times
from airflow_provider_dgs.model.errors import InvalidError, NotFoundError, names
from airflow_provider_dgs.model.text import counted
from airflow_provider_dgs.model.versions import require_version, version_of

_TYPES = {name: name for name in ("string", "double", "bool", "enum", "datetime", "richtext")} | {
    "timestamp": "datetime"
}
_IDENTIFIER = re.compile(r"[A-Za-z_][A-Za-z0-9_]{0,63}")
_MAX_FIELDS, _MAX_VALUES = 500, 500


class TemplateField(BaseModel):
    field: str
    type: str
    display: str = ""
    description: str = ""
    required: bool = False
    order: int = 0
    values: list[str] = []
    #: Values that were taken off the list. The tags that have one keep it.
    retired: list[str] = []


class Template(BaseModel):
    name: str
    display_name: str = ""
    public: bool = False
    #: Highest order first.
    fields: list[TemplateField]


_Template = TypeVar("_Template", bound=Template)


def dumped(template: Template) -> dict[str, Any]:
    """Give a template in the format that ``parse`` reads."""
    fields = [
        {name: "|".join(value) if isinstance(value, list) else value for name, value in each.items()}
        for each in (field.model_dump(exclude_defaults=True) for field in template.fields)
    ]
    return {"template": [{**template.model_dump(), "fields": fields}]}


def as_yaml(template: Template) -> str:
    return yaml.safe_dump(dumped(template), sort_keys=False, allow_unicode=True, width=1000)


def version(template: Template | None) -> str:
    return version_of(template and template.model_dump())


class TemplateFile(NamedTuple):
    """A template as it is to be, with what its file wrote as ``old:new``."""

    template: Template
    #: By each field's new name: its old one, and its values' old ones by their new.
    renamed: dict[str, str]
    renamed_values: dict[str, dict[str, str]]
    parts: dict[str, Part]


def parse(document: Part) -> TemplateFile:
    listed = list(document.having(["template"])["template"].each())
    if len(listed) != 1:
        raise document["template"].error("This must be a list of one template. Give each template a file of its own.")
    part = listed[0].having(["name", "fields"], ["display_name", "public"])
    template = Template(
        name=part["name"].checked(_identifier),
        display_name=part["display_name"].text(),
        public=part["public"].flag(),
        fields=[],
    )
    file = TemplateFile(template, {}, {}, {})
    for each in part["fields"].each(_MAX_FIELDS):
        field = _field(each, file)
        if field.field.casefold() in map(str.casefold, file.parts):
            raise each.error(f"The field {field.field!r} is there twice. Keep one.")
        file.parts[field.field] = each
        template.fields.append(field)
    if not template.fields:
        raise part["fields"].error("A template needs at least one field.")
    template.fields.sort(key=lambda field: -field.order)
    return file


def _identifier(text: object) -> str:
    if not (isinstance(text, str) and _IDENTIFIER.fullmatch(text.strip())):
        raise InvalidError("This must be a name of up to 64 letters, digits and underscores.")
    return text.strip()


def _field(part: Part, file: TemplateFile) -> TemplateField:
    part.having(["field", "type"], ["values", "display", "description", "required", "order", "retired"])
    old, _, new = part["field"].text().rpartition(":")
    with part["field"].blamed():
        name = _identifier(new)
        file.renamed.update({name: _identifier(old)} if old else {})
    if (kind := _TYPES.get(part["type"].text().lower())) is None:
        raise part["type"].error(f"The type must be one of {', '.join(_TYPES)}.")
    values = [each.rpartition(":") for each in _listed(part["values"])]
    listed = [value for _, _, value in values]
    if (kind == "enum") != bool(values):
        raise part["values"].error("An enum has values, such as High|Medium|Low, and no other type has.")
    if "" in listed or len(set(map(str.casefold, listed))) < len(listed):
        raise part["values"].error("A value is empty, or is there twice.")
    file.renamed_values[name] = {value: before for before, _, value in values if before}
    return TemplateField(
        field=name,
        type=kind,
        display=part["display"].text(),
        description=part["description"].text(),
        required=part["required"].flag(),
        order=part["order"].whole(0, -(10**9), 10**9),
        values=listed,
        retired=_listed(part["retired"]),
    )


def _listed(part: Part) -> list[str]:
    found = [piece for each in part.each(_MAX_VALUES) for piece in each.text(most=20_000).split("|")]
    if len(found) > _MAX_VALUES:
        raise part.error(f"An enum has at most {_MAX_VALUES} values.")
    return [":".join("_".join(side.split()) for side in each.split(":")) for each in found]


@cache
def built_in() -> dict[str, Template]:
    found = {}
    for file in sorted(files(__package__).joinpath("built_in").iterdir(), key=str):
        with documents.opened(documents.Text(file.read_text(encoding="utf-8")), "template") as document:
            template = parse(document).template
        found[template.name.casefold()] = template
    return found


def published(tx: Tx) -> dict[str, Template]:
    rows = tx.rows("SELECT name, definition FROM dgs_catalog_templates")
    return {name: Template(**json.loads(text)) for name, text in sorted(map(tuple, rows))}


def every(tx: Tx) -> dict[str, Template]:
    """Give all templates by their folded names. One that was loaded stands in for the built-in one of its name."""
    return built_in() | published(tx)


def named(known: Mapping[str, _Template], name: object) -> _Template:
    if (found := known.get(str(name).casefold())) is None:
        raise NotFoundError(
            f"There is no template {str(name)[:64]!r}. There are {names(list(known)[:20])}. "
            "Publish one on the page Templates, or with `dgs catalog templates --load FILE`."
        )
    return found


def filled(
    template: Template, given: Mapping[str, Any], before: Mapping[str, Any], *, retired: bool = False
) -> dict[str, Any]:
    """Give a tag's values after a change, in which None or empty text clears one. ``retired`` allows old values."""
    fields, found = {each.field.casefold(): each for each in template.fields}, dict(before)
    for name, value in given.items():
        if (field := fields.get(str(name).casefold())) is None:
            raise InvalidError(
                f"The template {template.name!r} has no field {str(name)[:64]!r}. It has "
                f"{names(each.field for each in template.fields)}."
            )
        if value is None or value == "":
            found.pop(field.field, None)
        elif not (value in field.retired and (retired or value == before.get(field.field))):
            found[field.field] = _typed(field, value)
        else:
            found[field.field] = value
    if missing := [each.field for each in template.fields if each.required and each.field not in found]:
        raise InvalidError(f"The template {template.name!r} requires {names(missing)}. Give a value for each.")
    return {each.field: found[each.field] for each in template.fields if each.field in found}


def _typed(field: TemplateField, value: object) -> Any:
    what = f"The value of {field.field!r}"
    text = checked_text(value.isoformat() if isinstance(value, date) else value, what)
    try:
        if field.type == "double":
            if terms.number_in(text.strip()) is None:
                raise ValueError
            return float(text)
        if field.type == "bool":
            return {"true": True, "false": False}[text.strip().lower()]
        if field.type == "enum":
            return {each.casefold(): each for each in field.values}["_".join(text.split()).casefold()]
        if field.type == "datetime":
            return times.parse(text).astimezone(timezone.utc).isoformat()
    except (ValueError, KeyError, OverflowError):
        wanted = {"double": "a number", "bool": "true or false", "datetime": "a date or an ISO 8601 time"}
        raise InvalidError(f"{what} must be {wanted.get(field.type) or 'one of ' + ', '.join(field.values)}.") from None
    return text


class Revision(BaseModel):
    template: str
    new: bool
    differences: list[str]
    #: How many tags use the template, and how many of them get other fields or values.
    tags: int
    tags_changed: int
    losses: list[str] = Field(description="What it would destroy. If anything, publishing needs allow_loss.")


def _tags_using(editor: Editor, name: str) -> list[tuple[Entry, Label]]:
    editor.save()
    entries = terms.with_template(editor, name)
    return [(entry, each) for entry in entries for each in entry.each("template") if each.key[2] == name.casefold()]


def publish(
    editor: Editor, file: TemplateFile, *, preview: bool = False, allow_loss: bool = False, expected: str | None = None
) -> Revision:
    """Publish a template, or change the published one of its name together with its tags.

    Unless ``allow_loss`` is given, a change is refused if tags would lose values by it.
    """
    new = file.template
    old, tags = every(editor.tx).get(new.name.casefold()), _tags_using(editor, new.name)
    require_version(f"The template {new.name!r}", expected, version(old))
    earlier = {each.field: _earlier(old, each.field, file) for each in new.fields}
    if tags:
        _refuse_breaks(file, earlier, len(tags))
    moved = [(entry, label, _moved(label.value, file, earlier)) for entry, label in tags]
    for field in (each for each in new.fields if each.type == "enum"):
        used = {values[field.field] for _, _, values in moved if field.field in values}
        field.retired = sorted(used.union(field.retired).difference(field.values))
    differences = list(_differences(old, file, earlier)) if old else []
    lost = list(_losses(new.name, moved, earlier))
    if lost and not (preview or allow_loss):
        raise InvalidError(
            f"It would lose values. {' '.join(lost)} To keep them, start from its current text, and rename a "
            "field as old:new. To lose them, publish the template by itself with --allow-loss, or allow_loss in Python "
            "and REST."
        )
    if not preview and old != new:
        sql = "INSERT INTO dgs_catalog_templates (name, definition) VALUES (:name, :text)"
        sql += " ON CONFLICT (name) DO UPDATE SET definition = :text"
        editor.tx.run(sql, name=new.name.casefold(), text=json.dumps(new.model_dump()))
        action = "changed" if old else "added"
        editor.ledger.audit.record(editor.author.who, action, "template", new.name, {"differences": differences})
        for entry, label, values in moved:
            editor.put(entry, label._replace(value=values))
    changed = sum(label.value != values for _, label, values in moved)
    return Revision(
        template=new.name, new=old is None, differences=differences, tags=len(tags), tags_changed=changed, losses=lost
    )


def _losses(
    name: str, moved: list[tuple[Entry, Label, dict[str, Any]]], earlier: dict[str, TemplateField | None]
) -> Iterator[str]:
    kept, holders = {each.field for each in earlier.values() if each}, dict[str, list[Entry]]()
    for entry, label, _ in moved:
        for field in (each for each in label.value if each not in kept):
            holders.setdefault(field, []).append(entry)
    for field, entries in holders.items():
        yield f"The field {field} is deleted, with its value in {counted(len(entries), 'tag')}."
    if affected := sorted({str(each.entity) for entries in holders.values() for each in entries}):
        what = "products" if name.casefold() == products.TEMPLATE else "entries"
        yield f"These {what} lose values: {losses.some_entities(affected)}."
    yield from losses.of_template_change(name, [(entry, label.value, values) for entry, label, values in moved])
    if affected:
        yield "Access policies and filters are not affected, since they go by plain tags and properties."


def _earlier(old: Template | None, name: str, file: TemplateFile) -> TemplateField | None:
    """Find the published field that a new one continues. A rename can be loaded twice, so its old name may be gone."""
    fields = {each.field.casefold(): each for each in old.fields} if old else {}
    return fields.get(file.renamed.get(name, name).casefold()) or fields.get(name.casefold())


def _refuse_breaks(file: TemplateFile, earlier: dict[str, TemplateField | None], count: int) -> None:
    taken = set()
    for field in file.template.fields:
        was, part = earlier[field.field], file.parts[field.field]
        if was and was.type != field.type:
            raise part.error(
                f"{count:,} tags use this template, so {was.field!r} must stay {was.type}. Add a new field."
            )
        if field.required and not (was and was.required):
            raise part.error(f"{count:,} tags use this template, so {field.field!r} cannot become required.")
        if was and was.field in taken:
            raise part.error(f"Two fields continue {was.field!r}. Rename it first, and add the other afterwards.")
        if not was and field.field in file.renamed:
            raise part.error(f"The template has no field {file.renamed[field.field]!r} to rename. Check its spelling.")
        taken.add(was.field if was else "")


def _moved(values: dict[str, Any], file: TemplateFile, earlier: dict[str, TemplateField | None]) -> dict[str, Any]:
    found = {}
    for field in file.template.fields:
        if (was := earlier[field.field]) and was.field in values:
            spelled = {each.casefold(): each for each in field.values}
            spelled |= {old.casefold(): new for new, old in file.renamed_values[field.field].items()}
            value = values[was.field]
            found[field.field] = spelled.get(value.casefold(), value) if field.type == "enum" else value
    return found


def _differences(old: Template, file: TemplateFile, earlier: dict[str, TemplateField | None]) -> Iterator[str]:
    new, kept = file.template, {each.field for each in earlier.values() if each}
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
        renamed = {now: then for now, then in file.renamed_values[field.field].items() if then in was.values}
        yield from (f"{field.field}: renamed the value {then} to {now}" for now, then in renamed.items())
        yield from (
            f"{field.field}: added the value {each}" for each in field.values if each not in (*was.values, *renamed)
        )
        for each in was.values:
            if each not in (*field.values, *renamed.values()):
                yield f"{field.field}: deleted the value {each}" + (
                    ", which its tags keep" if each in field.retired else ""
                )


def remove_template(editor: Editor, name: str, expected: str | None, *, preview: bool) -> None:
    """Remove a template that no tag uses. A built-in one goes back to how it came."""
    template = named(every(editor.tx), name)
    require_version(f"The template {template.name!r}", expected, version(template))
    if tags := _tags_using(editor, template.name):
        raise InvalidError(
            f"{counted(len(tags), 'tag uses', 'tags use')} {template.name!r}. Search for template:{template.name}, "
            "and remove it from those entries first."
        )
    if template.name.casefold() not in published(editor.tx):
        raise InvalidError(f"{template.name!r} is built in. It can be changed, but not removed.")
    if not preview:
        editor.tx.run("DELETE FROM dgs_catalog_templates WHERE name = :name", name=template.name.casefold())
        editor.ledger.audit.record(editor.author.who, "removed", "template", template.name, {})
