"""What is wrong with a manifest or a declaration is an error that names it, and never an empty plan."""

import pytest

from airflow_provider_dgs.mapping.dbt import manifest
from airflow_provider_dgs.model.errors import InvalidError


def refusal(project, *arguments, **options):
    with pytest.raises(InvalidError) as raised:
        project.plan(*arguments, **options)
    return str(raised.value)


def test_a_file_that_is_no_manifest(shop, monkeypatch):
    assert "manifest.json cannot be read" in refusal(shop, saves=False)
    shop.save()
    whole = shop.path.read_bytes()
    for content, words in [
        (b"", "is not JSON"),
        (whole[:-20], "dbt is still writing it"),
        (b"[" * 100_000, "is not JSON"),
        (whole.decode().encode("utf-16"), "not UTF-8"),
        (b"[]", "is not a dbt manifest"),
        (whole.replace(b"/manifest/v12", b"/run-results/v6"), "is not a dbt manifest"),
        (whole.replace(b"/v12", b"/v20"), "is of version 20"),
        (whole.replace(b'"postgres"', b'"snowflake"'), "for the adapter 'snowflake'"),
        (whole.replace(b'"sources"', b'"others"'), "has no sources"),
        (whole.replace(b'"resource_type"', b'"type"'), "is damaged at 'test.shop."),
        (whole.replace(b'"schema": "public"', b'"schema": 3'), "the field 'schema' of 'source.shop.raw.customers'"),
    ]:
        shop.path.write_bytes(content)
        assert words in refusal(shop, saves=False)
    monkeypatch.setattr(manifest, "MAX_BYTES", 100)
    assert "is larger than" in refusal(shop)


def test_a_manifest_of_another_database(shop):
    shop.model("facts", "select * from {orders}")
    shop.nodes["facts"]["database"] = "staging"
    assert "builds in the database 'staging', and 'warehouse' leads to" in refusal(shop)


def test_a_manifest_without_compiled_sql(shop):
    for name in ("one", "two", "three"):
        shop.model(name, "select * from {orders}")
    del shop.nodes["one"]["compiled_code"], shop.nodes["two"]["compiled_code"]

    assert "no compiled SQL for 'one', 'two'. Run dbt compile" in refusal(shop)
    assert "three" in shop.ways(exclude=["one", "two"])


def test_names_that_the_project_lacks(shop):
    shop.source("absent")
    assert "subjects has 'custmers'" in refusal(shop, {"custmers": {"customer": "id"}})
    assert "Did you mean 'orders'?" in refusal(shop, exclude="ordres")
    assert "exclude has 'tmp_*'" in refusal(shop, exclude="tmp_*")
    assert "'raw.customers' has no column 'key' (its subject" in refusal(shop, {"customers": {"customer": "key"}})
    assert "'raw.absent' has subjects, but there is no table" in refusal(shop, {"absent": {"customer": "id"}})
    assert "identifies names 'phone'" in refusal(shop, identifies=["customer", "phone"])
    assert "Nothing says whom the rows" in refusal(shop, {})
    assert "Nothing says whom the rows" in refusal(shop, {"customers": {}})


def test_a_name_that_two_things_have(shop):
    shop.model("customers", "select 1 as n", key="mart", alias="mart", package="crm")

    assert "Write one of 'model.crm.customers', 'source.shop.raw.customers'" in refusal(shop)
    assert "exclude has 'customers', which is" in refusal(
        shop, {"raw.customers": {"customer": "id"}}, exclude="customers"
    )
    assert shop.ways({"raw.customers": {"customer": "id"}})["orders"] == "customer=customer_id"


def test_wrong_yaml(shop):
    shop.model("facts", "select * from {orders}")
    shop.model("shown", "select * from {orders}", "view")
    for name, said, words in [
        ("facts", {"kep": True}, "meta.dgs of 'facts' has the unknown key 'kep'"),
        ("facts", {"keep": "no"}, "has a wrong value for 'keep'"),
        ("facts", "keep", "is no mapping"),
        ("facts", {"subjects": {"customer": []}}, "has a wrong value for 'subjects'"),
        ("facts", {"keep": True, "blank": ["day"]}, "both keep and blank"),
        ("facts", {"blank": ["dya"]}, "has no column 'dya' (to be blanked)"),
        ("shown", {"keep": True}, "keep 'shown', which has no rows of its own"),
    ]:
        shop.nodes[name]["meta"] = {"dgs": said}
        assert words in refusal(shop)
        del shop.nodes[name]["meta"]
    shop.nodes["facts"]["columns"] = {"day": {"meta": {"dgs": {"kind": "email"}}}}
    assert "meta.dgs of the column 'day' of 'facts' has the unknown key 'kind'" in refusal(shop)


def test_sql_that_would_take_too_long_to_trace_is_a_gap(shop):
    doubling = ", ".join(f"c{n + 1} as (select * from c{n} union all select * from c{n})" for n in range(40))
    shop.model("deep", f"with c0 as (select * from {{orders}}), {doubling} select * from c40", built_by="select 1 as n")

    assert shop.rules()["deep"].gap == "its SQL cannot be traced"
