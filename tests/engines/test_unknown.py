"""An engine without transactions, locks, keys or counts of rows, and servers that only pass for a known engine."""

from datetime import timedelta
from uuid import uuid4

import pytest
import sqlalchemy as sa

from airflow_provider_dgs import Blank, CommitPolicy, PurgeTarget, SqlTable
from airflow_provider_dgs.erasure.purge.backups import restore
from airflow_provider_dgs.model.errors import DgsError, InvalidError
from airflow_provider_dgs.stores.inspecting import UnreadableError
from tests.support import inspections, purging
from tests.support.certificates import ADA, KIT, SAM, ask, certify, fates, load, verdict
from tests.support.databases import Database
from tests.support.purging import erase, fill, purge
from tests.support.seeking import PLAN, SOUGHT, inspecting
from tests.support.writing import fail_to_remove, named, put, recorded, remove, table


@pytest.fixture
def rig(new_rig):
    return new_rig("sqlite", "unknown")


class Never(CommitPolicy):
    def refusal(self, staged):
        return f"{staged.rows_removed} of {staged.rows_before} rows are too many"


def test_a_commit_policy_is_asked_before_a_row_goes(rig):
    target = purging.people(rig.shop)
    erase(rig, email=KIT)
    with pytest.raises(DgsError, match="1 of 3 rows are too many"):
        purge(rig, target, commit_policy=Never())
    assert rig.shop.column("people", "id") == [1, 2, 3]


@pytest.mark.sampled
@pytest.mark.parametrize(("collation", "other"), [("NOCASE", "AB1"), ("RTRIM", "ab1 ")])
def test_a_key_that_passes_for_another_is_neither_overwritten_nor_deleted(rig, collation, other):
    rig.warehouse.run(f"CREATE TABLE t (id varchar(9) COLLATE {collation}, name text)")
    ids = put(rig, named("ab1", name="own"))
    with pytest.raises(InvalidError, match="spelled otherwise"):
        put(rig, named(other))
    rig.warehouse.run(f"INSERT INTO t VALUES ('{other}', 'theirs')")
    with pytest.raises(InvalidError, match="spelled otherwise"):
        put(rig, named("ab1", other))
    fail_to_remove(rig, *ids, match="several rows")
    assert rig.warehouse.column("t", "name") == ["own", "theirs"]


def test_a_purge_takes_no_row_that_a_collation_confuses_with_the_persons(rig):
    fill(rig.shop, "t", "guest varchar(9) COLLATE NOCASE", "ab1", "AB1", "c")
    erase(rig, guest="ab1")
    with pytest.raises(DgsError, match="binary collation"):
        purge(rig, purging.table("t", guest="guest"))
    assert rig.shop.column("t", "guest") == ["AB1", "ab1", "c"]


def test_a_restore_brings_back_no_erased_row_that_a_collation_confuses_with_a_free_one(rig):
    fill(rig.shop, "t", "guest varchar(9)", "ab1", "AB1")
    erase(rig, guest=["ab1", "AB1"])
    purge(rig, purging.table("t", guest="guest"), backup_days=1)
    (name,) = set(rig.shop.table_names()) - {"t"}
    rig.shop.run(f"DROP TABLE {name}")
    fill(rig.shop, name, "guest varchar(9) COLLATE NOCASE", "ab1", "AB1")
    rig.core.requests.lift({"guest": "ab1"})
    with pytest.raises(InvalidError, match="did not take every row"):
        restore(rig.work(), purging.backups(rig), "test", preview=False)
    assert rig.shop.rows("t") == []


def test_a_padded_key_is_found(rig):
    rig.warehouse.run("CREATE TABLE t (id char(5), name text)")
    kit, _ = put(rig, named("kit", "sam"))
    rig.warehouse.run("UPDATE t SET id = id || '  '")
    remove(rig, kit)
    assert rig.warehouse.column("t", "id") == ["sam  "]


def test_rows_that_a_failed_write_leaves_stay_on_record(rig):
    rig.warehouse.run("CREATE TABLE t (id integer, name text NOT NULL)")
    with pytest.raises(DgsError, match="were not undone"):
        put(rig, [*named(1), {"id": 2, "name": None}])
    assert (rig.warehouse.column("t", "id"), recorded(rig)) == ([1], ["1", "2"])


@pytest.mark.extended
def test_more_people_and_keys_than_a_statement_takes(rig):
    emails = [f"p{number}@example.test" for number in range(1300)]
    load(rig, table(key=["id", "email"]), emails=[*emails, KIT])
    fill(rig.shop, "visits", "n integer, email varchar(80)", *enumerate([*emails, KIT], 1))
    rig.erase(email=emails)
    assert purge(rig, purging.table("visits", email="email", customer="n"), backup_days=1)["rows"] == len(emails)
    assert rig.warehouse.column("t", "email") == rig.shop.column("visits", "email") == [KIT]


def test_a_purge_blanks(rig):
    fill(rig.shop, "t", "email varchar(80), name text", (KIT, "Kit"), (ADA, "Ada"))
    erase(rig, email=KIT)
    blank = Blank({"email": None, "name": "gone"})
    purge(rig, PurgeTarget(SqlTable("shop", "*"), subjects={"email": "email"}, on_revoke=blank))
    assert rig.shop.rows("t") == [(ADA, "Ada"), (None, "gone")]


