"""Twin tables with columns that the database fills."""

import pytest

from airflow_provider_dgs import Blank
from airflow_provider_dgs.model.errors import InvalidError
from tests.support.writing import recorded, remove, table


def twins(rig, columns):
    for database in (rig.shop, rig.warehouse):
        database.run(f"CREATE TABLE t (id int PRIMARY KEY, n int, {columns})")
    rig.shop.run("INSERT INTO t (id, n) VALUES (2, 20), (1, 10)")


@pytest.mark.sampled
@pytest.mark.matrix
def test_a_generated_column_is_named_and_the_advice_works(sql_rig):
    rig = sql_rig
    twins(rig, "twice int GENERATED ALWAYS AS (n * 2) STORED")
    items = rig.read("t")
    with pytest.raises(InvalidError, match=r"generated column 'twice'.*columns="):
        rig.write(items, "t")
    with pytest.raises(InvalidError, match="Blank names 'twice'"):
        rig.write(items, table(columns=["n"], on_revoke=Blank(["n", "twice"])))
    assert (rig.warehouse.rows("t"), recorded(rig)) == ([], [])
    for _ in range(2):
        rig.write(items, table(columns=["n"]))
    assert rig.warehouse.rows("t") == rig.shop.rows("t")
    remove(rig, *rig.ids(items))
    assert rig.warehouse.rows("t") == []


@pytest.mark.parametrize("columns", [None, ["serial"]])
def test_an_identity_column_outside_the_key_loads_again_and_again(pg, columns):
    twins(pg, "serial int GENERATED ALWAYS AS IDENTITY")
    target, written = table(columns=columns, on_revoke="delete"), "id, serial" if columns else "*"
    pg.write(pg.read("t"), target)
    pg.shop.run("UPDATE t SET n = 11 WHERE id = 1", "INSERT INTO t (id, n) VALUES (3, 30)")
    pg.write(pg.read("t"), target)
    assert pg.warehouse.rows("t", written) == pg.shop.rows("t", written)


def test_an_identity_that_would_have_to_change_is_named(pg):
    twins(pg, "serial int GENERATED ALWAYS AS IDENTITY")
    pg.write(pg.read("t"), "t")
    pg.shop.run("UPDATE t SET n = 0, serial = DEFAULT WHERE id = 1")
    with pytest.raises(InvalidError, match="identity column 'serial'"):
        pg.write(pg.read("t"), "t")
    assert pg.warehouse.rows("t") == [(1, 10, 2), (2, 20, 1)]
