"""A Delta Lake table, as DAG authors describe it."""

from __future__ import annotations

import os
from typing import Annotated, Any

from pydantic import AfterValidator

from airflow_provider_dgs.model.descriptions import Name, url_text, usable_url
from airflow_provider_dgs.stores.lakehouse.description import LakehouseTable


class DeltaLakeTable(LakehouseTable, frozen=True):
    """A Delta Lake table on a local disk or in S3.

    It needs the extra ``delta``. See docs/guides/lakehouse.md.

    :param url: The folder that has its ``_delta_log``: a path, or a URL such as ``s3://bucket/customers``.
    :param conn_id: The object store's connection.
    :param key: The columns that identify a row. A target needs this or ``dgs_id_column``.
    :param dgs_id_column: A column that receives the item's id, and is the key if ``key`` is not given.
    :param columns: The columns to read or write. By default, all.
    :param keep_history: The longest that old versions may keep removed rows. By default, the table's own retention.
    """

    url: Annotated[Name, AfterValidator(usable_url)]
    conn_id: Name | None = None

    def __init__(self, url: str | os.PathLike[str], **options: Any) -> None:
        super().__init__(url=url_text(url), **options)
