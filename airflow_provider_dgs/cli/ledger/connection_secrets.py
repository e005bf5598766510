"""Put a ledger's secrets in its connection, for ``dgs init`` and ``dgs db migrate``."""

from __future__ import annotations

import json
import secrets
from contextlib import closing
from typing import Any

from airflow_provider_dgs.erasure.certificates import keys
from airflow_provider_dgs.hooks import DgsHook
from airflow_provider_dgs.hooks.connections import add_extra
from airflow_provider_dgs.ledger import clear_secrets, keyring, migrate
from airflow_provider_dgs.ledger.ledger import Ledger, connect


def settle(conn_id: str) -> dict[str, Any]:
    """Give a new ledger its secrets, or move an old ledger's out. Safe to repeat after a kill at any point.

    If the connection cannot be written, the ledger keeps what it has and ``add_to_connection`` says what to add.
    """
    hook = DgsHook(conn_id)
    settings = hook._settings()
    with closing(connect(settings)) as db:
        migrate.require_current(db)
        with db.read() as tx:
            row = keyring.ledger_row(tx)
        result = {"conn_id": conn_id, "ledger": row.id, "location": db.label}
        if settings.subject_secret is None and (keyring.is_new(row) or row.secret):
            secret = row.secret or secrets.token_urlsafe(32)
            add_extra(conn_id, "subject_secret", secret)
            settings = hook._settings()  # only what tasks would get counts as kept
            if settings.subject_secret is None:
                return {**result, "healthy": False, "add_to_connection": {"subject_secret": secret}}
        moved = clear_secrets.remove(db, settings)
    with closing((ledger := Ledger(settings)).db):
        key = keys.private(ledger)
    if settings.certificate_private_key is None and (moved or keyring.is_new(row)):
        add_extra(conn_id, "certificate_private_key", keys.private_pem(key))
    return {**result, "secrets_moved": moved, "certificate_key": keys.fingerprint(key.public_key())}


def show(result: dict[str, Any], command: str) -> None:
    conn_id = result["conn_id"]
    if missing := result.get("add_to_connection"):
        print(
            f"Not finished: the ledger's secret belongs in the connection {conn_id!r}, which this command cannot "
            "change because it comes from the environment or a secrets backend.\n"
            f"Add this to its extras wherever Airflow runs, then run `{command}` again. Until then tasks fail.\n\n"
            f"    {json.dumps(missing)[1:-1]}\n"
        )
    elif result["secrets_moved"]:
        print(
            "The ledger now has no secret, staged row or text key in clear. Its earlier backups still have them.\n"
            f"Every other connection to this ledger needs the subject_secret of {conn_id!r}."
        )
    print(
        f"Keep a copy of the subject_secret of {conn_id!r} in a safe place, apart from the ledger's backups. "
        "It cannot be replaced, and without it no one can be found or erased."
    )
