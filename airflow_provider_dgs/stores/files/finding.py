"""Find the files that a source's URL stands for."""

from __future__ import annotations

import glob
import logging
import posixpath
import re
from collections.abc import Callable, Mapping
from fnmatch import fnmatchcase
from typing import Any, NamedTuple

from airflow_provider_dgs.model.errors import InvalidError, RetryableError, names
from airflow_provider_dgs.records.keys import spell
from airflow_provider_dgs.records.tables import is_tracking
from airflow_provider_dgs.stores.files.filesystem import FileSystem
from airflow_provider_dgs.stores.files.naming import BYTES, DRAFT_PREFIX, folder_of, format_in, is_hidden, is_plain
from airflow_provider_dgs.stores.files.table_formats import TableWatch

_PLACEHOLDER = re.compile(r"\{([^{}/]+)\}")
WILDCARD = re.compile(r"[*?[]")
_UNFINISHED = (".tmp", ".temp", ".part", ".partial", ".crdownload", ".swp", "~", "_$folder$")
_BACKUPS = (".bak", ".old", ".orig")

log = logging.getLogger(__name__)


class FoundFiles(NamedTuple):
    #: Where the fixed part of the URL ends, and the files' names from there, in sorted order.
    folder: str
    names: list[str]
    #: Whether they came from a listing, and so may be gone by the time they are read.
    is_listed: bool


def find(
    filesystem: FileSystem,
    template: str,
    item: Mapping[str, Any],
    format: str | None,
    label: str,
    *,
    in_tables: bool = False,
) -> FoundFiles:
    """Find the files that a path stands for. A name that exists is taken literally, whatever characters it has.

    :param in_tables: Whether the files may be part of a Delta table or the like, because no row of them is passed on.
    """
    tables = TableWatch(filesystem, label)
    path, pattern = _fill(template, item, str), _fill(template, item, glob.escape)
    top = folder_of(_PLACEHOLDER.split(template)[0]) if item else None
    if filesystem.is_file(path):
        if not in_tables:
            tables.refuse_tables(folder_of(path), ())
        top = top or folder_of(path)
        return FoundFiles(top, [path[len(top) :]], False)
    if filesystem.is_folder(folder := path.rstrip("/") + "/"):
        listed = _rows_among(
            sorted(filesystem.walk(folder, tables.noticing(_visible([])))), format, label, by_suffix=True
        )
    else:
        folder, steps = split_pattern(filesystem, path, pattern)
        listed = _rows_among(_matches(filesystem, folder, steps, tables), format, label, by_suffix=format is None)
        if not listed:
            raise RetryableError(
                f"There is no file or folder at {label}, and no file matches it. Correct the url or conn_id, or "
                "wait for the files with a sensor."
            )
    if not in_tables:
        tables.refuse_tables(folder, listed)
    top = top if top and folder.startswith(top) else folder
    return FoundFiles(top, [folder[len(top) :] + name for name in listed], True)


def may_find(template: str, name: str) -> bool:
    """Whether a source's path could lead to a file, or to anything in a folder whose name ends in a slash."""
    if template.startswith(name) and name.endswith("/"):
        return True
    patterns = glob.escape(template), _PLACEHOLDER.sub("*", template)
    return any(fnmatchcase(name, each) or fnmatchcase(name, each.rstrip("/") + "/*") for each in patterns)


def _fill(template: str, item: Mapping[str, Any], escape: Callable[[str], str]) -> str:
    def value(match: re.Match[str]) -> str:
        if match[1] not in item:
            fields = names(name for name in item if not is_tracking(name))
            raise InvalidError(f"The url has the placeholder {match[0]}, but an input item has only {fields}.")
        if (text := spell(item[match[1]])) is None or not is_plain(text):
            raise InvalidError(
                f"The field {match[1]!r} of an input item is NULL, empty or no plain relative name, so it cannot go "
                "into the url. Mend or drop such items in a transform."
            )
        return escape(text)

    if item and not _PLACEHOLDER.search(template):
        raise InvalidError("With items=, the url needs a placeholder such as {id} after its bucket, for each item.")
    return _PLACEHOLDER.sub(value, template) if item else template


def split_pattern(filesystem: FileSystem, path: str, pattern: str) -> tuple[str, list[str]]:
    """Return the folder to search, and a pattern for each step down from it."""
    literal, steps = path.split("/"), pattern.split("/")
    depth = next((n for n, step in enumerate(steps) if WILDCARD.search(step)), len(steps) - 1)
    while depth < len(steps) - 1 and filesystem.is_folder("/".join([*literal[: depth + 1], ""])):
        depth += 1
    return "/".join([*literal[:depth], ""]), [*steps[depth:-1], steps[-1] or "**"]


def _visible(steps: list[str]) -> Callable[[str], bool]:
    """Make a filter for names.

    Hidden and unfinished files count only where a pattern spells out what marks them as such.
    """
    starts = tuple(mark for mark in (".", "_", "~$") if not any(step.startswith(mark) for step in steps))
    ends = tuple(mark for mark in _UNFINISHED if not any(step.endswith(mark) for step in steps))

    def admit(name: str) -> bool:
        last = posixpath.basename(name)
        return not is_hidden(last, (*starts, DRAFT_PREFIX)) and not last.lower().endswith(ends)

    return admit


def reached(steps: list[str], name: str) -> set[int]:
    """Count how many of the steps a name can use up. ``**`` stands for any number of folders."""

    def onward(positions: set[int]) -> set[int]:
        for position, step in enumerate(steps[:-1]):
            if step == "**" and position in positions:
                positions.add(position + 1)
        return positions

    positions = onward({0})
    for part in name.split("/"):
        live = [n for n in positions if n < len(steps) and fnmatchcase(part, steps[n])]
        positions = onward({n + 1 for n in live} | {n for n in live if steps[n] == "**"})
    return positions


def _matches(filesystem: FileSystem, folder: str, steps: list[str], tables: TableWatch) -> list[str]:
    if not any(map(WILDCARD.search, steps)) or not filesystem.is_folder(folder):
        return []
    visible = _visible(steps)
    candidates = filesystem.walk(folder, tables.noticing(lambda name: visible(name) and bool(reached(steps, name))))
    backups = any(steps[-1].endswith(mark) for mark in _BACKUPS)
    wanted = (name for name in candidates if len(steps) in reached(steps, name))
    return sorted(name for name in wanted if backups or not name.lower().endswith(_BACKUPS))


def _rows_among(listed: list[str], format: str | None, label: str, *, by_suffix: bool) -> list[str]:
    if format == BYTES or not by_suffix:
        return listed
    chosen = [name for name in listed if (found := format_in(name)) and format in (None, found)]
    if listed and not chosen:
        raise InvalidError(
            f"{label} has {len(listed):,} files, but no name that says {format or 'a format of rows'}. "
            'Choose them with a glob such as folder/*.txt, and set format= to "csv", "jsonl", "parquet" or "bytes".'
        )
    if skipped := len(listed) - len(chosen):
        log.info("Left out %d files of %s, whose names do not say %s.", skipped, label, format or "a format of rows")
    return chosen
