"""Finding the identifier in each format, and leaving the survivors as they were."""

import gzip
import io
from datetime import date, datetime, timezone
from decimal import Decimal

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from pyarrow import orc

from airflow_provider_dgs.formats import orc as orc_format
from airflow_provider_dgs.formats.orc_tail import FooterField, Message, Tail, TypeField, TypeKind
from airflow_provider_dgs.formats.parquet.reading import ParquetReader
from airflow_provider_dgs.model.errors import InvalidError
from airflow_provider_dgs.stores.matching import Spared, ValueMatcher
from airflow_provider_dgs.stores.selection import Selection
from tests.support.lakes import FORMATS, encode, guests, selecting

TYPED = ["parquet", "orc", "jsonl"]


def refused(disk, ids, dataset=None):
    before = disk.snapshot()
    with pytest.raises(InvalidError) as caught:
        disk.purge(ids, dataset)
    assert disk.snapshot() == before
    assert "name-" not in str(caught.value)
    return str(caught.value)


@pytest.mark.parametrize("format", TYPED)
def test_a_nested_field_is_found_in_any_case(disk, format):
    inner = [{"guestId": 42, "other": 1}, None, {"guestId": None, "other": 42}, {"guestId": 7, "other": 42}]
    rows = [{"guestid": 42, "Metadata": each} for each in inner]
    disk.put(f"a.{format}", rows)
    disk.purge([42], disk.dataset("metadata.guestid"))
    assert disk.rows() == rows[1:]


@pytest.mark.parametrize("format", FORMATS)
def test_a_name_may_have_a_dot(disk, format):
    disk.put(f"a.{format}", [{"name": f"name-{id}-", "metadata.guestid": id} for id in (42, 1)])
    disk.purge([42], disk.dataset("metadata.guestid"))
    assert disk.ids() == [1]


@pytest.mark.parametrize("format", TYPED)
@pytest.mark.parametrize(
    ("row", "message"),
    [
        ({"m.id": 1, "m": {"id": 42}}, "several fields"),
        ({"m": {"ID": 1, "Id": 42}}, "differ from 'id' only in case"),
        ({"m": [{"id": 42}]}, "list"),
        ({"m": {"id": True}}, "cannot match"),
        ({"m": {"id": [42]}}, "cannot match"),
        ({"m": '{"id": 42}'}, "'m.id'"),
    ],
)
def test_a_field_that_cannot_be_matched_for_certain_is_an_error(disk, format, row, message):
    disk.put(f"a.{format}", [row])
    assert message in refused(disk, [42], disk.dataset("m.id"))


@pytest.mark.parametrize("format", FORMATS)
@pytest.mark.parametrize("ids", [[42], []])
def test_a_missing_field_is_an_error(disk, format, ids):
    disk.put(f"a.{format}", guests(42))
    assert "'guest_id'" in refused(disk, ids, disk.dataset("guest_id"))


@pytest.mark.parametrize("format", FORMATS)
@pytest.mark.parametrize(("value", "message"), [('{"id": 42}', "holds JSON as text"), (2.0**60, "for certain")])
def test_documents_and_rounded_numbers_are_errors(disk, format, value, message):
    disk.put(f"a.{format}", guests(value))
    assert message in refused(disk, [42])


@pytest.mark.parametrize("format", FORMATS)
def test_numbers_cannot_match_addresses(disk, format):
    disk.put(f"a.{format}", guests(42))
    assert "cannot match any of the ids" in refused(disk, selecting(["kit@example.test"], "email"))


@pytest.mark.parametrize("format", FORMATS)
def test_text_ids_keep_their_zeros(disk, format):
    disk.put(f"a.{format}", guests("42", "042", "42x"))
    disk.purge([42])
    assert [row["guest"] for row in disk.rows()] == ["042", "42x"]


@pytest.mark.sampled
@pytest.mark.parametrize("format", FORMATS)
def test_a_file_of_many_batches_loses_exactly_its_rows(disk, format):
    ids, gone = range(70_000), {0, 9_999, 10_000, 30_000, 65_535, 65_536, 69_999}
    options = {"parquet": {"row_group_size": 66_000}, "orc": {"stripe_size": 100_000}}.get(format, {})
    disk.put(f"a.{format}", guests(*ids), **options)
    disk.purge(gone)
    assert [int(row["guest"]) for row in disk.rows()] == [id for id in ids if id not in gone]


