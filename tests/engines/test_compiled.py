"""The statements of a whole erasure, as the dialects of Snowflake, BigQuery, SQL Server and Oracle compile them."""

import re
import sys
from datetime import date, datetime, time, timezone
from decimal import Decimal

import pytest
import sqlglot

from airflow_provider_dgs import Blank, PurgeTarget, SqlTable
from airflow_provider_dgs.model.errors import InvalidError
from airflow_provider_dgs.stores import registry
from airflow_provider_dgs.stores.abilities import Read
from tests.support import inspections, purging
from tests.support.certificates import ADA, KIT, SAM, ask, certify, load, verdict
from tests.support.vendors import FUNCTIONS, VENDORS, compiled_for, real_dialect, stand_in
from tests.support.writing import named, put, remove, table

TYPED = {"id": "kit", "name": "名", "price": Decimal("1.5"), "ratio": 0.5, "ok": True, "raw": b"a", "doc": {"a": 1}}
TYPED |= {"day": date(2024, 3, 1), "moment": datetime(2024, 3, 1, 1, 2, 3, 4, timezone.utc), "order": 1}
#: How many parameters a statement takes, and how many values IN does.
LIMITS = {"snowflake": (16_384, 16_384), "bigquery": (10_000, 10_000), "mssql": (2100, 2100), "oracle": (65_535, 1000)}
HISTORIES = {"snowflake": "Time Travel", "bigquery": "time travel", "mssql": "temporal", "oracle": "flashback"}
#: The start of the new table with `TYPED`, and what else must be sent.
EXPECTED = {
    "snowflake": [
        "CREATE TABLE typed ( id TEXT NOT NULL, name TEXT, price NUMERIC(38, 10), ratio DOUBLE,",
        'raw BINARY, doc TEXT, day DATE, moment datetime, "order" BIGINT',
        "ALTER TABLE t ADD note TEXT",
        "DELETE FROM main.t WHERE main.t.id IN (?) AND md5(",
    ],
    "bigquery": [
        "CREATE TABLE `typed` ( `id` STRING NOT NULL, `name` STRING, `price` BIGNUMERIC(38, 10), `ratio` FLOAT64,",
        "ALTER TABLE `t` ADD COLUMN `note` STRING",
        "INSERT INTO `t` (`id`, `email`) VALUES (?, ?), (?, ?), (?, ?)",
    ],
    "mssql": [
        "CREATE TABLE [typed] ( [id] NVARCHAR(255) COLLATE Latin1_General_100_BIN2 NOT NULL,",
        "[name] NVARCHAR(max) NULL,",
        "[moment] DATETIME2",
        "FROM [t] WITH (UPDLOCK, HOLDLOCK)",
        "SELECT * INTO [dgs_backup_",
        "CAST([VISITS].[EMAIL] AS NVARCHAR(max)) COLLATE Latin1_General_100_BIN2",
    ],
    "oracle": [
        "CREATE TABLE typed ( id VARCHAR2(255 CHAR) NOT NULL, name VARCHAR2(4000 CHAR), price NUMERIC(38, 10),",
        "moment TIMESTAMP",
        "FROM t WHERE t.id IN (?) FOR UPDATE",
    ],
}
FORBIDDEN = {
    "snowflake": r'FOR UPDATE|SAVEPOINT|"(t|id|email|visits|typed|note|dgs_\w+)"',
    "bigquery": r"FOR UPDATE|SAVEPOINT|PRIMARY KEY",
    "mssql": r"FOR UPDATE|\bLIMIT\b|\|\||(?<!N)VARCHAR|\bN?TEXT\b|\b(true|false)\b|CREATE TABLE \S+ AS",
    "oracle": r'\bLIMIT\b|IF (NOT )?EXISTS|CLOB|WHERE \d$|"(t|id|email|visits|typed|note|dgs_\w+)"',
}


@pytest.fixture(params=list(VENDORS))
def vendor(request):
    return request.param


@pytest.fixture
def rig(lite, vendor, tmp_path):
    lite.warehouse = lite.databases["warehouse"] = stand_in(vendor, tmp_path / "vendor.db")
    return lite


