"""Run the commands in docs/guides/recheck.md, reports.md, purging-a-context.md and docs/concepts/ownership.md."""

import shlex

import pytest

from airflow_provider_dgs import NewItem
from airflow_provider_dgs.cli.main import main
from airflow_provider_dgs.example_dags import shop_data
from tests.support.pages import assert_shown, blocks, run_code, with_plain_names
from tests.support.restoring import back_up


def exit_codes(block):
    codes = []
    for line in block.splitlines():
        try:
            main(shlex.split(line)[1:])
        except SystemExit as stop:
            codes.append(stop.code)
        else:
            codes.append(0)
    return codes


@pytest.fixture
def shop(new_site):
    site = new_site("sqlite")
    shop_data.create()
    run_code(site, blocks("README.md", "python")[0])
    return site


def test_both_pages(shop, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    warehouse, reports, purges = shop.warehouse, "docs/guides/reports.md", "docs/guides/purging-a-context.md"
    (trial,) = shop.ledger("trial").register([NewItem()])
    for page, block in ((reports, 0), (reports, 1), (purges, 0)):
        assert set(exit_codes(blocks(page, "sh")[block])) == {0}
        assert_shown(page, with_plain_names(shop, capsys.readouterr().out), block=block)
    assert (tmp_path / "first-quarter.csv").exists()
    assert shop.ledger().history([trial]) == []

    rechecks, decisions = blocks("docs/guides/recheck.md", "sh")
    (item,) = [copy.item_id for copy in shop.ledger().copies(range(1, 200)) if copy.key == {"id": "2"}]
    restore = back_up(warehouse, "dim_customer")
    shop.erase(email=[email for (email,) in shop.shop.run("SELECT email FROM customers WHERE id IN (2, 3, 4)")])
    restore()
    capsys.readouterr()
    assert exit_codes(rechecks) == [1, 0]
    assert_shown("docs/guides/recheck.md", capsys.readouterr().out)
    assert warehouse.column("dim_customer", "id")[:2] == [1, 5]
    warehouse.run("INSERT INTO dim_customer (id, name) VALUES (2, 'A newcomer'), (3, 'An older version')")
    assert exit_codes(decisions.replace("--item 2", f"--item {item}")) == [1, 1, 0]
    assert warehouse.column("dim_customer", "id")[:3] == [1, 2, 5]


def test_deciding_on_a_row_that_is_someone_elses_now(shop, capsys):
    (decision,) = blocks("docs/concepts/ownership.md", "sh")
    ((email,),) = shop.shop.run("SELECT email FROM customers WHERE id = 2")
    shop.warehouse.run("UPDATE dim_customer SET name = 'Zoe Rowan', email = 'zoe@example.test' WHERE id = 2")
    shop.erase(email=email)
    assert exit_codes("dgs doctor") == [1]
    assert "may be someone else's" in capsys.readouterr().out
    assert exit_codes(decision) == [1, 0]
    assert_shown("docs/concepts/ownership.md", with_plain_names(shop, capsys.readouterr().out))
    assert "Zoe Rowan" in shop.warehouse.column("dim_customer", "name")
    assert shop.ledger().revoked_items() == []
