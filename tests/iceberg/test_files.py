"""Tables as other engines leave them: with delete files, changed schemas and partitions, and files from elsewhere."""

import io
import json
import struct
import uuid
from datetime import date, datetime, time, timezone
from decimal import Decimal

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from pyiceberg.expressions import EqualTo
from pyiceberg.transforms import BucketTransform, DayTransform, TruncateTransform
from pyiceberg.types import LongType, StringType

from airflow_provider_dgs import DgsError, IcebergTable
from tests.iceberg.conftest import MARKER, ZOE, people
from tests.support.certificates import ADA, KIT, SAM, load
from tests.support.lakehouses import AT_ONCE
from tests.support.matrix import extended

WHEN = datetime(2031, 5, 6, 7, 8, 9, 10)
VALUES = {
    "flag": pa.scalar(True),
    "small": pa.scalar(7, pa.int32()),
    "ratio": pa.scalar(-1.5, pa.float32()),
    "price": pa.scalar(Decimal("-12.34"), pa.decimal128(7, 2)),
    "large": pa.scalar(Decimal("1" * 25), pa.decimal128(30, 0)),
    "day": pa.scalar(date(1960, 1, 2)),
    "clock": pa.scalar(time(1, 2, 3)),
    "at": pa.scalar(WHEN),
    "instant": pa.scalar(WHEN.replace(tzinfo=timezone.utc)),
    "token": pa.scalar(uuid.UUID(int=5).bytes, pa.uuid()),
    "blob": pa.scalar(b"\xff\x00"),
    "odd name": pa.scalar("é"),
    "lines": pa.scalar([{"n": 1}, None]),
    "tags": pa.scalar([("a", {"n": 1})], pa.map_(pa.string(), pa.struct([("n", pa.int64())]))),
}


def read_by_product(lake):
    return sorted(item["email"] for item in lake.rig.items(lake.rig.read(lake.described())))


def with_every_type(rows):
    for name, value in VALUES.items():
        rows = rows.append_column(name, pa.concat_arrays([pa.repeat(value, 2), pa.nulls(1, value.type)]))
    return rows


def test_survivors_of_every_type_keep_their_values_field_ids_and_bounds(local):
    local.create(with_every_type(people(ADA, ZOE, SAM)))
    (old,) = local.data_files()
    before = pq.ParquetFile(old.file_path.removeprefix("file://"))
    local.erase()
    (new,) = local.data_files()
    after = pq.ParquetFile(new.file_path.removeprefix("file://"))
    assert after.schema.equals(before.schema)
    assert after.schema_arrow.equals(before.schema_arrow, check_metadata=True)
    assert after.read().equals(before.read().take([0, 2]))
    assert new.lower_bounds.items() <= old.lower_bounds.items()
    assert new.upper_bounds.items() <= {**old.upper_bounds, 2: SAM.encode()}.items()
    # The footer of a rewritten file has no bounds for a long decimal.
    assert {local.open().schema().find_column_name(each) for each in old.upper_bounds.keys() - new.upper_bounds} <= {
        "large"
    }


@pytest.mark.extended
@pytest.mark.parametrize("column", ["price", "instant", *extended("flag", "day", "clock", "at", "blob", "odd name")])
def test_a_rewritten_or_written_row_stays_in_its_partition_of_any_type(local, column):
    local.create(with_every_type(people(ADA, ZOE, SAM)).select(["id", "email", column]), partition_by=[column])
    before = sorted(repr(file.partition) for file in local.data_files())
    local.erase()
    assert sorted(repr(file.partition) for file in local.data_files()) == before
    local.rig.write(local.rig.read(local.described()), local.described(key="id"))
    assert sorted(repr(file.partition) for file in local.data_files()) == before


@pytest.mark.extended
def test_a_copied_manifest_entry_keeps_all_digits_of_its_partition(local):
    local.create(people(ADA, ZOE, SAM).append_column("ratio", [[0.1, 0.1, 1e300]]), partition_by=["ratio"])
    local.erase()
    manifests = local.open().current_snapshot().manifests(local.open().io)
    assert sorted(each.partitions[0].lower_bound for each in manifests) == sorted(
        struct.pack("<d", each) for each in (0.1, 1e300)
    )


@pytest.mark.extended
def test_a_row_is_replaced_in_a_partition_by_uuid(local):
    local.create(pa.schema({"id": pa.int64(), "email": pa.string(), "token": pa.uuid()}).empty_table(), ["token"])
    rows = local.rig.transform(lambda row: {**row, "token": uuid.UUID(int=5)}, load(local.rig))
    local.rig.write(rows, local.described(key="id"))
    local.rig.shop.run("DELETE FROM people WHERE id > 1", f"UPDATE people SET email = '{ZOE}'")
    rows = local.rig.transform(lambda row: {**row, "token": uuid.UUID(int=5)}, load(local.rig))
    local.rig.write(rows, local.described(key="id"))
    assert (local.column("email"), {file.partition[0].int for file in local.data_files()}) == ([KIT, SAM, ZOE], {5})


