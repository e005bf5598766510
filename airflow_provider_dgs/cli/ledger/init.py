"""``dgs init``."""

from __future__ import annotations

import re
from argparse import Namespace
from contextlib import closing
from pathlib import Path
from typing import Any

from airflow.configuration import AIRFLOW_HOME
from airflow.models import Connection
from airflow.utils.session import create_session
from sqlalchemy import select
from sqlalchemy.exc import SQLAlchemyError

from airflow_provider_dgs.cli.ledger import connection_secrets
from airflow_provider_dgs.hooks.connections import find_connection
from airflow_provider_dgs.ledger.ledger import connect
from airflow_provider_dgs.ledger.settings import Settings
from airflow_provider_dgs.model.defaults import CONN_ID
from airflow_provider_dgs.model.driver_errors import describe
from airflow_provider_dgs.model.errors import InvalidError


def run(arguments: Namespace) -> dict[str, Any]:
    conn_id = arguments.conn_id
    file = Path(arguments.path or Path(AIRFLOW_HOME, "dgs", "ledger.db")).expanduser().resolve()
    if (existing := find_connection(conn_id)) is None:
        _create(conn_id, file)
    elif arguments.path and Path(existing.host or "").expanduser().resolve() != file:
        raise InvalidError(
            f"The connection {conn_id!r} exists already, and leads elsewhere. "
            "Leave out --path, or give another --conn-id."
        )
    return {"created": existing is None, **connection_secrets.settle(conn_id)}


def _create(conn_id: str, file: Path) -> None:
    if not re.fullmatch(r"[\w.-]{1,250}", conn_id):
        raise InvalidError("--conn-id may have only letters, digits, '_', '.' and '-'.")
    try:
        with create_session() as session:
            session.execute(select(Connection.id).limit(1))  # without the table, stop before Airflow warns about keys
            session.add(Connection(conn_id=conn_id, conn_type="dgs", host=str(file), extra='{"backend": "sqlite"}'))
            session.flush()
            file.parent.mkdir(parents=True, exist_ok=True)
            with closing(connect(Settings(backend="sqlite", host=str(file)))) as db:
                db.prepare()  # if this fails, no connection is saved
    except SQLAlchemyError as error:
        raise InvalidError(
            f"Airflow's database did not take the connection: {describe(error)}. Run `airflow db migrate` first."
        ) from None
    except OSError as error:
        raise InvalidError(f"Cannot create {file}: {error.strerror}. Choose another place with --path.") from None


def show(result: dict[str, Any]) -> None:
    if "add_to_connection" in result:
        connection_secrets.show(result, "dgs init")
        return
    verb = "Created the connection" if result["created"] else "Kept the existing connection"
    print(f"{verb} {result['conn_id']!r}. Its ledger is ready: {result['location']}.")
    print(f"Certificates are signed with the key {result['certificate_key']}, which `dgs public-key` prints.")
    connection_secrets.show(result, "dgs init")
    argument = "" if result["conn_id"] == CONN_ID else f"dgs_conn_id={result['conn_id']!r}"
    print(
        "\nDeletion needs the maintenance DAG. Unless you have it, put this in a file in your dags folder:\n\n"
        "    from airflow_provider_dgs.maintenance import maintenance_dag\n\n"
        f"    dag = maintenance_dag({argument})"
    )
