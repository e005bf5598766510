"""Check the connection's secret against a ledger, and open the keys that the ledger keeps under that secret."""

from __future__ import annotations

import hmac
import os
from typing import Any, NamedTuple

from airflow_provider_dgs.ledger import migrate
from airflow_provider_dgs.ledger.database import Database, Lock, Tx
from airflow_provider_dgs.ledger.sealing import Sealer
from airflow_provider_dgs.ledger.settings import Settings
from airflow_provider_dgs.model.errors import InvalidError


class Keyring(NamedTuple):
    ledger: str
    secret: str
    sealer: Sealer
    handle_key: bytes

    def __repr__(self) -> str:
        return f"Keyring({self.ledger!r})"


def ledger_row(tx: Tx) -> Any:
    return tx.row("SELECT * FROM dgs_ledger")


def is_new(row: Any) -> bool:
    """Whether the ledger has never been opened, and so would take any secret."""
    return row.secret_check is None


def has_clear_keys(row: Any) -> bool:
    """Whether the ledger still has its own keys, staged rows or keys of copies in clear, as those of 0.1.0 do."""
    return not is_new(row) and row.clear_in is not None


def unlock(db: Database, settings: Settings) -> Keyring:
    """Return the ledger's keys. An empty ledger gets its schema, and is bound to the connection's secret for good."""
    if settings.subject_secret is None:
        db.prepare()
        with db.read() as tx:
            if migrate.version(db, tx) is None:
                raise _needs_secret(db)
    migrate.require_current(db)
    with db.read() as tx:
        row = ledger_row(tx)
    if is_new(row):
        row = _bind(db, row.id, settings)
    if has_clear_keys(row):
        raise InvalidError(
            f"The ledger ({db.label}) still keeps secrets, staged rows or keys in clear. Run `dgs db migrate`."
        )
    secret = checked_secret(db, row, settings)
    sealer = Sealer(row.id, secret)
    return Keyring(row.id, secret, sealer, sealer.unseal(row.sealed_handle_key))


def checked_secret(db: Database, row: Any, settings: Settings) -> str:
    """Return the connection's secret, if it is the one that the ledger is bound to."""
    secret = settings.subject_secret.get_secret_value() if settings.subject_secret else None
    if secret is None or not hmac.compare_digest(_check(row.id, secret), row.secret_check):
        problem = "lacks the subject_secret that" if secret is None else "has another subject_secret than"
        remedy = "Remove it, and run `dgs db migrate` again" if row.secret else "Put the original secret back"
        raise InvalidError(
            f"The connection {problem} the ledger ({db.label}) was created with, "
            f"so erasures would find nothing. {remedy}."
        )
    return secret


def _check(ledger: str, secret: str) -> str:
    return hmac.new(secret.encode(), f"dgs check {ledger}".encode(), "sha256").hexdigest()


def _bind(db: Database, ledger: str, settings: Settings) -> Any:
    if settings.subject_secret is None:
        raise _needs_secret(db)
    secret = settings.subject_secret.get_secret_value()
    with db.write(Lock.EXCLUSIVE) as tx:
        tx.run(
            """UPDATE dgs_ledger SET secret_check = :check, handle_key = '', sealed_handle_key = :key
               WHERE secret_check IS NULL""",
            check=_check(ledger, secret),
            key=Sealer(ledger, secret).seal(os.urandom(32)),
        )
        return ledger_row(tx)


def _needs_secret(db: Database) -> InvalidError:
    return InvalidError(
        f"The ledger ({db.label}) is new, and its connection has no subject_secret to encrypt it with. "
        "Run `dgs init`, which adds one to the connection or prints one for you to add."
    )