def test_values_of_every_type_arrive_in_a_new_table(local):
    local.create(with_every_type(people(ADA, ZOE, SAM)))
    local.rig.write(local.rig.read(local.described()), IcebergTable("catalog", "new.copy", key="id"))
    copy = local.catalog.load_table("new.copy").scan().to_arrow()
    assert copy.to_pylist() == local.read().to_pylist()


@pytest.mark.extended
def test_renamed_widened_and_dropped_columns_and_old_partitionings(lake):
    old = {"id": pa.array([1, 2, 3], pa.int32()), "mail": [ADA, ZOE, SAM], "land": ["NL"] * 3, "old": ["a", ZOE, "c"]}
    lake.create(pa.table(old), partition_by=["land"])
    with lake.open().update_spec() as spec:
        spec.remove_field("land").add_field("id", BucketTransform(2))
    with lake.open().update_schema() as schema:
        schema.rename_column("mail", "email").update_column("id", LongType()).delete_column("old")
    with lake.open().update_schema() as schema:
        schema.add_column("mail", StringType())
    lake.append(people(KIT, ZOE, start=4))
    survivors = [row for row in lake.read().sort_by("id").to_pylist() if row["email"] != ZOE]
    lake.erase()
    assert lake.read().sort_by("id").to_pylist() == survivors
    assert sorted(file.spec_id for file in lake.data_files()) == [1, 2]
    assert len(lake.open().scan(EqualTo("land", "NL")).to_arrow()) == 2


@pytest.mark.extended
def test_a_partition_whose_column_was_dropped_is_kept_as_it_is(local):
    local.create(people(ADA, ZOE).append_column("land", [["NL", "NL"]]), partition_by=["land"])
    local.open().update_spec().remove_field("land").commit()
    local.open().update_schema().delete_column("land").commit()
    local.erase()
    assert (read_by_product(local), [file.partition[0] for file in local.data_files()]) == ([ADA], ["NL"])


@pytest.mark.extended
def test_a_dropped_column_that_alone_has_the_person_keeps_the_request_open(local):
    local.fill()
    with local.open().update_schema() as schema:
        schema.delete_column("email")
    with local.open().update_schema() as schema:
        schema.add_column("email", StringType())
    local.purge()
    assert (local.maintain(), local.verdict()[0]) == ([], "incomplete")


@pytest.mark.extended
def test_a_row_that_a_position_hides_leaves_its_file_and_others_stay_hidden(lake):
    lake.fill()
    lake.append(people(KIT, "lee@example.test", start=4))
    second, first = lake.data_files()
    lake.hide_positions([(first, 1), (first, 2), (second, 1)])
    assert read_by_product(lake) == lake.column("email") == [ADA, KIT]
    lake.erase()
    assert read_by_product(lake) == lake.column("email") == [ADA, KIT]
    assert second in lake.data_files()


@pytest.mark.extended
def test_an_equality_delete_loses_the_identifier_and_still_hides_the_others(lake):
    lake.fill()
    lake.append(people(KIT, None, "lee@example.test", start=4))
    lake.hide_values(email=[ZOE, KIT, None])
    lake.append(people(KIT, start=7))
    shown = [ADA, KIT, "lee@example.test", SAM]
    assert read_by_product(lake) == shown
    lake.erase()
    assert (lake.column("email"), lake.column("id")) == (shown, [1, 3, 6, 7])


@pytest.mark.parametrize(("partition", "left"), [(["NL"], [3, 4]), ([], [4])])
def test_an_equality_delete_applies_to_its_partition_or_else_to_all(local, partition, left):
    rows = people(ADA, ZOE, ADA, SAM).append_column("land", [["NL", "NL", "SE", "SE"]])
    local.create(rows, partition_by=["land"])
    local.hide_values(partition, email=[ADA, ZOE])
    local.erase()
    assert local.column("id") == left


@pytest.mark.extended
def test_an_equality_delete_that_hides_nothing_loses_the_identifier_too(local):
    local.create(people(ADA))
    local.hide_values(email=[ZOE])
    local.erase()
    assert local.column("email") == [ADA]


def test_position_deletes_with_copies_of_rows_are_refused(local):
    local.fill()
    local.hide_positions([(local.data_files()[0], 1)], row=[{"id": 2, "email": ZOE}])
    with pytest.raises(DgsError, match=r"copies of the deleted rows.*rewrite_data_files"):
        local.purge()


def test_an_added_file_is_read_by_the_name_mapping_and_never_deleted_outside_the_folder(lake):
    lake.create(people(KIT, start=9))
    pq.write_table(people(ADA, ZOE, SAM), buffer := io.BytesIO())
    lake.area.put("elsewhere/people.parquet", buffer.getvalue())
    lake.open().add_files([f"{lake.area.url}/elsewhere/people.parquet"])
    with pytest.raises(DgsError, match=r"a file outside its folder.*Delete it yourself"):
        lake.purge()
    assert lake.column("email") == [ADA, KIT, SAM]
    for _ in range(2):
        assert "outside its folder" in lake.maintain()[-1]
    assert (lake.having(MARKER), lake.verdict()[0]) == (["elsewhere/people.parquet"], "incomplete")
    (journal,) = (name for name in lake.area.names() if name.endswith(".journal.json"))
    assert json.loads(lake.area.get(journal))["files-outside"][0].endswith("/elsewhere/people.parquet")
    lake.area.destroy("elsewhere/people.parquet")
    lake.finish()
    assert lake.open().scan(EqualTo("email", SAM)).to_arrow()["id"].to_pylist() == [3]


