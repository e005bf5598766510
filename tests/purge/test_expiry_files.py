"""Retention in folders of files."""

from datetime import date, datetime, timedelta, timezone

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from pyarrow import orc

from airflow_provider_dgs import Files
from airflow_provider_dgs.model.errors import InvalidError
from tests.support.certificates import verdict
from tests.support.expiry import NEW, OLD, ago, expiring, period
from tests.support.purging import ADA, KIT, hold, purge


@pytest.fixture
def lake(tmp_path):
    (folder := tmp_path / "lake").mkdir()
    return folder


def put(lake, name, text):
    (lake / name).parent.mkdir(parents=True, exist_ok=True)
    (lake / name).write_text(text)


def contents(lake):
    return {str(path.relative_to(lake)): path.read_text() for path in lake.rglob("*") if path.is_file()}


def test_text_files_lose_their_expired_rows_and_keep_the_others_as_they_were(lite, lake):
    recent = ago(days=30, minutes=-5).astimezone(timezone(timedelta(hours=-12)))
    kept = f'2,{recent}\n3,\n4,NULL\n5,"{ago(days=30, minutes=-5):%Y/%m/%d}"\n'
    put(lake, "a.csv", f"id,At\n0,{OLD}\n1,{ago(days=30, minutes=5):%Y-%m-%d %H:%M:%S} UTC\n{kept}")
    put(lake, "b.jsonl", f'{{"at": "{OLD}T10:00Z"}}\n{{"at":  "{NEW}"}}\n{{"id": 3}}\n')
    before, target = contents(lake), expiring(Files(f"{lake}/"))
    assert (purge(lite, target, preview=True)["rows"], contents(lake)) == (3, before)
    assert purge(lite, target)["rows"] == 3
    assert contents(lake) == {"a.csv": f"id,At\n{kept}", "b.jsonl": f'{{"at":  "{NEW}"}}\n{{"id": 3}}\n'}
    assert verdict(period(lite)) == ("complete_with_exceptions", {"undated": 3})


def test_typed_files(lite, lake):
    times = [ago(days=30, minutes=5), ago(days=30, minutes=-5), None, datetime(1900, 1, 1, tzinfo=timezone.utc)]
    days = [ago(days=31, minutes=1).date(), times[1].date(), None, date.min]
    columns = [pa.array(times, pa.timestamp(*how)) for how in [("ns", "Pacific/Kiritimati"), ("ms",)]] + [days]
    for number, column in enumerate(columns):
        rows = pa.table({"id": range(4), "at": column})
        pq.write_table(rows, lake / f"{number}.parquet")
    orc.write_table(pa.table({"id": range(4), "at": columns[1]}), lake / "a.orc")
    far = pa.table({"id": range(4), "at": [*times[:3], datetime(2600, 1, 1, tzinfo=timezone.utc)]})
    pq.write_table(far, lake / "spark.parquet", use_deprecated_int96_timestamps=True)
    purge(lite, expiring(Files(f"{lake}/")))
    left = [(orc if each.suffix == ".orc" else pq).read_table(each, columns=["id"]) for each in lake.glob("[!._]*")]
    assert [each["id"].to_pylist() for each in left] == [[1, 2, 3]] * 5


def test_an_expired_partition_goes_with_its_folder_but_for_held_rows(lite, lake):
    put(lake, f"e/at={OLD}/hour=1/0.csv", f"email\n{ADA}\n")
    put(lake, f"e/at={OLD}/hour=1/_SUCCESS", "")
    put(lake, "e/at=2002-01-01/0.csv", f"email\n{ADA}\n{KIT}\n")
    put(lake, "e/at=2003-01/0.csv", f"email\n{ADA}\n")
    kept = {f"e/at={at}/0.csv": f"email\n{ADA}\n" for at in (NEW, "__HIVE_DEFAULT_PARTITION__")}
    for name, text in kept.items():
        put(lake, name, text)
    hold(lite, subjects={"email": KIT})
    result = purge(lite, expiring(Files(f"{lake}/*"), subjects={"email": "email"}))
    assert (result["rows"], result["spared"]) == (3, 1)
    assert contents(lake) == kept | {"e/at=2002-01-01/0.csv": f"email\n{KIT}\n"}
    assert len(list((lake / "e").iterdir())) == 3


def test_a_folder_that_is_named_after_a_person_is_searched_too(lite, lake):
    for guest in "ab":
        put(lake, f"guest={guest}/0.csv", f"at\n{OLD}\n{NEW}\n")
    hold(lite, subjects={"guest": "b"})
    purge(lite, expiring(Files(f"{lake}/"), subjects={"guest": "guest"}))
    assert contents(lake) == {"guest=a/0.csv": f"at\n{NEW}\n", "guest=b/0.csv": f"at\n{OLD}\n{NEW}\n"}


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("0.csv", f"id,at\n1,{OLD}\n2,03/04/2020\n", "day and month"),
        ("0.csv", f"id,created\n1,{OLD}\n", "'at'"),
        ("0.csv", f'at,note\n{OLD},"a\n{NEW},b\n{NEW},c"\n', "seems to have other rows"),
        ("0.jsonl", f'{{"at": "{OLD}"}}\n{{"at": 1585872000}}\n', "seconds, milliseconds"),
        ("0.jsonl", f'{{"created": "{OLD}"}}\n', "No row of .* has the field 'at'"),
        ("at=20200403/0.csv", "id\n1\n", "seconds, milliseconds"),
    ],
)
def test_a_file_in_doubt_stays_as_it_is_and_stops_no_other_partition(lite, lake, name, text, cause):
    put(lake, f"a/{name}", text)
    put(lake, "b/0.csv", f"id,at\n1,{OLD}\n")
    with pytest.raises(InvalidError, match=cause):
        purge(lite, expiring(Files(f"{lake}/")))
    assert contents(lake) == {f"a/{name}": text, "b/0.csv": "id,at\n"}
