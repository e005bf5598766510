"""`Blank(random=...)`: each blanked row gets a value of its own."""

import json
import re
import uuid

import pyarrow as pa
import pytest

from airflow_provider_dgs import Blank, SqlTable
from airflow_provider_dgs.model.errors import InvalidError
from airflow_provider_dgs.model.subjects import normal_value
from airflow_provider_dgs.stores import registry
from airflow_provider_dgs.stores.normalising import plain_normal_values
from tests.support.restoring import back_up, counts, passed_on, recheck
from tests.support.tracking import COPY, A, items_in, load_people, tracked
from tests.support.writing import put, remove, table

UNIQUE = ["email", "phone", "token", "card", "big"]
TARGET = table(on_revoke=Blank(["name"], random=UNIQUE))


def members(rig, count):
    rig.warehouse.run(
        """CREATE TABLE t (id int PRIMARY KEY, name text, email varchar(80) NOT NULL UNIQUE,
           phone char(20) NOT NULL UNIQUE, token uuid NOT NULL UNIQUE, card integer NOT NULL UNIQUE,
           big bigint NOT NULL UNIQUE)"""
    )
    rows = [
        {"id": n, "name": f"n{n}", "email": f"p{n}@example.test", "phone": f"+31{n:08}", "token": str(uuid.uuid4())}
        | {"card": n, "big": n * 10**12}
        for n in range(1, count + 1)
    ]
    return put(rig, rows, TARGET)


@pytest.mark.extended
@pytest.mark.matrix
def test_rows_get_distinct_values_that_name_nobody(sql_rig):
    ids = members(sql_rig, 100)
    before = sql_rig.warehouse.rows("t")
    remove(sql_rig, *ids[:90])
    first = sql_rig.warehouse.rows("t")
    remove(sql_rig, *ids[90:96])
    after = sql_rig.warehouse.rows("t")
    assert (after[:90], after[96:]) == (first[:90], before[96:])
    for _, name, email, phone, token, card, big in after[:96]:
        assert name is None
        assert re.fullmatch("erased-[0-9a-f]{24}", email)
        assert re.fullmatch("erased-[0-9a-f]{13}", phone)
        assert uuid.UUID(str(token)).version == 8
        assert str(token)[19:21] != "80"  # which MariaDB refuses
        assert -2_100_000_000 <= min(card, big) <= max(card, big) < -2_000_000_000
    texts = list(map(str, after[0][2:5]))
    for kind in ("email", "phone", "customer"):
        assert [normal_value(kind, text) for text in texts] == [""] * 3
        assert plain_normal_values(kind, pa.array(texts), has_former=False).null_count == 3


@pytest.mark.extended
@pytest.mark.parametrize("restored", ["email", "token", "card"])
def test_a_blanked_row_passes_a_recheck_and_a_restored_value_does_not(sql_rig, restored):
    rig = sql_rig
    ids = members(rig, 3)
    restore = back_up(rig.warehouse, "t")
    remove(rig, ids[0])
    blanked = rig.warehouse.rows("t")
    assert (passed_on(rig), counts(recheck(rig)), rig.warehouse.rows("t")) == ([1, 2, 3], ({}, True), blanked)
    rig.warehouse.run(f"UPDATE t SET {restored} = (SELECT {restored} FROM old_t WHERE id = 1) WHERE id = 1")
    assert counts(recheck(rig)) == ({"doubtful": 1}, False)
    restore()
    assert (passed_on(rig), counts(recheck(rig))) == ([2, 3], ({"found": 1, "removed": 1}, True))
    assert set(rig.warehouse.rows("t")[0]) & set(rig.warehouse.rows("old_t")[0]) == {1}


@pytest.mark.extended
def test_track_leaves_a_row_with_a_random_value_alone(sql_rig):
    rig = load_people(sql_rig)
    how = A, table("b", on_revoke=Blank(random="email")), "id"
    tracked(rig, COPY, *how)
    rig.erase(login="kit")
    blanked = rig.warehouse.rows("b")
    tracked(rig, "SELECT 1", *how)
    assert [email[:7] for _, email in blanked] == ["ada", "erased-", "sam"]
    assert (rig.warehouse.rows("b"), sorted(items_in(rig))) == (blanked, ["1", "3"])


@pytest.mark.sampled
@pytest.mark.matrix
def test_columns_that_cannot_take_random_values_are_refused_before_anything_is_written(sql_rig):
    database = sql_rig.warehouse
    columns = {"varchar(19)": "need 20 characters, and it takes 19", "date": "not text, a UUID or an integer"}
    columns |= {"integer": "a real one could pass for blank"}
    if database.kind == "postgresql":
        database.run("CREATE TYPE mood AS ENUM ('a')", "CREATE DOMAIN short AS varchar(9)")
        columns |= {"mood": "not text", "short": "it takes 9", "smallint": "too few numbers"}
    elif database.kind == "mariadb":
        columns |= {"enum('a')": "not text", "mediumint": "too few numbers"}
    for number, (kind, problem) in enumerate(columns.items()):
        database.run(f"CREATE TABLE t{number} (id int, x {kind})")
        if kind == "integer":
            database.run(f"INSERT INTO t{number} VALUES (9, -1534000111)")
        with pytest.raises(InvalidError, match=f"Column 'x' .*{problem}.*Give it NULL or a constant"):
            put(sql_rig, [{"id": 1, "x": None}], table(f"t{number}", on_revoke=Blank(random=["x"])))
        assert 1 not in database.column(f"t{number}", "id")


def test_unsigned_numbers_in_mariadb(new_rig):
    rig = new_rig("sqlite", "mariadb")
    rig.warehouse.run("CREATE TABLE t (id int, a int unsigned UNIQUE, b bigint unsigned UNIQUE)")
    remove(rig, *put(rig, [{"id": n, "a": n, "b": n} for n in (1, 2)], table(on_revoke=Blank(random=["a", "b"]))))
    assert [(a // 10**8, b // 10**18) for _, a, b in rig.warehouse.rows("t")] == [(41, 18)] * 2


def test_the_description_survives_storing_and_no_constant_is_taken_for_random():
    stored = json.loads(json.dumps(registry.dump(TARGET)))
    assert registry.load(stored) == TARGET
    assert Blank(columns=json.loads(json.dumps(TARGET.on_revoke.columns))) == TARGET.on_revoke
    assert Blank({"email": "random"}) != Blank(random=["email"])
    assert SqlTable("w", "t", on_revoke=Blank(random="a")).on_revoke.columns.keys() == {"a"}


@pytest.mark.parametrize(
    ("arguments", "problem"),
    [({}, "at least 1"), ({"columns": ["a"], "random": ["a"]}, "in both"), ({"random": {"a": 1}}, "list of column")],
)
def test_bad_arguments(arguments, problem):
    with pytest.raises(InvalidError, match=problem):
        Blank(**arguments)
