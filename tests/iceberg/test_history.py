"""Snapshots, tags and branches, and what stays of them in a table's folder."""

import io
import time
from datetime import datetime, timedelta, timezone

import pyarrow.parquet as pq
import pytest
from pyiceberg.manifest import ManifestWriterV2, write_manifest_list
from pyiceberg.table import update
from pyiceberg.table.statistics import PartitionStatisticsFile, StatisticsFile

from airflow_provider_dgs import DgsError, PurgeTarget
from airflow_provider_dgs.model.descriptions import ConnectionSettings
from airflow_provider_dgs.stores.iceberg.snapshots import SnapshotRetention
from tests.iceberg.conftest import MARKER, ZOE, people
from tests.support import certificates, purging
from tests.support.certificates import ADA, KIT, SAM, load
from tests.support.interruptions import at, kill
from tests.support.lakehouses import AT_ONCE
from tests.support.matrix import extended

DAY = 86_400_000
FORGETFUL = {"write.metadata.delete-after-commit.enabled": "true", "write.metadata.previous-versions-max": "1"}
WAITING = ("incomplete", {"purge_versions": 1})


def expire_without_deleting(lake):
    lake.open().maintenance.expire_snapshots().older_than(datetime.now(timezone.utc) + timedelta(1)).commit()


def commit_more(lake):
    for number in range(3):
        lake.open().transaction().set_properties(other=str(number)).commit_transaction()


def write_and_delete(lake):
    load(lake.rig, lake.described(key="id", keep_history=AT_ONCE), emails=(ADA, ZOE, SAM))
    before, lake.request = lake.version(), certificates.ask(lake.rig, ZOE)
    lake.rig.delete()
    return before


@pytest.mark.extended
@pytest.mark.parametrize(
    ("table", "branch", "own", "days"),
    [(None, None, None, 5), (9, None, None, 9), (9, 20, None, 20), (9, None, 2, 2), (1, None, 7, 1)],
)
def test_the_date_follows_the_table_its_main_branch_and_keep_history(local, table, branch, own, days):
    local.fill(properties=table and {"history.expire.max-snapshot-age-ms": str(table * DAY)})
    settings = {"max_snapshot_age_ms": branch and branch * DAY}
    local.commit(update.SetSnapshotRefUpdate(ref_name="main", type="branch", snapshot_id=local.version(), **settings))
    before = local.version()
    (report,) = local.purge(own and timedelta(days=own))["targets"]
    until = datetime.fromisoformat(report["versions_until"].replace("Z", "+00:00"))
    assert abs(until - datetime.now(timezone.utc) - timedelta(days=days)) < timedelta(hours=1)
    assert (local.maintain(), local.verdict(), local.column("email", before)) == ([], WAITING, [ADA, SAM, ZOE])
    assert local.open().refs()["main"].max_snapshot_age_ms == settings["max_snapshot_age_ms"]


def test_the_least_number_of_snapshots_is_kept_unless_keep_history_is_set(local):
    local.fill(properties={"history.expire.max-snapshot-age-ms": "0", "history.expire.min-snapshots-to-keep": "5"})
    before = local.version()
    with pytest.raises(DgsError, match="min-snapshots-to-keep of its branch 'main'"):
        local.purge(None)
    assert local.maintain()
    assert ZOE in local.column("email", before)
    local.erase()


@pytest.mark.extended
@pytest.mark.parametrize("kind", ["tag", "branch"])
def test_a_ref_that_keeps_the_row_is_reported_and_never_dropped(lake, kind):
    lake.fill()
    getattr(lake.open().manage_snapshots(), f"create_{kind}")(lake.version(), "audit").commit()
    with pytest.raises(DgsError, match=f"still kept by its {kind} 'audit'. Drop that"):
        lake.purge()
    if kind == "branch":
        lake.append(people(KIT, start=4), branch="audit")
    assert f"{kind} 'audit'" in lake.maintain()[-1]
    assert (lake.column("email"), lake.verdict()[0]) == ([ADA, SAM], "incomplete")
    assert ZOE in lake.column("email", lake.open().refs()["audit"].snapshot_id)
    getattr(lake.open().manage_snapshots(), f"remove_{kind}")("audit").commit()
    lake.finish()


@pytest.mark.extended
def test_a_tag_without_the_row_holds_no_request_open(local):
    local.create(people(ADA))
    local.open().manage_snapshots().create_tag(tagged := local.version(), "audit").commit()
    local.append(people(ZOE, SAM, start=2))
    local.compact()
    local.erase()
    assert (local.column("email", tagged), local.column("email")) == ([ADA], [ADA, SAM])


