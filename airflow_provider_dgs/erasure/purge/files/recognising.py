"""Tell a data file's format. Hive's files often have no suffix, so the bytes come first."""

from __future__ import annotations

import posixpath
from contextlib import suppress
from typing import IO

from airflow_provider_dgs.formats.base import Format, Options
from airflow_provider_dgs.formats.csv_files import Csv
from airflow_provider_dgs.formats.json_lines import JsonLines, whole_objects
from airflow_provider_dgs.formats.orc import Orc, is_orc
from airflow_provider_dgs.formats.parquet.format import Parquet
from airflow_provider_dgs.formats.text_streams import TextReader
from airflow_provider_dgs.model.errors import InvalidError
from airflow_provider_dgs.model.files import Files
from airflow_provider_dgs.stores.files.naming import format_in

_MORE_SUFFIXES = {"json": "jsonl", "orc": "orc"}


def recognise_format(stream: IO[bytes], path: str, files: Files, label: str, *, sparse: bool) -> Format:
    """For a file that is not empty."""
    suffixes = posixpath.basename(path).lower().split(".")[:0:-1]
    named = next(filter(None, (_MORE_SUFFIXES.get(each) or format_in(f"name.{each}") for each in suffixes)), None)
    format = _by_bytes(stream) or files.format or named
    delimiter = files.delimiter or ("\t" if "tsv" in suffixes else None)
    options = Options(format or "jsonl", False, files.encoding, delimiter, files.header_line)
    if format == "parquet":
        return Parquet(options, label)
    if format == "orc":
        return Orc(options, label)
    if format == "csv":
        return Csv(options, label)
    if format == "jsonl" or _is_json(stream, options):
        return JsonLines(options, label, sparse=sparse)
    raise InvalidError(
        f"{label} is not Parquet, ORC or JSON Lines, and its name does not say CSV, so it cannot be searched. "
        'Set format="csv" if it is that, or encoding= if it is JSON Lines but not UTF-8. If it has no data, move it '
        'away or start its name with "_".'
    )


def _by_bytes(stream: IO[bytes]) -> str | None:
    stream.seek(0)
    head = stream.read(8)
    if head.startswith(b"PAR1") and head[4:5] < b" " and head[4:5] not in b"\t\r\n":
        return "parquet"
    return "orc" if is_orc(stream) else None


def _is_json(stream: IO[bytes], options: Options) -> bool:
    """Blank lines are, too: a purge can leave nothing else."""
    with suppress(InvalidError):
        texts = (block.text.lstrip() for block in TextReader(stream, options, "").blocks(whole_objects))
        return next(filter(None, texts), "{").startswith("{")
    return False
