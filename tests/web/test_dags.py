"""The tabs of DAGs and tasks."""

import re

import pytest
from airflow.sdk import task
from airflow.sdk.exceptions import AirflowFailException

from airflow_provider_dgs import PurgeTarget, SqlTable, track
from airflow_provider_dgs.hooks import DgsHook
from airflow_provider_dgs.hooks.ledger_access import LedgerAccess
from airflow_provider_dgs.operators import (
    DgsFilterOperator,
    DgsPurgeOperator,
    DgsReaderOperator,
    DgsWriterOperator,
)
from tests.support.dags import PEOPLE, read
from tests.support.web import got, text_of


def nodes(response):
    return re.findall(r'<text class="title"[^>]*>(.*?)</text>', response.text)


@pytest.mark.extended
def test_a_governed_dag_shows_its_context_counts_and_flow(loaded, admin):
    answer = admin.get(f"/dgs/dags/{loaded.dag.dag_id}")
    assert "Data governance is enabled for 3 of 3 tasks" in text_of(answer)
    assert "crm airflow 4 0 4 0 0 0" in text_of(answer)
    assert sorted(nodes(answer)) == ["people", "people", "read", "shout", "write_people"]
    assert answer.text.count('<path class="edge') == 4


def test_a_dag_without_governed_tasks_is_red(shop, admin):
    with shop.site.dag() as dag:
        task(lambda: None, task_id="plain")()
    run = shop.site.run(dag)
    assert 'class="label bad">Data governance is disabled' in admin.get(f"/dgs/dags/{dag.dag_id}").text
    page = admin.get(f"/dgs/dags/{dag.dag_id}/tasks/plain", params={"run_id": run.run_id, "map_index": "{MAP_INDEX}"})
    assert "This task is not governed" in text_of(page)


def test_tasks_that_never_reached_the_ledger_count_too(shop, admin):
    class Mine(DgsReaderOperator):
        pass

    with shop.site.dag(params={"dgs.context": "fresh"}) as dag:
        Mine(task_id="read", source=SqlTable("shop", "people"), dgs_conn_id="elsewhere")
    shop.site.run(dag, expect="failed")
    found = got(admin, f"/dags/{dag.dag_id}")
    assert (found["governed"], found["other_ledgers"]) == (True, ["elsewhere"])
    assert [context["name"] for context in found["contexts"]] == ["fresh"]
    assert "read Failed" in text_of(admin.get(f"/dgs/dags/{dag.dag_id}"))


def test_a_task_shows_what_it_registered_dropped_stored_and_deleted(loaded, admin):
    def shown(run, task_id):
        found = got(admin, f"/dags/{run.dag_id}/tasks/{task_id}", run_id=run.run_id)
        return found["outcome"]["counts"], {each["action"]: each["items"] for each in found["events"]}

    maintenance = loaded.site.erase(email=PEOPLE[0])
    assert shown(maintenance, "delete") == ({"removed": 1, "deleted": 1}, {"removed": 1, "verified": 1})
    run = loaded.site.run(loaded.dag)
    assert shown(run, "read") == ({"in": 4, "out": 3, "dropped": 1, "read": 4}, {"registered": 4, "suppressed": 1})
    assert shown(run, "write_people") == ({"in": 3, "out": 3, "dropped": 0}, {"stored": 3, "superseded": 3})
    assert shown(loaded.run, "write_people")[1] == {"stored": 4}

    page = admin.get(f"/dgs/dags/{run.dag_id}/tasks/read", params={"run_id": run.run_id})
    registered, suppressed = (
        link.replace("&amp;", "&") for link in re.findall(r'href="([^"]*action=[^"]*)', page.text)
    )
    assert "Item 9 Revoked" in text_of(admin.get(suppressed))
    assert "Item 10 Registered Item 11 Registered 2 to 3 of 4" in text_of(admin.get(f"{registered}&limit=2&offset=1"))


