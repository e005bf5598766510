"""A query may reach a tracked table through the database's own functions."""

import pytest

from airflow_provider_dgs import SqlQuery, SqlTable
from airflow_provider_dgs.model.errors import InvalidError
from tests.support.writing import put, revoke


def plpgsql(signature, body, more=""):
    return f"CREATE FUNCTION {signature} RETURNS TABLE (id bigint) LANGUAGE plpgsql {more} AS $$BEGIN {body}; END$$"


def query(sql, **options):
    return SqlQuery("warehouse", sql, **options)


def load(rig):
    rig.kit, _ = put(rig, [{"id": 1, "name": "kit"}, {"id": 2, "name": "sam"}], "people")
    rig.warehouse.run("CREATE TABLE rates (id bigint)", "INSERT INTO rates VALUES (7)")
    return rig


def test_postgresql_functions_are_followed_like_views(new_rig):
    rig = load(new_rig("sqlite", "postgresql"))
    rig.warehouse.run(
        plpgsql("f()", "RETURN QUERY SELECT p.id FROM People p"),
        "CREATE SCHEMA other",
        plpgsql('other."Outer"()', "RETURN QUERY SELECT * FROM F()"),
        plpgsql("other.near()", "RETURN QUERY SELECT t.id FROM staff t", "SET search_path = other"),
        "CREATE FUNCTION name_of(n bigint) RETURNS text LANGUAGE sql RETURN (SELECT name FROM people WHERE id = n)",
        "CREATE VIEW over_f AS SELECT * FROM f()",
        plpgsql("built(t text)", "RETURN QUERY EXECUTE format('SELECT id FROM %I', t || 'ple')"),
        plpgsql(
            "harmless(n int)", "-- no people\n RETURN QUERY SELECT r.id FROM rates r; PERFORM harmless(0) WHERE n > 0"
        ),
    )
    put(rig, [{"id": 3}], "other.staff")
    for source, cause in [
        (query("SELECT id FROM f()"), "people"),
        (query('SELECT id FROM other."Outer" ()'), "people"),
        (query("SELECT id FROM other.near()"), "staff"),
        (query("SELECT name_of(1)"), "people"),
        (query("SELECT query_to_xml('SELECT * FROM people', true, true, '')::text"), "people"),
        (SqlTable("warehouse", "over_f"), "people"),
        (query("SELECT id FROM built('peo')"), "'built'"),
    ]:
        with pytest.raises(InvalidError, match=f"{cause}.*derives_from"):
            rig.read(source)
    assert rig.read(query("SELECT id, upper('people') FROM harmless(1)"))["count"] == 1
    assert rig.read(query("SELECT id FROM built('peo')", derives_from=[]))["count"] == 2
    rig.write(rig.read(query("SELECT id FROM f()", derives_from=[SqlTable("warehouse", "people")])), "copied")
    revoke(rig, rig.kit)
    rig.delete()
    assert rig.warehouse.column("copied", "id") == [2]


@pytest.mark.parametrize(
    ("kind", "made", "sql"),
    [
        (
            "mariadb",
            "FUNCTION {}() RETURNS bigint READS SQL DATA RETURN (SELECT max(id) FROM `{}`)",
            "SELECT {}() AS id",
        ),
        pytest.param("duckdb", "MACRO {}() AS TABLE SELECT id FROM {}", "FROM {}()", marks=pytest.mark.extended),
    ],
)
def test_so_are_those_of_other_engines(new_rig, kind, made, sql):
    rig = load(new_rig("sqlite", kind))
    rig.warehouse.run(*(f"CREATE {made.format(*each)}" for each in [("f", "people"), ("g", "rates")]))
    with pytest.raises(InvalidError, match=r"people.*derives_from"):
        rig.read(query(sql.format("f")))
    assert rig.read(query(sql.format("g")))["count"] == 1


def test_an_unknown_engines_table_function_must_be_declared(new_rig):
    rig, sql = new_rig("sqlite", "unknown"), "SELECT value FROM json_each('[1]')"
    assert rig.read(query(sql))["count"] == 1  # nothing is tracked yet
    with pytest.raises(InvalidError, match=r"'json_each'.*derives_from"):
        load(rig).read(query(sql))
    assert rig.read(query("SELECT total(id) FROM rates"))["count"] == 1
