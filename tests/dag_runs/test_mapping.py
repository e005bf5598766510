"""Shards, `.expand()`, and what mapped tasks hand on."""

import pytest
from airflow.sdk import task, task_group

from airflow_provider_dgs import SqlQuery, SqlTable
from airflow_provider_dgs.operators import DgsTransformOperator, DgsWriterOperator
from tests.support.dags import PEOPLE, read, write

TARGET = SqlTable("warehouse", "people", key="id")


def shout(item):
    return {**item, "email": item["email"].upper()}


@pytest.mark.extended
def test_shards_go_through_a_mapped_decorator_to_mapped_writers_and_are_erased(shop):
    @task.dgs_transform
    def label(item, suffix, ti=None):
        return {**item, "label": f"{ti.map_index}{suffix}"}

    with shop.dag() as dag:
        labelled = label.partial(suffix="!").expand(item=read(shards=2, subjects={"email": "email"}))
        DgsWriterOperator.partial(task_id="write", target=TARGET).expand(items=labelled)
    run = shop.run(dag)
    assert [run.xcom("write", n)["out"] for n in (0, 1)] == [2, 2]
    assert shop.warehouse.column("people", "label") == ["0!", "0!", "1!", "1!"]
    shop.erase(email=[PEOPLE[0], PEOPLE[3]])
    assert shop.warehouse.column("people", "id") == [2, 3]


@pytest.mark.extended
def test_the_outputs_of_mapped_tasks_are_one_input_to_the_next_task(shop):
    @task.dgs_transform(per="group", by="country", frame="dicts")
    def count(rows):
        return {"country": rows[0]["country"], "people": len(rows)}

    with shop.dag() as dag:
        shouted = DgsTransformOperator.partial(task_id="shout", python_callable=shout).expand(items=read(shards=2))
        write([[shouted.output]])
        write(count(shouted.output), "counts", key="country")
    shop.run(dag)
    assert shop.warehouse.column("people", "email") == [email.upper() for email in PEOPLE]
    assert shop.warehouse.rows("counts", "country, people") == [("DE", 2), ("SE", 2)]


@pytest.mark.extended
def test_a_mapped_task_group_hands_each_shard_to_its_tasks(shop):
    @task_group
    def load(shard):
        write(task.dgs_transform(shout)(shard))

    with shop.dag() as dag:
        load.expand(shard=read(shards=2))
    shop.run(dag)
    assert shop.warehouse.column("people", "email") == [email.upper() for email in PEOPLE]


@pytest.mark.extended
def test_an_empty_source_still_gives_every_shard_so_nothing_downstream_is_skipped(shop):
    with shop.dag() as dag:
        write(task.dgs_transform(shout).expand(item=read(SqlTable("shop", "people", where="id < 0"), shards=2)))
    run = shop.run(dag)
    assert [handle["count"] for handle in run.xcom("read")] == [0, 0]
    assert run.xcom("write_people")["in"] == 0


@pytest.mark.extended
def test_expanding_over_one_handle_is_refused_with_the_remedy(shop, failures):
    with shop.dag(default_args=failures.default_args) as dag:
        handle = read()
        DgsWriterOperator.partial(task_id="write", target=TARGET).expand(items=handle)
        task.dgs_transform(shout).expand(item=handle)
    run = shop.run(dag, expect="failed")
    assert {state for name, state in run.tasks.items() if name != "read"} == {"failed"}
    for name in ("write", "shout"):
        assert "expanded over one handle" in failures.refusal(name)
        assert "shards=N" in failures.refusal(name)
    assert not shop.warehouse.has_table("people")


@pytest.mark.extended
def test_a_reader_driven_by_items_derives_each_result_from_its_item(site):
    site.shop.run(
        "CREATE TABLE people (id integer, email text)",
        "INSERT INTO people VALUES (1, 'ada@example.test'), (2, 'kit@example.test')",
        "CREATE TABLE orders (number integer, buyer integer)",
        "INSERT INTO orders VALUES (10, 1), (11, 1), (20, 2), (30, 3)",
    )
    with site.dag() as dag:
        query = SqlQuery("shop", "SELECT number FROM orders WHERE buyer = :id")
        write(read(query, "orders", items=read(subjects={"email": "email"}, shards=2)), "orders", key="number")
    site.run(dag)
    assert site.warehouse.column("orders", "number") == [10, 11, 20]
    site.erase(email="ada@example.test")
    assert site.warehouse.column("orders", "number") == [20]


def test_a_reader_driven_by_no_handles_reads_nothing(shop):
    with shop.dag() as dag:
        read(items=[])
    assert shop.run(dag).xcom("read")["count"] == 0
