"""What files' names say: where they are, their format, their Hive partition, and whether they are ours."""

from __future__ import annotations

import os
import posixpath
import re
from contextlib import suppress
from dataclasses import dataclass
from typing import IO
from urllib.parse import unquote

from airflow_provider_dgs.formats.base import Format, Options
from airflow_provider_dgs.formats.choice import format_for
from airflow_provider_dgs.formats.json_lines import JsonLines, whole_objects
from airflow_provider_dgs.formats.orc import Orc
from airflow_provider_dgs.formats.orc_tail import is_orc
from airflow_provider_dgs.formats.text_streams import TextReader
from airflow_provider_dgs.model.descriptions import Files
from airflow_provider_dgs.model.errors import InvalidError
from airflow_provider_dgs.stores.abilities import TargetColumns

BYTES = "bytes"
#: The fields of an item that stands for a whole file.
PATH, CONTENT = "path", "content"
DRAFT_PREFIX = ".dgs-draft-"
ASK_FOR_FORMAT = 'Set format= to "csv", "jsonl", "parquet" or "bytes".'
_SCHEMES = {"local": "file", "s3a": "s3", "s3n": "s3"}
_URL = re.compile(r"([a-zA-Z][a-zA-Z0-9+.-]*)://(?:([^/@]*)@)?([^/]*)(.*)", re.DOTALL)
_PART = re.compile(r"part-([0-9]{5,}|\*)\.dgs\.(csv|jsonl|parquet)")
_UNCLEAN = re.compile(r"[\x00-\x1f\x7f\\\ud800-\udfff\ufffe\uffff]|(?:\A|/)\.{0,2}(?:/|\Z)")
_NULL = "__HIVE_DEFAULT_PARTITION__"
Partition = dict[str, str | None]
_SUFFIXES = {"csv": "csv", "tsv": "csv", "jsonl": "jsonl", "ndjson": "jsonl", "parquet": "parquet", "pq": "parquet"}
#: A reader leaves such files out. A purge must not.
_ALSO_PURGED = {**_SUFFIXES, "json": "jsonl", "orc": "orc"}


@dataclass(frozen=True)
class Address:
    """A URL in pieces. Nothing in ``path`` is an escape, a query or a fragment."""

    scheme: str
    bucket: str
    path: str
    conn_id: str | None

    @property
    def absolute(self) -> str:
        return self.path if self.path.startswith("/") else os.path.join(os.getcwd(), self.path)

    @classmethod
    def of(cls, files: Files) -> Address:
        if not (match := _URL.fullmatch(files.url)):
            return cls._local(files.url)
        scheme, conn_id, bucket, path = match.groups()
        scheme = _SCHEMES.get(scheme.lower(), scheme.lower())
        if scheme != "file":
            if not bucket:
                raise InvalidError(f"{files.url} names no bucket. Write {scheme}://bucket/name.")
            if path not in ("", "/") and not is_plain(path[1:].removesuffix("/")):  # some servers would tidy it up
                raise InvalidError(f"{files.url} has an empty, '.' or '..' step, or a backslash. Spell it plainly.")
            return cls(scheme, bucket, path or "/", files.conn_id or conn_id or None)
        if bucket or not path:
            raise InvalidError(f"{files.url} is no absolute path. Write file:///folder/name, with three slashes.")
        return cls._local(path)

    @classmethod
    def _local(cls, path: str) -> Address:
        if os.path.realpath(path) == "/":
            raise InvalidError(
                f"{path!r} is the root of the worker's disk, so every file on it would be in reach. Name a folder of "
                "data. If the url has a template, check that it gives something."
            )
        return cls("file", "", path, None)


def key_of(target: Files) -> list[str]:
    """Give a target's key in sorted order. Whole files go by their names, unless it says otherwise."""
    if target.format == BYTES and not (target.key or target.dgs_id_column):
        return [PATH]
    return sorted(TargetColumns.of(target, target.url).key)


def is_plain(name: str) -> bool:
    """Whether a relative name stays inside its folder, and is the only way to spell its file."""
    return not _UNCLEAN.search(name)


def folder_of(path: str) -> str:
    return path[: path.rindex("/") + 1]


def folders_above(path: str) -> list[str]:
    return [path[: position + 1] for position, letter in enumerate(path) if letter == "/"]


def parts_in(folder: str, format: str) -> str:
    """Return the name of the resource that a folder's part files make up."""
    return f"{folder}part-*.dgs.{format}"


def parts_of(path: str) -> str | None:
    """Return the name of the resource that this file would be a part of."""
    match = _PART.fullmatch(posixpath.basename(path))
    return match and parts_in(folder_of(path), match[2])


def is_part_of(path: str, parts: str) -> bool:
    return path != parts and parts_of(path) == parts


def part_path(parts: str, number: int) -> str:
    return f"{number:05}".join(parts.rsplit("*", 1))


def part_number(path: str) -> int:
    return int(posixpath.basename(path).split(".")[0].removeprefix("part-"))


def is_reserved(path: str) -> bool:
    return parts_of(path) is not None or posixpath.basename(path).startswith(DRAFT_PREFIX)


def checksum_of(path: str) -> str:
    """Name Hadoop's side file, by which it would refuse a file that has changed."""
    return f"{folder_of(path)}.{posixpath.basename(path)}.crc"


def column_of(step: str) -> tuple[str, str | None] | None:
    """Return the column and value that a folder's name gives, or None if it is no partition's."""
    if "=" not in step[1:]:
        return None
    name, _, value = step.partition("=")
    return _unquoted(name), None if value == _NULL else _unquoted(value)


def partition_of(path: str) -> Partition:
    """Return the columns that the folders in a file's path name, with their values."""
    return dict(filter(None, map(column_of, path.split("/")[:-1])))


def is_hidden(step: str, marks: tuple[str, ...] = (".", "_")) -> bool:
    """Whether Hive and Spark pass over a name. They do not take a column's underscore for a mark."""
    return step.startswith(marks) and not (step.startswith("_") and column_of(step))


def _unquoted(text: str) -> str:
    """Undo Hive's escapes. Text such as ``100%ab`` was not escaped by Hive, and stays as it is."""
    try:
        return unquote(text, errors="strict")
    except UnicodeDecodeError:
        return text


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
