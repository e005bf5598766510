"""Keep the name of a table or schema that is named after an address out of findings, which are kept for ever."""

from __future__ import annotations

import zlib
from collections.abc import Iterator, Sequence
from dataclasses import replace

from airflow_provider_dgs.erasure.inspection.areas import whole_database
from airflow_provider_dgs.model.errors import DgsError
from airflow_provider_dgs.model.places import Location
from airflow_provider_dgs.stores import tokens
from airflow_provider_dgs.stores.inspecting import FoundRows, Manner, Relation


def _masked(name: str) -> str:
    """Give a name with an address a tag. It stays the same, so an acceptance does not pass to another table."""
    if not any("." in each.partition("@")[2] for each in tokens.addresses_in(name)):
        return name
    return f"*@* ({zlib.crc32(name.encode()) & 0xFFFF:04x})"  # too short to single out an address


def without_addresses(relations: Sequence[Relation]) -> list[Relation]:
    """Give the relations as they are shown and recorded."""
    shown: dict[Location, Relation] = {}
    for relation in relations:
        real = relation.location
        location = real if real.is_path else replace(real, schema=_masked(real.schema), name=_masked(real.name))
        while location in shown:  # two names have one tag
            location = replace(location, name=f"{location.name}+")
        is_same = location == real
        shown[location] = relation if is_same else Relation(location, whole_database(str(relation.described.conn_id)))
    return list(shown.values())


def rows_as(shown: Location, real: Location, rows: Iterator[FoundRows]) -> Iterator[FoundRows]:
    """Pass on a relation's rows and errors. Under another name than its own, its rows cannot be purged."""
    if shown == real:
        yield from rows
        return
    try:
        for found in rows:
            inside = (n._replace(manner=Manner.INSIDE) if n.manner is Manner.WHOLE else n for n in found.occurrences)
            yield found._replace(occurrences=frozenset(inside))
    except DgsError as error:
        error.args = (str(error).replace(real.name, shown.name).replace(real.schema, shown.schema),)
        raise
