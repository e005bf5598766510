"""Partitions, side files, and folders that must not be purged."""

import gzip
import os

import pyarrow as pa
import pytest

from airflow_provider_dgs import Files
from airflow_provider_dgs.model.errors import InvalidError, RetryableError
from airflow_provider_dgs.stores.files.local import Disk
from airflow_provider_dgs.stores.matching import Matcher, Spared, ValueMatcher
from airflow_provider_dgs.stores.selection import Selection
from tests.support.lakes import Dataset, encode, guests, selecting


def unnamed(*ids):
    return [{"name": row["name"]} for row in guests(*ids)]


def test_each_folder_with_files_is_a_partition(lake):
    for name in ("a.csv", "day=1/hour=1/a.csv", "day=1/hour=2/a.csv", "day=2/a.csv", "_col=x/a.csv"):
        lake.put(name, guests(1, 42))
    lake.put("day=1/_SUCCESS", b"")
    lake.area.put("events2/a.csv", encode("csv", guests(42)))
    refs = {name: ref for ref, name in lake.dataset().partitions()}
    assert list(refs) == ["", "_col=…/", "day=1/hour=1/", "day=1/hour=2/", "day=2/"]
    for name in ("", "day=1/hour=2/"):
        assert lake.dataset().purge(refs[name], selecting([42])).tally.rows == 2
    assert [name for name in lake.names() if b"42" in lake.get(name)] == [
        "_col=x/a.csv",
        "day=1/hour=1/a.csv",
        "day=2/a.csv",
    ]
    lake.purge([42])
    assert b"42" in lake.area.get("events2/a.csv")


def test_of_other_partition_columns_only_dates_are_shown(disk):
    disk.put("on=2024-01-31/hour=07/phone=5550100/kit@example.test/5550100.parquet", b"damaged")
    assert [name for _, name in disk.dataset().partitions()] == ["on=2024-01-31/hour=07/phone=…/…/"]
    with pytest.raises(InvalidError, match="/phone=…/…/… is not"):
        disk.purge([42])


def test_a_missing_folder_is_an_error_and_an_empty_one_is_not(disk):
    with pytest.raises(RetryableError, match="There is no file or folder"):
        disk.dataset()
    (disk.area.root / "events").mkdir()
    dataset = disk.dataset()
    ((ref, _),) = dataset.partitions()
    assert dataset.purge(ref, selecting([42])).files == 0
    (disk.area.root / "events").rmdir()
    with pytest.raises(RetryableError, match="There is no file or folder"):
        dataset.purge(ref, selecting([42]))


def test_files_without_a_suffix_are_known_by_their_bytes(disk):
    for number, format in enumerate(["parquet", "orc", "jsonl"]):
        disk.put(f"00000{number}_0", guests(1, 42), format)
    disk.put("000003_0.gz", gzip.compress(encode("jsonl", guests(42)) + b"\n"))
    disk.put("000004_0", b"")
    disk.put("part-0.c000.json", guests(42), "jsonl")
    assert (disk.purge([42]).removed, disk.purge([42]).rows) == ({"42": 5}, 3)
    disk.put("000005_0", "ORCID,guest\nx,42\ny,1\n")
    with pytest.raises(InvalidError, match=r'000005_0 is not Parquet.*Set format="csv"'):
        disk.purge([42])
    assert disk.purge([42], disk.dataset(at="events/000005_0", format="csv")).removed == {"42": 1}
    assert disk.get("000005_0") == b"ORCID,guest\ny,1\n"


@pytest.mark.parametrize(
    ("name", "data"), [("a.avro", b"Obj\x01\xff\xfe\x81"), ("notes.txt", b"42"), ("a.csv.bz2", b"BZh91AY&SY")]
)
def test_a_file_of_another_kind_is_an_error(disk, name, data):
    disk.put(name, data)
    with pytest.raises(InvalidError, match=name):
        disk.purge([42])


