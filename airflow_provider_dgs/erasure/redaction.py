"""Redact texts of the request or the hold that a user names."""

from __future__ import annotations

from collections.abc import Sequence

from airflow_provider_dgs.erasure.holds import hold_number
from airflow_provider_dgs.ledger.holds.placing import HOLD_CHANGES
from airflow_provider_dgs.ledger.ledger import Ledger
from airflow_provider_dgs.ledger.requests.records import REQUEST_CHANGES
from airflow_provider_dgs.ledger.requests.redaction import Annotated
from airflow_provider_dgs.model.errors import InvalidError


def named(ledger: Ledger, *, request: str | None = None, hold: int | str | None = None) -> Annotated:
    if (request is None) == (hold is None):
        raise InvalidError("Name either a request or a legal hold. Nothing was changed.")
    if request is not None:
        return Annotated(REQUEST_CHANGES, ledger.requests.named(request).id)
    return Annotated(HOLD_CHANGES, hold_number(hold))


def redact(ledger: Ledger, of: Annotated, texts: str | Sequence[str], who: str) -> list[str]:
    """Redact the texts with some names, and return the names of those that there were."""
    given = texts if isinstance(texts, (list, tuple)) else [texts]
    return ledger.redactions.redact(of, [str(each).strip().lower().replace("-", "_") for each in given], who)
