"""Set a ledger up: its schema, its binding to the connection's secret, and the keys that it keeps under that secret."""

from __future__ import annotations

import hmac
import os
from pathlib import Path
from typing import Any, NamedTuple

from pydantic import SecretStr

from airflow_provider_dgs.ledger import repacking
from airflow_provider_dgs.ledger.database import Database, Lock, Tx
from airflow_provider_dgs.ledger.keyring import Keyring, Sealer
from airflow_provider_dgs.ledger.part import LedgerPart, command, query
from airflow_provider_dgs.model.errors import InvalidError
from airflow_provider_dgs.model.fault_points import fault_point

#: The newest revision. Naming it here spares every task the import of Alembic.
HEAD = "0031"
VERSION_TABLE = "dgs_version"
#: The version of a ledger into which another is being moved.
ARRIVING = "arriving"
#: The formats of a staged batch before and after.
_CLEAR, _SEALED = 1, 2
#: Where a ledger still has clear values: in its rows, or only in the unused parts of its files.
_ROWS, _FILES = "rows", "files"
#: The tables that may have had such values, and still exist.
_ONCE_CLEAR = ("dgs_ledger", "dgs_chunks", "dgs_kept_versions")


class Secrets(NamedTuple):
    """Where a ledger's secrets stand."""

    ledger_id: str
    #: Whether the ledger has never been opened, and so would take any secret.
    is_new: bool
    #: Whether it still has its own keys, staged rows or keys of copies in clear, as those of 0.1.0 do.
    has_clear_keys: bool
    #: The secret itself, if 0.1.0 kept it in the ledger.
    kept_secret: SecretStr | None


class Setup(LedgerPart):
    """What can be done to a ledger before it is unlocked."""

    def prepare(self) -> None:
        """Refuse a database that cannot be a ledger, and create a SQLite ledger's file."""
        self._db.prepare()

    @query
    def version(self, tx: Tx) -> str | None:
        """The schema's revision, or None if the ledger is empty."""
        if (found := stored_version(tx)) == ARRIVING:
            raise InvalidError(
                f"The ledger ({tx.db.label}) is an unfinished copy of a SQLite ledger. "
                "Let `dgs db copy` finish, or run it again."
            )
        return found

    def migrate(self) -> str | None:
        """Bring the schema up to date, all or nothing, and return the version that it had."""
        from alembic import command
        from alembic.config import Config

        config = Config()
        config.set_main_option("script_location", str(Path(__file__).with_name("migrations")).replace("%", "%%"))
        self._db.prepare()
        with self._db.migration() as tx:
            before = Setup(tx).version()
            _refuse_newer(self._db, before)
            config.attributes.update(connection=tx.connection, schema=self._db.schema, version_table=VERSION_TABLE)
            command.upgrade(config, HEAD)
        return before

    def require_current(self) -> None:
        """Fail unless the schema is the newest.

        An empty ledger gets its schema. An old one is never upgraded unasked, since old workers may be running.
        """
        self._db.prepare()
        found = self.version()
        _refuse_newer(self._db, found)
        if found is None:
            self.migrate()
        elif found != HEAD:
            raise InvalidError(f"The ledger ({self._db.label}) has schema {found}, not {HEAD}. Run `dgs db migrate`.")

    @query
    def is_packed(self, tx: Tx) -> bool:
        """Whether ``finish_migration`` has packed all the items and copies. Until then some of them do not show."""
        return not _ledger_row(tx).unpacked

    @query
    def secrets(self, tx: Tx) -> Secrets:
        return _secrets(_ledger_row(tx))

    def finish_migration(self, progress: repacking.Progress = lambda *_: None) -> bool:
        """Do what needs the secret, and return whether the ledger had anything in clear. Safe to repeat after a kill.

        It encrypts the ledger's own keys and its staged rows, forgets the secret, and packs the items and copies.
        The settings must have just been read from the connection, which is the proof that the secret is kept elsewhere.
        """
        with self._db.migration() as tx:
            row = _ledger_row(tx)
            if _secrets(row).is_new:
                return False
            sealer = Sealer(row.id, _checked_secret(self._db, row))
            found = _seal_batches(tx, sealer)
            if row.clear_in == _ROWS:
                _seal_file_names(tx, sealer)
            if found := found or _secrets(row).has_clear_keys:
                tx.run("UPDATE dgs_ledger SET clear_in = :files", files=_FILES)
            if row.sealed_handle_key is None:
                tx.run(
                    """UPDATE dgs_ledger SET secret = NULL, handle_key = '', certificate_key = NULL,
                       sealed_handle_key = :handles, sealed_certificate_key = :certificates""",
                    handles=sealer.seal(bytes.fromhex(row.handle_key)),
                    certificates=row.certificate_key and sealer.seal(bytes.fromhex(row.certificate_key)),
                )
            self._db.keys = _keyring(self._db, _ledger_row(tx))
        if row.unpacked:
            repacking.repack(self._db, progress, has_clear_places=row.unpacked == "clear")
        if found:
            self._db.rewrite_files(_ONCE_CLEAR)
        self._db.flush_deleted()
        if found:  # only now, so that a run after a kill writes the files anew
            with self._db.write() as tx:
                tx.run("UPDATE dgs_ledger SET clear_in = NULL")
        return found

    @query
    def certificate_key(self, tx: Tx) -> bytes | None:
        """The private key that the ledger keeps for signing certificates, if it has one yet."""
        sealed = tx.value("SELECT sealed_certificate_key FROM dgs_ledger")
        return None if sealed is None else self._keyring.sealer.unseal(sealed)

    @command()
    def keep_certificate_key(self, tx: Tx, key: bytes) -> bytes:
        """Keep a private key for signing certificates, unless someone was quicker. Returns the one that is kept."""
        sql = "UPDATE dgs_ledger SET sealed_certificate_key = coalesce(sealed_certificate_key, :new)"
        sealer = self._keyring.sealer
        return sealer.unseal(tx.value(f"{sql} RETURNING sealed_certificate_key", new=sealer.seal(key)))


