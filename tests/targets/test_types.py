"""Values arrive as they left: in an existing table or a created one, directly or through a function."""

from datetime import date, datetime, time, timedelta, timezone
from decimal import Decimal

import pyarrow as pa
import pytest

from tests.support.writing import put, stage

pytestmark = pytest.mark.matrix

TEXTS = ["''", "'NULL'", "' a,\"b\"\n\r\t名😀 '"]
COLUMNS = {
    "postgresql": {
        "smallint": ["-32768"],
        "bigint": ["9223372036854775807", "-9223372036854775808"],
        "numeric(10,2)": ["1.50", "-0.01"],
        "numeric": ["'NaN'", "'Infinity'", "1e60", "0.000000000000000000000000000000000000000000001"],
        "numeric(38,20)": ["123456789012345678.12345678901234567891", "0"],
        "real": ["0.1", "'NaN'"],
        "float8": ["'-Infinity'", "'NaN'", "5e-324", "0.30000000000000004"],
        "boolean": ["true", "false"],
        "text": [*TEXTS, "'\\.'"],
        "char(3)": ["'a'"],
        "date": ["'0001-01-01'", "'9999-12-31'"],
        "far_date": ["'infinity'", "'0044-03-15 BC'", "'12000-01-01'", "'2024-03-01'"],
        "timestamp": ["'9999-12-31 23:59:59.999999'", "'0001-01-01'"],
        "timestamptz": ["'2024-03-01 12:00:00.5+05:30'", "'1800-01-01Z'"],
        "far_moment": ["'-infinity'", "'2024-03-01 12:00Z'"],
        "time": ["'23:59:59.000001'"],
        "timetz": ["'12:00+05:30'"],
        "interval": ["'-1.5 seconds'", "'3 days 04:00'", "'-3 days -04:00'", "'0'"],
        "months": ["'1 year 2 mons'", "'1 day'"],
        "uuid": ["'00000000-0000-4000-8000-00000000000a'"],
        "json": ["""'{"a": [1, null]}'""", "'[]'"],
        "jsonb": ["""'{"名": {"b": 1.5}}'""", """'"text"'""", "'7'", "'true'"],
        "int[]": ["'{1,NULL}'", "'{}'"],
        "text[]": ["""ARRAY['a"b\\', '', 'NULL', NULL, '{,}']"""],
        "numeric[]": ["'{1.5,2}'"],
        "int8[]": ["'{{1,2},{3,4}}'"],
        "uuid[]": ["'{00000000-0000-4000-8000-00000000000a}'"],
        "bytea": ["'\\x00ff5c'", "''"],
        "mood": ["'sad'"],
        "mood[]": ["'{sad}'"],
        "positive": ["7"],
        "inet": ["'10.0.0.0/8'"],
        "int4range": ["'[1,5)'"],
    },
    "sqlite": {
        "integer": ["9223372036854775807", "-1"],
        "real": ["0.30000000000000004", "9e999"],
        "text": [*TEXTS, "'042'"],
        "blob": ["x'00ff'", "x''"],
        "numeric": ["1.5", "2"],
        "date": ["'9999-12-31'"],
        "boolean": ["1", "0"],
    },
    "mariadb": {
        "bigint": ["-9223372036854775808"],
        "bigint unsigned": ["18446744073709551615", "1"],
        "decimal(60,20)": ["1234567890123456789012345678901234567890.12345678901234567891", "0"],
        "double": ["0.30000000000000004"],
        "text": TEXTS,
        "blob": ["x'00ff'", "x''"],
        "date": ["'9999-12-31'"],
        "datetime(6)": ["'2024-03-01 12:00:00.000001'"],
        "time(6)": ["'23:59:59.000001'", "'-100:00:00'"],
        "json": ["""'{"a": [1, null]}'"""],
        "enum('sad')": ["'sad'"],
        "boolean": ["true", "false"],
    },
}
POSTGRES_TYPES = [
    "CREATE TYPE mood AS ENUM ('sad')",
    "CREATE DOMAIN positive AS int CHECK (VALUE > 0)",
    "CREATE DOMAIN far_date AS date",
    "CREATE DOMAIN far_moment AS timestamptz",
    "CREATE DOMAIN months AS interval",
]
# A created table has JSON for the arrays that Arrow has no list type for.
AS_JSON = ("numeric[]", "int8[]", "uuid[]")


def fill(database, name, *, empty=False):
    """A column for each type. Every column ends with a NULL."""
    columns = COLUMNS[database.kind]
    database.run(f"CREATE TABLE {name} (id int, {', '.join(f'c{n} {kind}' for n, kind in enumerate(columns))})")
    for row in () if empty else range(5):
        values = [each[row] if row < len(each) else "NULL" for each in columns.values()]
        database.run(f"INSERT INTO {name} VALUES ({row}, {', '.join(values)})")


def contents(database, name):
    """By type, as values of the source's type."""
    columns = COLUMNS[database.kind]
    spell = {
        "postgresql": lambda n, kind: {"json": f"c{n}::jsonb", "numeric": f"c{n}::text"}.get(
            kind, "NULL" if name == "created" and kind in AS_JSON else f"c{n}::{kind}::text"
        ),
        "mariadb": lambda n, kind: f"CAST(c{n} AS {kind})" if kind == "time(6)" else f"c{n}",
        "sqlite": lambda n, kind: f"c{n}",
    }[database.kind]
    rows = database.run(f"SELECT {', '.join(spell(*each) for each in enumerate(columns))} FROM {name} ORDER BY id")
    return dict(zip(columns, zip(*rows, strict=True), strict=True))


