"""Data products: the entities with a ``data_product`` tag, and what people may do to their status."""

from __future__ import annotations

import re
from collections.abc import Container, Mapping
from typing import Any

from pydantic import BaseModel, Field

from airflow_provider_dgs.catalog import terms
from airflow_provider_dgs.catalog.editor import Editor
from airflow_provider_dgs.catalog.entries import Entries, Entry, Key, Label
from airflow_provider_dgs.catalog.names import Names
from airflow_provider_dgs.model.entities import Entity
from airflow_provider_dgs.model.errors import InvalidError

TEMPLATE, STATUS, PERIOD = "data_product", "data_product_status", "data_retention_period"
KEY = ("USER", "template", TEMPLATE)
DRAFT, PENDING, REVIEW, DEPLOY, LAUNCHED, DEPRECATED = "DRAFT", "PENDING", "REVIEW", "DEPLOY", "LAUNCHED", "DEPRECATED"
RELEASED = "RELEASED"
#: In these, consumers see it.
SHARED = (DEPLOY, LAUNCHED, DEPRECATED)
#: SYSTEM properties: the run that is registering it, why it last went back to DRAFT, and the last approval.
CLAIM, NOTE, APPROVED_BY, APPROVED_PERIOD = "registering_run", "registration_note", "approved_by", "approved_retention"
_DAYS = {"day": 1, "week": 7, "month": 30, "year": 365}
_UNITS = {"second": 1, "minute": 60, "hour": 3600} | {unit: days * 86_400 for unit, days in _DAYS.items()}
_PERIOD = re.compile(rf"([1-9][0-9]{{0,3}})[_ ]({'|'.join(_UNITS)})s?")
_FOR_EVER = ("none", "forever", "indefinite", "unlimited")


class Product(BaseModel):
    entity: str
    name: str
    status: str = Field(description="RELEASED is given as LAUNCHED.")
    description: str
    domain: str
    owner: str
    retention: str | None = Field(description="The period that was last approved, which is the one in force.")
    approved_by: str | None
    note: str | None = Field(description="Why it went back to DRAFT.")
    version: str = Field(description="That of its entry.")


def every(entries: Entries) -> list[Entry]:
    found = (each for each in terms.with_template(entries, TEMPLATE) if KEY in each.labels)
    return sorted(found, key=lambda each: each.entity.path)


def find(entries: Entries, product: Entity) -> Entry | None:
    """Find a product's entry, also if it moved when a task showed that its database has another name."""
    return entries.get(product) or entries.get(Names(entries).resolve(product))


def status_of(entry: Entry) -> str:
    return status_in(entry.template_values(TEMPLATE))


def status_in(values: Mapping[str, Any]) -> str:
    status = str(values.get(STATUS, DRAFT)).upper()
    return LAUNCHED if status == RELEASED else status


def nearest(entity: Entity, products: Container[Entity]) -> Entity | None:
    return next((each for each in (entity, *entity.above) if each in products), None)


def name_in(product: Entity, dataset: Entity) -> str:
    """What a dataset is called within its product."""
    if dataset.pairs[0][0] == "folder":
        return "".join(value for _, value in dataset.pairs).removeprefix(product.pairs[0][1]) or dataset.name
    return ".".join(value for _, value in dataset.pairs[len(product.pairs) :]) or dataset.name


def seconds_in(period: object) -> float | None:
    """Give a retention period in seconds, or None for a product that keeps its rows for ever."""
    if (text := str(period).casefold()) in _FOR_EVER:
        return None
    if not (match := _PERIOD.fullmatch(text)):
        raise InvalidError(
            f"The retention period {text[:60]!r} is no length of time. Give {PERIOD} a value such as 90_days, "
            "2_years or none."
        )
    return int(match[1]) * _UNITS[match[2]]


def approved_periods(entries: Entries) -> dict[Entity, float | None]:
    """The approved periods, in seconds. A draft has none, whatever it lies in, since no review has shown it."""
    approved = {each.entity: (each.fact(APPROVED_PERIOD) or "").casefold() for each in every(entries)}
    return {entity: seconds_in(text) if _PERIOD.fullmatch(text) else None for entity, text in approved.items()}


def check_change(editor: Editor, entry: Entry, new: Mapping[str, Any], *, asks_for_status: bool) -> None:
    """Check a person's change of a product's template. The steps from PENDING to LAUNCHED are the workflow's."""
    old = entry.template_values(TEMPLATE)
    before, after = status_in(old), status_in(new)
    again = f"Set {STATUS}={PENDING}, and the products DAG enriches it and asks for approval."
    if entry.entity.type == "field":
        raise InvalidError(f"A data product is a database, a schema, a folder or a dataset. Tag {entry.entity.parent}.")
    if after != before and after in (REVIEW, DEPLOY, LAUNCHED):
        raise InvalidError(f"A product reaches {after} only through its review. {again}")
    if after == DEPRECATED and before not in SHARED:
        raise InvalidError(f"Only a launched product can become {DEPRECATED}. Set it to {DRAFT}, or remove its tag.")
    if after in (REVIEW, *SHARED) and new.get(PERIOD) != old.get(PERIOD):
        raise InvalidError(f"A retention period deletes rows, so it changes only through a review. {again}")
    if after == PENDING:
        seconds_in(new.get(PERIOD, "none"))
    if after != before or (after == PENDING and asks_for_status):
        editor.note(entry, CLAIM, None)
        editor.note(entry, NOTE, None)


def check_import(editor: Editor, entry: Entry, earlier: Mapping[Key, Label], *, is_rebuild: bool) -> None:
    """Undo any launch or approval that an import brings, since it may be old or foreign, unless it is a rebuild."""
    for name in [CLAIM] if is_rebuild else [CLAIM, APPROVED_BY, APPROVED_PERIOD]:
        editor.drop(entry, key := ("SYSTEM", "property", name))
        if key in earlier:
            editor.put(entry, earlier[key])
    old, new = earlier[KEY].value if KEY in earlier else {}, entry.template_values(TEMPLATE)
    before, after = status_in(old), status_in(new)
    if after == REVIEW or (after in SHARED and not is_rebuild):
        if before == DRAFT or new.get(PERIOD) != old.get(PERIOD):
            new[STATUS] = PENDING
        elif not (before in SHARED and after in SHARED):
            new[STATUS] = old[STATUS]
        editor.put(entry, entry.labels[KEY]._replace(value=new))
    if status_in(new) != before:
        editor.note(entry, CLAIM, None)


def forget(editor: Editor, entry: Entry) -> None:
    """Clear a product's claim, note and approval, when its template is removed."""
    for name in (CLAIM, NOTE, APPROVED_BY, APPROVED_PERIOD):
        editor.note(entry, name, None)


def described(entry: Entry) -> Product:
    values = entry.template_values(TEMPLATE)
    return Product(
        entity=str(entry.entity),
        name=str(values.get("data_product_name", entry.entity.name)),
        status=status_in(values),
        description=str(values.get("data_product_description", "")),
        domain=str(values.get("data_domain", "")),
        owner=str(values.get("business_owner", "")),
        retention=entry.fact(APPROVED_PERIOD),
        approved_by=entry.fact(APPROVED_BY),
        note=entry.fact(NOTE),
        version=entry.version,
    )
