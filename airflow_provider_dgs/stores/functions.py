"""Read and delete through users' functions, as an External's tasks and a plug-in's methods are."""

from __future__ import annotations

import inspect
import json
import re
import time
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from datetime import date
from decimal import Decimal
from numbers import Integral
from typing import Any
from uuid import UUID

import pyarrow as pa

from airflow_provider_dgs.model.descriptions import UNNAMED_KEY
from airflow_provider_dgs.model.errors import InvalidError, names, without_values
from airflow_provider_dgs.model.places import Deleted, Location, Removal, if_recordable, split_key
from airflow_provider_dgs.records.columns import to_values
from airflow_provider_dgs.records.keys import place_of, places_of, required_places
from airflow_provider_dgs.records.tables import ABSENT, PARENTS, from_frame, from_rows
from airflow_provider_dgs.stores.base import STILL_THERE, Eraser, Fence, RowOrigin, Source
from airflow_provider_dgs.stores.key_listing import KeyListing

Types = tuple[str, ...]
_READERS: dict[str, Callable[[str], Any]] = {"text": str, "integer": int, "uuid": UUID, "date": date.fromisoformat}
_TYPED = re.compile(r"(?:(integer|text):)?(0|-?[1-9][0-9]*)")
OnKeys = Callable[[list[Any]], Any]
#: How long one page may be searched for the keys that make a function fail.
_SEARCH_SECONDS = 60


def _type_of(value: object) -> str | None:
    if isinstance(value, (float, Decimal)):  # pandas and SQL's NUMERIC give whole numbers as these
        return "integer" if Decimal(value).is_finite() and value == int(value) else None
    if isinstance(value, Integral) and not isinstance(value, bool):
        return "integer"
    if isinstance(value, UUID):
        return "uuid"
    return "text" if isinstance(value, str) else "date" if type(value) is date else None


class Keys:
    """Converts one resource's keys between the ledger's text and the values that users' functions get.

    They go back in the types that were written, which the first key settles: asked to delete ``"42"`` for ``42``, a
    store might find nothing.
    """

    def __init__(self, fields: Sequence[str], where: object, types: Types = ()) -> None:
        self.fields = sorted(fields)
        self.types = types
        self._where = where

    def of_rows(self, rows: pa.Table) -> list[str]:
        places = required_places(rows, self.fields, self._where)
        if not all(map(self._fits, zip(*(to_values(rows[name]) for name in self.fields), strict=True))):
            raise InvalidError(
                f"Each field of the key {names(self.fields)} for {self._where} must have one type in all items: "
                "text, integer, UUID or date. Nothing was written. Convert it in a transform."
            )
        return places

    def _fits(self, parts: Sequence[object]) -> bool:
        types = tuple(kind for kind in map(_type_of, parts) if kind)
        if len(types) < len(parts):
            return False
        self.types = self.types or types
        return types == self.types

    def of_new(self, key: object) -> str | None:
        """The place of a key that a service assigned, or None if it is no key like the others."""
        parts, place = self._parts(key), self.place(key)
        return place if if_recordable(place) and self._fits(parts) else None

    def of_text(self, text: str) -> str | None:
        """The place of a key as someone typed it: the value, or a JSON object if it has several fields."""
        kind = self.types[0] if self.types else "text"
        if len(self.fields) == 1 and (digits := _TYPED.fullmatch(text)):
            if not (digits[1] or self.types):
                raise InvalidError(
                    f"No key of {self._where} is on record to show whether its ids are numbers or text. Say which "
                    "its deleter must get, as in --key integer:42 or --key text:42."
                )
            kind, text = digits[1] or kind, digits[2]
        try:
            if len(self.fields) == 1:
                return self.of_new(_READERS[kind](text))
            return self.of_new(json.loads(text))
        except (ValueError, RecursionError):
            return None

    def place(self, key: object) -> str | None:
        return place_of([int(part) if _type_of(part) == "integer" else part for part in self._parts(key)])

    def _parts(self, key: Any) -> list[Any]:
        if isinstance(key, Mapping):
            return [key.get(name) for name in self.fields]
        return [key] if len(self.fields) == 1 else [None]

    def value(self, place: str) -> Any:
        texts = split_key(place, len(self.fields))
        parts = [_READERS[kind](text) for kind, text in zip(self.types, texts, strict=True)]
        return parts[0] if len(parts) == 1 else dict(zip(self.fields, parts, strict=True))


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

    def key_listing(self, also: Sequence[str], *, sees_all: bool) -> KeyListing:
        return KeyListing(self._key)

    def origins(self, rows: pa.Table, keys: Mapping[Location, Sequence[str]]) -> Iterator[RowOrigin]:
        for location, written in keys.items():
            fields = self._key if written == UNNAMED_KEY else written
            places = places_of([rows[name] for name in fields]) if _has(rows, fields, len(written)) else [None]
            if None in places:
                need = "Name the field with the service's id in key=" if not fields else f"Include {names(fields)}"
                raise InvalidError(
                    f"{location} holds tracked records, so each one that is read from it needs its key, or erasure "
                    f"would not reach the new item. {need}."
                )
            yield RowOrigin(location, dict(enumerate(places)))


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


