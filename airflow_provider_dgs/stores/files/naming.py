"""What files' names say: where they are, their format, and whether they are ours."""

from __future__ import annotations

import os
import posixpath
import re
from dataclasses import dataclass

from airflow_provider_dgs.model.errors import InvalidError
from airflow_provider_dgs.model.files import Files

BYTES = "bytes"
#: The fields of an item that stands for a whole file.
PATH, CONTENT = "path", "content"
DRAFT_PREFIX = ".dgs-draft-"
ASK_FOR_FORMAT = 'Set format= to "csv", "jsonl", "parquet" or "bytes".'

_SCHEMES = {"local": "file", "s3a": "s3", "s3n": "s3"}
_URL = re.compile(r"([a-zA-Z][a-zA-Z0-9+.-]*)://(?:([^/@]*)@)?([^/]*)(.*)", re.DOTALL)
_PART = re.compile(r"part-([0-9]{5,}|\*)\.dgs\.(csv|jsonl|parquet)")
_UNCLEAN = re.compile(r"[\x00-\x1f\x7f\\\ud800-\udfff\ufffe\uffff]|(?:\A|/)\.{0,2}(?:/|\Z)")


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
    if key := target.key or ([target.dgs_id_column] if target.dgs_id_column else None):
        return sorted(key)
    if target.format != BYTES:
        raise InvalidError(f"{target.url} needs key= or dgs_id_column=, or its rows could not be deleted.")
    return [PATH]


def is_plain(name: str) -> bool:
    """Whether a relative name stays inside its folder, and is the only way to spell its file."""
    return not _UNCLEAN.search(name)


def folder_of(path: str) -> str:
    return path[: path.rindex("/") + 1]


def parts_in(folder: str, format: str) -> str:
    """The name of the resource that a folder's part files make up."""
    return f"{folder}part-*.dgs.{format}"


def parts_of(path: str) -> str | None:
    """The name of the resource that this file would be a part of."""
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
