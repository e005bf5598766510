"""The inspectors of SQL databases: what they list, what they find, and what they say they could not read."""

import random
import sqlite3
import uuid
from collections import Counter
from contextlib import contextmanager, suppress
from dataclasses import replace

import provision
import pytest
import servers
import sqlalchemy as sa

from airflow_provider_dgs import SqlTable
from airflow_provider_dgs.model.errors import InvalidError, RetryableError
from airflow_provider_dgs.stores.inspecting import KnownFields, SearchPlan, UnreadableError
from airflow_provider_dgs.stores.matching import normal_ids
from airflow_provider_dgs.stores.seeking import Seeker, SoughtIndex
from airflow_provider_dgs.stores.sql import inspector as inspector_module
from airflow_provider_dgs.stores.sql.dialects import postgres_inspector
from airflow_provider_dgs.stores.sql.identifier_fields import declared
from tests.support import clusters, databases
from tests.support.databases import Database
from tests.support.engines import OTHER_ENGINES
from tests.support.roles import Roles
from tests.support.seeking import (
    GUEST,
    KIT,
    KNOWN,
    PHONE,
    PLAN,
    SOUGHT,
    counted,
    inspecting,
    messy_text,
    named,
    search,
    some_people,
)

EMAIL = ("email", "email", "whole")
ENGINES = pytest.mark.parametrize("kind", ["postgresql", "sqlite", "mariadb", "mysql"])


@pytest.fixture
def postgres(new_database):
    return new_database("postgresql")


def people(database, *names, rows=1):
    for name in names:
        values = ", ".join([f"({n}, '{KIT}')" for n in range(rows)] + ["(99, 'sam@x.test')"])
        database.run(f"CREATE TABLE {name} (id integer, email varchar(80))", f"INSERT INTO {name} VALUES {values}")


def insert(database, table, rows):
    clause = sa.table(table, *map(sa.column, rows[0]))
    with database.engine().begin() as connection:
        connection.execute(sa.insert(clause), rows)


def outcomes(database):
    """By relation, how many rows have someone, and why it could not all be read."""
    found = {}
    with inspecting(database) as inspector:
        for relation in inspector.relations():
            rows, why = [], None
            try:
                rows.extend(each.rows for each in inspector.search(relation, SOUGHT, PLAN))
            except UnreadableError as error:
                why = str(error)
            found[relation.location.name] = (sum(rows), why) if why else sum(rows)
    return found


@contextmanager
def statements():
    sent = []

    def note(*call):
        sent.append(f"{call[2]} {call[3]}")

    sa.event.listen(sa.Engine, "before_cursor_execute", note)
    try:
        yield sent
    finally:
        sa.event.remove(sa.Engine, "before_cursor_execute", note)


def assert_as_the_judge(database, seed, rounds):
    chance, columns = random.Random(seed), ["c", "customer", "customer_id", "phone"]
    rows = [{"n": n, **dict.fromkeys(columns), chance.choice(columns): messy_text(chance)} for n in range(400)]
    database.run(f"CREATE TABLE t (n integer, {', '.join(f'{name} text' for name in columns)})")
    insert(database, "t", rows)
    plan = SearchPlan(KnownFields({"c.user.ref": {"customer"}, "n": {"row"}}, KNOWN.named))
    total = 0
    with inspecting(database) as inspector:
        for number in range(rounds):
            sought = some_people(chance)
            if number % 3 == 2:  # as many as are sought in another way
                sought["phone"] = {PHONE, *(f"+4930{n}00111" for n in range(30))}
                sought["guest"] = {GUEST, *(str(uuid.UUID(int=n + 1)) for n in range(30))}
            expected = Counter(filter(None, map(Seeker(SoughtIndex(sought), plan).judge, rows)))
            missed = expected - Counter(inspector.search(named(inspector, "t"), sought, plan))
            lost = [rows[int(each.value)] for found in missed for each in found.beside if each.kind == "row"]
            assert lost == []
            total += expected.total()
    assert total > 20 * rounds


