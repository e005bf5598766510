"""The DAG files that ship with the provider. `dgs demo` runs them on SQLite."""

from pathlib import Path

import pytest
from airflow.dag_processing.dagbag import DagBag
from airflow.serialization.serialized_objects import DagSerialization

from airflow_provider_dgs import example_dags
from airflow_provider_dgs.example_dags import shop_data

EXAMPLES = Path(example_dags.__file__).parent
EXAMPLE_DAGS = {
    *("crm_contacts", "crm_contacts_cleanup", "customer_profiles", "document_search"),
    *("shop_agency", "shop_hand_over", "shop_marketing", "shop_newsletter", "shop_purge", "shop_warehouse"),
}
PERSONAL = {"dim_customer": "id", "fact_order": "customer_id", "customer_value": "customer_id"}


@pytest.mark.parametrize(
    ("folder", "dag_ids"),
    [(Path(__file__).parents[2] / "dags", {"dgs_maintenance"}), (EXAMPLES, EXAMPLE_DAGS)],
    ids=["dags", "example_dags"],
)
def test_the_files_load_and_serialize_the_same_each_time(airflow_home, folder, dag_ids):
    bag, again = DagBag(folder), DagBag(folder)
    assert (bag.import_errors, set(bag.dags)) == ({}, dag_ids)
    for dag_id, dag in bag.dags.items():
        assert Path(dag.fileloc).parent == folder
        serialized = DagSerialization.to_dict(dag)
        assert serialized == DagSerialization.to_dict(again.dags[dag_id])
        assert set(DagSerialization.from_dict(serialized).task_ids) == set(dag.task_ids)


@pytest.mark.extended
def test_the_shop_loads_erases_and_reloads_on_postgresql(new_site):
    from airflow_provider_dgs.example_dags import shop_marketing, shop_warehouse

    site, email = new_site("postgresql"), "ada.ash@example.test"
    warehouse = site.warehouse

    def load():
        site.run(shop_warehouse.dag)
        site.run(shop_marketing.dag)

    def contents():
        ids = {table: warehouse.column(table, column) for table, column in PERSONAL.items()}
        return ids | {table: warehouse.column(table, "email") for table in ("mailing_list", "invoices")}

    shop_data.create()
    shop_data.create()
    load()
    before, report, totals = contents(), warehouse.rows("country_report"), warehouse.rows("invoices", "number, total")
    assert all({1, email} & set(values) for values in before.values())
    expected = {table: [value for value in values if value not in (1, email)] for table, values in before.items()}
    expected["invoices"] += [None] * before["invoices"].count(email)

    site.erase(email=email)
    assert contents() == expected
    assert warehouse.rows("country_report") == report
    load()
    assert contents() == expected
    assert warehouse.rows("invoices", "number, total") == totals
    warehouse.run("DELETE FROM invoices")
    site.run(shop_warehouse.dag)
    assert (contents(), warehouse.rows("invoices", "number, total")) == (expected, totals)
