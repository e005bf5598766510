"""What only Delta Lake has: its log, change feed, deletion vectors, column mapping and features."""

import json
import struct
import time
import uuid
import zlib
from base64 import b85encode
from datetime import datetime, timedelta, timezone
from decimal import Decimal
from functools import partial

import pyarrow as pa
import pytest
from pyroaring import BitMap64

from airflow_provider_dgs import DeltaLakeTable
from airflow_provider_dgs.erasure.inspection import decisions
from airflow_provider_dgs.erasure.rebind import rebind
from airflow_provider_dgs.model.errors import DgsError, InvalidError
from airflow_provider_dgs.stores import registry
from airflow_provider_dgs.stores.abilities import Read
from tests.support import purging
from tests.support.certificates import certify
from tests.support.delta_logs import NO_TIME, age, forget_history, parquet
from tests.support.interruptions import kill
from tests.support.lakehouse_people import (
    ADA,
    COMPLETE,
    KIT,
    TRACE,
    ZOE,
    erase,
    load,
    maintain,
    outcome,
    people,
    register,
    spelled,
    varied,
)
from tests.support.writing import put

Z85 = bytes.maketrans(
    b"0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz!#$%&()*+-;<=>?@^_`{|}~",
    b"0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ.-:+=^!/*?&<>()[]{}@%$#",
)


@pytest.fixture
def format():
    return "delta"


def logged(lake, kind):
    """The actions of one kind in the commits that are left."""
    names = [name for name in lake.area.names() if name.endswith(".json")]
    lines = (json.loads(line) for name in names for line in lake.area.get(name).splitlines())
    return [line[kind] for line in lines if kind in line]


def commit(lake, *actions):
    """Add to the log what the library cannot write."""
    lake.area.put(f"t/_delta_log/{lake.version() + 1:020}.json", "\n".join(map(json.dumps, actions)))


def hide(lake, *positions, is_inline=False):
    """Hide rows of the table's one file behind a deletion vector, as Spark does."""
    (add,) = logged(lake, "add")
    data, name = struct.pack("<I", 1681511377) + BitMap64(positions).serialize(), uuid.uuid4()
    vector = {"sizeInBytes": len(data), "cardinality": len(positions)}
    if is_inline:
        vector |= {"storageType": "i", "pathOrInlineDv": b85encode(data, pad=True).translate(Z85).decode()}
    else:
        vector |= {
            "storageType": "u",
            "pathOrInlineDv": "ab" + b85encode(name.bytes).translate(Z85).decode(),
            "offset": 1,
        }
        content = b"\1" + struct.pack(">I", len(data)) + data + struct.pack(">I", zlib.crc32(data))
        lake.area.put(f"t/ab/deletion_vector_{name}.bin", content)
    remove = {"path": add["path"], "dataChange": True, "deletionTimestamp": int(time.time() * 1000)}
    commit(lake, {"remove": remove}, {"add": {**add, "deletionVector": vector}})


def test_change_files_checkpoints_and_checksums_are_cleared_and_the_properties_stay(lake, rig):
    lake.create(people(ADA, KIT, ZOE), ["email"], {"delta.enableChangeDataFeed": "true"})
    lake.open().update({"note": "'changed'"}, predicate=f"email = '{ZOE}'")
    lake.open().create_checkpoint()
    lake.open().compact_logs(0, 2)
    lake.area.put(f"t/_delta_log/{0:020}.crc", json.dumps({"allFiles": logged(lake, "add")[:3]}))
    properties = lake.open().metadata().configuration
    register(lake, keep_history=None)
    request = erase(rig)
    lake.append(people("new@example.test", first=4))
    lake.open().create_checkpoint()
    for part in ("_change_data", ".checkpoint.parquet", ".compacted.json", ".crc", ".json"):
        assert any(part in name for name in lake.having(TRACE)), part
    register(lake)
    maintain(rig)
    assert (lake.having(TRACE), outcome(rig, request)) == ([], COMPLETE)
    assert (lake.column("id"), lake.open().metadata().configuration) == ([1, 2, 4], properties)
    changes = pa.table(lake.open().load_cdf(starting_version=lake.version()).read_all())
    assert changes.select(["id", "_change_type"]).to_pylist() == [{"id": 4, "_change_type": "insert"}]