def refuse_async(result: object) -> None:
    """Refuse the result of an async function, which has done nothing."""
    if inspect.iscoroutine(result):
        result.close()
    if inspect.isawaitable(result) or inspect.isasyncgen(result):
        raise InvalidError("The function is async, so it did nothing. Call it with asyncio.run in a plain function.")


def finished(result: object) -> None:
    """Run out a function's result. A generator or a coroutine has done nothing yet, which must not pass for all."""
    refuse_async(result)
    if inspect.isgenerator(result) or isinstance(result, (map, filter)):
        for _ in result:
            pass


class ServiceEraser(Eraser):
    """Deletes with one of a user's functions, and reads back with another if there is one."""

    def __init__(self, location: Location, key: Sequence[str], delete: OnKeys, exists: OnKeys | None, size: int):
        self._location = location
        self._key = key
        self._delete = delete
        self._exists = exists
        self.page_size = size

    def present(self, places: list[str], how: Removal) -> set[str] | None:
        return None if self._exists is None else self.search(places, how.key_types)

    def erase(self, places: list[str], how: Removal, fence: Fence, *, landed: bool) -> Deleted:
        """Delete and read back. An error is traced to its keys by halving."""
        keys = Keys(self._key, self._location, how.key_types)
        failed: dict[str, str] = {}
        todo, deadline = [places], time.monotonic() + _SEARCH_SECONDS
        while todo:
            some = todo.pop()
            fence()
            error = self._try(keys, some)
            try:
                left = self._present(keys, some) if self._exists else some if error else []
            except Exception as problem:  # whatever was deleted, nothing can be shown to be gone
                reason = problem if isinstance(problem, InvalidError) else without_values(problem)
                failed |= dict.fromkeys(some, f"reading back failed: {reason}")
                continue
            if error and len(some) > 1 and time.monotonic() < deadline:
                todo += filter(None, [left[len(left) // 2 :], left[: len(left) // 2]])
            else:
                failed |= dict.fromkeys(left, error or STILL_THERE)
        return Deleted(failed, verified=self._exists is not None)

    def erase_old_versions(self, places: list[str], how: Removal, fence: Fence) -> Deleted:
        return Deleted(verified=self._exists is not None)

    def search(self, places: list[str], key_types: tuple[str, ...]) -> set[str]:
        """Those of the places that have a record."""
        return set(self._present(Keys(self._key, self._location, key_types), places))

    def _try(self, keys: Keys, places: list[str]) -> str | None:
        try:
            finished(self._delete(list(map(keys.value, places))))
        except Exception as error:
            return str(error if isinstance(error, InvalidError) else without_values(error))
        return None

    def _present(self, keys: Keys, places: list[str]) -> list[str]:
        answer = self._exists(list(map(keys.value, places))) if self._exists else None
        if isinstance(answer, Iterable) and not isinstance(answer, (str, bytes, Mapping)):
            found = list(answer)
            if len(found) == len(places) and all(isinstance(each, bool) for each in found):
                return [place for place, there in zip(places, found, strict=True) if there]
            if (present := set(map(keys.place, found))) <= set(places):
                return [place for place in places if place in present]
        raise InvalidError("exists gets a list of keys, and must return a list of those that are still there.")