@pytest.mark.extended
@pytest.mark.parametrize("kind", ["postgresql", "sqlite", "mariadb", *OTHER_ENGINES])
def test_the_database_lets_through_all_that_the_judge_finds(new_database, kind):
    assert_as_the_judge(new_database(kind), 1, 12)


@pytest.mark.sampled
@pytest.mark.parametrize(
    "options",
    ["ENCODING 'SQL_ASCII' LOCALE 'C'", "ENCODING 'UTF8' LOCALE 'C' LOCALE_PROVIDER icu ICU_LOCALE 'tr'"],
)
def test_no_encoding_or_locale_hides_a_row(postgres_url, options):
    with databases.create("postgresql", postgres_url, None, f"TEMPLATE template0 {options}") as database:
        database.url = database.url.update_query_dict({"client_encoding": "utf8"})
        assert_as_the_judge(database, 2, 6)
        if "SQL_ASCII" in options:
            database.run(f"CREATE TABLE bad AS SELECT E'\\xff {KIT}' AS note FROM generate_series(1, 2)", "ANALYZE")
            assert counted(search(database, "bad")) == {("note", "email", "inside"): 2}


def test_an_id_that_the_encoding_lacks_hides_no_other(postgres_url):
    with databases.create("postgresql", postgres_url, None, "TEMPLATE template0 ENCODING 'LATIN1' LOCALE 'C'") as latin:
        latin.url = latin.url.update_query_dict({"client_encoding": "utf8"})
        latin.run("CREATE TABLE t AS SELECT 'Zoë' AS customer_id, 'to ZOË@x.test' AS note")
        found = search(latin, "t", {"customer": {"Zoë", "顧客"}, "email": {"zoë@x.test", "顧客@x.test"}})
        assert counted(found).keys() == {("customer_id", "customer", "whole"), ("note", "email", "inside")}


@pytest.mark.extended
def test_a_driver_that_pastes_parameters_finds_the_same(postgres):
    pytest.importorskip("psycopg2")
    assert_as_the_judge(Database("postgresql", postgres.url.set(drivername="postgresql+psycopg2")), 3, 3)


def is_purged_by(database, relation, kind, field):
    """Whether the purger accepts a field."""
    with suppress(InvalidError):
        return bool(declared(database, database.find(None, relation.location.name), [(kind, field)]))
    return False


def test_every_type_of_postgres_that_can_hold_someone_is_searched(postgres):
    postgres.run(
        "CREATE EXTENSION citext; CREATE EXTENSION hstore; CREATE DOMAIN mail AS text; CREATE DOMAIN num AS bigint",
        f"CREATE TYPE person AS (customer_id int, email text); CREATE TYPE who AS ENUM ('{KIT}')",
        "CREATE COLLATION loose (provider = icu, locale = 'und-u-ks-level2', deterministic = false)",
    )
    whole = {
        **dict.fromkeys(("citext", "mail", "who", "char(30)", "name"), (f"'{KIT}'", "", "email")),
        "text COLLATE loose": (f"upper('{KIT}')", "", "email"),
        "text[]": (f"ARRAY['x', '{KIT}']", "", "email"),
        "hstore": (f"'mail=>{KIT}'", ".mail", "email"),
        "person": ("ROW(42, 'x')", ".customer_id", "customer"),
        "json": ("""'{"a": "\\u0000", "b": "kit\\u0040example.test"}'""", ".b", "email"),
        "jsonb": (f"""'["{PHONE}"]'""", "", "phone"),
        "uuid": (f"'{GUEST}'", "", "guest"),
        "uuid[]": (f"'{{{GUEST}}}'", "", "guest"),
    }
    cases = [("c", name, value, ("c" + path, kind, "whole")) for name, (value, path, kind) in whole.items()]
    cases += [("c", name, f"'{KIT}'", ("c", "email", "inside")) for name in ("xml", "tsvector", "bytea")]
    cases += [("c", "bytea", f"uuid_send('{GUEST}')", ("c", "guest", "inside"))]
    cases += [("phone", "bigint", "12025550143", ("phone", "phone", "near"))]
    for name in ("int2", "num", "numeric(9, 2)", "real", "float8", "text", "int[]", "jsonb"):
        cases += [("customer_id", name, "'{7,42}'" if "[" in name else "'42'", ("customer_id", "customer", "whole"))]
    postgres.run(
        *(
            f"CREATE TABLE t{n} ({column} {name}, at timestamptz, p point); INSERT INTO t{n} VALUES ({value}), (NULL)"
            for n, (column, name, value, _) in enumerate(cases)
        )
    )
    with inspecting(postgres) as inspector:
        for n, (_, name, _, expected) in enumerate(cases):
            relation, (_, kind, manner) = named(inspector, f"t{n}"), expected
            assert counted(inspector.search(relation, {kind: SOUGHT[kind]}, PLAN)) == {expected: 1}, name
            assert is_purged_by(inspector.database, relation, kind, expected[0]) == (manner != "inside"), name
            values = [one for _, some in inspector.identifiers(relation, {kind}, PLAN) for one in some]
            assert SOUGHT[kind] <= normal_ids(kind, values), (name, manner)


