"""What a scan of a tracked run's target leaves behind: its rows' keys, and the codes for their fingerprints."""

from __future__ import annotations

import json
import sqlite3
from collections.abc import Iterator, Mapping, Sequence
from itertools import starmap
from typing import NamedTuple

import pyarrow as pa

from airflow_provider_dgs.ledger.copies.lookup import RecordedCopy
from airflow_provider_dgs.ledger.copies.tombstones import StoredItem
from airflow_provider_dgs.ledger.ledger import Ledger
from airflow_provider_dgs.ledger.writing import Fingerprints
from airflow_provider_dgs.ownership import owners
from airflow_provider_dgs.records import fingerprints
from airflow_provider_dgs.records.fingerprints import Recipe
from airflow_provider_dgs.stores.tracking import Scanned, Scanner


class SpooledRow(NamedTuple):
    place: str | None
    #: As a JSON list: the key that it names in each source, or null.
    keys: str
    written: bool | None
    blank: bool
    #: What its fingerprint is made from.
    codes: bytes


def _spooled(place: str | None, keys: str, written: int | None, blank: int, codes: bytes) -> SpooledRow:
    return SpooledRow(place, keys, None if written is None else bool(written), bool(blank), codes)


class Spool:
    """Keeps a scan's result, so that the target is busy only while it is read, and repeated keys show.

    Past a few megabytes it goes to a file without a name.
    """

    def __init__(self) -> None:
        self._db = sqlite3.connect("")
        self._db.execute("PRAGMA cache_size = -32000")
        self._db.execute("CREATE TABLE rows (place TEXT, keys TEXT, written, blank, codes)")
        self._db.execute("CREATE TABLE orphans (link TEXT, place TEXT, sources, PRIMARY KEY (link, place))")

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

    def every(self, size: int) -> Iterator[list[SpooledRow]]:
        return self._rows("1", size)

    def keyed(self, size: int) -> Iterator[list[SpooledRow]]:
        return self._rows("place IS NOT NULL AND place NOT IN repeats", size)

    def repeated(self, size: int) -> Iterator[list[SpooledRow]]:
        return self._rows("place IN repeats", size)

    def keyless(self, size: int) -> Iterator[list[SpooledRow]]:
        return self._rows("place IS NULL", size)

    def _rows(self, condition: str, size: int) -> Iterator[list[SpooledRow]]:
        cursor = self._db.execute(f"SELECT * FROM rows WHERE {condition} ORDER BY rowid")
        while found := cursor.fetchmany(size):
            yield list(starmap(_spooled, found))

    def add_orphans(self, orphans: Sequence[tuple[str, str, int]]) -> None:
        """Note rows that name a missing source row: each one's link, its place, and how many sources it does have."""
        self._db.executemany("INSERT INTO orphans VALUES (?, ?, ?)", orphans)

    def orphans_with(self, links: Sequence[str]) -> list[tuple[str, int, SpooledRow]]:
        sql = """SELECT link, sources, rows.* FROM orphans JOIN rows USING (place)
                 WHERE link IN (SELECT value FROM json_each(?))"""
        return [(link, count, _spooled(*row)) for link, count, *row in self._db.execute(sql, [json.dumps(links)])]

    def close(self) -> None:
        self._db.close()


class RowCodes:
    """Fingerprints rows that are scanned before their items have ids. The first rows decide which columns tell.

    :param linking: The columns that have the sources' keys.
    """

    def __init__(self, ledger: Ledger, target: Scanner, linking: Sequence[str]) -> None:
        self._key = owners.fingerprint_key(ledger)
        self.recipe = Recipe()
        if (first_rows := target.sample(fingerprints.CHOICE_ROWS)) is not None:
            chosen = fingerprints.choose_recipe(
                first_rows, target.key, target.columns(), set(linking).difference(target.key)
            )
            self.recipe = chosen._replace(rest=None, is_whole=False)

    def of(self, rows: pa.Table) -> list[bytes]:
        return fingerprints.reduce(self.recipe, rows) if self.recipe.columns else []

    def fingerprints(self, codes: Sequence[bytes], items: Sequence[int]) -> Fingerprints:
        """Seal some rows' codes for their items. If a row has none, as after a change since the scan, none is made."""
        return (
            Fingerprints(self.recipe, fingerprints.encrypt(self._key, codes, items)) if all(codes) else Fingerprints()
        )

    def changed(self, copies: Sequence[RecordedCopy], codes: Mapping[str, bytes]) -> dict[RecordedCopy, str | None]:
        """Find the copies whose rows may no longer match their fingerprints, each with the right one if it is known."""
        alike = [copy for copy in copies if codes[copy.place] and copy.write.recipe == self.recipe]
        now = self.fingerprints([codes[copy.place] for copy in alike], [copy.item for copy in alike]).values or ()
        fresh = dict(zip(alike, now, strict=True))
        return {
            copy: fresh.get(copy)
            for copy in copies
            if copy.fingerprint and not (copy in fresh and fingerprints.are_equal(copy.fingerprint, fresh[copy]))
        }

    def bears_out(self, codes: bytes, copy: StoredItem | RecordedCopy) -> bool | None:
        """Whether a row has a copy's values in the telling columns that have one name in both, if there are any."""
        if not (codes and copy.recipe and copy.fingerprint):
            return None
        return fingerprints.shares_values(self._key, self.recipe, codes, copy.recipe, copy.fingerprint, copy.item)
