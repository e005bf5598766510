"""Rows that keep some of an earlier version's data: through an update in part, or under another key."""

import pytest

from airflow_provider_dgs.stores.sql.overwriting import keeps_values
from airflow_provider_dgs.stores.sql.parsing import Grammar
from tests.support.certificates import certify
from tests.support.inspections import having, maintain
from tests.support.tracking import REBUILD, A, active_items, items_in, reload, tracked
from tests.support.writing import table

UPSERT = "INSERT INTO c SELECT id, email, 'of ' || email FROM a WHERE true ON CONFLICT (id) DO UPDATE SET "


def rename_kit(rig):
    rig.shop.run("UPDATE people SET email = 'new' WHERE id = 2")
    reload(rig)


def erase_after_a_rename(rig, work, overwrites):
    """Fill `c` before and after Kit is renamed, and erase the former login."""
    rig.warehouse.run("CREATE TABLE c (id bigint PRIMARY KEY, email text, note text)")
    tracked(rig, work, A, table("c"), overwrites=overwrites)
    rename_kit(rig)
    tracked(rig, work, A, table("c"), overwrites=overwrites)
    erasure = rig.ledger().erase({"login": "kit"}).id
    maintain(rig)
    return erasure


@pytest.mark.parametrize(
    ("kind", "overwrites", "is_sql"), [("pg", None, True), ("pg", None, False), ("lite", True, True)]
)
def test_an_update_of_some_columns_keeps_the_old_version_as_a_parent(request, kind, overwrites, is_sql):
    rig, sql = request.getfixturevalue(kind), f"{UPSERT} email = excluded.email"
    work = sql if is_sql else lambda: rig.warehouse.run(sql)
    erasure = erase_after_a_rename(rig, work, overwrites)
    # The row has another address now, so someone must decide whose it is.
    assert (having(rig.warehouse, "kit"), certify(rig, erasure)["outcome"]) == (["c"], "incomplete")
    rig.erase(login="new")
    assert having(rig.warehouse, "kit") == []
    assert rig.warehouse.column("c", "id") == [1, 3]


@pytest.mark.extended
@pytest.mark.parametrize(("kind", "name"), [("pg", "c"), ("pg", "public.c"), ("lite", "c")])
def test_so_does_a_value_that_the_sql_reads_from_the_target(request, kind, name):
    rig = request.getfixturevalue(kind)
    sql = f"""INSERT INTO c SELECT a.id, a.email, coalesce(o.note, 'of ' || a.email) FROM a LEFT JOIN {name} o
              USING (id) WHERE true ON CONFLICT (id) DO UPDATE SET email = excluded.email, note = excluded.note"""
    erasure = erase_after_a_rename(rig, sql, overwrites=True)
    assert (having(rig.warehouse, "kit"), certify(rig, erasure)["outcome"]) == (["c"], "incomplete")


def test_an_update_of_all_columns_does_not(pg):
    pg.warehouse.run("CREATE TABLE c (id bigint PRIMARY KEY, email text, note text, made date DEFAULT now())")
    sql = UPSERT.replace("INTO c", "INTO c (id, email, note)") + "(email, note) = (excluded.email, excluded.note)"
    tracked(pg, sql, A, table("c"))
    rename_kit(pg)
    tracked(pg, sql, A, table("c"))
    erasure = pg.ledger().erase({"login": "kit"}).id
    maintain(pg)
    assert (pg.warehouse.column("c", "id"), certify(pg, erasure)["outcome"]) == ([1, 2, 3], "complete_with_exceptions")


INSERT, MERGE = "INSERT INTO c (id, x, y) SELECT id, x, y FROM a", "MERGE INTO c t USING a ON a.id = t.id WHEN MATCHED"
MIXED = "SELECT a.id, a.x, coalesce(o.y, a.y) FROM a LEFT JOIN o USING (id)"