PARTITIONED = (
    "CREATE TABLE events (id integer, email text) PARTITION BY RANGE (id)",
    "CREATE TABLE early PARTITION OF events FOR VALUES FROM (0) TO (10)",
    "CREATE TABLE late PARTITION OF events FOR VALUES FROM (10) TO (99) PARTITION BY RANGE (id)",
    "CREATE TABLE latest PARTITION OF late DEFAULT",
    f"INSERT INTO events VALUES (1, '{KIT}'), (11, '{KIT}'), (12, '{KIT}')",
)


def test_postgres_lists_each_row_under_one_relation(postgres):
    postgres.run(*PARTITIONED, 'CREATE SCHEMA "Odd %s"; CREATE SCHEMA ledger')
    people(
        postgres,
        "parent",
        '"Odd %s"."a:b"',
        "ledger.dgs_ledger",
        "ledger.dgs_item_states",
        "ledger.dgs_backup_1",
        "dgs_own",
    )
    postgres.run(
        f"CREATE TABLE heir () INHERITS (parent); INSERT INTO heir VALUES (1, '{KIT}'), (2, '{KIT}')",
        "CREATE MATERIALIZED VIEW kept AS SELECT * FROM events; CREATE VIEW seen AS SELECT * FROM events",
        "CREATE MATERIALIZED VIEW unfilled AS SELECT * FROM events WITH NO DATA; CREATE TABLE bare ()",
        f"CREATE TABLE wide ({', '.join(f'c{n} text' for n in range(250))}); INSERT INTO wide (c249) VALUES ('{KIT}')",
    )
    ones = dict.fromkeys(["parent", "a:b", "dgs_backup_1", "dgs_own", "wide"], 1)
    assert outcomes(postgres) == {**ones, "events": 3, "heir": 2, "kept": 3, "unfilled": 0, "bare": 0}
    with inspecting(postgres) as inspector:
        events = named(inspector, "events")
        assert ({each.name for each in events.parts}, events.bytes > 0) == ({"early", "late", "latest"}, True)
        assert named(inspector, "a:b").described == SqlTable("shop", '"Odd %s"."a:b"')