class TestText:
    @pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
    @pytest.mark.parametrize("pack", [bytes, gzip.compress])
    def test_csv_keeps_its_bytes(self, disk, encoding, pack):
        lines = ["Export\r\n\r\n", " Guest ;name\r\n", '1;"Zoë\r\n;"\r\n', ' 42 ;"x\ny"\r\n', ";\r\n", "2;42"]
        disk.put("a.csv", pack("".join(lines).encode(encoding)))
        disk.purge([42], disk.dataset(encoding=encoding))
        unpack = bytes if pack is bytes else gzip.decompress
        assert unpack(disk.get("a.csv")) == "".join(lines[:3] + lines[4:]).encode(encoding)

    def test_json_keeps_its_bytes(self, disk):
        staying = ['{"guest" : 1.10, "a": "\\u00e9"}\r\n', "\n", '{"other": 42}\n', '{"guest": "\\ud800"}\n']
        going = ['{"guest": 42.0}\n', '{"GUEST": " 42"}\n', '{"guest": 4.2e1}\n', '{"guest": 42}']
        disk.put("a.jsonl", "".join(line for pair in zip(staying, going, strict=True) for line in pair))
        disk.purge([42])
        assert disk.get("a.jsonl").decode() == "".join(staying)

    def test_json_without_the_field_needs_saying_so(self, disk):
        disk.put("a.jsonl", [{"guest": 42}, {"page": "home"}])
        assert disk.purge([42]).rows_removed == 1
        assert "set sparse=True" in refused(disk, [42])
        assert disk.purge([42], disk.dataset(sparse=True)).rows == 1

    def test_sparse_does_not_pass_over_a_column_that_is_spelled_otherwise(self, disk):
        disk.put("a.csv", "Guest #,n\n42,a\n")
        assert "but has 'Guest #'" in refused(disk, [42], disk.dataset(sparse=True))

    @pytest.mark.parametrize("text", ["order,role\n42,guest\n", "role;total\r\nguest;4,20\r\n"])
    def test_sparse_does_not_take_a_row_for_the_header_because_a_cell_spells_the_field(self, disk, text):
        disk.put("a.csv", text)
        assert disk.purge([42], disk.dataset(sparse=True)).rows_removed == 0
        assert disk.get("a.csv").decode() == text

    @pytest.mark.parametrize("text", ["a,b\nguest,n\n42,a\n", "who,sales\nguest,2026\n42,1\n", "42,1\n7,2\n"])
    def test_sparse_does_not_excuse_a_doubtful_header(self, disk, text):
        disk.put("a.csv", text)
        assert "header_line=" in refused(disk, [42], disk.dataset(sparse=True))

    @pytest.mark.parametrize("name", ["a.csv", "guest=42.0/a.csv"])
    def test_a_whole_number_that_pandas_wrote_is_that_number(self, disk, name):
        disk.put(name, guests(42.0))
        assert [disk.purge([id]).rows_removed for id in (7, 420, 42)] == [0, 0, 1]

    @pytest.mark.parametrize("name", ["a.csv", "guest=42.0000/a.csv"])
    def test_what_may_be_the_number_is_neither_missed_nor_taken(self, disk, name):
        disk.put(name, guests("42.0000"))
        assert disk.purge([7]).rows_removed == 0
        assert "that spelling too" in refused(disk, [42])
        held = ValueMatcher("guest", [42], lambda texts: list(map(Spared, texts)))
        assert "that spelling too" in refused(disk, Selection(held))
        assert disk.purge([42, "42.0000"]).rows_removed == 1


