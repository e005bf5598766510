"""Run the examples in the pages about the catalog."""

import pytest

from airflow_provider_dgs.cli.main import main
from airflow_provider_dgs.example_dags import shop_data
from airflow_provider_dgs.hooks import DgsHook
from tests.support.catalogs import found
from tests.support.pages import assert_shown, blocks, run_code, run_commands


@pytest.fixture
def shop(new_site, tmp_path, monkeypatch):
    site = new_site("postgresql")
    shop_data.create()
    monkeypatch.chdir(tmp_path)
    return site


def test_the_catalog_page(shop, tmp_path, capsys):
    run_commands(page := "docs/guides/catalog.md")
    assert_shown(page, capsys.readouterr().out)
    crawling, syncing = blocks(page, "python")
    run_code(shop, crawling)
    for command, text in zip(("configure", "import"), blocks(page, "yaml"), strict=True):
        (tmp_path / "given.yaml").write_text(text)
        main(["catalog", command, "given.yaml"])
    capsys.readouterr()
    run_code(shop, syncing)
    assert "database=shop,table=customers,field=email" in capsys.readouterr().out
    catalog = DgsHook().catalog()
    assert found(catalog, "+tags:large +term:sale") == ["database=shop,table=orders"]
    assert catalog.show("database=shop,table=orders,field=total").tags == ["money", "price"]


def test_the_lineage_and_coverage_pages(shop, capsys):
    run_code(shop, blocks(page := "docs/concepts/lineage.md", "python")[0])
    capsys.readouterr()
    run_commands(page)
    assert_shown(page, capsys.readouterr().out)
    catalog = DgsHook().catalog()
    assert catalog.show("database=warehouse,table=contacts,field=contact").tags == ["pii"]
    assert catalog.show("database=warehouse,table=contacts").properties["source_rows"] == "40"

    run_commands(page := "docs/guides/coverage.md")
    assert_shown(page, capsys.readouterr().out)
    assert found(catalog, "properties:accepted_gap") == ["database=shop,table=customers"]


def test_the_templates_page(shop, tmp_path, capsys):
    (tmp_path / "review.yaml").write_text(blocks("docs/guides/templates.md", "yaml")[0])
    run_commands("docs/guides/templates.md")
    assert_shown("docs/guides/templates.md", capsys.readouterr().out)
    assert found(DgsHook().catalog(), "DATE:reviewed_on:2026-03-01") == ["database=shop,table=customers"]
