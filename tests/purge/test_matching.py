"""Which rows of a table are a person's."""

import json

import pytest
import sqlalchemy as sa
from packaging.version import Version

from airflow_provider_dgs import DgsError, PurgePolicy, PurgeTarget, SqlTable
from airflow_provider_dgs.model.errors import InvalidError
from airflow_provider_dgs.stores.sql import signatures
from tests.support.purging import ADA, KIT, erase, fill, id_table, people, purge, table

UUID = "0b9c7d52-3f1e-4a68-9d27-5c4e8a1f6b30"


def test_every_spelling_of_an_address_goes_and_no_other(any_shop):
    rig = any_shop
    spellings = ["Kit@Example.test", " kit@example.test ", KIT, "\tKIT@EXAMPLE.TEST\n"]
    others = ["kit2@example.test", "kít@example.test", "k_t@example.test", "", None]
    fill(rig.shop, "t", "id integer, email varchar(80)", *enumerate(others + spellings))
    erase(rig, email=KIT)
    assert purge(rig, table("t", email="email"))["rows"] == 4
    assert rig.shop.rows("t") == list(enumerate(others))


def test_ids_match_by_value_whatever_the_type_or_collation(any_shop):
    rig = any_shop
    fill(rig.shop, "texts", "id varchar(9)", "42", "042", "42x", "42.0", "42.5", "ab", "AB")
    fill(rig.shop, "whole", "id bigint", 42, 420, 2**62, 2**62 + 1)
    fill(rig.shop, "exact", "id numeric(9, 2)", 42, 42.5)
    fill(rig.shop, "floats", "id double precision", 42.0, 4.2)
    fill(rig.shop, "padded", "id char(9)", "42", "43")
    fill(rig.shop, "uuids", "id uuid", UUID, UUID.replace("0b", "1b"))
    erase(rig, customer=[42, "ab", 2**62, UUID.upper()])
    purge(rig, PurgeTarget(SqlTable("shop", "*"), subjects={"customer": "id"}))
    assert rig.shop.column("texts", "id") == ["042", "42.5", "42x", "AB"]
    assert rig.shop.column("whole", "id") == [420, 2**62 + 1]
    assert [rig.shop.column(name, "id") for name in ("exact", "floats")] == [[42.5], [4.2]]
    assert [str(one).strip() for name in ("padded", "uuids") for one in rig.shop.column(name, "id")] == [
        "43",
        UUID.replace("0b", "1b"),
    ]


def test_text_stays_text_in_names_and_ids(any_shop):
    rig, nasty = any_shop, ["'; DROP TABLE x; --", "a\\", "%s", ":id", "%", '"q"', "日本語"]
    if rig.shop.kind == "sqlite" and Version(sa.__version__) < Version("2.0.55"):
        pytest.skip("This SQLAlchemy takes a name like %(z)s for a parameter, and so the purge fails.")
    fill(rig.shop, '"a %s :b.c"', '"x.y %(z)s" varchar(40), n integer', *((v, 1) for v in [*nasty, "a", "stays"]))
    target = table('"a %s :b.c"', guest="x.y %(z)s")
    assert purge(rig, target, backup_days=1, **id_table(rig, *nasty))["rows"] == len(nasty)
    assert rig.shop.rows('"a %s :b.c"') == [("a", 1), ("stays", 1)]


def test_a_row_goes_if_any_of_its_fields_matches(any_shop):
    rig = any_shop
    rows = [(ADA, KIT), (KIT, None), (None, KIT), (ADA, None), (None, None), (ADA, ADA), (f"{ADA}:", "x")]
    fill(rig.shop, "mail", "sender varchar(40), recipient varchar(40)", *rows)
    erase(rig, email=KIT)
    assert purge(rig, table("mail", email=["sender", "recipient"]))["rows"] == 3
    assert set(rig.shop.rows("mail")) == set(rows[3:])


