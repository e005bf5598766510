import gzip
import io
from datetime import date, datetime, time, timedelta, timezone
from decimal import Decimal
from uuid import UUID
from zoneinfo import ZoneInfo

import pyarrow as pa
import pytest

from airflow_provider_dgs.formats.base import Addition
from airflow_provider_dgs.records.keys import places_of
from airflow_provider_dgs.records.tables import from_rows
from tests.formats.files import SECRET, File, refusal, refusal_by_all

every_format = pytest.mark.parametrize("format", ["csv", "jsonl", "parquet"])
text_formats = pytest.mark.parametrize("format", ["csv", "jsonl"])

KEYS = [
    [42, -1, 2**70],
    [42.0, 0.1, 1e22, 1e-7, -0.0],
    [Decimal("1.50"), Decimal("100"), Decimal("0.12345678901234567890123")],
    [True, False],
    [UUID(int=7)],
    [date(9999, 12, 31)],
    [time(1, 2, 3, 4)],
    [datetime(2024, 1, 1), datetime(2024, 1, 1, microsecond=5)],
    [datetime(2024, 7, 1, tzinfo=ZoneInfo("Europe/Berlin"))],
    ["007", " a", "a ", " ", ",", '"', '""', "a\r\nb", "\r", "\ufeffa", "\u2028", "\x1a", "NULL", "id", "sep=;"],
    [1, "b", date(2024, 1, 1)],
]


@every_format
@pytest.mark.parametrize("values", KEYS, ids=lambda values: type(values[-1]).__name__)
def test_keys_read_back_as_their_places(format, values):
    for key in (["id"], ["id", "part"]):
        table = from_rows([dict.fromkeys(key, value) for value in values], {})
        expected = places_of([table[name] for name in key])
        file = File(format, key=key).plus(table)
        assert None not in expected
        assert file.places() == expected
        assert [place for part in file.tables(key) for place in places_of([part[name] for name in key])] == expected
        assert file.without(expected[0]).places() == expected[1:]


def test_values_get_an_obvious_text_form():
    row = {
        "id": 1,
        "at": datetime(2024, 1, 1, 12, tzinfo=timezone(timedelta(hours=2))),
        "price": Decimal("1.50"),
        "bytes": b"\xff",
        "span": timedelta(minutes=-1.5),
        "flag": True,
        "nan": float("nan"),
        "none": None,
        "nested": {"on": date(2024, 1, 1), "n": [Decimal("0.10")]},
    }
    assert File("csv").plus([row]).data.decode().splitlines()[1] == (
        '1,2024-01-01T12:00:00+02:00,1.50,/w==,-PT90S,true,NaN,,"{""on"":""2024-01-01"",""n"":[0.10]}"'
    )
    assert File("jsonl").plus([row]).data.decode() == (
        '{"id":1,"at":"2024-01-01T12:00:00+02:00","price":1.50,"bytes":"/w==","span":"-PT90S","flag":true,'
        '"nan":"NaN","none":null,"nested":{"on":"2024-01-01","n":[0.10]}}\n'
    )


@every_format
def test_empty_files_are_ordinary(format):
    empty = File(format, b"")
    assert ([len(table) for table in empty.tables(["id"])], empty.places(), empty.without().rows()) == ([0], [], [])
    assert empty.plus([{"id": "a"}]).rows() == [{"id": "a"}]
    declared = File(format).rewrite(None, Addition({"id": pa.string(), "a": pa.string()}, []))
    assert (declared.rows(), declared.places()) == ([], [])
    assert declared.plus([{"id": "a", "a": "b"}]).rows() == [{"id": "a", "a": "b"}]
    assert File(format).rewrite(None, Addition({}, [])).plus([{"id": "a"}]).rows() == [{"id": "a"}]


@every_format
def test_names_take_the_users_spelling(format):
    file = File(format, key=["Customer ID"]).plus([{"Customer ID": "1", "Other": "x"}])
    file.key = ["customer id"]
    assert file.rows([" customer  id", "absent"]) == [{" customer  id": "1", "Other": "x"}]
    assert file.places() == ["1"]
    assert file.without("1").rows() == []


@every_format
def test_tables_are_no_larger_than_asked(format):
    file = File(format).plus([{"id": number} for number in range(7)])
    assert [len(table) for table in file.tables(size=3)] == [3, 3, 1]


@pytest.mark.parametrize("format", ["csv", "parquet"])
def test_other_columns_are_taken_only_if_no_row_stays(format):
    file = File(format).plus([{"id": "1", "a": SECRET}])
    assert "it has no column 'b'" in refusal(file.plus, [{"id": "2", "a": "x", "b": "y"}])
    assert "only 1 of its 2 columns" in refusal(file.plus, [{"id": "2"}])
    assert file.plus([{"id": "2", "b": "y"}], without=["1"]).rows() == [{"id": "2", "b": "y"}]
    assert file.rewrite(lambda some: [False] * len(some), Addition({"b": pa.null()}, [])).rows() == file.rows()


@text_formats
@pytest.mark.parametrize("encoding", ["cp1250", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-be"])
def test_an_encoding_is_never_guessed(format, encoding):
    name = "Łukasz" if encoding == "cp1250" else "Kit"  # so that UTF-16 without a mark is valid UTF-8
    rows = [{"id": name, "a": SECRET}, {"id": "b", "a": "x"}]
    file = File(format, encoding=encoding).plus(rows)
    assert (file.rows(), file.without("b").places()) == (rows, [name])
    assert "is not UTF-8" in (message := refusal_by_all(File(format, file.data)))
    assert "encoding=" in message
    assert message == refusal(list, File(format).format.fields(io.BytesIO(file.data), ["id"]))


@text_formats
def test_a_byte_order_mark_stays_and_must_agree_with_the_encoding(format):
    text = "\ufeff" + File(format).plus([{"id": "Łukasz"}]).data.decode()
    big = File(format, text.encode("utf-16-be"), encoding="utf-16")
    assert big.plus([{"id": "b"}]).without("b").data == big.data
    assert "the text is not UTF-16-BE" in refusal_by_all(File(format, big.data[:-1], encoding="utf-16"))
    assert "mark of UTF-8" in refusal_by_all(File(format, text, encoding="cp1250"))


@text_formats
def test_gzip(format):
    plain = File(format).plus([{"id": number} for number in range(3)])
    members = gzip.compress(plain.data[:5]) + gzip.compress(plain.data[5:])
    for named in (True, False):
        after = File(format, members, gzip=named).without("1")
        assert gzip.decompress(after.data) == plain.without("1").data
    assert gzip.decompress(File(format, gzip=True).plus([{"id": number} for number in range(3)]).data) == plain.data


@text_formats
def test_rows_that_could_not_be_read_again_are_not_written(format):
    assert "longer than" in refusal(File(format).plus, [{"id": 1, "a": "x" * 8_000_000}])
    far = pa.table({"id": [1], "day": pa.array([10**7], pa.date32())})
    assert "'day'" in refusal(File(format).plus, far)


@every_format
def test_streams_are_read_from_the_start_and_left_open(format):
    file = File(format).plus([{"id": 1}])
    stream = io.BytesIO(file.data)
    for _ in range(2):
        assert list(file.format.places(stream, ["id"])) == [["1"]]
    assert not stream.closed


def test_times_that_no_writer_could_have_written_have_no_place():
    assert places_of([pa.array([10**7, 0], pa.date32())]) == [None, "1970-01-01"]
    assert places_of([pa.array([1, 1000], pa.time64("ns"))]) == [None, "00:00:00.000001"]
