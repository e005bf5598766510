"""Tests as a DAG's author would write them. test_kit.py runs them in a project of their own, in another process."""

import json
import logging
import os
import re
import subprocess
import warnings
from datetime import timedelta

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from airflow.providers.common.sql.operators.sql import SQLExecuteQueryOperator
from airflow.providers.standard.operators.hitl import ApprovalOperator
from airflow.sdk import DAG, BaseHook, Variable, task

from airflow_provider_dgs import DgsError, External, Files, PurgeTarget, SqlTable
from airflow_provider_dgs.maintenance import purge_dag
from airflow_provider_dgs.operators import DgsReaderOperator, DgsWriterOperator

ADDRESS = "kit@example.test"
KIT = {"email": ADDRESS}
Failed = pytest.fail.Exception


def shop_of(dgs, **options):
    shop = dgs.database("shop", "CREATE TABLE customers (id integer PRIMARY KEY, email varchar(80))", **options)
    shop.insert("customers", [{"id": 41, "email": ADDRESS}, {"id": 42, "email": "ada@example.test"}])
    return shop


def read(**options):
    people = {"subjects": {"email": "email", "customer": "id"}, "identifies": ["email", "customer"]}
    return DgsReaderOperator(task_id="read", source=SqlTable("shop", "customers"), **people, **options).output


def copy_to(target, **options):
    with DAG("copy") as dag:
        DgsWriterOperator(task_id="write", items=read(**options), target=target)
    return dag


def places_in(failure):
    assert "kit@" not in str(failure.value).lower()
    return {re.match("  (.*?) (has|could not) ", line)[1] for line in str(failure.value).splitlines()[1:-1]}


def test_quick_each_side_copy_is_found_and_named(dgs, tmp_path):
    other = dgs.database("other", "CREATE TABLE notes (note text, body json)")
    other.insert("notes", [{"note": "Rang KIT@example.test twice.", "body": {"to": [ADDRESS]}}])
    dgs.connect("down", {"conn_type": "sqlite", "host": str(tmp_path / "missing/no.db")})
    (tmp_path / "out").mkdir()
    (tmp_path / "out/all.csv").write_text(f"id;mail\n1;{ADDRESS}\n")
    (tmp_path / f"out/{ADDRESS}.txt").write_text(f"Dear {ADDRESS}")

    @task
    def leak(ti):
        ti.xcom_push("rows", [KIT])
        logging.getLogger("mine").info("Sending to %s", ADDRESS)

    with DAG("leaky") as dag:
        leak()
    dgs.run(dag)
    with pytest.raises(AssertionError, match="down could not be searched") as failure:
        dgs.assert_gone(KIT)
    assert places_in(failure) == {
        *("down", "log:leaky.leak", "xcom:leaky.leak", "other.notes:note", "other.notes:body.to"),
        *("tmp_path/out/all.csv:mail", "tmp_path/out/*:(content)", "tmp_path/out/*:(file name)"),
    }
    dgs.assert_gone(KIT, except_in=["down", "log", "xcom:leaky", "other.notes", "tmp_path/out/"])


def test_quick_someone_who_never_was_there_proves_nothing(dgs):
    shop = shop_of(dgs)
    assert dgs.find(KIT) == ["shop.customers:email"]
    shop.execute("DELETE FROM customers")
    dgs.assert_gone(KIT)
    for subjects in ({"email": [ADDRESS, "kti@example.test"]}, {"custmer": 41}):
        with pytest.raises(AssertionError, match="proves nothing"):
            dgs.assert_gone(subjects)
    with pytest.raises(DgsError, match="nobody to look for"):
        dgs.assert_gone({"email": "n/a"})


def test_quick_a_text_is_found_anywhere_and_never_shown(dgs, tmp_path):
    shop = shop_of(dgs)
    shop.execute("CREATE TABLE notes (note text, body json)")
    shop.insert("notes", [{"note": "Rang ZOË  BIRCH twice.", "body": {"to": ["Zoë Birch"]}}, {"note": "Ada Elm"}])
    (tmp_path / "all.csv").write_text("id;name\n1;zoë birch\n2;Ada Elm\n")
    (tmp_path / "totals.jsonl").write_text(json.dumps({"Zoë Birch": 1}) + "\n")
    (tmp_path / "zoë_birch.txt").write_text("Dear Zoe\u0308 Birch,")
    pq.write_table(pa.table({"people": [[{"name": "Zoë Birch"}]]}), tmp_path / "nested.parquet")
    with DAG("leaky") as dag:
        task(lambda: print("Zoë Birch") or {"name": "Zoë Birch"}, task_id="leak")()
    dgs.run(dag)
    with pytest.raises(AssertionError, match="csv:name has the text, in 1 row") as failure:
        dgs.assert_gone(KIT, texts=["Zoë Birch"], except_in="shop.customers")
    assert "birch" not in str(failure.value).lower()
    assert places_in(failure) == {
        *("log:leaky.leak", "xcom:leaky.leak", "shop.notes:note", "shop.notes:body.to", "tmp_path/all.csv:name"),
        *("tmp_path/totals.jsonl:*", "tmp_path/*:(content)", "tmp_path/nested.parquet:people.name"),
    }
    dgs.assert_gone(KIT, texts="Zoë Birch", except_in=["shop", "log", "xcom", "tmp_path"])


