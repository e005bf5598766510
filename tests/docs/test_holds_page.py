"""Run the examples in docs/guides/holds.md."""

import shlex

from airflow_provider_dgs.cli.main import main
from airflow_provider_dgs.example_dags import shop_data
from airflow_provider_dgs.hooks import DgsHook
from tests.support.pages import blocks, run_code


def test_the_pages_hold_keeps_an_erased_customer_until_its_release(new_site, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    site = new_site("sqlite")
    shop_data.create()
    run_code(site, "\n".join(blocks("README.md", "python")))
    commands = [shlex.split(line)[1:] for line in blocks("docs/guides/holds.md", "sh")[0].splitlines()]
    for command in commands[:3]:
        main(command)
    site.erase(email="Kit.Birch@example.test")
    assert "Kit Birch" in site.warehouse.column("dim_customer", "name")
    for command in commands[3:]:
        main(command)
    site.maintain()
    assert "Kit Birch" not in site.warehouse.column("dim_customer", "name")
    run_code(site, "\n".join(blocks("docs/guides/holds.md", "python")))
    assert [hold.state for hold in DgsHook().holds(released=True)] == ["released", "active", "released"]
