"""What the ZIP file says, and what it withholds."""

import json
from datetime import timedelta
from decimal import Decimal

import pytest

from airflow_provider_dgs import PurgeTarget, SqlTable
from airflow_provider_dgs.erasure.exports import requests
from airflow_provider_dgs.model.errors import InvalidError
from tests.support import purging
from tests.support.catalogs import catalog_of
from tests.support.exports import OFFICER, ask, download, gather
from tests.support.purging import KIT, fill


def test_formulas_stay_text_in_the_csv_and_the_json_has_the_exact_values(new_rig):
    rig = new_rig("sqlite", "postgresql")
    columns = 'email text, "=2+2" text, "<b>" text, amount numeric, extra json'
    fill(rig.shop, '"../odd: 100%"', columns, (KIT, "=1+1", "<script>Zoë</script>", -1, '{"a":\n 1}'))
    rig.shop.run('UPDATE "../odd: 100%" SET amount = -12345678901234567890.120')
    purging.purge(rig, PurgeTarget(SqlTable("shop", '"../odd: 100%"'), subjects={"email": "email"}))
    got = download(rig, ask(rig, email=KIT))
    assert sorted(got.files) == ["1-100.csv", "1-100.json", "index.html"]
    (name,) = got.rows
    assert got.csv(name) == [
        ["email", "'=2+2", "<b>", "amount", "extra"],
        [KIT, "'=1+1", "<script>Zoë</script>", "-12345678901234567890.120", '{"a":1}'],
    ]
    assert got.files["1-100.csv"].startswith(b"\xef\xbb\xbf")
    (row,) = json.loads(got.files["1-100.json"], parse_float=Decimal)
    assert list(row.values()) == [KIT, "=1+1", "<script>Zoë</script>", Decimal("-12345678901234567890.120"), {"a": 1}]
    assert ("<script" in got.index, "<b>" in got.index, "&lt;script&gt;Zoë" in got.index) == (False, False, True)


def test_a_retention_period_is_given_as_the_end(lite):
    fill(lite.shop, "logins", "email text, at date", (KIT, "2999-01-01"))
    target = PurgeTarget(
        SqlTable("shop", "logins"), subjects={"email": "email"}, expires_in=timedelta(90), expiry_field="at"
    )
    purging.purge(lite, target)
    assert "90 days after each row&#39;s at" in download(lite, ask(lite, email=KIT)).index


def test_a_tag_withholds_its_columns_and_those_that_are_or_may_be_made_from_them(lite):
    fill(lite.shop, "people", "id integer, email text, score text", (2, KIT, "secret-1"))
    read = lite.read("people", subjects={"email": "email"})
    catalog_of(lite).tag("database=shop,table=people,field=score", "Internal")
    lite.write(read, "copied", task="copied")
    declared = lite.transform(
        lambda e: {"id": e["id"], "risk": e["score"].upper()}, read, field_lineage={"risk": ["score"]}
    )
    lite.write(declared, "declared", task="declared")
    lite.write(lite.transform(lambda e: {"id": e["id"], "memo": f"{e['score']}!"}, read), "untraced", task="untraced")
    got = download(lite, request := ask(lite, email=KIT, withhold="INTERNAL"))
    assert got.rows == {"copied": [{"id": 2, "email": KIT}], "declared": [{"id": 2}], "untraced": [{"id": 2}]}
    assert ("secret" in got.text.lower(), "The values of score are withheld" in got.index) == (False, True)
    requests.gather_again(lite.core, request, OFFICER, withhold=[])
    gather(lite, request)
    assert download(lite, request).rows["declared"] == [{"id": 2, "risk": "SECRET-1"}]


def test_nested_fields_whole_tables_and_rules_withhold_where_no_task_has_looked(lite, disk):
    documents = '{"notes": [{"Risk": "secret", "n": 1}]}', '{"notes": {"risk": "secret"', '{"other": 1}'
    fill(lite.shop, "events", "email text, payload text, pin_hash text", *((KIT, each, "secret") for each in documents))
    fill(lite.shop, "fraud", "email text, why text", (KIT, "secret"))
    disk.put("lake/a.jsonl", json.dumps({"email": KIT, "user": {"grade": "secret", "pin_hash": "secret", "age": 3}}))
    files = PurgeTarget(disk.files("lake/"), subjects={"email": "email"})
    purging.purge(lite, purging.table("events", email="email"), purging.table("fraud", email="email"), files)
    catalog = catalog_of(lite)
    for entity in ("database=shop,table=events,field=payload.notes.risk", "database=shop,table=fraud"):
        catalog.tag(entity, "internal")
    catalog.tag({"folder": f"{disk.url}/lake", "field": "user.grade"}, "internal")
    catalog.configure({"rules": [{"tags": ["credential"], "field": ["*_hash"]}]})
    got = download(lite, ask(lite, email=KIT, withhold=["internal", "credential"]))
    assert "secret" not in got.text
    assert [row["payload"] for row in got.rows["events"]] == ['{"notes":[{"n":1}]}', None, '{"other": 1}']
    assert (got.rows["lake"], got.rows["fraud"]) == ([{"email": KIT, "user": {"age": 3}}], [{}])


def test_json_that_is_too_deep_to_look_into_is_withheld(lite):
    fill(lite.shop, "events", "email text, payload text, pin text", (KIT, "[" * 20_000 + "]" * 20_000, "secret"))
    purging.purge(lite, purging.table("events", email="email"))
    catalog_of(lite).tag("database=shop,table=events,field=pin", "internal")
    assert download(lite, ask(lite, email=KIT, withhold="internal")).rows["events"] == [{"email": KIT, "payload": None}]


def test_a_misspelt_tag_is_refused(lite):
    catalog_of(lite).tag("database=shop,table=people,field=score", "internal")
    with pytest.raises(InvalidError, match=r"'intrnal', so it would withhold nothing\. It has 'internal'"):
        ask(lite, email=KIT, withhold=["internal", "intrnal"])
    assert lite.core.exports.count("all") == 0
