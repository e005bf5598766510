"""Keep the ledger open between requests, for as long as its connection stays the same."""

from __future__ import annotations

import time

from airflow.configuration import conf

from airflow_provider_dgs.hooks.base import LedgerAccess
from airflow_provider_dgs.hooks.connections import find_connection
from airflow_provider_dgs.ledger.ledger import Ledger
from airflow_provider_dgs.model.defaults import CONN_ID
from airflow_provider_dgs.model.errors import DgsError, RetryableError

#: After this long, the ledger's schema version and secret are checked again.
_TRUSTED_SECONDS = 60


class NoLedgerError(RetryableError):
    def __init__(self, title: str, message: str) -> None:
        super().__init__(message)
        self.title = title


def conn_id() -> str:
    return conf.get("dgs", "ui_conn_id", fallback=CONN_ID) or CONN_ID


class Ledgers:
    _open: tuple[Ledger, float] | None = None

    def ledger(self) -> Ledger:
        """One that is replaced closes itself once its last request has ended."""
        try:
            settings, kept = LedgerAccess(conn_id()).settings(), self._open
            if kept is None or kept[0].settings != settings or time.monotonic() > kept[1]:
                self._open = kept = Ledger(settings), time.monotonic() + _TRUSTED_SECONDS
        except DgsError as error:
            title = "The ledger is not available" if find_connection(conn_id()) else "There is no ledger yet"
            raise NoLedgerError(title, str(error)) from None
        return kept[0]
