"""Point out the rows that should perhaps be kept, and work out the ``Blank`` that would keep them."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from airflow_provider_dgs.mapping.discovery.composing import Composition
from airflow_provider_dgs.mapping.discovery.proposals import Keeping
from airflow_provider_dgs.mapping.discovery.survey import Survey
from airflow_provider_dgs.mapping.layout import ForeignKey
from airflow_provider_dgs.mapping.readings import Meaning, noun_of
from airflow_provider_dgs.model.blanks import RANDOM
from airflow_provider_dgs.model.descriptions import Blank
from airflow_provider_dgs.model.errors import InvalidError
from airflow_provider_dgs.model.places import Location
from airflow_provider_dgs.stores.inspecting import words_of
from airflow_provider_dgs.stores.sql.random_values import form_of
from airflow_provider_dgs.stores.sql.tables import Table

FINANCIAL = frozenset(
    {"invoice", "payment", "refund", "receipt", "bill", "charge", "payout", "transaction", "payslip", "payroll"}
)
MAY_BE_OWED = "These look like financial records, which the law may oblige you to keep."
#: With a name or a street gone, these could still tell who it was.
_TELLING = frozenset({"username", "password", "postal", "postcode", "postalcode", "zip", "zipcode", "photo", "picture"})


def keepings(survey: Survey, composition: Composition) -> dict[Location, Keeping]:
    """Say how to keep financial records, the rows that they need, and people whom others' rows cannot do without."""
    owners, found = defaultdict[Location, list[ForeignKey]](list), dict[Location, Keeping]()
    roots = {each.table.location for each in composition.targets if each.subjects and each.follows}
    for key, reading in composition.followed.readings:
        if reading.meaning is Meaning.BELONGS and key.table != key.referred:
            owners[key.table.location].append(key)

    def keep(table: Table, why: str) -> None:
        if table.location in found or table.is_view:
            return
        keys = owners[table.location]
        found[table.location] = Keeping(table, why, _blank(survey, table, keys))
        pointed_at = [key.referred for key in survey.layout.keys_from(table) if key.is_required]
        for held in (each for each in pointed_at if any(key.referred == table for key in owners[each.location])):
            why = f"If {table.name} is blanked, the rows that it points at must be too."
            found.setdefault(held.location, Keeping(held, why, _blank(survey, held, ())))
        for key in (key for key in keys if key.is_required):
            keep(key.referred, f"If {table.name} is kept, its rows need these, since {key.columns[0]} cannot be NULL.")

    for rule in composition.followed.rules.values():
        if noun_of(rule.table) in FINANCIAL and rule.finds_rows:
            keep(rule.table, f"{MAY_BE_OWED} They are deleted.")
    for key, reading in composition.followed.readings:
        if reading.meaning is Meaning.MENTIONS and key.is_required and key.referred.location in roots:
            where = f"{key.table.name}.{key.columns[0]}"
            keep(key.referred, f"A person who is in {where} cannot be deleted, since that cannot be NULL.")
    return found


def _blank(survey: Survey, table: Table, owners: Sequence[ForeignKey]) -> Blank | None:
    keys = {
        *survey.layout.primary_key(table),
        *(name for key in survey.layout.keys_into(table) for name in key.referred_columns),
    }
    telling = [name for name in table.columns if not _TELLING.isdisjoint(words_of(name))]
    chosen = [*survey.sample(table).personal, *telling, *(key.columns[-1] for key in owners if not key.is_required)]
    values: dict[str, Any] = {}
    for column in (table.columns[name] for name in chosen if name not in keys):
        if column.is_generated:
            continue
        if column.nullable:
            values[column.name] = None
        elif column.kind in ("text", "padded"):  # it may be unique
            values[column.name] = RANDOM if _takes_random(table, column.name) else ""
    return Blank(values) if values else None


def _takes_random(table: Table, column: str) -> bool:
    try:
        form_of(table, column)
    except InvalidError:
        return False
    return True
