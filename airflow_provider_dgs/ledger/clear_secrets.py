"""Take out of a ledger the secret, its own keys, the staged rows and the keys of copies that 0.1.0 kept in clear."""

from __future__ import annotations

from airflow_provider_dgs.ledger import keyring
from airflow_provider_dgs.ledger.database import STEP, Database, Tx
from airflow_provider_dgs.ledger.sealing import PlaceSealer, Sealer
from airflow_provider_dgs.ledger.settings import Settings
from airflow_provider_dgs.model.fault_points import fault_point

#: The formats of a staged batch before and after.
_CLEAR, _SEALED = 1, 2
#: Where a ledger still has clear values: in its rows, or only in the unused parts of its files.
_ROWS, _FILES = "rows", "files"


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
        if row.clear_in == _ROWS:
            _seal_places(tx, sealer.places)
        if found := found or keyring.has_clear_keys(row):
            tx.run("UPDATE dgs_ledger SET clear_in = :files", files=_FILES)
        if row.sealed_handle_key is None:
            tx.run(
                """UPDATE dgs_ledger SET secret = NULL, handle_key = '', certificate_key = NULL,
                   sealed_handle_key = :handles, sealed_certificate_key = :certificates""",
                handles=sealer.seal(bytes.fromhex(row.handle_key)),
                certificates=row.certificate_key and sealer.seal(bytes.fromhex(row.certificate_key)),
            )
    if found:
        db.rewrite_files(["dgs_ledger", "dgs_chunks", "dgs_copies", "dgs_kept_versions"])
    db.flush_deleted()
    if found:  # only now, so that a run after a kill writes the files anew
        with db.write() as tx:
            tx.run("UPDATE dgs_ledger SET clear_in = NULL")
    return found


@fault_point("secrets.seal_places")
def _seal_places(tx: Tx, sealer: PlaceSealer) -> None:
    """Every place is taken for a clear one, whatever it looks like, so this must run exactly once."""
    for table, column, key in (
        ("dgs_copies", "place", ("item", "write_id")),
        ("dgs_kept_versions", "file_name", ("id",)),
    ):
        first, own = key[0], " AND ".join(f"{name} = :{name}" for name in key)
        page = f"SELECT {first} FROM {table} WHERE {first} > :after ORDER BY {first} LIMIT {STEP}"
        source = f"{table} WHERE {first} > :after AND {first} <= :last AND {column} IS NOT NULL"
        after = -1
        while (last := tx.value(f"SELECT max({first}) FROM ({page}) AS page", after=after)) is not None:
            places, *ids = tx.lists([column, *key], source, after=after, last=last)
            changed = [
                dict(zip(key, row, strict=True), sealed=sealed)
                for place, sealed, *row in zip(places, sealer.seal(places), *ids, strict=True)
                if sealed != place
            ]
            tx.run_for_each(f"UPDATE {table} SET {column} = :sealed WHERE {own}", changed)
            after = last


@fault_point("secrets.seal_batches")
def _seal_batches(tx: Tx, sealer: Sealer) -> bool:
    sql = "SELECT k.id FROM dgs_chunks k JOIN dgs_batches b ON b.id = k.batch WHERE b.format = :clear"
    for chunk in tx.column(sql, clear=_CLEAR):
        if row := tx.row("SELECT data, object_key FROM dgs_chunks WHERE id = :id", id=chunk):
            data, key = (each and sealer.seal(each) for each in row)
            sql = "UPDATE dgs_chunks SET data = :data, object_key = :key, version = version + 1 WHERE id = :id"
            tx.run(sql, data=data, key=key, id=chunk)
    return bool(tx.run("UPDATE dgs_batches SET format = :sealed WHERE format = :clear", sealed=_SEALED, clear=_CLEAR))
