"""A steward's pages destroy nothing unasked, and overwrite no one else's change."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from airflow.models import DagModel
from airflow.utils.session import create_session

from airflow_provider_dgs.filtering.criteria import parse
from airflow_provider_dgs.governance import product_dag
from airflow_provider_dgs.hooks import DgsHook
from airflow_provider_dgs.model.errors import StaleError
from airflow_provider_dgs.operators import DgsAccessOperator, DgsFilterOperator
from tests.support import products
from tests.support.catalogs import EMAIL, PEOPLE_TABLE, catalog_of, stored
from tests.support.dags import add_people, read
from tests.support.forms import form_of, submit
from tests.support.rig import Rig
from tests.support.web import API, client_for, got, posted, text_of

PRODUCT = stored("people")
MASK = {"filterID": "out", "cardinality": 1, "type": "*", "tag": "pii", "action": "REMOVE"}
ALLOW = {"filterID": "out", "cardinality": 2, "type": "*", "action": "ALLOW"}
TINY = "template:\n- name: data_product\n  fields:\n  - {field: note, type: string}\n"


@pytest.fixture
def launched(new_site, new_database):
    """The catalog, in which the warehouse's people are a product with a retention of 30 days."""
    rig = Rig(new_site("sqlite").ledger_database, lambda: new_database("sqlite"))
    rig.write(add_people(rig).read("people"), "people")
    products.launch(rig, PRODUCT)
    yield catalog_of(rig)
    rig.close()


def entry(client, entity, **query):
    return client.get("/dgs/catalog/entry", params={"entity": entity, **query})


def values_form(client, template="data_product"):
    return client.get("/dgs/catalog/attach", params={"entity": PRODUCT, "template": template})


def editor(client, name=""):
    return client.get("/dgs/catalog/templates/edit", params={"name": name})


def values(catalog):
    return catalog.show(PRODUCT).templates.get("data_product")


def test_every_template_is_shown_and_published_again_as_it_is(launched, admin):
    before = launched.export()
    assert "field: data_retention_period" in text_of(admin.get("/dgs/catalog/templates"))
    for each in launched.templates():
        assert "same as the published one" in text_of(submit(admin, editor(admin, each.name), "Check"))
        assert submit(admin, editor(admin, each.name), "Publish").status_code == 303
    assert launched.export() == before


def test_a_template_that_loses_values_is_published_only_on_a_yes(launched, admin):
    before = values(launched)
    taken = submit(admin, editor(admin), "Publish", text=TINY)
    assert "exists already" in text_of(taken, 409)
    asked = submit(admin, taken, "Replace with mine")
    for words in ("business_owner is deleted, with its value in 1 tag", PRODUCT, "retention of 30 days", "Consumers"):
        assert words in text_of(asked)
    assert "{field: note" in text_of(submit(admin, asked, "Keep editing"))
    assert "allow_loss" in posted(admin, "/catalog/templates", {"document": TINY}, 400)["detail"]
    wiping = {
        "entities": [],
        "templates": [{"template": [{"name": "data_product", "fields": [{"field": "a", "type": "bool"}]}]}],
    }
    assert "would lose values" in posted(admin, "/catalog/import", {"document": wiping}, 400)["detail"]
    launched.attach(PEOPLE_TABLE, "data_product", products.VALUES)
    again = submit(admin, asked, "Publish and lose them")
    assert "in 2 tags" in text_of(again)
    assert values(launched) == before
    assert submit(admin, again, "Publish and lose them").status_code == 303
    assert values(launched) == {}


def test_a_rename_that_would_hide_a_product_counts_as_a_loss(launched, admin):
    renamed = {"document": products.template_with("data_product_status", "DRAFT|PENDING|LAUNCHED:LIVE")}
    assert "Consumers no longer see it" in posted(admin, "/catalog/templates", renamed, 400)["detail"]
    assert posted(admin, "/catalog/templates?allow_loss=true", renamed)["tags_changed"] == 1


def test_a_templates_form_notices_a_change_and_a_removal(launched, admin):
    assert submit(admin, editor(admin), "Publish").status_code == 303
    mine = editor(admin, "privacy_review")
    text = form_of(mine, "Publish").fields["text"]
    submit(admin, mine, "Publish", text=text.replace("Privacy review", "Theirs"))
    answer = text_of(submit(admin, mine, "Publish", text=text.replace("Privacy review", "Mine")), 409)
    assert ("display_name: Theirs" in answer, "display_name: Mine" in answer) == (True, True)
    asked = submit(admin, admin.get("/dgs/catalog/templates"), "Remove privacy_review")
    assert "verdict, reviewed_on" in text_of(asked)
    assert launched.templates()[-1].display_name == "Theirs"
    filling = values_form(admin, "privacy_review")
    assert submit(admin, asked, "Remove").status_code == 303
    assert "removed meanwhile" in text_of(submit(admin, mine, "Publish"), 409)
    assert "2031-05-06" in text_of(submit(admin, filling, "Save", reviewed_on="2031-05-06"), 404)
    assert len(launched.templates()) == 4