@pytest.mark.parametrize(
    "options",
    [
        {"subjects": {"email": "doc.email"}},
        {"subjects": {"customer": "ratio"}},
        {"follow_references": True},
        {"on_revoke": Blank(random=["email"])},
    ],
)
def test_what_portable_sql_cannot_do_is_refused(rig, options):
    fill(rig.shop, "t", "email varchar(80), doc text, ratio float", (KIT, f'{{"email": "{KIT}"}}', 1.0))
    erase(rig, email=KIT, customer=1)
    with pytest.raises(DgsError, match="needs PostgreSQL, SQLite, MariaDB, MySQL or DuckDB"):
        purge(rig, PurgeTarget(SqlTable("shop", "t"), **{"subjects": {"email": "email"}, **options}))
    assert rig.shop.column("t", "email") == [KIT]


def test_a_retention_period_is_refused(rig):
    fill(rig.shop, "t", "email varchar(80), day date", (KIT, "2001-01-01"))
    period = {"expires_in": timedelta(1), "expiry_field": "day"}
    with pytest.raises(DgsError, match="expiry_field needs PostgreSQL"):
        purge(rig, PurgeTarget(SqlTable("shop", "t"), subjects={"email": "email"}, **period))
    assert rig.shop.column("t", "email") == [KIT]


def test_the_inspection_keeps_a_request_open_for_a_forgotten_table(rig):
    load(rig, "t")
    rig.warehouse.run("CREATE TABLE old AS SELECT 'Ask ' || email AS note FROM t")
    request = ask(rig)
    inspections.maintain(rig)
    assert (certify(rig, request)["outcome"], inspections.found(rig)) == ("incomplete", [("old", "note", "inside", 1)])


def test_a_table_that_may_not_be_read_is_named_and_the_rest_is_searched(new_database, as_cockroachdb):
    owner, role = new_database("postgresql"), f"r{uuid4().hex[:12]}"
    for name in ("closed", "open"):
        fill(owner, name, "email text", KIT)
    owner.run(f"CREATE ROLE {role} LOGIN PASSWORD '{role}'", f"GRANT SELECT ON open TO {role}")
    try:
        with inspecting(Database("postgresql", owner.url.set(username=role, password=role))) as inspector:
            closed, readable = inspector.relations()
            with pytest.raises(UnreadableError, match="permission denied"):
                list(inspector.search(closed, SOUGHT, PLAN))
            assert [each.rows for each in inspector.search(readable, SOUGHT, PLAN)] == [1]
    finally:
        owner.run(f"DROP OWNED BY {role}", f"DROP ROLE {role}")


def test_a_foreign_key_in_another_schema_cascades_into_no_row(lite, new_database, as_cockroachdb):
    shop = lite.shop = lite.databases["shop"] = new_database("postgresql")
    target = purging.people(shop)
    shop.run("CREATE SCHEMA other")
    fill(shop, "other.notes", "person integer REFERENCES people (id) ON DELETE CASCADE", 2)
    erase(lite, email=[KIT, ADA])
    with pytest.raises(DgsError, match="rows that stay in 'notes'"):
        purge(lite, target)
    assert (shop.column("people", "id"), shop.rows("other.notes")) == ([2, 3], [(2,)])


def erased_with_history(rig):
    """Erase a person who has a tracked and an untracked row. Returns the engine that the certificate names."""
    load(rig, "t")
    fill(rig.warehouse, "visits", "n integer, email varchar(80)", (1, KIT.upper()), (2, ADA))
    purge(rig, PurgeTarget(SqlTable("warehouse", "visits"), subjects={"email": "email", "visit": "n"}))
    request = ask(rig)
    inspections.maintain(rig)
    certificate = certify(rig, request)
    assert (rig.warehouse.column("t", "email"), rig.warehouse.column("visits", "email")) == ([ADA, SAM], [ADA])
    assert verdict(certificate) == ("complete_with_exceptions", {"asserted": 1, "history": 2})
    assert (fates(certificate), [each["verified"] for each in certificate["purges"]]) == (
        {"t": {"asserted": 1}},
        [False],
    )
    (engine,) = {each["resource"].partition(":")[0] for each in certificate["histories"]}
    return engine


@pytest.mark.extended
def test_a_certificate_says_that_the_engine_may_keep_history(rig):
    assert erased_with_history(rig) == "unknown"


@pytest.mark.extended
def test_a_server_that_passes_for_postgresql_is_an_unknown_engine(lite, new_database, as_cockroachdb):
    lite.warehouse = lite.databases["warehouse"] = new_database("postgresql")
    assert erased_with_history(lite) == "cockroachdb"


@pytest.mark.extended
def test_a_server_that_passes_for_mysql_is_an_unknown_engine(lite, new_database, monkeypatch):
    lite.warehouse = lite.databases["warehouse"] = new_database("mysql")
    run, own = sa.Connection.exec_driver_sql, f"'{lite.warehouse.url.database}'"
    monkeypatch.setattr(
        sa.Connection,
        "exec_driver_sql",
        lambda connection, sql, *rest, **options: run(
            connection,
            # The inspection would search every database of the server, and other tests have theirs there.
            sql.replace("@@version_comment", "'TiDB Server'").replace("SHOW schemas", f"SELECT {own}"),
            *rest,
            **options,
        ),
    )
    assert erased_with_history(lite) == "tidb"
