"""What Airflow's connections and settings do to the ledger and to users' databases."""

import json
import os
import socket

import pytest
from airflow.models import Connection
from airflow.sdk import BaseHook
from airflow.sdk.exceptions import AirflowSecretsBackendAccessDenied
from airflow.utils.session import create_session

from airflow_provider_dgs import DgsError, NewItem
from airflow_provider_dgs.hooks import DgsHook
from airflow_provider_dgs.hooks.connections import AirflowConnections
from tests.support import databases
from tests.support.dags import PEOPLE, add_people, copy_dag, read, write


@pytest.mark.parametrize(
    "others",
    [{}, {"sqlalchemy_scheme": "postgresql+psycopg"}, {"sqlalchemy_query": {"application_name": "x"}}],
    ids=["alone", "scheme", "query"],
)
def test_postgresql_extras_reach_the_driver(new_site, others):
    site = new_site("sqlite", "postgresql")
    site.connect("shop", site.shop.connection(options="-c work_mem=7MB", sslmode="disable", **others))
    with AirflowConnections().engine("shop").connect() as connection:
        assert connection.exec_driver_sql("SHOW work_mem").scalar() == "7MB"
        assert connection.connection.driver_connection.info.get_parameters()["sslmode"] == "disable"


@pytest.mark.extended
def test_a_search_path_in_the_options_decides_where_rows_are_written_and_erased(new_site):
    site = add_people(new_site("sqlite", "postgresql"))
    site.warehouse.run("CREATE SCHEMA marts", "CREATE TABLE people AS SELECT 1 AS id")
    site.connect("warehouse", site.warehouse.connection(options="-c search_path=marts"))
    site.run(copy_dag(site, subjects={"email": "email"}))
    site.erase(email=PEOPLE[0])
    assert site.warehouse.column("marts.people", "email") == PEOPLE[1:]
    assert site.warehouse.rows("public.people") == [(1,)]


@pytest.mark.extended
@pytest.mark.parametrize(("kind", "cursor"), [("postgresql", "dictcursor"), ("mariadb", "dictcursor")])
def test_a_cursor_extra_meant_for_other_tasks_does_no_harm(new_site, kind, cursor):
    site = add_people(new_site("sqlite", kind))
    site.connect("shop", site.shop.connection(cursor=cursor))
    site.connect("warehouse", site.warehouse.connection(cursor=cursor))
    site.run(copy_dag(site))
    assert site.warehouse.rows("people") == site.shop.rows("people")


@pytest.mark.extended
def test_an_autocommit_extra_does_not_break_up_a_replacement(new_site):
    site = add_people(new_site("sqlite", "postgresql"))
    site.warehouse.run("CREATE TABLE people (id integer PRIMARY KEY, email text CHECK (email <> ''), country text)")
    site.connect("warehouse", site.warehouse.connection(autocommit=True))
    with site.dag() as dag:
        write(read(), mode="replace")
    site.run(dag)
    site.shop.run("DELETE FROM people", "INSERT INTO people VALUES (9, '', 'SE')")
    site.run(dag, expect="failed")
    assert site.warehouse.column("people", "email") == PEOPLE


@pytest.mark.extended
def test_databases_that_were_made_without_an_encoding_are_governed(new_site, postgres_url):
    """initdb makes such databases under the C locale."""
    site = new_site("sqlite")
    with databases.create(
        "postgresql", postgres_url, None, "TEMPLATE template0 ENCODING SQL_ASCII LOCALE 'C'"
    ) as plain:
        site.connect("dgs_default", plain.connection("dgs"))
        site.connect("warehouse", plain.connection())
        site.shop.run(
            "CREATE TABLE people (id text, email text)", "INSERT INTO people VALUES ('\u00e5', 'a'), ('\u00f6', 'b')"
        )
        site.run(copy_dag(site, subjects={"login": "email"}))
        site.erase(login="a")
        with AirflowConnections().engine("warehouse").connect() as connection:
            assert connection.exec_driver_sql("SELECT id, email FROM people").all() == [("\u00f6", "b")]