@pytest.mark.extended
@pytest.mark.parametrize("is_inline", [False, True])
def test_a_row_behind_a_deletion_vector_leaves_its_file_and_no_other_comes_back(lake, rig, is_inline):
    lake.write(people(ADA, KIT, ZOE), configuration={"delta.enableDeletionVectors": "true"})
    hide(lake, 1, 2, is_inline=is_inline)
    assert lake.column("email") == [row["email"] for row in rig.items(rig.read(lake.described()))] == [ADA]
    register(lake)
    request = erase(rig)
    assert (lake.having(TRACE), lake.column("email"), outcome(rig, request)) == ([], [ADA], COMPLETE)
    assert not lake.having("deletion_vector_")


@pytest.mark.extended
def test_a_deletion_vector_that_stays_is_still_in_force_after_an_expiry(local, rig):
    local.write(people(ADA, KIT), configuration={"delta.enableDeletionVectors": "true"})
    hide(local, 1)
    load(local, people(ZOE, first=3))
    request = erase(rig)
    assert (local.having(TRACE), local.column("email"), outcome(rig, request)) == ([], [ADA], COMPLETE)


def test_a_tracked_row_that_someone_has_hidden_is_removed_too(local, rig):
    local.write(people(ADA).slice(0, 0), configuration={"delta.enableDeletionVectors": "true"})
    load(local, people(ADA, ZOE))
    hide(local, 1)
    request = erase(rig)
    assert (local.having(TRACE), local.column("email"), outcome(rig, request)) == ([], [ADA], COMPLETE)


def alter(lake, change):
    metadata = logged(lake, "metaData")[-1]
    change(schema := json.loads(metadata["schemaString"]))
    commit(lake, {"metaData": {**metadata, "schemaString": json.dumps(schema)}})


@pytest.mark.parametrize("mode", ["name", "id"])
def test_a_renamed_column_is_found_and_written_under_its_stored_name(local, rig, mode):
    local.write(varied(), partition_by=["region"], configuration={"delta.columnMapping.mode": mode})
    alter(local, lambda schema: schema["fields"][1].update(name="e mail"))
    rows = [row for row in local.read().to_pylist() if row["e mail"] != ZOE]
    register(local, subjects={"email": "e mail"})
    request = erase(rig)
    assert (local.having(TRACE), outcome(rig, request)) == ([], COMPLETE)
    new = [{**row, "id": number} for number, row in enumerate(rows)]
    put(rig, new, local.described(key="id"))
    assert spelled(after := local.read()) == spelled(pa.Table.from_pylist(rows + new, after.schema))


@pytest.mark.sampled
@pytest.mark.parametrize(("written", "manner"), [(ZOE, "inside"), (ZOE.replace("@", "+news@"), "near")])
def test_an_address_in_a_dropped_column_keeps_the_request_open(local, rig, written, manner):
    rows = people(ADA, KIT).append_column("friend", [[None, written]])
    local.write(rows, configuration={"delta.columnMapping.mode": "name"})
    alter(local, lambda schema: schema["fields"].pop())
    register(local)
    request = erase(rig)
    assert [(each.field, each.manner) for each in decisions.listed(rig.core)] == [("(dropped column)", manner)]
    assert (local.column("email"), outcome(rig, request)[0]) == ([ADA, KIT], "incomplete")


