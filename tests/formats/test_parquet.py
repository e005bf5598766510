import io
import random
from datetime import date, datetime, time, timedelta, timezone
from decimal import Decimal
from uuid import UUID

import pandas as pd
import polars as pl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from airflow_provider_dgs.formats.parquet import footer, reading, thrift
from airflow_provider_dgs.formats.parquet.footer import ElementField, FileField, Footer
from airflow_provider_dgs.records.keys import places_of
from tests.formats.files import SECRET, File, refusal, refusal_by_all

LAST_DAY = datetime(9999, 12, 31, 23, 59, 59, 999999)
PERSON = pa.struct([pa.field("age", pa.int32(), nullable=False), ("tags", pa.list_(pa.string()))])
ALL_TYPES = {
    "id": pa.array([1, 2, 3]),
    "text": pa.array(["a", SECRET, None]),
    "large": pa.array(["a", SECRET, ""], pa.large_string()),
    "flag": pa.array([True, None, False]),
    "small": pa.array([-128, 0, 127], pa.int8()),
    "unsigned": pa.array([2**64 - 1, 0, 1], pa.uint64()),
    "single": pa.array([1.5, None, -0.0], pa.float32()),
    "double": pa.array([float("inf"), 1.0, 0.1]),
    "price": pa.array([Decimal("-1.50"), None, Decimal("2.25")], pa.decimal128(7, 2)),
    "huge": pa.array([Decimal(10**37), None, Decimal(-1)], pa.decimal128(38, 0)),
    "day": pa.array([date(9999, 12, 31), None, date(1, 1, 1)]),
    "moment": pa.array([LAST_DAY, None, datetime(1600, 1, 1, 1, 1, 1, 1)]),
    "zoned": pa.array([0, None, 1000], pa.timestamp("ms", "Europe/Berlin")),
    "clock": pa.array([time(1, 2, 3), None, time(23, 59)]),
    "span": pa.array([timedelta(days=-1), None, timedelta(seconds=1)]),
    "bytes": pa.array([b"\xff\0", SECRET.encode(), b""]),
    "uuid": pa.array([UUID(int=1).bytes, None, UUID(int=3).bytes], pa.uuid()),
    "json": pa.array(['{"a":1}', f'"{SECRET}"', None], pa.json_()),
    "nothing": pa.nulls(3),
    "list": pa.array([[1, None], [], None]),
    "vector": pa.array([[1, 2], [3, 4], [5, 6]], pa.list_(pa.float32(), 2)),
    "person": pa.array([None, {"age": 1, "tags": [SECRET]}, {"age": 2, "tags": None}], PERSON),
    "people": pa.array([[None, {"age": 3, "tags": []}], None, []], pa.list_(PERSON)),
    "map": pa.array([[("k", 1)], [(SECRET, None)], None], pa.map_(pa.string(), pa.int64())),
    "category": pa.array(["b", SECRET, "a"]).dictionary_encode(),
    "a.b": pa.array([1, 2, 3]),
}
WRITERS = {
    "arrow": {},
    "spark": {"store_schema": False, "use_deprecated_int96_timestamps": True, "store_decimal_as_integer": True},
    "old lists": {"use_compliant_nested_type": False, "version": "1.0", "data_page_version": "1.0"},
    "plain": {"use_dictionary": False, "write_statistics": False, "compression": "none"},
    "indexed": {"write_page_index": True, "write_page_checksum": True, "compression": "zstd", "row_group_size": 1},
}


def parquet(columns, key=("id",), **options):
    pq.write_table(pa.table(columns), stream := io.BytesIO(), **options)
    return File("parquet", stream.getvalue(), key)


def stored(file, unit="us"):
    return pq.ParquetFile(io.BytesIO(file.data), coerce_int96_timestamp_unit=unit).read()


def chunks(file, group=0):
    metadata = pq.read_metadata(io.BytesIO(file.data))
    return [metadata.row_group(group).column(number) for number in range(metadata.num_columns)]


def description(file):
    """The schema, the metadata and the writer, as bytes."""
    return thrift.encode(Footer.read(io.BytesIO(file.data)).fields.without(FileField.ROWS, FileField.GROUPS))


