"""A collection as DAG authors describe it."""

from __future__ import annotations

from typing import Any

from airflow_provider_dgs.model.descriptions import Name, Names, StoredData


class MongoCollection(StoredData, frozen=True):
    """A collection behind an Airflow MongoDB connection.

    It needs the extra ``mongo``. See docs/guides/mongodb.md.

    :param conn_id: The connection. Its schema names the database.
    :param collection: The collection's name, in its exact letter case.
    :param key: The top-level fields that identify a document, such as ``"_id"``. A target needs this.
    :param columns: The top-level fields to read or write. By default, all.
    :param drop_other_fields: Let a write replace a document that has fields which the task does not write.
    """

    conn_id: Name
    collection: Name
    key: Names | None = None
    columns: Names | None = None
    drop_other_fields: bool = False

    def __init__(self, conn_id: str, collection: str, **options: Any) -> None:
        super().__init__(conn_id=conn_id, collection=collection, **options)