def test_what_a_role_cannot_read_is_named_after_the_rest_was_searched(postgres):
    role = (roles := Roles(postgres)).create("inspector")
    postgres.run(*PARTITIONED, "CREATE SCHEMA closed", f"REVOKE TEMP ON DATABASE {postgres.url.database} FROM PUBLIC")
    people(postgres, "open", "denied", "closed.shut", "partly", "filtered", rows=2)
    postgres.run(
        f"GRANT SELECT ON open, closed.shut, filtered, latest TO {role}; GRANT SELECT (email) ON partly TO {role}",
        "ALTER TABLE filtered ENABLE ROW LEVEL SECURITY; CREATE POLICY one ON filtered USING (id = 1)",
        "CREATE FOREIGN DATA WRAPPER nowhere; CREATE SERVER far FOREIGN DATA WRAPPER nowhere",
        f"CREATE FOREIGN TABLE remote (email text) SERVER far; GRANT SELECT ON remote TO {role}",
        f"ALTER ROLE {role} SET default_transaction_read_only = on",
    )
    assert outcomes(roles.connected(role)) == {
        "open": 2,
        "denied": (0, "the connection may not read it"),
        "shut": (0, "the connection may not read it"),
        "partly": (2, "the connection may read only some of its columns"),
        "filtered": (1, "row-level security may hide some of its rows from the connection"),
        "remote": (0, "it is a foreign table, whose rows are elsewhere"),
        "events": (2, "for 1 of its 2 partitions, the connection may not read it"),
    }
    postgres.run(f"GRANT SELECT ON early TO {role}")
    assert outcomes(roles.connected(role))["events"] == 3


def test_a_lock_fails_only_its_own_table_and_may_be_retried(postgres, monkeypatch):
    monkeypatch.setattr(postgres_inspector, "WAIT_SECONDS", 0.05)
    people(postgres, "locked", "free")
    with postgres.engine().begin() as other, inspecting(postgres) as inspector:
        other.exec_driver_sql("LOCK TABLE locked")
        locked = named(inspector, "locked")
        with pytest.raises(RetryableError, match="lock timeout"):
            list(inspector.search(locked, SOUGHT, PLAN))
        assert counted(inspector.search(named(inspector, "free"), SOUGHT, PLAN)) == {EMAIL: 1}


@ENGINES
@pytest.mark.parametrize("old_name", ["t_old", "fresh"])
def test_a_swap_during_the_pass_fails_it(new_database, kind, old_name):
    people(database := new_database(kind), "t")
    database.run("CREATE TABLE fresh (id integer, email varchar(80))")
    with inspecting(database) as inspector:
        relation = named(inspector, "t")
        renames = [("t", "aside"), ("fresh", "t"), ("aside", old_name)]
        database.run(*(f"ALTER TABLE {old} RENAME TO {new}" for old, new in renames))
        with pytest.raises(RetryableError, match="renamed, dropped or altered during the inspection"):
            list(inspector.search(relation, SOUGHT, PLAN))


def test_postgres_follows_a_table_that_is_rebuilt_or_dropped_but_not_a_partition_that_leaves(postgres):
    postgres.run(*PARTITIONED)
    people(postgres, "rebuilt", "dropped")
    with inspecting(postgres) as inspector:
        rebuilt, dropped, events = (named(inspector, name) for name in ("rebuilt", "dropped", "events"))
        postgres.run("DROP TABLE rebuilt, dropped", "CREATE TABLE rebuilt AS SELECT email AS mail FROM events")
        assert counted(inspector.search(rebuilt, SOUGHT, PLAN)) == {("mail", "email", "whole"): 3}
        assert list(inspector.search(dropped, SOUGHT, PLAN)) == []
        postgres.run("ALTER TABLE late DETACH PARTITION latest")
        with pytest.raises(RetryableError):
            list(inspector.search(events, SOUGHT, PLAN))


@ENGINES
def test_listing_takes_no_more_statements_for_more_tables_and_tells_their_references(new_database, kind):
    database, counts = new_database(kind), []
    database.run("CREATE TABLE customers (id integer PRIMARY KEY)")
    for names in (["a"], list("bcde")):
        database.run(
            *(f"CREATE TABLE {n} (buyer integer, FOREIGN KEY (buyer) REFERENCES customers (id))" for n in names)
        )
        with inspecting(database) as inspector, statements() as sent:
            assert named(inspector, "a").references == {"buyer": [(named(inspector, "customers").location, "id")]}
        counts.append(len(sent))
    assert counts[0] == counts[1]


