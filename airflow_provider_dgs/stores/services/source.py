"""Read what users' functions give."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any

import pyarrow as pa

from airflow_provider_dgs.model.errors import InvalidError, names
from airflow_provider_dgs.model.places import Location
from airflow_provider_dgs.model.services import UNNAMED_KEY
from airflow_provider_dgs.records.frames import from_frame
from airflow_provider_dgs.records.keys import places_of
from airflow_provider_dgs.records.tables import ABSENT, PARENTS, from_rows
from airflow_provider_dgs.stores.base import Origin, Source


class ServiceSource(Source):
    """The records that a user's function gives.

    :param location: None if the function does not say where it reads.
    :param records: Takes the input item, and returns None, a dict, a table, or an iterable of those.
    """

    is_function = True

    def __init__(self, location: Location | None, key: Sequence[str], records: Callable[[Any], object]) -> None:
        self.location = location or Location("function", "", "", "", "(unnamed)")
        self.is_named = location is not None
        self.watched = [location] if location else []
        self._key = key
        self._records = records

    def fetch(self, keys: Sequence[str], item: Mapping[str, Any], size: int) -> Iterator[pa.Table]:
        rows: list[dict[str, Any]] = []
        for each in _flat(self._records(item)):
            if PARENTS in (each if isinstance(each, dict) else each.column_names):
                raise InvalidError(f"A reader's results derive from its input item. To set {PARENTS}, use a transform.")
            if isinstance(each, dict):
                rows.append(each)
            if rows and (len(rows) == size or not isinstance(each, dict)):
                yield from_rows(rows, {})
                rows = []
            if not isinstance(each, dict):
                yield each.append_column(ABSENT, pa.nulls(len(each), pa.list_(pa.string())))
        if rows:
            yield from_rows(rows, {})

    def origins(self, rows: pa.Table, keys: Mapping[Location, Sequence[str]]) -> Iterator[Origin]:
        for location, written in keys.items():
            fields = self._key if written == UNNAMED_KEY else written
            places = places_of([rows[name] for name in fields]) if _has(rows, fields, len(written)) else [None]
            if None in places:
                need = "Name the field with the service's id in key=" if not fields else f"Include {names(fields)}"
                raise InvalidError(
                    f"{location} holds tracked records, so each one that is read from it needs its key, or erasure "
                    f"would not reach the new item. {need}."
                )
            yield Origin(location, dict(enumerate(places)))


def _has(rows: pa.Table, fields: Sequence[str], width: int) -> bool:
    return len(fields) == width and set(fields) <= set(rows.column_names)


def _flat(result: object, depth: int = 0) -> Iterator[Any]:
    if isinstance(result, Mapping):
        yield dict(result)  # a generator may go on to change its dict
    elif result is not None:
        if not isinstance(result, list) and (table := from_frame(result, {})) is not None:
            yield table
        elif depth < 2 and isinstance(result, Iterable) and not isinstance(result, (str, bytes)):
            for each in result:  # a generator may yield pages of records
                yield from _flat(each, depth + 1)
        else:
            raise InvalidError(f"The function gave a {type(result).__name__}. Yield dicts, lists of dicts, or tables.")
