"""Run DAGs in Airflow, against a ledger, a shop and a warehouse."""

import os
import uuid
from pathlib import Path

from airflow.models.xcom import XComModel
from airflow.sdk import DAG, timezone
from airflow.utils.session import create_session

from airflow_provider_dgs.erasure.inspection.passes import inspect_requests
from airflow_provider_dgs.hooks import DgsHook
from airflow_provider_dgs.hooks.ledger_access import LedgerAccess
from airflow_provider_dgs.maintenance import maintenance_dag
from airflow_provider_dgs.model.items import Actor

#: Airflow runs only DAGs that it finds in its folder. The one file there hands it this one.
current = None
_FILE = '"""An airflow dag."""\nfrom tests.support import site\n\ndag = site.current\n'


def work_of(context):
    return LedgerAccess().workspace(Actor(context, "airflow"), None)


def inspect_stores():
    """The step of maintenance without which no request closes, for a test that runs no whole DAG for it."""
    inspect_requests(work_of("maintenance"))


class Run:
    def __init__(self, dag_run):
        self.state = str(dag_run.state.value if hasattr(dag_run.state, "value") else dag_run.state)
        self.dag_id, self.run_id, self.logical_date = dag_run.dag_id, dag_run.run_id, dag_run.logical_date
        #: By task id, or by (task id, map index) for mapped tasks.
        self.tasks = {
            ti.task_id if ti.map_index < 0 else (ti.task_id, ti.map_index): str(getattr(ti.state, "value", ti.state))
            for ti in dag_run.get_task_instances()
        }

    def xcom(self, task_id, map_index=-1):
        with create_session() as session:
            where = {"dag_id": self.dag_id, "run_id": self.run_id, "task_id": task_id, "map_index": map_index}
            return XComModel.deserialize_value(session.query(XComModel).filter_by(key="return_value", **where).one())


class Site:
    def __init__(self, home, monkeypatch, ledger_database, shop, warehouse, extras):
        self.home = Path(home)
        self.ledger_database, self.shop, self.warehouse = ledger_database, shop, warehouse
        self._monkeypatch = monkeypatch
        self.connect("dgs_default", ledger_database.connection("dgs", **extras))
        self.connect("shop", shop.connection())
        self.connect("warehouse", warehouse.connection())
        self._maintenance = None

    def connect(self, conn_id, connection):
        self._monkeypatch.setenv(f"AIRFLOW_CONN_{conn_id.upper()}", connection)

    def ledger(self, context="crm"):
        return DgsHook().ledger(context)

    def dag(self, **arguments):
        """A DAG with an id of its own, in the context `crm` unless `params` are given."""
        return DAG(f"dag_{uuid.uuid4().hex[:8]}", **{"params": {"dgs.context": "crm"}, **arguments})

    def run(self, dag, *, expect="success", conf=None, again=None):
        """`again` is an earlier run to clear and repeat under the same run id."""
        global current
        current = dag
        (self.home / "dags").mkdir(exist_ok=True)
        (self.home / "dags" / "current.py").write_text(_FILE)
        when = again.logical_date if again else timezone.utcnow()
        run = Run(dag.test(run_conf=conf, logical_date=when, run_after=when))
        for name in [name for name in os.environ if name.startswith("AIRFLOW_CTX_")]:
            del os.environ[name]  # or later commands would pass for the last task's
        assert run.state == expect, run.tasks
        return run

    def maintain(self, expect="success"):
        self._maintenance = self._maintenance or maintenance_dag(f"maintenance_{uuid.uuid4().hex[:8]}")
        return self.run(self._maintenance, expect=expect)

    def erase(self, **subjects):
        """Erase, and run the maintenance DAG."""
        self.ledger().erase(subjects)
        return self.maintain()