@pytest.mark.parametrize(
    ("sql", "keeps"),
    [
        (f"TRUNCATE c; {INSERT} WHERE day = %(day)s; ANALYZE c", False),
        (f"DELETE FROM c; {INSERT}; UPDATE c SET x = lower(x)", False),
        ("DROP TABLE c; CREATE TABLE c AS SELECT * FROM a; UPDATE c SET x = 1", False),
        (f"{INSERT} ON CONFLICT DO NOTHING; UPDATE other SET x = 1", False),
        (f"{INSERT} ON CONFLICT (id) DO UPDATE SET x = excluded.x, Y = NULL", False),
        ("INSERT INTO c (id, x, y) SELECT id, x, now() FROM a ON CONFLICT (id) DO UPDATE SET x = excluded.x", False),
        (f"{INSERT} ON CONFLICT (id) DO UPDATE SET x = excluded.x", True),
        (f"{INSERT} ON CONFLICT (id) DO UPDATE SET x = excluded.x, y = coalesce(excluded.y, c.y)", True),
        (f"{INSERT} ON DUPLICATE KEY UPDATE x = VALUES(x), y = VALUES(y)", False),
        (f"{INSERT} ON DUPLICATE KEY UPDATE x = VALUES(x)", True),
        (f"DELETE FROM c WHERE id > 5; {INSERT}; UPDATE c SET x = 1", True),
        ("TRUNCATE staging.c; UPDATE mart.c SET x = s.x FROM staging.c s WHERE s.id = c.id", True),
        ("CREATE TEMP TABLE c AS SELECT * FROM mart.c; UPDATE mart.c SET x = 1", True),
        ("UPDATE c SET x = a.x, y = a.y FROM a WHERE a.id = c.id", False),
        ("WITH u AS (UPDATE c SET x = a.x FROM a WHERE a.id = c.id RETURNING 1) SELECT * FROM u", True),
        ("UPDATE c t JOIN a ON a.id = t.id SET t.x = a.x", True),
        ("UPDATE a JOIN c t ON a.id = t.id SET t.x = a.x", True),
        (f"{MERGE} THEN UPDATE SET x = a.x, y = a.y WHEN NOT MATCHED THEN INSERT VALUES (a.id, a.x, a.y)", False),
        (f"{MERGE} THEN UPDATE SET x = a.x, y = t.y", True),
        (f"{MERGE} THEN UPDATE SET x = a.x WHEN NOT MATCHED THEN INSERT (id, x) VALUES (a.id, a.x)", False),
        ("COMMENT ON TABLE c IS 'people'; GRANT SELECT ON TABLE c TO r; UPDATE c SET x = 1", True),
        ("DELETE c FROM c JOIN gone g ON g.id = c.id; UPDATE c SET x = 1", True),
        ("SET search_path = staging; TRUNCATE c; SET search_path = mart; UPDATE c SET x = 1", True),
        ("UPDATE c SET x = a.x, y['k'] = a.y FROM a WHERE a.id = c.id", True),
        (f"{INSERT}; INSERT INTO c (id, x) SELECT id, x FROM a ON CONFLICT (id) DO UPDATE SET x = excluded.x", True),
        ("UPDATE c SET x = a.x, y = o.y FROM a, c o WHERE a.id = c.id AND o.id = c.id", True),
        (f"CREATE TEMP TABLE o AS SELECT * FROM c; TRUNCATE c; INSERT INTO c {MIXED}", True),
        ("CREATE OR REPLACE TABLE c AS SELECT a.id, a.x, c.y FROM a LEFT JOIN c USING (id)", True),
        (f"SELECT id, y INTO o FROM mart.c; DROP TABLE c; CREATE TABLE c AS {MIXED}", True),
        (f"ALTER TABLE mart.c RENAME TO o; CREATE TABLE mart.c AS {MIXED}", True),
        ("CREATE TABLE n AS SELECT * FROM c; UPDATE n SET x = 1; DROP TABLE c; ALTER TABLE n RENAME TO c", True),
        ("CREATE TABLE n AS SELECT * FROM a; ALTER TABLE c RENAME TO o; ALTER TABLE n RENAME TO c", False),
        ("CREATE TABLE n (LIKE c); INSERT INTO n SELECT * FROM a; DROP TABLE c; ALTER TABLE n RENAME TO c", False),
        (f"INSERT INTO history SELECT * FROM c; TRUNCATE c; {INSERT}; INSERT INTO c SELECT -id, x, y FROM c", False),
        ("INSERT INTO c SELECT * FROM staging.c; TRUNCATE staging.c", False),
        ("WITH c AS (SELECT * FROM a) INSERT INTO c SELECT * FROM c", False),
        (f"{INSERT} WHERE NOT EXISTS (SELECT * FROM c WHERE c.id = a.id) EXCEPT SELECT * FROM c", False),
        (f"WITH last AS (SELECT max(y) AS at FROM c) {INSERT}, last WHERE y > at", False),
        ("INSERT INTO c SELECT a.* FROM a LEFT JOIN c USING (id) WHERE c.x IS DISTINCT FROM a.x", False),
        (f"{INSERT}; CALL tidy()", None),
        ("SELECT load_c()", None),
        ("SELECT * FROM a", None),
        ("INSERT INTO view_of_c SELECT * FROM a", None),
    ],
)
def test_what_sql_says_of_old_values(sql, keeps):
    grammar = Grammar("mysql" if "DUPLICATE" in sql or (" JOIN " in sql and "LEFT" not in sql) else "postgres")
    assert keeps_values([sql], grammar, "c", {"", "mart"}, ["id", "x", "y"], {"x", "y"}) is keeps


def test_an_operator_without_sql_may_say_that_it_overwrites(pg):
    for _ in range(2):
        tracked(pg, lambda: pg.warehouse.run(*REBUILD), overwrites=True)
        rename_kit(pg)
    assert active_items(pg) == 9


@pytest.mark.parametrize(("kind", "step"), [("pg", 10), ("pg", 1), ("lite", 10), ("lite", 1)])
def test_a_row_whose_source_has_left_is_followed_to_its_new_key(request, kind, step):
    rig, how = request.getfixturevalue(kind), (A, table("c", key="n"), {"who": "id"})
    rig.warehouse.run("CREATE TABLE c (n bigint, who bigint, email text)")
    tracked(rig, "INSERT INTO c SELECT id, id, email FROM a", *how)
    rig.shop.run("DELETE FROM people WHERE id = 2")
    reload(rig)
    for _ in range(2):
        tracked(rig, f"UPDATE c SET n = n + {step}", *how)
        active_items(rig)
    rig.erase(login="kit")
    assert rig.warehouse.column("c", "email") == ["ada", "sam"]
    rig.erase(login="ada")
    assert rig.warehouse.column("c", "email") == ["sam"]


def test_someone_else_who_names_the_same_source_key_is_not_deleted(pg):
    how = A, table("c", key="n"), {"who": "id"}
    pg.warehouse.run("CREATE TABLE c (n bigint, who bigint, email text)")
    tracked(pg, "INSERT INTO c SELECT id, id, email FROM a", *how)
    pg.shop.run("DELETE FROM people WHERE id = 2")
    reload(pg)
    tracked(pg, ["DELETE FROM c WHERE who = 2", "INSERT INTO c VALUES (9, 2, 'noor')"], *how)
    pg.erase(login="kit")
    assert pg.warehouse.column("c", "email") == ["ada", "noor", "sam"]
    assert sorted(items_in(pg, "c")) == ["1", "3", "9"]
