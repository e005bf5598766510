"""Values keep their types on the way through a function."""

from datetime import date, datetime, timezone
from decimal import Decimal
from uuid import UUID

import pyarrow as pa
import pytest

from airflow_provider_dgs import SqlQuery
from airflow_provider_dgs.records.tables import unpack

ROW = """SELECT 9007199254740993 AS big, 1.10::numeric AS money, date '9999-12-31' AS day, true AS flag,
    timestamptz '2024-01-01 00:00+02' AS moment, '\\x00ff'::bytea AS raw, ARRAY[1, NULL] AS numbers, '' AS empty,
    '{"a": [1, null]}'::jsonb AS doc, '00000000-0000-0000-0000-00000000000a'::uuid AS token"""
VALUES = {
    "big": 2**53 + 1,
    "money": Decimal("1.10"),
    "day": date(9999, 12, 31),
    "flag": True,
    "moment": datetime(2023, 12, 31, 22, tzinfo=timezone.utc),
    "raw": b"\x00\xff",
    "numbers": [1, None],
    "empty": "",
    "doc": {"a": [1, None]},
    "token": UUID(int=10),
}


@pytest.mark.parametrize("frame", ["arrow", "pandas", "polars", "dicts"])
def test_database_values_and_nulls_come_through_each_frame(new_rig, frame):
    rig = new_rig("sqlite", "postgresql")
    source = SqlQuery("shop", f"{ROW} UNION ALL SELECT {', '.join(['NULL'] * len(VALUES))}")
    full, empty = rig.items(rig.transform(lambda rows: rows, rig.read(source), per="chunk", frame=frame))
    del full["dgsId"], empty["dgsId"]
    assert full == VALUES
    assert list(map(type, full.values())) == list(map(type, VALUES.values()))
    assert empty == dict.fromkeys(VALUES)


@pytest.mark.sampled
@pytest.mark.parametrize("frame", ["arrow", "pandas", "polars", "dicts"])
def test_mixed_values_come_through_each_frame(loaded, frame):
    shapes = {"kit": {"v": [1, 2], "n": 1}, "sam": {"v": "text", "n": 2.5}, "noor": {"v": [3, "x"], "n": None}}
    mixed = loaded.transform(lambda item: shapes[item["name"]], loaded.people, chunk_size=1)
    items = loaded.items(loaded.transform(lambda rows: rows, mixed, per="all", frame=frame))
    assert [{"v": item["v"], "n": item["n"]} for item in items] == list(shapes.values())


@pytest.mark.sampled
@pytest.mark.parametrize(
    ("frame", "function"),
    [
        ("pandas", lambda t: t.astype({"name": "category"})),
        ("polars", lambda t: t.with_columns(t["name"] + " has a name too long to be stored inline")),
        (
            "arrow",
            lambda t: t.set_column(
                1, "name", pa.ListArray.from_arrays([0, 1, 2, 3], t["name"].combine_chunks().dictionary_encode())
            ),
        ),
    ],
)
def test_a_revoked_value_does_not_linger_in_bytes_that_rows_share(loaded, frame, function):
    loaded.transform(function, loaded.people, per="all", frame=frame)
    loaded.erase(user="kit")
    chunks = [loaded.core.keyring.sealer.unseal(data) for (data,) in loaded.sql("SELECT data FROM dgs_chunks")]
    columns = [column for data in chunks for column in unpack(data).columns]
    sink = pa.BufferOutputStream()
    for column in columns:
        with pa.ipc.new_stream(sink, pa.schema({"c": column.type})) as writer:
            writer.write_table(pa.table({"c": column}))
    raw = sink.getvalue().to_pybytes()
    assert b"sam" in raw
    assert b"kit" not in raw
