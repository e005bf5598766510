"""Find repeated keys among the items that a writer is given."""

from __future__ import annotations

import json
import sqlite3
from collections.abc import Sequence

from airflow_provider_dgs.model.errors import InvalidError, names
from airflow_provider_dgs.model.places import Location


class SeenKeys:
    """Past a few megabytes they go to a file without a name."""

    def __init__(self, key: Sequence[str], location: Location) -> None:
        self._key = key
        self._location = location
        self._db = sqlite3.connect("")
        self._db.execute("PRAGMA cache_size = -32000")
        self._db.execute("CREATE TABLE seen (key TEXT PRIMARY KEY) WITHOUT ROWID")

    def add(self, keys: Sequence[str]) -> None:
        try:
            self._db.execute("INSERT INTO seen SELECT value FROM json_each(?)", [json.dumps(keys)])
        except sqlite3.IntegrityError:
            raise InvalidError(
                f"The key {names(self._key)} is repeated among the items for {self._location}, so one "
                "would overwrite another. Remove the repeats in a transform, choose a longer key, or use dgs_id_column."
            ) from None

    def close(self) -> None:
        self._db.close()
