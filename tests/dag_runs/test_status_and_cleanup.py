"""The Status Updater, Get Revoked Items, the Deleter and Prune in a user's own DAG."""

from datetime import timedelta

import pytest
from airflow.models.asset import AssetEvent
from airflow.sdk import DAG, task
from airflow.utils.session import create_session

from airflow_provider_dgs import DgsError, NewItem, SqlTable, Status
from airflow_provider_dgs.operators import (
    DgsDeleterOperator,
    DgsGetRevokedItemsOperator,
    DgsPruneOperator,
    DgsStatusUpdaterOperator,
)
from tests.support.dags import PEOPLE, copy_dag, read, write

TRACKED = SqlTable("warehouse", "people", key="id", dgs_id_column="item")


def clean_up(after=None, **options):
    revoked = DgsGetRevokedItemsOperator(task_id="revoked", **options)
    if after is not None:
        after >> revoked
    return DgsDeleterOperator(task_id="delete", items=revoked.output)


@pytest.mark.extended
def test_revoking_a_batch_deletes_what_was_derived_from_it_and_stops_it(shop):
    with shop.dag() as dag:
        swedes = read(SqlTable("shop", "people", where="country = 'SE'"), "swedes")
        others = read(SqlTable("shop", "people", where="country <> 'SE'"), "others")
        revoke = DgsStatusUpdaterOperator(task_id="revoke", items=swedes, status=Status.REVOKED)
        write(task.dgs_transform(lambda item: item, task_id="same")([swedes, others])) >> revoke
        write([revoke.output, others], "later")
        clean_up(revoke)
    assert shop.run(dag).xcom("delete")["copies"] == 2
    assert shop.warehouse.column("people", "id") == shop.warehouse.column("later", "id") == [2, 4]


@pytest.mark.extended
def test_a_retained_batch_flows_on_and_outlives_an_erasure(shop):
    with shop.dag() as dag:
        people = read(subjects={"email": "email"})
        derived = task.dgs_transform(lambda item: item, task_id="same")(people)
        write(DgsStatusUpdaterOperator(task_id="retain", items=derived, status="retained").output, "kept")
        write(people)
    shop.run(dag)
    shop.erase(email=PEOPLE[0])
    assert shop.warehouse.column("kept", "email") == PEOPLE
    assert shop.warehouse.column("people", "email") == PEOPLE[1:]


def test_asserting_deletion_takes_the_users_word_and_touches_no_row(shop):
    with shop.dag() as dag:
        people = read()
        write(people, TRACKED) >> DgsStatusUpdaterOperator(task_id="gone", items=people, status="DELETED")
    shop.run(dag)
    ids = shop.warehouse.column("people", "item")
    assert list(shop.ledger().statuses(ids).values()) == [Status.DELETED] * 4
    assert shop.ledger().history(ids[:1])[-1].action == "asserted"


@pytest.mark.extended
def test_ids_come_from_a_template_from_mapped_tasks_and_from_expand(shop):
    ledger = shop.ledger()
    ids = ledger.register([NewItem() for _ in range(7)])
    with shop.dag() as dag:
        DgsStatusUpdaterOperator(task_id="templated", ids="{{ dag_run.conf.ids }}", status="{{ dag_run.conf.status }}")
        lists = task(lambda one: [one], task_id="lists").expand(one=ids[2:4])
        DgsStatusUpdaterOperator(task_id="collected", ids=lists, status=Status.RETAINED)
        DgsStatusUpdaterOperator.partial(task_id="mapped", status=Status.DELETED).expand(ids=ids[4:6])
    shop.run(dag, conf={"ids": ids[:2], "status": "REVOKED"})
    found = ledger.statuses(ids)
    assert [found[one] for one in ids] == [*["REVOKED"] * 2, *["RETAINED"] * 2, *["DELETED"] * 2, "REGISTERED"]


@pytest.mark.extended
def test_wrong_ids_and_statuses_are_refused_and_change_nothing(shop, failures):
    (item,) = shop.ledger().register([NewItem()])
    with shop.dag(default_args=failures.default_args) as dag:
        DgsStatusUpdaterOperator(task_id="unknown", ids=[item, 999], status="REVOKED")
        DgsStatusUpdaterOperator(task_id="text", ids=[item, PEOPLE[0]], status="REVOKED")
        DgsStatusUpdaterOperator(task_id="none", ids=task(lambda: None, task_id="nothing")(), status="REVOKED")
        DgsStatusUpdaterOperator(task_id="stored", ids=[item], status="STORED")
    shop.run(dag, expect="failed")
    assert "999" in failures.refusal("unknown")
    assert "ids are positive integers" in failures.refusal("text")
    assert "ids are positive integers" in failures.refusal("none")
    assert "REVOKED, RETAINED or DELETED" in failures.refusal("stored")
    assert shop.ledger().statuses([item]) == {item: Status.REGISTERED}


