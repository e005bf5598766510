"""Tell a file's format, from what the user said, from its name and, for the purger, from its bytes."""

from __future__ import annotations

import posixpath
from contextlib import suppress
from typing import IO

from airflow_provider_dgs.formats.base import Format, Options
from airflow_provider_dgs.formats.choice import format_for
from airflow_provider_dgs.formats.json_lines import JsonLines, whole_objects
from airflow_provider_dgs.formats.orc import Orc, is_orc
from airflow_provider_dgs.formats.text_streams import TextReader
from airflow_provider_dgs.model.errors import InvalidError
from airflow_provider_dgs.model.files import Files
from airflow_provider_dgs.stores.files.naming import ASK_FOR_FORMAT

_SUFFIXES = {"csv": "csv", "tsv": "csv", "jsonl": "jsonl", "ndjson": "jsonl", "parquet": "parquet", "pq": "parquet"}
#: A reader leaves such files out. A purge must not.
_ALSO_PURGED = {**_SUFFIXES, "json": "jsonl", "orc": "orc"}


def format_in(name: str) -> str | None:
    """Return the format of rows that a name's suffix stands for."""
    return _SUFFIXES.get(posixpath.splitext(name.lower().removesuffix(".gz"))[1][1:])


def options_for(files: Files, name: str, label: str) -> Options:
    """Say how to read and write a file, by its last suffix. The ledger keeps that for the deleter."""
    if (chosen := files.format or format_in(name)) is None:
        raise InvalidError(f"The name of {label} does not tell its format. {ASK_FOR_FORMAT}")
    if chosen == "orc":
        raise InvalidError(f"{label} is ORC, which can be purged but not read or written. {ASK_FOR_FORMAT}")
    has_tabs = chosen == "csv" and name.lower().endswith((".tsv", ".tsv.gz"))
    delimiter = files.delimiter or ("\t" if has_tabs else None)
    return Options(chosen, name.lower().endswith(".gz"), files.encoding, delimiter, files.header_line)


def recognise_format(stream: IO[bytes], path: str, files: Files, label: str, *, sparse: bool) -> Format:
    """Tell the format of a file that is not empty. Hive's files often have no suffix, so the bytes come first."""
    suffixes = posixpath.basename(path).lower().split(".")[:0:-1]
    format = _by_bytes(stream) or files.format or next(filter(None, map(_ALSO_PURGED.get, suffixes)), None)
    delimiter = files.delimiter or ("\t" if "tsv" in suffixes else None)
    options = Options(format or "jsonl", False, files.encoding, delimiter, files.header_line)
    if format == "orc":
        return Orc(options, label)
    if format not in (None, "jsonl"):
        return format_for(options, label)
    if format or _is_json(stream, options):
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
    """Whether a file begins like JSON Lines. Blank lines do, as a purge can leave nothing else."""
    with suppress(InvalidError):
        texts = (block.text.lstrip() for block in TextReader(stream, options, "").blocks(whole_objects))
        return next(filter(None, texts), "{").startswith("{")
    return False
