"""Carry out a writer's or the deleter's changes by key in files of rows."""

from __future__ import annotations

import json
import sqlite3
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import nullcontext
from functools import partial
from itertools import chain
from typing import IO, NamedTuple

import pyarrow as pa

from airflow_provider_dgs.formats.base import Addition, DropByPlace
from airflow_provider_dgs.model.errors import InvalidError, names
from airflow_provider_dgs.model.fault_points import fault_point
from airflow_provider_dgs.records.tables import pack, unpack
from airflow_provider_dgs.stores.base import STILL_THERE, Fence
from airflow_provider_dgs.stores.files.drafts import FileChange, unreadable
from airflow_provider_dgs.stores.files.filesystem import (
    ChangedError,
    Version,
    live,
)
from airflow_provider_dgs.stores.files.row_files import RowFiles

#: A part takes new rows until it has this many, or about this many bytes before compression.
PART_ROWS = 250_000
PART_BYTES = 64 * 2**20
_SCHEMA = """
PRAGMA cache_size = -32000;
PRAGMA journal_mode = OFF;
CREATE TABLE edits (place TEXT PRIMARY KEY, is_write INTEGER, path TEXT, hits INTEGER DEFAULT 0) WITHOUT ROWID;
CREATE TABLE given (places TEXT, rows BLOB);
CREATE TABLE piles (path TEXT, count INTEGER, size INTEGER, rows BLOB);
CREATE INDEX by_path ON piles (path);
"""
_NEW = ""


class Pile(NamedTuple):
    """How many rows there are, and roughly how many bytes they take."""

    rows: int = 0
    size: int = 0


class Edits:
    """The removals and writes that are due in some files. Past a few megabytes they go to a file without a name."""

    def __init__(self) -> None:
        self._db = sqlite3.connect("")
        self._db.executescript(_SCHEMA)

    def close(self) -> None:
        self._db.close()

    def remove(self, places: list[str], how: object = None) -> dict[str, str]:
        sql = "INSERT OR IGNORE INTO edits (place, is_write) SELECT value, 0 FROM json_each(?)"
        self._db.execute(sql, [json.dumps(places)])
        return {}

    def write(self, places: list[str], rows: pa.Table) -> None:
        listed = json.dumps(places)
        self._db.execute("INSERT OR REPLACE INTO edits (place, is_write) SELECT value, 1 FROM json_each(?)", [listed])
        self._db.execute("INSERT INTO given VALUES (?, ?)", [listed, pack(rows)])

    def __bool__(self) -> bool:
        return self._db.execute("SELECT 1 FROM edits").fetchone() is not None

    def forget_files(self) -> None:
        """Forget which files have the places, so that another look can be taken."""
        self._db.execute("UPDATE edits SET path = NULL, hits = 0")
        self._db.execute("DELETE FROM piles")

    def among(self, places: Sequence[str | None]) -> dict[str, bool]:
        """Pick the places that are edited, each with whether it is written rather than removed."""
        sql = "SELECT place, is_write FROM json_each(?) CROSS JOIN edits ON place = value"
        return dict(self._db.execute(sql, [json.dumps(places)]))

    def locate(self, places: Sequence[str | None], path: str) -> None:
        """Note that a file has rows at these places."""
        edited = self.among(places)
        hits = ((path, place) for place in places if place in edited)
        self._db.executemany("UPDATE edits SET path = ?, hits = hits + 1 WHERE place = ?", hits)

    def give_up_repeated(self) -> list[str]:
        """Leave the places that match several rows as they are."""
        repeated = [place for (place,) in self._db.execute("SELECT place FROM edits WHERE hits > 1")]
        self._db.execute("DELETE FROM edits WHERE hits > 1")
        return repeated

    def located(self) -> dict[str, int]:
        """Count how many rows leave each file, if only to come back changed."""
        return dict(self._db.execute("SELECT path, count(*) FROM edits WHERE hits = 1 GROUP BY path"))

    def unlocated(self) -> list[str]:
        return [place for (place,) in self._db.execute("SELECT place FROM edits WHERE hits = 0")]

    def sort_out(self) -> None:
        """Pile each row up for the file that has its place. A place that never moves can never be there twice."""
        for listed, packed in self._db.execute("SELECT places, rows FROM given"):
            positions = defaultdict(list)
            sql = "SELECT key, edits.path FROM json_each(?) CROSS JOIN edits ON place = value ORDER BY key"
            for position, path in self._db.execute(sql, [listed]):
                positions[path or _NEW].append(position)
            rows = unpack(packed)
            for path, chosen in positions.items():
                self.pile_up(path, rows.take(chosen))

    def pile_up(self, path: str, rows: pa.Table) -> None:
        self._db.execute("INSERT INTO piles VALUES (?, ?, ?, ?)", [path, len(rows), rows.nbytes, pack(rows)])

    def pile(self, path: str) -> Pile:
        sql = "SELECT coalesce(sum(count), 0), coalesce(sum(size), 0) FROM piles WHERE path = ?"
        return Pile(*self._db.execute(sql, [path]).fetchone())

    def rows_for(self, path: str) -> Iterator[pa.Table]:
        for (number,) in self._db.execute("SELECT rowid FROM piles WHERE path = ? ORDER BY 1", [path]).fetchall():
            yield unpack(self._db.execute("SELECT rows FROM piles WHERE rowid = ?", [number]).fetchone()[0])

    def new_rows(self) -> Iterator[pa.Table]:
        """Yield the rows whose places no file has."""
        return self.rows_for(_NEW)