def test_quick_an_erased_text_is_gone_and_one_that_never_was_there_proves_nothing(dgs):
    shop = shop_of(dgs)
    shop.execute("ALTER TABLE customers ADD name text", "UPDATE customers SET name = 'Kit Birch' WHERE id = 41")
    dgs.run(purge_dag("purge", [PurgeTarget(SqlTable("shop", "customers"), subjects={"email": "email"})]))
    dgs.erase(KIT)
    dgs.assert_gone(KIT, texts=["Kit Birch"])
    with pytest.raises(AssertionError, match=r"proves nothing.* texts\[1\]\."):
        dgs.assert_gone(KIT, texts=["Kit Birch", "Kit Brich"])
    for texts in ("", [" "], ["1990-01-31"], 41):
        with pytest.raises(DgsError, match="a string with a letter"):
            dgs.assert_gone(KIT, texts=texts)


def test_quick_real_connections_are_out_of_reach_and_a_failed_task_says_why(dgs, monkeypatch):
    monkeypatch.setenv("AIRFLOW_CONN_LATE", os.environ["REAL_CONNECTION"])  # as load_dotenv() in a DAG's file does
    with DAG("wipe", default_args={"retries": 3}) as dag:
        for conn_id in ("warehouse", "late"):
            SQLExecuteQueryOperator(task_id=conn_id, conn_id=conn_id, sql="DELETE FROM customers")
    with pytest.raises(Failed, match=r"task wipe.late failed.*`late` isn't defined") as failure:
        dgs.run(dag)
    assert "wipe.warehouse failed" in str(failure.value)
    with pytest.raises(DgsError, match="scratch ledger"):
        dgs.connect("ledger", {"conn_type": "dgs"})
    monkeypatch.setenv("AIRFLOW__SECRETS__BACKEND", "airflow.secrets.local_filesystem.LocalFilesystemBackend")
    with pytest.raises(Failed, match="a secrets backend"):
        dgs.run(dag)


def test_a_real_folder_is_neither_written_nor_purged(dgs):
    shop_of(dgs)
    real = os.environ["REAL_FOLDER"]
    purging = purge_dag("purge", [PurgeTarget(Files(real), subjects={"email": "email"})])
    for dag in (copy_to(Files(f"{real}/new.csv", key="id")), purging):
        with pytest.raises(Failed, match="outside the test's tmp_path"):
            dgs.run(dag)
    with pytest.raises(Failed, match="needs a conn_id"):
        dgs.run(copy_to(Files("s3://exports/new.csv", key="id")))


@pytest.mark.parametrize("server", [None, "POSTGRES", "MARIADB"])
def test_a_clean_dag_passes_and_a_linked_id_is_sought(dgs, server):
    server = server and os.environ[f"SERVER_{server}"]
    shop_of(dgs, server=server)
    warehouse = dgs.database("warehouse", server=server)
    dgs.run(copy_to(SqlTable("warehouse", "customers", key="id")))
    assert dgs.erase(KIT)["outcome"] == "complete"
    dgs.assert_gone({**KIT, "customer": 41}, except_in="shop")
    assert warehouse.rows("SELECT id FROM customers WHERE email LIKE '%@%'") == [(42,)]
    warehouse.execute("CREATE TABLE visits (customer_id integer)", "INSERT INTO visits VALUES (41)")
    with pytest.raises(AssertionError) as failure:
        dgs.assert_gone(KIT)
    assert places_in(failure) == {"shop.customers:email", "shop.customers:id", "warehouse.visits:customer_id"}
    warehouse.execute("CREATE TABLE names (name varchar(80), body json)")
    warehouse.execute("""INSERT INTO names VALUES ('KIT BIRCH', NULL), (NULL, '{"by": "Kit Birch"}'), ('Ada', NULL)""")
    with pytest.raises(AssertionError) as failure:
        dgs.assert_gone(KIT, texts=["Kit Birch"], except_in=["shop", "warehouse.visits"])
    assert places_in(failure) == {"warehouse.names:name", "warehouse.names:body.by"}


def test_files_are_erased_in_tmp_path_and_in_a_named_folder(dgs, tmp_path, tmp_path_factory):
    shop_of(dgs)
    dgs.folder(named := tmp_path_factory.mktemp("named"))
    dgs.run(copy_to(Files(tmp_path / "shop.csv", key="id")))
    dgs.run(copy_to(Files(named, format="parquet", key="id"), expires_in=timedelta(days=1)))
    with pytest.raises(AssertionError, match=r"(?s)named0/part.*tmp_path/shop.csv:email"):
        dgs.assert_gone(KIT, except_in="shop")
    dgs.erase(KIT)
    dgs.assert_gone(KIT, except_in="shop")
    assert "ada@" in (tmp_path / "shop.csv").read_text()


