"""The same job as several Airflow DAGs. Run as a script, it times one of them and writes the figures to a file."""

from __future__ import annotations

import gc
import json
import os
import sys
import tempfile
from pathlib import Path
from typing import Any

from airflow.sdk import DAG, task

from airflow_provider_dgs import SqlTable
from airflow_provider_dgs.operators import DgsReaderOperator, DgsWriterOperator

FIELDS = ["id", "email", "name", "country", "visits", "balance", "joined", "active"]
GOVERNED = {"dgs.context": "benchmark"}
DLT_SETTINGS = {
    "RUNTIME__DLTHUB_TELEMETRY": "false",
    "PROVIDERS__ENABLE_AIRFLOW_SECRETS": "false",
    "DESTINATION__POSTGRES__CREDENTIALS__PASSWORD": "unused",  # it insists on one, even if the server asks for none
    "DATA_WRITER__DISABLE_COMPRESSION": "true",
    "DATA_WRITER__FILE_MAX_ITEMS": "100000",  # it loads several files at a time
}


def shout_chunk(table: Any) -> Any:
    import pyarrow.compute as pc

    return table.set_column(2, "name", pc.utf8_upper(table["name"]))


def shout_item(item: dict[str, Any]) -> dict[str, Any]:
    return {**item, "name": item["name"].upper()}


def track(shout: Any, **subjects: Any) -> None:
    subjects = subjects or {"subjects": {"email": "email"}}
    read = DgsReaderOperator(task_id="read", source=SqlTable("data", "customers"), **subjects)
    DgsWriterOperator(task_id="write", items=shout(read.output), target=SqlTable("data", "target", key=["id"]))


@task
def insert_rows() -> None:
    from airflow.providers.postgres.hooks.postgres import PostgresHook

    hook = PostgresHook("data")
    rows = hook.get_records(f"SELECT {', '.join(FIELDS)} FROM customers")
    hook.insert_rows("target", [(*row[:2], row[2].upper(), *row[3:]) for row in rows], FIELDS, executemany=True)


@task
def load_with_dlt() -> None:
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(DLT_SETTINGS, DLT_DATA_DIR=folder)
        import dlt
        from dlt.sources.sql_database import sql_table

        url = os.environ["BENCHMARK_URL"]
        source = sql_table(url, "customers", backend="pyarrow", chunk_size=50_000).add_map(shout_chunk)
        pipeline = dlt.pipeline("benchmark", destination=dlt.destinations.postgres(url), dataset_name="public")
        pipeline.run(source, table_name="target", write_disposition="append", loader_file_format="csv")


@task
def pipe() -> None:
    """The server does the transform, and Python never parses a row."""
    import psycopg

    url, fields = os.environ["BENCHMARK_URL"], ", ".join(FIELDS).replace("name", "upper(name)")
    with (
        psycopg.connect(url) as source,
        psycopg.connect(url) as target,
        source.cursor().copy(f"COPY (SELECT {fields} FROM customers) TO STDOUT (FORMAT binary)") as rows,
        target.cursor().copy("COPY target FROM STDIN (FORMAT binary)") as sink,
    ):
        block = bytearray()
        for row in rows:
            block += row
            if len(block) >= 1 << 16:
                sink.write(block)
                block = bytearray()
        sink.write(block)


with DAG("tracked", params=GOVERNED) as tracked:
    track(task.dgs_transform(per="chunk")(shout_chunk))

with DAG("identifies", params=GOVERNED) as identifies:
    two_kinds = {"email": "email", "customer": "id"}
    track(task.dgs_transform(per="chunk")(shout_chunk), subjects=two_kinds, identifies=list(two_kinds))

with DAG("per_item", params=GOVERNED) as per_item:
    track(task.dgs_transform(per="item")(shout_item))

with DAG("untracked") as untracked:
    insert_rows()

with DAG("dlt") as with_dlt:
    load_with_dlt()

with DAG("copy") as copy:
    pipe()

with DAG("warm_up") as warm_up:
    task(task_id="nothing")(lambda: None)()

if __name__ == "__main__":
    sys.path.append(str(Path(__file__).parents[1]))
    from harness.measuring import peak_megabytes

    warm_up.test()  # the first run in a process also starts Airflow's API, which is no part of any job
    gc.freeze()  # nor is scanning that API's objects, which takes most of a second whenever the collector does
    run = {dag.dag_id: dag for dag in (tracked, identifies, per_item, untracked, with_dlt, copy)}[sys.argv[1]].test()
    if run.state != "success":
        raise SystemExit("The DAG failed.")
    instances = run.get_task_instances()
    seconds = (max(ti.end_date for ti in instances) - min(ti.start_date for ti in instances)).total_seconds()
    Path(sys.argv[2]).write_text(json.dumps({"seconds": seconds, "megabytes": peak_megabytes()}))
