"""Keep a run's lease alive while its operator works, or its rows are linked."""

from __future__ import annotations

import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from airflow_provider_dgs.ledger.ledger import Ledger
from airflow_provider_dgs.ledger.runs import TrackedRun
from airflow_provider_dgs.model.errors import DgsError

_RENEWALS = 5  # in the length of one lease, so that a short outage of the ledger does not cost it


@contextmanager
def kept_alive(ledger: Ledger, run: TrackedRun) -> Iterator[None]:
    done = threading.Event()

    def renew() -> None:
        while not done.wait(ledger.settings.lease_minutes * 60 / _RENEWALS):
            with suppress(DgsError):
                if not ledger.runs.renew(run):
                    return

    thread = threading.Thread(target=renew, name=f"dgs lease of {run.name}", daemon=True)
    thread.start()
    try:
        yield
    finally:
        done.set()
        thread.join()
