"""Run the example in docs/guides/batches.md."""

import re
from datetime import date

from tests.support import purging
from tests.support.certificates import KIT, load
from tests.support.pages import assert_shown, blocks, run_commands

PAGE = "docs/guides/batches.md"


def test_the_preview_is_as_the_page_shows_it(airflow_home, lite, monkeypatch, tmp_path, capsys):
    load(lite, "a")
    purging.fill(lite.shop, "leads", "email text", KIT, KIT)
    purging.purge(lite, purging.table("leads", email="email"))
    monkeypatch.setenv("AIRFLOW_CONN_DGS_DEFAULT", lite.ledger_database.connection("dgs"))
    monkeypatch.setenv("AIRFLOW_CONN_SHOP", lite.shop.connection())
    monkeypatch.chdir(tmp_path)
    year = str(date.today().year)
    (tmp_path / "april.csv").write_text(blocks(PAGE, "csv")[0].replace("2027", year))
    capsys.readouterr()
    run_commands(PAGE)
    printed = re.sub(r" +The due date, \S+ has passed.*", "", capsys.readouterr().out)
    assert_shown(PAGE, printed)