@pytest.mark.extended
def test_a_tag_that_is_made_during_the_expiry_is_not_dropped(local):
    before = write_and_delete(local)
    tagging = at("iceberg.commit", lambda: local.open().manage_snapshots().create_tag(before, "late").commit())
    with tagging, pytest.raises(DgsError, match="still kept by its tag 'late'"):
        local.rig.prune()
    assert (local.column("email", before), local.verdict()[0]) == ([ADA, SAM, ZOE], "incomplete")
    local.open().manage_snapshots().remove_tag("late").commit()
    local.finish()


@pytest.mark.extended
def test_a_row_that_only_a_rolled_back_snapshot_has_is_removed(local):
    local.create(people(ADA))
    before = local.version()
    local.append(people(ZOE, start=2))
    local.restore(before)
    local.erase()
    assert local.column("email") == [ADA]


def test_a_partition_that_is_named_after_the_person_leaves_no_folder_summary_or_statistic(lake):
    lake.fill(partition_by=["email"], properties={"write.summary.partition-limit": "10"})
    files = {name: lake.put(f"metadata/{name}", ZOE.encode()) for name in ("a.stats", "partitions.stats")}
    lake.append(people(KIT, start=4))
    common = {"snapshot_id": lake.open().snapshots()[0].snapshot_id, "file_size_in_bytes": len(ZOE)}
    sketches = StatisticsFile(statistics_path=files["a.stats"], file_footer_size_in_bytes=1, blob_metadata=[], **common)
    partitions = PartitionStatisticsFile(statistics_path=files["partitions.stats"], **common)
    lake.commit(
        update.SetStatisticsUpdate(statistics=sketches),
        update.SetPartitionStatisticsUpdate(partition_statistics=partitions),
    )
    assert {name.rpartition(".")[2] for name in lake.having(MARKER)} >= {"json", "avro", "parquet", "stats"}
    lake.purge()
    taken_over = sketches.model_copy(update={"snapshot_id": lake.version()})
    lake.commit(update.SetStatisticsUpdate(statistics=taken_over))
    lake.finish()
    metadata = lake.open().metadata
    assert (lake.column("email"), metadata.statistics, metadata.partition_statistics) == ([ADA, KIT, SAM], [], [])


@pytest.mark.extended
@pytest.mark.parametrize("deletes_files", [False, True])
def test_what_an_ordinary_delete_and_expiry_leave_is_removed(lake, deletes_files):
    lake.fill(partition_by=["email"])
    (file,) = (each for each in lake.data_files() if each.partition[0] == ZOE)
    lake.delete("email", ZOE)
    expire_without_deleting(lake)
    if deletes_files:
        lake.open().io.delete(file.file_path)
    lake.erase()
    assert lake.column("email") == [ADA, SAM]


@pytest.mark.extended
def test_a_deleted_entry_that_appends_carry_along_does_not_put_the_date_off_for_ever(local, monkeypatch):
    local.fill(partition_by=["email"])
    table, number = local.open(), 77
    head, (listed,) = table.current_snapshot(), table.current_snapshot().manifests(table.io)
    output, listing = (table.io.new_output(f"{table.location()}/metadata/{name}.avro") for name in "ml")
    with ManifestWriterV2(table.spec(), table.schema(), output, number, "deflate") as writer:  # as Spark deletes
        for entry in listed.fetch_manifest_entry(table.io):
            (writer.delete if entry.data_file.partition[0] == ZOE else writer.existing)(entry)
    with write_manifest_list(2, listing, number, head.snapshot_id, 2, "deflate") as lister:
        lister.add_manifests([writer.to_manifest_file()])
    ids = {"snapshot_id": number, "parent_snapshot_id": head.snapshot_id, "sequence_number": 2}
    snapshot = head.model_copy(update={**ids, "manifest_list": listing.location})
    moved = update.SetSnapshotRefUpdate(ref_name="main", type="branch", snapshot_id=number)
    local.commit(update.AddSnapshotUpdate(snapshot=snapshot), moved)
    local.purge(timedelta(days=1))
    aged, now = set(), int(time.time() * 1000)
    monkeypatch.setattr(
        SnapshotRetention, "_last_uses", lambda self: {n: now * (n not in aged) for n in self.snapshots}
    )
    for start in (4, 5):  # a day passes, and the writer appends
        aged.update(each.snapshot_id for each in local.open().snapshots())
        local.append(people(KIT, start=start))
        local.rig.prune()
        purging.maintain(local.rig)
    assert local.having(MARKER) == []


def test_files_are_found_after_someone_has_expired_their_snapshots_and_the_old_metadata(local):
    local.create(people(KIT, start=9), properties=dict(FORGETFUL))
    write_and_delete(local)
    local.compact()
    expire_without_deleting(local)
    commit_more(local)
    local.finish()
    assert local.column("email") == [ADA, KIT, SAM]


