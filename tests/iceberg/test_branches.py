"""Tracked rows, whose keys the ledger forgets, in a table with tags, branches and rollbacks."""

import pytest
from pyiceberg.expressions import EqualTo

from airflow_provider_dgs import DgsError, IcebergTable
from tests.iceberg.conftest import MARKER, ZOE, Purged, people
from tests.support import certificates
from tests.support.certificates import ADA, KIT, SAM, load
from tests.support.interruptions import inject
from tests.support.lakehouses import AT_ONCE


def write(lake, *more):
    load(lake.rig, lake.described(key="id", keep_history=AT_ONCE), *more, emails=(ADA, ZOE, SAM))
    return lake.version()


def delete(lake):
    lake.request = certificates.ask(lake.rig, ZOE)
    lake.rig.delete()


def add_kit(lake, start=4, **options):
    lake.append(people(KIT, start=start).cast(lake.read().schema), **options)


@pytest.mark.extended
def test_an_unrelated_tag_keeps_only_its_own_files_and_the_requests_that_wait_for_its_table(local):
    local.create(people(KIT, start=9))
    local.open().manage_snapshots().create_tag(local.version(), "audit").commit()
    local.compact()
    write(local, IcebergTable("catalog", "shop.other", key="id", keep_history=AT_ONCE))
    delete(local)
    certificates.ask(local.rig, SAM)
    elsewhere = certificates.ask(local.rig, "lee@example.test")
    with pytest.raises(DgsError, match=r"shop\.t .* its tag 'audit'. Drop that.* their requests wait") as caught:
        local.maintain()
    assert "shop.other" not in str(caught.value)
    assert (local.having(MARKER), local.having(SAM)) == ([], [])
    assert certificates.verdict(certificates.certify(local.rig, elsewhere)) == ("not_found", {})
    (entry,) = certificates.certify(local.rig, local.request)["remaining"]
    assert "(iceberg:shop.t). That time has come" in entry["text"]
    local.open().manage_snapshots().remove_tag("audit").commit()
    local.finish()


def test_a_row_that_is_copied_back_is_deleted_again_while_a_tag_keeps_the_old_versions(local):
    before = write(local)
    local.open().manage_snapshots().create_tag(before, "audit").commit()
    delete(local)
    local.open().overwrite(local.read(before))
    with pytest.raises(DgsError, match="its tag 'audit'"):
        local.maintain()
    assert local.column("email") == [ADA, SAM]


def test_a_branch_that_has_copied_the_row_to_a_new_file_is_waited_for(local):
    before = write(local)
    local.open().manage_snapshots().create_branch(before, "audit").commit()
    delete(local)
    local.open().delete(EqualTo("email", ADA), branch="audit")
    add_kit(local, branch="audit")
    for _ in range(2):
        with pytest.raises(DgsError, match="its branch 'audit'"):
            local.maintain()
    assert local.column("email", local.open().refs()["audit"].snapshot_id) == [KIT, SAM, ZOE]
    local.open().manage_snapshots().remove_branch("audit").commit()
    local.finish()


@pytest.mark.extended
def test_a_branch_that_is_made_after_the_deletion_is_left_alone(local):
    write(local)
    delete(local)
    local.open().manage_snapshots().create_branch(local.version(), "audit").commit()
    add_kit(local, branch="audit")
    local.finish()
    assert local.column("email", local.open().refs()["audit"].snapshot_id) == [ADA, KIT, SAM]


@pytest.mark.extended
def test_a_row_that_a_published_branch_brings_back_is_deleted_again(local):
    before = write(local)
    local.open().manage_snapshots().create_branch(before, "audit").commit()
    delete(local)
    add_kit(local, branch="audit")
    local.restore(local.open().refs()["audit"].snapshot_id)
    local.open().manage_snapshots().remove_branch("audit").commit()
    local.maintain()
    local.maintain()
    assert (local.having(MARKER), local.column("email")) == ([], [ADA, KIT, SAM])


@pytest.mark.extended
@pytest.mark.parametrize("commit", [add_kit, Purged.compact])
def test_a_row_that_someone_rolls_back_and_deletes_again_leaves_no_file(local, commit):
    before = write(local)
    delete(local)
    local.restore(before)
    commit(local)
    local.delete("email", ZOE)
    survivors = local.column("email")
    local.maintain()
    local.finish()
    assert local.column("email") == survivors


@pytest.mark.extended
def test_a_writer_that_commits_between_all_steps_loses_no_row_and_no_snapshot_breaks(local, monkeypatch):
    write(local)
    added, commits = [], []

    def after_an_append(step, *args, **options):
        added.append(100 + len(added))
        add_kit(local, added[-1])
        return step(*args, **options)

    def overtaken_once(step, *args):
        commits.append(step)
        return after_an_append(step, *args) if len(commits) % 2 else step(*args)

    for point in ("lakehouse.write_file", "lakehouse.remove_files", "lakehouse.expire"):
        inject(monkeypatch, point, after_an_append)
    inject(monkeypatch, "iceberg.commit", overtaken_once)
    delete(local)
    local.finish()
    assert local.column("id") == [1, 3, *added]
    assert all(ADA in local.column("email", each.snapshot_id) for each in local.open().snapshots())
