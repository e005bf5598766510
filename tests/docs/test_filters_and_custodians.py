"""Run the examples in docs/filters.md and docs/custodians.md."""

import re
import shlex
from pathlib import Path

import pytest
from airflow.sdk import DAG

from airflow_provider_dgs.cli.main import main
from airflow_provider_dgs.example_dags import shop_data
from tests.support.asset_events import run_on, sent_by


def block(page, language):
    text = (Path(__file__).parents[2] / "docs" / page).read_text(encoding="utf-8")
    (found,) = re.findall(rf"^```{language}\n(.*?)^```", text, re.DOTALL | re.MULTILINE)
    return found


def dags_of(page):
    made, enter = [], DAG.__enter__
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(DAG, "__enter__", lambda dag: made.append(dag) or enter(dag))
        exec(block(page, "python"), {"__name__": "example"})
    for dag in made:
        dag.fileloc = __file__
    return made


@pytest.fixture
def site(new_site):
    site = new_site("sqlite")
    shop_data.create()
    return site


def test_the_filter_page_masks_an_export(site, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    Path("export.yaml").write_text(block("filters.md", "yaml"))
    for line in block("filters.md", "sh").splitlines():
        main(shlex.split(line)[1:])
    assert 'Passed on: {"email": "k***@example.test", "country": "DE"}' in capsys.readouterr().out
    site.run(*dags_of("filters.md"))
    wanted = site.shop.rows("customers WHERE country IN ('DE', 'NL')", "id, email, country")
    assert (
        site.warehouse.rows("export") == [(n, f"{email[0]}***@example.test", land) for n, email, land in wanted] != []
    )


def test_the_custodian_page_hands_over(site):
    send, agency = dags_of("custodians.md")
    run_on(site, agency, sent_by(site.run(send)))
    assert site.warehouse.rows("audience") == site.shop.rows("customers")