def with_schema(file, change):
    """What another writer would have made of the same pages."""
    fields = Footer.read(io.BytesIO(file.data)).fields
    footer = thrift.encode(fields.set_structs(FileField.SCHEMA, change(list(fields[FileField.SCHEMA]))))
    pages = file.data[: -8 - int.from_bytes(file.data[-8:-4], "little")]
    return File("parquet", pages + footer + len(footer).to_bytes(4, "little") + b"PAR1", file.key)


def test_survivors_keep_int96_gzip_metadata_and_the_year_9999():
    table = pa.table({"id": [1, 2], "until": [datetime(2024, 1, 1), LAST_DAY]}, metadata={"owner": "crm"})
    after = parquet(table, compression="gzip", use_deprecated_int96_timestamps=True).without("1")
    assert stored(after).to_pylist() == after.rows() == [{"id": 2, "until": LAST_DAY}]
    assert [(each.physical_type, each.compression) for each in chunks(after)] == [("INT64", "GZIP"), ("INT96", "GZIP")]
    assert pq.read_metadata(io.BytesIO(after.data)).metadata[b"owner"] == b"crm"


@pytest.mark.sampled
@pytest.mark.parametrize("writer", WRITERS)
def test_every_type_survives_and_can_be_added(writer):
    before = parquet(ALL_TYPES, **WRITERS[writer])
    first, second, third = stored(before).to_pylist()
    after = before.without("2")
    assert stored(after).to_pylist() == [first, third]
    assert stored(after).schema.equals(stored(before).schema, check_metadata=True)
    again = after.plus(pa.concat_tables(before.tables()), without=["1"])
    assert stored(again).to_pylist() == [third, first, second, third]
    assert description(again) == description(after) == description(before)
    for old, new in zip(chunks(before), chunks(after), strict=True):
        assert (old.compression, old.path_in_schema) == (new.compression, new.path_in_schema)
        assert old.has_dictionary_page == new.has_dictionary_page


def test_the_footer_is_encoded_as_it_was_read():
    data = parquet(ALL_TYPES).data
    assert data[:-8].endswith(thrift.encode(Footer.read(io.BytesIO(data)).fields))


def test_another_reader_and_writer_agree():
    frame = pl.DataFrame(pa.table(ALL_TYPES).drop(["uuid", "json", "map"]))
    frame.write_parquet(stream := io.BytesIO())
    before = File("parquet", stream.getvalue())
    after = before.without("2").plus(before.tables()[0].slice(1, 1))
    read = pl.read_parquet(after.data)
    assert (read.schema, read.to_dicts()) == (frame.schema, frame[[0, 2, 1]].to_dicts())
    assert description(after) == description(before)


def test_codecs_by_column_field_ids_and_sorting_stay_even_when_no_row_does():
    schema = pa.schema([pa.field("id", pa.int64(), metadata={"PARQUET:field_id": "7"}), ("a", pa.string())])
    options = {"compression": {"id": "brotli", "a": "lz4"}, "sorting_columns": [pq.SortingColumn(0)]}
    before = parquet(pa.table({"id": [1, 2], "a": ["x", "y"]}, schema), **options)
    assert pq.read_metadata(io.BytesIO(before.without("1").data)).row_group(0).sorting_columns == (pq.SortingColumn(0),)
    empty = before.without("1", "2")
    assert (empty.rows(), empty.places(), empty.tables()[0].column_names) == ([], [], ["id", "a"])
    assert pl.read_parquet(empty.data).shape == (0, 2)
    after = empty.plus([{"A": "z", "id": 3}])
    assert after.rows() == [{"id": 3, "a": "z"}]
    assert [each.compression for each in chunks(after)] == [each.compression for each in chunks(before)]
    assert stored(after).schema.field("id").metadata == {b"PARQUET:field_id": b"7"}


@pytest.mark.parametrize("row_group_size", [1, 3])
def test_a_dropped_value_is_nowhere_in_the_file(row_group_size):
    ordered = pa.DictionaryArray.from_arrays([0, 1, 2], ["a", SECRET, "b"], ordered=True)
    nested = pa.ListArray.from_arrays([0, 1, 2, 3], ALL_TYPES["category"])
    columns = {**ALL_TYPES, "ordered": ordered, "nested": nested}
    before = parquet(columns, compression="none", row_group_size=row_group_size, write_page_index=True)
    assert SECRET.encode() in before.data
    assert SECRET.encode() not in before.without("2").data
    assert SECRET.encode() not in File("parquet").plus(pa.table(columns).slice(0, 1)).data
    assert "dictionary" not in str(before.tables()[0].schema)


