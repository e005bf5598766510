"""A written collection's documents by their places: look at them, and delete them.

The server only narrows documents down. Whether one is at a place is decided here, so neither a collation nor an array
that contains the key can bring in another document.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from datetime import datetime
from decimal import DecimalException
from typing import Any
from uuid import UUID

import bson
import pyarrow as pa
from bson import Binary, Decimal128, ObjectId, json_util

from airflow_provider_dgs.model.defaults import NO_DIGEST
from airflow_provider_dgs.model.errors import InvalidError
from airflow_provider_dgs.model.fault_points import fault_point
from airflow_provider_dgs.model.pages import pages
from airflow_provider_dgs.model.places import NO_KEY, Deleted, RecordedResource, Removal, StoredRow, split_key
from airflow_provider_dgs.records import json_rows
from airflow_provider_dgs.records.columns import to_array
from airflow_provider_dgs.records.keys import place_of, spell
from airflow_provider_dgs.stores.base import (
    CHANGED_MEANWHILE,
    Eraser,
    Examiner,
    Fence,
    RowsAt,
    digest_of_value,
    require_unmoved,
    rows_at,
)
from airflow_provider_dgs.stores.mongo.connect import MongoDatabase
from airflow_provider_dgs.stores.mongo.documents import PAGE, DocumentState, OpenCollection
from airflow_provider_dgs.stores.mongo.values import Document, plain
from airflow_provider_dgs.stores.purging import MissingTableError

_SEVERAL = "its key now matches several documents"
_TYPED: tuple[Callable[[str], Any], ...] = (
    Decimal128,  # which the server takes for an equal integer too
    float,
    ObjectId,
    lambda text: Binary.from_uuid(UUID(text)),
    datetime.fromisoformat,
    {"true": True, "false": False}.__getitem__,
)


def place_in(document: Document, key: Sequence[str]) -> str | None:
    return place_of([plain(document.get(name)) for name in key])


def _spelled_as(text: str) -> Iterator[Any]:
    """Yield each value that a part of a place can stand for."""
    yield text
    for convert in _TYPED:
        with suppress(ValueError, KeyError, DecimalException, bson.errors.InvalidId):
            if spell(plain(value := convert(text))) == text:
                yield value


class KeyedDocuments(Examiner):
    def __init__(self, collection: OpenCollection, key: Sequence[str]) -> None:
        self.collection = collection
        self.key = key

    @classmethod
    def recorded(cls, database: MongoDatabase, resource: RecordedResource) -> KeyedDocuments:
        """Open the very collection that was written."""
        was = resource.location
        require_unmoved(database.conn_id, was, database.locate(was.name))
        try:
            return cls(OpenCollection.named(database, was.name).require_deletable(), resource.key)
        except MissingTableError:
            raise InvalidError(
                f"The collection {was} is missing, so its documents may be anywhere. Restore it, or use `dgs resources "
                "rebind` if it was renamed, and `dgs resources forget` if it was dropped for good."
            ) from None

    def at(self, places: Iterable[str]) -> Iterator[tuple[str, Document, DocumentState]]:
        for some in pages(dict.fromkeys(places), PAGE):
            wanted = set(some)
            for document, state in self.collection.matching(self._condition(some)):
                if (place := place_in(document, self.key)) in wanted:
                    yield place, document, state

    def _condition(self, places: Sequence[str]) -> Document:
        if len(self.key) == 1:
            return {self.key[0]: {"$in": [value for place in places for value in _spelled_as(place)]}}
        parts = (zip(self.key, split_key(place, len(self.key)), strict=True) for place in places)
        return {"$or": [{name: {"$in": list(_spelled_as(text))} for name, text in each} for each in parts]}

    def present(self, places: list[str], key_types: tuple[str, ...] = (), *, wait: bool = True) -> set[str]:
        return {place for place, _, _ in self.at(places)}

    def count(self) -> int:
        return self.collection.count()

    def places(self) -> Iterator[list[str]]:
        keys = self.collection.aggregate({"$project": dict.fromkeys(self.key, 1)})
        return pages(filter(None, (place_in(each, self.key) for each in keys)), self.page_size)

    def look(self, places: list[str], columns: Sequence[str]) -> RowsAt:
        return _as_rows([(place, _only(document, columns)) for place, document, _ in self.at(places)], columns)

    def digests(self, places: Sequence[str], columns: Sequence[str]) -> dict[str, int]:
        """Leave out the ``_id``, which a document gets anew when it is loaded again."""
        found: dict[str, int] = {}
        for place, document, _ in self.at(places):
            rest = {name: document[name] for name in sorted(document.keys() - {"_id", *self.key})}
            found[place] = digest_of_value(bson.encode(rest)) if rest and place not in found else NO_DIGEST
        return found

    def rows(self, places: Collection[str] | None, *, max_bytes: int | None = None) -> Iterator[StoredRow]:
        """Give documents in Extended JSON, which ``mongoimport`` takes."""
        every = (document for page in self.collection.scan() for document in page)
        for document in every if places is None else (document for _, document, _ in self.at(places)):
            yield StoredRow(place_in(document, self.key) or NO_KEY, extended_json(document))


def extended_json(document: Document) -> bytes:
    return json_rows.encode(json_util.dumps(document, json_options=json_util.RELAXED_JSON_OPTIONS, ensure_ascii=False))


def _only(document: Document, columns: Sequence[str]) -> Document:
    return {name: document.get(name) for name in ("_id", *columns)}


def as_columns(documents: Sequence[Document], columns: Sequence[str]) -> pa.Table:
    """Give some fields of documents for comparing. A missing one is NULL."""
    return pa.table({name: to_array(name, [plain(each.get(name)) for each in documents]) for name in columns})


def _as_rows(found: Sequence[tuple[str, Document]], columns: Sequence[str]) -> RowsAt:
    places, rows = [place for place, _ in found], as_columns([document for _, document in found], columns)
    return rows_at([(places, rows)], set(places), columns)


class DocumentEraser(Eraser):
    """Deletes a document only if it is still the one that the last look found, with the same values."""

    examiner: KeyedDocuments

    def __init__(self, examiner: KeyedDocuments) -> None:
        self.examiner = examiner
        self._columns: Sequence[str] = ()
        #: By the places of the last look, what it found there.
        self._seen: dict[str, bytes | None] = {}

    def look(self, places: list[str], columns: Sequence[str]) -> RowsAt:
        found = [(place, _only(document, columns)) for place, document, _ in self.examiner.at(places)]
        self._columns = columns
        self._seen = {**dict.fromkeys(places), **{place: bson.encode(document) for place, document in found}}
        return _as_rows(found, columns)

    @fault_point("mongo.erase")
    def erase(self, places: list[str], how: Removal, fence: Fence, *, landed: bool) -> Deleted:
        collection, failed = self.examiner.collection, dict[str, str]()
        states = defaultdict[str, list[DocumentState]](list)
        for place, document, state in self.examiner.at(places):
            states[place].append(state)
            if place in self._seen and self._seen[place] != bson.encode(_only(document, self._columns)):
                failed[place] = CHANGED_MEANWHILE
        failed |= {place: _SEVERAL for place, here in states.items() if len(here) > 1}
        for some in pages((here[0] for place, here in states.items() if place not in failed), PAGE):
            collection.delete(some, fence)
        left = self.examiner.present([place for place in states if place not in failed])
        collection.await_majority()
        return Deleted(failed | dict.fromkeys(left, CHANGED_MEANWHILE))

    def erase_old_versions(self, places: list[str], how: Removal, fence: Fence) -> Deleted:
        return Deleted()