@pytest.mark.sampled
def test_a_whole_erasure_compiles_to_the_engines_own_sql(rig, vendor):
    guests = [f"guest{number}@example.test" for number in range(3100)]
    purging.fill(rig.warehouse, "VISITS", "ID integer PRIMARY KEY, EMAIL varchar(80)", *enumerate([KIT, ADA, *guests]))
    purging.fill(rig.warehouse, "NOTES", "VISIT integer REFERENCES VISITS (ID), CODE char(4)", (1, "a"))
    visits = PurgeTarget(SqlTable("warehouse", "visits"), subjects={"email": "email", "visit": "id"})
    with compiled_for(vendor) as sent:
        load(rig, "t")
        for _ in range(2):
            typed = put(rig, [TYPED], table("typed", on_revoke=Blank({"name": "gone", "doc": None})))
        put(rig, [{"id": 9, "email": "x", "note": "new"}], add_columns=True)
        remove(rig, *typed)
        assert len(rig.items(rig.read(SqlTable("warehouse", "t")))) == 4
        assert list(registry.require(Read, visits.resource).sample(rig, visits.resource, 40, 40))
        rig.ledger().erase({"email": guests})
        assert purging.purge(rig, visits, backup_days=1e-9)["rows"] == len(guests)
        request = ask(rig)
        for _ in range(2):  # the second drops the first one's backup
            inspections.maintain(rig)
        certificate = certify(rig, request)
    assert (rig.warehouse.column("t", "email"), rig.warehouse.column("visits", "email")) == ([ADA, SAM, "x"], [ADA])
    assert verdict(certificate) == ("complete_with_exceptions", {"asserted": 1, "history": 2})
    assert all(HISTORIES[vendor] in each["keeps"] for each in certificate["histories"])
    for text in set(sent):
        assert not isinstance(
            sqlglot.parse_one(re.sub(r"(\?, )+", "?, ", text), VENDORS[vendor][1]), sqlglot.exp.Command
        )
        assert not re.search(FORBIDDEN[vendor], text)
        assert text.count("?") <= LIMITS[vendor][0]
        assert all(len(each) // 3 < LIMITS[vendor][1] for each in re.findall(r"IN \(([?, ]+)\)", text))
    assert [part for part in EXPECTED[vendor] if not any(part in text for text in sent)] == []


@pytest.mark.sampled
@pytest.mark.parametrize("vendor", ["snowflake", "oracle"])
def test_only_names_that_were_made_with_quotes_get_them(rig, vendor):
    rig.warehouse.run('CREATE TABLE "lower" ("id" integer, NAME text, "Mixed" text)')
    with compiled_for(vendor) as sent:
        put(rig, [{"id": 1, "name": "a", "Mixed": "b"}], "lower")
        for name in ("NEW", "new"):
            put(rig, [{"id": 1, "NAME": "a"}], name)
    assert 'INSERT INTO "lower" ("id", name, "Mixed") VALUES (?, ?, ?)' in sent
    assert rig.warehouse.run("SELECT name FROM pragma_table_info('new')") == [("ID",), ("NAME",)]
    assert sorted(each.location.name for each in rig.core.resources.known()) == ["lower", "new"]


def test_postgresql_still_matches_composite_keys_once_bigquerys_dialect_is_imported(new_rig, monkeypatch):
    real_dialect("bigquery")
    monkeypatch.setitem(FUNCTIONS, "unnest", sys.modules["sqlalchemy_bigquery.base"].unnest)
    rig = new_rig("sqlite", "postgresql")
    remove(rig, put(rig, named(1, 2), table(key=["id", "name"]))[0])
    assert rig.warehouse.column("t", "id") == [2]


@pytest.mark.parametrize("vendor", ["oracle"])
def test_oracle_refuses_empty_text_and_takes_null_for_an_empty_blank(rig, vendor):
    for row, column in (({"id": "a", "name": ""}, "name"), ({"id": "", "name": "a"}, "id")):
        with pytest.raises(InvalidError, match=f"column '{column}'.*Oracle would store as NULL"):
            put(rig, [row])
    assert rig.warehouse.rows("t") == []
    ids = put(rig, named("a"), table(on_revoke=Blank({"name": ""})))
    rig.warehouse.run("CREATE TRIGGER empty AFTER UPDATE ON t BEGIN UPDATE t SET name = nullif(name, ''); END")
    remove(rig, *ids)
    put(rig, [{"id": 1, "clock": time(12, 30)}], "u")
    assert (rig.warehouse.rows("t"), rig.warehouse.rows("u")) == ([("a", None)], [(1, "12:30:00")])
