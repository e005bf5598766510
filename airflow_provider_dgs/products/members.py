"""Find the datasets of a product, and describe what lies under an entity so that it can be read."""

from __future__ import annotations

from typing import NamedTuple

from airflow_provider_dgs.catalog import products
from airflow_provider_dgs.catalog.entries import (
    Entries,
)
from airflow_provider_dgs.catalog.filling import crawling
from airflow_provider_dgs.catalog.names import Names
from airflow_provider_dgs.model.descriptions import Description
from airflow_provider_dgs.model.entities import Entity
from airflow_provider_dgs.model.errors import DgsError, InvalidError
from airflow_provider_dgs.model.places import Location
from airflow_provider_dgs.runtime.workspace import Workspace
from airflow_provider_dgs.stores import registry
from airflow_provider_dgs.stores.abilities import Describe


class Member(NamedTuple):
    entity: Entity
    #: None for what we cannot read, such as a service.
    data: Description | None


def members_of(work: Workspace, product: Entity) -> list[Member]:
    """Crawl a product, and list its datasets. What lies in a product within this one is not among them."""
    with work.ledger.reading() as ledger:
        source = source_of(Entries(ledger), product)
    if source is None:
        return [Member(product, None)]
    sites = []
    for each in crawling.described(work, source):
        if isinstance(each, DgsError):
            raise each
        sites.append(each.site)
    with work.ledger.reading() as ledger:
        naming = Names(entries := Entries(ledger))
        product = entry.entity if (entry := products.find(entries, product)) else product
        known = {each.entity for each in products.every(entries)}
        named = {entity: site for site in sites if (entity := naming.of(site.location))}
    inside = sorted((each for each in named if products.nearest(each, known) == product), key=lambda each: each.path)
    if not inside:
        raise InvalidError(f"{product} has no tables or files. Load some, or check its name and its conn_id property.")
    kind, encoding = registry.require(Describe, source), getattr(source, "encoding", None)
    return [Member(each, _in_encoding(kind.description_at(named[each]), encoding)) for each in inside]


def source_of(entries: Entries, entity: Entity) -> Description | None:
    """Describe all that is under an entity, if that can be read.

    The property ``conn_id`` names its connection. A database's is otherwise one that has led to it.
    The property ``encoding`` names that of its text files.
    """
    placed = entries.properties(entity).get("conn_id")
    conn_id, (key, name) = placed.label.value if placed else None, entity.pairs[0]
    known = Names(entries).called(name) if key == "database" else None
    if key == "database" and not conn_id:
        conn_id = known.conn_ids[0] if known and known.conn_ids and name not in known.conn_ids else name
    own = known and registry.find(Describe, Location(known.kind, known.server, known.db_name, "", ""))
    kinds = [own] if own else (kind for _, kind in registry.kinds_with(Describe))
    found = (kind.description_of(entity, conn_id) for kind in kinds)
    encoding = entries.properties(entity).get("encoding")
    return _in_encoding(next(filter(None, found), None), encoding.label.value if encoding else None)


def _in_encoding(data: Description | None, encoding: str | None) -> Description | None:
    return data.model_copy(update={"encoding": encoding}) if data and hasattr(data, "encoding") else data
