"""Files in a table's folder that its snapshots do not list: another table's, or what others have lost track of."""

import re
from contextlib import suppress

import pyarrow as pa
import pytest

from airflow_provider_dgs import DgsError, IcebergTable, PurgeTarget
from tests.iceberg.conftest import MARKER, ZOE, people
from tests.iceberg.test_history import FORGETFUL, commit_more, expire_without_deleting
from tests.support import purging
from tests.support.certificates import ADA, KIT, SAM


def emails_in(table):
    return sorted(table.scan().to_arrow()["email"].to_pylist())


def test_a_purge_under_a_second_name_takes_no_file_of_the_first(local):
    local.fill()
    twin = local.catalog.register_table("shop.twin", local.open().metadata_location)
    local.purge(None)
    with pytest.raises(DgsError, match=r"registered under a second name.*Drop the other entry"):
        purging.purge(local.rig, PurgeTarget(IcebergTable("catalog", "shop.twin"), subjects={"email": "email"}))
    assert (local.column("email"), emails_in(twin.refresh())) == ([ADA, SAM], [ADA, SAM, ZOE])


def test_an_expiry_takes_no_file_of_a_table_that_others_write_under_a_second_name(local):
    local.fill()
    twin = local.catalog.register_table("shop.twin", local.open().metadata_location)
    before = set(local.area.names())
    for number in (4, 5):
        twin.append(people(KIT, start=number))
    its_own = set(local.area.names()) - before
    local.purge()
    with pytest.raises(DgsError, match="registered under a second name"):
        local.maintain()
    assert emails_in(twin.refresh()) == [ADA, KIT, KIT, SAM, ZOE]
    local.catalog.drop_table("shop.twin")
    for name in its_own:
        local.area.destroy(name)
    local.finish()


@pytest.mark.sampled
@pytest.mark.parametrize("email", [ZOE, KIT])
def test_the_files_of_a_dropped_table_are_searched_by_their_own_columns(local, email):
    local.create(pa.table({"email": [email, ADA], "home": [{"n": 1.5}, None]}))
    local.catalog.drop_table("shop.t")
    left = set(local.area.names())
    local.fill()
    if email == ZOE:
        with pytest.raises(DgsError, match="that no snapshot lists"):
            local.purge()
        assert (bool(local.maintain()), local.verdict()[0]) == (True, "incomplete")
        for name in left:
            local.area.destroy(name)
    local.purge()
    local.finish()
    assert email == ZOE or left <= set(local.area.names())


@pytest.mark.extended
@pytest.mark.parametrize("partition_by", [[], ["email"]])
def test_a_manifest_that_no_snapshot_lists_keeps_the_request_open(local, partition_by):
    merging = {"commit.manifest-merge.enabled": "true", "commit.manifest.min-count-to-merge": "2"}
    local.fill(properties={**FORGETFUL, **merging}, partition_by=partition_by)
    local.append(people(KIT, start=4))
    expire_without_deleting(local)
    commit_more(local)
    with suppress(DgsError):  # a bound that is cut short is only met once the old files have gone
        local.purge()
        local.maintain()
    for _ in range(1 + len(partition_by)):  # a manifest list has the bounds of its partitions
        (name,) = re.findall(r"the metadata file (\S+) that no snapshot lists", local.maintain()[-1])
        assert (f"shop/t/metadata/{name}" in local.having(MARKER), local.verdict()[0]) == (True, "incomplete")
        local.area.destroy(f"shop/t/metadata/{name}")
    local.finish()
