"""Run the examples of data products, and the preview of access by tags, whose first example has a test of its own."""

import shlex

import yaml
from airflow.api_fastapi.app import create_app

from airflow_provider_dgs.cli.main import main
from airflow_provider_dgs.example_dags import shop_data
from airflow_provider_dgs.hooks import DgsHook
from tests.support.pages import assert_shown, blocks, define
from tests.support.products import VALUES
from tests.support.roles import Roles
from tests.support.web import client_for, got, text_of

PAGE = "docs/guides/products.md"


def test_a_product_is_submitted_as_the_page_says(new_site, capsys):
    site, app = new_site("sqlite"), create_app("core")
    shop_data.create()
    admin, consumer = client_for(app, "admin", "admin"), client_for(app, "viewer", "noor")
    assert "There is no data product" in text_of(admin.get("/dgs/catalog/products"))
    (dag,) = define(blocks(PAGE, "python")[0])[1]
    assert site.run(dag).xcom("claim") == []

    for line in blocks(PAGE, "sh")[0].splitlines():
        capsys.readouterr()
        assert not main(shlex.split(line)[1:])
    assert_shown(PAGE, capsys.readouterr().out)
    catalog = DgsHook().catalog()
    catalog.configure(yaml.safe_load(blocks(PAGE, "yaml")[0]))
    catalog.attach("database=shop,table=orders", "data_product", VALUES | {"data_product_name": "<b>Orders"})
    assert "&lt;b&gt;Orders" in admin.get("/dgs/catalog/products").text
    assert admin.post("/dgs/catalog/products", data={"entity": "database=shop,table=orders"}).status_code == 303
    assert [each["status"] for each in got(admin, "/catalog/products")["entries"]] == ["PENDING", "PENDING"]
    assert got(consumer, "/catalog/products")["entries"] == []


def test_the_preview_opens_nothing(new_site):
    site = new_site("sqlite", "postgresql")
    role = (roles := Roles(site.warehouse)).create("analysts")
    site.warehouse.run("CREATE TABLE offers (id integer)", "CREATE TABLE tmp_offers (id integer)")
    DgsHook().catalog().tag("database=warehouse", "marketing")
    (dag,) = define(blocks("docs/guides/access.md", "python")[1].replace('"analysts"', f'"{role}"'))[1]
    (statement,) = site.run(dag).xcom("access")["statements"]
    assert_shown("docs/guides/access.md", statement.replace(role, "analysts"))
    assert roles.readable(role, "offers") == []
