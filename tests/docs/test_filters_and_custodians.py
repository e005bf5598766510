"""Run the examples in docs/guides/filters.md and docs/guides/custodians.md."""

import shlex
from pathlib import Path

import pytest

from airflow_provider_dgs.cli.main import main
from airflow_provider_dgs.example_dags import shop_data
from tests.support.asset_events import run_on, sent_by
from tests.support.pages import answer_to, assert_shown, blocks, define, logged


def block(page, language):
    (found,) = blocks(f"docs/{page}", language)
    return found


def dags_of(page):
    return define(block(page, "python"))[1]


@pytest.fixture
def site(new_site):
    site = new_site("sqlite")
    shop_data.create()
    return site


def test_the_filter_page_masks_an_export(site, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    Path("export.yaml").write_text(block("guides/filters.md", "yaml"))
    for line in block("guides/filters.md", "sh").splitlines():
        main(shlex.split(line)[1:])
    assert_shown("docs/guides/filters.md", capsys.readouterr().out)
    site.run(*dags_of("guides/filters.md"))
    assert_shown("docs/guides/filters.md", answer_to(site.warehouse, "SELECT * FROM export ORDER BY id"), block=1)
    wanted = site.shop.rows("customers WHERE country IN ('DE', 'NL')", "id, email, country")
    assert (
        site.warehouse.rows("export") == [(n, f"{email[0]}***@example.test", land) for n, email, land in wanted] != []
    )


def test_the_custodian_page_hands_over(site, capfd):
    send, agency = dags_of("guides/custodians.md")
    run_on(site, agency, sent_by(site.run(send)))
    assert_shown("docs/guides/custodians.md", logged(capfd.readouterr().out), in_order=False)
    assert site.warehouse.rows("audience") == site.shop.rows("customers")
