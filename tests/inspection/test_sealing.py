"""A request's identifiers are sealed while it is open, reach no log or statement, and are destroyed when it closes."""

import json
import logging

import pytest
import sqlalchemy as sa
from airflow.models import RenderedTaskInstanceFields
from airflow.models.xcom import XComModel
from airflow.utils.session import create_session

from airflow_provider_dgs.hooks import DgsHook
from airflow_provider_dgs.hooks.ledger_access import LedgerAccess
from tests.support.certificates import ADA, KIT, load
from tests.support.dags import copy_dag
from tests.support.inspections import everything, having

MARKER, NUMBER = "zq7marker", 90210417


def unsealed(ledger):
    with ledger.reading() as view:
        return b"".join(map(ledger.keyring.sealer.unseal, view.tx.column("SELECT sealed FROM dgs_request_identifiers")))


@pytest.fixture
def statements():
    """The text of every statement that is sent, with its parameters if the driver pastes them in."""
    sent = []

    def note(connection, cursor, statement, parameters, *_):
        sent.append(statement + (repr(parameters) if connection.dialect.driver in ("pymysql", "psycopg2") else ""))

    sa.event.listen(sa.Engine, "before_cursor_execute", note)
    yield sent
    sa.event.remove(sa.Engine, "before_cursor_execute", note)


@pytest.mark.extended
@pytest.mark.parametrize(("ledger", "stores"), [("postgresql", "postgresql"), ("sqlite", "mariadb")])
def test_a_marker_is_nowhere_in_clear_and_its_seal_goes_at_the_close(
    new_site, ledger, stores, statements, caplog, capfd
):
    caplog.set_level(logging.INFO)
    site, email = new_site(ledger, stores), f"{MARKER}@example.test"
    site.shop.run(
        "CREATE TABLE people (id integer, customer_id integer, email varchar(80))",
        f"INSERT INTO people VALUES (1, {NUMBER}, '{email}'), (2, 7, '{ADA}')",
    )
    site.run(copy_dag(site, subjects={"email": "email", "customer": "customer_id"}, identifies=["email", "customer"]))
    site.warehouse.run("CREATE TABLE saved AS SELECT * FROM people")
    statements.clear()
    request, core = DgsHook().erase({"email": email}).id, LedgerAccess().ledger

    def leaks():
        with create_session() as session:
            kept = [row.value for row in session.query(XComModel)]
            kept += [row.rendered_fields for row in session.query(RenderedTaskInstanceFields)]
        places = {
            "airflow": kept,
            "ledger": everything(site.ledger_database),
            "statements": statements,
            "log": [caplog.text, *capfd.readouterr()],
            "certificate": DgsHook().certificate(request),
            "findings": DgsHook().findings(settled=True),
        }
        texts = {name: json.dumps(content, default=repr).lower() for name, content in places.items()}
        secrets = (MARKER, MARKER.encode().hex(), str(NUMBER))
        return [name for name, text in texts.items() if any(secret in text for secret in secrets)]

    site.maintain()
    assert (MARKER.encode() in unsealed(core), str(NUMBER).encode() in unsealed(core)) == (True, True)
    assert (len(DgsHook().findings()), len(statements) > 100, leaks()) == (2, True, [])
    DgsHook().purge_finding(DgsHook().findings()[0].id)
    site.maintain()
    assert (DgsHook().request(request).state, having(site.warehouse, MARKER)) == ("closed", [])
    assert (unsealed(core), leaks()) == (b"", [])


def test_a_lift_destroys_the_values_that_it_lets_in(rig):
    load(rig, "people")
    request = rig.ledger().erase({"email": [ADA, KIT]}).id
    rig.core.requests.lift({"email": ADA})
    assert (ADA.encode() in unsealed(rig.core), KIT.encode() in unsealed(rig.core)) == (False, True)
    rig.core.requests.lift_request(request)
    rig.delete()
    assert unsealed(rig.core) == b""
