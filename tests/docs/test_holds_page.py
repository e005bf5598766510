"""Run the examples in docs/guides/holds.md."""

import shlex

from airflow_provider_dgs.cli.main import main
from airflow_provider_dgs.example_dags import shop_data
from airflow_provider_dgs.hooks import DgsHook
from tests.support.pages import assert_shown, blocks, run_code, with_plain_names

PAGE = "docs/guides/holds.md"


def test_the_pages_hold_keeps_an_erased_customer_until_its_release(new_site, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    site = new_site("sqlite")
    shop_data.create()
    run_code(site, "\n".join(blocks("README.md", "python")))

    def follow(block):
        for line in blocks(PAGE, "sh")[block].splitlines():
            main(shlex.split(line)[1:])
        assert_shown(PAGE, with_plain_names(site, capsys.readouterr().out), block=block)

    follow(0)
    site.erase(email="Kit.Birch@example.test")
    assert "Kit Birch" in site.warehouse.column("dim_customer", "name")
    follow(1)
    site.maintain()
    assert "Kit Birch" not in site.warehouse.column("dim_customer", "name")
    run_code(site, "\n".join(blocks(PAGE, "python")))
    assert [hold.state for hold in DgsHook().holds(released=True)] == ["released", "released"]