@pytest.mark.sampled
@ENGINES
def test_a_row_has_the_place_that_the_ledger_gave_it(new_rig, kind):
    rig = new_rig("sqlite", kind)
    rig.shop.run(
        "CREATE TABLE s (id integer, day date, email text)", f"INSERT INTO s VALUES (7, '2024-02-03', '{KIT}')"
    )
    rig.write(rig.read("s"), SqlTable("warehouse", "t", key=["id", "day"]))
    (written,) = rig.core.resources.written()
    (found,) = search(rig.warehouse, "t", plan=SearchPlan(KNOWN, written=written))
    assert found.place == '["2024-02-03","7"]'
    (found,) = search(rig.warehouse, "t", plan=SearchPlan(KNOWN, written=replace(written, key=("gone",))))
    assert found.place is None


def test_a_large_table_is_searched_by_the_index_of_its_known_column(postgres):
    postgres.run(
        f"CREATE TABLE t AS SELECT n AS customer_id, '{KIT}' AS note FROM generate_series(1, 50000) n",
        "CREATE INDEX ON t (customer_id); ANALYZE t",
    )
    with inspecting(postgres) as inspector:
        relation, scans = named(inspector, "t"), "SELECT seq_scan, idx_scan FROM pg_stat_user_tables"

        def scanned():
            inspector.connection.exec_driver_sql("SELECT pg_stat_force_next_flush()")
            inspector.connection.rollback()
            return postgres.run(scans)[0]

        before = scanned()
        found = inspector.search(relation, SOUGHT, SearchPlan(KNOWN, only_known=True))
        assert counted(found) == {("customer_id", "customer", "whole"): 1}
        assert scanned()[1] > before[1]


@ENGINES
def test_rows_that_are_alike_are_counted_in_chunks_and_a_search_may_be_left(new_database, kind, monkeypatch):
    monkeypatch.setattr(inspector_module, "CHUNK_ROWS", 10)
    people(database := new_database(kind), "t", rows=25)
    with inspecting(database) as inspector:
        (left := inspector.search(named(inspector, "t"), SOUGHT, PLAN)).send(None)
        left.close()
        assert [each.rows for each in inspector.search(named(inspector, "t"), SOUGHT, PLAN)] == [10, 10, 5]


@pytest.mark.parametrize("driver", ["postgresql+psycopg", "postgresql+psycopg2", "mysql+pymysql"])
def test_the_server_is_sent_no_value(new_database, driver, caplog):
    caplog.set_level("INFO", "sqlalchemy.dialects.postgresql")
    pytest.importorskip(driver.partition("+")[2])
    database = new_database("mariadb" if "mysql" in driver else "postgresql")
    database.url = database.url.set(drivername=driver)
    sought = {"email": {"marker@x.test"}, "phone": {"+4930918273"}, "customer": {"564738291"}, "guest": {GUEST}}
    database.run("CREATE TABLE t (customer_id integer, note text)", "INSERT INTO t VALUES (564738291, 'marker@x.test')")
    with inspecting(database) as inspector, statements() as sent:
        own, logged = inspector.connection.connection.driver_connection, []
        if driver.endswith("psycopg"):
            own.add_notice_handler(lambda notice: logged.append(f"{notice.message_primary} {notice.message_detail}"))
        # The server then tells the client what it would log.
        logging = "client_min_messages = log; SET log_statement = 'all'"
        own.cursor().execute(f"SET {'profiling = 1, profiling_history_size = 100' if 'mysql' in driver else logging}")
        own.commit()
        assert len(counted(inspector.search(named(inspector, "t"), sought, PLAN))) == 2
        if "mysql" in driver:
            logged = [row[2] for row in inspector.connection.exec_driver_sql("SHOW PROFILES")]
    logged += caplog.messages
    assert any("dgs_0" in each for each in logged)
    for marker in ("marker", "918273", "564738291", GUEST[:8]):
        assert not [each for each in [*sent, *logged] if marker in each or marker.encode().hex() in each]


