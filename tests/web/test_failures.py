"""When a failure leaves the list, and how its cause is shown."""

import pytest
from airflow.models import DagModel
from airflow.sdk import DAG, task
from airflow.utils.session import create_session

from airflow_provider_dgs.governance import product_dag
from airflow_provider_dgs.hooks import DgsHook
from airflow_provider_dgs.model.text import figure
from tests.support import products
from tests.support.catalogs import PEOPLE_TABLE
from tests.support.dags import read
from tests.support.web import got, posted, text_of


def listed(client, **query):
    return [each["task_id"] for each in got(client, "/failures", **query)["entries"]]


@pytest.fixture
def failed(shop):
    shop.site.shop.run("DROP TABLE people")
    return shop.site.run(shop.dag, expect="failed")


def test_a_dismissed_failure_is_recorded_and_the_next_one_is_listed(shop, failed, admin, log_in, restrict):
    (first,) = got(admin, "/failures")["entries"]
    restrict("another")
    assert posted(log_in("op", "lee"), "/failures/dismiss", {"failures": [first["id"]]}) == {"dismissed": 0}
    assert admin.post("/dgs/failures", data={"failures": first["id"]}).status_code == 303
    assert (listed(admin), listed(admin, dismissed=True)) == ([], ["read"])
    assert "Dismissed by alex" in text_of(admin.get("/dgs/failures?dismissed=true"))
    assert f"alex dismissed failure {failed.dag_id} / read" in text_of(admin.get("/dgs/audit"))

    shop.site.run(shop.dag, expect="failed", again=failed)
    assert "Not dismissed: 1 failure" in text_of(admin.post("/dgs/failures", data={"failures": first["id"]}))
    assert listed(admin) == ["read"]


@pytest.mark.extended
def test_the_failure_of_a_removed_dag_or_task_clears_but_not_a_broken_files(shop, failed, admin, monkeypatch):
    for is_stale, is_broken, expected in [(True, True, ["read"]), (True, False, []), (False, False, ["read"])]:
        with create_session() as session:
            dag = session.get(DagModel, failed.dag_id)
            dag.is_stale, dag.has_import_errors = is_stale, is_broken
        assert listed(admin) == expected
    with DAG(failed.dag_id) as changed:
        task(lambda: None, task_id="plain")()
    monkeypatch.setenv("AIRFLOW__CORE__MIN_SERIALIZED_DAG_UPDATE_INTERVAL", "0")
    shop.site.run(changed)
    assert listed(admin) == []


@pytest.mark.extended
def test_the_failure_of_a_removed_product_clears(shop, admin):
    catalog = DgsHook().catalog()
    products.submit(catalog, PEOPLE_TABLE)
    shop.site.shop.run("DROP TABLE people")
    shop.site.run(product_dag(shop.site.dag().dag_id, None), expect="failed")
    assert listed(admin) == ["product.enrich"]
    catalog.untag(PEOPLE_TABLE, templates=["data_product"])
    assert listed(admin) == []


def test_a_tracebacks_last_line_is_never_folded(shop, admin):
    def deep(depth):
        return deep(depth - 1) if depth % 2 else deep(depth - 1) if depth else {}["the_last_line"]

    with shop.site.dag() as dag:
        task.dgs_transform(lambda row: deep(9), task_id="deep")(read())
    shop.site.run(dag, expect="failed")
    folded, _, shown = admin.get("/dgs/failures").text.partition("</details>")
    assert ("more lines</summary>" in folded, "the_last_line" in shown) == (True, True)


@pytest.mark.parametrize(
    ("number", "text"),
    [
        (1234567.0, "1,234,567"),
        (10**15 + 1, "1,000,000,000,000,001"),
        (1234567.89, "1,234,567.9"),
        (1 / 3, "0.333333"),
        (0.9999999, "0.9999999"),
        (-1.5e-7, "-0.00000015"),
        (0.0, "0"),
        (1e300, "1e+300"),
    ],
)
def test_a_figure_has_no_exponent_and_is_not_rounded_to_a_whole(number, text):
    assert figure(number, 6) == text