class Rewrite:
    """One look at the files, and the changes that follow from it. Call ``swap``, then ``drop_old_versions``."""

    def __init__(self, files: RowFiles, edits: Edits, fence: Fence) -> None:
        self._files = files
        self._filesystem = files.filesystem
        self._edits = edits
        self.change = FileChange(files.filesystem, files.name, fence)
        files.sweep(fence)
        self._versions = files.versions()
        self.lacks_a_file = files.lacks_a_file(self._versions)
        self._live = live(self._versions)
        self._counts = {path: self._locate(version) for path, version in self._live.items()}
        #: Places that match several rows, and are left alone.
        self.repeated = edits.give_up_repeated()
        self._leaving = edits.located()
        self._with_edited: dict[tuple[str, str | None], bool] = {}

    @fault_point("files.locate")
    def _locate(self, version: Version) -> int:
        rows = 0
        for places in self._files.places(version):
            self._edits.locate(places, version.path)
            rows += len(places)
        return rows

    def _edited_in(self, version: Version) -> Iterator[str]:
        return chain.from_iterable(map(self._edits.among, self._files.places(version)))

    def _has_edited(self, version: Version) -> bool:
        if (which := (version.path, version.id)) not in self._with_edited:
            try:
                self._with_edited[which] = next(self._edited_in(version), None) is not None
            except InvalidError as error:
                raise unreadable(version, error) from None
        return self._with_edited[which]

    def check_old_versions(self) -> None:
        """Fail now, rather than after the swap, if one cannot be read."""
        for version in self._versions:
            if not version.is_current:
                self._has_edited(version)

    def _staying(self, path: str) -> int:
        return self._counts.get(path, 0) - self._leaving.get(path, 0)

    def _room(self, path: str, row_bytes: float) -> int:
        pile, old = self._edits.pile(path), self._live.get(path)
        size = pile.size + (old.size * self._staying(path) // max(self._counts[path], 1) if old else 0)
        rows = self._staying(path) + pile.rows
        return max(min(PART_ROWS - rows, int((PART_BYTES - size) / row_bytes)), 0 if rows else 1)

    def _share_out(self) -> set[str]:
        """Give new rows to parts that are rewritten anyway or empty, then to the last one, then to new ones."""
        first = [path for path in self._live if path in self._leaving or not self._counts[path]]
        paths = chain(first, list(self._live)[-1:], self._files.unused_paths(self._versions))
        path, used = next(paths), set()
        for rows in self._edits.new_rows():
            row_bytes = max(rows.nbytes / len(rows), 1)
            while len(rows):
                if room := self._room(path, row_bytes) if self._files.has_parts else len(rows):
                    self._edits.pile_up(path, rows.slice(0, room))
                    rows = rows.slice(room)
                    used.add(path)
                else:
                    path = next(paths)
        return used

    def swap(self, types: Callable[[], dict[str, pa.DataType]] = dict) -> None:
        """Draft the files that change, swap them in and read them back. ``types`` is called only for new rows."""
        self._edits.sort_out()
        paths = sorted({*self._leaving, *self._share_out()}, key=lambda path: (len(path), path))
        with self.change:
            for path in paths:
                self.change.draft(path, self._live.get(path), partial(self._fill, path, types))
            if paths and live(self._files.versions()) != self._live:
                raise ChangedError
            self.change.drop_checksums(self._live.keys() & paths, self._files.location)
            for path in paths:  # in turn, so that a stop leaves no gap among the parts
                self.change.swap([path])
        self._versions = self._files.versions()
        self.change.read_back(paths, now := live(self._versions))
        if any(now.get(path) != self._live.get(path) for path in (now.keys() | self._live.keys()).difference(paths)):
            raise ChangedError

    def _drop(self, places: list[str | None]) -> list[bool]:
        edited = self._edits.among(places)
        return [place in edited for place in places]

    def _fill(self, path: str, types: Callable[[], dict[str, pa.DataType]], new: IO[bytes]) -> None:
        old, added = self._live.get(path), self._edits.pile(path).rows
        format, key = self._files.format(path), self._files.key
        with self._filesystem.open_version(old) if old and old.size else nullcontext() as stream:
            format.rewrite(
                stream,
                new,
                key,
                DropByPlace(self._drop),
                Addition(types(), self._edits.rows_for(path)) if added else None,
            )
        new.seek(0)
        rows = written = removed = 0
        for places in format.places(new, key):
            edited = self._edits.among(places)
            rows += len(places)
            written += sum(edited.values())
            removed += len(edited) - sum(edited.values())
        if (rows, written, removed) != (self._staying(path) + added, added, 0):
            raise InvalidError(
                f"{self._filesystem.location(path)} would not give its rows back under the key {names(key)} as they "
                "were written, so they could not be deleted. Nothing was changed. Give the key the type that the file "
                "has."
            )
        self._counts[path], self._leaving[path] = rows, 0

    def _is_due(self, version: Version) -> bool:
        if version.is_current or version.is_delete_marker:
            return False
        replaced = self._live.get(version.path) if version.path in self.change.digests else None
        return (replaced is not None and replaced.id == version.id) or self._has_edited(version)

    def drop_old_versions(self) -> dict[Version, str]:
        """Delete the old versions that were replaced or that have an edited place. Returns those that stay, and why."""
        stuck: dict[Version, str] = {}
        before = live(self._versions)
        if due := list(filter(self._is_due, self._versions)):
            refused = self.change.drop(due)
            self._versions = self._files.versions()
            stuck = {each: refused.get(each, STILL_THERE) for each in self._versions if self._is_due(each)}
            if live(self._versions) != before:
                raise ChangedError
        self._drop_empty_parts(before)
        return stuck

    def left_in(self, stuck: dict[Version, str]) -> dict[str, str]:
        """Return the edited places that some versions still have, each with why its version stays."""
        return {place: why for version, why in stuck.items() for place in self._edited_in(version)}

    def _drop_empty_parts(self, now: dict[str, Version]) -> None:
        """Delete empty parts from the end, to leave no gap. The first stays, as does one over an old version."""
        older = {each.path for each in self._versions if not each.is_current}
        for path in reversed(list(dict.fromkeys(each.path for each in self._versions))[1:]):
            if not self.change.digests or path in older or path not in now or self._counts[path]:
                return
            if self.change.drop([now[path]]):  # one that stays does no harm
                return