def test_written_rows_go_to_the_partitions_in_which_others_look_for_them(local):
    local.create(pa.schema({"id": pa.int64(), "email": pa.string(), "at": pa.timestamp("us")}).empty_table())
    with local.open().update_spec() as spec:
        spec.add_field("id", BucketTransform(4)).add_field("at", DayTransform()).add_identity("email")
    handle = local.rig.transform(lambda row: {**row, "at": WHEN}, load(local.rig))
    local.rig.write(handle, local.described(key="id"))
    with local.open().update_spec() as spec:
        spec.remove_field("email").add_field("email", TruncateTransform(2))
    local.rig.write(handle, local.described(key="id"))
    for column, value, ids in [("id", 2, [2]), ("email", SAM, [3]), ("at", WHEN, [1, 2, 3])]:
        tasks = (scan := local.open().scan(EqualTo(column, value))).plan_files()
        assert (sorted(scan.to_arrow()["id"].to_pylist()), len(list(tasks))) == (ids, len(ids))
    assert not [name for name in local.area.names() if "example" in name]


@pytest.mark.extended
def test_a_column_whose_bounds_the_table_turns_off_gets_none(local):
    local.fill(properties={"write.metadata.metrics.column.email": "counts"})
    local.erase()
    (file,) = local.data_files()
    assert (list(file.lower_bounds), dict(file.value_counts)) == ([1], {1: 2, 2: 2})


def _to_version_3(lake):
    name = lake.open().metadata_location.removeprefix(f"{lake.area.url}/")
    lake.area.put(name, json.dumps({**json.loads(lake.area.get(name)), "format-version": 3}))


def _add_copy(lake, fields):
    """Commit the record of a data file again, with other values at some positions. No file is opened."""
    (file,) = lake.data_files()
    for position, value in {1: file.file_path + ".copy", **fields}.items():
        file[position] = value
    with lake.open().transaction() as change, change.update_snapshot().fast_append() as append:
        append.append_data_file(file)


def _add_orc(lake):
    _add_copy(lake, {2: "ORC"})


def _add_avro(lake):
    _add_copy(lake, {2: "AVRO"})


def _add_encrypted(lake):
    _add_copy(lake, {12: b"a key"})


def _add_from_a_bucket(lake):
    _add_copy(lake, {1: "s3://second/a.parquet"})


def _write_to_another_store(lake):
    lake.open().transaction().set_properties({"write.data.path": "other://elsewhere/data"}).commit_transaction()


@pytest.mark.parametrize(
    ("properties", "spoil", "message"),
    [
        ({"gc.enabled": "false"}, None, r"gc.enabled=false.*set gc.enabled=true"),
        ({"format-version": "1"}, None, r"version 1.*Set its format-version to 2"),
        ({}, _to_version_3, r"version 3.*Copy it"),
        ({}, _add_orc, r"has ORC files.*Rewrite its data files"),
        ({}, _add_avro, r"has AVRO files.*Rewrite its data files"),
        ({}, _add_encrypted, r"has encrypted files.*Rewrite its data files"),
        ({}, _add_from_a_bucket, r"in another bucket.*rewrite_data_files"),
        ({}, _write_to_another_store, r"neither at an absolute path on a disk nor on S3.*Move"),
    ],
)
def test_a_table_that_cannot_be_erased_from_is_neither_written_nor_purged(local, properties, spoil, message):
    local.fill(properties=dict(properties))
    if spoil:
        spoil(local)
    before = local.area.everything()
    for task in (lambda: load(local.rig, local.described(key="id", keep_history=AT_ONCE)), local.purge):
        with pytest.raises(DgsError, match=message):
            task()
    assert local.area.everything() == before


def test_equality_deletes_on_a_nested_field_are_refused(local):
    local.create(people(ADA, ZOE).append_column("home", [[{"city": "a"}, {"city": "b"}]]))
    local.hide_values(**{"home.city": ["a"]})
    before = local.area.everything()
    for task in (local.purge, lambda: read_by_product(local)):
        with pytest.raises(DgsError, match=r"equality delete files on nested fields.*rewrite_data_files"):
            task()
    assert local.area.everything() == before


@pytest.mark.extended
def test_a_table_of_version_1_can_be_read_and_once_upgraded_purged(local):
    local.fill(properties={"format-version": "1"})
    local.append(people(KIT, start=4))
    assert read_by_product(local) == [ADA, KIT, SAM, ZOE]
    local.open().transaction().upgrade_table_version(2).commit_transaction()
    local.erase()
    assert local.column("email") == [ADA, KIT, SAM]
