"""Run the examples in the README and the docs."""

import json

import pytest

from airflow_provider_dgs.example_dags import shop_data
from tests.support.pages import ROOT, answer_to, assert_shown, blocks, run_code, run_commands

PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", ROOT / "CONTRIBUTING.md", *sorted((ROOT / "docs").rglob("*.md"))]
KIT = "Kit.Birch@example.test"


@pytest.fixture
def shop(new_site):
    site = new_site("postgresql")
    shop_data.create()
    return site


def run_python(site, page):
    run_code(site, "\n".join(blocks(page, "python")))


def test_every_page_with_examples_is_named_by_a_test():
    for_users = [page for page in PAGES if page.name not in ("CONTRIBUTING.md", "development.md")]
    with_examples = {
        page.name for page in for_users if any(blocks(page, kind) for kind in ("python", "sh", "sql", "json"))
    }
    tests = "".join(file.read_text(encoding="utf-8") for file in (ROOT / "tests").rglob("test_*.py"))
    assert with_examples
    assert [name for name in with_examples if f'{name}"' not in tests] == []


def test_the_readme_loads_and_erases_a_customer(shop):
    run_python(shop, "README.md")
    assert "Kit Birch" in shop.warehouse.column("dim_customer", "name")
    run_commands("README.md")
    shop.maintain()
    names = shop.warehouse.column("dim_customer", "name")
    assert (len(names), "Kit Birch" in names) == (39, False)


def test_erasure_reaches_every_pipeline(shop):
    page, warehouse = "docs/guides/pipelines.md", shop.warehouse
    run_python(shop, page)
    before = {table: set(warehouse.column(table, "id")) for table in ("sales", "big_sales", "dutch_orders")}
    revenue, theirs = warehouse.rows("revenue"), set(shop.shop.column("orders WHERE customer_id = 3", "id"))
    shop.erase(email="ada.cedar@example.test")
    for table in ("big_sales", "dutch_orders"):
        assert set(warehouse.column(table, "id")) == before[table] - theirs != before[table]
    assert warehouse.rows("sales WHERE email IS NULL", "id, name") == [(sale, None) for sale in sorted(theirs)]
    assert (set(warehouse.column("sales", "id")), warehouse.rows("revenue")) == (before["sales"], revenue)
    assert_shown(page, answer_to(warehouse, "SELECT id, name, email, total FROM sales ORDER BY id"))


def test_a_reload_keeps_the_sales_of_an_erased_customer(shop):
    shop.ledger().erase({"email": "ada.birch@example.test"})
    run_python(shop, "docs/guides/blanking.md")
    assert shop.warehouse.rows("booked_sales", "id, total") == shop.shop.rows("orders", "id, total")
    rows = shop.warehouse.rows("booked_sales", "id, total, coalesce(name, 'NULL'), email")
    assert "ada.birch" not in str(rows).lower()
    assert_shown("docs/guides/blanking.md", "\n".join(" | ".join(map(str, row)) for row in rows))


def test_the_ledger_page_reports_and_forgets(shop, capsys):
    run_python(shop, "docs/concepts/ledger.md")
    assert_shown("docs/concepts/ledger.md", capsys.readouterr().out)
    path, standing, deleted, *forget = [
        sql for sql in blocks("docs/concepts/ledger.md", "sql")[0].split(";") if sql.strip()
    ]
    ledger = shop.ledger_database
    assert ("RETAINED", "airflow", 1) in ledger.run(path, standing)
    assert ledger.run(path, deleted) == [("verified", None, 2)]
    assert ledger.run(path, *forget, standing) == ledger.run(path, deleted) == []


def test_the_upgrade_is_safe_to_repeat(new_site, capsys):
    new_site("sqlite")
    for _ in range(2):
        run_commands("docs/guides/upgrading.md")
        assert_shown("docs/guides/upgrading.md", capsys.readouterr().out)


def test_the_connection_example_works_with_a_real_address(shop):
    example, real = (
        json.loads(blocks("docs/reference/configuration.md", "json")[0]),
        json.loads(shop.ledger_database.connection("dgs")),
    )
    assert example.keys() == real.keys()
    shop.connect("dgs_default", json.dumps({**real, "extra": {**example["extra"], "sslmode": "prefer"}}))
    assert shop.ledger().erase({"email": KIT}).subjects == 1
