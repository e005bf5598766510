"""The components on real databases, without Airflow's cost for each task."""

import itertools
from functools import cached_property

from upath import UPath

from airflow_provider_dgs import SqlTable
from airflow_provider_dgs.context_ledger import ContextLedger
from airflow_provider_dgs.erasure import maintenance
from airflow_provider_dgs.erasure.deleter import delete
from airflow_provider_dgs.ledger.ledger import Ledger
from airflow_provider_dgs.ledger.settings import LedgerSettings
from airflow_provider_dgs.model.errors import RetryableError
from airflow_provider_dgs.model.items import Actor
from airflow_provider_dgs.pipeline.read import ReadOptions, read
from airflow_provider_dgs.pipeline.transform import TransformOptions, transform
from airflow_provider_dgs.pipeline.write.writer import WriteOptions, write
from airflow_provider_dgs.records.tables import to_rows
from airflow_provider_dgs.runtime.workspace import Workspace
from tests.support.databases import SECRET


def settings_for(database, **settings):
    url, settings = database.url, {"subject_secret": SECRET, **settings}
    if database.kind == "sqlite":
        return LedgerSettings(backend="sqlite", host=url.database, **{"may_create": True, **settings})
    where = {"host": url.host, "port": url.port, "login": url.username, "password": url.password}
    return LedgerSettings(database=url.database, **where, **settings)


class Rig:
    """Each call is a task of a new run, unless `task` and `run` say otherwise. Handles are dicts, as in XCom."""

    def __init__(self, ledger_database, new_store, **settings):
        self.ledger_database = ledger_database
        self.core = Ledger(settings_for(ledger_database, **settings))
        self.new_store = new_store
        #: By connection id. Tests may add to it, or point an id elsewhere.
        self.databases = {}
        #: The fsspec options of object stores, by connection id.
        self.storage = {}
        #: The `ConnectionSettings` of other connections, by id.
        self.connections = {}
        self._runs = itertools.count(1)

    def close(self):
        self.core.close()

    @cached_property
    def shop(self):
        return self.databases.setdefault("shop", self.new_store())

    @cached_property
    def warehouse(self):
        return self.databases.setdefault("warehouse", self.new_store())

    def engine(self, conn_id):
        if conn_id not in self.databases and conn_id not in ("shop", "warehouse"):
            raise RetryableError(f"The connection {conn_id!r} is not defined.")
        return (self.databases.get(conn_id) or getattr(self, conn_id)).engine()

    def path(self, url, conn_id=None):
        return UPath(url, **(self.storage[conn_id] if conn_id else {}))

    def settings(self, conn_id):
        if conn_id not in self.connections:
            raise RetryableError(f"The connection {conn_id!r} is not defined.")
        return self.connections[conn_id]

    def work(self, task="task", run=None, context="crm", map_index=-1):
        actor = Actor(context, "airflow", "dag", run or f"run{next(self._runs)}", task, map_index)
        return Workspace(self.core, self, actor)

    def ledger(self, context="crm"):
        return ContextLedger(self.work("hook", context=context))

    def _split(self, task, options):
        own = {name: options.pop(name) for name in ("task", "run", "context", "map_index") if name in options}
        return self.work(**{"task": task, **own})

    def read(self, source, items=None, **options):
        """`source` may be the name of a table in the shop."""
        work = self._split("read", options)
        source = SqlTable("shop", source) if isinstance(source, str) else source
        handles = [handle.model_dump() for handle in read(work, source, ReadOptions(**options), items)]
        return handles if "shards" in options else handles[0]

    def transform(self, function, *inputs, **options):
        work = self._split("transform", options)
        return transform(work, inputs, function, TransformOptions(**options)).model_dump()

    def write(self, items, target, **options):
        """`target` may be the name of a table in the warehouse with the key `id`."""
        work = self._split("write", options)
        target = SqlTable("warehouse", target, key=["id"]) if isinstance(target, str) else target
        return write(work, items, target, WriteOptions(**options))

    def items(self, handle):
        """The live items of some batches, as dicts."""
        work = self.work(context=(handle if isinstance(handle, dict) else handle[0])["context"])
        return [row for batch in work.open(handle) for table in batch.live() for row in to_rows(table)]

    def ids(self, handle):
        return [item["dgsId"] for item in self.items(handle)]

    def delete(self, **options):
        """Get the revoked items of all contexts, and delete their copies."""
        work = self.work("delete")
        return delete(work, maintenance.get_revoked(work, None).model_dump(), **options)

    def prune(self, delay=1e-6):
        return maintenance.prune(self.work("prune"), None, delay)

    def erase(self, **subjects):
        """Erase, and delete what that revokes."""
        self.ledger().erase(subjects)
        return self.delete()

    def sql(self, statement, **params):
        """Run a statement on the ledger's tables, and return its rows if it has any."""
        with self.core._db.write() as tx:
            wants_rows = statement.lstrip().upper().startswith("SELECT")
            return [tuple(row) for row in tx.rows(statement, **params)] if wants_rows else tx.run(statement, **params)

    def expire_staging(self):
        """As if the staging hours had passed."""
        self.sql("UPDATE dgs_batches SET expires_at = 0")

    def lapse_leases(self):
        self.sql("UPDATE dgs_writes SET lease_until = 0")