def test_a_connection_that_airflow_denies_is_named(monkeypatch):
    def deny(conn_id):
        raise AirflowSecretsBackendAccessDenied

    monkeypatch.setattr(BaseHook, "get_connection", deny)
    with pytest.raises(DgsError, match="refused access to the connection 'shop'"):
        AirflowConnections().engine("shop")


def test_a_misspelt_extra_is_named_without_its_value(new_site):
    site = new_site("sqlite", "postgresql", subject_secrets="hidden")
    site.connect("shop", site.shop.connection(ssl_mode="hidden"))
    for name, use in {"subject_secrets": site.ledger, "ssl_mode": lambda: AirflowConnections().engine("shop")}.items():
        with pytest.raises(DgsError, match=name) as caught:
            use()
        assert "hidden" not in str(caught.value)


@pytest.mark.extended
def test_the_ledgers_extras_choose_its_schema_and_reach_the_driver(new_site):
    site = new_site(
        "postgresql", migrated=False, dgs_schema="Governance", application_name="the ledger", staging_url=""
    )
    ledger = site.ledger()
    ledger.register([NewItem()])
    assert site.ledger_database.run("SELECT count(*) FROM governance.dgs_item_states") == [(1,)]
    sessions = site.ledger_database.column("pg_stat_activity WHERE datname = current_database()", "application_name")
    assert "the ledger" in sessions


def test_the_connection_test_gives_the_cause_without_the_password(new_site):
    site = new_site("postgresql")
    assert DgsHook().test_connection()[0] is True
    good = json.loads(site.ledger_database.connection("dgs"))
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        faults = {
            "refused": {"host": "127.0.0.1", "port": closed.getsockname()[1], "password": "hidden"},
            "no_such_database": {"schema": "no_such_database"},
            "backend": {"extra": {"backend": "oracle", "subject_secret": "hidden"}},
            "absolute path": {"host": "ledger.db", "extra": {"backend": "sqlite"}},
        }
        for cause, fault in faults.items():
            site.connect("faulty", json.dumps(good | fault))
            works, message = DgsHook("faulty").test_connection()
            assert not works
            assert cause in message
            assert "hidden" not in message


@pytest.mark.parametrize("hours", ["three", "0"])
def test_a_wrong_setting_is_named(shop, monkeypatch, hours):
    monkeypatch.setenv("AIRFLOW__DGS__STAGING_HOURS", hours)
    with pytest.raises(DgsError, match="staging_hours"):
        shop.ledger()


@pytest.mark.extended
def test_staging_hours_sets_how_long_a_batch_lasts(shop, monkeypatch, failures):
    monkeypatch.setenv("AIRFLOW__DGS__STAGING_HOURS", "0.000000001")
    with shop.dag(default_args=failures.default_args) as dag:
        write(read())
    shop.run(dag, expect="failed")
    assert "staging_hours" in failures.refusal("write_people")


def test_outside_a_task_an_object_store_is_reached_through_a_connection_in_airflows_database(airflow_home, new_bucket):
    """That is where the UI puts one, and commands such as `dgs doctor` and `dgs recheck` need it."""
    bucket = new_bucket()
    bucket.call("put_object", Key="note", Body=b"found")
    with create_session() as session:
        session.add(Connection.from_json(bucket.connection(), conn_id=bucket.name))
    before = dict(os.environ)
    assert AirflowConnections().path(f"s3://{bucket.name}/note", bucket.name).read_bytes() == b"found"
    assert os.environ == before


@pytest.mark.parametrize("extra", ['{"dgs_schema": "hidden",}', '["hidden"]'])
def test_extras_that_airflow_cannot_parse_are_not_taken_for_none(new_site, extra):
    """Without its dgs_schema, the connection would lead to a new, empty ledger, in which erasures find nothing."""
    site = new_site("postgresql", "sqlite")
    site.connect("dgs_default", json.dumps({**json.loads(site.ledger_database.connection("dgs")), "extra": extra}))
    with pytest.raises(DgsError, match="extras of connection 'dgs_default' are not a JSON object") as raised:
        DgsHook().erase({"email": "kit@example.test"})
    assert "hidden" not in str(raised.value)