def open_keyring(db: Database) -> Keyring:
    """Return the ledger's keys. An empty ledger gets its schema, and is bound to the connection's secret for good."""
    if db.settings.subject_secret is None:
        db.prepare()
        if Setup(db).version() is None:
            raise _needs_secret(db)
    Setup(db).require_current()
    with db.read() as tx:
        row = _ledger_row(tx)
    if _secrets(row).is_new:
        row = _bind(db, row.id)
    Setup(db).version()  # a move may have claimed an empty ledger meanwhile, and this row would be its copy
    if _secrets(row).has_clear_keys:
        raise InvalidError(
            f"The ledger ({db.label}) still keeps secrets, staged rows or keys in clear. Run `dgs db migrate`."
        )
    if row.unpacked:
        raise InvalidError(f"The migration of the ledger ({db.label}) is not finished. Run `dgs db migrate`.")
    return _keyring(db, row)


def _keyring(db: Database, row: Any) -> Keyring:
    secret = _checked_secret(db, row)
    return Keyring(row.id, secret, row.sealed_handle_key, has_former_hashes=row.former_items is not None)


def stored_version(tx: Tx) -> str | None:
    """What the version table says, if there is one: a revision, or the mark of a move."""
    if not tx.db.has_table(tx, VERSION_TABLE):
        return None
    found: str | None = tx.value(f"SELECT version_num FROM {VERSION_TABLE}")
    return found


def _refuse_newer(database: Database, found: str | None) -> None:
    if found is not None and found > HEAD:
        raise InvalidError(
            f"The ledger ({database.label}) has schema {found}, which is newer than this provider's {HEAD}. "
            "Upgrade airflow-provider-dgs here."
        )


def _ledger_row(tx: Tx) -> Any:
    return tx.row("SELECT * FROM dgs_ledger")


def _secrets(row: Any) -> Secrets:
    is_new, kept = row.secret_check is None, SecretStr(row.secret) if row.secret else None
    return Secrets(row.id, is_new, not is_new and row.clear_in is not None, kept)


def _checked_secret(db: Database, row: Any) -> str:
    """Return the connection's secret, if it is the one that the ledger is bound to."""
    secret = db.settings.subject_secret.get_secret_value() if db.settings.subject_secret else None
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


def _bind(db: Database, ledger: str) -> Any:
    if db.settings.subject_secret is None:
        raise _needs_secret(db)
    secret = db.settings.subject_secret.get_secret_value()
    with db.write(Lock.EXCLUSIVE) as tx:
        tx.run(
            """UPDATE dgs_ledger SET secret_check = :check, handle_key = '', sealed_handle_key = :key
               WHERE secret_check IS NULL""",
            check=_check(ledger, secret),
            key=Sealer(ledger, secret).seal(os.urandom(32)),
        )
        return _ledger_row(tx)


def _needs_secret(db: Database) -> InvalidError:
    return InvalidError(
        f"The ledger ({db.label}) is new, and its connection has no subject_secret to encrypt it with. "
        "Run `dgs init`, which adds one to the connection or prints one for you to add."
    )


@fault_point("secrets.seal_places")
def _seal_file_names(tx: Tx, sealer: Sealer) -> None:
    """Encrypt the names of kept files. Each is taken for a clear one, so this must run exactly once."""
    ids, names = tx.lists(["id", "file_name"], "dgs_kept_versions WHERE file_name IS NOT NULL")
    sealed = [{"id": number, "name": name} for number, name in zip(ids, sealer.places.seal(names), strict=True)]
    tx.run_for_each("UPDATE dgs_kept_versions SET file_name = :name WHERE id = :id", sealed)


@fault_point("secrets.seal_batches")
def _seal_batches(tx: Tx, sealer: Sealer) -> bool:
    sql = "SELECT k.id FROM dgs_chunks k JOIN dgs_batches b ON b.id = k.batch WHERE b.format = :clear"
    for chunk in tx.column(sql, clear=_CLEAR):
        if row := tx.row("SELECT data, object_key FROM dgs_chunks WHERE id = :id", id=chunk):
            data, key = (each and sealer.seal(each) for each in row)
            sql = "UPDATE dgs_chunks SET data = :data, object_key = :key, version = version + 1 WHERE id = :id"
            tx.run(sql, data=data, key=key, id=chunk)
    return bool(tx.run("UPDATE dgs_batches SET format = :sealed WHERE format = :clear", sealed=_SEALED, clear=_CLEAR))
