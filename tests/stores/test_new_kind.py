"""A kind of store that is one module and one line of the registry, under the real operators."""

from airflow_provider_dgs import SqlTable
from airflow_provider_dgs.hooks import DgsHook
from airflow_provider_dgs.operators import (
    DgsCatalogOperator,
    DgsDetectOperator,
    DgsQualityOperator,
    DgsReaderOperator,
    DgsWriterOperator,
)
from tests.support.dags import add_people, read
from tests.support.jars import new_jar


def test_it_is_written_read_checked_crawled_and_cleared_with_no_other_edit(new_site, tmp_path):
    site, jar = add_people(new_site("sqlite")), new_jar(path := tmp_path / "jar.json")
    with site.dag() as dag:
        push = DgsWriterOperator(task_id="push", items=read(subjects={"email": "email"}), target=jar)
        push >> (pull := DgsReaderOperator(task_id="pull", source=jar))
        DgsWriterOperator(task_id="write", items=pull.output, target=SqlTable("warehouse", "t", key="id"))
        push >> DgsQualityOperator(task_id="check", source=jar, rules='Rules = [IsPrimaryKey "id", RowCount = 5]')
        push >> DgsDetectOperator(task_id="detect", source=jar)
        push >> DgsCatalogOperator(task_id="crawl", sources=jar, count_rows=True)
    run = site.run(dag)
    assert (run.xcom("check")["score"], run.xcom("detect")["email"]) == (0.5, ["email"])
    assert [each.entity for each in DgsHook().catalog().search("rows:4").entries] == [f"service=jar:{path}"]

    assert "kit@example.test" in path.read_text()
    site.erase(email="kit@example.test")
    assert "kit@example.test" not in path.read_text()
    assert site.warehouse.column("t", "id") == [1, 3, 4]
