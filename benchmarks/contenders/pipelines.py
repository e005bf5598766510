"""The same job as two Airflow DAGs. Run as a script, it times one of them and writes the figures to a file."""

from __future__ import annotations

import json
import resource
import sys
from pathlib import Path
from typing import Any

from airflow.sdk import DAG, task

from airflow_provider_dgs import SqlTable
from airflow_provider_dgs.operators import DgsReaderOperator, DgsWriterOperator

FIELDS = ["id", "email", "name", "country", "visits", "balance", "joined", "active"]

with DAG("tracked") as tracked:
    read = DgsReaderOperator(task_id="read", source=SqlTable("data", "customers"), subjects={"email": "email"})

    @task.dgs_transform(per="chunk")
    def shout(table: Any) -> Any:
        import pyarrow.compute as pc

        return table.set_column(2, "name", pc.utf8_upper(table["name"]))

    DgsWriterOperator(task_id="write", items=shout(read.output), target=SqlTable("data", "target", key=["id"]))

with DAG("untracked") as untracked:

    @task
    def copy() -> None:
        from airflow.providers.postgres.hooks.postgres import PostgresHook

        hook = PostgresHook("data")
        rows = hook.get_records(f"SELECT {', '.join(FIELDS)} FROM customers")
        hook.insert_rows("target", [(*row[:2], row[2].upper(), *row[3:]) for row in rows], FIELDS, executemany=True)

    copy()

with DAG("warm_up") as warm_up:
    task(task_id="nothing")(lambda: None)()

if __name__ == "__main__":
    warm_up.test()  # the first run in a process also starts Airflow's API, which is no part of either job
    run = {"tracked": tracked, "untracked": untracked}[sys.argv[1]].test()
    if run.state != "success":
        raise SystemExit("The DAG failed.")
    instances = run.get_task_instances()
    seconds = (max(ti.end_date for ti in instances) - min(ti.start_date for ti in instances)).total_seconds()
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    Path(sys.argv[2]).write_text(json.dumps({"seconds": seconds, "megabytes": peak / 1e6}))