@pytest.mark.extended
def test_a_rewritten_file_loses_its_checksum_and_hidden_data_is_reported(lake, caplog):
    lake.put("a.parquet", guests(1, 42))
    lake.put("b.parquet", guests(2))
    side = [".b.parquet.crc", "._SUCCESS.crc", "_SUCCESS", "_committed_1", "_descriptor.json"]
    hidden = ["_temporary/0/a.parquet", ".a.parquet"]
    for name in [".a.parquet.crc", *side, *hidden]:
        lake.put(name, b"other")
    (result,) = lake.results([42])
    assert (lake.names(), result.hidden) == (sorted(["a.parquet", "b.parquet", *side, *hidden]), 2)
    assert "2 hidden files" in caplog.text


@pytest.mark.parametrize(("link", "message"), [(os.symlink, "symbolic link"), (os.link, "another hard link")])
def test_a_link_whose_data_would_stay_is_an_error(disk, link, message):
    disk.put("a.csv", guests(1))
    disk.area.put("elsewhere.csv", encode("csv", guests(1, 42)))
    link(disk.area.root / "elsewhere.csv", disk.area.root / "events/b.csv")
    with pytest.raises((InvalidError, RetryableError), match=message):
        disk.purge([42])
    assert disk.ids() == [1, 1, 42]


def test_a_file_keeps_its_mode(disk):
    disk.put("a.csv", guests(1, 42))
    (path := disk.area.root / "events/a.csv").chmod(0o640)
    disk.purge([42])
    assert (disk.ids(), path.stat().st_mode & 0o777) == ([1], 0o640)


class TestAnIdentifierAsPartitionColumn:
    def test_its_folder_goes_with_all_in_it(self, any_lake):
        lake = any_lake
        for folder in ("GUEST=4242", "GUEST=04242", "GUEST=__HIVE_DEFAULT_PARTITION__"):
            lake.put(f"day=1/{folder}/hour=1/a.parquet", unnamed(1))
        for name in ("hour=1/a.parquet", "hour=2/a.orc", "b.csv", "c.jsonl", "_temporary/0/a.csv"):
            lake.put(f"day=1/GUEST=4242/{name}", unnamed(4242))
        lake.put("day=1/GUEST=4242/_SUCCESS", b"")
        lake.put("day=1/GUEST=4242_$folder$", b"")
        partitions = lake.dataset().partitions()
        assert [name for _, name in partitions] == ["day=1/GUEST=…/"] * 3
        assert (lake.purge([4242]).removed, lake.ids()) == ({"4242": 4}, [1, 1])
        assert not lake.area.holds("=4242")
        assert not lake.area.holds("name-4242")
        assert sum(lake.dataset().purge(ref, selecting([4242])).missing for ref, _ in partitions) == 1

    def test_the_dataset_outlives_its_last_partition(self, any_lake):
        any_lake.put("email=Kit%40Example.test/a.csv", unnamed(1))
        for removed in (1, 0):
            selection = selecting(["kit@example.test"], "email")
            assert any_lake.purge(selection, any_lake.dataset("email")).rows_removed == removed
        assert not any_lake.area.holds("Kit")

    def test_no_reference_or_message_shows_it(self, disk):
        disk.put("guest=s3cr3t/s3cr3t.parquet", b"damaged")
        (partition,) = disk.dataset().partitions()
        with pytest.raises(InvalidError, match="events/guest=…/… is not a Parquet") as caught:
            disk.purge(["s3cr3t"])
        assert "s3cr3t" not in f"{partition} {caught.value}"
        other = Dataset(disk, disk.area.files("events"), "guest", b"another secret")
        assert other.partitions() != [partition]

    def test_folders_of_numbers_cannot_match_addresses(self, disk):
        disk.put("guest=42/a.csv", unnamed(42))
        with pytest.raises(InvalidError, match="cannot match any of the ids"):
            disk.purge(selection := selecting(["kit@example.test"], "email"))
        disk.put("guest=kit@example.test/a.csv", unnamed(1))
        assert (disk.purge(selection).rows_removed, disk.ids()) == (1, [42])

    def test_held_rows_keep_their_folder(self, lake):
        lake.put("guest=42/a.csv", [{"name": "name-1-", "host": 7}, {"name": "name-2-", "host": 8}])
        lake.put("guest=42/b.csv", [{"name": "name-3-", "host": 8}])
        hosts = Matcher("host", lambda texts: [Spared(text) if text == "7" else None for text in texts])
        tally = lake.purge(Selection([ValueMatcher("guest", [42]), hosts]), lake.dataset(["guest", "host"]))
        assert (tally.spared, lake.names(), lake.ids()) == ({"42": 1, "7": 1}, ["guest=42/a.csv"], [1])
        assert not lake.area.holds("name-3-")

    def test_a_second_one_below_the_first_goes_too(self, lake):
        lake.put("guest=1/host=4242/a.csv", unnamed(1))
        lake.put("guest=1/host=2/a.csv", unnamed(2))
        lake.purge(Selection([ValueMatcher("guest", [4242])] * 2), lake.dataset(["guest", "host"]))
        assert (lake.ids(), lake.area.holds("=4242")) == ([2], False)