def test_ordered_categories_keep_their_order():
    size = pd.Categorical(["L", "M", "S", "XS"], ["XS", "S", "M", "L", "XL"], ordered=True)
    pd.DataFrame({"id": [1, 2, 3, 4], "size": size}).to_parquet(stream := io.BytesIO(), row_group_size=2)
    frame = pd.read_parquet(io.BytesIO(File("parquet", stream.getvalue()).without("2").data))
    assert list(frame["size"]) == ["L", "S", "XS"]
    assert list(frame["size"].cat.categories) == ["XS", "S", "L", "XL"]


def test_statistics_are_true_or_absent():
    after = parquet(ALL_TYPES).without("2")
    ranges = {
        each.path_in_schema: (each.statistics.min, each.statistics.max)
        for each in chunks(after)
        if each.is_stats_set and each.statistics.has_min_max
    }
    assert (ranges["id"], ranges["text"], ranges["small"]) == ((1, 3), ("a", "a"), (-128, 127))
    assert ranges.keys().isdisjoint(["unsigned", "price", "huge"])


def test_nanoseconds_in_int96_are_read_and_kept():
    nanos = pa.array([1_000_000_001, 1_000_000_000, -1], pa.timestamp("ns"))
    before = parquet({"id": [1, 2, 3], "at": nanos}, use_deprecated_int96_timestamps=True, store_schema=False)
    assert before.tables()[0]["at"].combine_chunks() == nanos
    assert stored(before.without("2"), "ns")["at"].combine_chunks() == nanos.take([0, 2])
    by_time = File("parquet", before.data, ["at"])
    assert by_time.places() == [None, "1970-01-01T00:00:01", None]
    both = before.plus([{"id": 4, "at": LAST_DAY.replace(tzinfo=timezone.utc)}])
    assert both.rows()[3] == {"id": 4, "at": LAST_DAY}
    assert stored(both.without("4"), "ns")["at"].combine_chunks() == nanos
    assert "told apart" in refusal(File("parquet", both.data, ["at"]).places)


def test_int96_with_negative_nanoseconds_as_older_arrows_wrote_it():
    stored_time = (-12 * 3600 * 10**9).to_bytes(8, "little", signed=True) + (2_440_588 - 365).to_bytes(4, "little")

    def as_int96(elements):
        return [*elements[:2], elements[2].set(ElementField.TYPE, thrift.I32, 3).without(ElementField.LENGTH)]

    columns = {"id": [1, 2], "at": pa.array([stored_time, None], pa.binary(12))}
    file = with_schema(parquet(columns, store_schema=False, write_statistics=False), as_int96)
    assert file.rows() == [{"id": 1, "at": datetime(1968, 12, 31, 12)}, {"id": 2, "at": None}]


def test_schemas_that_arrow_cannot_write_survive():
    def as_others_write(elements):
        root, key, price, kind, numbers, _, number = elements
        decimal = {ElementField.CONVERTED_TYPE: 5, ElementField.PRECISION: 9, ElementField.SCALE: 2}
        for field, value in decimal.items():
            price = price.set(field, thrift.I32, value)
        enum = kind.set(ElementField.CONVERTED_TYPE, thrift.I32, 4)
        two_levels = number.set(ElementField.REPETITION, thrift.I32, 2).set(ElementField.NAME, thrift.BINARY, b"array")
        return [root.set(ElementField.NAME, thrift.BINARY, b"hive_schema"), key, price, enum, numbers, two_levels]

    columns = {
        "id": [1, 2],
        "price": pa.array([bytes(16), (-150).to_bytes(16, "big", signed=True)], pa.binary(16)),
        "kind": [b"A", b"B"],
        "numbers": pa.array([[1], [2, 3]], pa.list_(pa.field("element", pa.int64(), nullable=False))),
    }
    before = with_schema(parquet(columns, store_schema=False), as_others_write)
    survivor = before.rows()[1]
    assert (survivor["price"], survivor["numbers"]) == (Decimal("-1.50"), [2, 3])
    added = {**survivor, "id": 3, "price": Decimal("-7.25"), "numbers": []}
    after = before.plus([added], without=["1"])
    assert stored(after).to_pylist() == [survivor, added]
    assert description(after) == description(before)