@pytest.mark.extended
@pytest.mark.parametrize(
    ("point", "call", "after"),
    [
        ("iceberg.commit", 1, True),
        ("lakehouse.remove_files", 2, False),
        *extended(("iceberg.journal", 1, True), *(("lakehouse.remove_files", call, False) for call in (3, 4, 5))),
    ],
)
def test_an_expiry_that_is_killed_loses_track_of_no_file(local, point, call, after):
    local.create(people(KIT, start=9), partition_by=["email"], properties=dict(FORGETFUL))
    write_and_delete(local)
    kill(local.rig.prune, point, call=call, after=after)
    commit_more(local)
    assert local.verdict()[0] == "incomplete"
    local.finish()
    assert local.column("email") == [ADA, KIT, SAM]


@pytest.mark.extended
def test_the_manifests_of_a_killed_commit_go_too(local):
    local.fill()
    local.request = certificates.ask(local.rig, ZOE)
    kill(local.purge, "iceberg.commit")
    assert [name for name in local.having(MARKER) if "/metadata/dgs-" in name]
    local.erase()


def _roll_back(lake, snapshot):
    lake.restore(snapshot)


def _roll_back_and_hide_it(lake, snapshot):
    lake.restore(snapshot)
    lake.compact()
    expire_without_deleting(lake)


def _copy_back(lake, snapshot):
    lake.open().overwrite(lake.read(snapshot))


@pytest.mark.extended
@pytest.mark.parametrize("bring_back", [_roll_back, _roll_back_and_hide_it, _copy_back])
def test_tracked_rows_that_come_back_from_an_old_snapshot_are_deleted_again(local, bring_back):
    bring_back(local, write_and_delete(local))
    assert ZOE in local.column("email")
    for _ in range(3):
        assert local.verdict()[0] == "incomplete" or not local.having(MARKER)
        local.maintain()
    assert (local.having(MARKER), local.verdict()[0][:8], local.column("email")) == ([], "complete", [ADA, SAM])


@pytest.mark.extended
def test_a_file_that_no_snapshot_lists_is_reported_and_never_deleted(lake):
    lake.fill()
    orphans = {}
    for email in (KIT, ZOE):
        pq.write_table(people(email).cast(lake.open().schema().as_arrow()), buffer := io.BytesIO())
        orphans[email] = lake.put(f"data/{len(orphans)}.parquet", buffer.getvalue())
    lake.put("data/half-written.parquet", b"PAR1 and no footer")
    with pytest.raises(DgsError, match=r"no snapshot lists.*remove_orphan_files"):
        lake.purge()
    assert lake.maintain()
    assert (lake.having(MARKER), lake.verdict()[0]) == (["shop/t/data/1.parquet"], "incomplete")
    lake.open().io.delete(orphans[ZOE])
    lake.finish()
    assert {"shop/t/data/0.parquet", "shop/t/data/half-written.parquet"} <= set(lake.area.names())


@pytest.mark.extended
def test_a_writer_that_commits_after_the_expiry_loses_nothing(lake):
    lake.fill()
    lake.purge()
    with lake.open().transaction() as change:
        change.append(people(KIT, start=4))
        lake.finish()
    assert lake.column("email") == [ADA, KIT, SAM]


@pytest.mark.extended
def test_a_renamed_table_that_shares_the_folder_keeps_all_its_files(local, new_rig):
    local.create(people(KIT, "lee@example.test"))
    certificates.ask(local.rig, "lee@example.test")
    purging.purge(local.rig, PurgeTarget(local.described(), subjects={"email": "email"}))
    local.rig = new_rig("sqlite")
    local.rig.connections["catalog"] = ConnectionSettings(None, local.properties, None)
    other = local.catalog.rename_table("shop.t", "shop.other")
    before = set(local.area.names())
    local.fill()
    assert local.open().location() == other.location()
    local.erase()
    assert before <= set(local.area.names())


@pytest.mark.parametrize("lake", ["versioned"], indirect=True)
def test_a_bucket_that_refuses_deletion_keeps_the_request_open(lake):
    lake.fill()
    lake.purge()
    expire_without_deleting(lake)
    lake.bucket.anonymous(("s3:DeleteObject", "shop/t/data/*"), ("s3:DeleteObjectVersion", "shop/t/data/*"))
    keys = {name: lake.properties.pop(name) for name in ("s3.access-key-id", "s3.secret-access-key")}
    lake.properties["s3.anonymous"] = "true"
    with pytest.raises(DgsError, match="S3 refused to delete"):
        lake.rig.prune()
    assert lake.verdict() == WAITING
    lake.properties.update(keys, **{"s3.anonymous": "false"})
    lake.finish()