@pytest.mark.sampled
@pytest.mark.parametrize(
    ("sign", "kind"),
    [
        ("_delta_log/00000000000000000000.json", "Delta"),
        ("metadata/00001-abc.metadata.json", "Iceberg"),
        (".hoodie/hoodie.properties", "Hudi"),
        ("_spark_metadata/0", "Spark stream"),
    ],
)
def test_a_table_with_a_log_is_refused_from_above_and_within(lake, sign, kind):
    lake.put("table/data/day=1/a.parquet", guests(1, 42))
    lake.put(f"table/{sign}", b"{}")
    before = lake.snapshot()
    for url in ("events", "events/table", "events/table/data/day=1/", "events/table/data/day=1/a.parquet"):
        with pytest.raises(InvalidError, match=f"{kind}.* would corrupt"):
            lake.purge([42], lake.dataset(at=url))
    assert lake.snapshot() == before


@pytest.mark.parametrize("url", ["events", "events/day=1/delta_0000001_0000001_0000"])
def test_hive_acid_is_refused(disk, url):
    disk.put("day=1/delta_0000001_0000001_0000/bucket_00000", guests(42), "orc")
    with pytest.raises(InvalidError, match="Hive ACID"):
        disk.purge([42], disk.dataset(at=url))


def test_a_table_is_known_through_a_link_and_by_a_file_that_lies_apart(disk):
    disk.put("day=1/a.parquet", pa.Table.from_pylist(guests(42), metadata={"iceberg.schema": "{}"}))
    with pytest.raises(InvalidError, match="belongs to an Iceberg table"):
        disk.purge([42])
    disk.put("_delta_log/0.json", b"{}")
    (link := disk.area.root / "link").symlink_to("events/day=1")
    with pytest.raises(InvalidError, match="part of a Delta table"):
        Dataset(disk, Files(link), "guest", b"")


def test_a_partition_is_refused_if_the_folder_with_its_log_cannot_be_seen(disk, monkeypatch):
    def is_folder(store, folder, real=Disk.is_folder):
        if folder.endswith(("events/_delta_log/", "events/table/_delta_log/")):
            raise PermissionError
        return real(store, folder)

    for name in ("plain/a.csv", "table/day=1/a.csv"):
        disk.put(name, guests(1, 42))
    monkeypatch.setattr(Disk, "is_folder", is_folder)
    assert disk.purge([42], disk.dataset(at="events/plain")).rows_removed == 1
    with pytest.raises(InvalidError, match="partition of a folder that may not be listed"):
        disk.purge([42], disk.dataset(at="events/table/day=1"))


def test_a_summary_of_the_files_is_refused_and_names_like_a_tables_are_not(disk):
    for name in ("metadata/a.csv", "base_2024/a.csv", "delta_1_2/a.csv"):
        disk.put(name, guests(1, 42))
    assert disk.purge([42]).rows_removed == 3
    disk.put("_metadata", b"PAR1")
    with pytest.raises(InvalidError, match="has a _metadata file"):
        disk.purge([1])