def test_a_codec_that_arrow_cannot_write_is_refused():
    before = parquet({"id": [1, 2]}, compression="lz4")
    assert before.data.count(b"id\x15\x0e") == 1
    hadoop = File("parquet", before.data.replace(b"id\x15\x0e", b"id\x15\x0a"))
    assert hadoop.places() == ["1", "2"]
    assert "another codec" in refusal(hadoop.without, "1")


def test_random_drops_across_batches_and_row_groups(monkeypatch):
    monkeypatch.setattr(reading, "_BATCH_ROWS", 7)
    monkeypatch.setattr(footer, "GROUP_BYTES", 3000)
    chance = random.Random(1)
    for _ in range(5):
        table = pa.table(ALL_TYPES).take([chance.randrange(3) for _ in range(60)])
        file = parquet(
            table.set_column(0, "id", pa.arange(0, 60)), row_group_size=chance.randint(20, 60), **WRITERS["spark"]
        )
        assert [row["moment"] for row in file.rows()] == table["moment"].to_pylist()
        assert file.places() == [place for part in file.tables(size=5) for place in places_of([part["id"]])]
        gone = chance.sample(range(60), chance.randint(1, 59))
        assert file.without(*map(str, gone)).rows() == [row for row in file.rows() if row["id"] not in gone]


@pytest.mark.parametrize(
    ("kind", "value", "result"),
    [
        (pa.int8(), 42.0, 42),
        (pa.int64(), "42", 42),
        (pa.float64(), 2, 2.0),
        (pa.float64(), Decimal("0.1"), 0.1),
        (pa.decimal128(5, 2), 0.1, Decimal("0.10")),
        (pa.decimal128(5, 2), "1.5", Decimal("1.50")),
        (pa.float64(), "1.50", 1.5),
        (pa.timestamp("ms"), "2024-02-29 10:00", datetime(2024, 2, 29, 10)),
        (pa.date32(), "2024-02-29", date(2024, 2, 29)),
        (pa.string(), 7, "7"),
        (pa.uuid(), str(UUID(int=5)), UUID(int=5)),
        (pa.json_(), {"a": [1]}, {"a": [1]}),
        (PERSON, {"age": 1}, {"age": 1, "tags": None}),
        (pa.map_(pa.string(), pa.int64()), {"a": 1}, [("a", 1)]),
        (pa.list_(pa.float32()), [0.5], [0.5]),
        (pa.null(), "first value", "first value"),
    ],
    ids=str,
)
def test_added_values_take_the_files_type(kind, value, result):
    before = parquet({"id": [1], "x": pa.array([None], kind)})
    after = before.plus([{"id": 2, "x": value}])
    assert after.rows() == [{"id": 1, "x": None}, {"id": 2, "x": result}]
    assert stored(after).schema.field("x").type == (pa.string() if kind == pa.null() else kind)


@pytest.mark.parametrize(
    ("kind", "value"),
    [
        (pa.int8(), 128),
        (pa.int64(), 1.5),
        (pa.int64(), "007"),
        (pa.int64(), SECRET),
        (pa.int64(), True),
        (pa.bool_(), 1),
        (pa.float32(), 0.1),
        (pa.float64(), 2**53 + 1),
        (pa.decimal128(5, 2), Decimal("1.005")),
        (pa.decimal128(5, 2), Decimal("1000")),
        (pa.date32(), datetime(2024, 1, 1, 12)),
        (pa.timestamp("ms"), datetime(2024, 1, 1, microsecond=1)),
        (pa.timestamp("ns"), LAST_DAY),
        (pa.timestamp("us"), 5),
        (pa.timestamp("ms"), "2024-02-29 10:00:00.0001"),
        (pa.timestamp("ms"), "2024-02-29 10:00:00+01:00"),
        (pa.timestamp("us", "UTC"), datetime(2024, 1, 1)),
        (PERSON, {"age": 1, "name": SECRET}),
        (PERSON, {"tags": []}),
        (pa.list_(pa.int64()), [1.5]),
    ],
    ids=str,
)
def test_values_that_the_type_would_change_are_refused(kind, value):
    before = parquet({"id": pa.nulls(0, pa.int64()), "x": pa.nulls(0, kind)})
    assert "values of 'x' do not fit" in refusal(before.plus, [{"id": 2, "x": value}])