def test_a_bucket_is_erased_and_searched(dgs):
    shop_of(dgs)
    dgs.connect("lake", os.environ["BUCKET_CONNECTION"])
    dgs.folder(url := os.environ["BUCKET_URL"], "lake")
    dgs.run(copy_to(Files(f"{url}/all.csv", conn_id="lake", key="id")))
    assert f"{url}/all.csv:email" in dgs.find(KIT)
    dgs.erase(KIT)
    dgs.assert_gone(KIT, except_in="shop")


def test_a_purge_reaches_the_source_under_another_ledger_id(dgs):
    shop = shop_of(dgs)
    target = PurgeTarget(SqlTable("shop", "customers"), subjects={"email": "email"})
    dgs.run(purge_dag("purge", [target], dgs_conn_id="second"))
    assert dgs.erase(KIT)["outcome"] == "complete"
    dgs.assert_gone(KIT)
    assert shop.rows("SELECT id FROM customers") == [(42,)]


def test_all_that_airflow_keeps_of_a_task_is_searched(dgs):
    with DAG("leaky") as dag:
        task(lambda: print(ADDRESS), task_id="prints")()
        task(lambda task: task.log.info(ADDRESS), task_id="logs")()
        task(lambda: subprocess.run(["echo", ADDRESS], check=True) and None, task_id="spawns")()
        task(lambda: Variable.set("last", json.dumps(KIT)), task_id="sets")()
        task(lambda to: None, task_id="takes")(ADDRESS)
        task(lambda: {"customer_id": 41}, task_id="returns")()
    dgs.run(dag)
    logs = {f"log:leaky.{name}" for name in ("prints", "logs", "spawns")}
    assert set(dgs.find(KIT)) == {*logs, "variable:last", "template:leaky.takes"}
    assert dgs.find({"customer": 41}) == ["xcom:leaky.returns"]


def test_the_next_test_has_nothing_of_the_last(dgs):
    assert dgs.find(KIT) == []
    with pytest.raises(Exception, match="isn't defined"):
        BaseHook.get_connection("shop")


def test_a_service_is_not_taken_for_empty(dgs):
    shop_of(dgs)
    with DAG("crm") as dag:
        task.dgs_writer(target=External("crm", key="id"))(lambda items: None).override(task_id="send")(read())
    dgs.run(dag)
    with pytest.raises(AssertionError, match="crm could not be searched"):
        dgs.assert_gone(KIT, except_in="shop")


def test_a_file_is_run_with_its_templates(dgs, tmp_path_factory):
    folder, warehouse = tmp_path_factory.mktemp("dags"), dgs.database("warehouse")
    (folder / "make.sql").write_text("CREATE TABLE {{ params.name }} (id integer)")
    (file := folder / "two.py").write_text(
        "from airflow.sdk import DAG\n"
        "from airflow.providers.common.sql.operators.sql import SQLExecuteQueryOperator as Sql\n"
        "for name in 'ab':\n"
        "    with DAG(name, params={'name': name}):\n"
        "        Sql(task_id='make', conn_id='warehouse', sql='make.sql')\n"
    )
    with pytest.raises(DgsError, match="Choose one with dag_id"):
        dgs.run(file)
    dgs.run(file, dag_id="b", conf={"name": "made"})
    with DAG("object", params={"name": "too"}) as dag:
        SQLExecuteQueryOperator(task_id="make", conn_id="warehouse", sql="make.sql")
    dag.fileloc = str(file)
    dgs.run(dag)
    assert warehouse.rows("SELECT * FROM made, too") == []
    (file := folder / "broken.py").write_text("import nowhere")
    with pytest.raises(Failed, match="No module named 'nowhere'"):
        dgs.run(file)


def test_a_failure_that_a_last_task_hides_and_a_wait_for_a_person_fail_the_test(dgs):
    with DAG("green") as dag:
        divided = task(lambda by: 1 / by, task_id="divide").expand(by=[1, 0])
        divided >> task(lambda: None, task_id="tidy", trigger_rule="all_done")()
    with pytest.raises(Failed, match=r"green.divide\[1\] failed. ZeroDivisionError"):
        dgs.run(dag)
    with DAG("asking") as dag:
        ApprovalOperator(task_id="ask", subject="Go on?")
    with pytest.raises(Failed, match="waits for a person"):
        dgs.run(dag)
    dgs.run(dag, mark_success_pattern="ask")


@pytest.mark.parametrize("folder", [ADDRESS, "email=kit%40example.test"])
def test_names_labels_and_warnings_are_searched(dgs, tmp_path, folder):
    (tmp_path / folder).mkdir()
    (tmp_path / folder / "orders.csv").write_text("total\n1\n")

    @task
    def keys(ti):
        ti.xcom_push(ADDRESS, 1)
        Variable.set(f"sent to {ADDRESS}", "yes")

    @task
    def warn():
        warnings.warn(f"{ADDRESS} has bounced", stacklevel=1)

    @task(map_index_template=ADDRESS)
    def label(number):
        pass

    with DAG("names") as dag:
        keys(), warn(), label.expand(number=[1])
    dgs.run(dag)
    places = {"xcom:names.keys", "variable:*", "log:names.warn", "template:names.label"}
    assert set(dgs.find(KIT)) >= {*places, "tmp_path/*:(file name)"}
