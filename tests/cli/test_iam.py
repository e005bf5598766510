"""The ledger and PostgreSQL stores behind IAM, against a server that takes only the token of the moment."""

import json
import sys
from contextlib import ExitStack
from types import SimpleNamespace

import pytest
import servers
import sqlalchemy as sa
from airflow.api_fastapi.app import create_app
from airflow.models import Connection
from airflow.sdk import task
from airflow.utils.session import create_session

from airflow_provider_dgs import NewItem, PurgeTarget, SqlTable
from airflow_provider_dgs.hooks import DgsHook
from airflow_provider_dgs.hooks.connections import AirflowConnections
from airflow_provider_dgs.hooks.ledger_access import LedgerAccess
from airflow_provider_dgs.operators import DgsPurgeOperator
from airflow_provider_dgs.triggers.erasure import DgsErasureTrigger
from tests.support import databases
from tests.support.dags import PEOPLE, add_people, read, write
from tests.support.databases import Database
from tests.support.rds import KEYS, ROLE, Rds, require_passwords
from tests.support.web import client_for, got


@pytest.fixture(scope="module")
def admin():
    with servers.own_postgres(durable=False) as server:
        yield require_passwords(server)


@pytest.fixture
def rds(admin, airflow_home, monkeypatch):
    """With `connect`, which points a connection at `database` or a new one."""
    monkeypatch.setenv("AWS_SHARED_CREDENTIALS_FILE", "/dev/null")
    monkeypatch.setenv("AWS_CONFIG_FILE", "/dev/null")
    with ExitStack() as stack:

        def connect(conn_id, conn_type=None, database=None, **extra):
            database = database or stack.enter_context(databases.create("postgresql", admin.url, None, f"OWNER {ROLE}"))
            monkeypatch.setenv(f"AIRFLOW_CONN_{conn_id.upper()}", rds.connection(database, conn_type, **extra))
            return database

        rds = Rds(admin, monkeypatch)
        rds.connect = connect
        yield rds


@pytest.mark.extended
def test_an_open_ledger_the_trigger_and_the_commands_outlast_their_tokens(rds, dgs, caplog):
    database = rds.connect("dgs_default", "dgs")
    said = [dgs("db", "migrate"), dgs("init")]
    (ledger := DgsHook().ledger("crm")).register([NewItem()])
    settings = LedgerAccess().settings()
    rds.expire()
    with pytest.raises(sa.exc.OperationalError, match="password authentication failed"):
        Database("postgresql", database.url.set(username=ROLE, password=rds.tokens[0])).run("SELECT 1")
    assert ledger.register([NewItem()]) == [2]
    assert LedgerAccess().settings() == settings  # or the pages would open the ledger anew for each request

    request = DgsHook().erase({"email": PEOPLE[0]}, wait="1d").id
    DgsHook().withdraw_request(request, reason="A slip")
    rds.expire()
    assert DgsErasureTrigger(request, "dgs_default", 0, 0)._is_over()
    said += [dgs("status"), dgs("doctor")]
    assert [(each.code, "Amz" in each.out + each.err) for each in said] == [(0, False)] * 4
    assert "Amz" not in caplog.text + repr(settings)


@pytest.mark.extended
@pytest.mark.parametrize("others", [{}, {"iam": "true", "sqlalchemy_scheme": "postgresql+psycopg"}])
def test_a_stores_engine_outlasts_its_token(rds, admin, others):
    rds.connect("shop", database=admin, **others)
    engine = AirflowConnections().engine("shop")
    for _ in range(2):
        with engine.connect() as connection:
            assert connection.exec_driver_sql("SELECT current_user").scalar() == ROLE
        rds.expire()


def test_the_machines_own_credentials_serve_and_so_does_a_connection_in_airflows_database(rds, admin, monkeypatch):
    with create_session() as session:
        session.add(Connection(conn_id="stored_signer", conn_type="aws", extra=json.dumps(KEYS)))
    rds.connect("shop", database=admin, aws_conn_id="stored_signer")
    AirflowConnections().engine("shop").connect().close()
    for name, value in zip(("ACCESS_KEY_ID", "SECRET_ACCESS_KEY", "DEFAULT_REGION"), KEYS.values(), strict=True):
        monkeypatch.setenv(f"AWS_{name}", value)
    rds.connect("shop", database=admin, aws_conn_id="")
    AirflowConnections().engine("shop").connect().close()


@pytest.mark.parametrize(
    ("signer", "extra", "cause"),
    [
        ({"region_name": "eu-north-1"}, {}, "AWS has no credentials here"),
        ({**KEYS, "region_name": None}, {}, "No AWS region is set"),
        ({**KEYS, "aws_secret_access_key": "another"}, {}, "password authentication failed"),
        (KEYS, {"aws_conn_id": "singer"}, "'singer' is not defined"),
        (KEYS, {"iam": "maybe"}, "must be true or false"),
        (KEYS, {"iam": "false"}, "no password supplied"),
        (KEYS, {"azure_conn_id": "azure"}, "pip install apache-airflow-providers-microsoft-azure"),
    ],
)
def test_the_connection_test_names_what_is_missing_and_no_token(rds, admin, monkeypatch, signer, extra, cause):
    monkeypatch.setenv("AIRFLOW_CONN_SIGNER", json.dumps({"conn_type": "aws", "extra": signer}))
    rds.connect("dgs_default", "dgs", admin, **extra)
    works, message = DgsHook().test_connection()
    assert (works, cause in message, "Amz" in message) == (False, True, False), message


@pytest.mark.extended
def test_the_doctor_names_a_missing_amazon_provider(rds, admin, dgs, monkeypatch):
    rds.connect("dgs_default", "dgs", admin)
    monkeypatch.setitem(sys.modules, "airflow.providers.amazon", None)
    done = dgs("doctor")
    assert (done.code, "pip install apache-airflow-providers-amazon" in done.out) == (1, True), done


@pytest.mark.extended  # the same two ways to connect as above, at the cost of a DAG, the pages and a move
def test_tasks_and_pages_work_on_a_ledger_that_was_moved_behind_iam(rds, new_site, dgs, caplog):
    site = new_site("sqlite")
    site.ledger().register([NewItem()])
    moved = rds.connect("moved", "dgs")
    assert dgs("db", "copy", "--to", "moved").code == 0
    rds.connect("dgs_default", "dgs", moved)
    shop, warehouse = add_people(SimpleNamespace(shop=rds.connect("shop"))).shop, rds.connect("warehouse")
    shop.run(f"ALTER TABLE people OWNER TO {ROLE}")

    @task.dgs_transform
    def slow(person):
        rds.expire()
        return person

    with site.dag() as dag:
        write(slow(read(subjects={"email": "email"})))
    with site.dag() as purge:
        DgsPurgeOperator(task_id="purge", targets=PurgeTarget(SqlTable("shop", "people"), subjects={"email": "email"}))
    site.run(dag)
    client = client_for(create_app("core"), "admin")
    got(client, "/requests")
    DgsHook().erase({"email": PEOPLE[0]})
    rds.expire()
    site.run(purge)
    site.maintain()
    assert shop.column("people", "email") == warehouse.column("people", "email") == PEOPLE[1:]
    assert "closed" in json.dumps(got(client, "/requests", closed=True))
    assert "Amz" not in caplog.text