def test_a_field_in_json_is_found_in_any_letter_case(any_shop):
    rig = any_shop
    going = [{"guestid": 1}, {"guestId": "1"}, {"guestid": 1.0}, {"guestid": [5, 1]}, {"guestid": 2**70}]
    staying = [{"guestid": 11}, {"guestid": "01"}, {"guestid": 2**70 + 1}, {"guestid": None}, {"other": 1}, None]
    texts = [json.dumps({"meta": each}) for each in staying + going]
    for name, sql_type in (("typed", "json"), ("plain", "text")):
        fill(rig.shop, name, f"id integer, doc {sql_type}", (-1, None), *enumerate(texts))
    erase(rig, guest=[1, 2**70])
    purge(rig, table("typed", guest="doc.meta.guestid"), table("plain", guest="DOC.meta.guestid"))
    assert rig.shop.column("typed", "id") == rig.shop.column("plain", "id") == list(range(-1, len(staying)))


def test_composites_arrays_and_partitions_of_postgresql(new_rig):
    rig = new_rig("sqlite", "postgresql")
    rig.shop.run(
        "CREATE TYPE meta AS (guestid bigint, room text)",
        "CREATE TABLE events (id int, metadata meta) PARTITION BY RANGE (id)",
        "CREATE TABLE early PARTITION OF events FOR VALUES FROM (0) TO (2)",
        "CREATE TABLE late PARTITION OF events DEFAULT",
        "INSERT INTO events VALUES (1, (7, 'a')), (2, (7, 'b')), (3, (8, '7')), (4, NULL)",
        "CREATE TABLE parties (id int, guests int[])",
        "INSERT INTO parties VALUES (1, '{6,7}'), (2, '{77}'), (3, '{}')",
        """COMMENT ON TABLE events IS 'Clicks. {"subjects": {"guest": "metadata.guestid"}}'""",
        """COMMENT ON TABLE parties IS '{"subjects": {"guest": "guests"}}'""",
    )
    erase(rig, guest=7)
    purge(rig, SqlTable("shop", "public.*"))
    assert (rig.shop.column("events", "id"), rig.shop.column("parties", "id")) == ([3, 4], [2, 3])


UNMATCHABLE = [
    ("id integer", [1], {"guest": "guestid"}, "no column 'guestid'"),
    ("id integer", [1], {"email": "id"}, "cannot match"),
    ("id integer", [], {"email": "id"}, "cannot match"),
    ("id date", ["2020-01-01"], {"guest": "id"}, "cannot match"),
    ("id integer", [1], {"guest": "id.inner"}, "cannot match"),
    ("id double precision", [1e17], {"guest": "id"}, "too large"),
    ("id text", ['{"guest": 1}'], {"guest": "id"}, "JSON as text"),
    ("id text", ['{"guest": 1}'], {"guest": "id.gust"}, "is in no row"),
    ("id text", ['{"guest": true}'], {"guest": "id.guest"}, "true or false"),
    ("id text", ['{"guest": {"n": 1}}'], {"guest": "id.guest"}, "has objects"),
    ("id text", ['{"a": [{"guest": 1}]}'], {"guest": "id.a.guest"}, "under a list"),
    ("id text", ["1"], {"guest": "id.guest"}, "under a plain value"),
    ("id text", ['{"guest": 2}', '{"guest": 1, SECRET'], {"guest": "id.guest"}, "not JSON|InvalidTextRepresentation"),
]


def test_a_field_that_cannot_match_is_an_error_and_not_nothing_found(any_shop):
    rig = any_shop
    erase(rig, guest=1, email=KIT)
    for number, (columns, rows, subjects, message) in enumerate(UNMATCHABLE):
        fill(rig.shop, f"t{number}", columns, *rows)
        with pytest.raises(DgsError, match=message) as caught:
            purge(rig, table(f"t{number}", **subjects))
        assert "SECRET" not in str(caught.value)
        assert len(rig.shop.rows(f"t{number}")) == len(rows)


def test_ids_that_no_number_could_be_are_an_error(small_rig):
    fill(small_rig.shop, "t", "id integer", 1)
    with pytest.raises(InvalidError, match="cannot match any of the ids"):
        purge(small_rig, table("t", guest="id"), **id_table(small_rig, "g-1", "g-2"))