def test_a_products_form_keeps_both_peoples_changes(launched, admin):
    mine = values_form(admin)
    launched.attach(PRODUCT, "data_product", {"business_owner": "theirs", "data_subdomain": "two\nlines"})
    conflict = submit(admin, mine, "Save", technical_owner="mine")
    assert "Business owner theirs" in text_of(conflict, 409)
    assert values(launched)["technical_owner"] == "data@example.test"
    assert submit(admin, conflict, "Save").status_code == 303
    saved = [values(launched)[name] for name in ("business_owner", "technical_owner", "data_subdomain")]
    assert saved == ["theirs", "mine", "two\nlines"]


def test_a_launched_product_is_hidden_or_removed_only_on_a_yes(launched, admin):
    mine = values_form(admin)
    assert "Consumers no longer" in text_of(submit(admin, mine, "Save", data_product_status="DRAFT"))
    asked = submit(admin, entry(admin, PRODUCT), "Remove data_product")
    assert "loses its retention of 30 days, which alex approved" in text_of(asked)
    assert [(each.status, each.retention) for each in launched.products()] == [("LAUNCHED", "30_days")]
    assert submit(admin, asked, "Remove").status_code == 303
    conflict = submit(admin, mine, "Save", technical_owner="mine")
    assert "Someone removed this" in text_of(conflict, 409)
    assert form_of(conflict, "Save").fields["technical_owner"] == "mine"
    assert "has no template" in text_of(submit(admin, asked, "Remove"), 404)
    assert launched.products() == []


def test_an_old_submit_button_does_not_undo_a_change(launched, admin):
    launched.attach(PRODUCT, "data_product", {"data_product_status": "DRAFT"})
    listed = admin.get("/dgs/catalog/products")
    launched.attach(PRODUCT, "data_product", {"data_retention_period": "none"})
    again = submit(admin, listed, "Submit people")
    assert (again.status_code, launched.products()[0].status) == (409, "DRAFT")
    assert submit(admin, again, "Submit people").status_code == 303
    assert launched.products()[0].status == "PENDING"


def test_removing_a_tag_names_its_copies_and_its_masks(launched, admin):
    launched.tag(EMAIL, "pii")
    DgsHook().load_filters([MASK])
    before = launched.export(), launched.history()
    asked = submit(admin, entry(admin, EMAIL), "Remove pii")
    for words in (stored("people", "email"), "filter 'out'", "pass unmasked", "coverage report"):
        assert words in text_of(asked)
    for line in posted(admin, "/catalog/untag/preview", {"entity": EMAIL, "tags": ["pii"]})["losses"]:
        assert line in text_of(asked)
    assert (launched.export(), launched.history()) == before
    submit(admin, asked, "Remove")
    assert launched.search("tags:pii").total_entries == 0


def test_removing_a_class_names_the_grants(new_site, admin):
    site = add_people(new_site("sqlite", "postgresql"))
    role, catalog = f"{site.shop.url.database}_r", DgsHook().catalog()
    site.shop.run(f"CREATE ROLE {role}")
    try:
        catalog.tag(EMAIL, properties={"col_class": "public"})
        with site.dag() as dag:
            DgsAccessOperator(task_id="access", sources="shop", policies={role: {"col_class": "public"}})
        site.run(dag)
        assert f"{role} on {PEOPLE_TABLE}" in text_of(submit(admin, entry(admin, EMAIL), "Remove col_class"))
    finally:
        site.shop.run(f"DROP OWNED BY {role}", f"DROP ROLE {role}")


def test_a_property_is_overwritten_only_by_someone_who_saw_it(launched, admin):
    empty = entry(admin, EMAIL)
    launched.tag(EMAIL, properties={"description": "first"})
    editing = entry(admin, EMAIL, edit="description")
    assert "exists already" in text_of(submit(admin, empty, "Set property", name="Description", value="mine"), 409)
    launched.tag(EMAIL, properties={"description": "second"})
    conflict = submit(admin, editing, "Set property", value="mine")
    assert (conflict.status_code, launched.show(EMAIL).properties["description"]) == (409, "second")
    submit(admin, conflict, "Replace with mine")
    assert launched.show(EMAIL).properties["description"] == "mine"
    launched.remove(EMAIL)
    assert "typed" in text_of(submit(admin, empty, "Set property", name="a", value="typed"), 404)


