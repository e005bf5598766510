"""An Iceberg table, as DAG authors describe it."""

from __future__ import annotations

from typing import Any

from airflow_provider_dgs.model.descriptions import Name
from airflow_provider_dgs.stores.lakehouse.description import LakehouseTable


class IcebergTable(LakehouseTable, frozen=True):
    """An Apache Iceberg table on a local disk or in S3.

    It needs the extra ``iceberg``. See docs/guides/lakehouse.md.

    :param conn_id: The catalog: a connection of the type ``iceberg``, or any whose extras are PyIceberg's properties.
    :param table: ``namespace.name``.
    :param key: The columns that identify a row. A target needs this or ``dgs_id_column``.
    :param dgs_id_column: A column that receives the item's id, and is the key if ``key`` is not given.
    :param columns: The columns to read or write. By default, all.
    :param keep_history: The longest that old snapshots may keep removed rows. By default, the table's own retention.
    """

    conn_id: Name
    table: Name

    def __init__(self, conn_id: str, table: str, **options: Any) -> None:
        super().__init__(conn_id=conn_id, table=table, **options)
