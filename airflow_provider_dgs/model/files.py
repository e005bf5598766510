"""The description of files, as DAG authors write it."""

from __future__ import annotations

import codecs
import os
import re
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, Field

from airflow_provider_dgs.model.description import Name, Names, StoredData


def _usable(url: str) -> str:
    if "\0" in url:
        raise ValueError("it must have no NUL character")
    if re.match(r"[^/]*://[^/@]*:[^/]*@", url):
        raise ValueError("it must hold no password, which Airflow would show. Put that in a connection")
    return url


def code_page(encoding: str | None) -> str | None:
    """Return one name for an encoding that can misread another's bytes. For Unicode's, which fail, return None."""
    try:
        name = codecs.lookup(encoding or "utf-8").name
    except (LookupError, ValueError):
        return encoding
    return None if name.startswith(("utf-8", "utf-16", "utf-32")) else name


class Files(StoredData, frozen=True):
    """A file, a folder or a glob, on a local disk or in an object store.

    :param url: A path, or a URL such as ``s3://bucket/folder/``. For a reader with ``items``, each
        ``{field}`` in it is filled from the item.
    :param conn_id: The object store's connection.
    :param format: ``"csv"``, ``"jsonl"``, ``"parquet"``, or ``"bytes"`` for one item a file. By default, as the
        file name says. ``"orc"`` can only be purged.
    :param key: The columns that identify a row or, with ``"bytes"``, the field that holds a file's name.
    :param dgs_id_column: A column that receives the item's id, and is the key if ``key`` is not given.
    :param columns: The columns to read or write. By default, all.
    :param encoding: A text file's encoding, such as ``"cp1250"``. By default UTF-8; it is never guessed.
    :param delimiter: What separates a CSV file's fields, where it cannot be told for certain.
    :param header_line: The line of a CSV file's header, counted from 1, where it cannot be told for certain.
    """

    url: Annotated[Name, AfterValidator(_usable)]
    conn_id: Name | None = None
    format: Literal["csv", "jsonl", "parquet", "orc", "bytes"] | None = None
    key: Names | None = None
    dgs_id_column: Name | None = None
    columns: Names | None = None
    encoding: Name | None = None
    delimiter: Annotated[str, Field(min_length=1, max_length=1)] | None = None
    header_line: Annotated[int, Field(gt=0)] | None = None

    def __init__(self, url: str | os.PathLike[str], **options: Any) -> None:
        # An ObjectStoragePath is no PathLike, but its text is its URL, with its connection.
        is_path = isinstance(url, os.PathLike) or hasattr(url, "protocol")
        super().__init__(url=str(url) if is_path else url, **options)