class TestParquet:
    def test_survivors_keep_values_types_codec_and_metadata(self, disk):
        times = pa.array([datetime(9999, 12, 31), datetime(2020, 1, 1)], pa.timestamp("us"))
        kinds = pa.array(["name-1-", "name-42-"]).dictionary_encode()
        table = pa.table({"guest": [1, 42], "at": times, "day": [date(9999, 12, 31)] * 2, "kind": kinds})
        table = table.replace_schema_metadata({"owner": "hotel"})
        disk.put("a.parquet", table, compression="gzip", use_deprecated_int96_timestamps=True)
        old = pq.read_metadata(io.BytesIO(disk.get("a.parquet")))
        disk.purge([42])
        new = pq.ParquetFile(io.BytesIO(disk.get("a.parquet")), coerce_int96_timestamp_unit="us")
        assert new.read().to_pylist() == table.to_pylist()[:1]
        assert new.read()["kind"].chunk(0).dictionary.to_pylist() == ["name-1-"]
        assert (new.metadata.schema.equals(old.schema), new.metadata.metadata) == (True, old.metadata)
        at = new.metadata.row_group(0).column(1)
        assert (at.physical_type, at.compression) == ("INT96", "GZIP")

    def test_statistics_spare_reading_only_what_cannot_match(self, disk, monkeypatch):
        disk.put("a.parquet", guests(*range(-15, 15)), row_group_size=10)
        batches, groups = ParquetReader.batches, []
        monkeypatch.setattr(ParquetReader, "batches", lambda *given: groups.append(given[2]) or batches(*given))
        tally = disk.purge([-6, 5, 99], preview=True)
        assert (tally.rows, tally.rows_removed, groups) == (30, 2, [0, 2])
        disk.purge([-6, 5, 99])
        assert [row["guest"] for row in disk.rows()] == [id for id in range(-15, 15) if id not in (-6, 5)]

    def test_only_a_column_that_repeats_keeps_its_dictionary(self, disk):
        rows = [{**row, "kind": f"{row['guest'] // 1000}" * 100} for row in guests(*range(3000))]
        disk.put("a.parquet", rows)
        size = len(disk.get("a.parquet"))
        disk.purge([0])
        group = pq.read_metadata(io.BytesIO(disk.get("a.parquet"))).row_group(0)
        assert [group.column(number).has_dictionary_page for number in range(3)] == [False, False, True]
        assert (disk.rows(), len(disk.get("a.parquet")) < size) == (rows[1:], True)

    @pytest.mark.extended
    @pytest.mark.parametrize("page_limit", [2**20, 16])
    def test_a_small_dictionary_loses_the_values_of_rows_that_went(self, disk, page_limit):
        ids = [42] + [number % 5 for number in range(70_000)] + [42]
        rows = [{**row, "note": "name-42-" if row["guest"] == 42 else None} for row in guests(*ids)]
        rows[3]["name"] = None
        disk.put("a.parquet", rows, row_group_size=67_000, dictionary_pagesize_limit=page_limit)
        disk.purge([42])
        assert (disk.rows() == rows[1:-1], disk.area.holds("name-42-")) == (True, False)
        group = pq.read_metadata(io.BytesIO(disk.get("a.parquet"))).row_group(0)
        names, notes = group.column(1).statistics, group.column(2).statistics
        assert (names.min, names.max, names.null_count, notes.null_count) == ("name-0-", "name-4-", 1, 66_999)

    def test_unsigned_statistics_are_not_trusted(self, disk):
        disk.put("a.parquet", pa.table({"guest": pa.array([2**31 + 1, 2**31 + 2], pa.uint32())}))
        assert disk.purge([2**31 + 1]).rows_removed == 1


def with_footer(data, change):
    """As other writers describe a file, and Arrow cannot."""
    tail = Tail(stream := io.BytesIO(data))
    tail.replace_footer(stream, change(tail.footer))
    return stream.getvalue()


def as_hive_writes(footer):
    types = footer.all(FooterField.TYPES)
    types[2] = Message([(TypeField.KIND, 0, TypeKind.VARCHAR), (TypeField.LENGTH, 0, 20)]).encode()
    pair = Message([(1, 2, b"owner"), (2, 2, b"hotel")]).encode()
    own = [
        *((FooterField.TYPES, 2, each) for each in types),
        (FooterField.METADATA, 2, pair),
        (FooterField.CALENDAR, 0, 1),
    ]
    return footer.taking(Message(own), FooterField.TYPES, FooterField.METADATA, FooterField.CALENDAR)