@pytest.mark.sampled
@pytest.mark.parametrize("where", ["statistics", "predicate"])
def test_someone_who_is_only_in_the_log_is_found_by_the_inspection_and_cleared(lake, rig, where):
    load(lake, people(ADA))
    lake.append(people(KIT, ZOE if where == "statistics" else "x@example.test", first=2))
    lake.open().delete("id = 3" if where == "statistics" else f"id = 3 OR email = '{ZOE}'")
    lake.open().vacuum(retention_hours=0, enforce_retention_duration=False, dry_run=False)
    for name in (name for name in lake.having(TRACE) if name.endswith(".parquet")):  # a bucket's old versions
        lake.area.destroy(name)
    request = erase(rig)
    (finding,) = decisions.listed(rig.core)
    decisions.purge(rig.work(), finding.id, "tester")
    maintain(rig)
    assert (finding.field, lake.having(TRACE), outcome(rig, request)[0][:8]) == ("email", [], "complete")


@pytest.mark.extended
def test_a_file_that_the_log_has_forgotten_is_removed_once_it_cannot_be_anyones_work(local, rig):
    local.create(people(ADA, ZOE))
    local.delete("note", "n")
    forget_history(local)
    register(local, keep_history=None)
    request = erase(rig)
    (left,) = local.having(TRACE)
    assert ("_delta_log" in left, outcome(rig, request)[0]) == (False, "incomplete")
    age(local, days=8)
    maintain(rig)
    assert (local.having(TRACE), outcome(rig, request)) == ([], COMPLETE)


def test_a_tracked_rows_file_goes_although_others_have_cleaned_up_the_log_first(local, rig):
    load(local, people(ADA, ZOE), keep_history=None)
    request = erase(rig)
    forget_history(local)
    assert local.having(TRACE)
    age(local, days=8)
    maintain(rig)
    assert (local.having(TRACE), local.column("email"), outcome(rig, request)) == ([], [ADA], COMPLETE)


def test_uncommitted_files_of_others_and_a_table_inside_the_folder_stay(lake, rig):
    lake.create(people(ADA, ZOE), properties={"delta.deletedFileRetentionDuration": NO_TIME})
    inner = DeltaLakeTable(f"{lake.url}/us", conn_id=lake.area.conn_id, key="id")
    put(rig, people(KIT).to_pylist(), inner)
    others = {"t/part-1.parquet": parquet(people(KIT)), "t/part-2.parquet": b"PAR1 half written", "t/notes.txt": b"x"}
    for name, data in others.items():
        lake.area.put(name, data)
    register(lake)
    request = erase(rig)
    assert (lake.having(TRACE), outcome(rig, request)) == ([], COMPLETE)
    assert ({name: lake.area.get(name) for name in others}, len(rig.items(rig.read(inner)))) == (others, 1)


@pytest.mark.sampled
@pytest.mark.parametrize(
    ("properties", "days"),
    [
        ({}, 30),
        ({"delta.logRetentionDuration": "interval 2 days"}, 7),
        ({"delta.deletedFileRetentionDuration": "interval 10 weeks"}, 70),
    ],
)
def test_old_versions_stay_for_the_longer_of_the_tables_two_retentions(local, rig, properties, days):
    local.create(people(ADA, ZOE), properties=properties)
    register(local, keep_history=timedelta(days=100))
    (remaining,) = certify(rig, erase(rig))["remaining"]
    until = datetime.fromisoformat(remaining["until"].replace("Z", "+00:00"))
    assert abs(until - datetime.now(timezone.utc) - timedelta(days=days)) < timedelta(hours=1)


@pytest.mark.extended
@pytest.mark.parametrize("point", ["delta.checkpoint", "delta.drop_tombstones", "files.swap", "delta.remove_commits"])
def test_an_expiry_that_is_killed_leaves_a_whole_table_and_is_finished_later(local, rig, point):
    local.create(people(ADA, ZOE), ["email"])
    register(local)
    request = purging.erase(rig, email=ZOE)
    assert purging.maintain(rig) == []
    local.append(people(KIT, first=3))
    local.open().create_checkpoint()
    kill(partial(maintain, rig), point, after=point != "files.swap")
    assert (local.column("email"), local.open().metadata().configuration) == ([ADA, KIT], {})
    assert outcome(rig, request)[0] == "incomplete"
    maintain(rig)
    assert (local.having(TRACE), local.column("email"), outcome(rig, request)) == ([], [ADA, KIT], COMPLETE)


