"""Find the personal data in some columns, and class them and their dataset in the catalog, for access to go by."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, replace

from airflow_provider_dgs.access.privileges import incarnations_of
from airflow_provider_dgs.catalog.editor import Editor
from airflow_provider_dgs.catalog.entries import SENSITIVITY, Entry, is_about_rows, values_by_people
from airflow_provider_dgs.catalog.recording import recording, task_site
from airflow_provider_dgs.catalog.settings import (
    COLUMN_CLASS,
    DETECTED,
    EXAMINED,
    PUBLIC,
    SENSITIVE,
    SUGGESTED_SUBJECT,
    TABLE_CLASS,
    means_personal,
)
from airflow_provider_dgs.model.defaults import DETECTION_ROWS, DETECTION_SECONDS
from airflow_provider_dgs.model.errors import names
from airflow_provider_dgs.model.schemas import Schema
from airflow_provider_dgs.runtime.examining import data_of, sample_of
from airflow_provider_dgs.runtime.workspace import Workspace, whole_number
from airflow_provider_dgs.sensitivity.scanning import ColumnFinding, scan
from airflow_provider_dgs.stores import registry
from airflow_provider_dgs.stores.abilities import Describe


@dataclass(frozen=True)
class Classes:
    #: Each column's kinds, with those that earlier runs found.
    columns: dict[str, list[str]]
    #: Each column's ``col_class``, which may be a person's. None where it has none.
    column_classes: dict[str, str | None]
    table_class: str | None
    #: Whether rows were left out, so that a ``public`` class is an earlier run's.
    is_part: bool


def detect(
    work: Workspace,
    source: object,
    *,
    sample_rows: object = DETECTION_ROWS,
    max_seconds: object = DETECTION_SECONDS,
    reset: bool = False,
    names_model: object = None,
) -> Classes:
    """Find the personal data in a source, which is whatever :func:`data_of` takes, and class it in the catalog.

    What was found in a dataset stays until a run has ``reset``. Findings on a query or a batch are kept with the
    task, and are of the last run alone.
    """
    rows, seconds = whole_number("sample_rows", sample_rows, 10**12), whole_number("max_seconds", max_seconds, 10**6)
    data = data_of(work, source)
    # Before the rows are read, so that a table which is made again meanwhile is not taken for the one that was read.
    examined = incarnations_of(work.connections, data)
    found = scan(sample_of(work.connections, data, rows), seconds, names_model)
    fields: dict[str, str | None] = dict.fromkeys(found.findings)
    if kind := registry.find(Describe, data):
        schema = kind.describe(work.connections, data)
        schema = schema if schema.is_whole else replace(schema, fields={**fields, **schema.fields})
    else:
        schema = Schema(task_site(work), fields, is_whole=True)
    is_part = not found.saw_newest or bool(kind and kind.narrowing(data).rows)
    with recording(work, "detection") as (recorder, editor):
        recorder.use(dataset := recorder.observe(schema), "check")
        result = _record(editor, dataset, found.findings, examined, is_part=is_part, reset=reset or not kind)
    work.log.info(f"Read {found.rows:,} rows of {dataset.entity}. Its class is {result.table_class or 'not known'}.")
    if personal := [f"{name!r} ({', '.join(kinds)})" for name, kinds in result.columns.items() if kinds]:
        work.log.info(f"Personal data is in {', '.join(personal)}.")
    if not found.saw_newest:
        work.log.warning("The time ran out before the newest rows, so no column became public. Raise max_seconds.")
    if unclassed := [name for name, its_class in result.column_classes.items() if its_class is None][:50]:
        work.log.warning(
            f"There is too little to judge {names(unclassed)} by. Prose that may name people needs names_model. To "
            "class a column yourself: dgs catalog tag ENTITY col_class=public"
        )
    return result


def _record(
    editor: Editor,
    dataset: Entry,
    findings: Mapping[str, ColumnFinding],
    incarnations: Mapping[str, str],
    *,
    is_part: bool,
    reset: bool,
) -> Classes:
    """Record findings in the catalog, and class the columns and their dataset. Whatever is in doubt is not public.

    ``is_part`` says that rows were left out which a sample should have had, so nothing becomes public. ``incarnations``
    tell the columns that were read from later ones of the same names.
    """
    entries = {name: editor.ensure(dataset.entity.child("field", name)) for name in findings}
    alike = defaultdict[int, list[str]](list)  # the catalog does not tell names apart by letter case
    for name, entry in entries.items():
        alike[entry.id].append(name)
    for spellings in alike.values():
        _note(editor, entries[spellings[0]], [findings[each] for each in spellings], is_part=is_part, reset=reset)
        if not is_part:
            editor.note(entries[spellings[0]], EXAMINED, incarnations.get(spellings[0]))
    editor.save()
    _set_class(editor, dataset, TABLE_CLASS, _table_class(editor, dataset))
    return Classes(
        {name: entry.listed(DETECTED) for name, entry in entries.items()},
        {name: _class_of(editor, entry, COLUMN_CLASS) for name, entry in entries.items()},
        _class_of(editor, dataset, TABLE_CLASS),
        is_part,
    )


def _note(editor: Editor, field: Entry, findings: list[ColumnFinding], *, is_part: bool, reset: bool) -> None:
    kinds = {kind for each in findings for kind in each.kinds}.union(() if reset else field.listed(DETECTED))
    subject = next((each.subject for each in findings if each.subject), None)
    editor.note(field, DETECTED, ", ".join(sorted(kinds)) or None)
    editor.note(field, SUGGESTED_SUBJECT, subject or (None if reset else field.fact(SUGGESTED_SUBJECT)))
    if kinds or _is_tagged_personal(editor, field):
        found: str | None = SENSITIVE
    elif is_part:
        found = None if reset else field.fact(COLUMN_CLASS)
    else:
        found = PUBLIC if all(each.is_conclusive for each in findings) else None
    _set_class(editor, field, COLUMN_CLASS, found)


def _set_class(editor: Editor, entry: Entry, key: str, found: str | None) -> None:
    """Set a class, unless it would hide a stricter one that a person put on what lies above."""
    editor.note(entry, key, None)
    inherited = editor.properties(entry.entity).get(key)
    if not inherited or inherited.on == entry.entity or _class_of(editor, entry, key) == PUBLIC:
        editor.note(entry, key, found)


def _is_tagged_personal(editor: Editor, field: Entry) -> bool:
    """Whether people have marked a field as personal. A subject's tag does not count: it may be on a mere number."""
    tags = (tag for tag in editor.tags(field.entity) if not is_about_rows(tag))
    # Enrichment fills the template in from our own findings, which would then outlast a reset.
    is_marked = bool(values_by_people(editor, field, SENSITIVITY).get("sensitive_field"))
    return is_marked or means_personal(editor.settings, tags)


def _class_of(editor: Editor, entry: Entry, key: str) -> str | None:
    placed = editor.properties(entry.entity).get(key)
    return str(placed.label.value).strip().casefold() if placed else None


def _table_class(editor: Editor, dataset: Entry) -> str | None:
    classes = {_class_of(editor, each, COLUMN_CLASS) for each in editor.present_fields(dataset.entity)}
    return SENSITIVE if classes - {PUBLIC, None} else PUBLIC if classes == {PUBLIC} else None
