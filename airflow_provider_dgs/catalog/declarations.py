"""Record which fields tasks have declared as subjects, and tell which steps of the lineage keep such a field's values.

These records say where to look for a person. Unlike a ``subject:`` tag, they never decide whose rows are erased.
"""

from __future__ import annotations

import json
import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from airflow_provider_dgs.catalog.editor import Editor
from airflow_provider_dgs.catalog.entries import Entry
from airflow_provider_dgs.model.entities import looks_personal, printable
from airflow_provider_dgs.model.field_names import is_generic, is_measure
from airflow_provider_dgs.model.schemas import COMPUTED_IN_SQL, UNTRACED_SQL
from airflow_provider_dgs.stores.inspecting import words_of

#: The SYSTEM properties of a field that a reader declared as a subject, and of one that was written from such a field.
#: Each lists kinds, with the path after a colon if the subject is nested: ``customer; email:.user.email``.
READ_AS, WRITTEN_AS = "read_as_subject", "written_as_subject"
#: The SYSTEM property of a dataset that lists the fields whose values on one row name one person, as JSON.
ONE_PERSON = "one_person_fields"
#: The steps of a function: for a field that it does not declare, and for one that is known to get other values.
KEPT_NAME, OTHER_VALUES = "kept its name through a function", "was given other values"
_MADE = re.compile(r"a function made (.+?) from (.+)")


class FieldKind(NamedTuple):
    """A field, or a dotted path into one, and the kind of identifier that it has."""

    field: str
    kind: str


def made_from(result: str, inputs: Sequence[str]) -> str:
    """Word the step of a function whose author has declared a result's inputs."""
    return f"a function made {result} from {', '.join(inputs)}"


def may_be_renamed(result: str, inputs: Sequence[str]) -> bool:
    """Whether a function's result is probably its one input under another name, going only by the declaration."""
    return len(inputs) == 1 and not is_measure(words_of(result))


def path_within(path: str, field: str) -> str | None:
    """Give what follows a field's name in a dotted path, with the dot. None if the path does not begin there."""
    return path[len(field) :] if f"{path}.".casefold().startswith(f"{field}.".casefold()) else None


def passed_on(source: str, target: str, steps: Collection[str], ways: int) -> str | None:
    """Say where a source field's values are after some steps: in the target, in a path into it, or nowhere.

    :param ways: How many fields the target is made from.
    """
    is_namesake = source.casefold() == target.casefold()
    made = [match for step in steps if (match := _MADE.fullmatch(step))]
    if OTHER_VALUES in steps or not all(may_be_renamed(each[1], each[2].split(", ")) for each in made):
        return None
    # Each side of a join has an id, and only names tell them apart.
    if ways > 1 and is_generic(words_of(source)) and (made or KEPT_NAME in steps):
        return None
    if UNTRACED_SQL in steps and not is_namesake:
        return f"{target}.{source}"  # a whole row, as in to_json(c)
    return target if is_namesake or COMPUTED_IN_SQL not in steps else None


def kinds_noted(field: Entry, facts: Iterable[str] = (READ_AS, WRITTEN_AS)) -> Iterator[FieldKind]:
    """Yield the subjects that are on record for a field."""
    for noted in (each for fact in facts for each in (field.fact(fact) or "").split("; ") if each):
        kind, _, rest = noted.partition(":")
        yield FieldKind(field.entity.name + rest, kind)


def note_kinds(editor: Editor, dataset: Entry, fact: str, subjects: Iterable[FieldKind]) -> None:
    """Add to the subjects on record for a dataset's fields. None is taken off, since earlier rows may remain."""
    fields = sorted(editor.fields_of(dataset.entity), key=lambda each: -len(each.entity.name))
    for path, kind in sorted(subjects):
        starts = ((each, path_within(printable(path), each.entity.name)) for each in fields)
        field, rest = next((each for each in starts if each[1] is not None), (None, None))
        if field and not looks_personal(path):
            noted = {*filter(None, (field.fact(fact) or "").split("; ")), f"{kind}:{rest}" if rest else kind}
            editor.note(field, fact, "; ".join(sorted(noted)))


def one_person_fields(dataset: Entry) -> set[str]:
    """Give a dataset's fields that name one person, in lower case."""
    try:
        return set(json.loads(dataset.fact(ONE_PERSON) or ""))
    except (ValueError, TypeError):  # it is missing, or was imported
        return set()


def note_one_person(editor: Editor, dataset: Entry, fields: Iterable[str], *, for_all_rows: bool) -> None:
    """Record the fields that name one person. Where other tasks write rows too, only those that all agree on."""
    named = {printable(each).casefold() for each in fields if not looks_personal(each)}
    agreed = named if for_all_rows else named & one_person_fields(dataset)
    editor.note(dataset, ONE_PERSON, json.dumps(sorted(agreed)) if agreed else None)


def renamed(path: str, names: Mapping[str, str]) -> list[str]:
    """Give a path's new names. ``names`` has each new field with the old one that it is."""
    return [new + rest for new, old in names.items() if (rest := path_within(path, old)) is not None]
