"""Real runs of DAGs on Delta Lake tables in a bucket."""

import pyarrow as pa

from airflow_provider_dgs.cli.main import main
from airflow_provider_dgs.example_dags import shop_data
from airflow_provider_dgs.hooks import DgsHook
from airflow_provider_dgs.operators import DgsCatalogOperator, DgsDetectOperator, DgsQualityOperator
from tests.support.lakehouses import Delta
from tests.support.pages import assert_shown, blocks, define

KIT = "kit.birch@example.test"


def test_the_page_erases_from_both_tables_and_they_can_be_checked(request, new_site, rig, capsys):
    site, clicks = new_site("sqlite"), Delta(request.getfixturevalue, rig, "versioned")
    shop_data.create()
    site.connect("lake", clicks.bucket.connection())
    clicks.url = f"{clicks.area.url}/clicks"
    clicks.create(pa.table({"page": [1, 2], "visitor": [{"email": KIT}, {"email": "ada@example.test"}]}))
    page = blocks("docs/guides/lakehouse.md", "python")[0].replace("s3://lake", clicks.area.url)
    names, _ = define(page)
    site.run(names["dag"])
    asked = DgsHook().erase({"email": KIT}).id
    site.run(names["purge"])
    site.maintain()
    assert clicks.column("page") == [2]
    capsys.readouterr()
    main(["certificate", str(asked)])
    assert_shown("docs/guides/lakehouse.md", capsys.readouterr().out.replace(clicks.area.url, "s3://lake"))
    certificate = DgsHook().certificate(asked)
    kinds = [each["kind"] for each in certificate["remaining"]]
    assert (certificate["outcome"], kinds) == ("incomplete", ["old_versions", "purge_versions"])

    with site.dag() as dag:
        source = names["customers"]
        DgsQualityOperator(
            task_id="check", rules='Rules = [RowCount = 39, IsPrimaryKey "id"]', source=source, fail_below=1
        )
        DgsDetectOperator(task_id="detect", source=source)
        DgsCatalogOperator(task_id="crawl", sources=[source, names["clicks"]])
    run = site.run(dag)
    assert (run.xcom("detect")["email"], run.xcom("crawl")) == (["email"], {"datasets": 2, "fields": 6})