@pytest.mark.extended
def test_the_api_refuses_each_change_to_an_old_version(launched, admin):
    DgsHook().load_filters([MASK])
    posted(admin, "/catalog/templates", {"document": TINY.replace("data_product", "mine"), "version": "none"})
    versions = {
        "entry": lambda: got(admin, "/catalog/entry", entity=EMAIL)["version"],
        "template": lambda: got(admin, "/catalog/templates")["entries"][-1]["version"],
        "filter": lambda: got(admin, "/filters/out")["version"],
        "settings": lambda: admin.get(f"{API}/catalog/settings").headers["ETag"],
    }
    for kind, method, path, body in [
        ("entry", "POST", "/catalog/tag", {"entity": EMAIL, "tags": ["a"]}),
        ("entry", "POST", "/catalog/untag", {"entity": EMAIL, "tags": ["a"]}),
        ("entry", "POST", "/catalog/attach", {"entity": EMAIL, "template": "mine", "values": {"note": "a"}}),
        ("entry", "DELETE", "/catalog/entry", None),
        (
            "template",
            "POST",
            "/catalog/templates",
            {"document": TINY.replace("data_product", "mine").replace("note", "b")},
        ),
        ("template", "DELETE", "/catalog/templates/mine", None),
        ("filter", "PUT", "/filters/out", {"criteria": [ALLOW]}),
        ("filter", "DELETE", "/filters/out", None),
        ("settings", "PUT", "/catalog/settings", {"document": {"keep_days": 5}}),
    ]:
        current = versions[kind]()
        for version in ("old", "none", current):
            assert versions[kind]() == current
            sent = {"json": {**body, "version": version}} if body else {"params": {"version": version, "entity": EMAIL}}
            status = admin.request(method, API + path, **sent).status_code
            assert status in ((200, 204) if version == current else (409,)), (method, path, version)


def test_a_filters_form_notices_a_change_and_a_removal(shop, admin):
    (hook := DgsHook()).load_filters([ALLOW])
    with shop.site.dag() as dag:
        DgsFilterOperator(task_id="mask", items=read(), filter_id="out")
    shop.site.run(dag)
    mine = admin.get("/dgs/filters/edit?id=out")
    text = form_of(mine, "Save").fields["criteria"].replace("ALLOW", "DISCARD")
    checked = submit(admin, mine, "Check", criteria=text)
    hook.load_filters([MASK, ALLOW])
    conflict = submit(admin, checked, "Save")
    assert "was changed since you opened it" in text_of(conflict, 409)
    assert form_of(conflict, "Replace with mine").fields["criteria"].split() == text.split()
    asked = submit(admin, mine, "Remove this filter\u2026")
    assert f"The task {dag.dag_id} / mask uses it" in text_of(asked)
    assert "REMOVE by the tag 'pii'" in text_of(asked)
    assert len(hook.filters()["out"]) == 2
    submit(admin, asked, "Remove")
    gone = submit(admin, conflict, "Replace with mine")
    assert ("was removed" in text_of(gone, 409), hook.filters()) == (True, {})
    submit(admin, gone, "Save")
    assert [each["action"] for each in hook.filters()["out"]] == ["DISCARD"]


def test_of_many_who_save_one_version_at_once_one_succeeds(new_rig):
    filters, together = new_rig("postgresql").core.filters, threading.Barrier(4)

    def save(number):
        together.wait()
        try:
            filters.save("kit", parse({**ALLOW, "cardinality": number}), "none")
        except StaleError:
            return []
        return [number]

    with ThreadPoolExecutor(4) as pool:
        winners = [number for saved in pool.map(save, range(4)) for number in saved]
    assert [int(each["cardinality"]) for each in filters.definitions()["out"]] == winners


def test_products_says_when_their_dag_is_missing_or_paused(new_site, app, monkeypatch):
    site, admin = new_site("sqlite"), client_for(app, "admin")
    site.connect("own", site.ledger_database.connection("dgs"))
    monkeypatch.setenv("AIRFLOW__DGS__UI_CONN_ID", "own")
    site.run(product_dag("of_another_ledger"))
    assert "has no products DAG" in text_of(admin.get("/dgs/catalog/products"))
    site.run(product_dag("renamed", dgs_conn_id="own", tags=["ours"]))
    assert got(admin, "/catalog/products")["dag"] == {"state": "active", "dag_id": "renamed"}
    assert "products DAG" not in text_of(admin.get("/dgs/catalog/products"))
    with create_session() as session:
        session.get(DagModel, "renamed").is_paused = True
    assert "is paused, so no product is reviewed or launched. Open renamed" in text_of(
        admin.get("/dgs/catalog/products")
    )
