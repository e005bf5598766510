"""The catalog's pages and routes."""

import json
import re

import pytest
from airflow.sdk import DAG

from airflow_provider_dgs import SqlTable
from airflow_provider_dgs.hooks import DgsHook
from airflow_provider_dgs.operators import DgsDetectOperator, DgsQualityOperator
from tests.support.catalogs import EMAIL, PEOPLE_TABLE, stored
from tests.support.dags import read, write
from tests.support.forms import submit
from tests.support.web import API, got, posted, text_of

COPY = stored("people", "email")


def entry(client, entity, **form):
    method = client.post if form else client.get
    return method("/dgs/catalog/entry", params={"entity": entity}, **({"data": form} if form else {}))


def test_an_empty_catalog_says_what_comes_next(site, admin):
    for path, words in {
        "": "The catalog is empty",
        "/history": "Nothing has been changed",
        "/coverage": "No field is tagged",
    }.items():
        assert words in text_of(admin.get(f"/dgs/catalog{path}"))


def test_a_tag_is_added_found_explained_and_removed(loaded, admin):
    assert entry(admin, EMAIL, tags="pii, gold").status_code == 303
    assert "2 matches" in text_of(admin.get("/dgs/catalog", params={"query": "tags:pii"}))
    page = entry(admin, COPY)
    assert f"propagated from {EMAIL} (inferred lineage)" in text_of(page)
    assert 'class="edge inferred"' in page.text
    assert {(each["who"], each["how"]) for each in got(admin, "/catalog/history", limit=4)["entries"]} == {
        ("alex", "UI"),
        ("alex", "propagation"),
    }
    coverage = got(admin, "/catalog/coverage")
    shown = text_of(admin.get("/dgs/catalog/coverage"))
    assert f"Out of reach {coverage['uncovered']}" in shown
    assert [(reason["code"], reason["why"] in shown) for gap in coverage["entries"] for reason in gap["reasons"]] == [
        ("source", True)
    ]
    submit(admin, entry(admin, COPY, untag="gold"), "Remove")
    assert "This tag is blocked here" in text_of(entry(admin, COPY))
    assert got(admin, "/catalog/entry", entity=COPY)["tags"] == ["pii"]
    assert got(admin, "/catalog/lineage", entity=EMAIL)["downstream"] == [COPY]


def test_mistakes_come_back_with_what_was_typed(shop, admin):
    answer = admin.get("/dgs/catalog", params={"query": "pii a*b"})
    assert "character 5" in text_of(answer, 400)
    assert 'value="pii a*b"' in answer.text
    assert "must be 1 to 100" in text_of(entry(admin, EMAIL, tags="a=b"), 400)
    where = {"entity": EMAIL, "template": "data_standardization"}
    assert "must be a number" in text_of(admin.post("/dgs/catalog/attach", params=where, data={"degree": "high"}), 400)
    assert admin.post("/dgs/catalog/attach", params=where, data={"degree": "0.5"}).status_code == 303
    assert 'value="0.5"' in admin.get("/dgs/catalog/attach", params=where).text
    assert "line 2" in text_of(admin.post("/dgs/catalog/templates", data={"text": "template:\n- name: a\n"}), 400)


@pytest.mark.extended
def test_text_is_never_taken_for_the_path_of_a_file(shop, admin, tmp_path):
    (file := tmp_path / "a.json").write_text(json.dumps([{"entity": "a=b"}]))
    assert "must be a mapping" in posted(admin, "/catalog/import", {"document": str(file)}, 400)["detail"]


@pytest.mark.extended
def test_users_text_stays_text(shop, admin):
    evil = "<script>x</script>'&"
    entity = posted(
        admin, "/catalog/tag", {"entity": f"a={evil},field={evil}", "tags": [evil], "properties": {"description": evil}}
    )["entity"]
    for answer in (
        entry(admin, entity),
        admin.get("/dgs/catalog", params={"query": evil}),
        admin.get("/dgs/catalog/history"),
    ):
        assert evil in text_of(answer)
        assert "<script>x" not in answer.text


@pytest.mark.extended
def test_a_cycle_is_drawn(shop, admin):
    for source, target in (("people", "other"), ("other", "people")):
        with shop.site.dag() as dag:
            write(read(SqlTable("warehouse", source)), target)
        shop.site.run(dag)
    assert entry(admin, COPY).text.count('<path class="edge') == 2


