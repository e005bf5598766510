"""A small pipeline for the crash sweep, and what its stores really hold.

Its source, `people`, is itself a tracked table, so an erasure has to cross it to reach the target.
"""

import csv
import hashlib
from functools import cache

from cryptography.hazmat.primitives.ciphers.aead import AESGCM

from airflow_provider_dgs import Files, SqlTable
from airflow_provider_dgs.erasure import maintenance
from airflow_provider_dgs.erasure.deleter import delete
from airflow_provider_dgs.records.tables import to_rows, unpack
from tests.support import snapshots
from tests.support.crash_model import CHUNK

PIPELINE = ("read", "transform", "write")


class World:
    """The target is a table, with staging in the ledger; or a file, with staging in objects."""

    def __init__(self, new_rig, ledger, target, mode, folder):
        self.folder = folder.resolve() / "files"
        self.lake, self.objects = self.folder / "lake", self.folder / "staging"
        self.lake.mkdir(parents=True)
        self.is_file, self.mode = target == "file", mode
        self.rig = rig = new_rig(ledger, **({"staging_url": str(self.objects)} if self.is_file else {}))
        self.database = rig.warehouse
        for database in (rig.ledger_database, self.database):
            database.engine = cache(database.engine)  # they keep no connections, and take long to make
        key = {"dgs_id_column": "item"} if mode == "ids" else {"key": ["id"]}
        self.target = (
            Files(f"file://{self.lake}/out.csv", **key) if self.is_file else SqlTable("warehouse", "out", **key)
        )
        #: The item behind each row that a writer was given.
        self.items = {}
        self._handles = {}

    def save(self):
        """Returns a function that comes back to this moment."""
        restorers = [snapshots.of_database(each) for each in (self.rig.ledger_database, self.database)]
        restorers.append(snapshots.of_folder(self.folder))
        items, handles = dict(self.items), dict(self._handles)

        def restore():
            self.items, self._handles = dict(items), dict(handles)
            for each in restorers:
                each()

        return restore

    # Tasks

    def fill_source(self, people):
        values = ", ".join(f"({key}, '{name}')" for key, name in people.items())
        self.database.run(
            "CREATE TABLE IF NOT EXISTS raw (id integer, name text)",
            "DELETE FROM raw",
            f"INSERT INTO raw VALUES {values}",
        )
        handle = self.rig.read(SqlTable("warehouse", "raw"), subjects={"name": "name"})
        self.rig.write(handle, "people", task="fill", mode="replace")
        self._learn(handle, "source")

    def run(self, tasks, load):
        """Every load but the old one is a try of the same run."""
        for task in tasks:
            getattr(self, f"_{task}")("old" if load == "old" else "new", load)

    def _read(self, run, load):
        self._handles["read"] = self.rig.read(SqlTable("warehouse", "people"), run=run, chunk_size=CHUNK)

    def _transform(self, run, load):
        handle = self.rig.transform(
            lambda item: {**item, "load": load}, self._handles["read"], run=run, chunk_size=CHUNK
        )
        self._handles["transform"] = handle
        self._learn(handle, load)

    def _write(self, run, load):
        mode = "replace" if self.mode == "replace" else "upsert"
        self.rig.write(self._handles["transform"], self.target, run=run, mode=mode, chunk_size=CHUNK)

    def _delete(self, run, load):
        revoked = maintenance.get_revoked(self.rig.work("revoked", run), None)
        delete(self.rig.work("delete", run), revoked.model_dump())

    def _prune(self, run, load):
        self.rig.prune()

    def _learn(self, handle, load):
        self.items |= {(item["id"], item["name"], load): item["dgsId"] for item in self.rig.items(handle)}

    def erase(self, names):
        self.rig.ledger().erase({"name": sorted(names)})

    # Looking

    def fingerprint(self):
        """Of all that would outlast a kill now."""
        databases = [snapshots.contents(each) for each in (self.rig.ledger_database, self.database)]
        files = [(path, path.read_bytes()) for path in sorted(self.folder.rglob("*")) if path.is_file()]
        return hashlib.sha256(repr((databases, files)).encode()).hexdigest()

    def rows(self):
        if not self.is_file:
            return self.database.rows("out", "id, name, load") if self.database.has_table("out") else []
        return self._rows_in(self.lake.glob("out.csv"))

    def drafted_rows(self):
        return self._rows_in(path for path in self.lake.iterdir() if path.name != "out.csv")

    def _rows_in(self, paths):
        found = [row for path in paths for row in csv.DictReader(path.read_text().splitlines())]
        return sorted((int(row["id"]), row["name"], row["load"]) for row in found)

    def source_rows(self):
        return [(*row, "source") for row in self.database.rows("people", "id, name")]

    def staged(self):
        """Every payload that can still be read, whatever the ledger says of its item: the names, by id."""
        packed = []
        for batch, data, name, key in self.rig.sql("SELECT batch, data, object, object_key FROM dgs_chunks"):
            data, key = (each and self.rig.core.keyring.sealer.unseal(each) for each in (data, key))
            if data:
                packed.append(data)
            if name and key and (path := self.objects / batch / name).exists():
                packed.append(AESGCM(key).decrypt(bytes(12), path.read_bytes(), None))
        return {row["dgsId"]: row["name"] for data in packed for row in to_rows(unpack(data)) if "name" in row}
