"""A value that cannot arrive fails the task for good, with its column and the cause but not itself."""

import sys
import traceback
from datetime import datetime, timedelta, timezone

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from airflow_provider_dgs import Files
from airflow_provider_dgs.model.errors import InvalidError
from tests.support.layout import all_copies
from tests.support.writing import put, recorded, remove, table

MARKER = "zebra" + "marker"  # in two parts, since tracebacks quote source lines
WHERE_JSON_HAS_A_DEPTH = pytest.mark.skipif(sys.version_info >= (3, 14), reason="Python reads and writes such JSON")
DEEP = "[" * 5000 + "]" * 5000
LAST_MOMENT = datetime.max.replace(tzinfo=timezone(timedelta(hours=-5)))


def refusal(action, *arguments, **options):
    """An InvalidError is what the operators tell Airflow not to retry."""
    with pytest.raises(InvalidError) as caught:
        action(*arguments, **options)
    assert MARKER not in "".join(traceback.format_exception(caught.value))
    assert "'the value'" in str(caught.value)
    return str(caught.value)


MISFITS = {
    "postgresql": [
        ("int", MARKER, "not of the column's type"),
        ("int", 1.5, "not of the column's type"),
        ("int", f"{MARKER}\nCOPY t, line 1", "not of the column's type"),
        ("smallint", 70_000, "range"),
        ("uuid", MARKER, "not of the column's type"),
        ("varchar(3)", MARKER, "too long"),
        ("date", MARKER, "no date or time"),
        ("text", f"{MARKER}\0", "NUL"),
        ("text[]", [f"{MARKER}\0"], "NUL"),
        ("jsonb", {MARKER: "\0"}, "NUL"),
        ("jsonb", "[" * 100_000 + "]" * 100_000, "nested too deeply"),
        ("text", f"{MARKER}\ud800", "not valid Unicode"),
        ("text NOT NULL", None, "NULL"),
    ],
    "mariadb": [
        ("int", MARKER, "not of the column's type"),
        ("int", f"1{MARKER}", "not of the column's type"),
        ("smallint", 70_000, "range"),
        ("varchar(3)", MARKER, "too long"),
        ("varchar(20) CHARACTER SET latin1", f"{MARKER}😀", "character"),
        ("date", "12000-01-01", "not of the column's type"),
        ("enum('a')", MARKER, "not of the column's type"),
        ("json", MARKER, "check constraint"),
        ("double", float("inf"), "infinite"),
        ("text", f"{MARKER}\ud800", "not valid Unicode"),
        ("datetime", LAST_MOMENT, "range|9999"),
        ("text NOT NULL", None, "NULL"),
    ],
    "sqlite": [
        ("int", MARKER, "not of the column's type"),
        ("real", float("nan"), "NaN"),
        ("text", f"{MARKER}\ud800", "not valid Unicode"),
        ("text NOT NULL", None, "NULL"),
    ],
}


@pytest.mark.sampled
@pytest.mark.parametrize("kind", MISFITS)
def test_a_value_that_its_column_cannot_take(new_rig, kind):
    rig = new_rig("sqlite", kind)
    for number, (sql_type, value, cause) in enumerate(MISFITS[kind]):
        name, strict = f"t{number}", " STRICT" * (kind == "sqlite")
        rig.warehouse.run(f'CREATE TABLE {name} (id int PRIMARY KEY, "the" text, "the value" {sql_type}){strict}')
        # The second time a row is at the key, so that it is an update.
        for _ in range(1 if value is None else 2):
            message = refusal(put, rig, [{"id": 1, "the": "x", "the value": value}], table(name))
            assert any(each in message for each in cause.split("|")), (sql_type, message)
            assert rig.warehouse.rows(f"{name} WHERE the = 'x'") == []
            if value is not None:
                rig.warehouse.run(f"DELETE FROM {name}", f"INSERT INTO {name} (id) VALUES (1)")
    assert recorded(rig) == []


def test_a_missing_parent_row_may_yet_come_and_is_retried(pg):
    pg.warehouse.run("CREATE TABLE p (id int PRIMARY KEY)", "CREATE TABLE t (id int REFERENCES p)")
    with pytest.raises(Exception, match="ForeignKeyViolation") as caught:
        put(pg, [{"id": 1}])
    assert not isinstance(caught.value, InvalidError)


@pytest.fixture(params=["timestamp", "date"])
def far_future(request, tmp_path):
    days = 3_700_000
    value = (
        pa.array([days], pa.date32()) if request.param == "date" else pa.array([days * 86_400_000], pa.timestamp("ms"))
    )
    pq.write_table(pa.table({"id": [1], "the value": value}), tmp_path / "far.parquet")
    return Files(str(tmp_path / "far.parquet"))


@pytest.mark.sampled
def test_a_time_after_the_year_9999(pg, far_future, new_database, tmp_path):
    items = pg.read(far_future)
    pg.write(items, "t")
    assert pg.warehouse.rows("t", 'extract(year FROM "the value")') == [(12100,)]
    assert "years 1 to 9999" in refusal(pg.transform, lambda item: item, items)
    assert "years 1 to 9999" in refusal(pg.write, items, Files(str(tmp_path / "out.csv"), key="id"))
    pg.databases["warehouse"] = new_database("sqlite")
    assert "years 1 to 9999" in refusal(pg.write, items, "t")


@WHERE_JSON_HAS_A_DEPTH
def test_json_that_is_nested_5000_deep(pg, tmp_path):
    pg.shop.run(f"""CREATE TABLE t AS SELECT 1 AS id, '{DEEP}'::jsonb AS "the value" """)
    items = pg.read("t")
    pg.write(items, "t")
    assert pg.warehouse.rows("t", '"the value"::text') == [(DEEP,)]
    assert "nested more than 100" in refusal(pg.write, items, Files(str(tmp_path / "out.jsonl"), key="id"))
    for options in ({}, {"per": "chunk", "frame": "pandas"}, {"per": "chunk", "frame": "polars"}):
        assert "nested too deeply" in refusal(pg.transform, lambda given: given, items, **options)
    remove(pg, all_copies(pg)[0].item)
    assert pg.warehouse.rows("t", "id") == []


@WHERE_JSON_HAS_A_DEPTH
def test_a_function_that_nests_a_document_too_deeply(pg):
    pg.shop.run("""CREATE TABLE t AS SELECT 1 AS id, '{}'::jsonb AS "the value" """)

    def nest(item):
        for _ in range(5000):
            item["the value"] = [item["the value"]]
        return item

    assert "nested more than 100" in refusal(pg.transform, nest, pg.read("t"))


def test_text_in_sqlite_that_is_not_utf8(new_rig):
    rig = new_rig("sqlite")
    rig.shop.run(f"""CREATE TABLE t AS SELECT '{MARKER}' || CAST(x'ff' AS text) AS "the value" """)
    assert "not UTF-8" in refusal(rig.read, "t")
