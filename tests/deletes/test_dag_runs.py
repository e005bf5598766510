"""Deletions at the source in real DAG runs, judged by what the targets have after maintenance."""

import pytest
from airflow.sdk import DAG, task

from airflow_provider_dgs import External, SqlTable
from airflow_provider_dgs.example_dags import shop_data
from tests.support.dags import Failures, read, write
from tests.support.pages import assert_shown, blocks, define, logged
from tests.support.source_rows import ALL, add_rows, address, people


@pytest.mark.extended
def test_increments_carry_deletions_to_tables_and_files(site, disk):
    add_rows(site.shop)
    failures, params = Failures(), {"dgs.context": "crm", "day": 1, "allow": 0}
    with site.dag(params=params, default_args=failures.default_args) as dag:
        options = {"detect_deletes": True, "deleted_field": "gone", "allow_deletes": "{{ params.allow }}"}
        rows = read(people(where="day = {{ params.day }}"), subjects={"email": "email"}, **options)
        write(rows) >> (onward := read(SqlTable("warehouse", "people"), "onward"))
        write(onward, disk.target("export.csv"), "export")

    site.run(dag)
    site.shop.run("DELETE FROM people WHERE id > 3", "UPDATE people SET gone = 1 WHERE id = 3")
    site.run(dag, conf={"day": 2}, expect="failed")
    assert "allow_deletes=4" in str(failures["read"])
    site.run(dag, conf={"day": 2, "allow": 4})
    site.maintain()
    assert site.warehouse.column("people", "id") == [1, 2]
    assert disk.ids() == ["1", "2"]
    assert not disk.holds(address(3))


def test_a_renamed_task_goes_on_with_its_keys(new_site):
    site = new_site("sqlite")
    add_rows(site.shop)
    with site.dag() as dag:
        write(read(people(), detect_deletes=True))
    site.run(dag)
    with DAG(dag.dag_id, params={"dgs.context": "crm"}) as dag:
        read(people(where="day = 9"), "renamed", detect_deletes=True)
    site.shop.run("DELETE FROM people WHERE id = 2")
    site.run(dag)
    site.maintain()
    assert site.warehouse.column("people", "id") == [1, 3, 4, 5, 6]


@pytest.mark.extended
def test_a_file_for_each_day_and_a_function(site, disk):
    records = [{"id": number} for number in ALL]
    with site.dag(params={"dgs.context": "crm", "day": 1}) as dag:
        daily = disk.files("{{ params.day }}.csv", key="id")
        write(read(daily, detect_deletes=True, deleted_field="gone", source_name="export"), "from_files")

        @task.dgs_reader(source=External("crm", key="id"), detect_deletes=True, deleted_field="gone")
        def contacts():
            yield from ({"gone": False, **each} for each in records)

        write(contacts(), "from_function")

    disk.put("1.csv", "id,gone\n1,\n2,\n3,\n4,\n5,\n")
    site.run(dag)
    disk.put("2.csv", "id,gone\n1,\n3,2020-03-01 10:00:00+00\n4,\n5,\n")
    records[:2] = [{"id": 1, "gone": True}]
    site.run(dag, conf={"day": 2})
    site.maintain()
    assert site.warehouse.column("from_files", "id") == ["1", "4", "5"]
    assert site.warehouse.column("from_function", "id") == [3, 4, 5, 6]


def test_the_examples_in_the_docs(new_site, disk, capfd):
    site = new_site("sqlite")
    shop_data.create()
    code = "\n".join(blocks("docs/guides/source-deletes.md", "python"))
    orders, members = define(code.replace("/data", str(disk.root)).replace("{{ ds }}", "today"))[1]
    disk.put("members/today.csv", "id,email,deleted_at\n1,a@example.test,\n2,b@example.test,\n")
    site.run(orders)
    site.run(members)
    site.shop.run("DELETE FROM orders WHERE id = 1001")
    disk.put("members/today.csv", "id,email,deleted_at\n2,b@example.test,2020-03-01\n")
    site.run(orders, conf={"after": 10**6})
    assert_shown("docs/guides/source-deletes.md", logged(capfd.readouterr().out), in_order=False)
    site.run(members)
    site.maintain()
    assert site.warehouse.column("orders", "id") == site.shop.column("orders", "id")
    assert site.warehouse.column("members", "id") == ["1"]
