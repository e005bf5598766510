"""Run the example in docs/guides/detection.md."""

import json

from airflow_provider_dgs.example_dags import shop_data
from airflow_provider_dgs.hooks import DgsHook
from tests.support.catalogs import found
from tests.support.pages import assert_shown, blocks, define


def test_the_example_classes_both_tables(new_site, capsys):
    site = new_site("sqlite")
    shop_data.create()
    _, (dag,) = define(blocks("docs/guides/detection.md", "python")[0])
    run = site.run(dag)
    assert_shown("docs/guides/detection.md", json.dumps(run.xcom("detect", 0)))
    assert "Personal data is in 'name' (person_name), 'email' (email)." in capsys.readouterr().out
    assert run.xcom("detect", 1)["total"] == []
    assert found(DgsHook().catalog(), "tbl_class:sensitive") == ["database=shop,table=customers"]
    assert found(DgsHook().catalog(), "tbl_class:public") == ["database=shop,table=orders"]