class TestOrc:
    @pytest.mark.parametrize("codec", ["UNCOMPRESSED", "ZLIB", "SNAPPY", "LZ4", "ZSTD"])
    def test_survivors_keep_values_types_codec_and_metadata(self, disk, codec):
        nan, when = float("nan"), datetime(1969, 7, 20, 20, 17, 40, 5000)
        table = pa.table(
            {
                "guest": pa.array([1, 42, 2], pa.int16()),
                "name": ["name-1-", "name-42-", None],
                "day": [date(9999, 12, 31), None, date(1, 1, 1)],
                "at": pa.array([when, None, datetime(2200, 1, 1)], pa.timestamp("ns")),
                "instant": pa.array([when.replace(tzinfo=timezone.utc)] * 3, pa.timestamp("ns", "UTC")),
                "price": pa.array([Decimal("1.10"), None, Decimal("-" + "9" * 28)], pa.decimal128(30, 2)),
                "inner": [{"scores": [nan, -0.0, None], "raw": b"\xff"}, None, {"scores": [], "raw": None}],
                "tags": pa.array([[("a", nan)], [], None], pa.map_(pa.string(), pa.float32())),
            }
        )
        disk.put("a.orc", old := with_footer(encode("orc", table, compression=codec), as_hive_writes))
        disk.purge([42])
        before, after = (orc.ORCFile(io.BytesIO(data)) for data in (old, disk.get("a.orc")))
        assert repr(after.read().to_pylist()) == repr(before.read().to_pylist()[::2])
        assert (after.schema, after.compression, after.metadata[b"owner"]) == (before.schema, codec, b"hotel")
        was, now = (Tail(io.BytesIO(data)).footer for data in (old, disk.get("a.orc")))
        assert (now.all(FooterField.TYPES), now.number(FooterField.CALENDAR)) == (was.all(FooterField.TYPES), 1)

    def test_times_that_arrow_would_change_are_refused(self, disk):
        times = pa.array([datetime(9999, 12, 31)] * 2, pa.timestamp("s"))
        disk.put("a.orc", pa.table({"guest": [1, 42], "at": times}))
        assert disk.purge([7]).rows == 2
        assert "outside the years 1678 to 2261" in refused(disk, [42])

    def test_a_union_is_refused(self, disk):
        union = pa.UnionArray.from_sparse(pa.array([0, 1], pa.int8()), [pa.array([1, 2]), pa.array(["a", "b"])])
        disk.put("a.orc", pa.table({"guest": [1, 42], "either": union}))
        assert "it has a union" in refused(disk, [42])

    def test_a_value_that_the_writer_changed_is_noticed(self, disk, monkeypatch):
        disk.put("a.orc", [{"guest": id, "scores": [float("nan"), 1.0]} for id in (1, 42)])
        write, wrong = orc.ORCWriter.write, pa.table({"guest": [1], "scores": [[float("nan"), 2.0]]})
        monkeypatch.setattr(orc_format.orc.ORCWriter, "write", lambda own, rows: write(own, wrong[: len(rows)]))
        assert "would change some of the values" in refused(disk, [42])

    @pytest.mark.parametrize("damage", [lambda data: data[:-9], lambda data: data[:3] + data[60:]])
    def test_a_damaged_file_is_an_error(self, disk, damage):
        disk.put("a.orc", damage(encode("orc", guests(*range(100)), compression="ZLIB")))
        assert "Restore it" in refused(disk, [42])


@pytest.mark.parametrize("header", ["order,guest", '\ufeff"order","guest"'])
def test_joined_csv_files_must_have_their_columns_in_one_order(disk, header):
    disk.put("all.csv", f"guest,order\n1,7\n{header}\n1,2\n")
    assert "line 3: this is the header again" in refused(disk, [1])
    disk.put("all.csv", "guest,order\n1,7\nguest,order\n2,1\n")
    disk.purge([1])
    assert disk.get("all.csv") == b"guest,order\nguest,order\n2,1\n"
