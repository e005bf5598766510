"""Ledgers that were migrated and never opened. Copying one takes a fraction of the time of migrating."""

import secrets
import shutil
import uuid
from contextlib import closing, contextmanager
from functools import partial

from airflow_provider_dgs.ledger.ledger import Ledger
from tests.support import databases
from tests.support.rig import settings_for


@contextmanager
def create(kind, server, folder):
    """Yields a function of a folder, which gives a context manager for a copy."""
    with databases.create(kind, server, folder) as original:
        with closing(Ledger(settings_for(original), unlock=False)) as database:
            database.setup.migrate()
        yield partial(_copy, original, server)


@contextmanager
def _copy(original, server, folder):
    with databases.create(original.kind, server, folder, f"TEMPLATE {original.url.database}") as copy:
        if copy.kind == "sqlite":
            shutil.copy(original.url.database, copy.url.database)
        # The first migration draws these, and two ledgers must not share them.
        table = "dgs_ledger" if copy.kind == "sqlite" else "datagovernancesystem.dgs_ledger"
        copy.run(f"UPDATE {table} SET id = '{uuid.uuid4().hex}', handle_key = '{secrets.token_hex(32)}'")
        yield copy