def test_a_user_sees_and_changes_only_what_their_contexts_use(shop, log_in, admin, restrict):
    site, catalog = shop.site, DgsHook().catalog()
    site.shop.run("CREATE TABLE secret_source (id integer, email text)", "INSERT INTO secret_source VALUES (9, 'a')")
    catalog.tag("database=shop,table=secret_source,field=email", "pii")
    with site.dag(params={"dgs.context": "other"}) as other:
        write(read("secret_source"), SqlTable("warehouse", "people", key="id", on_revoke="delete"))
    site.run(other)
    restrict(shop.dag.dag_id)
    lee = log_in("op", "lee")

    assert [each["entity"] for each in got(lee, "/catalog/search", query="pii")["entries"]] == [COPY]
    lineage = got(lee, "/catalog/lineage", entity=COPY)
    assert (lineage["upstream"], lineage["incomplete"]) == ([EMAIL], True)
    paths = [
        "",
        "?query=*",
        "/history?routine=true&limit=500",
        "/coverage",
        f"/entry?entity={COPY}",
        "/entry?entity=database=shop",
    ]
    for answer in (lee.get(f"/dgs/catalog{path}") for path in paths):
        assert answer.status_code == 200
        assert not re.search(f"secret_|{other.dag_id}", answer.text)
    assert lee.get(f"{API}/catalog/entry?entity=database=shop,table=secret_source").status_code == 404
    for entity, status in {
        EMAIL: 200,
        PEOPLE_TABLE: 200,
        "database=shop": 403,
        "database=shop,table=secret_source": 403,
        "a=b": 403,
    }.items():
        posted(lee, "/catalog/tag", {"entity": entity, "tags": ["x"]}, status)
    posted(lee, "/catalog/import", {"document": {"entities": [], "settings": {"keep_days": 1}}}, 403)


def test_teams_bind_even_an_admin(shop, log_in, admin):
    teams = {"sales": {"users": ["sam"], "owns": ["database=shop"]}}
    assert admin.put(f"{API}/catalog/settings", json={"document": {"teams": teams}}).status_code == 200
    assert (
        "belongs to the team 'sales'" in posted(admin, "/catalog/tag", {"entity": EMAIL, "tags": ["x"]}, 403)["detail"]
    )
    assert admin.put(f"{API}/catalog/settings", json={"document": {}}).status_code == 403
    assert "You cannot change this" in text_of(entry(admin, EMAIL))
    assert posted(log_in("op", "sam"), "/catalog/tag", {"entity": EMAIL, "tags": ["x"]})["tags"] == ["x"]


def test_coverage_shows_what_was_detected(shop, admin):
    with DAG("find") as dag:
        DgsDetectOperator(task_id="detect", source=SqlTable("shop", "people"))
    shop.site.run(dag)
    page = text_of(admin.get("/dgs/catalog/coverage"))
    assert "email (found: email)" in page
    assert "Suggested: subject:email on email" in page


@pytest.mark.extended
def test_a_table_shows_its_sensitive_fields_and_whole_numbers(shop, admin):
    assert "Sensitive" not in text_of(entry(admin, PEOPLE_TABLE))
    DgsHook().catalog().tag(EMAIL, properties={"col_class": "sensitive"})
    DgsHook().catalog().attach(PEOPLE_TABLE, "data_resource", {"num_records": 20_000})
    page = text_of(entry(admin, PEOPLE_TABLE))
    assert (page.count("Sensitive"), "num_records 20,000 " in page) == (1, True)


@pytest.mark.extended
def test_a_consumer_sees_no_quality_result_of_what_is_not_shared(shop, admin, log_in):
    with shop.site.dag() as dag:
        DgsQualityOperator(task_id="check", rules="Rules = [RowCount > 0]", source=SqlTable("shop", "people"))
    shop.site.run(dag)
    DgsHook().catalog().configure({"teams": {"analysts": {"users": ["noor"], "consumes": ["*"]}}})
    assert [got(each, "/quality")["total_entries"] for each in (admin, log_in("viewer", "noor"))] == [1, 0]
