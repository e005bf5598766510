"""Stores that only users' code reaches."""

import itertools
import sqlite3
from contextlib import closing

from airflow_provider_dgs import External, Resource
from airflow_provider_dgs.erasure import maintenance
from airflow_provider_dgs.erasure.deleter import delete_external
from airflow_provider_dgs.model.fault_points import fault_point
from airflow_provider_dgs.pipeline.read import ReadOptions, read_function
from airflow_provider_dgs.pipeline.write.external import write_external
from airflow_provider_dgs.pipeline.write.writer import WriteOptions
from tests.support.writing import stage


class Service:
    """An `External` whose records are in a dict, with the functions that a DAG author would write for it."""

    def __init__(self, rig, key=None, name="crm"):
        self.rig, self.target, self.records = rig, External(name, key=key), {}
        self._ids = itertools.count(901)

    def put(self, rows):
        self.records.update({row["id"]: row["name"] for row in rows})

    @fault_point("crm.create")
    def create(self, rows):
        for row in rows:
            self.records[new := next(self._ids)] = row["name"]
            yield new

    def remove(self, keys):
        for key in keys:
            self.records.pop(key, None)

    def exists(self, keys):
        return [key for key in keys if key in self.records]

    def write(self, items, function=None, run=None, **options):
        """`items` is a handle or some dicts. Returns their ids."""
        handle = items if isinstance(items, dict) else stage(self.rig, items)
        function = function or (self.put if self.target.key == ("id",) else self.create)
        self.counts = write_external(self.rig.work("push", run), handle, self.target, function, WriteOptions(**options))
        return self.rig.ids(handle)

    def delete(self, function=None, **options):
        work = self.rig.work("remove")
        revoked = maintenance.get_revoked(work, None).model_dump()
        options = {"exists": self.exists, **options}
        return delete_external(work, revoked, self.target, function or self.remove, **options)

    def read(self, function, items=None, source=None, **options):
        work = self.rig.work("pull")
        return read_function(work, source or self.target, function, ReadOptions(**options), items)[0].model_dump()


#: The file that each connection id leads to.
SHELVES = {}


class Shelf(Resource):
    """Records in a SQLite file, reached without the provider's own SQL."""

    kind = "shelf"

    def _run(self, sql, *values):
        with closing(sqlite3.connect(f"file:{SHELVES[self.conn_id]}?mode=rw", uri=True)) as db, db:
            return db.execute(sql, values).fetchall()

    def locate(self):
        self._run("SELECT 1 FROM shelf")
        return str(SHELVES[self.conn_id])

    def read(self):
        return [{"id": key, "text": text} for key, text in self._run("SELECT * FROM shelf ORDER BY 1")]

    @fault_point("shelf.write")
    def write(self, records):
        for record in records:
            self._run("REPLACE INTO shelf VALUES (?, ?)", record["id"], record.get("text"))

    def delete(self, keys):
        for key in keys:
            self._run("DELETE FROM shelf WHERE id = ?", key)

    def exists(self, keys):
        return [key for key in keys if self._run("SELECT 1 FROM shelf WHERE id = ?", key)]


def new_shelf(path, conn_id="shelf", kind=Shelf):
    with closing(sqlite3.connect(path)) as db:
        db.execute("CREATE TABLE shelf (id PRIMARY KEY, text)")
    SHELVES[conn_id] = path
    return kind(conn_id=conn_id, key=["id"])