def test_a_nested_field_may_be_in_no_row_once_its_last_row_was_purged_or_if_sparse(small_rig):
    rig = small_rig
    fill(rig.shop, "t", "doc text", '{"guest": 1}', '{"robot": 1}')
    fill(rig.shop, "u", "doc text", '{"robot": 1}')
    sparse = PurgeTarget(SqlTable("shop", "u"), subjects={"guest": "doc.guest"}, sparse=True)
    for guest in (1, 2):
        erase(rig, guest=guest)
        purge(rig, table("t", guest="doc.guest"), sparse)
    assert rig.shop.rows("t") == rig.shop.rows("u") == [('{"robot": 1}',)]


def test_an_empty_list_deletes_nothing(any_shop):
    rig, target = any_shop, people(any_shop.shop)
    assert purge(rig, target)["rows"] == 0
    assert purge(rig, target, **id_table(rig))["rows"] == 0
    rig.shop.run("INSERT INTO people VALUES (4, ''), (5, NULL)")
    assert purge(rig, target, **id_table(rig, "", " ", None))["rows"] == 0
    assert rig.shop.column("people", "id") == [1, 2, 3, 4, 5]


def test_more_ids_than_one_transaction_takes(any_shop, monkeypatch):
    monkeypatch.setattr(signatures, "MAX_SIGNATURES", 3)
    monkeypatch.setattr(signatures, "SCAN_ROWS", 7)
    rig = any_shop
    fill(rig.shop, "t", "id integer", *[n // 2 for n in range(100)])
    ids = id_table(rig, *range(0, 50, 2), sql_type="integer")
    assert purge(rig, table("t", guest="id"), preview=True, **ids)["rows"] == 50
    assert purge(rig, table("t", guest="id"), **ids)["rows"] == 50
    assert rig.shop.column("t", "id") == sorted([*range(1, 50, 2)] * 2)


def test_rows_that_row_security_hides_are_an_error(new_rig, request):
    rig = new_rig("sqlite", "postgresql")
    shop, target = rig.shop, people(rig.shop)
    role = f"r_{shop.url.database}"
    shop.run(
        f"CREATE ROLE {role} LOGIN PASSWORD 'x'",
        f"GRANT ALL ON people TO {role}",
        "ALTER TABLE people ENABLE ROW LEVEL SECURITY",
    )
    request.addfinalizer(lambda: shop.run(f"DROP OWNED BY {role}", f"DROP ROLE {role}"))
    rig.databases["shop"] = type(shop)(shop.kind, shop.url.set(username=role, password="x"))
    erase(rig, email=KIT)
    with pytest.raises(DgsError, match="row-level security"):
        purge(rig, target)


def test_text_that_goes_on_after_a_nul_is_someone_else(small_rig):
    rig = small_rig
    fill(rig.shop, "t", "id text", "42", "7")
    rig.shop.run("INSERT INTO t VALUES ('42' || char(0) || 'b')")
    erase(rig, guest=42)
    assert purge(rig, table("t", guest="id"))["rows"] == 1
    assert rig.shop.column("t", "id") == ["42\0b", "7"]


def test_a_policy_may_ask_for_many_fields_in_any_style_of_the_server(any_shop):
    rig, extra = any_shop, [f"c{number}" for number in range(40)]
    kind = "interval" if rig.shop.kind == "postgresql" else "text"
    columns = ", ".join(f"{name} {kind}" for name in extra)
    fill(rig.shop, "t", f"email varchar(40), {columns}", *((email, *["1 day"] * 40) for email in (KIT, ADA)))
    if rig.shop.kind == "postgresql":
        rig.shop.run(f"ALTER DATABASE {rig.shop.url.database} SET IntervalStyle = iso_8601")
    erase(rig, email=KIT)
    purge(rig, table("t", email="email"), policy=type("Wide", (PurgePolicy,), {"fields": extra}))
    assert rig.shop.column("t", "email") == [ADA]


def test_an_id_that_would_change_if_it_were_normalised_twice_is_found(small_rig):
    rig, odd = small_rig, f"mailto:;{KIT}"
    fill(rig.shop, "t", "email varchar(80)", odd, "ada@example.test")
    assert purge(rig, table("t", email="email"), kind="email", **id_table(rig, odd))["rows"] == 1
    assert rig.shop.rows("t") == [("ada@example.test",)]
