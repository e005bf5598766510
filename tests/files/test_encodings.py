"""A key must read the same for every task, whatever encoding each states."""

import pytest

from airflow_provider_dgs.model.errors import InvalidError
from tests.support.writing import named, put, remove, statuses


@pytest.mark.parametrize(("first", "second"), [("cp1250", None), ("cp1250", "latin-1"), (None, "latin-1")])
def test_a_writer_cannot_change_how_tracked_keys_read(rig, disk, first, second):
    ids = put(rig, named("Łukasz", "b"), disk.target("t.csv", encoding=first))
    with pytest.raises(InvalidError, match="would read differently"):
        put(rig, named("c"), disk.target("t.csv", encoding=second))
    remove(rig, ids[0])
    put(rig, named("c"), disk.target("t.csv", encoding=second))
    assert disk.ids() == ["b", "c"]


def test_a_reader_takes_the_writers_encoding_and_may_not_state_another(rig, disk):
    ids = put(rig, named("Łukasz"), disk.target("t.csv", encoding="windows-1250"))
    with pytest.raises(InvalidError, match="would read differently"):
        rig.read(disk.files("t.csv", encoding="latin-1"))
    children = [item for name in (None, "cp1250") for item in rig.ids(rig.read(disk.files("t.csv", encoding=name)))]
    remove(rig, *ids)
    assert statuses(rig, *children) == ["DELETED"] * 2
