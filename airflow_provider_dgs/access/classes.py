"""What the catalog says of each column, for policies to go by. In doubt it says nothing, which closes the column."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from airflow_provider_dgs.access.incarnations import incarnation
from airflow_provider_dgs.access.origins import Origins
from airflow_provider_dgs.access.policies import TAGS, Policies, allows
from airflow_provider_dgs.access.privileges import Relation
from airflow_provider_dgs.catalog import settings
from airflow_provider_dgs.catalog.editor import Editor
from airflow_provider_dgs.catalog.entries import Entries
from airflow_provider_dgs.catalog.labels import (
    COLUMN_CLASS,
    DETECTED,
    EXAMINED,
    PUBLIC,
    QUALITY_CLASS,
    SENSITIVE,
    TABLE_CLASS,
    Entry,
)
from airflow_provider_dgs.catalog.names import Names
from airflow_provider_dgs.model.entities import Entity
from airflow_provider_dgs.model.errors import InvalidError

_ON_FIELD, _ON_TABLE, _ABOVE, _BY_CHECK = range(4)

#: By a table's oid and then by role, the numbers of the columns that it may read.
Allowed = dict[int, dict[str, frozenset[int]]]


def require_declared(entries: Entries, policies: Policies) -> None:
    declared = settings.load(entries.tx)
    for key, values in (pair for grants in policies.values() for grant in grants for pair in grant.items()):
        if key == TAGS:
            continue
        if settings.values_of(declared, key) is None:
            raise InvalidError(
                f"A policy names the key {key!r}, which is not declared. Correct it, or declare it with its values "
                "under keys with `dgs catalog configure`."
            )
        for value in sorted(values):
            settings.declared(declared, key, value)


def allowed(
    entries: Entries,
    policies: Policies,
    tables: Sequence[Relation],
    namesakes: Sequence[Relation],
    log: Callable[[str], None],
) -> Allowed:
    """The catalog ignores letter case, so it cannot speak for one of two things whose names differ only in that."""
    naming, reading = Names(entries), _Reading(entries, log)
    sharing = Counter(naming.of(each.location) for each in {each.oid: each for each in (*tables, *namesakes)}.values())
    found: Allowed = {}
    for table in tables:
        entity = naming.of(table.location)
        facts = dict(reading.of_columns(entity, table)) if entity and sharing[entity] == 1 else {}
        found[table.oid] = {
            role: frozenset(number for number, own in facts.items() if allows(grants, own))
            for role, grants in policies.items()
        }
    return found


class _Said(NamedTuple):
    value: str
    #: Where a person put it, or else ``_BY_CHECK``.
    distance: int


class _Reading:
    def __init__(self, entries: Entries, log: Callable[[str], None]) -> None:
        self._entries, self._origins, self._log = entries, Origins(entries), log
        self._known: dict[Entity, dict[str, _Said]] = {}

    def of_columns(self, entity: Entity, table: Relation) -> Iterator[tuple[int, dict[str, set[str]]]]:
        entries = self._entries
        fields = {number: entity.child("field", name) for number, name in table.columns.items()}
        entries.load(fields.values())
        sharing, dataset = Counter(fields.values()), entries.get(entity)
        remade = {
            field
            for number, field in fields.items()
            if (own := entries.get(field)) and own.fact(EXAMINED) not in (None, incarnation(table.oid, number))
        }
        if remade:
            self._log(f"{entity}, or a column of it, was made again. Run detection, which has yet to see that.")
        for number, field in fields.items():
            own = entries.get(field)
            if sharing[field] > 1 or any(each and each.fact("missing") for each in (own, dataset)):
                continue
            # What detection found in a dropped column says nothing of the one that has its name now.
            outdated = (COLUMN_CLASS, TABLE_CLASS) if field in remade else (TABLE_CLASS,) if remade else ()
            said = self._of(field)
            values = {
                key: {said[key].value} for key in said if key not in outdated or said[key] != _Said(PUBLIC, _BY_CHECK)
            }
            # What detection found in the table says nothing of a column that it has yet to see.
            is_classed = own and any(each.key[2] == COLUMN_CLASS for each in own.each("property"))
            if (
                is_classed
                or not (dataset and dataset.fact(TABLE_CLASS))
                or values.get(COLUMN_CLASS, {PUBLIC}) != {PUBLIC}
            ):
                yield number, values | {TAGS: set(entries.tags(field))}

    def _of(self, field: Entity) -> dict[str, _Said]:
        """Detection cannot see why a person closed a column, so their word also holds in its views and new names."""
        if field in self._known:
            return self._known[field]
        own, dataset = self._entries.get(field), self._entries.get(field.above[0])
        found = self._known[field] = _values(self._entries, field, dataset)
        for other in self._origins.of(own, dataset) if own and dataset else ():
            theirs = dict(self._of(other.entity))
            if (
                other.fact(COLUMN_CLASS) == SENSITIVE
                and not other.fact(DETECTED)
                and theirs[COLUMN_CLASS].distance == _BY_CHECK
            ):
                theirs[COLUMN_CLASS] = _Said(SENSITIVE, _ON_FIELD)  # it has a tag such as pii
            for key in (key for key in (COLUMN_CLASS, TABLE_CLASS) if key in found and key in theirs):
                if found[key].value == PUBLIC != theirs[key].value and theirs[key].distance < found[key].distance:
                    found[key] = theirs[key]
                    if found.get(TABLE_CLASS) == _Said(PUBLIC, _BY_CHECK):
                        found[TABLE_CLASS] = _Said(SENSITIVE, _BY_CHECK)
                    self._log(f"{field} has {key}={theirs[key].value} from {other.entity}, until you give it its own.")
        return found


def _values(entries: Entries, field: Entity, dataset: Entry | None) -> dict[str, _Said]:
    """The nearest value wins, and there a person's. But a finding of nothing yields to any person's word."""
    found: dict[str, _Said] = {}
    for entry in filter(None, map(entries.get, (field, *field.above))):
        distance = _ON_FIELD if entry.entity == field else _ON_TABLE if entry is dataset else _ABOVE
        for label in sorted(entry.each("property"), key=lambda each: each.scope != "USER"):
            key, is_user = label.key[2], label.scope == "USER"
            # A table's class is that of all its columns, whether or not it was meant to be inherited.
            is_tables = entry is dataset and (
                key in (TABLE_CLASS, QUALITY_CLASS) or (not is_user and key != COLUMN_CLASS)
            )
            applies = entry.entity == field or is_tables or (is_user and label.inherit)
            if applies and (key not in found or (is_user and found[key] == _Said(PUBLIC, _BY_CHECK))):
                found[key] = _Said(label.value.casefold(), distance if is_user else _BY_CHECK)
    return found


def withdraw_quality(editor: Editor, table: Entity) -> None:
    if entry := editor.get(table):
        editor.note(entry, QUALITY_CLASS, None)


def withdraw_public(editor: Editor, table: Entity) -> None:
    """Detection's word that nothing is there. What it did find stays."""
    for entry in editor.under(table):
        for key in (COLUMN_CLASS, TABLE_CLASS):
            if entry.fact(key) == PUBLIC:
                editor.note(entry, key, None)
