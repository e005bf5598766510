"""Create or upgrade the ledger's schema."""

from __future__ import annotations

from pathlib import Path

from airflow_provider_dgs.ledger.database import Database, Tx
from airflow_provider_dgs.model.errors import InvalidError

#: The newest revision. Naming it here spares every task the import of Alembic.
HEAD = "0018"
VERSION_TABLE = "dgs_version"


def version(database: Database, tx: Tx) -> str | None:
    if not database.has_table(tx, VERSION_TABLE):
        return None
    found: str | None = tx.value(f"SELECT version_num FROM {VERSION_TABLE}")
    return found


def migrate(database: Database) -> str | None:
    """Bring the schema up to date, all or nothing, and return the version that it had."""
    from alembic import command
    from alembic.config import Config

    config = Config()
    config.set_main_option("script_location", str(Path(__file__).with_name("migrations")).replace("%", "%%"))
    database.prepare()
    with database.migration() as tx:
        before = version(database, tx)
        _refuse_newer(database, before)
        config.attributes.update(connection=tx.connection, schema=database.schema, version_table=VERSION_TABLE)
        command.upgrade(config, HEAD)
    return before


def require_current(database: Database) -> None:
    """An empty ledger gets its schema. An old one is never upgraded unasked, since old workers may be running."""
    database.prepare()
    with database.read() as tx:
        found = version(database, tx)
    _refuse_newer(database, found)
    if found is None:
        migrate(database)
    elif found != HEAD:
        raise InvalidError(f"The ledger ({database.label}) has schema {found}, not {HEAD}. Run `dgs db migrate`.")


def _refuse_newer(database: Database, found: str | None) -> None:
    if found is not None and found > HEAD:
        raise InvalidError(
            f"The ledger ({database.label}) has schema {found}, which is newer than this provider's {HEAD}. "
            "Upgrade airflow-provider-dgs here."
        )
