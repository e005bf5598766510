"""What the catalog says about one entity."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any, Literal, NamedTuple

from airflow_provider_dgs.model.entities import Entity
from airflow_provider_dgs.model.errors import InvalidError
from airflow_provider_dgs.model.subjects import normal_kind

Scope = Literal["USER", "SYSTEM"]
#: A block keeps a tag that is inherited, propagated or given by a rule off the entity.
Sort = Literal["tag", "property", "template", "block"]
Key = tuple[str, str, str]

#: The ways in which the catalog itself gives tags.
PROPAGATION, RULE = "propagation", "rule"
SUBJECT, IDENTIFIES = "subject:", "identifies"
#: The SYSTEM properties in which detection keeps a field's kinds, and the kind of subject that it could be.
DETECTED, SUGGESTED_SUBJECT = "detected", "suggested_subject"
#: The properties that detection and quality checks set, and that access goes by.
COLUMN_CLASS, TABLE_CLASS, QUALITY_CLASS = "col_class", "tbl_class", "dq_class"
#: The SYSTEM property that says which column of that name detection last found public.
EXAMINED = "examined"
PUBLIC, SENSITIVE = "public", "sensitive"
MAX_LABELS, MAX_VALUE = 500, 10_000
_NAME = re.compile(r"[^\s=*\"+!-][^\s=*\"]{0,99}")


class Label(NamedTuple):
    scope: Scope
    sort: Sort
    name: str
    #: A property's text, or a template's values.
    value: Any = None
    how: str = ""
    who: str = ""
    dag_id: str = ""
    at: float = 0
    #: The entity that it came from, and the one on which it was first put.
    source: str | None = None
    root: str | None = None
    inferred: bool = False
    inherit: bool = True

    @property
    def key(self) -> Key:
        return self.scope, self.sort, self.name.casefold()

    def says_the_same(self, other: Label) -> bool:
        unsigned = {"how": "", "who": "", "dag_id": "", "at": 0}
        return self._replace(**unsigned) == other._replace(**unsigned)  # type: ignore[arg-type]


@dataclass
class Entry:
    id: int
    entity: Entity
    parent: int
    created_at: float
    labels: dict[Key, Label] = field(default_factory=dict)

    @classmethod
    def of(cls, row: Any) -> Entry:
        labels = (Label(*each) for each in json.loads(row.labels))
        return cls(row.id, Entity.stored(row.entity), row.parent, row.created_at, {each.key: each for each in labels})

    def each(self, sort: Sort, scope: Scope | None = None) -> Iterator[Label]:
        return (each for each in self.labels.values() if each.sort == sort and scope in (None, each.scope))

    def fact(self, name: str) -> str | None:
        """A SYSTEM property."""
        label = self.labels.get(("SYSTEM", "property", name))
        return label.value if label else None

    def listed(self, name: str) -> list[str]:
        """A SYSTEM property that is a list of words."""
        return (self.fact(name) or "").replace(",", " ").split()


def is_about_rows(tag: str) -> bool:
    """Such a tag decides whose rows are erased, so it belongs only on a field that holds the very identifier."""
    return tag.casefold().startswith(SUBJECT) or tag.casefold() == IDENTIFIES


def checked_name(name: object, what: str) -> str:
    if not (isinstance(name, str) and _NAME.fullmatch(name) and name.isprintable()):
        shown = f" {name[:60]!r}" if isinstance(name, str) else ""
        raise InvalidError(
            f"The {what}{shown} must be 1 to 100 characters without spaces, =, * or quotes, "
            "and not begin with +, - or !."
        )
    return name


def checked_tag(tag: object, entity: Entity | None = None) -> str:
    name = checked_name(tag, "tag")
    if name.casefold().startswith(SUBJECT):
        normal_kind(name[len(SUBJECT) :])
    if is_about_rows(name) and entity and entity.type != "field":
        raise InvalidError(f"The tag {name!r} says what a field holds. Put it on {entity},field=NAME.")
    return name


def checked_text(value: object, what: str) -> str:
    if isinstance(value, float) or (isinstance(value, int) and abs(value) < 10**100):
        value = json.dumps(value)
    elif isinstance(value, Decimal):
        value = str(value)
    if not isinstance(value, str) or len(value) > MAX_VALUE or re.search("[\0\ud800-\udfff]", value):
        raise InvalidError(f"{what} must be a number, or text of at most {MAX_VALUE:,} characters.")
    return value
