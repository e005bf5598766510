"""Backups, their restoring and their removal."""

import shutil
from dataclasses import asdict, replace

import pytest

from airflow_provider_dgs.model.errors import InvalidError, RetryableError
from airflow_provider_dgs.stores.files.backups import FileBackup, remove_backup
from tests.support.lakes import FORMATS, backups_in, guests, selecting


def backed_up(lake, ids):
    lake.purge(ids, backups=lake.backups())
    return lake.recorded[-1]


def test_a_restore_brings_back_only_those_who_are_no_longer_listed(any_lake):
    lake = any_lake
    for format in FORMATS:
        lake.put(f"a.{format}", guests(1, 2, 7, 42))
    lake.put("b.csv", guests(2, 3))
    backup = FileBackup(**asdict(backed_up(lake, [7, 42])))
    assert (lake.ids(), backup.files) == ([1] * 4 + [2] * 5 + [3], 4)
    before = lake.snapshot()
    assert lake.dataset().restore(backup, selecting([2, 42]), preview=True).number == 4
    assert lake.snapshot() == before
    for changed in (5, 0):
        assert lake.dataset().restore(backup, selecting([2, 42])).number == changed
        assert lake.ids() == [1] * 4 + [3] + [7] * 4
    assert lake.area.holds("name-42-")
    for _ in range(2):
        remove_backup(lake, backup)
    assert not any(map(lake.area.holds, ["name-42-", "name-2-", backup.id]))
    with pytest.raises(InvalidError, match="nothing to restore"):
        lake.dataset().restore(backup, selecting([]))


def test_with_nobody_listed_the_old_bytes_come_back(disk):
    disk.put("a.parquet", guests(1, 42), write_page_index=True)
    old = disk.get("a.parquet")
    disk.dataset().restore(backed_up(disk, [42]), selecting([]))
    assert disk.get("a.parquet") == old


def test_a_backup_is_recorded_before_it_is_made(lake):
    lake.put("a.csv", guests(1, 42))

    def record(backup):
        assert (lake.area.names(), lake.ids()) == (["events/a.csv"], [1, 42])
        raise RetryableError("no ledger")

    assert lake.results([7], backups=backups_in(lake.area.files("backups"), record))[0].files_changed == 0
    with pytest.raises(RetryableError, match="no ledger"):
        lake.purge([42], backups=backups_in(lake.area.files("backups"), record))
    assert (lake.area.names(), lake.ids(), lake.area.drafts()) == (["events/a.csv"], [1, 42], [])


@pytest.mark.parametrize("at", ["events", "events/_backups", "link/old"])
def test_backups_may_not_lie_in_the_dataset(disk, at):
    disk.put("a.csv", guests(1, 42))
    (disk.area.root / "link").symlink_to("events")
    with pytest.raises(InvalidError, match="Choose one outside it"):
        disk.purge([42], backups=disk.backups(at))


@pytest.mark.sampled
@pytest.mark.parametrize("newer", [guests(9), None])
def test_a_restore_never_undoes_a_later_change(lake, newer):
    lake.put("a.csv", guests(1, 42))
    lake.put("b.csv", guests(2, 42))
    backup = backed_up(lake, [42])
    lake.put("b.csv", newer) if newer else lake.area.destroy("events/b.csv")
    before = lake.snapshot()
    with pytest.raises(InvalidError, match=r"b\.csv has been changed or removed since"):
        lake.dataset().restore(backup, selecting([]))
    assert lake.snapshot() == before


@pytest.mark.extended
def test_a_backup_is_restored_again_when_someone_else_is_no_longer_listed(lake):
    lake.put("a.parquet", guests(1, 2, 3, 4))
    backup = backed_up(lake, [1, 2, 3])
    for listed, expected in (([2, 3], [1, 4]), ([3], [1, 2, 4])):
        lake.dataset().restore(backup, selecting(listed))
        assert lake.ids() == expected


def test_two_purges_are_undone_from_the_last(disk):
    disk.put("a.parquet", guests(1, 2, 3))
    first, second = backed_up(disk, [1]), backed_up(disk, [2])
    disk.dataset().restore(second, selecting([1]))
    disk.dataset().restore(first, selecting([]))
    assert disk.ids() == [1, 2, 3]


def test_a_personal_folder_comes_back_only_for_someone_who_is_not_listed(lake):
    for id in (1, 77777, 42424):
        lake.put(f"guest={id}/day=1/a.csv", guests(id))
    lake.purge([77777, 42424], backups=lake.backups())
    assert not any(id in f"{lake.recorded} {lake.area.names()}" for id in ("77777", "42424"))
    for backup in lake.recorded:
        lake.dataset().restore(backup, selecting([42424]))
        remove_backup(lake, backup)
    assert (lake.ids(), lake.area.holds("42424")) == ([1, 77777], False)


def test_a_damaged_backup_or_another_datasets_is_not_restored(disk):
    disk.put("a.csv", guests(1, 42))
    disk.area.put("other/a.csv", "guest\n")
    backup = backed_up(disk, [42])
    with pytest.raises(InvalidError, match="is not the dataset of"):
        disk.dataset(at="other").restore(backup, selecting([]))
    (copy,) = disk.area.root.glob("backups/*/0")
    assert copy.stat().st_mode & 0o077 == 0
    copy.write_text("guest,name\n9,name-9-\n")
    with pytest.raises(InvalidError, match="is damaged"):
        disk.dataset().restore(backup, selecting([]))
    assert disk.ids() == [1]


def test_a_backup_that_cannot_be_reached_is_not_called_removed(disk):
    disk.put("a.csv", guests(1, 42))
    backup = backed_up(disk, [42])
    shutil.move(disk.area.root / "backups", disk.area.root / "moved")
    with pytest.raises(RetryableError, match="is missing"):
        remove_backup(disk, backup)


def test_removal_reaches_versions_and_fails_if_one_stays(versioned):
    versioned.put("a.csv", guests(1, 42))
    backup, bucket = backed_up(versioned, [42]), versioned.area.bucket
    bucket.call("delete_object", Key=f"backups/_dgs-backup-{backup.id}/0")
    with pytest.raises(RetryableError, match="now leads to"):
        remove_backup(versioned, replace(backup, server="elsewhere"))
    versioned.storage = bucket.anonymous(("s3:DeleteObjectVersion", "*/0"), ("s3:DeleteObject", "*/0"))
    with pytest.raises(RetryableError, match="could not be deleted"):
        remove_backup(versioned, backup)
    versioned.storage = bucket.options
    remove_backup(versioned, backup)
    assert [key for key, _ in bucket.versions()] == ["events/a.csv"]