@pytest.mark.parametrize("first", [Decimal("1.5"), None])
def test_the_first_decimals_do_not_limit_the_size_of_later_ones(first):
    rows = [{"id": 1, "x": first}, {"id": 2, "x": Decimal("2.5")}, {"id": 3, "x": Decimal("1000000.5")}]
    assert File("parquet").plus(rows[:1]).plus(rows[1:2]).plus(rows[2:]).rows() == rows


@pytest.mark.parametrize(("first", "later"), [(Decimal("1.5"), Decimal("1.125")), ([], [1]), (None, ["a"])])
def test_a_type_that_the_first_items_left_too_narrow_goes_with_their_rows(first, later):
    before, rows = File("parquet").plus([{"id": 1, "x": first}]), [{"id": 2, "x": later}]
    assert "do not fit" in refusal(before.plus, rows)
    assert before.plus(rows, without=["1"]).rows() == rows


def test_a_required_column_refuses_none():
    schema = pa.schema([("id", pa.int64()), pa.field("x", pa.int64(), nullable=False)])
    assert "not null" in refusal(parquet(schema.empty_table()).plus, [{"id": 1, "x": None}])


def test_a_key_that_the_type_would_respell_is_refused():
    assert "change the key" in refusal(parquet({"id": [2.5]}).plus, [{"id": "1.50"}])
    assert parquet({"id": ["a"]}).plus([{"id": 42.0}, {"id": Decimal("1.50")}]).places() == ["a", "42", "1.5"]


def test_long_values_that_repeat_come_in_small_tables():
    file = parquet({"id": range(300), "text": ["x" * 100_000] * 300})
    assert max(table.nbytes for table in file.tables()) < 10_000_000


def test_mixed_values_get_a_plain_type_from_all_rows():
    first = [{"id": 1, "amount": 1, "code": 7, "extra": {"a": 1}}]
    second = [{"id": 2, "amount": 2.5, "code": "x", "extra": [1, "b"]}]
    file = File("parquet").plus(first, second)
    assert stored(file).schema.types == [pa.int64(), pa.float64(), pa.string(), pa.json_()]
    assert file.rows() == [{**first[0], "code": "7"}, *second]
    assert b"dgs" not in file.data


def test_new_columns_keep_the_codec_and_other_metadata():
    before = parquet(pa.table({"id": [1]}, metadata={"owner": "crm", "pandas": "{}"}), compression="gzip")
    after = before.plus([{"id": "x", "b": 2}], without=["1"])
    assert pq.read_metadata(io.BytesIO(after.data)).metadata.keys() == {b"owner", b"ARROW:schema"}
    assert {each.compression for each in chunks(after)} == {"GZIP"}


def test_broken_files_are_refused():
    good = parquet({"id": [SECRET] * 100}, compression="none", write_page_checksum=True, write_statistics=False).data
    assert "cut short" in refusal_by_all(File("parquet", good[:-20]))
    assert "damaged" in refusal_by_all(File("parquet", good.replace(SECRET.encode(), b"s3cr3T")))
    assert "not a Parquet file" in refusal_by_all(File("parquet", f"id\n{SECRET}\n"))
    assert "two columns" in refusal_by_all(parquet(pa.table([[1], [2]], ["id", "id"])))
    assert "no column 'id'" in refusal(parquet({"other": [1]}).places)


def test_a_failing_store_is_not_taken_for_a_damaged_file():
    class Failing(io.BytesIO):
        def read(self, size=-1):
            if size > 16:
                raise ConnectionResetError
            return super().read(size)

    file = parquet({"id": [1]})
    with pytest.raises(ConnectionResetError):
        list(file.format.places(Failing(file.data), ["id"]))
