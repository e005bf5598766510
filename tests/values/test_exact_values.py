"""Values that Python has no exact match for arrive as they left."""

import json
from datetime import timedelta
from decimal import Decimal

import pyarrow.parquet as pq
import pytest

from airflow_provider_dgs import Files
from tests.support.writing import put, revoke

DOCUMENTS = [
    '{"amount": 12345678901234567.891}',
    "null",
    None,
    '{"price": 19.90, "tiny": 0.000000000000000000001, "none": null}',
    '"7"',
    '"null"',
    '"text"',
    "1.10",
    "1e400",
    '[1, 1.0, true, "名"]',
]
INTERVALS = [
    *("25 hours", "1 day 1 hour", "1 day -1 hour", "-25 hours", "-1 day 25 hours", "1 day -24 hours", "24 hours"),
    *("1000000 hours 0.000001 seconds", "-2 days -00:00:00.5", "0", None),
]
ROUTES = {
    "directly": None,
    "item": {},
    **{frame: {"per": "chunk", "frame": frame} for frame in ("arrow", "pandas", "polars", "dicts")},
    "group": {"per": "group", "by": "half", "frame": "dicts"},
    "all": {"per": "all", "frame": "pandas"},
}


def fill(rig, sql_type, values):
    literals = ("NULL" if value is None else f"$v${value}$v$" for value in values)
    rows = ", ".join(f"({number}, {number % 2}, {literal})" for number, literal in enumerate(literals))
    for database in (rig.shop, rig.warehouse):
        database.run(f"CREATE TABLE t (id int, half int, v {sql_type})")
    rig.shop.run(f"INSERT INTO t VALUES {rows}")
    return rig.read("t", chunk_size=4)


def texts(database, table="t"):
    return [text for _, text in database.rows(table, "id, v::text")]


@pytest.mark.extended
@pytest.mark.parametrize("route", ROUTES)
@pytest.mark.parametrize(("sql_type", "values"), [("jsonb", DOCUMENTS), ("interval", INTERVALS)], ids=["json", "time"])
def test_a_value_that_is_not_changed_keeps_its_spelling(pg, route, sql_type, values):
    items = fill(pg, sql_type, values)
    if ROUTES[route] is not None:
        items = pg.transform(lambda given: given, items, **ROUTES[route])
    for table in ("t", "t", "created"):
        pg.write(items, table)
        assert texts(pg.warehouse, table) == texts(pg.shop)
    assert pg.warehouse.run("SELECT DISTINCT pg_typeof(v)::text FROM created") == [(sql_type,)]


@pytest.mark.parametrize(
    ("sql_type", "values"),
    [
        ("json", ['{"b":1,  "a":2,"a":1E2}', " null "]),
        ("jsonb[]", ['{"{\\"n\\": 12345678901234567.891}",NULL}', '{"null"}', '{"\\"7\\""}']),
        ("interval[]", ['{"25 hours",NULL}', '{"1 day"}', '{"1 mon"}']),
        ("interval", ["1 mon 25 hours", "25 hours"]),
        ("int[]", ["[0:1]={1,2}", "{1,2}"]),
    ],
)
def test_so_do_their_relatives(pg, sql_type, values):
    pg.write(pg.transform(lambda item: {**item, "half": 2}, fill(pg, sql_type, values)), "t")
    assert texts(pg.warehouse) == texts(pg.shop)


def test_a_document_that_is_changed_or_moved_keeps_its_other_digits(pg):
    def change(item):
        item["v"]["paid"] = True
        return {"id": item["id"], "v": item["v"], "moved": item["v"], "amount": item["v"]["amount"]}

    items = fill(pg, "jsonb", ['{"paid": 1, "amount": 12345678901234567.891}'])
    pg.write(pg.transform(change, items), "new")
    expected = '{"paid": true, "amount": 12345678901234567.891}'
    found = pg.warehouse.rows("new", "v::text, moved::text, amount")
    assert found == [(expected, expected, Decimal("12345678901234567.891"))]


def test_a_function_sees_plain_values_and_can_clear_them(pg):
    seen = []
    items = fill(pg, "jsonb", ["null", '{"a": 19.90}'])
    pg.write(pg.transform(lambda item: seen.append(item["v"]) or {**item, "v": None}, items), "t")
    assert (seen, type(seen[1]["a"])) == ([None, {"a": 19.9}], float)
    assert texts(pg.warehouse) == ["null", None]


def test_a_long_number_in_a_file_stays_a_number_in_json(pg, tmp_path):
    (tmp_path / "in.jsonl").write_text('{"id": 1, "v": {"n": [12345678901234567.891]}}\n')
    pg.write(pg.read(Files(str(tmp_path / "in.jsonl"))), "t")
    assert texts(pg.warehouse) == ['{"n": [12345678901234567.891]}']


def test_a_duration_from_python_has_whole_days(pg):
    put(pg, [{"id": 1, "v": timedelta(hours=25)}, {"id": 2, "v": timedelta(hours=-25)}])
    assert texts(pg.warehouse) == ["1 day 01:00:00", "-1 days -01:00:00"]


def test_hours_beyond_a_day_are_a_duration_everywhere_else(pg, new_database, tmp_path):
    items, hours = fill(pg, "interval", ["25 hours", "1 hour"]), [timedelta(hours=25), timedelta(hours=1)]
    assert [item["v"] for item in pg.items(items)] == hours
    pg.write(items, Files(str(tmp_path / "out.parquet"), key="id"))
    assert pq.read_table(tmp_path / "out.parquet")["v"].to_pylist() == hours
    mariadb = pg.databases["warehouse"] = new_database("mariadb")
    mariadb.run("CREATE TABLE t (id int, half int, v time)")
    pg.write(items, "t")
    assert [value for _, value in mariadb.rows("t", "id, v")] == hours


@pytest.mark.parametrize("frame", [None, "pandas", "polars", "arrow"])
def test_a_json_string_stays_a_string_in_another_field(pg, frame):
    strings = ["123", "true", "null", "[1]", "text"]
    handle = fill(pg, "jsonb", [f'"{each}"' for each in strings])
    renames = {
        None: lambda item: {"id": item["id"], "half": item["half"], "w": item["v"]},
        "pandas": lambda rows: rows.rename(columns={"v": "w"}),
        "polars": lambda rows: rows.rename({"v": "w"}),
        "arrow": lambda rows: rows.rename_columns({"v": "w"}),
    }
    moved = pg.transform(renames[frame], handle, **({"per": "chunk", "frame": frame} if frame else {}))
    pg.warehouse.run("CREATE TABLE documents (id int, half int, w jsonb)")
    pg.write(pg.transform(lambda item: item, moved), "documents")
    assert [w for _, w in pg.warehouse.rows("documents", "id, w")] == strings
    if frame is None:
        pg.write(moved, "texts")
        assert [w for _, w in pg.warehouse.rows("texts", "id, w || ''")] == strings
        revoke(pg, pg.ids(handle)[0])
        pg.delete()
        assert [pg.warehouse.column(name, "id") for name in ("documents", "texts")] == [[1, 2, 3, 4]] * 2


def test_text_that_a_function_spells_as_json_is_a_document(pg):
    handle = pg.transform(lambda item: {"id": item["id"], "w": json.dumps(int(item["v"]))}, fill(pg, "jsonb", ['"7"']))
    pg.warehouse.run("CREATE TABLE documents (id int, w jsonb)")
    pg.write(handle, "documents")
    assert pg.warehouse.column("documents", "w") == [7]
