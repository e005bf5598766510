"""The page that maps a database."""

from html import unescape
from types import SimpleNamespace

from airflow.api_fastapi.app import get_auth_manager

from airflow_provider_dgs.maintenance import purge_dag
from tests.support.manifests import Project
from tests.support.purging import fill
from tests.support.shops import shop
from tests.support.web import posted, text_of


def test_the_page_has_the_map_and_the_dag_and_needs_no_ledger(new_site, admin):
    shop(db := new_site("sqlite", migrated=False).shop)
    fill(db, '"</textarea><b>"', "cc_email text", "kit@example.test")
    assert "Map the database" in text_of(admin.get("/dgs/discover"))
    answer = admin.post("/dgs/discover", data={"connection": "shop"})
    assert "items By order_id, a row belongs to orders.id" in text_of(answer)
    assert posted(admin, "/discover", {"connection": "shop"})["dag"] in unescape(answer.text)
    assert ("<b>" in answer.text, "example.test" in answer.text) == (False, False)
    assert "no schema 'x'" in text_of(admin.post("/dgs/discover", data={"connection": "shop", "schemas": "x"}), 400)
    assert "Give a connection" in text_of(admin.post("/dgs/discover", data={}), 400)


def test_it_needs_the_right_to_that_connection(new_site, admin, monkeypatch):
    shop(new_site("sqlite").shop)
    monkeypatch.setattr(get_auth_manager(), "is_authorized_connection", lambda details, **_: details.conn_id != "shop")
    assert "that connection" in posted(admin, "/discover", {"connection": "shop"}, 403)["detail"]
    assert "that connection" in text_of(admin.post("/dgs/discover", data={"connection": "shop"}), 403)


def test_only_a_registered_manifest_is_opened(new_site, admin, tmp_path):
    site = new_site("sqlite", "postgresql")
    project = Project(SimpleNamespace(warehouse=site.warehouse), tmp_path)
    project.source("customers", "id integer, email text")
    project.model("contacts", "select email as contact from {customers}")
    project.save()
    asked = {"connection": "warehouse", "manifest": str(project.path)}
    assert "No registered DbtProject" in posted(admin, "/discover", asked, 400)["detail"]
    site.run(purge_dag("purge_discovered", project.described()))
    assert str(project.path) in text_of(admin.get("/dgs/discover"))
    assert "contact is the email" in text_of(admin.post("/dgs/discover", data=asked))
    posted(admin, "/discover", asked | {"connection": "shop"}, 400)
