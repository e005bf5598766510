"""Take out of a ledger the secret, the keys and the staged rows that 0.1.0 kept in clear."""

from __future__ import annotations

from airflow_provider_dgs.ledger import keyring
from airflow_provider_dgs.ledger.database import Database, Tx
from airflow_provider_dgs.ledger.sealing import Sealer
from airflow_provider_dgs.ledger.settings import Settings

#: The formats of a staged batch before and after.
_CLEAR, _SEALED = 1, 2


def remove(db: Database, settings: Settings) -> bool:
    """Encrypt the keys and the staged rows, and forget the secret, all or nothing. Returns whether there were any.

    :param settings: As just read from the connection, which is the proof that the secret is kept elsewhere.
    """
    with db.migration() as tx:
        row = keyring.ledger_row(tx)
        if keyring.is_new(row):
            return False
        sealer = Sealer(row.id, keyring.checked_secret(db, row, settings))
        found = _seal_batches(tx, sealer)
        if keyring.has_clear_keys(row):
            found = True
            tx.run(
                """UPDATE dgs_ledger SET secret = NULL, handle_key = '', certificate_key = NULL,
                   sealed_handle_key = :handles, sealed_certificate_key = :certificates""",
                handles=sealer.seal(bytes.fromhex(row.handle_key)),
                certificates=row.certificate_key and sealer.seal(bytes.fromhex(row.certificate_key)),
            )
    if found:
        db.rewrite_files(["dgs_ledger", "dgs_chunks"])
    db.flush_deleted()
    return found


def _seal_batches(tx: Tx, sealer: Sealer) -> bool:
    sql = "SELECT k.id FROM dgs_chunks k JOIN dgs_batches b ON b.id = k.batch WHERE b.format = :clear"
    for chunk in tx.column(sql, clear=_CLEAR):
        if row := tx.row("SELECT data, object_key FROM dgs_chunks WHERE id = :id", id=chunk):
            data, key = (each and sealer.seal(each) for each in row)
            sql = "UPDATE dgs_chunks SET data = :data, object_key = :key, version = version + 1 WHERE id = :id"
            tx.run(sql, data=data, key=key, id=chunk)
    return bool(tx.run("UPDATE dgs_batches SET format = :sealed WHERE format = :clear", sealed=_SEALED, clear=_CLEAR))
