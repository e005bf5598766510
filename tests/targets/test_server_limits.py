"""Limits of the database servers."""

import pytest
import sqlalchemy as sa

from airflow_provider_dgs import SqlTable
from airflow_provider_dgs.model.errors import InvalidError, RetryableError
from tests.support.writing import named, put, recorded, remove, table


@pytest.mark.sampled
@pytest.mark.parametrize(
    ("kind", "longest"), [("postgresql", "é" * 31 + "a"), ("mariadb", "é" * 20 + "a" * 44)], ids=["bytes", "characters"]
)
def test_names_that_the_server_would_cut_or_refuse_create_nothing(new_rig, kind, longest):
    rig = new_rig("sqlite", kind)
    for name, field in ((longest + "b", "name"), ("t", longest + "b")):
        with pytest.raises(InvalidError, match="longer than"):
            put(rig, [{"id": 1, field: "x"}], name)
    assert (sa.inspect(rig.warehouse.engine()).get_table_names(), recorded(rig)) == ([], [])
    (item,) = put(rig, [{longest: "k", "name": "x"}], table(longest, key=longest))
    assert [row[longest] for row in rig.items(rig.read(SqlTable("warehouse", longest)))] == ["k"]
    remove(rig, item)
    assert rig.warehouse.rows(f'"{longest}"') == []


def test_a_longer_name_does_not_find_the_table_that_it_begins_with(new_rig):
    rig = new_rig("sqlite", "postgresql")
    put(rig, named(1, name="kept"), "t" * 63)
    with pytest.raises(InvalidError, match="longer than"):
        put(rig, named(1), "t" * 63 + "_archive")
    assert rig.warehouse.rows("t" * 63) == [(1, "kept")]


@pytest.mark.extended
def test_a_row_that_is_too_wide_for_the_server_is_named_as_the_cause(sql_rig):
    with pytest.raises(RetryableError, match=r"(?i)too many columns|at most 1600 columns"):
        put(sql_rig, [{"id": 1, **{f"c{number}": 1 for number in range(2001)}}])