@pytest.mark.parametrize("given", [{}, {"items": [], "ids": []}])
def test_the_status_updater_needs_items_or_ids_but_not_both(given):
    with DAG("either"), pytest.raises(DgsError, match="either items or ids"):
        DgsStatusUpdaterOperator(task_id="t", status="REVOKED", **given)


def test_plain_and_mapped_revocations_update_the_asset_and_retention_does_not(shop):
    first, second, third = shop.ledger().register([NewItem() for _ in range(3)])
    with shop.dag() as dag:
        DgsStatusUpdaterOperator(task_id="plain", ids=[first], status="REVOKED")
        DgsStatusUpdaterOperator.partial(task_id="mapped", status="REVOKED").expand(ids=[second])
        DgsStatusUpdaterOperator(task_id="retain", ids=[third], status="RETAINED")
    shop.run(dag)
    with create_session() as session:
        events = session.query(AssetEvent).filter_by(source_dag_id=dag.dag_id)
        assert sorted(event.source_task_id for event in events) == ["mapped", "plain"]


@pytest.mark.extended
def test_expired_items_are_deleted_only_in_the_tasks_context_unless_all_are_asked_for(shop):
    with shop.dag() as load:
        for context in ("crm", "sales"):
            expiring = read(task_id=context, dgs_context=context, expires_in=timedelta(0))
            write(expiring, context, dgs_context=context)
    shop.run(load)
    assert shop.warehouse.column("crm", "email") == PEOPLE
    for all_contexts, left in ((False, PEOPLE), (True, [])):
        with shop.dag() as dag:
            clean_up(all_contexts=all_contexts)
        shop.run(dag)
        assert (shop.warehouse.rows("crm"), shop.warehouse.column("sales", "email")) == ([], left)


@pytest.mark.extended
def test_preview_and_fail_above_delete_nothing_until_the_run_allows_it(shop, failures):
    shop.run(copy_dag(shop, subjects={"email": "email"}))
    shop.ledger().erase({"email": PEOPLE[:2]})
    with shop.dag(default_args=failures.default_args) as dag:
        revoked = DgsGetRevokedItemsOperator(task_id="revoked").output
        options = {"preview": "{{ dag_run.conf.preview }}", "fail_above": "{{ dag_run.conf.most }}"}
        DgsDeleterOperator(task_id="delete", items=revoked, **options)
    assert shop.run(dag, conf={"preview": True, "most": 2}).xcom("delete")["copies"] == 2
    shop.run(dag, conf={"preview": False, "most": 0}, expect="failed")
    assert "more than fail_above=0" in failures.refusal("delete")
    shop.run(dag, conf={"preview": "maybe", "most": 2}, expect="failed")
    assert "preview must be True or False" in failures.refusal("delete")
    assert shop.warehouse.column("people", "email") == PEOPLE
    shop.run(dag, conf={"preview": False, "most": 2})
    assert shop.warehouse.column("people", "email") == PEOPLE[2:]


@pytest.mark.extended
def test_the_deleter_leaves_items_that_are_not_revoked(shop):
    with shop.dag() as dag:
        people = read()
        write(people) >> DgsDeleterOperator(task_id="delete", items=people)
    assert shop.run(dag).xcom("delete")["copies"] == 0
    assert shop.warehouse.column("people", "email") == PEOPLE


def test_prune_takes_its_own_contexts_items_once_its_delay_has_passed(shop):
    own, other = (shop.ledger(context).register([NewItem()])[0] for context in ("crm", "sales"))
    shop.ledger().set_status([own, other], Status.DELETED)
    with shop.dag() as dag:
        patient = DgsPruneOperator(task_id="patient", prune_delay=timedelta(hours=1))
        patient >> DgsPruneOperator(task_id="eager", prune_delay="{{ 0.000001 }}")
    run = shop.run(dag)
    assert [run.xcom(name)["pruned"] for name in ("patient", "eager")] == [0, 1]
    assert list(shop.ledger().statuses([own, other])) == [other]
