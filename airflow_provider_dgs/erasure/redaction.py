"""Redact texts of the request or the hold that a user names."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress

from airflow_provider_dgs.erasure.holds import hold_number
from airflow_provider_dgs.ledger.holds.placing import HOLD_CHANGES
from airflow_provider_dgs.ledger.ledger import Ledger
from airflow_provider_dgs.ledger.requests.packages import ACCESS_CHANGES
from airflow_provider_dgs.ledger.requests.records import REQUEST_CHANGES
from airflow_provider_dgs.ledger.requests.redaction import Annotated
from airflow_provider_dgs.model.errors import InvalidError, NotFoundError


def named(ledger: Ledger, *, request: str | None = None, hold: int | str | None = None) -> Annotated:
    if (request is None) == (hold is None):
        raise InvalidError("Name either a request or a legal hold. Nothing was changed.")
    if request is None:
        return Annotated(HOLD_CHANGES, hold_number(hold))
    found = []
    with suppress(NotFoundError):
        found.append(Annotated(REQUEST_CHANGES, ledger.requests.named(request).id))
    with suppress(NotFoundError):
        found.append(Annotated(ACCESS_CHANGES, ledger.exports.named(request).id))
    if len(found) > 1:
        raise InvalidError("An erasure request and an access request have that reference. Give the id of one.")
    if not found:
        raise NotFoundError("No erasure or access request has that id or reference. Nothing was changed.")
    return found[0]


def redact(ledger: Ledger, of: Annotated, texts: str | Sequence[str], who: str) -> list[str]:
    """Redact the texts with some names, and return the names of those that there were."""
    given = texts if isinstance(texts, (list, tuple)) else [texts]
    return ledger.redactions.redact(of, [str(each).strip().lower().replace("-", "_") for each in given], who)
