"""Bad input fails the task with its cause, and writes nothing."""

import signal
import traceback
from datetime import timedelta

import pytest
from airflow.sdk import task
from airflow.sdk.exceptions import AirflowTaskTimeout

from airflow_provider_dgs import SqlTable
from airflow_provider_dgs.hooks.ledger_access import LedgerAccess
from tests.support.dags import PEOPLE, add_people, read, write


@pytest.fixture
def retrying(failures):
    return {**failures.default_args, "retries": 1, "retry_delay": timedelta(0)}


def assert_nothing_written(site):
    assert not site.warehouse.has_table("people")
    assert LedgerAccess().ledger.overview.summary(None)["resources"] == []


@pytest.mark.extended
def test_a_missing_connection_is_named_and_retried_since_a_secrets_backend_may_be_down(shop, failures, retrying):
    with shop.dag(default_args=retrying) as dag:
        read(task_id="ledger", dgs_conn_id="no_ledger")
        read(SqlTable("no_shop", "people"), "source")
        write(read(), SqlTable("no_warehouse", "people", key="id"), "target")
    shop.run(dag, expect="failed")
    for name, conn_id in {"ledger": "no_ledger", "source": "no_shop", "target": "no_warehouse"}.items():
        assert f"{conn_id!r} is not defined" in str(failures[name])
        assert failures.tries[name] == 2
    assert "dgs init" in str(failures["ledger"])
    assert_nothing_written(shop)


def test_a_connection_of_the_wrong_type_is_refused(shop, failures):
    with shop.dag(default_args=failures.default_args) as dag:
        read(task_id="ledger", dgs_conn_id="shop")
        read(SqlTable("dgs_default", "people"), "source")
    shop.run(dag, expect="failed")
    assert "needs the type 'dgs'" in failures.refusal("ledger")
    assert "is not SQL" in failures.refusal("source")


@pytest.mark.extended
def test_missing_tables_and_fields_and_bad_keys_are_named_and_not_retried(site, failures, retrying):
    add_people(site)
    with site.dag(default_args=retrying) as dag:
        read("persons", "table")
        read(task_id="subject", subjects={"email": "mail"})
        read(SqlTable("shop", "people", columns=["name"]), "column")
        people = read()
        write(people, task_id="key", key="number")
        write(people, task_id="repeated", key="country")
        write(people, SqlTable("warehouse", "people"), "keyless")
    site.run(dag, expect="failed")
    causes = {"table": "'persons'", "subject": "'mail'", "column": "'name'", "key": "'number'"}
    for name, cause in (causes | {"repeated": "'country' is repeated", "keyless": "dgs_id_column"}).items():
        assert cause in failures.refusal(name)
    assert set(failures.tries.values()) == {1}
    assert_nothing_written(site)


@pytest.mark.extended
def test_edited_and_foreign_handles_are_refused(shop, failures, new_ledger):
    shop.connect("other_ledger", new_ledger("sqlite").connection("dgs"))
    with shop.dag() as reading:
        read()
        read(SqlTable("shop", "people", where="id = 1"), "other")
    run = shop.run(reading)
    handle = run.xcom("read")
    edits = {
        "count": {**handle, "count": 1},
        "batch": {**handle, "batch": run.xcom("other")["batch"]},
        "shortened": {name: value for name, value in handle.items() if name != "kind"},
        "replaced": "people",
        "rows": [{"id": 1, "email": PEOPLE[0]}],
    }
    with shop.dag(default_args=failures.default_args) as dag:
        for name, edited in edits.items():
            write([handle, edited], task_id=name)
        write(handle, task_id="foreign", dgs_conn_id="other_ledger")
    shop.run(dag, expect="failed")
    for name in edits:
        assert "edited" in failures.refusal(name)
    assert "another ledger" in failures.refusal("foreign")
    assert_nothing_written(shop)


@pytest.mark.extended
def test_an_expired_handle_says_which_task_to_clear(shop, failures):
    with shop.dag(default_args=failures.default_args) as dag:
        people = read()
        wait = task(lambda: shop.ledger_database.run("UPDATE dgs_batches SET expires_at = 0"), task_id="wait")()
        people >> wait >> write(people)
    shop.run(dag, expect="failed")
    assert f"task 'read' of DAG {dag.dag_id!r} has expired" in failures.refusal("write_people")
    assert_nothing_written(shop)


@pytest.mark.extended
def test_a_result_without_parents_is_refused_with_the_remedy(shop, failures):
    @task.dgs_transform(per="all")
    def forget(table):
        return table.drop_columns("dgsId")

    with shop.dag(default_args=failures.default_args) as dag:
        write(forget(read()))
    shop.run(dag, expect="failed")
    assert "dgsParents" in failures.refusal("forget")
    assert_nothing_written(shop)


@pytest.mark.sampled
@pytest.mark.parametrize("kind", ["postgresql", "sqlite"])
def test_a_changed_secret_is_refused_without_showing_either(new_site, failures, kind):
    site = add_people(new_site(kind, subject_secret="first-value"))
    site.ledger()
    site.connect("changed", site.ledger_database.connection("dgs", subject_secret="second-value"))
    with site.dag(default_args={**failures.default_args, "dgs_conn_id": "changed"}) as dag:
        write(read())
    site.run(dag, expect="failed")
    assert "subject_secret" in failures.refusal("read")
    assert "-value" not in failures.refusal("read")
    assert_nothing_written(site)


def test_a_timeout_does_not_log_the_error_that_it_interrupts(shop, failures):
    with shop.dag(default_args=failures.default_args) as dag:

        @task.dgs_transform
        def slow(item):
            try:
                int(item["email"])
            except ValueError:
                signal.raise_signal(signal.SIGALRM)  # as Airflow's timer does

        slow.override(execution_timeout=timedelta(hours=1))(read())
    shop.run(dag, expect="failed")
    assert isinstance(failures["slow"], AirflowTaskTimeout)
    assert "@example.test" not in "".join(traceback.format_exception(failures["slow"]))