@ENGINES
def test_a_connection_that_leads_elsewhere_is_refused(new_database, kind):
    (database := new_database(kind)).run("CREATE TABLE t (id integer)", "DROP TABLE t")
    with inspecting(database) as inspector:
        location = inspector.location
    with inspecting(database, replace(location, name="t")) as inspector:
        assert inspector.relations() == []
    for other in (replace(location, server="elsewhere"), replace(location, database="other")):
        with pytest.raises(InvalidError, match=r"now leads to|has no database"), inspecting(database, other) as opened:
            opened.relations()


def test_no_file_is_made(new_database, tmp_path):
    with pytest.raises(InvalidError, match="does not exist"), inspecting(new_database("sqlite")):
        pass
    assert list(tmp_path.iterdir()) == []


def test_sqlite_has_any_value_in_any_column_and_in_its_virtual_tables(new_database):
    (database := new_database("sqlite")).run(
        "CREATE TABLE odd (n integer, at date, customer_id)",
        f"INSERT INTO odd VALUES ('{KIT}', NULL, 1), (1, CAST(x'ff20{KIT.encode().hex()}' AS text), 1.5)",
        f"INSERT INTO odd VALUES ('a' || char(0) || ' {KIT}', 2, 'x'), (1, x'00', 42.0), (1, 2, x'3432')",
        "CREATE VIRTUAL TABLE notes USING fts5(body)",
        f"INSERT INTO notes VALUES ('from {KIT}')",
        "PRAGMA writable_schema = ON",
        "INSERT INTO sqlite_master VALUES ('table', 'far', 'far', 0, 'CREATE VIRTUAL TABLE far USING missing(a)')",
    )
    assert outcomes(database) == {"odd": 5, "notes": 1, "far": (0, "it is a virtual table whose module is not loaded")}


def test_mariadb_shows_old_versions_any_character_set_and_what_a_user_cannot_see(new_database):
    database, user = new_database("mariadb"), f"u{uuid.uuid4().hex[:8]}"
    people(database, "versioned", "partly", "unseen")
    database.run(
        "ALTER TABLE versioned ADD SYSTEM VERSIONING",
        "DELETE FROM versioned",
        "CREATE TABLE wide (a text CHARACTER SET utf16, b blob INVISIBLE, c set('x', 'kit@example.test'), g uuid)",
        f"INSERT INTO wide (a, b, c, g) VALUES ('{KIT}', '{KIT}', 'x,{KIT}', '{GUEST}')",
        f"CREATE USER {user}@'127.0.0.1', {user}@localhost",
        f"GRANT SELECT (email) ON partly TO {user}@'127.0.0.1', {user}@localhost",
    )
    assert outcomes(database) == dict.fromkeys(["versioned", "partly", "unseen", "wide"], 1)
    assert {field for field, _, _ in counted(search(database, "wide", {"email": {KIT}}))} == set("abc")
    limited = outcomes(Database("mariadb", database.url.set(username=user)))
    database.run(f"DROP USER {user}@'127.0.0.1', {user}@localhost")
    assert limited.pop("partly") == (1, "the connection may read only some of its columns")
    assert [(name, "tables that it cannot see" in why) for name, (_, why) in limited.items()] == [("*", True)]


def in_statistics(database, name):
    """Whether a search by hash meets Kit in a table, and the fields where Kit stays when statistics are cleared."""
    with inspecting(database) as inspector:
        relation = named(inspector, name)
        was_met = any(KIT in values for _, values in inspector.identifiers(relation, {"email"}, PLAN))
        return was_met, {each.field for each in inspector.clear_statistics(relation, SOUGHT, PLAN)}


