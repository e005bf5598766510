"""Keep a scan's result, so that the target is held only while it is read, and repeated keys show."""

from __future__ import annotations

import json
import sqlite3
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from airflow_provider_dgs.stores.tracking import Scanned


class Row(NamedTuple):
    place: str | None
    #: As a JSON list: the key that it names in each source, or null.
    keys: str
    written: bool | None
    blank: bool
    #: What its fingerprint is made from.
    codes: bytes


class Spool:
    """Past a few megabytes it goes to a file without a name."""

    def __init__(self) -> None:
        self._db = sqlite3.connect("")
        self._db.execute("PRAGMA cache_size = -32000")
        self._db.execute("CREATE TABLE rows (place TEXT, keys TEXT, written, blank, codes)")

    def add(self, rows: Scanned, keys: Sequence[Sequence[str | None]], codes: Sequence[bytes]) -> None:
        texts = map(json.JSONEncoder().encode, zip(*keys, strict=True))
        values = zip(rows.places, texts, rows.written, rows.blank, codes or [b""] * len(rows.places), strict=True)
        self._db.executemany("INSERT INTO rows VALUES (?, ?, ?, ?, ?)", values)

    def seal(self) -> None:
        self._db.execute("CREATE INDEX by_place ON rows (place)")
        self._db.execute("CREATE TABLE repeats (place TEXT PRIMARY KEY)")
        self._db.execute(
            "INSERT INTO repeats SELECT place FROM rows WHERE place IS NOT NULL GROUP BY place HAVING count(*) > 1"
        )

    def lacking(self, places: Sequence[str]) -> list[str]:
        sql = "SELECT value FROM json_each(?) WHERE NOT EXISTS (SELECT 1 FROM rows WHERE place = value)"
        return [place for (place,) in self._db.execute(sql, [json.dumps(places)])]

    def every(self, size: int) -> Iterator[list[Row]]:
        return self._rows("1", size)

    def keyed(self, size: int) -> Iterator[list[Row]]:
        return self._rows("place IS NOT NULL AND place NOT IN repeats", size)

    def repeated(self, size: int) -> Iterator[list[Row]]:
        return self._rows("place IN repeats", size)

    def keyless(self, size: int) -> Iterator[list[Row]]:
        return self._rows("place IS NULL", size)

    def _rows(self, condition: str, size: int) -> Iterator[list[Row]]:
        cursor = self._db.execute(f"SELECT * FROM rows WHERE {condition} ORDER BY rowid")
        while found := cursor.fetchmany(size):
            yield [
                Row(place, keys, None if w is None else bool(w), bool(b), codes) for place, keys, w, b, codes in found
            ]

    def close(self) -> None:
        self._db.close()
