"""Run the example in docs/guides/purge-files.md."""

import pytest

from airflow_provider_dgs.stores.purging import CommitRefusedError
from tests.support.files import OnDisk
from tests.support.lakes import Lake, guests, selecting
from tests.support.pages import blocks, define


def test_the_policies_keep_unpaid_bills_and_refuse_a_large_purge(tmp_path):
    (code,) = blocks("docs/guides/purge-files.md", "python")
    names, lake = define(code)[0], Lake(OnDisk(tmp_path / "data"))
    bills = [{"paid": True}, {"paid": False}, None, {"paid": True}]
    lake.put("a.parquet", [{**row, "bill": bill} for row, bill in zip(guests(1, 2, 3, 4), bills, strict=True)])
    with pytest.raises(CommitRefusedError, match="more than half"):
        lake.purge([1, 2, 3], commit=names["AtMostHalf"]())
    lake.purge(selecting([1, 2, 3], policy=names["KeepUnpaid"]()), commit=names["AtMostHalf"]())
    assert lake.ids() == [2, 4]
