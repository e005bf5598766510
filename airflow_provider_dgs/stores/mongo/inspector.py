"""Search all collections of a database for identifiers. Documents are read whole, so no value goes to the server."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator, Set
from datetime import datetime
from decimal import Decimal
from functools import cached_property, lru_cache
from typing import Any
from uuid import UUID

from airflow_provider_dgs.model.entities import PERSONAL_KEYS, looks_personal
from airflow_provider_dgs.model.places import Location
from airflow_provider_dgs.model.subjects import number_text
from airflow_provider_dgs.records.json_values import JsonText, dump_exactly
from airflow_provider_dgs.stores.base import require_unmoved
from airflow_provider_dgs.stores.cells import texts_of
from airflow_provider_dgs.stores.gathering import Gatherer
from airflow_provider_dgs.stores.inspecting import FoundRows, Inspector, Relation, SearchPlan, Sought, UnreadableError
from airflow_provider_dgs.stores.matching import MAX_DIGITS
from airflow_provider_dgs.stores.mongo.connect import UNAUTHORIZED, MongoDatabase, MongoError
from airflow_provider_dgs.stores.mongo.description import MongoCollection
from airflow_provider_dgs.stores.mongo.documents import OpenCollection
from airflow_provider_dgs.stores.mongo.keyed import place_in
from airflow_provider_dgs.stores.mongo.naming import has_own_documents
from airflow_provider_dgs.stores.mongo.values import Document, is_encrypted, plain, with_object_ids
from airflow_provider_dgs.stores.sieve import Sieves

#: The profiler's collection, which has the text of applications' queries.
_PROFILE = "system.profile"
_is_personal = lru_cache(4096)(looks_personal)


def _cells(document: Document) -> dict[str, Any]:
    """Give a document's fields as a SQL table's cells would be. Those that are named after someone become one."""
    fields = {name: value for name, value in document.items() if not _is_personal(name)}
    if len(fields) < len(document):
        fields[PERSONAL_KEYS] = {name: value for name, value in document.items() if name not in fields}
    return {name: _cell(with_object_ids(plain(value))) for name, value in fields.items()}


def _cell(value: Any) -> Any:
    if isinstance(value, (dict, list)):
        return JsonText(dump_exactly(value, _in_json))
    if isinstance(value, Decimal):
        return JsonText(number_text(value)) if value.is_finite() and abs(value.adjusted()) < MAX_DIGITS else None
    return None if isinstance(value, (bool, datetime)) else str(value) if isinstance(value, UUID) else value


def _in_json(value: Any) -> Any:
    return texts_of(value) if isinstance(value, bytes) else str(value) if isinstance(value, UUID) else None


def _has_encrypted(value: Any) -> bool:
    if isinstance(value, (dict, list)):
        return any(map(_has_encrypted, value.values() if isinstance(value, dict) else value))
    return is_encrypted(value)


class MongoInspector(Inspector):
    def __init__(self, database: MongoDatabase, known: Location | None) -> None:
        self._database = database
        self.location = here = database.location
        require_unmoved(database.conn_id, known or here, here)
        self._sieves = Sieves()

    @cached_property
    def _collections(self) -> dict[str, OpenCollection]:
        listed = self._database.listed().items()
        return {
            n: OpenCollection(self._database, each) for n, each in listed if has_own_documents(each) or n == _PROFILE
        }

    def relations(self) -> list[Relation]:
        return [
            Relation(each.location, MongoCollection(self._database.conn_id, name), bytes=each.size() or 0)
            for name, each in self._collections.items()
        ]

    def _pages(self, relation: Relation) -> Iterator[list[Document]]:
        has_encrypted = False
        try:
            for page in self._collections[relation.location.name].scan():
                has_encrypted = has_encrypted or _has_encrypted(page)
                yield page
        except MongoError as error:
            if error.code != UNAUTHORIZED:
                raise
            raise UnreadableError("the connection may not read it") from None
        if has_encrypted:
            unreadable = UnreadableError("it has encrypted values, which were not searched")
            unreadable.has_read_the_rest = True
            raise unreadable

    def search(self, relation: Relation, sought: Sought, plan: SearchPlan) -> Iterator[FoundRows]:
        sieve, key = self._sieves.of(sought, plan), plan.written.key if plan.written else ()
        for page in self._pages(relation):
            alike = Counter[FoundRows]()
            for document, cells in zip(page, map(_cells, page), strict=True):
                if any(map(sieve.passes, cells, cells.values())) and (found := sieve.seeker.judge(cells)):
                    alike[found._replace(place=place_in(document, key)) if key else found] += 1
            yield from (found._replace(rows=rows) for found, rows in alike.items())

    def identifiers(self, relation: Relation, kinds: Set[str], plan: SearchPlan) -> Iterator[tuple[str, list[Any]]]:
        gatherer = Gatherer(plan, kinds)
        for page in self._pages(relation):
            columns = defaultdict(list)
            for name, value in (cell for document in page for cell in _cells(document).items()):
                columns[name].append(value)
            for name in filter(gatherer.searches, columns):
                yield from gatherer.fresh(name, columns[name])
