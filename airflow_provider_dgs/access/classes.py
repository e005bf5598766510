"""What the catalog says of each column, for policies to go by. In doubt it says nothing, which closes the column."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from airflow_provider_dgs.access.policies import TAGS, Policies, allows
from airflow_provider_dgs.access.privileges import Allowed, GrantedRelation, incarnation
from airflow_provider_dgs.catalog import settings
from airflow_provider_dgs.catalog.entries import Entries, Entry
from airflow_provider_dgs.catalog.names import Names
from airflow_provider_dgs.catalog.settings import (
    COLUMN_CLASS,
    DETECTED,
    EXAMINED,
    PUBLIC,
    QUALITY_CLASS,
    SENSITIVE,
    TABLE_CLASS,
)
from airflow_provider_dgs.model.entities import Entity
from airflow_provider_dgs.model.errors import InvalidError
from airflow_provider_dgs.model.times import stamp

_ON_FIELD, _ON_TABLE, _ABOVE, _BY_CHECK = range(4)
_MISSING = ("SYSTEM", "property", "missing")
#: A crawl misses a schema's old tables before it comes to the new ones.
_CRAWL_SECONDS = 3600
_SOURCES = """SELECT DISTINCT source FROM dgs_catalog_edges e WHERE target = :id
              AND EXISTS (SELECT 1 FROM dgs_catalog_uses u WHERE u.shape = e.shape AND u.latest = 1) ORDER BY 1"""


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
    tables: Sequence[GrantedRelation],
    namesakes: Sequence[GrantedRelation],
    log: Callable[[str], None],
) -> Allowed:
    """Work out which columns each role may read.

    The catalog ignores letter case, so it cannot speak for one of two things whose names differ only in that.
    """
    naming, reading = Names(entries), _Properties(entries, log)
    sharing = Counter(naming.of(each.location) for each in {each.oid: each for each in (*tables, *namesakes)}.values())
    found: Allowed = {}
    for table in tables:
        entity = naming.of(table.location)
        facts = dict(reading.of_columns(entity, table)) if entity and sharing[entity] == 1 else {}
        found[table.oid] = {
            role: frozenset(number for number, known in facts.items() if allows(grants, known))
            for role, grants in policies.items()
        }
    return found


class _Said(NamedTuple):
    value: str
    #: Where a person put it, or else ``_BY_CHECK``.
    distance: int


class _Properties:
    def __init__(self, entries: Entries, log: Callable[[str], None]) -> None:
        self._entries, self._origins, self._log = entries, _Origins(entries), log
        self._known: dict[Entity, dict[str, _Said]] = {}

    def of_columns(self, entity: Entity, table: GrantedRelation) -> Iterator[tuple[int, dict[str, set[str]]]]:
        entries = self._entries
        fields = {number: entity.child("field", name) for number, name in table.columns.items()}
        entries.load(fields.values())
        sharing, dataset = Counter(fields.values()), entries.get(entity)
        remade = {
            field
            for number, field in fields.items()
            if (entry := entries.get(field)) and entry.fact(EXAMINED) not in (None, incarnation(table.oid, number))
        }
        if remade:
            self._log(f"{entity}, or a column of it, was made again. Run detection, which has yet to see that.")
        for number, field in fields.items():
            entry = entries.get(field)
            if sharing[field] > 1 or any(each and each.fact("missing") for each in (entry, dataset)):
                continue
            # What detection found in a dropped column says nothing of the one that has its name now.
            outdated = (COLUMN_CLASS, TABLE_CLASS) if field in remade else (TABLE_CLASS,) if remade else ()
            said = self._of(field)
            values = {
                key: {said[key].value} for key in said if key not in outdated or said[key] != _Said(PUBLIC, _BY_CHECK)
            }
            # What detection found in the table says nothing of a column that it has yet to see.
            is_classed = entry and any(each.key[2] == COLUMN_CLASS for each in entry.each("property"))
            if (
                is_classed
                or not (dataset and dataset.fact(TABLE_CLASS))
                or values.get(COLUMN_CLASS, {PUBLIC}) != {PUBLIC}
            ):
                yield number, values | {TAGS: set(entries.tags(field))}

    def _of(self, field: Entity) -> dict[str, _Said]:
        """Give a field's properties.

        A class by which a person closed a column also closes its views and new names.
        """
        if field in self._known:
            return self._known[field]
        entry, dataset = self._entries.get(field), self._entries.get(field.above[0])
        found = self._known[field] = _values(self._entries, field, dataset)
        for other in self._origins.of(entry, dataset) if entry and dataset else ():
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
    """Give a field's nearest properties, and there a person's. But a finding of nothing yields to any person's word."""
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


class _Origins:
    """Finds the fields whose values a column may have under another name: behind a view, or before a rename.

    The catalog goes by names, so a thing that came when another went is taken for that thing renamed.
    """

    def __init__(self, entries: Entries) -> None:
        self._entries = entries
        self._missing: dict[int, list[Entry]] = {}

    def of(self, field: Entry, dataset: Entry) -> Iterator[Entry]:
        entries = self._entries
        if dataset.fact("type") == "view":
            yield from entries.by_ids(entries.tx.column(_SOURCES, id=field.id)).values()
        yield from (each for each in self._gone_beside(field) if each.labels[_MISSING].at == field.created_at)
        for old in self._gone_beside(dataset):
            came_then = old.created_at < dataset.created_at < old.labels[_MISSING].at + _CRAWL_SECONDS
            if came_then and stamp(dataset.created_at) >= (old.fact("last_crawled") or ""):
                yield from filter(None, [entries.get(old.entity.child("field", field.entity.name))])

    def _gone_beside(self, entry: Entry) -> list[Entry]:
        if entry.parent not in self._missing:
            beside = self._entries.select("parent = :id ORDER BY id", id=entry.parent)
            self._missing[entry.parent] = [each for each in beside if _MISSING in each.labels]
        return self._missing[entry.parent]