def test_the_statistics_of_new_files_let_the_library_find_every_row(local, rig):
    local.create(varied(), properties={"delta.dataSkippingStatsColumns": "id,at,day,score,amount,home"})
    register(local)
    erase(rig)
    conditions = ["id < 0", "at > '2024-03-31T01:02:03.456Z'", "day < '1970-01-01'", "amount < 2", "home.city = ''"]
    assert [len(local.read(where=each)) for each in (*conditions, f"email = '{ADA}'", "id IS NULL")] == [1] * 7
    assert [name for name in local.having(ADA) if "_delta_log" in name] == []


def with_feature(lake, feature, *, of_readers=False):
    features = {"readerFeatures": [feature] if of_readers else [], "writerFeatures": [feature]}
    commit(lake, {"protocol": {"minReaderVersion": 3, "minWriterVersion": 7, **features}})


def as_clone(lake):
    (add,) = logged(lake, "add")
    lake.area.put("source/a.parquet", lake.area.get(f"t/{add['path']}"))
    commit(lake, {"add": {**add, "path": f"{lake.area.url}/source/a.parquet"}})


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda lake: lake.open().alter.set_table_properties({"delta.appendOnly": "true"}), "append-only"),
        (partial(with_feature, feature="rowTracking"), "feature 'rowTracking' of its writers"),
        (partial(with_feature, feature="catalogManaged", of_readers=True), "'catalogManaged' of its readers"),
        (as_clone, "outside its folder, as a shallow clone"),
        (lambda lake: lake.area.put(f"t/_delta_log/{1:020}.json", f'{{"add": "{ZOE}'), "version 1 is damaged"),
        (lambda lake: lake.area.put(f"t/_delta_log/{2:020}.json", "{}"), "lacks some commits"),
    ],
)
def test_a_table_that_cannot_be_erased_from_is_refused_and_left_as_it_is(local, rig, change, cause):
    local.create(people(ADA, ZOE))
    change(local)
    before = local.area.everything()
    purging.erase(rig, email=ZOE)
    for task in (lambda: register(local), lambda: load(local, people(KIT, first=3))):
        with pytest.raises(DgsError, match=cause) as caught:
            task()
        assert (TRACE in str(caught.value), local.area.everything()) == (False, before)


@pytest.mark.extended
def test_a_table_with_a_constraint_is_purged_but_not_written(local, rig):
    local.create(people(ADA, ZOE))
    local.open().alter.add_constraint({"positive": "id > 0"})
    with pytest.raises(InvalidError, match="CHECK constraint"):
        load(local, people(KIT, first=-1))
    register(local)
    erase(rig)
    assert (local.having(TRACE), local.column("email")) == ([], [ADA])


def test_no_table_is_made_among_other_files_or_with_a_name_that_engines_refuse(local, rig):
    with pytest.raises(InvalidError, match="cannot be made with the column 'e mail'"):
        put(rig, [{"id": 1, "e mail": ADA}], local.described(key="id"))
    local.area.put("t/export.parquet", parquet(people(ADA)))
    with pytest.raises(InvalidError, match="has files and is no Delta Lake table"):
        load(local, people(KIT))
    assert local.area.names() == ["t/export.parquet"]


@pytest.mark.extended
@pytest.mark.parametrize("is_tracked", [False, True])
def test_a_hold_on_a_folder_covers_the_table_in_it(lake, rig, is_tracked):
    if is_tracked:
        load(lake, people(ADA, ZOE))
    else:
        lake.create(people(ADA, ZOE))
        register(lake)
    release = purging.hold(rig, resources=[lake.area.files("")])
    erase(rig)
    assert lake.column("email") == [ADA, ZOE]
    release()
    maintain(rig)
    assert (lake.having(TRACE), lake.column("email")) == ([], [ADA])


