"""Later rows in real DAG runs, whose tasks find the writers with `Blank` by themselves."""

from datetime import timedelta

import pytest
from airflow.sdk import DAG, task, task_group

from airflow_provider_dgs.hooks import DgsHook
from airflow_provider_dgs.model.errors import RetryableError
from airflow_provider_dgs.operators import DgsWriterOperator
from airflow_provider_dgs.operators.downstream import blank_writers
from tests.support.blanking import INVOICES, KIT, REFUND, SUBJECTS, mentions_kit, open_shop, totals
from tests.support.dags import read, write
from tests.support.interleaving import once


@pytest.mark.extended
def test_a_nightly_reload_with_a_transform_a_second_writer_and_a_retry(site, monkeypatch, capfd):
    seen = []

    @task.dgs_transform
    def tidy(item):
        seen.append(item)
        return {**item, "email": item["email"].lower()}

    def fail():
        raise RetryableError("The network is down.")

    with open_shop(site).dag() as dag:
        rows = tidy(read("invoices", **SUBJECTS))
        write(rows, INVOICES, mode="replace", retries=1, retry_delay=timedelta(0)) >> write(rows, "marketing")
    site.run(dag)
    site.erase(email=KIT)
    site.shop.run(REFUND)
    seen.clear()
    once(monkeypatch, "writer.written", before=fail)
    run = site.run(dag)
    assert run.xcom("write_invoices") == {"in": 5, "out": 2, "dropped": 0, "removed": 0, "blanked": 3}
    assert (totals(site.warehouse), totals(site.warehouse, "marketing")) == (totals(site.shop), {2: 20, 4: 4})
    outputs = [seen, site.warehouse.rows("invoices"), list(map(run.xcom, run.tasks))]
    assert not mentions_kit(outputs)
    assert KIT not in "".join(capfd.readouterr())
    site.maintain()
    assert DgsHook().requests() == []


@pytest.mark.extended
def test_shards_in_a_task_group_and_an_expanded_writer(new_site):
    site = open_shop(new_site("sqlite"))
    site.ledger().erase({"email": KIT})

    @task.dgs_transform(per="all", frame="dicts")
    def join(invoices, rates):
        return [{**row, "total": row["total"] * rates[0]["rate"], "dgsId_rate": rates[0]["dgsId"]} for row in invoices]

    site.shop.run("CREATE TABLE rates AS SELECT 1 AS rate")
    with site.dag() as dag:
        shards, rates = read("invoices", shards=3, **SUBJECTS), read("rates", "rates")

        @task_group
        def each(shard):
            write(join(shard, rates), INVOICES)

        each.expand(shard=shards)
        copy = INVOICES.model_copy(update={"table": "copy"})
        DgsWriterOperator.partial(task_id="write_copy", target=copy).expand(items=shards)
    site.run(dag)
    assert totals(site.warehouse) == totals(site.warehouse, "copy") == totals(site.shop)
    assert not mentions_kit([site.warehouse.rows("invoices"), site.warehouse.rows("copy")])
    assert site.ledger_database.run("SELECT * FROM dgs_batch_waits") == []


def test_only_tasks_whose_items_can_reach_the_writer_keep_revoked_rows():
    @task.dgs_transform
    def step(item):
        return item

    @task
    def choose(handle):
        return handle

    with DAG("wiring") as dag:
        rows = read("invoices", **SUBJECTS)
        earlier = step.override(task_id="earlier")(read("leads", "leads"))
        kept = step.override(task_id="kept", retain=True)(read("sums", "sums"))
        earlier >> write([choose(step(rows)), kept], INVOICES)
        template = "{{ ti.xcom_pull('pulled') }}"
        read("old", "pulled") >> DgsWriterOperator(task_id="templated", items=[rows, template], target=INVOICES)
    waiting = {each.task_id: sorted(found) for each in dag.tasks if (found := blank_writers(each))}
    assert waiting == {
        "read": ["templated", "write_invoices"],
        "step": ["write_invoices"],
        "choose": ["write_invoices"],
        "pulled": ["templated"],
    }
