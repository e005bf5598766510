"""Dataset descriptors: JSON that says which fields of a table or folder identify people."""

from __future__ import annotations

import json
from collections.abc import Mapping
from contextlib import suppress
from typing import Any, NamedTuple

from airflow_provider_dgs.erasure.purge.specs import UNKNOWN
from airflow_provider_dgs.model.documents import from_json, read_text
from airflow_provider_dgs.model.errors import InvalidError, names
from airflow_provider_dgs.model.subjects import identifying_kinds, normal_kind
from airflow_provider_dgs.model.table_names import best_match

SIDE_FILE = "_descriptor.json"
_PROPERTY = "dataset.descriptor"
_KIND = "identifierKind"
_MAX_FIELDS = 32


class Fields(NamedTuple):
    #: Empty for a dataset that is said to have no personal data.
    subjects: dict[str, list[str]]
    identifies: list[str]


def checked(subjects: object, identifies: Any) -> Fields:
    if not isinstance(subjects, Mapping):
        raise InvalidError('Its subjects must map each kind to a field, as in {"email": "address"}.')
    found: dict[str, list[str]] = {}
    for kind, given in subjects.items():
        listed = [given] if isinstance(given, str) else given
        if not (isinstance(listed, (list, tuple)) and listed and all(isinstance(n, str) and n.strip() for n in listed)):
            raise InvalidError("Each identifier field must be a name such as 'metadata.guestid', or a list of them.")
        found.setdefault(normal_kind(kind), []).extend(name.strip() for name in listed)
    if len(every := [name for each in found.values() for name in each]) > _MAX_FIELDS or len(set(every)) < len(every):
        raise InvalidError(f"Name at most {_MAX_FIELDS} identifier fields, and each only once.")
    if not isinstance(identifies or (), (str, list, tuple)):
        raise InvalidError("Its identifies must be a list of kinds.")
    return Fields(found, sorted(identifying_kinds(found, identifies or ())))


def parse(document: str | Mapping[str, Any], field_path: str, kind: str | None) -> Fields:
    """:param kind: That of the identifier field, unless the descriptor says."""
    found = _from_text(document) if isinstance(document, str) else document
    if isinstance(found, Mapping) and _PROPERTY in found:  # as among Hive's table properties
        found = _from_text(inner) if isinstance(inner := found[_PROPERTY], str) else inner
    if not isinstance(found, Mapping):
        raise InvalidError("It must be a JSON object.")
    if "subjects" in found and _step(found, field_path.partition(".")[0]) is None:
        if stray := found.keys() - {"subjects", "identifies"}:
            raise InvalidError(f"It has {names(sorted(stray))} beside subjects, where only identifies may be.")
        return checked(found["subjects"], found.get("identifies"))
    above: Any = None
    value: Any = found
    for step in field_path.split("."):
        above, value = value, _step(value, step)
    if value is None:
        raise InvalidError(f"It has neither {field_path!r} nor 'subjects'. Add one, or correct field_path.")
    return checked({_step(above, _KIND) or kind or UNKNOWN: value}, ())


def _step(value: object, name: str) -> Any:
    return value.get(best_match(name, map(str, value))) if isinstance(value, Mapping) else None


def _from_text(text: str) -> Any:
    """Hive's table properties have their quotes escaped."""
    text = text.strip()
    if text[1:].lstrip().startswith('\\"'):
        with suppress(ValueError):
            text = json.loads(f'"{text}"', strict=False)
    found = from_json(text)
    return from_json(found) if isinstance(found, str) else found


def in_comment(comment: str | None) -> str | None:
    """A comment may have other text around its descriptor."""
    start, end = (comment or "").find("{"), (comment or "").rfind("}")
    return comment[start : end + 1] if comment and 0 <= start < end else None


def inline(given: str | Mapping[str, Any]) -> str | Mapping[str, Any]:
    """JSON as it is, or what is in the file that it names."""
    return given if not isinstance(given, str) or given.lstrip().startswith(("{", '"')) else read_text(given)