@pytest.mark.sampled
@pytest.mark.parametrize("through", ["directly", "a function"])
def test_every_common_type_makes_the_round_trip(sql_rig, through):
    rig = sql_rig
    if rig.shop.kind == "postgresql":
        rig.shop.run(*POSTGRES_TYPES)
        rig.warehouse.run(*POSTGRES_TYPES)
    fill(rig.shop, "source")
    fill(rig.warehouse, "existing", empty=True)
    items = rig.read("source", chunk_size=3)
    if through == "a function":
        items = rig.transform(lambda item: item, items)
    expected = contents(rig.shop, "source")
    for name in ("existing", "created", "existing", "created"):  # the second time, as updates
        rig.write(items, name)
        found = contents(rig.warehouse, name)
        kinds = [kind for kind in expected if name == "existing" or kind not in AS_JSON]
        assert {kind: (found[kind], expected[kind]) for kind in kinds if found[kind] != expected[kind]} == {}, name


@pytest.mark.sampled
@pytest.mark.parametrize("source", ["postgresql", "sqlite", "mariadb"])
def test_values_cross_between_databases(new_rig, new_database, source):
    rig = new_rig("sqlite", source)
    shape = "(id bigint, name text, price decimal(10,2), ratio double precision, day date, ok boolean, clock time)"
    rig.shop.run(
        f"CREATE TABLE c {shape}",
        "INSERT INTO c VALUES (9007199254740993, '名😀', 19.99, 0.1, '9999-12-31', true, '12:30:00')",
        "INSERT INTO c VALUES (1, '', NULL, NULL, NULL, NULL, NULL)",
    )
    items = rig.read("c")
    for kind in sorted({"postgresql", "sqlite", "mariadb"} - {source}):
        target = rig.databases["warehouse"] = new_database(kind)
        target.run(f"CREATE TABLE existing {shape}")
        for name in ("existing", "created"):
            rig.write(items, name)
            empty, (key, text, price, ratio, day, ok, clock) = target.rows(name)
            assert empty == (1, "", None, None, None, None, None)
            assert (key, text, Decimal(str(price)), ratio) == (2**53 + 1, "名😀", Decimal("19.99"), 0.1)
            assert (str(day), bool(ok), str(clock)) == ("9999-12-31", True, "12:30:00")


def test_a_created_table_has_the_batchs_types_and_key(new_rig):
    rig, noon = new_rig("sqlite", "postgresql"), datetime(2024, 3, 1, 12)
    zones = [timezone.utc, timezone(timedelta(hours=2))]
    pairs = {
        "bigint": (1, 2),
        "double precision": (1, 2.5),
        "numeric": (Decimal("1.5"), 10**30),
        "text": ("a", 2),
        "boolean": (True, None),
        "date": (date(2024, 3, 1), None),
        "time without time zone": (time(12), None),
        "timestamp without time zone": (noon, None),
        "timestamp with time zone": [noon.replace(tzinfo=zone) for zone in zones],
        "interval": (timedelta(1), None),
        "bytea": (b"a", None),
        "text[]": (["a"], []),
        "jsonb": ({"a": 1}, [2]),
    }
    chunks = [[{"id": row, **{kind: pair[row] for kind, pair in pairs.items()}}] for row in (0, 1)]
    rig.write(stage(rig, *chunks), "t")
    sql = "SELECT attname, format_type(atttypid, -1) FROM pg_attribute WHERE attrelid = 't'::regclass AND attnum > 1"
    assert dict(rig.warehouse.run(sql)) == {kind: kind for kind in pairs}
    keys = rig.warehouse.run("SELECT pg_get_constraintdef(oid) FROM pg_constraint WHERE conrelid = 't'::regclass")
    assert ("PRIMARY KEY (id)",) in keys


@pytest.mark.sampled
def test_a_created_table_keeps_every_digit(sql_rig):
    number = Decimal("123456789012345678901234567890.12345678")
    put(sql_rig, [{"id": 1, "n": number}])
    assert [Decimal(value) for value in sql_rig.warehouse.column("t", "n")] == [number]


def test_moments_reach_a_column_without_a_zone_in_utc(new_rig):
    rig = new_rig("sqlite", "postgresql")
    rig.warehouse.run("CREATE TABLE t (id int, at timestamp)")
    rows = [{"id": n, "at": datetime(2024, 3, 1, 12 + n, tzinfo=timezone(timedelta(hours=n)))} for n in (1, 2, 3)]
    rig.write(stage(rig, rows[:1], rows[1:]), "t")
    assert rig.warehouse.column("t", "at") == [datetime(2024, 3, 1, 12)] * 3


@pytest.mark.sampled
def test_arrows_own_types_are_written(sql_rig):
    def add_columns(rows):
        extra = {
            "label": pa.array(["a"]).dictionary_encode(),
            "large": pa.array(["b"], pa.large_string()),
            "raw": pa.array([b"c"], pa.large_binary()),
            "small": pa.array([1], pa.uint8()),
            "nothing": pa.nulls(1),
        }
        return pa.table({**dict(zip(rows.column_names, rows.columns, strict=True)), **extra})

    rig = sql_rig
    rig.write(rig.transform(add_columns, stage(rig, [{"id": 1}]), per="chunk"), "t")
    assert rig.warehouse.rows("t") == [(1, "a", "b", b"c", 1, None)]
