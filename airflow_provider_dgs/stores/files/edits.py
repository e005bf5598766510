"""The removals and writes that are due in some files of rows. Past a few megabytes they go to a file without a name."""

from __future__ import annotations

import json
import sqlite3
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import pyarrow as pa

from airflow_provider_dgs.records.tables import pack, unpack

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
        """So that another look at them can be taken."""
        self._db.execute("UPDATE edits SET path = NULL, hits = 0")
        self._db.execute("DELETE FROM piles")

    def among(self, places: Sequence[str | None]) -> dict[str, bool]:
        """Those of the places that are edited, and whether each is written rather than removed."""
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
        """How many rows leave each file, if only to come back changed."""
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
        """The rows whose places no file has."""
        return self.rows_for(_NEW)