@pytest.mark.extended
def test_mapped_instances_are_shown_together_and_alone(shop, admin):
    DgsHook().load_filters(
        {"filterID": "se", "cardinality": 1, "type": "*", "source": "country", "pattern": "SE", "action": "ALLOW"}
    )
    with shop.site.dag() as dag:
        kept = DgsFilterOperator.partial(task_id="keep", filter_id="se").expand(items=read(shards=2, chunk_size=1))
        DgsWriterOperator(task_id="write", items=kept.output, target=SqlTable("warehouse", "swedes", key="id"))
    run = shop.site.run(dag)
    path = f"/dags/{dag.dag_id}/tasks/keep"
    counts = [got(admin, path, run_id=run.run_id, **index)["outcome"]["counts"] for index in ({}, {"map_index": 1})]
    assert [(each["in"], each["out"], each["discarded"]) for each in counts] == [(4, 2, 2), (2, 0, 2)]
    assert "2 out, 2 discarded" in text_of(admin.get(f"/dgs/dags/{dag.dag_id}"))
    read_page = got(admin, f"/dags/{dag.dag_id}/tasks/read", run_id=run.run_id)
    where = {"run_id": run.run_id, "action": "registered", "resource_id": read_page["events"][0]["resource_id"]}
    paged = got(admin, f"/dags/{dag.dag_id}/tasks/read/items", limit=2, offset=1, **where)
    assert ([each["id"] for each in paged["entries"]], paged["total_entries"]) == ([10, 11], 4)


def test_a_tracked_operator_is_governed_and_its_own_errors_are_not_kept(shop, admin):
    warehouse, fails = shop.site.warehouse, []

    def copy():
        warehouse.run("INSERT OR REPLACE INTO copied SELECT id, email FROM people")
        if fails:
            raise AirflowFailException(f"Bad row {PEOPLE[0]}")

    warehouse.run("CREATE TABLE copied (id integer PRIMARY KEY, email text)")
    source, target = (SqlTable("warehouse", name, key="id") for name in ("people", "copied"))
    with shop.site.dag() as dag:
        track(task(copy)(), reads=source, writes=target, on="id", overwrites=True)
    shop.site.run(dag)
    answer = admin.get(f"/dgs/dags/{dag.dag_id}")
    assert "enabled for 1 of 1 task" in text_of(answer)
    assert nodes(answer) == ["copy", "people", "copied"]
    fails.append(True)
    shop.site.run(dag, expect="failed")
    assert [each["cause"] for each in got(admin, "/failures")["entries"]] == [
        "AirflowFailException was raised. See the task's log."
    ]
    fails.clear()
    del vars(dag.get_task("copy"))["execute"]  # which takes track() off
    shop.site.run(dag)
    assert "Data governance is disabled" in text_of(admin.get(f"/dgs/dags/{dag.dag_id}"))


def test_a_purge_shows_what_it_removed(shop, admin):
    with shop.site.dag() as dag:
        DgsPurgeOperator(task_id="purge", targets=PurgeTarget(SqlTable("shop", "people"), subjects={"email": "email"}))
    shop.site.ledger().erase({"email": PEOPLE[0]})
    run = shop.site.run(dag)
    page = text_of(admin.get(f"/dgs/dags/{dag.dag_id}/tasks/purge", params={"run_id": run.run_id}))
    assert re.search(r"Purged 1 untracked rows Resource Rows removed \S*people 1", page)


@pytest.mark.extended
def test_old_outcomes_are_pruned_but_not_a_tasks_latest(loaded, admin):
    latest = loaded.site.run(loaded.dag)
    with LedgerAccess().ledger._db.write() as tx:
        tx.run("UPDATE dgs_outcomes SET began_at = began_at - 31 * 86400")
    loaded.site.maintain()
    old, new = (got(admin, f"/dags/{run.dag_id}/tasks/read", run_id=run.run_id) for run in (loaded.run, latest))
    assert (old["outcome"], len(old["events"])) == (None, 1)
    assert new["outcome"]["state"] == "succeeded"


def test_the_tab_agrees_with_airflow_and_shows_no_other_runs_counts(shop, admin):
    def shown(**query):
        tasks = got(admin, path, **query)["tasks"]
        return {
            each["task_id"]: (each["state"], each["outcome"] and each["outcome"]["counts"].get("out")) for each in tasks
        }

    path = f"/dags/{shop.dag.dag_id}"
    shop.site.shop.run("DROP TABLE people")
    run = shop.site.run(shop.dag, expect="failed")
    assert shown() == {task_id: (state, None) for task_id, state in run.tasks.items()}
    page = admin.get(f"/dgs{path}")
    assert re.findall(r'<g class="task (\w+)', page.text) == ["failed", "upstream_failed", "upstream_failed"]
    assert "4 out" not in text_of(page)
    assert set(shown(run_id=shop.run.run_id).values()) == {("success", 4)}

    instance = f"/api/v2{path}/dagRuns/{shop.run.run_id}/taskInstances/shout"
    assert admin.patch(instance, json={"new_state": "failed"}).status_code == 200
    assert shown(run_id=shop.run.run_id)["shout"] == ("failed", None)
    page = text_of(admin.get(f"/dgs{path}/tasks/shout", params={"run_id": shop.run.run_id}))
    assert re.search("shout Failed .* the last try that reached the ledger, which succeeded", page)
