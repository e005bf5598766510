"""Keep findings in the catalog. Access is granted by these classes, so whatever is in doubt is not public."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass

from airflow_provider_dgs.catalog.authorship import SENSITIVITY, by_people
from airflow_provider_dgs.catalog.editor import Editor
from airflow_provider_dgs.catalog.labels import (
    COLUMN_CLASS,
    DETECTED,
    EXAMINED,
    PUBLIC,
    SENSITIVE,
    SUGGESTED_SUBJECT,
    TABLE_CLASS,
    Entry,
    is_about_rows,
)
from airflow_provider_dgs.model.table_names import fits
from airflow_provider_dgs.sensitivity.profiles import Finding


@dataclass(frozen=True)
class Classes:
    #: Each column's kinds, with those that earlier runs found.
    columns: dict[str, list[str]]
    #: Each column's ``col_class``, which may be a person's. None where it has none.
    column_classes: dict[str, str | None]
    table_class: str | None
    #: Whether rows were left out, so that a ``public`` class is an earlier run's.
    is_part: bool


def record(
    editor: Editor,
    dataset: Entry,
    findings: Mapping[str, Finding],
    incarnations: Mapping[str, str],
    *,
    is_part: bool,
    reset: bool,
) -> Classes:
    """``is_part`` says that rows were left out which a sample should have had, so nothing becomes public.

    ``incarnations`` tell the columns that were read from later ones of the same names.
    """
    entries = {name: editor.ensure(dataset.entity.child("field", name)) for name in findings}
    alike = defaultdict[int, list[str]](list)  # the catalog does not tell names apart by letter case
    for name, entry in entries.items():
        alike[entry.id].append(name)
    for names in alike.values():
        _note(editor, entries[names[0]], [findings[each] for each in names], is_part=is_part, reset=reset)
        if not is_part:
            editor.note(entries[names[0]], EXAMINED, incarnations.get(names[0]))
    editor.save()
    _set_class(editor, dataset, TABLE_CLASS, _table_class(editor, dataset))
    return Classes(
        {name: entry.listed(DETECTED) for name, entry in entries.items()},
        {name: _class_of(editor, entry, COLUMN_CLASS) for name, entry in entries.items()},
        _class_of(editor, dataset, TABLE_CLASS),
        is_part,
    )


def _note(editor: Editor, field: Entry, findings: list[Finding], *, is_part: bool, reset: bool) -> None:
    kinds = {kind for each in findings for kind in each.kinds}.union(() if reset else field.listed(DETECTED))
    subject = next((each.subject for each in findings if each.subject), None)
    editor.note(field, DETECTED, ", ".join(sorted(kinds)) or None)
    editor.note(field, SUGGESTED_SUBJECT, subject or (None if reset else field.fact(SUGGESTED_SUBJECT)))
    if kinds or _is_tagged_personal(editor, field):
        found: str | None = SENSITIVE
    elif is_part:
        found = None if reset else field.fact(COLUMN_CLASS)
    else:
        found = PUBLIC if all(each.is_judged for each in findings) else None
    _set_class(editor, field, COLUMN_CLASS, found)


def _set_class(editor: Editor, entry: Entry, key: str, found: str | None) -> None:
    """The nearest property wins, so ours would hide a stricter one that a person put on what lies above."""
    editor.note(entry, key, None)
    inherited = editor.properties(entry.entity).get(key)
    if not inherited or inherited.holder == entry.entity or _class_of(editor, entry, key) == PUBLIC:
        editor.note(entry, key, found)


def _is_tagged_personal(editor: Editor, field: Entry) -> bool:
    """A subject's tag does not count: it may be on a customer number that tells nothing by itself."""
    tags = (tag for tag in editor.tags(field.entity) if not is_about_rows(tag))
    # Enrichment fills the template in from our own findings, which would then outlast a reset.
    is_marked = bool(by_people(editor, field, SENSITIVITY).get("sensitive_field"))
    return is_marked or any(fits(tag, editor.settings.personal) for tag in tags)


def _class_of(editor: Editor, entry: Entry, key: str) -> str | None:
    held = editor.properties(entry.entity).get(key)
    return str(held.label.value).strip().casefold() if held else None


def _table_class(editor: Editor, dataset: Entry) -> str | None:
    fields = (each for each in editor.fields_of(dataset.entity) if not each.fact("missing"))
    classes = {_class_of(editor, each, COLUMN_CLASS) for each in fields}
    return SENSITIVE if classes - {PUBLIC, None} else PUBLIC if classes == {PUBLIC} else None
