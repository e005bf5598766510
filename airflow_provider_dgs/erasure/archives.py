"""Write rows into a ZIP file: as JSON with their exact values, and as CSV that a spreadsheet opens safely."""

from __future__ import annotations

import csv
import io
import re
from collections.abc import Iterable, Sequence
from typing import Any
from zipfile import ZipFile

from airflow_provider_dgs.model.text import inert
from airflow_provider_dgs.records import json_rows


def add_json(zipped: ZipFile, member: str, rows: Iterable[bytes]) -> None:
    """Write a list of at least one row, each of which is JSON already."""
    with zipped.open(member, "w", force_zip64=True) as stream:
        for number, row in enumerate(rows):
            stream.write((b",\n" if number else b"[\n") + row.rstrip())
        stream.write(b"\n]\n")


def add_csv(zipped: ZipFile, member: str, lines: Iterable[Sequence[Any]]) -> None:
    """Write a header and rows, whose values are as ``json_rows.parse`` gives them."""
    stream = zipped.open(member, "w", force_zip64=True)
    # Without a byte order mark, Excel does not take a CSV file for UTF-8.
    with io.TextIOWrapper(stream, "utf-8-sig", errors="backslashreplace", newline="") as text:
        csv.writer(text).writerows(map(_cell, line) for line in lines)


def _cell(value: Any) -> str:
    if isinstance(value, json_rows.Verbatim):  # a negative number is no formula
        return value
    return inert(json_rows.as_text(value)).replace("\0", "\\u0000")


def safe_name(name: str) -> str:
    """Shorten a name to its end, in characters that mean nothing to a file system."""
    return re.sub(r"[^A-Za-z0-9._-]+", "_", name)[-80:].strip("._") or "data"
