"""One DAG hands batches to another, through Asset events."""

import uuid

import pytest
from airflow.sdk import Asset, AssetAlias, task

from airflow_provider_dgs import SqlTable
from airflow_provider_dgs.example_dags import shop_data
from airflow_provider_dgs.hooks import DgsHook
from airflow_provider_dgs.operators import DgsFilterOperator, DgsReceiverOperator
from tests.support.asset_events import run_on, sent_by
from tests.support.dags import read, write

AGENCY = {"dgs.context": "crm", "dgs.custodian": "agency"}


@pytest.fixture
def asset():
    return Asset(f"asset_{uuid.uuid4().hex}")


@pytest.mark.extended
def test_queued_events_are_all_taken_unless_only_the_latest_run_is_wanted(shop, asset):
    def note(context, result):
        context["outlet_events"][asset].extra = {"own": "kept"}

    with shop.dag() as sending:
        shards = read(SqlTable("shop", "people", where="country = '{{ dag_run.conf.country }}'"), shards=2)
        task.dgs_transform(task_id="send", outlets=[asset], post_execute=note)(lambda item: item).expand(item=shards)
    events = sent_by(*(shop.run(sending, conf={"country": country}) for country in ("SE", "DE")))
    assert [(extra["own"], len(extra["dgs_handles"])) for extra in events.values()] == [("kept", 1)] * 4

    with shop.dag(params=AGENCY) as receiving:
        everything = DgsReceiverOperator(task_id="all").output
        write(everything, "everyone")
        write(everything, "again")
        write(DgsReceiverOperator(task_id="latest", asset=asset, latest_only=True).output, "latest")
        write(DgsReceiverOperator(task_id="other", asset=Asset("other")).output, "everyone", "empty", mode="replace")
    run = run_on(shop, receiving, events)
    assert shop.warehouse.column("everyone", "id") == shop.warehouse.column("again", "id") == [1, 2, 3, 4]
    assert shop.warehouse.column("latest", "id") == [2, 4]
    assert run.tasks["other"] == run.tasks["empty"] == "skipped"
    receivers = [event.task_id for event in shop.ledger().history(range(1, 50)) if event.status == "RECEIVED"]
    assert sorted(receivers) == ["all"] * 4 + ["latest"] * 2

    one_shard = next(iter(events.values()))["dgs_handles"][0]["batch"]
    shop.ledger_database.run(f"UPDATE dgs_batches SET expires_at = 0 WHERE id = '{one_shard}'")
    with shop.dag(params=AGENCY) as late:
        write(DgsReceiverOperator(task_id="rest", skip_expired=True).output, "rest")
    run_on(shop, late, events)
    assert shop.warehouse.column("rest", "id") == [2, 4]


def test_what_cannot_be_received_fails_or_skips_the_task(shop, asset, failures):
    bare, alias = Asset(f"{asset.name}_bare"), AssetAlias(f"{asset.name}_alias")

    def through_alias(context, result):
        context["outlet_events"][alias].add(asset)

    with shop.dag() as sending:
        write(read(outlets=[alias], inlets=[asset], post_execute=through_alias), outlets=[bare])
    events = sent_by(shop.run(sending))
    shop.ledger_database.run("UPDATE dgs_batches SET expires_at = 0")
    with shop.dag(default_args=failures.default_args) as receiving:
        DgsReceiverOperator(task_id="expired", asset=alias)
        DgsReceiverOperator(task_id="bare", asset=bare)
        DgsReceiverOperator(task_id="lenient", asset=alias, skip_expired=True)
    assert run_on(shop, receiving, events, expect="failed").tasks["lenient"] == "skipped"
    assert f"task 'read' of DAG '{sending.dag_id}', run" in failures.refusal("expired")
    assert "skip_expired=True" in failures.refusal("expired")
    assert "carries a batch" in failures.refusal("bare")
    assert set(shop.run(receiving).tasks.values()) == {"skipped"}

    shop.ledger_database.run("UPDATE dgs_batches SET expires_at = 1e12")
    with shop.dag(params={"dgs.context": "ads"}, default_args=failures.default_args) as foreign:
        DgsReceiverOperator(task_id="foreign")
        DgsFilterOperator(task_id="unknown", items=[], filter_id="{{ 'none' }}")
    run_on(shop, foreign, events, expect="failed")
    assert "context 'crm'" in failures.refusal("foreign")
    assert "no filter 'none'" in failures.refusal("unknown")


@pytest.mark.extended
def test_the_example_hands_over_masked_customers_and_erasure_follows(new_site):
    from airflow_provider_dgs.example_dags import shop_agency, shop_hand_over

    site = new_site("sqlite")
    shop_data.create()
    run_on(site, shop_agency.dag, sent_by(site.run(shop_hand_over.dag)))
    wanted = site.shop.column("customers WHERE country IN ('DE', 'NL')", "id")
    assert site.warehouse.rows("agency_audience", "id, email") == [(each, "***@example.test") for each in wanted]
    assert "task 'load_criteria' of DAG 'shop_hand_over'" in DgsHook().filter_history()[0].who
    site.erase(customer=wanted[0])
    assert site.warehouse.column("agency_audience", "id") == wanted[1:]