@pytest.mark.parametrize("rest", ["WHERE id < 50", ""])
def test_postgres_forgets_deleted_values_in_its_statistics_if_the_role_may_see_to_that(postgres, rest):
    role = (roles := Roles(postgres)).create("reader")
    postgres.run(*PARTITIONED, "INSERT INTO events SELECT 50, 'sam@x.test' FROM generate_series(1, 3)")
    postgres.run("CREATE INDEX ON latest (upper(email))", f"GRANT SELECT ON events TO {role}", "ANALYZE")
    postgres.run(f"DELETE FROM events {rest}")
    assert in_statistics(roles.connected(role), "events") == (True, {"email"})
    assert in_statistics(postgres, "events") == (True, set())
    assert postgres.run("SELECT 1 FROM pg_stats s WHERE CAST(s AS text) ILIKE '%kit@%' AND schemaname = 'public'") == []


@pytest.mark.extended
def test_postgres_18_lets_an_owner_clear_the_statistics_of_an_emptied_table():
    with servers.own_postgres(durable=False, server=provision.install_postgres_18()) as server:
        url = f"postgresql://postgres@127.0.0.1:{server.port}/postgres"
        with databases.create("postgresql", url, None) as database:
            role = (roles := Roles(database)).create("owner")
            people(database, "t", rows=3)
            database.run(f"ALTER TABLE t OWNER TO {role}", "ANALYZE t", "DELETE FROM t")
            assert in_statistics(roles.connected(role), "t") == (True, set())


@pytest.mark.extended
def test_a_standby_is_inspected_and_names_what_it_lacks():
    with clusters.create() as cluster:
        people(primary := cluster.database("shop", create=True), "t", "unlogged", "analyzed", rows=2)
        primary.run("ALTER TABLE unlogged SET UNLOGGED", "ANALYZE", "DELETE FROM analyzed WHERE id < 50")
        standby = cluster.standby().database("shop")
        lacking = (0, "it is unlogged, so a standby does not have its rows")
        assert outcomes(standby) == {"t": 2, "analyzed": 0, "unlogged": lacking}
        assert in_statistics(standby, "analyzed") == (True, {"email"})


def test_extended_statistics_are_seen_too(postgres):
    people(postgres, "t", rows=3)
    postgres.run(
        "ALTER TABLE t ALTER email SET STATISTICS 0; CREATE STATISTICS pairs (mcv) ON lower(email), (id / 10) FROM t",
        "ANALYZE t; DELETE FROM t WHERE id < 50",
    )
    assert in_statistics(postgres, "t") == (True, set())
    assert in_statistics(postgres, "t") == (False, set())


def test_mariadb_mysql_and_sqlite_forget_deleted_values_in_their_statistics(new_database):
    people(mariadb := new_database("mariadb"), "t")
    mariadb.run("ANALYZE TABLE t PERSISTENT FOR ALL")
    people(mysql := new_database("mysql"), "t")
    mysql.run("ANALYZE TABLE t UPDATE HISTOGRAM ON email WITH 1000 BUCKETS")
    people(sqlite := new_database("sqlite"), "t")
    sqlite.run("CREATE INDEX i ON t (email)", "ANALYZE")
    with sqlite3.connect(sqlite.url.database) as file:  # as a build with STAT4 leaves it
        file.execute("PRAGMA writable_schema = ON")
        file.execute("CREATE TABLE IF NOT EXISTS sqlite_stat4 (tbl, idx, neq, nlt, ndlt, sample)")
        sample = bytes([3, 13 + 2 * len(KIT), 1]) + KIT.encode() + b"a"
        file.execute("INSERT INTO sqlite_stat4 VALUES ('t', 'i', '1 1', '0 0', '0 0', ?)", [sample])
    file.close()
    for database in (mariadb, mysql, sqlite):
        database.run("DELETE FROM t WHERE id < 50")
        assert [in_statistics(database, "t") for _ in range(2)] == [(True, set()), (False, set())]
