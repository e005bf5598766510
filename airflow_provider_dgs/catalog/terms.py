"""The search index's terms: the words under which an entry is found.

A term is a word, the key that it stands *under*, and a scope. A word that begins with a space is one of ours: no word
of a user's does.
"""

from __future__ import annotations

import json
import math
import re
import struct
from collections.abc import Iterator
from datetime import timezone

from airflow_provider_dgs.catalog.entries import PROPAGATION, Entries, Entry, Label
from airflow_provider_dgs.model import times
from airflow_provider_dgs.model.entities import Entity
from airflow_provider_dgs.model.times import moment

SCOPES = {"USER": 1, "SYSTEM": 2}
NAME, TAGS, _CREATED = "name", "tags", "created"
HIDDEN = " hidden"
MAX_WORD = 200
_IndexTerm = tuple[str, str, int]
_BREAKS = re.compile(r"[\s\-_:,]+")
_NUMBER = re.compile(r"[+-]?(\d+\.?\d*|\.\d+)([eE][+-]?\d{1,3})?", re.ASCII)
_DATE = re.compile(r"\d{4}-\d\d-\d\d([T ].{5,30})?", re.ASCII)


def has_key(key: str) -> str:
    return f" has {key}"


def of_type(name: str) -> str:
    return f" type {name}"


def inside(key: str, value: str) -> str:
    return f" in {key}={value}"


def came_from(path: str) -> str:
    return f" from {path}"


def numbers(key: str) -> str:
    return f" number {key} "


DATES = " date "


def number_in(text: str) -> str | None:
    """Digits that sort as the number does."""
    if len(text) > 60 or not _NUMBER.fullmatch(text) or not math.isfinite(number := float(text) + 0.0):
        return None
    (bits,) = struct.unpack(">Q", struct.pack(">d", number))
    return f"{bits ^ (2**64 - 1 if number < 0 else 2**63):016x}"


def day_in(text: str) -> str | None:
    """Give the UTC day of text that is a date or a time."""
    if not _DATE.fullmatch(text):
        return None
    try:
        return times.parse(text.upper()).astimezone(timezone.utc).date().isoformat()
    except (ValueError, OverflowError):
        return None


def _words(text: str) -> set[str]:
    whole = text.strip().casefold()
    pieces = _BREAKS.split(whole)
    # The end of a sentence, or a file's suffix, should not hide a word.
    more = (bit for piece in pieces if not piece.isalnum() for bit in re.split(r"\W+", piece) if not bit.isdigit())
    return {word[:MAX_WORD] for word in (whole, *pieces, *more) if word}


def _of_property(key: str, text: str) -> Iterator[tuple[str, str]]:
    yield has_key(key), ""
    yield from ((word, key) for word in _words(text))
    if digits := number_in(text.strip()):
        yield numbers(key) + digits, ""
    if day := day_in(text.strip()):
        yield DATES + day, key


def _of_field(name: str, kind: str | None) -> Iterator[tuple[str, str]]:
    yield from ((word, name.casefold()[:MAX_WORD]) for word in _words(kind or ""))


def _of_label(label: Label, entity: Entity) -> Iterator[tuple[str, str]]:
    name = label.name.casefold()
    if label.sort == "tag":
        yield has_key(TAGS), ""
        yield from ((word, TAGS) for word in _words(name))
    elif label.sort == "template":
        yield from _of_property("template", name)
        for field, value in label.value.items():
            for key in (field.casefold(), f"{name}.{field.casefold()}"):
                yield from _of_property(key, value if isinstance(value, str) else json.dumps(value))
    elif label.key == ("SYSTEM", "property", "schema"):
        yield has_key(name), ""
        for field, kind in json.loads(label.value).items():
            yield from ((word, "field") for word in _words(field))
            yield from _of_field(field, kind)
    elif label.sort == "property":
        yield from _of_property(name, label.value)
        if label.key == ("SYSTEM", "property", "type") and entity.type == "field":
            yield from _of_field(entity.name, label.value)


def with_template(entries: Entries, name: str) -> list[Entry]:
    """Find the entries on which a template is filled in, as last saved."""
    sql = "SELECT DISTINCT entity FROM dgs_catalog_terms WHERE word = :word AND under = 'template'"
    found = entries.by_ids(entries.tx.column(sql, word=name.casefold()[:MAX_WORD])).values()
    return [each for each in found if any(key[1:] == ("template", name.casefold()) for key in each.labels)]


def of(entry: Entry) -> set[_IndexTerm]:
    """Give all the terms under which an entry is found."""
    entity, system = entry.entity, SCOPES["SYSTEM"]
    found = {(word, NAME, system) for word in _words(entity.name)}
    found |= {(inside(key, value.casefold()[:MAX_WORD]), "", system) for key, value in entity.pairs}
    found.add((of_type(entity.type), "", system))
    found.add((DATES + moment(entry.created_at).date().isoformat(), _CREATED, system))
    if any(value.startswith("_") for _, value in entity.pairs):
        found.add((HIDDEN, "", system))
    for label in entry.labels.values():
        if label.sort == "tag" and ("USER", "block", label.key[2]) in entry.labels:
            continue
        found.update((word, under, SCOPES[label.scope]) for word, under in _of_label(label, entity))
    sources = (each.source for each in entry.each("tag", "SYSTEM") if each.how == PROPAGATION and each.source)
    return found | {(came_from(Entity.stored(source).path), "", system) for source in sources}
