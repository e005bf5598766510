"""The DAG file of the real Airflow. Personal values come from a file, so that the source holds none."""

import os
import signal
import time
from datetime import timedelta
from pathlib import Path

from airflow.sdk import DAG, Asset, task
from airflow.sdk.exceptions import AirflowFailException

from airflow_provider_dgs import SqlQuery, SqlTable
from airflow_provider_dgs.governance import product_dag
from airflow_provider_dgs.maintenance import maintenance_dag
from airflow_provider_dgs.operators import (
    DgsReaderOperator,
    DgsReceiverOperator,
    DgsStatusUpdaterOperator,
    DgsWriterOperator,
)

SHARED = {"params": {"dgs.context": "crm"}}
BY_EMAIL = {"email": "email"}

maintenance = maintenance_dag(schedule=None)


def marker():
    return Path(os.environ["MARKER_FILE"]).read_text()


def write(items, table, key="id", **options):
    return DgsWriterOperator(task_id=table, items=items, target=SqlTable("warehouse", table, key=key), **options)


@task.dgs_transform
def annotate(item):
    return {**item, "note": f"about {item['email']}"}


@task.dgs_transform
def stumble(item, error):
    raise {"plain": ValueError, "airflow": AirflowFailException}[error](f"cannot handle {item}")


with DAG("marked", user_defined_macros={"marker": marker}, **SHARED):
    people = DgsReaderOperator(task_id="read", source=SqlTable("shop", "people"), subjects=BY_EMAIL).output
    write(annotate(people), "by_email", key="email")
    write(people, "checked")
    write(people, "mistyped")
    where = SqlTable("shop", "people", where="email = '{{ marker() }}'")
    one = DgsReaderOperator(task_id="where", source=where, subjects=BY_EMAIL).output
    stumble.partial(item=one).expand(error=["plain", "airflow"])
    sources = {
        "parameters": SqlQuery("shop", "SELECT * FROM people WHERE email = :who", parameters={"who": "{{ marker() }}"}),
        "bad_where": SqlTable("shop", "people", where="id = '{{ marker() }}'"),
        "bad_parameters": SqlQuery(
            "shop", "SELECT * FROM people WHERE id = :who", parameters={"who": "{{ marker() }}"}
        ),
    }
    for name, source in sources.items():
        DgsReaderOperator(task_id=name, source=source, subjects=BY_EMAIL, dgs_conn_id="dgs_files")

with DAG("revoking", **SHARED):
    leavers = DgsReaderOperator(task_id="read", source=SqlTable("shop", "guests", where="id <= 2")).output
    stayers = DgsReaderOperator(task_id="stayers", source=SqlTable("shop", "guests", where="id > 2")).output
    revoke = DgsStatusUpdaterOperator(task_id="revoke", items=leavers, status="REVOKED")
    write([leavers, stayers], "guests") >> revoke >> write([leavers, stayers], "late")

with DAG("reported", **SHARED):
    visitors = DgsReaderOperator(task_id="read", source=SqlTable("shop", "guests"), subjects={"visitor": "id"})
    write(visitors.output, "visitors")

HANDED = Asset("handed")

with DAG("sending", **SHARED):
    DgsReaderOperator(task_id="read", source=SqlTable("shop", "guests"), shards=2, outlets=[HANDED])

with DAG("receiving", schedule=[HANDED], params={"dgs.context": "crm", "dgs.custodian": "agency"}):
    write(DgsReceiverOperator(task_id="receive", asset=HANDED).output, "handed")


def die_at_the_third_row(context):
    """SIGKILL the first try when the warehouse has two rows, and the ledger has been told of the third."""
    from airflow_provider_dgs.stores.sql.rows import KeyedRows

    if context["ti"].try_number == 1:
        real, calls = KeyedRows.write, []

        def write_or_die(*args, **kwargs):
            if len(calls) == 2:
                os.kill(os.getpid(), signal.SIGKILL)
            calls.append(real(*args, **kwargs))

        KeyedRows.write = write_or_die


for kind, ledger, store in (("postgresql", "dgs_default", "warehouse"), ("sqlite", "dgs_sqlite", "lite")):
    with DAG(f"killed_{kind}", default_args={"dgs_conn_id": ledger}, **SHARED) as dag:
        guests = DgsReaderOperator(task_id="read", source=SqlTable("shop", "guests"), subjects={"guest": "id"})
        DgsWriterOperator(
            task_id="write",
            items=guests.output,
            target=SqlTable(store, "retried", key="id"),
            chunk_size=1,
            pre_execute=die_at_the_third_row,
            # Long enough never to come: the test looks at the two rows first, and then starts the retry.
            retries=1,
            retry_delay=timedelta(days=1),
        )


def wait_for_answers(context):
    """Keep the asking process alive until it is answered, which is the soonest that an answer can come."""
    while not Path(os.environ["MARKER_FILE"]).with_name("answered").exists():
        time.sleep(0.1)


products = product_dag(schedule=None, notifiers=[wait_for_answers], dgs_conn_id="dgs_products")

with DAG("members", default_args={"dgs_conn_id": "dgs_products"}):
    write(DgsReaderOperator(task_id="read", source=SqlTable("shop", "guests")).output, "members")

for ledger in ("dgs_sqlite", "dgs_files", "dgs_products"):
    globals()[ledger] = maintenance_dag(f"maintain_{ledger}", None, dgs_conn_id=ledger)
