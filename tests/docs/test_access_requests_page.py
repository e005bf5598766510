"""Run the examples in docs/guides/access-requests.md."""

import re
from zipfile import ZipFile

from airflow_provider_dgs.example_dags import shop_data
from airflow_provider_dgs.hooks import DgsHook
from tests.support.pages import blocks, run_code, run_commands

PAGE = "docs/guides/access-requests.md"


def steady(output):
    """Leave out the id, the times, the databases' names and the widths of columns."""
    return re.sub(r"\w{32}|\d{4}-[\dT:+-]+|postgresql:\w+|[\s─]", "", output)


def test_the_pages_requests_give_a_customer_their_row(new_site, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    site = new_site("postgresql")
    shop_data.create()
    site.shop.run(*blocks(PAGE, "sql"))
    run_code(site, "\n".join(blocks("README.md", "python")))
    capsys.readouterr()
    run_commands(PAGE)
    assert steady(blocks(PAGE, "text")[0]) in steady(capsys.readouterr().out)
    run_code(site, "\n".join(blocks(PAGE, "python")))
    for file in ("kit.zip", "kit-again.zip"):
        with ZipFile(file) as zipped:
            index = zipped.read("index.html").decode()
        assert [name for name in site.warehouse.column("dim_customer", "name") if name in index] == ["Kit Birch"]
    assert [each.state for each in DgsHook().access_requests(closed=True)] == ["answered", "answered"]