@pytest.mark.extended
def test_a_hold_on_a_partitions_folder_keeps_its_files(local, rig):
    local.create(people(ADA, ZOE), partition_by=["note"])
    register(local)
    release = purging.hold(rig, resources=[local.area.files("t/note=n/")])
    erase(rig)
    assert local.column("email") == [ADA, ZOE]
    release()
    maintain(rig)
    assert local.column("email") == [ADA]


def test_a_hold_on_a_folder_follows_a_table_that_moves_out_of_it(local, rig, tmp_path):
    load(local, people(ADA, ZOE))
    release = purging.hold(rig, resources=[local.area.files("")])
    local.url = str(local.area.root.joinpath("t").rename(tmp_path / "moved"))
    (table,) = rig.core.resources.written()
    rebind(rig.work(), [str(table.id)], "tester", "moved", to=local.url)
    erase(rig)
    assert local.column("email") == [ADA, ZOE]
    release()
    maintain(rig)
    assert local.column("email") == [ADA]


def test_a_table_with_times_in_its_commits_gets_ever_later_ones(local, rig):
    local.create(people(ADA, ZOE))
    (metadata,), later = logged(local, "metaData"), int(time.time() * 1000) + 10**6
    commit(
        local,
        {"commitInfo": {"inCommitTimestamp": later}},
        {"protocol": {"minReaderVersion": 1, "minWriterVersion": 7, "writerFeatures": ["inCommitTimestamp"]}},
        {"metaData": {**metadata, "configuration": {"delta.enableInCommitTimestamps": "true"}}},
    )
    register(local, keep_history=None)
    erase(rig)
    assert [each["inCommitTimestamp"] - later for each in logged(local, "commitInfo")[1:]] == [0, 1, 2]
    assert local.column("email") == [ADA]


def test_files_are_pointed_to_the_tables_own_class(local, rig):
    local.create(people(ADA))
    with pytest.raises(InvalidError, match=r"as a DeltaLakeTable\(url\)"):
        rig.read(local.area.files("t/", format="parquet"))


def test_an_empty_partition_that_a_vacuum_has_left_is_found_and_removed(lake, rig):
    lake.create(people(ADA, ZOE), ["email"])
    lake.delete("email", ZOE)
    lake.open().vacuum(retention_hours=0, enforce_retention_duration=False, dry_run=False)
    forget_history(lake)
    lake.open().create_checkpoint()
    lake.open().cleanup_metadata()
    assert any(name.startswith("t/email=") for name in lake.having(TRACE))
    register(lake)
    request = erase(rig)
    assert (lake.having(TRACE), lake.column("email"), outcome(rig, request)) == ([], [ADA], COMPLETE)


MOMENT = datetime(2024, 1, 2, 3, 4, 5, 6)


@pytest.mark.parametrize("value", [True, Decimal("1.50"), MOMENT, MOMENT.replace(tzinfo=timezone.utc), "../a:b=c+é ."])
def test_partition_values_are_read_and_written_as_the_library_does(local, rig, value):
    local.create(pa.table({"id": [1, 2], "part": [value, None]}), ["part"])
    put(rig, [{"id": 3, "part": value}, {"id": 4, "part": None}], local.described(key="id"))
    for rows in (local.read().to_pylist(), rig.items(rig.read(local.described()))):
        assert {row["id"]: row["part"] for row in rows} == {1: value, 2: None, 3: value, 4: None}


def test_structs_in_lists_and_maps_are_read_under_their_names_in_every_batch(local, rig):
    numbers, kind = range(10_010), pa.map_(pa.string(), pa.struct({"z": pa.int64()}))
    lists = [[{"a": n, "b": [{"c": "x"}]}, None] if n % 3 else None for n in numbers]
    rows = pa.table({"l": lists, "m": pa.array([[("k", {"z": n})] if n % 2 else None for n in numbers], kind)})
    local.write(rows, configuration={"delta.columnMapping.mode": "name"})
    tables = registry.require(Read, source := local.described()).tables(rig, source, 4000)
    assert [row for table in tables for row in table.to_pylist()] == rows.to_pylist()
