"""Entities, tags, properties, inheritance, rules, teams and the audit trail."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from airflow_provider_dgs import DgsError
from tests.support.catalogs import EMAIL, PEOPLE_TABLE, catalog_of, found


def test_anything_can_be_described(catalog):
    odd = {"project": "a,b=c\\", "model": "'; DROP TABLE dgs_catalog; -- \u00e5 :x %s"}
    entity = catalog.tag(odd, "Draft", properties={"owner": "sales", "version": 3}).entity
    shown = catalog.show(entity)
    assert (shown.tags, shown.properties, shown.name) == (["Draft"], {"owner": "sales", "version": "3"}, odd["model"])
    assert [each.name for each in catalog.children().entries] == [odd["project"]]
    assert found(catalog, "draft") == [entity]
    assert catalog.untag(entity, "DRAFT", properties=["Owner"]).properties == {"version": "3"}
    assert found(catalog, "draft sales") == []
    assert catalog.remove({"project": odd["project"]}) == 2
    assert found(catalog, "*") == []


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        (" Database = shop, TABLE=People ,column=EMAIL", EMAIL),
        ("database=shop,schema=public,table=people,field=email", EMAIL),
        ("database=shop,table=sales.orders", "database=shop,schema=sales,table=orders"),
        ("file=/in/a.csv,field=x", "folder=/in/,file=a.csv,field=x"),
        ("folder=file:///in", "folder=/in/"),
    ],
)
def test_an_entity_has_several_spellings(notes, written, meant):
    notes.tag(meant, "first")
    assert notes.tag(written, "second").tags == ["first", "second"]


@pytest.mark.parametrize(
    ("entity", "words"),
    [
        ("database=shop,customers", "character 15"),
        ("", "character 1"),
        ("table=a,database=b", "from the whole to the part"),
        ("database=shop,schema=Public", "whole database, with all of its schemas"),
        ("a=1,a=2", "Key number 2"),
        ("a=", "not empty"),
        ("a=\0", "printable"),
        ("a=\ud800", "printable"),
        (",".join(f"k{n}=v" for n in range(11)), "1 to 10"),
        ("a=" + "\u00e5" * 1500, "2,000 bytes"),
        (7, "a mapping, or text"),
    ],
    ids=range(11),
)
def test_a_bad_entity_is_refused(notes, entity, words):
    with pytest.raises(DgsError, match=words):
        notes.tag(entity, "x")


def test_one_bad_tag_changes_nothing(notes):
    for bad in ("two words", "", "a=b", "x" * 101, "subject:", None):
        with pytest.raises(DgsError):
            notes.tag(EMAIL, "fine", bad)
    with pytest.raises(DgsError, match="says what a field holds"):
        notes.tag(PEOPLE_TABLE, "subject:email")
    assert (notes.children().entries, notes.history().entries) == ([], [])


def test_the_nearest_label_is_inherited_and_a_tag_can_be_blocked(catalog):
    catalog.tag("database=shop", "internal", properties={"class": "public", "description": "The shop"})
    catalog.tag(PEOPLE_TABLE, properties={"class": "sensitive"})
    catalog.tag(PEOPLE_TABLE, "large", inherit=False)
    shown = catalog.tag(EMAIL, "pii")
    assert (shown.tags, shown.properties) == (["internal", "pii"], {"class": "sensitive"})
    assert {each.name: each.inherited_from for each in shown.provenance} == {
        "internal": "database=shop",
        "class": PEOPLE_TABLE,
        "pii": None,
    }
    catalog.untag(PEOPLE_TABLE, "internal")
    assert (catalog.show(EMAIL).tags, catalog.show("database=shop").tags) == (["pii"], ["internal"])
    catalog.tag(PEOPLE_TABLE, "internal")
    assert catalog.show(EMAIL).tags == ["internal", "pii"]


def test_a_files_field_inherits_from_its_folders(notes):
    notes.tag("folder=s3://lake/in/,field=email", "pii")
    notes.tag("folder=s3://lake/", "raw")
    assert notes.tag("file=s3://lake/in/2026/a.csv,field=Email").tags == ["pii", "raw"]
    assert notes.tag("file=s3://lake/inbox/a.csv,field=email").tags == ["raw"]


def test_users_cannot_change_the_system_scope(small, notes):
    small.read("people")
    with pytest.raises(DgsError, match="in USER scope"):
        notes.untag(PEOPLE_TABLE, properties=["rows_read"])
    notes.tag(PEOPLE_TABLE, properties={"rows_read": "many"})
    assert [notes.show(PEOPLE_TABLE, scope=scope).properties["rows_read"] for scope in ("user", "SYSTEM")] == [
        "many",
        "4",
    ]
    assert (found(notes, "many", scope="SYSTEM"), found(notes, "many", scope="USER")) == ([], [PEOPLE_TABLE])


def test_a_misspelt_field_gets_a_warning(small, notes):
    assert "No task has seen" in notes.tag(EMAIL, "pii").warnings[0]
    small.read("people")
    assert notes.tag(EMAIL, "pii").warnings == []
    assert "It has 'id', 'email', 'country'" in notes.tag(f"{PEOPLE_TABLE},field=emial", "pii").warnings[0]


def test_each_change_says_who_when_and_how(catalog):
    catalog.tag(PEOPLE_TABLE, properties={"origin": "a"})
    catalog.tag(PEOPLE_TABLE, properties={"origin": "a"})
    catalog.tag(PEOPLE_TABLE, properties={"origin": "b"}, derived_from="service=crm")
    catalog.tag(EMAIL, "pii")
    catalog.untag(EMAIL, "pii")
    changes = catalog.history(PEOPLE_TABLE).entries[::-1]
    assert [each.text for each in changes] == [
        "created the entry",
        'added the property origin = "a"',
        'changed the property origin from "a" to "b", derived from service=crm',
        "created the entry",
        "added the tag pii",
        "removed the tag pii",
    ]
    assert {(each.who, each.how) for each in changes} == {("tester", "hook")}
    assert changes[0].at < changes[-1].at
    assert catalog.history(EMAIL, limit=1, offset=1).entries == [changes[-2]]


def test_changes_made_at_once_all_land(rig, catalog):
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda n: catalog_of(rig).tag(EMAIL, f"t{n}"), range(12)))
    assert len(catalog.show(EMAIL).tags) == 12


@pytest.mark.extended
def test_rules_tag_by_name_and_type_at_once_and_later(shop, catalog):
    shop.read("people")
    rules = [{"field": ["*mail*"], "tags": "pii"}, {"type": "int*", "dataset": "*table=people", "tags": ["number"]}]
    catalog.configure({"rules": rules})
    assert (found(catalog, "tags:pii"), found(catalog, "tags:number")) == ([EMAIL], [f"{PEOPLE_TABLE},field=id"])
    shop.shop.run("ALTER TABLE people ADD COLUMN work_mail text")
    catalog.untag(EMAIL, "pii")
    shop.read("people")
    assert found(catalog, "tags:pii") == [f"{PEOPLE_TABLE},field=work_mail"]
    catalog.configure({})
    assert found(catalog, "tags:*") == []


def test_teams_tag_only_their_own(small, notes):
    teams = {
        "sales": {"users": ["sam"], "dags": ["sales_*"], "owns": ["database=shop"]},
        "finance": {"users": ["fay"], "owns": ["database=shop,table=invoices"]},
        "stewards": {"users": ["stu"], "owns": ["*"]},
    }
    notes.configure({"teams": teams})
    entities = [EMAIL, "database=shop,table=invoices,field=total", "service=crm"]
    for author, allowed in [
        ({"user": "sam"}, [True, False, False]),
        ({"dag_id": "sales_daily"}, [True, False, False]),
        ({"team": "finance"}, [False, True, False]),
        ({"user": "nobody"}, [False, False, True]),
        ({"user": "stu"}, [True, True, True]),
        ({}, [True, True, True]),
    ]:
        assert [catalog_of(small, **author).may_change(each) for each in entities] == allowed
    notes.tag(entities[1], "money")
    sam, before = catalog_of(small, user="sam"), notes.export()
    for change in (
        lambda: sam.tag(entities[1], "x"),
        lambda: sam.untag(entities[1], "money"),
        lambda: sam.attach(entities[1], "data_standardization", {"degree": 1}),
        lambda: sam.remove("database=shop"),
        lambda: sam.load([{"entity": EMAIL, "tags": ["x"]}, {"entity": entities[1], "tags": ["x"]}]),
    ):
        with pytest.raises(DgsError, match="belongs to the team 'finance', and you act for 'sales'"):
            change()
    forged = {"entity": EMAIL, "labels": [{"scope": "SYSTEM", "sort": "tag", "name": "x"}]}
    for change in (lambda: sam.configure({}), lambda: sam.load([forged]), lambda: sam.remove_template("x")):
        with pytest.raises(DgsError, match="Only a team that owns"):
            change()
    assert notes.export() == before
    assert notes.show(entities[1]).owners == ["finance"]


def test_a_folders_field_needs_the_rights_to_all_under_it(small, notes):
    notes.configure({"teams": {"finance": {"owns": ["folder=/lake/finance"]}}})
    nobody = catalog_of(small, user="nobody")
    assert [nobody.may_change(f"folder={name},field=id") for name in ("/lake", "/lake/other")] == [False, True]
